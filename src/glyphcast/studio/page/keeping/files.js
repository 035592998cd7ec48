// Giving a work the files that it uses.
import { call } from "../api.js";
import { change } from "../work.js";

/** @typedef {{ name: string, key: string }} Upload */

/** Sends a file to the store. @param {File} file @returns {Promise<Upload>} */
export function upload(file) {
  return call(`upload?name=${encodeURIComponent(file.name)}`, file);
}

/** Records a file in the work, and returns the name by which options know it. @param {File} file */
export async function addFile(file) {
  const { name, key } = await upload(file);
  change(null, (draft) => {
    draft.files[name] = key;
  });
  return name;
}

/**
 * Makes a file the value of an option, as one step to undo.
 * @param {import("../work.js").Holder} holder
 * @param {string} option
 * @param {File} file
 */
export async function attach(holder, option, file) {
  const { name, key } = await upload(file);
  change(null, (draft) => {
    draft.files[name] = key;
    draft[holder][option] = [name];
  });
}
