"""Breaking paragraphs into lines of a given length."""

import math
import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, distinct, ranges
from glyphcast.core.bisection import boundary
from glyphcast.core.errors import OptionError
from glyphcast.text import unicode
from glyphcast.text.characters import Characters
from glyphcast.text.itemize import Items, Run, run_table
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import Glyphs, shape

_SOFT_HYPHEN = 0xAD
_SPACES = [*map(ord, " \t\u1680\u205f\u3000"), *range(0x2000, 0x2007), *range(0x2008, 0x200C)]
_IS_SPACE = np.zeros(max(_SPACES) + 2, bool)  # by code point; the last stands for all the rest
_IS_SPACE[_SPACES] = True
_SLACK = 1e-9  # a line that was measured to be this long fits in it
_REFITS = 5  # the most times that lines are broken again, after shaping has made some too long
_BALANCE_PRECISION = 1e-4
_DIVISIBLE_WORD = re.compile(r"(?<![\w\xad])[^\W\d_]{5,60}(?![\w\xad])")


class Lines(NamedTuple):
    """Where each line starts and ends in the text."""

    starts: Ints  # indices of characters
    ends: Ints  # less a typed line break
    inked: Ints  # the end, less the spaces that hang past a wrap
    paragraphs: Ints
    wrapped: Bools  # is it continued on the next?

    @classmethod
    def unwrapped(cls, chars: Characters) -> "Lines":
        """Return one line for each paragraph."""
        starts, ends = chars.paragraph_edges()
        return cls(starts, ends, ends, np.arange(len(ends)), np.zeros(len(ends), bool))


