"""The arch by which a name with no plate hangs from a ring above it.

A ring that stood on a letter would read as its accent, or join two stems into a U. So the ring
stands on an arch that clears every letter, and holds the name by its two ends.
"""

import numpy as np
import shapely

import glyphcast as gc
from glyphcast.products.sign_room import as_shapely

_GAP = 0.16  # ems between the arch and the letters
_RISE = 0.15  # ems by which the arch is higher in the middle
_LEAST_WIDTH = 1.6


class Handle:
    def __init__(self, em: float, bridge: float) -> None:
        self._gap, self._rise = _GAP * em, _RISE * em
        self._width = max(bridge, _LEAST_WIDTH)

    def reach(self, side: str) -> float:
        """Return how far it adds to the piece on this side, without the ring."""
        return self._gap + (self._rise if side == "top" else self._width)

    def over(self, letters: gc.Shape) -> tuple[gc.Shape, tuple[float, float]]:
        """Return the arch, and the point of its underside that is above the centre of mass."""
        ink = as_shapely(letters)
        left, bottom, right, top = ink.bounds
        across = np.linspace(-1, 1, 25)
        half_widths = np.where(across < 0, ink.centroid.x - left, right - ink.centroid.x)
        roof = np.column_stack(
            [ink.centroid.x + across * half_widths, top + self._rise * (1 - across**2)]
        )

        # Each side comes down to where its letter reaches farthest out, and turns in to meet it.
        reach = self._gap + self._width / 2
        low = bottom + 0.35 * (top - bottom)
        beside = shapely.points([(left - 3 * reach, low), (right + 3 * reach, low)])
        first, last = (line.coords[0] for line in shapely.shortest_line(ink, beside))
        corners = [(left, first[1] + reach), (right, last[1] + reach)]
        around = shapely.MultiPoint([*roof, *corners]).convex_hull.buffer(reach, quad_segs=8)
        between_ends = shapely.box(left, bottom - 2 * reach, right, top + reach / 2)
        sides = shapely.get_parts(shapely.line_merge(around.exterior - between_ends))
        arch = max(sides, key=lambda line: line.bounds[3])
        ends = sorted([arch.coords[0], arch.coords[-1]])
        links = shapely.linestrings([[ends[0], first], [ends[1], last]])
        handle = shapely.union_all([arch, *links]).buffer(self._width / 2, quad_segs=6)
        return gc.Shape(handle), (ink.centroid.x, top + self._rise + self._gap)
