// What a card means for the open work: the design that it starts, and the one that it pictures.
import { onNews } from "../batch/state.js";
import { change, onChange, work } from "../work.js";
import { openWords, textOf, withWords } from "./words.js";

/**
 * @typedef {import("../work.js").Work} Work
 *
 * @typedef {object} Card As studio/gallery/card.py describes it.
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} group
 * @property {number} hue
 * @property {string[]} keeps The options that go with a text, of those that its product has.
 * @property {Work} work It has an example for its text.
 */

const EXAMPLE = "Hello";
const SPECIMEN = "ABCabc123"; // Without more, a word's distinct letters look like a misspelling.
const MOST_LETTERS = 32; // in a picture
const MOST_LINES = 3;
const TAG = /<\/?(?:[bius]|sup|sub|span)\b[^<>]*>/g;
const graphemes = new Intl.Segmenter();

let words = EXAMPLE;
/** The last batch that the user had open. While the words stay, a card brings its rows back.
 * @type {{ batch: Work, words: string } | null} */
let lastBatch = null;

/** Follows the user's words, and calls the listener whenever they may have changed. @param {() => void} listener */
export function followWords(listener) {
  function follow() {
    const typed = openWords();
    if (typed !== undefined) words = typed.trim() ? typed : EXAMPLE;
    if (work().table) lastBatch = { batch: work(), words };
    listener();
  }
  onChange(follow);
  onNews(follow);
  follow();
}

/** Starts from a card, as one step to undo. The user's words stay. @param {Card} card */
export function startFrom(card) {
  const next = carried(card, card.keeps.includes("markup") ? words : plainWords());
  if (next.table && lastBatch?.words === words) {
    const { table, batch, files } = lastBatch.batch;
    Object.assign(next, { table, batch, files, text: textOf(lastBatch.batch) });
  }
  change(null, (draft) => Object.assign(draft, structuredClone(next)));
}

/**
 * Returns the card's work with this text, and with the options that tell how to read the text.
 * @param {Card} card
 * @param {string} text
 */
function carried(card, text) {
  const { options, files } = work();
  const next = withWords(card.work, text);
  for (const name of card.keeps) {
    if (!(name in options)) continue;
    next.options[name] = options[name];
    next.files = { ...files, ...next.files }; // A tag or a fallback may name a font's file.
  }
  return next;
}

/**
 * Returns the works that may picture a card, the best first: with the start of the user's words,
 * and with its own example, for words that it cannot be made of.
 * @param {Card} card
 */
export function picturedWorks(card) {
  const text = shortened(plainWords());
  const own = carried(card, text);
  delete own.options.markup;
  if (own.make === "atlas" || own.make === "kit") {
    own.options.chars = [text.replace(/\s/g, "") + SPECIMEN];
  }
  return [own, card.work];
}

/** Returns the words without the tags that style them. */
function plainWords() {
  return work().options.markup ? words.replace(TAG, "") : words;
}

/** Returns as much of a text as can be read in a small picture. @param {string} text */
function shortened(text) {
  const lines = text.trim().split("\n", MOST_LINES).join("\n");
  const start = lines.slice(0, 16 * MOST_LETTERS);
  const letters = Array.from(graphemes.segment(start), ({ segment }) => segment);
  if (letters.length <= MOST_LETTERS) return start;
  const cut = letters.slice(0, MOST_LETTERS + 1).join(""); // It loses the word that it ends in.
  return cut.replace(/\s+\S*$/, "");
}

/**
 * Returns the card that the open work is most like, among those of its product and its look.
 * @param {Card[]} cards
 */
export function currentCard(cards) {
  const now = work();
  const look = (/** @type {Work} */ each) => each.make === "render" && String(each.picture.look);
  const alike = cards.filter(
    (card) => card.work.make === now.make && look(card.work) === look(now),
  );
  return alike.sort((a, b) => likeness(b.work, now) - likeness(a.work, now)).at(0);
}

/** Returns a score that rises with each option that two works share. @param {Work} a @param {Work} b */
function likeness(a, b) {
  let score = Boolean(a.table) === Boolean(b.table) ? 100 : 0;
  for (const name of ["plate", "style", "braille"]) {
    if (String(a.options[name]) === String(b.options[name])) score += 10;
  }
  for (const [name, typed] of Object.entries(a.options)) {
    if (name in b.options) score += String(typed) === String(b.options[name]) ? 2 : 1;
  }
  return score;
}
