"""Showing a picture's colours where there is one filament: as steps, or as grooves."""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection, JoinType

from glyphcast.core.picture_color import PictureColor, is_picture
from glyphcast.geometry.main_colors import in_lab
from glyphcast.geometry.region import grown, section, union
from glyphcast.shape.area import Area
from glyphcast.shape.painting import Painting, Patch
from glyphcast.shape.shape import Content, Shape

LEVELS = 3  # below the top
_CONTRAST = 28.0  # the distance in CIELAB that is worth one level
_FAINT = 10.0  # Neighbours nearer than this may share a level.
_MOST_COLORS = 24  # of one piece that get steps, the largest first
# In ems:
_DEEPEST_STEP = 0.02
_THINNEST = 0.012  # A step narrower than this is left out.
_CLEARANCE = 0.001  # by which a cut overshoots, so that no wall of it meets another
_GROOVE = 0.022


def as_picture(shape: Shape) -> Shape:
    """Return the shape with its colours marked as a picture's."""
    patches = [
        Patch(color and PictureColor(*color), area) for color, area in shape._painting.patches
    ]
    return shape._with(painting=Painting(shape._painting.whole, patches or None))


def step_height(em: float, thickness: float) -> float:
    """Return the height of one step in a solid of this thickness. The lowest leaves a floor."""
    return min(_DEEPEST_STEP * em, thickness / (LEVELS + 1))


def sunken(shape: Shape) -> Iterator[tuple[int, Shape]]:
    """Yield each level from 1 down, with the area to cut away to that depth.

    Each area lies within the one before it. They reach a little past the silhouette.
    """
    by_level: list[list[CrossSection]] = [[] for _ in range(LEVELS + 1)]
    for piece in _pictures(shape):
        for level, area in _levelled(piece, shape.em):
            by_level[level].append(area)
    half = _THINNEST * shape.em / 2
    clearance = _CLEARANCE * shape.em
    outside = grown(shape._section, 3 * half) - shape._section
    for level in range(1, LEVELS + 1):
        deep = union([area for areas in by_level[level:] for area in areas])
        # Neither a thin groove nor a thin wall beside the silhouette would print.
        deep = _rounded(_rounded(deep, -half), half + clearance)
        if deep.is_empty():
            return
        deep += _rounded(_rounded(deep + outside, half), -half) ^ _rounded(deep, 2 * half)
        deep = grown(deep, clearance * (LEVELS - level)).simplify(clearance / 2)
        yield level, Shape._of(Content(Painting(Area(deep)), em=shape.em))


def grooves(shape: Shape) -> Shape:
    """Return the lines between a picture's colours, to engrave or to leave out of an engraving."""
    half = _GROOVE * shape.em / 2
    bands = []
    for piece in _pictures(shape):
        levelled = _levelled(piece, shape.em)
        # A rim is left whole, so that the piece keeps its outline and stays in one.
        inner = _rounded(piece._section, -2 * half)
        for level in range(1, LEVELS + 1):
            deep = union([area for own, area in levelled if own >= level])
            deep = _rounded(_rounded(deep, -half / 2), half / 2)
            bands.append((_rounded(deep, half) - _rounded(deep, -half)) ^ inner)
    return Shape._of(Content(Painting(Area(union(bands))), em=shape.em, units=shape.units))


def _pictures(shape: Shape) -> list[Shape]:
    if not is_picture(shape.colors):
        return []
    return [piece for piece in shape.split() if is_picture(piece.colors)]


def _rounded(area: CrossSection, distance: float) -> CrossSection:
    return area.offset(distance, JoinType.Round, quality=16).simplify(abs(distance) / 50)


def _levelled(piece: Shape, em: float) -> list[tuple[int, CrossSection]]:
    """Return the level and the area of each of a picture's colours in one piece.

    The largest stays on top. Another lies the lower the more it differs from that one, but
    where it can, not level with a colour that it borders on.
    """
    areas = {
        color: section(area.polygons)
        for color, area in piece._painting.patches
        if isinstance(color, PictureColor)
    }
    colors = sorted(areas, key=lambda color: -areas[color].area())[:_MOST_COLORS]
    labs = in_lab(np.array(colors)[:, :3] * 255)
    contrasts = np.linalg.norm(labs[:, None] - labs, axis=2)
    levels = [0]
    for nth, color in enumerate(colors[1:], 1):
        halo = grown(areas[color], _THINNEST * em / 2)
        lost = np.zeros(LEVELS + 1)  # the border that each level would hide, by its contrast
        for other, level in enumerate(levels):
            border = (halo ^ areas[colors[other]]).area() / (_THINNEST * em * em)
            lost[level] += border * max(contrasts[nth, other] - _FAINT, 0)
        wanted = min(contrasts[nth, 0] / _CONTRAST, LEVELS)
        levels.append(int((10 * lost + np.abs(np.arange(LEVELS + 1) - wanted)).argmin()))
    return [(level, areas[color]) for level, color in zip(levels, colors)]
