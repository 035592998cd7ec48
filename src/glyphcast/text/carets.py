"""Where carets stand."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.text import unicode
from glyphcast.text.arrange import Flow
from glyphcast.text.characters import Characters


class Stops(NamedTuple):
    """Where a caret may stand: before each grapheme, and at the end of each line. In order."""

    indices: Ints
    lines: Ints
    along: Floats


def caret_stops(chars: Characters, flow: Flow) -> Stops:
    glyphs, lines = flow.glyphs, flow.lines
    first, cluster = distinct(glyphs.clusters)
    begins, backward, line = (
        glyphs.clusters[first],
        glyphs.levels[first] & 1,
        flow.glyph_lines[first],
    )
    left = np.full(len(first), np.inf)
    np.minimum.at(left, cluster, flow.pens)
    width = np.bincount(cluster, glyphs.advances, len(first))

    indices = np.concatenate(([0], unicode.grapheme_ends(chars.text)))
    at_line = lines.starts.searchsorted(indices, "right") - 1
    # The end of a wrapped line is also the start of the next, and has a stop on both.
    indices = np.concatenate((indices, lines.ends[lines.wrapped]))
    at_line = np.concatenate((at_line, lines.wrapped.nonzero()[0]))
    order = np.lexsort((at_line, indices))
    indices, at_line = indices[order], at_line[order]

    # A cluster's graphemes share its width; past the line's last cluster is that cluster's end.
    along = flow.lefts[at_line].copy()
    owner = (
        np.minimum(begins.searchsorted(indices, "right"), line.searchsorted(at_line, "right")) - 1
    )
    drawn = (owner >= line.searchsorted(at_line)).nonzero()[0]
    owner = owner[drawn]
    inside = indices[drawn] < lines.inked[at_line[drawn]]
    share = (np.arange(len(owner)) - owner.searchsorted(owner)) / np.bincount(owner, inside).clip(
        1
    )[owner]
    share = share.clip(0, 1)
    along[drawn] = left[owner] + width[owner] * np.where(backward[owner], 1 - share, share)
    return Stops(indices, at_line, along)
