"""Coats of paint as areas: what shows of each, and the colours where one shows through another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.color import Color
from glyphcast.io.svg_in.document import UnreadableError
from glyphcast.shape.area import Area, box_tree
from glyphcast.shape.painting import Patch, visible

MAX_BLENDS = 2_000


class Coat(NamedTuple):
    """An area of one colour."""

    color: Color
    area: CrossSection


def clipped(coats: list[Coat], window: CrossSection) -> list[Coat]:
    """Return the parts of the coats that lie in a window."""
    if window.is_empty():
        return []
    left, bottom, right, top = window.bounds()
    is_box = window.area() >= (right - left) * (top - bottom) * (1 - 1e-9)
    kept = []
    for color, area in coats:
        x0, y0, x1, y1 = area.bounds()
        if not (is_box and left <= x0 and bottom <= y0 and x1 <= right and y1 <= top):
            area ^= window  # the intersection
        if not area.is_empty():
            kept.append(Coat(color, area))
    return kept


def showing(coats: Sequence[Coat]) -> list[Coat]:
    """Return what shows of each colour, when every coat hides those before it."""
    patches = visible([Patch(color, Area(area)) for color, area in coats])
    return [Coat(color, area.section) for color, area in patches if color is not None and area]


def blended(coats: list[Coat]) -> list[Coat]:
    """Return coats that look the same, but of which each hides those before it.

    A translucent coat is followed by one of the mixed colour wherever it lies on other paint.
    """
    if all(color.alpha == 1 for color, _ in coats):
        return coats
    tree = box_tree([area for _, area in coats])
    layers: list[list[Coat]] = []
    blends = 0
    for nth, coat in enumerate(coats):
        mixed = []
        if coat.color.alpha < 1:
            near = np.sort(tree.query(tree.geometries[nth]))
            below = [lower for other in near[near < nth] for lower in layers[other]]
            under = showing(clipped(below, coat.area))
            mixed = [Coat(_over(coat.color, color), area) for color, area in under]
        blends += len(mixed)
        if blends > MAX_BLENDS:
            raise UnreadableError(
                f"has over {MAX_BLENDS:,} overlaps of translucent colours. Make them opaque."
            )
        layers.append([coat, *mixed])
    return [coat for layer in layers for coat in layer]


def _over(upper: Color, lower: Color) -> Color:
    """Return the colour of one translucent paint on another, rounded to eight bits."""
    through = lower.alpha * (1 - upper.alpha)
    alpha = upper.alpha + through
    red, green, blue = (
        round(255 * (own * upper.alpha + other * through) / alpha) / 255
        for own, other in zip(upper[:3], lower[:3])
    )
    return Color(red, green, blue, round(alpha, 6))
