// The button Download: it has the file made, shows how far that has come, and can be stopped.
import { call, Refusal, Stopped, send } from "../api.js";
import { element, handOver } from "../dom.js";
import { sentence } from "../messages.js";
import { onChange, work } from "../work.js";

const QUIET_TIME = 400; // ms. A download that is quicker shows no progress.
const POLL_TIME = 250; // ms

/** @param {number} time */
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/**
 * Has the work's file made, hands it to the browser, and returns the warnings that came with it.
 * @param {string} job
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>}
 */
async function fetchFile(job, signal) {
  const response = await send("download", { work: work(), job }, signal);
  const file = await response.blob().catch(() => {
    throw new Stopped("The file did not arrive whole. Download it again.");
  });
  const [, name] = String(response.headers.get("content-disposition")).split("''");
  handOver(file, decodeURIComponent(name));
  return JSON.parse(decodeURIComponent(response.headers.get("x-warnings") ?? "[]"));
}

/** The bar of a download that takes a while, with its own Stop button. */
class Progress {
  words = element("span");
  bar = element("progress", { ariaLabel: "Making the file" });
  stop = element("button", {}, "Stop");
  row = element("div", { className: "download-progress", hidden: true });

  constructor() {
    this.row.append(this.words, this.bar, this.stop);
  }

  /** Shows a job's progress until the signal ends it. @param {string} job @param {AbortSignal} ended */
  async follow(job, ended) {
    this.show({ stage: "Making", done: 0, total: 0 });
    await pause(QUIET_TIME);
    while (!ended.aborted) {
      this.row.hidden = false;
      // If the server has stopped, the download itself says so.
      const answer = await call(`download/progress?job=${job}`).catch(() => null);
      if (answer?.progress && !ended.aborted) this.show(answer.progress);
      await pause(POLL_TIME);
    }
  }

  /** @param {{ stage: string, done: number, total: number }} progress */
  show({ stage, done, total }) {
    const isUnderWay = done < total;
    const count = `${done.toLocaleString()} of ${total.toLocaleString()}`;
    this.words.textContent = isUnderWay ? `${stage}: ${count}` : `${total ? "Making" : stage}…`;
    if (isUnderWay) this.bar.value = done / total;
    else this.bar.removeAttribute("value");
  }
}

/** Returns the button. Its progress and its outcome are shown in `place`. @param {HTMLElement} place */
export function downloadButton(place) {
  const button = element("button", { className: "primary" }, "Download");
  const progress = new Progress();
  const outcome = element("ul", { ariaLabel: "About the download", ariaLive: "assertive" });
  place.append(progress.row, outcome);
  let isRunning = false;

  /** @param {string[]} messages @param {string} className */
  function tell(messages, className = "") {
    const items = messages.map((message) => element("span", {}, sentence(message)));
    outcome.replaceChildren(...items.map((words) => element("li", { className }, words)));
  }

  /** @param {Refusal} refusal */
  function fail(refusal) {
    const isSaid = place.querySelector("li.bad span")?.textContent === sentence(refusal.message);
    tell([isSaid ? "No file was made." : refusal.message], "bad");
  }

  async function run() {
    const job = crypto.randomUUID();
    const ending = new AbortController();
    progress.stop.onclick = () => ending.abort();
    progress.follow(job, ending.signal);
    tell([]);
    try {
      tell(await fetchFile(job, ending.signal));
    } catch (error) {
      if (ending.signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      fail(error);
    } finally {
      ending.abort();
      if (document.activeElement === progress.stop) button.focus();
      progress.row.hidden = true;
    }
  }

  /** A disabled button would lose the focus. @param {boolean} running */
  function setRunning(running) {
    isRunning = running;
    button.ariaDisabled = running ? "true" : null;
  }

  button.onclick = ({ detail }) => {
    if (isRunning || detail > 1) return; // A small file is done before a double-click is.
    setRunning(true);
    run().finally(() => setRunning(false));
  };
  button.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  onChange(() => tell([]));
  return button;
}
