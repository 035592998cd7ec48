"""From any polygons to regions: the same filled area, with rings that neither cross nor touch.

In a region, outer rings run anticlockwise and holes clockwise, so the fill is on the left.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, OpType

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    as_pairs,
    cross,
    normalized,
    ranges,
    relative_to,
)
from glyphcast.core.errors import ShapeError
from glyphcast.geometry.boxes import boxes_of_rows, boxes_round, overlapping
from glyphcast.geometry.rings import GRID, Rings

# All in grid units.
GROWTH = 2.0  # joins contours that meet at a point by a neck that survives rounding
_SHORTEST_EDGE = 3.0
_THINNEST_RING = 2.0  # mean width; below it a ring is a stray line, or a crack between overlaps
_THINNEST_SPIKE = 3.5  # at its base
_NOTCH_WIDTH = 5.0

_SHARPEST_NOTCH = -0.8  # cosine of the turn: 143°, where a mitre is 3.2 times the bevel's width
_ATTEMPTS = 24


def section(polygons: Sequence[Floats]) -> CrossSection:
    """Return what the polygons fill by the non-zero rule, for booleans and offsets."""
    return CrossSection.non_zero([np.array(polygon) for polygon in polygons])


def union(areas: list[CrossSection]) -> CrossSection:
    """Return what any of the areas covers."""
    return CrossSection.batch_boolean(areas, OpType.Add)


def grown(area: CrossSection, distance: float) -> CrossSection:
    """Return the area with its outline moved outward, or inward if negative, and mitred."""
    return area.offset(distance, JoinType.Miter)


def refilled(rings: Rings, growth: float) -> Rings:
    """Return each shape's non-zero fill, traced afresh and grown."""
    areas = (section(rings.polygons(shape)) for shape in range(rings.count))
    return Rings.of([(grown(area, growth) if growth else area).to_polygons() for area in areas])


def regularized(rings: Rings, *, blunt: bool = False) -> Rings:
    """Return the regions that the shapes fill by the non-zero rule, on the grid.

    `blunt` fills the last few units of very sharp notches, from which a bevel's mitre would
    otherwise run far across the letter.
    """
    count, numbers = rings.count, np.arange(rings.count)
    done: list[tuple[Ints, Rings]] = []
    for attempt in range(_ATTEMPTS):
        rings = _tidied(rings)
        result = _blunted(rings) if blunt else rings
        simple = are_simple(result)
        simple[result.point_owners[np.abs(result.edges) < _SHORTEST_EDGE / 2]] = False  # a slit
        done.append((numbers[simple], result.only_shapes(simple)))
        if simple.all():
            return _oriented(Rings.merged(done, count) if attempt else result)
        numbers, rings = numbers[~simple], rings.only_shapes(~simple)
        if attempt < 2:
            rings = refilled(rings, GROWTH * attempt)
        else:
            rings = _patched(rings, result.only_shapes(~simple))
    raise ShapeError("an outline is too tangled to fill. Try another quality or font.")


def as_drawn(rings: Rings) -> Rings:
    """Return the shapes on the grid, each turned as a whole to have a positive area.

    Most glyphs are regions then, and the same ones as `regularized` gives, but nothing is proved.
    """
    rings = _tidied(rings)
    is_clockwise = np.bincount(rings.owners, rings.areas, rings.count) < 0
    return _reversed(rings, is_clockwise[rings.owners])


def crossing_edges(rings: Rings, edges: Ints) -> tuple[Ints, Ints]:
    """Return the pairs among the given edges that cross or touch, neighbours aside."""
    after = rings.next
    boxes = boxes_round(rings.points[edges], rings.points[after[edges]], pad=1)
    a, b = (edges[side] for side in overlapping(boxes, GRID / 4, rings.point_owners[edges]))
    meet = (after[a] != b) & (after[b] != a)
    for one, other in ((a, b), (b, a)):
        offset = rings.points[other] - rings.points[one]
        side_of_start = cross(rings.edges[one], offset)
        side_of_end = cross(rings.edges[one], offset + rings.edges[other])
        meet &= side_of_start * side_of_end <= 0
    return a[meet], b[meet]


