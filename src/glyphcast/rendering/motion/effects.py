"""The effects: what each does to a unit, as it goes from absent to present.

To add an effect, write its function and add one entry to `EFFECTS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.rendering.motion.rigid import DEFAULT_SECONDS
from glyphcast.rendering.motion.timeline import Pace
from glyphcast.rendering.motion.troupe import Troupe

X, Y, Z = 0, 1, 2

_TRAVEL = 0.45  # ems by which a letter rises
_POP_TILT = 0.3  # radians
_FLIP_ANGLE = 2.0  # radians


class State(NamedTuple):
    """What has become of each unit."""

    moves: Floats
    """A (4, 4) matrix in the unit's own frame."""
    opacities: Floats | float = 1.0
    inks: Floats | float = 1.0
    """The share of it that is written."""
    unburnt: Floats | float = 1.0
    """The share of it that has not dissolved."""


Move = Callable[[Troupe, Floats, Floats], State]
"""From the units, how far each has come once eased, and the share of its time, to their state."""


def moves(
    count: int,
    scales: Floats | float = 1.0,
    heights: Floats | float = 0.0,
    angles: Floats | float = 0.0,
    axis: int = X,
) -> Floats:
    """Return (count, 4, 4) matrices that scale, then turn about an axis, and then lift."""
    matrices = np.tile(np.eye(4), (count, 1, 1))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices[:, first, first] = matrices[:, second, second] = np.cos(angles)
    matrices[:, second, first], matrices[:, first, second] = np.sin(angles), -np.sin(angles)
    by_axis = np.maximum(scales, 0)
    matrices[:, :3, :3] *= np.reshape(by_axis, (-1, 1, 3 if by_axis.ndim == 2 else 1))
    matrices[:, Y, 3] = heights
    return matrices


def _smooth(shares: Floats) -> Floats:
    clipped = shares.clip(0, 1)
    return np.asarray(clipped**2 * (3 - 2 * clipped))


def _stay(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count))


def _rise(troupe: Troupe, come: Floats, shares: Floats) -> State:
    """Fade in from below or, where the floor leaves no room for that, spring out of the floor."""
    travel, heights = _TRAVEL * troupe.em, 2 * troupe.halves[:, Y]
    has_room = troupe.clearances >= travel
    depths = (1 - come) * np.where(has_room, travel, heights + troupe.clearances)
    buried = (depths - troupe.clearances).clip(0)
    showing = 1 - buried / heights.clip(1e-300)
    scales = np.where(troupe.can_stretch[:, None], (1.0, 0.0, 1.0), 0.0)
    scales += (1 - scales) * showing[:, None]
    opacities = np.where(has_room, _smooth(2.5 * shares), 1)
    return State(moves(troupe.count, scales, buried / 2 - depths), opacities)


def _float_away(troupe: Troupe, come: Floats, shares: Floats) -> State:
    heights = (1 - come) * _TRAVEL * troupe.em
    return State(moves(troupe.count, heights=heights), come.clip(0, 1))


def _fade(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count), come.clip(0, 1))


def _grow(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count, come))


def _pop(troupe: Troupe, come: Floats, shares: Floats) -> State:
    """Grow from the middle, tilted one way and the other by turns. Wide units tilt less."""
    sides = np.where(np.arange(troupe.count) % 2, -1, 1)
    stoutness = (0.4 * troupe.em / troupe.halves[:, X].clip(1e-300)).clip(0, 1)
    angles = _POP_TILT * stoutness * sides * (1 - come)
    return State(moves(troupe.count, come, angles=angles, axis=Y if troupe.is_lying else Z))


def _flip(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count, _smooth(6 * shares), angles=-_FLIP_ANGLE * (1 - come)))


def _spin(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count, angles=2 * np.pi * come, axis=Y))


def _spin_away(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count, come, angles=2 * np.pi * (1 - come), axis=Y))


