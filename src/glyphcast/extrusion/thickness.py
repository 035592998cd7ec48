"""How thick a model is under some letters, and how much room there is above them.

    ======================   another part       -+
                                                 | clearance
    -----+--+----+--+-----   the surface        -+
         |  |    |  |        the letters         | wall
    ======================   the far side       -+

The letters are drawn out into a probe that reaches both ways from the surface. Any face of the
model inside the probe that looks away from the text is its far side, the roof of a cavity, or
another part that hangs over it. Unlike rays, this misses nothing, however small.
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats
from glyphcast.extrusion.patch import Patch
from glyphcast.mesh.booleans import as_manifold
from glyphcast.mesh.edges import area_vectors
from glyphcast.mesh.mesh import Mesh

# Cosines between a face's normal and the text's. The side of a scratch in a curved surface may
# lean over a little, so close to the surface only a face that is well turned away counts.
_TURNED_AWAY = -0.5
_LEANING = -0.02


class Room(NamedTuple):
    """Distances along the surface's normal. Each is infinite if the probe found no end to it."""

    wall: float
    clearance: float


def room_within(probe: Mesh, model: Mesh, patch: Patch, relief: float) -> Room:
    """Return the least wall and clearance that the probe meets.

    `relief` is the height up to which a step counts as the texture of the surface.
    """
    common = (patch.sight.solid ^ as_manifold(probe, len(model.faces))).to_mesh64()
    sources = np.array(common.face_id, np.intp)
    of_model = sources < len(model.faces)
    faces = np.array(common.tri_verts, np.intp)[of_model]
    corners = model.vertices[model.faces[sources[of_model]].ravel()].astype(np.float64)
    normals = area_vectors(corners, np.arange(len(corners)).reshape(-1, 3))

    # Locating points is slow, and most faces are the surface itself, which needs none of it.
    suspects = _may_look_away(normals, patch)
    if not suspects.any():
        return Room(np.inf, np.inf)
    normals = normals[suspects]
    areas = np.linalg.norm(normals, axis=1)[:, None]
    used, faces = np.unique(faces[suspects], return_inverse=True)
    faces = faces.reshape(-1, 3)

    heights, ups = patch.located(np.array(common.vert_properties)[used, :3])
    heights = heights[faces]
    facing = (ups[faces] * normals[:, None]).sum(2)
    limits = np.where(np.abs(heights) > relief, _LEANING, _TURNED_AWAY)
    ends = heights[facing < limits * areas]
    wall = -ends[ends <= 0].max(initial=-np.inf)
    clearance = ends[ends > 0].min(initial=np.inf)
    return Room(float(wall), float(clearance))


def _may_look_away(normals: Floats, patch: Patch) -> Bools:
    """Return which of (n, 3) normals may be over a right angle from some normal of the patch."""
    axis = patch.sight.axes[2]
    widest_cosine = float((patch.fields[:, :, 1] @ axis).min())
    if widest_cosine <= 0:  # The patch goes round the model.
        return np.ones(len(normals), bool)
    # Within this angle of the axis, a normal is within a right angle of the patch's whole cone.
    safe_cosine = np.sqrt(max(0, 1 - widest_cosine**2))
    return np.asarray(normals @ axis <= safe_cosine * np.linalg.norm(normals, axis=1))
