// One row of a batch: its picture, its cells and its state.
import { element } from "../dom.js";
import { sentence } from "../messages.js";
import { correct, remove, show } from "./edits.js";

/** @typedef {import("./state.js").Row} Row */
/** @typedef {import("./state.js").Outcome} Outcome */
/** @typedef {"bad" | "warned" | "good" | "waiting"} Verdict */

const SHRUNK = /^text shrunk to size/;
const FALLBACK = /^in (?!.* instead of )/;
/** The library's remedies for the command line, and what to do here. @type {[RegExp, string][]} */
const REMEDIES = [
  [/Mend it in the spreadsheet\./, "Correct it here."],
  [/, line \d+, character \d+\. Give a font.*/, ". Correct the text, or choose another font."],
  [/Delete the row, or move it up\./, "Remove the row."],
];

/**
 * Returns how a row stands. It is good if its text was only shrunk, or helped by a second font.
 * @param {Outcome} [outcome]
 */
export function verdictOf(outcome) {
  if (!outcome) return "waiting";
  if (outcome.error) return "bad";
  const isHarmless = outcome.remarks?.every((said) => SHRUNK.test(said) || FALLBACK.test(said));
  return isHarmless ? "good" : "warned";
}

/** @param {Outcome} [outcome] */
function wordsFor(outcome) {
  if (!outcome) return "Checking…";
  if (outcome.error)
    return sentence(REMEDIES.reduce((words, pair) => words.replace(...pair), outcome.error));
  const size = outcome.size?.slice(0, 2).map((side) => Math.round(side));
  const remarks = (outcome.remarks ?? []).map((remark) => remark.replace(/\.$/, ""));
  if (verdictOf(outcome) === "warned") return `${remarks.map(sentence).join(". ")}.`;
  const facts = remarks.map((remark) => (SHRUNK.test(remark) ? "shrunk to fit" : remark));
  return [size ? `${size.join(" × ")} mm` : "Ready", ...facts].join(", ");
}

export class Card {
  /** @param {Row} row @param {Map<string, string>} titles The title of each column, by its key. */
  constructor(row, titles) {
    this.row = row;
    /** @type {Outcome["picture"]} */
    this.picture = null;
    const { number } = row;
    this.image = element("img", { alt: "", loading: "lazy", hidden: true });
    this.button = element(
      "button",
      { className: "picture", ariaLabel: `Show row ${number}`, onclick: () => show(number) },
      this.image,
      element("span", { className: "number" }, String(number)),
    );
    this.inputs = new Map(
      Object.keys(row.cells).map((key) => [key, this.input(key, titles.get(key) ?? key)]),
    );
    this.status = element("p", { className: "status", id: `row-${number}-status` });
    this.button.setAttribute("aria-describedby", this.status.id);
    const label = `Remove row ${number}`;
    const leave = element("button", { className: "remove", ariaLabel: label, title: label }, "×");
    leave.onclick = () => remove(this.row);
    this.controls = [this.button, ...this.inputs.values(), leave];
    this.element = element("li", {}, ...this.controls, this.status);
    this.element.dataset.row = String(number);
    this.setTabStop(false);
  }

  /**
   * Returns the box for a cell. Enter keeps what is typed, and Escape does not.
   * @param {string} key @param {string} title
   */
  input(key, title) {
    const ariaLabel = `${title}, row ${this.row.number}`;
    const box = element("textarea", { rows: 1, ariaLabel, placeholder: title, spellcheck: false });
    const keep = () => {
      if (box.value === box.dataset.kept) return;
      box.dataset.kept = box.value;
      correct(this.row, key, box.value);
    };
    box.onchange = keep;
    box.onkeydown = (event) => {
      if (event.key === "Escape") box.value = box.dataset.kept ?? "";
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      keep();
    };
    return box;
  }

  /** The whole list is one stop for Tab, at the card that was last used. @param {boolean} isStop */
  setTabStop(isStop) {
    for (const control of this.controls) control.tabIndex = isStop ? 0 : -1;
  }

  /** Shows the cells of a row that was newly read. Typing under way is spared. @param {Row} row */
  setRow(row) {
    this.row = row;
    for (const [key, box] of this.inputs) {
      const isBeingTyped = box === document.activeElement && box.value !== box.dataset.kept;
      if (!isBeingTyped) box.value = row.cells[key];
      box.dataset.kept = row.cells[key];
    }
  }

  /** The last picture stays, faded, until there is a new one. @param {Outcome} [outcome] */
  setOutcome(outcome) {
    const [verdict, words] = [verdictOf(outcome), wordsFor(outcome)];
    if (this.element.dataset.state !== verdict) this.element.dataset.state = verdict;
    if (this.status.textContent !== words) this.status.textContent = words;
    if (!outcome || (outcome.picture ?? null) === this.picture) return;
    this.picture = outcome.picture ?? null;
    this.image.hidden = !outcome.picture;
    if (outcome.picture) this.image.src = outcome.picture;
  }
}
