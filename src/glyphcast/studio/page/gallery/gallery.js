// The gallery's rail: a card for each thing that can be made, in the user's own words.
import { call, Refusal } from "../api.js";
import { $, element } from "../dom.js";
import { whenIdle } from "../view/view.js";
import { makeTabStop, moveByArrows } from "./arrows.js";
import { currentCard, followWords, startFrom } from "./cards.js";
import { showOverview } from "./overview.js";
import { Tile } from "./tile.js";

/** @typedef {import("./cards.js").Card} Card */

const PICTURE = [114, 76];
const RETRY_TIME = 3000; // ms

export async function start() {
  try {
    build((await call("gallery")).cards);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setTimeout(start, RETRY_TIME); // The view tells the user that the server has stopped.
  }
}

/** @param {Card[]} cards */
function build(cards) {
  const tiles = cards.map((card) => new Tile(card, PICTURE, () => startFrom(card)));
  const seeAll = element("button", { className: "gallery-all", ariaHasPopup: "dialog" }, "See all");
  seeAll.onclick = () => showOverview(tiles);
  const buttons = tiles.map((tile) => Object.assign(tile.button, { title: tile.card.about }));
  // With no tabindex of its own, Firefox would make what scrolls another tab stop.
  const rail = element("div", { className: "gallery-rail", tabIndex: -1 }, ...buttons);
  const holder = $("#gallery");
  holder.append(seeAll, rail);
  const stops = [seeAll, ...buttons];
  moveByArrows(holder, stops);

  /** @type {Card | undefined} */
  let marked;
  function markCurrent() {
    const current = currentCard(cards);
    if (current === marked) return;
    marked = current;
    for (const { card, button } of tiles) {
      button.ariaCurrent = String(card === current);
      if (card !== current || rail.contains(document.activeElement)) continue;
      if (document.activeElement !== seeAll) makeTabStop(stops, button);
      reveal(rail, button);
    }
  }

  let isWaiting = false;
  followWords(async () => {
    markCurrent();
    if (isWaiting) return;
    isWaiting = true;
    await whenIdle();
    isWaiting = false;
    for (const tile of tiles) tile.refresh();
  });
}

/** Scrolls the rail, and never the page, until a button shows. @param {HTMLElement} rail @param {HTMLElement} button */
function reveal(rail, button) {
  const [outer, inner] = [rail.getBoundingClientRect(), button.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    rail.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    rail.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
