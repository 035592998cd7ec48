"""Text in one of the flat modes, face on, as passes for a painter."""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import BLACK, WHITE
from glyphcast.core.errors import OptionError, TextError
from glyphcast.extrusion.place import place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.camera import pixel_matrix
from glyphcast.gl.labels.modes import Mode
from glyphcast.gl.labels.passes import passes_for, text_program
from glyphcast.gl.labels.screen import Screen
from glyphcast.gl.labels.table import LabelTable
from glyphcast.rendering.background import Background
from glyphcast.rendering.camera import FILL, View
from glyphcast.rendering.motion.animations import Animation, Hooks, names_where
from glyphcast.rendering.motion.rigid import DEFAULT_SECONDS
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rasterizer import Frame
from glyphcast.rendering.request import Request
from glyphcast.text.layout import Layout

_CACHE_BYTES = 2**28


class Flat:
    """One label that fills the picture. It offers what a `Show` does."""

    def __init__(self, layout: Layout, request: Request) -> None:
        picture, animation = request.picture, request.film.animation
        hooks = _hooks(animation, picture.drawing_mode)
        transform, em_pixels = _filling(layout, picture)
        self.background = Background(picture)
        label = {"color": WHITE if self.background.is_dark else BLACK, "transform": transform}
        label |= request.solid.keywords | request.effects.keywords

        screen = Screen(pixel_matrix(*picture.pixels), picture.pixels)
        labels = LabelTable(picture.drawing_mode, _CACHE_BYTES)
        labels.add([layout], label)
        labels.update(screen)
        self.draw_list = labels.draw_list
        shader = text_program(self.draw_list, *hooks)
        self.passes = passes_for(self.draw_list, shader, labels.texture, False, False)
        self.passes += self.background.layers
        self.count = 1
        self.duration = request.film.duration or DEFAULT_SECONDS
        self.rest_time = 0.0

        middle, side = np.divide(picture.pixels, 2), max(picture.pixels)
        self.view = View(np.append(middle, 0), 0, 0, 2.4 * side, tuple(middle), 2 * side, False)
        self.uniforms = {
            **self.background.uniforms,
            **screen.uniforms(),
            "period": self.duration,
            "u_line_width": min(max(em_pixels / 80, 1), 4),
        }

    def posed(self, time: float) -> Frame:
        """Return what draws it, which is always the same, since only its hooks move it."""
        return Frame(self.passes, None, repr(time).encode())


def _hooks(animation: Animation, mode: Mode) -> Hooks:
    """Return the animation's shaders for this mode, or raise OptionError."""
    if animation.flat_hooks is None:
        usable = ", ".join(names_where(lambda each: each.flat_hooks is not None))
        message = f"mode {mode.name} can be animated only with {usable}. Use mode mesh."
        raise OptionError(message, option="animate")
    if animation.by_letter and mode.is_one_picture:
        message = f"a {mode.name} is one picture, with no letters to type. Use mode vector."
        raise OptionError(message, option="animate")
    return animation.flat_hooks


def _filling(layout: Layout, picture: RenderOptions) -> tuple[Floats, float]:
    """Return the transform that makes ink and backgrounds fill the picture, and the em's pixels."""
    boxes = place(layout, 32, None).boxes * (layout.size / GRID)
    if not boxes.size:
        raise TextError("there is nothing to draw. Give text that is not blank.")
    boxes = np.hstack((boxes, layout.highlights[0].reshape(-1, 4).T))
    low = boxes[:2].min(1)
    high = boxes[2:].max(1)
    em_pixels = (FILL * picture.zoom * layout.size * np.divide(picture.pixels, high - low)).min()
    whole_pixels = np.floor(em_pixels) if em_pixels >= 1 else em_pixels  # as a bitmap has
    scale = whole_pixels / layout.size
    transform = np.diag([scale, scale, 1, 1])
    transform[:2, 3] = np.round((picture.pixels - (low + high) * scale) / 2)
    return transform, float(em_pixels)
