"""Writing SVG, at true size in millimetres."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.sheet import Bitmap, Fill, Lines, Sheet

_HAIRLINE = 0.1  # millimetres


def write(file: BinaryIO, sheet: Sheet, scale: float) -> None:
    """Write the sheet, with a group for each named layer. `scale` takes its unit to millimetres."""
    page = _Page(sheet.bounds, scale)
    width, height = (f"{side:.9g}" for side in page.size)
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n'.encode()
    )
    for name, marks in sheet.layers.items():
        if name:
            file.write(f'<g id="{escape(name)}">\n'.encode())
        for mark in marks:
            if isinstance(mark, Fill):
                file.writelines(_fill(mark, page))
            elif isinstance(mark, Lines):
                file.writelines(_lines(mark, page))
            else:
                file.write(_image(mark, page))
        if name:
            file.write(b"</g>\n")
    file.write(b"</svg>\n")


class _Page:
    """The page's coordinates: millimetres from its top left corner, with Y down."""

    def __init__(self, bounds: Floats, scale: float) -> None:
        (left, bottom), (right, top) = bounds * scale
        # A level line has no height, and a browser draws nothing on a page that has none.
        self.size = (right - left or _HAIRLINE, top - bottom or _HAIRLINE)
        self._scale, self._shift = (scale, -scale), (-left, top)
        self._decimals = decimals_for(min(self.size))

    def placed(self, points: Floats) -> Floats:
        return np.round(points * self._scale + self._shift, self._decimals)


def _fill(fill: Fill, page: _Page) -> Iterator[bytes]:
    paint = f' fill="{fill.color.hex[:7]}"' if fill.color else ""
    if fill.color and fill.color.alpha < 1:
        paint += f' fill-opacity="{fill.color.alpha:.4g}"'
    yield f'<path{paint} d="'.encode()
    for polygon in fill.polygons:
        yield from (b"M", *rows(b"%,% ", page.placed(polygon)), b"Z")
    yield b'"/>\n'


def _lines(lines: Lines, page: _Page) -> Iterator[bytes]:
    pen = f'stroke="#000000" stroke-width="{_HAIRLINE}" stroke-linecap="round"'
    yield f'<path fill="none" {pen} d="'.encode()
    for polyline in lines.polylines:
        yield from (b"M", *rows(b"%,% ", page.placed(polyline)))
    yield b'"/>\n'


def _image(bitmap: Bitmap, page: _Page) -> bytes:
    (left, bottom), (right, top) = page.placed(bitmap.box)
    return (
        f'<image x="{left:.9g}" y="{top:.9g}" width="{right - left:.9g}" '
        f'height="{bottom - top:.9g}" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xlink:href="data:image/png;base64,{b64encode(bitmap.png).decode()}"/>\n'
    ).encode()
