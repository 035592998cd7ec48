"""Cameras that frame some points."""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.gl.labels.camera import axes_of, looking

FILL = 0.84
"""The share of a picture's width or height that its subject takes up."""
_TINY = 1e-9  # the least length, so that a single point can be framed too


class View(NamedTuple):
    """A camera that circles a target. The page's viewer reads these fields by their names."""

    target: Floats
    yaw: float
    pitch: float
    distance: float
    half: tuple[float, float]
    """Half of the width and of the height that show at the target."""
    reach: float
    """The distance from the target within which everything lies."""
    flat: bool
    """Whether the view is orthographic."""

    @property
    def axes(self) -> Floats:
        """The camera's right, up and back directions, as rows."""
        return axes_of(self.yaw, self.pitch)

    @property
    def matrix(self) -> Floats:
        """The (4, 4) matrix to clip space."""
        return looking(self.target, self.axes, self.distance, self.half, self.reach, self.flat)

    @property
    def eye(self) -> Floats:
        """The camera's homogeneous coordinates, which are a direction if it is orthographic."""
        back = self.axes[2]
        if self.flat:
            return np.append(back, 0)
        return np.append(self.target + self.distance * back, 1)


def framing(
    points: Floats, yaw: float, pitch: float, aspect: float, fov: float, fill: float
) -> View:
    """Return the view in which the points take up the share `fill` of the picture.

    A `fov` of 0 has no perspective.
    """
    axes = axes_of(yaw, pitch)
    seen = axes @ points.T
    across, depth = seen[:2], seen[2]  # The camera's x and y, and how near each point is.
    proportions = np.array([aspect, 1]) / max(aspect, 1)
    # How fast the filled part of the frustum widens with distance, across and up.
    slopes = math.tan(math.radians(fov / 2)) * proportions * fill

    # Each side plane of the frustum is pushed in until it touches a point. These are the
    # distances from the axis at which the planes then cross depth 0.
    right_and_top = (across + slopes[:, None] * depth).max(1)
    left_and_bottom = (-across + slopes[:, None] * depth).max(1)
    half_opening = (right_and_top + left_and_bottom) / 2
    middle_across = (right_and_top - left_and_bottom) / 2
    middle_depth = (depth.min() + depth.max()) / 2
    middle = np.append(middle_across, middle_depth)
    radius = max(float(np.linalg.norm(seen - middle[:, None], axis=0).max()), _TINY)

    if fov:
        # Each pair of planes meets at some depth. The eye is at the one that is farther back.
        eye_depth = (half_opening / slopes).max()
        distance = max(float(eye_depth - middle_depth), _TINY)
        half_width, half_height = slopes / fill * distance
    else:
        distance = 4 * radius
        half_longer_side = max((half_opening / proportions).max(), _TINY)
        half_width, half_height = proportions * half_longer_side / fill
    target = middle @ axes
    return View(target, yaw, pitch, distance, (half_width, half_height), radius, flat=not fov)


def angles(toward: Floats) -> tuple[float, float]:
    """Return the yaw and the pitch, in degrees, of an eye that lies in this direction."""
    x, y, z = toward.tolist()
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))
