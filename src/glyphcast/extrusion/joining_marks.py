"""Dots and accents, moved onto their own letters so that they still read as marks.

( )                         [_]       A round dot touches, and its waist shows.
        ( )                  H        A square one would only lengthen the stem,
| |     | |                 | |       so it keeps a small gap, and gets a neck.
"""

import numpy as np
import shapely

from glyphcast.core.arrays import as_points
from glyphcast.extrusion.joining_parts import Letter, Part, box_of
from glyphcast.extrusion.joining_profiles import STEP, Scan

_SMALLEST_DOT = 1.8  # in bridges: a narrower dot is lost in its own neck
_DOT_OVER_STEM = 1.5  # A light dot that is no wider than its stem reads as more stem.
_LIGHT_DOT = 0.12  # ems
_LARGEST_DOT = 0.24  # ems, however wide the bridge is
_FARTHEST_MOVE = 0.3  # ems
_CROWN = 0.05  # ems
_NECK = 0.045  # ems, the gap under a flat mark
_SYLLABLE_OVERLAP = 0.012  # ems
_SINKING = 0.02  # of a mark's smaller side


def seat_marks(letter: Letter, em: float, stroke: float, bridge: float) -> None:
    """Move each of a letter's marks to the letter, or to a mark under it, and note that host."""
    if not letter.marks:
        return
    dot_width = max(_SMALLEST_DOT * bridge, min(_DOT_OVER_STEM * stroke, _LIGHT_DOT * em))
    _enlarge_dots(letter, min(dot_width, _LARGEST_DOT * em))
    levels = {mark: mark.polygon.bounds[1::2] for mark in letter.marks}
    seated: list[Part] = []
    for mark in sorted(letter.marks, key=lambda mark: _nearest(mark, letter.bodies)[0]):
        # Dots that stand side by side each go to the letter, and not to one another.
        middle = sum(levels[mark]) / 2
        stacked = [other for other in seated if not levels[other][0] < middle < levels[other][1]]
        hosts = letter.bodies + stacked
        mark.move(_way_to(mark, hosts, em, is_alone=len(letter.marks) == 1))
        mark.host = _nearest(mark, hosts)[1]
        seated.append(mark)


def gather_syllable(letter: Letter, em: float) -> None:
    """Move the parts of a Hangul syllable together. A bridge would be a vowel's short stroke."""
    loose = sorted(letter.bodies, key=lambda part: part.polygon.area)
    gathered = [loose.pop()]
    while loose:
        part = min(loose, key=lambda part: _nearest(part, gathered)[0])
        distance, host = _nearest(part, gathered)
        if distance:
            part.move(_shortest(part, host) * (1 + _SYLLABLE_OVERLAP * em / distance))
        loose.remove(part)
        gathered.append(part)


def _shortest(part: Part, host: Part) -> complex:
    line = shapely.shortest_line(part.polygon, host.polygon)
    start, end = as_points(shapely.get_coordinates(line))
    return complex(end - start)


def _nearest(mark: Part, hosts: list[Part]) -> tuple[float, Part]:
    distances = [mark.polygon.distance(host.polygon) for host in hosts]
    nth = int(np.argmin(distances))
    return distances[nth], hosts[nth]


def _sides(part: Part) -> tuple[float, float]:
    left, bottom, right, top = part.polygon.bounds
    return right - left, top - bottom


def _is_dot(mark: Part) -> bool:
    width, height = _sides(mark)
    is_compact = max(width, height) < 1.6 * min(width, height)
    return is_compact and mark.polygon.area > 0.48 * width * height


def _enlarge_dots(letter: Letter, wanted: float) -> None:
    """Enlarge narrow dots. Those on one side of the letter grow as a group, and so stay apart."""
    middle = box_of(letter.bodies)[1::2].mean()
    dots = [mark for mark in letter.marks if _is_dot(mark)]
    for is_above in (True, False):
        group = [dot for dot in dots if (dot.polygon.bounds[1] > middle) == is_above]
        factor = max((wanted / min(_sides(dot)) for dot in group), default=1)
        if factor <= 1:
            continue
        left, bottom, right, top = box_of(group)
        foot = complex((left + right) / 2, bottom if is_above else top)
        for dot in group:
            dot.enlarge(factor, foot)


def _crown(host: Part, mark: Part, em: float) -> Part:
    """Return the top of a letter that is wholly under a mark, which must not fall into it."""
    left, _, right, top = host.polygon.bounds
    if mark.polygon.bounds[1] < top:
        return host
    return Part(host.shape, host.polygon & shapely.box(left, top - _CROWN * em, right, top))


def _way_down(dot: Part, host: Part, em: float) -> complex:
    """Return the shortest move to the ink under a dot, or 0 if there is none."""
    left, bottom, right, _ = dot.polygon.bounds
    lean = (right - left) / 4  # towards the stem of a slanting letter
    column = shapely.box(left - lean, bottom - _FARTHEST_MOVE * em, right - 2 * lean, bottom)
    under = host.polygon & column
    return 0j if under.is_empty else _shortest(dot, Part(host.shape, under))


def _way_to(mark: Part, hosts: list[Part], em: float, is_alone: bool) -> complex:
    """Return the move that seats a mark: straight down or up if it can, or else the shortest."""
    distance, host = _nearest(mark, hosts)
    if not 0 < distance < _FARTHEST_MOVE * em:
        return 0j
    if is_alone:
        host = _crown(host, mark, em)
        hosts, distance = [host], mark.polygon.distance(host.polygon)
    shortest = _shortest(mark, host)
    width, height = _sides(mark)
    sinking = _SINKING * min(width, height)

    scan = Scan([mark], em, in_columns=True)
    own, theirs = scan.profile([mark]), scan.profile(hosts)
    is_above = shortest.imag < 0
    # A dot in a ligature, or in a bowl, may be nearest to a stroke beside it that is not its own.
    is_beside = _is_dot(mark) and abs(shortest.real) > abs(shortest.imag)
    if is_beside and (way := _way_down(mark, host, em)):
        return way * (1 + sinking / abs(way))
    gaps = own.near - theirs.far if is_above else theirs.near - own.far
    drop = float(gaps.min())
    # The dot of a slanting letter follows the slant, to land on the stem and not beside it.
    if not 0 < drop < distance * (1.02 if is_alone else 1.7):
        return shortest * (1 + sinking / distance)

    contact = np.count_nonzero(gaps < drop + 0.003 * em) * STEP * em
    is_flat = contact > 0.6 * width
    travel = drop - _NECK * em if is_flat else drop + sinking
    return travel * (-1j if is_above else 1j)
