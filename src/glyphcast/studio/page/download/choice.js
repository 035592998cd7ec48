// The list of formats. Choosing one changes nothing in the work but its `format`.
import { call, Refusal } from "../api.js";
import { element } from "../dom.js";
import { change, onChange, work } from "../work.js";
import { kindOf } from "./formats.js";

/**
 * @typedef {{ format: string, label: string }} Offer
 * @typedef {{ formats: Offer[], usual: string }} Offers
 */

const GROUPS = {
  print: "3D printing",
  cut: "Cutting and flat artwork",
  picture: "Picture",
  film: "Film",
  web: "Web and games",
  game: "Web and games",
};

/** @type {Map<string, Offers>} */
const known = new Map();

/** Returns the route that lists the formats of the work as it is now. */
function routeNow() {
  const { make, table } = work();
  return `formats?make=${encodeURIComponent(make)}${table ? "&batch" : ""}`;
}

/** Returns the offers as groups of options. @param {Offer[]} offers */
function groupsOf(offers) {
  const byGroup = Map.groupBy(offers, ({ format }) => GROUPS[kindOf(format)]);
  return [...byGroup].map(([label, members]) => {
    const options = members.map((offer) => new Option(offer.label, offer.format));
    return element("optgroup", { label }, ...options);
  });
}

/** Returns the select, which follows the work. */
export function formatChoice() {
  const select = element("select", { ariaLabel: "Format", title: "Format" });
  select.onchange = () => {
    change("format", (draft) => {
      draft.format = select.value;
    });
  };

  /** @type {Offers | undefined} */
  let listed;
  /** @type {string | null} */
  let awaited = null;

  /** @param {Offers} offers */
  function show(offers) {
    if (offers !== listed) select.replaceChildren(...groupsOf(offers.formats));
    listed = offers;
    const { format } = work();
    const isOffered = offers.formats.some((offer) => offer.format === format);
    select.value = isOffered ? format : offers.usual;
  }

  async function follow() {
    const route = routeNow();
    const offers = known.get(route);
    if (offers) return show(offers);
    if (awaited === route) return;
    awaited = route;
    try {
      known.set(route, await call(route));
      follow();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The view says what is wrong.
    } finally {
      if (awaited === route) awaited = null;
    }
  }

  onChange(follow);
  return select;
}
