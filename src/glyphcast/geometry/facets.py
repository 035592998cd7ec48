"""The fewest facets that stay within a tolerance of an outline's curves.

Some points of an outline are *pinned*: its corners, the ends of its straight edges, and those that
touch its box. Between two pins lies a smooth *run*, of any number of Béziers. Each run is walked
greedily by cone intersection, which is also called sleeve fitting: from one vertex, every sample
ahead allows a cone of directions that pass near it, and the next vertex is the farthest that lies
in all the cones so far. All runs take each step together.

A vertex stands outside the bend, and the middle of a facet inside it. That makes a facet 1.4 times
as long as a chord with the same error, and keeps a stroke's weight.

         o-----.--''''--.-----o      o  vertex
        /  .-'            '-.  \\     .  curve
"""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, cross, ranges, rows_of, starts_of
from glyphcast.geometry.boxes import boxes_of_rows
from glyphcast.geometry.curves import MOVE, Curves, chords_within, flatten
from glyphcast.geometry.region import are_simple
from glyphcast.geometry.rings import GRID, Rings

_SAMPLING = 0.01  # the share of the tolerance by which the samples' own polygon may stray
_WINDOW = 56  # samples that a step looks ahead. A facet spans about 16.
_CORNER = math.radians(15)  # Fonts round their points, so smooth joins turn a little too.
_SHORTEST_LINE = 4  # tolerances. A shorter line between smooth joins is a part of their curve.
_SHORTEST_STEM = GRID / 16  # A Bézier this long with its controls in line is a straight edge.
_SHARE_OF_WIDTH = 0.15  # of a ring's mean width, past which a dot would lose its shape
_COARSEST = GRID / 64
_HALVINGS = 4


class Faceted(NamedTuple):
    """Polygons that stand for curves, with the curve's own direction at each point."""

    rings: Rings
    tangents: Points  # (n,), of unit length, or 0 at a corner


class _Samples(NamedTuple):
    """Close points along closed curves."""

    rings: Rings
    tangents: Points  # of unit length
    is_corner: Bools
    is_pinned: Bools


class _Runs(NamedTuple):
    """Samples in the order of their runs. A run's last is the next run's first, or a repeat."""

    points: Points
    tangents: Points
    outward: Points  # the unit normal on the outside of the bend
    firsts: Ints  # (runs,)
    lasts: Ints  # (runs,)
    boxes: Floats  # (4, runs), of each run's shape


def fewest_facets(curves: Curves, sag: float) -> Faceted:
    """Return polygons that lie within `sag` grid units of the curves, on either side of them.

    Where so much would make the two sides of a hairline cross, the shape is held closer.
    """
    sag = min(sag, _COARSEST)
    samples = _sampled(curves, sag)
    rings = samples.rings
    if not len(rings.points):
        return Faceted(rings, samples.tangents)
    perimeters = np.add.reduceat(np.abs(rings.edges), rings.starts)
    widths = 2 * np.abs(rings.areas) / perimeters
    sags = np.clip(_SHARE_OF_WIDTH * widths, sag / 16, sag) * (1 - _SAMPLING)

    faceted = _fitted(samples, sags)
    for _ in range(_HALVINGS):
        is_crossed = ~_are_clear(faceted.rings)
        if is_crossed.any():
            is_crossed &= _are_clear(flatten(curves, 32))  # Some are drawn with overlaps.
        if not is_crossed.any():
            break
        sags[is_crossed[rings.owners]] /= 2
        faceted = _fitted(samples, sags)
    return faceted


def _are_clear(rings: Rings) -> Bools:
    """Return, for each shape, whether none of its rings that have an area cross."""
    return are_simple(rings.only_rings(rings.sizes > 2))


