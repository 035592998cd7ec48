// The width and the height of the whole piece. The server finds the options that give them.
import { call, Refusal } from "../api.js";
import { element } from "../dom.js";
import { sentence } from "../messages.js";
import { work } from "../work.js";
import { numberBox, show } from "./fields.js";
import { setAll } from "./setting.js";

const PAUSE = 450; // ms after a digit, in which another may follow

/**
 * Holds back a click on a button outside the panel, such as Download, until the work has the size
 * that was typed. It is dropped if the size is refused.
 * @param {Promise<boolean>} resizing
 */
async function holdClicks(resizing) {
  /** @type {HTMLButtonElement[]} */
  const pressed = [];
  /** @param {MouseEvent} event */
  function hold(event) {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || button.closest("#panel")) return;
    event.stopPropagation();
    pressed.push(button);
  }
  addEventListener("click", hold, true);
  const isDone = await resizing.finally(() => removeEventListener("click", hold, true));
  if (isDone) pressed.at(-1)?.click();
}

/**
 * @param {() => number[] | null | undefined} measured Returns the size that the view shows.
 * @param {(message: string) => void} complain
 * @returns {import("./fields.js").Widget}
 */
export function sizeBoxes(measured, complain) {
  const input = element("div", { className: "size wide" });
  let timer = 0;
  let asking = new AbortController();
  /** @type {{ axis: string, length: string } | null} */
  let waiting = null;
  let shown = "";

  /** Returns whether the work now has this size. @param {{ axis: string, length: string }} wish */
  async function resize(wish) {
    const { signal } = asking;
    const asked = work();
    input.ariaBusy = "true";
    try {
      const { options } = await call("controls/resized", { work: asked, ...wish }, signal);
      if (work().make !== asked.make) return false;
      const isOutdated = work().text !== asked.text;
      if (isOutdated) return await resize(wish);
      setAll(`size.${wish.axis}`, options);
      return true;
    } catch (error) {
      if (error instanceof Refusal) complain(sentence(error.message));
      else if (!signal.aborted) throw error;
      return false;
    } finally {
      if (!signal.aborted) input.ariaBusy = null;
    }
  }

  function flush() {
    clearTimeout(timer);
    if (waiting) holdClicks(resize(waiting));
    waiting = null;
  }

  const boxes = ["Width", "Height"].map((name) => {
    const box = numberBox((length) => {
      clearTimeout(timer);
      asking.abort();
      asking = new AbortController();
      input.ariaBusy = null;
      complain("");
      waiting = length ? { axis: name.toLowerCase(), length } : null;
      timer = setTimeout(flush, PAUSE);
    });
    box.unit.textContent = "mm";
    box.input.ariaLabel = name;
    box.input.addEventListener("change", flush);
    input.append(element("label", {}, name, box.node));
    return box.input;
  });

  function refresh() {
    if (waiting || input.ariaBusy) return;
    const sides = (measured() ?? []).map((side) => String(Number(side.toFixed(1))));
    if (sides.join() !== shown) complain("");
    shown = sides.join();
    for (const [axis, box] of boxes.entries()) show(box, sides[axis] ?? "");
  }
  return { nodes: [input], input, refresh };
}
