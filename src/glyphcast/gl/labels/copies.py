"""Copies, each of which says where one item is drawn, and for which label.

They are kept in small blocks, so that one label's copies can change while the others' stay put.
"""

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Singles, ranges, starts_of
from glyphcast.core.color import Color
from glyphcast.gl.labels.modes import FOREGROUND
from glyphcast.gl.labels.textures import RecordTexture

BLOCK = 4  # copies
COPY_FLOATS = 8
X, Y, LABEL, LETTER, ITEM, PART, RGB, ALPHA = range(COPY_FLOATS)
"""A copy's columns. X and Y are its pen, in ems. PART is which chunk of the item, or an effect."""
NO_LETTER = -1
"""The LETTER of a label's panel."""
LABELS_COLOR = -1.0
"""The RGB of a copy that takes its label's colour. Any other is a colour of 24 bits."""
_NONE = -1


def blank_copies(count: int) -> Singles:
    """Return so many copies that draw nothing."""
    return np.zeros((count, COPY_FLOATS), np.float32)


def packed_color(color: Color) -> tuple[float, float]:
    """Return a colour as the RGB and the ALPHA of a copy."""
    if color[:3] == FOREGROUND[:3]:
        return LABELS_COLOR, color.alpha
    return int.from_bytes(color.octets[:3], "little"), color.alpha


class Copies:
    """All labels' copies, as two textures: the blocks, and the order in which to draw them."""

    def __init__(self) -> None:
        self.blocks = RecordTexture(2 * BLOCK)
        self.order = RecordTexture(1)  # the numbers of the blocks to draw, four to a texel
        self.count = 0  # of copies to draw, with the blank ones that fill a block
        self._owners = np.zeros(0, np.intp)  # each block's label, or _NONE if it is free
        self._ranks = np.zeros(0, np.intp)  # each block's place among those of its label
        self._is_sorted = True

    def put(self, labels: Ints, counts: Ints, rows: Singles) -> None:
        """Replace these labels' copies. `counts` says how many of the rows go to each label."""
        old_blocks, old_places = self._blocks_of(labels)
        old_sizes = np.bincount(old_places, minlength=len(labels))
        sizes = -(-counts // BLOCK)
        # A label that needs one block less keeps it as a spare, which saves sorting again.
        sizes += (old_sizes == sizes + 1) & (sizes > 0)
        starts = starts_of(sizes)

        # Each label keeps those of its blocks that it still needs, and takes free ones for more.
        old_ranks = self._ranks[old_blocks]
        is_kept = old_ranks < sizes[old_places]
        blocks = np.full(sizes.sum(), _NONE)
        blocks[starts[old_places[is_kept]] + old_ranks[is_kept]] = old_blocks[is_kept]
        if (old_sizes != sizes).any():
            self._owners[old_blocks[~is_kept]] = _NONE
            is_lacking = blocks == _NONE
            blocks[is_lacking] = self._free_blocks(int(is_lacking.sum()))
            self._owners[blocks] = labels.repeat(sizes)
            self._ranks[blocks] = ranges(0, sizes)
            self._is_sorted = False

        padded = blank_copies(BLOCK * len(blocks))
        _as_elements(padded)[ranges(BLOCK * starts, counts)] = _as_elements(rows)
        self.blocks.write(blocks, padded.reshape(-1, COPY_FLOATS * BLOCK))

    def prepend(self, labels: Ints, rows: Singles) -> None:
        """Put one of these rows before the copies that each label has."""
        blocks, places = self._blocks_of(labels)
        in_order = np.lexsort((self._ranks[blocks], places))
        old_rows = self.blocks.records[blocks[in_order]].reshape(-1, COPY_FLOATS)
        is_real = old_rows[:, ITEM] != 0
        counts = np.bincount(places[in_order].repeat(BLOCK)[is_real], minlength=len(labels))
        self.put(labels, counts + 1, np.insert(old_rows[is_real], starts_of(counts), rows, 0))

    def _blocks_of(self, labels: Ints) -> tuple[Ints, Ints]:
        """Return the blocks that these labels own, and where each one's owner is in `labels`."""
        highest = max(labels.max(initial=0), self._owners.max(initial=0))
        place_of_label = np.full(highest + 2, _NONE)  # Free blocks look up the spare last entry.
        place_of_label[labels] = np.arange(len(labels))
        places = place_of_label[self._owners]
        blocks = (places != _NONE).nonzero()[0]
        return blocks, places[blocks]

    def _free_blocks(self, count: int) -> Ints:
        """Return so many blocks that no label owns. New ones are added if there are too few."""
        lacking = count - int((self._owners == _NONE).sum())
        if lacking > 0:
            self._owners = np.append(self._owners, np.full(lacking, _NONE))
            self._ranks = np.append(self._ranks, np.zeros(lacking, np.intp))
            self.blocks.reserve(len(self._owners))
        return np.flatnonzero(self._owners == _NONE)[:count]

    def _used_blocks(self) -> Ints:
        return np.flatnonzero(self._owners != _NONE)

    def unsort(self) -> None:
        """Note that the labels' order has changed."""
        self._is_sorted = False

    def sort(self, label_order: Ints) -> None:
        """Bring `order` up to date. The label with the lowest number here is drawn first."""
        if self._is_sorted:
            return
        used = self._used_blocks()
        by_label_then_rank = label_order[self._owners[used]] << 24 | self._ranks[used]
        used = used[by_label_then_rank.argsort(kind="stable")]
        texels = np.zeros((-(-len(used) // 4), 4), np.float32)
        texels.reshape(-1)[: len(used)] = used
        self.order.reserve(len(texels))
        # A texel's four answers are read as one number, which is much faster than `any`.
        changed = (self.order.records[: len(texels)] != texels).view(np.uint32).nonzero()[0]
        self.order.write(changed, texels.take(changed, 0))
        self.count = BLOCK * len(used)
        self._is_sorted = True

    def column(self, column: int) -> Singles:
        """Return one column of all the copies that are drawn."""
        return self.blocks.records[self._used_blocks(), column::COPY_FLOATS].ravel()

    def items_in_use(self, count: int) -> Bools:
        """Return whether some copy draws it, for each of the first `count` items."""
        return np.bincount(self.column(ITEM).astype(np.intp), minlength=count) > 0


def _as_elements(rows: Singles) -> Singles:
    """Return a view in which each row is one element, which numpy moves several times as fast."""
    return rows.view("V32")[:, 0]
