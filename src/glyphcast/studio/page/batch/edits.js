// The changes that a user makes to a batch. Each is one step to undo.
import { call, Refusal } from "../api.js";
import { addFile } from "../keeping/files.js";
import { notify } from "../messages.js";
import { change, work } from "../work.js";
import { listingOf, state } from "./state.js";

/** @typedef {import("../work.js").Work} Work */
/** @typedef {import("./state.js").Row} Row */

const FIELD = /\{\{|\}\}|\{([^{}]+)\}/g;
const FIRST_PLAIN_RUN = /(?<=^|>)[^<>]*[^<>\s][^<>]*/;

/** @type {Map<string, string | null>} */
const keywords = new Map();

/** Returns the keyword of a product's main text, or null if it has none. @param {string} make */
export async function keywordOf(make) {
  if (!keywords.has(make)) {
    const { keyword } = await call(`batch/lettered?make=${encodeURIComponent(make)}`);
    keywords.set(make, keyword);
  }
  return keywords.get(make) ?? null;
}

/** @param {Work} of @param {string} keyword */
function textOf(of, keyword) {
  if (keyword === "text") return of.text;
  const typed = of.options[keyword];
  return Array.isArray(typed) ? typed[0] : "";
}

/** @param {Work} draft @param {string} keyword @param {string} text */
function setText(draft, keyword, text) {
  if (keyword === "text") draft.text = text;
  else draft.options[keyword] = [text];
}

/** Returns a column's key, near enough to tell which field names it. @param {string} title */
const keyOf = (title) => title.trim().toLowerCase().replace(/\s+/g, " ");

/** @param {string} text */
const fieldsIn = (text) => [...text.matchAll(FIELD)].map((found) => found[1]).filter(Boolean);

