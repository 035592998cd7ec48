"""Triangles that tile the inside of rings, and the test that a triangle is safe to keep."""

from typing import Any

import numpy as np
import pythoncdt as cdt

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_pairs, cross, rows_of, starts_of
from glyphcast.geometry.rings import Rings

_APART = 0.99  # grid units along an axis: closer points may become one in float32

_ANY_ORDER = cdt.VertexInsertionOrder.AUTO
_NO_CROSSING = cdt.IntersectingConstraintEdges.NOT_ALLOWED
_RECORD_BYTES = 24
_FRAME_CORNERS = 3  # The library numbers these before the points that it is given.
_NO_POINT = np.array([-2])  # what follows a corner of the frame, in no ring
_NEXT, _PREVIOUS = np.array([[1, 2, 0], [2, 0, 1]])  # of each corner, round its triangle


def triangulate(rings: Rings) -> tuple[Ints, Bools]:
    """Return the (m, 3) constrained Delaunay triangles of the shapes, and which shapes failed.

    A shape fails, and has no triangles, unless it is a region. That is proved, not assumed: its
    triangles are anticlockwise, and the edges of its rings are exactly their boundary.
    """
    corners, neighbours, owners = _whole_planes(rings)
    # Side k of a triangle runs from corner k to the next, and has neighbour k across it.
    after = np.concatenate((rings.next, _NO_POINT)).take(corners)
    is_ring = after == corners[_NEXT]
    is_inside = _inside(is_ring.any(0), (after == corners[_PREVIOUS]).any(0), neighbours)

    kept = is_inside.nonzero()[0]
    owners, is_ring = owners.take(kept), is_ring.take(kept, 1)
    is_boundary = ~is_inside.take(neighbours.take(kept, 1))
    starts = rings.shape_starts
    failed = np.bincount(owners, is_ring.sum(0), rings.count) != starts[1:] - starts[:-1]
    failed[owners[(is_boundary != is_ring).any(0)]] = True
    return corners.take(kept[~failed.take(owners)], 1).T, failed


def _whole_planes(rings: Rings) -> tuple[Ints, Ints, Ints]:
    """Return the (3, m) corners and neighbours of the triangles in and round each shape.

    The third array has each one's shape. A corner of the frame round a shape is -1, and so is the
    lack of a neighbour.
    """
    pairs, starts = as_pairs(rings.points), rings.shape_starts
    firsts = starts.take(rings.point_owners)
    edges = np.empty((len(pairs), 2), np.uint32)
    edges[:, 0] = np.arange(len(pairs)) - firsts
    edges[:, 1] = rings.next - firsts

    cuts = starts.tolist()
    found = [_records(_constrained(pairs[a:b], edges[a:b])) for a, b in zip(cuts, cuts[1:])]
    counts = np.array([len(records) // _RECORD_BYTES for records in found], np.intp)
    table = np.frombuffer(b"".join(found), np.int32).reshape(-1, 6).T
    corners, neighbours = np.empty((2, 3, table.shape[1]), np.intp)
    np.add(table[:3], (starts[:-1] - _FRAME_CORNERS).repeat(counts), out=corners)
    np.add(table[3:], starts_of(counts).repeat(counts), out=neighbours)
    corners[table[:3] < _FRAME_CORNERS] = -1
    neighbours[table[3:] < 0] = -1
    return corners, neighbours, rows_of(counts)


def _inside(is_left: Bools, is_right: Bools, neighbours: Ints) -> Bools:
    """Return which triangles are filled, from those that lie on the left or right of a ring's edge.

    One that has no such edge is as its neighbours are. A last entry of False stands for no
    triangle. The library can find this too, but takes half as long again as to triangulate.
    """
    is_inside = np.concatenate((is_left, [False]))
    waiting = (~(is_left | is_right)).nonzero()[0]
    while True:
        is_reached = is_inside.take(neighbours.take(waiting, 1)).any(0)
        if not is_reached.any():
            return is_inside
        is_inside[waiting[is_reached]] = True
        waiting = waiting[~is_reached]


def delaunay(points: Floats, edges: Ints) -> Ints:
    """Return the (m, 3) triangles inside closed chains of (k, 2) edges, by the even-odd rule.

    There are none if edges cross.
    """
    mesh = _constrained(np.ascontiguousarray(points), edges)
    if mesh:
        mesh.erase_outer_triangles_and_holes()
    return np.frombuffer(_records(mesh), np.uint32).reshape(-1, 6)[:, :3].astype(np.intp)


def library_edges(edges: Any) -> Any:
    """Return (k, 2) edges as the library takes them: as C's `unsigned int`.

    On Windows `np.uint32` is `unsigned long`, which it refuses, though the two are of one size.
    """
    return np.ascontiguousarray(edges, np.uint32).view(np.uintc)


def _constrained(points: Any, edges: Any) -> cdt.Triangulation | None:
    """Return the triangulation of a frame round the points, or None if there can be none."""
    if not len(points):
        return None
    mesh = cdt.Triangulation(_ANY_ORDER, _NO_CROSSING, 0.0)
    try:
        mesh.insert_vertices(points)
        mesh.insert_edges(library_edges(edges))
    except RuntimeError:  # repeated points, or edges that cross
        return None
    return mesh


def _records(mesh: cdt.Triangulation | None) -> bytes:
    """Return each triangle's three corners, and then its three neighbours, as 32-bit integers."""
    return mesh.triangles_array(copy=False).tobytes() if mesh else b""


def by_shape(parts: list[Ints], rings: Rings) -> Ints:
    """Return several (3, m) arrays of triangles as one (m, 3), in the order of their shapes."""
    if len(parts) == 1:
        return parts[0].T
    corners = np.concatenate(parts, 1)
    order = rings.point_owners.take(corners[0]).argsort(kind="stable")
    triangles: Ints = corners.take(order, 1).T
    return triangles


def sliver_corners(rings: Rings, triangles: Ints, sliver: float) -> Ints:
    """Return the corners of those of the (m, 3) triangles that are thinner than `sliver`."""
    return triangles.T.compress(widths(*rings.points.take(triangles.T)) < sliver, 1)


def widths(a: Points, b: Points, c: Points) -> Floats:
    """Return each triangle's least altitude: negative if clockwise, 0 if two corners may merge."""
    sides = np.array((b - a, c - b, a - c))
    extents = np.maximum(np.abs(sides.real), np.abs(sides.imag))
    # The longest extent along an axis stands for the longest side, to within √2.
    altitudes: Floats = cross(sides[0], sides[1]) / np.maximum(extents.max(0), _APART)
    altitudes[extents.min(0) < _APART] = 0
    return altitudes
