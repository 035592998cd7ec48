"""A label's record, which the shaders read, and the values that each of its columns takes."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.options import COLOR

TEXELS = 8
TRANSFORM, POSITION, EM, RGBA = slice(0, 12), slice(12, 15), 15, slice(16, 20)
BILLBOARD, SCREEN_SIZE, DEPTH, MATERIAL = range(20, 24)
BOX = slice(24, 28)  # of the block, in ems
SIZE = 28  # as given; the em differs once the text is fitted
BUILT = 29  # the depth at which a bevel is cut; any other stretches it

QUARTER_EM = -1.0  # as a depth

COLUMNS: dict[str, Any] = {
    "transform": TRANSFORM,
    "position": POSITION,
    "size": SIZE,
    "color": RGBA,
    "billboard": BILLBOARD,
    "screen_size": SCREEN_SIZE,
    "depth": DEPTH,
}

_EXPECTS = {
    "transform": "a 4x4 affine matrix, with the offset in its last column",
    "position": "two or three numbers",
    "size": LENGTH.expects,
    "color": COLOR.kind.expects,
    "billboard": "true or false",
    "screen_size": "true or false",
    "depth": "0 or more",
}
_RANGES = {"size": (LENGTH.low, LENGTH.high), "depth": (0, LENGTH.high)}
_RANGES |= dict.fromkeys(("color", "billboard", "screen_size"), (0, 1))


def blank() -> Floats:
    row = np.zeros(4 * TEXELS)
    row[TRANSFORM], row[RGBA], row[DEPTH] = np.eye(4)[:3].ravel(), 1, QUARTER_EM
    row[EM] = row[SIZE] = 1
    return row


def column(name: str, value: Any, count: int) -> Floats:
    """One value, or one for each of `count` labels, as the table holds it."""
    if name == "depth" and value is None:
        return np.array(QUARTER_EM)
    if not count and np.size(value) == 0:
        return np.zeros(())
    if name == "color" and isinstance(value, str):
        value = COLOR.checked(name, value)
    elif (
        name == "color"
        and isinstance(value, list | tuple)
        and any(isinstance(v, str) for v in value)
    ):
        value = [COLOR.checked(name, each) for each in value]
    try:
        values, shape = _shaped(name, np.asarray(value, float))
        low, high = _RANGES.get(name, (-1e30, 1e30))
        if values.shape in (shape, (count, *shape)) and ((values >= low) & (values <= high)).all():
            return values
    except (TypeError, ValueError, IndexError):
        pass
    each = f", or one for each of the {count:,} labels" * (count != 1)
    raise OptionError(f"{name} must be {_EXPECTS[name]}{each}, not {repr(value)[:80]}.")


def _shaped(name: str, values: Floats) -> tuple[Floats, tuple[int, ...]]:
    if name == "transform":
        if values.shape[-2:] != (4, 4) or np.abs(values[..., 3, :] - (0, 0, 0, 1)).max() > 1e-6:
            raise ValueError
        return values[..., :3, :].reshape(*values.shape[:-2], 12), (12,)
    if name not in ("position", "color"):
        return values, ()
    length, last = (3, 0.0) if name == "position" else (4, 1.0)
    if values.shape[-1] == length - 1:
        values = np.concatenate((values, np.full((*values.shape[:-1], 1), last)), -1)
    return values, (length,)
