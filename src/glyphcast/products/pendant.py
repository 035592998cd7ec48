"""Pendants: a name in one piece, with loops for a chain.

A ring on top of a letter reads as an accent, so no loop is put there. Two loops stand beyond the
ends of the name. One loop sits on a bar that passes clear over it.

                        .----O----.
    O-Olivia-O          '-Olivia-'
"""

from dataclasses import dataclass

import numpy as np
import shapely

import glyphcast as gc
from glyphcast import kinds
from glyphcast.products.freestanding import (
    OMITTED_IF_FLAT,
    Freestanding,
    centre_of_mass,
    strong_parts,
)

_CLEARANCE = 0.05  # ems between the letters and a loop or the bar
_BODY = (0.2, 0.54)  # ems above the baseline, between which the name is held
_END = 0.3  # ems from either end of the name, within which it is held
_TIP = 0.06  # The same, above that body.
_STEEPEST = 0.65  # The greatest slope of a loop's neck.
_LEAST_DROP = 0.2  # ems from two loops down to the centre of mass, so that it does not flip
_OFF_CENTRE = 0.02  # of the span between two loops: how far from midway that centre may be


@dataclass(frozen=True, eq=False, repr=False)
class PendantOptions(gc.Options):
    loops: int = gc.option(
        kinds.Whole(1, 2), "2 at the upper corners, or 1 above the centre of mass.", 2
    )
    hole: float = gc.option(kinds.Number(0.5, 100), "The diameter of the hole in a loop.", 2.2)
    hole_wall: float = gc.option(kinds.Number(0.4, 100), "The material round that hole.", 1.0)
    thickness: float = gc.option(kinds.Number(0.4, 1000), "Of the whole pendant.", 2.0)
    bridge: float = gc.option(kinds.Number(0.2, 1000), "The least width of each joint.", 1.0)


class Pendant(Freestanding):
    """What `pendant` returns. `shape` is its outline, and `loops` has the middle of each hole.

    >>> (left, right) = gc.pendant("Olivia").loops
    """

    STROKE, ROOM, LEAST_SIZE = 0.9, (70, 60), 15
    letters_bear_load = True

    def __init__(
        self,
        artwork: gc.Layout | gc.Shape,
        options: PendantOptions,
        printer: gc.PrintOptions,
        solid: gc.SolidOptions,
    ) -> None:
        super().__init__(artwork, printer, solid)
        self._options = options
        first_baseline = self.join(options.bridge)
        self._ends = _ends(self.ink, first_baseline)
        self._radius = options.hole / 2 + options.hole_wall
        self._clearance = _CLEARANCE * self.ink.em

        mount, self.loops = self._two_loops() if options.loops == 2 else self._one_loop()
        rings = gc.Shape.union(gc.Shape.circle(2 * self._radius).moved(*at) for at in self.loops)
        holes = gc.Shape.union(gc.Shape.circle(options.hole).moved(*at) for at in self.loops)
        self.shape = (mount + rings - holes).painted(solid.color) + self.ink

    def _two_loops(self) -> tuple[gc.Shape, list[tuple[float, float]]]:
        """Return the necks, and the middles of two loops that are level, one beyond each end."""
        centre_x, centre_y = centre_of_mass(self.ink)
        y = max(self._shoulder_height() + 0.75 * self._radius, centre_y + _LEAST_DROP * self.ink.em)
        left, right = self._beyond_ends(y, self._radius + self._clearance)
        feet = [_nearest(end, (x, y)) for end, x in zip(self._ends, (left, right))]
        # A steep neck would read as an ascender, and turn an a into a d.
        left = min(left, feet[0][0] - abs(y - feet[0][1]) / _STEEPEST)
        right = max(right, feet[1][0] + abs(y - feet[1][1]) / _STEEPEST)
        # The loop that is nearer to the centre of mass moves out, to share the weight evenly.
        slack = 2 * _OFF_CENTRE * (right - left)
        left = min(left, 2 * centre_x - right + slack)
        right = max(right, 2 * centre_x - left - slack)
        loops = [(float(left), float(y)), (float(right), float(y))]
        return gc.Shape.union(self._wire([*neck]) for neck in zip(loops, feet)), loops

    def _one_loop(self) -> tuple[gc.Shape, list[tuple[float, float]]]:
        """Return a bar from end to end over the letters, and the middle of the loop on it."""
        (left, _), (right, top) = self.ink.bounds
        away = 1.5 * self._clearance + self._wire_width
        left, right, top = left - away, right + away, top + away
        y = self._shoulder_height() - 0.1 * self.ink.em
        feet = [_nearest(end, (x, y)) for end, x in zip(self._ends, (left, right))]
        corners = [(left, feet[0][1]), (left, top), (right, top), (right, feet[1][1])]
        bar = self._wire(_rounded([feet[0], *corners, feet[1]], 0.2 * self.ink.em))
        x = centre_of_mass(bar + self.ink)[0]
        return bar, [(float(x), float(top + self._wire_width / 2 + self._options.hole / 2))]

    def _shoulder_height(self) -> float:
        """Return the y of the lower of the name's two upper corners, but in its upper half."""
        (left, bottom), (right, top) = self.ink.bounds
        heights = [_nearest(end, (x, top))[1] for end, x in zip(self._ends, (left, right))]
        return float(max(min(heights), 0.45 * bottom + 0.55 * top))

    def _beyond_ends(self, y: float, distance: float) -> tuple[float, float]:
        """Return the x on either side that is this far from the ink, and over none of it."""
        outline = shapely.segmentize(shapely.geometry.shape(self.ink), distance / 8)
        xs, ys = shapely.get_coordinates(outline).T
        is_near = np.abs(ys - y) < distance
        reach = np.sqrt(distance**2 - (ys[is_near] - y) ** 2)
        left = np.min(xs[is_near] - reach, initial=xs.min() - self._radius)
        right = np.max(xs[is_near] + reach, initial=xs.max() + self._radius)
        return float(left), float(right)

    @property
    def _wire_width(self) -> float:
        """The width of a neck or the bar, each of which bears the pull of the chain."""
        return max(1.2 * self._options.bridge, 0.04 * self.ink.em)

    def _wire(self, points: list[tuple[float, float]]) -> gc.Shape:
        return gc.Shape(shapely.LineString(points).buffer(self._wire_width / 2))

    def build(self) -> gc.Mesh:
        return self.stacked(self.shape, self._options.thickness)

    def drawing(self) -> gc.Drawing:
        """Return its outline and its holes, to cut."""
        return gc.Drawing({"cut": self.shape})

    def widths(self) -> dict[str, float]:
        return {"walls": self._options.hole_wall, "bridges": self._wire_width}


