"""A ring logo: as a picture, as outlines, or as a solid badge."""

import io
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.color import CLEAR, UNPAINTED, Color
from glyphcast.core.options import Options, all_declared, declared, refuse_unknown
from glyphcast.extrusion.extrude import extrude, outline
from glyphcast.extrusion.mount import slab, standing, upper_half
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.relief import relief
from glyphcast.font.options import FontOptions
from glyphcast.geometry.region import grown, section
from glyphcast.image.fill import coverage, layered
from glyphcast.image.picture import Picture
from glyphcast.image.trace import traced
from glyphcast.io.formats import save
from glyphcast.io.records import Drawing, Figure, Inset, Node
from glyphcast.io.surface import Material
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.remedies import Fix, for_letters, growths, retyped, rounded_up
from glyphcast.printing.report import Finding, Survey, findings, survey
from glyphcast.products.logo_options import LogoOptions
from glyphcast.products.logo_ring import TEXT_DEFAULTS, Ring, annulus, circle
from glyphcast.text.layout import Layout
from glyphcast.text.options import BlockOptions, LetterOptions

STAGES: tuple[type[Options], ...] = (
    LogoOptions,
    FontOptions,
    LetterOptions,
    BlockOptions,
    SolidOptions,
)
# A logo places and sizes its text itself, in millimetres.
_FIXED = {"anchor", "width", "balance", "hyphenate", "fit", "depth", "units", "materials"}
OPTIONS = {name: option for name, option in all_declared(STAGES).items() if name not in _FIXED}
OPTIONS |= declared(LogoOptions)
OPTIONS |= {name: replace(OPTIONS[name], default=value) for name, value in TEXT_DEFAULTS.items()}
OPTIONS["size"] = replace(
    OPTIONS["size"], help="The em, in millimetres.", unset="the largest that fits the ring"
)

_IVORY = Color(0.98, 0.96, 0.9)
_LEDGE = 1 / 150  # of the radius: the plate that shows round whatever stands on it
_TRACED_PIXELS = 2048
_GROWS_WITH_THE_BADGE = ("size", "cap_height", "ring_width")


def logo(**options: Any) -> "Logo":
    """Text round a ring, with a picture in its centre. Lengths are millimetres."""
    refuse_unknown(options, OPTIONS)
    return Logo(options)


