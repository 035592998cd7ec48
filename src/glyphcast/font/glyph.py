"""One glyph, as users see it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, as_pairs
from glyphcast.core.kinds import Whole
from glyphcast.core.options import Option
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, QUADRATIC, Curves, flatten
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID

QUALITY = Option(Whole(4, 1024), "Points to a full turn of curve.", 32)

_POINTS = {MOVE: ("M", [2]), LINE: ("L", [2]), QUADRATIC: ("Q", [0, 2]), CUBIC: ("C", [0, 1, 2])}


class Segment(NamedTuple):
    """A step of an outline, as in SVG: `M`, `L`, `Q` or `C`, with its controls and its end."""

    verb: str
    points: tuple[tuple[float, float], ...]


@dataclass(frozen=True, eq=False, repr=False)
class Glyph:
    """One glyph of a font. Lengths are ems, with Y up, from the pen's position.

    >>> glyph = gc.Font.default().glyph("g")
    >>> glyph.advance, glyph.polygons()
    """

    id: int
    name: str
    advance: float
    bounds: Floats  # (2, 2): the ink's lowest and highest corner
    _curves: Curves

    @property
    def curves(self) -> list[Segment]:
        """The outline as drawn, overlaps included. Each contour ends at its own `M`."""
        pairs = as_pairs(self._curves.points).reshape(-1, 3, 2).tolist()
        return [
            Segment(letter, tuple((row[nth][0], row[nth][1]) for nth in used))
            for (letter, used), row in zip(map(_POINTS.__getitem__, self._curves.verbs), pairs)
        ]

    def polygons(self, quality: int = QUALITY.default) -> list[Floats]:
        """Return the area as (n, 2) rings that never cross: anticlockwise, and holes clockwise."""
        rings = regularized(flatten(self._curves, QUALITY.checked("quality", quality)))
        return [np.divide(polygon, GRID) for polygon in rings.polygons(0)]

    def __repr__(self) -> str:
        return f"<Glyph {self.id}, {self.name!r}, advance {self.advance:.3g} em>"
