"""Cubic Béziers, many at once. An array of them has their four points along its last axis."""

import math
from typing import Any

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Points, as_pairs, cross, ranges, rows_of
from glyphcast.shape.roundness import FEWEST_CIRCLE_SIDES, TOLERANCE

Contour = Points
"""A closed outline as (k, 4) cubics, each of which starts where the one before it ends."""

_MOST_CHORDS = 512  # for one cubic


def line(start: Any, end: Any) -> list[Any]:
    """Return the four points of the cubic that is a straight line."""
    third = (end - start) / 3
    return [start, start + third, end - third, end]


def are_straight(cubics: Points) -> Bools:
    """Return, for each cubic, whether it is a straight line."""
    chord = cubics[:, 3:] - cubics[:, :1]
    controls = cubics[:, 1:3] - cubics[:, :1]
    size = np.abs(controls).max(axis=1, keepdims=True)
    in_line = np.abs(cross(chord, controls)) <= 1e-7 * np.abs(chord) * size
    straight: Bools = (in_line & (size <= np.abs(chord) * 1.001)).all(axis=1)
    return straight


def point_at(cubics: Points, t: Floats) -> Points:
    """Return the point of each cubic at its parameter."""
    a, b, c, d = np.moveaxis(cubics, -1, 0)
    s = 1 - t
    points: Points = s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)
    return points


def velocity_at(cubics: Points, t: Floats) -> Points:
    """Return the derivative of each cubic at its parameter."""
    a, b, c, d = np.moveaxis(cubics, -1, 0)
    s = 1 - t
    velocities: Points = 3 * (s * s * (b - a) + 2 * s * t * (c - b) + t * t * (d - c))
    return velocities


def between(cubics: Points, start: Floats, end: Floats) -> Points:
    """Return the part of each cubic between two parameters, which may run backward."""
    first, last = point_at(cubics, start), point_at(cubics, end)
    third = (end - start) / 3
    leaving, arriving = velocity_at(cubics, start) * third, velocity_at(cubics, end) * third
    return np.stack((first, first + leaving, last - arriving, last), axis=-1)


def nearer(cubics: Points, points: Points, t: Floats, steps: int) -> Floats:
    """Return parameters that bring each cubic nearer to its point, by Gauss-Newton steps."""
    for _ in range(steps):
        velocity = velocity_at(cubics, t)
        along = ((points - point_at(cubics, t)) * velocity.conj()).real
        step = along / np.maximum(np.abs(velocity) ** 2, 1e-300)
        t = (t + step.clip(-0.1, 0.1)).clip(0, 1)
    return t


def flattened(
    contours: list[Contour], tolerance: float = TOLERANCE
) -> tuple[list[Floats], Points, float]:
    """Return a polygon for each contour, all of their cubics, and how far edges lie from those."""
    if not contours:
        return [], np.empty((0, 4), complex), 0.0
    cubics = np.concatenate(contours)
    straight = are_straight(cubics)
    legs = np.diff(cubics)
    # Wang's bound: n equal steps of the parameter stray by at most this much, over n squared.
    bulge = np.where(straight, 0, 0.75 * np.abs(np.diff(legs)).max(axis=1))
    # However small it is, a curve gets as many sides as a circle would for the same turn.
    length = np.maximum(np.abs(legs).sum(axis=1), 1e-300)
    turn = np.minimum(8 * bulge / length, math.pi)
    wanted = np.maximum(np.sqrt(bulge / tolerance), turn * FEWEST_CIRCLE_SIDES / math.tau - 0.5)
    chords = np.ceil(wanted).clip(1, _MOST_CHORDS).astype(np.intp)

    owner = rows_of(chords)
    points = point_at(cubics[owner], ranges(0, chords) / chords[owner])
    last_cubics = np.cumsum([len(contour) for contour in contours]) - 1
    polygons = np.split(as_pairs(points), chords.cumsum()[last_cubics[:-1]])
    kept = cubics[:0] if straight.all() else cubics
    return polygons, kept, float((bulge / chords**2).max())
