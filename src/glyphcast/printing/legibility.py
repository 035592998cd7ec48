"""Whether letters still read the same after a change to their weight, size or spacing."""

from typing import NamedTuple

import numpy as np

from glyphcast.geometry.rings import Rings
from glyphcast.geometry.widths import CRACK, mean_widths
from glyphcast.shape.shape import Shape


def stays_legible(before: Shape, after: Shape) -> bool:
    """Return whether every dot is still apart, every counter still open, and no stroke lost."""
    old, new = _Anatomy.of(before), _Anatomy.of(after)
    was_thinned = new.ink < 0.995 * old.ink
    if was_thinned and (new.ink < 0.7 * old.ink or new.islands > old.islands):
        return False
    if new.counters < old.counters:
        return False
    # Letters that all but touched may join.
    return new.islands >= before.offset(CRACK * before.em / 2, join="miter").bodies


class _Anatomy(NamedTuple):
    islands: int
    counters: int  # Slivers between strokes that cross do not count.
    ink: float  # square ems

    @classmethod
    def of(cls, letters: Shape) -> "_Anatomy":
        rings = Rings.of([letters.polygons])
        perimeters = np.add.reduceat(np.abs(rings.edges), rings.starts)
        is_open = mean_widths(np.abs(rings.areas), perimeters) > 2 * CRACK * letters.em
        return cls(
            int((rings.areas > 0).sum()),
            int((is_open & (rings.areas < 0)).sum()),
            letters.area / letters.em**2,
        )
