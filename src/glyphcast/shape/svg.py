"""An SVG as a shape: the areas that show once it is painted, in their colours."""

from typing import TYPE_CHECKING

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, Points
from glyphcast.core.color import BLACK, Color
from glyphcast.geometry.region import section, union
from glyphcast.io import svg_in
from glyphcast.io.svg_in.artwork import Artwork, Figure, Fill, Group
from glyphcast.io.svg_in.document import UnreadableError
from glyphcast.io.svg_in.paint import faded
from glyphcast.io.svg_in.path_data import Subpath
from glyphcast.shape import lineage
from glyphcast.shape.area import Area, ScatteredArea
from glyphcast.shape.beziers import flattened
from glyphcast.shape.lineage import Lineage
from glyphcast.shape.painting import Painting, Patch
from glyphcast.shape.roundness import TOLERANCE
from glyphcast.shape.svg_coats import Coat, blended, clipped, showing

if TYPE_CHECKING:
    from glyphcast.shape.shape import Shape

_TRACED_SIDE = 1024  # pixels
_TRACED_COLORS = 8


def painted_svg(data: bytes, label: str) -> "Shape":
    """Return what an SVG draws, in its own units and place, with Y up."""
    from glyphcast.shape.shape import Content, Shape

    return Shape._of(Content(*read_svg(data, label)))


def read_svg(data: bytes, label: str, as_plate: bool = False) -> tuple[Painting, Lineage]:
    """Return what an SVG draws and its curves, or the plate that it stands for."""
    with svg_in.opened(data, label) as artwork:
        artwork.refuse_text()
        painter = Painter(artwork)
        if as_plate:
            from glyphcast.shape.svg_plate import plate

            painting = Painting(Area(plate(painter)))
        else:
            painting = _painting(painter.solid(artwork.group))
        if not painting.whole:
            raise UnreadableError("encloses no area. Give a shape in it a fill or a stroke.")
        return painting, painter.lineage()


class Painter:
    """Turns a drawing's curves into areas, and remembers the curves."""

    def __init__(self, artwork: Artwork) -> None:
        self.artwork = artwork
        page = artwork.page or artwork.extent()
        size = max(page.width, page.height) * artwork.scale
        # A drawing's units are often arbitrary, so its size bounds how finely it is flattened.
        self.tolerance = min(max(TOLERANCE, size / 20_000), size / 1000)
        self._cubics: list[Points] = []
        self._sag = 0.0
        self._polygons: dict[int, tuple[Subpath, Floats]] = {}  # by the outline's identity
        # One call for the whole drawing is much faster than one for each figure.
        self._flatten(artwork.group.outlines())

    def _flatten(self, outlines: list[Subpath]) -> None:
        """Make a polygon for each outline that has none yet."""
        new = [outline for outline in outlines if id(outline) not in self._polygons]
        contours = [outline.ring() for outline in new]
        polygons, _, sag = flattened(contours, self.tolerance)
        self._polygons |= {id(pair[0]): pair for pair in zip(new, polygons)}
        self._cubics += contours
        self._sag = max(self._sag, sag)

    def lineage(self) -> Lineage:
        """Return the curves of every area that has been made."""
        if not self._cubics:
            return ()
        return lineage.of_cubics(np.concatenate(self._cubics), self._sag)

    def area(self, fill: Fill) -> CrossSection:
        """Return what a fill covers."""
        self._flatten(fill.outlines)
        polygons = [self._polygons[id(outline)][1] for outline in fill.outlines]
        return CrossSection.even_odd(polygons) if fill.even_odd else section(polygons)

    def solid(self, group: Group) -> list[Coat]:
        """Return, as opaque coats, what is at least half as opaque as the most opaque paint."""
        if self.artwork.needs_pixels:
            return self._traced()
        coats = blended(self._coats(group))
        if any(color.alpha < 1 for color, _ in coats):
            coats = showing(coats)
        least = max((color.alpha for color, _ in coats), default=0) / 2 - 1e-6
        return [
            Coat(color._replace(alpha=1.0), area) for color, area in coats if color.alpha >= least
        ]

    def _coats(self, member: Figure | Group) -> list[Coat]:
        """Return coats in paint order, through which those below show if they are not opaque."""
        if isinstance(member, Figure):
            fills = (member.fill, member.stroke)[:: -1 if member.stroke_first else 1]
            coats = [Coat(fill.color, self.area(fill)) for fill in fills if fill]
            return [coat for coat in coats if not coat.area.is_empty()]
        coats = [coat for child in member.members for coat in self._coats(child)]
        if member.clip is not None:
            coats = clipped(coats, union([area for _, area in self._coats(member.clip)]))
        if member.mask is None and member.opacity == 1:
            return coats
        coats = showing(blended(coats))
        if member.mask is not None:
            coats = [
                Coat(faded(color, strength), area)
                for shade, window in showing(blended(self._coats(member.mask)))
                if (strength := shade.alpha * (1 if member.masks_by_alpha else _luminance(shade)))
                for color, area in clipped(coats, window)
            ]
        return [Coat(faded(color, member.opacity), area) for color, area in coats]

    def _traced(self) -> list[Coat]:
        """Return a rendering of the whole drawing, traced in its main colours."""
        from glyphcast.geometry.color_trace import traced_colors

        pixels, (left, top, pixel) = svg_in.rendered(self.artwork, _TRACED_SIDE)
        matrix = [[pixel, 0, left], [0, pixel, top - pixel * len(pixels)]]
        areas = traced_colors(pixels, _TRACED_COLORS, keep_shading=True)
        return [Coat(color, area.transform(matrix)) for color, area in areas.items()]


def _luminance(color: Color) -> float:
    return round(0.2125 * color.red + 0.7154 * color.green + 0.0721 * color.blue, 6)


def _painting(coats: list[Coat]) -> Painting:
    """Return opaque coats as a painting. One that is all black, the default, is unpainted."""
    whole = ScatteredArea.covering([area for _, area in coats])
    colors = {color for color, _ in coats}
    if len(colors) < 2:
        return Painting(whole, next(iter(colors - {BLACK}), None))
    return Painting(whole, [Patch(color, Area(area)) for color, area in showing(coats)])
