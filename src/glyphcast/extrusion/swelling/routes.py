"""Where tubes run: along the middle of each stroke, and round the edge of a broad area."""

import math

import numpy as np
import shapely

from glyphcast.core.arrays import Points, as_points
from glyphcast.extrusion.groups import Group, members_of, outlines
from glyphcast.extrusion.swelling.rim import blurred, distances_along
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.shape.centerlines import ink_pieces, strokes_of

_BEND = 0.8  # the blur along a line, in radii, which bends it round a corner as glass is bent
_LEAST_BEND = 0.03 * GRID  # which smooths the line's own facets and wobbles away
_SAMPLES_A_BLUR = 4

_HEAVY = 0.066 * GRID  # the mean half-width of a letter's strokes, from which they are very bold
_SHORTEST_JOIN, _LONGEST_JOIN = 1.6, 4.0  # how far the letters of a script touch, in half-widths

# An area is broad if the largest disc inside it is this large, and is so much of it.
_BROAD = 0.155 * GRID
_BROAD_IN_RADII = 5
_BROAD_SHARE = 0.33


def routes(group: Group, region: Rings, radius: float) -> list[Points]:
    """Return smooth lines for tubes of this radius, in a group that fills the region."""
    regions = _letters_apart(group, region) or region
    narrow, lines = [], []
    for nth in range(regions.count):
        for ink in ink_pieces(regions.polygons(nth)):
            if _is_broad(ink, radius):
                edges = shapely.get_rings(shapely.get_parts(ink.buffer(-radius)))
                lines += [as_points(shapely.get_coordinates(edge)) for edge in edges]
            else:
                narrow.append(ink)
    lines += strokes_of(narrow, GRID)
    return [_bent(line, max(_BEND * radius, _LEAST_BEND)) for line in lines]


def _letters_apart(group: Group, region: Rings) -> Rings | None:
    """Return a region for each letter of a group if they touch by accident, or else None.

    The strokes of a script must run on from letter to letter, and meet over about their own width.
    Other letters may touch at their tips or serifs, or along whole stems if they are very bold and
    set tightly. Taken together, those would have lines that belong to neither.
    """
    members = members_of(group)
    if len(members) == 1:
        return None
    perimeter = np.abs(region.edges).sum()
    half_width = region.areas.sum() / perimeter
    letters = regularized(outlines([(member,) for member in members]))
    joins = max((letters.areas > 0).sum() - (region.areas > 0).sum(), 1)
    contact = (np.abs(letters.edges).sum() - perimeter) / 2 / joins
    is_at_tips = contact < _SHORTEST_JOIN * half_width
    is_along_stems = half_width > _HEAVY and contact > _LONGEST_JOIN * half_width
    return letters if is_at_tips or is_along_stems else None


def _is_broad(ink: shapely.Polygon, radius: float) -> bool:
    """Return whether a piece of ink is an area such as a heart or a star, not strokes or a dot."""
    least = max(_BROAD, _BROAD_IN_RADII * radius, math.sqrt(_BROAD_SHARE * ink.area / math.pi))
    # A disc that large is quickly ruled out in most letters, since their strokes are thin.
    if ink.area / ink.length < least / 4:
        return False
    return bool(shapely.maximum_inscribed_circle(ink, least / 50).length > least)


def _bent(stroke: Points, blur: float) -> Points:
    """Return a stroke with its corners rounded. Its ends stay where they are."""
    along = distances_along(stroke)
    length = along[-1]
    if not length:
        return stroke[:1]
    blur = min(blur, length / 12)
    count = math.ceil(_SAMPLES_A_BLUR * length / blur)
    samples = np.asarray(np.interp(np.linspace(0, length, count + 1), along, stroke))
    if stroke[0] == stroke[-1]:
        loop = blurred(samples[:-1], _SAMPLES_A_BLUR)
        return np.append(loop, loop[0])
    # Less its chord, and followed by its own reflection, an open line is periodic.
    chord = np.linspace(stroke[0], stroke[-1], count + 1)
    bow = samples - chord
    bent: Points = chord + blurred(np.append(bow, -bow[-2:0:-1]), _SAMPLES_A_BLUR)[: count + 1]
    return bent
