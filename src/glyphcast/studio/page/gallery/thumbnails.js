// Small pictures of works, made when nothing else is going on.
import { send } from "../api.js";

/**
 * Returns the address of a picture of the work.
 * @param {import("../work.js").Work} work
 * @param {[number, number] | number[]} size In CSS pixels.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export async function thumbnail(work, size, signal) {
  const response = await send("thumbnail", { work, size }, signal);
  return URL.createObjectURL(await response.blob());
}
