// One row of the panel: a label, a widget, a button that resets it, and room for a problem.
import { element } from "../dom.js";
import { given, plainly } from "./catalog.js";
import * as choices from "./choices.js";
import * as colors from "./colors.js";
import { quietButton } from "./fields.js";
import * as files from "./files.js";
import { layers } from "./layers.js";
import { set } from "./setting.js";
import * as values from "./values.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 *
 * @typedef {object} Row
 * @property {HTMLElement} node
 * @property {(note: string) => void} refresh Shows the work as it is, with a note beneath.
 * @property {(message: string) => void} complain Shows a problem, or with "" none.
 */

/** @type {Record<string, (control: Control) => Widget>} */
const WIDGETS = {
  number: values.number,
  numbers: values.numbers,
  switch: values.toggle,
  text: values.text,
  choice: choices.choice,
  ranges: choices.ranges,
  color: colors.color,
  colors: colors.colors,
  material: colors.material,
  layers,
  font: files.font,
  icon: files.icon,
  file: files.file,
};
/** @type {Record<string, (control: Control) => Widget>} */
const OWN_WIDGETS = { "picture.look": choices.look, "picture.pixels": choices.pixels };

/** @param {HTMLElement} node @param {string} text */
function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Returns a paragraph for an input's problem, and a function that shows one there.
 * @param {string} key
 * @param {HTMLElement} input
 */
export function problemOf(key, input) {
  const node = element("p", { className: "problem", id: `problem-${key}`, role: "alert" });
  input.setAttribute("aria-describedby", node.id);
  /** @param {string} message */
  function complain(message) {
    say(node, message);
    input.ariaInvalid = message ? "true" : null;
  }
  return { node, complain };
}

/**
 * @param {string} key
 * @param {string} name
 * @param {Widget} widget
 * @param {HTMLElement} [reset]
 * @returns {Row}
 */
export function rowOf(key, name, widget, reset) {
  const { input, nodes } = widget;
  const isWide = (/** @type {Node} */ node) => node instanceof Element && node.matches(".wide");
  const node = element("div", { className: "control" });
  node.dataset.key = key;
  if (name) {
    input.id = `control-${key}`;
    const label = element("label", { htmlFor: input.id }, name);
    if (input.role) input.ariaLabel = name;
    node.append(
      element("div", { className: "line" }, label, ...nodes.filter((each) => !isWide(each)), reset),
    );
  }
  const note = element("p", { className: "note" });
  const problem = problemOf(key, input);
  node.append(...nodes.filter(isWide), problem.node, note);
  return {
    node,
    complain: problem.complain,
    refresh(words) {
      widget.refresh();
      say(note, words);
    },
  };
}

/** Returns the row of one option. @param {string} key @param {Control} control @returns {Row} */
export function optionRow(key, control) {
  const widget = (OWN_WIDGETS[key] ?? WIDGETS[control.widget] ?? values.text)(control);
  if (control.takesFile && control.widget === "text")
    widget.nodes.push(files.uploader(control, "…"));
  const verb = ["icon", "file"].includes(control.widget) ? "Remove" : "Reset";
  const reset = quietButton(
    `${verb} ${control.label.toLowerCase()}`,
    verb === "Reset" ? "↺" : "×",
    () => {
      set(control, undefined);
      const heir = row.node.querySelector("input:not([type=radio]), :checked, select, button");
      if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    },
  );
  reset.classList.add("reset");
  const row = rowOf(key, control.label, widget, reset);
  row.node.querySelector("label")?.setAttribute("title", helpOf(control));
  if (control.takesFile) row.node.dataset.takes = key;
  return {
    ...row,
    refresh(note) {
      row.node.classList.toggle("set", given(control) !== undefined);
      row.refresh(note);
    },
  };
}

/** Returns what an option means, and what it is when it is not set. @param {Control} control */
export function helpOf({ help, unset }) {
  return plainly(unset ? `${help} If not set: ${unset}.` : help);
}
