"""A line for text to follow, from SVG path data or from an SVG file."""

import os
import re
from typing import Any, NamedTuple, TypeVar

import numpy as np

from glyphcast.core.arrays import Points, as_points, ranges
from glyphcast.core.errors import CurveError
from glyphcast.core.files import FilePath
from glyphcast.core.kinds import LENGTH

_Line = TypeVar("_Line")

_SAMPLES = 128  # along each curve
_DATA = re.compile(r"\s*[Mm][-+.,\s\deEMmLlHhVvCcSsQqTtAaZz]*")


class Polyline(NamedTuple):
    """Points along one unbroken line."""

    points: Points
    closed: bool  # It ends with SVG's command to close it.


def is_path_data(source: str) -> bool:
    """Return whether this is path data, such as "M0,0 L9,0", and not the name of a file."""
    return bool(_DATA.fullmatch(source)) and any(map(str.isdigit, source))


def from_data(data: str) -> Polyline:
    """Return the one line that path data describes, with its numbers as they are."""
    import svgelements

    try:
        subpaths = svgelements.Path(data).as_subpaths()
        lines = [_along_segments(subpath.segments()) for subpath in subpaths if len(subpath) > 1]
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError):
        message = f"cannot read the path {data[:60]!r}: a command lacks some of its numbers."
        raise CurveError(message, option="path") from None
    return _only(lines, "the path")


def from_file(path: FilePath) -> Polyline:
    """Return the one line in an SVG file, with Y up, and in millimetres if the file has a size."""
    from glyphcast.shape.svg import read_svg

    label = repr(os.fspath(path))
    if not os.path.exists(os.path.expanduser(path)):
        message = f"{label[:80]} is neither path data, such as 'M0,0 L9,0', nor a file that exists."
        raise CurveError(message, option="path")
    subpaths = [subpath for element in read_svg(path, CurveError) for subpath in element]
    cubics, closed = _only(subpaths, label)
    return Polyline(_along_cubics(cubics), closed)


def _only(lines: list[_Line], label: str) -> _Line:
    if len(lines) != 1:
        count = f"{len(lines)} separate lines" if lines else "no line"
        message = f"{label} has {count}. Give exactly one for the text to follow."
        raise CurveError(message, option="path")
    return lines[0]


def _along_cubics(cubics: Points) -> Points:
    """Return points along (k, 4) Béziers in a chain. A straight one gives only its end."""
    bows = np.abs(np.diff(cubics, 2)).max(1)
    is_straight = bows <= 1e-9 * np.abs(cubics[:, 3] - cubics[:, 0])
    counts = np.where(is_straight, 1, _SAMPLES)
    t = ranges(1, counts) / counts.repeat(counts)
    start, first, second, end = cubics.repeat(counts, 0).T
    rest = 1 - t
    points = rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * end
    return np.append(cubics[0, 0], points)


def _along_segments(segments: list[Any]) -> Polyline:
    """Return points along svgelements' segments, of which the first is a move."""
    import svgelements

    move, *drawn = segments
    parts = [np.array([[move.end.x, move.end.y]], float)]
    for segment in drawn:
        is_straight = isinstance(segment, svgelements.Line | svgelements.Close)
        steps = np.linspace(0, 1, 2 if is_straight else _SAMPLES + 1)[1:]
        with np.errstate(all="ignore"):
            parts.append(np.array(segment.npoint(steps), float))
    points = np.concatenate(parts)
    if not (np.abs(points) <= LENGTH.high).all():
        raise CurveError(f"a path reaches past {LENGTH.high:g}. Check its numbers.", option="path")
    return Polyline(as_points(points), isinstance(drawn[-1], svgelements.Close))
