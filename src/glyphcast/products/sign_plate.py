"""A sign's plate: its size, its shape, and where its holes go. The letters' box is centred on 0."""

import math
from functools import cached_property

import numpy as np
import shapely

import glyphcast as gc
from glyphcast.products.sign_options import MAGNET_PLAY, SignOptions

_WAYS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1)}
_MAGNET_WALL = 0.8
_FAR = 1e5


class Plate:
    def __init__(self, options: SignOptions) -> None:
        self.options = options
        self.is_box = options.plate in ("rectangle", "rounded")
        self.follows_letters = options.plate in ("contour", "none")
        self.pad = 0.0 if options.plate == "none" else options.margin + options.rim
        self.holes: dict[str, float] = {}
        """The diameter of each hole, by its side."""
        if options.screw_holes:
            self.holes = {"left": options.screw_holes, "right": options.screw_holes}
        if options.hole:
            has_free_end = (self.is_box or self.follows_letters) and not self.holes
            self.holes[options.hole_side or ("left" if has_free_end else "top")] = options.hole

    def _lug_radius(self, side: str) -> float:
        """Return the radius of the hole on this side with its wall and the rim, or 0."""
        if side not in self.holes:
            return 0.0
        return self.holes[side] / 2 + self.options.hole_wall + self.options.rim

    def _beyond(self, side: str) -> float:
        """Return how far the plate must reach past the letters on this side."""
        return max(self.pad, 2 * self._lug_radius(side) - self.options.rim)

    def scale_to_fit(self, width: float, height: float) -> float:
        """Return the factor by which letters with this box must shrink, or 1."""
        fixed = self.options.plate_width, self.options.plate_height

        def fits(scale: float) -> bool:
            needed = self.least_size(width * scale, height * scale)
            return all(most is None or need <= most + 1e-9 for need, most in zip(needed, fixed))

        if fixed == (None, None) or fits(1):
            return 1.0
        tiniest = 0.5 / min(width, height)
        if not fits(tiniest):
            wide, high = map(gc.Piece.rounded_up, self.least_size(width * 2 / height, 2))
            raise gc.ShapeError(
                "the plate is too small for its margin, holes and text. "
                f"Give at least {wide:g} x {high:g}, or a smaller margin.",
                option="plate_width" if fixed[0] and fixed[0] < wide else "plate_height",
            )
        return gc.boundary(fits, tiniest, 1)

    def least_size(self, width: float, height: float) -> tuple[float, float]:
        """Return the width and height of the smallest plate for letters with this box."""
        left, right, top = map(self._beyond, ("left", "right", "top"))
        if self.is_box or self.follows_letters:
            # A hole may be larger than the letters that it stands beside.
            end_lug = max(self._lug_radius("left"), self._lug_radius("right"))
            wide = max(width + left + right, 2 * self._lug_radius("top"))
            return wide, max(height + self.pad + top, 2 * end_lug)
        x, y = width / 2, height / 2
        if self.options.plate == "circle":
            diameter = 2 * max(math.hypot(x, y) + self.pad, x + max(left, right), y + top)
            return diameter, diameter

        reach = {"left": x + left, "right": x + right, "top": y + top}
        needed = [shapely.box(-x, -y, x, y).buffer(self.pad)]
        for side in self.holes:
            radius = self._lug_radius(side)
            middle = np.multiply(_WAYS[side], reach[side] - radius)
            needed.append(shapely.Point(middle).buffer(radius))
        contents, outline = shapely.union_all(needed), _as_shapely(self._drawn)
        shapely.prepare(outline)

        def holds(scale: float) -> bool:
            return bool(outline.contains(shapely.transform(contents, lambda xy: xy / scale)))

        wide, high = np.ptp(self._drawn.bounds, axis=0) * gc.boundary(holds, 1e9, 1e-6)
        return wide, high

    @cached_property
    def _drawn(self) -> gc.Shape:
        """The user's own plate, about the point at which text has most room."""
        plate = self.options.plate
        shape = plate if isinstance(plate, gc.Shape) else gc.Shape.load(plate, as_plate=True)
        if shape.bodies != 1:
            name = "the plate" if isinstance(plate, gc.Shape) else repr(plate)
            message = f"{name} has {shape.bodies} separate shapes. Give one for the plate."
            raise gc.ShapeError(message, option="plate")
        area = _as_shapely(shape)
        roomiest = shapely.maximum_inscribed_circle(area)
        room_at_centroid = area.boundary.distance(area.centroid) * area.contains(area.centroid)
        middle = area.centroid if room_at_centroid > 0.75 * roomiest.length else roomiest
        x, y = shapely.get_coordinates(middle)[0]
        return shape.moved(-x, -y)

    def around(self, letters: gc.Shape) -> tuple[gc.Shape, gc.Shape]:
        """Return the plate with no holes, and the holes."""
        if self.follows_letters:
            return self._following(letters)
        plate = self._shaped(*np.ptp(letters.bounds, axis=0))
        holes = []
        for side, diameter in self.holes.items():
            room = plate.offset(0.015 - self._lug_radius(side))
            holes.append(gc.Shape.circle(diameter).moved(*_outermost(room, _WAYS[side])))
        return plate, gc.Shape.union(holes)

    def _following(self, letters: gc.Shape) -> tuple[gc.Shape, gc.Shape]:
        options = self.options
        plate = letters.painted(options.plate_color if self.pad else options.color)
        if self.pad:
            # Detail that the margin rounds away would only make the offset slow.
            plate = plate.filled().simplified(0.012).offset(self.pad).filled()
        holes = []
        for side, diameter in self.holes.items():
            # A lug goes as near to the letters as its wall allows. With no plate, it overlaps them.
            clearance = diameter / 2 + options.hole_wall + (0.02 if self.pad else -0.28)
            way = _WAYS[side]
            at = _outermost(_end(letters, way, clearance).offset(clearance), way)
            plate += gc.Shape.circle(2 * self._lug_radius(side)).moved(*at).painted(plate.colors[0])
            holes.append(gc.Shape.circle(diameter).moved(*at))
        if not self.pad:
            return plate.joined(options.bridge), gc.Shape.union(holes)
        width = max(2 * self.pad, options.bridge)
        plate = plate.joined(width, neck=width / 2)
        # Filling the crotches makes bridges and lugs look meant.
        smooth = plate.offset(width / 3).offset(-width / 3) + plate
        return smooth.filled().simplified(0.003), gc.Shape.union(holes)

    def _shaped(self, width: float, height: float) -> gc.Shape:
        options = self.options
        least = self.least_size(width, height)
        fixed = options.plate_width, options.plate_height
        if not self.is_box:
            scale = min((most / need for most, need in zip(fixed, least) if most), default=1.0)
            if options.plate == "circle":
                return gc.Shape.circle(scale * least[0])
            return self._drawn.scaled(scale * least[0] / np.ptp(self._drawn.bounds[:, 0]))
        wide, high = (most or need for most, need in zip(fixed, least))
        x = (self._beyond("right") - self._beyond("left")) / 2
        y = (self._beyond("top") - self.pad) / 2
        gaps = (wide - width) / 2 - abs(x), (high - height) / 2 - abs(y)
        radius = self._corner_radius(min(wide, high), *gaps) if options.plate == "rounded" else 0
        return gc.Shape.rectangle(wide, high, radius).moved(x, y)

    def _corner_radius(self, side: float, across: float, up: float) -> float:
        """Return the radius that looks best and keeps the margin, given the gaps round the text."""

        def keeps_margin(radius: float) -> bool:
            past_centre = math.hypot(max(radius - across, 0), max(radius - up, 0))
            return radius - past_centre >= self.pad - 1e-3

        best = min(side / 4, 2 * self.pad)
        if best <= self.pad or keeps_margin(best):
            return best
        return gc.boundary(keeps_margin, self.pad, best)

    def pockets(self, plate: gc.Shape) -> gc.Shape:
        """Return the magnets' pockets, spread along the plate as it is with its holes."""
        if not self.options.magnet:
            return gc.Shape.union([])
        diameter, count = self.options.magnet[0] + 2 * MAGNET_PLAY, self.options.magnets
        (left, bottom), (right, top) = plate.bounds
        room = plate.offset(-diameter / 2 - _MAGNET_WALL)
        pockets = []
        for nth in range(count):
            if not room:
                raise _no_room_for_magnets(plate, nth)
            wanted = shapely.Point(left + (right - left) * (nth + 0.5) / count, (bottom + top) / 2)
            at = shapely.shortest_line(_as_shapely(room), wanted).coords[0]
            pockets.append(gc.Shape.circle(diameter).moved(*at))
            room -= gc.Shape.circle(2 * (diameter + _MAGNET_WALL)).moved(*at)
        return gc.Shape.union(pockets)


