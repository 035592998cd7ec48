"""What bad input raises. Each message names the thing, the cause and the way out."""

import math
import re
from collections.abc import Iterable


class GlyphcastError(Exception):
    """Input that glyphcast cannot work with.

    `option` is the keyword at fault, or None if the fault lies with no one option.

    >>> try:
    ...     gc.extrude("Hi", depth=-1)
    ... except gc.GlyphcastError as error:
    ...     print(error.option)
    depth
    """

    def __init__(self, message: str = "", *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class OptionError(GlyphcastError, ValueError):
    """An unknown option, or a value that it does not take."""


class FontError(GlyphcastError):
    """A font that cannot be found, read or used."""


class BitmapFontError(FontError):
    """A font that has pictures, and no outlines."""


class TextError(GlyphcastError):
    """Text that cannot be read or set."""


class CurveError(GlyphcastError):
    """A curve that cannot be read, or a curve or a surface that the text does not fit."""


class ShapeError(GlyphcastError):
    """A shape that cannot be read or made, such as a plate with no room for its text."""


class MeshError(GlyphcastError):
    """A model that cannot be read or mended, or an open mesh where a solid is needed."""


class PictureError(GlyphcastError):
    """A picture that cannot be read or used."""


class DesignError(GlyphcastError):
    """A design file, a table or a row that cannot be used."""


class LimitError(GlyphcastError):
    """A job past a stated limit, or too large for this machine."""


class MissingError(GlyphcastError, ImportError):
    """An extra or a system library that is not installed."""


class ShaderError(GlyphcastError):
    """A hook that does not compile. The message holds the driver's log."""


class OutputError(GlyphcastError):
    """A file that cannot be written."""


def near_names(name: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """Return a sentence to append that offers the closest known names, or "" if none is close.

    A name is close if `name` could be a slip of the hand for it, or else begins one of its words.
    """
    from difflib import get_close_matches

    # The dashes of two flags are no likeness.
    by_key = {other.casefold().lstrip("-"): other for other in sorted(known)}
    wanted = name.casefold().lstrip("-")
    near = get_close_matches(wanted, by_key, 3, cutoff)
    if not near and len(wanted) >= 3:
        begins_a_word = re.compile(r"(?<![^\W_])" + re.escape(wanted))
        near = sorted(filter(begins_a_word.search, by_key), key=len)[:3]
    return f" Did you mean {' or '.join(repr(by_key[key]) for key in near)}?" if near else ""


def at_least(value: float) -> str:
    """Return a figure for a message, rounded up to three digits, so that it works as printed."""
    step = 10.0 ** (math.floor(math.log10(value)) - 2)
    return f"{math.ceil(value / step + 1e-6) * step:g}"


def at_most(value: float) -> str:
    """Return a figure for a message, rounded down to three digits, so that it works as printed."""
    step = 10.0 ** (math.floor(math.log10(value)) - 2)
    return f"{math.floor(value / step - 1e-6) * step:g}"
