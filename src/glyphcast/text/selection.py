"""The boxes that cover a selected stretch of a text."""

import numpy as np

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.text import unicode
from glyphcast.text.arrange import Flow, script_extents
from glyphcast.text.boxes import Boxes, merged
from glyphcast.text.characters import Characters
from glyphcast.text.style import Style


def selected(
    chars: Characters, flow: Flow, styles: tuple[Style, ...], vertical: bool, start: int, end: int
) -> Boxes:
    """Return a box for each unbroken row of what lies between two indices of the typed text.

    A box is as high as its line, but in a stack that is only partly selected, as its own part.
    """
    glyphs = flow.glyphs
    firsts, cluster_of = distinct(glyphs.clusters)
    lefts = np.full(len(firsts), np.inf)
    np.minimum.at(lefts, cluster_of, flow.pens)
    widths = np.bincount(cluster_of, glyphs.advances, len(firsts))
    begins, ends = _selected_shares(chars, flow, firsts, start, end)
    runs_backward = (glyphs.levels[firsts] & 1).astype(bool)
    low_shares = np.where(runs_backward, 1 - ends, begins)
    high_shares = np.where(runs_backward, 1 - begins, ends)

    chosen = (ends > begins)[cluster_of].nonzero()[0]
    clusters, lines = cluster_of[chosen], flow.glyph_lines[chosen]
    ascents, descents = flow.ascents[lines], flow.descents[lines]
    # A cluster that is selected in part is apart from its neighbour on the side that is left out.
    kinds = np.zeros(len(chosen), np.intp)
    is_same_cluster = clusters[1:] == clusters[:-1]
    has_gap = (low_shares[clusters[1:]] > 0) | (high_shares[clusters[:-1]] < 1)
    is_apart = has_gap & ~is_same_cluster
    if flow.stacks is not None:
        partly_selected = np.delete(flow.stacks, chosen)
        is_alone = np.isin(flow.stacks[chosen], partly_selected[partly_selected >= 0])
        own_tops, own_bottoms = script_extents(styles, vertical)[:, glyphs.styles[chosen]]
        ascents = np.where(is_alone, own_tops, ascents)
        descents = np.where(is_alone, own_bottoms, descents)
        is_apart |= (ascents[1:] != ascents[:-1]) | (descents[1:] != descents[:-1])
    kinds[1:] = is_apart.cumsum()

    lows = (lefts + widths * low_shares)[clusters] + 1j * descents
    highs = (lefts + widths * high_shares)[clusters] + 1j * ascents
    return merged(flow, chosen, kinds, lows, highs)


def _selected_shares(
    chars: Characters, flow: Flow, firsts: Ints, start: int, end: int
) -> tuple[Floats, Floats]:
    """Return the share of each cluster at which the selection begins, and at which it ends.

    `firsts` has a glyph of each cluster. Graphemes share a ligature evenly, and are taken whole.
    """
    starts, lines = flow.glyphs.clusters[firsts], flow.glyph_lines[firsts]
    ends = np.minimum(
        np.append(starts[1:], len(chars.text))[: len(starts)], flow.lines.inked[lines]
    )
    typed_starts, typed_ends = chars.as_typed(starts), chars.as_typed(ends)
    is_ellipsis = np.isin(starts, flow.cuts)
    typed_ends = np.where(is_ellipsis, np.iinfo(np.intp).max, typed_ends)  # It stands for the rest.
    is_touched = (typed_starts < end) & (typed_ends > start) & (start < end)
    begin_shares, end_shares = np.zeros(len(starts)), is_touched.astype(float)

    is_cut = is_touched & ~is_ellipsis & ((typed_starts < start) | (typed_ends > end))
    for cluster in is_cut.nonzero()[0].tolist():
        own_ends = unicode.grapheme_ends(chars.text[starts[cluster] : ends[cluster]])
        edges = chars.as_typed(starts[cluster] + np.append(0, own_ends))
        begin_shares[cluster] = np.mean(edges[1:] <= start)
        end_shares[cluster] = np.mean(edges[:-1] < end)
    return begin_shares, end_shares
