"""A font: one face, at one place on its axes."""

import os
import unicodedata
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb

from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.cache import PROCESS_BYTES, Cache
from glyphcast.core.errors import BitmapFontError, FontError, near_names
from glyphcast.core.kinds import Number, Tags, Whole
from glyphcast.core.options import Option
from glyphcast.font import load as container
from glyphcast.font import metadata as describe
from glyphcast.font.curves import read_curves
from glyphcast.font.glyph import Glyph
from glyphcast.font.index import BUNDLED, installed_faces
from glyphcast.font.ink import needs_ink, outline_extent
from glyphcast.font.match import Match, match_name
from glyphcast.font.metadata import Axis
from glyphcast.font.single_line import LineForm, line_form

CACHE_BYTES = PROCESS_BYTES  # One font may use all that the others leave.
_SHAPER_BYTES = 2**19  # what HarfBuzz builds from a font's tables
SHAPING_FLAGS = int(
    hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES | hb.BufferFlags.DO_NOT_INSERT_DOTTED_CIRCLE
)
Features = tuple[tuple[str, int], ...]  # OpenType tags, with their values

_UNJOINED = {"liga": 0, "clig": 0, "calt": 0}

INDEX = Option(Whole(0, 65535), "Which face of a collection (.ttc) to open.", 0)
WEIGHT = Option(
    Number(1, 1000),
    "400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.",
    None,
    "400",
)
VARIATIONS = Option(
    Tags(Number(-32768, 32768), "wght=700"),
    "A place on a variable font's axes.",
    (),
    "",
    "variation",
)


class Metrics(NamedTuple):
    """A font's vertical measures, in ems, with Y up from the baseline."""

    ascent: float
    descent: float  # negative
    line_gap: float
    line_height: float
    cap_height: float  # of the H as drawn
    x_height: float
    underline_position: float  # of the line's top
    underline_thickness: float
    strike_position: float
    strike_thickness: float