class Wrapper:
    """A shaped text's places to break, ready to be wrapped to any length. Lengths are ems."""

    def __init__(self, chars: Characters, items: Items, glyphs: Glyphs, block: BlockOptions):
        self.chars, self.items, self.block = chars, items, block
        # Objects are slow to copy, so they are kept apart from the glyphs.
        self.glyphs, self._infos = glyphs._replace(infos=glyphs.ids), glyphs.infos
        language = items.styles[0].options.language
        count = len(chars.text)
        self.runs = run_table(items.runs)

        # Places to break, with each paragraph's own end in place of the one after its line break.
        allowed, self.hyphens = np.zeros((2, count + 1), bool)
        allowed[unicode.line_breaks(chars.text, language)] = True
        self.hyphens[1:] = allowed[1:] & (chars.codes == _SOFT_HYPHEN)
        if block.hyphenate:
            divisions = self._divisions()
            allowed[divisions] = self.hyphens[divisions] = True
        starts, ends = chars.paragraph_edges()
        allowed[starts], allowed[ends], self.hyphens[ends] = False, True, False
        self.breaks = allowed.nonzero()[0]

        # For each index, where the last character before it that is not a space ends.
        self.inked = np.arange(count + 1)
        self.inked[1:] *= ~_IS_SPACE.take(chars.codes, mode="clip")
        np.maximum.accumulate(self.inked, out=self.inked)
        self.pen = self._pen(glyphs)
        self.tabs = (chars.codes == ord("\t")).nonzero()[0].tolist()
        self.excess: dict[int, float] = {}
        """How much longer than its glyphs a line is that is cut inside a word, by its start."""
        self.overhang = np.zeros(len(self.breaks))
        """How much longer than its glyphs a line is that ends at each break."""
        last = glyphs.clusters.searchsorted(self.inked[self.breaks]) - 1
        if len(glyphs.ids):
            dashes = [
                style.font.glyph("-").advance * style.scale if style.font.glyph_id("-") else 0.0
                for style in items.styles
            ]
            self.overhang += np.take(dashes, glyphs.styles[last]) * self.hyphens[self.breaks]
            self.overhang -= glyphs.gaps[last]

    def _pen(self, glyphs: Glyphs) -> Floats:
        """Return the length of all that comes before each character. Tabs count for nothing."""
        codes = self.chars.codes
        widths = np.bincount(glyphs.clusters, glyphs.advances, len(codes))
        widths[codes == ord("\t")] = 0
        pen = np.zeros(len(codes) + 1)
        widths.cumsum(out=pen[1:])
        return pen

    def _divisions(self) -> list[int]:
        """Return the indices at which the dictionary of each word's language may divide it."""
        language = self.items.styles[0].options.language
        if not _patterns(language):
            raise _no_patterns(language)
        found = []
        for word in _DIVISIBLE_WORD.finditer(self.chars.text):
            run = self.items.runs[self.runs[:, 0].searchsorted(word.start(), "right") - 1]
            if patterns := _patterns(self.items.styles[run.style].options.language):
                # Those with `data` also change the spelling.
                found += [word.start() + at for at in patterns.positions(word[0]) if not at.data]
        return found

    @property
    def longest_word(self) -> float:
        """The shortest line in which no word has to be cut."""
        ends = self.pen[self.inked[self.breaks]] + self.overhang
        return float((ends - self.pen[np.concatenate(([0], self.breaks[:-1]))]).max())

    @cached_property
    def cuts(self) -> tuple[list[int], list[float]]:
        """Where each cluster begins, and the farthest that the pen has been by then."""
        firsts, _ = distinct(self.glyphs.clusters)
        cuts = np.append(self.glyphs.clusters[firsts], len(self.pen) - 1)
        return cuts.tolist(), np.maximum.accumulate(self.pen[cuts]).tolist()

    def lines(self, length: float) -> Lines:
        """Return lines that each take all the words that fit. A longer word is cut."""
        filler = _Filler(self)
        line_starts: list[int] = []
        last_lines = []  # of each paragraph
        for start, end in self.chars.paragraphs:
            found = filler.fill(start, end, length, may_cut=True)
            if self.block.balance and len(found) > 1:
                found = filler.balanced(found, end, length)
            line_starts += found
            last_lines.append(len(line_starts) - 1)

        starts = np.array(line_starts)
        ends = np.roll(starts, -1)
        ends[last_lines] = [end for _, end in self.chars.paragraphs]
        wrapped = np.ones(len(starts), bool)
        wrapped[last_lines] = False
        inked = np.maximum(self.inked[ends], starts)
        paragraphs = np.searchsorted(last_lines, np.arange(len(starts)))
        return Lines(starts, ends, inked, paragraphs, wrapped)

    def wrap(self, length: float) -> tuple[Lines, Glyphs]:
        """Return the lines, and the glyphs as they are shaped on them."""
        for _ in range(_REFITS):
            lines = self.lines(length)
            glyphs = self._reshaped(lines)
            if not self._allow_for_growth(lines, glyphs, length):
                break
        # Spaces at a wrap are dropped.
        return lines, glyphs.take(_within(glyphs, lines.starts, lines.inked))

    def _allow_for_growth(self, lines: Lines, glyphs: Glyphs, length: float) -> bool:
        """Note how much each overlong line grew in shaping, and return whether there was one.

        A line that is shaped alone may lose a ligature, or its kerning with what follows.
        """
        pen = self.pen if glyphs is self.glyphs else self._pen(glyphs)
        gaps = np.append(glyphs.gaps, 0)[glyphs.clusters.searchsorted(lines.inked) - 1]
        actual = pen[lines.inked] - pen[lines.starts] - gaps

        breaks = self.breaks.searchsorted(lines.ends)
        ends_at_break = self.breaks[breaks] == lines.ends
        foreseen = self.pen[lines.inked] - self.pen[lines.starts]
        foreseen += np.where(ends_at_break, self.overhang[breaks], 0)

        growth = actual - foreseen
        is_overlong = (actual > length + _SLACK) & (growth > _SLACK)
        cut, broken = is_overlong & ~ends_at_break, is_overlong & ends_at_break
        for start, more in zip(lines.starts[cut].tolist(), growth[cut].tolist()):
            self.excess[start] = self.excess.get(start, 0) + more
        self.overhang[breaks[broken]] += growth[broken]
        return bool(is_overlong.any())

    def _reshaped(self, lines: Lines) -> Glyphs:
        """Return the glyphs, shaped again beside each break that cuts a ligature or a join."""
        glyphs, hyphens = self.glyphs, self.hyphens[lines.ends] & lines.wrapped
        if not len(glyphs.ids):
            return glyphs
        redo = hyphens.copy()
        for edge in (lines.inked, lines.ends):
            after = glyphs.clusters.searchsorted(edge).clip(0, len(glyphs.ids) - 1)
            unsafe = [bool(info.flags) for info in self._infos[after]]  # all are "unsafe to ..."
            redo |= lines.wrapped & ((glyphs.clusters[after] != edge) | unsafe)
        redo[1:] |= redo[:-1].copy()
        if not redo.any():
            return glyphs
        starts, ends, hyphens = lines.starts[redo], lines.inked[redo], hyphens[redo]
        first_runs = self.runs[:, 1].searchsorted(starts, "right")
        last_runs = self.runs[:, 0].searchsorted(ends)
        columns = (array.tolist() for array in (starts, ends, hyphens, first_runs, last_runs))
        runs = [
            Run(
                max(run.start, start),
                min(run.end, end),
                run.style,
                run.script,
                run.level,
                hyphen and run.end >= end,
            )
            for start, end, hyphen, first, last in zip(*columns)
            for run in self.items.runs[first:last]
            if start < end
        ]
        fresh = shape(self.chars, runs, self.items, self.block)
        both = Glyphs._make(map(np.concatenate, zip(glyphs, fresh._replace(infos=fresh.ids))))
        next_starts = np.append(lines.starts[1:], len(self.pen))
        kept = _within(glyphs, lines.starts[~redo], next_starts[~redo])
        index = np.concatenate((kept, np.arange(len(glyphs.ids), len(both.ids))))
        return both.take(index[both.clusters[index].argsort(kind="stable")])


