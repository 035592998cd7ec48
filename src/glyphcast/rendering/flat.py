"""Text in one of the flat modes, face on, as passes for a painter."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import BLACK, WHITE
from glyphcast.core.errors import OptionError, TextError
from glyphcast.extrusion.place import place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels import options as look
from glyphcast.gl.labels.camera import pixel_matrix
from glyphcast.gl.labels.modes import MODES
from glyphcast.gl.labels.passes import Pass, layer_passes, text_program
from glyphcast.gl.labels.screen import Screen
from glyphcast.gl.labels.table import Sheet
from glyphcast.rendering.camera import View
from glyphcast.rendering.motion.animations import HOOKS, AnimationOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.text import engine
from glyphcast.text.layout import Layout

_FILL = 0.84
_TYPEWRITER = """
uniform float period, letters;
vec4 paint(vec4 color) {
    return float(letter) < letters * time / (0.75 * period) ? color : vec4(0.0);
}
"""


class Flat:
    def __init__(self, layout: Layout, keywords: dict[str, Any]) -> None:
        how, film = RenderOptions.among(keywords), AnimationOptions.among(keywords)
        hooks = HOOKS | {"typewriter": ("", _TYPEWRITER), None: ("", "")}
        if film.animate not in hooks:
            raise OptionError(f"mode {how.mode} can wave, dissolve or typewrite. Use mode mesh.")
        if (how.mode, film.animate) == ("texture", "typewriter"):
            raise OptionError("a texture is one picture, with no letters to type. Use mode vector.")
        boxes = place(layout, 32, None).boxes * (layout.size / GRID)
        if not boxes.size:
            raise TextError("there is nothing to draw. Give text that is not blank.")
        low, high = (
            boxes[:2].min(1),
            boxes[2:].max(1) + (0, 0.22 * layout.size * (film.animate == "wave")),
        )
        em = (_FILL * how.zoom * layout.size * np.divide(how.pixels, high - low)).min()
        scale = max(np.floor(em), min(em, 1)) / layout.size  # whole pixels, as a bitmap has
        transform = np.diag([scale, scale, 1, 1])
        transform[:2, 3] = np.round((how.pixels - (low + high) * scale) / 2)

        dark = how.background.alpha and np.dot(how.background[:3], (0.2, 0.7, 0.1)) < 0.5
        options = {
            k: v for k, v in keywords.items() if k in look.OPTIONS and k not in engine.OPTIONS
        }
        options = {"color": WHITE if dark else BLACK, "transform": transform} | options
        sheet, screen = Sheet(MODES[how.mode], 2**28), Screen(pixel_matrix(*how.pixels), how.pixels)
        sheet.add([layout], options)
        sheet.update(screen)
        shader = text_program(sheet.layer, *hooks[film.animate])
        self.layer, self.duration = sheet.layer, film.duration or 3.0
        self.passes = layer_passes(sheet.layer, shader, sheet.table, False, False)
        middle, side = np.divide(how.pixels, 2), max(how.pixels)
        self.view = View(np.append(middle, 0), 0, 0, 2.4 * side, tuple(middle), 2 * side, False)
        self.count = 1
        self.glow: list[Pass] = []
        self.uniforms = screen.uniforms() | {"period": self.duration, "letters": len(layout.text)}
        self.uniforms["u_line_width"] = min(max(em / 80, 1), 4)

    def posed(self, time: float) -> Floats:
        """Only its hooks move it, and it may reach the whole picture."""
        return np.array([[-1.0, -1, 0, 1], [1, 1, 0, 1]])
