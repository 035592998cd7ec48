"""Closing the gaps between letters, words and lines, wherever that changes no letter.

Some letters must not touch: "ll" would be one bar, "rn" an m, "cl" a d and "LI" a U. In a script
such a pair keeps its gap, and later gets a low join. In print even that join would make a U, so the
line keeps its spacing and stands on an underline.
"""

from itertools import pairwise

import numpy as np
import shapely

from glyphcast.core.arrays import Bools, Floats
from glyphcast.extrusion.joining_parts import Letter, Line, Part, box_of, polygons_of
from glyphcast.extrusion.joining_profiles import STEP, Profile, Scan
from glyphcast.shape.shape import Shape

# Lengths are in ems.
ALOFT = 0.12  # A letter whose foot is higher than this does not stand on the baseline.
_WORD_SPACE = 0.2
_MARK_CLEARANCE = 0.03  # between a dot and the letters that it does not belong to
_LEAST_GAP = 0.05  # between letters that are kept apart
_DEEPEST_TUCK = 0.25  # of a letter under its neighbour's arm
_ABUTTING = 0.004  # Glyphs that are drawn to meet are made to overlap by this, to leave no crack.
_MOST_OVERLAP = 0.035
_FOOT = 0.12  # the height below which serifs meet
_STEM = 0.28  # the least length of a stem
_SCRIPT_STEM = 0.18
_RECESS = 0.13  # the least depth of the space under an arm
_UNDERLINE_BITE = 0.012  # how far above the baseline an underline reaches
_UNDERLINE_OVERHANG = 0.04
_UNDER_SQUARES = 0.05  # the gap between ideographs, kana or Hangul and their underline
_LOOKALIKES = {"ll", "Il", "lI", "II", "rn", "vv", "VV"}  # whatever their serifs and slants


def close_letters(line: Line, em: float, stroke: float, bridge: float) -> None:
    """Slide a line's letters together, or underline it. Its middle stays where it was."""
    letters = line.letters
    if len(letters) < 2:
        return
    if all(letter.is_square for letter in letters):
        # Squares that touched would run into one character, and so would a foot on the underline.
        top = box_of(line.bodies)[1] - _UNDER_SQUARES * em
        line.underline = _underline(line, top, em, max(bridge, 0.8 * stroke))
        return
    scan = Scan(line.bodies + line.marks, em)
    bodies = [scan.profile(letter.bodies) for letter in letters]
    marks = [scan.profile(letter.marks) for letter in letters]
    heights = (scan.places - line.baseline) / em
    pairs = list(pairwise(letters))
    touching = [_touch(before, after, em) for before, after in pairs]
    is_script = _is_script(letters, touching)
    if not is_script:  # A font may set even these pairs so close that they touch.
        touching = [touches and not _look_alike(*pair) for pair, touches in zip(pairs, touching)]
    is_aloft = [letter.height_over(line.baseline) > ALOFT * em for letter in letters]
    floating = [any(pair) for pair in pairwise(is_aloft)]

    must_part = [
        not (touches or after.follows_space or floats)
        and _would_change(before, after, left, right, heights, em, is_script)
        for (before, after), (left, right), touches, floats in zip(
            pairs, pairwise(bodies), touching, floating
        )
    ]
    is_alphabetic = not any(letter.is_square or letter.is_arabic for letter in letters)
    # In print, a bridge across a space would read as an underscore.
    has_words = any(letter.follows_space for letter in letters[1:])
    is_underlined = (any(must_part) or has_words) and is_alphabetic and not is_script
    overlap = min(0.35 * stroke, _MOST_OVERLAP * em)

    shifts = [0.0]
    body_edge, mark_edge = bodies[0].far, marks[0].far  # the right edge of all that is placed
    for nth, letter in enumerate(letters[1:]):
        body, mark = bodies[nth + 1].shifted(shifts[-1]), marks[nth + 1].shifted(shifts[-1])
        gap = float((body.near - body_edge).min())
        room = _room_for_marks(body_edge, mark_edge, body.near, mark.near, em)
        box_gap = float(body.near.min() - body_edge.max())
        if touching[nth]:
            slide = max(0, min(gap + _ABUTTING * em, 2 * _ABUTTING * em))
        elif letter.follows_space:
            # The space is judged between the boxes too, or a word would tuck under a T.
            spare = min(gap - _WORD_SPACE * em, box_gap - _WORD_SPACE * em / 2, room)
            slide = 0 if is_underlined else max(0, spare)
        elif floating[nth] and not letter.is_square:
            # A hyphen or an apostrophe that touched would be lost in its neighbour.
            slide = min(box_gap, gap - _LEAST_GAP * em, room) if is_aloft[nth + 1] else 0
        elif must_part[nth] and letter.is_square:
            slide = min(gap, box_gap) - 2 * _LEAST_GAP * em
        elif must_part[nth] or is_underlined:
            clear = gap if gap > -_LEAST_GAP * em else 0  # Any less is a swash that hooks round.
            slide = min(0, room, clear - _LEAST_GAP * em)
        elif letter.is_square:  # Each keeps to its own square.
            slide = min(gap, box_gap) + overlap
        elif gap <= 0 or gap > box_gap + _DEEPEST_TUCK * em:
            slide = 0
        else:
            slide = min(gap + overlap, room)
        slide = max(slide, -_DEEPEST_TUCK * em / 2)
        shifts.append(shifts[-1] - slide)
        body_edge = np.maximum(body_edge, body.far - slide)
        mark_edge = np.maximum(mark_edge, mark.far - slide)

    for letter, shift in zip(letters, shifts):
        letter.move(shift - shifts[-1] / 2)
    if is_underlined:
        top = line.baseline + _UNDERLINE_BITE * em
        line.underline = _underline(line, top, em, max(bridge, stroke / 2))


