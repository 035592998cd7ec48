"""DXF outlines in millimetres: closed polylines, in the R12 dialect that every cutter reads."""

from typing import BinaryIO

import numpy as np

from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.records import Drawing

# Pairs of lines: a group code, then its value. $INSUNITS 4 and $MEASUREMENT 1 mean millimetres.
_HEAD = (
    b"0 SECTION 2 HEADER 9 $ACADVER 1 AC1009 9 $INSUNITS 70 4 9 $MEASUREMENT 70 1 0 ENDSEC "
    b"0 SECTION 2 ENTITIES "
)
_OPEN = b"0 POLYLINE 8 0 66 1 10 0 20 0 30 0 70 1 "
_VERTEX = b"0 VERTEX 8 0 10 % 20 % "
_CLOSE = b"0 SEQEND 8 0 "
_TAIL = b"0 ENDSEC 0 EOF "


def write(file: BinaryIO, drawing: Drawing, scale: float) -> None:
    """`scale` takes the drawing's unit to millimetres."""
    head, opening, vertex, closing, tail = (
        part.replace(b" ", b"\n") for part in (_HEAD, _OPEN, _VERTEX, _CLOSE, _TAIL)
    )
    decimals = decimals_for(np.ptp(drawing.bounds, axis=0).min() * scale)
    file.write(head)
    for polygon in drawing.polygons:
        file.writelines((opening, *rows(vertex, np.round(polygon * scale, decimals)), closing))
    file.write(tail)
