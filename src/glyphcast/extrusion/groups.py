"""Shapes that are meshed as one, and their outlines."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Ints, Points
from glyphcast.core.color import Color
from glyphcast.extrusion.place import Offsets, Silhouette, joined
from glyphcast.geometry.region import GROWTH, grown, union
from glyphcast.geometry.rings import Rings

MARGIN = 2 * GROWTH
"""Grid units by which a mesh may stand out from its shape. Shapes nearer than twice this fuse."""

Pose = tuple[complex, complex]  # an offset, and a turn of unit length that comes before it
Members = tuple[tuple[Silhouette, Pose], ...]  # each as the first sees it


class Part(NamedTuple):
    """What shows in one colour of some shapes that touch."""

    shape: Silhouette
    members: Members


Group = Silhouette | Members | Part


@dataclass(frozen=True, eq=False, repr=False)
class Grouped:
    """A text as copies of groups, no two of which touch."""

    groups: list[Group]  # distinct, and all in use
    which: Ints  # (copies,), into `groups`
    origins: Points  # (copies,), grid units
    clusters: Ints  # of each copy's members, end to end
    styles: Ints  # likewise
    turns: Points | None = None  # (copies,), about each origin
    palette: tuple[Color | None, ...] = (None,)
    colors: Ints | None = None  # (copies,), into `palette`; None if all have the first

    @classmethod
    def of(
        cls,
        groups: list[Group],
        which: Ints,
        origins: Points,
        clusters: Ints,
        styles: Ints,
        turns: Points | None,
    ) -> "Grouped":
        """Return the copies, leaving out the groups that have none."""
        used = np.bincount(which).nonzero()[0]
        numbers = np.empty(len(groups), np.intp)
        numbers[used] = np.arange(len(used))
        kept = list(map(groups.__getitem__, used.tolist()))
        return cls(kept, numbers[which], origins, clusters, styles, turns)

    def member_counts(self) -> Ints:
        """Return how many shapes each copy is made of."""
        return np.array([len(members_of(group)) for group in self.groups], np.intp)[self.which]


def members_of(group: Group) -> Members:
    """Return the shapes that a group is made of, each with its pose."""
    if isinstance(group, Silhouette):
        return ((group, (0j, 1 + 0j)),)
    return group.members if isinstance(group, Part) else group


def posed(area: CrossSection, pose: Pose) -> CrossSection:
    """Return the area turned about the origin, and then moved."""
    at, turn = pose
    return area.transform([[turn.real, -turn.imag, at.real], [turn.imag, turn.real, at.imag]])


def outlines(groups: list[Group]) -> Rings:
    """Return polygons for each group, to be filled by the non-zero rule."""
    groups = [group.shape if isinstance(group, Part) else group for group in groups]
    area = cache(Silhouette.area)
    plain: dict[int, Silhouette] = {}  # those whose polygons will do as they are
    merged = {}
    for nth, group in enumerate(groups):
        if isinstance(group, Silhouette) and not group.core:
            plain[nth] = group
        else:
            merged[nth] = filled(members_of(group), area).to_polygons()
    plain_rings = joined(list(plain.values()))
    if not merged:
        return plain_rings
    parts = [
        (np.array(list(plain), np.intp), plain_rings),
        (np.array(list(merged), np.intp), Rings.of(list(merged.values()))),
    ]
    return Rings.merged(parts, len(groups))


def filled(members: Members, area: Callable[[Silhouette], CrossSection]) -> CrossSection:
    """Return what the members cover together, once their offsets are applied.

    `area` fills each shape by itself first, so that two which wind opposite ways do not cancel.
    """
    alike: dict[Offsets, list[CrossSection]] = {}
    for shape, pose in members:
        alike.setdefault(shape.offsets, []).append(posed(area(shape.core or shape), pose))
    areas = []
    for (offset, stroke, _), parts in alike.items():
        whole = union(parts)
        if offset:
            whole = grown(whole, offset)
        if stroke:
            whole = grown(whole, stroke / 2) - grown(whole, -stroke / 2)
        areas.append(whole)
    closing = max(offsets.closing for offsets in alike)
    if closing:
        return grown(grown(union(areas), closing), -closing)
    return union(areas)
