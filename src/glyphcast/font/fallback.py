"""Finding a font for the clusters that the chosen one lacks."""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import uharfbuzz as hb

from glyphcast.core.errors import BitmapFontError, FontError
from glyphcast.font.font import Features, Font
from glyphcast.font.index import BLOCK, OUTLINE_EMOJI, InstalledFace, installed_faces
from glyphcast.font.ink import is_pixel_font
from glyphcast.font.match import at_style, distance
from glyphcast.font.options import FontOptions, FontSpec, chosen_font

EAST_ASIAN = frozenset({"Hani", "Kana", "Hang", "Bopo"})

# Families made to stand in for others, on Linux, macOS and Windows.
_STAPLES = (
    *("Noto ", "Source Han ", "PingFang", "Hiragino", "Apple SD Gothic", "Geeza", "Kohinoor"),
    *("Thonburi", "Segoe UI", "Microsoft YaHei", "Microsoft JhengHei", "Yu Gothic", "Malgun"),
    *("Nirmala", "Leelawadee"),
)
_PLAINEST_PACKAGED = "Montserrat"  # Most of the other packaged families are for display.
_SPECIAL_CUTS = frozenset({"Mono", "Display", "Math", "Looped", "Rashi", "Kufi", "Nastaliq"})


class Need(NamedTuple):
    """A cluster to draw, and what its surroundings ask of the font."""

    cluster: str
    script: str
    emoji: bool
    public: bool  # does Unicode say what it is? If not, only the user's fonts may draw it.
    features: Features  # that the user turned on

    def is_met_by(self, font: Font) -> bool:
        return font.can_set(self.cluster, self.features)


def fonts_for(
    needs: Sequence[Need],
    primary: Font,
    like: tuple[float, bool],
    given: tuple[FontSpec, ...] | None,
    language: str,
    bitmaps: bool,
) -> list[Font | None]:
    """Return the font that draws each need: the primary, a given one, an installed one, or None.

    `like` is the weight and slant to match. With `bitmaps`, colour pictures are not traced.
    """

    def search(new: list[Need]) -> list[Font | bool]:
        # True stands for the primary, which must not be kept alive by its own cache.
        found: dict[Need, Font | bool] = {}
        for font in (primary, *others):
            for need in new:
                if need not in found and need.is_met_by(font):
                    found[need] = font is primary or font
        if given != ():
            found |= _Installed(like, primary.serif, language, bitmaps).search(
                [n for n in new if n.public and n not in found]
            )
        return [found.get(need, False) for need in new]

    others = tuple(font for font in given_fonts(given, like, bitmaps) if font is not primary)
    stage = "fallback", others, given == (), language, like, bitmaps
    chosen = primary.cache.fetch(stage, needs, search)
    return [primary if font is True else font or None for font in chosen]


def given_fonts(
    given: tuple[FontSpec, ...] | None, like: tuple[float, bool], bitmaps: bool
) -> Iterator[Font]:
    """Yield the user's fallback fonts that can draw. A family is taken in the given style."""
    for spec in given or ():
        try:
            yield chosen_font(FontOptions.among({"font": spec}), like).drawable(bitmaps)
        except BitmapFontError:
            continue
        except FontError as error:
            error.option = "fallback"
            raise


def bitmap_holders(char: str) -> list[str]:
    """Return the installed families that have the character, but only as a colourless bitmap."""
    faces = (face for face in installed_faces() if not (face.outlines or has_color_pictures(face)))
    return sorted({face.family for face in faces if probe(face).get_nominal_glyph(ord(char))})


def has_color_pictures(face: InstalledFace) -> bool:
    """Return whether a face has colour bitmaps or SVG glyphs in place of outlines."""
    if face.outlines:
        return False
    tables = probe(face).face
    return bool(tables.has_color_png or tables.has_color_svg)


def forms_of(language: str) -> str:
    """Return which East Asian forms a language tag asks for, as the index names them."""
    first, *rest = language.lower().split("-")
    if first not in ("zh", "yue"):
        return first
    if "hans" not in rest and (first == "yue" or {"hk", "mo"} & set(rest)):
        return "zh-hk"
    return "zh-hant" if "hans" not in rest and {"hant", "tw"} & set(rest) else "zh-hans"


_open: WeakValueDictionary[tuple[Any, ...], Font] = WeakValueDictionary()
_lock = threading.Lock()


