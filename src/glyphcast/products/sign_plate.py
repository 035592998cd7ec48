"""What every kind of plate does: it fits a sign's face, and says where it and its holes lie."""

from typing import NamedTuple

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_options import SignOptions

WAYS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1)}

_MOST_STEPS = 8
_WORTH_MOVING = 1.1  # A name leaves the shared baseline for a room that is this much larger.
_LEAST_ON_BASELINE = 0.75  # A name that would shrink to less looks better in the middle.


class Hole(NamedTuple):
    x: float
    y: float
    diameter: float


class Plate:
    """A plate that is built round the box of a face. Each kind of plate is a subclass."""

    is_convex = False
    """Whether it is sure to have no thin neck."""
    has_other_rooms = False
    """Whether text that would shrink on the shared baseline may keep its size elsewhere."""
    precision = 1e-5
    """Of the search for the size of text that fits."""

    def __init__(self, options: SignOptions) -> None:
        self.options = options
        self.fixed = options.plate_width, options.plate_height
        self.pad = 0.0 if options.plate == "none" else options.margin + options.rim
        self.holes: dict[str, float] = {}
        """The diameter of each hole that the plate must find a place for, by its side."""
        if options.screw_holes:
            self.holes = {"left": options.screw_holes, "right": options.screw_holes}
        if options.hole and not options.hole_at:
            self.holes[options.side_of_hole] = options.hole
        self.placed_holes = [Hole(*options.hole_at, options.hole)] if options.hole_at else []

    # What a kind of plate says.

    def least_size(self, width: float, height: float) -> tuple[float, float]:
        """Return the width and height of the smallest plate for a face with this box."""
        left, right, top = map(self.beyond, ("left", "right", "top"))
        # A hole may be larger than the letters that it stands beside.
        end_lug = max(self.lug_radius("left"), self.lug_radius("right"))
        wide = max(width + left + right, 2 * self.lug_radius("top"))
        return wide, max(height + self.pad + top, 2 * end_lug)

    def around(self, face: Face, ink: gc.Shape) -> tuple[gc.Shape, list[Hole]]:
        """Return the plate with no holes, and the holes. `ink` has the face's outlines too."""
        raise NotImplementedError

    def room_for(self, face: Face, scale: float) -> tuple[float, float]:
        """Return the width and height that it keeps for a face that is shrunk by this."""
        return face.size(scale)

    def fits(self, width: float, height: float) -> bool:
        """Return whether a face with this box fits anywhere in a plate of the fixed size."""
        needed = self.least_size(width, height)
        return all(most is None or need <= most + 1e-9 for need, most in zip(needed, self.fixed))

    def holds(self, width: float, bottom: float, top: float) -> bool:
        """Return whether a plate of the fixed size holds a box that is centred on x = 0."""
        return self.fits(width, 2 * max(-bottom, top))

    def headroom(self) -> float | None:
        """Return the height that text has about y = 0, or None if it varies from tag to tag."""
        return None

    def place(self, face: Face) -> None:
        """Move a face that fits to its place."""
        face.centre_on(*self.options.text_at or (0, 0))

    # What they share.

    def lug_radius(self, side: str) -> float:
        """Return the radius of the hole on this side with its wall and the rim, or 0."""
        return self.walled_radius(self.holes[side]) if side in self.holes else 0.0

    def walled_radius(self, diameter: float) -> float:
        return diameter / 2 + self.options.hole_wall + self.options.rim

    def beyond(self, side: str) -> float:
        """Return how far the plate must reach past the letters on this side."""
        return max(self.pad, 2 * self.lug_radius(side) - self.options.rim)

    def arrange(self, face: Face) -> None:
        """Shrink the face if it must, and move it to its place."""
        if any(self.fixed):
            if self._set_on_shared_baseline(face):
                return
            self._shrink(face)
        self.place(face)

    def _shrink(self, face: Face) -> None:
        # Offsets and strokes do not shrink with the text, so it may take more than one step.
        for _ in range(_MOST_STEPS):
            scale = self._scale_to_fit(face)
            if scale > 0.9999:
                return
            face.shrink(scale)
            if face.scales_evenly:
                return

    def _scale_to_fit(self, face: Face) -> float:
        if self.fits(*self.room_for(face, 1.0)):
            return 1.0
        sides = face.size_of_letters
        tiniest = 0.5 / float(sides.min()) if sides.all() else 1.0
        if not self.fits(*self.room_for(face, tiniest)):
            raise self.too_small(face, 2 / sides[1] if sides.all() else 1.0)

        def fits(scale: float) -> bool:
            return self.fits(*self.room_for(face, scale))

        return gc.boundary(fits, tiniest, 1, self.precision)

    def too_small(self, face: Face, legible_scale: float) -> gc.ShapeError:
        """Return the error for a fixed plate in which no size of text fits."""
        needed = self.room_for(face, legible_scale)
        wide, high = map(gc.Piece.rounded_up, self.least_size(*needed))
        contents = "margin, holes, text and Braille" if face.braille else "margin, holes and text"
        is_narrow = self.fixed[0] and self.fixed[0] < wide
        return gc.ShapeError(
            f"the plate is too small for its {contents}. "
            f"Give at least {wide:g} x {high:g}, or a smaller margin.",
            option="plate_width" if is_narrow else "plate_height",
        )

    def _set_on_shared_baseline(self, face: Face) -> bool:
        """Set the face on a baseline that is the same for any name, unless that costs too much."""
        headroom = self.headroom()
        if headroom is None or not (face.has_baseline and face.layout):
            return False
        descender, baseline, capitals, ascender = face.line_heights()
        # What does not shrink: outlines all round, and Braille below.
        below = descender - face.box()[0, 1] if face.braille else face.growth
        room = headroom - below - face.growth
        usual_scale = min(room / (ascender - descender), 1.0)
        has_small_letters = any(map(str.islower, face.layout.text))
        if usual_scale <= 0 or (usual_scale < 1 and not has_small_letters):
            return False  # Capitals that fill the plate leave no room for tails.
        centred = (below - face.growth - (capitals - baseline) * usual_scale) / 2
        level = max(centred, below + (baseline - descender) * usual_scale - headroom / 2)

        def holds(scale: float) -> bool:
            left, bottom, right, top = face.sides(scale)
            rise = level - baseline * scale
            return self.holds(right - left, bottom + rise, top + rise)

        scale, least = 1.0, _LEAST_ON_BASELINE * usual_scale
        if not holds(1.0):
            if not (face.scales_evenly and holds(least)):
                return False
            scale = gc.boundary(holds, least, 1, self.precision)
            if self.has_other_rooms and self.fits(*face.size(_WORTH_MOVING * scale)):
                return False
        left, _, right, _ = face.sides(scale)
        face.origin = np.array([-(left + right) / 2, level - baseline * scale])
        if scale < 1:
            face.shrink(scale)
        return True


