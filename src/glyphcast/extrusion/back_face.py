"""Leaving out the side of a solid that faces away, for screens."""

from dataclasses import replace

import numpy as np

from glyphcast.core.material import Role
from glyphcast.mesh.deferred import changed
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.parts import faces_of

_UPRIGHT = 1e-4  # A face whose normal has less Z than this is parallel to the walls.


def without_back(solid: Mesh) -> Mesh:
    """Return an open mesh of the solid's fronts, front bevels and walls.

    The solid must still face +Z: it is leaned, or carried onto a surface, afterwards.
    """
    if not len(solid.faces):
        return solid
    facing = solid.normals[:, 2][solid.faces].mean(axis=1)
    # The risers of a stepped bevel face neither way. Only letters have them, and those are centred.
    is_behind = solid.vertices[:, 2][solid.faces].mean(axis=1) < 0
    looks_back = np.where(np.abs(facing) > _UPRIGHT, facing < 0, is_behind)
    is_away = (solid.roles == Role.BACK) | ((solid.roles == Role.BEVEL) & looks_back)
    shown = faces_of(solid, np.flatnonzero(~is_away), solid.bodies)
    return replace(shown, shape=solid.shape, one_piece=changed(solid.one_piece, without_back))
