"""Placed surfaces, with their motion and their physics: what GLB, OBJ and MJCF take."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, frozen
from glyphcast.io.surface import Surface

IDENTITY = frozen(np.eye(4))


class Collider(NamedTuple):
    kind: str  # box, convex or mesh
    vertices: Floats  # (n, 3)
    faces: Ints  # (m, 3)


class Physique(NamedTuple):
    """How a node moves, in its own frame."""

    mass: float
    center: Floats  # (3,), of mass
    inertia: Floats  # (3, 3), about that
    colliders: list[Collider]


class Keyframes(NamedTuple):
    """Where a node is at each moment of a film."""

    times: Floats  # (frames,), seconds
    transforms: Floats  # (frames, 4, 4)


class Node(NamedTuple):
    name: str
    surface: Surface  # nodes may share one
    transform: Floats = IDENTITY  # (4, 4), applied to column vectors
    track: Keyframes | None = None
    physique: Physique | None = None
