// Makes the picture of a new text from a kit's models. rendering/page_kit.py writes the kit, and
// gl/labels/records.py and copies.py describe the tables that are filled here.
/** @import { Blobs, Picture } from "./packet.js" */
/** @import { Motion } from "./tracks.js" */
/** @import { Piece } from "./typeset.js" */
import { blobNamed, floatsOf } from "./packet.js";
import { WIDTH } from "./painter.js";
import { product, shift, Tracks } from "./tracks.js";
import { boxOf, typeset } from "./typeset.js";

/**
 * @typedef {object} Kit Boxes are left, bottom, right and top.
 * @property {Picture} picture It shows every model, each as one label.
 * @property {{ box: number[], materials: number }[]} models Each has that many for each colour.
 * @property {Record<string, { advance: number, pieces: number[][] }>} glyphs A piece is a model, x and y.
 * @property {Record<string, number>} kerning
 * @property {number} em
 * @property {number} spacing
 * @property {number} leading
 * @property {number} align The share of a line's spare width that lies on its left.
 * @property {number[]} turns The colour of one letter after another.
 * @property {number[]} bounds The box across which a gradient or a picture lies on the models.
 * @property {number[]} room The box that the camera and the lamps are set for.
 * @property {number} enlarges The most by which a short text is scaled to fill it.
 * @property {boolean} floats Whether there is no floor to stand on.
 * @property {Motion | null} motion
 */

const LABEL = { floats: 32, opacity: 19, material: 23, block: 24 };
const COPY = { floats: 8, label: 2, letter: 3, item: 4 };
const COPIES_A_BLOCK = 4;
const VERTICES_A_COPY = 96;
const MOST_LABELS = 2 ** 16; // in all frames together
const AT_REST = { matrix: shift(0, 0), opacity: 1 };

/** Returns the matrix that fits a text's box into the room. @param {Kit} kit @param {number[]} box */
function fitting({ room, enlarges, floats }, [left, bottom, right, top]) {
  const [width, height] = [room[2] - room[0], room[3] - room[1]];
  const scale = Math.min(width / (right - left), height / (top - bottom), enlarges);
  const lift = floats ? (height - (top - bottom) * scale) / 2 : 0;
  const x = room[0] + width / 2 - ((left + right) / 2) * scale;
  return shift(x, room[1] + lift - bottom * scale, scale);
}

/**
 * Returns the shift and the stretch of a piece's UVs, by which a picture spans the text's box.
 * @param {Kit} kit
 * @param {Piece} piece
 * @param {number[]} box
 */
function uvChange({ bounds }, piece, [left, bottom, right, top]) {
  const [width, height] = [right - left, top - bottom];
  return [
    (bounds[0] + piece.x - left) / width,
    (top - bounds[3] - piece.y) / height,
    (bounds[2] - bounds[0]) / width - 1,
    (bounds[3] - bounds[1]) / height - 1,
  ];
}

export class Letterer {
  /** @type {string[]} The blobs of the last text. */
  #written = [];
  #count = 0;

  /** @param {Kit} kit @param {Blobs} blobs */
  constructor(kit, blobs) {
    this.kit = kit;
    this.blobs = blobs;
    this.slots = kit.picture.passes.find((pass) => "u_copies" in pass.textures)?.textures ?? {};
    this.labels = this.#table("u_labels");

    /** @type {Float32Array[][]} The copies that draw each model. */
    this.copies = kit.models.map(() => []);
    const table = this.#table("u_copies");
    for (let at = 0; at < table.length; at += COPY.floats) {
      const copy = table.subarray(at, at + COPY.floats);
      if (copy[COPY.item]) this.copies[copy[COPY.label]].push(copy);
    }
  }

