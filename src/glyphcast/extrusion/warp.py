"""Carrying a finished mesh onto a curved surface."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.threads import require_memory, run_all
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.curves.surfaces import Warp
from glyphcast.io.surface import Labeling, Labels
from glyphcast.mesh.deferred import changed, changed_volumes
from glyphcast.mesh.mesh import Mesh

_CHUNK = 32_768  # vertices


def warped(mesh: Mesh, warp: Warp, tolerance: float) -> Mesh:
    """No face strays farther than `tolerance` from where its points should go."""
    warp = warp._replace(curvature=(max(warp.curvature[0], 1e-30), warp.curvature[1]))
    # Depth counts too, since a slanting wall is twisted.
    scale = np.sqrt(np.array((*warp.curvature, max(warp.curvature))) / (8 * tolerance))
    added, faces, parents = _refined(mesh, scale)
    count = len(mesh.vertices)
    vertices, normals = np.empty((2, count + len(added), 3), np.float32)

    def carry(start: int) -> None:
        old, new = (
            slice(start, start + _CHUNK),
            slice(max(start - count, 0), max(start + _CHUNK - count, 0)),
        )
        points = np.concatenate((mesh.vertices[old].T, added[new, :3].T), 1, dtype=np.float64)
        towards = np.concatenate((mesh.normals[old].T, added[new, 3:6].T), 1, dtype=np.float64)
        points, towards = warp.apply(points, towards)
        lengths = np.sqrt((towards * towards).sum(0))
        towards[2, lengths == 0] = lengths[lengths == 0] = 1  # midway between opposite normals
        vertices[old], normals[old] = points.T, (towards / lengths).T

    run_all("Bending", carry, range(0, len(vertices), _CHUNK))
    return replace(
        mesh,
        vertices=vertices,
        normals=normals,
        uvs=np.concatenate((mesh.uvs, added[:, 6:]), dtype=np.float32),
        faces=faces,
        labeling=_InheritedLabels(mesh.labeling, parents),
        shape=None,
        volumes=changed_volumes(mesh.volumes, _Warping(warp, tolerance)),
        one_piece=changed(mesh.one_piece, _Warping(warp, tolerance)),
    )


@dataclass(frozen=True, eq=False)
class _Warping:
    warp: Warp
    tolerance: float

    def __call__(self, mesh: Mesh) -> Mesh:
        return warped(mesh, self.warp, self.tolerance)


@dataclass(frozen=True, eq=False)
class _InheritedLabels:
    """The labels of a mesh's faces, followed by those of the faces that were cut from them."""

    original: Labeling
    parents: Ints

    def labels(self) -> Labels:
        columns = self.original.labels()
        return Labels._make(np.append(column, column[self.parents]) for column in columns)


def _refined(mesh: Mesh, scale: Floats) -> tuple[Floats, np.typing.NDArray[np.uint32], Ints]:
    """Halve each face's longest edge until none is longer than 1, with each axis so scaled.

    Whether and where an edge is cut depends on its ends alone, so the faces on either side of it
    agree without knowing of each other. Gives the new vertices (position, normal, UV), all the
    faces, and the original of each face that was added.
    """

    def lengths(points: NDArray[Any], faces: NDArray[Any]) -> Any:
        """(3, m) Squared, of the edge that leaves each corner."""
        total = 0
        for values, by in zip(points.T, scale.tolist()):
            if by:
                a, b, c = (values * by).take(faces.T)
                total = total + np.array((b - a, c - b, a - c)) ** 2
        return total

    # The first pass only picks out the faces to look at, so float32 serves, with room to spare.
    parents = (lengths(mesh.vertices, mesh.faces).max(0) > 0.9).nonzero()[0]
    first, faces = distinct(mesh.faces[parents].ravel())
    used, faces, slots = mesh.faces[parents].ravel()[first], faces.reshape(-1, 3), parents
    table = np.concatenate(
        [z[used] for z in (mesh.vertices, mesh.normals, mesh.uvs)], 1, dtype=float
    )
    finished, families = [], []
    while len(faces):
        require_memory(400 * (len(faces) + len(table)), SMALLER)
        sides = lengths(table, faces)
        long = sides.max(0) > 1
        finished.append(faces[~long])
        families.append(parents[~long])
        turned = (sides[:, long].argmax(0)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(faces[long], turned, 1).T
        first, middle = distinct(np.minimum(a, b) * len(table) + np.maximum(a, b))
        middle += len(table)
        table = np.concatenate((table, (table[a[first]] + table[b[first]]) / 2))
        faces = np.concatenate((np.array((a, middle, c)).T, np.array((middle, b, c)).T))
        parents = np.tile(parents[long], 2)
    if not finished:
        return table, mesh.faces, parents

    numbers = np.append(used, len(mesh.vertices) + np.arange(len(table) - len(used)))
    children, parents = numbers[np.concatenate(finished)], np.concatenate(families)
    heirs = distinct(parents)[0]  # one child of each takes its parent's place
    extra = np.ones(len(parents), bool)
    extra[heirs] = False
    whole = np.concatenate((mesh.faces, children[extra]), dtype=np.uint32, casting="unsafe")
    whole[slots] = children[heirs]
    return table[len(used) :], whole, parents[extra]
