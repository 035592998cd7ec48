// The camera: a picture's own view, as the user has turned, moved and zoomed it.
const dot = (a, b) => a.reduce((sum, value, nth) => sum + value * b[nth], 0);
const mix = (a, s, b, t) => a.map((value, nth) => value * s + b[nth] * t);
const wrapped = (degrees) => ((((degrees + 180) % 360) + 360) % 360) - 180;

export class Orbit {
  constructor(canvas, changed) {
    this.canvas = canvas;
    this.changed = changed;
    this.view = { yaw: 0, pitch: 0 };
    this.own = { yaw: 0, pitch: 0, roll: 0, zoom: 1, x: 0, y: 0 };
    const pointers = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    });
    for (const name of ["pointerup", "pointercancel"])
      canvas.addEventListener(name, (event) => pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const apart = (one) =>
        Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      pointers.set(event.pointerId, event);
      if (other) this.zoom(apart(event) / apart(last));
      if (other || event.shiftKey || event.buttons > 1)
        this.pan(x / pointers.size, y / pointers.size);
      else this.turn(x, y);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("dblclick", () => this.reset());
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 25 : 600)));
      },
      { passive: false },
    );
    canvas.addEventListener("keydown", (event) => {
      const step = {
        ArrowLeft: [-15, 0],
        ArrowRight: [15, 0],
        ArrowUp: [0, -15],
        ArrowDown: [0, 15],
      }[event.key];
      const zoom = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (step) this[event.shiftKey ? "pan" : "turn"](...step);
      else if (zoom) this.zoom(zoom);
      else if (event.key === "0" || event.key === "Home") this.reset();
      else return;
      event.preventDefault();
    });
  }

  angle(name) {
    return wrapped((this.view[name] ?? 0) + this.own[name]);
  }

  setAngle(name, degrees) {
    this.own[name] = degrees - (this.view[name] ?? 0);
    this.changed();
  }

  turn(x, y) {
    this.own.yaw -= x / 3;
    this.setAngle("pitch", Math.min(Math.max(this.angle("pitch") + y / 3, -90), 90));
  }

  pan(x, y) {
    const by = 2 / this.canvas.clientHeight / this.own.zoom;
    this.own.x -= x * by;
    this.own.y += y * by;
    this.changed();
  }

  zoom(by) {
    this.own.zoom = Math.min(Math.max(this.own.zoom * by, 0.1), 2000);
    this.changed();
  }

  reset() {
    this.own = { yaw: 0, pitch: 0, roll: 0, zoom: 1, x: 0, y: 0 };
    this.changed();
  }

  // What live/camera.py and live/screen.py work out for a picture that is drawn in Python.
  uniforms(width, height) {
    const { distance, reach, flat, half } = this.view;
    const [[cy, sy], [cp, sp], [cr, sr]] = ["yaw", "pitch", "roll"]
      .map((name) => (this.angle(name) * Math.PI) / 180)
      .map((angle) => [Math.cos(angle), Math.sin(angle)]);
    const [level, above, back] = [
      [cy, 0, -sy],
      [-sy * sp, cp, -cy * sp],
      [sy * cp, sp, cy * cp],
    ];
    const [right, up] = [mix(level, cr, above, -sr), mix(level, sr, above, cr)];
    const whole = Math.max(half[1], (half[0] * height) / width);
    const target = mix(this.view.target, 1, mix(right, this.own.x, up, this.own.y), whole);
    const row = (axis, scale) => [...axis, -dot(axis, target)].map((value) => value * scale);
    const high = whole / this.own.zoom;
    const [near, far] = [Math.max(distance - reach, distance / 100), distance + reach];
    const w = mix([0, 0, 0, 1], 1, row(back, -1 / distance), flat ? 0 : 1);
    const z = flat
      ? row(back, -1 / reach)
      : mix(
          w,
          (far + near) / (far - near),
          [0, 0, 0, 1],
          (-2 * far * near) / (far - near) / distance,
        );
    return {
      u_matrix: [...row(right, height / width / high), ...row(up, 1 / high), ...z, ...w],
      u_eye: flat ? [...back, 0] : [...mix(target, 1, back, distance), 1],
      u_viewport: [width, height],
    };
  }
}
