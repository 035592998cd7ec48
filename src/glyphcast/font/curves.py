"""Reading glyphs' curves out of HarfBuzz."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
import uharfbuzz as hb

from glyphcast.core.arrays import as_points
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, QUADRATIC, Curves

# Each call adds one row of bytes: the verb and three points. HarfBuzz closes every contour.
_row = struct.Struct("7f").pack
_PEN = hb.DrawFuncs()
_PEN.set_move_to_func(lambda x, y, rows: rows.append(_row(MOVE, x, y, x, y, x, y)))
_PEN.set_line_to_func(lambda x, y, rows: rows.append(_row(LINE, x, y, x, y, x, y)))
_PEN.set_quadratic_to_func(lambda a, b, x, y, rows: rows.append(_row(QUADRATIC, a, b, a, b, x, y)))
_PEN.set_cubic_to_func(lambda a, b, c, d, x, y, rows: rows.append(_row(CUBIC, a, b, c, d, x, y)))


def read_curves(font: Any, glyph_ids: Sequence[int]) -> Curves:
    """Return the outlines of these glyphs of a HarfBuzz font, in ems."""
    rows: list[bytes] = []
    ends = [0]
    for glyph_id in glyph_ids:
        font.draw_glyph(glyph_id, _PEN, rows)
        ends.append(len(rows))
    table = np.frombuffer(b"".join(rows), np.float32).reshape(-1, 7)
    return Curves(
        table[:, 0].astype(np.intp),
        as_points(table[:, 1:].astype(np.float64) / font.scale[0]).reshape(-1, 3),
        np.arange(len(glyph_ids)).repeat(np.diff(ends)),
        len(glyph_ids),
    )
