"""The stage: a scene with its floor, lamps and camera, which both renderers draw.

The stage's unit is the em, its floor is y = 0, and its subject stands over the origin.
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import TextError
from glyphcast.geometry.boxes import corners
from glyphcast.io.mjcf import Z_UP
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.camera import FILL, Camera, View, framing
from glyphcast.rendering.lights import Light
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.motion.rigid import Setup
from glyphcast.rendering.options import RenderOptions

_FRAMING_VERTICES = 400_000  # With more than these, the camera frames boxes.
_UPRIGHT = ("under", "wall")  # With these floors, even a piece that is made lying down stands up.
_WALL_GAP = 0.12  # ems, between the subject's back and the wall
_REFLECTED = 0.4  # the ems of a mirror floor's reflection that the camera keeps in the picture
_YAW = -10.0
_LYING_PITCH = 55.0
_LIGHT_ON_STANDING = (-0.55, 1, 0.9)
_LIGHT_ON_LYING = (-0.45, 1, 0.35)


class Subject(NamedTuple):
    """A scene, and how it is best shown."""

    scene: Scene
    is_lying: bool = False
    """Whether it lies on its back, with Z up, as a piece does on a printer's bed."""
    focus: Floats | None = None
    """A (2, 3) box within the scene. The camera frames only what lies in it."""
    room: Floats | None = None
    """A (2, 3) box to frame and light, in place of the scene itself."""
    angles: tuple[float, float] | None = None
    """The yaw and the pitch from which it is best seen, if not the usual ones."""
    turn: Floats | None = None
    """The (4, 4) matrix that took a model to its place in the scene, if it was moved."""


class Lamp(NamedTuple):
    """A light, in the stage's coordinates."""

    place: Floats
    """Homogeneous coordinates: a direction of unit length, or a point."""
    light: Floats
    """Its linear colour. For a point, this is the light at a distance of 1."""
    softness: float
    """The tangent of its radius, as the subject sees it."""


