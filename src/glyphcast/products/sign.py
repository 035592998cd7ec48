"""A piece ready to print: a plate and its letters, stacked from flat regions."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color
from glyphcast.core.errors import GlyphcastError, OptionError, TextError
from glyphcast.core.files import Destination
from glyphcast.core.options import all_declared, declared, refuse_unknown
from glyphcast.extrusion.extrude import extrude, outline
from glyphcast.extrusion.mount import by_material, closed, slab, standing, sunk, upper_half
from glyphcast.extrusion.options import Bevel, SolidOptions
from glyphcast.geometry.region import section
from glyphcast.geometry.widths import narrowest
from glyphcast.io import stl
from glyphcast.io.formats import format_of, save
from glyphcast.io.records import Drawing, Figure, Node
from glyphcast.io.surface import Material
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.remedies import Fix, retyped, typeset
from glyphcast.printing.report import Finding, Survey, findings, survey
from glyphcast.products.sign_options import SignOptions
from glyphcast.products.sign_plate import Plate
from glyphcast.products.sign_remedies import remedies, walls
from glyphcast.shape.bridges import offset, stencilled
from glyphcast.text import engine
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Text

STAGES = (SignOptions, *engine.STAGES, SolidOptions)
_FIXED = {"anchor", "depth", "units", "materials"}
OPTIONS = {name: option for name, option in all_declared(STAGES).items() if name not in _FIXED}
OPTIONS |= declared(SignOptions)

SIZE = 14.0
OPTIONS["size"] = replace(OPTIONS["size"], help="The em, in millimetres.", unset=f"{SIZE:g}")
OPTIONS["align"] = replace(OPTIONS["align"], default="center")

_LEDGE = 0.05  # of the plate, that shows outside its rim


def sign(text: Text | Layout, **options: Any) -> "Sign":
    """A sign, tag, keychain or stencil: one piece, in millimetres, lying on z = 0."""
    refuse_unknown(options, OPTIONS)
    return Sign(typeset(text, options, layout_defaults(options)), options)


def layout_defaults(options: dict[str, Any]) -> dict[str, Any]:
    return {"align": "center"} | ({} if options.get("cap_height") else {"size": SIZE})


class Sign:
    """Its letters' box is centred on the origin."""

    def __init__(self, layout: Layout, keywords: dict[str, Any]) -> None:
        self._asked, self._keywords = layout, engine.later_options(keywords)
        self._options = options = SignOptions.among(keywords)
        self._solid = {k: v for k, v in keywords.items() if k in declared(SolidOptions)}
        self._solid["color"] = options.color
        if self._solid.get("bevel") and (options.v_cut or options.style in ("inlay", "stencil")):
            raise OptionError(
                f"{'v_cut' if options.v_cut else options.style} takes no bevel. Leave it out."
            )
        self._quality = SolidOptions.among(self._solid).quality
        self._meshes: dict[bool, Mesh] = {}
        self._plan = plan = Plate(options)

        # Offsets and strokes do not shrink with the text, so it may take more than one step.
        layout = replace(
            layout, styles=tuple(style._replace(depth=None) for style in layout.styles)
        )
        for _ in range(8):
            drawn = outline(layout, quality=self._quality, color=options.color)
            if not drawn.figures:
                raise TextError("the text draws nothing. Give some letters for the sign.")
            low, high = drawn.bounds
            if (scale := plan.scale_to_fit(*(high - low))) > 0.9999:
                break
            layout = layout.scaled(scale)
        self.layout, self._drawn = layout, drawn
        """The straight text, at the size that fits."""
        self._flip, self._shift = np.array([-1 if options.mirror else 1, 1]), -(low + high) / 2

    def __reduce__(self) -> tuple[type, tuple[Layout, dict[str, Any]]]:
        return Sign, (self._asked, self._keywords)

    @cached_property
    def _ink(self) -> list[Floats]:
        """The letters' polygons, whatever their colours."""
        whole = (
            self._drawn.trace(False)
            if len({f.color for f in self._drawn.figures}) > 1
            else self._drawn
        )
        return [ring + self._shift for ring in whole.polygons]

    @cached_property
    def _letters(self) -> CrossSection:
        return section(self._ink)

    @cached_property
    def _blank(self) -> tuple[CrossSection, CrossSection]:
        """The plate with nothing cut from it, and the holes."""
        low, high = self._drawn.bounds + self._shift
        # A plate of a given shape needs only the letters' box.
        letters = (
            self._letters
            if self._plan.follows
            else section([np.array([low, (high[0], low[1]), high, (low[0], high[1])])])
        )
        return self._plan.around(letters)

    @cached_property
    def _areas(self) -> tuple[CrossSection, CrossSection]:
        """The plate with all that goes through it, and the rim."""
        options = self._options
        plate, holes = self._blank
        rim = CrossSection()
        if options.rim:
            rim = (
                offset(plate, -_LEDGE)
                - offset(plate, -options.rim)
                - offset(self._letters, 2 * _LEDGE)
            )
        if options.style == "stencil":
            plate = stencilled(plate, self._letters, options.bridge, self.layout.size)
        return plate - holes, rim

    def _drawing(self, area: CrossSection, color: Color) -> Drawing:
        rings = area.scale(tuple(self._flip)).to_polygons()
        return Drawing([Figure(rings, color)] if rings else [])

    def _shells(self, colored: bool) -> list[Mesh]:
        """The letters and the rim, as if raised on z = 0, and open underneath."""
        options, lift = self._options, self._options.lift
        solid = self._solid | {"depth": 2 * lift}
        if options.v_cut:  # so steep that it is the depth that sets the slope
            solid |= {"bevel": Bevel(lift / 1000, lift, profile="chisel")}
        meshes = []
        if options.style != "stencil":
            # With no bevel any depth serves, and the usual one is in the font's cache.
            letters = extrude(
                self.layout, **solid | ({} if solid.get("bevel") else {"depth": None})
            )
            letters = letters.uncolored() if letters.uncolored and not colored else letters
            stretch = 1.0 if solid.get("bevel") else lift / letters.bounds[1, 2]
            move = np.diag([*self._flip, stretch, 1.0])
            move[:2, 3] = self._shift * self._flip
            meshes.append(letters.transformed(move))
        if options.rim:
            meshes.append(extrude(self._drawing(self._areas[1], options.color), **solid))
        return [upper_half(mesh, 0) for mesh in meshes if len(mesh.faces)]

    def _plate(self, shells: Sequence[Mesh]) -> Mesh:
        options, area = self._options, self._areas[0]
        top = options.plate_thickness
        if options.plate == "none":
            shell = extrude(self._drawing(area, options.color), **self._solid | {"depth": 2 * top})
            plate = closed(upper_half(shell, 0))
        else:
            plate = slab(
                self._drawing(area, options.plate_color),
                top,
                Material("plate", options.plate_color),
            )
        if shells:
            plate = standing(plate, shells)
        if options.magnet:
            pockets = extrude(
                self._drawing(self._plan.pockets(area), options.plate_color),
                depth=2 * options.magnet[1] + 0.2,
            )
            hollow = replace(upper_half(pockets, 0), materials=plate.materials[:1])
            plate = standing(plate, [sunk(hollow, 0, 1)], underneath=True)
        if plate.bodies != 1:
            raise GlyphcastError(
                "the holes cut the piece apart. Give smaller ones, or a wider bridge."
            )
        return replace(plate, units="mm", em=self.layout.size)

    def _on_top(self, shells: list[Mesh], flush: bool = False) -> list[Mesh]:
        """The shells where the style puts them."""
        options, top = self._options, self._options.plate_thickness
        if options.is_sunk:
            return [sunk(shell, top, 0 if flush else -1) for shell in shells]
        return [shell.transformed((0, 0, top)) for shell in shells]

    def mesh(self, colored: bool = True) -> Mesh:
        """The whole piece as one solid. `colored` parts letters that touch in several colours."""
        if colored not in self._meshes:
            shells = [] if self._options.plate == "none" else self._shells(colored)
            flush = self._options.style == "inlay"
            self._meshes[colored] = self._plate(self._on_top(shells, flush))
        return self._meshes[colored]

    def parts(self) -> list[Mesh]:
        """A closed solid for each filament: the plate, then the letters by colour."""
        options = self._options
        if options.plate == "none" or options.style == "engraved":
            whole = self.mesh(False)
            return [replace(whole, materials=whole.materials[:1])]
        shells, top = self._shells(True), options.plate_thickness
        plate = self._plate(self._on_top(shells) if options.is_sunk else [])
        level = top - options.lift * options.is_sunk
        letters = [closed(shell).transformed((0, 0, level)) for shell in by_material(shells)]
        return [replace(plate, materials=(Material("plate", options.plate_color),)), *letters]

    def drawing(self, colored: bool = True) -> Drawing:
        """For a laser: the plate's cut lines, then the letters and the rim."""
        options, (plate, rim) = self._options, self._areas
        alone = options.plate == "none"
        figures = self._drawing(plate, options.color if alone else options.plate_color).figures
        if not alone and options.style != "stencil":
            for polygons, color in (self._drawn if colored else self._drawn.trace(False)).figures:
                rings = [((ring + self._shift) * self._flip)[:: self._flip[0]] for ring in polygons]
                figures.append(Figure(rings, color))
        return Drawing(figures + self._drawing(rim, options.color).figures)

    def report(self) -> list[Finding]:
        """Return a finding for each of strokes, gaps, bridges and walls that is too thin."""
        proposals = partial(remedies, self._options, self._asked, self.layout, self._size_with)
        return findings(self._survey(), proposals, lambda fix: self._with(fix)._survey())

    def thin(self) -> list[Finding]:
        """Return the findings of the report that are about thin places."""
        return self.report()

    def _with(self, fix: Fix) -> "Sign":
        """Return this sign with other keywords, or raise if they make no solid."""
        other = Sign(retyped(self._asked, fix), self._keywords | engine.later_options(fix))
        other.mesh(False)
        return other

    def _size_with(self, growth: float) -> tuple[float, float]:
        """Return the size of the least plate that holds letters so many times as large."""
        low, high = self._drawn.bounds
        return self._plan.least(*(high - low) * growth)

    def _survey(self) -> Survey:
        options = self._options
        others = {"walls": min(walls(options).values(), default=np.inf)}
        if options.plate == "none" or options.style == "stencil":
            others["bridges"] = options.bridge if self._has_bridges() else np.inf
        if options.plate not in ("none", "rectangle", "rounded", "circle"):
            neck, _ = narrowest(self._blank[0].to_polygons(), options.nozzle, 0)
            others["walls"] = min(others["walls"], neck.width)
        return survey(self._ink, self.layout.size, options.nozzle, others, options.plate == "none")

    def _has_bridges(self) -> bool:
        if self._options.style == "stencil":
            return bool(((self._areas[0] ^ self._letters).area()) > 1e-3)
        return len(self._letters.decompose()) > 1

    def save(self, path: str | os.PathLike[str], force: bool = False) -> list[Path]:
        """Write .stl, .3mf, .glb, .obj, .ply, .svg or .dxf, and return the paths written.

        An STL has no colours, so an inlay is written as the plate with its pockets, and
        `NAME-text.stl` to fill them. `force` replaces side files that someone else wrote.
        """
        destination, kind = format_of(Destination.of(path, force), ("solid", "nodes", "drawing"))
        options = self._options
        if options.parts and kind.module != "stl":
            raise OptionError("parts writes STL files. Leave it out: a 3MF holds its parts.")
        if kind.module == "stl" and (options.parts or options.style == "inlay"):
            parts = self.parts()
            main = destination.path
            names = ["plate", "text", *(f"text{nth}" for nth in range(2, len(parts)))]
            paths = [main.with_stem(f"{main.stem}-{name}") for name in names]
            if not options.parts:
                paths[0] = main
            writers = {
                at: partial(stl.write, surface=part.fit_for(kind)) for at, part in zip(paths, parts)
            }
            return destination.write(writers, side=paths, series=True)
        return save(
            destination,
            "mm",
            solid=lambda kind: self.mesh(kind.colored).fit_for(kind),
            nodes=lambda: [Node("sign", self.mesh())],
            drawing=self.drawing,
            objects=(lambda: [[part.fit_for(kind) for part in self.parts()]], options.slicer),
        )