/** Returns cells as one row of typed text. @param {string[]} cells @param {string} separator */
function rowText(cells, separator) {
  /** @param {string} cell */
  const quoted = (cell) => {
    const isPlain = !/["\n]/.test(cell) && !(separator && cell.includes(separator));
    return isPlain ? cell : `"${cell.replaceAll('"', '""')}"`;
  };
  return cells.map(quoted).join(separator);
}

/**
 * Puts a field in place of the text, or of its first words if it has markup. Returns those words.
 * @param {Work} draft @param {string} keyword @param {string} title
 */
function putField(draft, keyword, title) {
  const text = textOf(draft, keyword);
  const words = draft.options.markup ? (text.match(FIRST_PLAIN_RUN)?.[0] ?? "") : text;
  const replaced = draft.options.markup && words ? FIRST_PLAIN_RUN : text;
  const withField = text.replace(replaced, () => `{${title}}`);
  setText(draft, keyword, withField);
  return words;
}

/** Turns one piece into a batch, whose first row is the text that it had. */
export async function makeMany() {
  const keyword = await keywordOf(work().make);
  if (!keyword) return;
  change(null, (draft) => {
    const fields = [...new Set(fieldsIn(textOf(draft, keyword)))];
    const lines = [rowText(fields, ",")];
    if (fields.length === 0) {
      lines[0] = "name";
      lines.push(rowText([putField(draft, keyword, "name")], ""));
    }
    draft.table = { typed: `${lines.filter(Boolean).join("\n")}\n`, file: null, edits: {} };
  });
}

/** Returns the row that the view shows. */
export function shownRow() {
  const rows = state.listing?.rows ?? [];
  const numbers = [work().table?.shown, state.listing?.shown];
  return numbers.map((number) => rows.find((row) => row.number === number)).find(Boolean);
}

/** Turns a batch into the one piece that the view shows. */
export function makeOne() {
  const texts = shownRow()?.texts ?? {};
  change(null, (draft) => {
    for (const [keyword, text] of Object.entries(texts)) setText(draft, keyword, text);
    draft.table = null;
    draft.batch = {};
  });
}

/** Makes a spreadsheet the work's table, and sees that the text names one of its columns. */
export async function useTable(/** @type {File} */ file) {
  const keyword = await keywordOf(work().make);
  if (!keyword) throw new Refusal("This has no text to fill in. Choose another product first.");
  const name = await addFile(file);
  await readFrom(keyword, (draft) => {
    draft.table = { typed: draft.table?.typed ?? "", file: name, edits: {} };
    delete draft.batch.sheet;
    delete draft.batch.encoding;
  });
}

/** Reads another sheet. Corrections were of the rows of the one before. @param {string} name */
export async function useSheet(name) {
  await readFrom((await keywordOf(work().make)) ?? "text", (draft) => {
    draft.batch.sheet = [name];
    if (draft.table) draft.table = { typed: draft.table.typed, file: draft.table.file, edits: {} };
  });
}

/**
 * Changes where the rows come from. If the text then names no column, it is given the likeliest.
 * @param {string} keyword @param {(draft: Work) => void} choose
 */
async function readFrom(keyword, choose) {
  const trial = structuredClone(work());
  choose(trial);
  const { problem, likeliest, columns } = await listingOf(trial);
  change(null, (draft) => {
    choose(draft);
    const fields = fieldsIn(textOf(draft, keyword));
    if (!problem || fields.length > 1) return;
    if (fields.length === 0) putField(draft, keyword, likeliest ?? "name");
    else if (likeliest) addField(draft, keyword, likeliest, columns, false);
  });
}

/**
 * Puts a field in place of one that names no column, or else perhaps at the end of the text.
 * @param {Work} draft @param {string} keyword @param {string} title
 * @param {{ title: string }[]} columns @param {boolean} mayAppend
 */
function addField(draft, keyword, title, columns, mayAppend) {
  const text = textOf(draft, keyword);
  const known = columns.map((column) => keyOf(column.title));
  const stray = fieldsIn(text).find((field) => !known.includes(keyOf(field)));
  const field = `{${title}}`;
  if (stray) setText(draft, keyword, text.split(`{${stray}}`).join(field));
  else if (mayAppend) setText(draft, keyword, `${text} ${field}`.trimStart());
}

/** Puts a column in the text, or takes it out if it is there. @param {string} title */
export async function toggleField(title) {
  const keyword = (await keywordOf(work().make)) ?? "text";
  change(null, (draft) => {
    const text = textOf(draft, keyword);
    const used = fieldsIn(text).find((field) => keyOf(field) === keyOf(title));
    if (used) setText(draft, keyword, text.replaceAll(`{${used}}`, "").trim());
    else addField(draft, keyword, title, state.listing?.columns ?? [], true);
  });
}

/** Goes back from a spreadsheet to typed rows. */
export function removeFile() {
  change(null, (draft) => {
    draft.table = { typed: draft.table?.typed ?? "", file: null, edits: {} };
    delete draft.batch.sheet;
    delete draft.batch.encoding;
  });
}

/** @param {string} typed */
export function setTyped(typed) {
  change("table.typed", (draft) => {
    draft.table = { typed, file: null, edits: {} };
  });
}

/** Shows a row in the view. @param {number} number */
export function show(number) {
  change("table.shown", (draft) => {
    if (draft.table) draft.table.shown = number;
  });
}

/** Corrects a cell. @param {Row} row @param {string} column @param {string} text */
export function correct(row, column, text) {
  const { headings = [], separator = "" } = state.listing ?? {};
  if (row.typed) {
    const cells = headings.map((heading, nth) =>
      heading === column ? text : (row.typed?.cells[nth] ?? ""),
    );
    row.typed.cells = cells;
    return rewrite(row, rowText(cells, separator).split("\n"));
  }
  editRow(row.number, { [column]: text });
}

/** Leaves a row out. A spreadsheet's row is emptied, and the server passes it over. @param {Row} row */
export function remove(row) {
  if (row.typed) return rewrite(row, []);
  const columns = state.listing?.headings ?? [];
  editRow(row.number, Object.fromEntries(columns.map((column) => [column, ""])));
}

/** Brings back the rows of a spreadsheet that were left out. */
export function restore() {
  change(null, (draft) => {
    for (const number of state.listing?.removed ?? []) delete draft.table?.edits[number];
  });
}

/** @param {number} number @param {Record<string, string>} cells */
function editRow(number, cells) {
  change(null, ({ table }) => {
    if (table) table.edits[number] = { ...table.edits[number], ...cells };
  });
}

/**
 * Puts lines in place of a typed row's, so that the list and the pieces never disagree.
 * The listing's places are moved to match, since the next edit may come before it is read again.
 * @param {Row} row @param {string[]} lines
 */
function rewrite(row, lines) {
  const place = row.typed;
  if (!place) return;
  if (work().table?.typed !== state.typed)
    return notify("The list has changed since these pieces were drawn. Correct it there.");
  const all = state.typed.split(/\r\n?|\n/);
  all.splice(place.start, place.count, ...lines);
  for (const other of state.listing?.rows ?? [])
    if (other.typed && other.number > row.number) other.typed.start += lines.length - place.count;
  place.count = lines.length;
  state.typed = all.join("\n");
  change(null, ({ table }) => {
    if (!table) return;
    table.typed = state.typed;
    delete table.edits[row.number];
  });
}
