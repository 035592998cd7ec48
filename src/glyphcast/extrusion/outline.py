"""Text as a Shape: its silhouette, its colours and its glyphs' curves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, pairwise
from typing import Any
from weakref import ref

import numpy as np
import shapely
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, as_points
from glyphcast.core.cache import Cache
from glyphcast.extrusion.groups import MARGIN, Group, Grouped, Part, members_of, outlines
from glyphcast.extrusion.place import Silhouette, joined
from glyphcast.geometry.region import grown, regularized, section
from glyphcast.geometry.rings import GRID
from glyphcast.shape import lineage
from glyphcast.shape.area import Area
from glyphcast.shape.painting import Painting, Patch
from glyphcast.shape.shape import Content, Shape, deferred

_SAG_OF_UNKNOWN_CURVES = 0.002 * GRID  # what the default quality leaves


def shape_of(
    parted: Grouped,
    whole: Grouped,
    size: float,
    units: str | None = None,
    source: Shape | None = None,
    store: Cache | None = None,
) -> Shape:
    """Return the shape of a text, which is worked out only when it is used.

    `whole` has the letters that touch fused, and `parted` has those groups divided by colour.
    If they were made from a `source` and not from a font, its curves are theirs. The `store` keeps
    each group's rings for other texts, for as long as its font keeps it alive.
    """
    return deferred(_TextOutline(parted, whole, size, units, source, ref(store) if store else None))


@dataclass(frozen=True, eq=False, repr=False)
class _TextOutline:
    """The recipe of a text's shape, and the source of its curves."""

    parted: Grouped
    whole: Grouped
    size: float
    units: str | None
    source: Shape | None
    store: ref[Cache] | None = None

    def content(self) -> Content:
        copies = self._polygons(self.whole)
        whole = Area([ring for rings in copies for ring in rings])
        palette = self.parted.palette
        colors = palette[0] if len(palette) == 1 else partial(self._patches, whole)
        ancestors: lineage.Lineage = (lineage.Ancestor(self),)
        if self.source is not None:
            ancestors = self.source._content.lineage
        if not all(shape.curve_source for shape in self._silhouettes()):
            ancestors += lineage.of_unknown_curves(_SAG_OF_UNKNOWN_CURVES * self.size / GRID)
        return Content(Painting(whole, colors), ancestors, self.size, self.units)

    def curves(self, near: Points) -> tuple[Points, Floats]:
        """Return the cubics of the glyphs near some boxes, and how far edges lie from each."""
        whole, unit = self.whole, self.size / GRID
        placed, sags = [np.empty((0, 4), complex)], [np.empty(0)]
        turns = np.ones(len(whole.which)) if whole.turns is None else whole.turns
        for copy in self._copies_near(near / unit, turns).tolist():
            cubics, own_sags = self._group_curves[whole.which[copy]]
            placed.append(cubics * turns[copy] + whole.origins[copy])
            sags.append(own_sags)
        return np.concatenate(placed) * unit, np.concatenate(sags) * unit

    def greatest_sag(self) -> float:
        sags = [float(sags.max(initial=0)) for _, sags in self._group_curves]
        return max(sags, default=0.0) * self.size / GRID

    @cached_property
    def _group_curves(self) -> list[tuple[Points, Floats]]:
        """The cubics of each distinct group, and how far edges lie from each, in grid units."""
        curves = []
        for group in self.whole.groups:
            posed, sags = [np.empty((0, 4), complex)], [np.empty(0)]
            for shape, (offset, turn) in members_of(group):
                cubics, sag = _curves_of(shape)
                posed.append(cubics * turn + offset)
                sags.append(np.full(len(cubics), sag))
            curves.append((np.concatenate(posed), np.concatenate(sags)))
        return curves

    def _copies_near(self, boxes: Points, turns: Points | Floats) -> Ints:
        """Return the copies whose curves may touch any of the boxes, which are in grid units."""
        points = [cubics if len(cubics) else np.zeros(1) for cubics, _ in self._group_curves]
        centers = np.array([own.mean() for own in points], complex)
        radii = np.array([np.abs(own - center).max() for own, center in zip(points, centers)])
        which = self.whole.which
        places = shapely.points(as_pairs(centers[which] * turns + self.whole.origins))
        tree = shapely.STRtree(np.asarray(shapely.polygons(as_pairs(boxes).reshape(-1, 4, 2))))
        copies: Ints = np.unique(tree.query(places, "dwithin", radii[which])[0])
        return copies

    def __reduce__(self) -> tuple[Any, ...]:
        # A batch knows a job by its pickle, which must not depend on what has been cached.
        return _TextOutline, (self.parted, self.whole, self.size, self.units, self.source)

    def _silhouettes(self) -> set[Silhouette]:
        return {shape for group in self.whole.groups for shape, _ in members_of(group)}

    def _polygons(self, grouped: Grouped) -> list[list[Floats]]:
        """Return the rings of each copy, in the user's unit."""
        if not grouped.groups:
            return []
        store = (self.store and self.store()) or Cache(0)
        regions = store.fetch("region", grouped.groups, _regions)
        unit = self.size / GRID
        copies = []
        for group, origin, turn in _copies(grouped):
            points, cuts = regions[group]
            pairs = as_pairs((points * turn + origin) * unit)
            copies.append([pairs[start:end] for start, end in pairwise(cuts)])
        return copies

    def _patches(self, whole: Area) -> list[Patch]:
        parted = self.parted
        rings: list[list[Floats]] = [[] for _ in parted.palette]
        colors = [0] * len(parted.which) if parted.colors is None else parted.colors.tolist()
        for color, polygons in zip(colors, self._polygons(parted)):
            rings[color] += polygons
        if not any(isinstance(group, Part) for group in parted.groups):
            return [Patch(color, Area(own)) for color, own in zip(parted.palette, rings)]
        areas = _abutting(list(map(section, rings)), whole.section, 3 * MARGIN * self.size / GRID)
        return [Patch(color, Area(area)) for color, area in zip(parted.palette, areas)]


