"""The options of a film, and what they ask of a renderer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import Choice, Number, Switch, Tags, Whole
from glyphcast.core.options import Options, declared, option, reused
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.motion.easing import EasingKind
from glyphcast.rendering.motion.effects import (
    BURN_AND_RETURN,
    EFFECTS,
    EXITS,
    FUNCTION,
    STAY,
    Effect,
)
from glyphcast.rendering.motion.rigid import (
    DEFAULT_SECONDS,
    LetterFunction,
    Motion,
    Setup,
    still,
)
from glyphcast.rendering.motion.rigid import Hooks as Hooks
from glyphcast.rendering.motion.script import Script
from glyphcast.rendering.motion.timeline import check_frames

ANIMATIONS = EFFECTS

_DISSOLVE = Hooks(fragment='#include "dissolve.glsl"')
_TIMING = {"by", "body", "order", "stagger", "easing", "hold", "out"}


@dataclass(frozen=True)
class Animation:
    """What a film needs of whatever draws it. A still picture has no script."""

    name: str
    script: Script | None = None
    solid_hooks: Hooks = Hooks()
    """The shaders with which it changes solids."""
    flat_hooks: Hooks | None = Hooks()
    """The shaders that do all of it in the flat modes, if any. With None, those cannot show it."""
    by_letter: bool = False
    """Whether it needs the letters apart."""
    pitch: float = 12.0
    """The degrees above the floor from which it is best seen."""

    @property
    def is_rigid(self) -> bool:
        """Whether it needs no shader, so that rays can follow it and keyframes can hold it."""
        return not any(self.solid_hooks)

    @property
    def fits_keyframes(self) -> bool:
        """Whether a GLB can hold it, which has neither shaders nor changes of opacity."""
        return self.is_rigid and not (self.script and self.script.uses("fade"))

    def motion(self, setup: Setup) -> Motion:
        """Return how it moves the placements of a scene."""
        if self.script is None:
            return still(setup)
        from glyphcast.rendering.motion.performance import performed

        return performed(self.script, setup)


STILL = Animation(STAY.name)


def names_where(can: Callable[[Animation], object]) -> list[str]:
    """Return the names of the effects that can do something."""
    return [name for name in EFFECTS if can(AnimationOptions.among({"animate": name}).animation)]


class AnimationKind(Choice):
    """The name of an effect or, from Python, a function."""

    def __init__(self) -> None:
        super().__init__(*EFFECTS)
        self.annotation += " | Callable[[int, float], ArrayLike | None]"

    def check(self, value: Any) -> Any:
        return value if callable(value) else super().check(value)


_BODY = declared(BodyOptions)
_FILM = "animate", "to_variation"


@dataclass(frozen=True, eq=False, repr=False)
class AnimationOptions(Options):
    """The options of a film."""

    animate: str | LetterFunction | None = option(
        AnimationKind(),
        "The effect of a film. In Python, also a function of a letter's number and the time.",
    )
    to_variation: tuple[tuple[str, float], ...] = option(
        Tags(Number(-32768, 32768), "wght=900"),
        "Make a film in which a variable font's axes move to this place.",
        (),
    )
    by: str | None = option(
        Choice("letter", "word", "line", "all"),
        "What moves as one.",
        unset="what body is; all for spin and to_variation",
        needs=_FILM,
    )
    order: str | None = option(
        Choice("forward", "backward", "center", "random"),
        "Which go first. Forward is the order of reading.",
        unset="forward",
        needs=_FILM,
    )
    stagger: float | None = option(
        Number(0, 60),
        "Seconds from one letter's, word's or line's start to the next one's.",
        unset="about 0.1, and less for a long text",
        needs=_FILM,
    )
    easing: str | None = option(
        EasingKind(),
        "How each move speeds up and slows down: a CSS easing, back, bounce or elastic.",
        unset="the effect's own",
        needs=_FILM,
    )
    hold: float | None = option(
        Number(0, 3600),
        "Seconds at rest once all has come in.",
        unset="1 or more; 0 for what repeats",
        needs=_FILM,
    )
    out: str | None = option(Choice(*EXITS), "The effect with which it leaves.", needs=_FILM)
    duration: float | None = option(
        Number(0.01, 3600),
        "Seconds of the whole film.",
        unset="3, or as many as its moves and its hold take",
        needs=_FILM,
    )
    fps: float = option(Number(1, 240), "Frames a second.", 25.0, needs=_FILM)
    still: bool = option(
        Switch(),
        "Write a film as one PNG of the finished word, not one for each frame.",
        False,
        needs=_FILM,
    )
    seed: int = option(
        Whole(0, 2**32 - 1),
        "The same seed drops, shuffles and ray-traces the same way.",
        0,
        needs=("animate=drop", "order=random", "raytrace"),
    )
    collider: str = reused(_BODY["collider"], needs=("animate=drop",))
    body: str = reused(_BODY["body"], needs=_FILM)

    def check_together(self) -> None:
        check_frames(self.duration or max(self.hold or 0, DEFAULT_SECONDS), self.fps)
        if self.duration and self.hold and self.hold >= self.duration:
            raise OptionError(
                f"a hold of {self.hold:g} s leaves no time to move in a film of "
                f"{self.duration:g} s. Raise duration, or leave it out.",
                option="hold",
            )
        if self.by == "all":
            self._refuse(("order", "stagger"), "when all moves as one")
        if self.stagger == 0:
            self._refuse(("order",), "with a stagger of 0, at which all start together")
        if self.animate == "drop":
            self._refuse(("to_variation",), "for letters that collide")
            if not self.out:
                self._refuse(("easing",), "for drop, which follows gravity")
        if self.to_variation and self.animate is None:
            vars(self)["animate"] = STAY.name  # It is a film, although it has no effect.

    def _refuse(self, names: tuple[str, ...], when: str) -> None:
        for name in names:
            if name in self.given:
                raise OptionError(f"{name} cannot be used {when}. Leave it out.", option=name)

    @property
    def names_units(self) -> bool:
        """Whether any option says that letters, words or lines move separately."""
        return self.by != "all" and bool({"by", "body", "order", "stagger"} & set(self.given))

    @cached_property
    def animation(self) -> Animation:
        """The film that these options describe."""
        if self.animate is None:
            return STILL
        script = self._script()
        name, is_plain = script.entrance.name, _TIMING.isdisjoint(self.given)
        animation = Animation(
            "dissolve" if script.uses("dissolve") else name,
            script,
            by_letter=script.uses("write") or any(each.by != "all" for each in script.effects),
            pitch=40 if name == "drop" else 12,
        )
        if script.uses("dissolve"):
            animation = replace(animation, solid_hooks=_DISSOLVE)
        if name == "drop" or script.uses("write") or script.change:
            return replace(animation, flat_hooks=None)
        if is_plain and name == "dissolve":
            return replace(animation, flat_hooks=_DISSOLVE)
        return animation

    def _script(self) -> Script:
        function = self.animate if callable(self.animate) else None
        entrance = FUNCTION if function else EFFECTS.get(str(self.animate), STAY)
        duration, is_plain = self.duration, _TIMING.isdisjoint(self.given)
        if entrance.name == "dissolve" and is_plain:
            entrance = BURN_AND_RETURN
        if entrance.name == "typewriter" and is_plain:
            duration = duration or DEFAULT_SECONDS  # Even a short word is typed at leisure.
        if entrance.name == "spin" and (self.names_units or self.hold is not None or self.out):
            entrance = replace(entrance, easing="ease-in-out")  # It starts and stops.
        return Script(
            self._as_asked(entrance),
            self._as_asked(STAY) if self.to_variation else None,
            self._as_asked(EXITS[self.out]) if self.out else None,
            function,
            self.stagger,
            self.order is not None or self.stagger is not None,
            duration,
            self.hold,
            self.fps,
            self.seed,
        )

    def _as_asked(self, effect: Effect) -> Effect:
        """Return the effect with the user's choices in place of its own."""
        return replace(
            effect,
            by=self.by or (self.body if self.names_units else effect.by),
            order=self.order or effect.order,
            easing=self.easing or effect.easing,
        )

    @property
    def by_letter(self) -> bool:
        """Whether the film needs the letters apart."""
        return self.animation.by_letter

    @property
    def bodies(self) -> BodyOptions:
        """The options of the bodies that collide."""
        return BodyOptions(collider=self.collider, body=self.body)
