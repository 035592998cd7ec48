"""Poisson's equation on a triangulation, by linear finite elements and conjugate gradients.

A net has the same number of points across a stroke however long or wide that is, so the number of
iterations is bounded, and the time is linear. A library's sparse solver would take longer to import
than this takes to inflate a title.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, Points, distinct, starts_of

_Field = NDArray[Any]  # a real or a complex value at each point

_MOST_ITERATIONS = 1000
_CHECK_EVERY = 3


class Laplacian:
    """The cotangent Laplacian of a triangulation whose first `fixed` points are its boundary."""

    def __init__(self, points: Points, triangles: Ints, fixed: int) -> None:
        count = len(points)
        tails, heads, apexes = (np.roll(triangles, -turn, axis=1).ravel() for turn in range(3))
        corners = (points[heads] - points[apexes]) * (points[tails] - points[apexes]).conj()
        halves = corners.real / np.maximum(corners.imag, 1e-9) / 2
        areas = halves * np.abs(points[heads] - points[tails]) ** 2 / 4
        self.areas = np.bincount(tails, areas, count) + np.bincount(heads, areas, count)
        """The area of each point's Voronoi cell."""
        self._diagonal = np.bincount(tails, halves, count) + np.bincount(heads, halves, count)

        # The matrix's entries, row by row. Every point has some, so no row is empty.
        low, high = np.minimum(tails, heads), np.maximum(tails, heads)
        first, edge = distinct(low * count + high)
        rows, columns = np.append(low[first], high[first]), np.append(high[first], low[first])
        order = rows.astype(np.min_scalar_type(count)).argsort(kind="stable")  # narrow is faster
        self._weights = np.tile(np.bincount(edge, halves), 2)[order]
        self._columns = columns[order]
        self._row_starts = starts_of(np.bincount(rows))
        self._fixed = fixed

    def outflow(self, field: _Field) -> _Field:
        """Return minus the field's Laplacian, integrated over each point's cell."""
        neighbours = field.take(self._columns)
        neighbours *= self._weights
        flow: _Field = self._diagonal * field - np.add.reduceat(neighbours, self._row_starts)
        return flow

    def solve(self, guess: _Field, sources: Floats | float, tolerances: Floats) -> _Field:
        """Return the field whose outflow is `sources`, and which equals the guess on the boundary.

        It is done when no point differs by its tolerance from what its neighbours ask of it.
        """
        inverse = 1 / self._diagonal  # Jacobi's preconditioner, which also holds the boundary still
        inverse[: self._fixed] = 0
        field = guess.copy()
        residual = sources - self.outflow(field)
        direction = change = inverse * residual
        size = _dot(residual, change)
        for iteration in range(_MOST_ITERATIONS):
            is_checked = iteration % _CHECK_EVERY == 0
            if not size or (is_checked and (np.abs(change) <= tolerances).all()):
                break
            response = self.outflow(direction)
            length = size / _dot(direction, response)
            field += length * direction
            residual -= length * response
            change = inverse * residual
            size, old_size = _dot(residual, change), size
            direction = change + (size / old_size) * direction
        return field


def _dot(one: _Field, other: _Field) -> float:
    """Return the real inner product. `np.dot` would start threads, which only spin."""
    return float(np.add.reduce(one.view(np.float64) * other.view(np.float64)))
