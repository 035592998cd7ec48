// Files that are dropped on the page, or chosen with Open. Each goes to where its kind belongs.
import { call, Refusal } from "../api.js";
import { useTable } from "../batch/batch.js";
import { element } from "../dom.js";
import { attempt, notify } from "../messages.js";
import { change, work } from "../work.js";
import { addFile, attach, give, mentions, upload } from "./files.js";
import { openFile } from "./saving.js";

/** @typedef {import("../work.js").Holder} Holder */

const HOLDERS = ["options", "picture", "batch"];
const KINDS = {
  design: /\.(toml|glyphcast|glyphcast\.zip)$/i,
  font: /\.(ttf|otf|ttc|otc|woff2?)$/i,
  drawing: /\.svgz?$/i,
  picture: /\.(png|jpe?g|gif|webp|bmp|tiff?|avif|ico)$/i,
  panorama: /\.(hdr|exr)$/i,
  model: /\.(stl|3mf|obj|ply|glb)$/i,
  table: /\.(csv|tsv|xlsx|xlsm|xls|ods)$/i,
  text: /\.txt$/i,
};

/**
 * The options that each kind of file may fill, the likeliest first, and what it is then called.
 * @type {Record<string, Record<string, string>>}
 */
const PLACES = {
  font: { font: "the font" },
  drawing: { center: "the middle", icon: "the icon", image: "the shape, in place of the text" },
  picture: {
    center: "the middle",
    icon: "the icon",
    texture: "the letters' pattern",
    image: "the shape, in place of the text",
  },
  text: { text_file: "the list of characters" },
};

// A model sets its own scale, so the text's size stays behind.
const CARRIED_ONTO_MODELS = ["font", "font_index", "instance", "variations", "weight", "italic"];

/** @param {File} file */
function kindOf(file) {
  return Object.entries(KINDS).find(([, suffix]) => suffix.test(file.name))?.[0] ?? "";
}

/** Returns whether the work names this file, and does not have it. @param {string} name */
function isAwaited(name) {
  return !(name in work().files) && mentions(work(), name);
}

/** Starts to emboss the text on a model. @param {File} file */
async function emboss(file) {
  const uploaded = await upload(file);
  change(null, (draft) => {
    if (draft.make !== "emboss") {
      const { options } = draft;
      const carried = CARRIED_ONTO_MODELS.filter((name) => name in options);
      if (draft.make === "logo") draft.text = `${options.top ?? draft.text}`;
      draft.options = Object.fromEntries(carried.map((name) => [name, options[name]]));
      Object.assign(draft, { make: "emboss", picture: {}, format: ".stl" });
    }
    for (const name of ["at", "toward", "up"]) delete draft.options[name];
    delete draft.picture.camera;
    give(draft, "options", "onto", uploaded);
  });
}

/** Gives a file to the first option of the product that takes its kind. @param {File} file */
async function place(file) {
  const kind = kindOf(file);
  const { names } = await call(`option-names?make=${encodeURIComponent(work().make)}`);
  const found = Object.entries(PLACES[kind] ?? {}).find(([option]) => names.includes(option));
  if (found) {
    await attach("options", found[0], file);
    notify(`“${file.name}” is now ${found[1]}.`);
  } else if (kind === "text") {
    await useTable(file);
  } else if (kind) {
    throw new Refusal(`This design has no place for “${file.name}”. Choose another card first.`);
  } else {
    throw new Refusal(
      `The studio cannot use “${file.name}”. It takes fonts, pictures, SVG drawings, models, ` +
        "spreadsheets and designs.",
    );
  }
}

/** @param {File} file @param {string} [takes] The holder and the option that it was dropped on. */
async function use(file, takes) {
  const kind = kindOf(file);
  const [holder, option] = takes?.split(".") ?? [];
  if (HOLDERS.includes(holder)) await attach(/** @type {Holder} */ (holder), option, file);
  else if (isAwaited(file.name.normalize())) await addFile(file);
  else if (kind === "table") await useTable(file);
  else if (kind === "model") await emboss(file);
  else if (kind === "panorama") await attach("picture", "environment", file);
  else await place(file);
}

/**
 * Puts files to use. A design opens first, and takes those of the others that it names.
 * @param {File[]} files
 * @param {string} [takes]
 */
export async function receive(files, takes) {
  const designs = files.filter((file) => kindOf(file) === "design");
  const others = files.filter((file) => !designs.includes(file));
  /** @type {string[]} */
  let missing = [];
  for (const design of designs) missing = await openFile(design);
  for (const file of others) await attempt(use(file, designs.length > 0 ? undefined : takes));

  const awaited = missing.filter(isAwaited).map((name) => `“${name}”`);
  const them = awaited.length > 1 ? "them" : "it";
  if (awaited.length > 0)
    notify(`This design uses ${new Intl.ListFormat("en").format(awaited)}. Drop ${them} here.`);
}

/** Returns the control under the pointer that takes a file. @param {DragEvent} event */
function takerOf({ target }) {
  const taker = target instanceof Element ? target.closest("[data-takes]") : null;
  return taker instanceof HTMLElement ? taker : null;
}

export function start() {
  const words = "Drop a font, a picture, a model, a spreadsheet or a design";
  const hint = element("div", { className: "keeping-drop", hidden: true }, element("p", {}, words));
  document.body.append(hint);
  /** @type {HTMLElement | null} */
  let marked = null;

  /** @param {boolean} isDragging @param {HTMLElement | null} taker */
  function mark(isDragging, taker) {
    marked?.classList.remove("keeping-taker");
    marked = taker;
    marked?.classList.add("keeping-taker");
    hint.hidden = !isDragging || taker !== null;
  }

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true, takerOf(event));
  });
  addEventListener("dragleave", () => mark(false, null));
  addEventListener("drop", () => mark(false, null), { capture: true });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return; // A picker takes its own.
    event.preventDefault();
    attempt(receive(files, takerOf(event)?.dataset.takes));
  });
}
