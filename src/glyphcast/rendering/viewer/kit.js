// Sets a new text with a kit's models, as an engine would. live/copies.py and rows.py have the tables.
import { floatsOf } from "./packet.js";
import { WIDTH } from "./painter.js";

// Gives the picture, and the characters that the kit lacks.
export function lettered(kit, blobs, text) {
  const advances = new Map(kit.glyphs.map((glyph) => [glyph.unicode, glyph.advance]));
  const kerning = new Map(
    kit.kerning.map((pair) => [`${pair.unicode1} ${pair.unicode2}`, pair.advance]),
  );
  const lacking = new Set();
  const letters = text
    .normalize()
    .split("\n")
    .flatMap((line, row) => {
      let [x, last] = [0, 0];
      const placed = [...line].flatMap((char) => {
        const code = char.codePointAt(0);
        if (!advances.has(code)) return (lacking.add(char), []);
        const pen = x + (kerning.get(`${last} ${code}`) ?? 0);
        [x, last] = [pen + advances.get(code) + kit.spacing, code];
        return Object.hasOwn(kit.models, char) ? [{ model: kit.models[char], x: pen }] : [];
      });
      return placed.map((letter) => ({
        ...letter,
        x: letter.x - (x - kit.spacing) * kit.align,
        y: -row * kit.leading,
      }));
    });

  // It stands on the floor of the room that the camera and the lamps are set for.
  const edge = (side, most) =>
    most(...letters.map((l) => kit.boxes[l.model][side] + (side % 2 ? l.y : l.x)));
  const [left, bottom, right, top] = [Math.min, Math.min, Math.max, Math.max].map((most, side) =>
    edge(side, most),
  );
  const scale = Math.min(kit.room[0] / (right - left), kit.room[1] / (top - bottom), 1.5);

  const { picture } = kit;
  const slots = picture.passes.find((pass) => "u_copies" in pass.textures).textures;
  const table = (name) => {
    const { blob, size } = picture.textures[slots[name]];
    return floatsOf(blobs.get(blob), size[0] * size[1]);
  };
  const [oldLabels, oldCopies] = [table("u_labels"), table("u_copies")];
  const chunks = kit.boxes.map(() => []);
  for (let at = 0; at < oldCopies.length; at += 8)
    if (oldCopies[at + 4]) chunks[oldCopies[at + 2]].push(oldCopies.subarray(at, at + 8));

  const [labels, copies] = [[], []];
  letters.forEach(({ model, x, y }, nth) => {
    const record = [...oldLabels.subarray(32 * model, 32 * model + 32)];
    const pen = [(x - (left + right) / 2) * scale, (y - bottom) * scale - kit.room[1] / 2];
    for (const row of [0, 4, 8]) {
      record[row + 3] += record[row] * pen[0] + record[row + 1] * pen[1];
      for (const column of [0, 1, 2]) record[row + column] *= scale;
    }
    labels.push(...record);
    for (const chunk of chunks[model]) copies.push(0, 0, nth, ...chunk.subarray(3));
  });
  const blocks = Math.ceil(copies.length / 32);
  const textures = [...picture.textures];
  for (const [name, values] of Object.entries({
    u_labels: labels,
    u_copies: copies,
    u_order: [...Array(blocks).keys()],
  })) {
    const blob = `${name} ${(lettered.count = (lettered.count ?? 0) + 1)}`;
    for (const old of blobs.keys()) if (old.startsWith(name)) blobs.delete(old);
    blobs.set(blob, new Uint8Array(new Float32Array(values).buffer));
    textures[slots[name]] = {
      size: [WIDTH, Math.floor(values.length / 4 / WIDTH) + 1],
      type: "float32",
      blob,
    };
  }
  const passes = picture.passes.map((pass) =>
    "u_copies" in pass.textures ? { ...pass, vertices: blocks * 4 * 96 } : pass,
  );
  return { picture: { ...picture, textures, passes }, lacking: [...lacking] };
}
