"""Reading glyphs' curves out of HarfBuzz."""

import io
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
import uharfbuzz as hb

from glyphcast.core.arrays import rows_of
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, QUADRATIC, Curves

# Each call writes one row: the verb and three points. HarfBuzz closes every contour.
_ROW = struct.Struct("7d")
_row = _ROW.pack
_MOVE, _LINE, _QUADRATIC, _CUBIC = map(float, (MOVE, LINE, QUADRATIC, CUBIC))
_PEN = hb.DrawFuncs()
_PEN.set_move_to_func(lambda x, y, rows: rows.write(_row(_MOVE, x, y, x, y, x, y)))
_PEN.set_line_to_func(lambda x, y, rows: rows.write(_row(_LINE, x, y, x, y, x, y)))
_PEN.set_quadratic_to_func(lambda a, b, x, y, rows: rows.write(_row(_QUADRATIC, a, b, a, b, x, y)))
_PEN.set_cubic_to_func(lambda a, b, c, d, x, y, rows: rows.write(_row(_CUBIC, a, b, c, d, x, y)))


def read_curves(font: Any, glyph_ids: Sequence[int]) -> Curves:
    """Return the outlines of these glyphs of a HarfBuzz font, in ems."""
    rows = io.BytesIO()
    sizes = []
    for glyph_id in glyph_ids:
        start = rows.tell()
        font.draw_glyph(glyph_id, _PEN, rows)
        sizes.append((rows.tell() - start) // _ROW.size)
    table = np.frombuffer(rows.getvalue()).reshape(-1, 7)
    return Curves(
        table[:, 0].astype(np.intp),
        (table[:, 1:] / font.scale[0]).view(np.complex128),
        rows_of(np.array(sizes, np.intp)),
        len(glyph_ids),
    )
