"""Long texts, joined from cached pieces that HarfBuzz has shaped.

Browsers cache words. A piece is usually smaller, so it also serves for numbers and for new words:
it is the least stretch of text that the font's rules tie together (see `font/ties`). A seam is the
kerning between two pieces, which is what HarfBuzz adds when it shapes them as one.

    o|ffi|c|e| |f|o|r| |1|2

A run that cannot be proved to come out as HarfBuzz would shape it whole is left to HarfBuzz.
"""

import unicodedata
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from glyphcast.core.arrays import Bools, Ints, ranges, starts_of
from glyphcast.font.ties import NOT_LOCAL, Letter, Ties
from glyphcast.text.buffers import Shaped, shape_whole
from glyphcast.text.characters import SCRIPTS
from glyphcast.text.itemize import ALPHABETS, Items, Run
from glyphcast.text.style import Style

# Work is counted in the time that one character takes when its run is shaped whole.
_RUN_WORK = 10
_PIECE_WORK = 30
_SEAM_WORK = 20
_LEAST_WORK = 2_000  # Below this, the steps on arrays take longer than they save.
_LEAST_FIRST_WORK = 60_000  # Below this, a text does not repay filling an empty cache.
_MOST_SAVINGS = 100_000

_MOST_PIECES = 2_000  # that are distinct, in one text
_LONGEST_PIECE = 24  # characters
_LEAST_REPEATS = 3  # of a seam in one text, on average
_LEAST_SHARE = 40  # characters of text for each distinct piece that has more than one

_GLYPH_FIELDS, _SEAM_FIELDS = 6, 4
_ID, _ADVANCE, _ALONG, _IS_UNSAFE = 0, 2, 3, 5  # among a glyph's fields

_FRACTION_SLASH = "\u2044"  # HarfBuzz itself makes a fraction of the digits beside it.
_FIRST_CLINGING = 0xFF9E  # From here on, some letters and signs join the cluster before them.


class _Info(NamedTuple):
    """Stands in for HarfBuzz's record of a glyph."""

    flags: int


_INFOS = np.fromiter([_Info(0), _Info(hb.GlyphFlags.UNSAFE_TO_BREAK)], object)


class _NotWorthItError(Exception):
    """Shaping the runs whole would take less time."""


@dataclass
class _Savings:
    """The work that may go into filling the cache, which is never more than has been asked for.

    So a text that repeats nothing is shaped whole. Threads may race here: it decides only the time.
    """

    work: int = 0
    has_earned: bool = False

    def earn(self, work: int) -> None:
        """Note a text's work. Raises _NotWorthItError for a short one that may be the only one."""
        is_first, self.has_earned = not self.has_earned, True
        self.work = max(min(self.work + work, _MOST_SAVINGS), work)
        if is_first and work < _LEAST_FIRST_WORK:
            raise _NotWorthItError

    def spend(self, work: int) -> None:
        """Take work from the savings, or raise _NotWorthItError if they are too small."""
        if work > self.work:
            raise _NotWorthItError
        self.work -= work


def from_pieces(
    items: Items, runs: Ints, style_changes: Ints, with_flags: bool
) -> list[tuple[Ints, Shaped]]:
    """Return the glyphs of those horizontal runs that can be joined from pieces.

    `runs` is a `run_table`. Each part has the numbers of some of its rows, and their glyphs.
    """
    starts, ends, styles, scripts, levels, hyphens = runs.T
    is_plain = np.array([script in ALPHABETS for script in SCRIPTS])[scripts]
    is_plain &= (levels & 1 | hyphens) == 0
    if len(style_changes):
        is_plain &= style_changes.searchsorted(starts, "right") == style_changes.searchsorted(ends)
    script_count = len(SCRIPTS)
    groups = styles * script_count + scripts
    works = np.bincount(groups, (ends - starts + _RUN_WORK) * is_plain)

    parts = []
    for group in (works >= _LEAST_WORK).nonzero()[0].tolist():
        style, script = divmod(group, script_count)
        members = (is_plain & (groups == group)).nonzero()[0]
        store = _Store(items.styles[style], script)
        with suppress(_NotWorthItError):
            store.savings.earn(int(works[group]))
            cut = _cut(items.text, starts[members], ends[members], store)
            parts.append((members[cut.runs], _joined(cut, store, with_flags)))
    return parts


