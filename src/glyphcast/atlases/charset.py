"""A set of characters, each set alone: what an atlas and a kit are made of."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.atlases.strings import StringsKind
from glyphcast.core.arrays import as_points, batches
from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError, TextError
from glyphcast.core.kinds import File, Kind, Words
from glyphcast.core.options import Options, declared, option, reused
from glyphcast.core.threads import reported
from glyphcast.extrusion.place import Placed, place
from glyphcast.extrusion.tolerance import Tolerance
from glyphcast.font.fallback import given_fonts
from glyphcast.font.font import Font
from glyphcast.font.ink import needs_ink
from glyphcast.font.options import chosen_font
from glyphcast.geometry.rings import GRID
from glyphcast.text.bulk import set_many
from glyphcast.text.characters import script_of
from glyphcast.text.decode import ENCODING
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.options import BlockOptions

MAX_CHARS = 70_000
MAX_PAIRS = 25_000_000

_ASCII = "".join(map(chr, range(32, 127)))
_UNKERNED = ("Hani", "Hang")  # set on a grid, and far too many to pair
_PAIRS_AT_ONCE = 3000

BLOCK_KEYWORDS = frozenset(
    {*declared(BlockOptions), "baseline_shift", "underline", "strike", "letter_spacing"}
    - {"fallback", "missing", "cap_height"}
)
"""The text options that mean nothing for a character that is set alone."""


class Ranges(Kind):
    """Code points, stored as a tuple of ranges."""

    expects = "code points or ranges of them, such as U+0400-04FF,0x20AC,32-126"
    metavar = "RANGES"
    annotation = "str | Sequence[range | str]"
    repeats = True

    def check(self, value: Any) -> tuple[range, ...]:
        if isinstance(value, str):
            hyphenated = re.sub(r"\s*(-|–|\.\.)\s*", "-", value)
            value = re.split(r"[,;\s]+", hyphenated.strip(",; "))
        found = tuple(_range(item) if isinstance(item, str) else item for item in value)
        for span in found:
            if not (isinstance(span, range) and 0 <= span.start < span.stop <= 0x110000):
                raise ValueError
        return found

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        return [",".join(f"U+{span[0]:04X}-{span[-1]:04X}" for span in self.check(value))]

    def merge(self, values: list[Any]) -> str:
        return ",".join(values)


def _range(typed: str) -> range:
    """Read one code point, or two with a hyphen. As in CSS, the first's U+ covers both."""
    first, hyphen, last = typed.lower().replace("u+", "0x").partition("-")
    low = int(first, 16 if "0x" in first else 10)
    high = int(last, 16 if "0x" in first + last else 10) if hyphen else low
    return range(low, high + 1)


class Chars(Words):
    """Characters. Those of a flag that is given several times add up."""

    metavar = "TEXT"
    repeats = True

    def merge(self, values: list[Any]) -> str:
        return "".join(values)


@dataclass(frozen=True, eq=False, repr=False)
class CharsetOptions(Options):
    """Which characters an atlas or a kit holds."""

    chars: str | None = option(
        Chars(),
        "The characters, as typed.",
        unset="printable ASCII, if no range, text file or strings are given",
    )
    ranges: tuple[range, ...] | None = option(
        Ranges(), "Take those of these that `font` or a given `fallback` has.", flag="range"
    )
    text_file: str | None = option(File(), "Take the characters of this file.")
    strings: str | tuple[str, ...] | None = option(
        StringsKind(),
        "Shape this file's strings, one a line, and list their glyphs' places in the JSON. "
        "Arabic, Hindi and the like need this.",
    )
    encoding: str | None = reused(ENCODING, needs=("text_file", "strings"))


