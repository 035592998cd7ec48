"""Unicode's algorithms, from ICU, in Python's indices. ICU is loaded only if a text needs it."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints


def bidi_levels(paragraph: str, direction: str) -> tuple[int, Ints]:
    """Return the level of a paragraph, and of each character. Odd levels run right to left."""
    import icu

    bidi, units = icu.Bidi(), icu.UnicodeString(paragraph)
    bidi.setPara(units, {"auto": icu.Bidi.DEFAULT_LTR, "rtl": 1}.get(direction, 0))
    levels = np.frombuffer(bytes(bidi.getLevels()), np.uint8).astype(np.intp)
    if len(levels) > len(paragraph):
        levels = levels[_utf16_offsets(paragraph)[:-1]]
    return bidi.getParaLevel(), levels


def grapheme_ends(text: str) -> Ints:
    """Return where each grapheme ends. A grapheme is what a reader takes for one character."""
    import icu

    return _boundaries(icu.BreakIterator.createCharacterInstance(icu.Locale.getRoot()), text)


def line_breaks(text: str, language: str | None) -> Ints:
    """Return the indices before which a line may break, and the text's end."""
    import icu

    locale = icu.Locale(language) if language else icu.Locale.getRoot()
    return _boundaries(icu.BreakIterator.createLineInstance(locale), text)


def is_emoji(cluster: str) -> bool:
    """Return whether a cluster is shown as a picture, and not as a sign."""
    import icu

    if "\ufe0e" in cluster or "\ufe0f" in cluster:
        return "\ufe0f" in cluster
    return bool(icu.Char.hasBinaryProperty(ord(cluster[0]), icu.UProperty.EMOJI_PRESENTATION))


def is_public(char: str) -> bool:
    """Return whether a character is neither unassigned nor for private use."""
    import icu

    kinds = icu.UCharCategory.UNASSIGNED, icu.UCharCategory.PRIVATE_USE_CHAR
    return icu.Char.charType(ord(char)) not in kinds


def _boundaries(iterator: Any, text: str) -> Ints:
    iterator.setText(text)
    found = np.fromiter(iterator, np.intp)
    if len(found) and found[-1] > len(text):
        return _utf16_offsets(text).searchsorted(found)
    return found


def _utf16_offsets(text: str) -> Ints:
    """Return ICU's index, in UTF-16 units, of each character and of the text's end."""
    wide = np.frombuffer(text.encode("utf-32-le"), np.uint32) > 0xFFFF
    return np.concatenate(([0], (wide + 1).cumsum()))
