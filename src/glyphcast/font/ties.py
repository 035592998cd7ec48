"""Which neighbouring characters a font's rules may tie together, by more than plain kerning.

A rule is a sequence of sets of glyphs. It can match across the gap between two characters only if
they can become glyphs of two sets that are next to each other in it. Where no rule can, the text on
each side may be shaped apart. Every doubt is settled in favour of a tie.

HarfBuzz's "unsafe to concat" flag cannot tell this. It is set on nearly every glyph of a kerned
font, and it is missing where HarfBuzz passes over a lookup whose second glyph is absent: the t of
Great Vibes has none, although it forms a ligature with an h.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import uharfbuzz as hb

from glyphcast.font.font import Font
from glyphcast.font.layout_tables import ANY_GLYPH, GlyphSet, Table, UnreadableError, glyph_set

# What HarfBuzz applies unasked, to an alphabet that runs from left to right.
_USUAL_FEATURES = frozenset(
    {"rvrn", "ltra", "ltrm", "Harf", "HARF", "Buzz", "BUZZ", "abvm", "blwm", "ccmp", "locl"}
    | {"mark", "mkmk", "rlig", "calt", "clig", "curs", "dist", "kern", "liga", "rclt"}
)
_APPLE_TABLES = frozenset({"morx", "mort", "kerx", "trak"})
_MOST_SETS = 4_000
_MOST_FORMS = 500  # of one letter

# Types of lookup
_SINGLE, _MULTIPLE, _ALTERNATE, _LIGATURE, _REVERSE_CHAIN = 1, 2, 3, 4, 8  # in GSUB
_SINGLE_ADJUSTMENT, _PAIR_ADJUSTMENT, _ATTACHMENTS = 1, 2, (3, 4, 5, 6)  # in GPOS
_CONTEXT, _CHAIN, _EXTENSION = 0, 1, 2  # counted from the first of them, which is:
_FIRST_SHARED_TYPE = {"GSUB": 5, "GPOS": 7}

_SKIPS_LETTERS = 0x0006  # a lookup's flags to ignore base glyphs and ligatures
_ADVANCE_ONLY = 0x0044  # a value's format: the horizontal advance, and its variation
_PLAIN_KERN_COVERAGE = 0x0001  # horizontal pairs in format 0


class Letter(NamedTuple):
    """What the rules may do with a character. It is tied to a next one that has a `follower`."""

    forms: GlyphSet  # all that it may become, or become a part of
    followers: GlyphSet
    is_local: bool  # If not, it may act on characters that are not next to it.


NOT_LOCAL = Letter(0, 0, False)


class _Rule(NamedTuple):
    sequence: list[GlyphSet]  # that it matches, with what comes before and after
    calls: Sequence[int] = ()  # the numbers of lookups


class Ties:
    """The rules of a font that the usual features and some others may apply."""

    def __init__(self, font: Font, features: Iterable[str]) -> None:
        self._face = face = font.shaper.face
        self._becomes: dict[int, set[int]] = defaultdict(set)
        self._followers: dict[GlyphSet, GlyphSet] = defaultdict(int)
        self._far_reaching: GlyphSet = 0
        tags = _USUAL_FEATURES | {tag.ljust(4) for tag in features}
        present = set(face.table_tags)
        try:
            if present & _APPLE_TABLES:
                raise UnreadableError
            if "kern" in present:
                _check_kern_table(Table(face.reference_table("kern").data))
            for name in present & {"GSUB", "GPOS"}:
                self._read(name, Table(face.reference_table(name).data), tags)
        except UnreadableError:
            self._becomes.clear()
            self._followers.clear()
            self._far_reaching = ANY_GLYPH
        set_bytes = 100 + font.glyph_count // 4
        self.nbytes = 300 * len(self._becomes) + set_bytes * len(self._followers)

    def letter(self, glyph: int) -> Letter:
        """Return what may happen to the character that maps to a glyph."""
        found, waiting = {glyph}, [glyph]
        while waiting:
            new = self._becomes.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
            if len(found) > _MOST_FORMS:
                return NOT_LOCAL
        forms, followers = glyph_set(found), 0
        for firsts, seconds in self._followers.items():
            if firsts & forms:
                followers |= seconds
        # Rules pass over a mark, to the glyph beyond it.
        is_local = not forms & self._far_reaching and not any(map(self._is_mark, found))
        return Letter(forms, followers, is_local)

    def _is_mark(self, glyph: int) -> bool:
        try:
            return bool(self._face.get_layout_glyph_class(glyph) == hb.OTLayoutGlyphClass.MARK)
        except ValueError:  # A class that OpenType does not have is no mark to HarfBuzz either.
            return False

    def _read(self, name: str, table: Table, tags: frozenset[str]) -> None:
        """Note the rules of the features' lookups, and of those that they call."""
        if "rand" in table.feature_tags():  # Each random form depends on all before it.
            raise UnreadableError
        places = table.lookups()
        waiting = [(number, False) for number in table.lookups_of(tags)]
        seen = set(waiting)
        while waiting:
            number, is_called = waiting.pop()
            if number >= len(places) or not places[number]:
                continue
            skips_letters = bool(table.word(places[number] + 2) & _SKIPS_LETTERS)
            subtables = _subtables(name, table, places[number])
            is_kerning = name == "GPOS" and all(_is_plain_pair(table, *each) for each in subtables)
            if is_kerning and not is_called and not skips_letters:
                continue
            for lookup_type, at in subtables:
                for rule in self._rules(name, table, lookup_type, at):
                    self._note(rule.sequence, skips_letters)
                    called = {(callee, True) for callee in rule.calls} - seen
                    seen |= called
                    waiting += called

    def _note(self, sequence: Sequence[GlyphSet], skips_letters: bool) -> None:
        for first, second in pairwise(sequence):
            self._followers[first] |= second
            if skips_letters:
                self._far_reaching |= first
        if len(self._followers) > _MOST_SETS:
            raise UnreadableError

    def _rules(self, name: str, table: Table, lookup_type: int, at: int) -> list[_Rule]:
        """Return a subtable's rules."""
        shared_type = lookup_type - _FIRST_SHARED_TYPE[name]
        if shared_type in (_CONTEXT, _CHAIN):
            return _contextual_rules(table, at, shared_type == _CHAIN)
        if table.word(at) not in ((1, 2) if lookup_type <= 2 else (1,)):
            raise UnreadableError
        if name == "GSUB":
            return self._substitutions(table, lookup_type, at)
        if lookup_type == _PAIR_ADJUSTMENT:
            return [_Rule([table.covered(table.child(at, 2)), ANY_GLYPH])]
        if lookup_type in _ATTACHMENTS:
            self._far_reaching |= table.covered(table.child(at, 2))
        elif lookup_type != _SINGLE_ADJUSTMENT:
            raise UnreadableError
        return []

    def _substitutions(self, table: Table, lookup_type: int, at: int) -> list[_Rule]:
        """Note what each glyph may become, and return the rules that take in several."""
        coverage = table.coverage(table.child(at, 2))
        if lookup_type == _SINGLE and table.word(at) == 1:
            delta = table.word(at + 4)
            for _, glyph in coverage:
                self._becomes[glyph].add((glyph + delta) & 0xFFFF)
        elif lookup_type == _SINGLE:
            for glyph, substitute in _entries(coverage, table.counted(at + 4)):
                self._becomes[glyph].add(substitute)
        elif lookup_type in (_MULTIPLE, _ALTERNATE):
            for glyph, place in _entries(coverage, table.children(at, 4)):
                substitutes = table.counted(place)
                self._becomes[glyph].update(substitutes)
                if not substitutes:  # It is deleted, and its neighbours meet.
                    self._far_reaching |= 1 << glyph
        elif lookup_type == _LIGATURE:
            return self._ligatures(table, _entries(coverage, table.children(at, 4)))
        elif lookup_type == _REVERSE_CHAIN:
            before = table.children(at, 4)
            after = table.children(at, 6 + 2 * len(before))
            substitutes = table.counted(at + 8 + 2 * len(before + after))
            for glyph, substitute in _entries(coverage, substitutes):
                self._becomes[glyph].add(substitute)
            places = [*reversed(before), table.child(at, 2), *after]
            return [_Rule(list(map(table.covered, places)))]
        else:
            raise UnreadableError
        return []

    def _ligatures(self, table: Table, sets: list[tuple[int, int]]) -> list[_Rule]:
        rules = []
        for first, ligature_set in sets:
            for at in filter(None, table.children(ligature_set, 0)):
                ligature, count = table.words(at, 2)
                parts = [first, *table.words(at + 4, max(count - 1, 0))]
                if any(map(self._is_mark, parts)):  # It cannot form among local letters.
                    continue
                for part in parts:
                    self._becomes[part].add(ligature)
                rules.append(_Rule(list(map(table.only, parts))))
        return rules


