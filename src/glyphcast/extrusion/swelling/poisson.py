"""Poisson's equation on a triangulation, by linear finite elements and conjugate gradients.

A net has the same number of points across a stroke however long or wide that is, so the number of
iterations is bounded, and the time is linear. A library's sparse solver would take longer to import
than this takes to inflate a title.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, Points, cross, distinct, ranges

_Field = NDArray[Any]  # a real or a complex value at each point

_MOST_ITERATIONS = 1000
_CHECK_EVERY = 3
_SLOTS = 9  # for a point and its neighbours, of which it has six on average


class _SparseMatrix:
    """A square matrix in the hybrid form of ELLPACK: a table, with a few entries for every row.

    A product is then one pass over whole arrays. The rare entries that do not fit are listed.
    """

    def __init__(self, rows: Ints, columns: Ints, values: Floats, size: int) -> None:
        order = rows.astype(np.min_scalar_type(size)).argsort(kind="stable")  # narrow is faster
        slots = np.empty_like(rows)
        slots[order] = ranges(0, np.bincount(rows))
        rest = (slots >= _SLOTS).nonzero()[0]
        self._rest = rows[rest], columns[rest], values[rest]
        places = np.minimum(slots, _SLOTS) * size + rows  # The rest go to a row that is dropped.
        table_columns = np.zeros((_SLOTS + 1, size), np.intp)
        table_values = np.zeros((_SLOTS + 1, size))
        table_columns.ravel()[places], table_values.ravel()[places] = columns, values
        self._columns, self._values = table_columns[:-1], table_values[:-1]

    @cached_property
    def _paired_values(self) -> Floats:
        """Each value twice, for the real and the imaginary part."""
        return self._values.repeat(2, axis=1)

    def times(self, vector: _Field) -> _Field:
        values = self._paired_values if vector.dtype.kind == "c" else self._values
        terms = vector.take(self._columns, mode="wrap").view(np.float64)  # "wrap" checks least.
        product: _Field = np.einsum("kn,kn->n", terms, values).view(vector.dtype)
        rows, columns, values = self._rest
        if len(rows):
            np.add.at(product, rows, values * vector[columns])
        return product


class Laplacian:
    """The cotangent Laplacian of a triangulation whose first `fixed` points are its boundary."""

    def __init__(self, points: Points, triangles: Ints, fixed: int) -> None:
        count = len(points)
        # Row k has the side of each triangle that faces its corner k.
        tails, heads = triangles.T[[1, 2, 0]], triangles.T[[2, 0, 1]]
        sides = points[heads] - points[tails]
        squares = sides.real**2 + sides.imag**2
        doubled_areas = np.maximum(cross(sides[0], sides[1]), 1e-9)
        halves = (squares.sum(axis=0) - 2 * squares) / (4 * doubled_areas)  # of cotangents
        tails, heads, areas = tails.ravel(), heads.ravel(), (halves * squares / 4).ravel()
        self.areas = np.bincount(tails, areas, count) + np.bincount(heads, areas, count)
        """The area of each point's Voronoi cell."""

        low, high = np.minimum(tails, heads), np.maximum(tails, heads)
        first, edge = distinct(low * count + high)
        low, high, weights = low[first], high[first], np.bincount(edge, halves.ravel())
        self._diagonal = np.bincount(low, weights, count) + np.bincount(high, weights, count)
        own = np.arange(count)
        self._matrix = _SparseMatrix(
            np.concatenate((own, low, high)),
            np.concatenate((own, high, low)),
            np.concatenate((self._diagonal, -weights, -weights)),
            count,
        )
        self._fixed = fixed

    def outflow(self, field: _Field) -> _Field:
        """Return minus the field's Laplacian, integrated over each point's cell."""
        return self._matrix.times(field)

    def solve(self, guess: _Field, sources: Floats | float, tolerances: Floats) -> _Field:
        """Return the field whose outflow is `sources`, and which equals the guess on the boundary.

        It is done when no point differs by its tolerance from what its neighbours ask of it.
        """
        inverse = 1 / self._diagonal  # Jacobi's preconditioner, which also holds the boundary still
        inverse[: self._fixed] = 0
        inverse = inverse.astype(guess.dtype)  # or else it would be cast in every iteration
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
