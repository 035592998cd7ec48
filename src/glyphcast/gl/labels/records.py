"""A label's record, which the shaders read, and the values that each of its columns takes."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.options import COLOR

TEXELS = 8  # to a record, of four floats each

# These are the columns of a record.
TRANSFORM = slice(0, 12)  # the first three rows of a 4x4 matrix
POSITION = slice(12, 15)
EM = 15
RGBA = slice(16, 20)
BILLBOARD = 20
SCREEN_SIZE = 21
DEPTH = 22
MATERIAL = 23  # on a stage, the number of its mesh's first material
BOX = slice(24, 28)  # of the block, in ems
SIZE = 28  # as given; the em differs once the text is fitted
BUILT = 29  # the depth at which a bevel is cut; any other stretches it

QUARTER_EM = -1.0
"""The depth of a label that was given none, which stands for a quarter of its em."""

COLUMNS: dict[str, Any] = {
    "transform": TRANSFORM,
    "position": POSITION,
    "size": SIZE,
    "color": RGBA,
    "billboard": BILLBOARD,
    "screen_size": SCREEN_SIZE,
    "depth": DEPTH,
}
"""The properties that a user can set, and where the record holds each."""

_EXPECTS = {
    "transform": "a 4x4 affine matrix, with the offset in its last column",
    "position": "two or three numbers",
    "size": LENGTH.expects,
    "color": COLOR.kind.expects,
    "billboard": "true or false",
    "screen_size": "true or false",
    "depth": "0 or more",
}
_RANGES = {
    "transform": (-1e30, 1e30),
    "position": (-1e30, 1e30),
    "size": (LENGTH.low, LENGTH.high),
    "color": (0, 1),
    "billboard": (0, 1),
    "screen_size": (0, 1),
    "depth": (0, LENGTH.high),
}


def blank() -> Floats:
    """Return the record of a white label of size 1, at the origin."""
    record = np.zeros(4 * TEXELS)
    record[TRANSFORM] = np.eye(4)[:3].ravel()
    record[RGBA] = 1
    record[DEPTH] = QUARTER_EM
    record[EM] = record[SIZE] = 1
    return record


def column(name: str, value: Any, count: int) -> Floats:
    """Return a property's value as records hold it, or raise OptionError.

    It may be one value for all, or one for each of `count` labels.
    """
    if name == "depth" and value is None:
        return np.array(QUARTER_EM)
    if not count and np.size(value) == 0:
        return np.zeros(())
    if name == "color":
        value = _with_colors_parsed(value)
    try:
        values, shape_of_one = _shaped(name, np.asarray(value, float))
    except (TypeError, ValueError, IndexError):
        raise _refusal(name, value, count) from None
    low, high = _RANGES[name]
    is_in_range = ((values >= low) & (values <= high)).all()
    if not is_in_range or values.shape not in (shape_of_one, (count, *shape_of_one)):
        raise _refusal(name, value, count)
    return values


def _refusal(name: str, value: Any, count: int) -> OptionError:
    expected = _EXPECTS[name]
    if count != 1:
        expected += f", or one for each of the {count:,} labels"
    return OptionError(f"{name} must be {expected}, not {repr(value)[:80]}.", option=name)


def _with_colors_parsed(value: Any) -> Any:
    """Return a colour or a list of colours as numbers, if any is given in words."""
    if isinstance(value, str):
        return COLOR.checked("color", value)
    if isinstance(value, list | tuple) and any(isinstance(each, str) for each in value):
        return [COLOR.checked("color", each) for each in value]
    return value


def _shaped(name: str, values: Floats) -> tuple[Floats, tuple[int, ...]]:
    """Return the values in a record's form, and the shape that one label's value must have."""
    if name == "transform":
        if values.shape[-2:] != (4, 4) or np.abs(values[..., 3, :] - (0, 0, 0, 1)).max() > 1e-6:
            raise ValueError("it is not an affine matrix")
        return values[..., :3, :].reshape(*values.shape[:-2], 12), (12,)
    if name == "position":
        return _completed(values, 3, last=0.0), (3,)
    if name == "color":
        return _completed(values, 4, last=1.0), (4,)
    return values, ()


def _completed(vectors: Floats, length: int, last: float) -> Floats:
    """Return the vectors with `last` added to each, if they are one short of this length."""
    if vectors.shape[-1] != length - 1:
        return vectors
    return np.concatenate((vectors, np.full((*vectors.shape[:-1], 1), last)), -1)
