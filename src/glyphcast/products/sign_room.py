"""The largest upright box of given proportions that fits in an area of any shape."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

import glyphcast as gc

_COARSE, _FINE = 21, 7  # places along each side of the first grid, and of each later one
_STARTS, _ROUNDS = 3, 5
_PULL = 0.06  # How much of a box's size it is worth to lie in the middle, and not at the edge.


class Fit(NamedTuple):
    scale: float
    x: float
    y: float


def as_shapely(shape: gc.Shape) -> shapely.MultiPolygon:
    return shapely.MultiPolygon(
        [(rings[0], rings[1:]) for rings in shape.__geo_interface__["coordinates"]]
    )


class Room:
    """An area in which to fit boxes."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area = area
        shapely.prepare(area)
        rings = shapely.get_rings(shapely.get_parts(area))
        points, ring_ids = shapely.get_coordinates(rings, return_index=True)
        is_edge = (ring_ids[1:] == ring_ids[:-1]) & (points[1:] != points[:-1]).any(1)
        self._middles = ((points[1:] + points[:-1]) / 2)[is_edge]
        self._halves = ((points[1:] - points[:-1]) / 2)[is_edge]

    def at(self, width: float, height: float, x: float, y: float) -> Fit:
        """Return the scale at which a box with this centre just fits, or 0 if that is outside."""
        return Fit(float(self._scales(np.array([[x, y]]), width, height)[0]), x, y)

    def largest(self, width: float, height: float) -> Fit:
        """Return the greatest scale at which the box fits, and where. Ties go to the middle.

        It tries a grid of centres, and then ever finer grids about the best few.
        """
        if self.area.is_empty:
            return Fit(0.0, 0.0, 0.0)
        low, high = np.reshape(self.area.bounds, (2, 2))
        middle = shapely.get_coordinates(self.area.centroid)[0]

        def merits(centres: NDArray[np.float64]) -> NDArray[np.float64]:
            distances = np.hypot(*((centres - middle) / (high - low)).T)
            merit = self._scales(centres, width, height) * (1 - _PULL * distances)
            return np.asarray(merit)

        step = (high - low) / _COARSE
        inside = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(self.area)))
        centres = np.concatenate([[middle], inside, (low + high) / 2 + _grid(_COARSE) * step])
        best = centres[np.argsort(-merits(centres), kind="stable")[:_STARTS]]
        for _ in range(_ROUNDS):
            step = step / 3
            tried = best[:, None] + _grid(_FINE) * step
            winners = merits(tried.reshape(-1, 2)).reshape(len(best), -1).argmax(1)
            best = tried[np.arange(len(best)), winners]
        return self.at(width, height, *best[merits(best).argmax()].tolist())

    def _scales(
        self, centres: NDArray[np.float64], width: float, height: float
    ) -> NDArray[np.float64]:
        """Return the scale at which a box about each centre first touches an edge.

        By the separating axis theorem, it is clear of an edge for as long as a gap shows along X,
        along Y, or along the edge's normal.
        """
        scales = np.zeros(len(centres))
        is_inside = shapely.contains_xy(self.area, *centres.T)
        if not is_inside.any():
            return scales
        to_x = self._middles[:, 0] - centres[is_inside, :1]
        to_y = self._middles[:, 1] - centres[is_inside, 1:]
        half_x, half_y = self._halves.T
        along_x = (np.abs(to_x) - np.abs(half_x)) / width
        along_y = (np.abs(to_y) - np.abs(half_y)) / height
        box_across = np.abs(half_y) * width + np.abs(half_x) * height
        along_normal = np.abs(to_x * half_y - to_y * half_x) / box_across
        scales[is_inside] = 2 * np.maximum(np.maximum(along_x, along_y), along_normal).min(1)
        return scales


def _grid(count: int) -> NDArray[np.float64]:
    """Return the whole-numbered points of a square about the origin, as (count * count, 2)."""
    return np.indices((count, count), dtype=np.float64).reshape(2, -1).T - count // 2
