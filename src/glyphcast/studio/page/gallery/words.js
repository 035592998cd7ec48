// The user's own words, which go from one card to the next, wherever each product holds them.

/** @typedef {import("../work.js").Work} Work */

const FIELD = /\{[^{}]*\}/;
// A heading with no separator, and then one cell: in quotes, or else a whole line.
const FIRST_CELL = /^[^\n,;\t]*\n(?:"((?:[^"]|"")*)"|([^\n]*))/;

/**
 * Returns the text that the user has typed. Of a batch, that is its text with its first row filled
 * in, or undefined if the table is more than a typed list.
 * @param {Work} work
 */
export function wordsOf(work) {
  const { top } = work.options;
  let text = work.text;
  if (work.make === "logo") {
    const typed = Array.isArray(top) ? top[0] : "";
    if (typed !== oneLine(text)) text = typed;
  }
  if (!work.table) return text;

  const cell = work.table.file ? null : FIRST_CELL.exec(work.table.typed);
  if (!cell) return undefined;
  const name = cell[1]?.replaceAll('""', '"') ?? cell[2].trim();
  return text.replace(FIELD, () => name);
}

/**
 * Returns a card's work with these words in place of its example.
 * @param {Work} example
 * @param {string} words
 */
export function withWords(example, words) {
  const work = structuredClone(example);
  if (work.table) {
    const [heading, , ...others] = work.table.typed.split("\n");
    const needsQuotes = /[\n",;\t|]|^\s|\s$/.test(words);
    const cell = needsQuotes ? `"${words.replaceAll('"', '""')}"` : words;
    work.table.typed = [heading, cell, ...others].join("\n");
    return work;
  }
  work.text = words;
  if (work.make === "logo") work.options.top = [oneLine(words)];
  return work;
}

/** @param {string} text */
function oneLine(text) {
  return text.replace(/\s*\n\s*/g, " ");
}
