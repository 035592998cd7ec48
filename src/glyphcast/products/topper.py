"""Cake toppers: joined letters on sticks."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast import kinds
from glyphcast.products.freestanding import (
    OMITTED_IF_FLAT,
    Freestanding,
    centre_of_mass,
    edges_of,
    strong_parts,
)

_Floats = NDArray[np.float64]

_PLACES = 300  # that are tried for a stick, across the text
_SPREAD = 0.55  # of the text's width, between two sticks
_PITCH = 2.0  # The least distance between the middles of two sticks, in their widths.


@dataclass(frozen=True, eq=False, repr=False)
class TopperOptions(gc.Options):
    sticks: int | None = gc.option(
        kinds.Whole(1, 12), "How many sticks.", unset="2, or 1 under a narrow text"
    )
    stick_length: float = gc.option(
        kinds.Number(5, 1000), "How far they reach below the lowest letter.", 70.0
    )
    stick_width: float = gc.option(kinds.Number(1, 100), "Of each stick.", 5.0)
    thickness: float = gc.option(kinds.Number(0.4, 1000), "Of the whole topper.", 3.0)
    bridge: float = gc.option(kinds.Number(0.2, 1000), "The least width of each joint.", 1.6)


class Topper(Freestanding):
    """What `topper` returns. `shape` is its outline, and `sticks` has the x of each stick.

    >>> len(gc.topper("Mia & Tom").sticks)
    2
    """

    STROKE, ROOM, LEAST_SIZE = 1.6, (145, 150), 18
    letters_bear_load = True

    def __init__(
        self,
        artwork: gc.Layout | gc.Shape,
        options: TopperOptions,
        printer: gc.PrintOptions,
        solid: gc.SolidOptions,
    ) -> None:
        super().__init__(artwork, printer, solid)
        self._options = options
        self.join(options.bridge)
        cores, radius = strong_parts(self.ink)
        seats = _seats(self.ink, cores, radius, options)
        self.sticks = [x for x, _ in seats]
        sticks = gc.Shape.union(self._stick(x, y, radius) for x, y in seats)
        self.shape = sticks.painted(solid.color) + self.ink

    def _stick(self, x: float, y: float, radius: float) -> gc.Shape:
        """Return a pointed stick whose top narrows into the stroke at this point."""
        half, length = self._options.stick_width / 2, self._options.stick_length
        neck = min(half, max(radius, self._options.bridge / 2))
        bottom = self.ink.bounds[0, 1]
        tip = bottom - length
        point = tip + min(3 * half, length / 2)
        shoulder = max(y - radius - (half - neck) / 2, point)
        right = [(min(0.4, half / 2), tip), (half, point), (half, shoulder), (neck, y)]
        left = [(-across, up) for across, up in reversed(right)]
        return (gc.Shape(right + left) + gc.Shape.circle(2 * neck).moved(0, y)).moved(x)

    def build(self) -> gc.Mesh:
        return self.stacked(self.shape, self._options.thickness)

    def drawing(self) -> gc.Drawing:
        """Return its outline, to cut."""
        return gc.Drawing({"cut": self.shape})


def _seats(
    ink: gc.Shape, cores: shapely.MultiPolygon, radius: float, options: TopperOptions
) -> list[tuple[float, float]]:
    """Return the point in a thick stroke at which each stick ends, from left to right."""
    left, _, right, _ = cores.bounds
    xs = np.linspace(left, right, _PLACES + 2)[1:-1]
    rings = shapely.get_rings(shapely.get_parts(cores))
    ys, _ = _lowest_stroke([shapely.get_coordinates(ring) for ring in rings], xs)
    has_core = np.isfinite(ys)
    flaws = np.where(has_core, _flaws(ink, xs, np.where(has_core, ys - radius, 0), options), np.inf)

    width = np.ptp(ink.bounds[:, 0])
    centre = centre_of_mass(ink)[0]
    for count in range(options.sticks or 2, 0, -1):
        chosen = _spread(xs - centre, flaws, count, width, _PITCH * options.stick_width)
        if chosen:
            break
    if options.sticks and count < options.sticks:
        message = f"there is no room for {options.sticks} sticks. Give {count}, or a larger size."
        raise gc.OptionError(message, option="sticks")
    return [(float(xs[nth]), float(ys[nth])) for nth in sorted(chosen)]


def _flaws(ink: gc.Shape, xs: _Floats, ys: _Floats, options: TopperOptions) -> _Floats:
    """Return how bad it is for a stick to meet the letters at each of these points.

    A stick moves by about an eighth of the text's width to avoid a flaw of 0.2.
    """
    across = np.array([-0.7, -0.35, 0, 0.35, 0.7]) * options.stick_width
    beside = np.minimum(xs.searchsorted(xs[:, None] + across), len(xs) - 1)
    bottoms, heights = _lowest_stroke(ink.polygons, xs)
    # A stick that climbs among the letters reads as one of them.
    climb = np.maximum(ys, 0) / ink.em
    # One that grazes other ink on its way up blots it.
    grazing = np.maximum(ys - bottoms[beside].min(axis=1), 0) / ink.em
    # One on a descender has a long lever.
    hanging = np.maximum(-ys, 0) / ink.em
    # One that continues a stem turns an a into a q.
    is_stem = heights[beside[:, 1:-1]].max(axis=1) > 0.22 * ink.em
    flaws: _Floats = 1.5 * climb + 2 * grazing + hanging / 3 + 0.2 * is_stem
    return flaws


def _spread(xs: _Floats, flaws: _Floats, count: int, width: float, pitch: float) -> list[int]:
    """Return the best places for so many sticks, or none if there is no room.

    `xs` are measured from the centre of mass. As many sticks lie to its left as to its right.
    """
    span = width * min(_SPREAD * (count - 1) ** 0.4, 0.9)
    ideals = (np.arange(count) - (count - 1) / 2) * span / max(count - 1, 1)
    chosen = []
    for ideal in sorted(ideals, key=abs, reverse=True):
        # A stick under the middle must be close to it, since it may bear the topper alone.
        astray = np.abs(xs - ideal) / width
        cost = flaws + astray * (0.5 if ideal else 6) + 8 * astray**2
        if ideal:
            cost[xs * np.sign(ideal) < max(0.3 * abs(ideal), pitch / 4)] = np.inf
        best = int(cost.argmin())
        if np.isinf(cost[best]):
            return []
        chosen.append(best)
        flaws = np.where(np.abs(xs - xs[best]) < pitch, np.inf, flaws)
    return chosen


def _lowest_stroke(rings: list[_Floats], xs: _Floats) -> tuple[_Floats, _Floats]:
    """Return the y at which ink begins at each x, or infinity, and how far up that ink runs."""
    starts, ends = edges_of(rings)
    firsts, lasts = xs.searchsorted(starts[:, 0]), xs.searchsorted(ends[:, 0])
    counts = np.abs(lasts - firsts)
    edges = np.repeat(np.arange(len(starts)), counts)
    nth = np.arange(len(edges)) - (counts.cumsum() - counts)[edges]
    columns = np.minimum(firsts, lasts)[edges] + nth
    run, rise = (ends - starts)[edges].T
    ys = starts[edges, 1] + (xs[columns] - starts[edges, 0]) * rise / run
    # The underside of ink runs to the right, and its top to the left.
    bottoms, tops = np.full((2, len(xs)), np.inf)
    np.minimum.at(bottoms, columns[run > 0], ys[run > 0])
    np.minimum.at(tops, columns[run < 0], ys[run < 0])
    return bottoms, np.subtract(tops, bottoms, out=np.zeros(len(xs)), where=np.isfinite(tops))


@gc.product(
    omit=OMITTED_IF_FLAT,
    defaults={"font": "Pacifico", "size": 70, "align": "center", "color": "gold"},
)
def topper(
    text: gc.Artwork,
    *,
    options: TopperOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Topper:
    r"""Make a cake topper, to print or to cut with a laser.

    It lies on z = 0, with its sticks toward -Y. With no size, it is up to about 150 mm wide.

    >>> gc.topper("Happy\nBirthday").save("topper.stl")

    examples:
      glyphcast topper "Mia & Tom" -o topper.stl
      glyphcast topper "Happy\nBirthday" --font Fredoka --ink-width 120 --kerf 0.15 -o topper.svg
      glyphcast topper "40" --sticks 1 --stick-length 90 -o forty.3mf
    """
    artwork = text if isinstance(text, gc.Shape) else lettering.lay_out(text)
    return Topper(artwork, options, printer, solid)
