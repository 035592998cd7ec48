"""Points on a piece, at which a finding can be marked."""

import numpy as np
import shapely

from glyphcast.core.arrays import Floats
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape


def inner_points(shape: Shape) -> Floats:
    """Return an (n, 2) point within each separate part of a shape."""
    parts = [shapely.geometry.shape(part) for part in shape.split()]
    return shapely.get_coordinates(shapely.point_on_surface(parts))


def on_top(mesh: Mesh, points: Floats, reach: float) -> Floats:
    """Return (n, 2) points as (n, 3), each as high as the outline that it lies beside.

    That is the highest of the vertices that are at most `reach` farther away than the nearest.
    """
    vertices = shapely.STRtree(np.asarray(shapely.points(mesh.vertices[:, :2])))
    places = shapely.points(points)
    _, distances = vertices.query_nearest(places, return_distance=True, all_matches=False)
    place, vertex = vertices.query(places, "dwithin", distances + reach)
    heights = np.full(len(points), -np.inf)
    np.maximum.at(heights, place, mesh.vertices[vertex, 2])
    return np.column_stack((points, heights))
