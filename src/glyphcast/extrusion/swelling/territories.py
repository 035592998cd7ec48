"""Sharing the plane out among areas, since a balloon or a tube may stand out from its ink."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from manifold3d import CrossSection

from glyphcast.core.arrays import as_pairs, distinct
from glyphcast.extrusion.assemble import Assembly
from glyphcast.extrusion.groups import MARGIN, Group, Grouped, members_of, posed
from glyphcast.extrusion.labels import AssembledLabels
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.region import grown, section, union
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.io.surface import Labels

_SAMPLE_SPACING = GRID / 32


def territories(areas: list[CrossSection]) -> list[CrossSection]:
    """Return each area with all that is nearer to it than to another, in grid units.

    Outside the areas, this is the Voronoi diagram of points along their outlines.
    """
    inner = [grown(area, -MARGIN).to_polygons() for area in areas]
    samples = Rings.of(inner).subdivided(_SAMPLE_SPACING)
    first, _ = distinct(np.round(samples.points))
    if len(first) < 2:
        return areas
    sites = shapely.multipoints(as_pairs(np.round(samples.points[first])))
    frame = shapely.buffer(shapely.envelope(sites), GRID)
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=frame, ordered=True))
    corners, cell = shapely.get_coordinates(shapely.orient_polygons(cells), return_index=True)
    outlines = np.split(corners, np.flatnonzero(np.diff(cell)) + 1)
    nearest: list[list[np.typing.NDArray[np.float64]]] = [[] for _ in areas]
    for owner, outline in zip(samples.point_owners[first].tolist(), outlines):
        nearest[owner].append(outline)
    ink = union(areas)
    return [
        grown(area, MARGIN) + (grown(section(own), MARGIN / 4) - ink)
        for area, own in zip(areas, nearest)
    ]


@dataclass(frozen=True, eq=False)
class NearestLabels:
    """Labels that give each face to the letter that is nearest, even if none lies under it."""

    assembly: Assembly
    grouped: Grouped

    def labels(self) -> Labels:
        groups = [_widened(group) for group in self.grouped.groups]
        return AssembledLabels(self.assembly, replace(self.grouped, groups=groups)).labels()


def _widened(group: Group) -> Group:
    """Return a group in which each member has become its territory."""
    members = members_of(group)
    if len(members) == 1:
        return group
    areas = territories([posed(shape.area(), pose) for shape, pose in members])
    return tuple((Silhouette.of(area), (0j, 1 + 0j)) for area in areas)
