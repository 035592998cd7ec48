// Work on the piece itself: an overlay of dimensions, grips and marks, and a list of findings.
import { call, Refusal, Stopped } from "../api.js";
import { $, element } from "../dom.js";
import { isDrawn } from "../download/formats.js";
import { onDrawn, onPreview, whenIdle } from "../view/view.js";
import { onChange, work } from "../work.js";
import { drawDimensions, labels, lines } from "./dimensions.js";
import { svg } from "./drawing.js";
import { doubtFindings, showFindings, startFindings } from "./findings.js";
import * as handles from "./handles.js";
import { drawMarks, marks, setMarks } from "./marks.js";

/** @typedef {import("./findings.js").Finding} Finding */

const toggle = element(
  "button",
  { ariaPressed: "true", title: "Show the size, the handles and thin places on the piece" },
  "Guides",
);
const tool = element("div", { className: "view-group" }, toggle);

/** The size and the bounds of what the view shows. @type {{ size?: number[] | null, bounds?: number[][] | null }} */
let shown = {};
let stageSize = [0, 0];
let asking = new AbortController();

function draw() {
  const isPicture = isDrawn(work().format);
  tool.hidden = isPicture || !shown.size;
  $("#overlay").hidden = tool.hidden || toggle.ariaPressed === "false";
  const { size, bounds } = shown;
  if ($("#overlay").hidden || !size || !bounds) return;
  drawDimensions(shown, stageSize);
  handles.drawHandles((bounds[1][0] - bounds[0][0]) / size[0]);
  drawMarks();
}

/** @param {Finding[]} findings @param {boolean} isComplete */
function show(findings, isComplete) {
  showFindings(findings, isComplete);
  setMarks(findings);
  draw();
}

/** Asks for the handles, then for the findings, and last for their fixes. @param {AbortSignal} signal */
async function examine(signal) {
  await whenIdle();
  const ask = async (/** @type {string} */ path, fixes = false) => {
    const answer = await call(path, { work: work(), fixes }, signal);
    signal.throwIfAborted();
    return answer;
  };
  const piece = await ask("piece");
  handles.setHandles(piece.handles);
  draw();
  if (!piece.isChecked) return show(piece.findings, true);

  /** @type {Finding[]} */
  let findings = [];
  try {
    findings = (await ask("piece/findings")).findings;
    if (findings.length > 0) {
      show([...findings, ...piece.findings], false);
      findings = (await ask("piece/findings", true)).findings;
    }
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Stopped) throw error;
    const problem = error.message; // An empty list would say that all is well.
    findings.push({ kind: "unchecked", problem, advice: "", fix: null, places: [], isNote: true });
  }
  show([...findings, ...piece.findings], true);
}

/** Returns all of a work that its findings depend on. @param {import("../work.js").Work} work */
const designOf = ({ picture, ...design }) => JSON.stringify(design);

let examined = "";

function follow() {
  if (designOf(work()) === examined) return;
  examined = designOf(work());
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  doubtFindings();
  handles.doubtHandles();
  setMarks([]);
  examine(signal).catch((error) => {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    examined = ""; // The view says why. Once it shows a piece again, this is asked again.
    handles.setHandles([]);
    show([], true);
  });
}

export function start() {
  const picture = svg("svg", "piece-drawing");
  picture.ariaHidden = "true";
  picture.append(lines, marks, handles.outlines);
  $("#overlay").append(picture, ...labels, handles.hint, handles.buttons);
  $("#overlay").hidden = tool.hidden = true;
  $("#toolbar").append(tool);
  toggle.onclick = () => {
    toggle.ariaPressed = String(toggle.ariaPressed === "false");
    draw();
  };
  new ResizeObserver(([{ contentRect }]) => {
    stageSize = [contentRect.width, contentRect.height];
  }).observe($("#stage"));

  startFindings();
  handles.listenForClicks();
  onChange(follow);
  onPreview((head) => {
    shown = head;
    follow();
  });
  onDrawn(draw);
}
