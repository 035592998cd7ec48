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
    """Make the array read-only, and return it."""
    array.setflags(write=False)
    return array


def starts_of(sizes: Ints) -> Ints:
    """Return where each row begins: sizes of [2, 3, 1] give [0, 2, 5]."""
    starts: Ints = np.add.accumulate(sizes) - sizes
    return starts


def rows_of(sizes: Ints) -> Ints:
    """Return the row of each item: sizes of [2, 3, 1] give [0, 0, 1, 1, 1, 2]."""
    return np.arange(len(sizes)).repeat(sizes)


def ranges(starts: Ints | int, sizes: Ints) -> Ints:
    """Count up from each row's start: [10, 20] and sizes of [2, 3] give [10, 11, 20, 21, 22]."""
    items = (starts - starts_of(sizes)).repeat(sizes)
    items += np.arange(len(items))
    return items


def rows_as_bytes(array: NDArray[Any], cuts: Ints) -> list[bytes]:
    """Return the bytes of the array's rows from each cut to the next."""
    raw = array.tobytes()
    at = (cuts * (len(raw) // max(len(array), 1))).tolist()
    return [raw[start:end] for start, end in zip(at, at[1:])]


def distinct(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """Return where each distinct value is found, lowest first, and every item's rank among them.

    `np.unique` does this too, but its first call imports `numpy.ma`, which takes longer than
    meshing a title.
    """
    is_long = len(values) > 2000
    if is_long and values.dtype.kind == "i" and 0 <= values.min() <= values.max() < 2**16:
        values = values.astype(np.uint16)  # which a stable sort takes by radix, in linear time
    order = values.argsort(kind="stable" if values.itemsize == 2 else None)
    ordered = values[order]
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    rank = np.empty(len(values), np.intp)
    rank[order] = np.add.accumulate(first, dtype=np.intp) - 1
    return order[first], rank


def ranks(values: NDArray[Any]) -> Ints:
    """Number the distinct values from 0 upward: [7, 3, 7] gives [1, 0, 1]."""
    return distinct(values)[1]


def batches(weights: Ints, limit: int) -> list[slice]:
    """Return consecutive slices that each weigh about `limit`, or hold one heavier item."""
    if not len(weights):
        return []
    if np.add.reduce(weights) <= limit:
        return [slice(0, len(weights))]
    bucket = starts_of(weights) // limit
    changes = (bucket[1:] != bucket[:-1]).nonzero()[0] + 1
    cuts = [0, *changes.tolist(), len(weights)]
    return list(map(slice, cuts, cuts[1:]))


def components(count: int, first: Ints, second: Ints) -> Ints:
    """Return, for each of `count` items, the lowest item that a chain of links joins it to.

    Link `i` joins `first[i]` and `second[i]`. This is union-find, on whole arrays.
    """
    root = np.arange(count)
    while True:
        one, other = root[first], root[second]
        if (one == other).all():
            return root
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while ((above := root[root]) != root).any():
            root = above


def as_pairs(points: Points) -> Floats:
    """Return complex points as (n, 2) coordinates, without a copy where that is possible."""
    return np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)


def as_points(pairs: NDArray[Any]) -> Points:
    """Return (n, 2) coordinates as complex points, without a copy where that is possible."""
    return np.ascontiguousarray(pairs, np.float64).view(np.complex128).reshape(-1)


def normalized(vectors: Points, lengths: Floats | None = None) -> Points:
    """Return the vectors at unit length. Dividing would take numpy's slow complex division."""
    units: Points = vectors * (1 / (np.abs(vectors) if lengths is None else lengths))
    return units


def relative_to(vectors: Points, bases: Points) -> Points:
    """Return each vector's dot product with its base, plus i times their cross product.

    That is `vectors * bases.conj()`. Written so, numpy would swap the factors of long arrays to
    reuse the temporary one, and the last bits would then depend on the size of the batch.
    """
    products: Points = np.multiply(vectors, bases.conj())
    return products


def cross(a: Points, b: Points) -> Floats:
    """Return the cross product of each pair of vectors: positive where `b` is left of `a`."""
    product: Floats = a.real * b.imag - a.imag * b.real
    return product
