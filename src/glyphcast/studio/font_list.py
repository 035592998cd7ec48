"""The installed families for the font picker, and pictures of a text in each."""

import unicodedata
from collections import defaultdict
from functools import cached_property
from typing import Any

import icu
import numpy as np

from glyphcast.atlases.rasterize import rasterize
from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import FontError
from glyphcast.font.fallback import has_color_pictures, probe
from glyphcast.font.font import Font
from glyphcast.font.index import BUNDLED, InstalledFace, installed_faces
from glyphcast.font.match import distance, match_name
from glyphcast.font.options import names_a_file
from glyphcast.studio.font_kinds import SCRIPTS, kind_of, lacking, scripts_of

_SAMPLE_SIZE = 64  # pixels to the em, for a screen with two of them to a CSS pixel
_SAMPLE_LENGTH = 32
_MOST_COMPARED = 200  # distinct characters of a text
_OWN_LETTERS = 10
# Any font may leave these to another, so they do not count against it.
_NOT_LETTERING = icu.UnicodeSet("[[:Extended_Pictographic:][:Emoji_Component:][:C:][:DI:]-[0-9#*]]")


class Family:
    """The installed faces that have one family's name."""

    def __init__(self, name: str, faces: list[InstalledFace]) -> None:
        self.name = name
        self.faces = faces
        # The system's own version of a family is the one that its name opens.
        self._preferred = [face for face in faces if not face.packaged] or faces
        self._regular = min(self._preferred, key=lambda face: distance(face, 400, False))

    @property
    def is_included(self) -> bool:
        """Whether it is installed with glyphcast, so that a design in it opens on any machine."""
        return any(face.packaged or face.path.startswith(str(BUNDLED)) for face in self.faces)

    @cached_property
    def facts(self) -> dict[str, Any]:
        """What the picker knows of the family, whatever the text is."""
        regular = probe(self._regular)
        classified = next((face for face in self.faces if face.packaged), self._regular)
        return {
            "name": self.name,
            "kind": kind_of(classified, regular.face),
            "scripts": scripts_of(regular),
            "styles": self._styles(),
            "included": self.is_included,
        }

    def _styles(self) -> list[str]:
        def order(face: InstalledFace) -> tuple[float, ...]:
            return abs(face.width - 100), face.italic, face.weight

        faces = sorted(self._preferred, key=order)
        styles = (style for face in faces for style in face.instances or [face.style])
        return list(dict.fromkeys(filter(None, styles)))

    def lacks(self, text: str) -> str:
        """Return the characters of a text that another font would have to draw."""
        return lacking(probe(self._regular), text)

    def font(self, style: str) -> Font:
        """Open one of its styles or, with no style, what the family's name alone stands for."""
        found = match_name(self.faces, f"{self.name} {style}".strip(), 400, False)
        if found is None:
            raise FontError(f"{self.name} has no style {style!r}. Open the list of fonts again.")
        return Font.matched(found).drawable(bitmaps=True)


_families: dict[str, Family] = {}  # as they were last listed


def listed(text: str) -> list[dict[str, Any]]:
    """Return the facts of each family that a solid can be made from, the best for a text first.

    Those that have all of its letters lead, and among those the ones that come with glyphcast.
    """
    letters = "".join(list(dict.fromkeys(_lettering_in(text)))[:_MOST_COMPARED])
    rows = [family.facts | {"lacks": family.lacks(letters)} for family in _read_families()]

    def order(row: dict[str, Any]) -> tuple[Any, ...]:
        is_for_symbols = row["kind"] == "symbols"
        is_stand_in = row["name"].startswith("Noto ")  # There may be hundreds, all much alike.
        name = row["name"].casefold()
        return len(row["lacks"]), not row["included"], is_for_symbols, is_stand_in, name

    return sorted(rows, key=order)


def family_called(name: str) -> Family:
    """Return a family that was listed, or raise FontError."""
    if name not in _families:
        _read_families()
    if name not in _families:
        raise FontError(f"no installed font is called {name!r}. Open the list of fonts again.")
    return _families[name]


def _read_families() -> list[Family]:
    """Return the families that are installed now. What is known of unchanged ones is kept."""
    by_name = defaultdict(list)
    for face in installed_faces():
        if _can_be_chosen(face):
            by_name[face.family].append(face)
    for name, faces in by_name.items():
        if name not in _families or _families[name].faces != faces:
            _families[name] = Family(name, faces)
    return [_families[name] for name in by_name]


def _can_be_chosen(face: InstalledFace) -> bool:
    is_hidden = face.family.startswith(".")  # macOS names the fonts of its own interface so.
    if not face.family or is_hidden or names_a_file(face.family):
        return False
    return face.outlines or has_color_pictures(face)


def _lettering_in(text: str) -> str:
    """Return a text on one line, with its accents composed and without its emoji."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(char for char in line if not _NOT_LETTERING.contains(char))
    return " ".join(kept.split())


def sample(font: Font, text: str) -> Pixels:
    """Return a picture of as much of the text as the font has, in black or its own colours."""
    shown = _sample_text(font, _lettering_in(text)[:_SAMPLE_LENGTH])
    stroke = {"stroke": _SAMPLE_SIZE / 24} if font.line_form else {}
    pixels = rasterize(shown, font=font, size=_SAMPLE_SIZE, fallback=(), **stroke).pixels
    rows = np.flatnonzero(pixels[..., 3].any(1))
    return pixels[rows[0] : rows[-1] + 1] if len(rows) else pixels


def _sample_text(font: Font, text: str) -> str:
    """Return the text, unless the font lacks most of it. Then return some of the font's own."""
    distinct = set(text) - {" "}
    if 2 * len(lacking(font.shaper, text)) < len(distinct):
        return text
    if scripts := scripts_of(font.shaper):
        return SCRIPTS[scripts[0]]
    chars = (chr(code) for code in sorted(font.shaper.face.unicodes) if code > 0x7F)
    drawn = [char for char in chars if unicodedata.category(char) in ("Lo", "Lu", "So", "Co")]
    middle = max(len(drawn) - _OWN_LETTERS, 0) // 2  # Its first are often borrowed from Latin.
    return "".join(drawn[middle : middle + _OWN_LETTERS]) or "?"