  /** Returns the picture of a text, and the characters that the kit lacks. @param {string} text */
  letter(text) {
    const { kit } = this;
    const { pieces, lacking } = typeset(kit, text);
    const tracks = kit.motion && new Tracks(kit.motion, this.blobs, pieces, kit.em);
    const frames = Math.min(tracks?.row.frames ?? 1, Math.floor(MOST_LABELS / pieces.length));
    const copies = this.#copiesOf(pieces, tracks);
    const blocks = Math.ceil(copies.length / COPY.floats / COPIES_A_BLOCK);
    const vertices = blocks * COPIES_A_BLOCK * VERTICES_A_COPY;

    /** @type {Picture} */
    const picture = {
      ...kit.picture,
      textures: this.#texturesWith({
        u_labels: this.#labelsOf(pieces, tracks, frames),
        u_copies: copies,
        u_order: Float32Array.from({ length: blocks }, (_, nth) => nth),
      }),
      passes: kit.picture.passes.map((pass) =>
        "u_copies" in pass.textures ? { ...pass, vertices } : pass,
      ),
      uniforms: { ...kit.picture.uniforms, period: tracks?.row.duration ?? 1 },
      motion: {
        frames,
        labels: pieces.length,
        animated: Boolean(tracks),
        rest: tracks?.row.rest ?? 0,
      },
    };
    if (pieces.length) {
      const [left, bottom, right, top] = boxOf(pieces);
      picture.uniforms.u_picture_ems = [(right - left) / kit.em, (top - bottom) / kit.em];
    }
    return { picture, lacking };
  }

  /** @param {string} name */
  #table(name) {
    const { blob = "", size = [0, 0] } = this.kit.picture.textures[this.slots[name]] ?? {};
    return floatsOf(blobNamed(this.blobs, blob), size[0] * size[1]);
  }

  /** Returns each piece's record, for one frame after another. @param {Piece[]} pieces @param {Tracks | null} tracks @param {number} frames */
  #labelsOf(pieces, tracks, frames) {
    const { kit } = this;
    const box = boxOf(pieces);
    const labels = new Float32Array(frames * pieces.length * LABEL.floats);
    const toStage = product([...this.labels.subarray(0, 12)], fitting(kit, box));

    for (const [nth, piece] of pieces.entries()) {
      const record = this.labels.slice(
        piece.model * LABEL.floats,
        (piece.model + 1) * LABEL.floats,
      );
      const turn = kit.turns[piece.units.letter % kit.turns.length];
      record[LABEL.material] += turn * kit.models[piece.model].materials;
      record.set(uvChange(kit, piece, box), LABEL.block);
      const place = shift(piece.x, piece.y);
      for (let frame = 0; frame < frames; frame++) {
        const { matrix, opacity } = tracks?.at(piece, frame / frames) ?? AT_REST;
        record.set(product(toStage, matrix, place));
        record[LABEL.opacity] = opacity;
        labels.set(record, (frame * pieces.length + nth) * LABEL.floats);
      }
    }
    return labels;
  }

  /** @param {Piece[]} pieces @param {Tracks | null} tracks */
  #copiesOf(pieces, tracks) {
    const count = pieces.reduce((sum, piece) => sum + this.copies[piece.model].length, 0);
    const copies = new Float32Array(count * COPY.floats);
    let at = 0;
    for (const [nth, piece] of pieces.entries()) {
      for (const copy of this.copies[piece.model]) {
        copies.set(copy, at);
        copies[at + COPY.label] = nth;
        copies[at + COPY.letter] = tracks?.trackOf(piece) ?? 0; // A shader times it by this.
        at += COPY.floats;
      }
    }
    return copies;
  }

  /** Returns the kit's textures, with new tables in place of some. @param {Record<string, Float32Array<ArrayBuffer>>} tables */
  #texturesWith(tables) {
    for (const blob of this.#written.splice(0)) this.blobs.delete(blob);
    this.#count += 1;
    const textures = [...this.kit.picture.textures];
    for (const [name, values] of Object.entries(tables)) {
      const blob = `${name} ${this.#count}`;
      this.#written.push(blob);
      this.blobs.set(blob, new Uint8Array(values.buffer));
      const rows = Math.floor(values.length / 4 / WIDTH) + 1;
      textures[this.slots[name]] = { size: [WIDTH, rows], type: "float32", blob };
    }
    return textures;
  }
}
