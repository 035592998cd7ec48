// Which families, and which of their styles, a search finds.
import { wordsOf } from "./picker.js";

/**
 * @typedef {object} Family What studio/font_list.py says of one.
 * @property {string} name
 * @property {string} kind
 * @property {string[]} scripts
 * @property {string[]} styles
 * @property {boolean} included Whether it comes with glyphcast.
 * @property {string} lacks The characters of the user's text that it does not have.
 *
 * @typedef {object} Found
 * @property {Family} family
 * @property {string} style It is empty if the family's name alone was enough.
 * @property {number} distance It is 0 for the very name that was typed.
 */

/** Returns how far a name is from what was typed. @param {string} name @param {string[]} typed */
function distanceOf(name, typed) {
  const words = wordsOf(name);
  const joined = words.join("");
  if (joined === typed.join("")) return 0;
  if (!typed.every((word) => joined.includes(word))) return Infinity;
  // "Bold" is a closer answer to "bold" than "SemiBold" is.
  if (typed.every((word) => words.includes(word))) return 1;
  return typed.every((word) => words.some((own) => own.startsWith(word))) ? 2 : 3;
}

/**
 * Returns what has every word of a search in its name, the closest first.
 * @param {Family[]} families
 * @param {string} search
 * @returns {Found[]}
 */
export function found(families, search) {
  const typed = wordsOf(search);
  if (!typed.length) return families.map((family) => ({ family, style: "", distance: 0 }));

  /** @param {Family} family @returns {Found[]} */
  function matchesIn(family) {
    const distance = distanceOf(family.name, typed);
    if (distance < Infinity) return [{ family, style: "", distance }];
    return family.styles
      .map((style) => ({ family, style, distance: distanceOf(`${family.name} ${style}`, typed) }))
      .filter((match) => match.distance < Infinity);
  }
  return families.flatMap(matchesIn).sort((one, other) => one.distance - other.distance);
}
