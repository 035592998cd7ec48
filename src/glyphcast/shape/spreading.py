"""Colouring the area that a shape gains when it grows, from the nearest point of its edge."""

import numpy as np
import shapely
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, Ints, as_pairs, as_points, distinct
from glyphcast.geometry.region import section
from glyphcast.shape.area import Area
from glyphcast.shape.painting import Painting, Patch

_SITES = 1000  # along the whole edge, besides one on each short side


def spread(old: Painting, whole: Area) -> list[Patch]:
    """Return patches that tile `whole`. They keep the old colours wherever there were any."""
    if len(old.patches) < 2:
        return [Patch(color, whole) for color, _ in old.patches] or [Patch(None, whole)]
    kept = [area.section ^ whole.section for _, area in old.patches]
    gained = whole.section - old.whole.section
    if not gained.is_empty():
        *claims, (last, _) = _nearest_regions(old, whole).items()
        for nth, region in claims:
            kept[nth] += gained ^ region
            gained -= region
        kept[last] += gained
    return [Patch(patch.color, Area(area)) for patch, area in zip(old.patches, kept)]


def _nearest_regions(old: Painting, whole: Area) -> dict[int, CrossSection]:
    """Return, for each patch that reaches the edge, the Voronoi region of its part of that edge."""
    sites, owners = _sites(old)
    present = sorted(set(owners.tolist()))
    if len(present) < 2:
        return {present[0] if present else 0: whole.section}
    frame = shapely.box(*whole.bounds.ravel())
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=frame, ordered=True)
    cells = shapely.orient_polygons(shapely.get_parts(diagram))
    return {
        nth: section([shapely.get_coordinates(cell)[:-1] for cell in cells[owners == nth]])
        for nth in present
    }


def _sites(old: Painting) -> tuple[Floats, Ints]:
    """Return points along the silhouette's edge, and the patch that each belongs to."""
    spacing = np.abs(old.whole.rings.edges).sum() / _SITES
    found = []
    for _, area in old.patches:
        rings = area.rings.subdivided(spacing)
        middles = rings.points + rings.edges / 2
        just_outside = middles - 1e-3j * rings.edges  # The fill is on an edge's left.
        winding = np.array(old.whole.section.winding_number(as_pairs(just_outside)))
        found.append(as_pairs(middles[winding == 0]))
    sites = np.concatenate(found)
    owners = np.arange(len(found)).repeat([len(points) for points in found])
    # Two sites at one place would have one cell between them.
    first, _ = distinct(np.round(as_points(sites) / spacing, 3))
    # GEOS gives wrong cells where many sites lie on one circle, as a symmetric shape's do.
    jitter = np.random.default_rng(0).uniform(-1, 1, (len(first), 2)) * (1e-3 * spacing)
    return sites[first] + jitter, owners[first]
