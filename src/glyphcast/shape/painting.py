"""An area with its colours, and the booleans that keep them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial, reduce
from itertools import groupby
from operator import sub
from typing import Any, NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color
from glyphcast.geometry.region import union
from glyphcast.shape.area import Area, box_tree

_DENSE = 0.5  # the share of a block that must be near an area, for all of it to be subtracted


class Patch(NamedTuple):
    """All of a painting that has one colour. None is unpainted."""

    color: Color | None
    area: Area


class Painting:
    """A silhouette, and the patches of colour that tile it.

    `colors` is one colour for all of it, or the patches, or a function that returns the patches.
    The function is called only if someone asks for them, since a shape is often repainted first.
    """

    def __init__(
        self, whole: Area, colors: Color | list[Patch] | Callable[[], list[Patch]] | None = None
    ) -> None:
        self.whole = whole
        self._colors = colors

    @cached_property
    def patches(self) -> list[Patch]:
        """The patches in paint order. None is empty, and each has a colour of its own."""
        colors = self._colors() if callable(self._colors) else self._colors
        if not self.whole:
            return []
        if not isinstance(colors, list):
            return [Patch(colors, self.whole)]
        shown = [patch for patch in colors if patch.area]
        if len(shown) > 1:
            return shown
        return [Patch((shown or colors)[0].color, self.whole)]

    def changed(self, change: Callable[[CrossSection], CrossSection]) -> "Painting":
        """Return the result of a change that can be made to each colour alone, such as a cut."""
        whole = Area(change(self.whole.section))
        if len(self.patches) < 2:
            return Painting(whole, self._only_color())
        patches = [Patch(color, Area(change(area.section))) for color, area in self.patches]
        return Painting(whole, patches)

    def transformed(self, matrix: ArrayLike) -> "Painting":
        """Return the painting under a (2, 3) matrix."""
        whole = self.whole.transformed(matrix)
        if len(self.patches) < 2:
            return Painting(whole, self._only_color())
        patches = [Patch(color, area.transformed(matrix)) for color, area in self.patches]
        return Painting(whole, patches)

    def over(self, section: CrossSection) -> "Painting":
        """Return another silhouette in these colours. Any new area takes the nearest of them."""
        whole = Area(section)
        if not callable(self._colors) and len(self.patches) < 2:
            return Painting(whole, self._only_color())
        from glyphcast.shape.spreading import spread

        return Painting(whole, partial(spread, self, whole))

    def pieces(self) -> list["Painting"]:
        """Return the separate pieces, from left to right."""
        pieces = self.whole.pieces()
        if len(pieces) == 1:
            return [self]
        if len(self.patches) < 2:
            return [Painting(piece, self._only_color()) for piece in pieces]
        # Each piece of a patch lies in one piece of the whole, so any point in it tells which.
        tree = shapely.STRtree([piece.as_shapely() for piece in pieces])
        found: list[dict[Color | None, list[Floats]]] = [{} for _ in pieces]
        for color, area in self.patches:
            for part in area.pieces():
                owner = tree.nearest(part.as_shapely().point_on_surface())
                found[owner].setdefault(color, []).extend(part.polygons)
        return [
            Painting(piece, [Patch(color, Area(rings)) for color, rings in own.items()] or None)
            for piece, own in zip(pieces, found)
        ]

    def _only_color(self) -> Color | None:
        return self.patches[0].color if self.patches else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Painting, (self.whole, self.patches)


def united(paintings: Sequence[Painting]) -> Painting:
    """Return what any of the paintings covers. Later colours cover earlier ones."""
    paintings = [painting for painting in paintings if painting.whole]
    if len(paintings) == 1:
        return paintings[0]
    whole = Area(union([painting.whole.section for painting in paintings]))
    coats = [patch for painting in paintings for patch in painting.patches]
    if len({color for color, _ in coats}) < 2:
        return Painting(whole, coats[0].color if coats else None)
    return Painting(whole, visible(coats))


def visible(coats: Sequence[Patch]) -> list[Patch]:
    """Return what shows of each colour, when each coat is painted over those before it."""
    runs = [
        (color, union([coat.area.section for coat in run]))
        for color, run in groupby(coats, key=lambda coat: coat.color)
    ]
    shown: dict[Color | None, list[CrossSection]] = {color: [] for color, _ in runs}
    for (color, _), section in zip(runs, uncovered([section for _, section in runs])):
        shown[color].append(section)
    return [Patch(color, Area(union(sections))) for color, sections in shown.items()]


def uncovered(sections: Sequence[CrossSection]) -> list[CrossSection]:
    """Return each area less those that come after it.

    Only those near it are subtracted, so scattered areas cost little. In a heap, all are near, so
    they are subtracted in blocks: the nodes of a segment tree, each of which is united only once.
    """
    if len(sections) < 2:
        return list(sections)

    @cache
    def block(start: int, size: int) -> CrossSection:
        if size == 1 or start >= len(sections):
            return sections[start] if start < len(sections) else CrossSection()
        return block(start, size // 2) + block(start + size // 2, size // 2)

    def covers(nth: int, near: list[int], start: int, size: int) -> list[CrossSection]:
        """Return blocks, all after the nth area, that hold those of `near` in this block."""
        count = bisect_left(near, start + size) - bisect_left(near, start)
        if not count:
            return []
        if start > nth and count >= _DENSE * size:
            return [block(start, size)]
        half = size // 2
        return covers(nth, near, start, half) + covers(nth, near, start + half, half)

    tree, whole_size = box_tree(sections), 1 << len(sections).bit_length()
    left = []
    for nth, section in enumerate(sections):
        near = tree.query(tree.geometries[nth])
        above = covers(nth, np.sort(near[near > nth]).tolist(), 0, whole_size)
        left.append(reduce(sub, reversed(above), section))
    return left