class Logo:
    def __init__(self, keywords: dict[str, Any]) -> None:
        self._keywords = keywords
        self._options = options = LogoOptions.among(keywords)
        self._solid = {k: v for k, v in keywords.items() if k in declared(SolidOptions)}
        self._solid["color"] = options.color
        self._quality = SolidOptions.among(self._solid).quality
        self._ring = Ring(options, keywords)
        self._meshes: dict[bool, Mesh] = {}
        self.diameter = options.diameter
        self.layouts = [layout for layout, _ in self._ring.lettering]  # straight, and fitted
        self._center = None if options.center is None else Picture.load(options.center, None)
        self._band = (
            None if options.ring_image is None else Picture.load(options.ring_image, options.key)
        )
        self._ring_color = options.ring_color or (CLEAR if self._band else _IVORY)
        self._center_color = options.center_color or self._ring_color

    def picture(self) -> Picture:
        """Antialiased, as large as fits in `pixels`."""
        size = width, height = self._options.pixels
        scale = min(size) / self._options.diameter

        def on_canvas(figures: list[Figure]) -> list[tuple[Color, list[Floats]]]:
            by_color: dict[Color, list[Floats]] = {}
            for polygons, color in figures:
                placed = (p * (scale, -scale) + (width / 2, height / 2) for p in polygons)
                by_color.setdefault(color or self._options.color, []).extend(placed)
            return [(color, polygons) for color, polygons in by_color.items() if color.alpha]

        # Circles need no more points than pixels can show, but no fewer.
        quality = max(self._quality, round(2 * min(size) ** 0.5))
        backdrop = self._backdrop(width / scale, height / scale, quality)
        ink = self._lettering(quality) + self._ornaments(self._ring.edge, quality)
        layers: list[Any] = [
            *on_canvas(backdrop[:1]),
            *on_canvas(backdrop[1:]),
            *self._pictures(size),
            *on_canvas(ink),
        ]
        return Picture(layered(size, layers))

    def drawing(self, colored: bool = True) -> Drawing:
        """Real outlines in their colours, with pictures embedded; or only the ink, all traced."""
        from glyphcast.io import png

        ring, quality = self._ring, self._quality
        ink = self._lettering(quality) + self._ornaments(ring.edge, quality)
        if not colored:
            return Drawing(ink + self._traced)
        under = self._backdrop(2 * ring.edge, 2 * ring.edge, quality)
        under = [figure for figure in under if figure.color and figure.color.alpha]
        insets, side = [], min(self._options.pixels)
        for pixels in self._pictures((side, side)):
            png.write(file := io.BytesIO(), pixels)
            insets.append(
                Inset(file.getvalue(), np.array([[-1, -1], [1, 1]]) * ring.edge, len(under))
            )
        return Drawing(under + ink, insets=tuple(insets))

    def mesh(self, colored: bool = True) -> Mesh:
        """One solid, lying on z = 0. `colored` parts the colours of letters that have several."""
        if colored not in self._meshes:
            self._meshes[colored] = self._badge(colored)
        return self._meshes[colored]

    def _badge(self, colored: bool) -> Mesh:
        options, ring = self._options, self._ring
        raised = self._solid | {"depth": 2 * options.height}
        meshes = [
            extrude(text, along=arc, manner=options.manner, **raised)
            for text, arc in ring.lettering
        ]
        meshes = [m.uncolored() if m.uncolored and not colored else m for m in meshes]
        figures = self._ornaments(ring.edge * (1 - _LEDGE), self._quality) + self._traced
        if figures:
            meshes.append(extrude(Drawing(figures), **raised))
        shells = [upper_half(mesh, options.thickness) for mesh in meshes if len(mesh.faces)]

        # A plate cannot be left out, so one with no colour is plain.
        ring_color, center_color = (
            c if c.alpha else UNPAINTED for c in (self._ring_color, self._center_color)
        )
        materials = Material("ring", ring_color), Material("center", center_color)
        if self._center and not self._traces_center:
            radius, square = ring.disc - ring.edge * _LEDGE, _square(self._center.pixels)
            shells.append(relief(square, radius, options.thickness, options.height, materials[1]))
        disc = Drawing([Figure([circle(ring.edge, self._quality)], None)])
        plate = slab(disc, options.thickness, materials[0])
        badge = standing(plate, shells, materials, lambda xy: (np.hypot(*xy.T) < ring.disc) * 1)
        return replace(badge, units="mm")

    def report(self) -> list[Finding]:
        """Return a finding for each of strokes, gaps and walls that is too thin on the badge."""
        return findings(self._survey(), self._remedies, self._survey_with)

    def _survey(self) -> Survey:
        figures = self._lettering(self._quality) + self._traced
        ink = section([ring for figure in figures for ring in figure.polygons])
        em = min((layout.size for layout in self.layouts), default=self._ring.band)
        if len({figure.color for figure in figures}) > 1:  # Colours stand a hair's breadth apart.
            ink = grown(grown(ink, em / 1000), -em / 1000)
        walls = {"walls": self._ring.rim} if self._ring.rim else {}
        return survey(ink.to_polygons(), em, self._options.nozzle, walls)

    def _survey_with(self, fix: Fix) -> Survey:
        keywords = self._keywords | fix
        for side in ("top", "bottom"):
            if isinstance(text := keywords.get(side), Layout):
                keywords[side] = retyped(text, fix)
        return Logo(keywords)._survey()

    def _remedies(self, kind: str, width: float) -> Iterator[Fix]:
        nozzle = self._options.nozzle

        def enlarged(growth: float) -> Fix:
            lengths = {name: self._keywords.get(name) for name in _GROWS_WITH_THE_BADGE}
            lengths["diameter"] = self.diameter
            return {name: rounded_up(length * growth) for name, length in lengths.items() if length}

        if kind == "walls":
            yield {"rim": round(1.5 * nozzle, 3)}
        elif self.layouts:
            smallest = min(self.layouts, key=lambda layout: layout.size)
            yield from for_letters(smallest, nozzle, enlarged, kind, width)
        yield from map(enlarged, growths(self.diameter, nozzle / width))

    def save(self, path: str | os.PathLike[str], force: bool = False) -> list[Path]:
        """Write .png, .svg or .dxf, or a solid as .stl, .3mf, .obj, .glb or .ply."""
        return save(
            path,
            "mm",
            force=force,
            solid=lambda kind: self.mesh(kind.colored).fit_for(kind),
            nodes=lambda: [Node("logo", self.mesh())],
            drawing=self.drawing,
            pixels=lambda: self.picture().pixels,
        )

    def _backdrop(self, width: float, height: float, quality: int) -> list[Figure]:
        """The background, the ring and the disc."""
        ring = self._ring
        page = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2)
        # Fills end under the middle of the rims, so that no seam shows along either.
        edge, disc = ring.edge - ring.rim / 2, ring.disc + ring.rim / 2
        return [
            Figure([page], self._options.background),
            Figure(annulus(edge, disc, quality), self._ring_color),
            Figure([circle(disc, quality)], self._center_color),
        ]

    def _lettering(self, quality: int) -> list[Figure]:
        options = {"manner": self._options.manner, "color": self._options.color, "quality": quality}
        outlines = (outline(text, along=arc, **options) for text, arc in self._ring.lettering)
        return [figure for drawn in outlines for figure in drawn.figures]

    def _ornaments(self, edge: float, quality: int) -> list[Figure]:
        """The rims, of which the outer reaches to `edge`, and the separators."""
        ring = self._ring
        rims = ((edge, edge - ring.rim), (ring.inner, ring.disc)) if ring.rim else ()
        shapes = [*(annulus(*radii, quality) for radii in rims), *([mark] for mark in ring.marks)]
        return [Figure(polygons, self._options.color) for polygons in shapes]

    def _pictures(self, size: tuple[int, int]) -> list[Pixels]:
        """The centre's and the ring's, each on a canvas of this size."""
        ring, layers = self._ring, []
        if self._center:
            radius = (ring.disc + ring.rim / 2) / ring.edge * min(size) / 2
            cut_out = self._cut_out if self._traces_center else None
            layers.append(
                _in_disc(self._center.pixels if cut_out is None else cut_out, size, radius)
            )
        if self._band:
            margin = 0.06 * ring.band + _LEDGE * ring.edge
            radii = (ring.inner + margin) / ring.edge, (ring.outer - margin) / ring.edge
            layers.append(self._band.on_ring(size, *radii).pixels)
        return layers

    @cached_property
    def _cut_out(self) -> Pixels | None:
        """The centre's picture without its background."""
        if self._center is None:
            return None
        return Picture.load(Picture(_square(self._center.pixels)), self._options.key).pixels

    @property
    def _traces_center(self) -> bool:
        if self._cut_out is None or self._options.center_style != "auto":
            return self._options.center_style == "trace"
        return bool((self._cut_out[..., 3] < 128).mean() > 0.25)

    @cached_property
    def _traced(self) -> list[Figure]:
        """The ring's picture, and the centre's if it is traced, as outlines."""
        ring, figures = self._ring, []
        found = []
        if self._band:
            found.append((self._pictures((_TRACED_PIXELS,) * 2)[-1], ring.edge, ring.edge))
        if self._cut_out is not None and self._traces_center:
            found.append((self._cut_out, ring.disc, ring.disc - 3 * _LEDGE * ring.edge))
        for pixels, half, clip in found:
            polygons = [
                polygon * (2 * half / len(pixels)) - half for polygon in traced(pixels[..., 3])
            ]
            area = section(polygons) ^ section([circle(clip, self._quality)])
            figures.append(Figure(area.to_polygons(), self._options.color))
        return [figure for figure in figures if figure.polygons]


def _square(pixels: Pixels) -> Pixels:
    """The largest square in the middle."""
    side = min(pixels.shape[:2])
    top, left = ((length - side) // 2 for length in pixels.shape[:2])
    return pixels[top : top + side, left : left + side]


def _in_disc(pixels: Pixels, size: tuple[int, int], radius: float) -> Pixels:
    """The picture filling a disc in the middle of a canvas."""
    from PIL import Image

    # The same parity as the canvas, so that it is centred to the pixel.
    sides = [length - 2 * max(int(length / 2 - radius), 0) for length in size]
    image = Image.fromarray(_square(pixels)).resize((sides[0], sides[1]), Image.Resampling.LANCZOS)
    disc = np.array(image)
    mask = coverage([circle(radius, 100) + np.divide(sides, 2)], *sides)
    disc[..., 3] = (disc[..., 3].astype(np.uint16) * mask + 127) // 255
    margins = [((length - side) // 2,) * 2 for length, side in zip(size, sides)]
    return np.pad(disc, (margins[1], margins[0], (0, 0)))