class Stage:
    """A subject that is placed, lit and framed."""

    def __init__(self, subject: Subject, options: RenderOptions, film: AnimationOptions) -> None:
        self.scene = subject.scene
        self.options = options
        self.animation = film.animation
        if not any(len(mesh.faces) for mesh in self.scene.meshes):
            raise TextError("there is nothing to draw. Give text that is not blank.")
        is_lying = options.floor == "behind" or (subject.is_lying and options.floor not in _UPRIGHT)
        upright = Z_UP.T if is_lying else np.eye(4)

        self.em = _em_of(self.scene)
        setup = Setup(self.scene, upright, self.em, film.duration, film.seed, film.bodies)
        self.motion = self.animation.motion(setup)

        self.frame = np.diag([1 / self.em] * 3 + [1]) @ upright
        """The (4, 4) matrix from the scene's coordinates to the stage's."""
        points = self._stand_on_floor(subject.room)
        self.bounds = np.array([points.min(0), points.max(0)])
        self.placing = self.frame if subject.turn is None else self.frame @ subject.turn
        """The (4, 4) matrix from the subject's own coordinates, as a Camera has them."""

        if options.lights is None:
            default = Light(toward=_LIGHT_ON_LYING if is_lying else _LIGHT_ON_STANDING)
            self.lamps = [self._lamp(default, np.eye(4))]
        else:
            self.lamps = [self._lamp(light, upright) for light in options.lights]
        self.floor_kind = options.floor if options.floor in ("none", "wall", "mirror") else "shadow"
        self.floor = None if options.floor == "none" else self._shaded_floor()
        """The (2, 3) box on which shadows may fall. A floor's is flat in y, and a wall's in z."""

        if subject.focus is not None:
            focus = corners(subject.focus) @ self.frame[:3, :3].T + self.frame[:3, 3]
            points = points.clip(focus.min(0), focus.max(0))
        if self.floor_kind == "mirror":
            mirrored = points[points[:, 1] < _REFLECTED] * (1, -1, 1)
            points = np.vstack((points, mirrored))
        usual = _YAW, _LYING_PITCH if is_lying else self.animation.pitch
        self.view = self._view_of(points, *subject.angles or usual)

    @property
    def camera(self) -> Camera:
        """The view, in the subject's own coordinates."""
        fixed = self.options.camera
        if isinstance(fixed, Camera) and fixed.fit is None:
            return fixed
        return self.view.camera(self.placing)

    def poses(self, time: float) -> Floats:
        """Return the (4, 4) matrix that puts each placement on the stage at this time."""
        return np.asarray(self.frame @ self.motion.poses(time))

    def points(self, time: float, most: int) -> Floats:
        """Return the vertices or, if there are more than `most`, the corners of their boxes."""
        meshes, mesh_ids = self.scene.meshes, self.scene.mesh_ids
        poses = self.poses(time)
        vertex_counts = np.array([len(mesh.vertices) for mesh in meshes])
        is_exact = vertex_counts[mesh_ids].sum() <= most
        points = []
        for number, mesh in enumerate(meshes):
            own_poses = poses[mesh_ids == number]
            local = mesh.vertices if is_exact else corners(mesh.bounds)
            placed = local @ own_poses[:, :3, :3].swapaxes(1, 2) + own_poses[:, None, :3, 3]
            points.append(placed.reshape(-1, 3))
        return np.vstack(points)

    def _stand_on_floor(self, room: Floats | None) -> Floats:
        """Move `frame` so that the subject stands over the origin. Return the points it reaches."""
        if room is None:
            times = self.motion.framed_times
            most = _FRAMING_VERTICES // len(times)
            points = np.vstack([self.points(time, most) for time in times])
        else:
            points = corners(room) @ self.frame[:3, :3].T
        foot = (points.min(0) + points.max(0)) / 2
        foot[1] = points[:, 1].min()
        self.frame[:3, 3] -= foot
        points -= foot
        return points

    def _view_of(self, points: Floats, usual_yaw: float, usual_pitch: float) -> View:
        """Return the camera that frames these points, with all the floor within its depth."""
        options = self.options
        yaw = usual_yaw if options.yaw is None else options.yaw
        pitch = usual_pitch if options.pitch is None else options.pitch
        fov = options.fov if options.camera == "perspective" else 0
        width, height = options.pixels
        if isinstance(options.camera, Camera):
            view = options.camera.view(self.placing, width / height, points)
        else:
            view = framing(points, yaw, pitch, width / height, fov, FILL).zoomed(options.zoom)

        seen = corners(self.bounds if self.floor is None else self.floor)
        farthest = float(np.linalg.norm(seen - view.target, axis=1).max())
        return view._replace(reach=farthest + 2 * view.reach + 4)

    def _lamp(self, light: Light, upright: Floats) -> Lamp:
        shine = np.array(light.color.linear[:3]) * light.strength
        softness = float(np.tan(np.radians(light.softness)))
        if light.at is None:
            direction = upright @ np.append(light.toward or (), 0)
            return Lamp(direction / np.linalg.norm(direction), shine, softness)
        place = self.frame @ (*light.at, 1)
        return Lamp(place, shine * self.distance_to(place) ** 2, softness)

    def distance_to(self, place: Floats) -> float:
        """Return how far a point lamp is from the subject's middle, which is never quite 0."""
        return max(float(np.linalg.norm(place[:3] - self.bounds.mean(0))), 0.1)

    def _shaded_floor(self) -> Floats:
        """Return the (2, 3) box of the part of the floor or wall on which shadows may fall."""
        is_wall = self.floor_kind == "wall"
        axis = 2 if is_wall else 1  # the one that stands square to it
        level = self.bounds[0, 2] - _WALL_GAP if is_wall else 0.0
        box_corners = corners(self.bounds)
        heights = box_corners[:, axis] - level
        spots = [box_corners]
        for lamp in self.lamps:
            to_lamp = lamp.place[:3] - box_corners * lamp.place[3]
            # A low lamp is taken to be higher, or its shadows would have no end.
            climb = np.maximum(to_lamp[:, axis], np.linalg.norm(to_lamp, axis=1) / 4).clip(1e-9)
            to_floor = -to_lamp * (heights / climb)[:, None]
            spots.append(box_corners + to_floor * (1 + 2 * lamp.softness))
        margin = 0.7 + 0.5 * self.bounds[1, 1] + (0.6 if is_wall else 0)
        box = np.array([np.min(spots, (0, 1)) - margin, np.max(spots, (0, 1)) + margin])
        box[:, axis] = level
        return box


def _em_of(scene: Scene) -> float:
    """Return the size of the scene's text or, if it has none, a quarter of its longest side."""
    longest_side = float(np.ptp(scene.bounds, axis=0).max())
    ems = [scene.meshes[number].em for number in set(scene.mesh_ids[scene.lettered])]
    if not any(ems):
        return longest_side / 4
    return max(*ems, longest_side / 1e4)
