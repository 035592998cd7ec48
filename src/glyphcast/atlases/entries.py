"""The glyphs of an atlas: what each one shows, and drawing that."""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.atlases.bitmaps import bitmap
from glyphcast.atlases.borders import border
from glyphcast.atlases.contents import Contents
from glyphcast.atlases.distance_fields import fields, quality_for
from glyphcast.atlases.options import AtlasOptions
from glyphcast.atlases.rasterize import stacked
from glyphcast.atlases.sprite import Sprite
from glyphcast.atlases.strings import Placements, ShapedGlyph
from glyphcast.core.arrays import Floats
from glyphcast.core.color import WHITE
from glyphcast.core.errors import LimitError
from glyphcast.core.threads import reported, require_memory
from glyphcast.extrusion.groups import Pose, filled
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.geometry.packing import GAP
from glyphcast.geometry.rings import GRID
from glyphcast.text.style import Style


class Picture(NamedTuple):
    """What one cell of a page shows. Entries that look the same share one."""

    shape: Silhouette
    is_hinted: bool = True
    has_letter: bool = True
    has_outline: bool = False


class Entries(NamedTuple):
    """The entries of an atlas's `glyphs`: its characters, and then what the strings need."""

    each: list[Picture | None]  # None draws nothing
    further: list[ShapedGlyph]  # those after the characters
    placements: Placements | None  # of the strings, as indices into `each`
    pictures: dict[Picture, Style]  # the distinct ones
    em_pixels: int  # for which their curves were flattened

    @classmethod
    def of(cls, contents: Contents, options: AtlasOptions, em_pixels: int) -> "Entries":
        """Return the entries, with shapes that are smooth at this resolution."""
        quality = quality_for(em_pixels)
        each: list[Picture | None] = []
        styles: list[Style] = []
        if charset := contents.charset:
            placed, rows_of_chars = charset.placed(quality, WHITE)
            shapes = [_as_one(placed, rows) for rows in rows_of_chars]
            has_outline = bool(options.outline)
            each += [Picture(shape, has_outline=has_outline) if shape else None for shape in shapes]
            styles += charset.styles

        further: list[ShapedGlyph] = []
        placements = None
        if contents.strings:
            glyphs, copies = contents.strings.shaped(quality, WHITE)
            if options.is_bitmap:
                # Hinting would move a mark off its letter, so no character's pixels will do.
                further = glyphs
                numbers = list(range(len(each), len(each) + len(glyphs)))
            else:
                numbers, further = contents.numbered(glyphs)
            letters = [Picture(_as_drawn(glyph), is_hinted=False) for glyph in further]
            each += letters
            placements = copies.renumbered(numbers)
            if options.outline:
                # All of a string's outlines are drawn first, or they would cut its joined letters.
                each += [letter._replace(has_letter=False, has_outline=True) for letter in letters]
                outlines = copies.renumbered([number + len(letters) for number in numbers])
                placements = Placements.joined([outlines, placements])
                further = further + further
            styles += [glyph.style for glyph in further]

        pictures = {picture: style for picture, style in zip(each, styles) if picture}
        return cls(each, further, placements, pictures, em_pixels)


def cell_sizes(pictures: dict[Picture, Style], options: AtlasOptions, em_pixels: int) -> Floats:
    """Return the most width and height that each picture takes on a page, as (n, 2) pixels."""
    boxes = np.array([picture.shape.box for picture in pictures]).reshape(-1, 4)
    if options.is_bitmap:
        margin: float = 4 + 2 * math.ceil(options.outline or 0)
    else:
        margin = options.distance_range + 2
    sizes: Floats = (boxes[:, 2:] - boxes[:, :2]) * (em_pixels / GRID) + margin + 2 * GAP
    return sizes


def drawn(pictures: dict[Picture, Style], options: AtlasOptions, em_pixels: int) -> list[Sprite]:
    """Return each picture's pixels. Raises LimitError if a page or the memory is too small."""
    sizes = cell_sizes(pictures, options, em_pixels)
    if sizes.max(initial=0) > options.page_pixels:
        raise LimitError(
            f"a glyph needs {sizes.max():.0f} pixels on a side, and a page has "
            f"{options.page_pixels}. Raise page_pixels, or lower em_pixels.",
            option="page_pixels",
        )
    require_memory(10 * sizes.prod(1).sum(), "Lower em_pixels, or split the set.")
    if not options.is_bitmap:
        shapes = [picture.shape for picture in pictures]
        return fields(shapes, np.full(len(shapes), em_pixels, float), options.distance_range)
    jobs = reported("Drawing", list(pictures.items()))
    return [_bitmap(picture, style, options, em_pixels) for picture, style in jobs]


def _bitmap(picture: Picture, style: Style, options: AtlasOptions, em_pixels: int) -> Sprite:
    is_by_font = picture.is_hinted or not style.font.has_outlines
    letter = bitmap(picture.shape, style if is_by_font else None, em_pixels)
    if not (picture.has_outline and options.outline):
        return letter
    outline = border(letter, options.outline, options.outline_color)
    return stacked([outline, letter]) if picture.has_letter else outline


def _as_drawn(glyph: ShapedGlyph) -> Silhouette:
    shape: Silhouette = glyph.placed.shapes[glyph.placed.which[0]]
    return shape


def _as_one(placed: Placed, rows: slice) -> Silhouette | None:
    """Return one character's shapes, such as a letter and its accent, merged; or None."""
    shapes: list[Silhouette] = [placed.shapes[nth] for nth in placed.which[rows].tolist()]
    origins = placed.origins[rows].tolist()
    if not shapes:
        return None
    if origins == [0]:
        return shapes[0]
    poses: list[Pose] = [(origin, 1 + 0j) for origin in origins]
    return Silhouette.of(filled(tuple(zip(shapes, poses)), Silhouette.area))
