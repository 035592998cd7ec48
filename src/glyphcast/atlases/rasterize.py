"""A whole text as one picture, drawn on the CPU."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from glyphcast.atlases.bitmaps import filled, picture
from glyphcast.atlases.distance_fields import quality_for
from glyphcast.atlases.sprite import BLANK, Sprite, straight
from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.color import BLACK, CLEAR, Color
from glyphcast.core.errors import LimitError, at_most
from glyphcast.core.kinds import ColorKind, Whole
from glyphcast.core.options import Options, all_declared, option, refuse_unknown
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.image.picture import MAX_SIDE, Picture
from glyphcast.io.records import Drawing
from glyphcast.text import engine
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Text

SIZE = 16.0


@dataclass(frozen=True, eq=False, repr=False)
class RasterOptions(Options):
    color: Color = option(ColorKind(), "Of the letters that have none of their own.", BLACK)
    background: Color = option(ColorKind(), "Behind the letters.", CLEAR)
    padding: int = option(Whole(0, MAX_SIDE // 4), "Pixels added on every side.", 0)


OPTIONS = all_declared((*engine.STAGES, RasterOptions))


@dataclass(frozen=True, eq=False, repr=False)
class Raster(Picture):
    origin: tuple[int, int]  # the column and row, from the top left corner, of the layout's origin


def live_defaults(options: dict[str, Any]) -> dict[str, Any]:
    return {"missing": "box"} | ({} if options.get("cap_height") else {"size": SIZE})


def rasterize(text: Text | Layout, **options: Any) -> Raster:
    """The text's block, and any ink outside it, antialiased. Lengths are pixels."""
    from PIL import Image

    refuse_unknown(options, OPTIONS)
    how = RasterOptions.among(options)
    layout = engine.laid_out(text, options, live_defaults(options), bitmaps=True)
    ink = drawn(layout, layout.size, how.color, MAX_SIDE)
    corners = np.vstack((layout.bounds, np.reshape(ink.box, (2, 2))[: 2 * bool(ink.pixels.size)]))
    low, high = np.floor(corners.min(0)) - how.padding, np.ceil(corners.max(0)) + how.padding
    _check_size((high - low).max(), MAX_SIDE, layout.size)
    left, top = int(low[0]), int(high[1])
    width, height = np.maximum(high - low, 1).astype(int).tolist()
    canvas = Image.new("RGBA", (width, height), tuple(how.background.octets))
    if ink.pixels.size:
        canvas.alpha_composite(
            Image.fromarray(straight(ink.pixels)), (ink.left - left, top - ink.top)
        )
    return Raster(frozen(np.array(canvas)), (-left, top))


def drawn(source: Layout | Drawing, em_pixels: float, color: Color, most: int) -> Sprite:
    """The ink alone, with this many pixels to the em; at `most` so many on a side."""
    solid = SolidOptions.among({"color": color, "quality": quality_for(min(em_pixels, 4096))})
    subject = PlacedArtwork.of(source, solid)
    placed, scale = subject.placed, em_pixels / GRID
    if not len(placed.which):
        return BLANK
    extent = (placed.boxes[2:].max(1) - placed.boxes[:2].min(1)).max() * scale
    _check_size(extent + 2, most, em_pixels)
    pictures = {
        nth: picture(style.font, glyph_id, placed.boxes[:, nth] * scale)
        for number, style in enumerate(subject.layout.styles if subject.layout else ())
        if not style.font.has_outlines
        for nth in (placed.styles == number).nonzero()[0].tolist()
        if (glyph_id := placed.shapes[placed.which[nth]].glyph_id) is not None
    }
    rest = placed.take(np.delete(np.arange(len(placed.which)), list(pictures)))
    areas: dict[Color, list[Floats]] = {}
    job = Plan(replace(subject, size=em_pixels, depths=[None] * len(subject.depths)), solid)
    for polygons, paint in job.tracer(rest)(True).figures:
        areas.setdefault(paint or color, []).extend(polygons)
    return stacked([filled(areas.items()), *pictures.values()])


def stacked(sprites: list[Sprite]) -> Sprite:
    """Each over the last."""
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
            f"Give a size of at most {at_most(size * (most - 4) / side)}, or wrap the text."
        )
