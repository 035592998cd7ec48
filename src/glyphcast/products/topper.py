"""Cake toppers: joined letters on sticks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast import kinds
from glyphcast.products.freestanding import OMITTED, Freestanding, centre_of_mass, strong_parts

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

    STROKE, ROOM, LEAST_SIZE = 1.6, (150, 110), 18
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
        shoulder = max(y - radius - 1.5 * (half - neck), point)
        right = [(min(0.4, half / 2), tip), (half, point), (half, shoulder), (neck, y)]
        left = [(-across, up) for across, up in reversed(right)]
        return (gc.Shape(right + left) + gc.Shape.circle(2 * neck).moved(0, y)).moved(x)

    def build(self) -> gc.Mesh:
        return self.stacked(self.shape, self._options.thickness)

    def drawing(self) -> gc.Drawing:
        """Return its outline, to cut."""
        return gc.Drawing({"cut": self.shape})


def _seats(
    ink: gc.Shape, cores: gc.Shape, radius: float, options: TopperOptions
) -> list[tuple[float, float]]:
    """Return the point in a thick stroke at which each stick ends, from left to right."""
    xs = np.linspace(*cores.bounds[:, 0], _PLACES + 2)[1:-1]
    ys = _underside(cores, xs)
    width = np.ptp(ink.bounds[:, 0])

    # A stick that climbs among the letters reads as a stem, one that grazes other ink on its way
    # up blots it, and one on a descender has a long lever. Each is measured in ems.
    beside = np.abs(xs[:, None] - xs) <= 0.7 * options.stick_width
    lowest_ink = np.where(beside, _underside(ink, xs), np.inf).min(axis=1)
    climb = np.maximum(ys - radius, 0) / ink.em
    grazing = np.maximum(np.nan_to_num(ys - radius - np.minimum(lowest_ink, 1e9)), 0) / ink.em
    hanging = np.maximum(-ys, 0) / ink.em
    flaws = np.where(
        np.isfinite(ys), 1.5 * climb + 2 * np.minimum(grazing, 9) + hanging / 3, np.inf
    )

    centre = centre_of_mass(ink)[0]
    for count in range(options.sticks or 2, 0, -1):
        chosen = _spread(xs - centre, flaws, count, width, _PITCH * options.stick_width)
        if chosen:
            break
    if options.sticks and count < options.sticks:
        message = f"there is no room for {options.sticks} sticks. Give {count}, or a larger size."
        raise gc.OptionError(message, option="sticks")
    return [(float(xs[nth]), float(ys[nth])) for nth in sorted(chosen)]


def _spread(
    xs: NDArray[np.float64], flaws: NDArray[np.float64], count: int, width: float, pitch: float
) -> list[int]:
    """Return the best places for so many sticks, or none if there is no room.

    `xs` are measured from the centre of mass. As many sticks lie to its left as to its right.
    """
    span = width * min(_SPREAD * (count - 1) ** 0.4, 0.9)
    ideals = (np.arange(count) - (count - 1) / 2) * span / max(count - 1, 1)
    chosen = []
    for ideal in sorted(ideals, key=abs, reverse=True):
        # A stick under the middle must be close to it, since it may bear the topper alone.
        cost = flaws + np.abs(xs - ideal) / width * (1 if ideal else 6)
        if ideal:
            cost[xs * np.sign(ideal) < max(0.3 * abs(ideal), pitch / 4)] = np.inf
        best = int(cost.argmin())
        if np.isinf(cost[best]):
            return []
        chosen.append(best)
        flaws = np.where(np.abs(xs - xs[best]) < pitch, np.inf, flaws)
    return chosen


def _underside(shape: gc.Shape, xs: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the shape's lowest y at each x, or infinity where it has none."""
    starts = np.concatenate(shape.polygons)
    ends = np.concatenate([np.roll(ring, -1, axis=0) for ring in shape.polygons])
    edges, columns = np.nonzero((starts[:, :1] <= xs) & (xs < ends[:, :1]))
    run, rise = (ends - starts)[edges].T
    crossings = starts[edges, 1] + (xs[columns] - starts[edges, 0]) * rise / run
    lowest = np.full(len(xs), np.inf)
    np.minimum.at(lowest, columns, crossings)
    return lowest


@gc.product(
    omit=OMITTED,
    defaults={"font": "Dancing Script Bold", "size": 80, "align": "center", "color": "gold"},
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

    It lies on z = 0, with its sticks toward -Y. With no size, it is at most 150 mm wide.

    >>> gc.topper("Happy\nBirthday").save("topper.stl")

    examples:
      glyphcast topper "Mia & Tom" -o topper.stl
      glyphcast topper "Happy\nBirthday" --font Pacifico --ink-width 120 --kerf 0.15 -o topper.svg
      glyphcast topper "40" --sticks 1 --stick-length 90 -o forty.3mf
    """
    artwork = text if isinstance(text, gc.Shape) else lettering.lay_out(text)
    return Topper(artwork, options, printer, solid)
