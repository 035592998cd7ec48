"""Writing DXF in millimetres: polylines, in the R12 dialect that every cutter reads."""

import re
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.sheet import Fill, Lines, Sheet

# The file is pairs of lines: a group code, then its value. Spaces here become line breaks.
# $INSUNITS 4 and $MEASUREMENT 1 mean millimetres. Code 8 is the layer, and 70 closes a polyline.
_HEAD = (
    "0 SECTION 2 HEADER 9 $ACADVER 1 AC1009 9 $INSUNITS 70 4 9 $MEASUREMENT 70 1 0 ENDSEC "
    "0 SECTION 2 ENTITIES "
)
_OPEN = "0 POLYLINE 8 {layer} 66 1 10 0 20 0 30 0 70 {closed:d} "
_VERTEX = "0 VERTEX 8 {layer} 10 % 20 % "
_CLOSE = "0 SEQEND 8 {layer} "
_TAIL = "0 ENDSEC 0 EOF "


def write(file: BinaryIO, sheet: Sheet, scale: float) -> None:
    """Write the sheet's outlines and lines. `scale` takes its unit to millimetres."""
    width, height = np.ptp(sheet.bounds, axis=0) * scale
    decimals = decimals_for(min(width, height) or 1.0)

    def write_polylines(polylines: list[Floats], layer: str, closed: bool) -> None:
        opening, vertex, closing = (
            _encoded(part.format(layer=layer, closed=closed)) for part in (_OPEN, _VERTEX, _CLOSE)
        )
        for polyline in polylines:
            file.writelines((opening, *rows(vertex, np.round(polyline * scale, decimals)), closing))

    file.write(_encoded(_HEAD))
    for name, marks in sheet.layers.items():
        for mark in marks:
            if isinstance(mark, Fill):
                write_polylines(mark.polygons, _layer_name(name), closed=True)
            elif isinstance(mark, Lines):
                write_polylines(mark.polylines, _layer_name(name), closed=False)
    file.write(_encoded(_TAIL))


def _layer_name(name: str) -> str:
    """Return the name in the letters that R12 allows. Any other is spelt as its code point."""
    spelt = re.sub(r"[^A-Za-z0-9_-]", lambda odd: f"${ord(odd[0]):X}", name.replace(" ", "_"))
    return spelt or "0"


def _encoded(pairs: str) -> bytes:
    return pairs.replace(" ", "\n").encode()
