"""Reading SVG files and path data. Every element's outline is read, and nothing of its paint."""

import os
import re
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Points
from glyphcast.core.errors import GlyphcastError, LimitError, ShapeError
from glyphcast.core.files import FilePath
from glyphcast.core.kinds import LENGTH
from glyphcast.shape.beziers import line

MAX_BYTES = 20 * 2**20
_UNREADABLE = (SyntaxError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


class Subpath(NamedTuple):
    """One unbroken line of an element."""

    cubics: Points  # (k, 4)
    closed: bool


def read_svg(path: FilePath, error: type[GlyphcastError] = ShapeError) -> list[list[Subpath]]:
    """Return the subpaths of each element, with Y up, and in millimetres if the file has a size.

    `error` is the class that is raised for a file that cannot be read.
    """
    import svgelements

    label, path = repr(os.fspath(path)), os.path.expanduser(path)
    try:
        if os.path.getsize(path) > MAX_BYTES:
            raise LimitError(f"{label} is over {MAX_BYTES >> 20} MiB. Save the artwork alone.")
        document = svgelements.SVG.parse(path, ppi=96)
        physical = re.search(r"(mm|cm|in|pt|pc)\s*$", str(document.values.get("width")))
        scale = 25.4 / 96 if physical else 1
        upright = f"scale({scale}, {-scale})"
        elements = (item for item in document.elements() if isinstance(item, svgelements.Shape))
        return [_subpaths(svgelements.Path(item), upright, error) for item in elements]
    except OSError as cause:
        raise error(f"cannot read {label[:200]}: {cause.strerror}. Check its name.") from None
    except _UNREADABLE:
        raise error(f"{label} is not a valid SVG file. Save it as plain SVG.") from None


def _subpaths(path: Any, transform: str, error: type[GlyphcastError]) -> list[Subpath]:
    import svgelements

    path.approximate_arcs_with_cubics(1 / 8)  # Unlike arcs, cubics keep true under any transform.
    subpaths = []
    for subpath in abs(path * transform).as_subpaths():
        segments = [item for item in subpath if not isinstance(item, svgelements.Move)]
        if not segments:
            continue
        with np.errstate(all="ignore"):
            cubics = np.array([_cubic(segment) for segment in segments], complex)
        if not (np.abs(cubics) <= LENGTH.high).all():
            raise error(f"a path reaches past {LENGTH.high:g}. Check its numbers.")
        subpaths.append(Subpath(cubics, isinstance(segments[-1], svgelements.Close)))
    return subpaths


def _cubic(segment: Any) -> list[complex]:
    start, end = complex(segment.start), complex(segment.end)
    if hasattr(segment, "control1"):
        return [start, complex(segment.control1), complex(segment.control2), end]
    if hasattr(segment, "control"):
        control = complex(segment.control)
        return [start, (start + 2 * control) / 3, (end + 2 * control) / 3, end]
    return line(start, end)
