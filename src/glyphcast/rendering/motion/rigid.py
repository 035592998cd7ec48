"""Motion as renderers and files take it: where each placement of a scene is at any time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Floats
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.bodies import BodyOptions

DEFAULT_SECONDS = 3.0

LetterFunction = Callable[[int, float], ArrayLike | None]
"""A user's motion: from a letter's number and the seconds to an offset or a 4x4 matrix."""


class Hooks(NamedTuple):
    """GLSL that moves points and paints fragments, as `TextBatch` takes it."""

    vertex: str = ""
    fragment: str = ""


class Motion(NamedTuple):
    """How a scene moves."""

    duration: float
    poses: Callable[[float], Floats]
    """From the seconds to a (4, 4) matrix for each placement. A hidden one has a scale of zero."""
    framed_times: Floats
    """The times whose poses a camera must keep in view, so that it cuts off no frame."""
    rest_time: float = 0.0
    """A time at which the finished word shows."""
    fades: bool = False
    """Whether `opacities` ever gives any."""
    opacities: Callable[[float], Floats | None] = lambda _: None
    """From the seconds to each placement's opacity, or to None if all are opaque."""
    finished_poses: Floats | None = None
    """The poses of the finished word, as it stands in a still picture."""
    is_only_fading: bool = False
    """Whether one of its effects is nothing but a change of opacity."""
    hooks: Hooks = Hooks()
    """The shaders that it needs for this very scene."""


@dataclass(frozen=True, eq=False)
class Setup:
    """All that a motion is worked out from."""

    scene: Scene
    upright: Floats
    """The (4, 4) matrix that turns the scene so that its floor is below it."""
    em: float
    duration: float | None
    """The seconds that the user asked for, if any."""
    seed: int
    bodies: BodyOptions


def still(setup: Setup) -> Motion:
    """Return the motion in which everything stays where it is."""
    rest = setup.scene.transforms
    return Motion(setup.duration or DEFAULT_SECONDS, lambda _: rest, np.zeros(1))
