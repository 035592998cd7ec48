// Save and Open: a design as one file of the user's own.
import { call, send } from "../api.js";
import { handOver } from "../dom.js";
import { notify } from "../messages.js";
import { work } from "../work.js";
import { checkSize, contentOf } from "./files.js";
import { keep, open } from "./keeper.js";

const MOST_MIB = 256;

export async function save() {
  const response = await send("save", { work: work() });
  const name = decodeURIComponent(response.headers.get("x-file-name") ?? "design.toml");
  handOver(await response.blob(), name);
}

/**
 * Opens a design file, and returns the names of the files that it uses but does not hold.
 * @param {File} file
 * @returns {Promise<string[]>}
 */
export async function openFile(file) {
  checkSize(file, MOST_MIB);
  const opened = await call(`open?name=${encodeURIComponent(file.name)}`, await contentOf(file));
  open(opened.work);
  keep();
  if (opened.notes.length > 0) notify(opened.notes.join(" "));
  return opened.missing;
}
