"""Plates of any outline, in which the text takes the largest room that the holes leave.

A plate on which something is placed by hand is one of these too, centred on the origin.
"""

import itertools
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

import glyphcast as gc
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_outlines import outline_of
from glyphcast.products.sign_places import check_on_plate, no_room_for_text
from glyphcast.products.sign_plate import WAYS, Hole, Plate
from glyphcast.products.sign_room import Fit, Room, as_shapely

_USUAL_BOX = 3.2, 1.0  # the proportions of a name
_SPARE = 0.02  # for what an offset's facets cut off
_LARGEST = 20_000
_SECANT_STEPS = 5  # After these, halving is surer.


class _Cleared(NamedTuple):
    """A plate at one size: its holes, and the room that is left for text."""

    holes: list[Hole]
    room: Room


class ShapedPlate(Plate):
    has_other_rooms = True
    precision = 2e-3
    _anchor: tuple[float, float] | None = None  # the text's centre, unless it shares a baseline

    def arrange(self, face: Face) -> None:
        self._shift = np.zeros(2)
        self._icon = as_shapely(face.placed_icon.hull()).buffer(face.growth)
        self._outline = self._drawn(face)
        self._size = np.ptp(self._outline.bounds, axis=0)
        self._area = as_shapely(self._outline).simplify(2e-5 * self._size.max())
        self._scale = min(
            (most / side for most, side in zip(self.fixed, self._size) if most), default=0.0
        )
        if not self._scale:
            self._scale = self._least_scale(*face.size())
        if any(self.fixed) and self.options.is_placed_by_hand:
            check_on_plate(self.options, self._area_at(self._scale), self._icon)
            self._check_text_at(face)
        super().arrange(face)
        if not self._anchor:
            face.origin = face.origin + (self._home.x, self._home.y)
        if not self.options.is_placed_by_hand:
            self._move_to_origin(face)

    def _move_to_origin(self, face: Face) -> None:
        """Move the plate and the face, so that the text lies about the origin as on any sign."""
        self._shift = -np.array(self._anchor or (self._home.x, self._home.y))
        face.origin = face.origin + self._shift

    def _drawn(self, face: Face) -> gc.Shape:
        """Return the outline at any size, centred on the origin."""
        width, height = _USUAL_BOX if any(self.fixed) else face.size()
        outline = outline_of(self.options, width / height)
        return outline.moved(*-outline.bounds.mean(0))

    # Room for the text.

    def _cleared(self, scale: float) -> _Cleared | None:
        """Return the holes and the room at this scale, or None if the holes have no place."""
        area = self._area_at(scale)
        holes = list(self.placed_holes)
        for side, diameter in self.holes.items():
            places: BaseGeometry = area.buffer(-self.lug_radius(side) - _SPARE, quad_segs=6)
            for other in holes:
                places -= self._clear_of(other, diameter / 2)
            if not self._icon.is_empty:
                places -= self._icon.buffer(diameter / 2 + self.options.hole_wall + _SPARE)
            if places.is_empty:
                return None
            holes.append(Hole(*_farthest(places, WAYS[side]), diameter))
        room: BaseGeometry = area.buffer(-self.pad - _SPARE / 4, quad_segs=6)
        for hole in holes:
            room -= self._clear_of(hole)
        if not self._icon.is_empty:
            room -= self._icon.buffer(min(self.pad, 1.0))
        return _Cleared(holes, Room(room))

    def _area_at(self, scale: float) -> BaseGeometry:
        return shapely.transform(self._area, lambda points: points * scale)

    def _clear_of(self, hole: Hole, more: float = 0.0) -> shapely.Polygon:
        radius = hole.diameter / 2 + self.options.hole_wall + more
        return shapely.Point(hole.x, hole.y).buffer(1.005 * radius, quad_segs=8)

    @cached_property
    def _final(self) -> _Cleared | None:
        return self._cleared(self._scale)

    def _fit(self, cleared: _Cleared | None, width: float, height: float) -> Fit:
        if cleared is None:
            return Fit(0.0, 0.0, 0.0)
        if self.options.text_at:
            return cleared.room.at(width, height, *self.options.text_at)
        return cleared.room.largest(width, height)

    def _least_scale(self, width: float, height: float) -> float:
        """Return the least scale of the outline at which it holds everything."""

        def text_scale(scale: float) -> float:
            if not self._holds_what_is_placed(scale):
                return 0.0
            return self._fit(self._cleared(scale), width, height).scale

        # The room grows almost in step with the plate, so the secant method soon finds its size.
        bare = Room(self._area).largest(width + 2 * self.pad, height + 2 * self.pad).scale
        too_small, enough = 0.0, math.inf
        scale, slope = 1 / bare, bare
        fitted = text_scale(scale)
        for step in itertools.count():
            if fitted >= 1:
                enough = scale
            else:
                too_small = scale
            if 1 <= fitted <= 1 + 2 * self.precision or enough < too_small * (1 + self.precision):
                break
            if too_small * self._size.max() > _LARGEST:
                raise no_room_for_text(self.options, None)
            guess = scale + (1 + self.precision - fitted) / slope
            is_plausible = fitted and too_small < guess < min(enough, 2 * scale)
            if step >= _SECANT_STEPS or not is_plausible:
                guess = min((too_small + enough) / 2, 1.4 * scale)
            refitted = text_scale(guess)
            slope = max((refitted - fitted) / (guess - scale), bare / 4)
            scale, fitted = guess, refitted
        return enough

    def _holds_what_is_placed(self, scale: float) -> bool:
        if self._icon.is_empty and not self.placed_holes:
            return True
        lugs = [self._clear_of(hole, self.options.rim) for hole in self.placed_holes]
        placed = shapely.union_all([self._icon.buffer(self.pad), *lugs])
        return bool(self._area_at(scale).contains(placed))

    def _check_text_at(self, face: Face) -> None:
        """Refuse a place at which the text would have under half the size that it could."""
        if self._final and self.options.text_at:
            best = self._final.room.largest(*face.size())
            if self._fit(self._final, *face.size()).scale < min(best.scale, 1) / 2:
                raise no_room_for_text(self.options, (best.x, best.y))

    # What every plate says.

    def least_size(self, width: float, height: float) -> tuple[float, float]:
        wide, high = self._size * self._least_scale(width, height)
        return wide, high

    def fits(self, width: float, height: float) -> bool:
        return self._fit(self._final, width, height).scale >= 1

    @cached_property
    def _home(self) -> Fit:
        """The largest room for a usual name, about which names share their baseline."""
        return self._fit(self._final, *_USUAL_BOX)

    def headroom(self) -> float | None:
        return None if self.options.text_at or not self._final else _LARGEST

    def holds(self, width: float, bottom: float, top: float) -> bool:
        assert self._final
        x, y = self._home.x, self._home.y + (bottom + top) / 2
        return self._final.room.at(width, top - bottom, x, y).scale >= 1

    def place(self, face: Face) -> None:
        fit = self._fit(self._final, *face.size())
        if self._final and self.is_convex and not self.options.text_at:
            middle = self._final.room.at(*face.size(), 0, 0)
            fit = middle if middle.scale >= 1 else fit
        _, x, y = fit
        face.centre_on(x, y)
        self._anchor = x, y

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        assert self._final
        x, y = self._shift
        holes = [Hole(hole.x + x, hole.y + y, hole.diameter) for hole in self._final.holes]
        return self._outline.scaled(self._scale).moved(x, y), holes


