"""The faces of shapes with no bevel.

A triangulation proves that an outline is a region, as most glyphs are when they are drawn. So it
comes first here, and only the shapes for which it fails are filled anew.
"""

import numpy as np

from glyphcast.core.arrays import Bools, Ints
from glyphcast.geometry.region import are_hairs, as_drawn, refilled, regularized
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import by_shape, sliver_corners, triangulate


def flat_tops(shapes: Rings, sliver: float) -> tuple[Rings, Ints, Bools]:
    """Return the regions that the shapes fill, their (m, 3) triangles, and which are sound.

    A shape is sound if its triangles tile it, and none is thinner than `sliver` grid units.
    """
    regions = as_drawn(shapes)
    triangles, failed = triangulate(regions)
    failed[regions.owners[are_hairs(regions)]] = True
    if failed.any():
        regions, triangles, failed = _filled_anew(regions, triangles, failed)
    failed[regions.point_owners[sliver_corners(regions, triangles, sliver)]] = True
    return regions, triangles, ~failed


def _filled_anew(drawn: Rings, triangles: Ints, failed: Bools) -> tuple[Rings, Ints, Bools]:
    """Return the shapes with regions for those that failed, the triangles, and which fail still."""
    filled = regularized(refilled(drawn.only_shapes(failed), 0))
    new_triangles, failed_again = triangulate(filled)

    numbers = np.arange(drawn.count)
    parts = [(numbers[~failed], drawn.only_shapes(~failed)), (numbers[failed], filled)]
    regions = Rings.merged(parts, drawn.count)
    owners = drawn.point_owners.take(triangles[:, 0])
    moved = triangles.T + (regions.shape_starts - drawn.shape_starts).take(owners)
    kept = moved.compress(~failed.take(owners), 1)
    added = failed.take(regions.point_owners).nonzero()[0].take(new_triangles.T)

    fails_still = failed.copy()
    fails_still[failed] = failed_again
    return regions, by_shape([kept, added], regions), fails_still
