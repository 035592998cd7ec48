// The list of what will not print well, each with the button that mends it.
import { $, element } from "../dom.js";
import { sentence } from "../messages.js";
import { apply } from "./changes.js";
import { stress } from "./marks.js";

/**
 * @typedef {object} Finding
 * @property {string} kind No two of one work have the same.
 * @property {string} problem
 * @property {string} advice What to do, if there is no fix.
 * @property {{ name: string, changes: import("./changes.js").Changes } | null} fix
 * @property {number[][]} places Points on the piece.
 * @property {boolean} isNote Whether it does no harm.
 */

const heading = element("span", { role: "status" });
const summary = element("summary", {}, heading);
const list = element("ul");
const card = element("details", { hidden: true }, summary, list);

/** @type {Map<string, ReturnType<typeof rowFor>>} */
const rows = new Map();
let isStale = false;

/** Returns a row that is kept for as long as there is a finding of its kind. @param {string} kind */
function rowFor(kind) {
  const problem = element("p");
  const advice = element("small");
  const button = element("button");
  const node = element("li", {}, problem, advice, button);
  node.onpointerenter = button.onfocus = () => stress(kind);
  node.onpointerleave = button.onblur = () => stress(null);

  /** @param {Finding} finding @param {boolean} isComplete */
  function show({ fix, isNote, ...words }, isComplete) {
    const isAwaited = !fix && !isComplete;
    problem.textContent = sentence(words.problem);
    advice.textContent = sentence(words.advice);
    node.classList.toggle("note", isNote);
    button.textContent = fix ? fix.name : "Looking for a fix…";
    button.ariaDisabled = String(isAwaited);
    setShown(button, Boolean(fix) || isAwaited);
    button.onclick = () => {
      if (fix && !isStale) apply(fix.changes);
    };
  }
  return { node, show };
}

/** Shows or hides an element. If it had the focus, the view takes that. @param {HTMLElement} node @param {boolean} isShown */
function setShown(node, isShown) {
  if (!isShown && node.contains(document.activeElement)) $("#stage canvas").focus();
  node.hidden = !isShown;
}

/** Says that the work has changed, so that what is listed may no longer hold. */
export function doubtFindings() {
  isStale = true;
  card.classList.add("stale");
  $("#findings").ariaBusy = "true";
}

/**
 * @param {Finding[]} findings
 * @param {boolean} isComplete Whether their fixes have been looked for.
 */
export function showFindings(findings, isComplete) {
  isStale = false;
  card.classList.remove("stale");
  for (const [kind, { node }] of rows) {
    if (findings.some((finding) => finding.kind === kind)) continue;
    setShown(node, false);
    node.remove();
    rows.delete(kind);
  }
  for (const finding of findings) {
    const row = rows.get(finding.kind) ?? rowFor(finding.kind);
    if (!rows.has(finding.kind)) list.append(row.node);
    rows.set(finding.kind, row);
    row.show(finding, isComplete);
  }
  const words = `${findings.length} ${findings.length === 1 ? "thing" : "things"} to check`;
  if (heading.textContent !== words) heading.textContent = words;
  card.classList.toggle(
    "notes",
    findings.every(({ isNote }) => isNote),
  );
  setShown(card, findings.length > 0);
  $("#findings").ariaBusy = String(!isComplete);
}

export function startFindings() {
  card.open = matchMedia("(min-width: 861px)").matches; // On a small stage it would hide the piece.
  $("#findings").append(card);
}
