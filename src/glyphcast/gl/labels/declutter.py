"""Which labels to hide, so that no two overlap on the screen.

Labels take turns, by priority, and each is shown unless it overlaps one that already is. This is
the greedy maximal independent set. Two rules keep it from flickering. Among equals, those that
were shown in the last frame go first. And a label stays hidden until it is `GAP` pixels clear of
the one that hid it.

A dense crowd has millions of overlapping pairs, so it is settled in rounds. Each takes as many of
the next labels as have few pairs among themselves. Its winners then hide all that they overlap,
which leaves far fewer for the next round.
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, ranges, rows_of, starts_of
from glyphcast.gl.labels.footprints import Footprints

GAP = 6.0  # pixels
_TOUCH = 0.02  # pixels by which labels that only touch may overlap, through rounding
_NOBODY = -1
_MOST_CELLS = 254  # along each side of the grid, so that a cell's number has 16 bits
_FEW_PAIRS = 4000  # in a round, besides one for each cell that each of its labels covers


class Crowd:
    """What decluttering remembers of the last frame. Its arrays go by the labels' numbers."""

    def __init__(self) -> None:
        self._serials = np.zeros(0, np.intp)
        self._was_shown = np.zeros(0, bool)
        self._hidden_by = np.zeros(0, np.intp)

    def crowded_out(self, footprints: Footprints, priorities: Floats, serials: Ints) -> Bools:
        """Return whether each label is hidden in this frame. Only those with a footprint can be."""
        self._follow(serials)
        labels = footprints.labels
        is_new = ~self._was_shown[labels]
        # One that trembles on the edge of the screen would make its neighbours blink.
        is_sliver = footprints.is_cut & (footprints.spans.min(0) < GAP)
        claims = np.where(is_new & is_sliver, -np.inf, priorities[labels])
        order = np.lexsort((serials[labels], is_new, -claims))
        shapes, labels = _Shapes(footprints, order), labels[order]

        turns = _hidden_by(shapes, self._still_held_by(shapes, labels))
        is_hidden = turns != _NOBODY
        self._was_shown[:] = False
        self._was_shown[labels] = ~is_hidden
        self._hidden_by[:] = _NOBODY
        self._hidden_by[labels] = np.where(is_hidden, labels[turns], _NOBODY)
        return np.asarray(self._hidden_by != _NOBODY)

    def _follow(self, serials: Ints) -> None:
        """Forget the labels that were removed, since new ones take their numbers."""
        if np.array_equal(serials, self._serials):
            return
        growth = 0, len(serials) - len(self._serials)
        is_same = np.pad(self._serials, growth) == serials
        hidden_by = np.pad(self._hidden_by, growth, constant_values=_NOBODY)
        self._hidden_by = np.where(is_same & is_same[hidden_by], hidden_by, _NOBODY)
        self._was_shown = np.pad(self._was_shown, growth) & is_same
        self._serials = serials.copy()

    def _still_held_by(self, shapes: "_Shapes", labels: Ints) -> Ints:
        """Return, for each turn, that of the label which last hid it, if it is ahead and near."""
        turns = np.arange(len(labels))
        turn_of_label = np.full(len(self._serials) + 1, _NOBODY)  # _NOBODY looks up the last.
        turn_of_label[labels] = turns
        holders = turn_of_label[self._hidden_by[labels]]
        held = np.flatnonzero((holders != _NOBODY) & (holders < turns))
        held = held[shapes.within(GAP, holders[held], held)]
        held_by = np.full(len(labels), _NOBODY)
        held_by[held] = holders[held]
        return held_by


class _Shapes:
    """The labels' footprints, in the order of their turns."""

    def __init__(self, footprints: Footprints, order: Ints) -> None:
        self.boxes = footprints.on_screen.take(order, 1)
        # A label counts as a pixel at least, which bounds how many can win in one cell.
        np.maximum(self.boxes[2:], self.boxes[:2] + 1, out=self.boxes[2:])
        # Two boxes overlap if all four of one's lows are under the other's highs.
        left, bottom, right, top = self.boxes
        self._lows = np.column_stack((left, bottom, -right, -top))
        self._highs = np.column_stack((right, top, -left, -bottom))
        self._is_slanted = footprints.is_slanted[order]
        self._corners, self._order = footprints.corners, order

    def within(self, gap: float, ones: Ints, others: Ints) -> Ints:
        """Return the indices of those pairs that are less than `gap` pixels apart."""
        sides = self._lows.take(ones, 0) < self._highs.take(others, 0) + gap
        near = np.flatnonzero(sides.view(np.uint32) == 0x01010101)  # four bytes that are all True
        if not self._is_slanted.any():
            return near
        ones, others = ones[near], others[near]
        unsure = np.flatnonzero(self._is_slanted[ones] | self._is_slanted[others])
        one = self._corners.take(self._order[ones[unsure]], 2)
        other = self._corners.take(self._order[others[unsure]], 2)
        is_apart = _has_parting_side(one, other, gap) | _has_parting_side(other, one, gap)
        return np.delete(near, unsure[is_apart])


def _has_parting_side(quads: Singles, others: Singles, gap: float) -> Bools:
    """Return whether each of `others` lies wholly `gap` beyond some side of its quadrilateral.

    This is the separating axis test. Both are (2, 4, n) corners, which run anticlockwise.
    """
    is_parted = np.zeros(quads.shape[2], bool)
    for side in range(4):
        x, y = quads[:, side - 1]
        along_x, along_y = quads[:, side] - quads[:, side - 1]
        beyond = (others[0] * along_y - others[1] * along_x).min(0) - (x * along_y - y * along_x)
        is_parted |= beyond > gap * np.sqrt(along_x * along_x + along_y * along_y)
    return is_parted


