"""The plate that follows the letters, and the letters with no plate. Holes get lugs."""

import math

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_handle import Handle
from glyphcast.products.sign_plate import WAYS, Hole, Plate, circle_of, last_on_axis, outermost

_FAR = 1e5


class ContourPlate(Plate):
    _handle: Handle | None = None

    def arrange(self, face: Face) -> None:
        if not self.pad and "top" in self.holes:
            self._handle = Handle(face.letters().em, self.options.bridge)
        super().arrange(face)

    def beyond(self, side: str) -> float:
        return super().beyond(side) + (self._handle.reach(side) if self._handle else 0.0)

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        options = self.options
        color = options.plate_color if self.pad else options.color
        contents = ink
        if face.braille:
            from_rim = face.braille.CLEARANCE - options.margin if options.rim else 0.0
            contents = (ink + face.dots_field(max(from_rim, 0.0))).hull()
        plate = contents.painted(color)
        if self.pad:
            # Detail that the margin rounds away would only make the offset slow.
            plate = plate.filled().simplified(0.012).offset(self.pad).filled()

        holes = list(self.placed_holes)
        if self._handle:
            handle, (x, apex) = self._handle.over(plate)
            plate, contents = plate + handle.painted(color), contents + handle
            holes.append(Hole(x, apex + self.lug_radius("top"), self.holes["top"]))
        sides = [side for side in self.holes if not (self._handle and side == "top")]
        holes += [self._hole_beside(contents, side) for side in sides]
        for hole in holes:
            plate += circle_of(hole, options.hole_wall + options.rim).painted(color)

        if not self.pad:
            return plate.joined(options.bridge), holes
        width = max(2 * self.pad, options.bridge)
        plate = plate.joined(width, neck=width / 2)
        # Filling the crotches makes bridges and lugs look meant.
        smooth = plate.offset(width / 3).offset(-width / 3) + plate
        return smooth.filled().simplified(0.003), holes

    def _hole_beside(self, letters: gc.Shape, side: str) -> Hole:
        """Return a hole as near to the letters as its wall allows. With no plate, that overlaps."""
        diameter, way = self.holes[side], WAYS[side]
        clearance = diameter / 2 + self.options.hole_wall + (0.02 if self.pad else -0.28)
        middle_x, middle_y = self.options.text_at or (0, 0)
        if self.options.text_at:
            letters = letters.moved(-middle_x, -middle_y)
        x, y = outermost(_end(letters, way, clearance).offset(clearance), way)
        return Hole(x + middle_x, y + middle_y, diameter)


def _end(letters: gc.Shape, way: tuple[int, int], clearance: float) -> gc.Shape:
    """Return the only part of the letters that a lug on the axis that runs this way can touch."""
    last = last_on_axis(letters, way)
    if last is None:
        return letters
    start = np.dot(last, way) - clearance
    band = gc.Shape.rectangle(_FAR, 2 * clearance + 0.1).moved(start + _FAR / 2, 0)
    return letters & band.rotated(math.degrees(math.atan2(way[1], way[0])))