def _sampled(curves: Curves, sag: float) -> _Samples:
    """Return samples of the curves, with corners and the ends of straight edges pinned."""
    is_move = curves.verbs == MOVE
    rows = (~is_move).nonzero()[0]
    cubics = curves.cubics_at(rows) * GRID
    legs = np.diff(cubics, axis=1)
    has_length = np.abs(legs).sum(1) > 1e-6
    rows, cubics, legs = rows[has_length], cubics[has_length], legs[has_length]
    contours = is_move.cumsum()[rows]
    _, first_rows, sizes = np.unique(contours, return_index=True, return_counts=True)
    nodes = Rings(cubics[:, 0], sizes, curves.owners[rows[first_rows]], curves.count)
    if not len(rows):
        return _Samples(nodes, nodes.points, has_length[:0], has_length[:0])

    chords = cubics[:, 3] - cubics[:, 0]
    lengths = np.abs(chords)
    bows = np.abs(cross(legs[:, ::2], chords[:, None])).max(1) / lengths.clip(1e-9)
    is_straight = (bows < 1e-6) & (lengths > _SHORTEST_LINE * sag)
    is_straight |= (bows < sag / 8) & (lengths > _SHORTEST_STEM) & (chords.real * chords.imag == 0)
    needed = chords_within(legs[:, 0], legs[:, 1], legs[:, 2], _SAMPLING * sag)
    counts = np.where(is_straight, 1, needed)

    segment = rows_of(counts)
    t = ranges(0, counts) / counts[segment]
    leave, middle, arrive = legs[segment].T
    from_start = (((leave - 2 * middle + arrive) * t + 3 * (middle - leave)) * t + 3 * leave) * t
    rings = nodes.repeated(counts, cubics[segment, 0] + from_start)
    tangents = _directions(legs[segment], t)

    at_nodes = starts_of(counts)
    arriving = _directions(legs, np.ones(len(legs)))[nodes.previous]
    follows_straight = is_straight[nodes.previous]
    is_corner, is_pinned = np.zeros((2, len(t)), bool)
    turns = np.abs(np.angle(tangents[at_nodes] * arriving.conj()))
    is_corner[at_nodes] = (turns > _CORNER) | (is_straight & follows_straight)
    is_pinned[at_nodes] = is_corner[at_nodes] | is_straight | follows_straight
    # A straight wall stays flat where a curve leaves it.
    tangents[at_nodes[follows_straight]] = np.where(
        is_corner[at_nodes], tangents[at_nodes], arriving
    )[follows_straight]
    return _Samples(rings, tangents, is_corner, _with_extremes(rings, is_pinned))


def _directions(legs: Points, t: Floats) -> Points:
    """Return the unit tangents of cubics, from the (n, 3) legs of their control polygons."""
    t = t.clip(1e-4, 1 - 1e-4)  # A control may lie on its end, where the speed is then 0.
    velocity = legs[:, 0] * (1 - t) ** 2 + legs[:, 1] * 2 * t * (1 - t) + legs[:, 2] * t**2
    directions: Points = np.exp(1j * np.angle(velocity))
    return directions


def _with_extremes(rings: Rings, is_pinned: Bools) -> Bools:
    """Return the pins, with one more wherever a side of a shape's box, or a ring, has none."""
    is_pinned = is_pinned.copy()
    _, firsts, shape = np.unique(rings.point_owners, return_index=True, return_inverse=True)
    x, y = rings.points.real, rings.points.imag
    for reach in (x, y, -x, -y):
        favoured = reach + 1e-3 * is_pinned
        farthest = (favoured == np.maximum.reduceat(favoured, firsts)[shape]).nonzero()[0]
        is_pinned[farthest[farthest.searchsorted(firsts)]] = True
    is_pinned[rings.starts] |= ~np.logical_or.reduceat(is_pinned, rings.starts)
    return is_pinned


def _fitted(samples: _Samples, ring_sags: Floats) -> Faceted:
    """Return the polygons, each within its own tolerance."""
    rings = samples.rings
    # Each ring is read from its first pin, round to that pin again.
    pins = samples.is_pinned.nonzero()[0]
    shifts = pins[pins.searchsorted(rings.starts)] - rings.starts
    ring = rows_of(rings.sizes + 1)
    order = rings.starts[ring] + ranges(shifts, rings.sizes + 1) % rings.sizes[ring]
    stops = samples.is_pinned[order].nonzero()[0]
    is_run = ring[stops[:-1]] == ring[stops[1:]]
    firsts, lasts = stops[:-1][is_run], stops[1:][is_run]

    bends = cross(samples.tangents, rings.edges)
    outward = samples.tangents * -1j * np.sign(bends)
    _, shape_starts, shape = np.unique(rings.point_owners, return_index=True, return_inverse=True)
    boxes = boxes_of_rows(rings.points, shape_starts)[:, shape[order[firsts]]]
    runs = _Runs(rings.points[order], samples.tangents[order], outward[order], firsts, lasts, boxes)

    is_vertex, points = _evenly_walked(runs, ring_sags[ring[firsts]])
    tangents = np.where(samples.is_corner, 0, samples.tangents)[order]
    sizes = np.bincount(ring[is_vertex], minlength=len(rings.sizes))
    return Faceted(Rings(points[is_vertex], sizes, rings.owners, rings.count), tangents[is_vertex])


