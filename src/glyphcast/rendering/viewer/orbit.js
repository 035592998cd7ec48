// The camera: a picture's own view, as the user has turned, moved, zoomed and tilted it.
/** @import { View } from "./packet.js" */

const UNMOVED = { yaw: 0, pitch: 0, roll: 0, zoom: 1, x: 0, y: 0 };
const PIXELS_A_DEGREE = 3;
const LEAST_ZOOM = 0.1;
const MOST_ZOOM = 2000;
/** @type {Record<string, [number, number]>} The pixels of a drag that each key stands for. */
const ARROW_DRAGS = {
  ArrowLeft: [-15, 0],
  ArrowRight: [15, 0],
  ArrowUp: [0, -15],
  ArrowDown: [0, 15],
};
/** @type {Record<string, number>} */
const KEY_ZOOMS = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => a.reduce((sum, value, nth) => sum + value * b[nth], 0);

/**
 * Returns the vector s a + t b.
 * @param {number[]} a @param {number} s @param {number[]} b @param {number} t
 */
export const mix = (a, s, b, t) => a.map((value, nth) => value * s + b[nth] * t);

/** Returns the same angle, between -180 and 180. @param {number} degrees */
export const wrapped = (degrees) => ((((degrees + 180) % 360) + 360) % 360) - 180;

/**
 * Returns a view's right, up and back directions.
 * @param {{ yaw: number, pitch: number, roll?: number }} view
 */
export function axesOf({ yaw, pitch, roll = 0 }) {
  const radians = [yaw, pitch, roll].map((degrees) => (degrees * Math.PI) / 180);
  const [cosYaw, cosPitch, cosRoll] = radians.map(Math.cos);
  const [sinYaw, sinPitch, sinRoll] = radians.map(Math.sin);
  const level = [cosYaw, 0, -sinYaw];
  const above = [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch];
  const back = [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch];
  return [mix(level, cosRoll, above, -sinRoll), mix(level, sinRoll, above, cosRoll), back];
}

/**
 * Returns half of the height that shows at the target, on a canvas that holds the whole view.
 * @param {View} view
 * @param {number} aspect The canvas's width over its height.
 */
export const halfHeightOf = ({ half }, aspect) => Math.max(half[1], half[0] / aspect);

/** The canvas gets the event `orbited` when the user moves it, and `homed` when they reset it. */
export class Orbit {
  /** @type {View} The picture's own view. */
  view = { target: [0, 0, 0], yaw: 0, pitch: 0, distance: 1, half: [1, 1], reach: 1, flat: true };
  /** What the user has added to it. `x` and `y` are in halves of the view's height. */
  own = { ...UNMOVED };
  /** Whether it can be turned and moved, besides being zoomed. */
  isFree = true;
  /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
  pointers = new Map();

  /** @param {HTMLCanvasElement} canvas @param {() => void} changed */
  constructor(canvas, changed) {
    this.canvas = canvas;
    this.changed = changed;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
    });
    canvas.addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("dblclick", () => this.reset());
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
  }

  /** One pointer turns it, or with Shift or another button moves it. Two also pinch. */
  drag(/** @type {PointerEvent} */ event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!x && !y) return;
    this.pointers.set(event.pointerId, event);
    if (other) {
      const apart = (/** @type {PointerEvent} */ one) =>
        Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      this.zoom(apart(event) / apart(last));
      this.pan(x / 2, y / 2);
    } else if (event.shiftKey || event.buttons > 1) this.pan(x, y);
    else this.turn(x, y);
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    if (event.deltaY) this.zoom(Math.exp(-event.deltaY / (isInPixels ? 600 : 25)));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [drag, zoom] = [ARROW_DRAGS[event.key], KEY_ZOOMS[event.key]];
    if (drag && event.shiftKey) this.pan(...drag);
    else if (drag) this.turn(...drag);
    else if (zoom) this.zoom(zoom);
    else if (event.key === "0" || event.key === "Home") this.reset();
    else return;
    event.preventDefault();
  }

  /** @param {"yaw" | "pitch" | "roll"} name */
  angle(name) {
    return wrapped((this.view[name] ?? 0) + this.own[name]);
  }

  /** @param {"yaw" | "pitch" | "roll"} name @param {number} degrees */
  setAngle(name, degrees) {
    if (!this.isFree) return;
    this.own[name] = degrees - (this.view[name] ?? 0);
    this.tell("orbited");
  }

  /** Turns it as a drag of so many pixels does. @param {number} x @param {number} y */
  turn(x, y) {
    if (!this.isFree) return;
    this.own.yaw -= x / PIXELS_A_DEGREE;
    const pitch = this.angle("pitch") + y / PIXELS_A_DEGREE;
    this.setAngle("pitch", Math.min(Math.max(pitch, -90), 90));
  }

  /** Moves the subject by so many pixels. @param {number} x @param {number} y */
  pan(x, y) {
    if (!this.isFree) return;
    const { clientWidth, clientHeight } = this.canvas;
    const margin = halfHeightOf(this.view, clientWidth / clientHeight) / this.view.half[1];
    const perPixel = (2 * margin) / clientHeight / this.own.zoom;
    this.own.x -= x * perPixel;
    this.own.y += y * perPixel;
    this.tell("orbited");
  }

  /** @param {number} by */
  zoom(by) {
    this.own.zoom = Math.min(Math.max(this.own.zoom * by, LEAST_ZOOM), MOST_ZOOM);
    this.tell("orbited");
  }

  reset() {
    this.own = { ...UNMOVED };
    this.tell("homed");
  }

  /** Takes this view as it is, with nothing added by the user. @param {View} view */
  adopt(view) {
    this.view = view;
    this.own = { ...UNMOVED };
    this.changed();
  }

  /** @param {"orbited" | "homed"} name */
  tell(name) {
    this.changed();
    this.canvas.dispatchEvent(new Event(name));
  }

  /** @returns {View} The view as the user has left it. */
  get current() {
    const { view, own } = this;
    const angles = { yaw: this.angle("yaw"), pitch: this.angle("pitch"), roll: this.angle("roll") };
    const [right, up] = axesOf(angles);
    const target = mix(view.target, 1, mix(right, own.x, up, own.y), view.half[1]);
    return { ...view, ...angles, target, half: view.half.map((side) => side / own.zoom) };
  }

  /**
   * Returns what `looking` in gl/labels/camera.py works out for a picture that Python draws.
   * @param {number} width
   * @param {number} height
   */
  uniforms(width, height) {
    const view = this.current;
    const { target, distance, reach, flat } = view;
    const [right, up, back] = axesOf(view);
    const halfHeight = halfHeightOf(view, width / height);
    const row = (/** @type {number[]} */ axis, /** @type {number} */ scale) =>
      [...axis, -dot(axis, target)].map((value) => value * scale);

    const one = [0, 0, 0, 1];
    let [z, w] = [row(back, -1 / reach), one];
    if (!flat) {
      const [near, far] = [Math.max(distance - reach, distance / 100), distance + reach];
      w = mix(one, 1, row(back, -1 / distance), 1);
      z = mix(w, (far + near) / (far - near), one, (-2 * far * near) / (far - near) / distance);
    }
    const [x, y] = [row(right, height / width / halfHeight), row(up, 1 / halfHeight)];
    return {
      u_matrix: [...x, ...y, ...z, ...w],
      u_eye: flat ? [...back, 0] : [...mix(target, 1, back, distance), 1],
      u_viewport: [width, height],
    };
  }
}
