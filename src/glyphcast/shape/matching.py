"""Finding the curve that each edge of a polygon was flattened from."""

from typing import NamedTuple

import numpy as np
import shapely

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, batches
from glyphcast.geometry.beziers import are_straight, nearer, point_at
from glyphcast.geometry.rings import Rings

UNKNOWN, STRAIGHT = -1, -2

_GUESSES = np.linspace(0.03, 0.97, 12)  # A cubic may stand still at its very ends.
_SLACK = 1.6  # A sag is only estimated.
_PAIRS_AT_ONCE = 20_000


class Matches(NamedTuple):
    """For each edge: its curve, UNKNOWN or STRAIGHT, and the parameters at its two ends."""

    curve: Ints
    start: Floats
    end: Floats

    def take(self, edges: Ints) -> "Matches":
        return Matches(self.curve[edges], self.start[edges], self.end[edges])


def matched(rings: Rings, cubics: Points, sags: Floats) -> tuple[Rings, Matches]:
    """Return the same rings, and the curve of each edge. One that spans several is divided."""
    matches = _nearest(rings, cubics, sags)
    if not len(cubics):
        return rings, matches
    # An edge that reaches well past an end of its curve may hide a short one.
    own, is_doubtful = matches.curve.clip(0), matches.curve == UNKNOWN
    for t, point in ((matches.start, rings.points), (matches.end, rings.points[rings.next])):
        is_past = np.abs(point_at(cubics[own], t) - point) > 0.3 * sags[own]
        is_doubtful |= is_past & (t % 1 == 0)
    if is_doubtful.any():
        divided = _divided(rings, is_doubtful.nonzero()[0], cubics[:, 0], sags * _SLACK)
        if len(divided.points) > len(rings.points):
            rings, matches = divided, _nearest(divided, cubics, sags)

    # An edge on a straight source is already that line, so it keeps its own ends.
    matches.curve[(matches.curve >= 0) & are_straight(cubics)[matches.curve]] = STRAIGHT
    return rings, matches


def _divided(rings: Rings, edges: Ints, nodes: Points, reach: Floats) -> Rings:
    """Return the rings with a point added wherever one of these edges passes a node."""
    starts, steps = rings.points[edges], rings.edges[edges]
    lines = shapely.linestrings(np.stack((as_pairs(starts), as_pairs(starts + steps)), axis=1))
    node, line = shapely.STRtree(np.asarray(lines)).query(
        shapely.points(as_pairs(nodes)), "dwithin", reach
    )
    along = np.round(((nodes[node] - starts[line]) / steps[line]).real, 6)
    is_inside = (along > 1e-3) & (along < 1 - 1e-3)
    places = np.union1d(np.arange(len(rings.points)), (edges[line] + along)[is_inside])
    edge = places.astype(np.intp)
    return rings.repeated(
        np.bincount(edge), rings.points[edge] + rings.edges[edge] * (places - edge)
    )


def _nearest(rings: Rings, cubics: Points, sags: Floats) -> Matches:
    """Return the nearest curve to each edge, of those whose sag the whole edge lies within."""
    count = len(rings.points)
    matches = Matches(np.full(count, UNKNOWN), np.zeros(count), np.zeros(count))
    if not (count and len(cubics)):
        return matches
    reach = sags * _SLACK + 1e-12 * np.abs(cubics).max(axis=1)
    low_x, high_x = cubics.real.min(axis=1) - reach, cubics.real.max(axis=1) + reach
    low_y, high_y = cubics.imag.min(axis=1) - reach, cubics.imag.max(axis=1) + reach
    tree = shapely.STRtree(shapely.box(low_x, low_y, high_x, high_y))
    edge, curve = tree.query(shapely.points(as_pairs(rings.points + rings.edges / 2)))
    if not len(edge):
        return matches

    # Each pair of an edge and a curve is tested at the edge's start, middle and end.
    probes = rings.points[edge, None] + rings.edges[edge, None] * np.array([0, 0.5, 1])
    t, gaps = np.empty(probes.shape), np.empty(probes.shape)
    for batch in batches(np.ones(len(edge), np.intp), _PAIRS_AT_ONCE):
        t[batch], gaps[batch] = _projected(cubics[curve[batch], None], probes[batch])
    in_order = (t[:, 1] - t[:, 0]) * (t[:, 2] - t[:, 1]) > 0
    fits = (in_order & (gaps.max(axis=1) <= reach[curve])).nonzero()[0]

    misfit = gaps[fits, 0] + gaps[fits, 2] + gaps[fits, 1] / 100
    ranked = fits[np.lexsort((misfit, edge[fits]))]
    best = ranked[np.diff(edge[ranked], prepend=-1) != 0]
    matches.curve[edge[best]] = curve[best]
    matches.start[edge[best]], matches.end[edge[best]] = t[best, 0], t[best, 2]
    return matches


def _projected(cubics: Points, points: Points) -> tuple[Floats, Floats]:
    """Return the parameter at which each cubic is nearest to its points, and the distances."""
    samples = point_at(cubics[..., None, :], _GUESSES)
    guess = _GUESSES[np.abs(samples - points[..., None]).argmin(axis=-1)]
    t = nearer(cubics, points, guess, steps=5)
    return t, np.abs(point_at(cubics, t) - points)
