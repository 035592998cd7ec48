// Reads what rendering/packet.py writes.

/**
 * @typedef {Map<string, Uint8Array<ArrayBuffer>>} Blobs Arrays and shaders, by their digests.
 * @typedef {Record<string, number | boolean | number[]>} Uniforms
 *
 * @typedef {object} View A camera that circles a target, as `View` in rendering/camera.py.
 * @property {number[]} target
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} [roll]
 * @property {number} distance
 * @property {number[]} half
 * @property {number} reach
 * @property {boolean} flat
 *
 * @typedef {object} Pass As `Pass` in gl/labels/passes.py, with textures by their numbers.
 * @property {string[]} program The blobs of its vertex and fragment shaders.
 * @property {number} vertices
 * @property {Record<string, number>} textures
 * @property {Uniforms} uniforms
 * @property {[number, number[]] | null} target The texture that it draws, and the box within it.
 * @property {number | null} depths
 * @property {number[]} blend
 * @property {boolean} clears
 * @property {boolean} culls
 * @property {boolean} is_baked
 * @property {boolean} is_quads
 * @property {boolean} tests_depth
 * @property {boolean} writes_color
 * @property {boolean} writes_depth
 *
 * @typedef {object} TextureEntry A texture with no blob is drawn by a pass.
 * @property {number[]} size
 * @property {"float32" | "float16" | "uint8" | "depth"} type
 * @property {number} [channels]
 * @property {string} [blob]
 *
 * @typedef {object} Picture
 * @property {Pass[]} passes
 * @property {(TextureEntry | null)[]} textures Null stands for the one that holds the items.
 * @property {Record<string, string>} items The blob of each mesh or glyph, by its number.
 * @property {Uniforms & { period: number, u_viewport: number[] }} uniforms
 * @property {View} view
 * @property {{ frames: number, labels: number, animated: boolean, rest: number }} motion
 */

/**
 * Returns a packet's head, and adds its blobs to `blobs`.
 * @param {ArrayBuffer} buffer
 * @param {Blobs} blobs
 * @returns {any}
 */
export function unpack(buffer, blobs) {
  let at = 4 + new DataView(buffer).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  for (const [name, size] of head.blobs) {
    blobs.set(name, new Uint8Array(buffer.slice(at, at + size)));
    at += size;
  }
  return head;
}

/** Returns a blob that the page must have. @param {Blobs} blobs @param {string} name */
export function blobNamed(blobs, name) {
  const bytes = blobs.get(name);
  if (!bytes) throw new Error("A part of the model is missing. Reload the page.");
  return bytes;
}

/**
 * Returns a table of float32, from a blob whose last zeros were left off.
 * @param {Uint8Array} bytes
 */
export function floatsOf(bytes, texels = Math.ceil(bytes.length / 16)) {
  const floats = new Float32Array(4 * texels);
  new Uint8Array(floats.buffer).set(bytes);
  return floats;
}
