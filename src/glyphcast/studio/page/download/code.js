// The dialog that shows the command and the Python that make the same file as Download.
import { call } from "../api.js";
import { dialog, element, handOver } from "../dom.js";
import { attempt } from "../messages.js";
import { work } from "../work.js";

const TABLE_NAME = "table.csv";
const COPIED_TIME = 1500; // ms

/** Returns code with each word kept whole, or a line would break inside a flag. @param {string} code */
function wordsOf(code) {
  return code.split(/(\s+)/).map((part) => (part.trim() ? element("span", {}, part) : part));
}

/** Returns a titled listing with a Copy button. @param {string} title @param {string} code */
function listing(title, code) {
  const text = element("pre", { tabIndex: 0, role: "region", ariaLabel: title }, ...wordsOf(code));
  const copy = element("button", { ariaLabel: `Copy: ${title}` }, "Copy");
  copy.onclick = async () => {
    getSelection()?.selectAllChildren(text);
    const copying = navigator.clipboard.writeText(code);
    copy.textContent = await copying.then(
      () => "Copied",
      () => "Press Ctrl-C",
    );
    setTimeout(() => copy.replaceChildren("Copy"), COPIED_TIME);
  };
  const bar = element("div", { className: "bar" }, element("h3", {}, title), copy);
  return element("section", {}, bar, text);
}

/**
 * Returns words about what the code reads, or nothing if it reads no file.
 * @param {string[]} files
 * @param {string | null} table
 */
function needs(files, table) {
  const names = table === null ? files : [TABLE_NAME, ...files];
  if (!names.length) return null;
  const words = `Run it in a folder that has ${new Intl.ListFormat("en").format(names)}.`;
  const onclick = () => handOver(new Blob([table ?? ""]), TABLE_NAME);
  const save = table !== null && element("button", { onclick }, `Save ${TABLE_NAME}`);
  return element("div", { className: "bar" }, element("p", {}, words), save);
}

/** Returns the button Code. */
export function codeButton() {
  const content = element("div", { className: "download-code" });
  /** @type {HTMLDialogElement | undefined} */
  let box;

  async function open() {
    const { command, python, files, table } = await call("code", { work: work() });
    const parts = [
      element("p", {}, "Either of these makes the same file as Download."),
      listing("Command", command),
      listing("Python", python),
      needs(files, table),
    ];
    content.replaceChildren(...parts.filter((part) => part !== null));
    box ??= dialog("Code", content);
    if (!box.open) box.showModal();
  }

  const title = "The command and the Python that make this file";
  return element("button", { title, onclick: () => attempt(open()) }, "Code");
}
