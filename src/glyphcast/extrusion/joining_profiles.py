"""Scan-line profiles: where ink begins and ends on each of many evenly spaced lines.

The least difference between two facing profiles is how far one thing can slide before it touches
the other. The scan lines are rows for sliding sideways, and columns for sliding up or down.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from glyphcast.core.arrays import Floats, ranges
from glyphcast.extrusion.joining_parts import Part, box_of, polygons_of

STEP = 1 / 80
"""The distance between scan lines, in ems."""


class Profile(NamedTuple):
    """The first and last ink on each scan line. A line with none has infinity and its negative."""

    near: Floats
    far: Floats

    def shifted(self, by: float) -> "Profile":
        return Profile(self.near + by, self.far + by)


class Scan:
    """Rows, or else columns, that cover some parts."""

    def __init__(self, parts: list[Part], em: float, in_columns: bool = False) -> None:
        self._across = 0 if in_columns else 1
        low, high = box_of(parts)[self._across :: 2]
        self._step = STEP * em
        self.places = low + self._step * (np.arange(math.ceil((high - low) / self._step)) + 0.5)
        """The y of each row, or the x of each column."""

    def profile(self, parts: list[Part]) -> Profile:
        """Return the profile of the parts together."""
        count = len(self.places)
        profile = Profile(np.full(count, np.inf), np.full(count, -np.inf))
        if not parts:
            return profile
        outlines = shapely.get_exterior_ring(shapely.get_parts(polygons_of(parts)))
        points, rings = shapely.get_coordinates(outlines, return_index=True)
        along = points[:, 1 - self._across]
        across = (points[:, self._across] - self.places[0]) / self._step

        next_line = np.ceil(across).astype(np.intp).clip(0, count)
        crossed = np.abs(np.diff(next_line)) * (rings[1:] == rings[:-1])
        edges = np.arange(len(crossed)).repeat(crossed)
        lines = ranges(np.minimum(next_line[:-1], next_line[1:]), crossed)
        share = (lines - across[edges]) / (across[edges + 1] - across[edges])
        crossings = along[edges] + share * (along[edges + 1] - along[edges])
        np.minimum.at(profile.near, lines, crossings)
        np.maximum.at(profile.far, lines, crossings)
        return profile