class Font:
    """One face of a font. Get one from `Font.default`, `Font.load` or `Font.find`.

    It never changes, and threads may share it. Its meshes are cached with it, and go with it.

    >>> font = gc.Font.find("Lato", weight=700) or gc.Font.default()
    >>> gc.extrude("Hi", font=font, size=20 / font.metrics.cap_height)
    """

    def __init__(
        self,
        data: bytes,
        path: str | None,
        index: int,
        variations: Mapping[str, float],
        pictures: "Font | None" = None,
    ) -> None:
        self.data = data  # the whole file, unpacked
        self.path = path
        self.index = index
        self._label = _label(path)
        self._face = face = container.open_face(data, index, self._label)
        self._pictures = pictures  # the font whose pictures this one draws as outlines, if any
        self.has_outlines = pictures is not None or container.has_outlines(face)
        self.traces_bitmaps: bool = pictures is not None and face.has_color_png
        self.units_per_em: int = face.upem
        self.glyph_count: int = face.glyph_count
        self._variations = self._on_axes(variations)
        self.shaper: Any = hb.Font(face)  # HarfBuzz's font, in font units; never changed
        if variations:
            self.shaper.set_variations(self._variations)
        self.has_color: bool = (
            face.has_color_layers
            or face.has_color_paint
            or face.has_color_svg
            or self.traces_bitmaps
        )
        self.cache = Cache(CACHE_BYTES)
        self._drawn: set[str] = set()  # characters that are known to have a glyph of their own
        # A glyph's box may be that of a picture, which is not what this font is drawn from.
        self._boxes_mislead = self.has_outlines and face.has_color_png and not pictures

    @staticmethod
    @cache
    def default() -> "Font":
        """Return Open Sans Regular, which ships inside."""
        return Font.load(BUNDLED / "OpenSans-Regular.ttf")

    @staticmethod
    def load(
        source: str | os.PathLike[str] | bytes | bytearray | memoryview,
        index: int = 0,
        variations: Mapping[str, float] | None = None,
        instance: str | None = None,
    ) -> "Font":
        """Open a font file, or its bytes. `variations` apply on top of a named `instance`."""
        font = Font.opened(source, INDEX.checked("index", index)).drawable(bitmaps=True)
        return font.varied(variations, instance) if variations or instance else font

    @staticmethod
    def opened(source: Any, index: int) -> "Font":
        """Open a font file, or its bytes, even if it has only pictures."""
        if isinstance(source, bytes | bytearray | memoryview):
            path, data = None, bytes(source)
        elif isinstance(source, str | os.PathLike):
            path, data = os.fspath(source), container.read_file(source)
        else:
            raise FontError(f"a font is loaded from a path or bytes, not from {source!r}.")
        return Font(container.unpacked(data, _label(path)), path, index, {})

    def drawable(self, bitmaps: bool = False) -> "Font":
        """Return this font with outlines, which a font of colour pictures gets by tracing them.

        With `bitmaps`, such a font keeps its pictures.
        """
        if bitmaps and self._face.has_color_png:
            return self._pictures or self
        if self.has_outlines:
            return self
        if not (self._face.has_color_png or self._face.has_color_svg):
            raise BitmapFontError(
                f"{self._label} holds only bitmaps with no colour, and has no outlines to "
                "build from. Use an outline font."
            )
        return self._outlined

    @cached_property
    def _outlined(self) -> "Font":
        return Font(self.data, self.path, self.index, self._variations, self)

    @staticmethod
    def find(family: str, weight: float = 400, italic: bool = False) -> "Font | None":
        """Return the installed family's nearest face, or None. A face's full name works too."""
        found = match_name(installed_faces(), family, WEIGHT.checked("weight", weight), italic)
        return Font.matched(found).drawable(bitmaps=True) if found else None

    @staticmethod
    def matched(match: Match) -> "Font":
        """Open an installed face at the place on its axes that was matched."""
        font = Font.opened(match.face.path, match.face.face_index)
        varied = match.variations or match.instance
        return font.varied(match.variations, match.instance) if varied else font

    def varied(
        self, variations: Mapping[str, float] | None = None, instance: str | None = None
    ) -> "Font":
        """Return this face at a named instance, or moved along some of its axes, or both."""
        place = self.variations
        if instance is not None:
            by_name = {name.casefold(): at for name, at in self.instances.items()}
            if str(instance).casefold() not in by_name:
                have = ", ".join(self.instances) or "none: give a variable font"
                message = f"{self._label} has no instance {instance!r}. It has {have}."
                raise FontError(message, option="instance")
            place = by_name[instance.casefold()]
        moves = dict(VARIATIONS.checked("variations", variations or {}))
        return Font(self.data, self.path, self.index, place | moves, self._pictures)

    def _on_axes(self, variations: Mapping[str, float]) -> dict[str, float]:
        """Return a place on every axis, or raise FontError for one that is not on them."""
        axes = self.axes
        for tag, value in variations.items():
            if (axis := axes.get(tag.ljust(4))) is None:
                have = f"Its axes are {', '.join(axes)}." if axes else "Give a variable font."
                raise FontError(
                    f"{self._label} has no axis {tag!r}. {near_names(tag, axes)[1:] or have}",
                    option="variations",
                )
            # The file holds 16.16 fixed point, so a limit as typed may be a hair past it.
            if not axis.minimum - 1e-4 <= value <= axis.maximum + 1e-4:
                raise FontError(
                    f"{tag}={value:g} is outside the range of {self._label}. "
                    f"Give {axis.minimum:g} to {axis.maximum:g}.",
                    option="variations",
                )
        given = {tag.ljust(4): value for tag, value in variations.items()}
        return {tag: given.get(tag, axis.default) for tag, axis in axes.items()}

    @property
    def nbytes(self) -> int:
        """About how much memory the open font takes, apart from its cache."""
        return len(self.data) + _SHAPER_BYTES

    @cached_property
    def family(self) -> str:
        """The family's name, such as Open Sans."""
        return describe.family(self._face) or "Unnamed"

    @cached_property
    def style(self) -> str:
        """The name of the face or its instance, or else the axes that are off their defaults."""
        here = self._variations
        named = next((name for name, at in self.instances.items() if at == here), None)
        moved = [f"{tag}={at:g}" for tag, at in here.items() if at != self.axes[tag].default]
        return named or ",".join(moved) or describe.style(self._face)

    @property
    def name(self) -> str:
        """The family and the style, such as Open Sans Bold."""
        return f"{self.family} {self.style}"

    @cached_property
    def weight(self) -> float:
        """How bold it is: 400 is regular and 700 bold."""
        return describe.weight(self.shaper)

    @cached_property
    def italic(self) -> bool:
        """Whether it is italic or oblique."""
        return describe.is_italic(self.shaper)

    @property
    def serif(self) -> bool:
        """Whether it has serifs, by its own account."""
        return describe.is_serif(self._face)

    @property
    def axes(self) -> dict[str, Axis]:
        """A variable font's axes, by tag."""
        return describe.axes(self._face)

    @property
    def variations(self) -> dict[str, float]:
        """Where this font is on each axis."""
        return dict(self._variations)

    @property
    def instances(self) -> dict[str, dict[str, float]]:
        """A variable font's named instances, each with its place on every axis."""
        return describe.instances(self._face)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The tags of its OpenType features."""
        return describe.features(self._face)

    @cached_property
    def metrics(self) -> Metrics:
        """Its ascent, descent and other vertical measures, in ems."""
        extents, tags = self.shaper.get_font_extents("ltr"), hb.OTMetricsTag
        stated = self.shaper.get_metric_position_with_fallback

        def height(char: str, tag: int) -> float:
            glyph_id = self.shaper.get_nominal_glyph(ord(char))
            ink = self.shaper.get_glyph_extents(glyph_id) if glyph_id else None
            drawn = ink.y_bearing if ink else 0
            return float(drawn if drawn > 0 else max(stated(tag), 0) or 0.7 * self.units_per_em)

        units = (
            extents.ascender,
            extents.descender,
            extents.line_gap,
            extents.ascender - extents.descender + extents.line_gap,
            height("H", tags.CAP_HEIGHT),
            height("x", tags.X_HEIGHT),
            stated(tags.UNDERLINE_OFFSET),
            stated(tags.UNDERLINE_SIZE),
            stated(tags.STRIKEOUT_OFFSET),
            stated(tags.STRIKEOUT_SIZE),
        )
        return Metrics._make(value / self.units_per_em for value in units)

    def glyph_id(self, char: str) -> int | None:
        """Return the glyph that a character maps to before shaping, or None."""
        if not isinstance(char, str) or len(char) != 1:
            raise FontError(f"give one character, not {char!r}.")
        return self.shaper.get_nominal_glyph(ord(char)) or None

    @cached_property
    def line_form(self) -> LineForm | None:
        """How a single-line font holds its paths, or None for a font of filled outlines."""
        return line_form(self.shaper)

    def has_ink(self, glyph_id: int) -> bool:
        """Return whether a glyph draws anything."""
        box = self.shaper.get_glyph_extents(glyph_id)
        if box and box.width and box.height and not self._boxes_mislead:
            return True
        if self.has_color and self._face.get_glyph_color_layers(glyph_id):
            return True
        if self._face.has_color_svg and self._face.get_glyph_color_svg(glyph_id).data:
            return True
        # A box may be stated wrongly, and a single-line font's I and full stop have no width.
        extent = outline_extent(self.shaper, glyph_id)
        return extent is not None and (all(extent) or self.line_form is not None)

    def unmapped(self, chars: set[str]) -> set[str]:
        """Return those of the characters that have no glyph of their own, or an empty one."""
        lacking = set()
        for char in chars - self._drawn:
            glyph_id = self.shaper.get_nominal_glyph(ord(char))
            if glyph_id and (char == " " or self.has_ink(glyph_id) or not needs_ink(char)):
                self._drawn.add(char)
            else:
                lacking.add(char)
        return lacking

    def draws_all(self, chars: set[str], features: Features) -> bool:
        """Return whether each character has a glyph with ink, with the features applied too."""
        if self.unmapped(chars):
            return False
        if not features:
            return True

        def check(new: list[str]) -> list[bool]:
            return [self.can_set(char, features) for char in new]

        return all(self.cache.fetch(("draws", features), list(chars), check))

    def can_set(self, cluster: str, features: Features = ()) -> bool:
        """Return whether shaping draws all of a cluster, if need be by composing or dividing it.

        Features count because an unfinished font may have, say, empty small capitals.
        """
        if not features and not self.unmapped(set(cluster)):
            return True
        buffer = hb.Buffer()
        buffer.add_str(cluster)
        buffer.flags = SHAPING_FLAGS
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer, dict(features))
        shaped = {info.codepoint for info in buffer.glyph_infos}
        # An empty glyph does no harm if shaping replaces it, as some Arabic fonts do.
        parts = set(cluster + unicodedata.normalize("NFD", cluster))
        empty = {self.shaper.get_nominal_glyph(ord(char)) for char in self.unmapped(parts)}
        if 0 in shaped or shaped & empty:
            return False
        return any(map(self.has_ink, shaped)) or not any(map(needs_ink, cluster))

    def glyph(self, which: str | int) -> Glyph:
        """Return a glyph, by its character or its number."""
        glyph_id = self.glyph_id(which) if isinstance(which, str) else which
        if not isinstance(glyph_id, int | np.integer) or not 0 <= glyph_id < self.glyph_count:
            raise FontError(f"{self.name} has no glyph {which!r}. Use another font.")
        left, top, width, height = self.shaper.get_glyph_extents(glyph_id) or (0, 0, 0, 0)
        return Glyph(
            int(glyph_id),
            self.shaper.glyph_to_string(glyph_id),
            self.shaper.get_glyph_h_advance(glyph_id) / self.units_per_em,
            frozen(np.array([[left, top + height], [left + width, top]]) / self.units_per_em),
            read_curves(self.shaper, [glyph_id]),
        )

    def kerning(self, first: str, second: str) -> float:
        """Return how much kerning adds to the width of two characters set together, in ems."""
        for char in (first, second):
            self.glyph(char)
        return float(self.kernings(first, second)[0, 0])

    def kernings(
        self, firsts: str, seconds: str, features: Mapping[str, int] | None = None
    ) -> Floats:
        """Return the kerning of every pair, in ems, as (firsts, seconds). All share one script."""
        # Each pair is a line of one long text, which is shaped with kerning and without it.
        codes = np.full((len(firsts), len(seconds), 3), ord("\n"), "<u4")
        codes[..., 0] = np.array(list(map(ord, firsts)))[:, None]
        codes[..., 1] = list(map(ord, seconds))
        text, widths = codes.tobytes().decode("utf-32-le"), []
        for kern in (1, 0):
            buffer = hb.Buffer()
            buffer.add_str(text)
            buffer.guess_segment_properties()
            buffer.script = buffer.script or "Latn"  # as a layout takes digits and signs
            hb.shape(self.shaper, buffer, {**(features or {}), "kern": kern, **_UNJOINED})
            advances = np.array([place.x_advance for place in buffer.glyph_positions])
            pairs = np.array([info.cluster for info in buffer.glyph_infos]) // 3
            widths.append(np.bincount(pairs, advances, len(text) // 3))
        return np.subtract(*widths).reshape(codes.shape[:2]) / self.units_per_em

    def __reduce__(self) -> tuple[Any, ...]:
        return Font, (self.data, self.path, self.index, self._variations, self._pictures)

    def __repr__(self) -> str:
        return f"<Font {self.name}>"


def _label(path: str | None) -> str:
    """Return what a message calls the font."""
    return "the font's data" if path is None else repr(path)
