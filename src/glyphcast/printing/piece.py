"""A finished thing to print or to cut: what a product returns."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar

import numpy as np

from glyphcast.core import display
from glyphcast.core.arrays import Floats
from glyphcast.core.errors import GlyphcastError, OutputError, at_most
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.kinds import Number
from glyphcast.core.options import Option, Options, reused
from glyphcast.geometry.widths import narrow_places, narrowest
from glyphcast.io.formats import MESH_SUFFIXES, SLICER, format_of
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.sheets import layered_drawing
from glyphcast.printing.advice import Lettering, resized, rounded_up
from glyphcast.printing.finding import Finding, Fix
from glyphcast.printing.legibility import stays_legible
from glyphcast.printing.places import inner_points, on_top
from glyphcast.printing.recipe import Recipe
from glyphcast.printing.several import save_beside
from glyphcast.shape.cutting import CutOptions
from glyphcast.shape.drawing import Drawing
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

NOZZLE = Option(Number(0.01, 10), "Thinner strokes, gaps, bridges and walls are reported.", 0.4)

_WIDEST = 0.5  # ems. No stroke is wider, so there is no need to look farther.
_SLACK = 0.995  # A wall that was asked to be as wide as the nozzle loses this to flattening.


@dataclass(frozen=True, eq=False, repr=False)
class PrintOptions(Options):
    """The options that say how a piece will be printed.

    >>> def tag(text: str, printer: gc.PrintOptions) -> gc.Piece:
    ...     return gc.Piece(gc.extrude(text, size=9), nozzle=printer.nozzle)
    """

    slicer: str = reused(SLICER)
    nozzle: float = reused(NOZZLE)


class Piece(display.Viewable):
    """A finished thing, in millimetres: its solid, its drawing and its printability report.

    >>> @gc.product
    ... def coaster(text: str, diameter: float = 90) -> gc.Piece:
    ...     disc = gc.Shape.circle(diameter)
    ...     name = gc.outline(text).fitted(0.8 * diameter, 0.4 * diameter)
    ...     name = name.moved(*-name.bounds.mean(0))
    ...     return gc.Piece(gc.stack((disc, 3, "navy"), (name, 0.8, "white")), letters=name)

    A subclass may instead override `build`, and any of `drawing`, `letters`, `widths`, `remedies`,
    `enlarged`, `places_of`, `on_solid`, `movables` and `placing`. It need not call this class's
    `__init__`.
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = Mesh.SUFFIXES
    """The formats in which it can be saved. The first is the usual one."""
    MESH_SUFFIXES: ClassVar[tuple[str, ...]] = MESH_SUFFIXES
    """Those that hold the solid. A piece with no flat drawing takes these as its `SUFFIXES`."""
    VIEW: ClassVar[tuple[float, float] | None] = None
    """The yaw and the pitch from which a picture shows it, if not from above."""
    NOZZLE: ClassVar[Option] = NOZZLE
    """The option `nozzle`, for a product's own record: `nozzle: float = gc.reused(NOZZLE)`."""

    nozzle: float = NOZZLE.default
    """Whatever is thinner than this many millimetres is reported."""
    millimetres: float = 1.0
    """The length of the piece's unit."""
    slicer: str = "prusa"
    compact: bool = False
    """Whether its GLB is made as small as it can be, which `gc.product` fills in."""
    cutting: CutOptions = CutOptions()
    """The options of its SVG and DXF files, which `gc.product` fills in."""
    layouts: Sequence[Layout] = ()
    """The texts on it, at the sizes that they have there."""
    shrunk_to: float | None = None
    """The size of its text, if that had to be less than was asked for."""
    letters_bear_load: bool = False
    """Whether the letters are the piece itself, so that it matters how well their strokes meet."""
    recipe: Recipe | None = None
    """The call that made it, which `gc.product` fills in."""

    _solid: Mesh | None = None
    _letters: Shape | None = None
    _drawing: Drawing | None = None

    def __init__(
        self,
        solid: Mesh | None = None,
        *,
        letters: Shape | None = None,
        drawing: Drawing | None = None,
        nozzle: float = NOZZLE.default,
    ) -> None:
        """`letters` are what the report measures. The `drawing` is what a laser would cut."""
        self._solid, self._letters, self._drawing = solid, letters, drawing
        self.nozzle = NOZZLE.checked("nozzle", nozzle)

    # What a product may override.

    def build(self) -> Mesh:
        """Return the solid. It is asked for once, and only if it is needed."""
        if self._solid is None:
            raise OutputError("this piece is flat, and has no solid. Save it as SVG or DXF.")
        return self._solid

    def drawing(self) -> Drawing:
        """Return its outlines in named layers, for a laser or a plotter.

        A solid from `gc.stack` gives a sheet for each colour. So does `Drawing.layered`.
        """
        if self._drawing is not None:
            return self._drawing
        outline = self.mesh().shape
        if outline is None:
            raise OutputError("this piece has no flat outline. Save it as STL or 3MF.")
        return layered_drawing(outline) or Drawing({"cut": outline})

    def drawing_for(self, suffix: str) -> Drawing:
        """Return the drawing to save with this suffix, which may depend on `cutting` too."""
        drawing = self.drawing()
        # A piece that is nothing but its letters has them drawn, where others have them cut out.
        if (
            self.cutting.centerline
            and list(drawing) == ["cut"]
            and drawing.sheets.get("") is drawing
        ):
            letters = self.letters()
            if letters is None or letters is drawing["cut"]:
                return Drawing({"engrave": drawing["cut"]})
        return drawing

    def letters(self) -> Shape | None:
        """Return the artwork whose strokes and gaps must print, and stay legible after a fix."""
        return self._letters

    def widths(self) -> Mapping[str, float]:
        """Return the least width of each other kind of thin place, such as walls or bridges."""
        return {}

    def remedies(self, kind: str, width: float) -> Iterable[Fix]:
        """Return changes to try, best first, for a thin place of this kind and width."""
        letters = self.letters()
        if self.recipe is None or not letters or kind not in ("strokes", "gaps"):
            return ()
        nozzle = self.nozzle / self.millimetres
        lettering = Lettering(self.recipe, letters.em, nozzle, self.millimetres, self.enlarged)
        return lettering.remedies(kind, width, self.shrunk_to is not None)

    def enlarged(self, growth: float) -> Fix:
        """Return the keywords that make its letters so many times as large."""
        letters = self.letters()
        return resized(self.recipe, letters.em, growth) if self.recipe and letters else {}

    def places_of(self, kind: str) -> Floats:
        """Return (n, 3) points on the solid at which there are thin places of this kind."""
        letters = self.letters()
        if not letters or kind not in ("strokes", "gaps"):
            return np.empty((0, 3))
        reach = _SLACK * self._reach_in(letters)
        em = 0 if kind == "strokes" and self.letters_bear_load else letters.em
        strokes, gaps = narrow_places(letters.polygons, reach, em)
        return self.on_solid(strokes if kind == "strokes" else gaps)

    def on_solid(self, points: Floats) -> Floats:
        """Return where (n, 2) points of its `letters` lie on the solid, as (n, 3).

        Unless it is overridden, they keep their x and y. On a piece with no solid, z is 0.
        """
        with suppress(OutputError):
            return on_top(self.mesh(), points, self.nozzle / self.millimetres)
        return np.column_stack((points, np.zeros(len(points))))

    def movables(self) -> Mapping[str, Floats]:
        """Return a level (2, 3) box round each thing that can be dragged, by its place's option."""
        return {}

    def placing(self, option: str, x: float, y: float) -> Fix | None:
        """Return keywords that centre one of the `movables` as near to this point as it fits.

        A keyword that is None must be left out. If it fits nowhere, the result is None.
        """
        return None

    def solids(self, suffix: str) -> Mapping[str, Mesh]:
        """Return the solids to save with this suffix, each by what is added to its file's name."""
        return {"": self.mesh()}

    def is_printed(self, suffix: str) -> bool:
        """Return whether the report bears on a file with this suffix."""
        return True

    # Tools for those who override.

    rounded_up = staticmethod(rounded_up)
    inner_points = staticmethod(inner_points)

    def narrowest(self, shape: Shape) -> float:
        """Return the width of a shape's thinnest neck, if under the nozzle's, or else infinity."""
        return narrowest(shape.polygons, self.nozzle / self.millimetres, 0)[0].width

    def necks(self, shape: Shape) -> Floats:
        """Return (n, 2) points in those of a shape's necks that are thinner than the nozzle."""
        return narrow_places(shape.polygons, _SLACK * self.nozzle / self.millimetres, 0)[0]

    def suffix_of(self, path: FilePath) -> str:
        """Return the path's suffix in lower case, or raise if the piece cannot be saved there."""
        return format_of(path, self.SUFFIXES)[1].suffix

    # What every piece gives.

    def mesh(self, colored: bool = True) -> Mesh:
        """Return the whole piece as one solid. If not `colored`, it is as an STL holds it."""
        return self._mesh if colored else self._mesh.in_one_piece()

    @cached_property
    def _mesh(self) -> Mesh:
        mesh = self.build()
        return mesh if isinstance(mesh, Piece) else _in_millimetres(mesh)

    def parts(self) -> list[Mesh]:
        """Return a closed solid for each filament."""
        return self.mesh().parts()

    def report(self) -> list[Finding]:
        """Return a finding for each kind of place that is thinner than the nozzle."""
        findings = []
        for kind, width in self._thin_places.items():
            is_lettering = kind in ("strokes", "gaps") and bool(self.layouts)
            otherwise = "Try another font, or" if is_lettering else "Make it larger, or use"
            millimetres = width * self.millimetres
            problem = f"some {kind} are only {_rounded_down(millimetres):.2g} mm wide."
            find_fix, find_places = partial(self._first_fix, kind), partial(self.places_of, kind)
            advice = f"{otherwise} a finer nozzle."
            findings.append(Finding(kind, millimetres, problem, find_fix, advice, find_places))
        return findings

    def thin(self) -> list[Finding]:
        """Return the findings of the report that are about thin places."""
        return [finding for finding in self.report() if finding.width]

    def save(self, path: FilePath, force: bool = False, *, compact: bool = False) -> list[Path]:
        """Write it in the format that the suffix names, and return the paths that were written.

        `force` replaces side files, such as an OBJ's .mtl, that someone else wrote. `compact`
        makes a GLB as small as three.js and model-viewer can load.
        """
        destination, kind = format_of(Destination.of(path, force), self.SUFFIXES)
        if kind.suffix in Drawing.SUFFIXES:
            return self.drawing_for(kind.suffix).save(destination, **self.cutting.keywords)
        solids = self.solids(kind.suffix)
        compact = compact or self.compact
        if list(solids) == [""]:
            return _in_millimetres(solids[""]).save(
                destination, slicer=self.slicer, compact=compact
            )
        return save_beside(destination, solids, self.slicer, compact)

    def summary(self, suffix: str) -> str:
        """Return the facts that a command prints about it, once it is saved with this suffix."""
        if suffix in Drawing.SUFFIXES:
            return ", ".join([self.drawing_for(suffix).summary(suffix), *self._shrinkage()])
        mesh = self.mesh().for_file(suffix)
        size, _, counts = mesh.summary(suffix).partition(", ")
        volume = f"{mesh.volume * self.millimetres**3 / 1000:.3g} cm3"
        return ", ".join([size, volume, counts, *self._shrinkage()])

    def notes(self, suffix: str) -> list[str]:
        """Return warnings about what a file with this suffix cannot hold."""
        if suffix in Drawing.SUFFIXES:
            return self.drawing_for(suffix)._notes(self.cutting) if self.cutting.kerf else []
        return self.mesh().notes(suffix) if suffix in Mesh.SUFFIXES else []

    def remarks(self) -> list[str]:
        """Return what a batch's report should say of it, in a few words and with no advice."""
        return [*self._shrinkage(), *(finding.problem.rstrip(".") for finding in self.report())]

    def _shrinkage(self) -> list[str]:
        return [f"text shrunk to size {self.shrunk_to:.3g}"] if self.shrunk_to else []

    def _reach_in(self, letters: Shape) -> float:
        """Return the width under which their strokes and gaps are looked for."""
        return min(self.nozzle / self.millimetres, _WIDEST * letters.em)

    @cached_property
    def _thin_letters(self) -> dict[str, float]:
        letters = self.letters()
        if not letters:
            return {}
        reach = self._reach_in(letters)
        strokes, gaps = narrowest(letters.polygons, reach, letters.em)
        if self.letters_bear_load:
            strokes, _ = narrowest(letters.polygons, reach, 0)
        return self._only_thin({"strokes": strokes.width, "gaps": gaps.width})

    @cached_property
    def _thin_places(self) -> dict[str, float]:
        return self._thin_letters | self._only_thin(self.widths())

    def _only_thin(self, widths: Mapping[str, float]) -> dict[str, float]:
        least = _SLACK * self.nozzle / self.millimetres
        return {kind: width for kind, width in widths.items() if width < least}

    def _first_fix(self, kind: str) -> Fix | None:
        """Return the first of the remedies that is seen to work."""
        if self.recipe is None:
            return None
        for fix in self.remedies(kind, self._thin_places[kind]):
            if fix and all(map(self.recipe.takes, fix)):
                with suppress(GlyphcastError):
                    if self.is_mended_by(fix, kind):
                        return fix
        return None

    def is_mended_by(self, fix: Fix, kind: str) -> bool:
        """Return whether, made again with these keywords, it is better and in no way worse."""
        assert self.recipe
        other: Piece = self.recipe.made_with(fix)
        # The letters come first, since they are measured without making the rest.
        if not self._is_better(other._thin_letters, kind):
            return False
        before, after = self.letters(), other.letters()
        if before and not (after and stays_legible(before, after)):
            return False
        return self._is_better(other._thin_places, kind) and other.mesh().bodies > 0

    def _is_better(self, widths: Mapping[str, float], kind: str) -> bool:
        """Return whether these thin places lack this kind, and have none that is new or thinner."""
        before = self._thin_places
        return kind not in widths and all(
            width >= 0.98 * before.get(other, math.inf) for other, width in widths.items()
        )

    def __repr__(self) -> str:
        words = " ".join(layout.text for layout in self.layouts)
        return f"<{type(self).__name__} {words[:40]!r}>" if words else f"<{type(self).__name__}>"


def _in_millimetres(mesh: Mesh) -> Mesh:
    return mesh if mesh.units else replace(mesh, units="mm")


def _rounded_down(width: float) -> float:
    """Return a width to the hundredth, so that it never reads as wide as the nozzle."""
    return math.floor(width * 100 + 0.05) / 100 or float(at_most(max(width, 1e-9)))
