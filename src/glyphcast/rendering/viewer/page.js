// Starts the viewer in a page that was saved.
/** @import { Blobs } from "./packet.js" */
import { Letterer } from "./kit.js";
import { expanded } from "./meshes.js";
import { blobNamed, unpack } from "./packet.js";
import { Viewer } from "./viewer.js";

/** Returns the first element of a kind in page.html. @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag */
function first(tag) {
  return document.getElementsByTagName(tag)[0];
}

/** Returns the bytes that the page holds as text. @param {string} base64 */
function inflated(base64) {
  const chars = atob(base64);
  const bytes = new Uint8Array(chars.length);
  for (let at = 0; at < chars.length; at++) bytes[at] = chars.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

const notice = first("p");
const box = first("textarea");
const play = first("input");
/** @type {Blobs} */
const blobs = new Map();
const head = unpack(await inflated(document.getElementById("packet")?.textContent ?? ""), blobs);
for (const name of head.meshes) blobs.set(name, expanded(blobNamed(blobs, name)));
const viewer = new Viewer(first("canvas"), blobs, (problem) => {
  notice.textContent = problem;
});
const letterer = head.kit && new Letterer(head.kit, blobs);

box.value = head.text;
const firstText = box.value; // The box may spell line ends in its own way.

function show() {
  const { picture, lacking } = box.value === firstText ? head : letterer.letter(box.value);
  viewer.show(picture);
  first("label").hidden = !picture.motion.animated;
  if (lacking?.length) notice.textContent = `This page has no model of ${lacking.join(" ")}`;
}

function playAsAsked() {
  if (!play.checked) return viewer.rest();
  viewer.playing = true;
  viewer.redraw();
}

document.body.style.background = head.background;
box.hidden = !letterer;
box.addEventListener("input", show);
play.checked = !matchMedia("(prefers-reduced-motion)").matches;
play.addEventListener("change", playAsAsked);
show();
playAsAsked();
