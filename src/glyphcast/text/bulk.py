"""Many short texts in one pass of the engine, which costs far less than a pass for each."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, starts_of
from glyphcast.text.characters import scripts_in
from glyphcast.text.columns import RIGHTWARD, columns_run_rightward
from glyphcast.text.engine import TextOptions, anchored, typeset
from glyphcast.text.layout import Layout

_BETWEEN = "\f"  # a line break that never pairs with a carriage return before it


class Blocks(NamedTuple):
    """Texts that share one layout. Lengths are in its ems."""

    layout: Layout
    starts: Ints  # (texts,), where each begins in the layout's text
    origins: Points  # (texts,), where each one's own origin lies in the layout
    boxes: Floats  # (texts, 4): left, bottom, right and top of its block, from that origin

    @classmethod
    def of(cls, layout: Layout) -> "Blocks":
        """Return a layout of one text as a single block."""
        box = layout.bounds.reshape(1, 4) / layout.size
        return cls(layout, np.zeros(1, np.intp), np.zeros(1, complex), box)

    def owners(self, clusters: Ints) -> Ints:
        """Return the number of the text that each of these characters belongs to."""
        return self.starts.searchsorted(clusters, "right") - 1


def company(text: str) -> Hashable:
    """Return a value that is equal for texts that may be set together.

    Such texts get the same fallback fonts and the same order of columns together as apart.
    """
    if text.isascii():
        return None
    scripts = scripts_in(text)
    return scripts, not scripts.isdisjoint(RIGHTWARD) and columns_run_rightward(text)


def set_many(texts: Sequence[str], options: TextOptions, bitmaps: bool) -> Blocks:
    """Return each text as it would be set alone.

    The texts must share a `company`, and the options must have no `markup`, `fit` or size
    of ink.
    """
    starts = starts_of(np.fromiter(map(len, texts), np.intp, len(texts)) + len(_BETWEEN))
    unanchored = options.replaced(anchor=None) if options.anchor else options
    layout = typeset(_BETWEEN.join(texts), unanchored, bitmaps, starts)

    flow = layout.flow
    first_baselines = 1j * flow.baselines[flow.firsts]
    lows, highs = flow.lows - first_baselines, flow.highs - first_baselines
    corners, extents, shifts = anchored(lows, highs, options)
    boxes = np.hstack((as_pairs(corners + shifts), as_pairs(corners + shifts + extents)))
    origins = first_baselines * (-1j if layout.vertical else 1) - shifts
    return Blocks(layout, starts, origins, boxes)
