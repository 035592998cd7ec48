// The studio: its tabs, toolbar and buttons, tied to the state and the previews.
import { call, download, upload } from "./api.js";
import { Controls } from "./controls.js";
import { $, chooseFile, element } from "./dom.js";
import { Previews } from "./previews.js";
import { State } from "./state.js";
import { Viewer } from "./viewer/viewer.js";

const FACE = ["variations", "instance", "font_index", "weight", "italic"]; // that go with one font
const FLAT_MOTIONS = ["wave", "dissolve", "typewriter"];
// Messages name flags, where the page has controls.
const unflagged = (text) =>
  text.replace(/(?<=\s)--([a-z-]+)/g, (_, flag) => flag.replaceAll("-", " "));
const sentence = (text) => text.charAt(0).toUpperCase() + unflagged(text.slice(1));

const blobs = new Map();
const viewer = new Viewer($("canvas"), blobs, (problem) => ($("#graphics").textContent = problem));
const schema = await call("tabs").catch((error) => {
  $("#problem").textContent = error.message;
  throw error;
});
const state = new State(schema);
const dark = () =>
  (state.now.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) ===
  "dark";

// What the server is sent. A film needs a motion, whether or not the view is moving.
function order() {
  const { design, now } = state;
  const options = { ...design.options };
  if (design.output.startsWith("render")) {
    if (design.moving || /gif|mp4|glb/.test(design.output))
      options.animate = [$("#animation").value];
    const { own } = viewer.orbit;
    if (!options.mode && (own.yaw || own.pitch))
      for (const name of ["yaw", "pitch"]) options[name] = [viewer.orbit.angle(name).toFixed(0)];
    if (own.zoom !== 1)
      options.zoom = [Math.min((options.zoom?.[0] ?? 1) * own.zoom, 100).toPrecision(3)];
  }
  return { ...design, tab: now.tab, options };
}

function previewOrder() {
  const { design, now } = state;
  const { mode, color, background } = design.options;
  const ink = mode && !color && !background && (dark() ? "white" : "black");
  const animate = design.moving && $("#animation").value;
  return { ...design, tab: now.tab, color: ink, pixels: viewer.pixels, animate };
}

function warn(warnings) {
  $("#warnings").replaceChildren(
    ...warnings.map((warning) => element("li", {}, sentence(warning))),
  );
}

function fail({ control, message } = { message: "" }) {
  $("#problem").textContent = controls.complain(control, sentence(message))
    ? ""
    : sentence(message);
}

let shownTab;
function show(head) {
  fail();
  if (head.picture) viewer.show(head.picture);
  if (head.image) {
    URL.revokeObjectURL($("#image").src);
    $("#image").src = URL.createObjectURL(new Blob([blobs.get(head.image)], { type: "image/png" }));
  }
  $("#image").hidden = !head.image;
  $("#hint").hidden = $("canvas").hidden = !!head.image;
  $("#toolbar").classList.toggle("idle", !!head.image);
  $("#stage").style.background = head.background ?? "";
  $("#stage").ariaBusy = !head.final;
  $("#report").textContent = head.report.filter(Boolean).join(" · ");
  shownTab = state.now.tab;
  controls.showAxes(head.axes);
  if (head.final) warn(head.warnings);
}

// The option that is already waiting for this file, as one from a design may be.
const named = (file) =>
  Object.keys(state.design.options).find((name) => state.design.options[name].includes?.(file));

const app = {
  get design() {
    return state.design;
  },
  attempt: (promise) => promise.catch(fail),

  set(name, value, rebuilds) {
    state.change(name, (design) => {
      const holder = ["text", "table", "table_file", "output", "moving"].includes(name)
        ? design
        : design.options;
      if (value === undefined) delete holder[name];
      else holder[name] = value;
    });
    rebuilds ? rebuild() : changed();
  },

  setFont(name) {
    state.change(
      Symbol(),
      ({ options }) => FACE.forEach((key) => delete options[key]) ?? (options.font = [name]),
    );
    rebuild();
    $("#browse").focus();
  },

  async attach(name, file) {
    try {
      const stored = await upload(file);
      if (named(stored)) changed();
      else if (name === "font") app.setFont(stored);
      else app.set(name, name === "table_file" ? stored : [stored], true);
    } catch (error) {
      fail({ control: name, message: error.message });
    }
  },

  async open(file) {
    const {
      tab,
      options: { animate, ...options },
      ...design
    } = await call("open", file);
    state.change(Symbol(), (_, now) => {
      const old = now.tabs[(now.tab = tab)];
      if (old.options.pack) options.pack = old.options.pack;
      if (
        !animate &&
        !old.output.startsWith("render") &&
        old.output.split(".")[0] === design.output.split(".")[0]
      )
        design.output = old.output;
      Object.assign(old, design, { options, motion: animate?.[0], moving: !!animate });
    });
    rebuild();
  },
};
const controls = new Controls($("#controls"), app);
const previews = new Previews(blobs, previewOrder, show, (error) => {
  $("#stage").ariaBusy = false;
  if (shownTab !== state.now.tab) {
    $("#image").hidden = $("canvas").hidden = true;
    $("#report").textContent = "";
  }
  fail(error);
});

function changed() {
  $("#undo").disabled = !state.past.length;
  $("#redo").disabled = !state.future.length;
  $("#stage").ariaBusy = true;
  previews.refresh();
}

