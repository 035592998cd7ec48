"""Bézier outlines, and their flattening to polygons."""

import math
from dataclasses import dataclass

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, ranges, relative_to, rows_of
from glyphcast.geometry.rings import GRID, Rings

MOVE, LINE, QUADRATIC, CUBIC = range(4)

# A curve is held as close as a circle of this radius is by `quality` points. The rule on angles
# alone would cut far across the long, gentle sweeps of ideographs.
_TYPICAL_RADIUS = 0.4 * GRID
# Chords closer to their curve than this only trace the grid, and their directions are noise.
_FINEST = 0.5
# By verb, how far from an end towards a segment's own control the equal cubic's control lies.
_PULLS = np.array([0, 1 / 3, 2 / 3, 1])


@dataclass(frozen=True, eq=False, repr=False)
class Curves:
    """The outlines of `count` shapes. A contour is a MOVE, then segments that return to it."""

    verbs: Ints  # (n,)
    points: Points  # (n, 3), ems: two controls and the end. A QUADRATIC has its control twice.
    owners: Ints  # (n,), the shape of each; ascending
    count: int

    def cubics(self, shape: int) -> Points:
        """Return one shape's segments as (k, 4) cubic Béziers, in ems, contour after contour.

        A straight segment has its controls at its thirds.
        """
        first, last = self.owners.searchsorted((shape, shape + 1))
        return self.cubics_at(first + (self.verbs[first:last] != MOVE).nonzero()[0])

    def cubics_at(self, rows: Ints) -> Points:
        """Return the segments in these rows, of which none is a MOVE, as (k, 4) cubic Béziers."""
        verbs = self.verbs[rows]
        start = self.points[rows - 1, 2]
        first_control, second_control, end = self.points[rows].T
        # A line's row holds its end three times.
        second_control = np.where(verbs == LINE, start, second_control)
        pull = _PULLS[verbs]
        leaving = start + (first_control - start) * pull
        arriving = end + (second_control - end) * pull
        return np.stack((start, leaving, arriving, end), axis=1)


def tolerance(quality: int) -> float:
    """Return how far a chord may lie from its curve, in grid units."""
    return max(_TYPICAL_RADIUS * (1 - math.cos(math.pi / quality)), _FINEST)


def quality_within(sag: float) -> int:
    """Return a quality at which no chord lies farther than about `sag` from its curve."""
    # A chord may stray by twice `tolerance`, since its bulge is estimated and its count rounded.
    return math.ceil(math.pi * math.sqrt(_TYPICAL_RADIUS / sag))


def flatten(curves: Curves, quality: int, sag: float | None = None) -> Rings:
    """Return polygons with `quality` points to a full turn of curve, and more along wide curves.

    With `sag`, they have as many more as hold each chord within so many grid units of its curve.
    """
    verbs = curves.verbs
    points = curves.points * GRID
    steps = (verbs != MOVE).astype(np.intp)

    bent = (verbs > LINE).nonzero()[0]
    start, (first, second, end) = points[bent - 1, 2], points[bent].T
    pull = _PULLS[verbs[bent]]
    leave, arrive = (first - start) * pull, (end - second) * pull
    middle = end - start - leave - arrive
    chords = _chords(leave, middle, arrive, quality)
    if sag:
        chords = np.maximum(chords, chords_within(leave, middle, arrive, sag))
    steps[bent] = chords

    # Every point starts as its segment's end. Those inside a curve are then put in their places.
    flat = points[:, 2].repeat(steps)
    inner = chords - 1
    curve, nth = rows_of(inner), ranges(0, inner)
    t = (nth + 1) / chords[curve]
    # The Bézier as a polynomial in t.
    cubic, square = (leave - 2 * middle + arrive)[curve], 3 * (middle - leave)[curve]
    from_start = ((cubic * t + square) * t + 3 * leave[curve]) * t
    first_points = (steps.cumsum() - steps)[bent]
    flat[first_points[curve] + nth] = from_start + start[curve]

    moves = (verbs == MOVE).nonzero()[0]
    sizes = np.add.reduceat(steps, moves)
    return Rings(flat, sizes[sizes > 0], curves.owners[moves][sizes > 0], curves.count)


def chords_within(leave: Points, middle: Points, arrive: Points, sag: float) -> Ints:
    """Return how many equal steps hold each cubic within `sag`, by Wang's formula.

    The cubics are given by the three legs of their control polygons.
    """
    acceleration = 6 * np.maximum(np.abs(middle - leave), np.abs(arrive - middle))
    chords: Ints = np.ceil(np.sqrt(acceleration / (8 * sag))).astype(np.intp)
    return np.maximum(chords, 1)


def _chords(leave: Points, middle: Points, arrive: Points, quality: int) -> Ints:
    """Return how many chords each cubic needs, from the three legs of its control polygon."""
    length = np.abs(leave) + np.abs(middle) + np.abs(arrive)
    through = np.where(np.abs(middle) < 1e-6, leave, middle)
    turn = _angle(leave, through) + _angle(through, arrive)
    bulge = length * turn / 8  # of an arc over its chord; n chords leave 1/n² of it
    wanted = np.maximum(turn * (quality / math.tau), np.sqrt(bulge / tolerance(quality)))
    # Fonts round their points, so a quarter circle turns a little more than a quarter.
    chords: Ints = np.ceil(np.minimum(wanted, np.sqrt(bulge / _FINEST)) - 0.2).astype(np.intp)
    return np.maximum(chords, 1)


def _angle(a: Points, b: Points) -> Floats:
    turn = relative_to(b, a)
    angle: Floats = np.arctan2(np.abs(turn.imag), turn.real + 0.0)  # + 0.0: -0.0 would read as π
    return angle
