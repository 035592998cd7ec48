"""A mesh's texels as few bytes, for a saved page. `viewer/meshes.js` turns them back.

Floats do not compress, so the mesh is written as columns of small whole numbers, each the step from
the one before. A number's size is kept apart from its sign, and a triangle's corners apart from its
winding. The back of a letter mirrors its front, so its columns then repeat those of the front,
which costs deflate almost nothing.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.gl.labels.glyph_cache import Item


class Precision(NamedTuple):
    """The bits that are kept of each number, counted from the largest of its kind in the mesh."""

    positions: int
    normals: int
    uvs: int


FINE = Precision(20, 12, 14)
"""For a subject of any size, which may be looked at closely."""
COARSE = Precision(11, 8, 11)
"""For one letter. These steps are far below what shows."""

_Numbers = NDArray[np.int32]

_LEAST_EXPONENT = -126  # of a float32
_BITS_A_BYTE = 7
_MORE = 128  # marks each byte of a number but its last


def compacted(item: Item, precision: Precision) -> bytes:
    """Return an item that `mesh_item` made: ten float32, a byte a flag, and the columns.

    The floats are the counts of triangles and vertices, and the unit of each of a vertex's numbers.
    The flags are each triangle's winding, and then the sign of each of those numbers.
    """
    assert item.texels is not None
    count = int(item.size)
    triangles = item.texels[:count].T.astype(np.int32, order="C")
    vertices = np.ascontiguousarray(np.nan_to_num(item.texels[count:]).reshape(-1, 8).T)
    largest = np.abs(vertices).max(axis=1, initial=0)
    units = np.empty(8, np.float32)
    for bits, columns in zip(precision, ([0, 1, 2], [4, 5, 6], [3, 7])):
        units[columns] = _unit_for(float(largest[columns].max()), bits)
    numbers = np.rint(vertices / units[:, None]).astype(np.int32)

    low, to_middle, to_high, is_reversed, tags = _sorted((triangles[:3] - count) // 2, triangles[3])
    steps = _steps(low), to_middle, to_high, tags, _steps(np.abs(numbers)).ravel()
    flags = np.append(is_reversed, numbers < 0)
    head = np.array((count, numbers.shape[1], *units), "<f4")
    return head.tobytes() + flags.tobytes() + _varints(np.concatenate(steps))


def _unit_for(largest: float, bits: int) -> float:
    """Return the power of two by which a number this large has so many bits."""
    return math.ldexp(1, max(math.frexp(largest)[1] - bits, _LEAST_EXPONENT))


def _sorted(corners: _Numbers, tags: _Numbers) -> list[_Numbers]:
    """Return each triangle's lowest corner, the gaps to the other two, its winding and its tag."""
    a, b, c = corners
    is_reversed = (a < b) ^ (b < c) ^ (c < a)  # Two of the three rise if it runs low, middle, high.
    low, high = corners.min(axis=0), corners.max(axis=0)
    middle = a + b + c - low - high
    order = (low.astype(np.int64) << 32 | middle).argsort(kind="stable")
    return [column[order] for column in (low, middle - low, high - middle, is_reversed, tags)]


def _steps(numbers: _Numbers) -> _Numbers:
    """Return each number less the one before, zigzag-coded: 0, -1, 1, -2 become 0, 1, 2, 3."""
    steps = numbers.copy()
    steps[..., 1:] -= numbers[..., :-1]
    zigzag: _Numbers = 2 * np.abs(steps) - (steps < 0)
    return zigzag


def _varints(numbers: _Numbers) -> bytes:
    """Return numbers from 0 up in LEB128: seven bits a byte, the lowest first."""
    most_bits = int(numbers.max(initial=1)).bit_length()
    rests = np.column_stack([numbers >> shift for shift in range(0, most_bits, _BITS_A_BYTE)])
    is_needed = rests > 0
    is_needed[:, 0] = True
    encoded = rests.astype(np.uint8) | (rests >= _MORE) * np.uint8(_MORE)
    return encoded[is_needed].tobytes()
