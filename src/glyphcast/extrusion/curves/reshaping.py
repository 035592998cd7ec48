"""Moving the points of placed shapes, so that copies which come out alike still share one shape.

Meshing a shape costs some fifty times as much as moving its points. So every copy is moved, and
then takes the shape that it had, or that of another copy, if this is near enough to its own.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, distinct, ranges, starts_of
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.place import Placed, Silhouette, joined, split
from glyphcast.geometry.rings import Rings

EXACT = 0.01
"""A slack, in grid units, that allows for rounding alone."""

_BYTES_TO_MOVE_A_POINT = 200
_ROUNDS = 4  # of looking for twins. Later ones find too few to pay.

Move = Callable[[Points, Ints], Points]
"""Takes points of shapes and the copy that each belongs to, and returns where they go."""


class _Moved(NamedTuple):
    """The points of some copies, end to end. Copies of one shape list theirs in the same order."""

    points: Points
    starts: Ints  # (copies,)
    sizes: Ints  # (copies,)

    def of(self, copies: Ints) -> Points:
        """Return the points of some of the copies."""
        return self.points[ranges(self.starts[copies], self.sizes[copies])]

    def distances(self, copies: Ints, others: Points) -> Floats:
        """Return, for each of the copies, how far its points lie at most from their `others`."""
        gaps = self.of(copies) - others
        squares = gaps.real**2 + gaps.imag**2
        farthest: Floats = np.maximum.reduceat(squares, starts_of(self.sizes[copies]))
        return np.sqrt(farthest)


def reshaped(
    placed: Placed, chosen: Bools, move: Move, chord: float, slack: Floats | float = EXACT
) -> tuple[list[Silhouette], Ints]:
    """Return the shapes, with those added that the chosen copies become, and each copy's number.

    Edges are first cut to the length `chord`, so that they can bend. No point of a copy ends up
    farther than its `slack` from where `move` takes it. Both are in grid units.
    """
    copies = chosen.nonzero()[0]
    if not len(copies):
        return placed.shapes, placed.which
    slacks = np.broadcast_to(slack, chosen.shape)[copies]
    first, kinds = distinct(placed.which[copies])
    originals = [placed.shapes[nth] for nth in placed.which[copies[first]].tolist()]
    rings, family_sizes = _families(originals, chord)
    kind_starts = rings.shape_starts[np.append(0, family_sizes.cumsum())]
    sizes = np.diff(kind_starts)[kinds]
    require_memory(int(sizes.sum()) * _BYTES_TO_MOVE_A_POINT, SMALLER)

    straight = rings.points[ranges(kind_starts[kinds], sizes)]
    moved = _Moved(move(straight, copies.repeat(sizes)), starts_of(sizes), sizes)
    shifts = moved.distances(np.arange(len(copies)), straight)
    changed = (shifts > slacks).nonzero()[0]
    if not len(changed):
        return placed.shapes, placed.which

    models = _models(moved, changed, kinds, shifts, slacks)
    first, numbers = distinct(models)
    models = models[first]
    which = placed.which.copy()
    which[copies[changed]] = len(placed.shapes) + numbers
    sources = [originals[kind] for kind in kinds[models].tolist()]
    members = ranges(starts_of(family_sizes)[kinds[models]], family_sizes[kinds[models]])
    parts = iter(split(_redrawn(rings, members, moved.of(models))))
    return [*placed.shapes, *(source.remade(parts) for source in sources)], which


def _families(shapes: list[Silhouette], chord: float) -> tuple[Rings, Ints]:
    """Return the members of each shape's family, cut to the chord, and how many each one has."""
    families = [shape.family() for shape in shapes]
    rings = joined([member for family in families for member in family])
    return rings.subdivided(chord, bent=True), np.array(list(map(len, families)))


def _redrawn(rings: Rings, shapes: Ints, points: Points) -> Rings:
    """Return rings like those of the listed shapes, which may repeat, but through other points."""
    ring_counts = np.bincount(rings.owners, minlength=rings.count)
    own_rings = ranges(starts_of(ring_counts)[shapes], ring_counts[shapes])
    owners = np.arange(len(shapes)).repeat(ring_counts[shapes])
    return Rings(points, rings.sizes[own_rings], owners, len(shapes))


def _models(moved: _Moved, copies: Ints, kinds: Ints, shifts: Floats, slacks: Floats) -> Ints:
    """Return, for each of the copies, the one whose shape it takes: a twin, or else itself.

    This is leader clustering. Twins are of one kind, and their points were shifted about equally
    far, so the copies are put in bins by that. The one nearest to the middle of a bin leads it,
    and those that really are within their slack of it follow. The rest try again.
    """
    models = np.arange(len(kinds))
    bins, places = np.divmod(shifts / (2 * slacks), 1)
    bins = bins.astype(np.intp) * (kinds.max() + 1) + kinds
    waiting = copies[np.lexsort((np.abs(places[copies] - 0.5), bins[copies]))]
    for _ in range(_ROUNDS):
        own_bins = bins[waiting]
        leaders = waiting[own_bins.searchsorted(own_bins)]
        is_led = leaders != waiting
        waiting, leaders = waiting[is_led], leaders[is_led]
        if not len(waiting):
            break
        is_twin = moved.distances(waiting, moved.of(leaders)) <= slacks[waiting]
        models[waiting[is_twin]] = leaders[is_twin]
        waiting = waiting[~is_twin]
    return models[copies]
