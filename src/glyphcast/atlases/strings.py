"""Whole strings, shaped ahead of time, so that an engine draws any script with no shaper."""

import os
import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Ints, Points, as_points, distinct
from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError, TextError
from glyphcast.core.kinds import File
from glyphcast.extrusion.place import Placed, place
from glyphcast.extrusion.tolerance import Tolerance
from glyphcast.font.font import Font
from glyphcast.font.ink import needs_ink
from glyphcast.text.bulk import Blocks, company, set_many
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.style import Style

MAX_STRING_CHARACTERS = 1_000_000

_DECIMALS = 5  # of an em: a hundredth of a pixel at the largest size of an atlas


class StringsKind(File):
    """A file with one string a line, or the strings themselves, which are stored as a tuple."""

    expects = "a file's path, or a list of strings"
    annotation = "FilePath | Sequence[str]"

    def check(self, value: Any) -> Any:
        if isinstance(value, str | bytes | os.PathLike):
            return super().check(value)
        strings = tuple(value)
        if not all(isinstance(string, str) for string in strings):
            raise ValueError
        return strings


def lines_of(text: str) -> list[str]:
    """Return a file's lines, as typed, whichever system's line breaks it has."""
    return re.split(r"\r*\n|\r", text)


class ShapedGlyph(NamedTuple):
    """A glyph that some string needs."""

    layout: Layout  # in which it was first met
    placed: Placed  # its shape alone, at the origin
    style: Style
    glyph_id: int

    @property
    def advance(self) -> float:
        """The font's own advance for it, in ems. The strings' placements do not need it."""
        return float(self.style.font.glyph(self.glyph_id).advance)


class Placements(NamedTuple):
    """Copies of glyphs. Those of one string are drawn in this order."""

    strings: Ints  # (n,), the number of the string that each belongs to
    glyphs: Ints  # (n,)
    origins: Points  # (n,), in ems from the string's own origin

    def renumbered(self, numbers: Sequence[int]) -> "Placements":
        """Return the copies with each glyph's new number, less those whose number is -1."""
        glyphs = np.array(numbers, np.intp)[self.glyphs]
        kept = glyphs >= 0
        return Placements(self.strings[kept], glyphs[kept], self.origins[kept])

    @classmethod
    def joined(cls, parts: Sequence["Placements"]) -> "Placements":
        """Return the copies of all the parts. In each string, a later part is drawn later."""
        return cls(*map(np.concatenate, zip(*parts)))


class Strings:
    """Strings, each laid out as `gc.layout` would do it alone. Blank ones are left out."""

    def __init__(self, lines: Sequence[str], lettering: TextOptions, bitmaps: bool) -> None:
        if sum(map(len, lines)) > MAX_STRING_CHARACTERS:
            message = f"the strings have over {MAX_STRING_CHARACTERS:,} characters. Split them."
            raise LimitError(message, option="strings")
        self.texts = [line for line in lines if line.strip()]
        if not self.texts:
            raise TextError("there are no strings to draw. Give one a line.", option="strings")

        companies: dict[Hashable, list[int]] = {}
        for number, text in enumerate(self.texts):
            companies.setdefault(company(text), []).append(number)
        self._batches: list[tuple[Ints, Blocks]] = []
        self._widths = np.zeros(len(self.texts))
        for numbers in companies.values():
            try:
                blocks = set_many([self.texts[nth] for nth in numbers], lettering, bitmaps)
            except TextError:
                # That counts the lines of one batch. The same fault in the whole names the user's.
                lettering.lay_out("\n".join(lines), bitmaps)
                raise
            self._batches.append((np.array(numbers, np.intp), blocks))
            self._widths[numbers] = blocks.boxes[:, 2] - blocks.boxes[:, 0]
        self.layouts = tuple(blocks.layout for _, blocks in self._batches)

    def chars_by_font(self) -> dict[Font, set[str]]:
        """Return the characters that each font draws."""
        drawn: dict[Font, set[str]] = {}
        for layout in self.layouts:
            if not len(layout.clusters):
                continue
            order = layout.clusters.argsort(kind="stable")
            glyph_of_char = layout.clusters[order].searchsorted(range(len(layout.text)), "right")
            font_of_char = layout.font_ids[order][(glyph_of_char - 1).clip(0)]
            for number, char in set(zip(font_of_char.tolist(), layout.text)):
                if needs_ink(char):
                    drawn.setdefault(layout.fonts[number], set()).add(char)
        return drawn

    def shaped(
        self, quality: int, color: Color | None, tolerance: Tolerance | None = None
    ) -> tuple[list[ShapedGlyph], Placements]:
        """Return each distinct glyph that has ink, and the copies that make up the strings."""
        glyphs: list[ShapedGlyph] = []
        known: dict[tuple[Font, int], int] = {}
        parts = []
        for string_numbers, blocks in self._batches:
            layout = blocks.layout
            placed = place(layout, quality, color, tolerance)
            examples, kinds = distinct(placed.which)
            numbers = []
            for row in examples.tolist():
                style = layout.styles[placed.styles[row]]
                glyph_id = int(layout.glyph_ids[placed.glyphs[row]])
                if (style.font, glyph_id) not in known:
                    known[style.font, glyph_id] = len(glyphs)
                    glyphs.append(ShapedGlyph(layout, _at_origin(placed, row), style, glyph_id))
                numbers.append(known[style.font, glyph_id])
            owners = blocks.owners(placed.clusters)
            pens = as_points(layout.positions)[placed.glyphs] / layout.size
            copies = Placements(string_numbers[owners], kinds, pens - blocks.origins[owners])
            parts.append(copies.renumbered(numbers))
        if not glyphs:
            raise TextError("none of the strings draws anything. Give others.", option="strings")
        return glyphs, Placements.joined(parts)

    def described(self, placements: Placements) -> list[dict[str, Any]]:
        """Return each string with its width and its glyphs, in ems, as the JSON has them."""
        widths = self._widths.round(_DECIMALS).tolist()
        strings: list[dict[str, Any]] = [
            {"text": text, "width": width, "glyphs": []} for text, width in zip(self.texts, widths)
        ]
        origins = placements.origins.round(_DECIMALS) + 0j  # The sum has no negative zero.
        rows = zip(placements.strings.tolist(), placements.glyphs.tolist(), origins.tolist())
        for number, index, origin in rows:
            strings[number]["glyphs"].append({"index": index, "x": origin.real, "y": origin.imag})
        return strings


def _at_origin(placed: Placed, row: int) -> Placed:
    """Return one copy by itself, moved to the origin."""
    one = placed.take(slice(row, row + 1))
    return one._replace(origins=np.zeros(1, complex), boxes=one.own_boxes[:, one.which])
