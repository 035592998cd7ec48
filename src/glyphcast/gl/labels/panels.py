"""The copies that draw backgrounds: the panels of labels, and the boxes behind spans.

A panel's copy says only whose it is. The shader takes its size and colour from the label's record,
so that they change with no new copy.
"""

import numpy as np

from glyphcast.core.arrays import Ints, Singles, as_pairs, starts_of
from glyphcast.core.color import Color
from glyphcast.gl.labels import records
from glyphcast.gl.labels.copies import (
    ALPHA,
    ITEM,
    LABEL,
    LABELS_COLOR,
    LETTER,
    NO_LETTER,
    RGB,
    Copies,
    blank_copies,
    packed_color,
)
from glyphcast.gl.labels.glyph_cache import GlyphCache, Item, ItemKind
from glyphcast.gl.labels.label_texture import LabelTexture
from glyphcast.text.bulk import Blocks

# What a draw list holds for a label.
_NO_TEXT = 0
_TEXT_ALONE = 1
_TEXT_AND_PANEL = 2  # The panel stays if the background goes, and the shader leaves it out.


class Panels:
    """Sees to it that each label with a text and a background has a panel as its first copy."""

    def __init__(self, labels: LabelTexture, cache: GlyphCache) -> None:
        self.translucent = False
        """Whether any panel has ever let light through."""
        self._labels = labels
        self._cache = cache
        self._states = np.zeros(0, np.uint8)  # for each label
        self._background_writes = 0  # as last seen

    def put_under(self, labels: Ints, counts: Ints, rows: Singles) -> tuple[Ints, Singles]:
        """Return the counts and the rows of these labels' new copies, with their panels added."""
        lacking = len(self._labels.records) - len(self._states)
        if lacking:
            self._states = np.pad(self._states, (0, lacking))
        self._states[labels] = _TEXT_ALONE
        has_panel = self._labels.records[labels, records.BACKGROUND_ALPHA] > 0
        if not has_panel.any():
            return counts, rows
        panels = self._new_copies(labels[has_panel])
        return counts + has_panel, np.insert(rows, starts_of(counts)[has_panel], panels, 0)

    def forget(self, labels: Ints) -> None:
        """Note that these labels have lost all their copies."""
        self._states[labels[labels < len(self._states)]] = _NO_TEXT

    def settle(self, copies: Copies) -> None:
        """Give a panel to each label that has got a background since it was laid out."""
        if self._labels.background_writes == self._background_writes:
            return
        self._background_writes = self._labels.background_writes
        alphas = self._labels.records[: len(self._states), records.BACKGROUND_ALPHA]
        self._note(alphas[self._states == _TEXT_AND_PANEL])
        labels = np.flatnonzero((self._states == _TEXT_ALONE) & (alphas > 0))
        if len(labels):
            copies.prepend(labels, self._new_copies(labels))

    def _new_copies(self, labels: Ints) -> Singles:
        """Return a copy for each label's panel."""
        self._states[labels] = _TEXT_AND_PANEL
        self._note(self._labels.records[labels, records.BACKGROUND_ALPHA])
        rows = blank_copies(len(labels))
        rows[:, LABEL] = labels
        rows[:, LETTER] = NO_LETTER
        rows[:, ITEM] = _items([(0.0, 0.0)], self._cache)
        rows[:, RGB], rows[:, ALPHA] = LABELS_COLOR, 1
        return rows

    def _note(self, alphas: Singles) -> None:
        self.translucent |= bool(((alphas > 0) & (alphas < 1)).any())


def highlight_copies(labels: Ints, blocks: Blocks, cache: GlyphCache) -> tuple[Singles, Ints]:
    """Return the copies for the backgrounds of spans, and each one's place in `labels`."""
    boxes, colors, clusters = blocks.layout.highlights
    rows = blank_copies(len(clusters))
    if not len(clusters):
        return rows, np.zeros(0, np.intp)
    owners = blocks.owners(clusters)
    lows, highs = boxes.transpose(1, 0, 2) / blocks.layout.size
    rows[:, :LABEL] = lows - as_pairs(blocks.origins[owners])
    rows[:, LABEL] = labels[owners]
    rows[:, LETTER] = clusters - blocks.starts[owners]
    rows[:, ITEM] = _items([(width, height) for width, height in (highs - lows).tolist()], cache)
    rows[:, RGB:] = [packed_color(Color(*color)) for color in colors.tolist()]
    return rows, owners


def _items(sizes: list[tuple[float, float]], cache: GlyphCache) -> list[int]:
    """Return the number of a background's item, for each width and height in ems."""

    def make_items(new_sizes: list[tuple[float, float]]) -> list[Item]:
        return [Item(ItemKind.PANEL, (0, 0, *size)) for size in new_sizes]

    return cache.fetch(sizes, make_items)
