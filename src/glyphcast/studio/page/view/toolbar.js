// The view's tools: where to look from, how near, the tilt, the wireframe and the motion.
/** @import { Viewer } from "../../../rendering/viewer/viewer.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Solid } from "./previews.js" */
import { element } from "../dom.js";

const ZOOM_STEP = 1.25;
const SIDES = {
  Front: { yaw: 0, pitch: 0, roll: 0 },
  Top: { yaw: 0, pitch: 90, roll: 0 },
  Side: { yaw: 90, pitch: 0, roll: 0 },
};
/** Paths in a square of 16. */
const ICONS = {
  reset: "M2.5 8a5.5 5.5 0 1 0 1.8-4.1L2.5 5.6M2.5 2.5v3.1h3.1",
  out: "M3.5 8h9",
  in: "M3.5 8h9M8 3.5v9",
  wires: "M8 1.5l5.6 3.2v6.6L8 14.5l-5.6-3.2V4.7zM2.4 4.7L8 8l5.6-3.3M8 8v6.5",
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5.5 3v10M10.5 3v10",
  rest: "M4 4h8v8H4z",
};

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @param {string} name @param {Node | string} face @param {() => void} onclick */
function tool(name, face, onclick) {
  return element("button", { ariaLabel: name, title: name, onclick }, face);
}

/** @param {string} name @param {HTMLElement[]} tools */
function group(name, ...tools) {
  return element("div", { className: "view-group", role: "group", ariaLabel: name }, ...tools);
}

/** @param {Viewer} viewer */
function tiltSlider({ orbit, canvas }) {
  const slider = element("input", { type: "range", min: "-180", max: "180", value: "0" });
  slider.oninput = () => orbit.setAngle("roll", -slider.valueAsNumber); // Right is clockwise.
  slider.ondblclick = () => orbit.setAngle("roll", 0);
  canvas.addEventListener("drawn", () => {
    const degrees = Math.round(-orbit.angle("roll"));
    const isElsewhere = (degrees - slider.valueAsNumber) % 360 !== 0; // Both ends are one angle.
    if (isElsewhere) slider.valueAsNumber = degrees;
    slider.ariaValueText = slider.title = `${degrees}°`;
  });
  return element("label", { className: "view-tilt" }, element("span", {}, "Tilt"), slider);
}

/** Returns the buttons that play the motion, and a function that stops it. */
function motionTools(/** @type {Viewer} */ viewer) {
  const label = () => {
    const name = viewer.playing ? "Pause" : "Play";
    play.replaceChildren(icon(viewer.playing ? "pause" : "play"), name);
  };
  const toggle = () => {
    viewer.playing = !viewer.playing;
    viewer.redraw();
    label();
  };
  const stop = () => {
    viewer.rest();
    label();
  };
  const play = element("button", { className: "view-play", onclick: toggle });
  label();
  return { stop, motion: group("Motion", play, tool("Show it at rest", icon("rest"), stop)) };
}

/**
 * Returns the tools, and a function that fits them to what is shown.
 * @param {Viewer} viewer
 * @param {Camera} camera
 */
export function toolbar(viewer, camera) {
  const { orbit } = viewer;
  const presets = Object.entries(SIDES).map(([name, angles]) =>
    tool(`${name} view`, name, () => camera.frame(angles)),
  );
  const sides = group("Look from", ...presets);
  const zoom = group(
    "Zoom",
    tool("Zoom out", icon("out"), () => orbit.zoom(1 / ZOOM_STEP)),
    tool("Fit in view", "Fit", () => camera.frame()),
    tool("Zoom in", icon("in"), () => orbit.zoom(ZOOM_STEP)),
  );
  const tilt = tiltSlider(viewer);
  const wires = tool("Wireframe", icon("wires"), () => {
    viewer.wires = !viewer.wires;
    wires.ariaPressed = String(viewer.wires);
    viewer.redraw();
  });
  wires.ariaPressed = "false";
  const reset = tool("Reset the view", icon("reset"), () => camera.reset());
  const { stop, motion } = motionTools(viewer);
  motion.hidden = true;
  const tools = element("div", { className: "view-tools" }, motion, sides, zoom, tilt);
  tools.append(group("View", wires, reset));

  /** @param {Solid | null} solid @param {boolean} isFinal A quick preview has no motion. */
  function update(solid, isFinal) {
    tools.hidden = !solid;
    sides.hidden = tilt.hidden = wires.hidden = !solid?.camera;
    if (!isFinal) return;
    motion.hidden = !solid?.picture.motion.animated;
    if (motion.hidden && viewer.playing) stop();
  }
  return { tools, update };
}