class PlacedBoxPlate(ShapedPlate):
    """A rectangle about the origin, which grows in each direction that is not fixed."""

    is_convex = True

    def arrange(self, face: Face) -> None:
        options = self.options
        x, y = options.text_at or (0, 0)
        across = max(self.beyond("left") - x, self.beyond("right") + x)
        up = max(self.pad - y, self.beyond("top") + y)
        reaches = [np.divide(face.size(), 2) + (across, up)]
        reaches += [np.full(2, self.lug_radius(side)) for side in self.holes]
        if face.placed_icon:
            reaches.append(np.abs(face.placed_icon.bounds).max(0) + face.growth + self.pad)
        if options.hole_at:
            reaches.append(np.abs(options.hole_at) + self.walled_radius(options.hole))
        wide, high = 2 * np.max(reaches, axis=0) + 10 * _SPARE
        self.fixed = self.fixed[0] or wide, self.fixed[1] or high
        super().arrange(face)

    def _drawn(self, face: Face) -> gc.Shape:
        assert self.fixed[0] and self.fixed[1]
        radius = self.pad if self.options.plate == "rounded" else 0.0
        return gc.Shape.rectangle(self.fixed[0], self.fixed[1], radius)

    def headroom(self) -> float | None:
        return super().headroom() if self.options.plate_height else None


def _farthest(places: BaseGeometry, way: tuple[int, int]) -> tuple[float, float]:
    """Return the last place on the axis that runs this way, unless others reach much farther."""
    points = shapely.get_coordinates(places)
    reach = points @ way
    on_axis = shapely.get_coordinates(places & shapely.LineString([(0, 0), np.multiply(way, 1e6)]))
    if len(on_axis) and (way[1] or (on_axis @ way).max() > 0.8 * reach.max()):
        points, reach = on_axis, on_axis @ way
    x, y = points[reach.argmax()]
    return float(x), float(y)
