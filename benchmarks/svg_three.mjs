// node svg_three.mjs DRAWING.svg      npm: three@0.188.0 @xmldom/xmldom
// STEPS: segments a curve (default 12, as in three). WARM: see peer_common.mjs.
import { readFileSync } from 'node:fs';
import { DOMParser } from '@xmldom/xmldom';
import { ExtrudeGeometry } from 'three';
import { SVGLoader } from 'three/addons/loaders/SVGLoader.js';
import { measure, setting } from './peer_common.mjs';

// SVGLoader expects a browser's parser, and asks it for gradients, of which these drawings have none.
globalThis.DOMParser = class {
  parseFromString(text, type) {
    return Object.assign(new DOMParser().parseFromString(text, type), { querySelectorAll: () => [] });
  }
};

const style = {
  depth: 2.4,
  curveSegments: setting('STEPS', 12),
  bevelSize: 0.3,
  bevelThickness: 0.3,
  bevelOffset: -0.3,
  bevelSegments: 3,
};

function build() {
  const { paths } = new SVGLoader().parse(readFileSync(process.argv[2], 'utf8'));
  const shapes = paths.flatMap((path) => path.toShapes());
  return { vertices: new ExtrudeGeometry(shapes, style).attributes.position.array };
}

await measure(build, '');
