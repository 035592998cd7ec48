"""Where a bevel's slope runs: straight columns from the outline inward, up to the ridge.

Picture every edge moving inward at unit speed. It sweeps a *slab*, a plane that rises at 45°, and
the lowest slab over each point is the roof of a house built on the region. A column is a line in
one slab. It starts on the outline, and its *reach* is how far its edge has moved when the column
gets to the bevel's width, or to just short of another slab.

Each corner has a column along its mitre. More stand along an edge wherever the ridge bends or meets
the flat top, so that straight lines between neighbouring tips follow both.

The roof's creases are the *straight skeleton*. docs/bevel.md has drawings.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    cross,
    normalized,
    ranges,
    relative_to,
    rows_of,
    starts_of,
)
from glyphcast.geometry.boxes import boxes_round, overlapping
from glyphcast.geometry.rings import GRID, Rings

CLEARANCE = 3.0
"""Grid units from a tip to the true ridge, and at least that between neighbouring columns."""

_PEAK_ROUNDS = 2


@dataclass(frozen=True, eq=False, repr=False)
class Columns:
    """Columns, in order round the rings. One's point at inset t is `foot + t * direction`."""

    feet: Rings  # the outline, with a point for each column
    directions: Points  # (n,)
    reach: Floats  # (n,), grid units
    edges: Ints  # (n,), the edge of the region on which each stands
    along: Floats  # (n,), how far along that edge, from 0 at the corner up to 1

    @classmethod
    def none(cls, regions: Rings) -> "Columns":
        """Return columns of no length, for a flat top."""
        n = len(regions.points)
        return cls(regions, np.zeros(n, complex), np.zeros(n), np.arange(n), np.zeros(n))


class _Cast(NamedTuple):
    """Some columns, and what stopped them."""

    edges: Ints
    along: Floats
    reach: Floats
    blockers: Ints  # (n, 2) slabs: the same one twice, unless the tip is on a crease; -1 for none

    def take(self, index: Ints) -> "_Cast":
        return _Cast._make(array.take(index, 0) for array in self)

    def joined(self, *others: "_Cast") -> "_Cast":
        return _Cast(*map(np.concatenate, zip(self, *others)))


def raise_columns(regions: Rings, width: float) -> Columns:
    """Return the columns of a bevel `width` grid units wide."""
    slabs = _Slabs(regions, width)
    count = len(regions.points)
    columns, met = slabs.cast(np.arange(count), np.zeros(count))
    facing_edges, facing_along = slabs.opposite(*met)
    rim_edges, rim_along = slabs.rim()
    added, _ = slabs.cast(np.append(facing_edges, rim_edges), np.append(facing_along, rim_along))
    # Two moved edges may cross under a third slab, which is no corner of the top.
    wanted = added.reach >= width
    wanted[: len(facing_edges)] = True
    columns = slabs.inserted(columns, added.take(wanted.nonzero()[0]))

    for _ in range(_PEAK_ROUNDS):
        edges, along = slabs.peaks(columns)
        if not len(edges):
            break
        columns = slabs.inserted(columns, slabs.cast(edges, along)[0])

    feet, directions = slabs.column(columns.edges, columns.along)
    outline = regions.repeated(np.bincount(columns.edges, minlength=count), feet)
    return Columns(outline, directions, columns.reach, columns.edges, columns.along)


