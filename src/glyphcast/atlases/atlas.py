"""An atlas for an engine: pages of glyphs, and their metrics."""

import io
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from glyphcast.atlases.bitmaps import bitmap
from glyphcast.atlases.charset import BLOCK_KEYWORDS, Charset, CharsetOptions
from glyphcast.atlases.distance_fields import fields, quality_for
from glyphcast.atlases.metrics import described, write_json
from glyphcast.atlases.sprite import BLANK, Sprite, straight
from glyphcast.core.arrays import Floats, Pixels, frozen
from glyphcast.core.color import WHITE
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import LimitError, OutputError
from glyphcast.core.files import Destination, FilePath, Writer
from glyphcast.core.kinds import Choice, Number, Whole
from glyphcast.core.options import Options, option
from glyphcast.core.threads import reported, require_memory
from glyphcast.extrusion.groups import Pose, filled
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.geometry.packing import GAP, packed
from glyphcast.geometry.rings import GRID
from glyphcast.io import bmfont, png
from glyphcast.io.formats import format_of
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

_CHANNELS: dict[str, int | slice] = {
    "bitmap": slice(4),
    "sdf": 3,
    "msdf": slice(3),
    "mtsdf": slice(4),
}
_TO_PIXEL_CENTRES = np.array([0.5, 0.5, -0.5, -0.5])  # from a box's left, bottom, right and top


@dataclass(frozen=True, eq=False, repr=False)
class AtlasOptions(Options):
    """What an atlas's pages hold, and how large they are."""

    type: Literal["bitmap", "sdf", "msdf", "mtsdf"] = option(
        Choice(*_CHANNELS), "What its pixels hold.", "msdf"
    )
    em_pixels: int = option(Whole(4, 1024), "Pixels to the em: the unit of other lengths.", 48)
    distance_range: float = option(
        Number(1, 128),
        "Pixels from the field's darkest value to its lightest.",
        4.0,
        needs=("type=sdf", "type=msdf", "type=mtsdf"),
    )
    page_pixels: int = option(Whole(16, 16384), "The most on a side of a page.", 4096)

    @property
    def is_bitmap(self) -> bool:
        """Whether the pixels hold coverage, and not distances."""
        return self.type == "bitmap"


class _Cell(NamedTuple):
    """A character's pixels, and their top left corner on a page."""

    sprite: Sprite
    x: int
    y: int
    page: int


