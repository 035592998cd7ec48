"""Whether a glyph draws anything, and whether its character should."""

import re
import unicodedata
from typing import Any

import numpy as np

from glyphcast.font.curves import read_curves
from glyphcast.geometry.curves import LINE, MOVE

# Spaces, controls, formats, and private use, whose look only its font knows.
_BLANK_CATEGORIES = frozenset({"Zs", "Zl", "Zp", "Cc", "Cf", "Co", "Cn"})
_OTHER_BLANKS = re.compile(
    "[\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180f"  # variation selectors
    "\u034f\u17b4\u17b5"  # the grapheme joiner, and Khmer's inherent vowels
    "\u115f\u1160\u3164\uffa0\U00016fe4"  # fillers
    "\u2800\ufffc\U0001d159\U00013441\U00013442]"  # blanks of braille, objects, music, hieroglyphs
)
_VIRAMA = 9  # the combining class of signs that may only stack the letters beside them
_PIXEL_SAMPLE = 16  # glyphs


def needs_ink(char: str) -> bool:
    """Return whether a reader would miss the character if nothing were drawn for it."""
    if unicodedata.category(char) in _BLANK_CATEGORIES or _OTHER_BLANKS.match(char):
        return False
    return unicodedata.combining(char) != _VIRAMA


def letter_of(shaper: Any, glyph_id: int) -> str | None:
    """Return a character that needs ink and maps to this glyph, or None. This is slow."""
    codes = (code for code in shaper.face.unicodes if shaper.get_nominal_glyph(code) == glyph_id)
    return next(filter(needs_ink, map(chr, codes)), None)


def outline_extent(shaper: Any, glyph_id: int) -> tuple[float, float] | None:
    """Return the width and height of a glyph's own points in ems, or None if it has none."""
    points = read_curves(shaper, [glyph_id]).points
    if not points.size:
        return None
    return float(np.ptp(points.real)), float(np.ptp(points.imag))


def is_pixel_font(shaper: Any) -> bool:
    """Return whether a sample of the glyphs is drawn with level and upright edges alone."""
    sample = np.linspace(0, shaper.face.glyph_count - 1, _PIXEL_SAMPLE).astype(int)
    curves = read_curves(shaper, sample.tolist())
    if not len(curves.verbs) or (curves.verbs > LINE).any():
        return False
    edges = np.diff(curves.points[:, 2])[curves.verbs[1:] != MOVE]
    return bool(((edges.real == 0) | (edges.imag == 0)).all())
