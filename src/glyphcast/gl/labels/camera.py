"""Matrices for column vectors, as OpenGL takes them."""

import math

import numpy as np

from glyphcast.core.arrays import Floats


def pixel_matrix(width: float, height: float) -> Floats:
    """For a HUD: x and y are pixels from the bottom left corner."""
    return np.array([[2 / width, 0, 0, -1], [0, 2 / height, 0, -1], [0, 0, -1e-4, 0], [0, 0, 0, 1]])


def axes_of(yaw: float, pitch: float) -> Floats:
    """Rows: right, up and back, for an eye so many degrees to the right of +Z, and above it."""
    (cy, sy), (cp, sp) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (yaw, pitch)))
    return np.array([[cy, 0, -sy], [-sy * sp, cp, -cy * sp], [sy * cp, sp, cy * cp]])


def looking(
    target: Floats,
    axes: Floats,
    distance: float,
    half: tuple[float, float],
    reach: float,
    flat: bool,
) -> Floats:
    """From `distance` behind the target, where `half` a width and height show.

    What is within `reach` of the target is in depth. A `flat` view has no perspective.
    """
    view, lens = np.eye(4), np.diag([1 / half[0], 1 / half[1], -1 / reach, 1])
    view[:3] = np.column_stack((axes, -axes @ target))
    if not flat:
        near, far = max(distance - reach, distance / 100), distance + reach
        lens[3] = 0, 0, -1 / distance, 1
        lens[2] = lens[3] * (far + near) / (far - near)
        lens[2, 3] -= 2 * far * near / (far - near) / distance
    return lens @ view
