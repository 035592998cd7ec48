"""Saving shapes and drawings, and showing them in a notebook."""

import io
from collections.abc import Callable
from pathlib import Path

import numpy as np

from glyphcast.core.errors import OutputError
from glyphcast.core.files import Destination, FilePath
from glyphcast.io import dxf, svg
from glyphcast.io.formats import format_of, in_millimetres
from glyphcast.io.sheet import Bitmap, Sheet

_PICTURE_SIZE = 100.0  # millimetres along the longer side, in a notebook


def save(
    path: FilePath, sheet_for: Callable[[bool], Sheet], units: str | None, force: bool
) -> list[Path]:
    """Write an SVG or a DXF file. `sheet_for` is told whether the format keeps colours."""
    destination, _ = format_of(Destination.of(path, force), ("drawing",))
    is_svg = destination.path.suffix.lower() == ".svg"
    scale = in_millimetres(units)
    sheet = sheet_for(is_svg)
    marks = [mark for layer in sheet.layers.values() for mark in layer]
    if not any(is_svg or not isinstance(mark, Bitmap) for mark in marks):
        raise OutputError(
            f"nothing to write to {str(destination)!r}. Give text or a shape that draws something."
        )
    write = svg.write if is_svg else dxf.write
    return destination.write({destination.path: lambda file: write(file, sheet, scale)})


def picture(sheet: Sheet) -> str | None:
    """Return the sheet as SVG at a size that suits a notebook, or None if it is empty."""
    longest = float(np.ptp(sheet.bounds, axis=0).max())
    if not longest:
        return None
    file = io.BytesIO()
    svg.write(file, sheet, _PICTURE_SIZE / longest)
    return file.getvalue().decode()
