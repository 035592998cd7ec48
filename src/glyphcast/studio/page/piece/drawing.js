// What the overlay's parts share: SVG elements, and a little arithmetic on points.
import { toScreen } from "../view/view.js";

/** @typedef {number[]} Point Two numbers on the screen, or three on the piece. */

const FAR = 20_000; // px. A point that lands farther out is beside the camera, or behind it.

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, className) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.setAttribute("class", className);
  return made;
}

/** Returns `point` moved by so many times `step`. @param {Point} point @param {Point} step */
export const along = (point, step, times = 1) => point.map((value, i) => value + times * step[i]);
/** @param {Point} to @param {Point} from */
export const minus = (to, from) => along(to, from, -1);
/** @param {Point} a @param {Point} b */
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
/** @param {Point} a @param {Point} b */
export const midway = (a, b) => along(a, minus(b, a), 0.5);

/** Returns where points of the piece are seen, or null if any is not. @param {Point[]} points */
export function seen(points) {
  const spots = points.map((point) => toScreen(point));
  return spots.flat().every((value) => Math.abs(value) < FAR) ? spots : null;
}

/** Returns SVG path data for a line through these points. @param {Point[]} spots */
export const lineThrough = (spots) =>
  `M${spots.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** Centres an element on a point of the stage. @param {HTMLElement} node @param {Point} spot */
export function centreOn(node, [x, y]) {
  node.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -50%)`;
}

/**
 * Returns the item for which `score` is greatest.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} score
 */
export function best(items, score) {
  return items.reduce((winner, item) => (score(item) > score(winner) ? item : winner));
}
