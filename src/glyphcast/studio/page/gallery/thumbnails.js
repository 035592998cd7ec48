// Small pictures of works. They are asked for one at a time, and only while the user pauses.
import { send } from "../api.js";
import { whenIdle } from "../view/view.js";

/** @typedef {import("../work.js").Work} Work */

const MOST_KEPT = 400;
const MOST_PIXELS = 1024; // along a side, as the server has it

/** The address of each picture, by its request. The last used comes last.
 * @type {Map<string, string>} */
const kept = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Returns the address of a picture of the whole work at rest. It rejects with a Refusal if the
 * work cannot be made, and with the signal's reason if that aborts before the picture is begun.
 * @param {Work} work
 * @param {number[]} size Its width and its height, in CSS pixels.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export async function thumbnail(work, size, signal) {
  const scale = Math.min(devicePixelRatio, 2, MOST_PIXELS / Math.max(...size));
  const request = { work, size: size.map((side) => Math.round(side * scale)) };
  const key = JSON.stringify(request);

  async function inTurn() {
    signal?.throwIfAborted();
    if (!kept.has(key)) await whenIdle();
    signal?.throwIfAborted();
    return recalled(key) ?? keep(key, await drawn(request));
  }

  const known = recalled(key);
  if (known) return known;
  const turn = queue.then(inTurn);
  queue = Promise.allSettled([turn]);
  return turn;
}

/**
 * Returns the picture. Until it is ready, the server answers with JSON after a moment.
 * @param {object} request
 * @returns {Promise<Blob>}
 */
async function drawn(request) {
  const response = await send("thumbnail", request);
  const isReady = response.headers.get("content-type") === "image/png";
  return isReady ? response.blob() : drawn(request);
}

/** @param {string} key */
function recalled(key) {
  const address = kept.get(key);
  if (address) {
    kept.delete(key);
    kept.set(key, address);
  }
  return address;
}

/** @param {string} key @param {Blob} picture */
function keep(key, picture) {
  const address = URL.createObjectURL(picture);
  kept.set(key, address);
  if (kept.size > MOST_KEPT) {
    const [[stalest, itsAddress]] = kept;
    kept.delete(stalest);
    URL.revokeObjectURL(itsAddress);
  }
  return address;
}
