"""Glyphs as pixels at one size: hinted by FreeType, or a font's own pictures, or filled areas."""

import ctypes
import io
import math
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from glyphcast.atlases.sprite import BLANK, Sprite
from glyphcast.core.arrays import Floats
from glyphcast.core.color import WHITE, Color
from glyphcast.core.errors import FontError
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.place import Silhouette
from glyphcast.font.font import Font
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.image.fill import coverage
from glyphcast.text.style import Style

_lock = threading.Lock()  # FreeType's faces share one library, and each has one slot


def bitmap(shape: Silhouette, style: Style | None, em_pixels: int) -> Sprite:
    """White, unless the glyph has colours of its own."""
    if style and shape.glyph_id is not None:
        if not style.font.has_outlines:
            return picture(style.font, shape.glyph_id, shape.box * (em_pixels / GRID))
        if style.pose == (style.scale, 0):
            import freetype

            with suppress(freetype.FT_Exception):  # hints that are broken
                return _hinted(style.font, shape.glyph_id, em_pixels * style.scale)
    layers = shape.layers or ((WHITE, shape),)
    regions = regularized(outlines([layer for _, layer in layers]))
    scaled = regions.with_points(regions.points * (em_pixels / GRID))
    return filled((color, scaled.polygons(nth)) for nth, (color, _) in enumerate(layers))


def filled(areas: Iterable[tuple[Color, list[Floats]]]) -> Sprite:
    """Areas that do not overlap, in pixels with Y up. They add up, so no seam shows between two."""
    drawn = [(color, polygons, _bounds(polygons)) for color, polygons in areas if polygons]
    if not drawn:
        return BLANK
    boxes = np.array([box for _, _, box in drawn])
    (left, bottom), (right, top) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
    pixels = np.zeros((top - bottom, right - left, 4), np.uint8)
    for color, polygons, (x, low, high, y) in drawn:
        mask = coverage([(ring - (x, y)) * (1, -1) for ring in polygons], high - x, y - low)
        shades = np.arange(256)[:, None] * color.alpha * np.array((*color[:3], 1))
        paint = shades.round().astype(np.uint8).view(np.uint32)[:, 0].take(mask)
        under = pixels[top - y : top - low, x - left : high - left]
        under += np.minimum(paint[..., None].view(np.uint8), ~under)
    return Sprite(pixels, left, top)


def picture(font: Font, glyph_id: int, box: Floats) -> Sprite:
    """A font's own picture, scaled to the whole pixels nearest to this left, bottom, right, top."""
    from PIL import Image

    left, top = round(box[0]), round(box[3])
    size = max(round(box[2] - box[0]), 1), max(round(box[3] - box[1]), 1)
    try:
        image = Image.open(io.BytesIO(font.shaper.get_glyph_color_png(glyph_id).data), "r", ["PNG"])
        scaled = image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.HAMMING)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FontError(f"glyph {glyph_id} of {font.name} is damaged. Use another font.") from None
    return Sprite(np.array(scaled), left, top)


def _hinted(font: Font, glyph_id: int, em_pixels: float) -> Sprite:
    import freetype

    def opened(_: Any) -> list[Any]:
        face = freetype.Face.from_bytes(font.data, font.index)
        if font.variations:
            face.set_var_design_coords(list(font.variations.values()))
        return [face]

    with _lock:
        (face,) = font.cache.fetch("freetype", [0], opened)
        face.set_pixel_sizes(0, max(round(em_pixels), 1))
        face.load_glyph(glyph_id, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP)
        slot = face.glyph
        drawn = slot.bitmap
        raw = ctypes.string_at(drawn._FT_Bitmap.buffer, drawn.rows * drawn.pitch)  # not as a list
        mask = np.frombuffer(raw, np.uint8).reshape(drawn.rows, drawn.pitch)[:, : drawn.width]
        return Sprite(mask[..., None].repeat(4, 2), slot.bitmap_left, slot.bitmap_top)


def _bounds(polygons: list[Floats]) -> tuple[int, int, int, int]:
    x, y = np.concatenate(polygons).T
    return math.floor(x.min()), math.floor(y.min()), math.ceil(x.max()), math.ceil(y.max())
