"""Packing rectangles on shelves."""

import math

import numpy as np

from glyphcast.core.arrays import Ints

GAP = 1  # empty pixels round each rectangle, so that filtering never reaches a neighbour


class Shelves:
    """Room that is taken a rectangle at a time. `width` and `height` may grow at any time."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.used = width, height, GAP
        self._shelves: list[list[int]] = []  # the x that is free, y, and height

    def add(self, width: int, height: int) -> tuple[int, int] | None:
        """Its top left corner, or None if there is no room."""
        width, height = width + GAP, height + GAP
        fitting = [s for s in self._shelves if height <= s[2] and s[0] + width <= self.width]
        shelf = min(fitting, key=lambda shelf: shelf[2], default=None)
        can_open = self.used + height <= self.height and GAP + width <= self.width
        if can_open and (shelf is None or shelf[2] > 2 * height):
            self._shelves.append(shelf := [GAP, self.used, height])
            self.used += height
        if shelf is None:
            return None
        shelf[0] += width
        return shelf[0] - width, shelf[1]


def packed(sizes: Ints, side: int) -> tuple[Ints, int, int]:
    """For (n, 2) widths and heights: (n, 3) x, y and page, then the size of every page.

    None is wider or higher than `side`, less the gaps. One page is as small as can be found.
    """
    order = np.lexsort((-sizes[:, 0], -sizes[:, 1])).tolist()
    listed = sizes.tolist()

    def attempt(width: int) -> tuple[Ints, int, int]:
        places, pages = np.zeros((len(sizes), 3), np.intp), [Shelves(width, side)]
        for nth in order:
            while (at := pages[-1].add(*listed[nth])) is None:
                pages.append(Shelves(width, side))
            places[nth] = *at, len(pages) - 1
        return places, width, min(_rounded(max(page.used for page in pages)), side)

    square = math.sqrt((sizes + GAP).prod(1).sum())
    least = int(sizes[:, 0].max(initial=1)) + 2 * GAP
    shares = np.linspace(0.95, 1.3, 8) if len(sizes) < 2000 else [1.05]
    widths = {min(_rounded(max(square * share, least)), side) for share in shares}
    tried = map(attempt, sorted(widths))
    best = min(tried, key=lambda t: (t[0][:, 2].max(initial=0), t[1] * t[2]))
    return attempt(side) if best[0][:, 2].any() and best[1] < side else best


def _rounded(length: float) -> int:
    """Up to the blocks that compressed textures have."""
    return 4 * math.ceil(length / 4)
