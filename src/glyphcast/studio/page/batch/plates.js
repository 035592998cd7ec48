// The packed plates or sheets, with each piece where the download will put it.
import { element } from "../dom.js";
import { show } from "./edits.js";
import { outcomeOf, state } from "./state.js";

/** @typedef {import("./state.js").Row} Row */

const GRID = 10; // mm between the lines on a plate

export const list = element("ul", { className: "plates", ariaLabel: "Plates", tabIndex: 0 });

/** @type {import("./state.js").Plan | null} */
let drawn = null;

/** @param {number} share */
const percent = (share) => `${100 * share}%`;

/**
 * @param {import("./state.js").Place} place @param {string} material
 * @param {number[]} bed @param {Row} row
 */
function piece({ number, box, turned }, material, bed, row) {
  const [left, top, width, height] = box;
  const part = outcomeOf(row)?.parts?.find((each) => each.material === material);
  const words = `Row ${number}: ${Object.values(row.texts).join(" ")}`;
  const image = element("img", { loading: "lazy", src: part?.picture, alt: words, title: words });
  image.onclick = () => show(number);
  // It is placed by its middle, about which it turns.
  Object.assign(image.style, {
    left: percent((left + width / 2) / bed[0]),
    top: percent((top + height / 2) / bed[1]),
    width: percent((turned ? height : width) / bed[0]),
    height: percent((turned ? width : height) / bed[1]),
    rotate: turned ? "-90deg" : "",
  });
  return image;
}

/**
 * @param {import("./state.js").Plate} plate @param {number[]} bed
 * @param {Map<number, Row>} rows @param {string} noun
 */
function drawnPlate({ number, material, places }, bed, rows, noun) {
  const surface = element("div", { className: "surface" });
  surface.style.setProperty("--aspect", String(bed[0] / bed[1]));
  surface.style.backgroundSize = bed.map((side) => percent(GRID / side)).join(" ");
  for (const place of places) {
    const row = rows.get(place.number);
    if (row) surface.append(piece(place, material, bed, row));
  }
  const count = places.length === 1 ? "1 piece" : `${places.length} pieces`;
  const name = [`${noun} ${number}`, material].filter(Boolean).join(", ");
  return element("li", {}, surface, element("p", {}, name, " ", element("small", {}, count)));
}

/** The last plates stay, faded, while the next are worked out. @param {string} noun */
export function draw(noun) {
  const { plan, listing, isBusy } = state;
  list.classList.toggle("stale", !plan);
  if (plan === drawn || (!plan && isBusy)) return;
  drawn = plan;
  const rows = new Map(listing?.rows.map((row) => [row.number, row]));
  const plates = plan?.plates.map((plate) => drawnPlate(plate, plan.bed, rows, noun));
  list.replaceChildren(...(plates ?? []));
}