def _subtables(name: str, table: Table, lookup: int) -> list[tuple[int, int]]:
    """Return the type and the place of each of a lookup's subtables."""
    lookup_type, places = table.word(lookup), filter(None, table.children(lookup, 4))
    if lookup_type == _FIRST_SHARED_TYPE[name] + _EXTENSION:
        return [(table.word(at + 2), at + table.long(at + 4)) for at in places]
    return [(lookup_type, at) for at in places]


def _is_plain_pair(table: Table, lookup_type: int, at: int) -> bool:
    """Return whether a GPOS subtable only changes a glyph's advance, by the glyph that follows."""
    if lookup_type != _PAIR_ADJUSTMENT:
        return False
    # A pair that moves its second glyph uses it up, so the next pair depends on this one.
    subtable_format, _, first_format, second_format = table.words(at, 4)
    return subtable_format <= 2 and not first_format & ~_ADVANCE_ONLY and not second_format


def _entries(coverage: list[tuple[int, int]], values: Sequence[int]) -> list[tuple[int, int]]:
    """Return each covered glyph with its value."""
    return [(glyph, values[index]) for index, glyph in coverage if index < len(values)]


def _contextual_rules(table: Table, at: int, is_chain: bool) -> list[_Rule]:
    """Return the rules of a subtable that lists glyphs (format 1), classes (2) or coverages (3)."""
    subtable_format = table.word(at)
    readers: list[Callable[[int], GlyphSet]]  # of what is before, within and after a match
    if subtable_format == 3:
        readers = [lambda offset: table.covered(offset and at + offset)] * 3
        return [_contextual_rule(table, at + 2, is_chain, None, readers)]
    if subtable_format == 1:
        readers = [table.only] * 3
        entries = _entries(table.coverage(table.child(at, 2)), table.children(at, 4))
        rule_sets = ((table.only(glyph), rule_set) for glyph, rule_set in entries)
    elif subtable_format == 2:
        fields = (4, 6, 8) if is_chain else (4, 4, 4)
        readers = [partial(table.in_class, table.child(at, field)) for field in fields]
        covered = table.covered(table.child(at, 2))
        by_class = enumerate(table.children(at, fields[-1] + 2))
        rule_sets = ((covered & readers[1](nth), rule_set) for nth, rule_set in by_class)
    else:
        raise UnreadableError
    return [
        _contextual_rule(table, rule, is_chain, first, readers)
        for first, rule_set in rule_sets
        for rule in filter(None, table.children(rule_set, 0))
    ]


