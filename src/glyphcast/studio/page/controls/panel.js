// The sections of controls. Each has its place for good, and is only shown or hidden.
import { element } from "../dom.js";
import { work } from "../work.js";
import { catalog, given } from "./catalog.js";
import { COMPOUNDS } from "./compounds.js";
import { isWanted, whyIdle } from "./relevance.js";
import { helpOf, optionRow, rowOf } from "./row.js";

/**
 * @typedef {import("./catalog.js").Section} Section
 * @typedef {import("./row.js").Row} Row
 * @typedef {{ node: HTMLElement, row: Row | null }} Slot A row is made when it is first shown.
 */

/** Returns a text as a search compares it. @param {string} text */
function folded(text) {
  const words = text.toLowerCase().replaceAll("colour", "color").replaceAll("centre", "center");
  return words.replace(/[-_]+/g, " ");
}

/** @param {string} key @param {string} title That of its section. @param {string} query */
function isFound(key, title, query) {
  const control = catalog().controls[key];
  const { label, help } = control ?? COMPOUNDS[key];
  const choices = control?.choices.map((choice) => `${choice.label} ${choice.value}`) ?? [];
  const names = [label, control?.name, control?.searchWords];
  const words = folded(["", ...names, help, title, ...choices].join(" "));
  const starts = words.split(/[^\p{L}\p{N}]+/u);
  const wanted = folded(query).split(/[^\p{L}\p{N}]+/u);
  return wanted.every((part) => starts.some((word) => word.startsWith(part)));
}

/** @param {string} key @returns {Row} */
function makeRow(key) {
  if (!COMPOUNDS[key]) return optionRow(key, catalog().controls[key]);
  const { label, make } = COMPOUNDS[key];
  const row = rowOf(
    key,
    label,
    make((message) => row.complain(message)),
  );
  return row;
}

/** The controls of one product. */
export class Panel {
  constructor() {
    this.make = work().make;
    /** @type {Map<string, Slot>} */
    this.slots = new Map();
    /** @type {Set<string>} The groups that the user has opened. */
    this.opened = new Set();
    /** @type {string | null} The control that has a problem. */
    this.atFault = null;
    this.query = "";
    this.sections = catalog().sections.map((section) => this.#section(section));
    this.nothing = element("p", { className: "note", role: "status" });
    const nodes = this.sections.map(({ node }) => node);
    this.node = element("div", {}, ...nodes, this.nothing);
  }

  /** @param {Section} section */
  #section(section) {
    const { title, isFirst, keys } = section;
    const node = element("section", { className: isFirst ? "first" : "group" });
    const opener = isFirst ? null : element("button", {}, title);
    if (title) node.append(element("h3", {}, opener ?? title));
    opener?.addEventListener("click", () => {
      if (!this.opened.delete(title)) this.opened.add(title);
      this.refresh();
    });
    for (const key of keys) {
      const slot = { node: element("div", { hidden: true }), row: null };
      this.slots.set(key, slot);
      node.append(slot.node);
    }
    return { ...section, node, opener };
  }

  /** Returns whether a control has a bearing on the work. @param {string} key @param {Section} section */
  #applies(key, section) {
    if (COMPOUNDS[key]) return COMPOUNDS[key].applies();
    const control = catalog().controls[key];
    return !whyIdle(control) && (!section.isFirst || isWanted(control));
  }

  /** @param {string} key @param {Section} section */
  #isShown(key, section) {
    const control = catalog().controls[key];
    if (this.slots.get(key)?.node.contains(document.activeElement)) return true;
    if (this.query) {
      return (
        (Boolean(control) || this.#applies(key, section)) && isFound(key, section.title, this.query)
      );
    }
    if (key === this.atFault || (control && given(control) !== undefined)) return true;
    return (section.isFirst || this.opened.has(section.title)) && this.#applies(key, section);
  }

  /** Returns the words beneath a control. @param {string} key @param {Section} section */
  #noteOf(key, section) {
    const control = catalog().controls[key];
    if (!control) return "";
    const isExplained = this.query || (!section.isFirst && this.opened.has(section.title));
    const why = whyIdle(control);
    if (why) return given(control) === undefined ? why : `No effect now. ${why}`;
    return isExplained ? helpOf(control) : "";
  }

  /** @param {string} key */
  #rowOf(key) {
    const slot = this.slots.get(key);
    if (slot && !slot.row) {
      slot.row = makeRow(key);
      slot.node.append(slot.row.node);
    }
    return slot?.row;
  }

  /** Shows the work as it is. */
  refresh() {
    for (const section of this.sections) {
      const shown = section.keys.filter((key) => this.#isShown(key, section));
      const canOpen = !section.isFirst && !this.query;
      const hasMore = canOpen && section.keys.some((key) => this.#applies(key, section));
      section.node.hidden = shown.length === 0 && !hasMore;
      if (section.opener) {
        section.opener.ariaExpanded = String(!canOpen || this.opened.has(section.title));
        section.opener.disabled = !canOpen;
      }
      for (const key of section.keys) {
        const slot = /** @type {Slot} */ (this.slots.get(key));
        slot.node.hidden = !shown.includes(key);
        if (!slot.node.hidden) this.#rowOf(key)?.refresh(this.#noteOf(key, section));
      }
    }
    const isEmpty = this.sections.every(({ node }) => node.hidden);
    this.nothing.textContent = isEmpty ? `No setting matches “${this.query}”.` : "";
  }

  /** Refreshes only these controls, if they are shown. @param {string[]} keys */
  refreshOnly(keys) {
    for (const section of this.sections) {
      for (const key of section.keys.filter((each) => keys.includes(each))) {
        const slot = this.slots.get(key);
        if (slot && !slot.node.hidden) slot.row?.refresh(this.#noteOf(key, section));
      }
    }
  }

  /**
   * Shows a problem beside its option, and no other. Returns that control's element, if any.
   * @param {string | null} name
   * @param {string} message
   */
  complain(name, message) {
    const keys = ["options", "picture", "batch"].map((holder) => `${holder}.${name}`);
    const known = keys.filter((key) => message && this.slots.has(key));
    const key = known.find((each) => given(catalog().controls[each]) !== undefined) ?? known[0];
    if (!key && !this.atFault) return undefined;
    if (this.atFault && this.atFault !== key) this.#rowOf(this.atFault)?.complain("");
    this.atFault = key ?? null;
    this.refresh();
    const row = key ? this.#rowOf(key) : null;
    row?.complain(message);
    return row?.node;
  }
}
