"""Circular arcs along cubic Béziers, for formats and machines that know no other curve.

An arc is given by its bulge, the tangent of a quarter of its angle: 0 is a line, and 1 a half
circle that runs anticlockwise. Each cubic is halved until the arc through its ends and its middle
is near enough, and leaves in nearly the same direction.
"""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, cross
from glyphcast.geometry.beziers import are_straight, between, point_at

_PROBES = np.array([0.1, 0.21, 0.35, 0.65, 0.79, 0.9])
_KINK = math.radians(4)  # A machine slows down for a sharper one.
_MOST_HALVINGS = 12


def arcs_along(paths: list[Points], tolerance: float, closed: bool) -> tuple[Points, Floats, Ints]:
    """Return the vertices of all paths, the bulge that leaves each, and how many each path has."""
    cubics = np.concatenate(paths)
    owners = np.arange(len(paths)).repeat([len(path) for path in paths])
    bulges, is_done = _arcs(cubics, tolerance)
    for _ in range(_MOST_HALVINGS):
        if is_done.all():
            break
        parents = np.arange(len(cubics)).repeat(np.where(is_done, 1, 2))
        cubics, owners = cubics[parents], owners[parents]
        bulges, is_done = bulges[parents], is_done[parents]
        halves = (~is_done).nonzero()[0]
        start = np.resize([0, 0.5], len(halves))
        cubics[halves] = between(cubics[halves], start, start + 0.5)
        bulges[halves], is_done[halves] = _arcs(cubics[halves], tolerance)

    sizes = np.bincount(owners, minlength=len(paths))
    if closed:
        return cubics[:, 0], bulges, sizes
    ends = sizes.cumsum()
    points = np.insert(cubics[:, 0], ends, cubics[ends - 1, 3])
    return points, np.insert(bulges, ends, 0), sizes + 1


def _arcs(cubics: Points, tolerance: float) -> tuple[Floats, Bools]:
    """Return the bulge of the arc through each cubic's ends and middle, and whether it will do."""
    start, end = cubics[:, 0], cubics[:, 3]
    middle = point_at(cubics, np.array(0.5))
    chord = end - start
    # An arc turns by twice as much as the two chords through any point on it.
    half_angle = np.angle((end - middle) * (middle - start).conj())
    leaving = np.exp(1j * (np.angle(chord) - half_angle))
    arriving = np.exp(1j * (np.angle(chord) + half_angle))
    curvature = 2 * np.sin(half_angle) / np.maximum(np.abs(chord), 1e-300)

    # Near a circle, this is the distance from it. It holds for a line too.
    probes = point_at(cubics[:, None], _PROBES) - start[:, None]
    gaps = cross(leaving[:, None], probes) - curvature[:, None] * np.abs(probes) ** 2 / 2
    kinks = np.maximum(
        np.abs(np.angle((cubics[:, 1] - start) * leaving.conj() + 0)),
        np.abs(np.angle((end - cubics[:, 2]) * arriving.conj() + 0)),
    )
    error = np.abs(gaps).max(axis=1)
    is_smooth = (kinks <= _KINK) | (error <= tolerance / 10)
    will_do = (error <= tolerance) & is_smooth & (np.abs(half_angle) <= math.pi / 2)
    straight = are_straight(cubics)
    return np.where(straight, 0, np.tan(half_angle / 2)), will_do | straight
