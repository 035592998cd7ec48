// Giving a work the files that it uses.
import { call, Refusal } from "../api.js";
import { change, recordFile, work } from "../work.js";

/**
 * @typedef {import("../work.js").Work} Work
 * @typedef {import("../work.js").Holder} Holder
 * @typedef {{ name: string, key: string }} Upload
 */

const MOST_MIB = 64;
const OF_ONE_FONT = ["variations", "instance", "font_index", "weight", "italic"];

/** Throws a Refusal if a file is too large to send. @param {File} file @param {number} mostMiB */
export function checkSize(file, mostMiB) {
  if (file.size > mostMiB * 2 ** 20)
    throw new Refusal(`“${file.name}” is over ${mostMiB} MiB, the most that the studio takes.`);
}

/**
 * Returns a file's content. Sending a folder, or a file that has gone, would fail as if the server
 * had stopped.
 * @param {File} file
 */
export async function contentOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Refusal(`“${file.name}” cannot be read. If it is a folder, drop the files in it.`);
  }
}

/** Sends a file to the store. @param {File} file @returns {Promise<Upload>} */
export async function upload(file) {
  checkSize(file, MOST_MIB);
  if (file.size === 0) throw new Refusal(`“${file.name}” is empty. Choose another file.`);
  return call(`upload?name=${encodeURIComponent(file.name)}`, await contentOf(file));
}

/** Returns whether a work names a file anywhere. @param {Work} named @param {string} name */
export function mentions(named, name) {
  const values = [...Object.values(named.options), ...Object.values(named.picture)].flat();
  const cells = Object.values(named.table?.edits ?? {}).flatMap(Object.values);
  const markup = named.options.markup ? named.text : "";
  const words = [...values, ...cells, markup, named.table?.typed, named.table?.file].join("\n");
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(^|[\\s,;"'/\\\\])${literal}($|[\\s,;"'])`).test(words);
}

/**
 * Returns the name for an upload in a work: its own, unless that means another file there.
 * @param {Work} target
 * @param {Upload} upload
 */
export function nameIn(target, { name, key }) {
  let free = name;
  const isTaken = () => (target.files[free] ?? key) !== key && mentions(target, free);
  for (let number = 2; isTaken(); number++) free = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return free;
}

/** Records a file in the work, and returns the name by which options know it. @param {File} file */
export async function addFile(file) {
  const uploaded = await upload(file);
  const name = nameIn(work(), uploaded);
  recordFile(name, uploaded.key);
  return name;
}

/**
 * Makes an upload the value of an option in a draft of the work.
 * @param {Work} draft
 * @param {Holder} holder
 * @param {string} option
 * @param {Upload} uploaded
 */
export function give(draft, holder, option, uploaded) {
  const before = draft[holder][option];
  const others = option === "fallback" && Array.isArray(before) ? before : [];
  draft[holder][option] = others;
  const name = nameIn(draft, uploaded);
  draft.files[name] = uploaded.key;
  draft[holder][option] = [...others.filter((other) => other !== name && other !== "none"), name];
  // The font that a design is waiting for keeps the style that the design gives it.
  const isAwaited = `${before}` === name && !(name in work().files);
  if (option === "font" && !isAwaited) for (const key of OF_ONE_FONT) delete draft.options[key];
}

/**
 * Makes a file the value of an option, as one step to undo.
 * @param {Holder} holder
 * @param {string} option
 * @param {File} file
 */
export async function attach(holder, option, file) {
  const uploaded = await upload(file);
  change(null, (draft) => give(draft, holder, option, uploaded));
}
