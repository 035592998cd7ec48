"""Widening lines of text for a sphere, on which each would otherwise shrink with its latitude.

Outlines that are widened need meshes of their own, for each glyph on each line. But where clear
space parts two lines, the height of a vertex tells which it belongs to. The finished mesh can then
be widened instead, in level *bands*, and all the lines share their meshes.

    Typography      band 2, of one line
    - - - - - -     a cut
    jumpy pygmy     band 1, of two lines that reach into each other. What one of them needs
    Tall Hill       beyond the band's factor is done to its outlines.
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.curves.block import StraightBlock


class Widening(NamedTuple):
    """Level bands of space, each stretched along x by a factor of its own."""

    cuts: Floats  # (bands - 1,): the y between each band and the next, ascending
    factors: Floats  # (bands,), none below 1

    def at(self, y: Floats) -> Floats:
        """Return the factor at each height."""
        return self.factors[self.cuts.searchsorted(y)]


UNWIDENED = Widening(np.empty(0), np.ones(1))


def stretches(radius: float, block: StraightBlock) -> Floats:
    """Return the factor by which each line is widened, to keep its true length on a sphere."""
    return 1 / np.cos(block.baselines / radius)


def in_bands(radius: float, block: StraightBlock, clearance: float) -> Widening:
    """Return a band for each run of lines that is more than `clearance` from all the others."""
    bottoms = np.minimum(block.inks[1], block.baselines)
    tops = np.maximum(block.inks[3], block.baselines)
    top_below = np.maximum.accumulate(tops)[:-1]
    bottom_above = np.minimum.accumulate(bottoms[::-1])[::-1][1:]
    is_clear = bottom_above - top_below > clearance
    first_lines = np.flatnonzero(np.append(True, is_clear))
    factors = np.minimum.reduceat(stretches(radius, block), first_lines)
    return Widening((top_below + bottom_above)[is_clear] / 2, factors)
