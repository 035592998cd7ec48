// What the chosen format cannot hold, said before anything is downloaded.
import { call, Refusal } from "../api.js";
import { $, element } from "../dom.js";
import { sentence } from "../messages.js";
import { whenIdle } from "../view/view.js";
import { change, onChange, work } from "../work.js";

/**
 * @typedef {Record<string, import("../work.js").Typed | null>} Values Null takes an option away.
 * @typedef {{ format?: string, options?: Values, picture?: Values }} Remedy
 * @typedef {{ message: string, remedy: string | null, change: Remedy, blocks: boolean }} Caveat
 */

/** Applies a caveat's remedy, as one step to undo. @param {Remedy} remedy */
function apply(remedy) {
  $("#download .primary").focus(); // The button that was pressed is about to go.
  change(null, (draft) => {
    draft.format = remedy.format ?? draft.format;
    for (const holder of /** @type {const} */ (["options", "picture"])) {
      for (const [name, value] of Object.entries(remedy[holder] ?? {})) {
        if (value === null) delete draft[holder][name];
        else draft[holder][name] = value;
      }
    }
  });
}

/** @param {Caveat} caveat */
function itemOf(caveat) {
  const words = element("span", {}, sentence(caveat.message));
  const onclick = () => apply(caveat.change);
  const button = caveat.remedy && element("button", { onclick }, caveat.remedy);
  return element("li", { className: caveat.blocks ? "bad" : "" }, words, button);
}

/** Keeps a list of the work's caveats in this element. @param {HTMLElement} place */
export function followCaveats(place) {
  const list = element("ul", { ariaLabel: "About this format", ariaLive: "polite" });
  place.append(list);
  let shown = "[]";
  let asking = new AbortController();

  /** The same words stay as they are, so nothing flickers. @param {Caveat[]} caveats */
  function show(caveats) {
    const next = JSON.stringify(caveats);
    if (next !== shown) list.replaceChildren(...caveats.map(itemOf));
    shown = next;
  }

  onChange(async (now, before) => {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    // Whoever has just chosen a format is about to press Download, and cannot wait for a pause.
    const isChosen = now.format !== before.format && now.make === before.make;
    if (now.make !== before.make) show([]);
    if (!isChosen || now.text !== before.text) await whenIdle();
    if (signal.aborted) return;
    try {
      const { caveats } = await call("caveats", { work: work() }, signal);
      if (!signal.aborted) show(caveats);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error; // The view says what is wrong with the work.
      if (isChosen) show([]);
    }
  });
}
