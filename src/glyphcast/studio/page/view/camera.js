// The one camera. What the user does to the view is written into the work, and what the server
// then answers is shown as it is, so the view is always what a download holds.
/** @import { Orbit } from "../../../rendering/viewer/orbit.js" */
/** @import { View } from "../../../rendering/viewer/packet.js" */
/** @import { Work } from "../work.js" */
/** @import { Placing, Solid } from "./previews.js" */
import { axesOf, mix, wrapped } from "../../../rendering/viewer/orbit.js";
import { change, work } from "../work.js";
import { transformed } from "./projection.js";

const PAUSE = 160; // ms without a move, after which the camera is written down
const GLIDE = 220; // ms
const STEEPEST = 89.9; // degrees. From straight above, a place would not tell which way is up.
const OPTIONS = ["camera", "yaw", "pitch", "zoom", "fov"];
const prefersRest = matchMedia("(prefers-reduced-motion)");

/** @param {number} value @param {number} least @param {number} most */
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {number} value */
const spelled = (value, digits = 7) => String(Number(value.toPrecision(digits)));
/** @param {Work} some */
const cameraOf = (some) => JSON.stringify(OPTIONS.map((name) => some.picture[name]));

/** Returns the degrees across a view's longer side, once it is zoomed out by `zoom`. */
function fovOf(/** @type {View} */ { half, distance }, zoom = 1) {
  const radians = 2 * Math.atan((Math.max(...half) * zoom) / distance);
  return clamped((radians * 180) / Math.PI, 0.001, 179);
}

/**
 * Returns the option `camera` for a view. With a `fit`, only its direction and lens count.
 * @param {View} view
 * @param {Placing} placing
 * @param {{ fit: number, fov: number } | null} framing
 */
function wordsFor(view, { to_piece }, framing) {
  const back = axesOf({ yaw: view.yaw, pitch: clamped(view.pitch, -STEEPEST, STEEPEST) })[2];
  const scale = Math.hypot(...transformed(to_piece, [1, 0, 0], 0));
  const words = [];
  if (framing) {
    const toward = transformed(to_piece, back, 0).map((part) => Number((part / scale).toFixed(6)));
    words.push("position", toward.join(), "fit", spelled(framing.fit, 4));
  } else {
    const places = [mix(view.target, 1, back, view.distance), view.target];
    const [position, target] = places.map((place) =>
      transformed(to_piece, place).map((part) => spelled(part)),
    );
    words.push("position", position.join(), "target", target.join());
  }
  if (view.flat) words.push("span", spelled(2 * Math.max(...view.half) * scale));
  else words.push("fov", spelled(framing?.fov ?? fovOf(view), 6));
  const roll = Number(view.roll?.toFixed(2) ?? 0);
  if (roll) words.push("roll", roll);
  return words.join(" ");
}

/** Returns the view that is a share of the way between two. @returns {View} */
function between(/** @type {View} */ from, /** @type {View} */ to, /** @type {number} */ share) {
  const turned = (start = 0, end = 0) => start + wrapped(end - start) * share;
  const grown = (start = 1, end = 1) => start * (end / start) ** share;
  return {
    ...to,
    yaw: turned(from.yaw, to.yaw),
    pitch: turned(from.pitch, to.pitch),
    roll: turned(from.roll, to.roll),
    target: mix(from.target, 1 - share, to.target, share),
    distance: grown(from.distance, to.distance),
    half: to.half.map((side, nth) => grown(from.half[nth], side)),
  };
}

export class Camera {
  /** @type {Solid | null} What is on show. */
  solid = null;
  /** @type {Work | null} The work that it shows. */
  shownWork = null;
  /** @type {number | undefined} It is set while the user's move is not yet in the work. */
  timer;
  /** @type {number | undefined} The next frame of a glide. */
  gliding;
  /** The lens with which the subject was last framed, which zooming does not change. */
  fov = 24;

