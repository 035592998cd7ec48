"""Signs, tags, keychains and stencils: a plate and its letters."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_moves import Moves
from glyphcast.products.sign_options import BACK_DEPTH, SignOptions
from glyphcast.products.sign_parts import Parts
from glyphcast.products.sign_text import print_and_braille


class Sign(gc.Piece):
    """What `sign` returns. `layout` is its text, at the size that fitted, or None for a Shape.

    >>> tag = gc.sign("Maximilian", plate="rounded", plate_width=70)
    >>> tag.layout.size, tag.report()
    """

    def __init__(self, parts: Parts, printer: gc.PrintOptions, solid: gc.SolidOptions) -> None:
        self.nozzle, self.slicer = printer.nozzle, printer.slicer
        self._parts, self._face, self._options = parts, parts.face, parts.options
        self._flat_walls = solid.flat_walls
        self.letters_bear_load = self._options.plate == "none"
        is_plain = self._options.icon is None and not self.letters_bear_load
        self._letters = parts.ink if is_plain else self._face.letters()
        self.layout = self._face.layout
        self.layouts = [self.layout] if self.layout else []
        self.shrunk_to = self._letters.em if self._face.shrunk_by < 1 else None

    def build(self) -> gc.Mesh:
        return self._stacked(self._parts.base, self._options.back_style == "inlaid")

    def _stacked(self, base: gc.Shape, fill_back: bool) -> gc.Mesh:
        layers = self._parts.front_layers(base) + self._parts.other_layers(fill_back)
        mesh = gc.stack(*layers, flat_walls=self._flat_walls)
        if mesh.bodies != 1:
            message = "the holes cut the piece apart. Give smaller ones, or a wider bridge."
            raise gc.ShapeError(message, option="hole")
        return mesh

    def drawing(self) -> gc.Drawing:
        """Return the plate to cut and its marks to engrave. Layers and the back get sheets."""
        parts, options = self._parts, self._options
        cut, marks = parts.facing(parts.base), parts.facing(parts.marks)
        dots = self._face.dots(options.color, 0).shape if self._face.braille else None
        if dots:
            marks += dots
        front = gc.Drawing({"cut": cut, "engrave": marks})
        if parts.outlines:
            layers = parts.front_layers(parts.base)
            if dots:
                layers.insert(1, gc.Layer(dots, options.plate_thickness / 2, cut=True))
            front = gc.Piece(gc.stack(*layers)).drawing()
        if not (options.back and parts.back):
            return front
        back = gc.Drawing({"cut": cut.mirrored(), "engrave": parts.back.mirrored()})
        view = gc.Shape.union([cut, *map(parts.facing, reversed(parts.outlines)), marks])
        return gc.Drawing.layered({**front.sheets, "back": back}, view=view)

    def solids(self, suffix: str) -> Mapping[str, gc.Mesh]:
        """Return an STL for each colour if `parts` asks for that, and one for any inlay."""
        parts, options = self._parts, self._options
        has_inlaid_back = options.back_style == "inlaid" and bool(parts.back)
        by_color = options.parts or options.style == "inlay"
        if suffix != ".stl" or not (by_color or has_inlaid_back):
            return super().solids(suffix)
        if by_color:
            # The letters are a part of their own even if they have the plate's colour.
            plate, *letters = self._stacked(parts.base.painted(None), fill_back=False).parts()
            names = ["text", *(f"text{nth}" for nth in range(2, len(letters) + 1))]
            solids = {"plate" if options.parts else "": plate, **dict(zip(names, letters))}
        else:
            solids = {"": self._stacked(parts.base, fill_back=False).in_one_piece()}
        if has_inlaid_back:
            solids["back"] = gc.stack((parts.back.painted(options.color), BACK_DEPTH))
        return solids

    def report(self) -> list[gc.Finding]:
        """Return what is too thin on either side and, with Braille, the tactile rules it breaks."""
        options, findings = self._options, super().report()
        if options.back:
            for thin in gc.Piece(letters=self._parts.back, nozzle=self.nozzle).report():
                advice = "Shorten that text, or give a bolder font or a larger plate."
                problem = f"on the back, {thin.problem}"
                kind, places = f"back {thin.kind}", partial(getattr, thin, "places")
                findings.append(gc.Finding(kind, thin.width, problem, None, advice, places))
        if self._face.braille and self._letters:
            height, raised = options.letter_height, options.style == "raised"
            findings += gc.tactile_findings(self.layout, self._letters, height, raised)
        return findings

    def widths(self) -> dict[str, float]:
        parts, options = self._parts, self._options
        walls = list(self._walls().values())
        if not (parts.plate.is_convex or options.plate == "none"):
            walls.append(self.narrowest(parts.blank[0]))
        if options.style == "stencil":
            has_bridges = (parts.base & parts.ink).area > 1e-3
        elif options.plate == "none":
            has_bridges = self._face.letters().bodies > 1 or parts.ink.bodies > 1
        else:
            has_bridges = False
        bridges = options.bridge if has_bridges else math.inf
        return {"walls": min(walls, default=math.inf), "bridges": bridges}

    def places_of(self, kind: str) -> NDArray[np.float64]:
        if kind in ("walls", "bridges"):
            return self.on_solid(self.necks(self._parts.base))
        return super().places_of(kind)

    def on_solid(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return super().on_solid(points * self._facing)

    @property
    def _facing(self) -> tuple[int, int]:
        """What x and y are multiplied by, to or from the sign before any mirror."""
        return -1 if self._options.mirror else 1, 1

    @cached_property
    def _moves(self) -> Moves:
        return Moves(self._parts)

    def movables(self) -> dict[str, NDArray[np.float64]]:
        """Return the boxes of its hole and its icon, and of the text if the plate has an edge."""
        boxes = {}
        for name, box in self._moves.boxes().items():
            z = self._options.plate_thickness if name == "hole_at" else self.mesh().bounds[1, 2]
            boxes[name] = np.column_stack((np.sort(box * self._facing, axis=0), (z, z)))
        return boxes

    def placing(self, option: str, x: float, y: float) -> dict[str, Any] | None:
        """Return keywords for `hole_at`, `icon_at` or `text_at`, with which it has been made again.

        The text keeps its size. Other things that were placed by hand stay where they are.
        """
        if self.recipe is None or option not in self._moves.boxes():
            return None
        for change in self._moves.changes(option, np.multiply((x, y), self._facing)):
            with suppress(gc.GlyphcastError):
                other: Sign = self.recipe.made_with(change.keywords)
                if self._moves.is_done_by(other._moves, change) and other.mesh().bodies:
                    return change.keywords
        return None

    def _walls(self) -> dict[str, float]:
        """Return the width of each wall that an option sets, by that option's name."""
        options, walls = self._options, {}
        if options.hole or options.screw_holes:
            walls["hole_wall"] = options.hole_wall
        if options.rim:
            walls["rim"] = options.rim
        if options.style != "raised" or options.rim:
            walls["margin"] = options.margin
        if options.hollowed:
            walls["thickness"] = options.floor
        return walls

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        options, nozzle = self._options, self.nozzle
        sturdy = round(2 * nozzle, 3)  # Two lines of plastic hold, where one may not.
        if kind == "bridges":
            yield {"bridge": max(sturdy, 1.2)}
        elif kind == "walls":
            fix = {name: sturdy for name, wall in self._walls().items() if wall < nozzle}
            if "thickness" in fix:
                fix["thickness"] = round(options.plate_thickness - options.floor + sturdy, 3)
                fix["height"] = options.letter_height
            yield fix or {"margin": round(options.margin + sturdy, 3)}
            # Wider walls leave less room in a plate of a fixed size.
            yield from (fix | self.enlarged(growth) for growth in (1.1, 1.4, 2.0))
        else:
            yield from super().remedies(kind, width)

    def enlarged(self, growth: float) -> dict[str, Any]:
        """Return a larger size if the text has the one asked for, and a plate that holds it."""
        beyond_asked = growth * self._face.shrunk_by
        fix = super().enlarged(beyond_asked) if beyond_asked > 1 else {}
        if not (self._options.plate_width or self._options.plate_height):
            return fix
        needed = self._parts.plate.least_size(*self._face.size_on_baseline(growth))
        for name, least in zip(("plate_width", "plate_height"), needed):
            if (getattr(self._options, name) or math.inf) < least:
                fix[name] = self.rounded_up(least)
        return fix


