"""Triangles that span a closed loop in space."""

import numpy as np
from manifold3d import triangulate

from glyphcast.core.arrays import Floats, Ints


def spanning_triangles(loop: Floats) -> Ints:
    """Return (n - 2, 3) indices into the (n, 3) loop, whose triangles run the same way round.

    The loop is triangulated as it is seen from the side where it looks largest. Each of its edges
    gets one triangle, even if it is far from flat, or encloses no area.
    """
    points = loop - loop.mean(0)
    plane = np.linalg.svd(points, full_matrices=False)[2][:2]
    x, y = plane @ points.T
    twice_area = x @ np.roll(y, -1) - y @ np.roll(x, -1)
    anticlockwise = np.column_stack((x, -y if twice_area < 0 else y))
    return np.array(triangulate([anticlockwise], allow_convex=False), np.intp)
