"""How thin the strokes of a filled area are, and the gaps between them.

A *chord* is the shortest line from a corner of the outline to an edge that faces it. It crosses a
stroke if it runs through the fill, and a gap if it does not. Every point and every crotch has
chords of almost no length, so a chord counts only by the *pocket* that it cuts off:

    a neck counts       a slot counts       a taper does not      a stub does not
     __       __         ___________          _____                   __
    /  \\__:__/  \\        :          |          :   ----___           :  |
    \\__/  :  \\__/        :__________|          :____----             :__|

The length and the area of any pocket come from running sums along its ring, so all chords are
judged at once. Where the tip of one stroke grazes another, as in most script fonts, the two
*meet*: the letter reads the same whether they print joined or apart, so that chord does not count.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_pairs, cross, rows_of
from glyphcast.geometry.boxes import boxes_round, overlapping
from glyphcast.geometry.rings import Rings

_TAPER = 0.8  # A pocket's mean width over its chord's. It is 0.5 for a wedge, and 1 for a slot.
_STUB = 3.0  # A pocket that is shorter than so many chords is only the end of a stroke.
_GRAZE = 0.03  # ems. A place that is narrower than this, and short, is a meeting of two strokes.
CRACK = 0.008  # ems. A gap that is narrower than this looks closed in ink, however long it is.
_FACING = 0.5  # The cosine of the greatest angle between a chord and the outline's normal.


class Narrows(NamedTuple):
    """The narrowest place of one kind. Its width is infinite if there is none."""

    width: float = math.inf
    at: tuple[float, float] = (0.0, 0.0)


def narrowest(polygons: Sequence[Floats], reach: float, em: float) -> tuple[Narrows, Narrows]:
    """Return the thinnest stroke and the thinnest gap, of those that are thinner than `reach`.

    Outer rings run anticlockwise and holes clockwise, and none cross. With an `em` of 0, the places
    where strokes meet count too, as they must where the strokes hold a piece together.
    """
    if not len(polygons):
        return Narrows(), Narrows()
    rings = _rings_of(polygons)
    strokes, gaps = _necks(rings, reach, em)
    # A dot or a counter may be too small as a whole, with no chord that counts.
    stroke = _least_ring(rings, rings.areas > 0, _least(strokes), 0.0, reach)
    gap = _least_ring(rings, rings.areas < 0, _least(gaps), 2 * CRACK * em, reach)
    return stroke, gap


def narrow_places(polygons: Sequence[Floats], reach: float, em: float) -> tuple[Floats, Floats]:
    """Return (n, 2) points in all the strokes, and in all the gaps, that `narrowest` considers.

    The thinnest come first, and of those in one square as wide as `reach` only one is kept.
    """
    if not len(polygons):
        return np.empty((0, 2)), np.empty((0, 2))
    rings = _rings_of(polygons)
    strokes, gaps = _necks(rings, reach, em)
    dots = _small_rings(rings, rings.areas > 0, 0.0, reach)
    counters = _small_rings(rings, rings.areas < 0, 2 * CRACK * em, reach)
    return _spaced(strokes, dots, reach), _spaced(gaps, counters, reach)


def mean_widths(areas: Floats, perimeters: Floats) -> Floats:
    """Return the width of the rectangle that has each area and perimeter, or a disc's diameter."""
    quarter = perimeters / 4
    lengths = quarter + np.sqrt(np.maximum(quarter**2 - areas, 0))
    widths: Floats = areas / np.maximum(lengths, 1e-300)
    return widths


class _Chords(NamedTuple):
    corners: Ints  # the point at which each starts
    edges: Ints  # the edge on which it ends
    along: Floats  # how far along that edge, from 0 to 1
    starts: Points
    ends: Points
    widths: Floats
    inside: Bools  # whether it runs through the fill

    def only(self, kept: Bools) -> "_Chords":
        """Return the chosen chords."""
        chosen = kept.nonzero()[0]
        return _Chords._make(column[chosen] for column in self)


class _Necks(NamedTuple):
    widths: Floats
    middles: Points