def _contextual_rule(
    table: Table,
    at: int,
    is_chain: bool,
    first: GlyphSet | None,
    readers: list[Callable[[int], GlyphSet]],
) -> _Rule:
    """Return one rule. If it has a `first` set, its record counts that but does not list it."""

    def take(count: int) -> tuple[int, ...]:
        nonlocal at
        at += 2 * count
        return table.words(at - 2 * count, count)

    known = [] if first is None else [first]
    if is_chain:
        before = take(*take(1))
        within = take(max(take(1)[0] - len(known), 0))
        after = take(*take(1))
        (call_count,) = take(1)
    else:
        count, call_count = take(2)
        before, within, after = (), take(max(count - len(known), 0)), ()
    read_before, read_within, read_after = readers
    sequence = [*map(read_before, reversed(before)), *known, *map(read_within, within)]
    return _Rule([*sequence, *map(read_after, after)], take(2 * call_count)[1::2])


def _check_kern_table(kern: Table) -> None:
    """Raise UnreadableError unless an old `kern` table holds nothing but lists of pairs."""
    version, count = kern.words(0, 2)
    if version:
        raise UnreadableError
    subtable = 4
    for _ in range(count):
        _, length, coverage = kern.words(subtable, 3)
        if coverage != _PLAIN_KERN_COVERAGE:
            raise UnreadableError
        subtable += length