def _regions(groups: list[Group]) -> list[tuple[Points, list[int]]]:
    """Return the points of each group's rings, end to end, and where those rings start and end."""
    regions = regularized(outlines(groups))
    own = (regions.polygons(group) for group in range(regions.count))
    return [
        (as_points(np.concatenate([np.empty((0, 2)), *rings])), [0, *accumulate(map(len, rings))])
        for rings in own
    ]


def _copies(grouped: Grouped) -> Iterator[tuple[int, complex, complex]]:
    """Return the group, the origin and the turn of each copy."""
    turns = np.ones(len(grouped.which)) if grouped.turns is None else grouped.turns
    return zip(grouped.which.tolist(), grouped.origins.tolist(), turns.tolist())


def _abutting(parts: list[CrossSection], whole: CrossSection, gap: float) -> list[CrossSection]:
    """Return the parts grown across the hairline gaps between them, so that they tile `whole`."""
    areas, left = [], whole
    for part in reversed(parts[1:]):
        claim = grown(part, gap)
        areas.append(left ^ claim)
        left -= claim
    return [left, *reversed(areas)]


@lru_cache(512)
def _curves_of(shape: Silhouette) -> tuple[Points, float]:
    """Return a glyph's cubics, if it has any, and how far its edges lie from them."""
    cubics = shape.curves
    if cubics is None or not len(cubics):
        return np.empty((0, 4), complex), 0.0
    return cubics, _sag(shape, cubics)


def _sag(shape: Silhouette, cubics: Points) -> float:
    """Return how far a glyph's edges lie from its curves, in grid units, once they are snapped."""
    from glyphcast.geometry.beziers import point_at

    rings = joined([shape])
    if not len(rings.points):
        return MARGIN
    outline = shapely.MultiLineString([np.vstack((ring, ring[:1])) for ring in rings.polygons(0)])
    samples = point_at(cubics[:, None], np.array([0.06, 0.15, 0.3, 0.5, 0.7, 0.85, 0.94])).ravel()
    gaps = shapely.distance(shapely.points(as_pairs(samples)), outline)
    return float(gaps.max()) + MARGIN
