// The grips on a piece, and clicks on a model. The server says which options a move stands for.
import { call } from "../api.js";
import { $, element } from "../dom.js";
import { attempt } from "../messages.js";
import { rayAt } from "../view/view.js";
import { work } from "../work.js";
import { apply } from "./changes.js";
import { dot, minus, svg } from "./drawing.js";
import { CLICK, Grip, onStage } from "./grip.js";

const DOUBLE_CLICK = 250; // ms. A second click within this is meant for the view.
const SAME_SIDE = 0.94; // the cosine of 20°

export const outlines = svg("g", "piece-outlines");
export const buttons = element("div", { className: "piece-grips" });
export const hint = element(
  "p",
  { className: "piece-hint", hidden: true },
  "Click the model to put the text there",
);

/** @type {Map<string, Grip>} */
const grips = new Map();
const gripOnModel = () => [...grips.values()].find(({ handle }) => handle.isOnModel);

/**
 * Returns whether the text goes to another side of its model. The view turns a model to face its
 * text, so a camera that was turned to find that side would then look past it.
 * @param {import("./grip.js").Handle} handle
 * @param {import("./changes.js").Changes} changes
 */
function turnsModel({ axes }, { toward }) {
  return Array.isArray(toward) && -dot(toward[0].split(",").map(Number), axes[2]) < SAME_SIDE;
}

/** @param {Grip} grip @param {import("./grip.js").Ray} ray */
async function putDown(grip, ray) {
  const asked = work();
  grip.isCurrent = false;
  const answer = await attempt(
    call("piece/move", { work: asked, handle: grip.handle.name, ...ray }),
  );
  if (work() !== asked) return; // The move was worked out for another piece.
  if (answer) apply(answer.changes, turnsModel(grip.handle, answer.changes));
  if (work() !== asked) return;
  grip.isCurrent = true;
  grip.rest();
}

/** Says that the work has changed, so that the grips may no longer lie on their things. */
export function doubtHandles() {
  for (const grip of grips.values()) grip.isCurrent = false;
}

/** A grip is kept while its thing is, so that it keeps the focus. @param {import("./grip.js").Handle[]} handles */
export function setHandles(handles) {
  for (const [name, grip] of grips) {
    if (handles.some((handle) => handle.name === name)) continue;
    if (grip.button === document.activeElement) $("#stage canvas").focus();
    grip.rest();
    grip.button.remove();
    grip.outline.remove();
    grips.delete(name);
  }
  for (const handle of handles) {
    const grip = grips.get(handle.name) ?? new Grip(handle, putDown);
    if (!grips.has(handle.name)) {
      buttons.append(grip.button);
      outlines.append(grip.outline);
      grips.set(handle.name, grip);
    }
    grip.follow(handle);
  }
  hint.hidden = !gripOnModel();
}

/** @param {number} millimetre Its length in the piece's unit. */
export function drawHandles(millimetre) {
  for (const grip of grips.values()) {
    grip.millimetre = millimetre;
    grip.draw();
  }
}

/** Lets a click on a model put the text there, for as long as the overlay is shown. */
export function listenForClicks() {
  const canvas = $("#stage canvas");
  let pressedAt = [0, 0];
  let timer = 0;
  canvas.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    pressedAt = onStage(event);
  });
  canvas.addEventListener("click", (event) => {
    const spot = onStage(event);
    const hasDragged = Math.hypot(...minus(spot, pressedAt)) >= CLICK;
    if (hasDragged || event.detail !== 1 || $("#overlay").hidden) return;
    const ray = rayAt(spot[0], spot[1]);
    timer = setTimeout(() => {
      const grip = gripOnModel();
      grip?.showAt(spot);
      if (grip) putDown(grip, ray);
    }, DOUBLE_CLICK);
  });
}
