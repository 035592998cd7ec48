// Flat things: an atlas's pages, a flat picture, and the sheets that a cutter is given.
/** @import { Blobs } from "../../../rendering/viewer/packet.js" */
/** @import { Flats } from "./previews.js" */
import { blobNamed } from "../../../rendering/viewer/packet.js";
import { element } from "../dom.js";

/** Alone, they fill the stage. Beside a solid they are a card, which a click enlarges. */
export class FlatView {
  images = element("div", { className: "view-images" });
  toggle = element("button", { className: "view-enlarge", onclick: () => this.swap() });
  element = element("div", { className: "view-flats", hidden: true }, this.images, this.toggle);
  isEnlarged = false;
  isAlone = false;
  /** The blobs on show. */
  key = "";

  /** @param {Blobs} blobs */
  constructor(blobs) {
    this.blobs = blobs;
  }

  /** Whether it hides the canvas. */
  get fillsStage() {
    return !this.element.hidden && (this.isAlone || this.isEnlarged);
  }

  /** @param {Flats | null} flats @param {boolean} isAlone */
  show(flats, isAlone) {
    this.element.hidden = !flats;
    this.isAlone = isAlone;
    this.arrange();
    const key = JSON.stringify(flats);
    if (key === this.key) return;
    this.key = key;
    for (const image of this.images.querySelectorAll("img")) URL.revokeObjectURL(image.src);
    const images = flats?.images ?? [];
    const figures = images.map(({ name, type, blob }) => {
      const src = URL.createObjectURL(new Blob([blobNamed(this.blobs, blob)], { type }));
      const caption = images.length > 1 && element("figcaption", {}, name);
      const image = element("img", { src, alt: name });
      image.onload = () =>
        image.style.setProperty("--aspect", String(image.naturalWidth / image.naturalHeight || 1));
      return element("figure", {}, element("div", {}, image), caption);
    });
    this.element.dataset.ground = flats?.ground ?? "";
    this.images.style.setProperty("--count", String(Math.ceil(Math.sqrt(images.length))));
    this.images.replaceChildren(...figures);
  }

  swap() {
    this.isEnlarged = !this.isEnlarged;
    this.arrange();
  }

  arrange() {
    this.element.classList.toggle("large", this.fillsStage);
    this.toggle.hidden = this.isAlone;
    this.toggle.textContent = this.isEnlarged ? "Back to 3D" : "Show the drawing";
  }
}