function rebuild() {
  const { design, now } = state;
  const tab = schema.tabs[now.tab];
  const focused = document.activeElement.id;
  document.documentElement.style.colorScheme = now.theme ?? "";
  document.body.classList.toggle("dark", dark());
  for (const button of $("#tabs").children) {
    button.ariaSelected = button.value === now.tab;
    button.tabIndex = button.value === now.tab ? 0 : -1;
  }
  controls.build(now.tab, tab);
  $("#output").replaceChildren(...tab.outputs.map(({ name, value }) => new Option(name, value)));
  $("#output").value = design.output;
  $("#modes").hidden = now.tab !== "text";
  $("#mode").value = design.options.mode?.[0] ?? "mesh";
  viewer.playing = $("#animate").checked = !!design.moving;
  $("#animation").value = design.motion ?? schema.animations[0];
  for (const choice of $("#animation").options)
    choice.disabled = $("#mode").value !== "mesh" && !FLAT_MOTIONS.includes(choice.value);
  if ($("#animation").selectedOptions[0].disabled) $("#animation").value = FLAT_MOTIONS[0];
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  changed();
}

function goTo(tab) {
  state.change(null, (_, now) => (now.tab = tab));
  viewer.orbit.reset();
  warn([]);
  rebuild();
}

// A file goes to the control that it is dropped on, or else to where its kind belongs.
function dropped(file, target) {
  const { tab } = state.now;
  const suffix = file.name.toLowerCase().split(".").pop();
  const wanted = named(file.name);
  if (suffix === "toml") return app.attempt(app.open(file));
  // Excel saves its "Unicode Text" as .txt.
  if (/^(csv|tsv|xls[xm]?|ods)$/.test(suffix) || (suffix === "txt" && tab === "batch"))
    return (goTo("batch"), app.attach("table_file", file));
  if (/^(ttf|otf|ttc|otc|woff2?)$/.test(suffix)) return app.attach("font", file);
  const pictures = file.type.startsWith("image/") && { text: "texture", logo: "center" }[tab];
  const usual =
    {
      svg: { text: "path", sign: "plate", batch: "plate" }[tab],
      txt: tab === "atlas" && "text_file",
    }[suffix] ?? pictures;
  const name = target.closest?.("[data-takes]")?.dataset.takes ?? wanted ?? usual;
  if (name) app.attach(name, file);
  else
    fail({
      message: `${file.name} is of no use in this tab. Drop a font, a picture, a table or a design.`,
    });
}

$("#tabs").append(
  ...Object.keys(schema.tabs).map((tab) =>
    element("button", { role: "tab", value: tab, onclick: () => goTo(tab) }, sentence(tab)),
  ),
);
$("#tabs").onkeydown = ({ key, target }) => {
  const next = {
    ArrowRight: target.nextElementSibling ?? $("#tabs").firstElementChild,
    ArrowLeft: target.previousElementSibling ?? $("#tabs").lastElementChild,
  }[key];
  next?.focus();
  next?.click();
};
$("#mode").append(...schema.modes.map((mode) => new Option(mode)));
$("#animation").append(...schema.animations.map((name) => new Option(name)));
$("#mode").onchange = ({ target }) =>
  app.set("mode", target.value === "mesh" ? undefined : [target.value], true);
$("#output").onchange = ({ target }) => app.set("output", target.value);
$("#wires").onchange = ({ target }) => ((viewer.wires = target.checked), viewer.redraw());
$("#animate").onchange = ({ target }) => app.set("moving", target.checked, true);
$("#animation").onchange = ({ target }) => {
  state.change(Symbol(), (design) => Object.assign(design, { motion: target.value, moving: true }));
  rebuild();
};
for (const slider of document.querySelectorAll("[data-angle]")) {
  slider.oninput = () => viewer.orbit.setAngle(slider.dataset.angle, +slider.value);
  $("canvas").addEventListener(
    "drawn",
    () =>
      document.activeElement !== slider &&
      (slider.value = viewer.orbit.angle(slider.dataset.angle)),
  );
}

$("#undo").onclick = () => (state.step(state.past, state.future), rebuild());
$("#redo").onclick = () => (state.step(state.future, state.past), rebuild());
$("#reset").onclick = () => (
  state.change(Symbol(), (_, now) => (now.tabs[now.tab] = state.example(now.tab))),
  rebuild()
);
$("#theme").onclick = () => (
  state.change(null, (_, now) => (now.theme = dark() ? "light" : "dark")),
  rebuild()
);
$("#open").onclick = async () => app.attempt(app.open(await chooseFile()));
$("#save").onclick = () => app.attempt(download("save", order()).then(warn));
async function list() {
  const code = await call("code", order());
  for (const name in code) $(`#${name}`).textContent = code[name];
  $("#listing").showModal();
}
$("#code").onclick = () => app.attempt(list());
for (const button of document.querySelectorAll("[data-copies]"))
  button.onclick = () => navigator.clipboard.writeText($(`#${button.dataset.copies}`).textContent);

let job;
$("#download").onclick = async ({ target }) => {
  if (job) return job.abort();
  job = new AbortController();
  target.textContent = "Making… Stop";
  try {
    const warnings = await download("download", order(), job.signal);
    if (warnings.length) warn(warnings);
  } catch (error) {
    if (!job.signal.aborted) fail(error);
  }
  job = null;
  target.textContent = "Download";
};

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !$("dialog[open]") && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  $(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
});
for (const name of ["dragover", "dragleave", "drop"])
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") for (const file of event.dataTransfer.files) dropped(file, event.target);
  });
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(changed, 300);
});

rebuild();
