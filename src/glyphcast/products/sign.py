"""Signs, tags, keychains and stencils: a plate and its letters."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_options import SignOptions
from glyphcast.products.sign_plate import Plate
from glyphcast.products.sign_stencil import stencilled

_LEDGE = 0.05  # The plate that shows round a bevelled rim, and so gives it a foot to stand on.


class Sign(gc.Piece):
    """What `sign` returns. `layout` is its text, at the size that fitted, or None for a Shape.

    >>> tag = gc.sign("Maximilian", plate="rounded", plate_width=70)
    >>> tag.layout.size, tag.report()
    """

    def __init__(
        self,
        artwork: gc.Layout | gc.Shape,
        options: SignOptions,
        printer: gc.PrintOptions,
        solid: gc.SolidOptions,
    ) -> None:
        self.nozzle, self.slicer = printer.nozzle, printer.slicer
        self.letters_bear_load = options.plate == "none"
        self._options, self._solid_options, self._plate = options, solid, Plate(options)

        # Offsets and strokes do not shrink with the text, so it may take more than one step.
        self._shrunk_by = 1.0
        ink = gc.outline(artwork, color=options.color, **solid.facets)
        for _ in range(8):
            if not ink:
                raise gc.TextError("the text draws nothing. Give some letters for the sign.")
            scale = self._plate.scale_to_fit(*np.ptp(ink.bounds, axis=0))
            if scale > 0.9999:
                break
            artwork = artwork.scaled(scale)
            self._shrunk_by *= scale
            if isinstance(artwork, gc.Layout) and _has_offsets(artwork):
                ink = gc.outline(artwork, color=options.color, **solid.facets)
            else:
                ink = ink.scaled(scale)
        self._ink = ink.moved(*-ink.bounds.mean(0))
        self.layout = artwork if isinstance(artwork, gc.Layout) else None
        self.layouts = [self.layout] if self.layout else []
        self.shrunk_to = ink.em if self._shrunk_by < 1 else None

    @cached_property
    def _blank(self) -> tuple[gc.Shape, gc.Shape]:
        """The plate with nothing cut from it, and the holes."""
        return self._plate.around(self._ink)

    @cached_property
    def _base(self) -> gc.Shape:
        """The plate, less all that goes through it."""
        options = self._options
        blank, holes = self._blank
        plate = blank.painted(options.color if options.plate == "none" else options.plate_color)
        if options.plate == "none" and len(self._ink.colors) > 1:
            plate += self._ink & blank
        if options.style == "stencil":
            plate = stencilled(plate, self._ink, options.bridge)
        return plate - holes if holes else plate

    @cached_property
    def _marks(self) -> gc.Shape:
        """What is raised on the plate or sunk in it: the letters and the rim."""
        options = self._options
        has_letters = options.style != "stencil" and options.plate != "none"
        marks = [self._ink] if has_letters else []
        if options.rim:
            blank = self._blank[0]
            edge = blank.offset(-_LEDGE) if self._bevel else blank
            marks.append((edge - blank.offset(-options.rim)).painted(options.color))
        return gc.Shape.union(marks)

    @property
    def _bevel(self) -> gc.Bevel | None:
        if self._options.v_cut:  # It is so steep that the depth sets the slope.
            depth = self._options.letter_height
            return gc.Bevel(depth / 1000, depth, profile="chisel")
        return self._solid_options.whole_bevel

    def _facing(self, shape: gc.Shape) -> gc.Shape:
        return shape.mirrored() if self._options.mirror else shape

    def build(self) -> gc.Mesh:
        return self._stacked(self._base)

    def _stacked(self, base: gc.Shape) -> gc.Mesh:
        options = self._options
        top, height = options.plate_thickness, options.letter_height
        if options.plate == "none":
            plate = gc.Layer(self._facing(base), top, bevel=self._bevel)
        else:
            plate = gc.Layer(self._facing(base), top, name="plate")
        marks = gc.Layer(
            self._facing(self._marks),
            height,
            z=top - height if options.is_sunk else top,
            cut=options.style == "engraved",
            bevel=self._bevel,
        )
        layers = [plate, marks]
        if options.magnet:
            pockets = self._facing(self._plate.pockets(base))
            layers.append(gc.Layer(pockets, options.pocket_depth, z=0, cut=True))
        mesh = gc.stack(*layers, flat_walls=self._solid_options.flat_walls)
        if mesh.bodies != 1:
            message = "the holes cut the piece apart. Give smaller ones, or a wider bridge."
            raise gc.ShapeError(message, option="hole")
        return mesh

    def drawing(self) -> gc.Drawing:
        """Return the plate's outline to cut, and the letters and the rim to engrave."""
        return gc.Drawing({"cut": self._facing(self._base), "engrave": self._facing(self._marks)})

    def solids(self, suffix: str) -> Mapping[str, gc.Mesh]:
        """Return an STL for each colour if `parts` asks for that, or if the letters are inlaid."""
        options = self._options
        if suffix != ".stl" or not (options.parts or options.style == "inlay"):
            return super().solids(suffix)
        # The letters are a part of their own even if they have the plate's colour.
        plate, *letters = self._stacked(self._base.painted(None)).parts()
        names = ["text", *(f"text{nth}" for nth in range(2, len(letters) + 1))]
        return {"plate" if options.parts else "": plate, **dict(zip(names, letters))}

    def letters(self) -> gc.Shape:
        return self._ink

    def widths(self) -> dict[str, float]:
        options = self._options
        walls = list(self._walls().values())
        if not (self._plate.is_box or options.plate in ("none", "circle")):
            walls.append(self.narrowest(self._blank[0]))
        if options.style == "stencil":
            has_bridges = (self._base & self._ink).area > 1e-3
        else:
            has_bridges = options.plate == "none" and self._ink.bodies > 1
        bridges = options.bridge if has_bridges else math.inf
        return {"walls": min(walls, default=math.inf), "bridges": bridges}

    def _walls(self) -> dict[str, float]:
        """Return the width of each wall that an option sets, by that option's name."""
        options, walls = self._options, {}
        if self._plate.holes:
            walls["hole_wall"] = options.hole_wall
        if options.rim:
            walls["rim"] = options.rim
        if options.style != "raised" or options.rim:
            walls["margin"] = options.margin
        if options.is_sunk or options.magnet:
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
        beyond_asked = growth * self._shrunk_by
        fix = super().enlarged(beyond_asked) if beyond_asked > 1 else {}
        needed = self._plate.least_size(*np.ptp(self._ink.bounds, axis=0) * growth)
        for name, least in zip(("plate_width", "plate_height"), needed):
            if (getattr(self._options, name) or math.inf) < least:
                fix[name] = self.rounded_up(least)
        return fix


def _has_offsets(layout: gc.Layout) -> bool:
    """Return whether any of the text has an outline offset or a stroke."""
    return any(style.options.outline_offset or style.options.stroke for style in layout.styles)


@gc.product(
    omit=("anchor", "depth", "units", "materials"), defaults={"size": 14, "align": "center"}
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
      glyphcast sign "Room 12" --plate rounded --style engraved --v-cut --screw-holes 4 -o door.stl
      glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml
    """
    if solid.bevel and (options.v_cut or options.style in ("inlay", "stencil")):
        what = "v_cut" if options.v_cut else options.style
        raise gc.OptionError(f"{what} takes no bevel. Leave it out.", option="bevel")
    artwork = text if isinstance(text, gc.Shape) else lettering.lay_out(text)
    return Sign(artwork, options, printer, solid)
