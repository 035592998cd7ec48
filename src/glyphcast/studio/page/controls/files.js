// The widgets for what is picked in a dialog: a font, an icon or a file.
import { chooseFile, element } from "../dom.js";
import { attach } from "../keeping/files.js";
import { attempt } from "../messages.js";
import { pickFont } from "../pickers/fonts.js";
import { pickIcon } from "../pickers/icons.js";
import { given, inForce, wordOf } from "./catalog.js";
import { setText } from "./setting.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 */

/** @param {Control} control */
async function attachChosen(control) {
  const file = await chooseFile();
  if (file) await attach(control.holder, control.name, file);
}

/** Returns a button that makes a file the option's value. @param {Control} control @param {string} words */
export function uploader(control, words) {
  const name = `Choose a file for ${control.label.toLowerCase()}`;
  const button = element("button", { className: "add", title: name }, words);
  if (words === "…") button.ariaLabel = name;
  button.onclick = () => attempt(attachChosen(control));
  return button;
}

/**
 * Returns a button that shows the value, and opens a dialog to change it.
 * @param {() => string} value
 * @param {string} invitation What it says while there is no value.
 * @param {() => Promise<unknown>} pick
 * @returns {Widget}
 */
function picker(value, invitation, pick) {
  const input = element("button", { className: "picker", onclick: () => attempt(pick()) });
  return {
    nodes: [input],
    input,
    refresh() {
      const words = value() || invitation;
      if (input.textContent !== words) input.textContent = words;
      input.classList.toggle("empty", !value());
    },
  };
}

/** @param {Control} control */
export function file(control) {
  const value = () => wordOf(given(control));
  return picker(value, "Choose or drop a file…", () => attachChosen(control));
}

/** @param {Control} control */
export function font(control) {
  if (control.name !== "font") return file(control);
  return picker(() => wordOf(inForce(control)) || control.unset, "Choose…", pickFont);
}

/** @param {Control} control */
export function icon(control) {
  async function pick() {
    const picked = await pickIcon();
    if (picked) setText(control, picked);
  }
  return picker(() => wordOf(given(control)), "Add an icon…", pick);
}
