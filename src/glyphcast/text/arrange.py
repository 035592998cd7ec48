"""Placing shaped glyphs on their lines: tabs, visual order, alignment and line spacing.

Lengths are ems. A point is a complex number, whose real part runs along the line and whose
imaginary part runs across it. That is x + iy for lines, and a quarter turn from it for columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, ranges, rows_of
from glyphcast.font.fallback import EAST_ASIAN
from glyphcast.text.characters import SCRIPTS, Characters
from glyphcast.text.columns import columns_run_rightward
from glyphcast.text.itemize import Items
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import Glyphs
from glyphcast.text.stacks import Stack, Stacking
from glyphcast.text.style import Style
from glyphcast.text.wrap import Lines, tab_stop

_UNSPACED = EAST_ASIAN - {"Hang"} | {"Thai", "Laoo", "Khmr", "Mymr"}
# The share of a line's spare length that goes to its left, if it runs rightward and if leftward.
_SHARES = {"left": (0, 0), "center": (0.5, 0.5), "right": (1, 1), "end": (1, 0)}
_WHOLE = np.zeros(1, np.intp)


@dataclass(frozen=True, eq=False, repr=False)
class Flow:
    """Glyphs in visual order, on their lines."""

    glyphs: Glyphs
    glyph_lines: Ints  # (n,)
    pens: Floats  # (n,), where each glyph's advance begins
    lines: Lines
    lefts: Floats  # (lines,)
    widths: Floats
    baselines: Floats
    ascents: Floats
    descents: Floats
    firsts: Ints  # (blocks,), the first line of each
    lows: Points  # (blocks,), their corners
    highs: Points
    stacks: Ints | None = None  # (n,), the stack of scripts that each glyph is in, or -1
    cuts: Ints = field(default_factory=lambda: _WHOLE[:0])  # the index at which each ellipsis is

    @property
    def low(self) -> complex:
        """The lowest corner of the first block, which is usually the only one."""
        return complex(self.lows[0])

    @property
    def high(self) -> complex:
        """The highest corner of the first block."""
        return complex(self.highs[0])

    @property
    def origins(self) -> Points:
        """Where each glyph is drawn from."""
        origins = self.glyphs.offsets.copy()
        origins.real += self.pens
        if len(self.baselines) > 1:  # The first baseline is at zero.
            origins.imag += self.baselines.take(self.glyph_lines)
        return origins


def arrange(
    chars: Characters,
    items: Items,
    glyphs: Glyphs,
    lines: Lines,
    block: BlockOptions,
    length: float,
    starts: Ints | None,
    stacks: list[Stack],
) -> Flow:
    """Return the glyphs in their places. Lines are aligned within `length`, or else the longest.

    If there are several blocks, `starts` says where each begins in the text as typed.
    """
    count = len(lines.starts)
    edges = np.empty(count + 1, np.intp)  # each line's first glyph, and then the end of the last
    edges[:-1], edges[-1] = glyphs.clusters.searchsorted(lines.starts), len(glyphs.ids)
    sizes = edges[1:] - edges[:-1]
    line = rows_of(sizes)
    if "\t" in chars.text:
        steps = _steps(glyphs, Stacking(stacks, glyphs, line) if stacks else None)
        glyphs = _with_tabs(glyphs, steps, line, lines.inked, chars, tab_stop(items, block))
    if np.count_nonzero(glyphs.levels):
        glyphs = glyphs.take(_visual_order(glyphs.levels, line))
    last = edges[1:][sizes > 0] - 1
    if np.count_nonzero(glyphs.gaps[last]):  # No letter spacing follows a line's last glyph.
        glyphs = glyphs._replace(advances=glyphs.advances.copy())
        glyphs.advances[last] -= glyphs.gaps[last]

    stacking = Stacking(stacks, glyphs, line) if stacks else None
    widths = _sums(_steps(glyphs, stacking), edges)
    if block.align == "justify" and lines.wrapped.any():
        spare = (length - widths).clip(0) * lines.wrapped
        is_rigid = stacking.numbers >= 0 if stacking else np.zeros(len(line), bool)
        glyphs = _justified(glyphs, line, chars, spare, is_rigid)
        widths = _sums(_steps(glyphs, stacking), edges)
    firsts = _WHOLE if starts is None else chars.as_typed(lines.starts).searchsorted(starts)
    lengths = np.maximum(np.maximum.reduceat(widths, firsts), length)
    line_lengths = lengths if starts is None else lengths.repeat(np.diff(firsts, append=count))
    lefts = (line_lengths - widths) * _left_shares(block.align, items, lines)

    pen = np.zeros(len(line) + 1)
    np.add.accumulate(_steps(glyphs, stacking), out=pen[1:])
    pens = (lefts - pen[edges[:-1]]).repeat(sizes)
    pens += pen[:-1]
    if stacking:
        stacking.place(pens, glyphs.advances)

    ascents, descents, gaps = _line_metrics(glyphs, edges, lines, items, block.direction == "ttb")
    baselines = np.zeros(count)
    if count > 1:
        steps = descents[:-1] - gaps[:-1] - ascents[1:]
        if block.direction == "ttb" and columns_run_rightward(chars.text):
            steps = ascents[:-1] + gaps[:-1] - descents[1:]
        baselines[1:] = (steps * block.line_spacing).cumsum()
    lows = np.minimum.reduceat(baselines + descents, firsts) * 1j
    highs = np.maximum.reduceat(baselines + ascents, firsts) * 1j + lengths
    line_facts = lines, lefts, widths, baselines, ascents, descents
    stack_numbers = stacking.numbers if stacking else None
    return Flow(glyphs, line, pens, *line_facts, firsts, lows, highs, stack_numbers)


def _steps(glyphs: Glyphs, stacking: Stacking | None) -> Floats:
    """Return how far each glyph moves the pen. The narrower part of a stack does not."""
    return glyphs.advances * (stacking.riders < 0) if stacking else glyphs.advances


def _sums(values: Floats, edges: Ints) -> Floats:
    """Return the sum of the values from each edge to the next."""
    sums = np.zeros(len(edges) - 1)
    is_filled = edges[1:] > edges[:-1]
    sums[is_filled] = np.add.reduceat(values, edges[:-1][is_filled])
    return sums


def _left_shares(align: str, items: Items, lines: Lines) -> Floats | float:
    """Return the share of each line's spare length that goes to its left, or one share for all."""
    rightward, leftward = _SHARES.get(align, (0, 1))
    if rightward == leftward or not any(items.paragraph_levels):
        return rightward
    runs_leftward = np.take(items.paragraph_levels, lines.paragraphs)
    return np.where(runs_leftward, leftward, rightward)


