"""Turning an embossed model so that a camera in front of it sees the text."""

from dataclasses import replace

import numpy as np
from manifold3d import Manifold

from glyphcast.core.arrays import Floats
from glyphcast.geometry.boxes import corners
from glyphcast.mesh.booleans import as_manifold, combined, flat_shaded
from glyphcast.mesh.mesh import Mesh

_SPREAD = 0.45  # the tangent of the angle from straight ahead within which the camera stands
_TINT = "#d9651f"  # A shallow engraving in the model's own colour is all but invisible.
_SURROUNDINGS = 3.0  # text widths that a picture of a much larger model takes in


def text_forward(model: Mesh, text_frame: Floats, cut_away: bool) -> tuple[Mesh, Floats]:
    """Return the model with its text upright and facing +Z, and the (2, 3) box to look at.

    Letters that have no colour are tinted. With `cut_away`, whatever would hide the text is cut
    off, such as the near wall of a mug that has text inside.
    """
    mesh = model.transformed(np.linalg.inv(text_frame))
    points = mesh.vertices[mesh.faces[mesh.clusters >= 0].ravel()].astype(np.float64)
    if not len(points):
        return mesh, mesh.bounds
    text_box = np.array([points.min(0), points.max(0)])
    width = float(np.ptp(text_box, axis=0).max())
    mesh = _tinted(mesh)
    if cut_away:
        mesh = _unobstructed(mesh, text_box, max(text_box[1, 2], 0) + width / 50)
    surroundings = text_box.mean(0) + np.array([[-0.5], [0.5]]) * _SURROUNDINGS * width
    return mesh, surroundings.clip(*mesh.bounds)


def _tinted(mesh: Mesh) -> Mesh:
    has_color = np.array([material.color is not None for material in mesh.materials])
    plain = (mesh.clusters >= 0) & ~has_color[mesh.material_ids]
    return mesh.painted(_TINT, cluster=set(mesh.clusters[plain].tolist()))


def _unobstructed(mesh: Mesh, text_box: Floats, front: float) -> Mesh:
    """Return the mesh, cut off where anything beyond z = `front` begins to hide the text."""
    distance = mesh.bounds[1, 2] - front
    if distance <= 0:
        return mesh
    near = corners(text_box) * (1, 1, 0) + (0, 0, front)
    widened = text_box + np.array([[-1], [1]]) * _SPREAD * distance
    far = corners(widened) * (1, 1, 0) + (0, 0, front + distance)
    solid = as_manifold(mesh)
    obstacles = solid ^ Manifold.hull_points(np.vstack((near, far)))
    if obstacles.is_empty():
        return mesh
    block = mesh.bounds + np.array([[-1], [1]]) * distance
    block[0, 2] = obstacles.bounding_box()[2]
    cutter = Manifold.hull_points(corners(block)).to_mesh64()
    vertices = np.array(cutter.vert_properties, np.float32)
    knife = flat_shaded(vertices, np.array(cutter.tri_verts, np.intp), bodies=1)
    knife = replace(knife, materials=mesh.materials[:1])
    return combined([mesh, knife], subtract=True, first=solid)
