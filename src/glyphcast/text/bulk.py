"""Many short texts in one pass of the engine, which costs far less than a pass each."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, starts_of
from glyphcast.text import engine
from glyphcast.text.characters import scripts_in
from glyphcast.text.columns import RIGHTWARD, columns_run_rightward
from glyphcast.text.layout import Layout
from glyphcast.text.options import BlockOptions

_BETWEEN = "\f"  # a line break that never pairs with a carriage return before it


class Blocks(NamedTuple):
    """Texts that share a layout. Lengths are its ems."""

    layout: Layout
    starts: Ints  # (texts,), where each begins in the layout's text
    origins: Points  # (texts,), where each one's own origin lies in the layout
    boxes: Floats  # (texts, 4): left, bottom, right and top of its block, from that origin

    @classmethod
    def of(cls, layout: Layout) -> "Blocks":
        box = layout.bounds.reshape(1, 4) / layout.size
        return cls(layout, np.zeros(1, np.intp), np.zeros(1, complex), box)

    def owners(self, clusters: Ints) -> Ints:
        return self.starts.searchsorted(clusters, "right") - 1


def company(text: str) -> Hashable:
    """Texts that agree in this get the same fallback fonts and columns together as apart."""
    if text.isascii():
        return None
    scripts = scripts_in(text)
    return scripts, not scripts.isdisjoint(RIGHTWARD) and columns_run_rightward(text)


def set_many(texts: Sequence[str], keywords: dict[str, Any], bitmaps: bool) -> Blocks:
    """Each text as it would be set alone. They share a `company`, and have no markup or `fit`."""
    starts = starts_of(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
    layout = engine.set_text(_BETWEEN.join(texts), keywords | {"anchor": None}, bitmaps, starts)
    flow, block = layout.flow, BlockOptions.among(keywords)
    level = 1j * flow.baselines[flow.firsts]
    low, span, shift = engine.anchored(flow.lows - level, flow.highs - level, block)
    boxes = np.hstack((as_pairs(low + shift), as_pairs(low + shift + span)))
    return Blocks(layout, starts, level * (-1j if layout.vertical else 1) - shift, boxes)
