// A card on the page: a button, whose picture follows the user's words while it is on screen.
import { Refusal, Stopped } from "../api.js";
import { element } from "../dom.js";
import { picturedWorks } from "./cards.js";
import { thumbnail } from "./thumbnails.js";

/** @typedef {import("./cards.js").Card} Card */

export class Tile {
  /** @type {AbortController | null} */
  #asking = null;
  /** The works whose picture it shows or awaits, as JSON. */
  #wanted = "";
  #isOnScreen = false;
  #image = element("img", { alt: "", draggable: false, hidden: true });
  #size;

  /**
   * @param {Card} card
   * @param {number[]} size Of its picture, in CSS pixels.
   * @param {() => void} onclick
   */
  constructor(card, size, onclick) {
    this.card = card;
    this.#size = size;
    const frame = element("span", { className: "gallery-picture" }, this.#image);
    frame.style.setProperty("--hue", String(card.hue));
    const title = element("span", { className: "gallery-title" }, card.title);
    this.button = element("button", { className: "gallery-card", onclick }, frame, title);
    this.button.dataset.card = card.name;

    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.refresh();
    }).observe(this.button);
  }

  /** The address of its picture, or "" if it has none yet. */
  get address() {
    return this.#image.src;
  }

  set address(src) {
    if (src) Object.assign(this.#image, { src, hidden: false });
  }

  /** Asks for a new picture if it needs one. The old one stays until that has come. */
  refresh() {
    if (!this.#isOnScreen) {
      if (this.#asking) this.#ask("");
      return;
    }
    const works = picturedWorks(this.card);
    const wanted = JSON.stringify(works[0]);
    if (wanted !== this.#wanted) this.#ask(wanted, works);
  }

  /** @param {string} wanted @param {import("../work.js").Work[]} works */
  async #ask(wanted, works = []) {
    this.#asking?.abort();
    const asking = new AbortController();
    [this.#asking, this.#wanted] = [asking, wanted];
    this.button.dataset.picture = "awaited";
    const state = await this.#showFirstOf(works, asking.signal);
    if (asking.signal.aborted) return;
    this.#asking = null;
    this.button.dataset.picture = state;
    if (state === "awaited") this.#wanted = "";
  }

  /**
   * Shows the first of the works that can be made, and returns which it was.
   * @param {import("../work.js").Work[]} works
   * @param {AbortSignal} signal
   */
  async #showFirstOf(works, signal) {
    for (const work of works) {
      try {
        const address = await thumbnail(work, this.#size, signal);
        if (!signal.aborted) this.address = address;
        return work === works[0] ? "own" : "example";
      } catch (error) {
        if (signal.aborted || error instanceof Stopped) return "awaited";
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return works.length ? "none" : "awaited";
  }
}
