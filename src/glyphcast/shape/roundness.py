"""How finely round things are drawn, and the round things themselves."""

import math

import numpy as np
from manifold3d import CrossSection, JoinType

from glyphcast.core.arrays import Points

TOLERANCE = 0.01
"""How far a straight edge may lie from the curve that it stands for, in millimetres."""

# The tolerance alone would make a small circle a visible polygon.
FEWEST_CIRCLE_SIDES = 64
_FEWEST_CORNER_SIDES = 32
_MOST_SIDES = 4096  # This holds the tolerance up to a radius of 30 metres.

JOINS = {"round": JoinType.Round, "miter": JoinType.Miter, "bevel": JoinType.Bevel}
_MITER_LIMIT = 4.0  # as in SVG


def sides(radius: float, tolerance: float = TOLERANCE, fewest: int = _FEWEST_CORNER_SIDES) -> int:
    """Return how many sides a circle needs. It is a multiple of four, so its box is exact."""
    needed = math.pi * math.sqrt(abs(radius) / (2 * tolerance))
    return 4 * math.ceil(min(max(needed, fewest), _MOST_SIDES) / 4)


def sag(radius: float, count: int) -> float:
    """Return how far the sides of a regular polygon lie inside its circle."""
    return abs(radius) * (1 - math.cos(math.pi / count))


def offset(
    area: CrossSection, distance: float, join: str = "round", tolerance: float = TOLERANCE
) -> CrossSection:
    """Return the area grown by a distance, or shrunk by a negative one."""
    count = sides(distance, tolerance)
    moved = area.offset(distance, JOINS[join], _MITER_LIMIT, quality=count)
    # An offset leaves clusters of points at slight corners, which the next one would multiply.
    return moved.simplify(sag(distance, count) / 3)


def circle_cubics(radius: float) -> Points:
    """Return a circle as eight cubic Béziers, which stray by four millionths of its radius."""
    turns = np.exp(1j * np.linspace(0, math.tau, 9))
    start, end = turns[:-1], turns[1:]
    handle = 4j / 3 * math.tan(math.tau / 32)
    cubics: Points = np.stack((start, start * (1 + handle), end * (1 - handle), end), axis=1)
    return cubics * radius


def rounded_rectangle(width: float, height: float, radius: float) -> tuple[Points, Points, float]:
    """Return the points of its edge, the cubics of its corners, and how far those two differ."""
    count = sides(radius, fewest=FEWEST_CIRCLE_SIDES)
    x, y = width / 2 - radius, height / 2 - radius
    centers = np.array([x + 1j * y, -x + 1j * y, -x - 1j * y, x - 1j * y])
    quarter = radius * np.exp(1j * np.linspace(0, math.pi / 2, count // 4 + 1))
    points = centers[:, None] + np.array([1, 1j, -1, -1j])[:, None] * quarter
    cubics = circle_cubics(radius) + centers.repeat(2)[:, None]
    return points.ravel(), cubics, sag(radius, count)