def _rings_of(polygons: Sequence[Floats]) -> Rings:
    rings = Rings.of([polygons])
    has_length = rings.edges != 0
    return rings if has_length.all() else rings.repeated(has_length, rings.points[has_length])


def _necks(rings: Rings, reach: float, em: float) -> tuple[_Necks, _Necks]:
    """Return the chords that count: those across strokes, and those across gaps."""
    chords = _chords(rings, reach)
    if len(chords.corners):
        chords = chords.only(_cuts_off_a_pocket(rings, chords))
    may_graze = chords.widths <= _GRAZE * em
    if may_graze.any():
        chords = chords.only(~may_graze | _stays_narrow(rings, chords))
    widths, middles, inside = chords.widths, (chords.starts + chords.ends) / 2, chords.inside
    gaps = _without_cracks(_Necks(widths[~inside], middles[~inside]), CRACK * em)
    return _Necks(widths[inside], middles[inside]), gaps


def _chords(rings: Rings, reach: float) -> _Chords:
    """Return the chords that are shorter than `reach`."""
    points, edges = rings.points, rings.edges
    lengths = np.abs(edges)
    boxes = boxes_round(points, points + edges, pad=reach / 2)
    first, second = overlapping(boxes, 2 * (reach + float(lengths.mean())))

    # Most pairs lie side by side on one curve. Those that face each other run opposite ways.
    inward = 1j * edges / lengths
    at_corner = inward + inward[rings.previous]
    corner = np.concatenate((first, second))
    edge = np.concatenate((second, first))
    opposed = (at_corner[corner] * inward[edge].conj()).real < 0
    corner, edge = corner.compress(opposed), edge.compress(opposed)

    starts, tails, runs = points[corner], points[edge], edges[edge]
    along = np.minimum(np.maximum(((starts - tails) / runs).real, 0), 1)
    ends = tails + along * runs
    chord, normal = ends - starts, at_corner[corner]
    width = np.abs(chord)
    leaving = (chord * normal.conj()).real
    arriving = -(chord * inward[edge].conj()).real
    square = np.abs(leaving) > _FACING * width * np.abs(normal)
    square &= np.abs(arriving) > _FACING * width
    kept = square & (width < reach) & ((leaving > 0) == (arriving > 0))
    return _Chords(corner, edge, along, starts, ends, width, leaving > 0).only(kept)


def _cuts_off_a_pocket(rings: Rings, chords: _Chords) -> Bools:
    """Return whether each chord has, on both of its sides, more than a taper or a stub."""
    widths, lengths = chords.widths, np.abs(rings.edges)
    sweeps = cross(rings.points, rings.edges) / 2
    ring_of = rows_of(rings.sizes)
    ring = ring_of[chords.corners]
    wraps = chords.edges < chords.corners

    def ahead_and_behind(values: Floats) -> tuple[Floats, Floats]:
        """Return the sums of the edges' values from the chord's start to its end, and back."""
        before = values.cumsum() - values
        whole = np.add.reduceat(values, rings.starts)[ring]
        to_end = before[chords.edges] + chords.along * values[chords.edges]
        ahead = to_end - before[chords.corners] + whole * wraps
        return ahead, whole - ahead

    closing = cross(chords.ends, chords.starts) / 2
    swept_ahead, swept_behind = ahead_and_behind(sweeps)
    side = np.where(chords.inside, 1, -1)
    areas = (side * (swept_ahead + closing), side * (swept_behind - closing))
    counts = np.ones(len(widths), bool)
    for area, path in zip(areas, ahead_and_behind(lengths)):
        is_long = path > (2 * _STUB + 1) * widths
        is_wide = mean_widths(area, path + widths) > _TAPER * widths
        is_open = area < 0  # The side that goes round the whole outline is no pocket.
        counts &= is_long & (is_wide | is_open)
    joins_two_rings: Bools = ring != ring_of[chords.edges]
    return counts | joins_two_rings


