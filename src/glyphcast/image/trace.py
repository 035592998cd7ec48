"""Tracing a picture's alpha into polygons, by marching squares."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import LimitError

MAX_CONTOURS = 20_000
_MOST_PIXELS = 8_000_000  # more add nothing that a solid could show
_TOLERANCE = 0.2  # pixels
_SPECK = 2.0  # square pixels


def traced(alpha: NDArray[np.uint8]) -> list[Floats]:
    """Return rings round what is at least half as opaque as the most opaque pixel.

    They are in pixels, with Y up.
    """
    import contourpy
    from PIL import Image, ImageFilter

    shrink = math.ceil(math.sqrt(alpha.size / _MOST_PIXELS))
    image = Image.fromarray(np.ascontiguousarray(alpha)).reduce(shrink)
    counts = image.histogram()
    most = max(value for value, count in enumerate(counts) if count)
    coverage = np.pad(np.asarray(image), 2)
    if not any(counts[1:most]) and min(image.size) > 32:  # no antialiasing: ease the stairs
        coverage = np.asarray(Image.fromarray(coverage).filter(ImageFilter.GaussianBlur(0.7)))
    generator: Any = contourpy.contour_generator(z=coverage[::-1], line_type="ChunkCombinedOffset")
    (points,), (offsets,) = generator.lines(most / 2 + 0.25)
    if points is None:
        return []
    kind = shapely.GeometryType.POLYGON
    rings = shapely.from_ragged_array(
        kind, points, (offsets.astype(np.intp), np.arange(len(offsets)))
    )
    rings = rings[shapely.area(rings) >= min(_SPECK, shapely.area(rings).max())]
    if len(rings) > MAX_CONTOURS:
        raise LimitError(
            f"the picture traces to over {MAX_CONTOURS:,} outlines, as a photograph would. "
            "Give plain shapes on a plain background."
        )
    rings = shapely.simplify(shapely.get_exterior_ring(rings), _TOLERANCE)
    return [(shapely.get_coordinates(ring)[:-1] - 1.5) * shrink for ring in rings]
