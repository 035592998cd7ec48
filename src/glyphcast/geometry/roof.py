"""A flat triangulation of each region whose points know their distance from the outline.

Any heights put on these points give a surface that cannot fold, so whether a solid is valid is
decided here, in the plane. Between neighbouring columns runs a ladder of *bands*; inside the ring
of their tips lies the *crest*, which is the flat top of a wide stem or a hair's breadth along the
ridge of a thin one. If every triangle is anticlockwise, they tile the region exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, ranges, rows_of
from glyphcast.core.errors import ShapeError
from glyphcast.geometry.columns import CLEARANCE, Columns, raise_columns
from glyphcast.geometry.flat_top import flat_tops
from glyphcast.geometry.region import (
    GROWTH,
    crossing_edges,
    refilled,
    regularized,
)
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.triangulate import by_shape, sliver_corners, triangulate, widths

_SLIVER = 0.125  # grid units: thinner triangles are mended, so that float32 keeps their sides
_MENDING_ROUNDS = 14
_REDRAWS = 6


@dataclass(frozen=True, eq=False, repr=False)
class Roof:
    """The triangulation of some regions. docs/bevel.md has drawings of it.

    A column has a point at each of the `insets` that it passes, and then its tip.
    """

    regions: Rings
    columns: Columns
    insets: Floats  # rising from 0 to the bevel's width, grid units
    crest: Ints  # (m, 3) columns whose tips make a triangle, by shape
    sound: Bools  # (shapes,); the others are of no use, and are made again in a later roof


def roofs(shapes: Rings, insets: Floats, is_molded: bool = False) -> Iterator[tuple[Ints, Roof]]:
    """Yield shapes' numbers with their roof, until each shape has been sound in one of them.

    A profile that `is_molded` has steep bands, which must keep their course up to a sloping ridge.
    """
    bevelled = len(insets) > 1
    numbers = np.arange(shapes.count)
    if bevelled:
        outlines = regularized(shapes, blunt=True)
        columns = raise_columns(outlines, insets[-1])
        if is_molded:
            columns = _with_ridge_crossings(columns, insets)
        roof = _mended(outlines, columns, insets, _SLIVER)
    else:
        outlines, crest, sound = flat_tops(shapes, _SLIVER)
        roof = Roof(outlines, Columns.none(outlines), insets, crest, sound)
    for redraw in range(_REDRAWS):
        yield numbers, roof
        if roof.sound.all():
            return
        # The outline itself forces a sliver: small detail faces a long edge, or is too thin.
        numbers, outlines = numbers[~roof.sound], outlines.only_shapes(~roof.sound)
        if redraw % 2:
            outlines = regularized(refilled(outlines, GROWTH), blunt=bevelled)
        regions = outlines.subdivided(GRID / 8 / (redraw + 1))
        columns = raise_columns(regions, insets[-1]) if bevelled else Columns.none(regions)
        is_last_resort = redraw >= _REDRAWS - 3
        roof = _mended(regions, columns, insets, 1e-9 if is_last_resort else _SLIVER)
    raise ShapeError("an outline is too tangled to mesh. Try another quality or font.")


def rungs(insets: Floats, reach: Floats) -> Ints:
    """Return how many points each column has above its foot. A tip replaces one just below it."""
    return insets.searchsorted(reach - CLEARANCE / 2)


def band_corners(left: Ints, right: Ints) -> tuple[Ints, Ints, Ints, Bools]:
    """Return the triangles between pairs of columns that have `left` and `right` rungs.

    Each has a point on either column, and a third just above one of those. The arrays are the pair,
    the rungs on the left and on the right, and whether the third point is on the right.
    """
    counts = left + right
    pair, nth = rows_of(counts), ranges(0, counts)
    left, right = left[pair], right[pair]
    # Climb the two columns by turns, right first, then the longer alone.
    on_left = np.minimum(np.maximum(nth >> 1, nth - right), left)
    on_right = nth - on_left
    is_rights_turn = (on_right <= on_left) | (on_left == left)
    return pair, on_left, on_right, is_rights_turn & (on_right < right)


def _with_ridge_crossings(columns: Columns, insets: Floats) -> Columns:
    """Return the columns, with one more wherever the ridge between two climbs past an inset."""
    feet, reach = columns.feet, columns.reach
    after = feet.next
    first = insets.searchsorted(np.minimum(reach, reach[after]) + CLEARANCE / 2)
    last = insets.searchsorted(np.maximum(reach, reach[after]) - CLEARANCE / 2)
    counts = (last - first).clip(0)
    pair, inset = rows_of(counts), insets[ranges(first, counts)]
    share = (inset - reach[pair]) / (reach[after] - reach)[pair]
    order = np.lexsort((share, pair))
    pair, inset, share = pair[order], inset[order], share[order]

    # Feet that would crowd the one before, or the next column's, are left out.
    length = np.abs(feet.edges)[pair]
    before = np.where(np.diff(pair, prepend=-1) == 0, np.roll(share, 1), 0)
    has_room = np.minimum(share - before, 1 - share) * length >= CLEARANCE / 2
    pair, inset, share = pair[has_room], inset[has_room], share[has_room]

    def between(own: Any, next_ones: Any) -> Any:
        return own[pair] + share * (next_ones - own)[pair]

    runs = reach * columns.directions
    along_next = np.where(columns.along[after] > 0, columns.along[after], 1)
    points = np.insert(feet.points, pair + 1, between(feet.points, feet.points[after]))
    return Columns(
        feet.repeated(np.bincount(pair, minlength=len(reach)) + 1, points),
        np.insert(columns.directions, pair + 1, between(runs, runs[after]) / inset),
        np.insert(reach, pair + 1, inset),
        np.insert(columns.edges, pair + 1, columns.edges[pair]),
        np.insert(columns.along, pair + 1, between(columns.along, along_next)),
    )


def _mended(regions: Rings, columns: Columns, insets: Floats, sliver: float) -> Roof:
    """Shorten the columns round each fault until none is left. With no length left, give up."""
    feet, reach = columns.feet, columns.reach.copy()
    sound = np.zeros(feet.count, bool)
    # The shapes that are still to be mended, and their columns, by their numbers in the batch.
    shapes, pending = np.arange(feet.count), np.arange(len(reach))
    crests = []
    for attempt in range(_MENDING_ROUNDS):
        reach[reach < CLEARANCE] = 0
        own_reach = reach.take(pending)
        directions = columns.directions.take(pending)
        crest, failed, faulty = _tried(feet, directions, own_reach, insets, sliver)
        sound[shapes] = ~failed
        if not failed.any():
            crests.append(pending.take(crest))
            break
        owners = feet.point_owners
        crests.append(pending.take(crest.compress(~failed.take(owners.take(crest[0])), 1)))
        faulty = faulty[own_reach[faulty] > 0]
        if not len(faulty):
            break
        reach[pending[faulty]] -= (CLEARANCE + own_reach[faulty] / 200) * 1.7**attempt
        goes_on = np.bincount(owners[faulty], minlength=feet.count) > 0
        shapes, pending, feet = shapes[goes_on], pending[goes_on[owners]], feet.only_shapes(goes_on)

    crest = by_shape(crests, columns.feet)
    return Roof(regions, replace(columns, reach=np.maximum(reach, 0)), insets, crest, sound)


def _tried(
    feet: Rings, directions: Points, reach: Floats, insets: Floats, sliver: float
) -> tuple[Ints, Bools, Ints]:
    """Return the (3, m) crest of these columns, which shapes failed, and the columns at fault."""
    tips = feet.with_points(feet.points + reach * directions)
    triangles, tangled = triangulate(tips)
    crest, owners = triangles.T, feet.point_owners

    faulty = np.zeros(len(reach), bool)
    faulty[sliver_corners(tips, triangles, sliver)] = True
    if len(insets) > 1:
        faulty[_thin_bands(feet, directions, reach, insets, sliver)] = True
    if tangled.any():
        edges = np.concatenate(crossing_edges(tips, tangled.take(owners).nonzero()[0]))
        faulty[edges] = faulty[feet.next[edges]] = True
        # A ring of tips that is inside out or misplaced has no one culprit.
        unexplained = tangled.copy()
        unexplained[owners[faulty]] = False
        faulty |= unexplained.take(owners)
    culprits = faulty.nonzero()[0]
    return crest, np.bincount(owners[culprits], minlength=feet.count) > 0, culprits


def _thin_bands(
    feet: Rings, directions: Points, reach: Floats, insets: Floats, sliver: float
) -> Ints:
    """Return the columns beside a band triangle that is too thin."""
    is_short = reach < insets[-1]
    left = (is_short | is_short.take(feet.next)).nonzero()[0]  # The rest are plain trapezoids.
    right = feet.next[left]
    left_rungs, right_rungs = rungs(insets, reach[left]), rungs(insets, reach[right])
    pair, on_left, on_right, rightward = band_corners(left_rungs, right_rungs)
    left, right = left[pair], right[pair]
    left_rungs, right_rungs = left_rungs[pair], right_rungs[pair]

    def point(column: Ints, rung: Ints, tip_rung: Ints) -> Points:
        inset = np.where(rung == tip_rung, reach[column], insets[rung])
        points: Points = feet.points[column] + inset * directions[column]
        return points

    third = np.where(rightward, right, left)
    on_third = np.where(rightward, on_right, on_left) + 1
    above = point(third, on_third, np.where(rightward, right_rungs, left_rungs))
    below = point(left, on_left, left_rungs), point(right, on_right, right_rungs)
    thin: Ints = third[widths(*below, above) < sliver]
    return thin
