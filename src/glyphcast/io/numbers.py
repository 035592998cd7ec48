"""Tables of numbers as text, without a Python call for each number.

Floats are spelt by orjson, and the rest of each line takes the place of its commas.

Whole numbers are spelt as *cells*: strings of one width, with zero bytes where they fall short.
Cells can be gathered and laid side by side as any array can, and `lines` drops the zero bytes.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from glyphcast.io.blocks import encoded

Cells = NDArray[np.void]
Wholes = NDArray[np.integer[Any]]

_GROUP = 10_000  # Digits are looked up four at a time.


def rows(template: bytes, table: NDArray[Any], chosen: Wholes | None = None) -> Iterator[bytes]:
    """Yield the template filled in with each row, or each chosen one. A `%` stands for a column.

    Floats read back exactly.
    """
    head, *between, tail = template.split(b"%")
    joints = [*between, tail + head]
    # A joint of one byte takes its comma's place. Any other is first marked by a byte of its own.
    marks = {joint: bytes([128 + nth]) for nth, joint in enumerate(joints) if len(joint) != 1}
    row_marks = b"".join(marks.get(joint, joint) for joint in joints)

    def encode(block: slice) -> bytes:
        numbers = (table[block] if chosen is None else table.take(chosen[block], 0)).ravel()
        listed = orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)
        chars = np.frombuffer(listed, np.uint8)[1:-1].copy()
        commas = (chars == ord(",")).nonzero()[0]
        chars[commas] = np.frombuffer(row_marks * (len(numbers) // len(joints)), np.uint8)[:-1]
        text = chars.tobytes()
        for joint, mark in marks.items():
            text = text.replace(mark, joint)
        return text

    for text in encoded(encode, len(table if chosen is None else chosen)):
        yield from (head, text, tail)


def decimals_for(extent: float) -> int:
    """Return the decimal places that give nine digits to a length."""
    return 8 - math.floor(math.log10(extent))


def digits(numbers: Wholes) -> Cells:
    """Return a cell for each of some whole numbers, none of which is negative."""
    width = len(str(numbers.max()))
    groups = np.empty((len(numbers), math.ceil(width / 4)), np.uint32)
    for place, group in enumerate(groups.T[::-1]):
        higher = numbers // _GROUP
        # A group with none above it is the number's first, and is found in the table's first half.
        entry = numbers - higher * _GROUP + np.minimum(higher, 1) * _GROUP
        group[:] = _four_digits(is_last=place == 0).take(entry)
        numbers = higher
    return groups.view(np.uint8)[:, -width:].view(f"V{width}")[:, 0]


@cache
def _four_digits(is_last: bool) -> NDArray[np.uint32]:
    """Return 0 to 9999 as four bytes each: without their leading zeros, and then with them."""
    values = np.indices((10, 10, 10, 10), np.uint8).reshape(4, -1)
    is_shown = np.logical_or.accumulate(values > 0)
    is_shown[-1] |= is_last  # The number 0 has one digit.
    chars = values + ord("0")
    return np.hstack((chars * is_shown, chars)).T.copy().view(np.uint32)[:, 0]


def filled(template: bytes, *columns: Cells) -> Cells:
    """Return a cell for each row: the template, with a cell of each column in place of each `%`."""
    chars = _side_by_side(template, columns)
    return np.frombuffer(chars, f"V{len(chars) // len(columns[0])}")


def lines(template: bytes, *columns: Cells) -> bytearray:
    """Return the text of the template filled in with each row, without the zero bytes."""
    return _side_by_side(template, columns).replace(b"\0", b"")


def _side_by_side(template: bytes, columns: Sequence[Cells]) -> bytearray:
    texts = template.split(b"%")
    blank = texts[0]
    starts = []
    for column, text in zip(columns, texts[1:], strict=True):
        starts.append(len(blank))
        blank += bytes(column.itemsize) + text
    count = len(columns[0])
    chars = bytearray(blank) * count
    for start, column in zip(starts, columns):
        np.ndarray(count, column.dtype, chars, start, len(blank))[:] = column
    return chars


def corner_cells(faces: Wholes, spell: Callable[[Wholes], Cells]) -> list[Cells]:
    """Return three columns of cells, given how to spell some vertices from their indices.

    About six faces share each vertex. If their indices lie together, each is spelt only once.
    """
    low, high = int(faces.min()), int(faces.max())
    if high - low >= faces.size:
        return [spell(corners) for corners in faces.T]
    return list(spell(np.arange(low, high + 1, dtype=faces.dtype)).take((faces - low).T))
