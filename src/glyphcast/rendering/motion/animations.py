"""The registry of animations, and the options of a film.

To add an animation, add one entry to `ANIMATIONS`. All other code asks the entry what it can do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from glyphcast.core.errors import LimitError
from glyphcast.core.kinds import Choice, Number, Whole
from glyphcast.core.options import Options, declared, option, reused
from glyphcast.rendering.motion import rigid
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.motion.rigid import DEFAULT_SECONDS, LetterFunction, Motion, Setup

MAX_FRAMES = 100_000


class Hooks(NamedTuple):
    """GLSL that moves points and paints fragments, as `TextBatch` takes it."""

    vertex: str = ""
    fragment: str = ""


@dataclass(frozen=True)
class Animation:
    """What one animation does, and what it needs."""

    name: str
    motion: Callable[[Setup], Motion] = rigid.still
    """How it moves solids as wholes."""
    solid_hooks: Hooks = Hooks()
    """The shaders with which it changes solids."""
    flat_hooks: Hooks | None = None
    """The shaders that do the same in the flat modes, or None if they cannot show it."""
    by_letter: bool = False
    """Whether it needs the letters apart."""
    collides: bool = False
    """Whether the letters are bodies that meet one another."""
    begins_blank: bool = False
    """Whether the first frame shows nothing, so that the last one stands for the film."""
    rise: float = 0.0
    """The ems by which its shaders may lift a point."""
    sway: float = 0.0
    """The ems by which its shaders may move a point forward or back."""
    pitch: float = 12.0
    """The degrees above the floor from which it is best seen."""

    @property
    def is_rigid(self) -> bool:
        """Whether it needs no shader, so that rays can follow it and a GLB can hold it."""
        return not any(self.solid_hooks)


_WAVE = Hooks(vertex='#include "wave.glsl"')
_DISSOLVE = Hooks(fragment='#include "dissolve.glsl"')
_TYPEWRITER = Hooks(fragment='#include "typewriter.glsl"')

STILL = Animation("still", flat_hooks=Hooks())
ANIMATIONS = {
    animation.name: animation
    for animation in (
        Animation("spin", rigid.spin),
        Animation("wave", solid_hooks=_WAVE, flat_hooks=_WAVE, rise=0.22, sway=0.1),
        Animation("dissolve", solid_hooks=_DISSOLVE, flat_hooks=_DISSOLVE),
        Animation(
            "typewriter",
            rigid.typewriter,
            flat_hooks=_TYPEWRITER,
            by_letter=True,
            begins_blank=True,
        ),
        Animation("drop", rigid.drop, by_letter=True, collides=True, begins_blank=True, pitch=40),
    )
}


def names_where(can: Callable[[Animation], object]) -> list[str]:
    """Return the names of the animations that can do something."""
    return [name for name, animation in ANIMATIONS.items() if can(animation)]


class AnimationKind(Choice):
    """The name of an animation or, from Python, a function."""

    def __init__(self) -> None:
        super().__init__(*ANIMATIONS)
        self.annotation += " | Callable[[int, float], ArrayLike | None]"

    def check(self, value: Any) -> Any:
        return value if callable(value) else super().check(value)


_BODY = declared(BodyOptions)
_COLLIDING = tuple(f"animate={name}" for name in names_where(lambda each: each.collides))


@dataclass(frozen=True, eq=False, repr=False)
class AnimationOptions(Options):
    """The options of a film."""

    animate: str | LetterFunction | None = option(
        AnimationKind(),
        "Make a film. In Python, also a function of a letter's number and the time.",
    )
    duration: float | None = option(
        Number(0.01, 3600), "Seconds.", unset="3, or until dropped letters rest", needs="animate"
    )
    fps: float = option(Number(1, 240), "Frames a second.", 25.0, needs="animate")
    seed: int = option(
        Whole(0, 2**32 - 1),
        "The same seed drops and ray-traces the same way.",
        0,
        needs=(*_COLLIDING, "raytrace"),
    )
    collider: str = reused(_BODY["collider"], needs=_COLLIDING)
    body: str = reused(_BODY["body"], needs=_COLLIDING)

    def check_together(self) -> None:
        if (self.duration or DEFAULT_SECONDS) * self.fps > MAX_FRAMES:
            message = f"a film has at most {MAX_FRAMES:,} frames. Lower duration or fps."
            raise LimitError(message, option="duration")

    @property
    def animation(self) -> Animation:
        """The entry that `animate` stands for."""
        if self.animate is None:
            return STILL
        if isinstance(self.animate, str):
            return ANIMATIONS[self.animate]
        return Animation("a function", partial(rigid.by_function, self.animate), by_letter=True)

    @property
    def by_letter(self) -> bool:
        """Whether the film needs the letters apart."""
        return self.animation.by_letter

    @property
    def bodies(self) -> BodyOptions:
        """The options of the bodies that collide."""
        return BodyOptions(collider=self.collider, body=self.body)
