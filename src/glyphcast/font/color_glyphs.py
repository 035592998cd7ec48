"""Colour glyphs (COLR, SVG and bitmaps) as flat areas of one colour each, which do not overlap."""

from collections.abc import Callable
from typing import Any

import numpy as np
import uharfbuzz as hb
from manifold3d import CrossSection

from glyphcast.core.color import CLEAR, Color
from glyphcast.core.errors import FontError
from glyphcast.core.picture_color import PictureColor
from glyphcast.font.compositing import Picture, composited
from glyphcast.font.curves import read_curves
from glyphcast.font.font import Font
from glyphcast.geometry.curves import flatten
from glyphcast.geometry.region import section
from glyphcast.geometry.rings import GRID

MAX_COLORS = 500  # in one glyph; translucent layers multiply them

_Mode = hb.PaintCompositeMode


def is_colored(font: Font, glyph_id: int) -> bool:
    """Return whether `painted` draws this glyph."""
    if not font.has_color:
        return False
    return _has_layers(font, glyph_id) or _has_svg(font, glyph_id) or _has_bitmap(font, glyph_id)


def _has_layers(font: Font, glyph_id: int) -> bool:
    face = font.shaper.face
    return bool(face.glyph_has_color_paint(glyph_id) or face.get_glyph_color_layers(glyph_id))


def _has_svg(font: Font, glyph_id: int) -> bool:
    face = font.shaper.face
    return bool(face.has_color_svg and face.get_glyph_color_svg(glyph_id).data)


def _has_bitmap(font: Font, glyph_id: int) -> bool:
    return font.traces_bitmaps and bool(font.shaper.get_glyph_color_png(glyph_id).data)


def painted(font: Font, glyph_id: int, quality: int, foreground: Color) -> Picture:
    """Return a glyph's area in each colour. Layers in the text's own colour get `foreground`."""
    if _has_layers(font, glyph_id):
        picture = _layered(font, glyph_id, quality, foreground)
    elif _has_svg(font, glyph_id):
        from glyphcast.font.svg_glyphs import drawn_svg

        picture = drawn_svg(font, glyph_id, foreground)
    else:
        from glyphcast.font.bitmap_glyphs import traced_bitmap

        picture = traced_bitmap(font, glyph_id)
    return {
        color if color == foreground else PictureColor(*color): area
        for color, area in picture.items()
    }


def _layered(font: Font, glyph_id: int, quality: int, foreground: Color) -> Picture:
    """Return the picture of a glyph of COLR, version 0 or 1."""
    # Exceptions cannot cross HarfBuzz, so its calls are recorded first and acted on afterwards.
    steps: list[tuple[str, tuple[Any, ...]]] = []
    red, green, blue, alpha = foreground.octets
    font.shaper.paint_glyph(glyph_id, _RECORDER, steps, 0, hb.Color(red, green, blue, alpha))

    per_unit = GRID / font.units_per_em
    transforms = [np.eye(3)]
    clips = [CrossSection.square((64 * GRID, 64 * GRID), center=True)]
    groups: list[Picture] = [{}]
    for step, values in steps:
        if step == "push_transform":
            xx, yx, xy, yy, dx, dy = values
            matrix = [[xx, xy, dx * per_unit], [yx, yy, dy * per_unit], [0, 0, 1]]
            transforms.append(transforms[-1] @ matrix)
        elif step.startswith("push_clip"):
            if step == "push_clip_glyph":
                polygons = flatten(read_curves(font.shaper, values[:1]), quality).polygons(0)
            else:
                polygons = [np.take(values, [[0, 1], [2, 1], [2, 3], [0, 3]]) * per_unit]
            (x, y, _), (u, v, _), (dx, dy, _) = transforms[-1].T
            clips.append(clips[-1] ^ section([p @ [[x, y], [u, v]] + (dx, dy) for p in polygons]))
        elif step == "paint":
            groups[-1] = composited({values[0]: clips[-1]}, groups[-1], _Mode.SRC_OVER)
        elif step == "push_group":
            groups.append({})
        elif step == "pop_group":
            source = groups.pop()
            groups[-1] = composited(source, groups[-1], values[0])
        else:
            (clips if step == "pop_clip" else transforms).pop()
        if len(groups[-1]) > MAX_COLORS:
            raise FontError(
                f"glyph {glyph_id} of {font.name} has over {MAX_COLORS} colours. Use another font."
            )
    return groups[0]


def _color(given: Any) -> Color:
    return Color(given.red / 255, given.green / 255, given.blue / 255, given.alpha / 255)


def _mean(line: Any) -> Color:
    """Return a gradient's mean colour, from its first stop to its last."""
    stops = sorted(line.color_stops, key=lambda stop: stop.offset)
    if not stops:
        return CLEAR
    colors = np.array([_color(stop.color) for stop in stops])
    spans = np.diff([stop.offset for stop in stops])
    weights = np.append(spans, 0) + np.append(0, spans) + 1e-9
    shown = weights * colors[:, 3] + 1e-18
    red, green, blue = (shown @ colors[:, :3] / shown.sum()).tolist()
    return Color(red, green, blue, float(shown.sum() / weights.sum()))


def _recorder() -> Any:
    """Return paint functions that append each of HarfBuzz's calls to a list, as (step, values)."""

    def record(step: str, convert: Callable[[Any], Color] | None = None) -> Callable[..., None]:
        return lambda *args: args[-1].append((step, (convert(args[0]),) if convert else args[:-1]))

    funcs = hb.PaintFuncs()
    for step in ("transform", "clip_glyph", "clip_rectangle", "group"):
        getattr(funcs, f"set_push_{step}_func")(record(f"push_{step}"))
    for step in ("transform", "clip", "group"):
        getattr(funcs, f"set_pop_{step}_func")(record(f"pop_{step}"))
    funcs.set_color_func(record("paint", _color))
    for kind in ("linear", "radial", "sweep"):
        getattr(funcs, f"set_{kind}_gradient_func")(record("paint", _mean))
    return funcs


_RECORDER = _recorder()