def _topple(troupe: Troupe, come: Floats, shares: Floats) -> State:
    """Fall backward to the floor, and shrink away there."""
    gone = 1 - come
    falls = np.minimum(troupe.clearances + troupe.halves[:, Y], 4 * troupe.em)
    angles = 0.0 if troupe.is_lying else -np.pi / 2 * gone
    return State(moves(troupe.count, _smooth(4 * shares), -falls * gone, angles))


def _write(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count), inks=come.clip(0, 1))


def _dissolve(troupe: Troupe, come: Floats, shares: Floats) -> State:
    return State(moves(troupe.count), unburnt=come.clip(0, 1))


@dataclass(frozen=True)
class Effect:
    """One way to come in, to go out or to keep moving, with the defaults that suit it."""

    name: str
    move: Move
    pace: Pace
    easing: str
    by: str = "letter"
    order: str = "forward"
    hides: bool = True
    """Whether a unit is absent before its turn."""
    draws_rules: bool = True
    """Whether an underline is drawn out along its letters, and does not move as they do."""


_LOOP = Pace(1.0, gap=0.11, spread=1.5, least=DEFAULT_SECONDS, loops=True)
_SOFT_LANDING = "cubic-bezier(0.25, 0.9, 0.35, 1.2)"

STAY = Effect("still", _stay, Pace(1.8, 0.12, 1.2), "ease-in-out", by="all", hides=False)
"""Nothing moves. This is also the pace at which a font's axes change."""
FUNCTION = Effect("a function", _stay, _LOOP, "linear", hides=False)
BURN_AND_RETURN = Effect("dissolve", _stay, _LOOP, "linear", by="all", hides=False)
"""What `dissolve` is when nothing more is said. Its shader does all of it."""

# The moves of wave and drop do not follow from how far a unit has come; see choreography.py.
EFFECTS = {
    effect.name: effect
    for effect in (
        Effect("spin", _spin, _LOOP, "linear", by="all", hides=False),
        Effect("wave", _stay, _LOOP, "ease-in-out", hides=False),
        Effect("dissolve", _dissolve, Pace(1.3, 0.09, 0.7), "linear", draws_rules=False),
        Effect("typewriter", _grow, Pace(0.06, 0.12, 2.4, fills=True), "ease-out"),
        Effect("drop", _stay, Pace(1.0, 0.1, 2.0), "linear"),
        Effect("rise", _rise, Pace(0.9, 0.08, 1.1), _SOFT_LANDING),
        Effect("fade", _fade, Pace(0.8, 0.1, 1.2), "ease-in-out", draws_rules=False),
        Effect("pop", _pop, Pace(0.55, 0.09, 1.3), "back"),
        Effect("flip", _flip, Pace(0.9, 0.09, 1.1), "cubic-bezier(0.45, 0.2, 0.3, 1.4)"),
        Effect(
            "write",
            _write,
            Pace(0.5, 0.42, 2.4, least=1.4, fills=True),
            "cubic-bezier(0.3, 0.1, 0.7, 0.9)",
        ),
    )
}


def _exit(name: str, seconds: float, **changes: object) -> Effect:
    """Return an effect as it goes out: backward in time, and quicker than it comes in."""
    effect = replace(EFFECTS[name], pace=Pace(seconds, 0.05, 0.6), hides=True, by="letter")
    return replace(effect, **changes)  # type: ignore[arg-type]


EXITS = {
    effect.name: effect
    for effect in (
        _exit("spin", 0.6, move=_spin_away, easing="ease-out"),
        _exit("dissolve", 0.8),
        _exit("typewriter", 0.05, order="backward"),
        _exit("drop", 0.6, move=_topple, easing="ease-out"),
        _exit("rise", 0.45, move=_float_away, easing="ease-out", draws_rules=False),
        _exit("fade", 0.5),
        _exit("pop", 0.4),
        _exit("flip", 0.5),
        _exit("write", 0.4, order="backward"),
    )
}