def _ends(ink: gc.Shape, first_baseline: float | None) -> list[shapely.Geometry]:
    """Return the strong parts of the leftmost and the rightmost letter of the first line.

    Above the body of the writing only the outermost tips count, such as a Z's. A neck that reached
    farther in would hang on an accent, or turn the top of a J into that of a T.
    """
    cores, _ = strong_parts(ink)
    left, bottom, right, top = cores.bounds
    low, high = (bottom + top) / 2, top
    if first_baseline is not None and first_baseline + _BODY[0] * ink.em < top:
        low, high = first_baseline + np.array(_BODY) * ink.em
    line = cores & shapely.box(left, low, right, top)
    left, _, right, _ = line.bounds
    reach, tip = _END * ink.em, _TIP * ink.em
    windows = [
        shapely.box(x - reach, low, x + reach, high) | shapely.box(x - tip, low, x + tip, top)
        for x in (left, right)
    ]
    return [line & window for window in windows]


def _nearest(area: shapely.Geometry, point: tuple[float, float]) -> tuple[float, float]:
    x, y = shapely.shortest_line(shapely.Point(point), area).coords[1]
    return x, y


def _rounded(path: list[tuple[float, float]], reach: float) -> list[tuple[float, float]]:
    """Return a path with each corner replaced by a parabola that starts up to `reach` from it."""
    points = np.array(path)
    t = np.linspace(0, 1, 12)[:, None]
    rounded = [path[0]]
    for before, corner, after in zip(points, points[1:], points[2:]):
        legs = np.array([before, after]) - corner
        lengths = np.linalg.norm(legs, axis=1, keepdims=True)
        back, ahead = legs * reach / np.maximum(lengths, 2 * reach)
        rounded += map(tuple, corner + (1 - t) ** 2 * back + t**2 * ahead)
    return [*rounded, path[-1]]


@gc.product(
    omit=OMITTED_IF_FLAT,
    defaults={"font": "Pacifico", "size": 20, "align": "center", "color": "gold"},
)
def pendant(
    text: gc.Artwork,
    *,
    options: PendantOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Pendant:
    """Make a name for a chain, to print or to cut with a laser.

    It lies on z = 0. It hangs level, and its weight keeps it from flipping.

    >>> gc.pendant("Olivia").save("olivia.stl")

    examples:
      glyphcast pendant "Olivia" -o olivia.stl
      glyphcast pendant "Noah" --loops 1 --hole 3 --kerf 0.1 -o noah.svg
    """
    artwork = text if isinstance(text, gc.Shape) else lettering.lay_out(text)
    return Pendant(artwork, options, printer, solid)
