"""The weight of letters: giving a single-line font's paths a width, and how far thinning may go."""

import math
from functools import partial

import shapely
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats
from glyphcast.core.bisection import boundary
from glyphcast.geometry.region import grown, section

# Thinning blunts the tips of any letter. More of its ink than this is a stroke, such as H's bar.
_MOST_LOST = 0.15
_SMALLEST_PART = 0.01  # of a letter's ink. A dot has more, and a speck less.


def stroked(paths: list[Floats], width: float, quality: int) -> CrossSection:
    """Return what a round pen of this width covers along the paths, which are (n, 2) points."""
    lines = [shapely.LineString(path if len(path) > 1 else path.repeat(2, 0)) for path in paths]
    # Each path alone: a retraced one must not cancel the others, or itself.
    inks = shapely.buffer(lines, width / 2, quad_segs=math.ceil(quality / 4))
    polygons = shapely.get_parts(shapely.union_all(inks))
    rings = []
    for polygon in map(shapely.geometry.polygon.orient, polygons):
        rings += [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygon)]
    return section(rings)


def survives_thinning(letter: CrossSection, distance: float) -> bool:
    """Return whether a letter keeps its strokes and dots when its outline moves in so far."""
    ink = letter.area()
    kept = 0.0
    for part in letter.decompose():
        core = grown(part, -distance)
        if core.is_empty() and part.area() > _SMALLEST_PART * ink:
            return False
        kept += (grown(core, distance) ^ part).area()
    return bool(kept >= (1 - _MOST_LOST) * ink)


def most_thinning(letters: list[CrossSection], wanted: float) -> float:
    """Return about the greatest distance, up to the wanted one, that all the letters survive."""
    most = wanted
    for letter in letters:
        if survives_thinning(letter, most):
            continue
        too_far = min(most, math.sqrt(letter.area()))
        most = boundary(partial(survives_thinning, letter), 0.0, too_far, precision=0.005)
    return most
