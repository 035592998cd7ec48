"""Cameras: the one that a user fixes, and one that frames some points."""

import math
from dataclasses import MISSING, dataclass
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import ANGLE, LENGTH, Choice, Number, Vector
from glyphcast.core.options import Options, option
from glyphcast.gl.labels.camera import axes_of, looking

FILL = 0.84
"""The share of a picture's width or height that its subject takes up."""
_TINY = 1e-9  # the least length, so that a single point can be framed too
_STEEPEST = 89.999  # degrees. From straight above, a place would not tell which way is up.


@dataclass(frozen=True)
class Camera(Options):
    """A camera that stays where it is put, in the subject's own coordinates, whatever it shows.

    A rendering's `camera` is one, so that several pictures can share a view. One that is given
    a `fit` keeps only its direction, roll and lens, and moves so as to frame each subject.

    >>> first = gc.render("Chapter One")
    >>> second = gc.render("Chapter Two", camera=first.camera)
    >>> close = gc.render("Hi", camera=gc.Camera(position=(0, 1, 4), target=(0.5, 0.3, 0), fov=30))
    >>> tilted = gc.render("Any length", camera=gc.Camera(position=(1, 1, 3), roll=10, fit=1))
    """

    position: tuple[float, float, float] = option(Vector(), "Where the eye is.", MISSING)
    target: tuple[float, float, float] = option(
        Vector(), "The point in the middle of the picture.", (0.0, 0.0, 0.0)
    )
    fov: float = option(Number(0.001, 179), "Degrees across the picture's longer side.", 24.0)
    span: float | None = option(
        LENGTH, "For no perspective: the length that shows across the picture's longer side."
    )
    roll: float = option(ANGLE, "Degrees by which the subject seems to turn anticlockwise.", 0.0)
    fit: float | None = option(
        Number(0.01, 100), "Frame the subject from this direction, at this zoom. 1 shows it all."
    )

    def check_together(self) -> None:
        if self.position == self.target:
            raise OptionError("a camera's position is its target. Move one of them.")

    def view(self, frame: Floats, aspect: float, points: Floats) -> "View":
        """Return the view on a stage, to which the (4, 4) `frame` takes the subject.

        `points` are those on the stage that a camera with a `fit` frames.
        """
        eye, target = ((frame @ (*place, 1))[:3] for place in (self.position, self.target))
        yaw, pitch = angles(eye - target)
        is_flat = self.span is not None
        if self.fit is not None:
            fov = 0 if is_flat else self.fov
            return framing(points, yaw, pitch, aspect, fov, FILL, self.roll).zoomed(self.fit)

        distance = float(np.linalg.norm(eye - target))
        if self.span is None:
            half_longer_side = distance * math.tan(math.radians(self.fov / 2))
        else:
            half_longer_side = self.span / 2 * float(np.linalg.norm(frame[:3, 0]))
        half_width, half_height = _proportions(aspect) * half_longer_side
        return View(target, yaw, pitch, distance, (half_width, half_height), 0, is_flat, self.roll)


class CameraKind(Choice):
    """A projection's name, a Camera, or the words that describe one."""

    def __init__(self) -> None:
        super().__init__("perspective", "orthographic")
        self.expects += ", a Camera, or such as 'position 0,1,4 target 1,0.3,0 fov 30'"
        self.annotation = "Camera | str"

    def check(self, value: Any) -> Any:
        if isinstance(value, Camera):
            return value
        if not isinstance(value, str):
            raise TypeError
        words = value.lower().replace(", ", ",").split()
        if len(words) < 2:
            return super().check(value)
        given: dict[str, Any] = {}
        for name, typed in zip(words[::2], words[1::2], strict=True):
            given[name] = Vector().parse(typed) if "," in typed else float(typed)
        return Camera(**given)

    def spelled(self, value: Any) -> list[str]:
        if not isinstance(value, Camera):
            return [str(value)]
        [position], [target] = Vector().spelled(value.position), Vector().spelled(value.target)
        lens = f"fov {value.fov!r}" if value.span is None else f"span {value.span!r}"
        words = f"position {position} target {target} {lens}"
        if value.roll:
            words += f" roll {value.roll!r}"
        if value.fit is not None:
            words += f" fit {value.fit!r}"
        return [words]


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
    roll: float = 0.0
    """The degrees by which the subject seems to turn anticlockwise."""

    def zoomed(self, zoom: float) -> "View":
        """Return the view from the same place, in which all is so many times as large."""
        return self._replace(half=(self.half[0] / zoom, self.half[1] / zoom))

    @property
    def axes(self) -> Floats:
        """The camera's right, up and back directions, as rows."""
        return _rolled_axes(self.yaw, self.pitch, self.roll)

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

    def camera(self, frame: Floats) -> Camera:
        """Return this view as a Camera. The (4, 4) `frame` took the subject to the stage."""
        to_subject = np.linalg.inv(frame)
        back = axes_of(self.yaw, min(max(self.pitch, -_STEEPEST), _STEEPEST))[2]
        places = self.target + self.distance * back, self.target
        position, target = (tuple((to_subject @ (*place, 1))[:3].tolist()) for place in places)
        if self.flat:
            span = 2 * max(self.half) * np.linalg.norm(to_subject[:3, 0])
            return Camera(position, target, span=float(span), roll=self.roll)
        fov = 2 * math.degrees(math.atan(max(self.half) / self.distance))
        return Camera(position, target, fov, roll=self.roll)


def framing(
    points: Floats,
    yaw: float,
    pitch: float,
    aspect: float,
    fov: float,
    fill: float,
    roll: float = 0.0,
) -> View:
    """Return the view in which the points take up the share `fill` of the picture.

    A `fov` of 0 has no perspective.
    """
    axes = _rolled_axes(yaw, pitch, roll)
    seen = axes @ points.T
    across, depth = seen[:2], seen[2]  # The camera's x and y, and how near each point is.
    proportions = _proportions(aspect)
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
    return View(target, yaw, pitch, distance, (half_width, half_height), radius, not fov, roll)


def _rolled_axes(yaw: float, pitch: float, roll: float) -> Floats:
    """Return an eye's right, up and back directions, as rows, once it has rolled about the last."""
    cos, sin = math.cos(math.radians(roll)), math.sin(math.radians(roll))
    rolling: Floats = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    return rolling @ axes_of(yaw, pitch)


def _proportions(aspect: float) -> Floats:
    """Return a picture's width and height, as shares of its longer side."""
    return np.array([min(aspect, 1.0), min(1 / aspect, 1.0)])


def angles(toward: Floats) -> tuple[float, float]:
    """Return the yaw and the pitch, in degrees, of an eye that lies in this direction."""
    x, y, z = toward.tolist()
    return math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))
