"""Fitting cubic Béziers to a run of edges, by Schneider's method: least squares, then splitting."""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Points
from glyphcast.shape.beziers import line, nearer, point_at

_CORNER = math.radians(28)  # A sharper turn is a corner, and stays one.
_SLACK = 1.1  # A curve through the points is a whole sag from the edges, before any error.
_SAMPLES = 4  # on each edge, at which the error is measured
_ROUNDS = 4


def fitted(points: Points, sag: float) -> Points:
    """Return (k, 4) cubics along a polyline whose edges lie within `sag` of a smooth line."""
    points = points[np.append(True, np.diff(points) != 0)]
    if len(points) < 2:
        return np.empty((0, 4), complex)
    edges = np.diff(points)
    turns = np.pad(np.abs(np.angle(edges[1:] / edges[:-1])), 1, constant_values=math.pi)
    corner = turns > _CORNER
    tolerance = _SLACK * sag
    # If an edge were a chord of the curve round it, it would sag by this much.
    bend = np.where(corner, 0, turns)
    straight = np.abs(edges) * (bend[:-1] + bend[1:]) / 16 > 1.5 * sag
    breaks = (corner | np.append(straight, True) | np.append(True, straight)).nonzero()[0].tolist()
    leaving, arriving = _tangents(edges, corner, straight)

    cubics = []
    waiting = list(zip(breaks, breaks[1:]))[::-1]
    while waiting:
        first, last = waiting.pop()
        if last == first + 1:
            cubics.append(line(points[first], points[last]))
            continue
        run = points[first : last + 1]
        cubic, error, worst = _one_cubic(run, leaving[first], arriving[last - 1])
        if error <= tolerance:
            cubics.append(cubic)
        else:
            # Each half keeps two edges where it can, since one edge alone would be a line.
            margin = 2 if last - first > 3 else 1
            middle = first + min(max(worst, margin), last - first - margin)
            waiting += [(middle, last), (first, middle)]
    return np.array(cubics, complex)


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


def _one_cubic(
    run: Points, leaving: complex, arriving: complex
) -> tuple[list[complex], float, int]:
    """Return the best cubic with these end tangents, its error, and its worst point."""
    along = run[:-1, None] + np.diff(run)[:, None] * (np.arange(_SAMPLES) / _SAMPLES)
    samples = np.append(along, run[-1])
    distance = np.append(0, np.abs(np.diff(samples)).cumsum())
    t = distance / distance[-1]
    start, end = run[0], run[-1]
    for _ in range(_ROUNDS):
        # The only unknowns are the lengths of the two handles. They are fitted to the points
        # alone, which lie on the smooth line; the other samples only count in the error.
        at = t[::_SAMPLES]
        basis = np.stack((3 * at * (1 - at) ** 2 * leaving, -3 * at**2 * (1 - at) * arriving), 1)
        missing = run - point_at(np.array([start, start, end, end]), at)
        system = np.concatenate((basis.real, basis.imag))
        handles = np.linalg.lstsq(system, np.concatenate((missing.real, missing.imag)))[0]
        if len(run) < 4 or not (handles.min() > 0 and handles.max() < distance[-1]):
            handles = np.full(2, distance[-1] / 3)
        cubic = np.array([start, start + handles[0] * leaving, end - handles[1] * arriving, end])
        t = nearer(cubic, samples, t, steps=1)
    errors = np.abs(point_at(cubic, t) - samples)
    return list(cubic), float(errors.max()), int(errors.argmax()) // _SAMPLES