def _within(glyphs: Glyphs, starts: Ints, ends: Ints) -> Ints:
    """Return the indices of the glyphs of these stretches of the text."""
    firsts = glyphs.clusters.searchsorted(starts)
    return ranges(firsts, glyphs.clusters.searchsorted(ends) - firsts)


class _Filler:
    """Fills lines greedily. It holds a wrapper's breaks as lists, which are quick to search."""

    def __init__(self, wrapper: Wrapper) -> None:
        self.wrapper, self.pen, self.tabs = wrapper, wrapper.pen, wrapper.tabs
        self.tab_stop = tab_stop(wrapper.items, wrapper.block)
        self.breaks: list[int] = wrapper.breaks.tolist()
        inked = wrapper.inked[wrapper.breaks]
        self.inked: list[int] = inked.tolist()
        # The last break that fits is found by a binary search, so the reaches must never fall.
        reaches = wrapper.pen[inked] + wrapper.overhang
        self.reaches: list[float] = np.minimum.accumulate(reaches[::-1])[::-1].tolist()

    def fill(self, start: int, end: int, length: float, may_cut: bool) -> list[int]:
        """Return where each line of a paragraph starts, or [] if a word needs a cut and may not."""
        starts = [start]
        last = bisect_right(self.breaks, end)
        while True:
            first = bisect_right(self.breaks, start)
            fitting = self._fitting(start, first, max(first, last), length + _SLACK)
            if fitting > first:
                start = self.breaks[fitting - 1]
            elif may_cut and first < last:
                start = self._cut(start, first, length)
            else:
                return starts if may_cut else []
            if start >= end:
                return starts
            starts.append(start)

    def balanced(self, starts: list[int], end: int, length: float) -> list[int]:
        """Return the starts of the shortest lines that are no more in number than these."""
        best = starts

        def is_long_enough(shorter: float) -> bool:
            nonlocal best
            attempt = self.fill(starts[0], end, shorter, may_cut=False)
            if not 0 < len(attempt) <= len(best):
                return False
            best = attempt
            return True

        boundary(is_long_enough, length, 0.0, _BALANCE_PRECISION)
        return best

    def _fitting(self, start: int, first: int, last: int, length: float) -> int:
        """Return one past the last break, from `first` to `last`, that fits on a line."""
        offset = -float(self.pen[start])  # from the pen to the place on the line; tabs add to it
        for nth in range(bisect_left(self.tabs, start), len(self.tabs)):
            before_tab = bisect_right(self.inked, self.tabs[nth], first, last)
            first = bisect_right(self.reaches, length - offset, first, before_tab)
            if first < before_tab or before_tab == last:
                return first
            reached = float(self.pen[self.tabs[nth]]) + offset
            offset += (math.floor(reached / self.tab_stop + 1e-9) + 1) * self.tab_stop - reached
        return bisect_right(self.reaches, length - offset, first, last)

    def _cut(self, start: int, next_break: int, length: float) -> int:
        """Return where to cut a word that is too long. The line keeps at least one cluster."""
        cuts, reaches = self.wrapper.cuts
        limit = float(self.pen[start]) + length + _SLACK - self.wrapper.excess.get(start, 0)
        fitting = bisect_right(reaches, limit) - 1
        word_end = self.breaks[next_break]
        if self.wrapper.hyphens[word_end]:
            # The word's last letter goes with its hyphen, for which this line has no room.
            is_typed = self.wrapper.chars.codes[word_end - 1] == _SOFT_HYPHEN
            fitting = min(fitting, bisect_left(cuts, word_end - int(is_typed)) - 1)
        cut = cuts[max(fitting, bisect_right(cuts, start))]
        next_tab = bisect_left(self.tabs, start)
        if next_tab < len(self.tabs):  # The reaches leave tabs out, so they hold only up to one.
            cut = min(cut, self.tabs[next_tab] + 1)
        return cut if cut < self.inked[next_break] else word_end


def tab_stop(items: Items, block: BlockOptions) -> float:
    """Return the distance from one tab stop to the next, in ems."""
    font = items.styles[0].font
    space = font.glyph(" ").advance if font.glyph_id(" ") else 0
    return block.tab_size * (space or 0.25)


@lru_cache(16)
def _patterns(language: str | None) -> Any:
    """Return a language's hyphenation dictionary, or None if there is none."""
    import pyphen

    known = pyphen.language_fallback(language) if language else None
    return known and pyphen.Pyphen(lang=known, left=2, right=3)


def _no_patterns(language: str | None) -> OptionError:
    import pyphen

    known = " ".join(sorted({name.partition("_")[0] for name in pyphen.LANGUAGES}))
    cause = f"no hyphenation rules for {language!r}" if language else "hyphenate needs language"
    return OptionError(f"{cause}. Give one of: {known}.", option="language")
