"""Which faces of a triangle mesh meet at which edges, and the shells that they form.

A half-edge is one side of one face. Half-edge `3 * f + k` leaves corner `k` of face `f`.
"""

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, components, distinct, starts_of
from glyphcast.io.blocks import blocks


class Edges:
    """The half-edges of some faces, grouped by the two vertices that they join."""

    def __init__(self, faces: Ints) -> None:
        self.tails: Ints = faces.ravel()
        self.heads: Ints = np.roll(faces, -1, 1).ravel()
        self.rising: Bools = self.tails < self.heads
        keys = np.minimum(self.tails, self.heads) << 32 | np.maximum(self.tails, self.heads)
        self._order = keys.argsort()
        first = np.flatnonzero(np.diff(keys[self._order], prepend=-1))
        self.uses: Ints = np.diff(first, append=len(keys))  # how many faces have each edge
        self._starts = starts_of(self.uses)

    def half_edges(self, chosen: Bools) -> Ints:
        """Return the half-edges of the chosen edges, one edge after another."""
        return np.compress(chosen.repeat(self.uses), self._order)

    def pairs(self) -> tuple[Ints, Ints]:
        """Return the two half-edges of each edge that has exactly two."""
        starts = self._starts[self.uses == 2]
        return self._order[starts], self._order[starts + 1]

    def surplus(self) -> Ints:
        """Return how many more half-edges of each edge rise than fall: 0 on a closed surface."""
        signs = np.where(self.rising[self._order], 1, -1)
        return np.add.reduceat(signs, self._starts) if len(signs) else signs

    def rim(self) -> tuple[Ints, Ints, Bools]:
        """Return the tails and heads of half-edges without a partner, and which of them are bare.

        A bare edge has just one face.
        """
        surplus = self.surplus()
        edge = np.arange(len(surplus)).repeat(np.abs(surplus))
        sample = self._order[self._starts[edge]]
        agrees = self.rising[sample] == (surplus[edge] > 0)
        tails = np.where(agrees, self.tails[sample], self.heads[sample])
        heads = np.where(agrees, self.heads[sample], self.tails[sample])
        return tails, heads, self.uses[edge] == 1

    @property
    def odd_count(self) -> int:
        return int((self.uses % 2).sum())

    @property
    def is_manifold(self) -> bool:
        """Whether every edge has two faces, which run along it in opposite directions."""
        return bool((self.uses == 2).all()) and not self.surplus().any()


def following(half_edges: Ints, steps: int = 1) -> Ints:
    """Return the half-edges that lie so many steps farther round the same faces."""
    return half_edges - half_edges % 3 + (half_edges + steps) % 3


def area_vectors(vertices: Floats, faces: Ints) -> Floats:
    """Return each face's normal, as long as its area."""
    vertices = np.ascontiguousarray(vertices)
    vectors = np.empty(faces.shape, vertices.dtype)
    for block in blocks(len(faces)):
        a, b, c = vertices.take(faces[block].T, 0)
        vectors[block] = np.cross(b - a, c - a) / 2
    return vectors


def measured_shells(vertices: Floats, faces: Ints) -> tuple[Ints, Floats, Floats]:
    """Return the shell of each face, the signed volume of each shell, and the area of each face."""
    vertices = np.ascontiguousarray(vertices)
    roots = components(len(vertices), faces[:, 1:].ravel(), faces[:, 0].repeat(2))[faces[:, 0]]
    shell_of = distinct(roots)[1]
    cones, areas = np.empty((2, len(faces)))
    for block in blocks(len(faces)):
        normals = area_vectors(vertices, faces[block])
        spokes = vertices.take(faces[block, 0], 0) - vertices.take(roots[block], 0)
        cones[block] = np.einsum("ij,ij->i", spokes, normals) / 3
        areas[block] = np.sqrt(np.einsum("ij,ij->i", normals, normals))
    return shell_of, np.bincount(shell_of, cones).astype(np.float64), areas
