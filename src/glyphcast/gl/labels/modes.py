"""The ways to draw a glyph: what items each makes of a text's shapes."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from glyphcast.atlases.bitmaps import bitmap
from glyphcast.atlases.distance_fields import fields, quality_for
from glyphcast.core.color import WHITE, Color
from glyphcast.core.kinds import Choice
from glyphcast.extrusion.meshing import pieces_of
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.region import grown
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.bands import curve_items
from glyphcast.gl.labels.glyph_cache import Item, ItemKind
from glyphcast.gl.labels.items import (
    LINES,
    TRIANGLES,
    is_box,
    outline_items,
    piece_item,
    sprite_item,
)
from glyphcast.gl.labels.options import LabelStyle
from glyphcast.text.style import Style

FOREGROUND = Color(1 / 255, 2 / 255, 3 / 255)  # stands for the label's colour in a colour glyph
_FIELD_PIXELS = 64  # to the em, in a distance field
_PICTURE_PIXELS = (
    112  # to the em, for a font's own pictures where the size on the screen is unknown
)


class ItemContext(NamedTuple):
    """All that an item may depend on besides its shape."""

    label_style: LabelStyle
    size: float
    depth: float | None
    style: Style
    em_pixels: int


class Mode:
    """One way to draw glyphs. Other code asks a mode what it can do, and never its name."""

    name: str
    kind = ItemKind.CHUNKS  # of most of its items
    chunk = 0  # triangles or lines to a copy; 0 for a quad
    corners = 4  # vertices to a copy. Chunks have no indices, which would outweigh their copies.
    pixel_steps = 0  # to a pixel, in which its items follow their size on the screen
    foreground = FOREGROUND
    is_solid = False  # whether it draws lit solids, which hide one another
    takes_effects = False  # whether it draws an outline, a glow and a shadow
    is_one_picture = False  # whether a whole label is one item

    @property
    def draws_bitmap_fonts(self) -> bool:
        """Whether it can use a font that has pictures and no outlines."""
        return not self.chunk

    def quality(self, label_style: LabelStyle) -> int:
        """Return the `quality` at which curves are flattened for this mode."""
        return label_style.solid.quality

    def variant(self, context: ItemContext) -> Hashable:
        """Return what tells the items of one shape apart."""
        return None

    def parts(self, shape: Silhouette) -> list[tuple[Color, Silhouette]]:
        """Return the layers in which a shape is drawn, lowest first, each with its colour.

        Under a flat, opaque colour glyph lies the whole of it, so that no seams show in it.
        """
        if not shape.layers:
            return [(FOREGROUND, shape)]
        is_opaque = all(color.alpha == 1 for color, _ in shape.layers)
        if self.chunk or not is_opaque:
            return list(shape.layers)
        main_color, _ = max(shape.layers, key=lambda layer: layer[1].area().area())
        return [(main_color, shape), *shape.layers]

    def items(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        """Return an item for each shape. Flat modes draw boxes and a font's own pictures alike."""
        if self.chunk:
            return self.outlined(shapes, context)
        items: dict[Silhouette, Item] = {}
        for shape in shapes:
            if is_box(shape):
                items[shape] = Item(ItemKind.BOX, (shape.box / GRID).tolist())
            elif not context.style.font.has_outlines and shape.glyph_id is not None:
                pixels = context.em_pixels or _PICTURE_PIXELS
                sprite = bitmap(shape, context.style, pixels)
                items[shape] = sprite_item(ItemKind.PICTURE, sprite, pixels)
        rest = [shape for shape in shapes if shape not in items]
        if rest:
            items.update(zip(rest, self.outlined(rest, context)))
        return [items[shape] for shape in shapes]

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        """Return an item for each of these shapes, made from its outline in this mode's own way."""
        raise NotImplementedError


