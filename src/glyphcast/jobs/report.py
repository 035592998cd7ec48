"""The words that reports share: counts, and the fonts that drew."""

from collections.abc import Sequence
from typing import Any

from glyphcast.font.font import Font
from glyphcast.text.layout import Layout
from glyphcast.text.style import absent_features


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def fonts_note(sources: Sequence[Any]) -> str:
    """Return words that name the layouts' fonts, or "" if each has just the one asked for.

    They also name any feature that the fonts lack. Sources that are not layouts are passed over.
    """
    layouts = [source for source in sources if isinstance(source, Layout)]
    asked = [layout.font for layout in layouts]
    notes = []
    if not all(set(layout.fonts) <= {layout.font} for layout in layouts):
        notes.append(fonts_used([font for layout in layouts for font in layout.fonts], asked))
    if absent := absent_features([style for layout in layouts for style in layout.styles]):
        notes.append(f"without {' or '.join(absent)}, which the font lacks")
    return ", ".join(notes)


def fonts_used(used: Sequence[Font], asked: Sequence[Font]) -> str:
    """Return words that name the fonts that drew, and any that was asked for and drew nothing."""
    names = dict.fromkeys(font.name for font in used)
    unused = dict.fromkeys(font.name for font in asked if font.name not in names)
    if unused:
        return f"in {' + '.join(names)} instead of {' + '.join(unused)}"
    return f"in {' + '.join(names)}"
