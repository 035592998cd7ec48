"""Fitting cubic Béziers to runs of edges, by Schneider's method: least squares, then splitting.

All runs are fitted together. Each round fits one cubic to every span that is waiting, and splits
those that it does not suit at their worst point.
"""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, ranges, rows_of, starts_of
from glyphcast.geometry.beziers import line, nearer, point_at

_CORNER = math.radians(28)  # A sharper turn is a corner, and stays one.
_SLACK = 1.1  # A curve through the points is a whole sag from the edges, before any error.
_SAMPLES = 3  # on each edge, at which the error is measured
_ROUNDS = 4


def fitted(points: Points, sizes: Ints, sag: float) -> tuple[Points, Ints]:
    """Return (k, 4) cubics along some polylines, and how many each has.

    The polylines' `points` are given end to end. Their edges lie within `sag` of a smooth line.
    """
    owners = rows_of(sizes)
    is_new = np.append(True, (np.diff(points) != 0) | (np.diff(owners) != 0))
    points, owners = points[is_new], owners[is_new]
    is_jump = np.diff(owners) != 0  # from one polyline to the next
    if is_jump.all():
        return np.empty((0, 4), complex), np.zeros(len(sizes), np.intp)
    edges = np.where(is_jump, 1, np.diff(points))
    turns = np.pad(np.abs(np.angle(edges[1:] / edges[:-1])), 1)
    corner = (turns > _CORNER) | _beside(is_jump)
    # If an edge were a chord of the curve round it, it would sag by this much.
    bend = np.where(corner, 0, turns)
    straight = np.abs(edges) * (bend[:-1] + bend[1:]) / 16 > 1.5 * sag
    leaving, arriving = _tangents(edges, corner, straight)

    breaks = (corner | _beside(straight)).nonzero()[0]
    is_span = ~is_jump[breaks[:-1]]
    first, last = breaks[:-1][is_span], breaks[1:][is_span]
    # Each cubic is kept under its first point, which puts them in order.
    cubics = np.stack(line(points[:-1], points[1:]), axis=1)
    is_kept = np.zeros(len(edges), bool)
    while True:
        is_kept[first] = True
        is_curve = last > first + 1
        lines = first[~is_curve]
        cubics[lines] = np.stack(line(points[lines], points[lines + 1]), axis=1)
        first, last = first[is_curve], last[is_curve]
        if not len(first):
            return cubics[is_kept], np.bincount(owners[:-1][is_kept], minlength=len(sizes))
        cubics[first], errors, worst = _best(
            points, first, last, leaving[first], arriving[last - 1]
        )
        # Each half keeps two edges where it can, since one edge alone would be a line.
        margin = np.maximum((last - first) // 4, np.where(last - first > 3, 2, 1))
        middle = worst.clip(first + margin, last - margin)
        is_off = ~(errors <= _SLACK * sag)
        first, last = (
            np.append(first[is_off], middle[is_off]),
            np.append(middle[is_off], last[is_off]),
        )


def _beside(edges: Bools) -> Bools:
    """Return, for each point, whether it is an end of the whole or of one of the chosen edges."""
    ends: Bools = np.append(edges, True) | np.append(True, edges)
    return ends


def _tangents(edges: Points, corner: Bools, straight: Bools) -> tuple[Points, Points]:
    """Return the smooth line's direction at the start of each edge, and at its end."""
    length = np.abs(edges)
    direction = edges / length
    # This is the tangent of the circle through a point and its two neighbours.
    between = direction[:-1] * length[1:] + direction[1:] * length[:-1]
    between = np.where(
        straight[:-1], direction[:-1], np.where(straight[1:], direction[1:], between)
    )
    between = np.exp(1j * np.angle(between))
    leaving = np.where(corner[:-1], direction, np.append(0, between))
    arriving = np.where(corner[1:], direction, np.append(between, 0))
    # At a corner, the edge is taken for an arc: its far tangent is reflected in it.
    return (
        np.where(corner[:-1], direction**2 / arriving, leaving),
        np.where(corner[1:], direction**2 / leaving, arriving),
    )


def _best(
    points: Points, first: Ints, last: Ints, leaving: Points, arriving: Points
) -> tuple[Points, Floats, Ints]:
    """Return the best cubic for each span with these tangents, its error and its worst point."""
    counts = last - first
    span, starts = rows_of(counts), starts_of(counts)
    edge = ranges(first, counts)
    steps, fractions = points[edge + 1] - points[edge], np.arange(_SAMPLES) / _SAMPLES
    lengths = np.abs(steps)
    before = lengths.cumsum() - lengths
    total = np.add.reduceat(lengths, starts)
    t, share = (before - before[starts][span]) / total[span], lengths / total[span]
    start, end = points[first], points[last]
    bare = np.stack((start, start, end, end), axis=1)

    def dot(a: Points, b: Points) -> Floats:
        return np.add.reduceat((a * b.conj()).real, starts)

    for _ in range(_ROUNDS):
        # The only unknowns are the lengths of the two handles. They are fitted to the points
        # alone, which lie on the smooth line; the other samples only count in the error.
        a, b = 3 * t * (1 - t) ** 2 * leaving[span], -3 * t**2 * (1 - t) * arriving[span]
        missing = points[edge] - point_at(bare[span], t)
        aa, ab, bb, am, bm = dot(a, a), dot(a, b), dot(b, b), dot(a, missing), dot(b, missing)
        handles = np.array([am * bb - bm * ab, bm * aa - am * ab])
        handles /= np.maximum(aa * bb - ab**2, 1e-30)
        is_sound = (counts > 2) & (handles.min(axis=0) > 0) & (handles.max(axis=0) < total)
        out, back = np.where(is_sound, handles, total / 3)
        cubics = np.stack((start, start + out * leaving, end - back * arriving, end), axis=1)
        t = nearer(cubics[span], points[edge], t, steps=1)

    samples = points[edge, None] + steps[:, None] * fractions
    at = nearer(cubics[span, None], samples, t[:, None] + share[:, None] * fractions, steps=2)
    gaps = np.abs(point_at(cubics[span, None], at) - samples).max(axis=1)
    worst = np.lexsort((-gaps, span))[starts]
    return cubics, gaps[worst], edge[worst]
