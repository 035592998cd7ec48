"""The layout options: those that a span may change, and those of the whole block."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import (
    LENGTH,
    LENGTH_OR_ZERO,
    SIGNED_LENGTH,
    Choice,
    Extent,
    Number,
    Switch,
    Tags,
    Whole,
    Words,
)
from glyphcast.core.options import Options, option
from glyphcast.font.options import FontOptions, FontsKind, FontSpec

ANCHORS = {
    f"{row}-{column}".replace("center-", "").replace("-center", ""): complex(x, y)
    for row, y in (("top", 1.0), ("center", 0.5), ("bottom", 0.0))
    for column, x in (("left", 0.0), ("center", 0.5), ("right", 1.0))
}
"""Each anchor's place in the block, as fractions of its width and height."""

_OTHER_SIZES = ("size", "cap_height", "fit")


class Anchor(Choice):
    """A point of a block. The long forms, such as `top-center` and `middle-left`, work too."""

    def check(self, value: object) -> str:
        words = str(value).lower().replace("_", "-").replace(" ", "-").split("-")
        sides = [word for word in words if word not in ("center", "centre", "middle")]
        return str(super().check("-".join(sides) or "center"))


class Language(Words):
    """A language, by its BCP 47 tag."""

    expects = "a BCP 47 tag such as en, ja or zh-Hant"
    metavar = "TAG"

    def check(self, value: object) -> str:
        tag = super().check(value).replace("_", "-")
        if not re.fullmatch("[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8}){0,8}", tag):
            raise ValueError
        return tag


@dataclass(frozen=True, eq=False, repr=False)
class LetterOptions(Options):
    """How the letters are sized, spaced and drawn. A span may change any of these."""

    size: float | None = option(LENGTH, "The em, in your unit (millimetres, to print).", unset="1")
    letter_spacing: float = option(
        Number(-100, 100), "Ems added between clusters, but not between joined letters.", 0.0
    )
    kerning: bool = option(Switch(), "Use the font's kerning.", True)
    features: tuple[tuple[str, int], ...] = option(
        Tags(Whole(0, 65535), "smcp or liga=0", bare=1), "OpenType features.", (), flag="feature"
    )
    language: str | None = option(Language(), "Picks local forms, fallback fonts and hyphens.")
    slant: float = option(Number(-75, 75), "Degrees by which the letters lean to the right.", 0.0)
    outline_offset: float = option(
        SIGNED_LENGTH, "A length by which each outline moves outward; negative thins.", 0.0
    )
    stroke: float = option(
        LENGTH_OR_ZERO,
        "The width of a line along the outline, for hollow letters or a single-line font.",
        0.0,
    )
    baseline_shift: float = option(SIGNED_LENGTH, "A length by which the letters are raised.", 0.0)
    underline: bool = option(Switch(), "Draw a line under the letters.", False)
    strike: bool = option(Switch(), "Draw a line through the letters.", False)


class StyleOptions(LetterOptions, FontOptions):
    """The options from which a `Style` is made: those of the font and of the letters."""


@dataclass(frozen=True, eq=False, repr=False)
class BlockOptions(Options):
    """How the whole text is broken into lines and placed."""

    cap_height: float | None = option(
        LENGTH, "Sets the size by the height of an H instead.", excludes="size"
    )
    ink_width: float | None = option(
        LENGTH, "Scale the text, up or down, until its ink is this wide.", excludes=_OTHER_SIZES
    )
    ink_height: float | None = option(
        LENGTH,
        "Scale the text until its ink is this high. With ink_width, it fits both.",
        excludes=_OTHER_SIZES,
    )
    anchor: str | None = option(
        Anchor(*ANCHORS),
        "The point of the block that lies at the origin.",
        unset="the start of the first baseline",
    )
    align: str = option(
        Choice("start", "end", "left", "center", "right", "justify"),
        "How lines sit in the block.",
        "start",
    )
    line_spacing: float = option(Number(0, 100), "A multiple of the font's line height.", 1.0)
    tab_size: float = option(Number(0.01, 1000), "Spaces from one tab stop to the next.", 4.0)
    direction: str = option(
        Choice("auto", "ltr", "rtl", "ttb"), "Of each paragraph; auto goes by its letters.", "auto"
    )
    width: float | None = option(LENGTH, "Wrap lines, or columns, to this length.")
    balance: bool = option(Switch(), "Even out the lengths of wrapped lines.", False, needs="width")
    hyphenate: bool = option(
        Switch(), "Let wrapping divide words, by `language`.", False, needs="width"
    )
    max_lines: int | None = option(
        Whole(1, 1_000_000), "Keep only this many lines, and end with an ellipsis if text is cut."
    )
    fit: tuple[float, float] | None = option(Extent(), "Shrink the text until its block fits this.")
    fallback: tuple[FontSpec, ...] | None = option(
        FontsKind(),
        "Fonts to try before the installed ones; `none` or () to try no other.",
        unset="installed fonts",
    )
    missing: str = option(
        Choice("error", "box", "skip"), "What to do about a character that no font has.", "error"
    )
    markup: bool = option(Switch(), "Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.", False)

    @property
    def sized_by_ink(self) -> bool:
        """Whether `ink_width` or `ink_height` sets the size."""
        return self.ink_width is not None or self.ink_height is not None


def ink_as_fit(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keywords for a picture, which is all ink, with its size of ink given as `fit`.

    A side that is left free is None. Another option for the size raises OptionError.
    """
    rest = dict(keywords)
    box = rest.pop("ink_width", None), rest.pop("ink_height", None)
    if not any(box):
        return rest
    name = "ink_width" if box[0] else "ink_height"
    for other in _OTHER_SIZES:
        if rest.get(other) is not None:
            message = f"{other} and {name} cannot be given together. Give one of them."
            raise OptionError(message, option=name)
    return rest | {"fit": box}
