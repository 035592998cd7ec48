// The pictures in a picker's list. Each is fetched only while it is in sight, and is then kept.
import { Refusal, send } from "../api.js";
import { element } from "../dom.js";

const AT_ONCE = 3; // A browser has six connections to the server, and the view needs some.
const MOST_KEPT = 3000;

/**
 * @typedef {object} Picture
 * @property {string} url
 * @property {boolean} isPlain Whether it has no colours of its own, and so takes the theme's ink.
 * @property {number} width In CSS pixels, each of which is two of its own.
 */

/** @type {Map<string, Picture>} */
const kept = new Map();

/** @param {string} path @param {object} asked @returns {Promise<Picture>} */
export async function fetchPicture(path, asked) {
  const key = JSON.stringify([path, asked]);
  const known = kept.get(key);
  if (known) return known;

  const response = await send(path, asked);
  const image = new Image();
  image.src = URL.createObjectURL(await response.blob());
  await image.decode();
  const isPlain = response.headers.get("x-ink") === "plain";
  const picture = { url: image.src, isPlain, width: image.naturalWidth / 2 };
  kept.set(key, picture);
  for (const [oldest, { url }] of kept) {
    if (kept.size <= MOST_KEPT) break;
    URL.revokeObjectURL(url);
    kept.delete(oldest);
  }
  return picture;
}

export class Pictures {
  /** @type {WeakMap<Element, object>} */
  #asked = new WeakMap();
  /** @type {Set<HTMLElement>} */
  #inSight = new Set();
  #fetching = 0;

  /**
   * @param {string} path The route that draws them.
   * @param {HTMLElement} list The element that scrolls.
   */
  constructor(path, list) {
    this.path = path;
    this.observer = new IntersectionObserver((entries) => this.#seen(entries), {
      root: list,
      rootMargin: "120px",
    });
  }

  /** Returns an element that will show what the server draws for this. @param {object} asked */
  frame(asked) {
    const frame = element("span", { className: "picker-picture", ariaBusy: "true" });
    this.#asked.set(frame, asked);
    this.observer.observe(frame);
    return frame;
  }

  /** Stops caring for all the frames so far. */
  forget() {
    this.observer.disconnect();
    this.#inSight.clear();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #seen(entries) {
    for (const { target, isIntersecting } of entries) {
      const frame = /** @type {HTMLElement} */ (target);
      if (isIntersecting) this.#inSight.add(frame);
      else this.#inSight.delete(frame);
    }
    this.#fetchMore();
  }

  #fetchMore() {
    for (const frame of this.#inSight) {
      if (this.#fetching >= AT_ONCE) return;
      this.#inSight.delete(frame);
      this.observer.unobserve(frame);
      this.#fetching += 1;
      this.#fill(frame).finally(() => {
        this.#fetching -= 1;
        this.#fetchMore();
      });
    }
  }

  /** @param {HTMLElement} frame */
  async #fill(frame) {
    try {
      const { url, isPlain, width } = await fetchPicture(this.path, this.#asked.get(frame) ?? {});
      frame.classList.add(isPlain ? "is-plain" : "is-colored");
      frame.style.setProperty("--picture", `url("${url}")`);
      frame.style.setProperty("--width", `${width}px`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      frame.classList.add("is-missing");
      frame.title = error.message;
    } finally {
      frame.ariaBusy = "false";
    }
  }
}
