"""A line for text to follow, from SVG path data or from an SVG file."""

import math
import os
from typing import NamedTuple, TypeVar

import numpy as np

from glyphcast.core.arrays import Ints, Points, ranges
from glyphcast.core.errors import CurveError
from glyphcast.core.files import FilePath
from glyphcast.core.kinds import LENGTH
from glyphcast.io import svg_in
from glyphcast.io.svg_in import path_data

_Line = TypeVar("_Line")

# Letters stand square to the line, so a kink between two samples moves their tops. This one, in
# radians, moves them by about a thousandth of an em.
_KINK = 0.002
_FEWEST_SAMPLES = 128  # along each curve
_AMPLE_SAMPLES = 200_000  # along the whole line. Past this, kinks grow.
_ARC_STEP = math.pi / 4  # Text shows the slightest ripple in a circle.


class Polyline(NamedTuple):
    """Points along one unbroken line."""

    points: Points
    closed: bool  # It ends with SVG's command to close it.


def is_path_data(source: str) -> bool:
    """Return whether this is path data, such as "M0,0 L9,0", and not the name of a file."""
    return path_data.is_path_data(source) and any(map(str.isdigit, source))


def from_data(data: str) -> Polyline:
    """Return the one line that path data describes, with its numbers as they are."""
    try:
        lines = path_data.parsed(data, _ARC_STEP)
    except (ValueError, ArithmeticError):
        message = f"cannot read the path {data[:60]!r}: a command lacks some of its numbers."
        raise CurveError(message, option="path") from None
    cubics, closed = _only(lines, "the path")
    if not (np.abs(cubics) <= LENGTH.high).all():
        raise CurveError(f"a path reaches past {LENGTH.high:g}. Check its numbers.", option="path")
    return Polyline(_along_cubics(cubics), closed)


def from_file(path: FilePath) -> Polyline:
    """Return the one line in an SVG file, with Y up, and in millimetres if the file has a size.

    A line with no paint counts only if no other line is painted.
    """
    label = repr(os.fspath(path))
    if not os.path.exists(os.path.expanduser(path)):
        message = f"{label[:80]} is neither path data, such as 'M0,0 L9,0', nor a file that exists."
        raise CurveError(message, option="path")
    with svg_in.opened(svg_in.file_bytes(path, CurveError), label, CurveError) as artwork:
        figures = list(artwork.group.figures())
    painted = [figure for figure in figures if figure.fill or figure.stroke]
    cubics, closed = _only([line for figure in painted or figures for line in figure.lines], label)
    return Polyline(_along_cubics(cubics), closed)


def _only(lines: list[_Line], label: str) -> _Line:
    if len(lines) != 1:
        count = f"{len(lines)} separate lines" if lines else "no line"
        message = f"{label} has {count}. Give exactly one for the text to follow."
        raise CurveError(message, option="path")
    return lines[0]


def _along_cubics(cubics: Points) -> Points:
    """Return points along (k, 4) Béziers in a chain. A straight one gives only its end."""
    counts = _sample_counts(cubics)
    t = ranges(1, counts) / counts.repeat(counts)
    start, first, second, end = cubics.repeat(counts, 0).T
    rest = 1 - t
    points = rest**3 * start + 3 * rest * t * (rest * first + t * second) + t**3 * end
    return np.append(cubics[0, 0], points)


def _sample_counts(cubics: Points) -> Ints:
    """Return how many samples each Bézier needs, which grows with how far it turns."""
    bows = np.abs(np.diff(cubics, 2)).max(1)
    is_straight = bows <= 1e-9 * np.abs(cubics[:, 3] - cubics[:, 0])
    # A Bézier turns no farther than its control polygon does, whose middle leg may have no length.
    first, middle, last = np.diff(cubics).T
    by_middle = np.abs(np.angle(middle * first.conj())) + np.abs(np.angle(last * middle.conj()))
    turns = np.maximum(by_middle, np.abs(np.angle(last * first.conj())))
    kink = max(_KINK, turns.sum() / _AMPLE_SAMPLES)
    counts = np.ceil(turns / kink).astype(np.intp).clip(_FEWEST_SAMPLES)
    return np.where(is_straight, 1, counts)
