"""Loading a shape from an SVG file, or by tracing a picture."""

import os

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.color import WHITE
from glyphcast.core.errors import PictureError, ShapeError
from glyphcast.core.files import FilePath
from glyphcast.geometry.region import section, union
from glyphcast.shape import lineage
from glyphcast.shape.area import Area
from glyphcast.shape.beziers import flattened, line
from glyphcast.shape.lineage import Lineage
from glyphcast.shape.painting import Painting
from glyphcast.shape.svg import read_svg


def loaded(path: FilePath) -> tuple[Painting, Lineage, float | None]:
    """Return what a file draws, its curves, and the height to give it if it has no size."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise ShapeError(f"{repr(path)[:60]} is not a file's path. Give an SVG or a picture.")
    if os.fspath(path).lower().endswith(".svg"):
        return *_from_svg(path), None
    return _from_picture(path), (), 1.0


def _from_svg(path: FilePath) -> tuple[Painting, Lineage]:
    """Return all that the file's elements enclose, each by the even-odd rule."""
    areas, lineages = [], []
    for subpaths in filter(None, read_svg(path)):
        contours = [
            np.vstack((cubics, line(cubics[-1, 3], cubics[0, 0]))) for cubics, _ in subpaths
        ]
        polygons, cubics, sag = flattened(contours)
        areas.append(CrossSection.even_odd(polygons))
        lineages.append(lineage.of_cubics(cubics, sag))
    whole = Area(union(areas))
    if not whole:
        raise ShapeError(
            f"{os.fspath(path)!r} encloses no area. Convert its text and strokes to paths."
        )
    return Painting(whole), lineage.merged(*lineages)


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