class Charset:
    """Characters, each shaped by itself. Lengths are in ems. A space is always among them."""

    def __init__(
        self, text: str, options: CharsetOptions, lettering: TextOptions, bitmaps: bool
    ) -> None:
        """Take the characters of the text and of the ranges. With `bitmaps`, pictures may draw."""
        self._lettering = lettering = lettering.replaced(direction="ltr")
        self._bitmaps = bitmaps
        wanted = _wanted(text, options, lettering, bitmaps)
        self._blocks = set_many(wanted, lettering, bitmaps)
        self.layout = layout = self._blocks.layout
        char_of_glyph = self._blocks.owners(layout.clusters)
        # A character that was skipped as missing has no glyph.
        self._kept = (np.bincount(char_of_glyph, minlength=len(wanted)) > 0).nonzero()[0]
        self.chars = [wanted[nth] for nth in self._kept]
        self.advances = np.bincount(char_of_glyph, layout.advances / layout.size)[self._kept]
        first_glyphs = char_of_glyph.searchsorted(self._kept)
        self.styles = [layout.styles[nth] for nth in layout.style_ids[first_glyphs]]

    @cached_property
    def fonts(self) -> dict[Font, str]:
        """Each font that draws, with its characters. The one that was asked for comes first."""
        drawn: dict[Font, list[str]] = {font: [] for font in self.layout.fonts}
        for char, style in zip(self.chars, self.styles):
            if needs_ink(char) or unicodedata.category(char) == "Co":
                drawn[style.font].append(char)
        fonts = {font: "".join(chars) for font, chars in drawn.items() if chars}
        return fonts or {self.layout.font: ""}

    def inked_layout(self) -> Layout:
        """Return a layout whose fonts are those that draw, and none that only gives a space."""
        inked = "".join(self.fonts.values())
        if not inked or self.fonts.keys() == set(self.layout.fonts):
            return self.layout
        return set_many(sorted(inked), self._lettering, self._bitmaps).layout

    def sole_glyphs(self) -> dict[tuple[Font, int], int]:
        """Return the number of each character that is one glyph at its pen, by font and glyph."""
        layout = self.layout
        owners = self._blocks.owners(layout.clusters)
        offsets = as_points(layout.positions) / layout.size - self._blocks.origins[owners]
        is_sole = (np.bincount(owners)[owners] == 1) & (np.abs(offsets) < 1e-6)
        numbers = self._kept.searchsorted(owners[is_sole]).tolist()
        glyph_ids = layout.glyph_ids[is_sole].tolist()
        return {(self.styles[nth].font, glyph): nth for nth, glyph in zip(numbers, glyph_ids)}

    def placed(
        self, quality: int, color: Color | None, tolerance: Tolerance | None = None
    ) -> tuple[Placed, list[slice]]:
        """Return the shapes, placed from their own character's pen, and each character's rows."""
        return self.at_pens(place(self.layout, quality, color, tolerance))

    def at_pens(self, old: Placed) -> tuple[Placed, list[slice]]:
        """Do as `placed` does, with shapes that were made for its layout."""
        char_of_shape = self._blocks.owners(old.clusters)
        origins = np.round(old.origins - self._blocks.origins[char_of_shape] * GRID, 3)
        moved = Placed.of(old.shapes, old.which, origins, old.glyphs, old.clusters, old.styles)
        starts = char_of_shape.searchsorted(self._kept, "left").tolist()
        ends = char_of_shape.searchsorted(self._kept, "right").tolist()
        return moved, list(map(slice, starts, ends))

    @cached_property
    def kerning(self) -> list[tuple[int, int, float]]:
        """The two code points of each pair that kerns, and what the pair adds to the advance."""
        if not self.styles[0].options.kerning:
            return []
        jobs = self._pairs_to_shape()
        if sum(len(firsts) * len(seconds) for _, firsts, seconds in jobs) > MAX_PAIRS:
            message = f"over {MAX_PAIRS:,} pairs may kern. Give fewer characters, or --no-kerning."
            raise LimitError(message, option="kerning")
        found = {}
        for font, firsts, seconds in reported("Kerning", jobs):
            table = font.kernings(firsts, seconds, self.styles[0].features)
            for row, column in np.argwhere(table).tolist():
                found[ord(firsts[row]), ord(seconds[column])] = float(table[row, column])
        return [(*pair, found[pair]) for pair in sorted(found)]

    def _pairs_to_shape(self) -> list[tuple[Font, str, str]]:
        """Return batches of a font, first characters, and those that may follow each of them.

        As in a layout, a pair has one font and one script. Digits and punctuation go with any.
        """
        by_font: dict[Font, dict[str, str]] = {}
        for char, style in zip(self.chars, self.styles):
            script, category = script_of(char), unicodedata.category(char)
            is_mark = category.startswith("M")
            if not is_mark and not (script in _UNKERNED and category == "Lo"):
                by_script = by_font.setdefault(style.font, {"Zyyy": ""})
                by_script[script] = by_script.get(script, "") + char
        jobs = []
        for font, by_script in by_font.items():
            common = by_script.pop("Zyyy")
            tables = [(letters, letters + common) for letters in by_script.values()]
            tables += [(common, letters) for letters in by_script.values()]
            if common:
                tables.append((common, common))
            for firsts, seconds in tables:
                for rows in batches(np.full(len(firsts), len(seconds)), _PAIRS_AT_ONCE):
                    jobs.append((font, firsts[rows], seconds))
        return jobs


def _wanted(text: str, options: CharsetOptions, lettering: TextOptions, bitmaps: bool) -> list[str]:
    """Return the characters of the text and of the ranges, or else those of ASCII, in order."""
    text += unicodedata.normalize("NFC", text)  # A game may look a letter up in either spelling.
    if options.ranges:
        primary = chosen_font(lettering)
        fallbacks = given_fonts(lettering.fallback, (primary.weight, primary.italic), bitmaps)
        found = {c for font in (primary, *fallbacks) for c in _in_ranges(font, options.ranges)}
        if not found:
            message = f"{primary.name} has nothing in those ranges. Give another font."
            raise TextError(message, option="ranges")
        text += "".join(found)
    if options.chars is None and not (options.text_file or options.ranges):
        text = _ASCII
    chars = {char for char in {*text, " "} if unicodedata.category(char) not in ("Cc", "Zl", "Zp")}
    if len(chars) < 2:
        raise TextError("there are no characters to draw. Give some.", option="chars")
    if len(chars) > MAX_CHARS:
        raise LimitError(f"that is over {MAX_CHARS:,} characters. Split the set.")
    return sorted(chars)


def _in_ranges(font: Font, ranges: tuple[range, ...]) -> list[str]:
    """Return the characters in these ranges that the font maps, and does draw."""
    codes = font.shaper.face.unicodes
    mapped = [chr(code) for code in codes if any(code in span for span in ranges)]
    return list(filter(font.can_set, mapped))
