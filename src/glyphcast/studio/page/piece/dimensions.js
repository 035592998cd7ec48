// Dimension lines along the edges of the piece's box.
import { element } from "../dom.js";
import { along, best, centreOn, dot, lineThrough, midway, minus, seen, svg } from "./drawing.js";

/** @typedef {import("./drawing.js").Point} Point */

const GAP = 18; // px from the box to a dimension line
const TICK = 5;
const LEAST_LENGTH = 5; // A side that looks shorter is seen end on.
const LABEL = [36, 12]; // half of the room that a label takes

export const lines = svg("path", "piece-dimensions");
export const labels = [0, 1, 2].map(() => element("span", { className: "piece-length" }));

/** @param {number} length */
function inMillimetres(length) {
  const digits = length < 1 ? 2 : 1;
  return `${length.toLocaleString("en", { maximumFractionDigits: digits })} mm`;
}

/**
 * Returns the edge of the box, along one axis, that lies on its outline, and the way out from it.
 * Level edges are measured below. Upright ones are on the right, but a depth is on the left.
 * @param {Point[]} corners Bit `axis` of a corner's number says at which end of that axis it is.
 * @param {number} axis
 */
function outerEdge(corners, axis) {
  const bit = 1 << axis;
  const starts = [...corners.keys()].filter((corner) => !(corner & bit));
  const edges = starts.map((corner) => [corners[corner], corners[corner | bit]]);
  const steps = edges.map(([from, to]) => minus(to, from));
  const [x, y] = steps.reduce((sum, step) => along(sum, step));
  const isLevel = Math.abs(x) > Math.abs(y);
  const side = isLevel ? [0, 1] : [axis === 2 ? -1 : 1, 0];
  const across = (/** @type {Point} */ [dx, dy]) => {
    const sign = dot([-dy, dx], side) < 0 ? -1 : 1;
    return [-dy, dx].map((value) => (sign * value) / (Math.hypot(dx, dy) || 1));
  };
  const [from, to] = best(edges, ([a, b]) => dot(midway(a, b), across([x, y])));
  return { from, to, out: across(minus(to, from)), length: Math.hypot(...minus(to, from)) };
}

/**
 * Returns the centre of a line's label, within the stage, or null if the line is out of sight.
 * A label sits on its line. One that would hide a short line stands beside it, or else above it.
 * @param {Point} from
 * @param {Point} to
 * @param {Point} out
 * @param {number[]} stage
 */
function labelSpot(from, to, out, stage) {
  const within = (/** @type {Point} */ spot) =>
    spot.map((at, i) => Math.max(LABEL[i], Math.min(at, stage[i] - LABEL[i])));
  const astray = (/** @type {Point} */ spot) => Math.hypot(...minus(within(spot), spot));
  const middle = midway(from, to);
  if (astray(middle) > 2 * LABEL[0]) return null;
  const [across, up] = minus(to, from).map(Math.abs);
  const isLong = across > 3 * LABEL[0] || (up > 5 * LABEL[1] && astray(middle) < LABEL[1]);
  if (isLong) return within(middle);
  const beside = along(middle, out, TICK + dot(LABEL, out.map(Math.abs)));
  if (astray(beside) < TICK) return within(beside);
  return within([middle[0], Math.min(from[1], to[1]) - TICK - LABEL[1]]);
}

/**
 * Draws the width, the height and the depth, or with no size clears them.
 * @param {{ size?: number[] | null, bounds?: number[][] | null }} head
 * @param {number[]} stage Its width and height.
 */
export function drawDimensions({ size, bounds }, stage) {
  for (const label of labels) label.hidden = true;
  lines.removeAttribute("d");
  if (!size || !bounds) return;
  const ends = (/** @type {number} */ corner) => [0, 1, 2].map((i) => bounds[(corner >> i) & 1][i]);
  const corners = seen([0, 1, 2, 3, 4, 5, 6, 7].map(ends));
  if (!corners) return;

  const strokes = [];
  /** @type {Point[]} */
  const taken = [];
  for (const [axis, label] of labels.entries()) {
    const { from, to, out, length } = outerEdge(corners, axis);
    if (length < LEAST_LENGTH) continue;
    const spot = labelSpot(along(from, out, GAP), along(to, out, GAP), out, stage);
    if (!spot) continue;
    const overlaps = (/** @type {Point} */ other) =>
      minus(other, spot).every((gap, i) => Math.abs(gap) < 2 * LABEL[i]);
    if (taken.some(overlaps)) continue;
    taken.push(spot);
    strokes.push([along(from, out, GAP), along(to, out, GAP)]);
    for (const end of [from, to])
      strokes.push([GAP - TICK, GAP + TICK].map((d) => along(end, out, d)));
    label.textContent = inMillimetres(size[axis]);
    label.hidden = false;
    centreOn(label, spot);
  }
  if (strokes.length) lines.setAttribute("d", strokes.map(lineThrough).join(""));
}
