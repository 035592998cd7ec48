// Moves a typed text along the tracks that rendering/page_motion.py has worked out.
/** @import { Blobs } from "./packet.js" */
/** @import { Piece, Unit } from "./typeset.js" */
import { blobNamed } from "./packet.js";
import { boxOf } from "./typeset.js";

/**
 * @typedef {number[]} Matrix The first three rows of a 4 x 4 matrix.
 *
 * @typedef {object} Row What a row of `count` boxes does.
 * @property {string} moves The blob of a matrix and an opacity, for each frame and box.
 * @property {number} frames
 * @property {number} count
 * @property {number} duration
 * @property {number} rest
 * @property {number} leaves
 *
 * @typedef {object} Motion
 * @property {Row[]} rows By rising count.
 * @property {[Unit, Unit]} by What moves as one as the text comes in, and as it goes out.
 * @property {number} height That of a box, in ems.
 */

const TRACK_FLOATS = 13;

/** Returns the matrix that scales and then shifts. @param {number} x @param {number} y @returns {Matrix} */
export function shift(x, y, scale = 1) {
  return [scale, 0, 0, x, 0, scale, 0, y, 0, 0, scale, 0];
}

/** Returns the matrix that applies these from the last to the first. @param {Matrix[]} matrices */
export function product(...matrices) {
  return matrices.reduce((a, b) =>
    a.map((value, at) => {
      const column = at % 4;
      const row = at - column;
      const sum = a[row] * b[column] + a[row + 1] * b[4 + column] + a[row + 2] * b[8 + column];
      return column === 3 ? sum + value : sum;
    }),
  );
}

export class Tracks {
  /**
   * @param {Motion} motion
   * @param {Blobs} blobs
   * @param {Piece[]} pieces
   * @param {number} em
   */
  constructor(motion, blobs, pieces, em) {
    const { rows, by } = motion;
    this.motion = motion;
    this.em = em;
    this.finest = by[0] === "all" ? by[1] : by[0];
    this.last = pieces.at(-1)?.units[this.finest] ?? 0;
    this.row = rows.find((row) => row.count > this.last) ?? rows[rows.length - 1];
    this.moves = new Float32Array(blobNamed(blobs, this.row.moves).buffer);
    this.boxes = by.map((unit) => {
      /** @type {Piece[][]} */
      const members = [];
      for (const piece of pieces) {
        members[piece.units[unit]] ??= [];
        members[piece.units[unit]].push(piece);
      }
      return members.map(boxOf);
    });
  }

  /** Returns the number of the box that stands where a piece does in its text. @param {Piece} piece */
  trackOf(piece) {
    return Math.round((piece.units[this.finest] / (this.last || 1)) * (this.row.count - 1));
  }

  /** Returns a piece's move and opacity. @param {Piece} piece @param {number} share Of the film. */
  at(piece, share) {
    const { row, motion, em } = this;
    const frame = Math.min(Math.round(share * row.frames), row.frames - 1);
    const start = (frame * row.count + this.trackOf(piece)) * TRACK_FLOATS;
    const move = [...this.moves.subarray(start, start + 12)];

    const act = (frame * row.duration) / row.frames < row.leaves ? 0 : 1;
    const unit = motion.by[act];
    const [left, bottom, right, top] = this.boxes[act][piece.units[unit]];
    const scale = unit === "all" ? Math.max((top - bottom) / motion.height, em) : em;
    for (const offset of [3, 7, 11]) move[offset] *= scale;
    const middle = (left + right) / 2;
    const matrix = product(shift(middle, bottom), move, shift(-middle, -bottom));
    return { matrix, opacity: this.moves[start + 12] };
  }
}
