"""What toppers, pendants and nameplates share: letters that have no plate behind them."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
import shapely
from numpy.typing import NDArray

import glyphcast as gc

_Floats = NDArray[np.float64]

OMITTED = ("anchor", "depth", "units", "materials", *gc.SolidOptions.FORMS)
"""The options of text and solids that mean nothing for these products."""
OMITTED_IF_FLAT = (*OMITTED, "centerline", "tab_size")
"""Those that mean nothing for letters that are moved together and cut out."""

_SIZE_KEYWORDS = ("size", "cap_height", "fit", "ink_width", "ink_height")


class Freestanding(gc.Piece):
    """A piece whose letters bear its load. They are centred in X, with a baseline on y = 0."""

    STROKE: ClassVar[float]
    """Thinner strokes are thickened to this many millimetres."""
    ROOM: ClassVar[tuple[float, float]]
    """A text of no given size shrinks to fit this."""
    LEAST_SIZE: ClassVar[float]
    """It shrinks no further than to this size."""

    def __init__(
        self, artwork: gc.Layout | gc.Shape, printer: gc.PrintOptions, solid: gc.SolidOptions
    ) -> None:
        self.nozzle, self.slicer = printer.nozzle, printer.slicer
        self.solid_options = solid
        self.artwork = gc.sturdy(artwork, self.STROKE, self.ROOM, self.LEAST_SIZE)
        self.layout = self.artwork if isinstance(self.artwork, gc.Layout) else None
        self.layouts = [self.layout] if self.layout else []
        self.ink = gc.Shape()
        """The letters, once they are placed."""

    def join(self, bridge: float) -> float | None:
        """Set `ink` to the letters in one piece, and return the y of their first baseline, if any.

        The last baseline lies on y = 0, or else the bottom of the ink.
        """
        joined = gc.joined(self.artwork, bridge, **self.solid_options.facets)
        shrinkage = self._as_large_as_asked(joined.shape).em / joined.shape.em
        if shrinkage < 0.995:  # The joints will shrink too, so they start wider.
            joined = gc.joined(self.artwork, bridge / shrinkage, **self.solid_options.facets)
        is_in_lines = self.layout and not self.layout.vertical
        bottom, top = joined.shape.bounds[:, 1]
        # A blank line has a baseline too, which lies beyond the ink.
        reach = 0.6 * joined.shape.em
        baselines = [y for y in joined.baselines if is_in_lines and bottom - reach < y < top]
        last = min(baselines, default=bottom)
        # The font's own strokes may meet in a point, which would not bear the load either.
        neck = min(0.95 * min(self.STROKE, bridge), 0.8 * joined.stroke)
        self.place(joined.shape.joined(bridge, neck), last)
        if not baselines:
            return None
        return float((max(baselines) - last) * self.ink.em / joined.shape.em)

    def place(self, letters: gc.Shape, baseline: float) -> None:
        """Set `ink` to the letters, in their colour and their place, and as large as was asked."""
        letters = letters.moved(-letters.bounds[:, 0].mean(), -baseline)
        letters = self._as_large_as_asked(letters)
        color = self.solid_options.color
        parts = (part.painted(part.colors[0] or color) for part in letters.by_color())
        self.ink = gc.Shape.union(parts)

    def _as_large_as_asked(self, letters: gc.Shape) -> gc.Shape:
        """Return the letters at any given `ink_width` and `ink_height`, which joining upsets."""
        if not (self.layout and self.layout.block.sized_by_ink):
            return letters
        return letters.fitted(self.layout.block.ink_width, self.layout.block.ink_height)

    def stacked(self, shape: gc.Shape, thickness: float, *under: gc.Layer, z: float = 0) -> gc.Mesh:
        """Return a shape as a solid that starts at `z`, with any bevel, and any other layers."""
        solid = self.solid_options
        face = gc.Layer(shape, thickness, z=z, bevel=solid.whole_bevel)
        return gc.stack(*under, face, flat_walls=solid.flat_walls)

    def letters(self) -> gc.Shape:
        return self.ink

    @property
    def _size_was_left_open(self) -> bool:
        return bool(self.layout and set(self.layout.block.given).isdisjoint(_SIZE_KEYWORDS))

    def enlarged(self, growth: float) -> dict[str, Any]:
        if self._size_was_left_open:  # The text may be smaller than the default size says.
            return {"size": self.rounded_up(self.ink.em * growth)}
        return super().enlarged(growth)

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        if kind == "bridges":
            yield {"bridge": max(round(2 * self.nozzle, 3), 1.2)}
        yield from super().remedies(kind, width)

    def report(self) -> list[gc.Finding]:
        """Return the thin places, and a finding if a text of no given size could not fit."""
        findings = super().report()
        width = np.ptp(self.ink.bounds[:, 0])
        if self._size_was_left_open and width > 1.25 * self.ROOM[0]:
            problem = f"the text is {width:.0f} mm wide, since smaller letters would be too weak."
            advice = "Break it into more lines, or give a size."
            findings.append(gc.Finding("width", 0, problem, otherwise=advice))
        return findings


def edges_of(rings: Sequence[_Floats]) -> tuple[_Floats, _Floats]:
    """Return the points at which each edge of some rings starts and ends."""
    ends = [part for ring in rings for part in (ring[1:], ring[:1])]
    return np.concatenate(rings), np.concatenate(ends)


def centre_of_mass(shape: gc.Shape) -> _Floats:
    """Return the x and y on which a flat piece of this shape balances."""
    # Each edge makes a triangle with the origin, whose signed area is its weight.
    starts, ends = edges_of(shape.polygons)
    areas = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
    centre: _Floats = np.average((starts + ends) / 3, axis=0, weights=areas)
    return centre


def strong_parts(ink: gc.Shape) -> tuple[shapely.MultiPolygon, float]:
    """Return the cores of the thick strokes, and the radius of ink that lies round all of them.

    Hairlines have no core. Dots and accents are left out: their cores are short, and lie above or
    below the body of the writing.
    """
    radius = 0.3 * gc.stroke_width(ink)
    outlines = [part.polygons for part in ink.split()]
    coarse = shapely.simplify(
        shapely.multipolygons([_polygon(rings) for rings in outlines]),
        radius / 20,
        preserve_topology=False,
    )
    cores = shapely.get_parts(coarse.buffer(-radius, join_style="mitre", mitre_limit=4))
    left, bottom, right, top = shapely.bounds(cores).T
    lengths = np.maximum(right - left, top - bottom)
    is_long = lengths >= min(0.28 * ink.em, lengths.max())
    is_in_body = (top > 0) & (bottom < 0.3 * ink.em)
    return shapely.multipolygons(shapely.orient_polygons(cores[is_long | is_in_body])), radius


def _polygon(rings: list[_Floats]) -> shapely.Polygon:
    """Return the rings of one piece as a polygon. The outer ring reaches farthest left."""
    outer, *holes = sorted(rings, key=lambda ring: ring[:, 0].min())
    return shapely.Polygon(outer, holes)
