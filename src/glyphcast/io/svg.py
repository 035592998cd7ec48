"""Writing SVG, at true size in millimetres."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import Floats, Points, as_pairs, as_points, starts_of
from glyphcast.geometry.beziers import are_straight
from glyphcast.io.numbers import decimals_for, rows
from glyphcast.io.sheet import Bitmap, Fill, Lines, Operation, Paths, Sheet

# Millimetres. A laser's driver cuts along a hairline, and engraves a line that is much wider.
_HAIRLINE = 0.025
_PEN = 0.1


def write(file: BinaryIO, sheet: Sheet) -> None:
    """Write a sheet that is in millimetres, with an Inkscape layer for each named layer."""
    page = _Page(sheet.bounds)
    width, height = (f"{side:.9g}" for side in page.size)
    file.write(
        '<svg xmlns="http://www.w3.org/2000/svg" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'.encode()
    )
    for name, marks, operation in sheet.layers:
        if name:
            label = escape(name)
            group = f'<g id="{label}" inkscape:groupmode="layer" inkscape:label="{label}">\n'
            file.write(group.encode())
        for mark in marks:
            if isinstance(mark, Fill):
                file.write(_fill(mark, operation, page))
            elif isinstance(mark, Lines):
                file.write(_lines(mark, operation, page))
            else:
                file.write(_image(mark, page))
        if name:
            file.write(b"</g>\n")
    file.write(b"</svg>\n")


class _Page:
    """The page's coordinates: millimetres from its top left corner, with Y down."""

    def __init__(self, bounds: Floats) -> None:
        (left, bottom), (right, top) = bounds
        # A level line has no height, and a browser draws nothing on a page that has none.
        self.size = (right - left or _PEN, top - bottom or _PEN)
        self._corner = complex(left, top)
        self._decimals = decimals_for(min(self.size))

    def placed(self, points: Points) -> Points:
        return self.rounded((points - self._corner).conj())

    def rounded(self, points: Points) -> Points:
        return np.round(points, self._decimals) + 0  # Adding zero turns -0 into 0.


def _fill(fill: Fill, operation: Operation | None, page: _Page) -> bytes:
    paint = ""
    if operation:
        paint = f' fill="{operation.value[0]}"'
    elif fill.color:
        paint = f' fill="{fill.color.hex[:7]}"'
        if fill.color.alpha < 1:
            paint += f' fill-opacity="{fill.color.alpha:.4g}"'
    return b'<path%b d="%b"/>\n' % (paint.encode(), b"".join(_path_data(fill.paths, page)))


def _lines(lines: Lines, operation: Operation | None, page: _Page) -> bytes:
    """Return an element for each path, since a cutter keeps the order of elements."""
    color, width = lines.color.hex[:7] if lines.color else "#000000", _PEN
    if operation:
        color, width = operation.value[0], _HAIRLINE
    pen = f'fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round"'.encode()
    return b"".join(b'<path %b d="%b"/>\n' % (pen, data) for data in _path_data(lines.paths, page))


def _path_data(paths: Paths, page: _Page) -> Iterator[bytes]:
    """Return each copy's data. All but its first point is relative, and so is spelt only once."""
    cubics = np.concatenate(paths.distinct)
    sizes = np.array([len(path) for path in paths.distinct])
    firsts = starts_of(sizes)
    straight = are_straight(cubics)

    # Steps between rounded points add up exactly, where rounded steps would drift.
    rounded = page.rounded(cubics.conj())
    steps = page.rounded(rounded[:, 1:] - rounded[:, :1])
    lines = iter(_spelt(b"l%,%", steps[straight, 2:]))
    curves = iter(_spelt(b"c%,% %,% %,%", steps[~straight]))
    segments = [next(lines if is_line else curves) for is_line in straight.tolist()]

    bodies = []
    for first, last in zip(firsts.tolist(), (firsts + sizes - 1).tolist()):
        if not paths.closed:
            bodies.append(b"".join(segments[first : last + 1]))
        else:  # Closing a path draws its last line.
            bodies.append(b"".join(segments[first : last if straight[last] else last + 1]) + b"z")
    starts = page.placed(cubics[firsts, 0][paths.which] + paths.shifts)
    moves = _spelt(b"M%,%", starts[:, None])
    return (move + bodies[nth] for move, nth in zip(moves, paths.which.tolist()))


def _spelt(template: bytes, points: Points) -> list[bytes]:
    """Return the template filled in with each row of points."""
    table = np.ascontiguousarray(points).view(np.float64)
    return b"".join(rows(template + b"\n", table)).splitlines()


def _image(bitmap: Bitmap, page: _Page) -> bytes:
    (left, bottom), (right, top) = as_pairs(page.placed(as_points(np.array(bitmap.box))))
    return (
        f'<image x="{left:.9g}" y="{top:.9g}" width="{right - left:.9g}" '
        f'height="{bottom - top:.9g}" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xlink:href="data:image/png;base64,{b64encode(bitmap.png).decode()}"/>\n'
    ).encode()
