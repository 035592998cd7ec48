"""The option `bevel_profile`, and the *mouldings*: sections of a bevel that are given as points.

A moulding lies in the unit square. Its x runs inward across the bevel and its y up it, from (0, 0)
at the top of the wall to (1, 1) at the edge of the face. Points are complex numbers here.
"""

import math
import re
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Points
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import SIGNED_LENGTH, Choice

ProfilePoints = tuple[tuple[float, float], ...]

MOST_POINTS = 200
_EXAMPLE = '"0,0 0.3,0.8 1,1"'
_UP, _INWARD = 1j, 1 + 0j
_CORNER = math.radians(35)  # A profile that turns by more is shaded as a corner.
# So is a slighter turn between long edges: this is the turn times the shorter edge. A quarter
# circle of four edges is just within it.
_GENTLEST_CORNER = 0.17


class ProfileKind(Choice):
    """The name of a bevel's section, or its points, which are typed as X,Y with spaces between."""

    def __init__(self, *names: str) -> None:
        super().__init__(*names)
        self.expects += f", or points from 0,0 at the wall to 1,1 at the face, such as {_EXAMPLE}"
        self.annotation += " | Sequence[tuple[float, float]]"

    def check(self, value: Any) -> str | ProfilePoints:
        if isinstance(value, str):
            value = self.parse(value)
        if isinstance(value, str):
            name: str = super().check(value)
            return name
        points = [(SIGNED_LENGTH.check(x), SIGNED_LENGTH.check(y)) for x, y in value]
        distinct = [point for point, last in zip(points, [None, *points]) if point != last]
        _check_points(distinct)
        return tuple(distinct)

    def parse(self, typed: str) -> Any:
        if not any(map(str.isdigit, typed)):
            return typed
        numbers = [float(word) for word in re.split(r"[\s,;()\[\]]+", typed) if word]
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        return [" ".join(",".join(SIGNED_LENGTH.spelled(n)[0] for n in point) for point in value)]


def _check_points(points: list[tuple[float, float]]) -> None:
    """Raise OptionError unless the points are a section that a solid can have."""
    if len(points) > MOST_POINTS:
        raise OptionError(f"a profile has {len(points):,} points. Give at most {MOST_POINTS}.")
    if len(points) < 2 or points[0] != (0, 0) or points[-1] != (1, 1):
        raise OptionError(
            "a profile starts with 0,0 at the wall and ends with 1,1 at the face. "
            f"Give both, as in {_EXAMPLE}."
        )
    for x, y in points:
        if not (0 <= x <= 1 and 0 <= y <= 1):
            raise OptionError(
                f"the profile's point {x:g},{y:g} lies outside the bevel. Give numbers from 0 to "
                "1: they are shares of the bevel's width and thickness."
            )
    for (last_x, _), (x, y) in zip(points, points[1:]):
        if x < last_x:
            raise OptionError(
                f"the profile turns back at {x:g},{y:g}, which would undercut the face. "
                f"Give an x of {last_x:g} or more there."
            )
    for before, (x, y), after in zip(points, points[1:], points[2:]):
        if before[0] == x == after[0] and (y - before[1]) * (after[1] - y) < 0:
            raise OptionError(
                f"the profile has a spike with no width at {x:g},{y:g}. Move a point sideways."
            )


class Molding(NamedTuple):
    """A section's points, with its direction just before and just after each.

    The two differ at a corner. The wall comes before the first point, and the face after the last.
    """

    points: Points
    arriving: Points
    leaving: Points


def named(name: str, segments: int) -> Molding:
    """Return a cove, an ogee or steps. `segments` counts a quarter turn's facets, or the steps."""
    if name == "step":
        ledges = np.arange(2 * segments + 1)
        return through(((ledges + 1) // 2 + 1j * (ledges // 2)) / segments)
    directions = np.exp(1j * np.linspace(0, math.pi / 2, segments + 1))
    points = 1j * (1 - directions)  # a hollow quarter circle
    if name == "ogee":  # Half as large, and then itself again, turned about the middle.
        points = np.append(points / 2, 1 + 1j - points[-2::-1] / 2)
        directions = np.append(directions, directions[-2::-1])
    return Molding(points, np.append(_UP, directions[1:]), np.append(directions[:-1], _INWARD))


def through(points: Points) -> Molding:
    """Return the moulding of these points, which is smooth wherever they turn gently."""
    edges = np.diff(points)
    # At either end, a curve that leaves the wall or meets the face smoothly makes half a turn.
    before = np.append(edges[0].conjugate() * -1, edges)
    after = np.append(edges, edges[-1].conjugate())
    turns = np.abs(np.angle(after / before))
    shorter = np.minimum(np.abs(before), np.abs(after))
    is_smooth = (turns < _CORNER) & (turns * shorter < _GENTLEST_CORNER)
    # Longer edges weigh more, so that a straight stretch stays flat where a curve joins it.
    blended = before + after
    arriving = np.where(is_smooth, blended, np.append(_UP, edges))
    leaving = np.where(is_smooth, blended, np.append(edges, _INWARD))
    return Molding(points, arriving / np.abs(arriving), leaving / np.abs(leaving))