def _patched(rings: Rings, faulty: Rings) -> Rings:
    """Return the shapes with a dab of fill wherever two edges of their `faulty` forms still meet.

    Growing a large shape again would mend those places, but make others like them.
    """
    a, b = crossing_edges(faulty, np.arange(len(faulty.points)))
    # Of the four ends of two such edges, the one nearest to the other edge marks the spot.
    ends = np.array((a, faulty.next[a], b, faulty.next[b]))
    others = np.array((b, b, a, a))
    offset = (faulty.points[ends] - faulty.points[others]) / faulty.edges[others]
    distance = np.abs((offset - offset.real.clip(0, 1)) * faulty.edges[others])
    spots = ends[distance.argmin(0), np.arange(len(a))]
    spots = np.append(spots, (np.abs(faulty.edges) < _SHORTEST_EDGE / 2).nonzero()[0])
    dab = (GROWTH + 1) * np.array([1 + 1j, 1j - 1, -1 - 1j, 1 - 1j])
    squares = np.round(faulty.points[spots, None]) + dab
    owners = faulty.point_owners[spots]
    areas = (
        section(rings.polygons(shape))
        + section(list(as_pairs(squares[owners == shape]).reshape(-1, 4, 2)))
        for shape in range(rings.count)
    )
    return Rings.of([area.to_polygons() for area in areas])


def _tidied(rings: Rings) -> Rings:
    """Snap the rings to the grid, and drop near repeats, points in line and hair-thin spikes."""
    rings = rings.with_points(np.rint(as_pairs(rings.points)).view(np.complex128)[:, 0] + 0.0)
    while True:
        rings = rings.only_rings(rings.sizes > 2)
        is_idle = _idle_points(rings)
        if not is_idle.any():
            return rings
        is_kept = ~_none_adjacent(rings, is_idle)
        rings = rings.repeated(is_kept, rings.points[is_kept])


def _idle_points(rings: Rings) -> Bools:
    """Return which points are near repeats, in line with their neighbours, or tips of spikes."""
    edges = rings.edges
    length = np.abs(edges)
    turn = relative_to(edges, edges.take(rings.previous))
    bend = np.abs(turn.imag)

    # Of a short edge's two ends, the one that bends the outline less goes.
    is_short = length < _SHORTEST_EDGE
    loses_start = is_short & (bend <= bend[rings.next])
    loses_end = is_short & ~loses_start
    is_idle: Bools = loses_start | loses_end[rings.previous] | (bend == 0)

    tips = (turn.real < 0).nonzero()[0]  # where the outline turns back
    longer_side = np.maximum(length[tips], length[rings.previous[tips]])
    is_thin = bend[tips] < _THINNEST_SPIKE * longer_side
    is_sharp = bend[tips] < -turn.real[tips] / 4
    is_idle[tips] |= is_thin & is_sharp
    return is_idle


def _none_adjacent(rings: Rings, is_idle: Bools) -> Bools:
    """Return idle points of which no two are neighbours: each may be idle only for the other."""
    is_odd = (ranges(0, rings.sizes) & 1).astype(bool)
    follows_idle = is_idle[rings.previous]
    follows_idle[rings.starts] = False
    precedes_chosen = (is_idle & is_odd)[rings.next]
    is_chosen: Bools = is_idle & (is_odd | ~(follows_idle | precedes_chosen))
    is_chosen[rings.starts] &= ~is_chosen[rings.previous[rings.starts]]
    return is_chosen


