"""Writing DXF in millimetres: polylines with arcs, in the R12 dialect that every cutter reads."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import ranges, starts_of
from glyphcast.geometry.arcs import arcs_along
from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.sheet import Bitmap, Operation, Paths, Sheet

# The file is pairs of lines: a group code, then its value. Spaces here become line breaks.
# $INSUNITS 4 and $MEASUREMENT 1 mean millimetres. Code 8 is the layer, 62 a colour's number,
# 42 the bulge of the arc that leaves a vertex, and 70 closes a polyline.
_HEAD = (
    "0 SECTION 2 HEADER 9 $ACADVER 1 AC1009 9 $INSUNITS 70 4 9 $MEASUREMENT 70 1 "
    "9 $EXTMIN 10 {0:f} 20 {1:f} 30 0 9 $EXTMAX 10 {2:f} 20 {3:f} 30 0 0 ENDSEC "
)
_TABLES = (
    "0 SECTION 2 TABLES 0 TABLE 2 LTYPE 70 1 0 LTYPE 2 CONTINUOUS 70 0 3 Solid 72 65 73 0 40 0 "
    "0 ENDTAB 0 TABLE 2 LAYER 70 {count} {layers}0 ENDTAB 0 ENDSEC 0 SECTION 2 ENTITIES "
)
_LAYER = "0 LAYER 2 {layer} 70 0 62 {color} 6 CONTINUOUS "
_OPEN = "0 POLYLINE 8 {layer} 62 {color} 66 1 10 0 20 0 30 0 70 {closed:d} "
_VERTEX = "0 VERTEX 8 {layer} 10 % 20 % 42 % "
_CLOSE = "0 SEQEND 8 {layer} "
_TAIL = "0 ENDSEC 0 EOF "

_BULGE_DECIMALS = 7


def write(file: BinaryIO, sheet: Sheet) -> None:
    """Write the outlines and lines of a sheet that is in millimetres."""
    decimals = decimals_for(np.ptp(sheet.bounds, axis=0).min() or 1.0)
    colors = {
        _layer_name(layer.name): (layer.operation or Operation.ENGRAVE).value[1]
        for layer in sheet.layers
    }
    table = "".join(_LAYER.format(layer=name, color=color) for name, color in colors.items())
    file.write(_encoded(_HEAD.format(*sheet.bounds.ravel())))
    file.write(_encoded(_TABLES.format(count=len(colors), layers=table)))
    for layer in sheet.layers:
        name = _layer_name(layer.name)
        for mark in layer.marks:
            if not isinstance(mark, Bitmap):
                file.writelines(_polylines(mark.paths, name, colors[name], decimals))
    file.write(_encoded(_TAIL))


def _polylines(paths: Paths, layer: str, color: int, decimals: int) -> Iterator[bytes]:
    opening, vertex, closing = (
        _encoded(part.format(layer=layer, color=color, closed=paths.closed))
        for part in (_OPEN, _VERTEX, _CLOSE)
    )
    points, bulges, sizes = arcs_along(paths.distinct, paths.tolerance, paths.closed)
    counts = sizes[paths.which]
    chosen = ranges(starts_of(sizes)[paths.which], counts)
    placed = np.round(points[chosen] + paths.shifts.repeat(counts), decimals)
    table = np.column_stack((placed.real, placed.imag, np.round(bulges, _BULGE_DECIMALS)[chosen]))
    text = b"".join(rows(vertex, table))

    # The vertices are spelt all at once, and then cut into polylines by counting their lines.
    breaks = (np.frombuffer(text, np.uint8) == ord("\n")).nonzero()[0]
    ends = (breaks[counts.cumsum() * vertex.count(b"\n") - 1] + 1).tolist()
    for start, end in zip([0, *ends], ends):
        yield opening + text[start:end] + closing


def _layer_name(name: str) -> str:
    """Return the name in the letters that R12 allows. Any other is spelt as its code point."""
    spelt = re.sub(r"[^A-Za-z0-9_-]", lambda odd: f"${ord(odd[0]):X}", name.replace(" ", "_"))
    return spelt or "0"


def _encoded(pairs: str) -> bytes:
    return pairs.replace(" ", "\n").encode()
