// New, Recent, Open and Save, and the work that the studio starts on.
import { call, Stopped } from "../api.js";
import { $, element } from "../dom.js";
import { setTheme } from "../header.js";
import { attempt, notify } from "../messages.js";
import { workOf } from "../work.js";
import * as dropping from "./dropping.js";
import * as keeper from "./keeper.js";
import * as outbox from "./outbox.js";
import { showRecent } from "./recent.js";
import { save } from "./saving.js";
import { read, write } from "./storage.js";

const TABS = "glyphcast-studio-1"; // A design for each tab. It is read, and never changed.
const THEME_TAKEN = "glyphcast-theme-carried-over";

const FIRST = workOf({
  make: "sign",
  text: "Olivia",
  options: {
    font: ["Pacifico"],
    size: ["20"],
    outline_offset: ["0.1"], // It closes the gaps that a nozzle could not print.
    margin: ["2"],
    hole: ["4"],
    color: ["#ff6b8b"],
    layers: ["1.4:white"],
    plate_color: ["#0f8b8d"],
  },
});

function startAfresh() {
  keeper.open(workOf(FIRST));
  const box = document.querySelector("#words textarea");
  if (!(box instanceof HTMLTextAreaElement)) return;
  box.focus();
  box.select();
}

/** Asks for a design, with which the files that it uses may be chosen too. */
function chooseFiles() {
  const input = element("input", { type: "file", multiple: true });
  input.onchange = () => attempt(dropping.receive([...(input.files ?? [])]));
  input.click();
}

/** Returns the words that say whether the work is safe. */
function stateLabel() {
  const label = element("small", { className: "keeping-state" });
  let lastProblem = "";
  outbox.onState(({ isWaiting, problem }) => {
    const words = isWaiting ? "Keeping" : "Kept";
    label.textContent = problem ? "Not kept yet" : words;
    label.dataset.state = problem ? "failed" : words.toLowerCase();
    label.title = problem?.message ?? "Your design is kept on this computer, under Recent.";
    const isNews = problem && problem.message !== lastProblem;
    // The view says it when the server has stopped.
    if (isNews && !(problem instanceof Stopped)) notify(`Not kept yet: ${problem.message}`);
    lastProblem = problem?.message ?? "";
  });
  return label;
}

/** Hands the server what only this browser has. */
async function catchUp() {
  const tabs = read("localStorage", TABS);
  if (tabs?.tabs) {
    const isThemeNew = tabs.theme && !read("localStorage", THEME_TAKEN);
    if (isThemeNew && write("localStorage", THEME_TAKEN, true)) setTheme(tabs.theme);
    await attempt(call("kept/carry-over", tabs));
  }
  outbox.adoptUnsent();
  await outbox.flush();
}

function addButtons() {
  /** @param {string} name @param {string} title @param {() => unknown} onclick */
  const button = (name, title, onclick) => element("button", { title, onclick }, name);
  $("#keeping").append(
    button("New", "Start another design. This one stays under Recent.", startAfresh),
    button("Recent", "The designs that you have worked on", () => attempt(showRecent())),
    button("Open", "Open a design file (Ctrl-O)", chooseFiles),
    button("Save", "Save the design and its files as one file (Ctrl-S)", () => attempt(save())),
    stateLabel(),
  );
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
    if (!isShortcut || (event.key !== "s" && event.key !== "o")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === "s") attempt(save());
    else chooseFiles();
  });
}

export async function start() {
  addButtons();
  const isResumed = keeper.resume();
  if (!isResumed) {
    await catchUp();
    const answer = await attempt(call("kept/recent", { count: 1 }));
    // The user did not ask for this design, so it stays as it is when they type over it.
    keeper.open(answer?.designs[0]?.work ?? workOf(FIRST));
  }
  keeper.start();
  dropping.start();
  if (isResumed) await catchUp();
}
