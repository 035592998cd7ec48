"""Looking at a model from one direction, by casting parallel rays at it."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from manifold3d import Manifold

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import CurveError, OptionError
from glyphcast.mesh.booleans import as_manifold
from glyphcast.mesh.mesh import Mesh

Vector = tuple[float, float, float]


@dataclass(frozen=True, eq=False, repr=False)
class Sight:
    """Rays at a solid, in the frame of the artwork: x along it, y up, and z towards the viewer."""

    solid: Manifold
    origin: Floats  # (3,)
    axes: Floats  # (3, 3): the frame's x, y and z, as rows
    reach: float  # Rays begin and end this far from the origin's plane, clear of the solid.
    up: Floats  # (3,): the unit vector that the user calls up, which need not be square to the rays

    STEEPEST: ClassVar[float] = math.cos(math.radians(80))
    """The least cosine between a ray and the normal of a surface that can take artwork."""

    @classmethod
    def of(cls, model: Mesh, at: Vector | None, toward: Vector, up: Vector | None) -> "Sight":
        """Return rays along `toward`, whose origin is where the one through `at` meets the model.

        With no `at`, that is the first face on the line through the middle of the model's box.
        """
        axes, upright = _axes(toward, up)
        facing = axes[2]
        low, high = model.bounds
        middle = (low + high) / 2
        aim = middle if at is None else np.array(at)
        farthest = float(np.linalg.norm(high - low) + np.linalg.norm(aim - middle))
        sight = cls(as_manifold(model), aim, axes, 2 * farthest, upright)
        depth = sight.depth(0, 0, near=farthest if at is None else 0)
        if math.isnan(depth):
            raise CurveError(
                f"the text misses the model, which lies from {_typed(low)} to {_typed(high)}. "
                f"Give a point on it, such as at={_typed(_broadest_place(model, facing))}.",
                option="at",
            )
        return replace(sight, origin=aim + depth * facing)

    @property
    def turn(self) -> float:
        """How far along x the rays come back to where they began. Parallel rays never do."""
        return math.inf

    def places(self, x: Floats, y: Floats, z: Floats) -> Floats:
        """Return the (3, ...) points, in the frame, that lie at depth z on the rays at (x, y)."""
        return np.array([x, y, z])

    def facing(self, x: Floats) -> Floats:
        """Return the (3, ...) directions, in the frame, from which the rays at x come."""
        return np.array([np.zeros_like(x), np.zeros_like(x), np.ones_like(x)])

    def seen(self, points: Floats, about: float) -> tuple[Floats, Floats]:
        """Return the x and y of the rays through (n, 3) points, within half a turn of `about`."""
        x, y = ((points - self.origin) @ self.axes[:2].T).T
        return x, y

    def advance(self, distance: float) -> Floats:
        """Return the 4x4 transform that moves the surface so far along the rays, to the viewer."""
        matrix = np.eye(4)
        matrix[:3, 3] = distance * self.axes[2]
        return matrix

    def depth(self, x: float, y: float, near: float) -> float:
        """Return the z, nearest to `near`, of a face at (x, y) that looks this way; or NaN."""
        middle = self.origin + (x, y) @ self.axes[:2]
        facing = self.axes[2]
        hits = self.solid.ray_cast(middle + self.reach * facing, middle - self.reach * facing)
        fx, fy, fz = facing.tolist()  # Plain numbers are faster than arrays of three.
        depths = []
        for hit in hits:
            nx, ny, nz = hit.normal
            if nx * fx + ny * fy + nz * fz > 0:
                depths.append(self.reach * (1 - 2 * hit.distance))
        return min(depths, key=lambda z: abs(z - near), default=math.nan)

    def walked(self, lengths: Floats, axis: int, step: float) -> Floats:
        """Return the x (axis 0) or y (axis 1) at each signed length along the surface.

        The walk starts at the origin. It gives NaN past an edge, or where the surface is too steep.
        """
        places = np.zeros(len(lengths))
        for sign in (-1, 1):
            ahead = sign * lengths
            gone, reached = self._walk(sign * (1 - axis), sign * axis, ahead.max(), step)
            is_ahead = ahead > 0
            places[is_ahead] = sign * np.interp(ahead[is_ahead], gone, reached, right=np.nan)
        return places

    def _walk(self, dx: int, dy: int, goal: float, step: float) -> tuple[list[float], list[float]]:
        """Return how far each step has gone along the surface, and how far as it is seen."""
        gone, reached = [0.0], [0.0]
        z, stride = 0.0, step
        while gone[-1] < goal and reached[-1] < (self.turn if dx else math.inf):
            place = reached[-1] + stride
            next_z = self.depth(dx * place, dy * place, z)
            across = stride * self._spread((z + next_z) / 2) if dx else stride
            length = math.hypot(across, next_z - z)
            if math.isnan(length) or across / length <= self.STEEPEST:
                break
            reached.append(place)
            gone.append(gone[-1] + length)
            z = next_z
            stride = step * stride / length
        return gone, reached

    def _spread(self, z: float) -> float:
        """Return how far apart, at this depth, are rays whose x differs by 1."""
        return 1.0


def _axes(toward: Vector, up: Vector | None) -> tuple[Floats, Floats]:
    """Return the frame's axes as rows, and the unit vector along `up`."""
    facing = _unit(-np.array(toward), "toward", "toward must not be 0,0,0.")
    if up is None:
        up = (0, 1, 0) if abs(facing[2]) > 0.99 else (0, 0, 1)
    along = _unit(np.cross(up, facing), "up", "up must not be 0,0,0, or lie along toward.")
    return np.array([along, np.cross(facing, along), facing]), np.array(up) / np.linalg.norm(up)


def _unit(vector: Floats, option: str, complaint: str) -> Floats:
    length = np.linalg.norm(vector)
    if length < 1e-9:
        raise OptionError(complaint, option=option)
    return vector / length


def _broadest_place(model: Mesh, facing: Floats) -> Floats:
    """Return the middle of the face that looks largest from this direction."""
    corners = model.vertices[model.faces]
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) @ facing
    return np.asarray(corners[areas.argmax()].mean(0))


def _typed(point: Floats) -> str:
    return ",".join(f"{value:.5g}" for value in point)
