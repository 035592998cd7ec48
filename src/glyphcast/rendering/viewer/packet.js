// Reads what rendering/packet.py writes. Its blobs are added to `blobs`, by their digests.
export function unpack(buffer, blobs) {
  let at = 4 + new DataView(buffer).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  for (const [name, size] of head.blobs)
    blobs.set(name, new Uint8Array(buffer.slice(at, (at += size))));
  return head;
}

// A table of float32, from a blob whose last zeros were left off.
export function floatsOf(bytes, texels = Math.ceil(bytes.length / 16)) {
  const floats = new Float32Array(4 * texels);
  new Uint8Array(floats.buffer).set(bytes);
  return floats;
}
