// What the pickers share: a dialog with a search, filters, a long list, and a way to bring a file.
import { Refusal } from "../api.js";
import { chooseFile, dialog, element } from "../dom.js";
import { sentence } from "../messages.js";
import { buttonsIn, enterAt, moveByArrows } from "./arrows.js";
import { Pictures } from "./pictures.js";

/**
 * @typedef {object} Setup
 * @property {string} title
 * @property {string} searchName
 * @property {string} picturePath The route that draws the list's pictures.
 * @property {number} pageLength How many rows are added at a time, as the list is scrolled.
 * @property {string} fileButton
 * @property {string} fileHint
 * @property {string} accept The suffixes of the files that it takes.
 * @property {(file: File) => Promise<void>} takeFile
 * @property {() => void} refill It calls `fill` with what the search and the filters leave.
 */

/** Returns a text's words, with no case and no accents. @param {string} text */
export function wordsOf(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.split(/[\s,_-]+/).filter(Boolean);
}

/** A row of buttons, of which one is on. */
export class Chips {
  /** @param {string} label @param {string[]} names @param {() => void} changed */
  constructor(label, names, changed) {
    this.chosen = names[0];
    this.element = element("div", { className: "picker-chips", role: "group", ariaLabel: label });
    for (const name of names) {
      const onclick = () => {
        this.choose(name);
        changed();
      };
      this.element.append(element("button", { onclick }, name));
    }
    moveByArrows(this.element);
    this.choose(this.chosen);
  }

  /** @param {string} name */
  choose(name) {
    this.chosen = name;
    for (const button of buttonsIn(this.element)) {
      const isChosen = button.textContent === name;
      button.ariaPressed = String(isChosen);
      if (isChosen) enterAt(this.element, button);
    }
  }
}

export class Picker {
  /** @type {(() => HTMLElement)[]} */
  #unmade = [];
  #end = element("div", { className: "picker-end" });
  #problem = element("p", { className: "picker-problem", role: "alert" });
  #loading = Promise.resolve();
  filters = element("div", { className: "picker-filters" });
  list = element("div", { className: "picker-list", role: "group", tabIndex: -1 });

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.pictures = new Pictures(setup.picturePath, this.list);
    const { searchName } = setup;
    this.search = element("input", {
      type: "search",
      ariaLabel: searchName,
      placeholder: searchName,
    });
    this.search.addEventListener("input", setup.refill);
    this.search.addEventListener("keydown", (event) => this.#keyInSearch(event));
    this.top = element("div", { className: "picker-top" }, this.search);

    const bring = element("button", { onclick: () => this.#bringFile() }, setup.fileButton);
    const foot = element("div", { className: "bar" }, element("small", {}, setup.fileHint), bring);
    this.dialog = dialog(setup.title, this.top, this.filters, this.list, this.#problem, foot);
    this.dialog.classList.add("picker-dialog");
    this.#takeDrops();

    this.list.ariaLabel = "Choices";
    moveByArrows(this.list, this.search);
    this.nearEnd = new IntersectionObserver(
      (entries) => entries.at(-1)?.isIntersecting && this.#addPage(),
      { root: this.list, rootMargin: "400px" },
    );
  }

  /**
   * Shows the dialog, and resolves when it has closed.
   * @param {() => Promise<void>} load It fetches what the list is made from.
   * @returns {Promise<unknown>}
   */
  open(load) {
    this.search.value = "";
    this.fill([], "Loading…");
    this.list.ariaBusy = "true";
    this.dialog.showModal();
    this.search.focus();
    this.#loading = this.attempt(load).then(() => {
      this.list.ariaBusy = "false";
      if (this.#problem.textContent) this.fill([], "");
      else this.setup.refill();
    });
    return new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
  }

  close() {
    this.dialog.close();
  }

  /** Does something, and shows any Refusal inside the dialog. @param {() => Promise<void>} action */
  async attempt(action) {
    this.#problem.textContent = "";
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#problem.textContent = sentence(error.message);
    }
  }

  /**
   * @param {(() => HTMLElement)[]} rows Each is called only once the list is scrolled near it.
   * @param {string} ifEmpty
   */
  fill(rows, ifEmpty) {
    if (this.list.ariaBusy === "true") return;
    this.pictures.forget();
    this.#unmade = [...rows];
    this.list.replaceChildren(this.#end);
    if (!rows.length) this.#end.before(element("p", { className: "picker-empty" }, ifEmpty));
    this.list.scrollTop = 0;
    this.#addPage();
  }

  #addPage() {
    const page = this.#unmade.splice(0, this.setup.pageLength);
    this.#end.before(...page.map((make) => make()));
    enterAt(this.list, this.list.querySelector("button[tabindex='0']") ?? undefined);
    // To observe it anew is to be told at once if the list is still too short to scroll.
    this.nearEnd.unobserve(this.#end);
    if (this.#unmade.length) this.nearEnd.observe(this.#end);
  }

  /** @param {KeyboardEvent} event */
  async #keyInSearch(event) {
    if (event.isComposing || !["Escape", "ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") return this.close();
    await this.#loading;
    const [first] = buttonsIn(this.list);
    if (event.key === "Enter" && this.search.value.trim()) first?.click();
    else first?.focus();
  }

  async #bringFile() {
    const file = await chooseFile(this.setup.accept);
    if (file) await this.#take(file);
  }

  /** @param {File} file */
  #take(file) {
    return this.attempt(() => this.setup.takeFile(file));
  }

  /** A file that is dropped while the dialog is open is for the dialog, and not for the page. */
  #takeDrops() {
    for (const name of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
      this.dialog.addEventListener(name, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        this.dialog.classList.toggle("is-dropping", name === "dragover");
        const [file] = event.dataTransfer.files;
        if (name === "drop" && file) this.#take(file);
      });
    }
  }
}
