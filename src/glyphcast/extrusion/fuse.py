"""Finding the shapes that touch."""

from functools import cache

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Points, components, distinct
from glyphcast.core.cache import Cache
from glyphcast.extrusion.groups import MARGIN, Group, Grouped, posed
from glyphcast.extrusion.place import Placed, Silhouette
from glyphcast.geometry.boxes import overlapping, turned_boxes
from glyphcast.geometry.region import grown

_FIRST_ROUND = 2000  # distinct pairs
_FINE = 1024  # offsets are kept to this fraction of a grid unit, so that abutting edges still abut


def apart(placed: Placed) -> Grouped:
    """Each shape as a group of its own, touching or not."""
    shapes: list[Group] = list(placed.shapes)
    return Grouped.of(
        shapes, placed.which, placed.origins, placed.clusters, placed.styles, placed.turns
    )


def fused(placed: Placed, store: Cache) -> Grouped:
    first, second = touching(placed, store)
    if not len(first):
        return apart(placed)
    root = components(len(placed.which), first, second)
    sizes = np.bincount(root, minlength=len(root))
    alone = sizes[root] == 1
    bound = (~alone).nonzero()[0]
    bound = bound[root[bound].argsort(kind="stable")]
    leaders = (sizes > 1).nonzero()[0]

    shapes = map(placed.shapes.__getitem__, placed.which[bound].tolist())
    members = list(zip(shapes, zip(*(z.tolist() for z in _poses(placed, root[bound], bound)))))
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


def _poses(placed: Placed, first: Ints, second: Ints) -> tuple[Points, Points]:
    """The offset and turn of each second copy, as the first sees it."""
    offsets, turns = placed.origins[second] - placed.origins[first], np.ones(len(first), complex)
    if placed.turns is not None:
        back = placed.turns[first].conj()
        offsets, turns = offsets * back, np.round(placed.turns[second] * back, 9)
    return np.rint(offsets * _FINE) / _FINE, turns


def _squarely_near(placed: Placed, a: Ints, b: Ints) -> Bools:
    """Of turned copies, those whose boxes meet when each in turn is seen upright."""
    near = np.ones(len(a), bool)
    for one, other in ((a, b), (b, a)):
        offsets, turns = _poses(placed, one, other)
        mine = placed.own_boxes[:, placed.which[one]]
        theirs = turned_boxes(placed.own_boxes[:, placed.which[other]], turns, offsets)
        near &= (np.maximum(mine[:2] - theirs[2:], theirs[:2] - mine[2:]) <= 2 * MARGIN).all(0)
    return near


def touching(placed: Placed, store: Cache) -> tuple[Ints, Ints]:
    """Enough pairs that touch to join all that do. A pair and its offset are tested once."""
    boxes = placed.boxes.copy()
    boxes[2:] += 2 * MARGIN
    height = (boxes[3] - boxes[1]).sum() / max(len(placed.which), 1)
    a, b = overlapping(boxes, 2 * height)
    if placed.turns is not None:
        near = _squarely_near(placed, a, b)
        a, b = a[near], b[near]
    if not len(a):
        return a, b

    def test(keys: list[tuple[Silhouette, Silhouette, complex, complex]]) -> list[bool]:
        return [
            not (halo(one) ^ posed(area(other), (at, turn))).is_empty()
            for one, other, at, turn in keys
        ]

    area = cache(Silhouette.area)
    halo = cache(lambda shape: grown(area(shape), 2 * MARGIN))
    offsets, turns = _poses(placed, a, b)
    pair = placed.which[a] * len(placed.shapes) + placed.which[b]
    kind = distinct(distinct(pair)[1] * len(a) + distinct(offsets)[1])[1]
    if placed.turns is not None:
        kind = distinct(kind * len(a) + distinct(turns)[1])[1]
    waiting, found, most = np.arange(len(a)), np.empty(0, np.intp), _FIRST_ROUND
    while len(waiting):
        first, rank = distinct(kind[waiting])
        asked, now = waiting[first[:most]], rank < most
        ends = (map(placed.shapes.__getitem__, placed.which[z[asked]].tolist()) for z in (a, b))
        keys = list(zip(*ends, offsets[asked].tolist(), turns[asked].tolist()))
        touch = np.array(store.fetch("touch", keys, test))
        found, waiting = np.append(found, waiting[now][touch[rank[now]]]), waiting[~now]
        if len(waiting):  # in a pile, most of the other pairs are joined by now
            root = components(len(placed.which), a[found], b[found])
            waiting, most = waiting[root[a[waiting]] != root[b[waiting]]], 2 * most
    return a[found], b[found]
