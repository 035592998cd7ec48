"""Finding the shapes that touch, and grouping them to be meshed as one."""

from functools import cache

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Points, components, distinct, ranks
from glyphcast.core.cache import Cache
from glyphcast.extrusion.groups import MARGIN, Group, Grouped, posed
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.geometry.boxes import overlapping, turned_boxes
from glyphcast.geometry.region import grown

_FIRST_ROUND = 2000  # distinct pairs
_FINE = 1024  # offsets are kept to this fraction of a grid unit, so that abutting edges still abut


def apart(placed: Placed) -> Grouped:
    """Return each shape as a group of its own, whether or not it touches another."""
    shapes: list[Group] = list(placed.shapes)
    return Grouped.of(
        shapes, placed.which, placed.origins, placed.clusters, placed.styles, placed.turns
    )


def fused(placed: Placed, store: Cache, reach: float = 0.0) -> Grouped:
    """Return the shapes with those that touch in one group. Equal groups are shared.

    Shapes also count as touching across a gap of `reach` grid units.
    """
    first, second = touching(placed, store, reach)
    if not len(first):
        return apart(placed)
    leader = components(len(placed.which), first, second)  # the first copy in each one's group
    sizes = np.bincount(leader, minlength=len(leader))
    alone = sizes[leader] == 1
    leaders = (sizes > 1).nonzero()[0]
    bound = (~alone).nonzero()[0]
    bound = bound[leader[bound].argsort(kind="stable")]  # group by group

    offsets, turns = _poses(placed, leader[bound], bound)
    members = list(zip(_shapes_of(placed, bound), zip(offsets.tolist(), turns.tolist())))
    ends = sizes[leaders].cumsum().tolist()
    numbers: dict[Group, int] = {}
    which = [
        numbers.setdefault(tuple(members[start:end]), len(numbers))
        for start, end in zip([0, *ends], ends)
    ]
    return Grouped.of(
        [*placed.shapes, *numbers],
        np.concatenate((placed.which[alone], np.array(which) + len(placed.shapes))),
        np.concatenate((placed.origins[alone], placed.origins[leaders])),
        np.concatenate((placed.clusters[alone], placed.clusters[bound])),
        np.concatenate((placed.styles[alone], placed.styles[bound])),
        None if placed.turns is None else np.append(placed.turns[alone], placed.turns[leaders]),
    )


def _shapes_of(placed: Placed, copies: Ints) -> list[Silhouette]:
    return [placed.shapes[nth] for nth in placed.which[copies].tolist()]


def _poses(placed: Placed, first: Ints, second: Ints) -> tuple[Points, Points]:
    """Return the offset and turn of each second copy, as the first sees it."""
    offsets, turns = placed.origins[second] - placed.origins[first], np.ones(len(first), complex)
    if placed.turns is not None:
        back = placed.turns[first].conj()
        offsets, turns = offsets * back, np.round(placed.turns[second] * back, 9)
    return np.rint(offsets * _FINE) / _FINE, turns


def _squarely_near(placed: Placed, a: Ints, b: Ints, gap: float) -> Bools:
    """Return which pairs of turned copies have boxes that meet, whichever is seen upright."""
    near = np.ones(len(a), bool)
    for one, other in ((a, b), (b, a)):
        offsets, turns = _poses(placed, one, other)
        mine = placed.own_boxes[:, placed.which[one]]
        theirs = turned_boxes(placed.own_boxes[:, placed.which[other]], turns, offsets)
        near &= (np.maximum(mine[:2] - theirs[2:], theirs[:2] - mine[2:]) <= gap).all(0)
    return near


def _near(placed: Placed, gap: float) -> tuple[Ints, Ints]:
    """Return the pairs of copies whose boxes are near enough for them to touch."""
    boxes = placed.boxes.copy()
    boxes[2:] += gap
    mean_height = float(np.add.reduce(boxes[3] - boxes[1])) / max(len(placed.which), 1)
    a, b = overlapping(boxes, 2 * mean_height)
    if placed.turns is None:
        return a, b
    near = _squarely_near(placed, a, b, gap)
    return a[near], b[near]


def touching(placed: Placed, store: Cache, reach: float = 0.0) -> tuple[Ints, Ints]:
    """Return pairs of copies that touch: not all of them, but enough to join all that do."""
    gap = 2 * MARGIN + reach
    a, b = _near(placed, gap)
    if not len(a):
        return a, b
    area = cache(Silhouette.area)
    halo = cache(lambda shape: grown(area(shape), gap))

    def test(keys: list[tuple[Silhouette, Silhouette, complex, complex]]) -> list[bool]:
        return [
            not (halo(one) ^ posed(area(other), (offset, turn))).is_empty()
            for one, other, offset, turn in keys
        ]

    # Pairs of the same two shapes in the same pose are one *case*, which is tested once.
    offsets, turns = _poses(placed, a, b)
    shape_pairs = placed.which[a] * len(placed.shapes) + placed.which[b]
    cases = ranks(ranks(shape_pairs) * len(a) + ranks(offsets))
    if placed.turns is not None:
        cases = ranks(cases * len(a) + ranks(turns))

    waiting, found = np.arange(len(a)), np.empty(0, np.intp)
    most = _FIRST_ROUND
    while len(waiting):
        examples, case = distinct(cases[waiting])
        asked = waiting[examples[:most]]
        shapes = _shapes_of(placed, a[asked]), _shapes_of(placed, b[asked])
        keys = list(zip(*shapes, offsets[asked].tolist(), turns[asked].tolist()))
        touches = np.array(store.fetch(("touch", reach), keys, test))
        answered = case < most
        found = np.append(found, waiting[answered][touches[case[answered]]])
        waiting = waiting[~answered]
        if len(waiting):  # In a pile, most of the other pairs are joined by now.
            leader = components(len(placed.which), a[found], b[found])
            waiting = waiting[leader[a[waiting]] != leader[b[waiting]]]
            most *= 2
    return a[found], b[found]
