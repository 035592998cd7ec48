// The editor of the outlines behind the letters.
import { element } from "../dom.js";
import { work } from "../work.js";
import { em, inForce, itemsOf, unitOf, wordOf } from "./catalog.js";
import { freshColor, keepCount } from "./colors.js";
import { colorWell, numberBox, quietButton, show, slider, spelled, stepOf } from "./fields.js";
import { set } from "./setting.js";
import { spanOf } from "./values.js";

/**
 * @typedef {import("./catalog.js").Control} Control
 * @typedef {import("./fields.js").Widget} Widget
 */

const MOST_LAYERS = 8;
const NEW_LAYER = 0.08; // ems

/** Returns the editor of outlines, each of which is typed `WIDTH:COLOR[:DEPTH]`. @param {Control} control @returns {Widget} */
export function layers(control) {
  const all = () => itemsOf(inForce(control)).map((layer) => layer.split(":"));
  /** @param {string[][]} next */
  function write(next) {
    const typed = next.map((parts) => parts.filter(Boolean).join(":"));
    if (typed.length) set(control, typed);
    else set(control, hasLook() ? ["none"] : undefined);
  }
  const hasLook = () => work().make === "render" && "look" in work().picture;

  /** @param {number} index */
  function layer(index) {
    const name = `Layer ${index + 1}`;
    /** Returns a function that sets one part of this layer. @param {number} place */
    const writer = (place) => (/** @type {string} */ text) => {
      const next = all();
      next[index][place] = text;
      const isLength = Number(text) > 0 || (place === 2 && text === "");
      if (place === 1 || isLength) write(next);
    };
    const step = () => stepOf(spanOf(control));
    const well = colorWell(`${name} colour`, writer(1));
    const track = slider(`${name} width`, writer(0));
    const width = numberBox(writer(0), step);
    const depth = numberBox(writer(2), step);
    Object.assign(width.input, { ariaLabel: `${name} width`, title: "How far it reaches out" });
    Object.assign(depth.input, { ariaLabel: `${name} thickness`, title: "How thick it is" });
    depth.input.placeholder = "Auto";
    const remove = quietButton(`Remove layer ${index + 1}`, "×", () =>
      write(all().toSpliced(index, 1)),
    );
    /** @param {string[]} parts */
    function refresh([reach, color = "", thickness = ""]) {
      well.paint(color);
      track.place(spanOf(control), step(), Number.parseFloat(reach));
      show(width.input, reach);
      show(depth.input, thickness);
      width.unit.textContent = unitOf(control);
      depth.unit.textContent = unitOf(control);
    }
    const parts = [well.input, track.input, width.node, depth.node, remove];
    return { node: element("div", { className: "layer" }, ...parts), refresh };
  }

  const add = element("button", { className: "add" }, "Add a layer");
  add.onclick = () => {
    const width = all().at(-1)?.[0] ?? spelled(Number((NEW_LAYER * em()).toPrecision(2)));
    const taken = [...all().map(([, color]) => color), wordOf(work().options.plate_color)];
    write([...all(), [width, freshColor([...taken, wordOf(work().options.color)])]]);
  };
  /** @type {ReturnType<typeof layer>[]} */
  const rows = [];
  const titles = ["Width", "Thickness"].map((title) => element("small", {}, title));
  const heading = element("div", { className: "layer", ariaHidden: "true" }, ...titles);
  const input = element("div", { className: "layers wide", role: "group" }, heading);
  return {
    nodes: [add, input],
    input,
    refresh() {
      add.disabled = all().length >= MOST_LAYERS;
      input.hidden = all().length === 0;
      keepCount(input, rows, all().length, layer, add);
      for (const [index, parts] of all().entries()) rows[index].refresh(parts);
    },
  };
}
