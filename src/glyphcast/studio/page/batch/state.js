// What is known of the open batch: its rows, what becomes of each, and where they are packed.
import { call, Refusal } from "../api.js";
import { whenIdle } from "../view/view.js";
import { onChange, work } from "../work.js";

/**
 * @typedef {import("../work.js").Work} Work
 *
 * @typedef {object} Row
 * @property {number} number As a spreadsheet shows it.
 * @property {Record<string, string>} cells Those in use, by the key of each column.
 * @property {Record<string, string>} texts What is lettered on it, by keyword.
 * @property {string | null} error What is wrong with it, if that shows before it is made.
 * @property {{ start: number, count: number, cells: string[] } | null} typed Its lines, if typed.
 *
 * @typedef {object} Listing
 * @property {string[]} fields The keys of the columns that the text names.
 * @property {{ key: string, title: string }[]} columns Those that it could name.
 * @property {string | null} likeliest The title of the one that is most likely meant.
 * @property {string[]} [headings] The key of every column, in order.
 * @property {string} [separator] What divides the cells of typed text.
 * @property {string[]} sheets
 * @property {string | null} sheet
 * @property {Row[]} rows
 * @property {number} [shown] The row that the view shows if none is chosen.
 * @property {number[]} removed
 * @property {string[]} notes
 * @property {boolean} canPack
 * @property {boolean} isCut Whether it is packed on sheets to cut, and not on plates.
 * @property {string | null} problem Why there are no rows.
 *
 * @typedef {{ material: string, extent: number[], picture: string, canTurn: boolean }} Part
 * @typedef {object} Outcome What becomes of a row when it is made.
 * @property {string} [error]
 * @property {string[]} [remarks]
 * @property {string | null} [picture]
 * @property {number[] | null} [size]
 * @property {Part[]} [parts]
 *
 * @typedef {{ number: number, box: number[], turned: boolean }} Place
 * @typedef {{ number: number, material: string, places: Place[] }} Plate
 * @typedef {{ bed: number[], plates: Plate[], failures: Record<number, string> }} Plan
 */

const PAUSE = 120; // ms after a change, before the table is read again
const ROWS_AT_ONCE = 60;

export const state = {
  /** @type {Listing | null} */
  listing: null,
  /** The work that the listing is of. */
  listed: work(),
  /** The typed text in which the listing's rows have their places. */
  typed: "",
  /** @type {Plan | null} */
  plan: null,
  /** Whether the listing is of the work as it is now. */
  isCurrent: true,
  /** Whether rows are still being made or packed. */
  isBusy: false,
  /** Why rows are not being checked, though some remain. */
  halt: "",
  /** The rows that are on the screen, which are made first. @type {Set<number>} */
  inSight: new Set(),
};

/** Outcomes by a row's cells, for one design. @type {Map<string, Outcome>} */
let outcomes = new Map();
let design = "";
let subject = "";
let running = new AbortController();
/** @type {(() => void)[]} */
const listeners = [];

/** Calls the listener whenever more is known. @param {() => void} listener */
export function onNews(listener) {
  listeners.push(listener);
}

function announce() {
  for (const listener of listeners) listener();
}

/** Returns what becomes of a row, or nothing if that is not known yet. @param {Row} row */
export function outcomeOf(row) {
  if (row.error) return { error: row.error };
  const outcome = outcomes.get(JSON.stringify(row.cells));
  const unpacked = state.plan?.failures[row.number];
  return outcome && unpacked ? { ...outcome, error: unpacked } : outcome;
}

/** Returns a string that changes with whatever bears on every row's piece. @param {Work} of */
function designOf({ make, text, options, picture, batch, format, files }) {
  const look = make === "render" ? picture : null;
  return JSON.stringify([make, text, options, look, format, files, "pack" in batch]);
}

/** Returns a string that changes with whatever bears on the batch. @param {Work} of */
function subjectOf(of) {
  return of.table ? JSON.stringify([designOf(of), of.batch, { ...of.table, shown: 0 }]) : "";
}

/** Stops making rows, until the next change or `refresh`. */
export function stop() {
  running.abort();
  Object.assign(state, { isBusy: false, halt: "Paused." });
  announce();
}

/** Learns all that is not yet known of the work as it is. */
export async function refresh() {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const now = work();
  const isBatch = now.table !== null;
  Object.assign(state, { isCurrent: !isBatch, isBusy: isBatch, halt: "" });
  if (!isBatch) Object.assign(state, { listing: null, plan: null });
  announce();
  if (!isBatch) return;
  try {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    await list(now, signal);
    await makeRows(signal);
    await pack(signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    state.halt = error.message;
  }
  state.isBusy = false;
  announce();
}

/** Returns the listing of any work. @param {Work} of @param {AbortSignal} [signal] */
export async function listingOf(of, signal) {
  const table = { ...of.table, shown: undefined };
  return /** @type {Listing} */ (await call("batch/table", { work: { ...of, table } }, signal));
}

/** @param {Work} now @param {AbortSignal} signal */
async function list(now, signal) {
  const listing = await listingOf(now, signal);
  signal.throwIfAborted();
  if (design !== designOf(now)) [design, outcomes] = [designOf(now), new Map()];
  Object.assign(state, {
    listing,
    listed: now,
    typed: now.table?.typed,
    plan: null,
    isCurrent: true,
  });
  announce();
}

/** @param {AbortSignal} signal */
async function makeRows(signal) {
  const rows = state.listing?.rows ?? [];
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  for (let next = nextRows(rows); next.length > 0; next = nextRows(rows)) {
    await whenIdle();
    const answer = await call("batch/rows", { work: state.listed, numbers: next }, signal);
    signal.throwIfAborted();
    if (answer.rows.length === 0) throw new Refusal("The table has changed. Check it again.");
    for (const outcome of answer.rows)
      outcomes.set(JSON.stringify(byNumber.get(outcome.number)?.cells), outcome);
    announce();
  }
}

/** Returns the numbers of the rows to make next, but one of any twins. @param {Row[]} rows */
function nextRows(rows) {
  const waiting = rows.filter((row) => !outcomeOf(row));
  const inSight = waiting.filter((row) => state.inSight.has(row.number));
  const distinct = new Map([...inSight, ...waiting].map((row) => [JSON.stringify(row.cells), row]));
  return [...distinct.values()].slice(0, ROWS_AT_ONCE).map((row) => row.number);
}

/** @param {AbortSignal} signal */
async function pack(signal) {
  const { listing, listed } = state;
  if (!listing?.canPack || !listed.batch.pack || listing.rows.length === 0) return;
  const pieces = listing.rows.map((row) => ({
    number: row.number,
    parts: (outcomeOf(row)?.parts ?? []).map((part) => [
      part.material,
      ...part.extent,
      part.canTurn,
    ]),
  }));
  const plan = await call("batch/plates", { work: listed, pieces }, signal);
  signal.throwIfAborted();
  state.plan = plan;
}

export function start() {
  onChange((now) => {
    const next = subjectOf(now);
    if (next === subject) return announce();
    subject = next;
    refresh();
  });
}
