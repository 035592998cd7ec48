// Marks on the piece, where it is too thin to print.
import { toScreen } from "../view/view.js";
import { svg } from "./drawing.js";

const RADIUS = 6; // px

export const marks = svg("g", "piece-marks");

/** @type {{ kind: string, places: number[][], rings: SVGPathElement }[]} */
let marked = [];

/** @param {{ kind: string, places: number[][] }[]} findings */
export function setMarks(findings) {
  marked = findings
    .filter(({ places }) => places.length > 0)
    .map(({ kind, places }) => ({ kind, places, rings: svg("path", "piece-mark") }));
  marks.replaceChildren(...marked.map(({ rings }) => rings));
}

/** Makes the marks of one finding stand out, or with null, of none. @param {string | null} only */
export function stress(only) {
  for (const { kind, rings } of marked) rings.classList.toggle("faded", !!only && kind !== only);
}

/** Draws a ring at each place. The thinnest come first, and keep their rings in a crowd. */
export function drawMarks() {
  for (const { places, rings } of marked) {
    /** @type {number[][]} */
    const spots = [];
    for (const [x, y] of places.map((place) => toScreen(place))) {
      const isClear = spots.every(([u, v]) => Math.hypot(u - x, v - y) > 2.5 * RADIUS);
      if (isClear && Number.isFinite(x + y)) spots.push([x, y]);
    }
    const half = (/** @type {number} */ way) => `a${RADIUS} ${RADIUS} 0 0 0 ${way * 2 * RADIUS} 0`;
    const circles = spots.map(([x, y]) => `M${x - RADIUS} ${y}${half(1)}${half(-1)}Z`);
    rings.setAttribute("d", circles.join(""));
  }
}
