// The panel: the words of the work, and the controls of its product.
import { Refusal } from "../api.js";
import { $, element } from "../dom.js";
import { showProblemsWith } from "../messages.js";
import { onPreview } from "../view/view.js";
import { onChange, work } from "../work.js";
import { isLoaded, load, plainly } from "./catalog.js";
import { PALETTE } from "./colors.js";
import { follow } from "./compounds.js";
import { Panel } from "./panel.js";
import { isInSight, relax, steadily } from "./steady.js";
import { complainOfWords, showWords } from "./words.js";

const RETRY = 2000; // ms after which a server that did not answer is asked again

const search = element("input", { type: "search", ariaLabel: "Find a setting" });
const holder = element("div");
/** @type {Panel | null} */
let panel = null;
/** @type {{ name: string | null, message: string }} */
let problem = { name: null, message: "" };
let isAsking = false;
let isStale = false;

/** Returns the panel, unless it is still that of another product. */
const livePanel = () => (isLoaded() && panel?.make === work().make ? panel : null);

function refresh() {
  steadily(() => {
    showWords();
    if (isLoaded() && !livePanel()) {
      search.value = "";
      panel = new Panel();
      holder.replaceChildren(panel.node);
      if (!$("#panel").contains(document.activeElement)) $("#panel").scrollTop = 0;
      relax();
      complain();
    }
    holder.inert = !livePanel();
    livePanel()?.refresh();
  });
}

/** Asks the server how the controls stand, one request at a time. */
async function ask() {
  isStale = true;
  if (isAsking) return;
  isAsking = true;
  $("#controls").ariaBusy = "true";
  try {
    while (isStale) {
      isStale = false;
      await load();
      if (isStale) refresh();
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.control === null) setTimeout(ask, RETRY); // The view says what is wrong.
  } finally {
    isAsking = false;
    refresh();
    $("#controls").ariaBusy = "false";
  }
}

/** Shows the problem beside its control, and returns whether that can be seen. */
function complain() {
  const message = plainly(problem.message);
  const words = complainOfWords(problem.name, message);
  const control = livePanel()?.complain(words ? null : problem.name, message);
  const node = words ?? control;
  return node !== undefined && (node.contains(document.activeElement) || isInSight(node));
}

/** Returns all of a work on which the state of its controls depends. @param {import("../work.js").Work} work */
const settingsOf = ({ text, table, ...rest }) => JSON.stringify([rest, table === null]);

export function start() {
  search.placeholder = "Find a setting";
  search.oninput = () => {
    if (panel) panel.query = search.value.trim();
    refresh();
  };
  const colors = Object.values(PALETTE).map((hex) => new Option("", hex));
  const palette = element("datalist", { id: "palette" }, ...colors);
  $("#controls").append(search, holder, palette);
  $("#controls").addEventListener("settled", () => setTimeout(refresh));
  $("#panel").addEventListener("pointerleave", () => {
    if (!$("#panel").contains(document.activeElement)) relax();
  });
  showWords(true);

  onChange((now, before) => {
    if (now.make !== before.make) follow({});
    if (!isLoaded() || settingsOf(now) !== settingsOf(before)) {
      ask();
      refresh();
    } else {
      showWords();
      livePanel()?.refreshOnly(["picture.look"]);
    }
  });
  onPreview((head) => {
    const haveOthersCome = follow(head);
    if (haveOthersCome) refresh();
    else livePanel()?.refreshOnly(["@size", "@axes"]);
  });
  showProblemsWith((name, message) => {
    if (!message && !problem.message) return false;
    problem = { name, message };
    let isSeen = false;
    steadily(() => {
      isSeen = complain();
    });
    return isSeen;
  });
}
