"""Triangles that tile the inside of rings, and the test that a triangle is safe to keep."""

from typing import Any

import numpy as np
import pythoncdt as cdt

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_pairs, cross
from glyphcast.geometry.rings import Rings

_APART = 0.99  # grid units along an axis: closer points may become one in float32


def triangulate(rings: Rings, shapes: Ints) -> tuple[Ints, Bools]:
    """Return the (m, 3) constrained Delaunay triangles of these shapes, and which ones failed.

    A shape fails, and has no triangles, unless it is a region. That is proved, not assumed: each
    edge of its rings must be an edge of an anticlockwise triangle.
    """
    pairs = as_pairs(rings.points)
    starts = rings.shape_starts
    edges = np.empty((len(pairs), 2), np.uint32)
    edges[:, 0] = np.arange(len(pairs))
    edges[:, 1] = rings.next
    edges -= starts[rings.point_owners, None].astype(np.uint32)

    first, last = starts[shapes], starts[shapes + 1]
    found = [_delaunay(pairs[a:b], edges[a:b]) for a, b in zip(first.tolist(), last.tolist())]
    # A record holds a triangle's three corners, then its three neighbours.
    counts = np.array([len(records) // 24 for records in found], np.intp)
    corners = np.frombuffer(b"".join(found), np.uint32).reshape(-1, 6)[:, :3]
    triangles = corners + first.repeat(counts)[:, None]

    a, b, c = triangles.T
    after = rings.next
    on_ring = (after[a] == b).astype(np.intp) + (after[b] == c) + (after[c] == a)
    nth = np.arange(len(shapes)).repeat(counts)
    failed = np.bincount(nth, on_ring, len(shapes)) != last - first
    return (triangles[~failed[nth]] if failed.any() else triangles), failed


def delaunay(points: Floats, edges: Ints) -> Ints:
    """Return the (m, 3) triangles inside closed chains of (k, 2) edges, by the even-odd rule.

    There are none if edges cross.
    """
    records = _delaunay(np.ascontiguousarray(points), np.ascontiguousarray(edges, np.uint32))
    return np.frombuffer(records, np.uint32).reshape(-1, 6)[:, :3].astype(np.intp)


def _delaunay(points: Any, edges: Any) -> bytes:
    if not len(points):
        return b""
    mesh = cdt.Triangulation(
        cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.NOT_ALLOWED, 0.0
    )
    try:
        mesh.insert_vertices(points)
        mesh.insert_edges(edges)
    except RuntimeError:  # repeated points, or edges that cross
        return b""
    mesh.erase_outer_triangles_and_holes()
    return mesh.triangles_array(copy=False).tobytes()


def widths(a: Points, b: Points, c: Points) -> Floats:
    """Return each triangle's least altitude: negative if clockwise, 0 if two corners may merge."""
    sides = np.array((b - a, c - b, a - c))
    extents = np.maximum(np.abs(sides.real), np.abs(sides.imag))
    # The longest extent along an axis stands for the longest side, to within √2.
    altitudes: Floats = cross(sides[0], sides[1]) / np.maximum(extents.max(0), _APART)
    altitudes[extents.min(0) < _APART] = 0
    return altitudes