def _stays_narrow(rings: Rings, chords: _Chords) -> Bools:
    """Return whether, three widths to either side, each chord is still under twice as wide."""
    widths, lengths = chords.widths, np.abs(rings.edges)
    gone = lengths.cumsum() - lengths
    ring_of = rows_of(rings.sizes)
    perimeters = np.add.reduceat(lengths, rings.starts)

    def walked(edges: Ints, distances: Floats) -> Points:
        """Return the points that lie so far round their rings from the starts of the edges."""
        origin = gone[rings.starts[ring_of[edges]]]
        target = origin + (gone[edges] - origin + distances) % perimeters[ring_of[edges]]
        edge = gone.searchsorted(target, "right") - 1
        points: Points = rings.points[edge] + rings.edges[edge] * (
            (target - gone[edge]) / lengths[edge]
        )
        return points

    stays = np.zeros(len(widths), bool)
    for step in (3 * widths, -3 * widths):
        near = walked(chords.corners, step)
        far = walked(chords.edges, chords.along * lengths[chords.edges] - step)
        stays |= np.abs(far - near) < 2 * widths
    return stays


def _least(necks: _Necks) -> Narrows:
    widths, middles = necks
    if not len(widths):
        return Narrows()
    least = int(widths.argmin())
    return Narrows(float(widths[least]), (float(middles[least].real), float(middles[least].imag)))


def _without_cracks(gaps: _Necks, crack: float) -> _Necks:
    """Return the gaps that are not the mouth of a crack."""
    widths, middles = gaps
    is_crack = widths < crack
    if is_crack.any():
        points = np.asarray(shapely.points(as_pairs(middles)))
        cracks = shapely.STRtree(points[is_crack])
        near, _ = cracks.query(points, "dwithin", 16 * crack)
        is_crack[near] = True
    return _Necks(widths[~is_crack], middles[~is_crack])


def _least_ring(rings: Rings, chosen: Bools, least: Narrows, low: float, high: float) -> Narrows:
    """Return the largest disc in the narrowest of the chosen rings, if that is under `least`."""
    for estimate, ring in _narrow_rings(rings, chosen, low, high):
        if estimate > 0.9 * least.width:
            break
        disc = _largest_disc(rings, ring, estimate)
        if disc.width < min(least.width, high):
            least = disc
    return least


def _small_rings(rings: Rings, chosen: Bools, low: float, high: float) -> list[Narrows]:
    """Return the largest disc in each of the chosen rings that has none as wide as `high`."""
    narrow = _narrow_rings(rings, chosen, low, high)
    discs = (_largest_disc(rings, ring, estimate) for estimate, ring in narrow)
    return [disc for disc in discs if disc.width < high]


def _narrow_rings(rings: Rings, chosen: Bools, low: float, high: float) -> list[tuple[float, int]]:
    """Return the mean width and the number of each chosen ring in this range, narrowest first."""
    perimeters = np.add.reduceat(np.abs(rings.edges), rings.starts)
    estimates = mean_widths(np.abs(rings.areas), perimeters)  # never much over the true width
    candidates = (chosen & (estimates > low) & (estimates <= high)).nonzero()[0]
    return sorted(zip(estimates[candidates].tolist(), candidates.tolist()))


def _largest_disc(rings: Rings, ring: int, estimate: float) -> Narrows:
    start = rings.starts[ring]
    polygon = shapely.Polygon(as_pairs(rings.points[start : start + rings.sizes[ring]]))
    radius = shapely.maximum_inscribed_circle(polygon, estimate / 50)
    x, y = radius.coords[0]
    return Narrows(2 * radius.length, (x, y))


def _spaced(necks: _Necks, discs: list[Narrows], side: float) -> Floats:
    """Return the narrowest place in each square of a grid, as (n, 2), narrowest first."""
    widths = np.append(necks.widths, [disc.width for disc in discs])
    middles = np.append(necks.middles, [complex(*disc.at) for disc in discs])
    middles = middles[widths.argsort(kind="stable")]
    _, firsts = np.unique(np.round(middles / side), return_index=True)
    return as_pairs(middles[np.sort(firsts)])
