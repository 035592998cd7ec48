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
_COARSENESS = 0.004  # of a mesh's size, by which a collider may miss it
_AXES = [0, 1, 2], [1, 2, 0], [2, 0, 1]

_cache = Cache(32 * 2**20)


class Bulk(NamedTuple):
    colliders: list[Collider]
    moments: Floats  # (4, 4): the integral over its volume of p pᵀ, for p = (x, y, z, 1)

    @property
    def nbytes(self) -> int:
        return sum(c.vertices.nbytes + c.faces.nbytes for c in self.colliders)


def bulk_of(mesh: Mesh, kind: str) -> Bulk:
    """Return a mesh's colliders and moments. They are cached by the mesh's content."""
    key = hashlib.blake2b(mesh.vertices.tobytes() + mesh.faces.tobytes()).digest()
    return _cache.fetch(kind, [key], lambda _: [_bulk(mesh, kind)])[0]


def _bulk(mesh: Mesh, kind: str) -> Bulk:
    corners = np.zeros((len(mesh.faces), 4, 4))  # of tetrahedra that share the origin
    corners[:, :3, :3], corners[..., 3] = mesh.vertices[mesh.faces], 1
    volumes, sums = np.linalg.det(corners[:, :3, :3]) / 6, corners.sum(1)
    products = corners.swapaxes(1, 2) @ corners + sums[:, :, None] * sums[:, None]
    moments = np.tensordot(volumes, products, 1) / 20
    if not np.ptp(mesh.bounds, axis=0).all() or moments[3, 3] <= 0:
        raise MeshError("a flat or open mesh has no mass and no collider. Give it a depth.")
    slack = _COARSENESS * float(np.ptp(mesh.bounds, axis=0).max())
    if kind == "mesh":
        vertices, faces = mesh.welded()
        return Bulk([Collider("mesh", vertices.astype(float), faces.astype(np.intp))], moments)
    if kind == "box":
        return Bulk([box(mesh.bounds)], moments)
    if kind == "hull":
        coarse = Manifold.hull_points(mesh.vertices.astype(float)).simplify(
            min(slack, np.ptp(mesh.bounds, axis=0).min() / 8)
        )
        return Bulk([_hull("convex", np.array(coarse.to_mesh64().vert_properties))], moments)
    # Prisms run along whichever axis wastes the least: for a letter, its depth.
    solid, sides = as_manifold(mesh), np.ptp(mesh.bounds, axis=0)
    shadows = [solid.transform(np.eye(4)[order]).project() for order in _AXES]
    nth = int(np.argmin([s.area() * sides[order[2]] for s, order in zip(shadows, _AXES)]))
    polygons, back = shadows[nth].simplify(slack).to_polygons(), np.argsort(_AXES[nth])
    points = np.concatenate(polygons)
    prisms = [
        np.column_stack((points[ring * 2], mesh.bounds[:, _AXES[nth][2]].repeat(len(ring))))[
            :, back
        ]
        for ring in _merged(points, triangulate(polygons))
    ]
    return Bulk([_hull("convex", prism) for prism in prisms], moments)


def box(bounds: Floats) -> Collider:
    return _hull("box", boxes.corners(bounds))


def _hull(kind: str, points: Floats) -> Collider:
    hull = Manifold.hull_points(points).to_mesh64()
    return Collider(kind, np.array(hull.vert_properties), np.array(hull.tri_verts, np.intp))


def _merged(points: Floats, triangles: Ints) -> list[list[int]]:
    """Convex polygons, by Hertel and Mehlhorn: drop each diagonal that no corner needs."""
    at = (points @ (1, 1j)).tolist()
    after = {(t[n], t[n - 2]): t[n - 1] for t in np.asarray(triangles).tolist() for n in range(3)}
    before = {(b, c): a for (a, b), c in after.items()}

    def turn(a: int, b: int, c: int) -> float:
        return float(((at[b] - at[a]).conjugate() * (at[c] - at[b])).imag)

    diagonals = [(a, b) for a, b in after if a < b and (b, a) in after]
    for a, b in sorted(diagonals, key=lambda edge: -abs(at[edge[0]] - at[edge[1]])):
        corners = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
        if all(turn(*corner) >= 0 for corner in corners):
            del after[a, b], after[b, a]
            for p, q, r in corners:
                after[p, q], before[q, r] = r, p
    rings = []
    while after:
        ring = list(next(iter(after)))
        while (following := after.pop((ring[-2], ring[-1]), None)) is not None:
            ring.append(following)
        area = sum(turn(ring[0], b, c) for b, c in zip(ring[1:], ring[2:]))
        rings += [ring[:-2]] * bool(area > 1e-7 * np.ptp(points) ** 2)
    return rings
