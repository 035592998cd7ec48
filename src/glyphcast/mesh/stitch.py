"""Stitching loose triangles into closed shells, as a slicer does when it opens a file.

The steps are to weld vertices, drop doubled faces, turn flipped faces, fill small holes, and part
shells that share an edge. Each is skipped if the surface does not need it.
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    components,
    distinct,
    ranges,
    rows_of,
    starts_of,
)
from glyphcast.geometry.spanning import spanning_triangles
from glyphcast.io.surface import distinct_rows
from glyphcast.mesh.edges import Edges, area_vectors, following

_WELD_DISTANCES = (1e-6, 1e-5, 1e-4, 4e-4)  # shares of the model's size
_SAME_ANGLE = 1e-4  # radians within which faces on one edge lie against each other


class Stitched(NamedTuple):
    """Closed shells, in which every edge has two faces that run along it in opposite ways."""

    vertices: Floats  # (n, 3)
    faces: Ints  # (m, 3)
    material_ids: Ints  # (m,)
    holes: Ints  # (m,) the number of the open hole that each face fills, or -1


class _Faces:
    """Triangles under repair, each with its material, and with their edges."""

    def __init__(self, corners: Ints, material_ids: Ints) -> None:
        a, b, c = corners.T
        proper = (a != b) & (b != c) & (c != a)
        self.corners, self.material_ids = corners[proper], material_ids[proper]
        self.edges = Edges(self.corners)


def stitched(vertices: Floats, corners: Ints, material_ids: Ints) -> Stitched:
    """Return the triangles as closed shells, which may still overlap, or be inside out."""
    singles = vertices.astype(np.float32)
    # A file whose faces share vertices may already say, better than positions can, what is joined.
    faces = _Faces(corners, material_ids) if len(vertices) < 2 * len(corners) else None
    if faces is None or not faces.edges.is_manifold:
        first, rank = distinct_rows(singles)
        vertices = vertices[first]
        faces = _Faces(rank[corners], material_ids)
    if faces.edges.is_manifold:
        no_holes = np.full(len(faces.corners), -1)
        return Stitched(vertices, faces.corners, faces.material_ids, no_holes)

    faces = _welded(vertices, faces)
    faces = _without_doubles(faces)
    faces = _oriented(vertices, faces)
    faces, holes = _filled(vertices, faces)
    vertices, corners = _parted(vertices, faces)
    return Stitched(vertices, corners, faces.material_ids, holes)


def _welded(vertices: Floats, faces: _Faces) -> _Faces:
    """Close cracks, by merging the vertices on them over ever longer distances."""
    size = float(np.ptp(vertices, axis=0).max())
    rounding = float(np.abs(vertices).max()) * 2**-21
    for share in _WELD_DISTANCES:
        edges = faces.edges
        loose = edges.half_edges(edges.uses % 2 == 1)
        if not len(loose):
            break
        on_crack = np.zeros(len(vertices), bool)
        on_crack[edges.tails[loose]] = on_crack[edges.heads[loose]] = True
        chosen = np.flatnonzero(on_crack)
        merged = np.arange(len(vertices))
        merged[chosen] = chosen[_clusters(vertices[chosen], max(share * size, rounding))]
        if (merged[chosen] != chosen).any():
            faces = _Faces(merged[faces.corners], faces.material_ids)
    return faces


def _clusters(points: Floats, distance: float) -> Ints:
    """Return, for each point, the first of those that lie within about this distance of it.

    Two near points can be parted by only one of four shifted grids along each of three axes, so
    they share a cell in at least one grid.
    """
    in_cells = (points - points.min(0)) / (4 * distance)
    leaders = []
    for shift in (0, 0.25, 0.5, 0.75):
        x, y, z = (in_cells + shift).astype(np.intp).T
        first, rank = distinct(x << 42 | y << 21 | z)
        leaders.append(first[rank])
    return components(len(points), np.tile(np.arange(len(points)), 4), np.concatenate(leaders))


def _without_doubles(faces: _Faces) -> _Faces:
    """Resolve faces that have the same three corners, in the way that leaves fewest edges open.

    Two that face each other are the wall between two shells, and both go. Otherwise one is a copy.
    """
    if faces.edges.uses.max(initial=0) <= 2:
        return faces
    low, middle, high = np.sort(faces.corners, 1).T
    first, group = distinct(distinct(low << 32 | middle)[1] << 32 | high)
    if len(first) == len(group):
        return faces
    turns = np.where(faces.edges.rising.reshape(-1, 3).sum(1) == 2, 1, -1)
    balance = np.bincount(group, turns)
    agreeing = np.flatnonzero(turns * balance[group] > 0)
    unopposed = agreeing[distinct(group[agreeing])[0]]
    choices = [_Faces(faces.corners[kept], faces.material_ids[kept]) for kept in (unopposed, first)]
    choices = [choice for choice in choices if len(choice.corners)]
    return min([*choices, faces], key=lambda choice: choice.edges.odd_count)


def _oriented(vertices: Floats, faces: _Faces) -> _Faces:
    """Turn the faces of each connected patch the way that most of its area is turned."""
    one, other = faces.edges.pairs()
    clashes = faces.edges.rising[one] == faces.edges.rising[other]
    if not clashes.any():
        return faces
    # Each face has two sides, 2f and 2f + 1. The sides that continue each other form a sheet.
    front, neighbour = one // 3 * 2, other // 3 * 2 + clashes
    sheets = components(
        2 * len(faces.corners), np.append(front, front ^ 1), np.append(neighbour, neighbour ^ 1)
    )
    fronts, backs = sheets[::2], sheets[1::2]
    areas = np.linalg.norm(area_vectors(vertices, faces.corners), axis=1)
    votes = np.bincount(fronts, areas, len(sheets))
    flipped = (votes[fronts] < votes[backs]) | ((votes[fronts] == votes[backs]) & (fronts > backs))
    corners = np.where(flipped[:, None], faces.corners[:, ::-1], faces.corners)
    return _Faces(corners, faces.material_ids)


def _filled(vertices: Floats, faces: _Faces) -> tuple[_Faces, Ints]:
    """Span every loop of unpartnered edges. Also return `Stitched.holes`."""
    holes = [np.full(len(faces.corners), -1)]
    tails, heads, bare = faces.edges.rim()
    if not len(tails):
        return faces, holes[0]
    is_open = np.zeros(len(vertices), bool)
    is_open[tails[bare]] = True
    material_at = np.zeros(len(vertices), np.intp)
    material_at[faces.corners] = faces.material_ids[:, None]
    patches = []
    for number, loop in enumerate(_loops(heads, tails)):
        patch = loop[None] if len(loop) == 3 else loop[spanning_triangles(vertices[loop])]
        patches.append(patch)
        # A loop with no bare edge is the rim of a single wall between two shells, and no hole.
        holes.append(np.full(len(patch), number if is_open[loop].any() else -1))
    added = np.concatenate(patches)
    material_ids = np.append(faces.material_ids, material_at[added[:, 0]])
    return _Faces(np.concatenate((faces.corners, added)), material_ids), np.concatenate(holes)


def _loops(tails: Ints, heads: Ints) -> list[Ints]:
    """Chain edges into loops of vertices, none of which passes a vertex twice."""
    ways_out: dict[int, list[int]] = {}
    for tail, head in zip(tails.tolist(), heads.tolist()):
        ways_out.setdefault(tail, []).append(head)
    loops = []
    for start in ways_out:
        path, places = [start], {start: 0}
        while ways_out[path[-1]]:
            vertex = ways_out[path[-1]].pop()
            if vertex not in places:
                places[vertex] = len(path)
                path.append(vertex)
                continue
            loops.append(np.array(path[places[vertex] :]))
            while path[-1] != vertex:
                del places[path.pop()]
    return loops


def _parted(vertices: Floats, faces: _Faces) -> tuple[Floats, Ints]:
    """Give each fan of faces round a vertex its own copy of it, so that each edge has two faces."""
    edges = faces.edges
    if (edges.uses == 2).all():
        return vertices, faces.corners
    plain_one, plain_other = edges.pairs()
    patches = components(len(faces.corners), plain_one // 3, plain_other // 3)
    rising, falling = _partners(vertices, edges, patches)

    def fans() -> Ints:
        one, other = np.append(plain_one, rising), np.append(plain_other, falling)
        links = np.append(one, other), np.append(following(other), following(one))
        return components(len(edges.tails), *links)

    # Where a shell touches itself along one edge, both pairs of faces still end at the same two
    # vertices. They come apart if the faces change partners.
    fan = fans()
    first, rank = distinct(fan[rising] << 32 | fan[falling])
    repeated = np.flatnonzero(first[rank] != np.arange(len(rank)))
    repeated = repeated[distinct(rank[repeated])[0]]
    if len(repeated):
        originals = first[rank[repeated]]
        falling[repeated], falling[originals] = falling[originals], falling[repeated]
        fan = fans()
    first, corners = distinct(fan)
    return vertices[edges.tails[first]], corners.reshape(-1, 3)


def _partners(vertices: Floats, edges: Edges, patches: Ints) -> tuple[Ints, Ints]:
    """Pair the rising and falling half-edges of each edge that has more than two faces.

    Going round such an edge, a falling face leads into a solid, and a rising one out of it. They
    are matched like brackets, but first within each patch, whose faces are known to be one shell's.
    """
    crowded = edges.uses > 2
    half_edges, sizes = edges.half_edges(crowded), edges.uses[crowded]
    edge, rises = rows_of(sizes), edges.rising[half_edges]
    tails, heads = vertices[edges.tails[half_edges]], vertices[edges.heads[half_edges]]
    axes = _unit(np.where(rises[:, None], heads - tails, tails - heads))
    wings = vertices[edges.tails[following(half_edges, 2)]] - tails
    wings = _unit(wings - axes * (wings * axes).sum(1)[:, None])
    zero = wings[starts_of(sizes)[edge]]
    angles = np.arctan2((np.cross(zero, wings) * axes).sum(1), (zero * wings).sum(1))
    # Two faces that lie against each other become partners, which joins the solids behind them.
    angles = (angles + np.where(rises, _SAME_ANGLE, -_SAME_ANGLE)) % (2 * np.pi)

    group = distinct(edge << 32 | patches[half_edges // 3])[1]
    is_balanced = np.bincount(group, np.where(rises, 1, -1)) == 0
    group = distinct(np.where(is_balanced[group], group, -1 - edge))[1]
    order = np.lexsort((angles, group))
    closing, opening = _matched_brackets(~rises[order], np.bincount(group))
    return half_edges[order[closing]], half_edges[order[opening]]


def _matched_brackets(opens: Bools, sizes: Ints) -> tuple[Ints, Ints]:
    """Return each closing bracket and its opening one, in balanced rings stored end to end."""
    ring = rows_of(sizes)
    depths = np.where(opens, 1, -1).cumsum() + ~opens
    order = np.lexsort((depths, ring))
    # At one depth of one ring, the two kinds alternate.
    level = distinct(ring[order] << 32 | (depths[order] - depths.min()))[1]
    counts = np.bincount(level)
    successors = ranges(starts_of(counts) + 1, counts)
    successors[counts.cumsum() - 1] = starts_of(counts)
    opening = np.flatnonzero(opens[order])
    return order[successors[opening]], order[opening]


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))