def _blunted(rings: Rings) -> Rings:
    """Cut across each very sharp notch. Which side is filled is judged from the shape's area."""
    length = np.abs(rings.edges)
    leaving = normalized(rings.edges, length)
    arriving = leaving[rings.previous]
    turn = relative_to(leaving, arriving)
    side = np.sign(np.bincount(rings.owners, rings.areas, rings.count))[rings.point_owners]
    notch = (turn.real < _SHARPEST_NOTCH) & (turn.imag * side < 0)
    if not notch.any():
        return rings
    at = notch.nonzero()[0]
    room = np.minimum(length[at], length[rings.previous[at]]) * 0.45
    back = np.minimum(_NOTCH_WIDTH / np.abs(leaving[at] + arriving[at]), room)
    copies = notch + 1
    points = rings.points.repeat(copies)
    first = at + np.arange(len(at))
    points[first] -= arriving[at] * back
    points[first + 1] = points[first + 1] + leaving[at] * back
    return rings.repeated(copies, points)


def _closed(rings: Rings) -> tuple[Floats, Ints]:
    """Return coordinates and offsets for shapely, with each ring's first point repeated."""
    index = ranges(rings.starts, rings.sizes + 1)
    ends = (rings.sizes + 1).cumsum()
    index[ends - 1] = rings.starts
    return as_pairs(rings.points[index]), np.concatenate(([0], ends))


def are_simple(rings: Rings) -> Bools:
    """Return, for each shape, whether its rings are free of all crossing and touching."""
    if not len(rings.sizes):
        return np.ones(rings.count, bool)
    coordinates, offsets = _closed(rings)
    shapes = rings.owners.searchsorted(np.arange(rings.count + 1))
    kind = shapely.GeometryType.MULTILINESTRING
    return shapely.is_simple(shapely.from_ragged_array(kind, coordinates, (offsets, shapes)))


def discs_of(rings: Rings) -> np.typing.NDArray[np.object_]:
    """Return a shapely polygon with no holes for each ring."""
    coordinates, offsets = _closed(rings)
    return shapely.from_ragged_array(
        shapely.GeometryType.POLYGON, coordinates, (offsets, np.arange(len(offsets)))
    )


def enclosing(rings: Rings) -> tuple[Ints, Ints]:
    """Return each ring that lies inside another of its shape, and that other. None may cross."""
    boxes = boxes_of_rows(rings.points, rings.starts)
    a, b = overlapping(boxes, GRID, rings.owners)
    inner, outer = np.concatenate((a, b)), np.concatenate((b, a))
    gaps = boxes[:, inner] - boxes[:, outer]
    boxed = (gaps[:2] > 0).all(0) & (gaps[2:] < 0).all(0)
    inner, outer = inner[boxed], outer[boxed]
    if not len(inner):
        return inner, outer
    discs = discs_of(rings)
    probe = rings.points[rings.starts[inner]]
    inside = shapely.contains_xy(discs[outer], probe.real, probe.imag)
    return inner[inside], outer[inside]


def _oriented(rings: Rings) -> Rings:
    """Keep the simple rings that bound the non-zero fill, turned to have it on their left."""
    rings = rings.only_rings(~are_hairs(rings))
    sign = np.sign(rings.areas)
    inner, outer = enclosing(rings)
    outside = np.bincount(inner, sign[outer], len(sign))  # the winding number round each ring
    turned = _reversed(rings, (outside == 0) != (sign > 0))
    return turned.only_rings((outside == 0) | (outside + sign == 0))


def are_hairs(rings: Rings) -> Bools:
    """Return which rings have too little area to be more than a stray line or a crack."""
    perimeters = np.add.reduceat(np.abs(rings.edges), rings.starts)
    is_hair: Bools = 2 * np.abs(rings.areas) < _THINNEST_RING * perimeters
    return is_hair


def _reversed(rings: Rings, is_chosen: Bools) -> Rings:
    """Return the rings, with the chosen ones running the other way."""
    if not is_chosen.any():
        return rings
    forward = np.arange(len(rings.points))
    backward = (2 * rings.starts + rings.sizes - 1).repeat(rings.sizes) - forward
    order = np.where(is_chosen.repeat(rings.sizes), backward, forward)
    return rings.with_points(rings.points.take(order))