class _Slabs:
    """The slab of every edge, and the pairs of them that come near each other."""

    def __init__(self, regions: Rings, width: float) -> None:
        self.width = width
        self.after = regions.next
        self.start = regions.points
        self.edge = regions.edges
        self.length = np.abs(self.edge)
        self.unit = normalized(self.edge, self.length)
        self.frame = self.unit.conj()  # times this, a vector reads (along the edge, inward)

        # How fast each end of the moving edge slides towards the other: negative at a notch.
        turn = relative_to(self.unit, self.unit.take(regions.previous))
        self.lead = turn.imag / np.maximum(1 + turn.real, 1e-12)
        self.trail = self.lead[self.after]
        self.shrink = self.lead + self.trail

        # An edge that shrinks ends its columns while they are still apart.
        slant = np.hypot(1, np.maximum(np.abs(self.lead), np.abs(self.trail)))
        spare = self.length - np.minimum(CLEARANCE * slant, self.length / 2)
        self.life = np.minimum(spare / np.maximum(self.shrink, 1e-12), width)
        self.corner_life = np.minimum(self.life, self.life[regions.previous])

        self.pairs = first, second = self._near_pairs(regions.point_owners)
        mine, theirs = np.concatenate((first, second)), np.concatenate((second, first))
        self.neighbours = theirs.take(mine.argsort())
        self.neighbour_counts = np.bincount(mine, minlength=len(self.edge))
        self.neighbour_starts = starts_of(self.neighbour_counts)

    def _near_pairs(self, owners: Ints) -> tuple[Ints, Ints]:
        """Return the pairs of one shape's slabs whose boxes overlap, but for adjoining edges."""
        far = self.width + 2 * CLEARANCE
        end = self.start + self.edge
        boxes = boxes_round(
            self.start,
            end,
            self.start + far * self.unit * (np.minimum(self.lead, 0) + 1j),
            end + far * self.unit * (1j - np.minimum(self.trail, 0)),
            pad=CLEARANCE,
        )
        first, second = overlapping(boxes, max(GRID / 4, 2 * self.width), owners)
        are_apart = (self.after[first] != second) & (self.after[second] != first)
        return first[are_apart], second[are_apart]

    def column(self, edges: Ints, along: Floats) -> tuple[Points, Points]:
        """Return feet and directions. These blend between an edge's mitres, so never cross."""
        slide = self.lead.take(edges) - along * self.shrink.take(edges)
        feet = self.start.take(edges) + along * self.edge.take(edges)
        return feet, self.unit.take(edges) * (slide + 1j)

    def cast(self, edges: Ints, along: Floats) -> tuple[_Cast, tuple[Ints, Ints, Points]]:
        """Return the columns, and for each that was stopped, its index, the slab and the spot."""
        column, slab, place, stop = self._hits(edges, along)
        reach = np.where(along == 0, self.corner_life[edges], self.life[edges])
        np.minimum.at(reach, column, stop)
        is_first_hit = (stop <= reach[column] + 2 * CLEARANCE) & (stop < self.width)
        column, slab, place = column[is_first_hit], slab[is_first_hit], place[is_first_hit]
        reach[reach > self.width - 1e-3] = self.width

        # Of the slabs that stop a column, the highest and the lowest numbered are kept.
        blockers = np.full((len(edges), 2), -1)
        np.maximum.at(blockers[:, 0], column, slab)
        blockers[:, 1] = blockers[:, 0]
        np.minimum.at(blockers[:, 1], column, slab)
        return _Cast(edges, along, reach.clip(0), blockers), (column, slab, place)

    def _hits(self, edges: Ints, along: Floats) -> tuple[Ints, Ints, Points, Floats]:
        """Return each meeting of a column and a slab.

        Each has the column, the slab, the place in the slab's frame, and the reach that it allows.
        """
        feet, directions = self.column(edges, along)
        counts = self.neighbour_counts[edges]
        column = rows_of(counts)
        slab = self.neighbours[ranges(self.neighbour_starts[edges], counts)]

        frame = self.frame[slab]
        foot = (feet[column] - self.start[slab]) * frame
        way = directions[column] * frame
        closing = 1 - way.imag  # how fast the slab's moving edge gains on the column
        is_near = (foot.imag > 0) & (foot.imag < closing * self.width + 2 * CLEARANCE)
        near = (is_near & (closing > 1e-9)).nonzero()[0]
        column, slab = column[near], slab[near]
        foot, way, closing = foot[near], way[near], closing[near]

        place = foot + foot.imag / closing * way
        hit = self._holds(slab, place).nonzero()[0]
        column, slab, place = column[hit], slab[hit], place[hit]
        stop = (foot.imag[hit] - self._gap(edges[column], slab)) / closing[hit]
        return column, slab, place, stop

    def _holds(self, slab: Ints, place: Points) -> Bools:
        """Return whether each place, in its slab's frame, is within it. A notch widens a slab."""
        low = np.minimum(self.lead[slab], 0) * place.imag - CLEARANCE
        high = self.length[slab] - np.minimum(self.trail[slab], 0) * place.imag + CLEARANCE
        within: Bools = (place.real >= low) & (place.real <= high)
        return within

    def _gap(self, a: Ints, b: Ints) -> Floats:
        """Return how far one slab stands above the other at CLEARANCE from their ridge."""
        gap: Floats = CLEARANCE * np.abs(self.unit[a] - self.unit[b])
        return gap

    def opposite(self, corner: Ints, slab: Ints, place: Points) -> tuple[Ints, Floats]:
        """Return the feet of columns that meet these corners' tips from across the ridge."""
        front = self.length[slab] - place.imag * self.shrink[slab]
        offset = place.real - place.imag * self.lead[slab]
        # Without one, the line between the edge's tips cuts the bend by about this much.
        cut = np.minimum(offset, front - offset) * np.abs(self.lead[corner])
        keep = cut > CLEARANCE / 2
        return slab[keep], offset[keep] / front[keep]

    def rim(self) -> tuple[Ints, Floats]:
        """Return the feet of columns to the flat top's corners, where two moved edges cross."""
        alive = self.life >= self.width
        a, b = self.pairs
        both = alive[a] & alive[b]
        mine, theirs = np.concatenate((a[both], b[both])), np.concatenate((b[both], a[both]))
        front = self.edge - self.width * self.shrink * self.unit
        front_start = self.start + self.width * self.unit * (self.lead + 1j)

        frame = self.frame[theirs]
        start = (front_start[mine] - self.start[theirs]) * frame
        run = front[mine] * frame
        rise = np.where(run.imag == 0, np.inf, run.imag)
        along = (self.width + self._gap(mine, theirs) - start.imag) / rise
        keep = (along > 0) & (along < 1) & self._holds(theirs, start + along * run)
        return mine[keep], along[keep]

    def peaks(self, columns: _Cast) -> tuple[Ints, Floats]:
        """Return the feet of columns to where three slabs meet.

        Such a peak lies between neighbours that were stopped by different slabs.
        """
        left = (columns.blockers[:, 0] >= 0).nonzero()[0]
        edges = columns.edges[left]
        last = columns.edges.take(left + 1, mode="wrap") != edges
        right = np.where(last, columns.edges.searchsorted(self.after[edges]), left + 1)
        # Each of the left column's two blockers is tried with each of the right one's.
        one = columns.blockers[left][:, (0, 0, 1, 1)]
        other = columns.blockers[right][:, (0, 1, 0, 1)]
        differ = ((one != other) & (other >= 0)).all(1)
        left, right, edges, last = (x[differ].repeat(4) for x in (left, right, edges, last))

        # At (u, t) in this edge's frame, a slab is `base + u * tilt.imag + t * tilt.real` higher.
        slabs = np.array((one[differ].ravel(), other[differ].ravel()))
        frames = self.frame[slabs]
        base = ((self.start[edges] - self.start[slabs]) * frames).imag - self._gap(edges, slabs)
        tilt = self.unit[edges] * frames - 1
        with np.errstate(divide="ignore", invalid="ignore"):
            peak = (base[1] * tilt[0].conj() - base[0] * tilt[1].conj()) / -cross(tilt[0], tilt[1])
            u, t = peak.real, peak.imag
            along = (u - t * self.lead[edges]) / (self.length[edges] - t * self.shrink[edges])
            start = columns.along[left]
            end = np.where(last, 1, columns.along[right])
            share = (along - start) / (end - start)
            chord = columns.reach[left] * (1 - share) + columns.reach[right] * share
        is_between = (share > 0) & (share < 1)
        stands_out = t > chord + 2 * CLEARANCE
        keep = is_between & stands_out & (t < self.life[edges])
        return edges[keep], along[keep]

    def inserted(self, columns: _Cast, added: _Cast) -> _Cast:
        """Return both sets in order, without the added ones that would crowd a neighbour."""
        if not len(added.edges):
            return columns
        added = added.take(np.lexsort((added.reach, added.along, added.edges)))
        edge, here, reach, _ = added
        # The next of the old columns, which may be the corner at the edge's end.
        following = (columns.edges + 1j * columns.along).searchsorted(edge + 1j * here, "right")
        limit = columns.along.take(following, mode="wrap")
        limit[limit == 0] = 1
        before = columns.along[following - 1]
        shares_gap = following[1:] == following[:-1]
        before[1:][shares_gap] = here[:-1][shares_gap]

        slant = np.hypot(1, self.lead[edge] - here * self.shrink[edge])
        front = self.length[edge] - reach * self.shrink[edge]
        room = CLEARANCE * np.maximum(slant / front, 0.5 / self.length[edge])  # at tip and foot
        kept = (~((here - before <= room) | (limit - here <= room))).nonzero()[0]
        count = len(columns.edges)
        order = np.insert(np.arange(count), following[kept], count + kept)
        return columns.joined(added).take(order)
