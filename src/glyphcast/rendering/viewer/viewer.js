// A canvas that shows pictures from rendering/packet.py. It draws only when something has changed.
import { Orbit } from "./orbit.js";
import { Painter } from "./painter.js";

export class Viewer {
  // `complain` is given each problem to show, and "" when it is over.
  constructor(canvas, blobs, complain) {
    Object.assign(this, { canvas, blobs, complain, wires: false, playing: false, due: false });
    this.orbit = new Orbit(canvas, () => this.redraw());
    this.gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!this.gl) {
      complain(
        "This browser has no WebGL2, so it cannot show the model. Turn on hardware acceleration, or use another browser.",
      );
      return;
    }
    this.painter = new Painter(this.gl, blobs);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      complain(
        "The browser lost its graphics context. The model will return when that does; if not, reload the page.",
      );
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = new Painter(this.gl, blobs);
      if (this.picture) this.show(this.picture);
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get pixels() {
    const scale = Math.min(devicePixelRatio, 2);
    return [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
      Math.max(Math.round(side * scale), 1),
    );
  }

  show(picture) {
    if (!this.gl) return;
    try {
      if (!this.gl.isContextLost()) {
        this.painter.load(picture);
        this.complain("");
      }
    } catch (error) {
      return this.complain(error.message);
    }
    if (picture.motion.animated && !this.picture?.motion.animated) this.started = performance.now();
    this.picture = picture;
    this.orbit.view = picture.view;
    this.canvas.dispatchEvent(new Event("uploaded"));
    this.redraw();
  }

  redraw() {
    if (!this.due) requestAnimationFrame(() => this.draw());
    this.due = true;
  }

  draw() {
    const { canvas, gl, picture } = this;
    this.due = false;
    if (!picture || gl.isContextLost() || !canvas.clientWidth) return;
    // A slow GPU is given no new frame while it has one, so the page itself stays quick.
    if (this.fence && gl.isSync(this.fence)) {
      if (gl.getSyncParameter(this.fence, gl.SYNC_STATUS) !== gl.SIGNALED) return this.redraw();
      gl.deleteSync(this.fence);
    }
    const [width, height] = this.pixels;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const { frames, labels, animated, rest } = picture.motion;
    const { period } = picture.uniforms;
    if (animated && this.playing) this.time = ((performance.now() - this.started) / 1000) % period;
    const time = animated ? (this.time ?? rest) : 0;
    const own = {
      time,
      u_first_label: Math.min(Math.floor((time / period) * frames), frames - 1) * labels,
      u_wires: +this.wires,
    };
    const sketch = !this.painter.begun;
    this.painter.paint(
      { ...picture.uniforms, ...this.orbit.uniforms(width, height), ...own },
      animated && this.playing,
    );
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    canvas.dispatchEvent(new Event("drawn"));
    if (sketch || (animated && this.playing)) this.redraw();
  }
}
