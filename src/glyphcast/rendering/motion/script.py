"""What a film is to do, with every default settled, and how that is timed for one cast."""

from typing import NamedTuple

from glyphcast.core.arrays import Floats
from glyphcast.rendering.motion.cast import Cast
from glyphcast.rendering.motion.easing import easing_of
from glyphcast.rendering.motion.effects import Effect
from glyphcast.rendering.motion.rigid import LetterFunction
from glyphcast.rendering.motion.timeline import Cue, Pace, Phase, fitted, leads_of, ranks_of
from glyphcast.rendering.motion.troupe import Troupe


class Script(NamedTuple):
    """The effects of a film, each with its `by`, `order` and `easing` as the user wants them.

    The entrance comes first, then the change along the font's axes, the hold and the exit.
    """

    entrance: Effect
    change: Effect | None
    exit: Effect | None
    function: LetterFunction | None
    stagger: float | None
    is_staggered: bool
    """Whether an order or a stagger was asked for."""
    duration: float | None
    hold: float | None
    fps: float
    seed: int

    @property
    def effects(self) -> list[Effect]:
        """Those of the entrance, the change and the exit that it has."""
        return [effect for effect in (self.entrance, self.change, self.exit) if effect]

    def uses(self, name: str) -> bool:
        """Return whether it comes in or goes out with this effect."""
        return any(effect.name == name for effect in self.effects)


class Act(NamedTuple):
    """One effect, with the units that it moves and the times at which it moves them."""

    effect: Effect
    troupe: Troupe
    phase: Phase
    is_exit: bool = False

    def shares(self, time: float) -> Floats:
        """Return the share of its time that has passed for each unit. An exit runs backward."""
        shares = self.phase.shares(time)
        return 1 - shares if self.is_exit else shares

    def eased(self, shares: Floats) -> Floats:
        """Return how far each unit has come. Whatever the easing, it starts at 0 and ends at 1."""
        come = easing_of(self.effect.easing)(shares)
        return come * (shares > 0) * (shares < 1) + (shares >= 1)


class Acts(NamedTuple):
    """A script that is timed for one cast."""

    entrance: Act
    change: Act | None
    exit: Act | None
    duration: float


def _pace_of(effect: Effect, troupe: Troupe) -> Pace:
    """Return the effect's pace for these units. Words and lines are farther apart than letters."""
    pace = effect.pace
    letters = float(troupe.turns_to_write[1].mean())
    if effect.name == "write":
        slowness = min(letters, pace.spread / pace.seconds)
        return pace._replace(seconds=pace.seconds * slowness, gap=pace.gap * slowness)
    return pace._replace(gap=pace.gap * letters**0.6)


def timed(script: Script, cast: Cast, upright: Floats, em: float, has_floor: bool = True) -> Acts:
    """Return the script's acts, or raise OptionError if they do not fit in its duration."""
    units = dict.fromkeys(effect.by for effect in script.effects)
    troupes = {by: Troupe(cast, by, upright, em, has_floor) for by in units}

    def cue_of(effect: Effect) -> Cue:
        parts = troupes[effect.by].parts
        ranks = ranks_of(parts, effect.order, script.seed)
        leads = leads_of(parts, is_leaving=effect is script.exit)
        is_by_clock = effect.name == "wave" or (
            effect.name == "a function" and not script.is_staggered
        )
        if is_by_clock:  # All its units move for all of its time.
            return Cue(effect.pace, 0 * ranks, 0 * leads, None)
        return Cue(
            _pace_of(effect, troupes[effect.by]), ranks, leads * effect.hides, script.stagger
        )

    def act_of(effect: Effect, phase: Phase) -> Act:
        troupe = troupes[effect.by]
        return Act(effect, troupe, troupe.with_rules_along(phase), effect is script.exit)

    # The axes change after an entrance, but during an effect that shows the letters all along.
    change_follows = script.change is not None and script.entrance.hides
    arrivals = [cue_of(script.entrance)]
    if script.change and change_follows:
        arrivals.append(cue_of(script.change))
    departure = cue_of(script.exit) if script.exit else None
    phases, duration = fitted(arrivals, departure, script.duration, script.hold, script.fps)

    change = None
    if script.change and change_follows:
        change = act_of(script.change, phases[1])
    elif script.change:
        cue = cue_of(script.change)
        slowness = max(phases[0].end - cue.fixed, 1e-6) / (cue.length - cue.fixed)
        change = act_of(script.change, cue.phase(0, slowness))
    leaving = act_of(script.exit, phases[-1]) if script.exit else None
    return Acts(act_of(script.entrance, phases[0]), change, leaving, duration)
