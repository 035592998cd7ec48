"""What the writers of flat files take: named layers of fills, open lines and pictures."""

from typing import NamedTuple

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color


class Fill(NamedTuple):
    """An area in one colour."""

    polygons: list[Floats]  # (n, 2) each: anticlockwise, holes clockwise, none crossing
    color: Color | None


class Lines(NamedTuple):
    """Open lines with no width, for a pen or a beam to follow."""

    polylines: list[Floats]  # (n, 2) each


class Bitmap(NamedTuple):
    """A picture that fills a box."""

    png: bytes
    box: Floats  # (2, 2): the lowest and the highest corner


Mark = Fill | Lines | Bitmap


class Sheet(NamedTuple):
    """A whole file. Later layers lie over earlier ones, and a layer named "" has no name."""

    layers: dict[str, list[Mark]]
    bounds: Floats  # (2, 2)
