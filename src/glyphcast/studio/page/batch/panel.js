// The part of the panel that turns a piece into a batch, and says where its rows come from.
import { $, chooseFile, element } from "../dom.js";
import { attempt, sentence, showProblemsWith } from "../messages.js";
import { onChange, work } from "../work.js";
import * as edits from "./edits.js";
import { onNews, state } from "./state.js";

const SPREADSHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods";

const many = element(
  "button",
  { className: "many", onclick: () => attempt(begin()) },
  "Make many",
  element("small", { ariaHidden: "true" }, "from a list of names"),
);
const one = element("button", { className: "quiet", onclick: end }, "Make just one");
const typed = element("textarea", {
  id: "table-rows",
  rows: 6,
  spellcheck: false,
  wrap: "off",
  placeholder: "name\nOlivia\nAmir",
  oninput: () => edits.setTyped(typed.value),
});
const choose = element("button", { onclick: () => attempt(pickFile()) }, "Use a spreadsheet…");
const typing = element(
  "div",
  { className: "typing" },
  typed,
  element("small", {}, "One piece on each line. You can paste columns from a spreadsheet."),
  choose,
);
const fileName = element("span");
const unfile = element("button", { ariaLabel: "Remove the spreadsheet", onclick: dropFile }, "×");
const replace = element("button", { onclick: () => attempt(pickFile()) }, "Replace…");
const file = element("div", { className: "file" }, fileName, replace, unfile);
const sheet = element("select", {
  ariaLabel: "Sheet",
  onchange: () => attempt(edits.useSheet(sheet.value)),
});
const sheetRow = element("label", { className: "sheet" }, "Sheet", sheet);
const chips = element("div", { className: "chips", role: "group", ariaLabel: "Columns to letter" });
const problem = element("p", { className: "problem", role: "alert" });
const title = element("label", { htmlFor: typed.id }, "List");
const editor = element(
  "div",
  { className: "editor" },
  element("div", { className: "bar" }, title, one),
  typing,
  file,
  sheetRow,
  chips,
  problem,
);

/** What the view has against the table. */
let refusal = "";

async function begin() {
  await edits.makeMany();
  typed.focus();
  typed.setSelectionRange(typed.value.length, typed.value.length);
}

function end() {
  edits.makeOne();
  many.focus();
}

async function pickFile() {
  const chosen = await chooseFile(SPREADSHEETS);
  if (!chosen) return;
  await edits.useTable(chosen);
  replace.focus();
}

function dropFile() {
  edits.removeFile();
  typed.focus();
}

/**
 * Gives an element these children, unless those that it has stand for the same words.
 * @param {HTMLElement} parent @param {string[]} words @param {(word: string) => Node} make
 */
function fill(parent, words, make) {
  if (parent.dataset.words === JSON.stringify(words)) return;
  parent.dataset.words = JSON.stringify(words);
  parent.replaceChildren(...words.map(make));
}

function drawChips() {
  const { columns = [], fields = [] } = state.listing ?? {};
  const titles = columns.map((column) => column.title);
  fill(chips, titles, (name) =>
    element("button", { onclick: () => attempt(edits.toggleField(name)) }, `{${name}}`),
  );
  for (const [nth, column] of columns.entries())
    chips.children[nth].ariaPressed = String(fields.includes(column.key));
  chips.hidden = columns.length === 0;
}

function draw() {
  const { table } = work();
  many.hidden = table !== null;
  editor.hidden = table === null;
  if (!table) return;
  typing.hidden = table.file !== null;
  file.hidden = table.file === null;
  fileName.textContent = table.file;
  if (typed.value !== table.typed) typed.value = table.typed;

  const sheets = state.listing?.sheets ?? [];
  sheetRow.hidden = table.file === null || sheets.length < 2;
  fill(sheet, sheets, (name) => element("option", { value: name }, name));
  if (state.isCurrent) sheet.value = state.listing?.sheet ?? "";
  drawChips();
  const message = sentence(state.listing?.problem ?? refusal);
  if (problem.textContent !== message) problem.textContent = message;
}

/** Offers batches only for a product that has a text. @param {string} make */
async function offerFor(make) {
  const keyword = await edits.keywordOf(make).catch(() => "text"); // The view says what is wrong.
  if (make === work().make) $("#table").hidden = !keyword && work().table === null;
}

export function start() {
  $("#table").append(many, editor);
  draw();
  onNews(draw);
  onChange((now) => offerFor(now.make));
  showProblemsWith((control, message) => {
    const isOurs = control === "table" && work().table !== null;
    refusal = isOurs ? message : "";
    draw();
    return isOurs;
  });
}
