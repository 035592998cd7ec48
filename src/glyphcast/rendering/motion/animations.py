"""The animations: rigid ones as poses in time, and the others as shader hooks."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, distinct
from glyphcast.core.errors import LimitError, OptionError
from glyphcast.core.kinds import Choice, Number, Whole
from glyphcast.core.options import Options, option
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.bodies import Bodies, BodyOptions

MAX_FRAMES = 100_000
_SECONDS = 3.0
_GONE = 1e-5  # a scale at which nothing shows, but a turn is still known

HOOKS = {"wave": ('#include "wave.glsl"', ""), "dissolve": ("", '#include "dissolve.glsl"')}


class Animation(Choice):
    def check(self, value: Any) -> Any:
        return value if callable(value) else super().check(value)


@dataclass(frozen=True, eq=False, repr=False)
class AnimationOptions(Options):
    animate: Any = option(
        Animation("spin", "wave", "dissolve", "typewriter", "drop"),
        "Make a film. In Python, also a function of a letter's number and the time.",
    )
    duration: float | None = option(
        Number(0.01, 3600), "Seconds.", unset="3, or until dropped letters rest"
    )
    fps: float = option(Number(1, 240), "Frames a second.", 25.0)
    seed: int = option(Whole(0, 2**32 - 1), "The same seed drops and ray-traces the same way.", 0)

    def check_together(self) -> None:
        if (self.duration or _SECONDS) * self.fps > MAX_FRAMES:
            raise LimitError(f"a film has at most {MAX_FRAMES:,} frames. Lower duration or fps.")

    @property
    def by_letter(self) -> bool:
        return callable(self.animate) or self.animate in ("typewriter", "drop")


class Motion(NamedTuple):
    duration: float
    poses: Callable[[float], Floats]  # (placements, 4, 4) at a time
    framed: Floats  # the times whose poses a camera should keep in view
    hooks: tuple[str, str] = ("", "")


def motion_of(scene: Scene, upright: Floats, em: float, keywords: dict[str, Any]) -> Motion:
    """`upright` turns the scene so that its floor is below it."""
    how, rest, moves = AnimationOptions.among(keywords), scene.transforms, scene.lettered
    duration, once = how.duration or _SECONDS, np.zeros(1)
    letters = distinct(np.where(moves, scene.clusters, 2**40))[1]
    if (scene.clusters < 0).all():
        letters = np.arange(len(scene))
    count = int(letters[moves].max(initial=0)) + 1

    def only_letters(moved: Floats) -> Floats:
        return np.where(moves[:, None, None], moved, rest)

    def spin(time: float) -> Floats:
        cosine, sine = (f(math.tau * time / duration) for f in (math.cos, math.sin))
        turn = np.array([[cosine, 0, sine, 0], [0, 1, 0, 0], [-sine, 0, cosine, 0], [0, 0, 0, 1]])
        turn = upright.T @ turn @ upright
        turn[:3, 3] = middle - turn[:3, :3] @ middle
        return only_letters(turn @ rest)

    def typewriter(time: float) -> Floats:
        grown = ((time / (0.75 * duration) * count - letters) * 2).clip(_GONE, 1)
        return only_letters(rest * np.column_stack((grown, grown, grown, 0 * grown + 1))[:, None])

    def own(time: float) -> Floats:
        given = np.array([_as_move(how.animate(letter, time)) for letter in range(count)])
        return only_letters(rest @ given[letters.clip(0, count - 1)])

    # Even steps could all fall on the same phase of a repeating motion.
    middle, throughout = scene.bounds.mean(0), np.append(np.arange(60) * 0.618034 % 1, 1) * duration
    if how.animate == "drop":
        return _drop(scene, upright, em, how, BodyOptions.among(keywords))
    if how.animate == "typewriter":
        return Motion(duration, typewriter, once + duration)
    if how.animate == "spin" or callable(how.animate):
        return Motion(duration, spin if how.animate == "spin" else own, throughout)
    return Motion(duration, lambda _: rest, once, HOOKS.get(how.animate, ("", "")))


def _as_move(given: Any) -> Floats:
    matrix = np.eye(4)
    try:
        values = np.zeros(3) if given is None else np.asarray(given, float)
        matrix[(slice(3), 3) if values.shape == (3,) else ...] = values
        if values.shape in ((3,), (4, 4)) and np.isfinite(matrix).all():
            return matrix
    except (TypeError, ValueError):
        pass
    raise OptionError(f"animate must give (x, y, z) or a 4x4 matrix, not {repr(given)[:80]}.")


def _drop(
    scene: Scene, upright: Floats, em: float, how: AnimationOptions, body: BodyOptions
) -> Motion:
    from glyphcast.rendering.motion.drop import RATE, dropped

    bodies, rest = Bodies(scene, body, True), scene.transforms
    nodes = [node._replace(transform=upright @ node.transform) for node in bodies.nodes]
    fixed = np.bincount(bodies.owners, scene.lettered) == 0
    floor = float((scene.bounds @ upright[1, :3]).min())
    frames = dropped(nodes, fixed, em, floor, how.seed)
    within = (
        np.linalg.inv(np.array([node.transform for node in bodies.nodes]))[bodies.owners] @ rest
    )
    last = (len(frames) - 1) / RATE

    def poses(time: float) -> Floats:
        posed: Floats = upright.T @ frames[round(min(time, last) * RATE), bodies.owners] @ within
        return posed

    return Motion(how.duration or last + 0.5, poses, np.array([last]))
