"""Carrying a finished mesh onto a curved surface."""

from dataclasses import dataclass, replace

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.threads import run_all
from glyphcast.extrusion.curves.refining import Refinement, Runs, refined
from glyphcast.extrusion.curves.surfaces import Warp
from glyphcast.io.surface import Labeling, Labels
from glyphcast.mesh.deferred import changed, changed_volumes
from glyphcast.mesh.mesh import Mesh

_CHUNK = 16_384  # vertices, which with their scratch stay in the processor's cache


def warped(mesh: Mesh, warp: Warp, tolerance: float, runs: Runs | None = None) -> Mesh:
    """Return the mesh on the surface, with no face over `tolerance` from where it should be.

    `runs` tells which of its faces repeat. That saves time, and changes no result.
    """
    runs = runs or Runs(np.zeros(1, np.intp), np.array([len(mesh.faces)]))
    # A chord of length c strays from a curve by curvature * c ** 2 / 8. Depth counts too, since a
    # slanting wall is twisted.
    curvatures = np.array((*warp.curvature, max(warp.curvature)))
    cut = refined(mesh, np.sqrt(curvatures / (8 * tolerance)), warp.widening, runs)
    vertices, normals = _carried(mesh, cut, warp)
    return replace(
        mesh,
        vertices=vertices,
        normals=normals,
        uvs=np.concatenate((mesh.uvs, cut.uvs), dtype=np.float32),
        faces=cut.faces,
        labeling=_InheritedLabels(mesh.labeling, cut.parents),
        shape=None,
        volumes=changed_volumes(mesh.volumes, _Warping(warp, tolerance)),
        one_piece=changed(mesh.one_piece, _Warping(warp, tolerance)),
    )


def _carried(mesh: Mesh, cut: Refinement, warp: Warp) -> tuple[Singles, Singles]:
    """Return where the mesh's vertices go, followed by those that it gained, and their normals."""
    count = len(mesh.vertices) + len(cut.points)
    vertices, normals = np.empty((2, count, 3), np.float32)

    def carry(start: int) -> None:
        chunk = slice(start, min(start + _CHUNK, count))
        points, towards = np.empty((2, 3, chunk.stop - chunk.start))
        _read(mesh.vertices, cut.points, chunk, points)
        _read(mesh.normals, cut.normals, chunk, towards)
        points, towards = warp.apply(points, towards)
        lengths = np.sqrt(np.einsum("ij,ij->j", towards, towards))
        lost = np.flatnonzero(lengths == 0)  # midway between opposite normals
        towards[2, lost] = lengths[lost] = 1
        for axis in range(3):  # which is three times as fast as one transposed copy
            vertices[chunk, axis] = points[axis]
            normals[chunk, axis] = towards[axis] / lengths

    run_all("Bending", carry, range(0, count, _CHUNK))
    return vertices, normals


def _read(own: Singles, added: Floats, chunk: slice, columns: Floats) -> None:
    """Fill (3, n) `columns` with a chunk of the vectors that two (k, 3) arrays hold end to end."""
    among_added = slice(max(chunk.start - len(own), 0), max(chunk.stop - len(own), 0))
    first, rest = own[chunk], added[among_added]
    columns[:, : len(first)] = first.T
    columns[:, len(first) :] = rest.T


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
