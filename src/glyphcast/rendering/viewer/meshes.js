// Turns what rendering/page_meshes.py writes back into the texels of gl/labels/items.py.

const HEAD_FLOATS = 10;
const VERTEX_FLOATS = 8;

/** Reads one column of whole numbers after another. */
class Columns {
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** Returns the next numbers, which are in LEB128. @param {number} count */
  plain(count) {
    const numbers = new Int32Array(count);
    for (let nth = 0; nth < count; nth++) {
      for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
        byte = this.bytes[this.#at++];
        numbers[nth] |= (byte & 127) << shift;
      }
    }
    return numbers;
  }

  /** Returns the running sum of the next numbers, which are zigzag-coded. @param {number} count */
  summed(count) {
    const numbers = this.plain(count);
    let sum = 0;
    for (let nth = 0; nth < count; nth++) {
      sum += (numbers[nth] >>> 1) ^ -(numbers[nth] & 1);
      numbers[nth] = sum;
    }
    return numbers;
  }
}

/** Returns the bytes of a mesh's texels. @param {Uint8Array<ArrayBuffer>} bytes */
export function expanded(bytes) {
  const head = new Float32Array(bytes.buffer, bytes.byteOffset, HEAD_FLOATS);
  const [triangles, vertices, ...units] = head;
  const flags = bytes.subarray(head.byteLength);
  const columns = new Columns(flags.subarray(triangles + VERTEX_FLOATS * vertices));
  const texels = new Float32Array(4 * triangles + VERTEX_FLOATS * vertices);

  const lowest = columns.summed(triangles);
  const [toMiddle, toHigh, tags] = [0, 1, 2].map(() => columns.plain(triangles));
  for (let nth = 0; nth < triangles; nth++) {
    const low = triangles + 2 * lowest[nth];
    const middle = low + 2 * toMiddle[nth];
    const high = middle + 2 * toHigh[nth];
    texels[4 * nth] = low;
    texels[4 * nth + 1] = flags[nth] ? high : middle;
    texels[4 * nth + 2] = flags[nth] ? middle : high;
    texels[4 * nth + 3] = tags[nth];
  }

  for (const [column, unit] of units.entries()) {
    const sizes = columns.summed(vertices);
    const isNegative = flags.subarray(triangles + column * vertices);
    for (let nth = 0; nth < vertices; nth++) {
      const at = 4 * triangles + VERTEX_FLOATS * nth + column;
      texels[at] = sizes[nth] * (isNegative[nth] ? -unit : unit);
    }
  }
  return new Uint8Array(texels.buffer);
}
