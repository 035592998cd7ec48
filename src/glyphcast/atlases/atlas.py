"""An atlas for an engine: pages of glyphs, and their metrics."""

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.atlases.bitmaps import bitmap
from glyphcast.atlases.charset import LAYOUT_OPTIONS, Charset, CharsetOptions
from glyphcast.atlases.distance_fields import fields, quality_for
from glyphcast.atlases.metrics import described, write_json
from glyphcast.atlases.sprite import BLANK, Sprite, straight
from glyphcast.core.arrays import Pixels, frozen
from glyphcast.core.color import WHITE
from glyphcast.core.errors import LimitError, OutputError
from glyphcast.core.files import Destination, Writer
from glyphcast.core.kinds import Choice, Number, Whole
from glyphcast.core.options import Options, all_declared, option, refuse_unknown
from glyphcast.core.threads import reported, require_memory
from glyphcast.extrusion.groups import Pose, filled
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.geometry.packing import GAP, packed
from glyphcast.geometry.rings import GRID
from glyphcast.io import bmfont, png
from glyphcast.io.formats import format_of
from glyphcast.text import engine

_CHANNELS: dict[str, Any] = {"bitmap": slice(4), "sdf": 3, "msdf": slice(3), "mtsdf": slice(4)}


@dataclass(frozen=True, eq=False, repr=False)
class AtlasOptions(Options):
    type: str = option(Choice(*_CHANNELS), "What its pixels hold.", "msdf")
    em_pixels: int = option(Whole(4, 1024), "Pixels to the em: the unit of other lengths.", 48)
    distance_range: float = option(
        Number(1, 128), "Pixels from the field's darkest value to its lightest.", 4.0
    )
    page_pixels: int = option(Whole(16, 16384), "The most on a side of a page.", 4096)


STAGES = (AtlasOptions, CharsetOptions, *engine.STAGES)
OPTIONS = all_declared(STAGES[:2]) | {
    name: declared
    for name, declared in LAYOUT_OPTIONS.items()
    if name not in ("size", "cap_height")
}


def atlas(**options: Any) -> "Atlas":
    """Bitmaps or distance fields of a set of characters, tightly packed."""
    refuse_unknown(options, OPTIONS)
    how = AtlasOptions.among(options)
    return Atlas(Charset(options | {"size": how.em_pixels}, how.type == "bitmap"), how)