class _Installed:
    """One search of the installed fonts. A choice never depends on the rest of the text."""

    def __init__(self, like: tuple[float, bool], serif: bool, language: str, bitmaps: bool) -> None:
        (self.weight, self.italic), self.serif = like, serif
        self.forms, self.bitmaps = forms_of(language), bitmaps
        self.probes: dict[tuple[str, int], Any] = {}

    @cached_property
    def installed(self) -> list[InstalledFace]:
        return installed_faces()

    @cached_property
    def faces(self) -> list[tuple[InstalledFace, int, int]]:
        return [(face, int(face.blocks, 16), int(face.full_blocks, 16)) for face in self.installed]

    @cached_property
    def picture_faces(self) -> list[InstalledFace]:
        """The emoji fonts, which tell the symbols that are pictures from those that are signs."""
        return [
            face
            for face in self.installed
            if face.path == OUTLINE_EMOJI or has_color_pictures(face)
        ]

    def search(self, needs: list[Need]) -> dict[Need, Font]:
        """Return the best installed font for each need that any of them meets."""
        alike: dict[tuple[int, str, bool], list[Need]] = {}
        for need in needs:
            block = ord(need.cluster[0]) // BLOCK
            alike.setdefault((block, need.script, need.emoji), []).append(need)
        found: dict[Need, Font] = {}
        for kind, waiting in alike.items():
            for face in self._ranked(*kind):
                likely = [need for need in waiting if self._has_base(face, need.cluster)]
                if likely and (font := self._opened(face)):
                    pictures = set(filter(self._is_picture, likely))
                    if pictures and is_pixel_font(font.shaper):
                        likely = [need for need in likely if need not in pictures]
                    found |= {need: font for need in likely if need.is_met_by(font)}
                    waiting = [need for need in waiting if need not in found]
                if not waiting:
                    break
        return found

    def _ranked(self, block: int, script: str, emoji: bool) -> list[InstalledFace]:
        """Return the faces that have characters in this block of Unicode, the best first."""

        def rank(face: InstalledFace, full: int) -> tuple[Any, ...]:
            """Return what counts against a face, the gravest first."""
            words = set(face.family.split())
            is_for_emoji = face.color or not face.outlines or face.path == OUTLINE_EMOJI
            return (
                face.packaged,
                "Unifont" in face.family,  # has everything, in pixels
                is_for_emoji != emoji,
                not (face.outlines or self.bitmaps),  # A solid would have to be traced from it.
                script in EAST_ASIAN and face.language != self.forms,
                script in EAST_ASIAN and face.language[:2] != self.forms[:2],
                not emoji and script not in face.scripts,
                self.forms == "ur" and "Nastaliq" not in words,
                not face.family.startswith(_STAPLES),
                face.packaged and face.family != _PLAINEST_PACKAGED,
                not words.isdisjoint(_SPECIAL_CUTS),
                not full >> block & 1,
                face.serif != self.serif,
                distance(face, self.weight, self.italic),
                len(face.family),
            )

        having = [
            (face, full)
            for face, blocks, full in self.faces
            # A last-resort font draws a labelled box for any character.
            if blocks >> block & 1 and "lastresort" not in face.family.replace(" ", "").lower()
        ]
        return [face for face, _ in sorted(having, key=lambda pair: rank(*pair))]

    def _is_picture(self, need: Need) -> bool:
        """Return whether the cluster is an emoji, for which a few square pixels are no stand-in."""
        if need.emoji:
            return True
        if unicodedata.category(need.cluster[0]) != "So":
            return False
        return any(self._has_base(face, need.cluster) for face in self.picture_faces)

    def _has_base(self, face: InstalledFace, cluster: str) -> bool:
        """Return whether a face has the cluster's first letter, without opening it in full."""
        key = face.path, face.face_index
        if key not in self.probes:
            self.probes[key] = probe(face)
        bases = cluster[0] + unicodedata.normalize("NFD", cluster[0])[0]
        return any(self.probes[key].get_nominal_glyph(ord(char)) for char in bases)

    def _opened(self, face: InstalledFace) -> Font | None:
        match = at_style(face, self.weight, self.italic)
        key = face.path, face.face_index, *match.variations.items()
        with _lock, suppress(FontError):
            font = _open.get(key) or Font.matched(match)
            _open[key] = font
            if font.line_form:  # It would draw nothing without a stroke.
                return None
            return font.drawable(self.bitmaps)
        return None


def probe(face: InstalledFace) -> Any:
    """Return enough of a font to ask for a character, without reading the whole file."""
    try:
        return hb.Font(hb.Face(hb.Blob.from_file_path(face.path), face.face_index))
    except hb.HarfBuzzError:
        return hb.Font(hb.Face(b""))
