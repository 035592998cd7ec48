"""The planar arrangement of filled areas: one triangulation that follows all of their edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pythoncdt as cdt
import shapely

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    as_pairs,
    as_points,
    batches,
    components,
    cross,
    distinct,
    ranges,
    rows_of,
)
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import library_edges

_ON_EDGE = 1e-7
"""A corner lies on an edge if it is this near, as a share of the farthest coordinate."""

_FRAME = 3  # The corners of the triangle that encloses all the others are the first points.
_MOST_CROSSINGS = 1_000_000  # of rays and edges, which are worked out at once


class Borders(NamedTuple):
    """The edges of all the outlines, each once in either direction."""

    tails: Ints
    heads: Ints
    left: Ints  # the cell on that side
    right: Ints


@dataclass(frozen=True, eq=False, repr=False)
class Arrangement:
    """Triangles that no outline parts make a *cell*, which is wholly in or out of each area.

    One cell surrounds all the areas, so every border has a cell on both sides.
    """

    points: Points  # (n,). Those on a border are whole numbers.
    triangles: Ints  # (m, 3), anticlockwise
    cells: Ints  # (m,), that of each triangle
    borders: Borders
    inside: Bools  # (areas, cells)
    has_contacts: bool  # whether two outlines touch or cross anywhere

    @property
    def bounds(self) -> Floats:
        """(2, 2) The lowest and the highest corner of all the areas."""
        x, y = self.points.real[_FRAME:], self.points.imag[_FRAME:]
        return np.array([[x.min(), y.min()], [x.max(), y.max()]])

    def borders_of(self, chosen: Bools) -> Ints:
        """Return the borders round the chosen cells, which lie on their left."""
        return (chosen[self.borders.left] > chosen[self.borders.right]).nonzero()[0]

    def points_of(self, chosen: Bools) -> Bools:
        """Return which points are in the chosen cells, or on their edge."""
        is_touched = np.zeros(len(self.points), bool)
        is_touched[self.borders.tails[chosen[self.borders.left]]] = True
        return is_touched


class _Triangulation(NamedTuple):
    points: Points
    triangles: Ints  # (m, 3)
    edges: Borders  # every inner edge once, with triangles in place of cells
    is_segment: Bools  # whether each of those edges was asked for


def arranged(rings: Rings) -> Arrangement:
    """Return the arrangement of areas, each of which is the fill of one shape's rings.

    Points are rounded to whole numbers, and so are the places where edges cross.
    """
    rings = rings.with_points(as_points(np.rint(as_pairs(rings.points)) + 0.0))
    as_drawn = _triangulated(rings.points, np.arange(len(rings.points)), rings.next)
    found = as_drawn or _triangulated(*_snap_rounded(rings))
    assert found, "Snap rounding leaves no two edges that cross."
    points, triangles, edges, is_segment = found

    is_open = ~is_segment
    roots = components(len(triangles), edges.left[is_open], edges.right[is_open])
    cells = ((roots == np.arange(len(roots))).cumsum() - 1)[roots]
    segments = is_segment.nonzero()[0]
    tails, heads = edges.tails[segments], edges.heads[segments]
    left, right = cells[edges.left[segments]], cells[edges.right[segments]]
    both_ways = ((tails, heads), (heads, tails), (left, right), (right, left))
    borders = Borders(*map(np.concatenate, both_ways))

    inside = _winding_numbers(rings, _inner_points(points, triangles, cells)) > 0
    has_contacts = as_drawn is None or len(points) - _FRAME < len(rings.points)
    return Arrangement(points, triangles, cells, borders, inside, has_contacts)


def _inner_points(points: Points, triangles: Ints, cells: Ints) -> Points:
    """Return a point well inside each cell: the centroid of its largest triangle."""
    a, b, c = points.take(triangles.T)
    sizes = cross(b - a, c - a)
    greatest = np.full(cells.max() + 1, -np.inf)
    np.maximum.at(greatest, cells, sizes)
    largest = (sizes == greatest[cells]).nonzero()[0]
    centroids = np.empty(len(greatest), complex)
    centroids[cells[largest]] = (a[largest] + b[largest] + c[largest]) / 3
    return centroids


def _winding_numbers(rings: Rings, probes: Points) -> Ints:
    """Return, as (shapes, probes), how often each shape's rings run round each probe.

    That is the signed count of the edges that a ray upward from the probe crosses.
    """
    tails, runs = rings.points, rings.edges
    if tails.imag.max() - tails.imag.min() > tails.real.max() - tails.real.min():
        # Turned on its side, a column of text gives each ray only one letter to cross.
        tails, runs, probes = tails * 1j, runs * 1j, probes * 1j
    order = probes.real.argsort()
    at_tail = probes.real[order].searchsorted(tails.real)
    at_head = at_tail[rings.next]
    firsts, counts = np.minimum(at_tail, at_head), np.abs(at_head - at_tail)

    winding = np.zeros((rings.count, len(probes)), np.intp)
    for batch in batches(counts, _MOST_CROSSINGS):
        edge = rows_of(counts[batch]) + batch.start
        probe = order[ranges(firsts[batch], counts[batch])]
        run = runs[edge]
        is_above = cross(run, probes[probe] - tails[edge]) * run.real < 0
        turns = np.where(run.real < 0, 1, -1) * is_above
        np.add.at(winding, (rings.point_owners[edge], probe), turns)
    return winding


def noded(areas: Sequence[Sequence[Floats]]) -> list[list[Floats]]:
    """Return areas that abut, with each corner that lies on another's edge put into that edge.

    They then share the ends of every border, so that rounding cannot open a crack along it.
    """
    rings = Rings.of(areas)
    tails, heads = rings.points, rings.points[rings.next]
    reach = _ON_EDGE * np.abs(tails).max()
    edges = shapely.linestrings(as_pairs(np.column_stack((tails, heads)).ravel()).reshape(-1, 2, 2))
    corners = shapely.STRtree(np.asarray(shapely.points(as_pairs(tails))))
    edge, corner = corners.query(edges)
    is_foreign = rings.point_owners[edge] != rings.point_owners[corner]
    edge, corner = edge[is_foreign], corner[is_foreign]
    run, offset = rings.edges[edge], tails[corner] - tails[edge]
    is_between = (np.abs(offset) > reach) & (np.abs(offset - run) > reach)
    is_on = is_between & (np.abs(cross(run, offset)) < reach * np.abs(run))
    order = np.lexsort((np.abs(offset[is_on]), edge[is_on]))
    edge, corner = edge[is_on][order], corner[is_on][order]

    points = as_pairs(np.insert(tails, edge + 1, tails[corner]))
    starts = rings.starts + edge.searchsorted(rings.starts)
    polygons = iter(np.split(points, starts[1:]))
    return [[next(polygons) for _ in area] for area in areas]


def _triangulated(corners: Points, tails: Ints, heads: Ints) -> _Triangulation | None:
    """Return triangles that have the segments between these corners as edges, unless any cross."""
    first, rank = distinct(corners.real.astype(np.int64) * 2**32 + corners.imag.astype(np.int64))
    tails, heads = rank[tails], rank[heads]
    keys = (np.minimum(tails, heads) << 32 | np.maximum(tails, heads))[tails != heads]
    keys.sort()
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    keys = keys[is_new]
    segments = np.empty((len(keys), 2), np.uint32)
    segments[:, 0], segments[:, 1] = keys >> 32, keys & 0xFFFFFFFF

    mesh: Any = cdt.Triangulation(
        cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.NOT_ALLOWED, 0.0
    )
    try:
        mesh.insert_vertices(as_pairs(corners[first]))
        mesh.insert_edges(library_edges(segments))
    except RuntimeError:
        return None
    if mesh.fixed_edges_count() != len(keys) or mesh.piece_to_originals_count():
        return None  # A point lies on another edge.

    points = mesh.vertices_array().view(np.complex128)
    # A record holds a triangle's corners, then its neighbour across the edge that leaves each.
    records = mesh.triangles_array().view(np.uint32).reshape(-1, 6)
    triangles = records[:, :3].astype(np.intp)
    tails, heads = triangles.ravel(), triangles.take((1, 2, 0), 1).ravel()
    sides = ((tails < heads) & (heads >= _FRAME)).nonzero()[0]
    beyond = records[:, 3:].ravel()[sides].astype(np.intp)
    edges = Borders(tails[sides], heads[sides], sides // 3, beyond)
    wanted = (edges.tails - _FRAME) << 32 | (edges.heads - _FRAME)
    is_segment = np.append(keys, 0)[keys.searchsorted(wanted)] == wanted
    return _Triangulation(points, triangles, edges, is_segment)


def _snap_rounded(rings: Rings) -> tuple[Points, Ints, Ints]:
    """Return the corners, tails and heads of the edges, cut at whole numbers wherever they meet."""
    segments = np.column_stack((rings.points, rings.points[rings.next]))[rings.edges != 0]
    lines = shapely.multilinestrings(as_pairs(segments).reshape(-1, 2, 2))
    pieces = shapely.get_parts(shapely.union_all(lines, grid_size=1.0))
    pairs, piece = shapely.get_coordinates(pieces, return_index=True)
    tails = (piece[:-1] == piece[1:]).nonzero()[0]
    return as_points(pairs + 0.0), tails, tails + 1
