// The list of kept designs.
import { call } from "../api.js";
import { dialog, element } from "../dom.js";
import { thumbnail } from "../gallery/thumbnails.js";
import { attempt } from "../messages.js";
import { disown, open } from "./keeper.js";
import { flush } from "./outbox.js";

/** @typedef {import("./outbox.js").Kept} Kept */

const PAGE = 24;
const PICTURE = [160, 110];
const NAME_LENGTH = 60;
/** @type {Record<string, string>} */
const PRODUCTS = { mesh: "3D text", render: "Title", emboss: "On a model", logo: "Badge" };

/** @param {Kept["work"]} work */
function nameOf({ make, text, options }) {
  const words = make === "logo" ? `${options.top ?? options.bottom ?? ""}` : text;
  return [...words.replace(/\s+/g, " ").trim()].slice(0, NAME_LENGTH).join("") || "Untitled";
}

/** @param {Kept["work"]} work */
function productOf({ make, options, table }) {
  if (table) return "Batch";
  if (make === "sign" && options.hole) return "Keychain";
  return PRODUCTS[make] ?? make.charAt(0).toUpperCase() + make.slice(1);
}

/** Returns the time for today, and else the day. @param {number} changed */
function when(changed) {
  const [then, now] = [new Date(changed), new Date()];
  if (then.toDateString() === now.toDateString())
    return then.toLocaleTimeString([], { timeStyle: "short" });
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString([], { day: "numeric", month: "short", year });
}

/** Returns a design's picture, which is made once it is in sight. @param {Kept} kept @param {AbortSignal} signal */
function pictureOf(kept, signal) {
  const frame = element("span", { className: "picture" });
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    watcher.disconnect();
    // A design that cannot be made as it stands still opens.
    const src = await thumbnail(kept.work, PICTURE, signal).catch(() => "");
    frame.append(src ? element("img", { src, alt: "" }) : element("small", {}, "No picture"));
  });
  watcher.observe(frame);
  signal.addEventListener("abort", () => watcher.disconnect());
  return frame;
}

/** @param {Kept} kept @param {HTMLDialogElement} list @param {AbortSignal} signal */
function cardOf(kept, list, signal) {
  const name = nameOf(kept.work);
  const opener = element(
    "button",
    { className: "opener" },
    pictureOf(kept, signal),
    element("b", { dir: "auto" }, name),
    element("small", {}, `${productOf(kept.work)} · ${when(kept.changed)}`),
  );
  opener.onclick = () => {
    open(kept.work, kept);
    list.close();
  };

  const remover = element("button", { className: "remover" });
  /** @param {boolean} isDeleted */
  function show(isDeleted) {
    opener.disabled = isDeleted;
    remover.textContent = isDeleted ? "Restore" : "Delete";
    remover.ariaLabel = `${remover.textContent} ${name}`;
  }
  async function toggle() {
    const wasDeleted = opener.disabled;
    await call(wasDeleted ? "kept/keep" : "kept/delete", kept);
    if (!wasDeleted) disown(kept.id);
    show(!wasDeleted);
  }
  remover.onclick = () => attempt(toggle());
  show(false);
  return element("li", {}, opener, remover);
}

export async function showRecent() {
  await flush();
  let answer = await call("kept/recent", { count: PAGE });
  if (document.querySelector(".keeping-recent")) return; // The button was pressed twice.

  const cards = element("ul");
  const more = element("button", {}, "Show more");
  const words = "Each design is kept here, on this computer, as soon as you change it.";
  const list = dialog("Recent designs", element("small", {}, words), cards, more);
  list.classList.add("keeping-recent");
  const closing = new AbortController();
  list.onclose = () => {
    closing.abort();
    list.remove();
  };

  const listed = new Set();
  /** Adds the cards that are new, and moves the focus to the first of them. */
  function addCards() {
    /** @type {Kept[]} */
    const added = answer.designs.filter((/** @type {Kept} */ kept) => !listed.has(kept.id));
    for (const kept of added) listed.add(kept.id);
    const made = added.map((kept) => cardOf(kept, list, closing.signal));
    cards.append(...made);
    made[0]?.querySelector("button")?.focus();
    more.hidden = answer.designs.length >= answer.total;
  }
  async function showMore() {
    answer = await call("kept/recent", { count: listed.size + PAGE });
    addCards();
  }
  more.onclick = () => attempt(showMore());
  list.showModal();
  addCards();
}
