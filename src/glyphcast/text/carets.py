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
    glyphs: Ints  # one of the cluster that each is in, or -1 past the end of a line


def caret_stops(chars: Characters, flow: Flow) -> Stops:
    """Return every place where a caret may stand. Lengths are ems."""
    glyphs = flow.glyphs
    indices, stop_lines = _stop_indices(chars, flow)

    firsts, glyph_clusters = distinct(glyphs.clusters)
    cluster_starts, cluster_lines = glyphs.clusters[firsts], flow.glyph_lines[firsts]
    runs_backward = glyphs.levels[firsts] & 1
    lefts = np.full(len(firsts), np.inf)
    np.minimum.at(lefts, glyph_clusters, flow.pens)
    widths = np.bincount(glyph_clusters, glyphs.advances, len(firsts))

    # A stop belongs to the last cluster of its line that starts at or before it, if there is one.
    by_index = cluster_starts.searchsorted(indices, "right")
    by_line = cluster_lines.searchsorted(stop_lines, "right")
    owners = np.minimum(by_index, by_line) - 1
    owned = (owners >= cluster_lines.searchsorted(stop_lines)).nonzero()[0]
    owners = owners[owned]

    # A cluster's graphemes share its width. A stop past the line's last cluster is at its end.
    is_inside = indices[owned] < flow.lines.inked[stop_lines[owned]]
    grapheme_counts = np.bincount(owners, is_inside).clip(1)
    ranks = np.arange(len(owners)) - owners.searchsorted(owners)
    shares = (ranks / grapheme_counts[owners]).clip(0, 1)
    shares = np.where(runs_backward[owners], 1 - shares, shares)

    along = flow.lefts[stop_lines]
    along[owned] = lefts[owners] + widths[owners] * shares
    stop_glyphs = np.full(len(indices), -1)
    stop_glyphs[owned[is_inside]] = firsts[owners[is_inside]]
    if flow.stacks is not None:  # A line that ends in a stack ends after its wider part.
        is_after = ~is_inside & (flow.stacks[firsts[owners]] >= 0)
        for stop, owner in zip(owned[is_after].tolist(), firsts[owners[is_after]].tolist()):
            members = flow.stacks == flow.stacks[owner]
            base = glyphs.clusters < glyphs.clusters[members].min()
            level = glyphs.levels[np.where(base, glyphs.clusters, -1).argmax()]
            pens = flow.pens[members]
            along[stop] = pens.min() if level & 1 else (pens + glyphs.advances[members]).max()
    return Stops(indices, stop_lines, along, stop_glyphs)


def _stop_indices(chars: Characters, flow: Flow) -> tuple[Ints, Ints]:
    """Return the index in the text and the line of each stop, in order."""
    lines = flow.lines
    indices = np.concatenate(([0], unicode.grapheme_ends(chars.text)))
    indices = indices[indices <= lines.ends[-1]]  # Text that is cut off has no stops.
    stop_lines = lines.starts.searchsorted(indices, "right") - 1
    # The end of a wrapped line is also the start of the next, and has a stop on both.
    indices = np.concatenate((indices, lines.ends[lines.wrapped]))
    stop_lines = np.concatenate((stop_lines, lines.wrapped.nonzero()[0]))
    order = np.lexsort((stop_lines, indices))
    return indices[order], stop_lines[order]
