// Which kept design this window writes. No two windows ever write the same one.
import { begin, onChange, work } from "../work.js";
import { backUp, flush, flushAtExit, post, release } from "./outbox.js";
import { read, write } from "./storage.js";

/**
 * @typedef {import("../work.js").Work} Work
 * @typedef {import("./outbox.js").Kept} Kept
 * @typedef {Pick<Kept, "id" | "step" | "changed" | "replaces">} Entry Its step is 0 until it is kept.
 */

const WINDOW = "glyphcast-window-1";
const PAUSE = 400; // ms from a change to its copy in sessionStorage

let entry = newEntry();
let isBeginning = false;
/** Whether the work is more than a card that was clicked, and so must outlast the next card. */
let isOwnWork = true;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Kept["replaces"]} replaces @returns {Entry} */
function newEntry(replaces = null) {
  return { id: crypto.randomUUID().replaceAll("-", ""), step: 0, changed: 0, replaces };
}

/** Has the work kept as it is now. @param {number} changed When it was last edited. */
export function keep(changed = Date.now()) {
  entry = { ...entry, step: entry.step + 1, changed };
  post({ ...entry, held: true, work: work() });
  timer ??= setTimeout(() => remember(true), PAUSE);
}

function letGo() {
  if (entry.step === 0) return;
  entry = { ...entry, step: entry.step + 1 };
  release(entry.id, entry.step);
}

/** Notes what this window shows, for a reload. @param {boolean} isOpen */
function remember(isOpen) {
  clearTimeout(timer);
  timer = undefined;
  write("sessionStorage", WINDOW, { entry, isOpen, work: work() });
}

/** @param {Work} next @param {Entry} nextEntry */
function show(next, nextEntry) {
  entry = nextEntry;
  isOwnWork = true;
  isBeginning = true;
  try {
    begin(next);
  } finally {
    isBeginning = false;
  }
  remember(true);
}

/**
 * Opens a work, and leaves the last one among the kept designs.
 * @param {Work} next
 * @param {Kept} [source] The kept design whose place it takes once it is edited.
 */
export function open(next, source) {
  if (source?.id === entry.id) return; // It is open already.
  letGo();
  show(next, newEntry(source ? { id: source.id, step: source.step } : null));
}

/** Opens what this window showed before it was reloaded, and returns whether there was any. */
export function resume() {
  const last = read("sessionStorage", WINDOW);
  if (!last?.work) return false;
  // A duplicated tab has a copy of the storage of one that is still open.
  show(last.work, last.isOpen ? newEntry() : last.entry);
  if (entry.step > 0) keep(entry.changed);
  return true;
}

/** Stops writing to a design that was deleted. @param {string} id */
export function disown(id) {
  if (entry.id !== id) return;
  entry = newEntry();
  remember(true);
}

/**
 * Returns whether a change starts something else, as a card of the gallery does.
 * @param {Work} now
 * @param {Work} before
 */
function startsAfresh(now, before) {
  const names = Object.keys(before.options);
  const altered = names.filter((name) => `${now.options[name]}` !== `${before.options[name]}`);
  const isMostlyAltered = altered.length >= 3 && altered.length > names.length / 2;
  const losesRows = before.table !== null && now.table === null;
  return now.make !== before.make || isMostlyAltered || losesRows;
}

/** Keeps the work from now on, as it is edited. */
export function start() {
  onChange((now, before) => {
    if (isBeginning) return;
    const isAfresh = startsAfresh(now, before);
    if (isAfresh && isOwnWork) {
      letGo();
      entry = newEntry();
    }
    isOwnWork = !isAfresh;
    keep();
  });
  document.addEventListener("visibilitychange", () => document.hidden && flush());
  addEventListener("beforeunload", (event) => {
    if (!backUp()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    letGo();
    remember(false);
    flushAtExit();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    remember(true);
    if (entry.step > 0) keep(entry.changed);
  });
}