class _Store:
    """The letters, pieces and seams of one font, script, language and set of features."""

    def __init__(self, style: Style, script: int) -> None:
        self.style, self.script, self.cache = style, script, style.font.cache
        self.key: Hashable = script, style.options.language, tuple(style.features.items())
        (self.savings,) = self.cache.fetch("savings", [self.key], lambda _: [_Savings()])

    def letters(self, codes: list[int]) -> list[Letter]:
        """Return what the font's rules may do with each of these distinct characters."""
        font, features = self.style.font, tuple(tag for tag, _ in self.style.turned_on)

        def read_ties(_: object) -> list[Ties]:
            # A byte of substitutions takes about as long to read as a character takes to shape.
            self.savings.spend(len(font.shaper.face.reference_table("GSUB")))
            return [Ties(font, features)]

        def look_up(new: list[int]) -> list[Letter]:
            (ties,) = self.cache.fetch("ties", [features], read_ties)
            self.savings.spend(_PIECE_WORK * len(new))
            glyphs = [_is_ordinary(chr(code)) and font.glyph_id(chr(code)) for code in new]
            return [ties.letter(glyph) if glyph else NOT_LOCAL for glyph in glyphs]

        return self.cache.fetch(("letters", features), codes, look_up)

    def pieces(self, texts: list[str]) -> list[bytes]:
        """Return the glyphs of each of these distinct texts, as the bytes of `shaped` rows."""

        def shape(new: list[str]) -> list[bytes]:
            self.savings.spend(_PIECE_WORK * len(new))
            glyphs, sizes = self.shaped(new)
            edges = [0, *sizes.cumsum().tolist()]
            return [glyphs[start:end].tobytes() for start, end in pairwise(edges)]

        return self.cache.fetch(("pieces", self.key), texts, shape)

    def shaped(self, texts: list[str]) -> tuple[Ints, Ints]:
        """Return the texts' glyphs, and how many each text has.

        A glyph is a row: its column of `Shaped.table`, then whether a break before it is unsafe.
        """
        edges = [0, *accumulate(map(len, texts))]
        runs = [Run(start, end, 0, self.script, 0) for start, end in pairwise(edges)]
        table, sizes, infos = shape_whole("".join(texts), runs, [self.style], [], False, True)
        assert infos is not None
        table[1] -= np.array(edges[:-1], np.intp).repeat(sizes)  # Each text's clusters start at 0.
        is_unsafe = np.array([bool(info.flags) for info in infos], np.intp)
        return np.column_stack((*table, is_unsafe)), sizes


def _is_ordinary(char: str) -> bool:
    """Return whether HarfBuzz itself, whatever the font, leaves a character to stand alone."""
    is_mark_or_control = unicodedata.category(char)[0] in "MC"
    return not is_mark_or_control and char != _FRACTION_SLASH and ord(char) < _FIRST_CLINGING


class _Cut(NamedTuple):
    """Runs, cut into pieces."""

    runs: Ints  # those that could be cut
    firsts: Ints  # (runs,), the first piece of each
    starts: Ints  # (pieces,), in the text
    kinds: Ints  # (pieces,), indices into `texts`
    texts: list[str]


def _cut(text: str, run_starts: Ints, run_ends: Ints, store: _Store) -> _Cut:
    """Return the runs as pieces, less the runs that have a letter whose effect is not local."""
    lengths = run_ends - run_starts
    starts = ranges(run_starts, lengths)
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4").take(starts)
    alphabet, kinds = _numbered(codes.astype(np.intp))
    if len(alphabet) > _MOST_PIECES:
        raise _NotWorthItError
    letters = store.letters(alphabet.tolist())
    texts = list(map(chr, alphabet.tolist()))
    cut = _Cut(np.arange(len(lengths)), starts_of(lengths), starts, kinds, texts)

    is_local = np.array([letter.is_local for letter in letters])
    if not is_local.all():
        cut = _only(cut, np.logical_and.reduceat(is_local.take(kinds), cut.firsts))
    return _merged(text, cut, _tied(cut, letters))


