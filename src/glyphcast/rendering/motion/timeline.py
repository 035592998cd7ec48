"""When each unit of a film comes in, how long all is held, and when each goes out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.errors import LimitError, OptionError
from glyphcast.rendering.motion.cast import Part
from glyphcast.rendering.motion.rigid import DEFAULT_SECONDS

MAX_FRAMES = 100_000

_LEAST_HOLD = 1.0  # seconds, in which a title can be read
_FILLED_SHARE = 0.75  # of a given duration, for a pace that fills it
_LEAD = 0.45  # of one unit's time, by which bases come before the letters on them


class Pace(NamedTuple):
    """How fast an effect goes unless it is told, in seconds."""

    seconds: float
    """The time that one unit takes."""
    gap: float = 0.0
    """From one letter's start to the next one's, in a short word."""
    spread: float = 1.0
    """From the first start to the last, which no number of letters exceeds."""
    least: float = 0.0
    """The time that all take together at least. A few units are slowed to fill it."""
    fills: bool = False
    """Whether it takes three quarters of a duration that is given, however few the letters are."""
    loops: bool = False
    """Whether it ends as it began, so that a film of it repeats smoothly with no hold."""


class Cue(NamedTuple):
    """One phase of a film, before it is fitted to the film's length."""

    pace: Pace
    ranks: Floats
    """How many staggers each unit waits."""
    leads: Floats
    """How many times a unit's own time each waits besides."""
    stagger: float | None
    """The seconds that the user asked for, if any."""

    @property
    def spread(self) -> float:
        """The seconds from the first letter's start to the last one's."""
        last = float(self.ranks.max())
        if self.stagger is not None:
            return self.stagger * last
        return self.pace.spread * math.tanh(self.pace.gap * last / self.pace.spread)

    @property
    def seconds(self) -> float:
        """The time that one unit takes."""
        return max(self.pace.seconds, self.pace.least - self.spread)

    @property
    def fixed(self) -> float:
        """The part of its length that cannot be changed."""
        return 0.0 if self.stagger is None else self.spread

    @property
    def length(self) -> float:
        """The seconds from its start until the last unit is done."""
        return self.spread + self.seconds * (1 + float(self.leads.max()))

    def phase(self, start: float, slowness: float) -> "Phase":
        """Return the phase, with all that is not fixed taking so many times as long."""
        spread = self.spread * slowness if self.stagger is None else self.spread
        seconds = self.seconds * slowness
        delays = spread * self.ranks / (self.ranks.max() or 1) + seconds * self.leads
        return Phase(start + delays, np.full(len(delays), seconds))


class Phase(NamedTuple):
    """When each unit starts one move, and how many seconds it takes."""

    starts: Floats
    lengths: Floats

    @property
    def end(self) -> float:
        """The time at which the last unit is done."""
        return float((self.starts + self.lengths).max())

    def shares(self, time: float) -> Floats:
        """Return the share of its move's time that has passed for each unit, from 0 to 1."""
        return ((time - self.starts) / self.lengths).round(9).clip(0, 1)


def ranks_of(parts: Ints, order: str, seed: int) -> Floats:
    """Return each unit's turn, from 0. Bases take the first, lowest first, and rules have none."""
    is_letter = parts == Part.LETTER
    turns = np.arange(is_letter.sum(), dtype=float)
    if order == "backward":
        turns = turns[::-1]
    elif order == "center":
        turns = np.floor(np.abs(turns - turns.mean()))
    elif order == "random":
        turns = np.random.default_rng(seed).permutation(turns)
    ranks = np.zeros(len(parts))
    ranks[is_letter] = turns
    return ranks


def leads_of(parts: Ints, is_leaving: bool) -> Floats:
    """Return the waits that let bases come before their letters, or go after them."""
    is_base = parts == Part.BASE
    leads = np.full(len(parts), _LEAD * is_base.any())
    leads[is_base] = np.linspace(0, _LEAD, is_base.sum(), endpoint=False)
    return np.asarray(leads.max() - leads) if is_leaving else leads


def fitted(
    arrivals: Sequence[Cue],
    departure: Cue | None,
    duration: float | None,
    hold: float | None,
    fps: float,
) -> tuple[list[Phase], float]:
    """Return a phase for each cue, one after another with the hold before the departure.

    The film's length comes back too. OptionError is raised if it cannot hold what was asked for.
    """
    cues = [*arrivals, departure] if departure else list(arrivals)
    moving, fixed = sum(cue.length for cue in cues), sum(cue.fixed for cue in cues)
    loops = all(cue.pace.loops for cue in cues)
    usual_hold = max(DEFAULT_SECONDS - moving, 0 if loops else _LEAST_HOLD)
    # The last frame is drawn before the film's end, and the last move must be over by then.
    tail = 1 / fps if not loops and (departure or hold is None or hold < 1 / fps) else 0

    if duration is None:
        if hold is None:
            hold, tail = usual_hold, tail if departure else 0
        duration, available = moving + hold + tail, moving
        if not loops:  # What loops must end exactly where it began.
            duration = math.ceil(duration * fps - 1e-6) / fps
    elif hold is None:
        share = moving / (moving + usual_hold)
        if any(cue.pace.fills for cue in cues):
            share = _FILLED_SHARE
        usable = duration - min(tail, duration / 4)
        available = min(max(share * duration, moving if fixed else 0), usable)
        hold = usable - available
    else:
        available = duration - hold - min(tail, (duration - hold) / 4)

    if available <= fixed:
        raise OptionError(
            f"with a stagger, the last one starts after {fixed:.3g} s, too late for a film of "
            f"{duration:g} s. Lower stagger, or leave out duration.",
            option="stagger",
        )
    check_frames(duration, fps)
    slowness = (available - fixed) / (moving - fixed)
    phases: list[Phase] = []
    for cue in cues:
        start = phases[-1].end if phases else 0.0
        phases.append(cue.phase(start + hold * (cue is departure), slowness))
    return phases, round(duration, 9)


def check_frames(duration: float, fps: float) -> None:
    """Raise LimitError if a film would have too many frames."""
    if duration * fps > MAX_FRAMES:
        message = f"a film has at most {MAX_FRAMES:,} frames. Lower duration, stagger, hold or fps."
        raise LimitError(message, option="duration")
