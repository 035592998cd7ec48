"""The motion of a text that is typed into a page, worked out before anyone has typed it.

The film's script is played by rows of plain boxes, one row for each of several lengths. What one
box does is a track. The page takes the row nearest in length to its text, and gives each letter,
word or line the track of the box in the same place. So no effect is written again in JavaScript.
"""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Singles
from glyphcast.core.errors import GlyphcastError
from glyphcast.rendering.motion.cast import Cast, Part, Reading, reading_of_text
from glyphcast.rendering.motion.choreography import Choreography
from glyphcast.rendering.motion.effects import EFFECTS, STAY, Effect, State, moves
from glyphcast.rendering.motion.rigid import Hooks
from glyphcast.rendering.motion.script import Act, Acts, Script, timed
from glyphcast.rendering.motion.shaders import dissolving
from glyphcast.rendering.motion.troupe import Troupe, corners_under
from glyphcast.text.layout import Layout

BOX_HEIGHT = 0.72
"""The height of the boxes, in ems. The page enlarges a track for a text that is taller."""
_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 32)
_LEAST_DISSOLVING = 8
_FRAMES_A_SECOND = 60
_MOST_FRAMES = 900
_LETTER_WIDTH = 0.6  # ems
_FALL = 1.0  # ems
_STEP = 2.0**-11  # to which a track is rounded, in ems, so that it compresses well


class Tracks(NamedTuple):
    """What each box of one row does."""

    moves: Singles
    """(frames, boxes, 13): three rows of a matrix about the middle of the foot, and an opacity.

    That foot is the box's own or, in an act that moves all as one, the whole row's.
    """
    duration: float
    rest: float
    """The time at which the finished text shows."""
    leaves: float
    """The time from which the exit's units move, in place of the entrance's."""
    reach: Floats
    """The (2, 3) box of how far any box goes beyond its place, in ems."""
    acts: Acts


class TypedMotion(NamedTuple):
    """All that a page needs to move any text."""

    rows: list[Tracks]
    by: tuple[str, str]
    """What moves as one as the text comes in, and as it goes out."""
    hooks: Hooks

    @property
    def reach(self) -> Floats:
        """The (2, 3) box of how far any letter may go beyond its place, in ems."""
        reaches = np.array([row.reach for row in self.rows])
        return np.array([reaches[:, 0].min(0), reaches[:, 1].max(0)])

    @property
    def fades(self) -> bool:
        """Whether anything is ever partly clear."""
        return any((row.moves[..., -1] < 1).any() for row in self.rows)


def typed_motion(
    script: Script, layout: Layout, upright: Floats, width: float, depth: float
) -> TypedMotion | None:
    """Return the motion, or None if the script moves nothing but a font's axes.

    `upright` turns the scene so that its floor is below it. `width` is the most that a text may
    have, and `depth` is that of its letters, both in the layout's unit.
    """
    if script.entrance.name == STAY.name and script.exit is None:
        return None
    entrance = _for_any_text(script.entrance)
    leaving = script.exit and _for_any_text(script.exit, is_exit=True)
    script = script._replace(entrance=entrance, change=None, exit=leaving)
    by = entrance.by, (leaving or entrance).by
    finest = by[1] if by[0] == "all" else by[0]

    em = layout.size
    size = _LETTER_WIDTH * em if finest == "letter" else width, BOX_HEIGHT * em, depth
    rows = []
    for count in _counts(script, layout, finest):
        # With a stagger, a long row may not fit in the film. Its text then shares fewer tracks.
        with suppress(GlyphcastError):
            rows.append(_played(script, _row_of(count, size), upright, em, width))
    if not rows:
        return None
    hooks = dissolving(rows[0].acts, np.arange(rows[0].moves.shape[1]))
    return TypedMotion(rows, by, hooks)


