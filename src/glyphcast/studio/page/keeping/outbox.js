// Designs on their way to the server. Each waits in localStorage too, until the server has it.
import { call, Refusal } from "../api.js";
import { read, readAll, write } from "./storage.js";

/**
 * @typedef {object} Kept A design as `shelf.py` keeps it.
 * @property {string} id
 * @property {number} step
 * @property {number} changed
 * @property {boolean} held
 * @property {import("../work.js").Work} work
 * @property {{ id: string, step: number } | null} [replaces] The design that it was opened from.
 *
 * @typedef {{ isWaiting: boolean, problem: Refusal | null }} State
 */

const UNSENT = "glyphcast-unsent-1:";
const DELAY = 400; // ms from a change to its sending
const RETRY = 2000; // ms

/** @type {Map<string, Kept>} */
const waiting = new Map();
/** @type {Refusal | null} */
let problem = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let sending = Promise.resolve();
/** @type {(state: State) => void} */
let tell = () => {};

/** Calls the listener whenever what is waiting changes. @param {(state: State) => void} listener */
export function onState(listener) {
  tell = listener;
}

/** Has a design sent soon, in place of its earlier steps. @param {Kept} kept */
export function post(kept) {
  waiting.set(kept.id, kept);
  timer ??= setTimeout(flush, DELAY);
  tell({ isWaiting: true, problem });
}

/** Tells the server that this window has left a design. @param {string} id @param {number} step */
export function release(id, step) {
  const kept = waiting.get(id);
  if (kept) waiting.set(id, { ...kept, step, held: false });
  else navigator.sendBeacon("/api/kept/release", JSON.stringify({ id, step }));
}

/** Takes on what windows left unsent when they closed. */
export function adoptUnsent() {
  for (const kept of readAll("localStorage", UNSENT))
    if (kept?.id && !waiting.has(kept.id)) waiting.set(kept.id, kept);
}

/** Puts what is waiting into the browser's storage, and returns whether it all fitted. */
export function backUp() {
  const results = [...waiting.values()].map((kept) =>
    write("localStorage", UNSENT + kept.id, kept),
  );
  return results.every(Boolean);
}

/** Sends what is waiting now, and resolves when the server has answered or failed. */
export function flush() {
  clearTimeout(timer);
  timer = undefined;
  backUp();
  sending = sending.then(sendWaiting);
  return sending;
}

/** Sends what is waiting from a page that is closing, and cannot wait for an answer. */
export function flushAtExit() {
  backUp();
  for (const kept of waiting.values()) navigator.sendBeacon("/api/kept/keep", JSON.stringify(kept));
}

async function sendWaiting() {
  if (waiting.size === 0) return;
  let failure = null;
  for (const kept of [...waiting.values()]) {
    try {
      await call("kept/keep", kept);
      forget(kept);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure = error;
    }
  }
  problem = failure;
  if (waiting.size > 0) timer ??= setTimeout(flush, problem ? RETRY : DELAY);
  tell({ isWaiting: waiting.size > 0, problem });
}

/** Drops the copies of a design that the server has, but none of a later step. @param {Kept} kept */
function forget(kept) {
  if (waiting.get(kept.id) === kept) waiting.delete(kept.id);
  const copy = read("localStorage", UNSENT + kept.id);
  if (copy && copy.step <= kept.step) write("localStorage", UNSENT + kept.id, null);
}
