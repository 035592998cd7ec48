"""Where each item is drawn: copies, kept in blocks so that one label's can change alone."""

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Singles, ranges, starts_of
from glyphcast.gl.labels.textures import RecordTexture

BLOCK = 4
X, Y, LABEL, LETTER, ITEM, PART, RGB, ALPHA = range(8)
"""A copy's columns. X and Y are its pen, in ems. PART is which chunk of the item, or an effect."""
LABELS_COLOR = -1.0  # as RGB, which is otherwise 24 bits


class Copies:
    def __init__(self) -> None:
        self.blocks = RecordTexture(2 * BLOCK)
        self.order = RecordTexture(1)  # the blocks to draw, four to a texel
        self.count = 0  # of copies to draw, with the blank ones that fill a block
        self._owners = np.zeros(0, np.intp)  # each block's label, or -1
        self._ranks = np.zeros(0, np.intp)  # its place among that label's
        self._sorted = True

    def put(self, labels: Ints, counts: Ints, rows: Singles) -> None:
        """Replace these labels' copies with so many of the rows each."""
        which = np.full(max(labels.max(initial=0), self._owners.max(initial=0)) + 2, -1)
        which[labels] = np.arange(len(labels))
        old = (which[self._owners] >= 0).nonzero()[0]
        nth, ranks = which[self._owners[old]], self._ranks[old]
        had, sizes = np.bincount(nth, minlength=len(labels)), -(-counts // BLOCK)
        sizes += (had == sizes + 1) & (sizes > 0)  # a spare block saves sorting again
        starts, stays = starts_of(sizes), ranks < sizes[nth]
        blocks = np.full(sizes.sum(), -1)
        blocks[starts[nth[stays]] + ranks[stays]] = old[stays]
        if (had != sizes).any():
            self._owners[old[~stays]] = -1
            blocks[blocks < 0] = self._free(len(blocks) - int(stays.sum()))
            self._owners[blocks], self._ranks[blocks] = labels.repeat(sizes), ranges(0, sizes)
            self._sorted = False
        filled = np.zeros((BLOCK * len(blocks), 8), np.float32)
        _whole(filled)[ranges(BLOCK * starts, counts)] = _whole(rows)
        self.blocks.write(blocks, filled.reshape(-1, 8 * BLOCK))

    def _free(self, count: int) -> Ints:
        if (lacking := count - int((self._owners < 0).sum())) > 0:
            self._owners = np.append(self._owners, np.full(lacking, -1))
            self._ranks = np.pad(self._ranks, (0, lacking))
            self.blocks.reserve(len(self._owners))
        return (self._owners < 0).nonzero()[0][:count]

    def unsort(self) -> None:
        """Note that the labels' order has changed."""
        self._sorted = False

    def sort(self, serials: Ints) -> None:
        """Labels are drawn in the order of their serials."""
        if self._sorted:
            return
        used = (self._owners >= 0).nonzero()[0]
        used = used[(serials[self._owners[used]] << 24 | self._ranks[used]).argsort(kind="stable")]
        texels = np.pad(used, (0, -len(used) % 4)).reshape(-1, 4)
        self.order.reserve(len(texels))
        changed = (self.order.records[: len(texels)] != texels).any(1).nonzero()[0]
        self.order.write(changed, texels[changed])
        self.count, self._sorted = BLOCK * len(used), True

    def column(self, column: int) -> Singles:
        """Of the copies that are drawn."""
        return self.blocks.records[(self._owners >= 0).nonzero()[0], column::8].ravel()

    def items_in_use(self, count: int) -> Bools:
        return np.bincount(self.column(ITEM).astype(np.intp), minlength=count) > 0


def _whole(rows: Singles) -> Singles:
    """Each row as one element, which numpy moves several times as fast."""
    return rows.view("V32")[:, 0]
