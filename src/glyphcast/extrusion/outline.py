"""Text as flat polygons."""

import os
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from glyphcast.core.arrays import as_pairs, as_points
from glyphcast.extrusion.groups import Grouped, outlines
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import save
from glyphcast.io.records import Drawing, Figure


@dataclass(frozen=True, eq=False, repr=False)
class Outline(Drawing):
    """The text's silhouette, with overlaps merged."""

    trace: Callable[[bool], Drawing]  # by colours, or whole
    units: str | None = None

    def save(self, path: str | os.PathLike[str], units: str | None = None) -> list[str]:
        """Write .svg or .dxf, at true size in millimetres, and return the path in a list."""
        written = save(
            path,
            units or self.units,
            drawing=lambda colored: self if colored else self.trace(False),
        )
        return list(map(str, written))


def trace(parted: Grouped, whole: Grouped, size: float, colored: bool) -> Drawing:
    grouped = parted if colored else whole
    regions = regularized(outlines(grouped.groups))
    polygons = [regions.polygons(group) for group in range(regions.count)]
    colors = [0] * len(grouped.which) if grouped.colors is None else grouped.colors.tolist()
    turns = np.ones(len(colors)) if grouped.turns is None else grouped.turns
    figures = []
    for group, at, turn, color in zip(grouped.which.tolist(), grouped.origins, turns, colors):
        rings = [
            as_pairs((as_points(ring) * turn + at) * (size / GRID)) for ring in polygons[group]
        ]
        figures += [Figure(rings, grouped.palette[color])] * bool(rings)
    return Drawing(figures)
