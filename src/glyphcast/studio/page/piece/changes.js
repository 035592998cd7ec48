// Applying the options that the server has worked out.
import { change } from "../work.js";

/** @typedef {Record<string, import("../work.js").Typed | null>} Changes Null takes one away. */

/**
 * Changes the work's options, as one step to undo.
 * @param {Changes} changes
 * @param {boolean} resetsView Whether the user's own camera goes too.
 */
export function apply(changes, resetsView = false) {
  change(null, ({ options, picture }) => {
    if (resetsView && /\bposition\b/.test(String(picture.camera))) delete picture.camera;
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) delete options[name];
      else options[name] = value;
    }
  });
}
