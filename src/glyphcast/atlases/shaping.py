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


def refuse_shaped(text: str, label: str, lettering: TextOptions, bitmaps: bool) -> None:
    """Raise TextError if shaping gives a word other glyphs than its characters have alone.

    That is so where letters join, stack or change places. `lettering` chooses the fonts, and
    `label` names the text in the message.
    """
    text = unicodedata.normalize("NFC", text)
    doubtful = {char for char in set(text) if _may_be_shaped(char)}
    if not doubtful:
        return
    runs = ("".join(run) for kept, run in groupby(text, doubtful.__contains__) if kept)
    words = [word for word in dict.fromkeys(runs) if len(word) > 1]
    features = dict(lettering.features) | _OPTIONAL_FEATURES
    lettering = lettering.replaced(features=features, missing="box")
    chars = sorted(doubtful)
    alone = dict(zip(chars, _glyphs_of(chars, lettering, bitmaps)))
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        for word, shaped in zip(batch, _glyphs_of(batch, lettering, bitmaps)):
            if shaped != [glyph for char in word for glyph in alone[char]]:
                raise TextError(
                    f"{label} has words whose characters join or change places, such as "
                    f"{word[:20]!r}. An atlas or a kit holds each character alone, so an engine "
                    "would draw them wrongly. Make each string whole with `glyphcast mesh` or "
                    "`glyphcast render`, or draw it live with glyphcast.gl.TextBatch.",
                    option="text_file",
                )


def _may_be_shaped(char: str) -> bool:
    script = script_of(char)
    if script != "Zyyy":
        return script not in UNSHAPED_SCRIPTS
    # Arabic's vowel signs and its stretching stroke belong to no one script.
    return char == _JOINER or char >= _EMOJI_START or "\u0600" <= char <= "\u06ff"


def _glyphs_of(texts: list[str], lettering: TextOptions, bitmaps: bool) -> list[list[int]]:
    """Return the glyphs of each text, in the order of its characters."""
    blocks = set_many(texts, lettering, bitmaps)
    layout = blocks.layout
    order = layout.clusters.argsort(kind="stable")
    cuts = layout.clusters[order].searchsorted(blocks.starts[1:])
    return [glyphs.tolist() for glyphs in np.split(layout.glyph_ids[order], cuts)]
