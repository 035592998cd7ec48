"""Rigid motions: where each placement of a scene is at any time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.errors import OptionError
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.bodies import Bodies, BodyOptions

DEFAULT_SECONDS = 3.0

LetterFunction = Callable[[int, float], ArrayLike | None]
"""A user's motion: from a letter's number and the seconds to an offset or a 4x4 matrix."""

_GONE = 1e-5  # a scale at which nothing shows, but a turn is still known
_TYPING_SHARE = 0.75  # of the film. typewriter.glsl has it too.
_GOLDEN_STEP = 0.618034
_PAUSE = 0.5  # seconds for which dropped letters are shown at rest


class Motion(NamedTuple):
    """How a scene moves."""

    duration: float
    poses: Callable[[float], Floats]
    """From the seconds to a (4, 4) matrix for each placement."""
    framed_times: Floats
    """The times whose poses a camera should keep in view."""
    rest_time: float = 0.0
    """A time at which the finished word shows."""
    fades: bool = False
    """Whether `opacities` ever gives any."""
    opacities: Callable[[float], Floats | None] = lambda _: None
    """From the seconds to each placement's opacity, or to None if all are opaque."""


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

    @property
    def seconds(self) -> float:
        """The length of a motion that has no length of its own."""
        return self.duration or DEFAULT_SECONDS

    @cached_property
    def rest(self) -> Floats:
        """Each placement's own (4, 4) matrix."""
        return self.scene.transforms

    @cached_property
    def _is_letter(self) -> Floats:
        return self.scene.lettered[:, None, None].astype(float)

    @cached_property
    def letters(self) -> Ints:
        """The number of each placement's letter. Marks share the number of their base."""
        scene = self.scene
        if (scene.clusters < 0).all():
            return np.arange(len(scene))
        after_all = 2**40
        return distinct(np.where(scene.lettered, scene.clusters, after_all))[1]

    @cached_property
    def letter_count(self) -> int:
        """How many letters move."""
        return int(self.letters[self.scene.lettered].max(initial=0)) + 1

    def only_letters(self, poses: Floats) -> Floats:
        """Return the poses, with whatever was added beside the letters put back at rest."""
        return np.where(self._is_letter, poses, self.rest)

    def times_throughout(self) -> Floats:
        """Return uneven times, since even ones could all meet a repeating motion in one phase."""
        shares = np.arange(60) * _GOLDEN_STEP % 1
        return np.asarray(np.append(shares, 1) * self.seconds)


def still(setup: Setup) -> Motion:
    """Return the motion in which everything stays where it is."""
    return Motion(setup.seconds, lambda _: setup.rest, np.zeros(1))


def spin(setup: Setup) -> Motion:
    """Return one turn about the upright axis through the scene's middle."""
    middle = setup.scene.bounds.mean(0)

    def poses(time: float) -> Floats:
        angle = math.tau * time / setup.seconds
        cosine, sine = math.cos(angle), math.sin(angle)
        about_y = np.array(
            [[cosine, 0, sine, 0], [0, 1, 0, 0], [-sine, 0, cosine, 0], [0, 0, 0, 1]]
        )
        turn = setup.upright.T @ about_y @ setup.upright
        turn[:3, 3] = middle - turn[:3, :3] @ middle
        return setup.only_letters(turn @ setup.rest)

    return Motion(setup.seconds, poses, setup.times_throughout())


def typewriter(setup: Setup) -> Motion:
    """Return the motion in which one letter after another grows out of nothing."""

    def poses(time: float) -> Floats:
        typed = time / (_TYPING_SHARE * setup.seconds) * setup.letter_count
        growth = (2 * (typed - setup.letters)).clip(_GONE, 1)
        grown = setup.rest.copy()
        grown[:, :, :3] *= growth[:, None, None]
        return setup.only_letters(grown)

    return Motion(setup.seconds, poses, np.array([setup.seconds]), setup.seconds)


def by_function(function: LetterFunction, setup: Setup) -> Motion:
    """Return the motion in which a user's function moves each letter about its own middle."""
    count = setup.letter_count

    def poses(time: float) -> Floats:
        moves = np.array([_as_matrix(function(letter, time)) for letter in range(count)])
        return setup.only_letters(setup.rest @ moves[setup.letters.clip(0, count - 1)])

    return Motion(setup.seconds, poses, setup.times_throughout())


def _as_matrix(move: ArrayLike | None) -> Floats:
    """Return what a user's function gave as a (4, 4) matrix, or raise OptionError."""
    matrix = np.eye(4)
    if move is None:
        return matrix
    try:
        values = np.asarray(move, float)
    except (TypeError, ValueError):
        values = np.array(np.nan)
    if values.shape not in ((3,), (4, 4)) or not np.isfinite(values).all():
        message = f"animate must give (x, y, z) or a 4x4 matrix, not {repr(move)[:80]}."
        raise OptionError(message, option="animate")
    if values.shape == (4, 4):
        return values
    matrix[:3, 3] = values
    return matrix


def drop(setup: Setup) -> Motion:
    """Return the motion in which letters fall, tumble and come to rest."""
    from glyphcast.rendering.motion.drop import RATE, dropped

    scene, upright = setup.scene, setup.upright
    bodies = Bodies(scene, setup.bodies, has_scenery=True)
    upright_nodes = [node._replace(transform=upright @ node.transform) for node in bodies.nodes]
    is_fixed = np.bincount(bodies.owners, scene.lettered) == 0
    floor = float((scene.bounds @ upright[1, :3]).min())
    body_poses = dropped(upright_nodes, is_fixed, setup.em, floor, setup.seed)
    rest_time = (len(body_poses) - 1) / RATE

    body_frames = np.array([node.transform for node in bodies.nodes])
    within_body = np.linalg.inv(body_frames)[bodies.owners] @ setup.rest

    def poses(time: float) -> Floats:
        step = round(min(time, rest_time) * RATE)
        return np.asarray(upright.T @ body_poses[step, bodies.owners] @ within_body)

    return Motion(setup.duration or rest_time + _PAUSE, poses, np.array([rest_time]), rest_time)
