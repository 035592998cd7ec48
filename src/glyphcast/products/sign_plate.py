"""A sign's plate: its size, its shape, and where its holes go. The letters' box is centred on 0."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import shapely
from manifold3d import CrossSection

from glyphcast.core.errors import CurveError, at_least, at_most
from glyphcast.extrusion.curves import svg
from glyphcast.geometry.region import section, union
from glyphcast.products.sign_options import SignOptions
from glyphcast.shape.bridges import disc, islands, joined, offset, without_holes

_WAYS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1)}
_MAGNET_PLAY = 0.1
_MAGNET_WALL = 0.8


class Plate:
    def __init__(self, options: SignOptions) -> None:
        self.options, self.kind = options, options.plate
        self.boxed = self.kind in ("rectangle", "rounded")
        self.follows = self.kind in ("contour", "none")
        self.pad = 0.0 if self.kind == "none" else options.margin + options.rim

        self.holes = dict.fromkeys(
            ("left", "right") if options.screw_holes else (), options.screw_holes
        )
        if options.hole:
            usual = "left" if (self.boxed or self.follows) and not self.holes else "top"
            self.holes[options.hole_side or usual] = options.hole
        # What each side needs beyond the letters.
        wall = options.hole_wall
        self.beyond = {
            side: max(self.pad, options.rim + wall + self.holes[side] + wall)
            if side in self.holes
            else self.pad
            for side in ("left", "right", "top", "bottom")
        }

    def scale_to_fit(self, width: float, height: float) -> float:
        """By how much letters with this box must shrink; 1 if they need not."""
        fixed = self.options.plate_width, self.options.plate_height

        def fits(scale: float) -> bool:
            needed = self.least(width * scale, height * scale)
            return all(most is None or need <= most + 1e-9 for need, most in zip(needed, fixed))

        if fixed == (None, None) or fits(1):
            return 1.0
        if not fits(0.5 / min(width, height)):
            least = " x ".join(map(at_least, self.least(width * 2 / height, 2)))
            raise CurveError(
                f"the plate is too small for its margin, holes and text. Give at least {least}, "
                "or a smaller margin."
            )
        return _greatest(fits, 0.5 / min(width, height), 1)

    def least(self, width: float, height: float) -> tuple[float, float]:
        """The size of the smallest plate for letters with this box."""
        left, right, top, bottom = self.beyond.values()
        lugs = {side: self._lug_radius(side) for side in self.holes}
        if self.boxed or self.follows:
            # A hole may be larger than the letters that it stands beside.
            wide = max(width + left + right, 2 * lugs.get("top", 0))
            high = max(height + bottom + top, 2 * lugs.get("left", 0), 2 * lugs.get("right", 0))
            return wide, high
        x, y, across, up = width / 2, height / 2, max(left, right), top
        if self.kind == "circle":
            return (2 * max(math.hypot(x, y) + self.pad, x + across, y + up),) * 2
        ends = {"left": (-x - left, 0), "right": (x + right, 0), "top": (0, y + top)}
        discs = (
            shapely.Point(np.subtract(ends[side], np.multiply(_WAYS[side], radius))).buffer(radius)
            for side, radius in lugs.items()
        )
        needed = shapely.union_all([shapely.box(-x, -y, x, y).buffer(self.pad), *discs])
        shape, (wide, high) = self._shape, np.ptp(np.reshape(self._shape.bounds, (2, 2)), axis=0)
        small = _greatest(
            lambda k: shape.contains(shapely.transform(needed, lambda xy: xy * k)), 1e-9, 1e3
        )
        return wide / small, high / small

    def _lug_radius(self, side: str) -> float:
        """Return the radius of a hole with its wall and the rim."""
        return self.holes[side] / 2 + self.options.hole_wall + self.options.rim

    @cached_property
    def _shape(self) -> shapely.Polygon:
        """The SVG's, of unit area, about the point at which text has most room."""
        area = union([CrossSection.even_odd(rings) for rings in svg.shapes_in(self.kind)])
        pieces = islands(area)
        if len(pieces) != 1:
            raise CurveError(
                f"{self.kind!r} has {len(pieces)} separate shapes. Give one for the plate."
            )
        shape = pieces[0]
        roomiest = shapely.maximum_inscribed_circle(shape)
        central = (
            shape.contains(shape.centroid)
            and shape.boundary.distance(shape.centroid) > 0.75 * roomiest.length
        )
        middle = shapely.get_coordinates(shape.centroid if central else roomiest)[0]
        return shapely.transform(shape, lambda xy: (xy - middle) / math.sqrt(shape.area))

    def around(self, letters: CrossSection) -> tuple[CrossSection, CrossSection]:
        """Return the plate with no holes, and the holes."""
        options = self.options
        left, bottom, right, top = letters.bounds()
        plate = (
            self._following(letters) if self.follows else self._shaped(right - left, top - bottom)
        )
        holes = []
        for side, diameter in self.holes.items():
            radius = self._lug_radius(side)
            if self.follows:  # a lug, as near to the letters as its wall allows
                clear = diameter / 2 + options.hole_wall - 0.3 * (self.kind == "none")
                at = _outermost(
                    offset(_end(letters, _WAYS[side], clear), clear + 0.02), _WAYS[side]
                )
                plate += disc(radius, at)
            else:
                at = _outermost(offset(plate, -radius + 0.015), _WAYS[side])
            holes.append(disc(diameter / 2, at))
        if self.kind == "none":
            plate = joined(plate, options.bridge)
        elif self.kind == "contour":
            width = max(2 * self.pad, options.bridge)
            plate = joined(plate, width, width / 2)
            # Filling the crotches makes bridges and lugs look meant.
            plate = without_holes(offset(offset(plate, width / 3), -width / 3) + plate).simplify(
                0.003
            )
        return plate, union(holes)

    def _following(self, letters: CrossSection) -> CrossSection:
        if not self.pad:
            return letters
        # Detail that the margin rounds away would only make the offset slow.
        return without_holes(offset(without_holes(letters).simplify(0.012), self.pad))

    def _shaped(self, width: float, height: float) -> CrossSection:
        options = self.options
        least = self.least(width, height)
        fixed = options.plate_width, options.plate_height
        if not self.boxed:
            scale = min((most / need for most, need in zip(fixed, least) if most), default=1.0)
            if self.kind == "circle":
                return disc(scale * least[0] / 2)
            scale *= least[0] / (self._shape.bounds[2] - self._shape.bounds[0])
            rings = self._shape.exterior, *self._shape.interiors
            return section([shapely.get_coordinates(ring)[:-1] * scale for ring in rings])
        wide, high = (most or need for most, need in zip(fixed, least))
        left, right, top, bottom = self.beyond.values()
        # A larger radius would cut into the margin at the corners of the letters' box.
        corner = min(high / 2.5, wide / 2.5, self.pad) if self.kind == "rounded" else 0
        core = CrossSection.square((wide - 2 * corner, high - 2 * corner), center=True)
        if corner:
            core = CrossSection.batch_hull(
                [disc(corner, tuple(at)) for at in core.to_polygons()[0]]
            )
        return core.translate(((right - left) / 2, (top - bottom) / 2))

    def pockets(self, plate: CrossSection) -> CrossSection:
        """For the magnets, spread along the plate as it is with its holes."""
        if not self.options.magnet:
            return CrossSection()
        radius, count = self.options.magnet[0] / 2 + _MAGNET_PLAY, self.options.magnets
        left, bottom, right, top = plate.bounds()
        room, found = offset(plate, -radius - _MAGNET_WALL), []
        for nth in range(count):
            if room.is_empty():
                widest = max(shapely.maximum_inscribed_circle(p).length for p in islands(plate))
                fits = 2 * (widest - _MAGNET_WALL - _MAGNET_PLAY)
                remedy = (
                    f"magnets {nth}"
                    if nth
                    else f"magnets at most {at_most(fits)} across"
                    if fits > 0.1
                    else "a wider margin"
                )
                raise CurveError(f"the plate has no room for the magnets. Give {remedy}.")
            wanted = shapely.Point(left + (right - left) * (nth + 0.5) / count, (bottom + top) / 2)
            line = shapely.shortest_line(shapely.MultiPolygon(islands(room)), wanted)
            at = tuple(shapely.get_coordinates(line)[0])
            found.append(disc(radius, at))
            room -= disc(2 * radius + _MAGNET_WALL, at)
        return union(found)