def close_lines(lines: list[Line], em: float, stroke: float) -> None:
    """Raise each line until it overlaps the one above."""
    overlap = min(0.3 * stroke, _MOST_OVERLAP * em)
    rise = 0.0
    for upper, lower in pairwise(lines):
        lower.move(1j * rise)
        scan = Scan(lower.bodies + lower.marks, em, in_columns=True)
        tops, mark_tops = scan.profile(lower.bodies).far, scan.profile(lower.marks).far
        bottoms, mark_bottoms = scan.profile(upper.bodies).near, scan.profile(upper.marks).near
        gap = float((bottoms - tops).min())
        room = _room_for_marks(tops, mark_tops, bottoms, mark_bottoms, em)
        # Lines that have little or nothing over each other must not end up side by side.
        most = box_of(upper.bodies)[1] - box_of(lower.bodies)[3] + 2 * _DEEPEST_TUCK * em
        more = max(0, min(gap + overlap, room, most))
        lower.move(1j * more)
        rise += more


def _touch(before: Letter, after: Letter, em: float) -> bool:
    ones, others = polygons_of(before.bodies), polygons_of(after.bodies)
    return bool(shapely.dwithin(ones[:, None], others, _ABUTTING * em).any())


def _look_alike(before: Letter, after: Letter) -> bool:
    return before.character + after.character in _LOOKALIKES


def _is_script(letters: list[Letter], touching: list[bool]) -> bool:
    """Return whether the letters are of a script font, or most of them are joined already."""
    if all(letter.is_script for letter in letters):
        return True
    neighbours = sum(not letter.follows_space for letter in letters[1:])
    return sum(touching) >= max(2, neighbours / 2)


def _room_for_marks(
    body_edge: Floats, mark_edge: Floats, body: Floats, mark: Floats, em: float
) -> float:
    """Return how far a body and its marks can slide to an edge before a mark is crowded."""
    to_any = mark - _widened(np.maximum(body_edge, mark_edge))
    to_marks = body - _widened(mark_edge)
    return float(min(to_any.min(), to_marks.min())) - _MARK_CLEARANCE * em


def _widened(edge: Floats) -> Floats:
    """Return an edge that also covers two more scan lines on either side."""
    wider = edge.copy()
    for by in (1, 2):
        wider[by:] = np.maximum(wider[by:], edge[:-by])
        wider[:-by] = np.maximum(wider[:-by], edge[by:])
    return wider


def _would_change(
    before: Letter,
    after: Letter,
    left: Profile,
    right: Profile,
    heights: Floats,
    em: float,
    is_script: bool,
) -> bool:
    """Return whether two letters would read as something else if they touched."""
    shared = np.isfinite(left.far) & np.isfinite(right.near)
    if not shared.any():
        return False
    left_edge, right_edge = left.far[shared] / em, right.near[shared] / em
    gaps = right_edge - left_edge
    tuck = gaps.min() - (right.near.min() - left.far.max()) / em
    gaps -= gaps.min()
    if _length(gaps < 0.035) > (_SCRIPT_STEM if is_script else _STEM):  # They would be one bar.
        return True
    if before.is_hangul or before.is_arabic or before.is_punctuation or after.is_punctuation:
        return True
    if is_script or before.is_square or after.is_square:
        return False
    if _look_alike(before, after) or tuck > _DEEPEST_TUCK / 2:
        return True

    contact = gaps < _MOST_OVERLAP
    recessed = left_edge < left_edge[gaps.argmin()] - _RECESS
    if recessed.mean() > 0.35 and _has_stem(right_edge):  # An arm would end in a stem.
        return True
    if heights[shared][contact].max() < _FOOT:  # Only their serifs meet.
        return False
    first, last = np.flatnonzero(contact)[[0, -1]]
    closes_mouth = _length(recessed[first:last]) > _RECESS
    return closes_mouth or _is_bare_stem(left, em) or _is_bare_stem(right, em)


def _length(rows: Bools) -> float:
    return int(np.count_nonzero(rows)) * STEP


def _has_stem(edge: Floats) -> bool:
    """Return whether an edge, in ems, is long, straight and nearly upright for much of its way."""
    if len(edge) * STEP < _STEM:
        return False
    slopes = np.diff(edge) / STEP
    slant = np.sort(slopes)[len(slopes) // 2]
    return bool(abs(slant) < 0.3) and _length(np.abs(slopes - slant) < 0.04) > _STEM


def _is_bare_stem(letter: Profile, em: float) -> bool:
    """Return whether a letter is one stroke, such as an l, which a bowl would make a b or a d."""
    inked = np.isfinite(letter.near)
    near, far = letter.near[inked] / em, letter.far[inked] / em
    return bool(((far - near) < 0.22).mean() > 0.8) and _has_stem(near)


def _underline(line: Line, top: float, em: float, thickness: float) -> Part:
    left, _, right, _ = box_of(line.bodies)
    length = right - left + 2 * _UNDERLINE_OVERHANG * em
    bar = Shape.rectangle(length + thickness, 1.01 * thickness, radius=thickness)
    return Part.of(bar.moved((left + right) / 2, top - thickness / 2))
