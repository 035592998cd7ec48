// Every card at a large size, by what it is for.
import { dialog, element } from "../dom.js";
import { moveByArrows } from "./arrows.js";
import { currentCard, startFrom } from "./cards.js";
import { Tile } from "./tile.js";

const PICTURE = [270, 180];
/** @type {Record<string, string>} */
const HEADINGS = {
  prints: "To print or cut",
  titles: "Titles, as pictures and films",
  games: "For games",
  others: "From other packages",
};

/** Opens the dialog. It leaves the page when it is closed. @param {import("./cards.js").Card[]} cards */
export function showOverview(cards) {
  const groups = element("div", { className: "gallery-groups" });
  const shown = dialog("What would you like to make?", groups);
  shown.className = "gallery-overview";
  shown.onclose = () => shown.remove();

  const current = currentCard(cards);
  const buttons = [];
  for (const [group, heading] of Object.entries(HEADINGS)) {
    const grid = element("div", { className: "gallery-grid" });
    for (const card of cards.filter((each) => each.group === group)) {
      const { button } = new Tile(card, PICTURE, () => {
        shown.close();
        startFrom(card);
      });
      const about = element("small", { id: `about-${card.name}`, ariaHidden: "true" }, card.about);
      button.append(about);
      button.setAttribute("aria-describedby", about.id);
      button.ariaCurrent = String(card === current);
      grid.append(button);
      buttons.push(button);
    }
    if (grid.hasChildNodes()) groups.append(element("h3", {}, heading), grid);
  }
  moveByArrows(groups, buttons);
  buttons[0].autofocus = true;
  shown.showModal();
}