def circle_of(hole: Hole, wall: float = 0.0) -> gc.Shape:
    return gc.Shape.circle(hole.diameter + 2 * wall).moved(hole.x, hole.y)


def last_on_axis(shape: gc.Shape, way: tuple[int, int]) -> tuple[float, float] | None:
    """Return the last point at which the shape's edge crosses the half axis that runs this way."""
    ahead = complex(*way)
    farthest = 0.0
    for ring in shape.polygons:
        starts = (ring[:, 0] + 1j * ring[:, 1]) / ahead
        ends = np.roll(starts, -1)
        crosses = (starts.imag > 0) != (ends.imag > 0)
        starts, steps = starts[crosses], (ends - starts)[crosses]
        crossings = starts.real - steps.real * starts.imag / steps.imag
        farthest = crossings.max(initial=farthest)
    return (farthest * way[0], farthest * way[1]) if farthest else None


def outermost(shape: gc.Shape, way: tuple[int, int]) -> tuple[float, float]:
    """Return the shape's last point on the axis that runs this way, or else its last of all."""
    if not shape:
        message = "the plate is too narrow for its hole. Give a smaller hole, or a larger plate."
        raise gc.ShapeError(message, option="hole")
    if last := last_on_axis(shape, way):
        return last
    points = np.concatenate(shape.polygons)
    x, y = points[(points @ way).argmax()]
    return float(x), float(y)
