// The user's own words, which go from one card to the next, wherever each product holds them.
import { shownRow } from "../batch/edits.js";
import { state } from "../batch/state.js";
import { wordsOption, work } from "../work.js";

/** @typedef {import("../work.js").Work} Work */

/** Returns what the box for the text holds. @param {Work} work */
export function textOf(work) {
  const option = wordsOption(work);
  if (!option) return work.text;
  const typed = work.options[option];
  return Array.isArray(typed) ? typed[0] : "";
}

/**
 * Returns the user's words in the open work. Of a batch, they are those of the row that is shown,
 * and undefined until its table has been read.
 */
export function openWords() {
  const now = work();
  if (!now.table) return textOf(now);
  if (!state.isCurrent || !state.listed.table) return undefined;
  return shownRow()?.texts[wordsOption(now) ?? "text"];
}

/**
 * Returns a card's work with these words in place of its example.
 * @param {Work} example
 * @param {string} words
 */
export function withWords(example, words) {
  const next = structuredClone(example);
  if (next.table) {
    const [heading, , ...others] = next.table.typed.split("\n");
    const needsQuotes = /[\n",;\t|]|^\s|\s$/.test(words);
    const cell = needsQuotes ? `"${words.replaceAll('"', '""')}"` : words;
    next.table.typed = [heading, cell, ...others].join("\n");
    return next;
  }
  next.text = words;
  const option = wordsOption(next);
  if (option) next.options[option] = [words];
  return next;
}
