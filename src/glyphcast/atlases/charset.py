"""A set of characters, each set alone: what an atlas and a kit are made of."""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.atlases.shaping import refuse_shaped
from glyphcast.core.arrays import batches
from glyphcast.core.errors import LimitError, OptionError, TextError
from glyphcast.core.kinds import File, Kind, Words
from glyphcast.core.options import Options, option, reused
from glyphcast.core.threads import reported
from glyphcast.extrusion.place import Placed, place
from glyphcast.font.fallback import given_fonts
from glyphcast.font.font import Font
from glyphcast.font.ink import needs_ink
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.geometry.rings import GRID
from glyphcast.text import engine
from glyphcast.text.bulk import set_many
from glyphcast.text.characters import script_of
from glyphcast.text.decode import ENCODING, read_decoded
from glyphcast.text.options import BlockOptions

MAX_CHARS = 70_000
MAX_PAIRS = 25_000_000

_ASCII = "".join(map(chr, range(32, 127)))
_UNKERNED = ("Hani", "Hang")  # set on a grid, and far too many to pair
_FOR_BLOCKS = ("baseline_shift", "underline", "strike", "letter_spacing")
LAYOUT_OPTIONS = {
    name: declaration
    for name, declaration in engine.OPTIONS.items()
    if name in ("fallback", "missing", "cap_height")
    or (name not in _FOR_BLOCKS and not hasattr(BlockOptions, name))
}


class Ranges(Kind):
    expects = "code points or ranges of them, such as U+0400-04FF,0x20AC,32-126"
    metavar = "RANGES"

    def check(self, value: Any) -> tuple[range, ...]:
        if isinstance(value, str):
            value = re.split(r"[,;\s]+", re.sub(r"\s*(-|–|\.\.)\s*", "-", value).strip(",; "))
        found = tuple(_range(item) if isinstance(item, str) else item for item in value)
        if not all(isinstance(r, range) and 0 <= r.start < r.stop <= 0x110000 for r in found):
            raise ValueError
        return found

    def merge(self, values: list[Any]) -> str:
        return ",".join(values)


def _range(typed: str) -> range:
    """A bare last number is hexadecimal if the first is, as in CSS."""
    first, dash, last = typed.lower().replace("u+", "0x").partition("-")
    bases = (16 if "0x" in end else 10 for end in (first, first + last))
    low, high = map(int, (first, last if dash else first), bases)
    return range(low, high + 1)


class Chars(Words):
    metavar = "TEXT"

    def merge(self, values: list[Any]) -> str:
        return "".join(values)


@dataclass(frozen=True, eq=False, repr=False)
class CharsetOptions(Options):
    chars: str | None = option(
        Chars(),
        "The characters, as typed.",
        unset="printable ASCII, if no range or text file is given",
    )
    ranges: tuple[range, ...] | None = option(
        Ranges(), "Take those of these that `font` or a given `fallback` has.", flag="range"
    )
    text_file: str | None = option(File(), "Take the characters of this file.")
    encoding: str | None = reused(ENCODING)

    def check_together(self) -> None:
        if self.encoding and not self.text_file:
            raise OptionError("encoding says how to read a file. Give text_file too.")


