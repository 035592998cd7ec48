// One thing on the piece that can be moved: by dragging it, or with the arrow keys.
import { $, element } from "../dom.js";
import { rayAt, toScreen } from "../view/view.js";
import { apply } from "./changes.js";
import { along, best, centreOn, dot, lineThrough, minus, seen, svg } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Point} Point
 * @typedef {{ origin: Point, direction: Point }} Ray
 *
 * @typedef {object} Handle
 * @property {string} name The option that places it.
 * @property {string} thing What people call it.
 * @property {Point} centre
 * @property {number[]} size Its width and height.
 * @property {Point[]} axes The directions of its width, its height, and out of the piece.
 * @property {boolean} isOnModel Whether it lies on a curved surface, and not in one plane.
 * @property {import("./changes.js").Changes} reset What leaves it to find its own place.
 */

export const CLICK = 4; // px. A pointer that moves less has clicked, and not dragged.
const KEY_PAUSE = 250; // ms after an arrow key, in which another adds to the same move
const [STEP, LONG_STEP] = [1, 5]; // mm
const LEAST_SIDE = 28; // px
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = [-1, 1, 1, -1].map((x, nth) => [x, nth < 2 ? -1 : 1]);
const CIRCLE = Array.from({ length: 32 }, (_, nth) => (nth * Math.PI) / 16).map((angle) => [
  Math.cos(angle),
  Math.sin(angle),
]);

