"""Closed outlines of cubic Béziers, and the polygons that stand for them."""

import math

import numpy as np

from glyphcast.core.arrays import Floats, Points, as_pairs, ranges, rows_of
from glyphcast.geometry.beziers import are_straight, point_at
from glyphcast.geometry.beziers import line as line
from glyphcast.shape.roundness import FEWEST_CIRCLE_SIDES, TOLERANCE

Contour = Points
"""A closed outline as (k, 4) cubics, each of which starts where the one before it ends."""

_MOST_CHORDS = 512  # for one cubic


def flattened(
    contours: list[Contour], tolerance: float = TOLERANCE
) -> tuple[list[Floats], Points, float]:
    """Return a polygon for each contour, all of their cubics, and how far edges lie from those."""
    if not contours:
        return [], np.empty((0, 4), complex), 0.0
    cubics = np.concatenate(contours)
    straight = are_straight(cubics)
    legs = np.diff(cubics)
    # Wang's bound: n equal steps of the parameter stray by at most this much, over n squared.
    bulge = np.where(straight, 0, 0.75 * np.abs(np.diff(legs)).max(axis=1))
    # However small it is, a curve gets as many sides as a circle would for the same turn.
    length = np.maximum(np.abs(legs).sum(axis=1), 1e-300)
    turn = np.minimum(8 * bulge / length, math.pi)
    wanted = np.maximum(np.sqrt(bulge / tolerance), turn * FEWEST_CIRCLE_SIDES / math.tau - 0.5)
    chords = np.ceil(wanted).clip(1, _MOST_CHORDS).astype(np.intp)

    owner = rows_of(chords)
    points = point_at(cubics[owner], ranges(0, chords) / chords[owner])
    last_cubics = np.cumsum([len(contour) for contour in contours]) - 1
    polygons = np.split(as_pairs(points), chords.cumsum()[last_cubics[:-1]])
    kept = cubics[:0] if straight.all() else cubics
    return polygons, kept, float((bulge / chords**2).max())
