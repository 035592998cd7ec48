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
from glyphcast.geometry.region import GROWTH, crossing_edges, refilled, regularized
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.triangulate import triangulate, widths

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
    sound: Bools  # (shapes,); the others have no crest, and are made again in a later roof


def roofs(shapes: Rings, insets: Floats, is_molded: bool = False) -> Iterator[tuple[Ints, Roof]]:
    """Yield shapes' numbers with their roof, until each shape has been sound in one of them.

    A profile that `is_molded` has steep bands, which must keep their course up to a sloping ridge.
    """
    bevelled = len(insets) > 1
    numbers = np.arange(shapes.count)
    outlines = regions = regularized(shapes, blunt=bevelled)
    for redraw in range(_REDRAWS):
        columns = raise_columns(regions, insets[-1]) if bevelled else Columns.none(regions)
        if is_molded and not redraw:
            columns = _with_ridge_crossings(columns, insets)
        is_last_resort = redraw >= _REDRAWS - 2
        roof = _mended(regions, columns, insets, 1e-9 if is_last_resort else _SLIVER)
        yield numbers, roof
        if roof.sound.all():
            return
        # The outline itself forces a sliver: small detail faces a long edge, or is too thin.
        numbers, outlines = numbers[~roof.sound], outlines.only_shapes(~roof.sound)
        if redraw % 2:
            outlines = regularized(refilled(outlines, GROWTH), blunt=bevelled)
        regions = outlines.subdivided(GRID / 8 / (redraw + 1))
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
    owners = feet.point_owners
    pending, sound = np.ones(feet.count, bool), np.zeros(feet.count, bool)
    crests = []
    for attempt in range(_MENDING_ROUNDS):
        reach[reach < CLEARANCE] = 0
        tips = feet.with_points(feet.points + reach * columns.directions)
        shapes = pending.nonzero()[0]
        crest, crossed = triangulate(tips, shapes)

        faulty = np.zeros(len(reach), bool)
        faulty[crest[widths(*tips.points[crest.T]) < sliver]] = True
        if len(insets) > 1:
            faulty[_thin_bands(columns, insets, reach, pending[owners].nonzero()[0], sliver)] = True
        tangled = np.zeros(feet.count, bool)
        tangled[shapes[crossed]] = True
        if tangled.any():
            edges = np.concatenate(crossing_edges(tips, tangled[owners].nonzero()[0]))
            faulty[edges] = faulty[feet.next[edges]] = True

        failed = tangled.copy()
        failed[owners[faulty]] = True
        sound |= pending & ~failed
        crests.append(crest[~failed[owners[crest[:, 0]]]] if failed.any() else crest)
        # A ring of tips that is inside out or misplaced has no one culprit.
        unexplained = tangled & (np.bincount(owners, faulty, feet.count) == 0)
        faulty = (faulty | unexplained[owners]) & (reach > 0)
        pending = failed & (np.bincount(owners, faulty, feet.count) > 0)
        if not pending.any():
            break
        reach[faulty] -= (CLEARANCE + reach[faulty] / 200) * 1.7**attempt

    crest = np.concatenate(crests)
    if len(crests) > 1:
        crest = crest[owners[crest[:, 0]].argsort(kind="stable")]
    return Roof(regions, replace(columns, reach=reach.clip(0)), insets, crest, sound)


def _thin_bands(columns: Columns, insets: Floats, reach: Floats, left: Ints, sliver: float) -> Ints:
    """Return the columns beside a band triangle that is too thin, in the pairs from `left`."""
    right = columns.feet.next[left]
    unsure = np.minimum(reach[left], reach[right]) < insets[-1]  # the rest are plain trapezoids
    left, right = left[unsure], right[unsure]
    counts = rungs(insets, reach)
    pair, on_left, on_right, rightward = band_corners(counts[left], counts[right])
    left, right = left[pair], right[pair]
    third = np.where(rightward, right, left)

    def point(column: Ints, rung: Ints) -> Points:
        inset = np.where(rung == counts[column], reach[column], insets[rung])
        points: Points = columns.feet.points[column] + inset * columns.directions[column]
        return points

    above = point(third, np.where(rightward, on_right, on_left) + 1)
    thin: Ints = third[widths(point(left, on_left), point(right, on_right), above) < sliver]
    return thin