class Atlas:
    def __init__(self, charset: Charset, options: AtlasOptions) -> None:
        self.charset, self._options = charset, options
        self.chars = "".join(charset.chars)
        self.fonts = tuple(charset.fonts)
        """The fonts that drew the characters."""
        placed, cuts = charset.placed(quality_for(options.em_pixels), WHITE)
        shapes = [_whole(placed, cut) for cut in cuts]
        drawn = {shape: style for shape, style in zip(shapes, charset.styles) if shape}
        self._check_room(list(drawn))
        if options.type == "bitmap":
            jobs = reported("Drawing", list(drawn.items()))
            made = [bitmap(shape, style, options.em_pixels) for shape, style in jobs]
        else:
            em_pixels = np.full(len(drawn), options.em_pixels, float)
            made = fields(list(drawn), em_pixels, options.distance_range)

        sizes = np.array([sprite.size for sprite in made], np.intp).reshape(-1, 2)
        places, self.width, self.height = packed(sizes, options.page_pixels)
        pages = np.zeros((places[:, 2].max(initial=0) + 1, self.height, self.width, 4), np.uint8)
        for sprite, (x, y, page) in zip(made, places.tolist()):
            pages[page, y : y + sprite.size[1], x : x + sprite.size[0]] = sprite.pixels
        if options.type == "bitmap":
            for page in pages:
                page[:] = straight(page)
                page[page[..., 3] == 0] = 255, 255, 255, 0  # or filtering would darken the edges
        self.pages: list[Pixels] = list(frozen(pages[..., _CHANNELS[options.type]]))
        """Top row first. An SDF has one channel, an MSDF three, and the others four."""
        found = dict(zip(drawn, zip(made, places.tolist())))
        self._cells = [found[shape] if shape else (BLANK, [0, 0, 0]) for shape in shapes]

    def _check_room(self, shapes: list[Silhouette]) -> None:
        options, boxes = self._options, np.array([shape.box for shape in shapes]).reshape(-1, 4)
        margin = 2 * GAP + (4 if options.type == "bitmap" else options.distance_range + 2)
        sizes = (boxes[:, 2:] - boxes[:, :2]) * (options.em_pixels / GRID)
        if (widest := sizes.max(initial=0)) + margin > options.page_pixels:
            raise LimitError(
                f"a glyph needs {widest + margin:.0f} pixels on a side, and a page has "
                f"{options.page_pixels}. Raise page_pixels, or lower em_pixels."
            )
        require_memory(10 * (sizes + margin).prod(1).sum(), "Lower em_pixels, or split the set.")

    def data(self, page: int = 0) -> dict[str, Any]:
        """A page's glyphs, with all the kerning, as msdf-atlas-gen describes them."""
        options, data = self._options, described(self.charset, 1)
        head: dict[str, Any] = {"type": "softmask"}
        # A field's bounds run through the middles of its outer pixels.
        inset = np.array([0.5, 0.5, -0.5, -0.5]) * (options.type != "bitmap")
        if options.type != "bitmap":
            head = {"type": options.type, "distanceRange": options.distance_range}
            head["distanceRangeMiddle"] = 0
        head |= {"size": options.em_pixels, "width": self.width, "height": self.height}
        glyphs = []
        for glyph, (sprite, (x, y, on)) in zip(data["glyphs"], self._cells):
            if sprite.pixels.size:
                cell = Sprite(sprite.pixels, x, self.height - y).box
                glyph["planeBounds"] = _sides((sprite.box + inset) / options.em_pixels)
                glyph["atlasBounds"] = _sides(cell + inset)
            glyphs += [glyph] * (on == page)
        return {"atlas": head | {"yOrigin": "bottom"}, **data, "glyphs": glyphs}

    def save(self, path: str | os.PathLike[str], force: bool = False) -> list[str]:
        """Write F.png with F.json and F.fnt, and return the paths of all the files.

        Further pages are F-1.png with F-1.json, and so on; those left from a larger atlas of this
        name are removed. A file of someone else's beside F.png is replaced only with `force`.
        """
        destination = Destination.of(path, force).reading(self.charset.inputs)
        first = format_of(destination, ("pixels",))[0].path
        if '"' in first.name or not first.name.isprintable():
            raise OutputError(f"BMFont cannot name a page {first.name!r}. Choose a plainer name.")
        paths = [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(1, len(self.pages)))]
        writers: dict[Path, Writer] = {}
        for nth, (at, pixels) in enumerate(zip(paths, self.pages)):
            writers[at] = partial(png.write, pixels=pixels)
            writers[at.with_suffix(".json")] = partial(write_json, data=self.data(nth))
        writers[first.with_suffix(".fnt")] = partial(
            bmfont.write, font=(font := self._bmfont(paths))
        )
        if font.field:
            writers[first.with_suffix(".xml")] = partial(bmfont.write_xml, font=font)
        written = destination.write(writers, side=writers.keys() - {first}, series=True)
        return list(map(str, written))

    def _bmfont(self, pages: list[Path]) -> bmfont.BMFont:
        options, charset = self._options, self.charset
        font, em = charset.layout.font, options.em_pixels
        base = round(font.metrics.ascent * em)
        families = dict.fromkeys(used.family for used in self.fonts)
        return bmfont.BMFont(
            " + ".join(families),
            em,
            self.fonts[0].weight >= 600,
            self.fonts[0].italic,
            round(font.metrics.line_height * em),
            base,
            (self.width, self.height),
            [page.name for page in pages],
            None if options.type == "bitmap" else (options.type, options.distance_range),
            [
                (ord(char), x, y, *sprite.size, sprite.left, base - sprite.top, round(by * em), on)
                for char, by, (sprite, (x, y, on)) in zip(self.chars, charset.advances, self._cells)
            ],
            [(a, b, amount) for a, b, by in charset.kerning if (amount := round(by * em))],
        )

    def __repr__(self) -> str:
        return f"<Atlas of {len(self.chars):,} characters, {self.width} x {self.height} pixels>"


def _whole(placed: Placed, cut: slice) -> Silhouette | None:
    """One character's shapes as one."""
    members: list[tuple[Silhouette, Pose]] = [
        (placed.shapes[shape], (origin, 1 + 0j))
        for shape, origin in zip(placed.which[cut].tolist(), placed.origins[cut].tolist())
    ]
    if len(members) == 1 and not members[0][1][0]:
        return members[0][0]
    return Silhouette.of(filled(tuple(members), Silhouette.area)) if members else None


def _sides(box: Any) -> dict[str, float]:
    return dict(zip(("left", "bottom", "right", "top"), box.tolist()))
