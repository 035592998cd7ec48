"""Giving each copy its colour, and parting the groups that have several."""

from dataclasses import replace
from functools import cache

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import ranges, starts_of
from glyphcast.core.cache import Cache
from glyphcast.core.color import Color
from glyphcast.extrusion.groups import (
    MARGIN,
    Group,
    Grouped,
    Members,
    Part,
    filled,
    members_of,
    posed,
)
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.region import grown, union

_Paints = tuple[Color | None, ...]


class _Parting(list[tuple[Color | None, Part]]):
    @property
    def nbytes(self) -> int:
        return sum(part.shape.nbytes for _, part in self)


def colored(grouped: Grouped, paints: _Paints, store: Cache) -> Grouped:
    """`paints` has the colour of each style."""
    counts = grouped.member_counts()
    firsts, which = starts_of(counts), grouped.which
    palette = {color: nth for nth, color in enumerate(dict.fromkeys(paints))}
    own = np.array([palette[color] for color in paints])[grouped.styles]
    layered = np.array([any(s.layers for s, _ in members_of(g)) for g in grouped.groups], bool)
    mixed = layered[which] | (np.minimum.reduceat(own, firsts) < np.maximum.reduceat(own, firsts))

    members = [paints[style] for style in grouped.styles.tolist()] if mixed.any() else []
    keys = [
        (members_of(grouped.groups[group]), tuple(members[first : first + count]))
        for group, first, count in zip(*(z[mixed].tolist() for z in (which, firsts, counts)))
    ]
    kinds = list(dict.fromkeys(keys))
    parts = dict(
        zip(kinds, store.fetch("parts", kinds, lambda new: [_parted(*key) for key in new]))
    )
    numbers: dict[Group, int] = {group: nth for nth, group in enumerate(grouped.groups)}
    rows = [
        (copy, numbers.setdefault(part, len(numbers)), palette.setdefault(color, len(palette)))
        for copy, key in zip(mixed.nonzero()[0].tolist(), keys)
        for color, part in parts[key]
    ]
    plain = (~mixed).nonzero()[0]
    table = np.array([plain, which[plain], own[firsts[plain]]])
    copies, which, colors = np.concatenate((table, np.array(rows, np.intp).reshape(-1, 3).T), 1)
    member = ranges(firsts[copies], counts[copies])
    parted = Grouped.of(
        list(numbers),
        which,
        grouped.origins[copies],
        grouped.clusters[member],
        grouped.styles[member],
        None if grouped.turns is None else grouped.turns[copies],
    )
    used = np.bincount(colors, minlength=len(palette)) > 0
    shown = tuple(color for color, is_used in zip(palette, used) if is_used) or (None,)
    return replace(parted, palette=shown, colors=(used.cumsum() - 1)[colors])


def _parted(members: Members, paints: _Paints) -> _Parting:
    """A part for each colour. Later members lie over earlier ones.

    Parts stand a hair's breadth apart, so that each is a solid and so are all of them together.
    """
    area = cache(Silhouette.area)
    layers: list[tuple[Color | None, CrossSection]] = [
        (color, posed(area(layer), at))
        for (shape, at), paint in zip(members, paints)
        for color, layer in shape.layers or ((paint, shape),)
    ]
    whole = filled(members, area)
    visible: dict[Color | None, list[CrossSection]] = {}
    above = CrossSection()
    for color, layer in reversed(layers):
        visible.setdefault(color, []).append(layer - above)
        above += layer

    parts, taken = _Parting(), CrossSection()
    for color, areas in visible.items():
        # Shrinking and growing back drops the crumbs left along edges that two layers share.
        part = (union(areas) ^ whole) - taken
        part ^= grown(grown(part, -MARGIN), 4 * MARGIN)
        if not part.is_empty():
            parts.append((color, Part(Silhouette.of(part), members)))
            taken += grown(part, 2 * MARGIN)
    return parts
