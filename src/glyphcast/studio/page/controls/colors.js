// The widgets for a colour, a blend of colours and a material.
import { element } from "../dom.js";
import { inForce, itemsOf, usual, wordOf } from "./catalog.js";
import { colorWell, hexOf, onTyping, quietButton, show, tiles } from "./fields.js";
import { set, setText } from "./setting.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 */

export const PALETTE = {
  White: "#ffffff",
  Black: "#16181d",
  Red: "#e5383b",
  Orange: "#ff8a1f",
  Yellow: "#ffd23f",
  Green: "#2fb457",
  Teal: "#0f8b8d",
  Blue: "#2f6fed",
  Navy: "#1a335c",
  Purple: "#8450e8",
  Pink: "#ff6fa5",
};
const NEW_COLORS = [PALETTE.Pink, PALETTE.Yellow, PALETTE.Teal, PALETTE.Purple, PALETTE.Orange];
const MOST_STOPS = 32;

/** @param {string} color @param {string} className */
function swatch(color, className = "") {
  const face = element("i", { className });
  face.style.setProperty("--color", color);
  return face;
}

/** Returns a colour that is not among these. @param {string[]} taken */
export function freshColor(taken) {
  return NEW_COLORS.find((color) => !taken.map(hexOf).includes(color)) ?? PALETTE.White;
}

/** @param {Control} control @returns {Widget} */
export function color(control) {
  /** @param {string} text */
  const write = (text) => setText(control, text);
  const input = element("input", { type: "text", className: "hex", spellcheck: false });
  onTyping(input, () => write(input.value.trim()));
  const well = colorWell(`Pick ${control.label.toLowerCase()}`, write);
  const choices = Object.entries(PALETTE).map(([label, value]) => {
    return { label, value, face: swatch(value) };
  });
  if (["background", "key"].includes(control.name))
    choices.unshift({ label: "Transparent", value: "none", face: swatch("", "clear") });
  const swatches = tiles(
    `Swatches of ${control.label.toLowerCase()}`,
    "swatches wide",
    choices,
    write,
  );
  return {
    nodes: [element("span", { className: "color" }, well.input, input), swatches.node],
    input,
    refresh() {
      const text = wordOf(inForce(control));
      show(input, text);
      input.placeholder = wordOf(usual(control)) || "Auto";
      well.paint(text);
      swatches.check(hexOf(text) || text);
    },
  };
}

/**
 * Keeps one part in a list for each item, adding and removing only at its end.
 * @template {{ node: HTMLElement }} Part
 * @param {HTMLElement} list
 * @param {Part[]} parts
 * @param {number} count
 * @param {(index: number) => Part} make
 * @param {HTMLElement} heir It takes the focus of a part that goes.
 */
export function keepCount(list, parts, count, make, heir) {
  for (const { node } of parts.splice(count)) {
    if (node.contains(document.activeElement)) heir.focus();
    node.remove();
  }
  while (parts.length < count) {
    const part = make(parts.length);
    parts.push(part);
    list.append(part.node);
  }
}

/** Returns the widget for colours that blend. @param {Control} control @returns {Widget} */
export function colors(control) {
  const stops = () => itemsOf(inForce(control));
  const name = control.label.toLowerCase();
  const add = quietButton(`Add a colour to the ${name}`, "+", () => {
    const start = stops().length ? stops() : [PALETTE.Purple];
    set(control, [...start, freshColor(start)]);
  });
  const remove = quietButton(`Remove a colour from the ${name}`, "−", () => {
    set(control, stops().slice(0, -1));
    if (stops().length <= 2) add.focus();
  });
  /** @param {number} index */
  function stop(index) {
    const well = colorWell(`${control.label}, colour ${index + 1}`, (hex) => {
      set(control, stops().with(index, hex));
    });
    return { node: well.input, paint: well.paint };
  }
  /** @type {ReturnType<typeof stop>[]} */
  const wells = [];
  const list = element("span", { className: "stops" });
  const input = element("div", { className: "blend", role: "group" }, list, remove, add);
  return {
    nodes: [input],
    input,
    refresh() {
      keepCount(list, wells, stops().length, stop, add);
      for (const [index, each] of stops().entries()) wells[index].paint(each);
      add.disabled = stops().length >= MOST_STOPS;
      remove.hidden = stops().length <= 2;
    },
  };
}

/** @param {Control} control @returns {Widget} */
export function material(control) {
  /** @param {string} text */
  const write = (text) => setText(control, text);
  const input = element("input", { type: "text", spellcheck: false, placeholder: "None" });
  onTyping(input, () => write(input.value.trim()));
  const choices = control.choices.map(({ value, label, color = "", isMetal }) => {
    return { value, label, face: swatch(color, isMetal ? "metal" : `ball ${value}`) };
  });
  const balls = tiles(`Samples of ${control.label.toLowerCase()}`, "swatches wide", choices, write);
  return {
    nodes: [input, balls.node],
    input,
    refresh() {
      show(input, wordOf(inForce(control)));
      balls.check(wordOf(inForce(control)));
    },
  };
}
