"""Matrices for column vectors, as OpenGL takes them."""

import math

import numpy as np

from glyphcast.core.arrays import Floats


def pixel_matrix(width: float, height: float) -> Floats:
    """Return the matrix for a HUD, in which x and y are pixels from the bottom left corner."""
    matrix = np.diag([2 / width, 2 / height, -1e-4, 1])
    matrix[:2, 3] = -1
    return matrix


def axes_of(yaw: float, pitch: float) -> Floats:
    """Return an eye's right, up and back directions, as rows.

    The eye is `yaw` degrees to the right of +Z, and `pitch` degrees above it.
    """
    cos_yaw, sin_yaw = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    cos_pitch, sin_pitch = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
    right = cos_yaw, 0, -sin_yaw
    up = -sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch
    back = sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch
    return np.array([right, up, back])


def looking(
    target: Floats,
    axes: Floats,
    distance: float,
    half: tuple[float, float],
    reach: float,
    flat: bool,
) -> Floats:
    """Return the matrix to clip space, for an eye that looks at a target from some distance.

    `half` is half of the width and of the height that show at the target. Whatever is within
    `reach` of the target lies between the near and far planes. A `flat` view has no perspective.
    """
    view = np.eye(4)
    view[:3, :3] = axes
    view[:3, 3] = -axes @ target
    projection = np.diag([1 / half[0], 1 / half[1], -1 / reach, 1])
    if not flat:
        near = max(distance - reach, distance / 100)
        far = distance + reach
        projection[3] = 0, 0, -1 / distance, 1  # W is 0 at the eye, and 1 at the target.
        projection[2] = projection[3] * (far + near) / (far - near)
        projection[2, 3] -= 2 * far * near / (far - near) / distance
    return projection @ view
