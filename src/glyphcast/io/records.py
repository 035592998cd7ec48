"""What writers take besides a bare surface: placed surfaces, and flat drawings."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, frozen
from glyphcast.core.color import Color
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


class Figure(NamedTuple):
    """One filled area."""

    polygons: list[Floats]  # (n, 2) each: anticlockwise, holes clockwise, none crossing
    color: Color | None


class Inset(NamedTuple):
    """A picture in a drawing."""

    png: bytes
    box: Floats  # (2, 2)
    after: int  # how many of the figures lie under it


@dataclass(frozen=True, eq=False, repr=False)
class Drawing:
    figures: list[Figure]  # later ones lie over earlier ones
    insets: tuple[Inset, ...] = field(default=(), kw_only=True)

    @property
    def polygons(self) -> list[Floats]:
        return [polygon for figure in self.figures for polygon in figure.polygons]

    @property
    def bounds(self) -> Floats:
        """(2, 2) The lowest and highest corner; zeros if there is nothing."""
        x, y = np.concatenate(self.polygons + [i.box for i in self.insets] or [np.zeros((1, 2))]).T
        return np.array([[x.min(), y.min()], [x.max(), y.max()]])
