"""Leaning a solid's walls, so that its back lies to one side of its front: a long shadow."""

from dataclasses import dataclass, replace

import numpy as np

from glyphcast.core.arrays import distinct
from glyphcast.mesh.deferred import changed, changed_volumes
from glyphcast.mesh.mesh import Mesh

_LEVEL = 1e-4  # of the depth. A face this near to either end is there but for rounding.


@dataclass(frozen=True, eq=False)
class Shear:
    """A shear between two heights. What is in front stays, and what is behind moves as a whole.

    So a bevel or a balloon keeps its section. Each level only slides, and a solid stays one.
    """

    shift: complex
    front: float
    back: float

    def __call__(self, mesh: Mesh) -> Mesh:
        if not len(mesh.faces):
            return mesh
        depth = self.front - self.back
        share = ((self.front - mesh.vertices[:, 2].astype(np.float64)) / depth).clip(0, 1)
        middles = share[mesh.faces].mean(1)
        leans = (middles > _LEVEL) & (middles < 1 - _LEVEL)

        # A vertex that a wall shares with a face that does not lean needs a normal for each.
        corners = (2 * mesh.faces.astype(np.intp) + leans[:, None]).ravel()
        first, faces = distinct(corners)
        source, is_leaning = np.divmod(corners[first], 2)
        shift = np.array((self.shift.real, self.shift.imag))
        vertices = mesh.vertices[source]
        vertices[:, :2] += share[source, None] * shift
        normals = mesh.normals[source].astype(np.float64)
        normals[:, 2] += is_leaning * (normals[:, :2] @ shift) / depth
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        return replace(
            mesh,
            vertices=vertices,
            normals=normals.astype(np.float32),
            uvs=mesh.uvs[source],
            faces=faces.reshape(-1, 3).astype(np.uint32),
            volumes=changed_volumes(mesh.volumes, self),
            one_piece=changed(mesh.one_piece, self),
        )
