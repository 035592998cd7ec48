// Every row of a batch as a card, with those that need attention first.
import { element } from "../dom.js";
import { Card, verdictOf } from "./card.js";
import { shownRow } from "./edits.js";
import { outcomeOf, state } from "./state.js";

const RANKS = { bad: 0, warned: 1, good: 2, waiting: 2 };

export const list = element("ul", { className: "cards", ariaLabel: "Pieces" });

/** @type {Map<number, Card>} */
const cards = new Map();
/** @type {import("./state.js").Listing | null} */
let drawn = null;
let columns = "";
/** @type {Card | undefined} */
let tabStop;
/** @type {Card | undefined} */
let marked;

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) state.inSight.add(numberOf(target));
    else state.inSight.delete(numberOf(target));
  }
});

/** Returns the number of the row in whose card an element lies. @param {unknown} within */
function numberOf(within) {
  return Number(within instanceof Element ? within.closest("li")?.dataset.row : undefined);
}

/** @param {Card | undefined} card */
function moveTabStop(card) {
  if (card === tabStop) return;
  tabStop?.setTabStop(false);
  card?.setTabStop(true);
  tabStop = card;
}

/** Makes the cards match the listing. The card of a row that is still there is kept. */
function matchListing() {
  drawn = state.listing;
  const rows = drawn?.rows ?? [];
  const titles = new Map(drawn?.columns.map(({ key, title }) => [key, title]));
  const keys = JSON.stringify(Object.keys(rows[0]?.cells ?? {}));
  const kept = new Set(keys === columns ? rows.map((row) => row.number) : []);
  columns = keys;
  const focused = numberOf(document.activeElement);
  for (const [number, card] of cards) {
    if (kept.has(number)) continue;
    sight.unobserve(card.element);
    card.element.remove();
    cards.delete(number);
  }
  for (const row of rows) {
    if (!cards.has(row.number)) add(new Card(row, titles));
    cards.get(row.number)?.setRow(row);
  }
  if (focused && !cards.has(focused)) {
    const next = rows.find((row) => row.number > focused) ?? rows.at(-1);
    if (next) cards.get(next.number)?.button.focus();
  }
}

/** @param {Card} card */
function add(card) {
  cards.set(card.row.number, card);
  list.append(card.element);
  sight.observe(card.element);
}

/** Puts the cards in order. While a cell is being corrected, none moves. */
function sort() {
  const focused = document.activeElement;
  if (list.contains(focused) && focused instanceof HTMLTextAreaElement) return;
  const ranked = [...cards.values()].map((card) => ({
    card,
    rank: RANKS[verdictOf(outcomeOf(card.row))],
  }));
  ranked.sort((a, b) => a.rank - b.rank || a.card.row.number - b.card.row.number);
  // Moving an element would take its focus, so the others are moved round that one.
  let next = list.firstElementChild;
  for (const { card } of ranked) {
    if (card.element === next || card.element.contains(focused))
      next = card.element.nextElementSibling;
    else list.insertBefore(card.element, next);
  }
}

export function draw() {
  if (drawn !== state.listing) matchListing();
  for (const card of cards.values()) card.setOutcome(outcomeOf(card.row));
  sort();
  if (marked) marked.button.ariaCurrent = null;
  marked = cards.get(shownRow()?.number ?? 0);
  if (marked) marked.button.ariaCurrent = "true";
  if (!list.contains(document.activeElement))
    moveTabStop(cards.get(numberOf(list.firstElementChild)));
}

list.addEventListener("focusin", ({ target }) => moveTabStop(cards.get(numberOf(target))));

list.addEventListener("keydown", (event) => {
  const card = cards.get(numberOf(event.target));
  if (!card || event.target !== card.button) return;
  const all = [...list.children];
  const at = all.indexOf(card.element);
  const across = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  /** @type {Record<string, number>} */
  const goals = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - across,
    ArrowDown: at + across,
    Home: 0,
    End: all.length - 1,
  };
  if (!(event.key in goals)) return;
  event.preventDefault();
  cards.get(numberOf(all[goals[event.key]]))?.button.focus();
});
