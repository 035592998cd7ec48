"""Closed polygons, for many shapes at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    as_pairs,
    as_points,
    cross,
    ranges,
    starts_of,
)

GRID = 16384
"""Grid units to the em. Products of grid coordinates are exact in float64, and neighbouring
grid points stay apart in float32 up to 512 em from the origin."""

# What is worked out from the sizes of rings alone, and so still holds when their points move.
_INDICES = ("starts", "next", "previous", "point_owners", "shape_starts")


@dataclass(frozen=True, eq=False, repr=False)
class Rings:
    """The closed polygons of `count` shapes. A ring does not repeat its first point."""

    points: Points  # (n,), grid units
    sizes: Ints  # (rings,), points in each; never 0
    owners: Ints  # (rings,), the shape of each; ascending
    count: int

    @classmethod
    def of(cls, shapes: Sequence[Sequence[Floats]]) -> "Rings":
        """Return a batch from a list of (n, 2) polygons for each shape."""
        polygons = [polygon for shape in shapes for polygon in shape]
        return cls(
            as_points(np.concatenate([np.empty((0, 2)), *polygons])),
            np.array([len(polygon) for polygon in polygons], np.intp),
            np.arange(len(shapes)).repeat([len(shape) for shape in shapes]),
            len(shapes),
        )

    @classmethod
    def merged(cls, parts: Sequence[tuple[Ints, "Rings"]], count: int) -> "Rings":
        """Join several batches, each given with the new number of each of its shapes."""
        owners = np.concatenate([numbers[part.owners] for numbers, part in parts])
        sizes = np.concatenate([part.sizes for _, part in parts])
        points = np.concatenate([part.points for _, part in parts])
        order = owners.argsort(kind="stable")
        moved = ranges(starts_of(sizes)[order], sizes[order])
        return cls(points[moved], sizes[order], owners[order], count)

    @cached_property
    def starts(self) -> Ints:
        """The index of each ring's first point."""
        return starts_of(self.sizes)

    @cached_property
    def next(self) -> Ints:
        """The index of the point after each, round its ring."""
        after = np.arange(1, len(self.points) + 1)
        after[self.starts + self.sizes - 1] = self.starts
        return after

    @cached_property
    def previous(self) -> Ints:
        """The index of the point before each, round its ring."""
        before = np.arange(-1, len(self.points) - 1)
        before[self.starts] = self.starts + self.sizes - 1
        return before

    @cached_property
    def edges(self) -> Points:
        """The vector from each point to the next."""
        return self.points.take(self.next) - self.points

    @cached_property
    def point_owners(self) -> Ints:
        """The shape that each point belongs to."""
        return self.owners.repeat(self.sizes)

    @cached_property
    def shape_starts(self) -> Ints:
        """The index of each shape's first point, and then the number of points."""
        return self.point_owners.searchsorted(np.arange(self.count + 1))

    @cached_property
    def areas(self) -> Floats:
        """The area of each ring, which is positive if it runs anticlockwise."""
        return np.add.reduceat(cross(self.points, self.edges), self.starts) / 2

    def polygons(self, shape: int) -> list[Floats]:
        """Return one shape's rings, each (n, 2)."""
        rings = slice(*self.owners.searchsorted((shape, shape + 1)))
        pairs = as_pairs(self.points)
        return [pairs[at : at + n] for at, n in zip(self.starts[rings], self.sizes[rings])]

    def with_points(self, points: Points) -> "Rings":
        """Return the same rings with their points moved."""
        moved = Rings(points, self.sizes, self.owners, self.count)
        known = vars(self)
        vars(moved).update({name: known[name] for name in _INDICES if name in known})
        return moved

    def repeated(self, copies: Ints | Bools, points: Points) -> "Rings":
        """Return rings of new `points`, of which `copies[i]` take the place of old point i."""
        sizes = np.add.reduceat(copies, self.starts, dtype=np.intp)
        return Rings(points, sizes[sizes > 0], self.owners[sizes > 0], self.count)

    def only_rings(self, keep: Bools) -> "Rings":
        """Return the chosen rings. Their shapes keep their numbers."""
        if keep.all():
            return self
        points = self.points[keep.repeat(self.sizes)]
        return Rings(points, self.sizes[keep], self.owners[keep], self.count)

    def only_shapes(self, keep: Bools) -> "Rings":
        """Return the chosen shapes, numbered afresh."""
        if keep.all():
            return self
        kept = self.only_rings(keep[self.owners])
        return Rings(kept.points, kept.sizes, (keep.cumsum() - 1)[kept.owners], int(keep.sum()))

    def subdivided(self, longest: float, bent: bool = False) -> "Rings":
        """Return the same shapes, with no edge longer than `longest`.

        With `bent`, an edge counts by how far bending along x would bow it, as a level one of
        this length would be: an upright edge stays straight, and whole.
        """
        dx, dy = np.abs(self.edges.real), np.abs(self.edges.imag)
        lengths = np.sqrt(dx * (dx + 2 * dy)) if bent else np.hypot(dx, dy)
        parts = np.ceil(lengths / longest).astype(np.intp).clip(1)
        steps = (self.edges / parts).repeat(parts) * ranges(0, parts)
        return self.repeated(parts, self.points.repeat(parts) + steps)
