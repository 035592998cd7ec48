// The controls that stand for several options: the size, a font's axes, and the letters' form.
import { element } from "../dom.js";
import { isDrawn } from "../download/formats.js";
import { work } from "../work.js";
import { em, itemsOf, numberOf, state } from "./catalog.js";
import { drawing } from "./drawings.js";
import { numberBox, show, slider, spelled, stepOf, tiles } from "./fields.js";
import { setAll } from "./setting.js";
import { sizeBoxes } from "./size.js";

/**
 * @typedef {{ tag: string, name: string, minimum: number, maximum: number, value: number }} Axis
 * @typedef {{ size?: number[] | null, axes?: Axis[] }} Head What the view has measured.
 *
 * @typedef {object} Compound
 * @property {string} label It is empty if the parts have labels of their own.
 * @property {string} help Words by which a search finds it.
 * @property {() => boolean} applies
 * @property {(complain: (message: string) => void) => import("./fields.js").Widget} make
 */

const AXIS_NAMES = new Map([
  ["wght", "Boldness"],
  ["wdth", "Letter width"],
]);
/** @type {Head} */
let head = {};

/** Notes what the view shows, and returns whether other controls now apply. @param {Head} latest */
export function follow(latest) {
  const before = head;
  head = latest;
  return axesOf(head) !== axesOf(before) || (head.size === null) !== (before.size === null);
}

/** Returns a text that tells one set of axes from another. @param {Head} head */
function axesOf({ axes = [] }) {
  return JSON.stringify(axes.map(({ value, ...axis }) => axis));
}

/** Returns whether millimetres mean anything, as they do not for a title in a picture. */
export const hasTrueSize = () => !(work().make === "render" && isDrawn(work().format));

/** @type {Compound["make"]} */
function axes() {
  const input = element("div", { className: "axes wide" });
  const chosen = () => itemsOf(work().options.variations ?? null);

  /** @param {Axis} axis */
  function row({ tag, name, minimum, maximum }) {
    const start = `${tag.trim()}=`;
    const label = AXIS_NAMES.get(tag) ?? name;
    /** @param {string} text */
    function write(text) {
      const others = chosen().filter((pair) => !pair.startsWith(start));
      const isInRange = Number(text) >= minimum && Number(text) <= maximum;
      if (text && !isInRange) return;
      const pairs = text ? [...others, start + text] : others;
      setAll(`axis.${tag}`, { variations: pairs.length ? [pairs.join()] : undefined });
    }
    const span = [minimum, maximum];
    const step = Math.min(stepOf(span), 1);
    const track = slider(label, write);
    const box = numberBox(write, () => stepOf(span));
    box.input.ariaLabel = label;
    /** @param {number} value */
    function refresh(value) {
      const own = chosen().findLast((pair) => pair.startsWith(start));
      const text = own?.slice(start.length) ?? spelled(value);
      track.place(span, step, Number(text));
      show(box.input, text);
    }
    const node = element("div", { className: "line" }, element("span", {}, label));
    node.append(track.input, box.node);
    return { node, refresh };
  }

  let shown = "";
  /** @type {ReturnType<typeof row>[]} */
  let rows = [];
  return {
    nodes: [input],
    input,
    refresh() {
      const found = head.axes ?? [];
      const key = axesOf(head);
      if (key !== shown) {
        shown = key;
        rows = found.map(row);
        input.replaceChildren(...rows.map(({ node }) => node));
      }
      for (const [index, axis] of found.entries()) rows[index].refresh(axis.value);
    },
  };
}

/**
 * Returns tiles of which each sets several options.
 * @param {string} name That of their drawings.
 * @param {string} label
 * @param {Record<string, string>} choices The label of each.
 * @param {() => string} current
 * @param {(choice: string) => Parameters<typeof setAll>[1]} optionsOf
 */
function presets(name, label, choices, current, optionsOf) {
  const faced = Object.entries(choices).map(([value, words]) => {
    return { value, label: words, face: drawing(name, value) };
  });
  const group = tiles(label, "drawn wide", faced, (value) => setAll(null, optionsOf(value)));
  return { nodes: [group.node], input: group.node, refresh: () => group.check(current()) };
}

/** Returns the option that shapes the letters' edge now, or "flat". */
export function formInForce() {
  const forms = ["inflate", "tube", "bevel"];
  const isSet = (/** @type {string} */ name) => name in work().options && numberOf(name) > 0;
  return forms.find(isSet) ?? forms.find(numberOf) ?? "flat";
}

/** @param {string} form */
function optionsOfForm(form) {
  const bevelParts = ["bevel_profile", "bevel_thickness", "bevel_segments"];
  const others = ["bevel", "inflate", "tube", ...(form === "bevel" ? [] : bevelParts)];
  /** @type {Record<string, string[] | undefined>} */
  const options = Object.fromEntries(others.map((name) => [name, undefined]));
  const start = { bevel: 0.025 * em(), inflate: 1, tube: 0.06 * em() }[form];
  if (start) options[form] = [spelled(Number(start.toPrecision(2)))];
  else if (work().make === "render") options.bevel = ["0"]; // A title has a form unless told not to.
  return options;
}

const FORMS = { flat: "Square", bevel: "Bevelled", inflate: "Puffy", tube: "Tubes" };
const PRESSINGS = { raised: "Raised", engraved: "Engraved", inlaid: "Inlaid" };

function pressingInForce() {
  if (work().options.inlay) return "inlaid";
  return work().options.engrave ? "engraved" : "raised";
}

/** @param {string} pressing */
function optionsOfPressing(pressing) {
  return {
    engrave: pressing === "engraved" || undefined,
    inlay: pressing === "inlaid" || undefined,
  };
}

/** @type {Record<string, Compound>} */
export const COMPOUNDS = {
  "@size": {
    label: "",
    help: "Size: the width and the height of the whole piece, in millimetres",
    applies: () => state().resizes && head.size !== null && hasTrueSize(),
    make: (complain) => sizeBoxes(() => head.size, complain),
  },
  "@axes": {
    label: "",
    help: "The axes of a variable font: boldness, weight, letter width",
    applies: () => Boolean(head.axes?.length),
    make: axes,
  },
  "@form": {
    label: "Edges",
    help: "The form of the letters: square, bevelled, puffy like a balloon, or neon tubes",
    applies: () => !state().idle["options.depth"],
    make: () => presets("form", "Edges", FORMS, formInForce, optionsOfForm),
  },
  "@pressing": {
    label: "On the model",
    help: "Raised, engraved or inlaid letters",
    applies: () => true,
    make: () => presets("pressing", "On the model", PRESSINGS, pressingInForce, optionsOfPressing),
  },
};