  /**
   * @param {Orbit} orbit
   * @param {{ moved: () => void, refresh: () => void, rested: () => void }} host
   */
  constructor(orbit, host) {
    this.orbit = orbit;
    this.host = host;
    orbit.canvas.addEventListener("orbited", () => this.follow());
    orbit.canvas.addEventListener("homed", () => this.reset());
  }

  /** Whether the view is on its way to where the work has it, or the other way round. */
  get isMoving() {
    return this.timer !== undefined || this.gliding !== undefined;
  }

  /** Waits for the user's move to end. */
  follow() {
    this.stop();
    this.timer = setTimeout(() => (this.orbit.pointers.size ? this.follow() : this.keep()), PAUSE);
    this.host.moved();
  }

  stop() {
    clearTimeout(this.timer);
    cancelAnimationFrame(this.gliding ?? 0);
    this.timer = this.gliding = undefined;
  }

  /** Writes the view into the work. If it was only turned, it goes on framing the subject. */
  keep() {
    const { own, current } = this.orbit;
    const placing = this.solid?.camera;
    if (!placing) {
      const zoom = clamped((this.solid?.zoom ?? 1) * own.zoom, 0.01, 100);
      this.write("view", { zoom: [spelled(zoom, 3)] });
      return;
    }
    const isOnlyTurned = own.zoom === 1 && !own.x && !own.y;
    const framing = isOnlyTurned && placing.fit ? { fit: placing.fit, fov: this.fov } : null;
    this.write("view", { camera: [wordsFor(current, placing, framing)] });
  }

  /** Frames the whole subject, from these angles or from where the camera is. */
  frame(/** @type {{ yaw?: number, pitch?: number, roll?: number }} */ angles = {}) {
    const placing = this.solid?.camera;
    const view = { ...this.orbit.current, ...angles };
    if (placing) this.write(null, { camera: [wordsFor(view, placing, { fit: 1, fov: this.fov })] });
    else this.reset();
  }

  /** Goes back to the view that the product or the look has by itself. */
  reset() {
    const isOrthographic = /^orthographic$|\bspan\b/.test(String(work().picture.camera));
    this.write(null, isOrthographic ? { camera: ["orthographic"] } : {});
  }

  /** @param {string | null} what @param {Work["picture"]} options */
  write(what, options) {
    this.stop();
    const before = work();
    change(what, ({ picture }) => {
      for (const name of OPTIONS) delete picture[name];
      Object.assign(picture, options);
    });
    if (work() === before) this.host.refresh();
  }

  /**
   * Takes the view of a new preview, unless the user has moved on since that was asked for.
   * @param {Solid} solid
   * @param {Work} asked
   * @param {(picture: Solid["picture"]) => void} show It gives the picture to the viewer.
   */
  take(solid, asked, show) {
    const { orbit, shownWork } = this;
    const [base, from, to] = [orbit.view, orbit.current, solid.picture.view];
    const isSameStage =
      shownWork?.make === asked.make && Boolean(this.solid?.camera) === Boolean(solid.camera);
    const isOutdated = this.timer !== undefined || cameraOf(asked) !== cameraOf(work());
    show(solid.picture);
    orbit.isFree = solid.camera !== null;
    if (isSameStage && isOutdated) {
      orbit.view = base;
      return;
    }
    this.stop();
    this.solid = solid;
    this.shownWork = asked;
    if (solid.camera?.fit && !to.flat) this.fov = fovOf(to, solid.camera.fit);
    const hasJumped = isSameStage && shownWork && cameraOf(shownWork) !== cameraOf(asked);
    if (hasJumped && solid.camera?.fit && !prefersRest.matches) this.glide(from, to);
    else orbit.adopt(to);
  }

  /** @param {View} from @param {View} to */
  glide(from, to) {
    const start = performance.now();
    const step = () => {
      const left = Math.max(1 - (performance.now() - start) / GLIDE, 0);
      this.orbit.adopt(left ? between(from, to, 1 - left ** 3) : to);
      this.gliding = left ? requestAnimationFrame(step) : undefined;
      if (!left) this.host.rested();
    };
    step();
  }
}
