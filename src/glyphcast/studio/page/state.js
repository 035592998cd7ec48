// The design in each tab, its history, and its copy in the browser's storage.
const KEY = "glyphcast-studio-1";
const PAUSE = 800; // ms between changes to one control that are undone as one

export class State {
  constructor(schema) {
    this.schema = schema;
    this.past = [];
    this.future = [];
    this.now = {
      tab: "text",
      tabs: Object.fromEntries(Object.keys(schema.tabs).map((tab) => [tab, this.example(tab)])),
    };
    try {
      const kept = JSON.parse(localStorage.getItem(KEY));
      for (const tab in schema.tabs)
        if (kept.tabs[tab]?.options) Object.assign(this.now.tabs[tab], kept.tabs[tab]);
      if (kept.tab in schema.tabs) this.now.tab = kept.tab;
      this.now.theme = kept.theme;
    } catch {} // nothing is kept yet, or storage is off
  }

  example(tab) {
    const { example, outputs } = this.schema.tabs[tab];
    return structuredClone({
      ...example,
      output: outputs[0].value,
      table: tab === "batch" ? this.schema.table : null,
    });
  }

  get design() {
    return this.now.tabs[this.now.tab];
  }

  // `what` names the control; without one, the change is not a step to undo.
  change(what, edit) {
    if (what && (what !== this.last?.what || performance.now() - this.last.at > PAUSE)) {
      this.past = [...this.past.slice(-200), JSON.stringify(this.now)];
      this.future = [];
    }
    this.last = { what, at: performance.now() };
    edit(this.design, this.now);
    this.keep();
  }

  step(from, to) {
    if (!from.length) return;
    to.push(JSON.stringify(this.now));
    this.now = { ...JSON.parse(from.pop()), theme: this.now.theme };
    this.last = null;
    this.keep();
  }

  keep() {
    try {
      localStorage.setItem(KEY, JSON.stringify(this.now));
    } catch {} // storage is off, or full
  }
}
