// Starts the viewer in a page that was saved.
import { lettered } from "./kit.js";
import { unpack } from "./packet.js";
import { Viewer } from "./viewer.js";

const [canvas, notice, box, play] = ["canvas", "#notice", "textarea", "input"].map((name) =>
  document.querySelector(name),
);
const packed = Uint8Array.from(atob(document.querySelector("#packet").textContent), (char) =>
  char.charCodeAt(0),
);
const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const blobs = new Map();
const head = unpack(await new Response(inflated).arrayBuffer(), blobs);
const viewer = new Viewer(canvas, blobs, (problem) => (notice.textContent = problem));

document.body.style.background = head.background;
viewer.playing = play.checked = !matchMedia("(prefers-reduced-motion)").matches;
play.parentElement.hidden = !head.picture.motion.animated;
play.addEventListener("change", () => {
  viewer.playing = play.checked;
  viewer.redraw();
});
box.hidden = !head.kit;
box.value = head.text;
box.addEventListener("input", () => {
  const { picture, lacking } =
    box.value === head.text ? head : lettered(head.kit, blobs, box.value);
  viewer.show(picture);
  play.parentElement.hidden = !picture.motion.animated;
  if (lacking?.length) notice.textContent = `This page has no model of ${lacking.join(" ")}`;
});
viewer.show(head.picture);
