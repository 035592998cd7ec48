"""Breaking paragraphs into lines of a given length."""

import math
import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, distinct
from glyphcast.core.errors import OptionError
from glyphcast.text import unicode
from glyphcast.text.characters import Characters
from glyphcast.text.itemize import Items, Run, run_table
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import Glyphs, shape

_SOFT_HYPHEN = 0xAD
_SPACES = np.array(
    [ord(space) for space in " \t\u1680\u205f\u3000"]
    + [*range(0x2000, 0x2007), *range(0x2008, 0x200C)]
)
_SLACK = 1e-9  # a line that was measured to be this long fits in it
_REFITS = 5


class Lines(NamedTuple):
    starts: Ints  # indices of characters
    ends: Ints  # less a typed line break
    inked: Ints  # the end, less the spaces that hang past a wrap
    paragraphs: Ints
    wrapped: Bools  # is it continued on the next?

    @classmethod
    def unwrapped(cls, chars: Characters) -> "Lines":
        starts, ends = np.array(chars.paragraphs, np.intp).T
        return cls(starts, ends, ends, np.arange(len(ends)), np.zeros(len(ends), bool))


class Wrapper:
    """A shaped text's places to break, ready to be wrapped to any length. All in ems."""

    def __init__(self, chars: Characters, items: Items, glyphs: Glyphs, block: BlockOptions):
        self.chars, self.items, self.glyphs, self.block = chars, items, glyphs, block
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
        starts, ends = np.array(chars.paragraphs, np.intp).T
        allowed[starts], allowed[ends], self.hyphens[ends] = False, True, False
        self.breaks = allowed.nonzero()[0]

        solid = np.where(np.isin(chars.codes, _SPACES), 0, np.arange(1, count + 1))
        self.inked = np.concatenate(([0], np.maximum.accumulate(solid)))
        self.pen = self._pen(glyphs)
        self.tabs = (chars.codes == ord("\t")).nonzero()[0].tolist()
        self.excess: dict[int, float] = {}
        """The same as `overhang`, for lines that are cut inside a word, by their start."""
        self.overhang = np.zeros(len(self.breaks))
        """How much longer than its glyphs a line is that ends at each break."""
        last = glyphs.clusters.searchsorted(self.inked[self.breaks]) - 1
        if len(glyphs.ids):
            dashes = [
                s.font.glyph("-").advance * s.scale if s.font.glyph_id("-") else 0.0
                for s in items.styles
            ]
            self.overhang += np.take(dashes, glyphs.styles[last]) * self.hyphens[self.breaks]
            self.overhang -= glyphs.gaps[last]

    def _pen(self, glyphs: Glyphs) -> Floats:
        """The length of all that comes before each character. Tabs count for nothing here."""
        codes = self.chars.codes
        widths = np.bincount(glyphs.clusters, glyphs.advances, len(codes)).astype(float)
        widths[codes == ord("\t")] = 0
        return np.concatenate(([0], widths.cumsum()))

    def _divisions(self) -> list[int]:
        """Where the dictionary of each word's language may divide it."""
        found = []
        if not _patterns(language := self.items.styles[0].options.language):
            import pyphen

            have = " ".join(sorted({name.partition("_")[0] for name in pyphen.LANGUAGES}))
            cause = (
                f"no hyphenation rules for {language!r}" if language else "hyphenate needs language"
            )
            raise OptionError(f"{cause}. Give one of: {have}.")
        for word in re.finditer(r"(?<![\w\xad])[^\W\d_]{5,60}(?![\w\xad])", self.chars.text):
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
    def _cuts(self) -> tuple[list[int], list[float]]:
        """Where each cluster begins, and the farthest that the pen has been by then."""
        cuts = np.append(self.glyphs.clusters[distinct(self.glyphs.clusters)[0]], len(self.pen) - 1)
        return cuts.tolist(), np.maximum.accumulate(self.pen[cuts]).tolist()

    def lines(self, length: float) -> Lines:
        """Each line takes all the words that fit. A longer word is cut between its clusters."""
        breaks, pen = self.breaks.tolist(), self.pen
        # The last break that fits is found by bisection, so those before it must seem to fit too.
        reach = pen[self.inked[self.breaks]] + self.overhang
        ends = np.minimum.accumulate(reach[::-1])[::-1].tolist()

        inked, stop = self.inked[self.breaks].tolist(), tab_stop(self.items, self.block)

        def fitting(start: int, first: int, last: int, length: float) -> int:
            """One past the last of these breaks that fits. Each tab takes some of the length."""
            spent = -float(pen[start])
            for nth in range(bisect_left(self.tabs, start), len(self.tabs)):
                before = bisect_right(inked, self.tabs[nth], first, last)
                first = bisect_right(ends, length - spent, first, before)
                if first < before or before == last:
                    return first
                reached = float(pen[self.tabs[nth]]) + spent
                spent += (math.floor(reached / stop + 1e-9) + 1) * stop - reached
            return bisect_right(ends, length - spent, first, last)

        def fill(start: int, end: int, length: float, cut: bool) -> list[int]:
            found, last = [start], bisect_right(breaks, end)
            while True:
                limit, first = float(pen[start]) + length + _SLACK, bisect_right(breaks, start)
                fits = fitting(start, first, max(first, last), length + _SLACK)
                if fits > first:
                    start = breaks[fits - 1]
                elif cut and first < last:
                    cuts, widths = self._cuts
                    at = cuts[
                        max(
                            bisect_right(widths, limit - self.excess.get(start, 0)) - 1,
                            bisect_right(cuts, start),
                        )
                    ]
                    for tab in self.tabs[(nth := bisect_left(self.tabs, start)) : nth + 1]:
                        at = min(at, tab + 1)  # `widths` leave tabs out
                    start = at if at < self.inked[breaks[first]] else breaks[first]
                else:
                    return found if cut else []
                if start >= end:
                    return found
                found.append(start)

        def balanced(start: int, end: int, found: list[int]) -> list[int]:
            short, long = 0.0, length
            for _ in range(14):
                attempt = fill(start, end, middle := (short + long) / 2, False)
                if 0 < len(attempt) <= len(found):
                    found, long = attempt, middle
                else:
                    short = middle
            return found

        starts: list[int] = []
        counts = []
        for start, end in self.chars.paragraphs:
            found = fill(start, end, length, True)
            starts += balanced(start, end, found) if self.block.balance and found[1:] else found
            counts.append(len(starts))
        firsts, lasts = np.array(starts), np.array(counts) - 1
        finals, wrapped = np.roll(firsts, -1), np.ones(len(firsts), bool)
        finals[lasts], wrapped[lasts] = [end for _, end in self.chars.paragraphs], False
        inked = np.maximum(self.inked[finals], firsts)
        return Lines(firsts, finals, inked, lasts.searchsorted(np.arange(len(firsts))), wrapped)

    def wrap(self, length: float) -> tuple[Lines, Glyphs]:
        """The lines, and the glyphs as they are shaped on them."""
        for _ in range(_REFITS):
            lines = self.lines(length)
            glyphs = self._reshaped(lines)
            # A line shaped alone may be longer: it loses a ligature, or kerning with what follows.
            pen = self._pen(glyphs)
            gaps = np.append(glyphs.gaps, 0)[glyphs.clusters.searchsorted(lines.inked) - 1]
            actual = pen[lines.inked] - pen[lines.starts] - gaps
            at = self.breaks.searchsorted(lines.ends)
            foreseen = self.pen[lines.inked] - self.pen[lines.starts]
            foreseen += np.where(self.breaks[at] == lines.ends, self.overhang[at], 0)
            over = (actual > length + _SLACK) & (actual > foreseen + _SLACK)
            if not over.any():
                break
            cut = over & (self.breaks[at] != lines.ends)
            for start, more in zip(lines.starts[cut].tolist(), (actual - foreseen)[cut].tolist()):
                self.excess[start] = self.excess.get(start, 0) + more
            over &= ~cut
            self.overhang[at[over]] += (actual - foreseen)[over]
        line = lines.starts.searchsorted(glyphs.clusters, "right") - 1
        return lines, glyphs._replace(infos=glyphs.ids).take(glyphs.clusters < lines.inked[line])

    def _reshaped(self, lines: Lines) -> Glyphs:
        """Shape again the lines beside each break that cuts through something."""
        glyphs, hyphens = self.glyphs, self.hyphens[lines.ends] & lines.wrapped
        if not len(glyphs.ids):
            return glyphs
        redo = hyphens.copy()
        for edge in (lines.inked, lines.ends):
            after = glyphs.clusters.searchsorted(edge).clip(0, len(glyphs.ids) - 1)
            unsafe = [bool(info.flags) for info in glyphs.infos[after]]  # all are "unsafe to ..."
            redo |= lines.wrapped & ((glyphs.clusters[after] != edge) | unsafe)
        redo[1:] |= redo[:-1].copy()
        if not redo.any():
            return glyphs
        starts, ends, hyphens = lines.starts[redo], lines.inked[redo], hyphens[redo]
        firsts, lasts = (
            self.runs[:, 1].searchsorted(starts, "right"),
            self.runs[:, 0].searchsorted(ends),
        )
        runs = [
            Run(max(run.start, start), min(run.end, end), *run[2:5], hyphen and run.end >= end)
            for start, end, hyphen, first, last in zip(
                *(z.tolist() for z in (starts, ends, hyphens, firsts, lasts))
            )
            for run in self.items.runs[first:last]
            if start < end
        ]
        kept = glyphs.take(~redo[lines.starts.searchsorted(glyphs.clusters, "right") - 1])
        fresh = shape(self.chars, runs, self.items, self.block)
        both = Glyphs._make(map(np.concatenate, zip(kept, fresh)))
        return both.take(both.clusters.argsort(kind="stable"))


def tab_stop(items: Items, block: BlockOptions) -> float:
    font = items.styles[0].font
    return block.tab_size * ((font.glyph(" ").advance if font.glyph_id(" ") else 0) or 0.25)


@lru_cache(16)
def _patterns(language: str | None) -> Any:
    import pyphen

    known = pyphen.language_fallback(language) if language else None
    return known and pyphen.Pyphen(lang=known, left=2, right=3)
