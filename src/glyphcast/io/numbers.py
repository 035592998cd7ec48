"""Tables of numbers as text, without a Python call for each number."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from glyphcast.core.threads import reported

_ROWS = 50_000


def rows(template: bytes, table: NDArray[Any]) -> Iterator[bytes]:
    """The template filled in with each row, a `%` a column. Floats read back exactly."""
    head, *between, tail = template.split(b"%")
    joints = [*between, tail + head]
    kinds = list(dict.fromkeys(joints))
    marks = np.array([128 + kinds.index(joint) for joint in joints], np.uint8)
    starts = range(0, len(table), _ROWS)
    for start in reported("Writing", starts) if len(starts) > 1 else starts:
        numbers = np.ascontiguousarray(table[start : start + _ROWS]).ravel()
        listed = orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)
        chars = np.frombuffer(listed, np.uint8)[1:-1].copy()
        commas = (chars == ord(",")).nonzero()[0]
        chars[commas] = np.tile(marks, len(numbers) // len(marks))[:-1]
        text = chars.tobytes()
        for nth, joint in enumerate(kinds):
            text = text.replace(bytes([128 + nth]), joint)
        yield from (head, text, tail)


def decimals_for(extent: float) -> int:
    """Decimal places that give nine digits to a length."""
    return 8 - math.floor(math.log10(extent))
