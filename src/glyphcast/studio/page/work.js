// The work that the user has open, and its history. Every change goes through this module.

/**
 * @typedef {boolean | string[]} Typed A switch, or what follows a flag each time that it is given.
 * @typedef {"options" | "picture" | "batch"} Holder
 *
 * @typedef {object} Table The rows of a batch.
 * @property {string} typed Rows that were typed or pasted, under a heading.
 * @property {string | null} file The name of a spreadsheet, which takes their place.
 * @property {Record<string, Record<string, string>>} edits Corrected cells, by row and by column.
 * @property {number} [shown] The number of the row that the view shows.
 *
 * @typedef {object} Work
 * @property {string} make The product's name in the registry.
 * @property {string} text It is kept even by a product that takes none.
 * @property {Record<string, Typed>} options What the thing is.
 * @property {Record<string, Typed>} picture How it is shown and how it moves, with the camera.
 * @property {Record<string, Typed>} batch How a table is read and packed.
 * @property {Table | null} table It is null unless the work is a batch.
 * @property {string} format The suffix of the download.
 * @property {Record<string, string>} files The key of each file in the store, by its name.
 *
 * @typedef {(now: Work, before: Work) => void} Listener
 */

const PAUSE = 800; // ms between changes to one control that are undone as one
const MOST_STEPS = 200;

/** Returns a whole work from some of its parts. @param {Partial<Work>} parts @returns {Work} */
export function workOf(parts) {
  const empty = { options: {}, picture: {}, batch: {}, table: null, files: {} };
  return { make: "sign", text: "", format: ".3mf", ...empty, ...structuredClone(parts) };
}

let now = workOf({});
/** @type {Work[]} */
let past = [];
/** @type {Work[]} */
let future = [];
/** @type {{ what: string | null, at: number }} */
let last = { what: null, at: 0 };
/** @type {Listener[]} */
const listeners = [];

/** Returns the work as it is now. Nothing may write to it. */
export const work = () => now;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** Returns the option that holds a work's words, or null if its text does. @param {Work} work */
export const wordsOption = ({ make }) => (make === "logo" ? "top" : null);

/** Calls the listener after every change. @param {Listener} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Work} next */
function become(next) {
  const before = now;
  now = next;
  for (const listener of listeners) listener(now, before);
}

/** Starts on another work, with no history. @param {Work} next */
export function begin(next) {
  [past, future] = [[], []];
  become(next);
}

/**
 * Changes the work, as one step to undo. Quick changes with the same `what` make one step.
 * @param {string | null} what
 * @param {(draft: Work) => void} edit It writes to a copy of the work.
 */
export function change(what, edit) {
  const draft = structuredClone(now);
  edit(draft);
  if (JSON.stringify(draft) === JSON.stringify(now)) return;
  const goesOn = what !== null && what === last.what && performance.now() - last.at < PAUSE;
  if (!goesOn) past = [...past.slice(-MOST_STEPS), now];
  future = [];
  last = { what, at: performance.now() };
  become(draft);
}

/** Gives the work a file. That is no step to undo. @param {string} name @param {string} key */
export function recordFile(name, key) {
  become({ ...now, files: { ...now.files, [name]: key } });
}

/**
 * Gives one option a value, or with `undefined` takes it away.
 * @param {Holder} holder
 * @param {string} name
 * @param {Typed | undefined} value
 */
export function setOption(holder, name, value) {
  change(`${holder}.${name}`, (draft) => {
    if (value === undefined) delete draft[holder][name];
    else draft[holder][name] = value;
  });
}

/** @param {Work[]} from @param {Work[]} to */
function step(from, to) {
  const next = from.pop();
  if (!next) return;
  to.push(now);
  last = { what: null, at: 0 };
  become(next);
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
