// A batch: a piece for each row of a table, shown under the view as cards or as packed plates.
import { $, element } from "../dom.js";
import { work } from "../work.js";
import * as bed from "./bed.js";
import * as cards from "./cards.js";
import * as panel from "./panel.js";
import * as plates from "./plates.js";
import { start as follow, onNews, state } from "./state.js";
import * as summary from "./summary.js";

export { useTable } from "./edits.js";

const piecesTab = element("button", { onclick: () => turnTo(false) });
const platesTab = element("button", { onclick: () => turnTo(true) });
const tabs = element("div", { className: "tabs", role: "group", ariaLabel: "Show" });
const body = element("div", { className: "body" }, cards.list, plates.list);

let wantsPlates = false;

/** @param {boolean} toPlates */
function turnTo(toPlates) {
  wantsPlates = toPlates;
  body.scrollTop = 0;
  draw();
}

/** @param {HTMLElement} tab @param {string} name @param {number | undefined} count */
function label(tab, name, count) {
  const words = count ? `${name} (${count.toLocaleString("en")})` : name;
  if (tab.textContent !== words) tab.textContent = words;
}

function draw() {
  const { table, batch } = work();
  const section = $("#batch");
  section.hidden = table === null;
  section.ariaBusy = String(state.isBusy);
  const isPacked = Boolean(batch.pack && state.listing?.canPack);
  const showsPlates = isPacked && wantsPlates;
  const noun = state.listing?.isCut ? "Sheet" : "Plate";

  label(piecesTab, "Pieces", state.listing?.rows.length);
  label(platesTab, `${noun}s`, state.plan?.plates.length);
  piecesTab.ariaPressed = String(!showsPlates);
  platesTab.ariaPressed = String(showsPlates);
  platesTab.hidden = !isPacked;
  cards.list.hidden = showsPlates;
  plates.list.hidden = !showsPlates;

  summary.draw();
  bed.draw();
  cards.draw();
  if (showsPlates) plates.draw(noun);
}

export function start() {
  tabs.append(piecesTab, platesTab);
  const top = element("div", { className: "top" }, tabs, summary.progress, bed.control);
  $("#batch").append(top, summary.remarks, body);
  bed.control.addEventListener("change", () => turnTo(true));
  panel.start();
  onNews(draw);
  follow();
}
