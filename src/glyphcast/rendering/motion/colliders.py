"""A mesh's colliders and its spread of mass."""

import hashlib
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold, triangulate

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.cache import Cache
from glyphcast.core.errors import MeshError
from glyphcast.core.kinds import Choice
from glyphcast.core.options import Option
from glyphcast.geometry import boxes
from glyphcast.io.records import Collider
from glyphcast.mesh.booleans import as_manifold
from glyphcast.mesh.mesh import Mesh

COLLIDER = Option(
    Choice("hull", "box", "pieces", "mesh"),
    "A convex hull a glyph, a box, convex pieces that keep holes open, or the mesh itself.",
    "hull",
)
COARSENESS = 0.004  # of a mesh's size, by which a collider may miss it
_AXIS_ORDERS = [0, 1, 2], [1, 2, 0], [2, 0, 1]  # each with another axis last

_cache = Cache(32 * 2**20)


class Bulk(NamedTuple):
    """What a physics engine needs to know of a mesh."""

    colliders: list[Collider]
    moments: Floats
    """The (4, 4) integral of p pᵀ over its volume, for p = (x, y, z, 1). It ends in the volume."""

    @property
    def nbytes(self) -> int:
        """The memory that it takes up in the cache."""
        return sum(c.vertices.nbytes + c.faces.nbytes for c in self.colliders)


def bulk_of(mesh: Mesh, kind: str) -> Bulk:
    """Return a mesh's colliders and moments. They are cached by the mesh's content."""
    key = hashlib.blake2b(mesh.vertices.tobytes() + mesh.faces.tobytes()).digest()
    return _cache.fetch(kind, [key], lambda _: [_bulk(mesh, kind)])[0]


def box(bounds: Floats) -> Collider:
    """Return the collider that fills a (2, 3) box."""
    return _hull("box", boxes.corners(bounds))


def _bulk(mesh: Mesh, kind: str) -> Bulk:
    moments = _moments(mesh)
    sides, volume = np.ptp(mesh.bounds, axis=0), moments[3, 3]
    if not sides.all() or volume <= 0:
        raise MeshError("a flat or open mesh has no mass and no collider. Give it a depth.")
    tolerance = COARSENESS * float(sides.max())
    if kind == "mesh":
        vertices, faces = mesh.welded()
        colliders = [Collider("mesh", vertices.astype(float), faces.astype(np.intp))]
    elif kind == "box":
        colliders = [box(mesh.bounds)]
    elif kind == "hull":
        colliders = [_coarse_hull(mesh, min(tolerance, sides.min() / 8))]
    else:
        colliders = _convex_prisms(mesh, tolerance)
    return Bulk(colliders, moments)


def _moments(mesh: Mesh) -> Floats:
    """Return `Bulk.moments`, summed over the tetrahedra that the faces make with the origin.

    For one with the corners c, the integral is volume * (Σ c cᵀ + (Σ c)(Σ c)ᵀ) / 20.
    """
    corners = np.zeros((len(mesh.faces), 4, 4))
    corners[:, :3, :3] = mesh.vertices[mesh.faces]
    corners[..., 3] = 1
    signed_volumes = np.linalg.det(corners[:, :3, :3]) / 6
    sums = corners.sum(1)
    products = corners.swapaxes(1, 2) @ corners + sums[:, :, None] * sums[:, None]
    return np.asarray(np.tensordot(signed_volumes, products, 1) / 20)


def _hull(kind: str, points: Floats) -> Collider:
    hull = Manifold.hull_points(points).to_mesh64()
    return Collider(kind, np.array(hull.vert_properties), np.array(hull.tri_verts, np.intp))


def _coarse_hull(mesh: Mesh, tolerance: float) -> Collider:
    """Return a convex hull of few vertices. Simplifying may dent it, so it is hulled again."""
    simplified = Manifold.hull_points(mesh.vertices.astype(float)).simplify(tolerance)
    return _hull("convex", np.array(simplified.to_mesh64().vert_properties))


def _convex_prisms(mesh: Mesh, tolerance: float) -> list[Collider]:
    """Return convex prisms that together have the mesh's silhouette, with its holes open.

    They run along whichever axis wastes the least volume. For a letter, that is its depth.
    """
    solid, sides = as_manifold(mesh), np.ptp(mesh.bounds, axis=0)
    silhouettes = [solid.transform(np.eye(4)[order]).project() for order in _AXIS_ORDERS]
    volumes = [each.area() * sides[order[2]] for each, order in zip(silhouettes, _AXIS_ORDERS)]
    best = int(np.argmin(volumes))
    order = _AXIS_ORDERS[best]
    ends = mesh.bounds[:, order[2]]

    polygons = silhouettes[best].simplify(tolerance).to_polygons()
    points = np.concatenate(polygons)
    prisms = []
    for ring in _convex_polygons(points, triangulate(polygons)):
        corners = np.empty((2 * len(ring), 3))
        corners[:, order[:2]] = np.tile(points[ring], (2, 1))
        corners[:, order[2]] = ends.repeat(len(ring))
        prisms.append(_hull("convex", corners))
    return prisms


def _convex_polygons(points: Floats, triangles: Ints) -> list[list[int]]:
    """Return the triangles merged into convex polygons, each a list of indices into `points`.

    This is the Hertel-Mehlhorn algorithm. From the longest diagonal to the shortest, it removes
    each one without which both of its ends are still convex corners.
    """
    places = (points @ (1, 1j)).tolist()  # as complex numbers
    # For each directed edge, these give the next vertex round its polygon, and the one before.
    after: dict[tuple[int, int], int] = {}
    for a, b, c in np.asarray(triangles).tolist():
        after[a, b], after[b, c], after[c, a] = c, a, b
    before = {(b, c): a for (a, b), c in after.items()}

    def left_turn(a: int, b: int, c: int) -> float:
        """Return twice the signed area of a triangle, which is positive if it turns left."""
        first, second = places[b] - places[a], places[c] - places[b]
        return float((first.conjugate() * second).imag)

    diagonals = [(a, b) for a, b in after if a < b and (b, a) in after]
    diagonals.sort(key=lambda edge: -abs(places[edge[0]] - places[edge[1]]))
    for a, b in diagonals:
        merged_corners = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
        if all(left_turn(*corner) >= 0 for corner in merged_corners):
            del after[a, b], after[b, a]
            for previous, vertex, following in merged_corners:
                after[previous, vertex] = following
                before[vertex, following] = previous

    least_area = 1e-7 * np.ptp(points) ** 2  # A sliver would have no hull.
    polygons = []
    while after:
        walk = list(next(iter(after)))
        while (walk[-2], walk[-1]) in after:
            walk.append(after.pop((walk[-2], walk[-1])))
        area = sum(left_turn(walk[0], b, c) for b, c in zip(walk[1:], walk[2:]))
        if area > least_area:
            polygons.append(walk[:-2])  # The walk ends on its first edge again.
    return polygons