def _as_shapely(shape: gc.Shape) -> shapely.MultiPolygon:
    return shapely.MultiPolygon(
        [(rings[0], rings[1:]) for rings in shape.__geo_interface__["coordinates"]]
    )


def _no_room_for_magnets(plate: gc.Shape, placed: int) -> gc.ShapeError:
    problem = "the plate has no room for the magnets."
    if placed:
        return gc.ShapeError(f"{problem} Give magnets {placed}.", option="magnets")
    radius = shapely.maximum_inscribed_circle(_as_shapely(plate)).length
    widest = math.floor(20 * (radius - _MAGNET_WALL - MAGNET_PLAY) - 0.2) / 10
    remedy = f"magnets at most {widest:g} across" if widest > 0.1 else "a wider margin"
    return gc.ShapeError(f"{problem} Give {remedy}.", option="magnet")


def _end(letters: gc.Shape, way: tuple[int, int], clearance: float) -> gc.Shape:
    """Return the only part of the letters that a lug on the axis that runs this way can touch."""
    last = _last_on_axis(letters, way)
    if last is None:
        return letters
    start = np.dot(last, way) - clearance
    band = gc.Shape.rectangle(_FAR, 2 * clearance + 0.1).moved(start + _FAR / 2, 0)
    return letters & band.rotated(math.degrees(math.atan2(way[1], way[0])))


def _last_on_axis(shape: gc.Shape, way: tuple[int, int]) -> tuple[float, float] | None:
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


def _outermost(shape: gc.Shape, way: tuple[int, int]) -> tuple[float, float]:
    """Return the shape's last point on the axis that runs this way, or else its last of all."""
    if not shape:
        message = "the plate is too narrow for its hole. Give a smaller hole, or a larger plate."
        raise gc.ShapeError(message, option="hole")
    if last := _last_on_axis(shape, way):
        return last
    points = np.concatenate(shape.polygons)
    x, y = points[(points @ way).argmax()]
    return float(x), float(y)