def _evenly_walked(runs: _Runs, sags: Floats) -> tuple[Bools, Points]:
    """Return which samples have a vertex, and where. Each run's facets are of like error.

    A greedy walk leaves a stub at the end. A second one, held closer by as much as the stub fell
    short, shares that slack out. It is kept wherever it needs no more facets.
    """
    is_vertex, points = _walked(runs, sags)
    counts = np.add.reduceat(is_vertex, runs.firsts, dtype=np.intp)
    vertices = is_vertex.nonzero()[0]
    stub_starts = vertices[counts.cumsum() - 1]
    usual_span = (stub_starts - runs.firsts).clip(1) / (counts - 1).clip(1)
    shortfall = (0.8 - (runs.lasts - stub_starts) / usual_span).clip(0)
    is_closer_vertex, closer_points = _walked(runs, sags * (1 - shortfall / counts) ** 2)
    is_no_worse = np.add.reduceat(is_closer_vertex, runs.firsts, dtype=np.intp) <= counts
    is_taken = is_no_worse.repeat(np.diff(runs.firsts, append=len(points)))
    return (
        np.where(is_taken, is_closer_vertex, is_vertex),
        np.where(is_taken, closer_points, points),
    )


def _walked(runs: _Runs, sags: Floats) -> tuple[Bools, Points]:
    """Return which samples have a vertex, and where, when each facet is as long as it can be."""
    points = runs.points.copy()
    is_vertex = np.zeros(len(points), bool)
    run = np.arange(len(runs.firsts))
    at = runs.firsts
    while True:
        is_vertex[at] = True
        has_choice = runs.lasts[run] - at > 1
        run, at = run[has_choice], at[has_choice]
        if not len(run):
            return is_vertex, points
        at, vertices = _step(runs, run, at, points[at], sags[run, None])
        goes_on = at < runs.lasts[run]
        run, at = run[goes_on], at[goes_on]
        points[at] = vertices[goes_on]


def _step(runs: _Runs, run: Ints, at: Ints, start: Points, sag: Floats) -> tuple[Ints, Points]:
    """Return the farthest sample that a facet from each start can reach, and the vertex there."""
    last = runs.lasts[run, None]
    ahead = np.minimum(at[:, None] + np.arange(1, _WINDOW + 1), last)
    on_curve = runs.points[ahead]
    facing = runs.tangents[at, None].conj()

    seen = (on_curve - start[:, None]) * facing
    distances, angles = np.abs(seen), np.angle(seen)
    half_cones = np.where(distances > sag, np.arcsin(sag / np.maximum(distances, sag)), math.tau)
    lowest = np.maximum.accumulate(angles - half_cones, axis=1)
    highest = np.minimum.accumulate(angles + half_cones, axis=1)
    farthest = np.maximum.accumulate(distances, axis=1)

    left, bottom, right, top = runs.boxes[:, run, None]
    outside = on_curve + runs.outward[ahead] * (0.99 * sag * (ahead < last))
    outside = outside.real.clip(left, right) + 1j * outside.imag.clip(bottom, top)
    choices = np.stack((on_curve, outside), axis=2)
    facets = (choices - start[:, None, None]) * facing[..., None]
    headings = np.angle(facets)
    fits = (headings >= lowest[..., None]) & (headings <= highest[..., None])
    # Round a hairpin, a facet might end short of the samples that it passes.
    fits &= np.abs(facets) >= (farthest - 0.1 * sag)[..., None]
    fits[:, 0, 0] = True

    best = 2 * _WINDOW - 1 - fits.reshape(len(run), -1)[:, ::-1].argmax(1)
    each = np.arange(len(run))
    return ahead[each, best // 2], choices[each, best // 2, best % 2]
