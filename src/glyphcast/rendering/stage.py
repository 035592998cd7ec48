"""What the rasteriser and the ray tracer both draw. Its unit is the em, and its floor is y = 0."""

from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import TextError
from glyphcast.geometry.boxes import corners
from glyphcast.io.mjcf import Z_UP
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.camera import framing
from glyphcast.rendering.lights import Light
from glyphcast.rendering.motion.animations import motion_of
from glyphcast.rendering.options import RenderOptions

_EXACT = 400_000  # vertices by which a camera is framed
_FILL = 0.84


class Lamp(NamedTuple):
    place: Floats  # homogeneous: a direction of unit length, or a point
    light: Floats  # linear; for a point, at a distance of 1
    softness: float  # the tangent of its radius, seen from the subject


class Stage:
    def __init__(
        self,
        scene: Scene,
        lying: bool,
        keywords: dict[str, Any],
        room: Floats | None = None,
        focus: Floats | None = None,
    ) -> None:
        """`room` is a box to frame and light, in place of the scene itself.

        `focus` is a box within the scene, and the camera frames only what lies in it.
        """
        self.scene, self.options = scene, (how := RenderOptions.among(keywords))
        if not any(len(mesh.faces) for mesh in scene.meshes):
            raise TextError("there is nothing to draw. Give text that is not blank.")
        lying = how.floor == "behind" or (lying and how.floor != "under")
        upright, bounds = Z_UP.T if lying else np.eye(4), scene.bounds
        sizes = [em for nth in set(scene.mesh_ids[scene.lettered]) if (em := scene.meshes[nth].em)]
        self.em = (
            max(*sizes, np.ptp(bounds, axis=0).max() / 1e4)
            if sizes
            else np.ptp(bounds, axis=0).max() / 4
        )
        self.motion = motion_of(scene, upright, self.em, keywords)

        self.frame = np.diag([1 / self.em] * 3 + [1]) @ upright
        points = np.vstack(
            [self.points(time, _EXACT // len(self.motion.framed)) for time in self.motion.framed]
        )
        if room is not None:
            points = corners(room) @ self.frame[:3, :3].T
        shift = (points.min(0) + points.max(0)) / 2
        shift[1] = points[:, 1].min()
        self.frame[:3, 3] -= shift
        points -= shift
        if self.motion.hooks[0]:  # room for the wave
            points = np.vstack((points, points + (0, 0.22, 0.1), points - (0, 0, 0.1)))
        self.bounds = np.array([points.min(0), points.max(0)])

        default = Light(toward=(-0.45, 1, 0.35) if lying else (-0.55, 1, 0.9))
        self.lamps = [
            self._lamp(light, upright if light is not default else np.eye(4))
            for light in ((default,) if how.lights is None else how.lights)
        ]
        self.floor = None if how.floor == "none" else self._floor()
        high = lying or keywords.get("animate") == "drop"
        pitch = how.pitch if how.pitch is not None else 55 if lying else 40 if high else 12
        fov = how.fov * (how.camera == "perspective")
        aspect, yaw = how.pixels[0] / how.pixels[1], -10 if how.yaw is None else how.yaw
        if focus is not None:
            placed = corners(focus) @ self.frame[:3, :3].T + self.frame[:3, 3]
            points = points.clip(placed.min(0), placed.max(0))
        view = framing(points, yaw, pitch, aspect, fov, _FILL)
        seen = corners(self.bounds if self.floor is None else self.floor)
        reach = float(np.linalg.norm(seen - view.target, axis=1).max()) + 2 * view.reach + 4
        self.view = view._replace(
            half=(view.half[0] / how.zoom, view.half[1] / how.zoom), reach=reach
        )

    def poses(self, time: float) -> Floats:
        return np.asarray(self.frame @ self.motion.poses(time))

    def points(self, time: float, most: int) -> Floats:
        """Its vertices; or if there are more than `most`, the corners of boxes that hold them."""
        scene, poses = self.scene, self.poses(time)
        counts = np.array([len(mesh.vertices) for mesh in scene.meshes])
        exact, ids = (
            counts[scene.mesh_ids].sum() <= most,
            scene.mesh_ids,
        )
        points = []
        for nth, mesh in enumerate(scene.meshes):
            own = poses[ids == nth]
            local = mesh.vertices if exact else corners(mesh.bounds)
            points.append(
                (local @ own[:, :3, :3].swapaxes(1, 2) + own[:, None, :3, 3]).reshape(-1, 3)
            )
        return np.vstack(points)

    def _lamp(self, light: Light, upright: Floats) -> Lamp:
        shine = np.array(light.color.linear[:3]) * light.strength
        softness = float(np.tan(np.radians(light.softness)))
        if light.toward:
            way = upright @ (*light.toward, 0)
            return Lamp(way / np.linalg.norm(way), shine, softness)
        place = self.frame @ (*(light.at or ()), 1)
        distance = max(float(np.linalg.norm(place[:3] - self.bounds.mean(0))), 0.1)
        return Lamp(place, shine * distance**2, softness)

    def _floor(self) -> Floats:
        """(2, 3) The part of it on which shadows may fall."""
        tops, height = corners(self.bounds), self.bounds[1, 1]
        spots = [tops]
        for lamp in self.lamps:
            ways = lamp.place[:3] - tops * lamp.place[3]
            steep = np.maximum(ways[:, 1], np.linalg.norm(ways, axis=1) / 4).clip(1e-9)
            spots.append(tops - ways * (tops[:, 1] / steep)[:, None] * (1 + 2 * lamp.softness))
        margin = 0.7 + 0.5 * height
        return np.multiply(
            [np.min(spots, (0, 1)) - margin, np.max(spots, (0, 1)) + margin], (1, 0, 1)
        )
