// The dialog in which an icon is chosen: a solid shape, an emoji, or a file of the user's.
import { call, Refusal, send } from "../api.js";
import { element } from "../dom.js";
import { addFile } from "../keeping/files.js";
import { Chips, Picker, wordsOf } from "./picker.js";

/**
 * @typedef {object} Icon What studio/icon_list.py says of one.
 * @property {string} icon The emoji, or a shape's name.
 * @property {string} name
 * @property {string} group
 * @property {string} words Others by which a search finds it.
 * @property {boolean} [file] Whether a design holds it as an SVG file.
 */

const SUFFIXES = [".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff"];
const EMOJI = /^(\p{RGI_Emoji}|\p{Extended_Pictographic}\ufe0f?)$/v;

/** @type {IconPicker | undefined} */
let iconPicker;

/**
 * Returns the emoji that the user chooses, or the name of a file that the work now has.
 * @returns {Promise<string | undefined>}
 */
export function pickIcon() {
  iconPicker ??= new IconPicker();
  return iconPicker.open();
}

/** Returns how far an icon is from what was typed. @param {Icon} icon @param {string[]} typed */
function distanceOf(icon, typed) {
  const name = wordsOf(icon.name);
  const words = [...name, ...wordsOf(icon.words)];
  if (name.join() === typed.join()) return 0;
  if (typed.every((word) => words.includes(word) || words.includes(word.replace(/s$/, ""))))
    return 1;
  return typed.every((word) => words.some((own) => own.startsWith(word))) ? 2 : Infinity;
}

/** Returns the icons that a search finds, the closest first. @param {Icon[]} icons @param {string} search */
function found(icons, search) {
  if (EMOJI.test(search))
    return icons.filter(({ icon }) => icon.codePointAt(0) === search.codePointAt(0));
  const typed = wordsOf(search);
  return icons
    .map((icon) => ({ icon, distance: distanceOf(icon, typed) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((one, other) => one.distance - other.distance)
    .map(({ icon }) => icon);
}

class IconPicker {
  /** @type {Icon[]} */
  icons = [];
  /** @type {Chips | undefined} */
  groups;
  /** @type {string | undefined} */
  chosen;

  constructor() {
    this.picker = new Picker({
      title: "Choose an icon",
      searchName: "Search icons",
      picturePath: "icon-picture",
      pageLength: 120,
      fileButton: "Use your own…",
      fileHint: "Or drop an SVG or a picture here.",
      accept: SUFFIXES.join(),
      takeFile: (file) => this.takeFile(file),
      refill: () => this.refill(),
    });
    this.picker.list.classList.add("picker-icons");
  }

  async open() {
    this.chosen = undefined;
    await this.picker.open(() => this.load());
    return this.chosen;
  }

  async load() {
    if (this.groups) return;
    this.icons = (await call("icons")).icons;
    const names = [...new Set(this.icons.map((icon) => icon.group))];
    this.groups = new Chips("Kind of icon", names, () => {
      this.picker.search.value = "";
      this.refill();
    });
    this.picker.filters.replaceChildren(this.groups.element);
  }

  refill() {
    const search = this.picker.search.value.trim();
    const inGroup = this.icons.filter((icon) => icon.group === this.groups?.chosen);
    const icons = search ? found(this.icons, search) : inGroup;
    this.picker.filters.classList.toggle("is-passed-over", Boolean(search));
    const tiles = icons.map((icon) => () => this.tile(icon));
    this.picker.fill(tiles, "No icon has that name. Try another word, or use your own picture.");
  }

  /** @param {Icon} icon */
  tile(icon) {
    const name = icon.name[0].toUpperCase() + icon.name.slice(1) + (icon.file ? " shape" : "");
    const onclick = () => this.picker.attempt(() => this.choose(icon));
    const picture = this.picker.pictures.frame({ icon: icon.icon });
    return element("button", { ariaLabel: name, title: name, tabIndex: -1, onclick }, picture);
  }

  /** @param {Icon} icon */
  async choose({ icon, file }) {
    if (!file) return this.finish(icon);
    const svg = await (await send("icon-file", { icon })).blob();
    await this.takeFile(new File([svg], `${icon}.svg`));
  }

  /** @param {File} file */
  async takeFile(file) {
    if (!SUFFIXES.some((suffix) => file.name.toLowerCase().endsWith(suffix)))
      throw new Refusal(`An icon is an SVG or a picture, and ${file.name} is neither.`);
    this.finish(await addFile(file));
  }

  /** @param {string} icon */
  finish(icon) {
    this.chosen = icon;
    this.picker.close();
  }
}
