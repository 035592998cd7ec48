"""Loading a shape from an SVG file, or by tracing a picture."""

import os

from glyphcast.core.color import WHITE
from glyphcast.core.errors import PictureError, ShapeError
from glyphcast.core.files import FilePath
from glyphcast.geometry.region import section
from glyphcast.shape.area import Area
from glyphcast.shape.lineage import Lineage
from glyphcast.shape.painting import Painting


def loaded(path: FilePath, as_plate: bool = False) -> tuple[Painting, Lineage, float | None]:
    """Return what a file draws, its curves, and the height to give it if it has no size."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise ShapeError(f"{repr(path)[:60]} is not a file's path. Give an SVG or a picture.")
    if os.fspath(path).lower().endswith(".svg"):
        from glyphcast.io.svg_in import file_bytes
        from glyphcast.shape.svg import read_svg

        return *read_svg(file_bytes(path), repr(os.fspath(path)), as_plate), None
    return _from_picture(path), (), 1.0


def _from_picture(path: FilePath) -> Painting:
    """Return what is opaque in the picture or, if all of it is, what is not white."""
    from glyphcast.image.key import without_background
    from glyphcast.image.read import read_pixels
    from glyphcast.image.trace import traced

    polygons = traced(without_background(read_pixels(path), WHITE)[..., 3])
    if not polygons:
        raise PictureError(
            f"{os.fspath(path)!r} is all background, with nothing to trace. "
            "Give dark shapes on white, or on a clear background."
        )
    return Painting(Area(section(polygons)))
