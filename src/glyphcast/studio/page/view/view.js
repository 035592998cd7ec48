// The view: it shows the work, and tells the other parts what it shows.
import { $ } from "../dom.js";
import { onChange } from "../work.js";

/** @type {((head: any) => void)[]} */
const listeners = [];
/** @param {(head: any) => void} listener */
export const onPreview = (listener) => void listeners.push(listener);
/** @param {() => void} listener */
export const onDrawn = (listener) => $("#stage canvas").addEventListener("drawn", listener);
/** @param {number[]} point @returns {[number, number]} */
export const toScreen = (point) => [point[0], point[1]];
/** @param {number} x @param {number} y */
export const rayAt = (x, y) => ({ origin: [x, y, 1], direction: [0, 0, -1] });
export const isTyping = () => false;
/** @returns {Promise<void>} */
export const whenIdle = () => new Promise((resolve) => setTimeout(resolve, 300));

export function start() {
  onChange(() => $("#stage").setAttribute("aria-busy", "false"));
}
