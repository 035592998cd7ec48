// Between the piece's coordinates and the canvas's pixels.
/** @import { View } from "../../../rendering/viewer/packet.js" */
import { axesOf, dot, halfHeightOf, mix } from "../../../rendering/viewer/orbit.js";

/**
 * Returns a point, or with `w` of 0 a direction, under a (4, 4) matrix.
 * @param {number[][]} matrix
 * @param {readonly number[]} point
 */
export function transformed(matrix, [x, y, z = 0], w = 1) {
  return matrix.slice(0, 3).map((row) => dot(row, [x, y, z, w]));
}

/**
 * Returns where a point of the stage shows, in pixels from the canvas's top left corner.
 * @param {View} view
 * @param {{ width: number, height: number }} canvas
 * @param {number[]} point
 */
export function projected(view, { width, height }, point) {
  const offset = mix(point, 1, view.target, -1);
  const [right, up, back] = axesOf(view).map((axis) => dot(axis, offset));
  const depth = view.flat ? 1 : Math.max(1 - back / view.distance, 1e-3);
  const scale = height / 2 / halfHeightOf(view, width / height) / depth;
  return [width / 2 + right * scale, height / 2 - up * scale];
}

/**
 * Returns the ray on the stage through a pixel of the canvas.
 * @param {View} view
 * @param {{ width: number, height: number }} canvas
 * @param {number} x
 * @param {number} y
 */
export function rayThrough(view, { width, height }, x, y) {
  const [right, up, back] = axesOf(view);
  const scale = halfHeightOf(view, width / height) / (height / 2);
  const aside = mix(right, (x - width / 2) * scale, up, (height / 2 - y) * scale);
  if (view.flat) {
    const origin = mix(mix(view.target, 1, aside, 1), 1, back, view.reach);
    return { origin, direction: back.map((part) => -part) };
  }
  const origin = mix(view.target, 1, back, view.distance);
  return { origin, direction: mix(aside, 1, back, -view.distance) };
}
