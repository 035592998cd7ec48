// The boxes for the words of the work: its text, and any other that its product letters.
import { $, element } from "../dom.js";
import { change, work } from "../work.js";
import { catalog, wordOf } from "./catalog.js";
import { problemOf } from "./row.js";

/** @param {string} id */
function wordBox(id) {
  const input = element("textarea", { id, rows: 1, dir: "auto", spellcheck: false });
  const label = element("label", { htmlFor: id });
  const aside = element("small");
  const problem = problemOf(id, input);
  const heading = element("div", { className: "bar" }, label, aside);
  const node = element("div", { className: "words" }, heading, input, problem.node);
  /** The option that it edits, or null for the work's own text. */
  const option = /** @type {string | null} */ (null);
  const box = { node, input, label, aside, option, complain: problem.complain };
  input.oninput = () => {
    change(box.option ? `options.${box.option}` : "text", (draft) => {
      if (box.option === null) draft.text = input.value;
      else if (input.value) draft.options[box.option] = [input.value];
      else delete draft.options[box.option];
    });
  };
  $("#words").append(node);
  return box;
}

/** @type {ReturnType<typeof wordBox>[]} */
const boxes = [];

/** Returns a few words on where the first box's text goes. @param {string | null} option */
function asideOf(option) {
  if (option) return catalog().controls[`options.${option}`]?.label ?? "";
  const { image, cutout } = work().options;
  return image || cutout ? "The picture takes its place" : "";
}

/** Shows the work's words. @param {boolean} isWaiting Whether no work is open yet. */
export function showWords(isWaiting = false) {
  const { texts, controls } = catalog();
  while (boxes.length < texts.length)
    boxes.push(wordBox(boxes.length ? `text-${boxes.length + 1}` : "text"));
  for (const [index, box] of boxes.entries()) {
    box.node.hidden = index >= texts.length;
    if (box.node.hidden) continue;
    box.option = texts[index];
    const label = index ? controls[`options.${box.option}`].label : "Text";
    const aside = index ? "" : asideOf(box.option);
    const text = box.option ? wordOf(work().options[box.option]) : work().text;
    if (box.label.textContent !== label) box.label.textContent = label;
    if (box.aside.textContent !== aside) box.aside.textContent = aside;
    if (box.input.value !== text) box.input.value = text;
    box.input.readOnly = isWaiting;
  }
}

/**
 * Shows a problem beside the words that it is about. Returns that box's element, if any.
 * @param {string | null} name
 * @param {string} message
 */
export function complainOfWords(name, message) {
  const shown = boxes.filter(({ node }) => !node.hidden);
  const atFault =
    name === "text" ? shown[0] : shown.find(({ option }) => option && option === name);
  for (const box of boxes) box.complain(box === atFault ? message : "");
  return message ? atFault?.node : undefined;
}
