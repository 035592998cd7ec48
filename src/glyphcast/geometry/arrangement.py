"""The planar arrangement of filled areas: one triangulation that follows all of their edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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
    components,
    cross,
    distinct,
)
from glyphcast.geometry.region import discs_of
from glyphcast.geometry.rings import Rings

_ON_EDGE = 1e-7
"""A corner lies on an edge if it is this near, as a share of the farthest coordinate."""


@dataclass(frozen=True, eq=False, repr=False)
class Arrangement:
    """Each triangle lies wholly inside or wholly outside each area."""

    points: Floats  # (n, 2), whole numbers
    triangles: Ints  # (m, 3), anticlockwise
    neighbours: Ints  # (m, 3), across the edge that leaves each corner; m where there is none
    inside: Bools  # (areas, m)
    cells: Ints  # (m,), the same for triangles that no outline parts
    cell_links: Ints  # (k, 2), cells that share an edge
    outline: Ints  # (3, j): the triangle, corner and neighbour of each edge of a cell
    has_contacts: bool  # whether two outlines touch or cross anywhere

    def sides(self, chosen: Bools) -> tuple[Ints, Ints]:
        """Return the triangle and the corner from which each edge round some whole cells leaves."""
        triangle, corner, beyond = self.outline
        is_side = chosen[triangle] & ~np.append(chosen, False)[beyond]
        return triangle[is_side], corner[is_side]

    def boundary(self, chosen: Bools) -> Ints:
        """Return the (k, 2) edges round the chosen triangles, which lie on their left."""
        triangle, corner = self.sides(chosen)
        tails = self.triangles[triangle, corner]
        heads = self.triangles[triangle, (corner + 1) % 3]
        return np.column_stack((tails, heads))


def arranged(areas: Sequence[Sequence[Floats]]) -> Arrangement:
    """Return the arrangement of areas, each given as polygons to fill by the non-zero rule.

    Points are rounded to whole numbers, and so are the places where edges cross.
    """
    rings = Rings.of(areas)
    rings = rings.with_points(np.round(rings.points) + 0.0)
    segments = np.column_stack((rings.points, rings.points[rings.next]))
    as_drawn = _triangulated(segments)
    found = as_drawn or _triangulated(_snap_rounded(segments))
    assert found, "Snap rounding leaves no two edges that cross."
    points, triangles, neighbours, is_open = found

    # Triangles that no edge parts are one cell, which its largest triangle stands for.
    triangle, corner = is_open.nonzero()
    cell = distinct(components(len(triangles), triangle, neighbours[triangle, corner]))[1]
    a, b, c = as_points(points)[triangles.T]
    by_size = np.lexsort((cross(b - a, c - a), cell))
    is_largest = np.append(np.diff(cell[by_size]) != 0, True)[: len(cell)]
    largest = by_size[is_largest]
    probes = np.asarray(shapely.points(as_pairs((a + b + c)[largest] / 3)))
    rings = rings.only_rings(rings.sizes > 2)
    winding = np.zeros((rings.count, len(largest)), np.int32)
    if len(probes):
        ring, probe = shapely.STRtree(probes).query(discs_of(rings), "contains")
        turns = np.sign(rings.areas[ring]).astype(np.int32)
        np.add.at(winding, (rings.owners[ring], probe), turns)
    triangle, corner = (~is_open).nonzero()
    beyond = neighbours[triangle, corner]
    is_inner = beyond < len(triangles)
    links = np.column_stack((cell[triangle[is_inner]], cell[beyond[is_inner]]))
    links = links[distinct(_keys(links[:, 0], links[:, 1], len(largest)))[0]]
    inside = (winding > 0)[:, cell]
    outline = np.array((triangle, corner, beyond))
    has_contacts = as_drawn is None or len(points) < len(segments)
    return Arrangement(points, triangles, neighbours, inside, cell, links, outline, has_contacts)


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


def _triangulated(
    segments: Points,
) -> tuple[Floats, Ints, Ints, Bools] | None:
    """Return points, triangles, neighbours, and which edges are no segment. None if any cross."""
    ends = segments.ravel()
    first, rank = distinct(ends.real.astype(np.int64) * 2**32 + ends.imag.astype(np.int64))
    points = as_pairs(ends[first])
    tails, heads = rank.reshape(-1, 2).T
    keys = _keys(tails, heads, len(points))[tails != heads]
    keys = keys[distinct(keys)[0]]
    if len(points) < 3:
        return points, np.empty((0, 3), np.intp), np.empty((0, 3), np.intp), np.empty((0, 3), bool)

    mesh: Any = cdt.Triangulation(
        cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.NOT_ALLOWED, 0.0
    )
    try:
        mesh.insert_vertices(points)
        mesh.insert_edges(np.column_stack(np.divmod(keys, len(points))).astype(np.uint32))
    except RuntimeError:
        return None
    if mesh.fixed_edges_count() != len(keys) or mesh.piece_to_originals_count():
        return None  # A point lies on another edge.
    mesh.erase_super_triangle()
    records = np.frombuffer(mesh.triangles_array(copy=False).tobytes(), np.uint32).reshape(-1, 6)
    triangles = records[:, :3].astype(np.intp)
    neighbours = np.minimum(records[:, 3:], len(triangles)).astype(np.intp)
    sides = _keys(triangles, triangles[:, (1, 2, 0)], len(points))
    is_segment = keys.take(keys.searchsorted(sides), mode="clip") == sides
    return points, triangles, neighbours, ~is_segment & (neighbours < len(triangles))


def _keys(tails: Ints, heads: Ints, count: int) -> Ints:
    """Return a number for each edge that does not depend on its direction."""
    keys: Ints = np.minimum(tails, heads) * count + np.maximum(tails, heads)
    return keys


def _snap_rounded(segments: Points) -> Points:
    """Return the segments, cut wherever they meet, with the cuts moved to whole numbers."""
    segments = segments[segments[:, 0] != segments[:, 1]]
    lines = shapely.multilinestrings(as_pairs(segments).reshape(-1, 2, 2))
    pieces = shapely.get_parts(shapely.union_all(lines, grid_size=1.0))
    pairs, piece = shapely.get_coordinates(pieces, return_index=True)
    points = as_points(pairs + 0.0)
    cut: Points = np.column_stack((points[:-1], points[1:]))[piece[:-1] == piece[1:]]
    return cut
