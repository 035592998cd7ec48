"""Bending placed shapes along a curve, before they are fused and bevelled."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, components, distinct, ranks
from glyphcast.core.cache import Cache
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.curves.block import StraightBlock, radius_too_small
from glyphcast.extrusion.curves.guides import arc_guide, path_guide
from glyphcast.extrusion.curves.options import Arc, Path
from glyphcast.extrusion.curves.reshaping import EXACT, reshaped
from glyphcast.extrusion.curves.widening import Widening, stretches
from glyphcast.extrusion.fuse import touching
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.font.font import CACHE_BYTES
from glyphcast.font.glyph import QUALITY
from glyphcast.geometry.boxes import boxes_by
from glyphcast.geometry.curves import tolerance
from glyphcast.geometry.rings import GRID

_SHORTEST_CHORD = GRID / 32  # at the default quality, however sharply a path turns
_WORD_SPACE = GRID / 4
_SLACK_SHARE = 0.5  # of the sag, for copies to share a shape. The rest is for its chords.


class Bending:
    """Straight artwork, measured for a curve.

    Arrays have a row for each placed copy of a shape, and are in grid units.
    """

    def __init__(self, artwork: PlacedArtwork) -> None:
        self.subject = artwork
        self.placed = artwork.placed
        self.unit = artwork.size / GRID  # the user's length of one grid unit
        self.baselines = artwork.baselines
        first_on_line, self.lines = distinct(self.baselines)
        self.is_rule = np.zeros(len(self.lines), bool)
        layout, rim = artwork.layout, 0.0
        if layout:
            glyph_count = len(self.lines) - len(layout.rules[1])
            self.is_rule[glyph_count:] = True
            letters = [style.options for style in layout.styles]
            rim = max(max(each.outline_offset, 0) + each.stroke / 2 for each in letters)
        self.extent = StraightBlock(
            size=artwork.size,
            left=artwork.bounds[0] * artwork.size,
            right=artwork.bounds[2] * artwork.size,
            anchored=bool(layout and layout.block.anchor),
            baselines=self.baselines[first_on_line] * self.unit,
            inks=boxes_by(self.lines, self.placed.boxes) * self.unit,
            rim=rim,
            sized_by=artwork.sized_by,
        )

    def letters(self) -> tuple[Ints, Bools, Points]:
        """Return each copy's letter, whether that must bend to stay joined, and its pivot."""
        placed, layout = self.placed, self.subject.layout
        own_numbers = -1 - np.arange(len(self.is_rule))  # Each rule counts as a letter by itself.
        letter = ranks(np.where(self.is_rule, own_numbers, placed.clusters))
        bends = np.bincount(letter, self.is_rule) > 0
        first, second = self._touching
        joins_two = letter[first] != letter[second]
        bends[letter[first[joins_two]]] = True
        bends[letter[second[joins_two]]] = True

        left, bottom, right, top = boxes_by(letter, placed.boxes)[:, letter]
        in_columns = layout is not None and layout.vertical
        pivot_y = (bottom + top) / 2 if in_columns else self.baselines
        return letter, bends[letter], (left + right) / 2 + 1j * pivot_y

    def on_track(self, curve: Arc | Path, rigid: bool, sag: float) -> PlacedArtwork:
        """Return the artwork along a flat curve. If `rigid`, only letters that touch are bent.

        Bending takes no edge farther than `sag` grid units from where it should be.
        """
        if isinstance(curve, Arc) and curve.span:
            spread = Bending(self._spread(curve))
            return spread.on_track(replace(curve, span=None), rigid, sag)
        placed, unit, lines = self.placed, self.unit, self.lines
        bends = np.ones(len(lines), bool)
        pivots = (placed.boxes[0] + placed.boxes[2]) / 2
        if rigid:
            _, bends, letter_pivots = self.letters()
            pivots = np.where(bends, pivots, letter_pivots.real)
        if isinstance(curve, Arc):
            guide = arc_guide(curve, self.extent)
        else:
            guide = path_guide(curve, self.extent, bool(bends.any()))
        places, turns = guide.at(pivots * unit, lines)
        places = places / unit
        from_pivot = placed.origins - pivots - 1j * self.baselines

        def bend(points: Points, copies: Ints) -> Points:
            """Return the bent points as seen from their copy, once that is moved and turned."""
            origins = from_pivot[copies]
            points = points + origins
            feet, tangents = guide.at((points.real + pivots[copies]) * unit, lines[copies])
            from_place = feet / unit + 1j * tangents * points.imag - places[copies]
            bent: Points = from_place * turns[copies].conj() - origins
            return bent

        # A chord of this length strays from a circle of the guide's curvature by its share.
        chord = math.sqrt(8 * (1 - _SLACK_SHARE) * sag / max(guide.curvature * unit, 1e-30))
        shortest = _SHORTEST_CHORD * min(math.sqrt(sag / tolerance(QUALITY.default)), 1)
        shapes, which = reshaped(placed, bends, bend, max(chord, shortest), self._slacks(sag))
        return self._replaced(shapes, which, places + turns * from_pivot, turns)

    def _slacks(self, sag: float) -> Floats:
        """Return how far each copy may be from its true shape. Any slack could part a join."""
        slacks = np.full(len(self.lines), _SLACK_SHARE * sag)
        slacks[np.concatenate(self._touching)] = EXACT
        return slacks

    @cached_property
    def _touching(self) -> tuple[Ints, Ints]:
        """Pairs of copies that touch in the straight text."""
        return touching(self.placed, self.subject.store)

    def widths_for_sphere(self, radius: float, later: Widening) -> Floats:
        """Return the factor by which each copy must be widened, besides what is done `later`."""
        factors = stretches(radius, self.extent) / later.at(self.extent.baselines)
        return factors[self.lines]

    def widened(self, factors: Floats) -> PlacedArtwork:
        """Return the artwork with each copy stretched from the block's middle by its factor."""

        def widen(points: Points, copies: Ints) -> Points:
            widened: Points = points.real * factors[copies] + 1j * points.imag
            return widened

        shapes, which = reshaped(self.placed, factors != 1, widen, math.inf)
        origins = self.stretched(factors, self.placed.origins)
        return replace(self._replaced(shapes, which, origins, None), bounds=self.subject.bounds)

    def stretched(self, factors: Floats, points: Points) -> Points:
        """Return where `widened` would move these points, of which each copy has one."""
        moved: Points = points + (points.real - self.extent.middle / self.unit) * (factors - 1)
        return moved

    def _replaced(
        self, shapes: list[Silhouette], which: Ints, origins: Points, turns: Points | None
    ) -> PlacedArtwork:
        """Return the artwork with other shapes and places, and with its ink alone as its block."""
        old = self.placed
        placed = Placed.of(shapes, which, origins, old.glyphs, old.clusters, old.styles, turns)
        # Bent shapes are this text's own, and would only crowd the font's cache.
        store = Cache(CACHE_BYTES) if len(shapes) > len(old.shapes) else self.subject.store
        no_block = [math.inf, math.inf, -math.inf, -math.inf]
        return replace(self.subject, placed=placed, bounds=no_block, store=store)

    def _spread(self, arc: Arc) -> PlacedArtwork:
        """Add equal gaps between the letters of each line, until it covers the arc's span."""
        placed = self.placed
        spare = self._spare_lengths(arc)
        glyph_rows = (~self.is_rule).nonzero()[0]
        if not len(glyph_rows):
            return self.subject

        # The shapes of one letter, and of letters that touch, move as one *clump*.
        glyphs = placed.take(glyph_rows)
        letter = ranks(glyphs.clusters)
        first, second = touching(glyphs, self.subject.store)
        clump = ranks(components(letter.max() + 1, letter[first], letter[second])[letter])
        line = np.zeros(clump.max() + 1, np.intp)
        line[clump] = self.lines[glyph_rows]
        left, _, right, _ = boxes_by(clump, glyphs.boxes)

        order = np.lexsort((left, line))  # line by line, from the left
        line, left, right = line[order], left[order], right[order]
        shifts_in_order = self._shifts(line, left, right, spare, is_ring=arc.span == 360)
        shifts = np.empty(len(order))
        shifts[order] = shifts_in_order
        origins = placed.origins.copy()
        origins[glyph_rows] += shifts[clump]

        def stretch(points: Points, copies: Ints) -> Points:
            """Move each end of a rule with the clump that is nearest to it."""
            x = (points + placed.origins[copies]).real
            moved = points.copy()
            for nth in set(self.lines[copies].tolist()) & set(line.tolist()):
                clumps, on_line = line == nth, self.lines[copies] == nth
                between = (right[clumps][:-1] + left[clumps][1:]) / 2
                moved[on_line] += shifts_in_order[clumps][between.searchsorted(x[on_line])]
            return moved

        shapes, which = reshaped(placed, self.is_rule, stretch, math.inf)
        return replace(self._replaced(shapes, which, origins, None), bounds=self.subject.bounds)

    def _spare_lengths(self, arc: Arc) -> Floats:
        """Return how far each line falls short of the arc's span, in the user's unit."""
        block, span = self.extent, math.radians(arc.span or 0)
        lifts = block.baselines if arc.side == "top" else -block.baselines
        widths = block.inks[2] - block.inks[0]
        if arc.span == 360:  # A ring has a word space where its end meets its start.
            widths = widths + _WORD_SPACE * self.unit
        spare: Floats = (arc.radius + lifts) * span - widths
        if spare.min() < 0:
            least = float((widths / span - lifts).max())
            raise radius_too_small(f"longer than {arc.span:g}°", "arc", arc.radius, least, block)
        return spare

    def _shifts(
        self, line: Ints, left: Floats, right: Floats, spare: Floats, is_ring: bool
    ) -> Floats:
        """Return how far each clump moves along its line. They are given in order."""
        # A word space takes two gaps, as if it were a letter.
        is_word_space = left[1:] - right[:-1] > _WORD_SPACE
        gaps_before = np.append(0, 1 + is_word_space).cumsum()
        gaps_before -= gaps_before[line.searchsorted(line)]
        gaps_in_line = gaps_before[line.searchsorted(line, "right") - 1]
        shares = gaps_in_line + 2 if is_ring else gaps_in_line.clip(1)
        spread = (gaps_before - gaps_in_line / 2) * spare[line] / shares
        centring = self.extent.middle - (self.extent.inks[0] + self.extent.inks[2]) / 2
        shifts: Floats = (spread + centring[line]) / self.unit
        return shifts