def _only(cut: _Cut, is_kept: Bools) -> _Cut:
    """Return some of the runs."""
    if not is_kept.any():
        raise _NotWorthItError
    counts = np.diff(cut.firsts, append=len(cut.kinds))[is_kept]
    kept = ranges(cut.firsts[is_kept], counts)
    return _Cut(cut.runs[is_kept], starts_of(counts), cut.starts[kept], cut.kinds[kept], cut.texts)


def _tied(cut: _Cut, letters: list[Letter]) -> Ints:
    """Return the indices of the letters that are tied to the next in their run."""
    may_lead = np.array([letter.followers != 0 for letter in letters]).take(cut.kinds)
    may_lead[cut.firsts - 1] = False  # the last of each run
    leaders = may_lead.nonzero()[0]
    pairs, numbers = _numbered(cut.kinds[leaders] * len(letters) + cut.kinds[leaders + 1])
    firsts, seconds = np.divmod(pairs, len(letters))
    is_tied = [
        letters[first].followers & letters[second].forms != 0
        for first, second in zip(firsts.tolist(), seconds.tolist())
    ]
    tied: Ints = leaders[np.array(is_tied, bool).take(numbers)]
    return tied


def _merged(text: str, cut: _Cut, tied: Ints) -> _Cut:
    """Return the cut with each chain of tied letters as one piece."""
    if not len(tied):
        return cut
    is_apart = tied[1:] != tied[:-1] + 1
    heads, tails = tied[np.append(True, is_apart)], tied[np.append(is_apart, True)] + 1
    spans = zip(cut.starts[heads].tolist(), (cut.starts[tails] + 1).tolist())
    chains = [text[start:end] for start, end in spans]
    numbers = {chain: nth for nth, chain in enumerate(dict.fromkeys(chains), len(cut.texts))}
    is_varied = len(numbers) > min(len(cut.kinds) // _LEAST_SHARE, _MOST_PIECES)
    if is_varied or max(map(len, numbers)) > _LONGEST_PIECE:
        raise _NotWorthItError

    kinds = cut.kinds.copy()
    kinds[heads] = list(map(numbers.__getitem__, chains))
    is_kept = np.ones(len(kinds), bool)
    is_kept[tied + 1] = False
    firsts = cut.firsts - tied.searchsorted(cut.firsts)
    return _Cut(cut.runs, firsts, cut.starts[is_kept], kinds[is_kept], [*cut.texts, *numbers])


def _joined(cut: _Cut, store: _Store, with_flags: bool) -> Shaped:
    """Return the glyphs of the pieces, end to end, with the kerning at their seams."""
    pieces = store.pieces(cut.texts)
    glyphs = _rows(pieces, _GLYPH_FIELDS)
    piece_sizes = np.array(list(map(len, pieces))) // (_GLYPH_FIELDS * glyphs.itemsize)
    piece_starts = starts_of(piece_sizes)
    sizes = piece_sizes.take(cut.kinds)
    ends = sizes.cumsum()  # of each piece, among the glyphs that are returned
    owners = np.bincount(ends[:-1], minlength=ends[-1]).cumsum()
    sources = (piece_starts.take(cut.kinds) + sizes - ends).take(owners)
    sources += np.arange(len(owners))

    table = np.zeros((5, len(sources)), np.intp)
    for row, column in zip(table, glyphs.T):
        if column.any():
            column.take(sources, out=row, mode="clip")  # which writes in place
    _, clusters, advances, along, _ = table
    clusters += cut.starts.take(owners)

    seams, seam_numbers = _seams(cut, store, glyphs, piece_starts, piece_sizes)
    before_glyphs = np.zeros(len(sources), np.intp)  # the seam before each; the first is empty
    before_glyphs[ends[:-1]] = seam_numbers
    advance_before, advance_after, offset_after, is_seam_unsafe = seams.T
    if advance_before.any():
        advances[:-1] += advance_before.take(before_glyphs[1:])
    if advance_after.any() or offset_after.any():
        advances += advance_after.take(before_glyphs)
        along += offset_after.take(before_glyphs)

    infos = None
    if with_flags:
        is_unsafe = glyphs[:, _IS_UNSAFE].take(sources) | is_seam_unsafe.take(before_glyphs)
        infos = _INFOS.take(is_unsafe)
    run_edges = np.append(ends[cut.firsts] - sizes[cut.firsts], len(sources))
    return Shaped(table, run_edges[1:] - run_edges[:-1], infos)


def _seams(
    cut: _Cut, store: _Store, glyphs: Ints, piece_starts: Ints, piece_sizes: Ints
) -> tuple[Ints, Ints]:
    """Return the distinct seams, and the number of the one between each piece and the next.

    A seam is a row of what it adds to the advance of the glyph before it, and to the advance and
    the offset of the glyph after it, and of whether a break there is unsafe. The first is empty.
    """
    piece_lasts = piece_starts + piece_sizes - 1
    # A piece that no run uses may have no glyph.
    edge_ids = glyphs[:, _ID].take([piece_starts, piece_lasts], mode="clip")
    ids, (first_glyphs, last_glyphs) = _numbered(edge_ids)
    keys = np.zeros(len(cut.kinds), np.intp)  # of the seam before each piece, or 0 for none
    keys[1:] = (last_glyphs * len(ids) + 1).take(cut.kinds[:-1]) + first_glyphs.take(cut.kinds[1:])
    keys[cut.firsts] = 0
    distinct_keys, numbers = _numbered(keys)
    if len(distinct_keys) * _LEAST_REPEATS > len(keys):
        raise _NotWorthItError
    befores, afters = np.divmod(distinct_keys[1:] - 1, len(ids))
    pairs = (ids[befores] << 32 | ids[afters]).tolist()

    def measure(new: list[int]) -> list[bytes]:
        store.savings.spend(_SEAM_WORK * len(new))
        examples = np.empty(len(distinct_keys), np.intp)
        examples[numbers] = np.arange(len(numbers))
        places = examples[1:][np.searchsorted(pairs, new)]
        lefts, rights = cut.kinds[places - 1], cut.kinds[places]
        texts = [cut.texts[a] + cut.texts[b] for a, b in zip(lefts.tolist(), rights.tolist())]
        together, sizes = store.shaped(texts)
        joins = starts_of(sizes) + piece_sizes[lefts]
        before = together[joins - 1] - glyphs[piece_lasts[lefts]]
        after = together[joins] - glyphs[piece_starts[rights]]
        kerning = before[:, _ADVANCE], after[:, _ADVANCE], after[:, _ALONG]
        seams = np.column_stack((*kerning, together[joins, _IS_UNSAFE]))
        return [seam.tobytes() for seam in seams]

    found = store.cache.fetch(("seams", store.key), pairs, measure)
    return _rows([np.zeros(_SEAM_FIELDS, np.intp).tobytes(), *found], _SEAM_FIELDS), numbers[1:]


def _rows(records: list[bytes], width: int) -> Ints:
    return np.frombuffer(b"".join(records), np.intp).reshape(-1, width)


def _numbered(values: Ints) -> tuple[Ints, Ints]:
    """Return the distinct values in order, and the rank of each value, in linear time."""
    is_present = np.zeros(values.max(initial=0) + 1, bool)
    is_present[values] = True
    present = is_present.nonzero()[0]
    ranks = np.empty(len(is_present), np.intp)
    ranks[present] = np.arange(len(present))
    return present, ranks.take(values)
