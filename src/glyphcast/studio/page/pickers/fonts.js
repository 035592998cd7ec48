// The dialog in which a font is chosen.
import { call } from "../api.js";
import { element } from "../dom.js";
import { upload } from "../keeping/files.js";
import { change, work } from "../work.js";
import { enterAt } from "./arrows.js";
import { found } from "./font_search.js";
import { Chips, Picker, wordsOf } from "./picker.js";
import { fetchPicture } from "./pictures.js";

/** @typedef {import("./font_search.js").Family} Family */

const SUFFIXES = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];
const OF_THE_OLD_FONT = ["variations", "instance", "font_index", "weight", "italic"];
const KINDS = ["All", "Sans", "Serif", "Script", "Display", "Mono", "Symbols"];
const MOST_NAMED = 4; // of the characters that a font lacks

/** @type {FontPicker | undefined} */
let fontPicker;

/** Lets the user choose a font, and gives it to the work. @returns {Promise<void>} */
export async function pickFont() {
  fontPicker ??= new FontPicker();
  await fontPicker.open();
}

/** @param {Family} family */
function sectionOf(family) {
  if (family.lacks) return "Without some of your letters";
  return family.included ? "Included with glyphcast" : "On this computer";
}

/** @param {Family} family */
function lackingNote({ lacks }) {
  const chars = [...lacks];
  if (!chars.length) return "";
  return chars.length > MOST_NAMED
    ? `Lacks ${chars.length} of your letters`
    : `Lacks ${chars.join(" ")}`;
}

/** @param {string} name */
function isInUse(name) {
  const { font } = work().options;
  return Array.isArray(font) && font[0] === name;
}

class FontPicker {
  /** @type {Family[]} */
  families = [];
  /** What the work letters. */
  text = "";

  constructor() {
    const refill = () => this.refill();
    this.picker = new Picker({
      title: "Choose a font",
      searchName: "Search fonts",
      picturePath: "font-sample",
      pageLength: 30,
      fileButton: "Use a font file…",
      fileHint: "Or drop a font file here.",
      accept: SUFFIXES.join(),
      takeFile: (file) => this.takeFile(file),
      refill,
    });
    this.kinds = new Chips("Kind of font", KINDS, refill);
    this.scripts = element("select", { ariaLabel: "Alphabet", onchange: refill });
    this.picker.top.append(this.scripts);
    this.picker.filters.append(this.kinds.element);
    this.picker.list.classList.add("picker-fonts");
  }

  open() {
    this.kinds.choose("All");
    this.scripts.replaceChildren(new Option("Any alphabet", ""));
    return this.picker.open(async () => {
      const answer = await call("fonts", { work: work() });
      this.families = answer.families;
      this.text = answer.text;
      const scripts = new Set(this.families.flatMap((family) => family.scripts));
      const options = [...scripts].sort().map((script) => new Option(script));
      this.scripts.replaceChildren(this.scripts.options[0], ...options);
    });
  }

  refill() {
    const kind = this.kinds.chosen.toLowerCase();
    const script = this.scripts.value;
    const search = this.picker.search.value;
    const families = this.families
      .filter((family) => kind === "all" || family.kind === kind)
      .filter((family) => !script || family.scripts.includes(script));

    /** @type {(() => HTMLElement)[]} */
    const rows = [];
    let lastSection = "";
    /** @param {string} section @param {() => HTMLElement} row */
    const add = (section, row) => {
      if (section !== lastSection && !search) rows.push(() => element("h3", {}, section));
      lastSection = section;
      rows.push(row);
    };
    if (kind === "all" && !script) {
      for (const name of this.filesFound(search)) add("Your files", () => this.fileRow(name));
    }
    for (const { family, style } of found(families, search)) {
      add(sectionOf(family), () => this.familyRow(family, style));
    }
    this.picker.fill(rows, "No font here is like that. Try another kind, or use a font file.");
  }

  /** Returns the names of the work's own font files that a search finds. @param {string} search */
  filesFound(search) {
    return Object.keys(work().files)
      .filter((name) => SUFFIXES.some((suffix) => name.toLowerCase().endsWith(suffix)))
      .filter((name) => wordsOf(search).every((word) => wordsOf(name).join("").includes(word)));
  }

  /** @param {string} name @param {object} face What the server knows it by. @param {string} note */
  choice(name, face, note = "") {
    return element(
      "button",
      {
        className: "picker-font",
        ariaLabel: name,
        ariaCurrent: String(isInUse(name)),
        ariaDescription: note || null,
        tabIndex: -1,
        onclick: () => this.apply(name),
      },
      this.picker.pictures.frame({ ...face, text: this.text }),
      element("small", {}, name, note && element("em", {}, note)),
    );
  }

  /** @param {string} name */
  fileRow(name) {
    const choice = this.choice(name, { name, key: work().files[name] });
    return element("div", { className: "picker-family" }, choice);
  }

  /** @param {Family} family @param {string} style */
  styleChoice(family, style, note = "") {
    return this.choice(`${family.name} ${style}`.trim(), { family: family.name, style }, note);
  }

  /** Returns a family with a button that lists its styles, or one style alone. @param {Family} family @param {string} style */
  familyRow(family, style) {
    const choice = this.styleChoice(family, style, lackingNote(family));
    const row = element("div", { className: "picker-family" }, choice);
    if (style || family.styles.length < 2) return row;

    const count = `${family.styles.length} styles`;
    const styles = element("div", { className: "picker-styles" });
    const toggle = element("button", { className: "picker-more", tabIndex: -1 }, count);
    toggle.ariaLabel = `${count} of ${family.name}`;
    toggle.ariaExpanded = "false";
    toggle.onclick = () => {
      const opens = toggle.ariaExpanded === "false";
      toggle.ariaExpanded = String(opens);
      const shown = opens ? family.styles : [];
      styles.replaceChildren(...shown.map((each) => this.styleChoice(family, each)));
      enterAt(this.picker.list, toggle);
    };
    if (family.styles.some((each) => isInUse(`${family.name} ${each}`)))
      row.classList.add("has-chosen");
    row.append(toggle, styles);
    return row;
  }

  /** @param {File} file */
  async takeFile(file) {
    const { name, key } = await upload(file);
    await fetchPicture("font-sample", { name, key, text: this.text }); // It refuses what is no font.
    this.apply(name, key);
  }

  /** Gives the work a font, as one step to undo. @param {string} name @param {string} [key] */
  apply(name, key) {
    change(null, (draft) => {
      for (const option of OF_THE_OLD_FONT) delete draft.options[option];
      draft.options.font = [name];
      if (key) draft.files[name] = key;
    });
    this.picker.close();
  }
}
