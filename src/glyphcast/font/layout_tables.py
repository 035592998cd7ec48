"""Reading the parts that OpenType's GSUB and GPOS tables share: features, coverages and classes.

fontTools reads these too, but takes longer to import than a book takes to lay out.
"""

import struct
from collections.abc import Iterable, Iterator, Set

GlyphSet = int
"""A set of glyphs, in which bit `n` stands for glyph `n`."""
ANY_GLYPH: GlyphSet = -1

_MOST_STEPS = 300_000  # numbers read; records may overlap, so a table's length is no bound
_BITS_A_STEP = 512  # Sets count as steps too, by their size, which bounds their memory.
_NO_FEATURE = 0xFFFF


class UnreadableError(Exception):
    """A table is damaged, too large, or of an unknown kind."""


def glyph_set(glyphs: Iterable[int]) -> GlyphSet:
    """Return the set of these glyphs."""
    bits = 0
    for glyph in glyphs:
        bits |= 1 << glyph
    return bits


class Table:
    """A font's table. Places in it are in bytes, and 0 stands for a record that is left out."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._steps = 0
        self._covered: dict[int, GlyphSet] = {}
        self._classes: dict[int, dict[int, GlyphSet]] = {}

    def _count_steps(self, steps: int) -> None:
        self._steps += max(steps, 1)
        if self._steps > _MOST_STEPS:
            raise UnreadableError

    def words(self, at: int, count: int) -> tuple[int, ...]:
        """Return some 16-bit numbers."""
        self._count_steps(count)
        try:
            return struct.unpack_from(f">{count}H", self._data, at)
        except struct.error:
            raise UnreadableError from None

    def word(self, at: int) -> int:
        """Return a 16-bit number."""
        return self.words(at, 1)[0]

    def long(self, at: int) -> int:
        """Return a 32-bit number."""
        high, low = self.words(at, 2)
        return high << 16 | low

    def counted(self, at: int, each: int = 1) -> tuple[int, ...]:
        """Return the numbers of the records that follow their count."""
        return self.words(at + 2, self.word(at) * each) if at else ()

    def child(self, parent: int, field: int) -> int:
        """Return the place of the record whose offset is `field` bytes into its parent."""
        offset = self.word(parent + field)
        return offset and parent + offset

    def children(self, parent: int, field: int) -> list[int]:
        """Return the places of the records whose counted offsets are `field` bytes in."""
        offsets = self.counted(parent + field) if parent else ()
        return [offset and parent + offset for offset in offsets]

    def coverage(self, at: int) -> list[tuple[int, int]]:
        """Return the index and the glyph of each entry of a coverage."""
        if not at:
            return []
        if self._format(at) == 1:
            return list(enumerate(self.counted(at + 2)))
        entries: list[tuple[int, int]] = []
        for first, last, index in self._ranges(at):
            self._count_steps(last - first)
            entries += enumerate(range(first, last + 1), index)
        return entries

    def only(self, glyph: int) -> GlyphSet:
        """Return the set of one glyph."""
        self._count_steps(glyph // _BITS_A_STEP)
        return 1 << glyph

    def covered(self, at: int) -> GlyphSet:
        """Return the glyphs of a coverage."""
        if at not in self._covered:
            self._covered[at] = glyph_set(glyph for _, glyph in self.coverage(at))
            self._count_steps(self._covered[at].bit_length() // _BITS_A_STEP)
        return self._covered[at]

    def in_class(self, at: int, number: int) -> GlyphSet:
        """Return the glyphs of one class in a class definition. Class 0 may hold any."""
        if not number:
            return ANY_GLYPH
        if at not in self._classes:
            classes = self._classes[at] = {}
            for first, last, own in self._class_ranges(at):
                if own and first <= last:
                    self._count_steps(last // _BITS_A_STEP)
                    classes[own] = classes.get(own, 0) | (2 << last) - (1 << first)
        return self._classes[at].get(number, 0)

    def _class_ranges(self, at: int) -> Iterable[tuple[int, int, int]]:
        if not at:
            return ()
        if self._format(at) == 2:
            return self._ranges(at)
        numbered = enumerate(self.counted(at + 4), self.word(at + 2))
        return [(glyph, glyph, own) for glyph, own in numbered]

    def _ranges(self, at: int) -> Iterable[tuple[int, int, int]]:
        numbers = self.counted(at + 2, each=3)
        return zip(numbers[::3], numbers[1::3], numbers[2::3])

    def _format(self, at: int) -> int:
        if (number := self.word(at)) not in (1, 2):
            raise UnreadableError
        return number

    def feature_tags(self) -> list[str]:
        """Return the tag of each feature."""
        feature_list = self.child(0, 6)
        count = len(self.counted(feature_list, each=3)) // 3
        records = range(feature_list + 2, feature_list + 2 + 6 * count, 6)
        return [self._data[at : at + 4].decode("latin-1") for at in records]

    def lookups(self) -> list[int]:
        """Return the place of each lookup."""
        return self.children(self.child(0, 8), 0)

    def lookups_of(self, tags: Set[str]) -> set[int]:
        """Return the numbers of the lookups that these features, or required ones, may use.

        That is in any script and language, and anywhere on a variable font's axes.
        """
        major, minor = self.words(0, 2)
        if major != 1:
            raise UnreadableError
        feature_list, required = self.child(0, 6), set(self._required_features())
        features = {}
        offsets = self.counted(feature_list, each=3)[2::3]
        for nth, (tag, offset) in enumerate(zip(self.feature_tags(), offsets)):
            if nth in required or tag in tags:
                features[nth] = offset and feature_list + offset
        places = set(features.values())
        if minor:
            places |= {place for nth, place in self._varied_features() if nth in features}
        return {lookup for place in places if place for lookup in self.counted(place + 2)}

    def _required_features(self) -> Iterator[int]:
        script_list = self.child(0, 4)
        for script_offset in self.counted(script_list, each=3)[2::3]:
            script = script_list + script_offset
            for offset in (self.word(script), *self.counted(script + 2, each=3)[2::3]):
                if offset and (feature := self.word(script + offset + 2)) != _NO_FEATURE:
                    yield feature

    def _varied_features(self) -> Iterator[tuple[int, int]]:
        """Yield the number of each feature that is replaced on some axis, and its replacement."""
        variations = self.long(10)
        for nth in range(self.long(variations + 4) if variations else 0):
            if offset := self.long(variations + 12 + 8 * nth):
                substitutions = variations + offset
                for index in range(self.word(substitutions + 4)):
                    record = substitutions + 6 + 6 * index
                    yield self.word(record), substitutions + self.long(record + 2)
