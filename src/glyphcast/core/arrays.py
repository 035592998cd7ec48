"""Array types, and index arithmetic for rows of unequal length stored end to end."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Pixels = NDArray[np.uint8]  # (height, width, 4): sRGB and straight alpha, top row first
Points = NDArray[np.inexact[Any]]  # complex128, x + iy; numpy's stubs lose that under division

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    array.setflags(write=False)
    return array


def starts_of(sizes: Ints) -> Ints:
    """Where each row begins."""
    starts: Ints = np.add.accumulate(sizes) - sizes
    return starts


def rows_of(sizes: Ints) -> Ints:
    """The row of each item."""
    return np.arange(len(sizes)).repeat(sizes)


def ranges(starts: Ints | int, sizes: Ints) -> Ints:
    """`start, start + 1, ...` for each row, end to end."""
    items = (starts - starts_of(sizes)).repeat(sizes)
    items += np.arange(len(items))
    return items


def distinct(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """An index of each distinct value, by rising value, and every item's rank among them.

    `np.unique` does this too, but its first call imports `numpy.ma`, which takes longer than
    meshing a title.
    """
    if (
        len(values) > 2000
        and values.dtype.kind == "i"
        and 0 <= values.min() <= values.max() < 2**16
    ):
        values = values.astype(np.uint16)  # which a stable sort takes by radix, in linear time
    order = values.argsort(kind="stable" if values.itemsize == 2 else None)
    ordered = values[order]
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    rank = np.empty(len(values), np.intp)
    rank[order] = np.add.accumulate(first, dtype=np.intp) - 1
    return order[first], rank


def batches(weights: Ints, limit: int) -> list[slice]:
    """Consecutive slices that each weigh about `limit`, or hold one heavier item."""
    if weights.sum() <= limit:
        return [slice(0, len(weights))] if len(weights) else []
    bucket = starts_of(weights) // limit
    cuts = [0, *((bucket[1:] != bucket[:-1]).nonzero()[0] + 1).tolist(), len(weights)]
    return list(map(slice, cuts, cuts[1:]))


def components(count: int, first: Ints, second: Ints) -> Ints:
    """For each of `count` items, the lowest item that a chain of the given links joins it to."""
    root = np.arange(count)
    while ((a := root[first]) != (b := root[second])).any():
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while ((above := root[root]) != root).any():
            root = above
    return root


def as_pairs(points: Points) -> Floats:
    """Points as (n, 2)."""
    return np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)


def as_points(pairs: NDArray[Any]) -> Points:
    """(n, 2) as points."""
    return np.ascontiguousarray(pairs, np.float64).view(np.complex128).reshape(-1)


def cross(a: Points, b: Points) -> Floats:
    product: Floats = a.real * b.imag - a.imag * b.real
    return product
