// The panel of controls, built from the server's description of the options.
import { chooseFile, element } from "./dom.js";
import { pickFont } from "./fonts.js";

const GROUPS = {
  Block: "Lines and layout",
  Cut: "Laser and plotter",
  Letter: "Letters",
  Mesh: "Separate letters",
  Picture: "Trace a picture",
  Render: "Camera and light",
  Body: "Physics",
  Effect: "Effects (msdf mode)",
  Cutout: "Picture as an object",
  Charset: "Characters",
};

function hexOf(color) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = "#888888";
  pen.fillStyle = color; // which stays as it was if this is no colour
  return pen.fillStyle.startsWith("#") ? pen.fillStyle : "#888888";
}

export class Controls {
  // `app` has `design`, `set(name, value)`, `attach(name, file)` and `attempt(promise)`.
  constructor(panel, app) {
    Object.assign(this, { panel, app, rows: new Map(), open: new Set() });
  }

  build(name, tab) {
    const { design } = this.app;
    const byName = new Map(tab.controls.map((control) => [control.name, control]));
    const rest = Map.groupBy(
      tab.controls.filter(({ name }) => name === "variations" || !tab.first.includes(name)),
      ({ group }) => group,
    );
    this.rows.clear();
    this.reveal = new Map();
    this.axes = element("div");
    this.shownAxes = "";
    const first = tab.first.map((name) =>
      name === "variations" ? this.axes : this.row(byName.get(name)),
    );
    if (design.table !== null) first.unshift(this.table());
    if (design.text !== null)
      first.unshift(
        this.area(
          "text",
          "Text",
          2,
          design.table !== null && "{name} takes the table's column of that name.",
        ),
      );
    const groups = [...rest].map(([group, controls]) => {
      const changed = controls.filter(({ name }) => name in design.options).length;
      const details = element(
        "details",
        {},
        element(
          "summary",
          {},
          GROUPS[group] ?? group,
          changed && element("span", {}, ` · ${changed} set`),
        ),
      );
      const fill = () => {
        this.open[details.open ? "add" : "delete"](name + group);
        if (details.open && details.children.length < 2)
          details.append(...controls.map((control) => this.row(control, true)));
      };
      const show = () => ((details.open = true), fill());
      details.ontoggle = fill;
      for (const control of controls) this.reveal.set(control.name, show);
      if (this.open.has(name + group)) show();
      return details;
    });
    this.panel.replaceChildren(...first, ...groups);
  }

  frame(name, title, input, extras, help, wide) {
    const error = element("p", { className: "error", id: `${name}-error`, role: "alert" });
    input.id = name === "text" ? name : `option-${name}`;
    input.setAttribute("aria-describedby", error.id);
    const label = element("label", { htmlFor: input.id }, title);
    const row = element(
      "div",
      { className: wide ? "control wide" : "control" },
      label,
      element("div", { className: "row" }, input, ...extras),
      help && element("small", {}, help),
      error,
    );
    this.rows.set(name, { input, error });
    return row;
  }

  area(name, title, rows, help, ...extras) {
    const input = element("textarea", {
      rows,
      dir: "auto",
      spellcheck: false,
      value: this.app.design[name],
      oninput: () => this.app.set(name, input.value),
    });
    return this.frame(name, title, input, extras, help, true);
  }

  table() {
    const file = this.app.design.table_file;
    const button = file
      ? element("button", { onclick: () => this.app.set("table_file", null, true) }, "Remove")
      : this.uploader("table_file", "a spreadsheet");
    const row = this.area(
      "table",
      "Table",
      file ? 1 : 5,
      !file && "Type or paste rows under a heading, or drop a CSV, XLSX, ODS or XLS file.",
      button,
    );
    if (file) Object.assign(row.querySelector("textarea"), { value: file, readOnly: true });
    return row;
  }

  uploader(name, what) {
    const onclick = async () => this.app.attach(name, await chooseFile());
    return element(
      "button",
      { onclick, ariaLabel: `Upload ${what}`, title: "Upload a file, or drop one here" },
      "↑",
    );
  }

