"""What is to be built, as placed shapes: a text, or a ready outline."""

from dataclasses import dataclass, replace

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.cache import Cache
from glyphcast.core.color import Color
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.place import Placed, Silhouette, place, split
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.io.records import Drawing
from glyphcast.text.layout import Layout


@dataclass(frozen=True, eq=False, repr=False)
class PlacedArtwork:
    placed: Placed
    size: float
    bounds: list[float]  # left, bottom, right and top of the block, in ems
    depths: list[float | None]  # of each style; None for the whole text's
    colors: list[Color | None]
    layered: bool  # may a shape have colours of its own?
    store: Cache
    layout: Layout | None = None

    @classmethod
    def of(cls, source: Layout | Drawing, solid: SolidOptions) -> "PlacedArtwork":
        return (
            cls.of_layout(source, solid) if isinstance(source, Layout) else cls.of_drawing(source)
        )

    @classmethod
    def of_layout(cls, layout: Layout, solid: SolidOptions) -> "PlacedArtwork":
        styles = layout.styles
        return cls(
            place(layout, solid.quality, solid.color),
            layout.size,
            [edge / layout.size for edge in layout.bounds.ravel().tolist()],
            [style.depth for style in styles],
            [style.color for style in styles],
            any(style.font.has_color for style in styles),
            layout.font.cache,
            layout,
        )

    @classmethod
    def of_drawing(cls, drawing: Drawing) -> "PlacedArtwork":
        """Each figure stands for a letter, and the shorter side of their box for the em."""
        figures, bounds = drawing.figures, drawing.bounds
        size = float(np.ptp(bounds, axis=0).min()) or 1.0
        polygons = [[(ring - bounds[0]) * (GRID / size) for ring in f.polygons] for f in figures]
        colors = list(dict.fromkeys(figure.color for figure in figures)) or [None]
        styles = np.array([colors.index(figure.color) for figure in figures], np.intp)
        origins = np.full(len(figures), complex(*bounds[0]) * (GRID / size))
        nth = np.arange(len(figures))
        placed = Placed.of(split(Rings.of(polygons)), nth, origins, nth, nth, styles)
        depths: list[float | None] = [None] * len(colors)
        block = (bounds.ravel() / size).tolist()
        return cls(placed, size, block, depths, colors, False, Cache())

    @property
    def sized_by(self) -> tuple[str, float]:
        """The option that set the size, and its value: what a message should speak of."""
        ratio = self.layout.cap_ratio if self.layout else 0
        return ("cap_height", self.size * ratio) if ratio else ("size", self.size)

    def with_gaps_closed(self, radius: float) -> "PlacedArtwork":
        """For a warp that may move a wall by so many grid units, and so close a narrower gap."""

        def closed(shape: Silhouette) -> Silhouette:
            result = (shape.core or shape).with_offsets(shape.offsets._replace(closing=radius))
            result.layers = shape.layers
            return result

        old = self.placed
        shapes = self.store.fetch(
            ("closed", radius), old.shapes, lambda new: list(map(closed, new))
        )
        placed = Placed.of(shapes, old.which, old.origins, old.glyphs, old.clusters, old.styles)
        return replace(self, placed=placed)

    @property
    def baselines(self) -> Floats:
        """(n,) The y of the baseline under each shape, in grid units. A column has none: 0."""
        layout = self.layout
        if layout is None or layout.vertical:
            return np.zeros(len(self.placed.which))
        return layout.baselines[layout.glyph_lines[self.placed.glyphs]] * (GRID / self.size)
