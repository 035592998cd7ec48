"""Boxes behind stretches of a text: rows of glyphs' boxes, and the backgrounds of spans."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points
from glyphcast.text.arrange import Flow, style_extents
from glyphcast.text.style import Style

_TOUCHING = 1e-9  # ems


class Boxes(NamedTuple):
    """Boxes in a flow's ems, line by line, and along each line from left to right."""

    lows: Points  # opposite corners
    highs: Points
    glyphs: Ints  # the first glyph in each


def backgrounds(flow: Flow, styles: tuple[Style, ...], vertical: bool) -> Boxes:
    """Return a box for each stretch of a line with one background, as high as its fonts."""
    numbers = {style.background: nth for nth, style in enumerate(styles)}
    kinds = np.array([numbers[style.background] for style in styles])
    has_background = np.array([style.background is not None for style in styles])
    glyphs = has_background[flow.glyphs.styles].nonzero()[0]
    style_ids = flow.glyphs.styles[glyphs]
    ascents, descents, _ = style_extents(styles, vertical)[:, style_ids]
    lefts = flow.pens[glyphs]
    rights = lefts + flow.glyphs.advances[glyphs]
    return merged(flow, glyphs, kinds[style_ids], lefts + 1j * descents, rights + 1j * ascents)


def merged(flow: Flow, glyphs: Ints, kinds: Ints, lows: Points, highs: Points) -> Boxes:
    """Return one box round each row of neighbouring glyphs of one kind on one line.

    `lows` and `highs` are the corners of the glyphs' own boxes, with heights from the baseline.
    """
    lines = flow.glyph_lines[glyphs]
    is_first: Bools = np.ones(len(glyphs), bool)
    is_parted = (glyphs[1:] != glyphs[:-1] + 1) | (kinds[1:] != kinds[:-1])
    is_first[1:] = is_parted | (lines[1:] != lines[:-1])
    firsts = is_first.nonzero()[0]
    baselines: Floats = flow.baselines[lines[firsts]]
    lefts = np.minimum.reduceat(lows.real, firsts)
    rights = np.maximum.reduceat(highs.real, firsts)
    bottoms = np.minimum.reduceat(lows.imag, firsts) + baselines
    tops = np.maximum.reduceat(highs.imag, firsts) + baselines
    is_seen = rights - lefts > _TOUCHING
    return Boxes(
        (lefts + 1j * bottoms)[is_seen], (rights + 1j * tops)[is_seen], glyphs[firsts][is_seen]
    )
