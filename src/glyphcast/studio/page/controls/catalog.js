// What the server says of a product's controls, and the value of each in the open work.
import { call } from "../api.js";
import { wordsOption, work } from "../work.js";

/**
 * @typedef {import("../work.js").Typed} Typed
 * @typedef {import("../work.js").Holder} Holder
 * @typedef {{ value: string, label: string, color?: string, isMetal?: boolean }} Choice
 *
 * @typedef {object} Control One option, as `studio/catalog/controls.py` describes it.
 * @property {Holder} holder
 * @property {string} name
 * @property {string} widget
 * @property {string} label
 * @property {string} unit
 * @property {[number, number] | null} span The ends of its slider.
 * @property {boolean} inEms Whether those grow with the letters.
 * @property {string[]} parts The name of each of its numbers.
 * @property {string} [separator] What is typed between those.
 * @property {string} help
 * @property {string} searchWords Further words by which a search finds it.
 * @property {Typed | null} usual Its declared default.
 * @property {string} unset What having no value stands for, in words.
 * @property {boolean} repeats
 * @property {boolean} takesFile
 * @property {boolean} isWhole
 * @property {Choice[]} choices
 *
 * @typedef {{ title: string, isFirst: boolean, keys: string[] }} Section
 *
 * @typedef {object} Catalog
 * @property {(string | null)[]} texts The options typed at the top. Null is the work's own text.
 * @property {Record<string, Control>} controls By key, which is `holder.name`.
 * @property {Section[]} sections
 * @property {{ pair: [string, string], isAlike: boolean }[]} clashes
 *
 * @typedef {object} State How the controls stand, as `studio/catalog/in_force.py` finds it.
 * @property {Record<string, string>} idle Why a control does not apply, by its key.
 * @property {Record<string, Typed | null>} values The defaults that are not the declared ones.
 * @property {boolean} resizes Whether the piece's width and height can be typed.
 */

/** @type {Map<string, Catalog>} */
const catalogs = new Map();
const NO_CONTROLS = { controls: {}, sections: [], clashes: [] };
/** @type {State} */
const NO_STATE = { idle: {}, values: {}, resizes: false };
let known = { make: "", state: NO_STATE };

/** Returns the open work's catalog. Until it comes, only the words can be typed. @returns {Catalog} */
export const catalog = () =>
  catalogs.get(work().make) ?? { texts: [wordsOption(work())], ...NO_CONTROLS };
export const isLoaded = () => known.make === work().make;
export const state = () => (isLoaded() ? known.state : NO_STATE);

/** Asks the server how the controls of the open work stand. */
export async function load() {
  const { make } = work();
  const [described, found] = await Promise.all([
    catalogs.get(make) ?? call(`controls?make=${encodeURIComponent(make)}`),
    call("controls/state", { work: work() }),
  ]);
  catalogs.set(make, described);
  // While a value is half typed, the defaults stay as they were.
  const values = found.values ?? (known.make === make ? known.state.values : {});
  known = { make, state: { ...found, values } };
}

/** @param {Control} control */
export const keyOf = (control) => `${control.holder}.${control.name}`;

/** Returns what the user has set, if anything. @param {Control} control @returns {Typed | undefined} */
export const given = (control) => work()[control.holder][control.name];

/** Returns the value that is in force if none is set. @param {Control} control */
export function usual(control) {
  const derived = state().values[keyOf(control)];
  if (derived !== undefined) return derived;
  // What having no value stands for is at times simply a value, such as "32".
  const isValue =
    /^-?[\d.]+$/.test(control.unset) ||
    control.choices.some(({ value }) => value === control.unset);
  return control.usual ?? (isValue ? [control.unset] : null);
}

/** Returns the value in force, or null if the product works it out. @param {Control} control */
export const inForce = (control) => given(control) ?? usual(control);

/** Returns a value as one text. @param {Typed | null | undefined} typed */
export const wordOf = (typed) => (Array.isArray(typed) ? (typed.at(-1) ?? "") : "");

/** Returns the items of a list, which may be typed apart or with commas. @param {Typed | null} typed */
export function itemsOf(typed) {
  const items = Array.isArray(typed) ? typed.flatMap((each) => each.split(/,(?![^(]*\))/)) : [];
  return items.map((item) => item.trim()).filter((item) => item && item !== "none");
}

/** Returns the number in force of one of the product's own options, or 0. @param {string} name */
export function numberOf(name) {
  const control = catalog().controls[`options.${name}`];
  return (control && Number(wordOf(inForce(control)))) || 0;
}

/** Returns the size of the letters, as near as it is known. */
export function em() {
  const CAPITAL = 0.7; // ems
  return numberOf("size") || numberOf("cap_height") / CAPITAL || 10;
}

/** Returns a control's unit. Lengths are in the work's own. @param {Control} control */
export function unitOf(control) {
  return (control.unit === "mm" && wordOf(work().options.units)) || control.unit;
}

/** Returns a message with options called as the page calls them. @param {string} message */
export function plainly(message) {
  const controls = Object.values(catalog().controls);
  /** @param {string} word */
  const labelOf = (word) => {
    const name = word.toLowerCase().replaceAll("-", "_");
    return controls.find((control) => control.name === name)?.label;
  };
  return message
    .replace(/^[\w-]+(?= (must be|is needed|goes with)\b)/, (word) => labelOf(word) ?? word)
    .replace(/(?<=^| )[a-z]+(_[a-z]+)+(?=[ ,]|\.( |$))/gi, (word) => {
      const label = labelOf(word);
      return label ? `“${label}”` : word;
    })
    .replace(", a Mesh or a Trimesh", "")
    .replace(/ In Python, [^.]*\./, "")
    .replace(" from -1e+09 to 1e+09", "")
    .replace("from 1e-09 to 1e+09", "above 0");
}
