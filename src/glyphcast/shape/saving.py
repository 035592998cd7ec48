"""Saving sheets as SVG and DXF files, and showing one in a notebook."""

import io
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from glyphcast.core.errors import OutputError
from glyphcast.core.files import Destination
from glyphcast.io import svg
from glyphcast.io.formats import FORMATS
from glyphcast.io.sheet import Bitmap, Sheet

_PICTURE_SIZE = 100.0  # millimetres along the longer side, in a notebook


def save(destination: Destination, sheets: Mapping[str, Sheet]) -> list[Path]:
    """Write each sheet to `NAME-key`, or to `NAME` if its key is empty: all of them, or none."""
    main = destination.path
    kind = FORMATS[main.suffix.lower()]
    writers = {
        named(main, key): partial(kind.load().write, sheet=sheet)
        for key, sheet in sheets.items()
        if any(kind.colored or not isinstance(mark, Bitmap) for mark in sheet.marks)
    }
    if not writers:
        raise OutputError(
            f"nothing to write to {str(destination)!r}. Give text or a shape that draws something."
        )
    return destination.write(writers, side=writers.keys(), series=True)


def named(main: Path, key: str) -> Path:
    """Return the path of one of a drawing's sheets."""
    return main.with_stem(f"{main.stem}-{key}") if key else main


def picture(sheet: Sheet) -> str | None:
    """Return the sheet as SVG at a size that suits a notebook, or None if it is empty."""
    longest = float(np.ptp(sheet.bounds, axis=0).max())
    if not longest:
        return None
    file = io.BytesIO()
    svg.write(file, sheet.transformed(_PICTURE_SIZE / longest))
    return file.getvalue().decode()


def as_png(drawn: str) -> bytes:
    """Return the SVG that `picture` gave as a PNG, on white so that it shows in a dark theme."""
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(drawn, background="white", dpi=96, skip_system_fonts=True))
