"""From a script and a cast to each placement's pose at any time."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Bools, Floats, Ints
from glyphcast.core.errors import OptionError
from glyphcast.rendering.motion.cast import Cast, Part
from glyphcast.rendering.motion.effects import State, X, Y, Z, moves
from glyphcast.rendering.motion.script import Act, Acts, Script
from glyphcast.rendering.motion.timeline import ranks_of
from glyphcast.rendering.motion.troupe import boxes_by_group, corners_under

_STRAIGHT_RULE = 0.09  # ems. Half of a straight rule's thickness is less.
_WAVES = 2  # in a film
_WAVE_HEIGHT = 0.22  # ems
_WAVE_NUMBER = 1.6  # radians to an em along the line
_WAVE_LAG = 0.9  # radians from one unit to the next, if they are given an order
_WAVE_RAMP = 0.2  # of its time, in which a wave that comes to rest swells, and dies down


class Moment(NamedTuple):
    """The state of each placement at one time."""

    poses: Floats
    opacities: Floats
    unburnt: Floats
    is_at_rest: bool
    """Whether everything is just as it is in a still picture."""


class Choreography:
    """The poses of a cast. `entering` gives each placement's move, in place of the entrance's."""

    def __init__(
        self,
        script: Script,
        cast: Cast,
        acts: Acts,
        entering: Callable[[float], Floats] | None = None,
    ) -> None:
        self.script, self.cast, self.acts = script, cast, acts
        self._entering = entering
        self._comes_to_rest = acts.exit is not None or script.hold is not None
        self.at = lru_cache(1)(self._at)
        """Return the moment at this many seconds."""

    @property
    def rest_time(self) -> float:
        """A time at which the finished word shows."""
        entrance, change, _, duration = self.acts
        if change is None and not entrance.effect.hides:
            return 0.0
        return min(max(act.phase.end for act in (entrance, change) if act), duration)

    def _at(self, time: float) -> Moment:
        cast, (entrance, change, leaving, _) = self.cast, self.acts
        state = self._state(entrance, time)
        if leaving:
            going = self._state(leaving, time)
            shares = (np.multiply(one, other) for one, other in zip(state[1:], going[1:]))
            state = State(going.moves @ state.moves, *shares)
        opacities, inks, unburnt = (np.broadcast_to(each, len(cast.rest)) for each in state[1:])

        poses = state.moves @ cast.rest
        is_shown: Bools = (cast.inks[:, 0] <= inks) & (inks < cast.inks[:, 1]) & (inks > 0)
        is_shown &= (opacities > 0) & (unburnt > 0) & (np.abs(np.linalg.det(state.moves)) > 1e-12)
        if change:
            editions = self._editions(change, time)
            is_shown &= (cast.editions == editions) | (change.troupe.units < 0)
            poses[:, :3, 3] += self._respacing(editions)
        is_at_rest = (
            (is_shown == (cast.is_complete & self._is_last_edition)).all()
            and np.allclose(poses[is_shown], cast.rest[is_shown], 0, 1e-7 * entrance.troupe.em)
            and (opacities * unburnt == 1).all()
        )
        poses[~is_shown, :3, :3] = 0
        return Moment(poses, opacities, unburnt, bool(is_at_rest))

    @cached_property
    def _is_last_edition(self) -> Bools:
        editions = self.cast.editions
        return np.asarray((editions == editions.max()) | (self.cast.reading.parts == Part.SCENERY))

    def _state(self, act: Act, time: float) -> State:
        """Return what one act has made of each placement, with its move in the scene."""
        effect, troupe = act.effect, act.troupe
        if not act.is_exit:
            if self._entering:
                return State(self._entering(time))
            if effect.pace.loops and not (self._comes_to_rest or self.script.function):
                time %= self.acts.duration
            if self.script.function:
                return State(self._by_function(act, time))
            if effect.name == "wave":
                return State(troupe.carried(self._wave(act, time)))

        shares = act.shares(time)
        state = effect.move(troupe, act.eased(shares), shares)
        state = self._with_rules(act, state, shares)
        if effect.hides:
            state.moves[shares <= 0, :3, :3] = 0
        else:
            state.moves[troupe.parts != Part.LETTER] = np.eye(4)
        by_unit = (np.broadcast_to(each, troupe.count) for each in state[1:])
        opacities, inks, unburnt = (troupe.spread(each, 1.0) for each in by_unit)
        if effect.name == "write":  # The letters of a word are written one after another.
            turns, counts = troupe.turns_to_write
            inks = (inks * counts - turns).clip(0, 1)
        return State(troupe.carried(state.moves), opacities, inks, unburnt)

    def _with_rules(self, act: Act, state: State, shares: Floats) -> State:
        """Return the state with each underline drawn out from one end, as its letters come."""
        troupe = act.troupe
        rules = (troupe.parts == Part.RULE).nonzero()[0]
        if not (len(rules) and act.effect.hides and act.effect.draws_rules):
            return state
        lengths = 1 - (1 - shares[rules]) ** 2
        face_axes = np.array([X, Z if troupe.is_lying else Y])
        face_halves = troupe.halves[rules][:, face_axes]
        axes = face_axes[face_halves.argmax(1)]
        starts_high = self.cast.reading.runs_left[troupe.leaders[rules]] | (axes != X)
        if (act.effect.order == "backward") != act.is_exit:
            starts_high = ~starts_high
        ends = 0 if act.effect.order == "center" else np.where(starts_high, 1, -1)
        # A rule that follows a curve cannot be stretched along it, so it fades in.
        is_curved = face_halves.min(1) > _STRAIGHT_RULE * troupe.em
        opacities = np.array(np.broadcast_to(state.opacities, troupe.count))
        opacities[rules] = np.where(is_curved, lengths, 1)
        lengths[is_curved] = 1
        state.moves[rules] = np.eye(4)
        state.moves[rules, axes, axes] = lengths
        state.moves[rules, axes, 3] = ends * (1 - lengths) * troupe.halves[rules, axes]
        return State(state.moves, opacities, np.where(troupe.parts == Part.RULE, 1.0, state.inks))

    def _wave(self, act: Act, time: float) -> Floats:
        """Return the moves of units that ride a wave. They lean with it, so that joins hold."""
        troupe, script, seconds = act.troupe, self.script, act.phase.end
        share = min(time / seconds, 1)
        height = _WAVE_HEIGHT * troupe.em * (troupe.parts == Part.LETTER)
        if self._comes_to_rest:
            height = height * np.sin(np.pi / 2 * min(min(share, 1 - share) / _WAVE_RAMP, 1)) ** 2

        def heights_at(lags: Floats) -> Floats:
            cycles = _WAVES * share - lags / (2 * np.pi)
            return np.asarray(height * act.eased(np.abs(2 * (cycles % 1) - 1)))

        if script.is_staggered:
            ranks = ranks_of(troupe.parts, act.effect.order, script.seed)
            lag = _WAVE_LAG
            if script.stagger is not None:
                lag = 2 * np.pi * _WAVES * script.stagger / seconds
            return moves(troupe.count, heights=heights_at(lag * ranks))

        onward = -1 if self.cast.reading.runs_left[troupe.leaders[0]] else 1
        along, reach = troupe.frames[:, X, 3], troupe.halves[:, X].clip(1e-9 * troupe.em)
        if troupe.by != "letter":  # A long unit bobs, and stays level.
            turns = np.arange(troupe.count, dtype=float)
            return moves(troupe.count, heights=heights_at(_WAVE_LAG * turns))
        left, right = (
            heights_at(onward * _WAVE_NUMBER * (along + side * reach) / troupe.em)
            for side in (-1, 1)
        )
        angles = np.arctan2(right - left, 2 * reach)
        return moves(troupe.count, heights=(left + right) / 2, angles=angles, axis=Z)

    def _by_function(self, act: Act, time: float) -> Floats:
        """Return the moves that the user's function gives, each about its unit's middle."""
        troupe, function = act.troupe, self.script.function
        assert function
        clocks = np.full(troupe.count, time)
        if self.script.is_staggered or self._comes_to_rest or act.effect.easing != "linear":
            clocks = act.eased(act.shares(time)) * act.phase.lengths
        own = np.tile(np.eye(4), (troupe.count, 1, 1))
        for number, unit in enumerate((troupe.parts != Part.RULE).nonzero()[0].tolist()):
            own[unit] = _as_matrix(function(number, float(clocks[unit])))
        frames = self._function_frames
        return troupe.spread(frames @ own @ np.linalg.inv(frames), np.eye(4))

    @cached_property
    def _function_frames(self) -> Floats:
        """Each unit's frame for a function, whose axes are the text's own however it lies."""
        troupe = self.acts.entrance.troupe
        frames = self.cast.rest[troupe.leaders]
        if troupe.by != "letter":
            frames[:, :3, :3] = np.eye(3)
        has_several = np.bincount(troupe.units[troupe.units >= 0]) > 1
        frames[has_several, :3, 3] = troupe.frames[has_several, :3, 3]
        return frames

    def _editions(self, change: Act, time: float) -> Ints:
        """Return the step along the font's axes that each placement's letter has reached."""
        come = change.troupe.spread(change.eased(change.shares(time)), 1.0)
        return np.asarray((come.clip(0, 1) * self.cast.editions.max()).round(), np.intp)

    def _respacing(self, editions: Ints) -> Floats | float:
        """Return the offsets that keep letters evenly apart while each is at a step of its own."""
        if np.ptp(editions) == 0:
            return 0.0
        letters, middles, lines = self._letter_middles
        steps = np.zeros(middles.shape[1], np.intp)
        steps[letters[letters >= 0]] = editions[letters >= 0]
        offsets = np.zeros((len(steps) + 1, 3))
        for line in lines:
            # Each is moved as its neighbour would have it, and as it would have its neighbour.
            before, after = line[:-1], line[1:]
            own, ahead = steps[before], steps[after]
            slips = middles[own, after] - middles[ahead, after]
            slips += middles[own, before] - middles[ahead, before]
            offsets[after] = np.nan_to_num(slips / 2).cumsum(0)
            offsets[line] -= offsets[line].mean(0)
        return offsets[letters]

    @cached_property
    def _letter_middles(self) -> tuple[Ints, Floats, list[Ints]]:
        """Each placement's letter, each letter's middle at each step, and each line's letters."""
        cast = self.cast
        letters = np.where(cast.reading.parts == Part.LETTER, cast.reading.units("letter"), -1)
        shape = cast.editions.max() + 1, letters.max() + 1
        chosen = (letters >= 0) & cast.is_complete
        corners = corners_under(cast.rest[chosen], cast.boxes[chosen])
        cells = np.ravel_multi_index((cast.editions[chosen], letters[chosen]), shape)
        with np.errstate(invalid="ignore"):  # A step may lack a letter, which is then not a number.
            middles = boxes_by_group(corners, cells, shape[0] * shape[1]).mean(1).reshape(*shape, 3)
        line_of = np.zeros(shape[1], np.intp)
        line_of[letters[chosen]] = cast.reading.lines[chosen]
        order = np.lexsort((-middles[-1, :, Y], middles[-1, :, X].round(6), line_of))
        return letters, middles, np.split(order, np.diff(line_of[order]).nonzero()[0] + 1)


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