def _with_tabs(
    glyphs: Glyphs, steps: Floats, line: Ints, inked: Ints, chars: Characters, stop: float
) -> Glyphs:
    """Return the glyphs with each tab widened to the next stop.

    What follows a tab starts on a stop, so each tab depends only on the cell of text before it.
    """
    tabs = chars.codes.take(glyphs.clusters, mode="clip") == ord("\t")
    tabs &= glyphs.clusters < inked[line]  # An ellipsis has the index of a character that is cut.
    tabs[1:] &= glyphs.clusters[1:] != glyphs.clusters[:-1]
    cell = line + tabs.cumsum() - tabs
    filled = np.bincount(cell, steps * ~tabs)[cell[tabs]]
    advances = glyphs.advances.copy()
    advances[tabs] = (np.floor(filled / stop + 1e-9) + 1) * stop - filled
    return glyphs._replace(advances=advances, gaps=glyphs.gaps * ~tabs)


def _visual_order(levels: Ints, line: Ints) -> Ints:
    """Return the order in which glyphs stand, by rule L2 of Unicode's bidirectional algorithm.

    From the highest level down, each stretch of a line at that level or above is reversed.
    """
    order = np.arange(len(levels))
    for level in range(levels.max(), 0, -1):
        raised = (levels >= level).nonzero()[0]
        starts_stretch = np.ones(len(raised), bool)
        is_apart = raised[1:] != raised[:-1] + 1
        starts_stretch[1:] = is_apart | (line[raised[1:]] != line[raised[:-1]])
        sizes = np.diff(starts_stretch.nonzero()[0], append=len(raised))
        lasts = raised[starts_stretch] + sizes - 1
        order[raised] = order[lasts.repeat(sizes) - ranges(0, sizes)]
    return order


def _justified(
    glyphs: Glyphs, line: Ints, chars: Characters, spare: Floats, is_rigid: Bools
) -> Glyphs:
    """Share each line's spare length among its spaces, and clusters of scripts without any."""
    clusters = glyphs.clusters.clip(max=len(chars.text) - 1)  # An ellipsis may lie past the end.
    codes = chars.codes[clusters]
    stretches = (codes == 0x20) | (codes == 0xA0)
    if (scripts := chars.scripts()) is not None:
        stretches |= np.array([script in _UNSPACED for script in SCRIPTS])[scripts[clusters]]
    stretches[:-1] &= (clusters[1:] != clusters[:-1]) & (line[1:] == line[:-1])
    stretches[-1:] = False
    stretches &= ~is_rigid
    shares = spare / np.bincount(line, stretches, len(spare)).clip(1)
    return glyphs._replace(advances=glyphs.advances + shares[line] * stretches)


def _line_metrics(
    glyphs: Glyphs, edges: Ints, lines: Lines, items: Items, vertical: bool
) -> Floats:
    """Return the ascent, descent and gap that hold every style on each line, as (3, lines)."""
    table = style_extents(items.styles, vertical)
    metrics = table[:, :1].repeat(len(edges) - 1, 1)
    if items.style_ids is not None and len(items.style_ids):
        metrics = table[:, items.style_ids.take(lines.starts, mode="clip")]  # for blank lines
        filled = edges[1:] > edges[:-1]
        for row, most in enumerate((np.maximum, np.minimum, np.maximum)):
            metrics[row, filled] = most.reduceat(table[row][glyphs.styles], edges[:-1][filled])
    return metrics


def style_extents(styles: Sequence[Style], vertical: bool) -> Floats:
    """Return the ascent, descent and line gap of each style, as (3, styles)."""

    def extents(style: Style) -> tuple[float, float, float]:
        own, chosen = style.font.metrics, style.chosen.metrics
        ascent, descent = max(own.ascent, chosen.ascent), min(own.descent, chosen.descent)
        if vertical:
            ascent, descent = (ascent - descent) / 2, (descent - ascent) / 2
        # A raised letter needs room above; the baseline below it stays in the line.
        ascent = ascent * style.scale + max(style.rise, 0)
        descent = descent * style.scale + min(style.rise, 0)
        return ascent, descent, chosen.line_gap * style.scale

    return np.array(list(map(extents, styles))).T


def script_extents(styles: Sequence[Style], vertical: bool) -> Floats:
    """Return the top and the bottom of each style's own em, from the line's baseline."""
    rises, scales = np.array([(style.rise, style.scale) for style in styles]).T
    top = 0.5 if vertical else 0.8
    return np.stack((rises + top * scales, rises + (top - 1) * scales))