  row(control, explained) {
    const { name, type, repeats } = control;
    const title = name.replaceAll("_", " ");
    const given = this.app.design.options[name];
    const value = Array.isArray(given) ? given.join("; ") : "";
    const set = (text) =>
      this.app.set(
        name,
        text === "" ? undefined : repeats ? text.split(/\s*;\s*/).filter(Boolean) : [text],
      );
    const extras = [];
    let input = element("input", {
      type: "text",
      value,
      placeholder: control.default || (control.upload ? "drop a file" : ""),
      spellcheck: false,
      dir: "auto",
      oninput: () => set(input.value),
    });
    if (type === "switch") {
      const usual = control.default === "true";
      input = element("input", {
        type: "checkbox",
        checked: given ?? usual,
        onchange: () =>
          this.app.set(
            name,
            input.checked === usual && control.default.length < 6 ? undefined : input.checked,
          ),
      });
    } else if (type === "choice") {
      const usual = control.choices.includes(control.default) ? control.default : "";
      const choices = [...new Set([usual, ...control.choices, value || usual])];
      input = element(
        "select",
        { onchange: () => set(input.value === usual ? "" : input.value) },
        ...choices.map((choice) => new Option(choice || control.default || "none", choice)),
      );
      input.value = value || usual;
    } else if (type === "number") {
      const step =
        name === "letter_spacing"
          ? 0.01
          : /size$|diameter|width|radius|arc|angle|yaw|pitch/.test(name)
            ? 1
            : control.step;
      input.inputMode = "decimal";
      input.role = "spinbutton";
      input.onkeydown = (event) => {
        const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!sign) return;
        event.preventDefault();
        set(
          (input.value = String(
            +((parseFloat(input.value || control.default) || 0) + sign * step).toFixed(4),
          )),
        );
      };
      input.oninput = () => set(input.value.trim().replace(/^(-?\d+),(\d{1,2})$/, "$1.$2"));
      if (control.slides)
        extras.push(
          element("input", {
            type: "range",
            min: 0,
            max: 1,
            step: 0.01,
            value: value || +(name === "opacity"),
            ariaLabel: `Slide ${title}`,
            oninput: (event) => set((input.value = event.target.value)),
          }),
        );
    } else if (type === "color") {
      const oninput = () => set((input.value = swatch.value));
      const swatch = element("input", { type: "color", ariaLabel: `Pick ${title}`, oninput });
      const follow = () => (swatch.value = hexOf(input.value || control.default));
      input.addEventListener("input", follow);
      follow();
      extras.push(swatch);
    } else if (type === "font") {
      const choose = async () => {
        const face = await pickFont();
        if (face) this.app.setFont(face);
      };
      extras.push(
        element("button", { onclick: () => this.app.attempt(choose()), id: "browse" }, "Browse"),
      );
    }
    input.title = control.help;
    if (control.upload) extras.push(this.uploader(name, `a file as ${title}`));
    const row = this.frame(name, title, input, extras, explained && control.help);
    if (control.upload) row.dataset.takes = name;
    return row;
  }

  // Sliders for a variable font. They are left alone while one is in use.
  showAxes(axes) {
    const key = JSON.stringify(axes.map(({ value, ...axis }) => axis));
    const box = this.rows.get("variations")?.input;
    const typed = (this.app.design.options.variations ?? []).join();
    if (box && box !== document.activeElement) box.value = typed;
    if (key === this.shownAxes && this.axes.contains(document.activeElement)) return;
    this.shownAxes = key;
    const sliders = axes.map(({ tag, name, minimum, maximum, value }) => {
      const shown = element("output", {}, String(+value.toFixed(1)));
      const oninput = ({ target }) => {
        const others = (this.app.design.options.variations ?? [])
          .join()
          .split(",")
          .filter((pair) => pair && !pair.startsWith(`${tag.trim()}=`));
        this.app.set("variations", [
          [...others, `${tag.trim()}=${(shown.value = target.value)}`].join(),
        ]);
      };
      const step = maximum - minimum > 20 ? 1 : 0.1;
      const input = element("input", { type: "range", min: minimum, max: maximum, step, oninput });
      input.value = value;
      return this.frame(`axis-${tag.trim()}`, name, input, [shown]);
    });
    this.axes.replaceChildren(...sliders);
  }

  // Shows a message beside its control, and no other. Is there such a control?
  complain(name, message) {
    if (name && !this.rows.has(name)) this.reveal.get(name)?.();
    for (const [own, { input, error }] of this.rows) {
      const text = own === name ? message : "";
      if (error.textContent === text) continue;
      error.textContent = text;
      if (text) error.scrollIntoView({ block: "nearest" });
      input.ariaInvalid = text ? "true" : null;
    }
    return this.rows.has(name);
  }
}
