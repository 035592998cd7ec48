// Keeps the preview up with the design. Typing never waits: one quick request is under way at a
// time, the latest design follows it, and the exact solid is asked for once the typing pauses.
import { call } from "./api.js";
import { unpack } from "./viewer/packet.js";

const PAUSE = 250; // ms
const KEPT_BYTES = 96 * 2 ** 20;

export class Previews {
  // `order()` gives the request; `show` takes each reply, and `fail` each error.
  constructor(blobs, order, show, fail) {
    Object.assign(this, { blobs, order, show, fail, version: 0, busy: false });
  }

  async refresh() {
    this.version++;
    clearTimeout(this.timer);
    this.exact?.abort();
    if (this.busy) return;
    this.busy = true;
    let head, version;
    while (version !== this.version) {
      version = this.version;
      this.trim();
      head = await this.ask(false);
    }
    this.busy = false;
    if (head && !head.final)
      this.timer = setTimeout(
        () => this.ask(true, (this.exact = new AbortController()).signal),
        PAUSE,
      );
  }

  async ask(exact, signal) {
    const [order, version] = [this.order(), this.version];
    try {
      const response = await call(
        "preview",
        { ...order, exact, have: [...this.blobs.keys()] },
        signal,
      );
      const head = unpack(await response.arrayBuffer(), this.blobs);
      // A quick reply is newer than what is shown, even if more has been typed since.
      if (version !== this.version && (exact || order.tab !== this.order().tab)) return;
      this.shown = head.picture ?? this.shown;
      this.show(head);
      return head;
    } catch (error) {
      if (version !== this.version) return;
      this.fail(error);
      if (error.stopped) this.timer = setTimeout(() => this.refresh(), 2000);
    }
  }

  // Forgets the blobs that are not on show, when they are many.
  trim() {
    const bytes = [...this.blobs.values()].reduce((sum, blob) => sum + blob.length, 0);
    if (bytes < KEPT_BYTES && this.blobs.size < 2000 + Object.keys(this.shown?.items ?? {}).length)
      return;
    const used = new Set(JSON.stringify(this.shown ?? null).match(/[0-9a-f]{20}/g));
    for (const name of this.blobs.keys()) if (!used.has(name)) this.blobs.delete(name);
  }
}
