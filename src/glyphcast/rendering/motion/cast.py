"""The cast of a film: which placements make each letter, word and line."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, distinct
from glyphcast.text.layout import Layout


class Part(IntEnum):
    """What a placement is to the film."""

    LETTER = 0
    BASE = 1  # A plate, a rim or an outline, which comes before the letters on it.
    RULE = 2  # An underline or a strike-through.
    SCENERY = 3  # It never moves.


class Reading(NamedTuple):
    """Each placement's part and its letter, word and line, which rise in reading order."""

    parts: Ints
    letters: Ints
    words: Ints
    lines: Ints
    runs_left: Bools
    """Whether it is written from right to left."""

    def take(self, index: Ints) -> "Reading":
        """Return the reading of some placements, which may be repeated."""
        parts, letters, words, lines, runs_left = self
        return Reading(parts[index], letters[index], words[index], lines[index], runs_left[index])

    def units(self, by: str) -> Ints:
        """Return the number of the unit with which each placement moves, or -1 for scenery.

        Letters, words or lines come first. A base is a unit by itself, and so is a rule unless
        whole lines move.
        """
        count = len(self.parts)
        if by == "all":
            keys = np.zeros(count, np.intp)
        else:
            keys = {"letter": self.letters, "word": self.words, "line": self.lines}[by]
            is_alone = (self.parts == Part.BASE) | ((self.parts == Part.RULE) & (by != "line"))
            keys = np.where(is_alone, 2**40 + self.letters, keys)
        moves = self.parts != Part.SCENERY
        units = np.full(count, -1)
        units[moves] = np.unique(keys[moves], return_inverse=True)[1]
        return units


@dataclass(frozen=True, eq=False)
class Cast:
    """All that a motion needs to know of the placements that it poses.

    Whatever changes a letter's shape is a flip-book: the letter has a placement for each shape,
    and one of them shows at a time.
    """

    reading: Reading
    rest: Floats
    """Each placement's own (4, 4) matrix."""
    boxes: Floats
    """Each placement's (2, 3) box, before that matrix."""
    editions: Ints
    """The step along the font's axes at which each shows, from 0."""
    inks: Floats
    """The least and the greatest share of its letter that is written while each shows."""
    has_fused: bool = False
    """Whether one more placement follows these: the whole subject, to show while all is at rest."""

    @classmethod
    def of(cls, reading: Reading, rest: Floats, boxes: Floats) -> "Cast":
        """Return a cast in which no letter changes its shape."""
        count = len(rest)
        return cls(reading, rest, boxes, np.zeros(count, np.intp), np.tile((0, np.inf), (count, 1)))

    @property
    def is_complete(self) -> Bools:
        """Which placements are letters that are written to the end."""
        return np.isinf(self.inks[:, 1])


def reading_of_text(text: str, clusters: Ints, layout: Layout | None) -> Reading:
    """Return the reading of a text's glyphs, then its rules, and anything whose cluster is -1.

    Without a layout, lines end only where the text breaks them.
    """
    if layout is not None and layout.text == text:
        line_starts = layout.line_ranges[:, 0].tolist()
    else:
        line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    word_starts = sorted({*line_starts, *(word.start() for word in re.finditer(r"\S+", text))})
    lines = np.searchsorted(line_starts, clusters, "right")
    words = np.searchsorted(word_starts, clusters, "right")

    is_rule = _is_rule(text, clusters)
    parts = np.where(clusters < 0, Part.SCENERY, np.where(is_rule, Part.RULE, Part.LETTER))
    letters = np.where(is_rule, len(text) + np.arange(len(clusters)), clusters)
    words_run_left = np.array([False, *map(runs_left, _cut(text, word_starts))])
    return Reading(parts, letters, words, lines, words_run_left[words])


def runs_left(text: str) -> bool:
    """Return whether the first letter of a text is of a script that runs from right to left."""
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _cut(text: str, starts: list[int]) -> list[str]:
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)])]


def _is_rule(text: str, clusters: Ints) -> Bools:
    """Return which placements are rules.

    A cluster's glyphs lie together. A rule comes after all glyphs, and has the cluster of the first
    that it runs along, which may be a space.
    """
    runs = np.cumsum(np.diff(clusters, prepend=-2) != 0)
    firsts, numbers = distinct(clusters)
    first_runs = np.full(len(firsts), len(clusters) + 1)
    np.minimum.at(first_runs, numbers, runs)
    is_space = np.array([text[cluster].isspace() for cluster in clusters.tolist()], bool)
    return np.asarray((clusters >= 0) & (is_space | (runs > first_runs[numbers])))
