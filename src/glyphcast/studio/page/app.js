// The studio. Each part follows the work on its own, so this only starts them.
import * as batch from "./batch/batch.js";
import * as controls from "./controls/controls.js";
import * as download from "./download/download.js";
import * as gallery from "./gallery/gallery.js";
import * as header from "./header.js";
import * as keeping from "./keeping/keeping.js";
import { showProblem } from "./messages.js";
import * as piece from "./piece/piece.js";
import * as view from "./view/view.js";

for (const part of [header, view, controls, download, piece, batch, gallery]) part.start();
await keeping.start().catch(showProblem); // It opens the first work.
