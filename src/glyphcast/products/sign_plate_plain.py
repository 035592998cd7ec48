"""The plates whose size follows from a formula: boxes, circles and rings."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_plate import WAYS, Hole, Plate, outermost

_RING_SPAN = math.radians(170)  # The most of a ring that its text takes.
_RING_OPENING = 1.8  # The least diameter of a ring's opening, over the width of its band.


class BoxPlate(Plate):
    """A rectangle, with square or rounded corners."""

    is_convex = True

    def headroom(self) -> float | None:
        height = self.options.plate_height
        return height - self.pad - self.beyond("top") if height else None

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        width, height = 2 * np.abs(face.box() + face.origin).max(0)
        wide, high = (
            most or need for most, need in zip(self.fixed, self.least_size(width, height))
        )
        x = (self.beyond("right") - self.beyond("left")) / 2
        y = (self.beyond("top") - self.pad) / 2
        gaps = (wide - width) / 2 - abs(x), (high - height) / 2 - abs(y)
        is_rounded = self.options.plate == "rounded"
        radius = self._corner_radius(min(wide, high), *gaps) if is_rounded else 0
        plate = _rectangle(wide, high, radius, x, y)
        return plate, _holes_at_the_edge(self, plate)

    def _corner_radius(self, side: float, across: float, up: float) -> float:
        """Return the radius that looks best and keeps the margin, given the gaps round the text."""

        def keeps_margin(radius: float) -> bool:
            past_centre = math.hypot(max(radius - across, 0), max(radius - up, 0))
            return radius - past_centre >= self.pad - 1e-3

        best = min(side / 4, 2 * self.pad)
        if best <= self.pad or keeps_margin(best):
            return best
        return gc.boundary(keeps_margin, self.pad, best)


class CirclePlate(Plate):
    is_convex = True

    def headroom(self) -> float | None:
        return min(filter(None, self.fixed)) - 2 * self.beyond("top")

    def least_size(self, width: float, height: float) -> tuple[float, float]:
        left, right, top = map(self.beyond, ("left", "right", "top"))
        x, y = width / 2, height / 2
        diameter = 2 * max(math.hypot(x, y) + self.pad, x + max(left, right), y + top)
        return diameter, diameter

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        least, _ = self.least_size(*face.size())
        plate = gc.Shape.circle(min(filter(None, self.fixed), default=least))
        return plate, _holes_at_the_edge(self, plate)


class RingPlate(Plate):
    """A band about the origin, along which the text bends: opposite the hole, or else on top."""

    is_convex = True

    def _band(self, height: float) -> float:
        return max(height + 2 * self.pad, 2 * max(map(self.lug_radius, WAYS)))

    def least_size(self, width: float, height: float) -> tuple[float, float]:
        band = self._band(height)
        between_holes = width + 2 * max(self.lug_radius("left"), self.lug_radius("right"))
        inner_radius = max(between_holes / _RING_SPAN - self.pad, _RING_OPENING * band / 2)
        diameter = 2 * (inner_radius + band)
        return diameter, diameter

    def place(self, face: Face) -> None:
        options = self.options
        side: Literal["top", "bottom"] = "bottom" if "top" in self.holes else "top"
        if "arc_side" in options.given:
            side = options.arc_side
        low, high = self._heights(face)
        # The text's y = 0 lies this far outside the middle of the band.
        outward = (low + high) / 2 * (-1 if side == "top" else 1)
        self._width = self._band(high - low)
        least, _ = self.least_size(face.size()[0], high - low)
        asked = 2 * (options.arc - outward) + self._width if options.arc else least
        if asked < least and not any(self.fixed):
            radius = gc.Piece.rounded_up((least - self._width) / 2 + outward)
            message = f"the ring is too small for its text. Give an arc of at least {radius:g}."
            raise gc.ShapeError(message, option="arc")
        self._diameter = min(filter(None, self.fixed), default=asked)
        face.bend((self._diameter - self._width) / 2 + outward, side)

    def room_for(self, face: Face, scale: float) -> tuple[float, float]:
        low, high = self._heights(face, scale)
        return face.size(scale)[0], high - low

    def _heights(self, face: Face, scale: float = 1.0) -> tuple[float, float]:
        """Return the lowest and highest y that the band holds. If fixed, it suits any name."""
        low, high = face.box(scale)[:, 1]
        if any(self.fixed) and face.has_baseline:
            descender, _, _, ascender = face.line_heights()
            low = min(low, descender * scale - face.growth)
            high = max(high, ascender * scale + face.growth)
        return low, high

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        opening = gc.Shape.circle(self._diameter - 2 * self._width)
        radius = (self._diameter - self._width) / 2
        holes = [
            Hole(radius * WAYS[side][0], radius * WAYS[side][1], diameter)
            for side, diameter in self.holes.items()
        ]
        return gc.Shape.circle(self._diameter) - opening, holes


@lru_cache(maxsize=4)
def _rectangle(width: float, height: float, radius: float, x: float, y: float) -> gc.Shape:
    """Return a plate's outline, which all the tags of a fixed size share."""
    return gc.Shape.rectangle(width, height, radius).moved(x, y)


def _holes_at_the_edge(plate: Plate, outline: gc.Shape) -> list[Hole]:
    return [
        Hole(*outermost(outline.offset(0.015 - plate.lug_radius(side)), WAYS[side]), diameter)
        for side, diameter in plate.holes.items()
    ]
