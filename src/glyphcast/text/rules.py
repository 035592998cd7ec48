"""Underlines and strike-throughs."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Ints, Points
from glyphcast.text.arrange import Flow
from glyphcast.text.style import Style


class Rules(NamedTuple):
    """The boxes of a text's underlines and strike-throughs."""

    lows: Points  # opposite corners
    highs: Points
    glyphs: Ints  # the first glyph that each runs along


def rules(flow: Flow, styles: list[Style], vertical: bool) -> Rules:
    """Return one unbroken rule for each stretch of a line in one span, whatever its fonts."""
    spans: dict[int, int] = {}
    span_of = np.array([spans.setdefault(id(s.options), nth) for nth, s in enumerate(styles)])
    span, line = span_of[flow.glyphs.styles], flow.glyph_lines
    starts_rule = np.ones(len(span), bool)
    starts_rule[1:] = (span[1:] != span[:-1]) | (line[1:] != line[:-1])
    firsts = starts_rule.nonzero()[0]
    lengths = np.add.reduceat(flow.glyphs.advances, firsts)

    found: list[tuple[complex, complex, int]] = []
    for first, length in zip(firsts.tolist(), lengths.tolist()):
        style = styles[span[first]]
        metrics = style.chosen.metrics
        under = metrics.underline_position, metrics.underline_thickness
        through = metrics.strike_position, metrics.strike_thickness
        if vertical:  # a column's line runs down its right side
            under, through = (0.55 + under[1], under[1]), (through[1] / 2, through[1])
        for wanted, (top, thickness) in (
            (style.options.underline, under),
            (style.options.strike, through),
        ):
            if wanted and length > 0:
                y = flow.baselines[line[first]] + style.rise + top * style.scale
                low = complex(flow.pens[first], y - (abs(thickness) or 0.05) * style.scale)
                found.append((low, complex(low.real + length, y), first))
    lows, highs, glyphs = np.array(found, complex).reshape(-1, 3).T
    return Rules(lows, highs, glyphs.real.astype(np.intp))
