"""Bending placed shapes along a curve, before they are fused and bevelled."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, components, distinct
from glyphcast.core.cache import Cache
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.curves.options import Arc, Path
from glyphcast.extrusion.curves.surfaces import stretches
from glyphcast.extrusion.curves.tracks import Extent, arc_track, path_track, too_small
from glyphcast.extrusion.fuse import touching
from glyphcast.extrusion.place import Placed, Silhouette, joined, split
from glyphcast.font.font import CACHE_BYTES
from glyphcast.geometry.boxes import boxes_by
from glyphcast.geometry.curves import tolerance
from glyphcast.geometry.rings import GRID

_SHORTEST_CHORD = GRID / 32
_WORD_SPACE = GRID / 4


class Bending:
    """A straight subject, measured for a curve. Arrays have a row a shape, in grid units."""

    def __init__(self, subject: PlacedArtwork) -> None:
        self.subject, self.placed, self.unit = subject, subject.placed, subject.size / GRID
        self.baselines = subject.baselines
        first, self.lines = distinct(self.baselines)
        layout, self.ruled = subject.layout, np.zeros(len(self.lines), bool)
        if layout:  # rules follow the glyphs
            self.ruled[len(self.ruled) - len(layout.rules[1]) :] = True
        styles = [style.options for style in layout.styles] if layout else []
        self.extent = Extent(
            subject.size,
            subject.bounds[0] * subject.size,
            subject.bounds[2] * subject.size,
            bool(subject.layout and subject.layout.block.anchor),
            self.baselines[first] * self.unit,
            boxes_by(self.lines, self.placed.boxes) * self.unit,
            max((max(s.outline_offset, 0) + s.stroke / 2 for s in styles), default=0),
            subject.sized_by,
        )

    def letters(self) -> tuple[Ints, Bools, Points]:
        """Each shape's letter; whether that must bend, to stay joined; and its pivot."""
        placed, layout, ruled = self.placed, self.subject.layout, self.ruled
        letter = distinct(np.where(ruled, -1 - np.arange(len(ruled)), placed.clusters))[1]
        a, b = touching(placed, self.subject.store)
        bends = np.bincount(letter, ruled) > 0
        across = letter[a] != letter[b]
        bends[letter[a[across]]] = bends[letter[b[across]]] = True
        left, bottom, right, top = boxes_by(letter, placed.boxes)[:, letter]
        upright = layout is None or not layout.vertical
        return (
            letter,
            bends[letter],
            (left + right) / 2 + 1j * (self.baselines if upright else (bottom + top) / 2),
        )

    def on_track(self, curve: Arc | Path, rigid: bool, quality: int) -> PlacedArtwork:
        if isinstance(curve, Arc) and curve.span:
            return Bending(self._spread(curve)).on_track(replace(curve, span=None), rigid, quality)
        placed, unit, lines, baselines = self.placed, self.unit, self.lines, self.baselines
        bends = np.ones(len(lines), bool)
        pivots = (placed.boxes[0] + placed.boxes[2]) / 2
        if rigid:
            _, bends, middles = self.letters()
            pivots = np.where(bends, pivots, middles.real)
        if isinstance(curve, Arc):
            track = arc_track(curve, self.extent)
        else:
            track = path_track(curve, self.extent, bool(bends.any()))
        places, turns = track.at(pivots * unit, lines)
        places = places / unit
        from_pivot = placed.origins - pivots - 1j * baselines

        def bend(points: Points, copies: Ints) -> Points:
            points = points + from_pivot[copies]
            at, tangents = track.at((points.real + pivots[copies]) * unit, lines[copies])
            local: Points = at / unit + 1j * tangents * points.imag - places[copies]
            return local * turns[copies].conj()

        alike = (
            np.round(placed.origins.imag, 3) + 1j * lines
            if track.uniform
            else np.arange(len(lines))
        )
        chord = math.sqrt(8 * tolerance(quality) / max(track.curvature * unit, 1e-30))
        shapes, which = _remapped(placed, bends, alike, bend, max(chord, _SHORTEST_CHORD))
        origins = np.where(bends, places, places + turns * from_pivot)
        return self._with(shapes, which, origins, turns)

    def for_sphere(self, radius: float, only: Bools) -> PlacedArtwork:
        """Each line as long as the stretch of the equator that its longitudes cover."""
        placed, by = self.placed, stretches(radius, self.extent)[self.lines]

        def widen(points: Points, copies: Ints) -> Points:
            widened: Points = points.real * by[copies] + 1j * points.imag
            return widened

        shapes, which = _remapped(placed, only & (by != 1), self.lines, widen, math.inf)
        origins = np.where(only, self.stretched(radius, placed.origins), placed.origins)
        return replace(self._with(shapes, which, origins, None), bounds=self.subject.bounds)

    def stretched(self, radius: float, points: Points) -> Points:
        """A point of each shape, as `for_sphere` would move it."""
        by = stretches(radius, self.extent)[self.lines]
        moved: Points = points + (points.real - self.extent.middle / self.unit) * (by - 1)
        return moved

    def _with(
        self, shapes: list[Silhouette], which: Ints, origins: Points, turns: Points | None
    ) -> PlacedArtwork:
        old = self.placed
        placed = Placed.of(shapes, which, origins, old.glyphs, old.clusters, old.styles, turns)
        # Bent shapes are this text's own, and would only crowd the font's cache.
        store = Cache(CACHE_BYTES) if len(shapes) > len(old.shapes) else self.subject.store
        bounds = [math.inf, math.inf, -math.inf, -math.inf]  # the ink's alone
        return replace(self.subject, placed=placed, bounds=bounds, store=store)

    def _spread(self, arc: Arc) -> PlacedArtwork:
        """Equal gaps added between the letters of each line, until it covers the arc's span."""
        placed, extent, span = self.placed, self.extent, math.radians(arc.span or 0)
        lifts = extent.baselines * (1 if arc.side == "top" else -1)
        ring = arc.span == 360  # which has a word space where its end meets its start
        widths = extent.inks[2] - extent.inks[0] + _WORD_SPACE * self.unit * ring
        spare = (arc.radius + lifts) * span - widths
        if spare.min() < 0:
            least = float((widths / span - lifts).max())
            raise too_small(f"longer than {arc.span:g}°", arc.radius, least, extent)

        # The shapes of one letter, and of letters that touch, move as one.
        own = (~self.ruled).nonzero()[0]
        if not len(own):
            return self.subject
        glyphs = placed.take(own)
        letter = distinct(glyphs.clusters)[1]
        a, b = touching(glyphs, self.subject.store)
        unit = distinct(components(letter.max() + 1, letter[a], letter[b])[letter])[1]
        line = np.zeros(unit.max() + 1, np.intp)
        line[unit] = self.lines[own]
        left, _, right, _ = boxes_by(unit, glyphs.boxes)
        order = np.lexsort((left, line))
        line = line[order]
        # A word space takes two gaps, as if it were a letter.
        steps = np.append(0, 1 + (left[order][1:] - right[order][:-1] > _WORD_SPACE)).cumsum()
        steps -= steps[line.searchsorted(line)]
        totals = steps[line.searchsorted(line, "right") - 1]
        centring = extent.middle - (extent.inks[0] + extent.inks[2]) / 2
        shifts = np.empty(len(line))
        shifts[order] = (steps - totals / 2) * spare[line] / (totals + 2 * ring).clip(1) + centring[
            line
        ]
        shifts, origins = shifts / self.unit, placed.origins.copy()
        origins[own] += shifts[unit]

        def stretch(points: Points, copies: Ints) -> Points:
            """Each end of a rule goes with the letter that is nearest to it."""
            x, moved = (points + placed.origins[copies]).real, points.copy()
            for nth in set(self.lines[copies].tolist()) & set(line.tolist()):
                units, mine = order[line == nth], self.lines[copies] == nth
                between = (right[units][:-1] + left[units][1:]) / 2
                moved[mine] += shifts[units[between.searchsorted(x[mine])]]
            return moved

        shapes, which = _remapped(placed, self.ruled, np.arange(len(origins)), stretch, math.inf)
        return replace(self._with(shapes, which, origins, None), bounds=self.subject.bounds)


def _remapped(
    placed: Placed,
    chosen: Bools,
    alike: Floats | Ints | Points,
    move: Callable[[Points, Ints], Points],
    chord: float,
) -> tuple[list[Silhouette], Ints]:
    """The shapes, with new ones for the chosen copies; and each copy's. Equal `alike`s share one.

    `move` takes points of shapes, and the copy that each belongs to.
    """
    copies = chosen.nonzero()[0]
    first, kind = distinct(distinct(alike[copies])[1] * len(placed.shapes) + placed.which[copies])
    require_memory(placed.weights[placed.which[copies[first]]].sum() * 400, SMALLER)
    old = [placed.shapes[nth] for nth in placed.which[copies[first]].tolist()]
    families = [shape.family() for shape in old]
    rings = joined([member for family in families for member in family]).subdivided(
        chord, bent=True
    )
    owners = copies[first].repeat(list(map(len, families)))[rings.point_owners]
    moved = iter(split(rings.with_points(move(rings.points, owners))))
    which = placed.which.copy()
    which[copies] = len(placed.shapes) + kind
    return [*placed.shapes, *(shape.remade(moved) for shape in old)], which
