"""Shelf packing: rectangles stand side by side in rows, on atlas pages and on build plates."""

import math
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from glyphcast.core.arrays import Ints

GAP = 1
"""The empty pixels round a glyph in an atlas, so that filtering never reaches its neighbour."""

_Length = TypeVar("_Length", int, float)

_MANY_RECTANGLES = 2000  # These fill a page of any width well, so only one width is tried.


class _Shelf(Generic[_Length]):
    def __init__(self, free_x: _Length, y: _Length, height: _Length) -> None:
        self.free_x: _Length = free_x  # where the next rectangle goes
        self.y: _Length = y
        self.height: _Length = height  # with the gap that follows it


class Shelves(Generic[_Length]):
    """An area that is filled one rectangle at a time. Its `width` and `height` may be raised.

    `gap` is left between rectangles and round the edge. Lengths are all ints or all floats.

    >>> bed = Shelves(220.0, 220.0, gap=3.0)
    >>> bed.add(60.0, 20.0), bed.add(50.0, 25.0), bed.add(300.0, 20.0)
    ((3.0, 3.0), (66.0, 3.0), None)
    """

    def __init__(self, width: _Length, height: _Length, gap: _Length = GAP) -> None:
        self.width: _Length = width
        self.height: _Length = height
        self.gap: _Length = gap
        self.used: _Length = gap
        """The height that the shelves take, with their gaps."""
        self._shelves: list[_Shelf[_Length]] = []

    def add(self, width: _Length, height: _Length) -> tuple[_Length, _Length] | None:
        """Take room for a rectangle. Return its least x and y, or None if there is no room."""
        width += self.gap
        height += self.gap
        shelf = self._lowest_with_room(width, height) or self._last_made_taller(width, height)
        if shelf is None or shelf.height > 2 * height:
            shelf = self._opened(width, height) or shelf
        if shelf is None:
            return None
        x = shelf.free_x
        shelf.free_x += width
        return x, shelf.y

    def _lowest_with_room(self, width: _Length, height: _Length) -> _Shelf[_Length] | None:
        fitting = [
            shelf
            for shelf in self._shelves
            if height <= shelf.height and shelf.free_x + width <= self.width
        ]
        return min(fitting, key=lambda shelf: shelf.height, default=None)

    def _last_made_taller(self, width: _Length, height: _Length) -> _Shelf[_Length] | None:
        """Return the last shelf, grown to this height, if the rectangle then fits on it."""
        if not self._shelves:
            return None
        last = self._shelves[-1]
        if last.free_x + width > self.width or last.y + height > self.height:
            return None
        last.height = height
        self.used = last.y + height
        return last

    def _opened(self, width: _Length, height: _Length) -> _Shelf[_Length] | None:
        """Return a new shelf of this height, if there is room for one."""
        if self.used + height > self.height or self.gap + width > self.width:
            return None
        self._shelves.append(_Shelf(self.gap, self.used, height))
        self.used += height
        return self._shelves[-1]


class Packing(NamedTuple):
    """Where rectangles lie on pages that are all of one size, in pixels."""

    places: Ints  # (n, 3): the x, y and page of each
    width: int
    height: int

    @property
    def page_count(self) -> int:
        return int(self.places[:, 2].max(initial=0)) + 1


def packed(sizes: Ints, side: int) -> Packing:
    """Pack (n, 2) widths and heights on the smallest page found, or else on several of `side`.

    Each rectangle must fit on a page of `side`, with its gaps.
    """
    square_side = math.sqrt((sizes + GAP).prod(1).sum())
    least_width = int(sizes[:, 0].max(initial=1)) + 2 * GAP
    shares = np.linspace(0.95, 1.3, 8) if len(sizes) < _MANY_RECTANGLES else [1.05]
    widths = {min(_in_blocks(max(square_side * share, least_width)), side) for share in shares}
    attempts = [_packed_at(sizes, width, side) for width in sorted(widths)]
    best = min(attempts, key=lambda packing: (packing.page_count, packing.width * packing.height))
    if best.page_count > 1 and best.width < side:
        return _packed_at(sizes, side, side)
    return best


def _packed_at(sizes: Ints, width: int, most_height: int) -> Packing:
    """Pack the rectangles on pages of this width, the tallest first."""
    tallest_first = np.lexsort((-sizes[:, 0], -sizes[:, 1]))
    places = np.zeros((len(sizes), 3), np.intp)
    pages = [Shelves(width, most_height)]
    for nth, size in zip(tallest_first.tolist(), sizes[tallest_first].tolist()):
        while (corner := pages[-1].add(*size)) is None:
            pages.append(Shelves(width, most_height))
        places[nth] = *corner, len(pages) - 1
    height = _in_blocks(max(page.used for page in pages))
    return Packing(places, width, min(height, most_height))


def _in_blocks(length: float) -> int:
    """Round a length up to whole blocks of four pixels, which compressed textures need."""
    return 4 * math.ceil(length / 4)
