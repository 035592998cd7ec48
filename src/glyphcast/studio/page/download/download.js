// The corner of the page from which the work leaves: its format, its file and its code.
import { $, element } from "../dom.js";
import { followCaveats } from "./caveats.js";
import { formatChoice } from "./choice.js";
import { codeButton } from "./code.js";
import { downloadButton } from "./job.js";

export function start() {
  const notes = element("div", { className: "download-notes" });
  const download = downloadButton(notes);
  const controls = element("div", { className: "download-controls" });
  controls.append(codeButton(), formatChoice(), download);
  $("#download").append(notes, controls);
  followCaveats(notes);
}
