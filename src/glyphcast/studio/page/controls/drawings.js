// Small drawings of choices, as SVG paths in a box of 32 by 24: a tinted one, then a solid one.

const SVG = "http://www.w3.org/2000/svg";
/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @param {number} x @param {number} y @param {number} w @param {number} h */
const box = (x, y, w, h) => `M${x} ${y}h${w}v${h}h${-w}z`;
/** Returns the section of a letter with this edge at its upper left. @param {string} edge */
const section = (edge) => [`M6 21v-6${edge}H27v17z`];
/** Returns three lines of text that start at these places. @param {number[]} starts @param {number[]} widths */
const lines = (starts, widths = [22, 12, 17]) => [
  "",
  starts.map((x, row) => box(x, 5 + 6 * row, widths[row], 2)).join(""),
];

const STAR = "M16 2l3 6.9 7.5.7-5.7 5 1.7 7.3L16 18l-6.5 3.9 1.7-7.3-5.7-5L13 8.9z";
const NOTHING = [`${disc(16, 12, 8)}M10.3 17.7l11.4-11.4`];
const LINE = box(9, 11, 14, 2);
const LETTER = "M16 5l6 14h-3l-1.2-3h-3.6L13 19h-3zm0 6l-1 2.7h2z";
const SIDES = {
  left: [box(3, 6, 26, 12), disc(8, 12, 2.5)],
  right: [box(3, 6, 26, 12), disc(24, 12, 2.5)],
  top: [box(5, 3, 22, 18), disc(16, 8, 2.5)],
};
const RAISED = [box(3, 13, 26, 6), box(8, 8, 5, 5) + box(19, 8, 5, 5)];
const ENGRAVED = ["M3 9h5v5h5V9h6v5h5V9h5v10H3z"];
const INLAID = [box(3, 9, 26, 10), box(8, 9, 5, 5) + box(19, 9, 5, 5)];
const THREE = box(5, 14, 6, 6) + box(13, 14, 6, 6);

/** @type {Record<string, Record<string, string[]>>} */
const DRAWINGS = {
  plate: {
    contour: ["M7 5c4-2 4 3 8 3s4-3 8-2 7 4 6 8-5 5-9 4-5 2-10 1-7-2-7-7c0-3 1-6 4-7z", LINE],
    rectangle: [box(3, 5, 26, 14), LINE],
    rounded: ["M8 5h16a5 5 0 0 1 5 5v4a5 5 0 0 1-5 5H8a5 5 0 0 1-5-5v-4a5 5 0 0 1 5-5z", LINE],
    circle: [disc(16, 12, 10), LINE],
    heart: ["M16 22C2 13 5 3 11 3c2 0 4 1 5 4 1-3 3-4 5-4 6 0 9 10-5 19z"],
    star: [STAR],
    bone: ["M10 8h12a4 4 0 1 1 5 4 4 4 0 1 1-5 4H10a4 4 0 1 1-5-4 4 4 0 1 1 5-4z"],
    hexagon: ["M10.5 2.5h11L27 12l-5.5 9.5h-11L5 12z", LINE],
    ring: [disc(16, 12, 10) + disc(16, 12, 5)],
    none: ["", LETTER],
  },
  style: {
    raised: RAISED,
    engraved: ENGRAVED,
    inlay: INLAID,
    stencil: [box(3, 9, 5, 10) + box(13, 9, 6, 10) + box(24, 9, 5, 10)],
  },
  back_style: { sunk: ENGRAVED, inlaid: INLAID },
  pressing: { raised: RAISED, engraved: ENGRAVED, inlaid: INLAID },
  hole_side: SIDES,
  icon_side: SIDES,
  arc_side: {
    top: ["M3 16q13-17 26 0l-3 3Q16 6 6 19z"],
    bottom: ["M3 8q13 17 26 0l-3-3Q16 18 6 5z"],
  },
  align: {
    start: lines([5, 5, 5]),
    end: lines([5, 15, 10]),
    left: lines([5, 5, 5]),
    center: lines([5, 10, 7.5]),
    right: lines([5, 15, 10]),
    justify: lines([5, 5, 5], [22, 22, 22]),
  },
  separator: {
    dot: ["", disc(16, 12, 4)],
    star: ["", STAR],
    diamond: ["", "M16 4l6 8-6 8-6-8z"],
    none: NOTHING,
  },
  form: {
    flat: [box(6, 5, 20, 15)],
    bevel: ["M6 20V10l5-5h10l5 5v10z"],
    inflate: ["M4 13C4 1 28 1 28 13c0 10-24 10-24 0z"],
    tube: [disc(9, 13, 5) + disc(23, 13, 5)],
  },
  bevel_profile: {
    round: section("A11 11 0 0 1 17 4"),
    chamfer: section("L17 4"),
    chisel: ["M6 21v-6L16.5 3 27 15v6z"],
    cove: section("A11 11 0 0 0 17 4"),
    ogee: section("c9 0 2-11 11-11"),
    step: section("h4v-5h5V4"),
  },
  floor: {
    under: ["M2 21l5-6h18l5 6z", box(11, 5, 10, 12)],
    behind: ["M2 20L8 6h16l6 14z", "M10 16l2-6h8l2 6z"],
    wall: [box(4, 3, 24, 18), box(11, 7, 10, 10)],
    mirror: [box(11, 14, 10, 8), box(11, 2, 10, 10)],
    none: NOTHING,
  },
  animate: {
    "": NOTHING,
    spin: ["M2 14c0 7 28 7 28 0-3 4-25 4-28 0z", box(12, 3, 8, 11)],
    wave: ["", box(5, 12, 6, 6) + box(13, 5, 6, 6) + box(21, 11, 6, 6)],
    dissolve: ["", box(6, 6, 9, 12) + box(17, 7, 3, 3) + box(18, 14, 3, 3) + box(24, 10, 2, 2)],
    typewriter: [box(22, 4, 1, 17), THREE],
    drop: ["M21 4l6-2 2 6-6 2z", THREE],
    rise: ["M24 8l4 5h-2.5v8h-3v-8H20z", box(4, 5, 6, 6) + box(12, 8, 6, 6)],
    fade: [box(13, 9, 6, 6) + box(22, 9, 6, 6), box(4, 9, 6, 6)],
    pop: ["", box(3, 6, 11, 11) + box(16, 10, 7, 7) + box(25, 14, 3, 3)],
    flip: ["M18 4l8 3v10l-8 3z", box(6, 6, 9, 12)],
    write: ["M17 18l1-5 8-9 4 3-8 9z", box(3, 18, 13, 2)],
  },
};

/** Returns whether an option's choices are all drawn. @param {string} name @param {string[]} values */
export function hasDrawings(name, values) {
  return values.every((value) => DRAWINGS[name]?.[value]);
}

/** Returns the drawing of one choice. @param {string} name @param {string} value */
export function drawing(name, value) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 32 24");
  svg.setAttribute("aria-hidden", "true");
  for (const outline of DRAWINGS[name][value]) {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", outline);
    svg.append(path);
  }
  return svg;
}