def _counts(script: Script, layout: Layout, by: str) -> list[int]:
    """Return the lengths of the rows to play, in rising order."""
    is_inked = [not layout.text[cluster].isspace() for cluster in layout.clusters.tolist()]
    reading = reading_of_text(layout.text, layout.clusters[is_inked], layout)
    own = int(reading.units(by).max()) + 1
    if script.function or by == "all":  # A function may know only the letters that it was made for.
        return [own]
    own = min(own, _COUNTS[-1])
    if script.uses("dissolve"):  # Its shader has the times of one row in it.
        keeps_its_pace = by != "letter" or script.stagger is not None
        return [own if keeps_its_pace else max(own, _LEAST_DISSOLVING)]
    return sorted({*_COUNTS, own})


def _fall(troupe: Troupe, come: Floats, shares: Floats) -> State:
    heights = (1 - come) * _FALL * troupe.em
    return State(moves(troupe.count, (8 * shares).clip(0, 1), heights))


def _for_any_text(effect: Effect, is_exit: bool = False) -> Effect:
    """Return the effect or, if it depends on the letters' own shapes, the nearest that does not."""
    if effect.name == "write":
        return replace(effect, name="fade", move=EFFECTS["fade"].move)
    if effect.name == "drop" and not is_exit:
        return replace(effect, name="bounce", move=_fall, easing="bounce")
    return effect


def _row_of(count: int, size: tuple[float, float, float]) -> Cast:
    """Return a row of boxes, each of which is a letter, a word and a line."""
    numbers = np.arange(count)
    reading = Reading(np.full(count, Part.LETTER), numbers, numbers, numbers, np.zeros(count, bool))
    rest = np.tile(np.eye(4), (count, 1, 1))
    rest[:, 0, 3] = (numbers - (count - 1) / 2) * size[0]
    box = np.outer((-0.5, 0.5), size)
    return Cast.of(reading, rest, np.tile(box, (count, 1, 1)))


def _played(script: Script, cast: Cast, upright: Floats, em: float, width: float) -> Tracks:
    acts = timed(script, cast, upright, em)
    choreography = Choreography(script, cast, acts)
    leaves = float(acts.exit.phase.starts.min()) if acts.exit else acts.duration
    count = max(min(math.ceil(acts.duration * _FRAMES_A_SECOND), _MOST_FRAMES), 2)
    times = np.arange(count) * acts.duration / count

    moments = [choreography.at(time) for time in times.tolist()]
    poses = np.array([moment.poses for moment in moments])
    moves_all = np.where(times < leaves, _moves_all(acts.entrance), _moves_all(acts.exit))
    feet = np.tile(cast.rest, (count, 1, 1, 1))
    feet[..., 1, 3] = cast.boxes[:, 0, 1]
    feet[moves_all, :, 0, 3] = 0
    own = np.linalg.inv(feet) @ poses @ np.linalg.inv(cast.rest) @ feet
    own[..., :3, 3] /= em
    is_hidden = ~poses[..., :3, :3].any((2, 3))
    own[is_hidden] = 0
    opacities = np.where(is_hidden, 1, [moment.opacities for moment in moments])
    tracks = np.dstack((own[..., :3, :].reshape(count, -1, 12), opacities))
    rounded = np.asarray(np.round(tracks / _STEP) * _STEP + 0.0, np.float32)

    boxes = np.tile(cast.boxes / em, (count, 1, 1, 1))
    boxes[moves_all, :, :, 0] = np.array((-0.5, 0.5)) * width / em
    reach = _reach(own[~is_hidden], boxes[~is_hidden])
    return Tracks(rounded, acts.duration, choreography.rest_time, leaves, reach, acts)


def _moves_all(act: Act | None) -> bool:
    return act is not None and act.effect.by == "all"


def _reach(about_feet: Floats, boxes: Floats) -> Floats:
    """Return the (2, 3) box of how far each of these moves takes its box beyond its place."""
    standing = boxes - boxes[:, :1] * (0, 1, 0)
    points = corners_under(about_feet, standing)
    below, above = points - standing[:, :1], points - standing[:, 1:]
    return np.array([below.min((0, 1), initial=0), above.max((0, 1), initial=0)])
