"""Glyphs that a font holds as colour bitmaps (CBDT and sbix), as areas of one colour each."""

import io

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color
from glyphcast.core.errors import FontError
from glyphcast.font.font import Font
from glyphcast.geometry.color_trace import traced_colors
from glyphcast.geometry.region import section
from glyphcast.geometry.rings import GRID

MAIN_COLORS = 8  # the most that one bitmap is traced in
_MAX_SIDE = 2048  # pixels


class _Traced(dict[Color, list[Floats]]):
    """A glyph's polygons in each colour, as a cache holds it."""

    @property
    def nbytes(self) -> int:
        return sum(ring.nbytes for rings in self.values() for ring in rings)


def traced_bitmap(font: Font, glyph_id: int) -> dict[Color, CrossSection]:
    """Return the main colours of a glyph's largest bitmap, in grid units."""
    found = font.cache.fetch("traced", [glyph_id], lambda new: [_traced(font, *new)])
    return {color: section(rings) for color, rings in found[0].items()}


def _traced(font: Font, glyph_id: int) -> _Traced:
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(font.shaper.get_glyph_color_png(glyph_id).data), "r", ["PNG"])
        if max(image.size) > _MAX_SIDE:
            raise ValueError
        pixels = np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FontError(f"glyph {glyph_id} of {font.name} is damaged. Use another font.") from None
    (left, bottom), (right, top) = font.glyph(glyph_id).bounds * GRID
    across, up = (right - left) / image.width, (top - bottom) / image.height
    placing = [[across, 0, left], [0, up, bottom]]
    areas = traced_colors(pixels, MAIN_COLORS, keep_shading=False)
    return _Traced({color: area.transform(placing).to_polygons() for color, area in areas.items()})
