// The widgets for one of several: as drawings, as pictures of the user's text, or as a list.
import { element } from "../dom.js";
import { thumbnail } from "../gallery/thumbnails.js";
import { whenIdle } from "../view/view.js";
import { change, work, workOf } from "../work.js";
import { given, inForce, itemsOf, usual, wordOf } from "./catalog.js";
import { drawing, hasDrawings } from "./drawings.js";
import { onTyping, show, tiles } from "./fields.js";
import { uploader } from "./files.js";
import { set, setText } from "./setting.js";
import { numbers } from "./values.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 */

const LOOK_SIZE = [96, 54];
const LOOK_LETTERS = 6;
const PICTURE_SIZES = {
  Wide: "1280x720",
  "Full HD": "1920x1080",
  Square: "1080x1080",
  Story: "1080x1920",
  Banner: "1500x500",
};
const CHARACTER_SETS = {
  ASCII: "U+0020-007E",
  "Western accents": "U+00A0-00FF",
  "Central European": "U+0100-017F",
  "Quotes and dashes": "U+2010-2027",
  Currencies: "U+20A0-20BF",
  Greek: "U+0370-03FF",
  Cyrillic: "U+0400-04FF",
  Vietnamese: "U+1EA0-1EF9",
};

/** @param {Control} control @returns {Widget} */
export function choice(control) {
  const mayBeNone = control.usual === null && !control.unset;
  const choices = mayBeNone ? [{ value: "", label: "None" }, ...control.choices] : control.choices;
  const values = choices.map(({ value }) => value);
  const isDrawn = hasDrawings(control.name, values);
  const widget = isDrawn ? drawn(control, choices) : listed(control);
  if (control.takesFile) {
    const upload = uploader(control, isDrawn ? "Your own…" : "…");
    const { refresh } = widget;
    widget.nodes.splice(isDrawn ? 0 : 1, 0, upload);
    widget.refresh = () => {
      refresh();
      const chosen = wordOf(given(control));
      if (isDrawn) upload.textContent = chosen.includes(".") ? chosen : "Your own…";
    };
  }
  return widget;
}

/** @param {Control} control @param {import("./catalog.js").Choice[]} choices @returns {Widget} */
function drawn(control, choices) {
  const faced = choices.map((each) => ({ ...each, face: drawing(control.name, each.value) }));
  const className = choices.length > 3 ? "drawn wide" : "drawn";
  const group = tiles(control.label, className, faced, (value) => setText(control, value));
  const refresh = () => group.check(wordOf(inForce(control)));
  return { nodes: [group.node], input: group.node, refresh };
}

/** @param {Control} control @returns {Widget} */
function listed(control) {
  const unset = new Option(control.unset ? "Auto" : "None", "");
  const own = new Option();
  const options = control.choices.map(({ value, label }) => new Option(label, value));
  const input = element("select", {}, unset, ...options, own);
  input.onchange = () => setText(control, input.value);
  return {
    nodes: [input],
    input,
    refresh() {
      const text = wordOf(inForce(control));
      const known = options.find(({ value }) => value.toLowerCase() === text.toLowerCase());
      unset.hidden = usual(control) !== null;
      own.hidden = Boolean(known) || !text;
      Object.assign(own, {
        value: text,
        text: control.name === "camera" ? "As you turned it" : text,
      });
      input.value = known?.value ?? text;
    },
  };
}

/** Returns the looks, as pictures of the start of the user's text. @param {Control} control @returns {Widget} */
export function look(control) {
  const looks = [{ value: "", label: "Plain" }, ...control.choices].map((each) => {
    return { ...each, face: element("img", { alt: "" }) };
  });
  const group = tiles(control.label, "pictures wide", looks, (value) => {
    change(null, (draft) => {
      if (value) draft.picture.look = [value];
      else delete draft.picture.look;
    });
  });
  let sample = "";
  let asking = new AbortController();

  function paint() {
    const letters = [...new Intl.Segmenter().segment(work().text.trim().split(/\s/, 1)[0])];
    const start = letters.slice(0, LOOK_LETTERS).map(({ segment }) => segment);
    const text = (work().table === null && start.join("")) || "Aa";
    if (text === sample || !group.node.checkVisibility()) return;
    sample = text;
    asking.abort();
    asking = new AbortController();
    for (const { value, face } of looks) {
      /** @type {Record<string, string[]>} */
      const picture = value ? { look: [value] } : {};
      thumbnail(workOf({ make: "render", format: ".png", text, picture }), LOOK_SIZE, asking.signal)
        .then((address) => Object.assign(face, { src: address }))
        .catch(() => {}); // The look's name still stands for it.
    }
  }
  return {
    nodes: [group.node],
    input: group.node,
    refresh() {
      group.check(wordOf(inForce(control)));
      whenIdle().then(paint);
    },
  };
}

/** Returns the size of a picture, with the usual ones a click away. @param {Control} control @returns {Widget} */
export function pixels(control) {
  const boxes = numbers(control);
  const sizes = Object.entries(PICTURE_SIZES).map(([label, value]) => {
    const face = element("i");
    const [width, height] = value.split("x").map(Number);
    const scale = Math.min(30 / width, 22 / height);
    Object.assign(face.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    return { label, value, face: element("b", {}, face) };
  });
  const group = tiles("Usual sizes", "drawn wide", sizes, (value) => setText(control, value));
  return {
    nodes: [...boxes.nodes, group.node],
    input: boxes.input,
    refresh() {
      boxes.refresh();
      group.check(wordOf(inForce(control)));
    },
  };
}

/** Returns the sets of characters to tick, and a box for other ranges. @param {Control} control @returns {Widget} */
export function ranges(control) {
  const named = Object.values(CHARACTER_SETS);
  const chosen = () => itemsOf(inForce(control));
  /** @param {string[]} items */
  const write = (items) => set(control, items.length ? items : undefined);
  const ticks = Object.entries(CHARACTER_SETS).map(([label, range]) => {
    const tick = element("input", { type: "checkbox", value: range });
    tick.onchange = () => {
      const others = chosen().filter((item) => item !== range);
      write(tick.checked ? [...others, range] : others);
      refresh(); // With nothing else asked for, ASCII stays.
    };
    return { tick, node: element("label", { title: range }, tick, element("span", {}, label)) };
  });
  const other = element("input", { type: "text", ariaLabel: "Add a range", spellcheck: false });
  other.placeholder = "Add a range, such as U+3040-30FF";
  onTyping(other, () => {
    write([...chosen().filter((item) => named.includes(item)), ...itemsOf([other.value])]);
  });
  function refresh() {
    for (const { tick } of ticks) tick.checked = chosen().includes(tick.value);
    const unnamed = chosen().filter((item) => !named.includes(item));
    show(other, unnamed.join(", "));
  }
  const input = element("div", { className: "chips wide", role: "group" });
  input.append(...ticks.map(({ node }) => node), other);
  return { nodes: [input], input, refresh };
}
