"""Where on a sign, as it is now, its hole, its icon or its text could lie."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

import glyphcast as gc
from glyphcast.products.sign_face import Box
from glyphcast.products.sign_parts import Parts
from glyphcast.products.sign_plate import Hole, circle_of
from glyphcast.products.sign_plate_contour import ContourPlate
from glyphcast.products.sign_room import as_shapely

_ICON_GAP = 1.0  # between the text's box and an icon, on a plate that has an edge of its own


class FreePlaces:
    """The things on a sign, before any mirror, and the room that each leaves for the others."""

    def __init__(self, parts: Parts) -> None:
        self._options = options = parts.options
        self._growth = parts.face.growth
        self.plate, self.holes = parts.blank
        self.follows_letters = isinstance(parts.plate, ContourPlate)
        self.is_box = options.plate in ("rectangle", "rounded")
        self.is_fixed = np.array([bool(options.plate_width), bool(options.plate_height)])
        """Whether the plate's width, and its height, were given."""
        self.icon = parts.face.icon()
        letters = parts.ink - self.icon.offset(0.05) if self.icon else parts.ink
        self.text = letters + parts.face.dots_field()
        self.lettering = self.text if options.icon_at else self.text + self.icon
        """The text with any icon that stands beside it, and moves with it."""

    @property
    def hole(self) -> Hole:
        """The keyring's. One that was placed comes first, and any other after the screws'."""
        return self.holes[0 if self._options.hole_at else -1]

    def centres_for(self, name: str, spare: float) -> BaseGeometry:
        """Return the area in which the centre of a thing may lie, with this much room to spare."""
        if name == "hole_at":
            return self._for_hole(spare)
        options = self._options
        # A hole that finds its own place moves aside, unless the plate cannot grow.
        is_kept = self.is_fixed.any() and not self.follows_letters
        holes = self.holes if is_kept else self.holes[: bool(options.hole_at)]
        room = self._inside(options.margin + options.rim, may_grow=True) - self._walled(holes)
        gap = 0 if self.follows_letters else _ICON_GAP
        if name == "icon_at":
            room -= self._kept_by(self.text).buffer(gap)
            return _eroded(room, self.icon.bounds, self._growth + spare)
        if options.icon_at:
            room -= as_shapely(self.icon.hull()).buffer(self._growth + gap)
        return _eroded(room, self.lettering.bounds, self._growth + spare)

    def _for_hole(self, spare: float) -> BaseGeometry:
        options = self._options
        radius = options.hole / 2 + options.hole_wall
        # With no plate, the letters themselves may be the wall.
        from_ink = options.hole / 2 if options.plate == "none" else radius
        ink = [self._kept_by(self.lettering), as_shapely(self.icon.hull()).buffer(self._growth)]
        screws = self._walled([hole for hole in self.holes if hole is not self.hole])
        taken = [*shapely.buffer(ink, from_ink + spare), screws.buffer(options.hole / 2 + spare)]
        # A heart or a bone would have to grow a long way, so a hole slides along its edge.
        inside = self._inside(radius + options.rim + spare, may_grow=self.is_box)
        return inside - shapely.union_all(taken)

    def _inside(self, border: float, may_grow: bool) -> BaseGeometry:
        """Return the plate less a border. One that grows has room for as much again each way."""
        is_free = not (self.is_fixed.all() if self.is_box else self.is_fixed.any())
        if not (self.follows_letters or (may_grow and is_free)):
            return as_shapely(self.plate).buffer(-border)
        low, high = self.plate.bounds
        more = np.where(self.is_fixed, 0, (high - low).max())
        return _area_of(low - more, high + more).buffer(-border)

    def _kept_by(self, ink: gc.Shape) -> BaseGeometry:
        """Return what ink and its layers keep for themselves. Within an edge, that is their box."""
        if self.follows_letters:
            return as_shapely(ink.filled().simplified(0.01)).buffer(self._growth)
        low, high = ink.bounds
        return _area_of(low - self._growth, high + self._growth)

    def _walled(self, holes: list[Hole]) -> BaseGeometry:
        wall = self._options.hole_wall
        return as_shapely(gc.Shape.union(circle_of(hole, wall) for hole in holes))


def _area_of(low: NDArray[np.float64], high: NDArray[np.float64]) -> shapely.Polygon:
    return shapely.box(float(low[0]), float(low[1]), float(high[0]), float(high[1]))


def _eroded(room: BaseGeometry, box: Box, border: float) -> BaseGeometry:
    """Return where the centre of a box with this border may lie, for all of it to be in a room.

    That is the room, less all that the box sweeps as its centre goes along each edge.
    """
    half = np.ptp(box, axis=0) / 2 + border
    rings = shapely.get_rings(shapely.get_parts(room))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges = np.stack((points[:-1], points[1:]), axis=1)[ring[:-1] == ring[1:]]
    corners = edges[:, :, None] + half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    swept = shapely.convex_hull(shapely.multipoints(corners.reshape(-1, 8, 2)))
    return room - shapely.union_all(swept)
