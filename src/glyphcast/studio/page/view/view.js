// The view: it shows the work, and tells the other parts what it shows.
/** @import { Blobs } from "../../../rendering/viewer/packet.js" */
/** @import { Work } from "../work.js" */
/** @import { Asking, Head, Solid } from "./previews.js" */
import { Viewer } from "../../../rendering/viewer/viewer.js";
import { Refusal } from "../api.js";
import { $, element } from "../dom.js";
import { showProblem } from "../messages.js";
import { onChange, work } from "../work.js";
import { Camera } from "./camera.js";
import { FlatView } from "./flats.js";
import { Previews } from "./previews.js";
import { projected, rayThrough, transformed } from "./projection.js";
import { toolbar } from "./toolbar.js";

const QUIET = 300; // ms without a change, after which the user is taken to have paused
const USUAL_STAGE = [960, 600]; // pixels, for a stage that is hidden
const HINT = "Drag to turn · Shift-drag to move · Scroll to zoom";
const KEYS = "Arrow keys turn it, Shift and arrows move it, + and - zoom, and 0 resets the view.";

const stage = $("#stage");
const canvas = /** @type {HTMLCanvasElement} */ ($("#stage > canvas"));
const graphicsProblem = element("p", { className: "view-problem", role: "alert" });
const caption = element("p", { className: "view-caption" });
/** @type {Blobs} */
const blobs = new Map();
const viewer = new Viewer(canvas, blobs, (problem) => {
  if (graphicsProblem.textContent !== problem) graphicsProblem.textContent = problem;
});
const previews = new Previews(blobs, { asking, show, fail });
const camera = new Camera(viewer.orbit, {
  moved: markChanged,
  refresh: () => refresh(false),
  rested: settle,
});
const flats = new FlatView(blobs);
const tools = toolbar(viewer, camera);

/** @type {((head: Head) => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const idlers = [];
/** @type {Work | null} The work that is on show. */
let shownWork = null;
/** @type {number | undefined} It is set until the user has paused. */
let quietTimer;
let hasBegun = false;
let stageSize = USUAL_STAGE;

/** Calls the listener with each preview that is shown. @param {(head: Head) => void} listener */
export function onPreview(listener) {
  listeners.push(listener);
}

/** Calls the listener after each frame. @param {() => void} listener */
export function onDrawn(listener) {
  canvas.addEventListener("drawn", listener);
}

/** Returns the canvas's box, in CSS pixels from the stage's top left corner. */
function canvasBox() {
  const { offsetLeft, offsetTop, clientWidth, clientHeight } = canvas;
  return { x: offsetLeft, y: offsetTop, width: clientWidth || 1, height: clientHeight || 1 };
}

/**
 * Returns where a point in the piece's coordinates shows, in CSS pixels within the stage.
 * @param {readonly number[]} point
 * @returns {[number, number]}
 */
export function toScreen(point) {
  const [placing, box] = [camera.solid?.camera, canvasBox()];
  const onStage = placing ? transformed(placing.from_piece, point) : [...point];
  const [x, y] = projected(viewer.orbit.current, box, onStage);
  return [box.x + x, box.y + y];
}

/**
 * Returns the ray through a pixel of the stage, in the piece's coordinates. Its direction has a
 * length of 1.
 * @param {number} x
 * @param {number} y
 */
export function rayAt(x, y) {
  const [placing, box] = [camera.solid?.camera, canvasBox()];
  let { origin, direction } = rayThrough(viewer.orbit.current, box, x - box.x, y - box.y);
  if (placing) {
    origin = transformed(placing.to_piece, origin);
    direction = transformed(placing.to_piece, direction, 0);
  }
  const length = Math.hypot(...direction);
  return { origin, direction: direction.map((part) => part / length) };
}

/** Returns whether a preview is pending, or the work has only just changed. */
export function isTyping() {
  return !hasBegun || previews.isPending || quietTimer !== undefined;
}

/** Resolves when the user has paused and the view has caught up. @returns {Promise<void>} */
export function whenIdle() {
  return isTyping() ? new Promise((resolve) => idlers.push(resolve)) : Promise.resolve();
}

