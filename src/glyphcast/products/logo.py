"""A ring logo: as a picture, as outlines, or as a solid badge."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import glyphcast as gc
from glyphcast.products.logo_options import LogoOptions
from glyphcast.products.logo_ring import Ring

_IVORY = gc.Color(0.98, 0.96, 0.9)
_PLAIN = gc.Color(0.8, 0.8, 0.8)
_LEDGE = 1 / 150  # of the radius: the plate that shows round whatever stands on it
_EMBLEM_FILL = 0.9  # the share of the disc's radius that an SVG reaches
_TRACED_PIXELS = 2048


class Logo(gc.Piece):
    """What `logo` returns.

    >>> seal = gc.logo(top="NORTH STAR", bottom="EST. 1921")
    >>> seal.picture(), seal.drawing(), seal.mesh()
    """

    SUFFIXES = (*gc.Piece.SUFFIXES, ".png")

    def __init__(
        self, options: LogoOptions, printer: gc.PrintOptions, ring: Ring, solid: gc.SolidOptions
    ) -> None:
        self.nozzle, self.slicer = printer.nozzle, printer.slicer
        self.diameter = options.diameter
        self.layouts = [text for text, _ in ring.inscriptions if isinstance(text, gc.Layout)]
        self._options, self._ring, self._solid_options = options, ring, solid
        self._center = self._band = self._emblem = None
        if options.center is not None:
            picture = gc.Picture.load(options.center, None)
            if picture.outlines and options.center_style != "relief":
                # Whatever has no colour of its own takes that of the ink.
                parts = _in_disc(picture.outlines, ring.disc).by_color()
                inked = (part if part.colors[0] else part.painted(options.color) for part in parts)
                self._emblem = gc.Shape.union(inked)
            else:
                self._whole_center = picture
                self._center = picture.framed()
        if options.ring_image is not None:
            self._band = gc.Picture.load(options.ring_image, options.key)
        self._ring_color = options.ring_color or (gc.Color(0, 0, 0, 0) if self._band else _IVORY)
        self._center_color = options.center_color or self._ring_color

    def picture(self) -> gc.Picture:
        """Return it antialiased, as large as fits in `pixels`."""
        size = self._options.pixels
        half = np.array(size) * (self._ring.edge / min(size))
        # Curves need no more points than the pixels can show, but no fewer.
        quality = max(self._solid_options.quality, round(2 * min(size) ** 0.5))
        facets = (
            self._solid_options.facets if self._solid_options.tolerance else {"quality": quality}
        )
        return self._colored(2 * half, facets).picture(size, [-half, half])

    def drawing(self) -> gc.Drawing:
        """Return real outlines in their colours, with any pictures embedded."""
        return self._colored((self.diameter, self.diameter), self._solid_options.facets)

    def drawing_for(self, suffix: str) -> gc.Drawing:
        """Return the colours for a plain SVG, or else the ink, with a disc for a laser to cut."""
        cutting = self.cutting
        is_cut = cutting.laser or bool(cutting.kerf and cutting.laser is None)
        if suffix == ".svg" and not (is_cut or cutting.centerline):
            return self.drawing()
        disc = gc.Shape.circle(self.diameter) if is_cut else gc.Shape()
        ink = self._ornaments(self._ring.edge) + self.letters()
        return gc.Drawing({"cut": disc, "engrave": ink} if disc else {"engrave": ink})

    def _colored(self, page: Any, facets: dict[str, Any]) -> gc.Drawing:
        ring, side = self._ring, min(self._options.pixels)
        # Fills end under the middle of the rims, so that no seam shows along either.
        edge, disc = ring.edge - ring.rim / 2, ring.disc + ring.rim / 2
        fills = {
            "background": gc.Shape.rectangle(*page).painted(self._options.background),
            "ring": _annulus(edge, disc).painted(self._ring_color),
            "center": gc.Shape.circle(2 * disc).painted(self._center_color),
        }
        layers: dict[str, Any] = {n: s for n, s in fills.items() if s.colors[0] and s.colors[0][3]}
        box = [(-ring.edge, -ring.edge), (ring.edge, ring.edge)]
        if self._center:
            shown = self._cut_out if self._traces_center else self._center
            in_disc = shown.in_disc((side, side), disc / ring.edge)
            layers["center picture"] = gc.Drawing.Inset(in_disc, box)
        if self._emblem:
            layers["emblem"] = self._emblem
        if self._band:
            layers["ring picture"] = gc.Drawing.Inset(self._on_band(side), box)
        layers["ink"] = self._ornaments(ring.edge) + self._inscribed(facets)
        return gc.Drawing(layers)

    def build(self) -> gc.Mesh:
        options, ring = self._options, self._ring
        ledge = _LEDGE * ring.edge
        # A plate cannot be left out, so one with no colour is plain.
        ring_color, center_color = (
            color if color.alpha else _PLAIN for color in (self._ring_color, self._center_color)
        )
        top, bevel = options.thickness, self._solid_options.whole_bevel
        center = gc.Shape.circle(2 * ring.disc - ledge)
        ink = self._ornaments(ring.edge - ledge) + self.letters()
        layers = [
            gc.Layer(gc.Shape.circle(self.diameter), top, ring_color, name="ring"),
            gc.Layer(center, top, center_color, z=0, name="center"),
            gc.Layer(ink, options.height, bevel=bevel),
        ]
        if self._center and not self._traces_center:
            disc = gc.Shape.circle(2 * (ring.disc - ledge))
            layers.append(
                gc.Layer(
                    disc, options.height, center_color, z=top, relief=self._center, name="center"
                )
            )
        return gc.stack(*layers, flat_walls=self._solid_options.flat_walls)

    def letters(self) -> gc.Shape:
        """Return the texts on their arcs, and what is traced of the pictures."""
        return self._artwork

    @cached_property
    def _artwork(self) -> gc.Shape:
        ring = self._ring
        shapes = [self._inscribed(self._solid_options.facets)]
        if self._emblem:
            shapes.append(self._emblem)
        if self._band:
            shapes.append(self._traced(self._on_band(_TRACED_PIXELS), ring.edge, ring.edge))
        if self._center and self._traces_center:
            shapes.append(self._traced(self._cut_out, ring.disc, ring.disc - 0.02 * ring.edge))
        return gc.Shape.union(shapes)

    def _traced(self, square: gc.Picture, half: float, radius: float) -> gc.Shape:
        """Return the ink of a picture that fills a square of this half side, within a disc."""
        ink = square.trace_in([(-half, -half), (half, half)])
        return (ink & gc.Shape.circle(2 * radius)).painted(self._options.color)

    def _inscribed(self, facets: dict[str, Any]) -> gc.Shape:
        manner: Any = self._options.manner
        return gc.Shape.union(
            gc.outline(text, along=arc, manner=manner, color=self._options.color, **facets)
            for text, arc in self._ring.inscriptions
        )

    def _ornaments(self, edge: float) -> gc.Shape:
        """Return the rims, of which the outer reaches to `edge`, and the separators."""
        ring = self._ring
        rims = (
            [_annulus(edge, edge - ring.rim), _annulus(ring.inner, ring.disc)] if ring.rim else []
        )
        return gc.Shape.union([*rims, *ring.separators]).painted(self._options.color)

    def _on_band(self, side: int) -> gc.Picture:
        assert self._band
        ring = self._ring
        margin = 0.06 * ring.band + _LEDGE * ring.edge
        inner, outer = (ring.inner + margin) / ring.edge, (ring.outer - margin) / ring.edge
        return self._band.on_ring((side, side), inner, outer)

    @cached_property
    def _cut_out(self) -> gc.Picture:
        """The centre's picture without its background."""
        return gc.Picture.load(self._whole_center, self._options.key).framed()

    @cached_property
    def _traces_center(self) -> bool:
        if self._options.center_style != "auto":
            return self._options.center_style == "trace"
        return bool((self._cut_out.pixels[..., 3] < 128).mean() > 0.25)

    def widths(self) -> dict[str, float]:
        return {"walls": self._ring.rim} if self._ring.rim else {}

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        if kind == "walls":
            yield {"rim": round(1.5 * self.nozzle, 3)}
            yield self.enlarged(1.02 * self.nozzle / width)
        else:
            yield from super().remedies(kind, width)

    def enlarged(self, growth: float) -> dict[str, Any]:
        """Return the keywords for a badge so many times as large."""
        assert self.recipe
        names = ("diameter", "ring_width", "size", "cap_height", "ink_width", "ink_height")
        lengths = {name: self.recipe.value(name) for name in names}
        return {name: self.rounded_up(n * growth) for name, n in lengths.items() if n}

    def save(self, path: Any, force: bool = False, *, compact: bool = False) -> list[Path]:
        """Write .png, .svg or .dxf, or a solid as .stl, .3mf, .obj, .glb or .ply."""
        suffix = self.suffix_of(path)
        if suffix == ".png":
            return self.picture().save(path)
        return super().save(path, force, compact=compact)

    def summary(self, suffix: str) -> str:
        if suffix == ".png":
            return "{:g} x {:g} pixels".format(*self._options.pixels)
        if suffix in gc.Drawing.SUFFIXES:
            return f"{self.diameter:g} mm across"
        return super().summary(suffix)

    def is_printed(self, suffix: str) -> bool:
        return suffix not in (".png", *gc.Drawing.SUFFIXES)


