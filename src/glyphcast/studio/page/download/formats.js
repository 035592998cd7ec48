// What each format is for. The server's `formats.py` says which of them a product has.

/** @typedef {"print" | "cut" | "picture" | "film" | "web" | "game"} Kind */

/** @type {Record<string, Kind>} */
const KINDS = {
  ".3mf": "print",
  ".stl": "print",
  ".svg": "cut",
  ".dxf": "cut",
  ".flat.png": "cut",
  ".png": "picture",
  ".gif": "film",
  ".webp": "film",
  ".mp4": "film",
  ".webm": "film",
  ".mov": "film",
  ".html": "web",
  ".glb": "game",
  ".obj": "game",
  ".ply": "game",
  ".xml": "game",
};

/**
 * Returns what a work's format is for. `web` is a page, and `game` a model for other programs.
 * `.flat.png` is a product's own flat picture.
 * @param {string} format
 * @returns {Kind}
 */
export function kindOf(format) {
  return KINDS[format] ?? "print";
}

/** Returns whether the camera's picture is what the file holds. @param {string} format */
export function isDrawn(format) {
  return ["picture", "film", "web"].includes(kindOf(format));
}
