// Sets a text with a kit's metrics, as a game engine would: one character after another.
/** @import { Kit } from "./kit.js" */

/**
 * @typedef {"letter" | "word" | "line" | "all"} Unit
 *
 * @typedef {object} Piece One of the kit's models, in its place in the text.
 * @property {number} model
 * @property {number} x
 * @property {number} y
 * @property {number[]} box Its left, bottom, right and top.
 * @property {Record<Unit, number>} units The number of its letter, its word and its line.
 */

const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;

/** Returns the box round some pieces. @param {Piece[]} pieces */
export function boxOf(pieces) {
  const edges = (/** @type {number} */ side) => pieces.map((piece) => piece.box[side]);
  return [
    Math.min(...edges(0)),
    Math.min(...edges(1)),
    Math.max(...edges(2)),
    Math.max(...edges(3)),
  ];
}

/** Returns a line's characters, with accents composed and every space plain. @param {string} line */
function charactersOf(line) {
  return [...line.normalize().replace(UNSEEN, "").replace(/\s/g, " ")];
}

/** Returns a line's characters with their pens, and its width. @param {Kit} kit @param {string[]} chars */
function pensOf(kit, chars) {
  let x = 0;
  const pens = chars.map((char, nth) => {
    const pen = x + (kit.kerning[chars[nth - 1] + char] ?? 0);
    x = pen + kit.glyphs[char].advance + kit.spacing;
    return pen;
  });
  return { pens, width: x - kit.spacing };
}

/**
 * Returns the pieces of a text, and the characters that the kit lacks.
 * @param {Kit} kit
 * @param {string} text
 */
export function typeset(kit, text) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Set<string>} */
  const lacking = new Set();
  const units = { letter: -1, word: -1, line: -1, all: 0 };

  for (const [row, line] of text.split("\n").entries()) {
    const typed = charactersOf(line);
    for (const char of typed) if (!(char in kit.glyphs)) lacking.add(char);
    const chars = typed.filter((char) => char in kit.glyphs);
    const { pens, width } = pensOf(kit, chars);
    let startsLine = true;
    let startsWord = true;

    for (const [nth, char] of chars.entries()) {
      const own = kit.glyphs[char].pieces;
      if (own.length) {
        units.letter += 1;
        units.word += Number(startsWord);
        units.line += Number(startsLine);
        startsLine = false;
      }
      startsWord = !own.length;
      for (const [model, across, up] of own) {
        const x = pens[nth] - width * kit.align + across;
        const y = up - row * kit.leading;
        const box = kit.models[model].box.map((edge, side) => edge + (side % 2 ? y : x));
        pieces.push({ model, x, y, box, units: { ...units } });
      }
    }
  }
  return { pieces, lacking: [...lacking] };
}
