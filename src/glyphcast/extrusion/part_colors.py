"""Giving each copy its colour, and parting the groups that have several."""

from dataclasses import replace
from functools import cache

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Ints, ranges, starts_of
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
from glyphcast.shape.painting import uncovered

_Paints = tuple[Color | None, ...]


class _Parting(list[tuple[Color | None, Part]]):
    """The parts of one group, each with its colour, as a cache holds them."""

    @property
    def nbytes(self) -> int:
        return sum(part.shape.nbytes for _, part in self)


def colored(grouped: Grouped, paints: _Paints, store: Cache) -> Grouped:
    """Return the copies with their colours. A copy in several colours becomes a part for each.

    `paints` has the colour of each style.
    """
    counts = grouped.member_counts()
    firsts = starts_of(counts)
    palette = {color: nth for nth, color in enumerate(dict.fromkeys(paints))}
    member_colors = np.array([palette[color] for color in paints])[grouped.styles]
    differ = np.minimum.reduceat(member_colors, firsts) < np.maximum.reduceat(member_colors, firsts)
    has_layers = [any(shape.layers for shape, _ in members_of(group)) for group in grouped.groups]
    is_mixed = np.array(has_layers, bool)[grouped.which] | differ

    # A row holds an old copy, the number of a group that shows for it, and that group's colour.
    plain, mixed = (~is_mixed).nonzero()[0], is_mixed.nonzero()[0]
    plain_rows = np.column_stack((plain, grouped.which[plain], member_colors[firsts[plain]]))
    numbers: dict[Group, int] = {group: nth for nth, group in enumerate(grouped.groups)}
    part_rows = [
        (copy, numbers.setdefault(part, len(numbers)), palette.setdefault(color, len(palette)))
        for copy, parting in zip(mixed.tolist(), _partings(grouped, mixed, counts, paints, store))
        for color, part in parting
    ]
    rows = np.concatenate((plain_rows, np.array(part_rows, np.intp).reshape(-1, 3)))
    copies, which, colors = rows.T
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


def _partings(
    grouped: Grouped, copies: Ints, counts: Ints, paints: _Paints, store: Cache
) -> list[_Parting]:
    """Return the parts of each of these copies. `counts` has the members of every copy."""
    if not len(copies):
        return []
    member_paints = [paints[style] for style in grouped.styles.tolist()]
    groups, ends = grouped.which[copies].tolist(), counts.cumsum()[copies].tolist()
    keys = []
    for group, end in zip(groups, ends):
        members = members_of(grouped.groups[group])
        keys.append((members, tuple(member_paints[end - len(members) : end])))
    distinct_keys = list(dict.fromkeys(keys))
    made = store.fetch("parts", distinct_keys, lambda new: [_parted(*key) for key in new])
    by_key = dict(zip(distinct_keys, made))
    return [by_key[key] for key in keys]


def _parted(members: Members, paints: _Paints) -> _Parting:
    """Return a part for each colour. Later members lie over earlier ones.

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
    showing = uncovered([layer for _, layer in layers])
    for (color, _), shown in zip(reversed(layers), reversed(showing)):
        visible.setdefault(color, []).append(shown)

    parts, taken = _Parting(), CrossSection()
    for color, areas in visible.items():
        # Shrinking and growing back drops the crumbs left along edges that two layers share.
        part = (union(areas) ^ whole) - taken
        part ^= grown(grown(part, -MARGIN), 4 * MARGIN)
        if not part.is_empty():
            parts.append((color, Part(Silhouette.of(part), members)))
            taken += grown(part, 2 * MARGIN)
    return parts