class _Cover(NamedTuple):
    """The cells of a grid that some labels cover: an entry for each label and cell, by turn."""

    turns: Ints
    cells: Ints

    @classmethod
    def of(cls, boxes: Singles) -> "_Cover":
        """Return the cover of (4, n) boxes, on a grid whose cells are about as large as they."""
        low, high = boxes[:2].min(1, keepdims=True), boxes[2:].max(1, keepdims=True)
        # With the root mean square, a few huge boxes cannot cover many more cells than the rest.
        usual = np.sqrt(np.square(boxes[2:] - boxes[:2]).mean(1, keepdims=True))
        cell = np.maximum(1.3 * usual, (high - low) / _MOST_CELLS)
        firsts = ((boxes[:2] - low) / cell).astype(np.intp)
        lasts = ((boxes[2:] - low) / cell).astype(np.intp)
        widths, heights = lasts - firsts + 1
        row_turns = rows_of(heights)
        row_starts = ranges(firsts[1], heights) * (lasts[0].max() + 1) + firsts[0][row_turns]
        row_widths = widths[row_turns]
        return cls(row_turns.repeat(row_widths), ranges(row_starts, row_widths))

    def part(self, entries: Ints | slice) -> "_Cover":
        return _Cover(self.turns[entries], self.cells[entries])

    def by_cell(self) -> "_Cover":
        return self.part(self.cells.astype(np.uint16).argsort(kind="stable"))

    def next_round(self) -> int:
        """Return how many of the first entries, of whole labels, make few enough pairs."""
        count = len(self.turns)
        while True:
            crowds = np.bincount(self.cells[:count])
            pairs = (int(crowds @ crowds) - count) // 2
            # Each round also passes over all the entries, so it may as well do as much besides.
            allowed = count + max(len(self.turns) // 2, _FEW_PAIRS)
            if pairs <= allowed:
                return count
            last = self.turns[int(0.8 * count * (allowed / pairs) ** 0.5)]
            count = int(self.turns.searchsorted(max(last, self.turns[0] + 1)))

    def pairs(self) -> tuple[Ints, Ints]:
        """Return the earlier and the later turn of each two labels that share a cell."""
        turns, cells = self.by_cell()
        firsts = starts_of(np.bincount(cells))[cells]
        earlier_counts = np.arange(len(cells)) - firsts
        return turns[ranges(firsts, earlier_counts)], turns.repeat(earlier_counts)

    def pairs_with(self, other: "_Cover") -> tuple[Ints, Ints]:
        """Return the turns of each of its labels, and each of the other's, that share a cell."""
        turns, cells = self.by_cell()
        crowds = np.bincount(cells, minlength=other.cells.max() + 1)
        counts = crowds[other.cells]
        return turns[ranges(starts_of(crowds)[other.cells], counts)], other.turns.repeat(counts)


def _hidden_by(shapes: _Shapes, held_by: Ints) -> Ints:
    """Return, for each turn, that of a shown label which hides it, or _NOBODY if it is shown."""
    hidden_by = np.full(len(held_by), _NOBODY)
    if not len(held_by):
        return hidden_by
    waiting = _Cover.of(shapes.boxes)
    while len(waiting.turns):
        count = waiting.next_round()
        current, waiting = waiting.part(slice(count)), waiting.part(slice(count, None))
        first, last = current.turns[[0, -1]]

        # The labels of this round settle among themselves, with those that they hold.
        earlier, later = current.pairs()
        overlapping = shapes.within(-_TOUCH, earlier, later)
        held = np.flatnonzero((held_by >= first) & (held_by <= last) & (hidden_by == _NOBODY))
        held = held[hidden_by[held_by[held]] == _NOBODY]
        earlier = np.concatenate((held_by[held], earlier[overlapping]))
        later = np.concatenate((held, later[overlapping]))
        _settle(hidden_by, earlier, later)

        waiting = waiting.part(np.flatnonzero(hidden_by[waiting.turns] == _NOBODY))
        if len(waiting.turns):
            winners = current.part(np.flatnonzero(hidden_by[current.turns] == _NOBODY))
            earlier, later = winners.pairs_with(waiting)
            overlapping = shapes.within(-_TOUCH, earlier, later)
            hidden_by[later[overlapping]] = earlier[overlapping]
            waiting = waiting.part(np.flatnonzero(hidden_by[waiting.turns] == _NOBODY))
    return hidden_by


def _settle(hidden_by: Ints, earlier: Ints, later: Ints) -> None:
    """Hide the later label of each pair, if the earlier one is shown."""
    # A label that is never the later one is surely shown. A few such steps settle most pairs.
    for _ in range(3):
        is_in_doubt = np.zeros(len(hidden_by), bool)
        is_in_doubt[later] = True
        sure = np.flatnonzero(~is_in_doubt[earlier])
        hidden_by[later[sure]] = earlier[sure]
        is_open = (hidden_by[earlier] == _NOBODY) & (hidden_by[later] == _NOBODY)
        earlier, later = earlier[is_open], later[is_open]

    # What is left are chains, in which each label's fate hangs on that of the one before it.
    order = later.argsort()
    losers: dict[int, int] = {}
    for one, other in zip(earlier[order].tolist(), later[order].tolist()):
        if one not in losers:
            losers[other] = one
    hidden_by[list(losers)] = list(losers.values())
