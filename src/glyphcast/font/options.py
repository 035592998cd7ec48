"""The options that pick a font, and the font that they pick."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glyphcast.core.cache import Cache
from glyphcast.core.errors import FontError
from glyphcast.core.kinds import Control, Kind, Switch, Words
from glyphcast.core.options import Options, option, reused
from glyphcast.font.font import INDEX, VARIATIONS, WEIGHT, Font
from glyphcast.font.index import installed_faces, is_packaged
from glyphcast.font.load import SUFFIXES
from glyphcast.font.match import match_name, near_families, style_variations

FontSpec = Font | str


class FontKind(Kind):
    """A font, as a `Font`, as a file's path or by an installed family's name."""

    expects = "a Font (Font.load takes bytes), a font file's path, or an installed family's name"
    metavar = "FONT"
    annotation = "Font | FilePath"
    control: Control = "font"
    takes_file = True

    def check(self, value: Any) -> FontSpec:
        if isinstance(value, os.PathLike):
            return os.path.join(os.curdir, value)  # a path is never taken for a family
        if not isinstance(value, Font | str) or value == "":
            raise TypeError
        return value

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        if isinstance(value, list | tuple):
            return [self.relocated(font, move) for font in value]
        is_file = isinstance(value, os.PathLike) or (isinstance(value, str) and names_a_file(value))
        return move(os.fspath(value)) if is_file else value


class FontsKind(FontKind):
    """Fonts in the order in which they are tried. The word `none` stands for an empty list."""

    expects = "a list of fonts, paths or families, or none"
    annotation = "Sequence[Font | FilePath] | Font | FilePath"
    control: Control = "text"
    repeats = True

    def check(self, value: Any) -> Any:
        if isinstance(value, str) and value.lower() == "none":
            return ()
        several = isinstance(value, list | tuple)
        return tuple(map(super().check, value if several else [value]))

    def parse(self, typed: str) -> list[str]:
        return [] if typed.lower() in ("", "none") else [typed]

    def spelled(self, value: Any) -> list[str]:
        fonts = value if isinstance(value, list | tuple) else [value]
        return [str(font) for font in fonts] or ["none"]

    def merge(self, values: list[Any]) -> list[str]:
        return [name for names in values for name in names]


@dataclass(frozen=True, eq=False, repr=False)
class FontOptions(Options):
    """Which font is used, and which of its faces."""

    font: FontSpec | None = option(
        FontKind(), "A font file, or an installed family or face.", unset="Open Sans"
    )
    font_index: int = reused(INDEX, needs=("font",))
    weight: float | None = reused(WEIGHT)
    italic: bool | None = option(
        Switch(),
        "Use the family's italic. Left out, a file or a face keeps its own.",
        unset="false",
    )
    instance: str | None = option(Words(), "A named instance of a variable font, such as Bold.")
    variations: tuple[tuple[str, float], ...] = reused(VARIATIONS)


_AS_IT_IS = (0, None, None, None, ())  # the face options of a font that is not changed
# The last few fonts given by name stay open, so that their caches serve the next call.
_recent = Cache(most_tables=16)


def chosen_font(options: FontOptions, like: tuple[float, bool] | None = None) -> Font:
    """Return the font that the options pick, or raise FontError.

    `like` is a weight and a slant in which to take a family. A face that is named keeps its own.
    The font may have only pictures: ask whether it is `drawable`.
    """
    font = options.font or Font.default()
    is_file = isinstance(font, str) and names_a_file(font)
    if options.font_index and not is_file:
        message = "font_index picks a face of a font file. Give the file's path as font."
        raise FontError(message, option="font_index")
    if like and isinstance(font, str) and not is_file:
        weight, italic = like
        options = options.replaced(weight=min(max(weight, 1), 1000), italic=italic)

    face = options.font_index, options.weight, options.italic, options.instance, options.variations
    if isinstance(font, Font):
        if face == _AS_IT_IS:
            return font
        return font.cache.fetch("varied", [face], lambda _: [_restyled(font, options)])[0]
    stamp, restyle = _stamp(font) if is_file else None, not like
    key = font, face, stamp, restyle
    try:
        return _recent.fetch(key, [0], lambda _: [_opened(options, is_file, restyle)])[0]
    except FontError as error:
        error.option = error.option or "font"
        raise


def names_a_file(name: str) -> bool:
    """Return whether a font's name is a path, and not that of an installed family."""
    has_folder = os.sep in name or "/" in name
    return has_folder or os.path.splitext(name)[1].lower() in SUFFIXES or os.path.isfile(name)


def _stamp(path: str) -> tuple[int, ...]:
    """Return what tells a file from its last version, or () if it cannot be read."""
    try:
        status = os.stat(os.path.expanduser(path))
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _opened(options: FontOptions, is_file: bool, restyle: bool) -> Font:
    """Open the file, or the installed font, that the options name."""
    name = str(options.font)
    if is_file:
        return _restyled(Font.opened(name, options.font_index), options)
    found = match_name(installed_faces(), name, options.weight or 400, bool(options.italic))
    if found is None:
        raise FontError(
            f"no installed font is called {name!r}.{near_families(name)} "
            "List them with `glyphcast fonts`, or give the path of a font file."
        )
    font = Font.matched(found)
    if found.whole_family:
        return _adjusted(font, options)
    return _restyled(font, options) if restyle else font


def _restyled(font: Font, options: FontOptions) -> Font:
    """Return the font in the style asked for. If it has no axes, that is an installed sibling."""
    if not font.axes and (options.weight or options.italic is not None):
        italic = font.italic if options.italic is None else options.italic
        sibling = _sibling(font, options.weight or font.weight, italic)
        if (sibling.weight, sibling.italic) != (font.weight, font.italic):
            font = sibling
    return _adjusted(font, options)


def _sibling(font: Font, weight: float, italic: bool) -> Font:
    """Return the installed face of the font's family that is nearest to a style, or the font.

    A package never stands in for the user's own font, of which it may hold another version.
    """
    packaged = is_packaged(font.path or "")
    faces = [face for face in installed_faces() if face.packaged == packaged]
    found = match_name(faces, font.family, weight, italic)
    return Font.matched(found).drawable() if found else font


def _adjusted(font: Font, options: FontOptions) -> Font:
    """Return the font moved along its axes, as far toward the style as they reach."""
    ranges = ((tag, [axis.minimum, axis.maximum]) for tag, axis in font.axes.items())
    moves = style_variations(ranges, options.weight, options.italic, None)
    return font.varied(moves | dict(options.variations), options.instance)
