"""Cameras that frame some points."""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.gl.labels.camera import axes_of, looking


class View(NamedTuple):
    target: Floats
    yaw: float
    pitch: float
    distance: float
    half: tuple[float, float]  # of the width and height that show at the target
    reach: float  # from the target, of all that there is to see
    flat: bool

    @property
    def axes(self) -> Floats:
        return axes_of(self.yaw, self.pitch)

    @property
    def matrix(self) -> Floats:
        return looking(self.target, self.axes, self.distance, self.half, self.reach, self.flat)

    @property
    def eye(self) -> Floats:
        """Homogeneous: a direction, if the view is flat."""
        back = self.axes[2]
        return np.append(back, 0) if self.flat else np.append(self.target + self.distance * back, 1)


def framing(
    points: Floats, yaw: float, pitch: float, aspect: float, fov: float, fill: float
) -> View:
    """The points fill this share of the picture. A `fov` of 0 has no perspective."""
    axes = axes_of(yaw, pitch)
    seen = axes @ points.T
    shape = np.array([aspect, 1]) / max(aspect, 1)
    slopes = math.tan(math.radians(fov / 2)) * shape * fill
    # The planes of a frustum's sides, each pushed in until it touches.
    high, low = ((sign * seen[:2] + slopes[:, None] * seen[2]).max(1) for sign in (1, -1))
    middle = np.append((high - low) / 2, (seen[2].min() + seen[2].max()) / 2)
    radius = max(float(np.linalg.norm(seen - middle[:, None], axis=0).max()), 1e-9)
    if fov:
        distance = max(float(((high + low) / 2 / slopes).max() - middle[2]), 1e-9)
        half = slopes / fill * distance
    else:
        distance, half = 4 * radius, shape * max(((high + low) / 2 / shape).max(), 1e-9) / fill
    return View(middle @ axes, yaw, pitch, distance, (half[0], half[1]), radius, not fov)


def angles(toward: Floats) -> tuple[float, float]:
    """The yaw and pitch of an eye that lies this way."""
    x, y, z = toward.tolist()
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))
