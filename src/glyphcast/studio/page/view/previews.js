// Keeps the preview up with the work. Typing never waits: one quick request is under way at a
// time, the latest work follows it, and the exact preview is asked for once the typing pauses.
/** @import { Blobs, Picture } from "../../../rendering/viewer/packet.js" */
/** @import { Work } from "../work.js" */
import { unpack } from "../../../rendering/viewer/packet.js";
import { Stopped, send } from "../api.js";

/**
 * @typedef {object} Placing The camera's part of a preview. Matrices are (4, 4), by rows.
 * @property {number | null} fit The zoom at which it frames the subject, or null if it is fixed.
 * @property {number[][]} from_piece From the piece's coordinates to the stage.
 * @property {number[][]} to_piece
 *
 * @typedef {object} Solid What the viewer draws.
 * @property {Picture} picture
 * @property {number[] | null} frame The size of the file in pixels, if it is a picture or a film.
 * @property {string | null} background The colour behind it, if that is not the stage's own.
 * @property {boolean} is_dark Whether the stage must be dark even in the light theme.
 * @property {number} zoom
 * @property {Placing | null} camera Flat text is seen face on, and has none.
 *
 * @typedef {object} Flats Images of flat things.
 * @property {"dark" | "paper" | "clear"} ground
 * @property {{ name: string, type: string, blob: string }[]} images
 *
 * @typedef {object} Head
 * @property {boolean} final Whether no better preview of this work will follow.
 * @property {Solid | null} solid
 * @property {Flats | null} flats
 * @property {number[] | null} size The width, the height and the depth in mm.
 * @property {number[][] | null} bounds The lowest and highest corner, in the piece's coordinates.
 * @property {string[]} report
 * @property {any[]} axes Those of a variable font.
 *
 * @typedef {{ work: Work, stage: number[] }} Asking
 *
 * @typedef {object} Host
 * @property {() => Asking} asking What to ask for now.
 * @property {(head: Head, work: Work, isLatest: boolean) => void} show
 * @property {(error: unknown) => void} fail
 */

const PAUSE = 250; // ms from a quick preview to the request for the exact one
const RETRY = 2000; // ms
const PATIENCE = 1200; // ms after which the preview of an outdated work is given up
const KEPT_BYTES = 96 * 2 ** 20;
const SPARE_BLOBS = 400; // Each request lists them all.

export class Previews {
  /** Whether the latest work is still to be shown or refused. */
  isPending = false;
  version = 0;
  wantsExact = false;
  /** @type {{ stop: AbortController, isExact: boolean, since: number } | null} */
  underWay = null;
  /** @type {number | undefined} */
  timer;
  /** @type {(Picture | Flats | undefined)[]} What is on show, whose blobs must be kept. */
  shown = [];
  blobsAfterTrim = 0;

  /** @param {Blobs} blobs @param {Host} host */
  constructor(blobs, host) {
    this.blobs = blobs;
    this.host = host;
  }

  /** @param {boolean} isQuick Whether more changes are likely to follow at once. */
  refresh(isQuick) {
    this.version++;
    this.isPending = true;
    clearTimeout(this.timer);
    const { underWay } = this;
    this.wantsExact = !isQuick;
    if (!underWay || (underWay.isExact && isQuick)) {
      this.ask(this.wantsExact);
      return;
    }
    // Its answer leads to the next request, so a slider that is dragged shows steps on the way.
    const left = underWay.since + PATIENCE - performance.now();
    this.timer = setTimeout(() => this.ask(this.wantsExact), Math.max(left, PAUSE));
  }

  /** @param {boolean} isExact */
  async ask(isExact) {
    clearTimeout(this.timer);
    this.underWay?.stop.abort();
    const stop = new AbortController();
    this.underWay = { stop, isExact, since: performance.now() };
    const [asking, version] = [this.host.asking(), this.version];
    this.trim();
    let head;
    let failure;
    try {
      const body = { ...asking, exact: isExact, have: [...this.blobs.keys()] };
      const packet = await (await send("preview", body, stop.signal)).arrayBuffer();
      if (!stop.signal.aborted) head = /** @type {Head} */ (unpack(packet, this.blobs));
    } catch (error) {
      failure = error;
    }
    if (stop.signal.aborted) return;
    this.underWay = null;

    const isLatest = version === this.version;
    if (isLatest) this.isPending = head?.final === false;
    if (head) this.shown = [head.solid?.picture ?? this.shown[0], head.flats ?? undefined];
    if (!isLatest) this.ask(this.wantsExact);
    else if (this.isPending) this.timer = setTimeout(() => this.ask(true), PAUSE);
    else if (failure instanceof Stopped) this.timer = setTimeout(() => this.ask(true), RETRY);

    // A quick preview is newer than what is shown, even if more has been typed since.
    if (head) this.host.show(head, asking.work, isLatest);
    else if (isLatest) this.host.fail(failure);
  }

  /** Forgets the blobs that are not on show, when they are many. */
  trim() {
    let bytes = 0;
    for (const blob of this.blobs.values()) bytes += blob.length;
    if (bytes < KEPT_BYTES && this.blobs.size < this.blobsAfterTrim + SPARE_BLOBS) return;
    const used = new Set(JSON.stringify(this.shown).match(/[0-9a-f]{20}/g));
    for (const name of this.blobs.keys()) if (!used.has(name)) this.blobs.delete(name);
    this.blobsAfterTrim = this.blobs.size;
  }
}