/** Returns where a pointer is, in the stage's pixels. @param {MouseEvent} event */
export function onStage({ clientX, clientY }) {
  const { left, top } = $("#stage").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export class Grip {
  button = element("button", { className: "piece-grip" });
  outline = svg("path", "piece-outline");
  /** Whether its handle is that of the work as it is now. */
  isCurrent = true;
  /** The length of a millimetre, in the piece's unit. */
  millimetre = 1;
  /** How far it has been moved, and not yet put down. @type {Point | null} */
  #shift = null;
  /** Where the pointer took hold of it. @type {Point | null} */
  #heldAt = null;
  /** Steps of the arrow keys that wait to be sent. @type {Point | null} */
  #steps = null;
  #timer = 0;

  /**
   * @param {Handle} handle
   * @param {(grip: Grip, ray: Ray) => void} putDown It is called when a move ends.
   */
  constructor(handle, putDown) {
    this.handle = handle;
    this.putDown = putDown;
    const { button } = this;
    button.ariaLabel = `Move the ${handle.thing}`;
    button.title = `Drag the ${handle.thing}, or use the arrow keys. Delete puts it back.`;
    button.dataset.thing = this.outline.dataset.thing = handle.thing;
    button.onpointerdown = (event) => this.#take(event);
    button.onpointermove = (event) => this.#drag(event);
    button.onpointerup = (event) => this.#release(event);
    button.onpointercancel = () => this.rest();
    button.onkeydown = (event) => this.#press(event);
    button.ondblclick = () => apply(this.handle.reset);
    for (const type of ["pointerenter", "pointerleave", "focus", "blur"]) {
      button.addEventListener(type, () => this.draw());
    }
  }

  /** Takes the place that the thing has now, and goes on with any keys that waited. @param {Handle} handle */
  follow(handle) {
    this.handle = handle;
    this.isCurrent = true;
    if (this.#heldAt) return;
    this.#shift = this.#steps;
    if (this.#steps) this.#sendStepsSoon();
  }

  /** Gives up a move. */
  rest() {
    clearTimeout(this.#timer);
    this.#shift = this.#heldAt = this.#steps = null;
    this.draw();
  }

  /** Shows it on the line of sight through a point of the stage. @param {Point} spot */
  showAt(spot) {
    const point = this.#inPlane(spot);
    this.#shift = point && minus(point, this.handle.centre);
    this.draw();
  }

  draw() {
    const { thing, size, axes } = this.handle;
    const centre = along(this.handle.centre, this.#shift ?? [0, 0, 0]);
    const at = (/** @type {Point} */ [x, y]) =>
      along(along(centre, axes[0], (x * size[0]) / 2), axes[1], (y * size[1]) / 2);
    // Text is held by its upper edge, so that a drag on the letters still turns the view.
    const hold = thing === "text" ? [0, 1] : [0, 0];
    const points = [hold, ...(thing === "hole" ? CIRCLE : CORNERS)].map(at);
    const isPlaced = this.isCurrent || this.#shift;
    const [spot, ...edge] = (isPlaced && seen(points)) || [];
    const isActive = Boolean(this.#shift) || this.button.matches(":hover, :focus-visible");
    for (const node of [this.button, this.outline]) {
      node.classList.toggle("away", !spot);
      node.classList.toggle("active", isActive);
      node.classList.toggle("moving", Boolean(this.#shift));
    }
    if (!spot) return;
    this.outline.setAttribute("d", `${lineThrough(edge)}Z`);
    const side = (/** @type {number} */ i) => {
      const reach = Math.max(...edge.map((corner) => Math.abs(corner[i] - spot[i])));
      return `${thing === "text" ? LEAST_SIDE : Math.max(2 * reach, LEAST_SIDE)}px`;
    };
    Object.assign(this.button.style, { width: side(0), height: side(1) });
    centreOn(this.button, spot);
  }

  /** Returns the point of its plane that is seen here, or null if none is. @param {Point} spot */
  #inPlane([x, y]) {
    const { origin, direction } = rayAt(x, y);
    const { centre, axes } = this.handle;
    const distance = dot(minus(centre, origin), axes[2]) / dot(direction, axes[2]);
    return Number.isFinite(distance) && distance > 0 ? along(origin, direction, distance) : null;
  }

  /** @param {PointerEvent} event */
  #take(event) {
    if (event.button !== 0 || !this.isCurrent) return;
    this.button.setPointerCapture(event.pointerId);
    this.#heldAt = onStage(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#heldAt) return;
    const spot = onStage(event);
    if (!this.#shift && Math.hypot(...minus(spot, this.#heldAt)) < CLICK) return;
    const [from, to] = [this.#inPlane(this.#heldAt), this.#inPlane(spot)];
    if (from && to) this.#shift = minus(to, from);
    this.draw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#heldAt) return;
    this.#heldAt = null;
    if (!this.#shift) return;
    const [x, y] = onStage(event);
    this.putDown(this, this.handle.isOnModel ? rayAt(x, y) : this.#rayOnto(this.#shift));
  }

  /** Returns a ray that comes straight down on its centre, once shifted. @param {Point} shift */
  #rayOnto(shift) {
    const { centre, axes } = this.handle;
    const above = Math.hypot(...shift) + this.millimetre; // A hollow surface rises on the way.
    const origin = along(along(centre, shift), axes[2], above);
    return { origin, direction: axes[2].map((value) => -value) };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.rest();
    if (event.key === "Delete" || event.key === "Backspace") apply(this.handle.reset);
    const arrow = ARROWS[event.key];
    if (!arrow || event.ctrlKey || event.metaKey || event.altKey || this.#heldAt) return;
    event.preventDefault();

    // It moves along its own axes, in whichever way looks most like the arrow's.
    const { centre, axes } = this.handle;
    const ways = axes.slice(0, 2).flatMap((axis) => [axis, axis.map((value) => -value)]);
    const way = best(ways, (axis) => {
      const onScreen = minus(toScreen(along(centre, axis, this.millimetre)), toScreen(centre));
      return dot(onScreen, arrow) / (Math.hypot(...onScreen) || 1);
    });
    const length = this.millimetre * (event.shiftKey ? LONG_STEP : STEP);
    this.#steps = along(this.#steps ?? [0, 0, 0], way, length);
    this.#shift = along(this.#shift ?? [0, 0, 0], way, length);
    this.#sendStepsSoon();
    this.draw();
  }

  /** Steps that are taken while the piece is being made wait for `follow`. */
  #sendStepsSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#steps || !this.isCurrent) return;
      const ray = this.#rayOnto(this.#steps);
      this.#steps = null;
      this.putDown(this, ray);
    }, KEY_PAUSE);
  }
}
