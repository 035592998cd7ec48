"""A whole text as one picture, drawn on the CPU."""

from dataclasses import dataclass

import numpy as np

from glyphcast.atlases.bitmaps import filled, picture
from glyphcast.atlases.distance_fields import quality_for
from glyphcast.atlases.sprite import BLANK, Sprite, straight
from glyphcast.core.arrays import Floats, as_pairs, as_points, frozen
from glyphcast.core.color import BLACK, CLEAR, Color
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import LimitError, at_most
from glyphcast.core.kinds import ColorKind, Whole
from glyphcast.core.options import Options, option
from glyphcast.extrusion.fuse import fused
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.part_colors import colored
from glyphcast.extrusion.place import Placed, place
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.shape.picture import MAX_SIDE, Picture
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Text

SIZE = 16.0


@dataclass(frozen=True, eq=False, repr=False)
class RasterOptions(Options):
    """The colours and the margin of a picture of text."""

    color: Color = option(ColorKind(), "Of the letters that have none of their own.", BLACK)
    background: Color = option(ColorKind(), "Of the whole picture. A span may have its own.", CLEAR)
    padding: int = option(Whole(0, MAX_SIDE // 4), "Pixels added on every side.", 0)


@dataclass(frozen=True, eq=False, repr=False)
class Raster(Picture):
    """A picture of a text, which knows where the text's origin lies in it.

    >>> label = gc.rasterize("Hello", size=32, color="navy", padding=4)
    >>> column, row = label.origin
    >>> label.save("label.png")
    """

    origin: tuple[int, int]
    """The column and row of the layout's origin, counted from the top left corner."""


@entrance(defaults={"missing": "box", "size": SIZE})
def rasterize(text: Text | Layout, *, options: RasterOptions, lettering: TextOptions) -> Raster:
    """Draw the text's block, and any ink outside it, antialiased. Lengths are in pixels."""
    from PIL import Image

    layout = lettering.lay_out(text, bitmaps=True)
    ink = drawn(layout, layout.size, options.color, MAX_SIDE)
    corners = np.vstack((layout.bounds, *layout.highlights[0]))
    if ink.pixels.size:
        corners = np.vstack((corners, np.reshape(ink.box, (2, 2))))
    low = np.floor(corners.min(0)) - options.padding
    high = np.ceil(corners.max(0)) + options.padding
    _check_size((high - low).max(), MAX_SIDE, layout.size)
    left, top = int(low[0]), int(high[1])
    width, height = np.maximum(high - low, 1).astype(int).tolist()
    canvas = Image.new("RGBA", (width, height), tuple(options.background.octets))
    boxes, colors, _ = layout.highlights
    # Edges on whole pixels are sharp, and leave no seam between boxes that meet.
    pixel_boxes = np.rint(boxes - (left, top)).astype(int).reshape(-1, 4).tolist()
    for (x_low, y_low, x_high, y_high), color in zip(pixel_boxes, colors.tolist()):
        box = Image.new("RGBA", (x_high - x_low, y_high - y_low), tuple(Color(*color).octets))
        canvas.alpha_composite(box, (x_low, -y_high))
    if ink.pixels.size:
        letters = Image.fromarray(straight(ink.pixels))
        canvas.alpha_composite(letters, (ink.left - left, top - ink.top))
    return Raster(frozen(np.array(canvas)), (-left, top))


def drawn(layout: Layout, em_pixels: float, color: Color, most: int) -> Sprite:
    """Return the ink alone, or raise LimitError if it has more than `most` pixels on a side."""
    placed = place(layout, quality_for(min(em_pixels, 4096)), color)
    if not len(placed.which):
        return BLANK
    scale = em_pixels / GRID
    extent = (placed.boxes[2:].max(1) - placed.boxes[:2].min(1)).max() * scale
    _check_size(extent + 2, most, em_pixels)

    pictures = {}  # from fonts that have no outlines, by row
    for number, style in enumerate(layout.styles):
        if style.font.has_outlines:
            continue
        for row in (placed.styles == number).nonzero()[0].tolist():
            glyph_id = placed.shapes[placed.which[row]].glyph_id
            if glyph_id is not None:
                pictures[row] = picture(style.font, glyph_id, placed.boxes[:, row] * scale)
    outlined = placed.take(np.delete(np.arange(len(placed.which)), list(pictures)))
    areas = _areas(outlined, layout, color, scale)
    return stacked([filled(areas.items()), *pictures.values()])


def _areas(placed: Placed, layout: Layout, color: Color, scale: float) -> dict[Color, list[Floats]]:
    """Return the polygons that show in each colour, in pixels, with overlaps merged."""
    grouped = fused(placed, layout.font.cache)
    paints = tuple(style.color or color for style in layout.styles)
    copy_colors = [paints[0]] * len(grouped.which)
    if len(set(paints)) > 1 or any(shape.layers for shape in placed.shapes):
        grouped = colored(grouped, paints, layout.font.cache)
        assert grouped.colors is not None
        copy_colors = [grouped.palette[nth] or color for nth in grouped.colors.tolist()]
    regions = regularized(outlines(grouped.groups))
    rings = [list(map(as_points, regions.polygons(group))) for group in range(regions.count)]
    areas: dict[Color, list[Floats]] = {}
    for group, origin, paint in zip(grouped.which.tolist(), grouped.origins, copy_colors):
        moved = [as_pairs((ring + origin) * scale) for ring in rings[group]]
        areas.setdefault(paint, []).extend(moved)
    return areas


def stacked(sprites: list[Sprite]) -> Sprite:
    """Return the sprites as one, with each drawn over those before it."""
    sprites = [sprite for sprite in sprites if sprite.pixels.size]
    if len(sprites) < 2:
        return sprites[0] if sprites else BLANK
    boxes = np.array([sprite.box for sprite in sprites])
    (left, bottom), (right, top) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
    pixels = np.zeros((top - bottom, right - left, 4), np.uint8)
    for over, (x, low, high, y) in zip(sprites, boxes.tolist()):
        under = pixels[top - y : top - low, x - left : high - left]
        under[:] = (over.pixels + under * (1 - over.pixels[..., 3:] / 255)).round().clip(0, 255)
    return Sprite(pixels, left, top)


def _check_size(side: float, most: int, size: float) -> None:
    if side > most:
        raise LimitError(
            f"the picture would be {side:,.0f} pixels on a side, and the limit is {most:,}. "
            f"Give a size of at most {at_most(size * (most - 4) / side)}, or wrap the text.",
            option="size",
        )
