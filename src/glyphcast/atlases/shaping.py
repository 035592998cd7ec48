"""Refusing a text that an engine cannot draw by setting one character after another."""

import unicodedata
from itertools import groupby

import numpy as np

from glyphcast.core.errors import TextError
from glyphcast.text.bulk import set_many
from glyphcast.text.characters import script_of
from glyphcast.text.engine import TextOptions

UNSHAPED_SCRIPTS = frozenset({"Zyyy", "Latn", "Grek", "Cyrl", "Hani", "Kana", "Hang", "Bopo"})
"""Scripts that read well without shaping, though a font may have ligatures for them."""

_EMOJI_START = "\U0001f000"
_JOINER = "\u200d"
_OPTIONAL_FEATURES = {"liga": 0, "clig": 0, "dlig": 0, "calt": 0}
_BATCH = 2000  # words; most texts that need shaping show it in the first few


def refuse_shaped(
    text: str, option: str, label: str, lettering: TextOptions, bitmaps: bool
) -> None:
    """Raise TextError if shaping gives a word other glyphs than its characters have alone.

    That is so where letters join, stack or change places. `lettering` chooses the fonts. The text
    is that of this `option`, and `label` names it in the message.
    """
    text = unicodedata.normalize("NFC", text)
    doubtful = {char for char in set(text) if _may_be_shaped(char)}
    if option == "chars":  # In a list, a flag's letters and the skin tones are emoji of their own.
        doubtful = {char for char in doubtful if not _is_of_emoji(char)}
    if not doubtful:
        return
    runs = ["".join(run) for kept, run in groupby(text, doubtful.__contains__) if kept]
    words = _words_to_try(list(dict.fromkeys(runs)), sorted(doubtful))
    features = dict(lettering.features) | _OPTIONAL_FEATURES
    lettering = lettering.replaced(features=features, missing="box")
    chars = sorted(doubtful)
    alone = dict(zip(chars, _glyphs_of(chars, lettering, bitmaps)))
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        for word, shaped in zip(batch, _glyphs_of(batch, lettering, bitmaps)):
            if shaped != [glyph for char in word for glyph in alone[char]]:
                raise TextError(
                    f"{label} has characters that join, stack or change places, as in "
                    f"{word[:20]!r}. Each would be set alone, so an engine would draw them "
                    "wrongly. Put the strings in a file, one a line, and give it as --strings "
                    "FILE (strings= in Python).",
                    option=option,
                )


def _words_to_try(runs: list[str], chars: list[str]) -> list[str]:
    """Return the words of a text, and a word for each character that stands alone in it.

    So an alphabet that is typed with spaces is judged as the words that an engine will make of it.
    """
    letters = {script_of(char): char for char in reversed(chars) if char.isalpha()}
    words = [run for run in runs if len(run) > 1]
    for char in (run for run in runs if len(run) == 1):
        if char.isalpha():
            words.append(char + char)
        elif unicodedata.category(char).startswith("M") and script_of(char) in letters:
            words.append(letters[script_of(char)] + char)
    return words


def _is_of_emoji(char: str) -> bool:
    return script_of(char) == "Zyyy" and (char == _JOINER or char >= _EMOJI_START)


def _may_be_shaped(char: str) -> bool:
    script = script_of(char)
    if script != "Zyyy":
        return script not in UNSHAPED_SCRIPTS
    # Arabic's vowel signs and its stretching stroke belong to no one script.
    return _is_of_emoji(char) or "\u0600" <= char <= "\u06ff"


def _glyphs_of(texts: list[str], lettering: TextOptions, bitmaps: bool) -> list[list[int]]:
    """Return the glyphs of each text, in the order of its characters."""
    blocks = set_many(texts, lettering, bitmaps)
    layout = blocks.layout
    order = layout.clusters.argsort(kind="stable")
    cuts = layout.clusters[order].searchsorted(blocks.starts[1:])
    return [glyphs.tolist() for glyphs in np.split(layout.glyph_ids[order], cuts)]
