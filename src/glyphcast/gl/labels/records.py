"""A label's record, which the shaders read, and the values that each of its columns takes.

A table keeps its records in a `label_texture.LabelTexture`, and gives that to each of its draw
lists: `DrawList(mode, limit, texture)`. Writing a column is then all that a change needs, for a
panel too. A list needs another program whenever its `features` change.

A point of a label, in ems, is scaled by EM, turned by ROTATION and taken through TRANSFORM. Then
BILLBOARD and SCREEN_SIZE apply, POSITION is added, and the result is projected and moved by OFFSET.
The panel is BOX times EM, grown by PADDING. A label whose BOX has no area has none.
"""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Singles
from glyphcast.core.color import as_shares
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.options import COLOR

TEXELS = 16  # to a record, of four floats each
STAGE_TEXELS = 8  # A stage reads only the first of them, and keeps no more.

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
VISIBLE = 30
CROWDED_OUT = 31  # Decluttering sets it, which hides the label whatever VISIBLE says.
OFFSET = slice(32, 34)  # in pixels, Y up
ROTATION = 34  # in degrees, anticlockwise
BACKGROUND = slice(36, 40)
BACKGROUND_ALPHA = 39  # 0 for no panel
PADDING = slice(40, 42)  # in the label's unit, as SIZE is
RADIUS = 42
CLIP = slice(44, 48)  # left, bottom, right and top, in the viewport's pixels

_FAR = 2.0**30  # pixels
NO_CLIP = -_FAR, -_FAR, _FAR, _FAR
"""The clip box of a label that has none. It holds any viewport."""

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
    "background": BACKGROUND,
    "padding": PADDING,
    "radius": RADIUS,
    "offset": OFFSET,
    "rotation": ROTATION,
    "visible": VISIBLE,
    "clip": CLIP,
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
    "background": f"{COLOR.kind.expects}, or None",
    "padding": "one number or (x, y), each 0 or more",
    "radius": "0 or more",
    "offset": "(x, y) in pixels",
    "rotation": "a number of degrees",
    "visible": "true or false",
    "clip": "(left, bottom, right, top) in pixels, in that order, or None",
}
_RANGES = {
    "transform": (-1e30, 1e30),
    "position": (-1e30, 1e30),
    "size": (LENGTH.low, LENGTH.high),
    "color": (0, 1),
    "billboard": (0, 1),
    "screen_size": (0, 1),
    "depth": (0, LENGTH.high),
    "background": (0, 1),
    "padding": (0, LENGTH.high),
    "radius": (0, LENGTH.high),
    "offset": (-_FAR, _FAR),
    "rotation": (-1e30, 1e30),
    "visible": (0, 1),
    "clip": (-_FAR, _FAR),
}
_NONE: dict[str, Any] = {"depth": QUARTER_EM, "background": (0, 0, 0, 0), "clip": NO_CLIP}
"""What a record holds for None, in the columns that take it."""
_COLORS = "color", "background"
_SWITCHES = "billboard", "screen_size", "visible"


def blank() -> Floats:
    """Return the record of a white label of size 1, at the origin."""
    record = np.zeros(4 * TEXELS)
    record[TRANSFORM] = np.eye(4)[:3].ravel()
    record[RGBA] = 1
    record[DEPTH] = QUARTER_EM
    record[EM] = record[SIZE] = record[VISIBLE] = 1
    record[CLIP] = NO_CLIP
    return record


def column(name: str, value: Any, count: int) -> Floats:
    """Return a property's value as records hold it, or raise OptionError.

    It may be one value for all, or one for each of `count` labels.
    """
    try:
        numbers = _as_numbers(name, value)
        if not count and not numbers.size:
            return np.zeros(())
        values, shape_of_one = _shaped(name, numbers, count)
    except OptionError:
        raise
    except (TypeError, ValueError, IndexError):
        raise _refusal(name, value, count) from None
    low, high = _RANGES[name]
    is_in_range = ((values >= low) & (values <= high)).all()
    if not is_in_range or values.shape not in (shape_of_one, (count, *shape_of_one)):
        raise _refusal(name, value, count)
    return values


def shown(name: str, records: Singles) -> Any:
    """Return a property of these records as users set it, with a row for each.

    It is an array of objects if some label has None for its background or its clip.
    """
    values = records[:, COLUMNS[name]]
    if name == "transform":
        last_rows = np.tile(np.eye(4, dtype=np.float32)[3], (len(values), 1))
        return np.hstack((values, last_rows)).reshape(-1, 4, 4)
    if name == "depth":
        return np.where(values < 0, records[:, SIZE] / 4, values)
    if name in _SWITCHES:
        return values > 0
    if name in _NONE:
        return _with_nones(values, is_none=(values == _NONE[name]).all(1))
    return values


def _with_nones(values: Singles, is_none: Any) -> Any:
    """Return the rows as they are, or else as tuples with None in place of some."""
    if not is_none.any():
        return values
    objects = np.full(len(values), None)
    for number in np.flatnonzero(~is_none):
        objects[number] = tuple(values[number].tolist())
    return objects


def _refusal(name: str, value: Any, count: int) -> OptionError:
    expected = _EXPECTS[name]
    if count != 1:
        expected += f", or one for each of the {count:,} labels"
    return OptionError(f"{name} must be {expected}, not {repr(value)[:80]}.", option=name)


def _as_numbers(name: str, value: Any) -> Floats:
    """Return a value, or a list of them, as an array. Colours come back as shares of 1."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "OU":
        value = value.tolist()
    if isinstance(value, list | tuple):
        value = [_spelled_out(name, each) for each in value]
    else:
        value = _spelled_out(name, value)
    return as_shares(value) if name in _COLORS else np.asarray(value, float)


def _spelled_out(name: str, value: Any) -> Any:
    """Return the numbers that None, or a colour in words, stands for. Anything else is kept."""
    if value is None:
        return _NONE.get(name)
    if name in _COLORS and isinstance(value, str):
        return COLOR.checked(name, value)
    return value


def _shaped(name: str, values: Floats, count: int) -> tuple[Floats, tuple[int, ...]]:
    """Return the values in a record's form, and the shape that one label's value must have."""
    if name == "transform":
        if values.shape[-2:] != (4, 4) or np.abs(values[..., 3, :] - (0, 0, 0, 1)).max() > 1e-6:
            raise ValueError("it is not an affine matrix")
        return values[..., :3, :].reshape(*values.shape[:-2], 12), (12,)
    if name == "position":
        return _completed(values, 3, last=0.0), (3,)
    if name in _COLORS:
        return _completed(values, 4, last=1.0), (4,)
    if name == "offset":
        return values, (2,)
    if name == "padding":
        # Two numbers are always x and y, even for two labels.
        is_one_number_each = values.shape in ((), (count,)) and values.shape != (2,)
        return np.stack((values, values), -1) if is_one_number_each else values, (2,)
    if name == "clip":
        if (values[..., :2] > values[..., 2:]).any():
            raise ValueError("its edges are in the wrong order")
        return values.clip(-_FAR, _FAR), (4,)
    return values, ()


def _completed(vectors: Floats, length: int, last: float) -> Floats:
    """Return the vectors with `last` added to each, if they are one short of this length."""
    if vectors.shape[-1] != length - 1:
        return vectors
    return np.concatenate((vectors, np.full((*vectors.shape[:-1], 1), last)), -1)
