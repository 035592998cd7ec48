// The control for the size of the bed onto which a batch is packed.
import { element } from "../dom.js";
import { setOption, work } from "../work.js";
import { state } from "./state.js";

const OTHER = "other";
const BEDS = {
  print: ["180x180", "220x220", "250x210", "256x256", "300x300", "350x350"],
  cut: ["300x200", "400x400", "495x279", "600x300", "600x400", "900x600"],
};

const choice = element("select", { ariaLabel: "Pack onto", onchange: choose });
const sides = ["Bed width", "Bed depth"].map((ariaLabel) =>
  element("input", { type: "number", min: "10", step: "any", ariaLabel, oninput: resize }),
);
const own = element("span", { className: "sides" }, sides[0], "×", sides[1], "mm");
export const control = element("div", { className: "bed" }, choice, own);

/** Whether the user has asked to type a size. The boxes then stay, even at a size in the list. */
let isTyped = false;

function choose() {
  isTyped = choice.value === OTHER;
  if (!isTyped) setOption("batch", "pack", choice.value ? [choice.value] : undefined);
  else if (!work().batch.pack) setOption("batch", "pack", [BEDS.print[1]]);
  draw();
}

function resize() {
  isTyped = true;
  if (sides.every((side) => side.valueAsNumber > 0))
    setOption("batch", "pack", [sides.map((side) => side.value).join("x")]);
}

/** @param {"print" | "cut"} kind */
function offer(kind) {
  const noun = kind === "cut" ? "Sheets" : "Plates";
  /** @param {string} value @param {string} words */
  const option = (value, words) => element("option", { value }, words);
  choice.dataset.kind = kind;
  choice.replaceChildren(
    option("", "A file for each piece"),
    ...BEDS[kind].map((bed) => option(bed, `${noun} of ${bed.replace("x", " × ")} mm`)),
    option(OTHER, `${noun} of another size`),
  );
}

export function draw() {
  const { batch } = work();
  const kind = state.listing?.isCut ? "cut" : "print";
  if (choice.dataset.kind !== kind) offer(kind);
  const bed = Array.isArray(batch.pack) ? batch.pack[0] : "";
  const isOther = bed !== "" && (isTyped || !BEDS[kind].includes(bed));
  choice.value = isOther ? OTHER : bed;
  own.hidden = !isOther;
  control.hidden = !state.listing?.canPack;
  if (own.contains(document.activeElement)) return;
  const lengths = bed.split(/[x×]/i).map((length) => length.trim());
  for (const [nth, side] of sides.entries()) side.value = lengths[nth] ?? "";
}
