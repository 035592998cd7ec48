"""The flat parts of a sign, and the layers in which they are stacked."""

from functools import cached_property

import glyphcast as gc
from glyphcast.products.sign_back import back_text, magnet_pockets
from glyphcast.products.sign_face import Face
from glyphcast.products.sign_options import BACK_DEPTH, SignOptions
from glyphcast.products.sign_places import check_apart, check_within_limits
from glyphcast.products.sign_plate import Hole, Plate, circle_of
from glyphcast.products.sign_plate_contour import ContourPlate
from glyphcast.products.sign_plate_plain import BoxPlate, CirclePlate, RingPlate
from glyphcast.products.sign_plate_shaped import PlacedBoxPlate, ShapedPlate
from glyphcast.products.sign_stencil import stencilled

_LEDGE = 0.05  # The plate that shows round a bevelled rim, and so gives it a foot to stand on.
_LAYER_DEPTH = 0.8


def _plate_for(options: SignOptions, face: Face) -> Plate:
    by_hand = options.is_placed_by_hand
    if options.plate in ("contour", "none"):
        return ContourPlate(options)
    if options.plate in ("rectangle", "rounded"):
        return PlacedBoxPlate(options) if by_hand else BoxPlate(options)
    if options.plate == "circle" and not by_hand:
        return CirclePlate(options)
    if options.plate == "ring" and not (by_hand or face.braille):
        return RingPlate(options)
    return ShapedPlate(options)


class Parts:
    """Each part is drawn when it is first needed, as seen from above and before any mirror."""

    def __init__(
        self, face: Face, back: gc.Layout | gc.Shape | None, solid: gc.SolidOptions
    ) -> None:
        self.face, self.options = face, face.options
        self._back, self._solid = back, solid
        self.plate = _plate_for(self.options, face)
        self.plate.arrange(face)
        self.ink = face.ink()
        if self.options.icon_at or self.options.hole_at:
            self._check_places()

    def _check_places(self) -> None:
        face = self.face
        text = (self.ink - face.placed_icon).offset(face.growth) + face.dots_field()
        if self.options.icon_at and self.options.plate != "none":
            text += face.letters()
        check_apart(self.options, text, face.placed_icon.offset(face.growth), *self.blank)
        check_within_limits(self.options, self.blank[0])

    @cached_property
    def outlines(self) -> list[gc.Shape]:
        """The layers behind the letters, innermost first."""
        return self.options.outlines_of(self.ink) if self.ink else []

    @cached_property
    def blank(self) -> tuple[gc.Shape, list[Hole]]:
        """The plate with nothing cut from it, and the holes."""
        return self.plate.around(self.face, self.outlines[-1] if self.outlines else self.ink)

    @cached_property
    def base(self) -> gc.Shape:
        """The plate, less all that goes through it."""
        options = self.options
        blank, holes = self.blank
        plate = blank.painted(options.color if options.plate == "none" else options.plate_color)
        if options.plate == "none" and len(self.ink.colors) > 1:
            plate += self.ink & blank
        if options.style == "stencil":
            plate = stencilled(plate, self.ink, options.bridge)
        return plate - gc.Shape.union(map(circle_of, holes)) if holes else plate

    @cached_property
    def letters(self) -> gc.Shape:
        """The letters and the icon, if they are raised on the plate or sunk in it."""
        has_letters = self.options.style != "stencil" and self.options.plate != "none"
        return self.ink if has_letters else gc.Shape.union([])

    @cached_property
    def rim(self) -> gc.Shape:
        if not self.options.rim:
            return gc.Shape.union([])
        blank = self.blank[0]
        edge = blank.offset(-_LEDGE) if self.bevel else blank
        return (edge - blank.offset(-self.options.rim)).painted(self.options.color)

    @cached_property
    def marks(self) -> gc.Shape:
        """The letters and the rim."""
        return self.letters + self.rim if self.options.rim else self.letters

    @cached_property
    def pockets(self) -> gc.Shape:
        return magnet_pockets(self.base, self.options)

    @cached_property
    def back(self) -> gc.Shape:
        """The text on the underside, where it lies after any mirror."""
        if self._back is None:
            return gc.Shape.union([])
        room = self.facing(self.base - self.pockets)
        return back_text(self._back, room, self.options, self._solid)

    @property
    def bevel(self) -> gc.Bevel | None:
        if self.options.v_cut:  # It is so steep that the depth sets the slope.
            depth = self.options.letter_height
            return gc.Bevel(depth / 1000, depth, profile="chisel")
        return self._solid.whole_bevel

    def facing(self, shape: gc.Shape) -> gc.Shape:
        return shape.mirrored() if self.options.mirror else shape

    def front_layers(self, base: gc.Shape) -> list[gc.Layer]:
        """Return the plate, the outlines from the outermost in, and then the letters."""
        options = self.options
        top, height = options.plate_thickness, options.letter_height
        if options.plate == "none":
            return [gc.Layer(self.facing(base), top, bevel=self.bevel)]
        layers = [gc.Layer(self.facing(base), top, name="plate")]

        level = top
        for outline, layer in reversed(list(zip(self.outlines, options.outline_layers))):
            if options.is_sunk:
                depth = min(layer.depth or height, height)
                layers.append(gc.Layer(self.facing(outline), depth, z=top - depth))
            else:
                depth = layer.depth or _LAYER_DEPTH
                layers.append(gc.Layer(self.facing(outline), depth, z=level))
                level += depth

        def marked(shape: gc.Shape, surface: float) -> gc.Layer:
            z = surface - height if options.is_sunk else surface
            is_cut = options.style == "engraved"
            return gc.Layer(self.facing(shape), height, z=z, cut=is_cut, bevel=self.bevel)

        if level == top:
            return [*layers, marked(self.marks, top)]
        return [*layers, marked(self.rim, top), marked(self.letters, level)]

    def other_layers(self, fill_back: bool) -> list[gc.Layer]:
        """Return the Braille, and what is in the underside. Text there is sunk unless filled."""
        options, layers = self.options, []
        if self.face.braille:
            color = options.plate_color if options.style == "engraved" else options.color
            layers.append(self.face.dots(color, options.plate_thickness))
        if options.magnet:
            layers.append(gc.Layer(self.facing(self.pockets), options.pocket_depth, z=0, cut=True))
        if self._back is not None:
            text = self.back if fill_back else self.back.painted(None)
            layers.append(gc.Layer(text, BACK_DEPTH, z=0, cut=not fill_back))
        return layers
