"""The curves that a shape's polygons were flattened from.

A shape computes with polygons alone. Beside them it carries its lineage: a record for each source
of curves, with the transform that has been applied since. Nothing here is evaluated until
`shape.contours` matches the edges back to their curves.
"""

from typing import NamedTuple, Protocol

import numpy as np

from glyphcast.core.arrays import Floats, Points


class Source(Protocol):
    """Something that knows the curves behind some edges. It must be plain data that pickles."""

    def curves(self, near: Points) -> tuple[Points, Floats]:
        """Return (k, 4) cubic Béziers, and for each how far its edges may lie from it.

        `near` has the four corners of some boxes. Curves that touch none of them may be left out.
        """

    def greatest_sag(self) -> float:
        """Return how far any edge may lie from its curve."""


class Cubics:
    """Curves that are already at hand, and whose edges lie within `sag` of them."""

    def __init__(self, cubics: Points, sag: float) -> None:
        self.cubics, self.sag = cubics, sag

    def curves(self, near: Points) -> tuple[Points, Floats]:
        return self.cubics, np.full(len(self.cubics), self.sag)

    def greatest_sag(self) -> float:
        return self.sag


class Similarity(NamedTuple):
    """A reflection in the Y axis if `mirror` is set, then a turn and a scale, then a shift."""

    factor: complex = 1
    shift: complex = 0
    mirror: bool = False

    def apply(self, points: Points) -> Points:
        moved: Points = (-points.conj() if self.mirror else points) * self.factor + self.shift
        return moved

    def undo(self, points: Points) -> Points:
        unmoved: Points = (points - self.shift) / self.factor
        return -unmoved.conj() if self.mirror else unmoved

    def after(self, first: "Similarity") -> "Similarity":
        """Return the transform that does `first`, and then this one."""
        factor, shift = first.factor, first.shift
        if self.mirror:
            factor, shift = factor.conjugate(), -shift.conjugate()
        mirror = self.mirror != first.mirror
        return Similarity(self.factor * factor, self.factor * shift + self.shift, mirror)

    def matrix(self) -> list[list[float]]:
        """Return the 2 x 3 matrix that manifold takes."""
        x_axis = -self.factor if self.mirror else self.factor
        y_axis = self.factor * 1j
        return [
            [x_axis.real, y_axis.real, self.shift.real],
            [x_axis.imag, y_axis.imag, self.shift.imag],
        ]


class Ancestor(NamedTuple):
    """One source of a shape's edges, and what has happened to them since."""

    source: Source
    transform: Similarity = Similarity()
    offset: bool = False  # The edges have left the curves, but are still about as coarse.


Lineage = tuple[Ancestor, ...]


def of_cubics(cubics: Points, sag: float) -> Lineage:
    """Return the lineage of edges that lie within `sag` of these curves."""
    return (Ancestor(Cubics(cubics, sag)),) if len(cubics) else ()


def of_unknown_curves(sag: float) -> Lineage:
    """Return the lineage of edges that follow some smooth line to within `sag`."""
    return (Ancestor(Cubics(np.zeros((1, 4), complex), sag), offset=True),)


def transformed(lineage: Lineage, transform: Similarity) -> Lineage:
    """Return the lineage of the same edges after a transform."""
    return tuple(
        Ancestor(old.source, transform.after(old.transform), old.offset) for old in lineage
    )


def after_offset(lineage: Lineage) -> Lineage:
    """Return the lineage of edges that have been moved off their curves."""
    return tuple(Ancestor(old.source, old.transform, True) for old in lineage)


def merged(*lineages: Lineage) -> Lineage:
    """Return the lineage of a shape that has edges from each of these."""
    return tuple(dict.fromkeys(ancestor for lineage in lineages for ancestor in lineage))
