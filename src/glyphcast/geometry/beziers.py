"""Cubic Béziers, many at once. An array of them has their four points along its last axis."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Points, cross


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
    a, b, c, d = (cubics[..., nth] for nth in range(4))
    s = 1 - t
    points: Points = s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)
    return points


def velocity_at(cubics: Points, t: Floats) -> Points:
    """Return the derivative of each cubic at its parameter."""
    a, b, c, d = (cubics[..., nth] for nth in range(4))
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