@gc.product(
    omit=("anchor", "depth", "units", "materials", "inflate", "tube", "oblique", "back_face"),
    defaults={"size": 14, "align": "center"},
)
def sign(
    text: gc.Artwork,
    *,
    options: SignOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Sign:
    """Make a sign, tag, keychain or stencil, ready to print.

    It is one piece, in millimetres, lying on z = 0 with its letters centred on the origin.

    >>> gc.sign("Olivia", hole=4).save("keychain.3mf")

    examples:
      glyphcast sign "Olivia" --font "Dancing Script Bold" --margin 1.5 --hole 4 -o keychain.3mf
      glyphcast sign "Mia" --font Pacifico --layer 1.2:gold --hole 4 -o layered.3mf
      glyphcast sign "Rex" --plate bone --hole 4 --back "555 0100" -o dog.3mf
      glyphcast sign "Room 12" --plate rounded --style engraved --v-cut --screw-holes 4 -o door.stl
      glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml
    """
    if solid.bevel and (options.v_cut or options.style in ("inlay", "stencil")):
        what = "v_cut" if options.v_cut else options.style
        raise gc.OptionError(f"{what} takes no bevel. Leave it out.", option="bevel")
    artwork, braille = print_and_braille(text, lettering, options)
    face = Face(artwork, braille, options.with_a_layer_as_plate(), solid.facets)
    back = _laid_out_back(options.back, lettering, artwork) if options.back else None
    return Sign(Parts(face, back, solid), printer, solid)


def _laid_out_back(
    back: gc.Artwork, lettering: gc.TextOptions, front: gc.Layout | gc.Shape
) -> gc.Layout | gc.Shape:
    """Return the text for the back, which is in the front's font unless it comes ready."""
    if isinstance(back, gc.Layout | gc.Shape):
        return back
    if isinstance(front, gc.Layout) and not lettering.given:
        lettering = lettering.replaced(font=front.font, size=front.size)
    return lettering.lay_out(back)
