"""Positioned glyphs: what the layout engine gives, and every later stage takes."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from glyphcast.core import display
from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, frozen
from glyphcast.core.kinds import Number, Whole
from glyphcast.font.font import Font
from glyphcast.text.arrange import Flow, script_extents
from glyphcast.text.characters import Characters
from glyphcast.text.options import BlockOptions
from glyphcast.text.style import Style

if TYPE_CHECKING:
    from glyphcast.text.carets import Stops

_PLACE = Number(-1e30, 1e30)
_MOST_GLYPHS_SHOWN = 2000
_NO_HIGHLIGHTS = frozen(np.empty((0, 2, 2))), frozen(np.empty((0, 4))), frozen(np.empty(0, np.intp))


class Frame(NamedTuple):
    """The mapping from a flow's ems, along and across its lines, to the user's x and y."""

    scale: complex  # the size, times -i for columns
    origin: complex

    def points(self, flowed: Points) -> Floats:
        """Return points of the flow as (n, 2) coordinates."""
        points = flowed * self.scale
        if self.origin:
            points += self.origin
        return frozen(as_pairs(points))

    def boxes(self, one: Points, other: Points) -> Floats:
        """Return (n, 2, 2) lowest and highest corners, given any two opposite ones."""
        return frozen(np.sort(np.stack((self.points(one), self.points(other)), 1), 1))


@dataclass(frozen=True, eq=False, repr=False)
class Layout(display.Viewable):
    """Glyphs in their places, as `gc.layout` returns them. It goes wherever text does.

    Lengths are in the user's unit, with Y up. Glyphs run line by line, from left to right.

    >>> layout = gc.layout("Hello world", size=20, width=70)
    >>> layout.height, layout.line_ranges
    >>> gc.extrude(layout, depth=4)
    """

    text: str  # without markup
    size: float  # after `cap_height`, `fit`, `ink_width` and `ink_height`
    glyph_ids: Ints  # (n,), each in its own font
    positions: Floats  # (n, 2), each glyph's origin
    clusters: Ints  # (n,), where each glyph's characters begin in `text`
    bounds: Floats  # (2, 2), the block from the first line's ascent to the last one's descent
    styles: tuple[Style, ...]  # the first is that of the whole text
    style_ids: Ints  # (n,)
    block: BlockOptions = field(kw_only=True)
    cap_ratio: float = field(kw_only=True)  # `cap_height` over the size, if that was given; or 0
    _chars: Characters = field(kw_only=True)
    flow: Flow = field(kw_only=True)
    frame: Frame = field(kw_only=True)

    @property
    def width(self) -> float:
        """The block's width, by the letters' advances and not by their ink."""
        return float(self.bounds[1, 0] - self.bounds[0, 0])

    @property
    def height(self) -> float:
        """The block's height, from the first line's ascent to the last one's descent."""
        return float(self.bounds[1, 1] - self.bounds[0, 1])

    def scaled(self, by: float) -> "Layout":
        """Return the same lines at another size. Outline offsets and strokes keep their lengths."""
        frame = Frame(self.frame.scale * by, self.frame.origin * by)
        positions, bounds = frozen(self.positions * by), frozen(self.bounds * by)
        return replace(self, size=self.size * by, positions=positions, bounds=bounds, frame=frame)

    @property
    def font(self) -> Font:
        """The font that was asked for."""
        return self.styles[0].font

    @cached_property
    def fonts(self) -> tuple[Font, ...]:
        """The fonts that were used: the one asked for, if it was, comes first."""
        used = np.bincount(self.style_ids).nonzero()[0]
        return tuple(dict.fromkeys(self.styles[nth].font for nth in used))

    @cached_property
    def font_ids(self) -> Ints:
        """Each glyph's index into `fonts`."""
        numbers = {font: nth for nth, font in enumerate(self.fonts)}
        return frozen(np.array([numbers.get(s.font, -1) for s in self.styles])[self.style_ids])

    @property
    def advances(self) -> Floats:
        """How far each glyph moves the pen along its line, with spacing and kerning."""
        return self.flow.glyphs.advances * self.size

    @property
    def glyph_lines(self) -> Ints:
        """The line that each glyph is on."""
        return frozen(self.flow.glyph_lines)

    @property
    def line_ranges(self) -> Ints:
        """Where each line starts and ends in `text`, as (lines, 2), without a typed line break."""
        lines = self.flow.lines
        return self._chars.as_typed(np.column_stack((lines.starts, lines.ends)))

    @property
    def line_boxes(self) -> Floats:
        """Each line's box, from its descent to its ascent, as (lines, 2, 2) corners."""
        flow = self.flow
        starts = flow.lefts + 1j * flow.baselines
        return self.frame.boxes(
            starts + 1j * flow.descents, starts + flow.widths + 1j * flow.ascents
        )

    @property
    def baselines(self) -> Floats:
        """The y of each baseline; for columns, the x of each centre line."""
        return self.frame.points(1j * self.flow.baselines)[:, 0 if self.vertical else 1]

    @property
    def truncated(self) -> bool:
        """Whether `max_lines` cut some of the text off. `line_ranges[-1, 1]` is then where."""
        return bool(len(self.flow.cuts))

    @property
    def vertical(self) -> bool:
        """Whether the text runs in columns."""
        return bool(self.frame.scale.imag)

    @cached_property
    def rules(self) -> tuple[Floats, Ints]:
        """The (k, 2, 2) boxes of underlines and strike-throughs, and the first glyph of each."""
        from glyphcast.text.rules import rules

        lows, highs, glyphs = rules(self.flow, list(self.styles), self.vertical)
        return self.frame.boxes(lows, highs), glyphs

    @cached_property
    def backgrounds(self) -> tuple[Floats, Ints]:
        """The (k, 2, 2) boxes behind spans with a `background`, and the first glyph of each."""
        from glyphcast.text.boxes import backgrounds

        lows, highs, glyphs = backgrounds(self.flow, self.styles, self.vertical)
        return self.frame.boxes(lows, highs), glyphs

    @property
    def highlights(self) -> tuple[Floats, Floats, Ints]:
        """The backgrounds as they are drawn: boxes, (k, 4) colours from 0 to 1, and clusters."""
        if not any(style.background for style in self.styles):
            return _NO_HIGHLIGHTS
        boxes, glyphs = self.backgrounds
        colors = [self.styles[nth].background for nth in self.style_ids[glyphs].tolist()]
        return boxes, np.array(colors, float).reshape(-1, 4), self.clusters[glyphs]

    @cached_property
    def _stops(self) -> "Stops":
        from glyphcast.text.carets import caret_stops

        stops = caret_stops(self._chars, self.flow)
        return stops._replace(indices=self._chars.as_typed(stops.indices))

    @cached_property
    def carets(self) -> Floats:
        """The x and y, on the baseline, of the caret before each character and after the last.

        Within a grapheme, it is the caret before that grapheme. In text that `max_lines` cut off,
        it is the caret before the ellipsis.
        """
        indices, lines, along, _ = self._stops
        stop = indices.searchsorted(np.arange(len(self.text) + 1), "right") - 1
        return self.frame.points(along[stop] + 1j * self.flow.baselines[lines[stop]])

    def hit(self, x: float, y: float) -> int:
        """Return the index in `text` of the caret nearest to a point, on the nearest line."""
        given = complex(_PLACE.checked("x", x), _PLACE.checked("y", y))
        point = (given - self.frame.origin) / self.frame.scale
        flow, (indices, lines, along, glyphs) = self.flow, self._stops
        above = point.imag - flow.baselines
        line = np.maximum(above - flow.ascents, flow.descents - above).argmin()
        first, last = lines.searchsorted((line, line + 1))
        distances = np.abs(along[first:last] - point.real)
        if flow.stacks is not None and len(flow.stacks):  # The height picks the part of a stack.
            own = glyphs[first:last]
            tops, bottoms = script_extents(self.styles, self.vertical)[:, self.style_ids[own]]
            misses = np.maximum(above[line] - tops, bottoms - above[line]).clip(0)
            distances = np.hypot(distances, misses * ((own >= 0) & (flow.stacks[own] >= 0)))
        return int(indices[first + distances.argmin()])

    def selection(self, start: int, end: int) -> Floats:
        """Return the boxes that cover `text[start:end]`, as (n, 2, 2) lowest and highest corners.

        A line has a box for each unbroken row, so it may have several where the direction changes.
        The ends may come in either order, as a drag gives them.

        >>> gc.layout("Hello world", size=20, width=70).selection(3, 8)
        """
        index = Whole(0, len(self.text))
        start, end = sorted((index.checked("start", start), index.checked("end", end)))
        from glyphcast.text.selection import selected

        lows, highs, _ = selected(self._chars, self.flow, self.styles, self.vertical, start, end)
        return self.frame.boxes(lows, highs)

    def __repr__(self) -> str:
        return f"<Layout of {len(self.glyph_ids):,} glyphs, {self.width:g} x {self.height:g}>"

    def _viewed(self) -> "Layout | None":
        """Return the text for a notebook to show, unless it is blank or would be slow to build."""
        if not self.text.strip() or len(self.glyph_ids) > _MOST_GLYPHS_SHOWN:
            return None
        return self
