// Every card at a large size, by what it is for.
import { dialog, element } from "../dom.js";
import { moveByArrows } from "./arrows.js";
import { currentCard, startFrom } from "./cards.js";
import { Tile } from "./tile.js";

const PICTURE = [228, 152];
/** @type {Record<string, string>} */
const HEADINGS = {
  prints: "To print or cut",
  titles: "Titles, as pictures and films",
  games: "For games",
  others: "From other packages",
};

/**
 * Opens the dialog. It leaves the page when it is closed.
 * @param {Tile[]} smallTiles The rail's, whose pictures stand in until larger ones have come.
 */
export function showOverview(smallTiles) {
  const groups = element("div", { className: "gallery-groups" });
  const shown = dialog("What would you like to make?", groups);
  shown.className = "gallery-overview";
  shown.onclose = () => shown.remove();

  const current = currentCard(smallTiles.map(({ card }) => card));
  const buttons = [];
  for (const [group, heading] of Object.entries(HEADINGS)) {
    const grid = element("div", { className: "gallery-grid" });
    for (const { card, address } of smallTiles.filter(({ card }) => card.group === group)) {
      const tile = new Tile(card, PICTURE, () => {
        shown.close();
        startFrom(card);
      });
      const { button } = tile;
      tile.address = address;
      const about = element(
        "small",
        { id: `gallery-about-${buttons.length}`, ariaHidden: "true" },
        card.about,
      );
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
