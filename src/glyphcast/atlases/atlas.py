"""An atlas for an engine: pages of glyphs, and their metrics."""

import io
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from glyphcast.atlases.charset import BLOCK_KEYWORDS, Charset, CharsetOptions
from glyphcast.atlases.contents import Contents, counted
from glyphcast.atlases.entries import Entries, drawn
from glyphcast.atlases.metrics import described, with_strings, write_json
from glyphcast.atlases.options import CHANNELS, USUAL_EM_PIXELS, AtlasOptions
from glyphcast.atlases.resolution import resolution
from glyphcast.atlases.sprite import BLANK, Sprite, straight
from glyphcast.core.arrays import Floats, Pixels, frozen
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OutputError
from glyphcast.core.files import Destination, FilePath, Writer
from glyphcast.geometry.packing import packed
from glyphcast.io import bmfont, png
from glyphcast.io.formats import format_of
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

_TO_PIXEL_CENTRES = np.array([0.5, 0.5, -0.5, -0.5])  # from a box's left, bottom, right and top


class _Cell(NamedTuple):
    """A glyph's pixels, and their top left corner on a page."""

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
    SIDE_SUFFIXES: ClassVar[tuple[str, ...]] = (".json",)

    def __init__(self, contents: Contents, options: AtlasOptions) -> None:
        self._contents, self._options = contents, options
        self.chars = "".join(contents.chars)
        self.fonts = tuple(contents.fonts)
        """The fonts that drew the characters."""
        entries = Entries.of(contents, options, options.em_pixels or USUAL_EM_PIXELS)
        self.em_pixels, self._needed_pixels = resolution(entries, options)
        """The pixels to the em: as given, or as the face needs."""
        if self.em_pixels != entries.em_pixels:
            entries = Entries.of(contents, options, self.em_pixels)
        self._entries = entries
        pictures = entries.pictures
        sprites = drawn(pictures, options, self.em_pixels)

        sizes = np.array([sprite.size for sprite in sprites], np.intp).reshape(-1, 2)
        packing = packed(sizes, options.page_pixels)
        cells = [_Cell(sprite, *place) for sprite, place in zip(sprites, packing.places.tolist())]
        self.width, self.height = packing.width, packing.height
        by_picture = dict(zip(pictures, cells))
        self._cells = [by_picture[p] if p else _Cell(BLANK, 0, 0, 0) for p in entries.each]
        outlined = [cell for picture, cell in by_picture.items() if picture.has_outline]
        self.pages: list[Pixels] = self._painted(cells, outlined, packing.page_count)
        """Arrays, top row first. An SDF has one channel, an MSDF three, and the others four."""

    def _painted(self, cells: list[_Cell], outlined: list[_Cell], page_count: int) -> list[Pixels]:
        pages = np.zeros((page_count, self.height, self.width, 4), np.uint8)
        for sprite, x, y, page in cells:
            width, height = sprite.size
            pages[page, y : y + height, x : x + width] = sprite.pixels
        if self._options.is_bitmap:
            for pixels in pages:
                pixels[:] = straight(pixels)
                # Clear pixels are white, or filtering would darken the edges.
                pixels[pixels[..., 3] == 0] = 255, 255, 255, 0
        # Beside an outline they have its colour, or filtering would draw a pale fringe.
        fringe = (*self._options.outline_color.octets[:3], 0)
        for sprite, x, y, page in outlined:
            width, height = sprite.size
            around = pages[page, max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
            around[around[..., 3] == 0] = fringe
        return list(frozen(pages[..., CHANNELS[self._options.type]]))

    def data(self, page: int = 0) -> dict[str, Any]:
        """Return a page's glyphs, with all the kerning, as msdf-atlas-gen describes them.

        Its strings list only the glyphs that are on this page.
        """
        options, contents, entries = self._options, self._contents, self._entries
        data = described(contents, entries.further, 1)
        header: dict[str, Any]
        if options.is_bitmap:
            header, inset = {"type": "softmask"}, np.zeros(4)
        else:  # A field's bounds run through the centres of its outer pixels.
            header, inset = {"type": options.type}, _TO_PIXEL_CENTRES
            header |= {"distanceRange": options.distance_range, "distanceRangeMiddle": 0}
        header |= {"size": self.em_pixels, "width": self.width, "height": self.height}
        glyphs: list[dict[str, Any]] = []
        indices = []
        for glyph, cell in zip(data["glyphs"], self._cells):
            indices.append(len(glyphs) if cell.page == page else -1)
            if cell.page != page:
                continue
            if cell.sprite.pixels.size:
                on_page = Sprite(cell.sprite.pixels, cell.x, self.height - cell.y)
                glyph["planeBounds"] = _sides((cell.sprite.box + inset) / self.em_pixels)
                glyph["atlasBounds"] = _sides(on_page.box + inset)
            glyphs.append(glyph)
        data = {"atlas": header | {"yOrigin": "bottom"}, **data, "glyphs": glyphs}
        if contents.strings and entries.placements:
            placements = entries.placements.renumbered(indices)
            return with_strings(data, contents.strings.described(placements))
        return data

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write F.png with F.json and, for characters, BMFont. Return the paths of all the files.

        Further pages are F-1.png with F-1.json, and so on; those left from a larger atlas of this
        name are removed. A file of someone else's beside F.png is replaced only with `force`.
        """
        destination = Destination.of(path, force).reading(self._contents.inputs)
        first = format_of(destination, self.SUFFIXES)[0].path
        if '"' in first.name or not first.name.isprintable():
            raise OutputError(f"BMFont cannot name a page {first.name!r}. Choose a plainer name.")
        paths = [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(1, len(self.pages)))]
        writers: dict[Path, Writer] = {}
        for nth, (page_path, pixels) in enumerate(zip(paths, self.pages)):
            writers[page_path] = partial(png.write, pixels=pixels)
            writers[page_path.with_suffix(".json")] = partial(write_json, data=self.data(nth))
        if charset := self._contents.charset:  # BMFont has no place for a shaped glyph.
            font = self._bmfont(charset, paths)
            writers[first.with_suffix(".fnt")] = partial(bmfont.write, font=font)
            writers[first.with_suffix(".bmfont.json")] = partial(bmfont.write_json, font=font)
            if font.field:
                writers[first.with_suffix(".xml")] = partial(bmfont.write_xml, font=font)
        return destination.write(writers, side=writers.keys() - {first}, series=True)

    def _bmfont(self, charset: Charset, pages: list[Path]) -> bmfont.BMFont:
        options, metrics, em = self._options, charset.layout.font.metrics, self.em_pixels
        base = round(metrics.ascent * em)
        chars: list[tuple[int, ...]] = []
        for char, advance, (sprite, x, y, page) in zip(self.chars, charset.advances, self._cells):
            offset = sprite.left, base - sprite.top
            chars.append((ord(char), x, y, *sprite.size, *offset, round(advance * em), page))
        kernings = [(first, second, round(ems * em)) for first, second, ems in charset.kerning]
        families = dict.fromkeys(font.family for font in charset.fonts)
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
        """The layouts of its characters and strings, which know the fonts that stood in."""
        return self._contents.layouts

    def summary(self, suffix: str = ".png") -> str:
        """Return the facts that the command prints."""
        facts = []
        if self.chars:
            facts.append(counted(len(self.chars), "character"))
        if self._contents.strings:
            facts.append(counted(len(self._contents.strings.texts), "string"))
        facts.append(f"{counted(len(self.pages), 'page')} of {self.width} x {self.height} pixels")
        if self._options.em_pixels is None and self.em_pixels > USUAL_EM_PIXELS:
            facts.append(f"{self.em_pixels} to the em for its thin strokes")
        facts.append(self._contents.encoding_note)
        return ", ".join(filter(None, facts))

    def notes(self, suffix: str = ".png") -> list[str]:
        """Return a warning if thin strokes need more pixels than one page has room for."""
        if self._needed_pixels <= self.em_pixels:
            return []
        return [
            f"thin strokes may break at {self.em_pixels} pixels to the em, but more would not fit "
            f"on one page. Give --em-pixels {self._needed_pixels}, or a larger --page-pixels."
        ]

    def usage(self, path: Path) -> list[str]:
        """Return a line for each kind of engine, with the file that it wants beside `path`."""
        kind = self._options.type
        wanted = {}
        if self.chars:
            if kind == "bitmap":
                wanted["Godot, PixiJS and other readers of BMFont"] = ".fnt"
            elif kind != "mtsdf":  # PixiJS would multiply its distances by its alpha.
                wanted["PixiJS"] = ".xml"
            wanted["three-msdf-text-utils"] = ".bmfont.json"
            wanted["readers of msdf-atlas-gen's JSON"] = ".json"
        if self._contents.strings:
            wanted["the shaped strings, in any engine"] = ".json"
        return [f"for {engine}: {path.with_suffix(suffix)}" for engine, suffix in wanted.items()]

    def _repr_png_(self) -> bytes:
        """Return the first page. A bitmap lies on a dark ground, since its glyphs are white."""
        page = self.pages[0]
        if self._options.type == "bitmap":
            alpha = page[..., 3:] / 255
            page = (page[..., :3] * alpha + 40 * (1 - alpha)).astype(np.uint8)
        png.write(file := io.BytesIO(), page)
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
      glyphcast atlas --strings arabic.txt -o arabic.png
    """
    in_pixels = lettering.replaced(size=options.em_pixels or USUAL_EM_PIXELS)
    return Atlas(Contents(characters, in_pixels, options.is_bitmap), options)


def _sides(box: Floats) -> dict[str, float]:
    return dict(zip(("left", "bottom", "right", "top"), box.tolist()))
