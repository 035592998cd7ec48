// Which controls have a bearing on the work, beyond what the server finds: by format and by form.
import { isDrawn, kindOf } from "../download/formats.js";
import { work } from "../work.js";
import { catalog, keyOf, state } from "./catalog.js";
import { formInForce, hasTrueSize } from "./compounds.js";

/** @typedef {import("./catalog.js").Control} Control */

/** @typedef {{ fits: (format: string) => boolean, why: string }} Need */
/** @param {string} suffix @param {string} name @returns {Need} */
const only = (suffix, name) => ({ fits: (format) => format === suffix, why: `Only for ${name}.` });
/** @type {Need} */
const CUT = { fits: (format) => [".svg", ".dxf"].includes(format), why: "Only for SVG and DXF." };
/** @type {Need} */
const FLAT = {
  fits: (format) => [".flat.png", ".svg"].includes(format),
  why: "Only for a flat picture.",
};
/** @type {Need} */
const DRAWN = { fits: isDrawn, why: "Only for a picture, a film or a page." };

/** @type {Record<string, Need>} */
const NEEDS = {
  "options.slicer": only(".3mf", "3MF"),
  "options.parts": only(".stl", "STL"),
  "options.compact": only(".glb", "GLB"),
  "picture.compact": only(".glb", "GLB"),
  "options.kit": only(".html", "a web page"),
  "options.laser": CUT,
  "options.kerf": CUT,
  "options.centerline": CUT,
  "picture.pixels": DRAWN,
  "picture.still": { fits: () => false, why: "A PNG from the studio is always one picture." },
};
/** @type {Record<string, Need>} */
const LOGO_NEEDS = {
  "options.pixels": only(".flat.png", "a flat PNG"),
  "options.background": FLAT,
};

/** Returns why a control has no effect on the work, or "" if it has one. @param {Control} control */
export function whyIdle(control) {
  const key = keyOf(control);
  const { make, format } = work();
  const need = (make === "logo" && LOGO_NEEDS[key]) || NEEDS[key];
  if (need && !need.fits(format)) return need.why;
  return state().idle[key] ?? "";
}

/** Returns whether a control that comes first is worth its room now. @param {Control} control */
export function isWanted(control) {
  const { make, format, table } = work();
  if (control.holder === "picture") {
    const isStill = kindOf(format) === "picture" && control.name === "animate";
    return make === "render" || (isDrawn(format) && !isStill);
  }
  const hasForms = catalog().sections.some(({ keys }) => keys.includes("@form"));
  const form = control.name.replace("_profile", "");
  if (hasForms && ["bevel", "inflate", "tube"].includes(form)) return form === formInForce();
  // The width of a batch's pieces cannot be typed, as each has its own.
  if (["plate_width", "plate_height"].includes(control.name)) return table !== null;
  return control.name !== "size" || hasTrueSize();
}