/** @returns {Asking} */
function asking() {
  const scale = Math.min(devicePixelRatio, 2);
  const pixels = stageSize.map((side) => Math.max(Math.round(side * scale), 1));
  return { work: work(), stage: pixels };
}

function markChanged() {
  stage.setAttribute("aria-busy", "true");
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => {
    quietTimer = undefined;
    settle();
  }, QUIET);
}

/** @param {boolean} isQuick */
function refresh(isQuick) {
  hasBegun = true;
  previews.refresh(isQuick);
  markChanged();
}

/** Tells those who wait, if the view has caught up with the work. */
async function settle() {
  if (!isTyping()) for (const resolve of idlers.splice(0)) resolve();
  await viewer.whenDrawn();
  if (!previews.isPending && !camera.isMoving) stage.setAttribute("aria-busy", "false");
}

/** Gives the canvas a picture's own shape and background, or else the whole stage. */
function frame(/** @type {Solid} */ { frame, background, is_dark, camera }) {
  const [width, height] = frame ?? stageSize;
  stage.classList.toggle("view-framed", frame !== null);
  stage.classList.toggle("view-backed", background !== null);
  stage.classList.toggle("view-dark", is_dark);
  canvas.style.setProperty("--aspect", String(width / height));
  canvas.style.setProperty("--behind", background);
  const hint = camera ? HINT : "Scroll to zoom";
  write(caption, frame ? `${width} × ${height} pixels` : hint);
}

/** A live region speaks whenever it is written to. @param {Element} place @param {string} text */
function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/** @param {Head} head @param {Work} asked @param {boolean} isLatest */
function show(head, asked, isLatest) {
  if (!isLatest && asked.make !== work().make) return;
  const { solid } = head;
  if (solid) {
    camera.take(solid, asked, (picture) => viewer.show(picture));
    frame(solid);
  }
  const keepsDrawing = !head.final && solid && shownWork?.format === asked.format && !flats.isAlone;
  if (!keepsDrawing) flats.show(head.flats, !solid);
  shownWork = asked;
  stage.classList.toggle("view-empty", !solid);
  stage.classList.remove("view-outdated");
  tools.update(solid, head.final);
  write($("#report"), head.report.join(" · "));
  if (isLatest) showProblem();
  settle();
  for (const listener of listeners) listener(head);
}

/** The last good view stays, dimmed, unless it is of another product. @param {unknown} error */
function fail(error) {
  stage.classList.add("view-outdated");
  if (shownWork?.make !== work().make) {
    stage.classList.add("view-empty");
    flats.show(null, false);
    tools.update(null, true);
  }
  write($("#report"), "");
  settle();
  // A reply that breaks off is no Refusal yet.
  showProblem(error instanceof Refusal ? error : new Refusal("The preview failed. Try again."));
}

/** Returns whether two works differ in what is made, and not only in how it is shown. */
function isRemade(/** @type {Work} */ now, /** @type {Work} */ before) {
  const made = (/** @type {Work} */ { make, text, options, table }) =>
    JSON.stringify([make, text, options, table]);
  return made(now) !== made(before);
}

function followStageSize() {
  const measure = () => {
    if (stage.clientWidth && stage.clientHeight)
      stageSize = [stage.clientWidth, stage.clientHeight];
  };
  measure();
  new ResizeObserver(() => {
    const [width, height] = stageSize;
    measure();
    const hasNewShape = Math.abs(stageSize[0] / stageSize[1] / (width / height) - 1) > 0.002;
    if (hasBegun && hasNewShape && !camera.solid?.frame) refresh(previews.isPending);
  }).observe(stage);
}

export function start() {
  canvas.setAttribute("aria-description", KEYS);
  canvas.after(caption, flats.element, graphicsProblem);
  $("#toolbar").prepend(tools.tools);
  canvas.addEventListener("orbited", () => stage.classList.add("view-tried")); // The hint goes.
  followStageSize();
  onChange((now, before) => refresh(!shownWork || isRemade(now, before)));
}
