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

_SMALLEST_DOT = 1.7  # in bridges: a narrower dot is lost in its own neck
_LARGEST_DOT = 0.24  # ems, however wide the bridge is
_FARTHEST_MOVE = 0.3  # ems
_NECK = 0.045  # ems, the gap under a flat mark
_SINKING = 0.05  # of a mark's smaller side


def seat_marks(letter: Letter, em: float, bridge: float) -> None:
    """Move each of a letter's marks to the letter, or to a mark under it, and note that host."""
    if not letter.marks:
        return
    _enlarge_dots(letter, em, bridge)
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


def _enlarge_dots(letter: Letter, em: float, bridge: float) -> None:
    """Enlarge narrow dots. Those on one side of the letter grow as a group, and so stay apart."""
    wanted = min(_SMALLEST_DOT * bridge, _LARGEST_DOT * em)
    middle = box_of(letter.bodies)[1::2].mean()
    dots = [mark for mark in letter.marks if _is_dot(mark)]
    for is_above in (True, False):
        group = [dot for dot in dots if (dot.polygon.bounds[1] > middle) == is_above]
        factor = max((wanted / _sides(dot)[0] for dot in group), default=1)
        if factor <= 1:
            continue
        left, bottom, right, top = box_of(group)
        foot = complex((left + right) / 2, bottom if is_above else top)
        # The space between two dots need not grow as they do.
        spread = (right - left - wanted / factor) or 1
        wanted_spread = min(spread * factor, spread + (len(group) - 1) * wanted * (1 - 1 / factor))
        for dot in group:
            offset = dot.polygon.centroid.x - foot.real
            dot.enlarge(factor, foot)
            dot.move(offset * (wanted_spread / spread - factor))


def _way_to(mark: Part, hosts: list[Part], em: float, is_alone: bool) -> complex:
    """Return the move that seats a mark: straight down or up if it can, or else the shortest."""
    distance, host = _nearest(mark, hosts)
    if not 0 < distance < _FARTHEST_MOVE * em:
        return 0j
    start, end = as_points(
        shapely.get_coordinates(shapely.shortest_line(mark.polygon, host.polygon))
    )
    shortest = complex(end - start)
    width, height = _sides(mark)
    sinking = _SINKING * min(width, height)

    scan = Scan([mark], em, in_columns=True)
    own, theirs = scan.profile([mark]), scan.profile(hosts)
    is_above = shortest.imag < 0
    gaps = own.near - theirs.far if is_above else theirs.near - own.far
    drop = float(gaps.min())
    # The dot of a slanting letter follows the slant, to land on the stem and not beside it.
    if not 0 < drop < distance * (1.02 if is_alone else 1.7):
        return shortest * (1 + sinking / distance)

    contact = np.count_nonzero(gaps < drop + 0.003 * em) * STEP * em
    is_flat = contact > 0.6 * width
    travel = drop - _NECK * em if is_flat else drop + sinking
    return travel * (-1j if is_above else 1j)
