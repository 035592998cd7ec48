// How a batch stands, in words: how far its check has come, and which rows will be left out.
import { element } from "../dom.js";
import { sentence } from "../messages.js";
import { verdictOf } from "./card.js";
import { restore } from "./edits.js";
import { outcomeOf, refresh, state, stop } from "./state.js";

const bad = element("p", { className: "bad" });
const warned = element("p", { className: "warned" });
const notes = element("p");
const removedWords = element("span");
const bringBack = element("button", { className: "quiet", onclick: restore }, "Bring back");
const removed = element("p", {}, removedWords, bringBack);
export const remarks = element("div", { className: "remarks", role: "status" });
remarks.append(bad, warned, notes, removed);

const bar = element("progress", { ariaLabel: "Rows checked" });
const words = element("span");
const halt = element("button", { className: "quiet" });
halt.onclick = () => (state.isBusy ? stop() : refresh());
export const progress = element("div", { className: "checking" }, bar, words, halt);

/** Returns rising numbers with each run shortened, as in "3–5, 9". @param {number[]} numbers */
function ranges(numbers) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(", ");
}

/** Returns a sentence that names every row. @param {number[]} numbers @param {string} said */
function about(numbers, said) {
  if (numbers.length === 0) return "";
  if (numbers.length === 1) return `Row ${numbers[0]} ${said}.`;
  return `${numbers.length.toLocaleString("en")} rows ${said}: ${ranges(numbers)}.`;
}

/**
 * Writes only new words, since a live region is read out whenever it is written to.
 * @param {Element} place @param {string} text
 */
function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

export function draw() {
  const { listing, isBusy } = state;
  const rows = listing?.rows ?? [];
  const byVerdict = Object.groupBy(rows, (row) => verdictOf(outcomeOf(row)));
  /** @param {import("./card.js").Verdict} verdict */
  const numbers = (verdict) => (byVerdict[verdict] ?? []).map((row) => row.number);

  say(bad, about(numbers("bad"), "cannot be made, and will be left out"));
  say(warned, about(numbers("warned"), "may need a look"));
  const said = listing?.problem ? ["There are no pieces yet."] : (listing?.notes ?? []);
  say(notes, said.map((note) => `${sentence(note).replace(/\.$/, "")}.`).join(" "));
  say(removedWords, about(listing?.removed ?? [], "removed"));
  removed.hidden = !listing?.removed.length;

  const done = rows.length - numbers("waiting").length;
  progress.hidden = done === rows.length && !state.halt;
  Object.assign(bar, { max: rows.length || 1, value: done, hidden: !isBusy });
  const count = `${done.toLocaleString("en")} of ${rows.length.toLocaleString("en")} checked`;
  say(words, isBusy ? count : `${sentence(state.halt)} ${rows.length > 0 ? count : ""}`);
  say(halt, isBusy ? "Pause" : "Check the rest");
}
