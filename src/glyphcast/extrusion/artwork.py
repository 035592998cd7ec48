"""What is to be built, as placed shapes: a text, or a Shape."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, as_points
from glyphcast.core.cache import Cache
from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import Words
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.place import Placed, Silhouette, place, split, with_backgrounds
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span, Text

Artwork = Text | Layout | Shape
"""What can be extruded, drawn or put on a piece: text, a Layout or a Shape."""

_LONGEST_PIECE = 256  # ems. Farther from its origin, float32 would merge a piece's grid points.
_SWELLING_QUALITY = 96  # A balloon's rim is drawn afresh, and a mirror would show coarser facets.


class ArtworkKind(Words):
    """Text, or from Python also spans, a Layout or a Shape."""

    expects = "text, a Layout or a Shape"
    metavar = "TEXT"
    annotation = "Artwork"

    def check(self, value: Any) -> Any:
        if not isinstance(value, str | Span | list | tuple | Layout | Shape):
            raise TypeError
        return value

    def parse(self, typed: str) -> str:
        return typed.replace("\\n", "\n")


@dataclass(frozen=True, eq=False, repr=False)
class PlacedArtwork:
    """Artwork as silhouettes in their places, with the depth and the colour of each style."""

    placed: Placed
    size: float
    bounds: list[float]  # left, bottom, right and top of the block, in ems
    depths: list[float | None]  # of each style; None for the whole text's
    colors: list[Color | None]
    layered: bool  # whether a silhouette may have colours of its own
    store: Cache
    layout: Layout | None = None
    shape: Shape | None = None  # It has this or a layout, whichever it was made from.
    backgrounds: int = 0  # how many styles, at the end, are the colours of spans' backgrounds

    @classmethod
    def of(
        cls, source: Layout | Shape, solid: SolidOptions, is_bent: bool = False
    ) -> "PlacedArtwork":
        """Return the artwork. If it `is_bent` later, some of the tolerance is left for that."""
        if isinstance(source, Layout):
            return cls.of_layout(source, solid, is_bent)
        return cls.of_shape(source, solid)

    @classmethod
    def of_layout(
        cls, layout: Layout, solid: SolidOptions, is_bent: bool = False
    ) -> "PlacedArtwork":
        styles = layout.styles
        quality = max(solid.quality, _SWELLING_QUALITY) if solid.inflate else solid.quality
        placed = place(layout, quality, solid.color, solid.tolerance_at(layout.size, is_bent))
        placed, backgrounds = with_backgrounds(placed, layout)
        return cls(
            placed,
            layout.size,
            [edge / layout.size for edge in layout.bounds.ravel().tolist()],
            [style.depth for style in styles] + [None] * len(backgrounds),
            [*(style.color for style in styles), *backgrounds],
            any(style.font.has_color for style in styles),
            layout.font.cache,
            layout,
            backgrounds=len(backgrounds),
        )

    @classmethod
    def of_shape(cls, shape: Shape, solid: SolidOptions) -> "PlacedArtwork":
        """Return the shape with each of its separate pieces as a letter."""
        pieces = shape.split()
        boxes = np.array([piece.bounds for piece in pieces]).reshape(-1, 2, 2)
        longest = float((boxes[:, 1] - boxes[:, 0]).max(initial=0))
        size = max(shape.em, longest / _LONGEST_PIECE, solid.tube or 0) or 1.0
        to_grid = GRID / size
        colors = list(shape.colors) or [None]
        own_colors = [piece.colors for piece in pieces]
        styles = np.array([colors.index(own[0]) for own in own_colors], np.intp)

        corners = boxes[:, 0]
        silhouettes = _silhouettes(pieces, corners, to_grid)
        for piece, own, silhouette, corner in zip(pieces, own_colors, silhouettes, corners):
            if len(own) > 1:
                layers = _silhouettes(piece.by_color(), [corner] * len(own), to_grid)
                paints: list[Any] = [color or solid.color for color in own]
                silhouette.layers = tuple(zip(paints, layers))

        nth = np.arange(len(pieces))
        return cls(
            Placed.of(silhouettes, nth, as_points(corners) * to_grid, nth, nth, styles),
            size,
            (shape.bounds.ravel() / size).tolist(),
            [None] * len(colors),
            colors,
            any(silhouette.layers for silhouette in silhouettes),
            Cache(),
            shape=shape,
        )

    def refuse_backgrounds(self, job: str) -> None:
        """Raise OptionError if a span has a background, which this job has no way to show."""
        if self.backgrounds:
            message = f"a span's background cannot be {job}. Leave it out, or use extrude."
            raise OptionError(message, option="background")

    @property
    def sized_by(self) -> tuple[str, float]:
        """The option that set the size, and its value: what a message should speak of."""
        for name in ("ink_width", "ink_height"):
            if self.layout and (length := getattr(self.layout.block, name)):
                return name, length
        ratio = self.layout.cap_ratio if self.layout else 0
        return ("cap_height", self.size * ratio) if ratio else ("size", self.size)

    def with_gaps_closed(self, radius: float) -> "PlacedArtwork":
        """Return the artwork with its narrow gaps filled, for a warp that would close them.

        `radius` is how far the warp may move a wall, in grid units.
        """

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
        """The y of the baseline under each silhouette, in grid units, or 0 where there is none."""
        layout = self.layout
        if layout is None or layout.vertical:
            return np.zeros(len(self.placed.which))
        return layout.baselines[layout.glyph_lines[self.placed.glyphs]] * (GRID / self.size)


def _silhouettes(shapes: list[Shape], origins: Iterable[Floats], scale: float) -> list[Silhouette]:
    """Return each shape about its own origin, in grid units."""
    polygons = [
        [(ring - origin) * scale for ring in shape.polygons]
        for shape, origin in zip(shapes, origins)
    ]
    return split(Rings.of(polygons))
