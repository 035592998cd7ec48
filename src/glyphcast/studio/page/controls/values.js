// The widgets for numbers, switches and texts.
import { element } from "../dom.js";
import { em, given, inForce, unitOf, usual, wordOf } from "./catalog.js";
import { numberBox, onTyping, show, slider, stepOf } from "./fields.js";
import { set, setText } from "./setting.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 */

/** Returns the ends of a control's slider, at the letters' size. @param {Control} control */
export function spanOf(control) {
  return (control.span ?? [0, 100]).map((end) => (control.inEms ? end * em() : end));
}

/** @param {Control} control @returns {Widget} */
export function number(control) {
  /** @param {string} text */
  const write = (text) => setText(control, text);
  const leadingNumber = /^[\d.]+(?=[,;])/.exec(control.unset)?.[0] ?? "";
  const step = () => Math.max(stepOf(spanOf(control)), control.isWhole ? 1 : 0);
  const track = control.span && slider(control.label, write);
  const box = numberBox(write, step, () => track?.input.valueAsNumber ?? 0);
  return {
    nodes: track ? [track.input, box.node] : [box.node],
    input: box.input,
    refresh() {
      const text = wordOf(inForce(control));
      show(box.input, text);
      box.input.placeholder = wordOf(usual(control)) || (control.unset ? "Auto" : "None");
      box.unit.textContent = unitOf(control);
      // A default such as "48, or more for thin strokes" is the best guess that there is.
      track?.place(spanOf(control), step(), Number.parseFloat(text || leadingNumber));
    },
  };
}

/** Returns the widget for a point or an extent. @param {Control} control @returns {Widget} */
export function numbers(control) {
  const separator = control.separator ?? ",";
  const isPoint = separator === ",";
  const typed = control.parts.map(() => "");
  const boxes = control.parts.map((part, index) => {
    const box = numberBox((text) => {
      typed[index] = text;
      if (typed.every((each) => !each)) set(control, undefined);
      else if (isPoint) setText(control, typed.map((each) => each || "0").join(separator));
      else if (typed.every(Boolean)) setText(control, typed.join(separator));
    });
    box.input.ariaLabel = `${control.label}, ${part}`;
    box.input.placeholder = part;
    return box;
  });
  const input = element("div", { className: "numbers", role: "group" });
  input.append(...boxes.map((box) => box.node));
  input.classList.toggle("wide", boxes.length > 2);
  let shown = "";
  return {
    nodes: [input],
    input,
    refresh() {
      const text = wordOf(inForce(control));
      const parts = text.split(isPoint ? "," : /[x×]/i);
      boxes.forEach((box, index) => {
        // Half of an extent is not yet a value, and must stay while the other half is typed.
        if (text || shown) typed[index] = parts[index] ?? "";
        show(box.input, typed[index]);
        box.unit.textContent = unitOf(control);
      });
      shown = text;
    },
  };
}

/** @param {Control} control @returns {Widget} */
export function toggle(control) {
  const input = element("input", { type: "checkbox", className: "switch" });
  input.onchange = () => {
    const isUsual = usual(control) === input.checked && !control.unset;
    set(control, isUsual ? undefined : input.checked);
  };
  return {
    nodes: [input],
    input,
    refresh() {
      input.checked = inForce(control) === true;
      input.indeterminate = inForce(control) === null;
    },
  };
}

/** Returns a box for any value, with semicolons between those of a list. @param {Control} control @returns {Widget} */
export function text(control) {
  const input = element("input", { type: "text", spellcheck: false, dir: "auto" });
  const isList = control.repeats && control.name !== "chars"; // A semicolon is a character too.
  onTyping(input, () => {
    const items = isList ? input.value.split(/\s*;\s*/) : [input.value];
    const kept = items.filter(Boolean);
    set(control, kept.length ? kept : undefined);
  });
  return {
    nodes: [input],
    input,
    refresh() {
      const typed = given(control);
      const between = control.name === "chars" ? "" : "; ";
      show(input, Array.isArray(typed) ? typed.join(between) : "");
      input.placeholder =
        control.name === "chars" ? "€ é ½" : wordOf(usual(control)) || control.unset;
    },
  };
}