class Charset:
    """Lengths are ems. A space is always among the characters."""

    def __init__(self, keywords: dict[str, Any], bitmaps: bool = False) -> None:
        options = CharsetOptions.among(keywords)
        given = {k: v for k, v in keywords.items() if k in LAYOUT_OPTIONS and v is not None}
        text = options.chars or ""
        self.encoding_note = ""
        """Words for a report, if the text file was not UTF-8."""
        self.inputs: list[str] = []
        """The files that saving must not replace."""
        if options.text_file:
            file = read_decoded(options.text_file, options.encoding)
            label = "the input" if options.text_file == "-" else repr(options.text_file)
            refuse_shaped(file.text, label, given, bitmaps)
            text += file.text
            self.encoding_note = file.note
            self.inputs.append(os.path.abspath(os.path.expanduser(options.text_file)))
        typed = _chosen(text, options, keywords, bitmaps)
        self._blocks = blocks = set_many(typed, given | {"direction": "ltr"}, bitmaps)
        self.layout = layout = blocks.layout
        owners = blocks.owners(layout.clusters)
        self._numbers = (np.bincount(owners, minlength=len(typed)) > 0).nonzero()[0]
        self.chars = [typed[nth] for nth in self._numbers]
        self.advances = np.bincount(owners, layout.advances / layout.size)[self._numbers]
        firsts = owners.searchsorted(self._numbers)
        self.styles = [layout.styles[nth] for nth in layout.style_ids[firsts]]

    @cached_property
    def fonts(self) -> dict[Font, str]:
        """Each font that draws, with its characters. The one that was asked for comes first."""
        drawn: dict[Font, list[str]] = {font: [] for font in self.layout.fonts}
        for char, style in zip(self.chars, self.styles):
            if needs_ink(char) or unicodedata.category(char) == "Co":
                drawn[style.font].append(char)
        fonts = {font: "".join(chars) for font, chars in drawn.items() if chars}
        return fonts or {self.layout.font: ""}

    def placed(self, quality: int, color: Any) -> tuple[Placed, list[slice]]:
        """The shapes, each from its own character's pen, and those of each character."""
        old = place(self.layout, quality, color)
        owners = self._blocks.owners(old.clusters)
        origins = np.round(old.origins - self._blocks.origins[owners] * GRID, 3)
        moved = Placed.of(old.shapes, old.which, origins, old.glyphs, old.clusters, old.styles)
        cuts = (owners.searchsorted(self._numbers, side).tolist() for side in ("left", "right"))
        return moved, list(map(slice, *cuts))

    @cached_property
    def kerning(self) -> list[tuple[int, int, float]]:
        """Code points, and what the pair adds. As in a layout, it has one font and one script."""
        if not self.styles[0].options.kerning:
            return []
        groups: dict[Any, dict[str, str]] = {}
        for char, style in zip(self.chars, self.styles):
            script, kind = script_of(char), unicodedata.category(char)
            if kind[0] != "M" and not (script in _UNKERNED and kind == "Lo"):
                by_script = groups.setdefault(style.font, {"Zyyy": ""})
                by_script[script] = by_script.get(script, "") + char
        jobs = []
        for font, by_script in groups.items():
            common = by_script.pop("Zyyy")
            sets = [(own, own + common) for own in by_script.values()]
            sets += [(common, own) for own in by_script.values()]
            sets += [(common, common)]
            for firsts, seconds in sets:
                rows = batches(np.full(len(firsts), len(seconds)), 3000) if seconds else []
                jobs += [(font, firsts[row], seconds) for row in rows]
        if sum(len(a) * len(b) for _, a, b in jobs) > MAX_PAIRS:
            raise LimitError(
                f"over {MAX_PAIRS:,} pairs may kern. Give fewer characters, or --no-kerning."
            )
        found = {}
        for font, firsts, seconds in reported("Kerning", jobs):
            table = font.kernings(firsts, seconds, self.styles[0].features)
            for a, b in zip(*(z.tolist() for z in table.nonzero())):
                found[ord(firsts[a]), ord(seconds[b])] = float(table[a, b])
        return [(*pair, found[pair]) for pair in sorted(found)]


def _chosen(
    text: str, options: CharsetOptions, keywords: dict[str, Any], bitmaps: bool
) -> list[str]:
    """Return the characters of the text and of the ranges, or else those of ASCII, in order."""
    text += unicodedata.normalize("NFC", text)  # a game may look a letter up in either spelling
    if options.ranges:
        primary = chosen_font(FontOptions.among(keywords))
        fallback = BlockOptions.among(keywords).fallback
        fonts = primary, *given_fonts(fallback, (primary.weight, primary.italic), bitmaps)
        found = {char for font in fonts for char in _in_ranges(font, options.ranges)}
        if not found:
            raise TextError(f"{primary.name} has nothing in those ranges. Give another font.")
        text += "".join(found)
    if options.chars is None and not (options.text_file or options.ranges):
        text = _ASCII
    chars = {char for char in {*text, " "} if unicodedata.category(char) not in ("Cc", "Zl", "Zp")}
    if len(chars) < 2:
        raise TextError("there are no characters to draw. Give some.")
    if len(chars) > MAX_CHARS:
        raise LimitError(f"that is over {MAX_CHARS:,} characters. Split the set.")
    return sorted(chars)


def _in_ranges(font: Font, ranges: tuple[range, ...]) -> list[str]:
    """Return the characters in these ranges that the font maps, and does draw."""
    codes = font.shaper.face.unicodes
    mapped = [chr(code) for code in codes if any(code in span for span in ranges)]
    return list(filter(font.can_set, mapped))