def _end(letters: CrossSection, way: tuple[int, int], clear: float) -> CrossSection:
    """Return the only part of the letters that a lug on the axis that runs this way can touch."""
    band = CrossSection.square((1e6, 2 * clear + 0.1)).translate((0, -clear - 0.05))
    turn = math.degrees(math.atan2(way[1], way[0]))
    near = letters.rotate(-turn) ^ band
    on_axis = near ^ CrossSection.square((1e6, 1e-4))
    if on_axis.is_empty():
        return letters
    return (near ^ band.translate((on_axis.bounds()[2] - clear, 0))).rotate(turn)


def _outermost(area: CrossSection, way: tuple[int, int]) -> tuple[float, float]:
    """The area's last point on the axis that runs this way; if it misses that, its last of all."""
    on_axis = area ^ CrossSection.square((1e6, 1e-4) if way[0] else (1e-4, 1e6), center=True)
    if area.is_empty():
        raise CurveError(
            "the plate is too narrow for its hole. Give a smaller hole, or a larger plate."
        )
    points, along = np.concatenate(area.to_polygons()), np.array(way)
    if not on_axis.is_empty():
        near = np.concatenate(on_axis.to_polygons())
        points = near if (near @ along).max() > 0 else points
    x, y = points[(points @ along).argmax()]
    return float(x), float(y)


def _greatest(works: Callable[[float], bool], low: float, high: float) -> float:
    while high > low * (1 + 1e-5):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if works(middle) else (low, middle)
    return low
