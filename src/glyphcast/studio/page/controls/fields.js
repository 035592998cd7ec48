// The plain parts of which widgets are made: number boxes, sliders, colour wells and radio tiles.
import { element } from "../dom.js";

/**
 * @typedef {object} Widget
 * @property {Node[]} nodes What follows the label. One of class `wide` gets a line of its own.
 * @property {HTMLElement} input What the label names, and an error describes.
 * @property {() => void} refresh Shows the work as it is.
 */

let groups = 0;
/** @type {HTMLElement | null} */
let writer = null;

/** Calls `write` whenever the user types in a box. @param {HTMLElement} box @param {() => void} write */
export function onTyping(box, write) {
  box.addEventListener("input", () => {
    writer = box;
    write();
  });
  box.addEventListener("blur", () => {
    if (writer === box) writer = null;
    box.dispatchEvent(new Event("settled", { bubbles: true }));
  });
  box.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key)) writer = null;
  });
}

/**
 * Shows a value in a box, unless the user is typing there: "1." must not turn into "1".
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} text
 */
export function show(box, text) {
  if (box === writer || box.value === text) return;
  const wasSelected = box.selectionStart === 0 && box.selectionEnd === box.value.length;
  box.value = text;
  if (wasSelected && box === document.activeElement) box.select();
}

/** Returns a number as a person would type it. @param {number} number */
export const spelled = (number) => String(Number(number.toPrecision(4)));

/** Returns a round step, of which some hundred cover a slider. @param {number[]} span */
export function stepOf([low, high]) {
  return 10 ** Math.floor(Math.log10((high - low) / 30));
}

/**
 * Returns a box for a number, with its unit. The arrow keys step it, by ten with Shift.
 * @param {(text: string) => void} write
 * @param {() => number} step
 * @param {() => number} start Returns the number from which an empty box steps.
 */
export function numberBox(write, step = () => 1, start = () => 0) {
  const input = element("input", { type: "text", inputMode: "decimal", autocomplete: "off" });
  const unit = element("span", { ariaHidden: "true" });
  onTyping(input, () => write(input.value.trim().replace(/^(-?\d*),(\d{0,2})$/, "$1.$2")));
  input.addEventListener("keydown", (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    const typed = Number.parseFloat(input.value);
    const next =
      (Number.isNaN(typed) ? start() : typed) + sign * step() * (event.shiftKey ? 10 : 1);
    input.value = String(Number(next.toFixed(6)));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  input.addEventListener("focus", () => input.select());
  return { node: element("span", { className: "number" }, input, unit), input, unit };
}

/** @param {string} name @param {(text: string) => void} write */
export function slider(name, write) {
  const input = element("input", { type: "range", ariaLabel: `Slide ${name.toLowerCase()}` });
  input.oninput = () => write(input.value);
  /** @param {number[]} span @param {number} step @param {number} value NaN if there is none. */
  function place([low, high], step, value) {
    const least = Math.ceil(low / step - 1e-9) * step;
    Object.assign(input, { min: spelled(least), max: spelled(high), step: spelled(step) });
    input.value = String(Number.isNaN(value) ? least + (high - least) / 3 : value);
    const share = (input.valueAsNumber - least) / (high - least);
    input.style.setProperty("--filled", `${100 * share}%`);
    input.classList.toggle("unknown", Number.isNaN(value));
  }
  return { input, place };
}

/** Returns a CSS colour as `#rrggbb`, or "" if it is none. @param {string} color */
export function hexOf(color) {
  const probe = new Option().style;
  probe.color = color;
  if (!probe.color || color === "transparent") return "";
  pen.fillStyle = probe.color;
  const read = String(pen.fillStyle);
  if (read.startsWith("#")) return read;
  const channels = (read.match(/[\d.]+/g) ?? []).slice(0, 3);
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")}`;
}
const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/** Returns a disc that opens the browser's colour picker. @param {string} name @param {(hex: string) => void} write */
export function colorWell(name, write) {
  const input = element("input", {
    type: "color",
    className: "well",
    ariaLabel: name,
    title: name,
  });
  input.setAttribute("list", "palette");
  input.oninput = () => write(input.value);
  /** @param {string} color */
  function paint(color) {
    const hex = hexOf(color);
    input.classList.toggle("empty", !hex);
    if (input.value !== (hex || "#ffffff")) input.value = hex || "#ffffff";
  }
  return { input, paint };
}

/** @param {string} name @param {string} sign @param {() => void} onclick */
export function quietButton(name, sign, onclick) {
  return element("button", { className: "quiet", ariaLabel: name, title: name, onclick }, sign);
}

/**
 * Returns a group of radio buttons, each shown as its face. It is one stop of the Tab key.
 * @param {string} name
 * @param {string} className
 * @param {{ value: string, label: string, face?: Node }[]} choices
 * @param {(value: string) => void} write
 */
export function tiles(name, className, choices, write) {
  groups += 1;
  const node = element("div", { className: `tiles ${className}`, role: "radiogroup" });
  node.ariaLabel = name;
  const radios = choices.map(({ value, label, face }) => {
    const radio = element("input", { type: "radio", name: `tiles-${groups}`, value });
    radio.onchange = () => write(value);
    node.append(element("label", { title: label }, radio, face, element("span", {}, label)));
    return radio;
  });
  /** @param {string} chosen */
  function check(chosen) {
    for (const radio of radios) radio.checked = radio.value.toLowerCase() === chosen.toLowerCase();
  }
  return { node, check };
}