class Bitmap(Mode):
    """Each glyph is a bitmap, made for its size on the screen."""

    name = "bitmap"
    kind = ItemKind.MASK
    pixel_steps = 1
    foreground = WHITE

    def quality(self, label_style: LabelStyle) -> int:
        return quality_for(128)

    def variant(self, context: ItemContext) -> Hashable:
        return context.em_pixels

    def parts(self, shape: Silhouette) -> list[tuple[Color, Silhouette]]:
        return [(FOREGROUND, shape)]

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        pixels = context.em_pixels
        kinds = (ItemKind.PICTURE if shape.layers else ItemKind.MASK for shape in shapes)
        sprites = (bitmap(shape, context.style, pixels) for shape in shapes)
        return [sprite_item(kind, sprite, pixels) for kind, sprite in zip(kinds, sprites)]


class TextureMode(Mode):
    """Each label is one picture, which `DrawList.put_picture` makes."""

    name = "texture"
    kind = ItemKind.MASK
    pixel_steps = 4
    is_one_picture = True


class Msdf(Mode):
    """Each glyph is a multi-channel signed distance field, which serves at any size."""

    name = "msdf"
    kind = ItemKind.FIELD
    takes_effects = True

    def quality(self, label_style: LabelStyle) -> int:
        return quality_for(_FIELD_PIXELS)

    def variant(self, context: ItemContext) -> int:
        """Return the field's spread in pixels: enough for the effects, and for small text."""
        layers = context.label_style.effects.layers(context.size)
        reach = max((grown + blur for _, grown, blur, _ in layers), default=0) / context.style.scale
        return 8 + 4 * math.ceil(min(reach, 1) * _FIELD_PIXELS / 2)

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        usual_pixels = _FIELD_PIXELS / context.style.scale
        by_fineness: dict[int, list[Silhouette]] = {}
        for shape in shapes:
            fineness = 2 if _has_hairlines(shape, GRID / usual_pixels) else 1
            by_fineness.setdefault(fineness, []).append(shape)
        items = {}
        for fineness, group in by_fineness.items():
            pixels = fineness * usual_pixels
            spread = fineness * self.variant(context)
            sprites = fields(group, np.full(len(group), pixels), spread)
            for shape, sprite in zip(group, sprites):
                items[shape] = sprite_item(ItemKind.FIELD, sprite, pixels, spread)
        return [items[shape] for shape in shapes]


def _has_hairlines(shape: Silhouette, pixel: float) -> bool:
    """Return whether it has strokes under two pixels wide, which a field cannot hold."""
    area = shape.area().simplify(pixel / 8)
    without_hairlines = grown(grown(area, -pixel), pixel)
    lost = area.area() - without_hairlines.area()
    return bool(shape.offsets.stroke or shape.offsets.outward or lost > 6 * pixel**2)


class Vector(Mode):
    """Each glyph is its curves, from which the shader works out every pixel."""

    name = "vector"
    kind = ItemKind.CURVES

    def quality(self, label_style: LabelStyle) -> int:
        return max(label_style.solid.quality, 128 if "outline_offset" in label_style.given else 64)

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        return curve_items(shapes, context.style)


class Lines(Mode):
    """Each glyph is the lines of its outline."""

    name = "lines"
    chunk = LINES
    corners = 6 * LINES

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        return outline_items(shapes)


class Solid(Mode):
    """Each glyph is a lit mesh."""

    name = "mesh"
    chunk = TRIANGLES
    corners = 3 * TRIANGLES
    is_solid = True

    def variant(self, context: ItemContext) -> Any:
        """Return the form to build, and the depth in ems from which the shader stretches it."""
        label_style, size = context.label_style, context.size
        # Plain walls can be stretched to any depth, so all labels share one mesh of them.
        needs_true_depth = label_style.solid.bevel or context.style.depth
        depth = context.depth if needs_true_depth and context.depth else size / 4
        return label_style.solid.form(size, context.style.depth or depth), depth / size

    def outlined(self, shapes: list[Silhouette], context: ItemContext) -> list[Item]:
        form, depth = self.variant(context)
        _, pieces = pieces_of(list(shapes), form, context.style.font.cache)
        return [piece_item(piece, shape, depth) for piece, shape in zip(pieces, shapes)]


MODES = {mode.name: mode for mode in (Solid(), Lines(), Bitmap(), Msdf(), Vector(), TextureMode())}
MODE = Choice(*MODES)
SOLID_MODE = MODES[Solid.name]
LINES_MODE = MODES[Lines.name]
PICTURE_MODE = MODES[TextureMode.name]
