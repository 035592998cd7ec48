"""The points of an SVG path."""

import os
import re
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Points, as_pairs, as_points
from glyphcast.core.errors import CurveError, LimitError
from glyphcast.core.kinds import LENGTH

_Lines = list[tuple[Points, bool]]  # each with whether it is closed

MAX_BYTES = 20 * 2**20
_SAMPLES = 128  # along each curve
_DATA = re.compile(r"\s*[Mm][-+.,\s\deEMmLlHhVvCcSsQqTtAaZz]*")


def is_path_data(source: str) -> bool:
    return bool(_DATA.fullmatch(source)) and any(map(str.isdigit, source))


def from_data(data: str) -> tuple[Points, bool]:
    """The points of path data, and whether it is closed."""
    import svgelements

    try:
        return _only([_lines(svgelements.Path(data))], "the path")
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError):
        raise CurveError(
            f"cannot read the path {data[:60]!r}: a command lacks some of its numbers."
        ) from None


def from_file(path: str | os.PathLike[str]) -> tuple[Points, bool]:
    """The one line in an SVG file as it is seen, Y up: in millimetres if the file has a size."""
    points, closed = _only(_shapes(path), repr(os.fspath(path)))
    return points.conj(), closed


def shapes_in(path: str | os.PathLike[str]) -> list[list[Floats]]:
    """The rings of each shape in an SVG file, likewise."""
    return [[as_pairs(points.conj()) for points, _ in lines] for lines in _shapes(path) if lines]


def _shapes(path: str | os.PathLike[str]) -> list[_Lines]:
    import svgelements

    label, path = repr(os.fspath(path)), os.path.expanduser(path)
    try:
        if os.path.getsize(path) > MAX_BYTES:
            raise LimitError(f"{label} is over {MAX_BYTES >> 20} MiB. Save the path alone.")
        drawing = svgelements.SVG.parse(path, ppi=96)
        physical = re.search(r"(mm|cm|in|pt|pc)\s*$", str(drawing.values.get("width")))
        scale = f"scale({25.4 / 96 if physical else 1})"
        shapes = (shape for shape in drawing.elements() if isinstance(shape, svgelements.Shape))
        return [_lines(abs(svgelements.Path(shape) * scale)) for shape in shapes]
    except OSError as error:
        raise CurveError(
            f"{label[:80]} is neither path data, such as 'M0,0 L9,0', nor a file that can be read "
            f"({error.strerror})."
        ) from None
    except (SyntaxError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        raise CurveError(f"{label} is not a valid SVG file. Save it as plain SVG.") from None


def _only(shapes: list[_Lines], label: str) -> tuple[Points, bool]:
    lines = [line for lines in shapes for line in lines]
    if len(lines) != 1:
        count = f"{len(lines)} separate lines" if lines else "no line"
        raise CurveError(f"{label} has {count}. Give exactly one for the text to follow.")
    return lines[0]


def _lines(path: Any) -> _Lines:
    import svgelements

    lines = []
    for first, *segments in (line.segments() for line in path.as_subpaths() if len(line) > 1):
        parts = [np.array([[first.end.x, first.end.y]], float)]
        for segment in segments:
            straight = isinstance(segment, svgelements.Line | svgelements.Close)
            steps = np.linspace(0, 1, 2 if straight else _SAMPLES + 1)[1:]
            with np.errstate(all="ignore"):
                parts.append(np.array(segment.npoint(steps), float))
        if not (np.abs(points := np.concatenate(parts)) <= LENGTH.high).all():
            raise CurveError(f"a path reaches past {LENGTH.high:g}. Check its numbers.")
        lines.append((as_points(points), isinstance(segments[-1], svgelements.Close)))
    return lines
