// node three_text_layout.mjs FONTFILE PASSAGES.json WIDTH
// Times three-text's layout alone, wrapped to WIDTH ems, without hyphenation or meshing.
// The first passage finds its caches empty; the second is new text for the same instance.
import { createRequire } from 'node:module';
import { Text } from 'three-text/core';
import { args, bytes } from './peer_common.mjs';

const { font, text, out: width } = args();
Text.setHarfBuzzBuffer(bytes(createRequire(import.meta.url).resolve('harfbuzzjs/hb.wasm')));
const layout = { width: 10 * Number(width), align: 'left', hyphenate: false };
const loaded = await Text.create({ font, size: 10, layout, text: ' ' });

const times = [];
let lines;
for (const passage of JSON.parse(text)) {
  const start = performance.now();
  const result = await loaded.update({ text: passage });
  times.push(performance.now() - start);
  lines = result.layoutData.lines.length;
}
console.log(JSON.stringify({ cold_ms: times[0], warm_ms: times[1], lines }));
