"""Glyphs as pixels at one size: hinted by FreeType, or a font's own pictures, or filled areas."""

import io
import math
from collections.abc import Iterable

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


def bitmap(shape: Silhouette, style: Style | None, em_pixels: int) -> Sprite:
    """Return the shape's pixels, which are white unless the glyph has colours of its own."""
    if style and shape.glyph_id is not None:
        if not style.font.has_outlines:
            return picture(style.font, shape.glyph_id, shape.box * (em_pixels / GRID))
        is_upright = style.pose == (style.scale, 0)
        if is_upright:
            from glyphcast.atlases.hinting import hinted

            if sprite := hinted(style.font, shape.glyph_id, em_pixels * style.scale):
                return sprite
    layers = shape.layers or ((WHITE, shape),)
    regions = regularized(outlines([layer for _, layer in layers]))
    scaled = regions.with_points(regions.points * (em_pixels / GRID))
    return filled((color, scaled.polygons(nth)) for nth, (color, _) in enumerate(layers))


def filled(areas: Iterable[tuple[Color, list[Floats]]]) -> Sprite:
    """Paint areas that do not overlap, in pixels with Y up. They add up, so no seam shows."""
    drawn = [(color, polygons, _bounds(polygons)) for color, polygons in areas if polygons]
    if not drawn:
        return BLANK
    boxes = np.array([box for _, _, box in drawn])
    (left, bottom), (right, top) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
    pixels = np.zeros((top - bottom, right - left, 4), np.uint8)
    for color, polygons, (x0, y0, x1, y1) in drawn:
        from_top_left = [(ring - (x0, y1)) * (1, -1) for ring in polygons]
        mask = coverage(from_top_left, x1 - x0, y1 - y0)
        # The pixel for each coverage, with its four channels as one number for a fast look-up.
        shades = np.arange(256)[:, None] * color.alpha * np.array((*color[:3], 1))
        table = shades.round().astype(np.uint8).view(np.uint32)[:, 0]
        paint = table.take(mask)[..., None].view(np.uint8)
        under = pixels[top - y1 : top - y0, x0 - left : x1 - left]
        under += np.minimum(paint, 255 - under)
    return Sprite(pixels, left, top)


def picture(font: Font, glyph_id: int, box: Floats) -> Sprite:
    """Return a font's own picture, scaled to the whole pixels that are nearest to the box."""
    from PIL import Image

    left, top = round(box[0]), round(box[3])
    size = max(round(box[2] - box[0]), 1), max(round(box[3] - box[1]), 1)
    try:
        image = Image.open(io.BytesIO(font.shaper.get_glyph_color_png(glyph_id).data), "r", ["PNG"])
        scaled = image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.HAMMING)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FontError(f"glyph {glyph_id} of {font.name} is damaged. Use another font.") from None
    return Sprite(np.array(scaled), left, top)


def _bounds(polygons: list[Floats]) -> tuple[int, int, int, int]:
    x, y = np.concatenate(polygons).T
    return math.floor(x.min()), math.floor(y.min()), math.ceil(x.max()), math.ceil(y.max())