@gc.product(
    omit=(
        *("anchor", "width", "balance", "hyphenate", "fit", "depth", "units", "materials"),
        *gc.SolidOptions.FORMS,
    ),
    defaults={"align": "center", "letter_spacing": 0.06},
    unset={"size": "the largest that fits the ring"},
)
def logo(
    *,
    options: LogoOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Logo:
    """Make a ring logo: a picture, outlines, or a solid badge.

    Text runs round a ring, with a picture in its centre. Lengths are millimetres.

    >>> gc.logo(top="NORTH STAR", bottom="EST. 1921").save("seal.png")

    examples:
      glyphcast logo --top "NORTH STAR" --bottom "EST. 1921" --center ship.jpg -o seal.png
      glyphcast logo --top "CHESS CLUB" --bottom "CHAMPION" --separator star -o badge.stl
      glyphcast logo --ring-image motto.png --pixels 2048x2048 -o ring.png
    """
    return Logo(options, printer, Ring(options, lettering), solid)


def _in_disc(shape: gc.Shape, radius: float) -> gc.Shape:
    """Return a shape centred on the origin, and scaled to lie within a disc."""
    centered = shape.moved(*-shape.bounds.mean(0))
    reach = np.linalg.norm(np.concatenate(centered.polygons), axis=1).max()
    return centered.scaled(_EMBLEM_FILL * radius / reach)


def _annulus(outer: float, inner: float) -> gc.Shape:
    return gc.Shape.circle(2 * outer) - gc.Shape.circle(2 * inner)
