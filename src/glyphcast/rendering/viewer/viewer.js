// A canvas that shows pictures from rendering/packet.py. It draws only when something has changed.
/** @import { Blobs, Picture } from "./packet.js" */
import { Orbit } from "./orbit.js";
import { Painter } from "./painter.js";

const NO_WEBGL =
  "This browser has no WebGL2, so it cannot show the model. " +
  "Turn on hardware acceleration, or use another browser.";
const CONTEXT_LOST =
  "The browser lost its graphics context. " +
  "The model will return when that does; if not, reload the page.";

/** The canvas gets the event `uploaded` when it has a new picture, and `drawn` at each frame. */
export class Viewer {
  wires = false;
  playing = false;
  /** @type {Picture | undefined} */
  picture;
  /** @type {Painter | undefined} */
  painter;
  /** @type {number | undefined} The seconds into the motion. Until it is played, it is at rest. */
  time;
  /** @type {number | undefined} When the last frame was drawn, while it plays. */
  playedAt;
  /** @type {WebGLSync | null} It is signalled when the GPU has finished the last frame. */
  fence = null;
  isDue = false;
  /** @type {(() => void)[]} */
  waiting = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Blobs} blobs
   * @param {(problem: string) => void} complain It is given each problem, and "" when it is over.
   */
  constructor(canvas, blobs, complain) {
    this.canvas = canvas;
    this.blobs = blobs;
    this.complain = complain;
    this.orbit = new Orbit(canvas, () => this.redraw());
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    this.gl = gl;
    if (!gl) {
      complain(NO_WEBGL);
      return;
    }
    this.painter = new Painter(gl, blobs);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      complain(CONTEXT_LOST);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = new Painter(gl, blobs);
      this.fence = null;
      if (this.picture) this.upload(this.picture);
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** The width and the height of the drawing. */
  get pixels() {
    const scale = Math.min(devicePixelRatio, 2);
    const sides = [this.canvas.clientWidth, this.canvas.clientHeight];
    return sides.map((side) => Math.max(Math.round(side * scale), 1));
  }

  /** @param {Picture} picture */
  show(picture) {
    if (!picture.motion.animated) this.time = undefined;
    this.picture = picture;
    this.orbit.view = picture.view;
    this.upload(picture);
  }

  /** @param {Picture} picture */
  upload(picture) {
    if (!this.painter || this.gl?.isContextLost()) return;
    try {
      this.painter.load(picture);
    } catch (error) {
      if (!this.gl?.isContextLost()) this.complain(/** @type {Error} */ (error).message);
      return;
    }
    this.complain("");
    this.canvas.dispatchEvent(new Event("uploaded"));
    this.redraw();
  }

  redraw() {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  /** Resolves when the canvas is up to date, or cannot be drawn. @returns {Promise<void>} */
  whenDrawn() {
    return new Promise((resolve) => {
      if (this.isDue) this.waiting.push(resolve);
      else resolve();
    });
  }

  draw() {
    const { canvas, gl, painter, picture } = this;
    this.isDue = false;
    if (gl && painter?.passes.length && picture && !gl.isContextLost() && canvas.clientWidth) {
      // A slow GPU is given no new frame while it has one, so the page itself stays quick.
      if (this.fence && gl.getSyncParameter(this.fence, gl.SYNC_STATUS) !== gl.SIGNALED) {
        this.redraw();
        return;
      }
      gl.deleteSync(this.fence);
      const isSketch = !painter.begun;
      const moves = picture.motion.animated && this.playing;
      this.paint(painter, picture, moves);
      this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      canvas.dispatchEvent(new Event("drawn"));
      if (isSketch || moves) this.redraw();
      if (isSketch) return;
    }
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** @param {Painter} painter @param {Picture} picture @param {boolean} moves */
  paint(painter, picture, moves) {
    const { canvas } = this;
    const [width, height] = this.pixels;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    const { frames, labels, animated, rest } = picture.motion;
    const { period } = picture.uniforms;
    const now = performance.now();
    if (moves) this.time = (this.time ?? 0) + (now - (this.playedAt ?? now)) / 1000;
    this.playedAt = moves ? now : undefined;
    let time = animated ? rest : 0;
    if (animated && this.time !== undefined) time = this.time % period;

    // The pose at rest must not be rounded down to the one before it.
    const frame = Math.min(Math.ceil((time / period) * frames - 1e-6), frames - 1);
    const own = { time, u_first_label: Math.max(frame, 0) * labels, u_wires: Number(this.wires) };
    painter.paint({ ...picture.uniforms, ...this.orbit.uniforms(width, height), ...own }, moves);
  }

  /** Stops the motion, and shows the subject at rest. */
  rest() {
    this.playing = false;
    this.time = undefined;
    if (this.painter) this.painter.baked = false;
    this.redraw();
  }
}
