"""Looking at a model from all round it, by casting rays to or from an axis.

This is a cylindrical projection. The axis is upright in the text, so a line of text stays level,
and its letters stay upright, on a tapered cup too. Seen from above:

          .-----.
        /    + . . \\ . .   the ray at x, at an angle of x / radius
        \\    |     /
          '--o--'          o is the origin, and + is the axis
"""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.sight import Sight

_SURVEY_STEP = 1 / 50  # radii between the rays that find how far round the surface goes


@dataclass(frozen=True, eq=False, repr=False)
class RoundSight(Sight):
    """Rays about an axis. x is a length of the circle through the origin, and z is off it."""

    radius: float
    outward: int  # 1 on the outside of the model, and -1 on its inside
    is_closed: bool = False  # whether the surface goes the whole way round, with nothing in the way

    # A wall that is steeper than this to the rays is the side of a handle or a spout.
    STEEPEST: ClassVar[float] = math.cos(math.radians(60))

    @classmethod
    def about(cls, sight: Sight) -> "RoundSight | None":
        """Return rays with the same origin, or None if its surface does not go half way round."""
        middle = _middle_of_section(sight)
        if middle is None:
            return None
        spoke = sight.origin - middle
        radius = float(np.linalg.norm(spoke))
        if radius < 1e-6 * sight.reach:
            return None
        outward = 1 if spoke @ sight.axes[2] > 0 else -1
        facing = outward * spoke / radius
        axes = np.array([np.cross(sight.up, facing), sight.up, facing])
        rays = cls(sight.solid, sight.origin, axes, sight.reach, sight.up, radius, outward)

        ends = (rays._walk(way, 0, math.inf, _SURVEY_STEP * radius)[1][-1] for way in (-1, 1))
        left, right = ends
        if left + right < rays.turn / 2:
            return None
        return replace(rays, is_closed=min(left, right) >= rays.turn)

    @property
    def turn(self) -> float:
        return math.tau * self.radius

    def depth(self, x: float, y: float, near: float) -> float:
        angle = x / self.radius
        hub = self.origin + (0, y, -self.outward * self.radius) @ self.axes
        spoke = (math.sin(angle), 0, self.outward * math.cos(angle)) @ self.axes
        fx, fy, fz = (self.outward * spoke).tolist()
        depths = []
        for hit in self.solid.ray_cast(hub, hub + self.reach * spoke):
            nx, ny, nz = hit.normal
            if nx * fx + ny * fy + nz * fz > 0:
                depths.append(self.outward * (self.reach * hit.distance - self.radius))
        return min(depths, key=lambda z: abs(z - near), default=math.nan)

    def places(self, x: Floats, y: Floats, z: Floats) -> Floats:
        angle, distance = x / self.radius, self.radius + self.outward * z
        ahead = self.outward * (distance * np.cos(angle) - self.radius)
        return np.array([distance * np.sin(angle), y, ahead])

    def facing(self, x: Floats) -> Floats:
        angle = x / self.radius
        return np.array([self.outward * np.sin(angle), np.zeros_like(x), np.cos(angle)])

    def seen(self, points: Floats, about: float) -> tuple[Floats, Floats]:
        across, y, ahead = ((points - self.origin) @ self.axes.T).T
        x = self.radius * np.arctan2(across, self.radius + self.outward * ahead)
        return x + self.turn * np.round((about - x) / self.turn), y

    def advance(self, distance: float) -> Floats:
        hub = self.origin - self.outward * self.radius * self.axes[2]
        growth = (self._spread(distance) - 1) * (np.eye(3) - np.outer(self.up, self.up))
        matrix = np.eye(4)
        matrix[:3] += np.column_stack((growth, -growth @ hub))
        return matrix

    def _spread(self, z: float) -> float:
        return 1 + self.outward * z / self.radius


def _middle_of_section(sight: Sight) -> Floats | None:
    """Return the middle of the level outline that passes through the origin, less any handle."""
    import shapely

    along = sight.axes[0]
    axes = np.array([along, np.cross(sight.up, along), sight.up])
    to_level = np.column_stack((axes, -axes @ sight.origin))
    rings = sight.solid.transform(to_level).slice(0).to_polygons()
    if not rings:
        return None
    outline = min(map(shapely.LinearRing, rings), key=shapely.Point(0, 0).distance)
    area = shapely.Polygon(outline)
    # This shrinks a disc to half of its radius, and leaves nothing of a handle.
    core = area.buffer(-area.area / area.length)
    if core.is_empty:
        return None
    return np.asarray(sight.origin + core.centroid.coords[0] @ axes[:2])