class Atlas:
    """Pages of glyphs for a game engine, with their metrics. `gc.atlas` makes one.

    >>> digits = gc.atlas(chars="0123456789", type="msdf")
    >>> digits.pages[0].shape, digits.data()["glyphs"][1]["advance"]
    >>> digits.save("digits.png")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".png",)
    SIDE_SUFFIXES: ClassVar[tuple[str, ...]] = (".json", ".fnt")

    def __init__(self, charset: Charset, options: AtlasOptions) -> None:
        self._charset, self._options = charset, options
        self.chars = "".join(charset.chars)
        self.fonts = tuple(charset.fonts)
        """The fonts that drew the characters."""
        placed, rows_of_chars = charset.placed(quality_for(options.em_pixels), WHITE)
        shapes = [_as_one(placed, rows) for rows in rows_of_chars]
        # Characters that look the same share a shape, and so a cell.
        styles = {shape: style for shape, style in zip(shapes, charset.styles) if shape}
        _check_room(list(styles), options)
        if options.is_bitmap:
            jobs = reported("Drawing", list(styles.items()))
            sprites = [bitmap(shape, style, options.em_pixels) for shape, style in jobs]
        else:
            em_pixels = np.full(len(styles), options.em_pixels, float)
            sprites = fields(list(styles), em_pixels, options.distance_range)

        sizes = np.array([sprite.size for sprite in sprites], np.intp).reshape(-1, 2)
        packing = packed(sizes, options.page_pixels)
        cells = [_Cell(sprite, *place) for sprite, place in zip(sprites, packing.places.tolist())]
        self.width, self.height = packing.width, packing.height
        self.pages: list[Pixels] = self._painted(cells, packing.page_count)
        """Arrays, top row first. An SDF has one channel, an MSDF three, and the others four."""
        by_shape = dict(zip(styles, cells))
        self._cells = [by_shape[shape] if shape else _Cell(BLANK, 0, 0, 0) for shape in shapes]

    def _painted(self, cells: list[_Cell], page_count: int) -> list[Pixels]:
        pages = np.zeros((page_count, self.height, self.width, 4), np.uint8)
        for sprite, x, y, page in cells:
            width, height = sprite.size
            pages[page, y : y + height, x : x + width] = sprite.pixels
        if self._options.is_bitmap:
            for pixels in pages:
                pixels[:] = straight(pixels)
                # Clear pixels are white, or filtering would darken the edges.
                pixels[pixels[..., 3] == 0] = 255, 255, 255, 0
        return list(frozen(pages[..., _CHANNELS[self._options.type]]))

    def data(self, page: int = 0) -> dict[str, Any]:
        """Return a page's glyphs, with all the kerning, as msdf-atlas-gen describes them."""
        options, data = self._options, described(self._charset, 1)
        header: dict[str, Any]
        if options.is_bitmap:
            header, inset = {"type": "softmask"}, np.zeros(4)
        else:  # A field's bounds run through the centres of its outer pixels.
            header, inset = {"type": options.type}, _TO_PIXEL_CENTRES
            header |= {"distanceRange": options.distance_range, "distanceRangeMiddle": 0}
        header |= {"size": options.em_pixels, "width": self.width, "height": self.height}
        glyphs = []
        for glyph, cell in zip(data["glyphs"], self._cells):
            if cell.page != page:
                continue
            if cell.sprite.pixels.size:
                on_page = Sprite(cell.sprite.pixels, cell.x, self.height - cell.y)
                glyph["planeBounds"] = _sides((cell.sprite.box + inset) / options.em_pixels)
                glyph["atlasBounds"] = _sides(on_page.box + inset)
            glyphs.append(glyph)
        return {"atlas": header | {"yOrigin": "bottom"}, **data, "glyphs": glyphs}

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write F.png with F.json and F.fnt, and return the paths of all the files.

        Further pages are F-1.png with F-1.json, and so on; those left from a larger atlas of this
        name are removed. A file of someone else's beside F.png is replaced only with `force`.
        """
        destination = Destination.of(path, force).reading(self._charset.inputs)
        first = format_of(destination, self.SUFFIXES)[0].path
        if '"' in first.name or not first.name.isprintable():
            raise OutputError(f"BMFont cannot name a page {first.name!r}. Choose a plainer name.")
        paths = [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(1, len(self.pages)))]
        writers: dict[Path, Writer] = {}
        for nth, (page_path, pixels) in enumerate(zip(paths, self.pages)):
            writers[page_path] = partial(png.write, pixels=pixels)
            writers[page_path.with_suffix(".json")] = partial(write_json, data=self.data(nth))
        font = self._bmfont(paths)
        writers[first.with_suffix(".fnt")] = partial(bmfont.write, font=font)
        if font.field:
            writers[first.with_suffix(".xml")] = partial(bmfont.write_xml, font=font)
        return destination.write(writers, side=writers.keys() - {first}, series=True)

    def _bmfont(self, pages: list[Path]) -> bmfont.BMFont:
        options, charset = self._options, self._charset
        metrics, em = charset.layout.font.metrics, options.em_pixels
        base = round(metrics.ascent * em)
        chars: list[tuple[int, ...]] = []
        for char, advance, (sprite, x, y, page) in zip(self.chars, charset.advances, self._cells):
            offset = sprite.left, base - sprite.top
            chars.append((ord(char), x, y, *sprite.size, *offset, round(advance * em), page))
        kernings = [(first, second, round(ems * em)) for first, second, ems in charset.kerning]
        families = dict.fromkeys(font.family for font in self.fonts)
        return bmfont.BMFont(
            " + ".join(families),
            em,
            self.fonts[0].weight >= 600,
            self.fonts[0].italic,
            round(metrics.line_height * em),
            base,
            (self.width, self.height),
            [page.name for page in pages],
            None if options.is_bitmap else (options.type, options.distance_range),
            chars,
            [kerning for kerning in kernings if kerning[2]],
        )

    @property
    def layouts(self) -> tuple[Layout, ...]:
        """The layout of its characters, which knows the fonts that stood in."""
        return (self._charset.inked_layout(),)

    def summary(self, suffix: str = ".png") -> str:
        """Return the facts that the command prints."""
        pages = "1 page" if len(self.pages) == 1 else f"{len(self.pages):,} pages"
        facts = f"{len(self.chars):,} characters, {pages} of {self.width} x {self.height} pixels"
        note = self._charset.encoding_note
        return f"{facts}, {note}" if note else facts

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        png.write(file, self.pages[0])
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Atlas of {self.summary()}, {self._options.type}>"


@entrance(omit={*BLOCK_KEYWORDS, "size", "cap_height"})
def atlas(*, options: AtlasOptions, characters: CharsetOptions, lettering: TextOptions) -> Atlas:
    """Make a glyph atlas for an engine, with its metrics as JSON and BMFont.

    examples:
      glyphcast atlas --font "Montserrat Bold" -o montserrat.png
      glyphcast atlas --type bitmap --em-pixels 18 --range 32-126,U+0400-04FF -o small.png
      glyphcast atlas --type mtsdf --distance-range 8 --text-file dialogue.txt -o dialogue.png
    """
    in_pixels = lettering.replaced(size=options.em_pixels)
    return Atlas(Charset(characters, in_pixels, options.is_bitmap), options)


def _check_room(shapes: list[Silhouette], options: AtlasOptions) -> None:
    """Raise LimitError if a glyph is larger than a page, or the pages are too large for memory."""
    boxes = np.array([shape.box for shape in shapes]).reshape(-1, 4)
    margin = 2 * GAP + (4 if options.is_bitmap else options.distance_range + 2)
    sizes = (boxes[:, 2:] - boxes[:, :2]) * (options.em_pixels / GRID)
    needed = sizes.max(initial=0) + margin
    if needed > options.page_pixels:
        raise LimitError(
            f"a glyph needs {needed:.0f} pixels on a side, and a page has "
            f"{options.page_pixels}. Raise page_pixels, or lower em_pixels.",
            option="page_pixels",
        )
    require_memory(10 * (sizes + margin).prod(1).sum(), "Lower em_pixels, or split the set.")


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


def _sides(box: Floats) -> dict[str, float]:
    return dict(zip(("left", "bottom", "right", "top"), box.tolist()))
