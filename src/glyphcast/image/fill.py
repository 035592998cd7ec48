"""Antialiased pictures of polygons: each pixel takes the exact area that covers it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, Pixels, Points, as_points, ranges, rows_of
from glyphcast.core.color import Color

_ROWS = 256


def coverage(polygons: list[Floats], width: int, height: int) -> NDArray[np.uint8]:
    """Return how much of each pixel is covered, from 0 to 255, as (height, width).

    The polygons are in pixels with Y down, and must neither overlap nor cross.
    """
    result = np.zeros((height, width), np.uint8)
    if not polygons:
        return result
    start = as_points(np.concatenate(polygons))
    end = as_points(np.concatenate([np.roll(polygon, -1, 0) for polygon in polygons]))
    # Cut each edge into pieces that lie in one pixel each.
    start, end = _cut(start, end, start.imag, end.imag)
    start, end = _cut(start, end, start.real, end.real)
    middle, rise = (start + end) / 2, (end - start).imag
    row = np.floor(middle.imag).astype(np.intp)
    x = middle.real.clip(0, width)
    column = x.astype(np.intp)
    # A piece covers part of its own pixel, and all of those to its right.
    cells = np.tile(row * (width + 2) + column, 2)
    cells[len(row) :] += 1
    weights = np.concatenate((rise * (1 - (x - column)), rise * (x - column))) * 255
    for top in range(0, height, _ROWS):
        band = result[top : top + _ROWS]
        local: Ints = cells - top * (width + 2)
        inside = (local >= 0) & (local < len(band) * (width + 2))
        steps = np.bincount(local[inside], weights[inside], len(band) * (width + 2))
        band[:] = np.minimum(np.abs(steps.reshape(len(band), -1)[:, :width].cumsum(1)) + 0.5, 255)
    return result


def _cut(start: Points, end: Points, a: Floats, b: Floats) -> tuple[Points, Points]:
    """Return the edges cut wherever one coordinate, which runs from a to b, is a whole number."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    counts = np.maximum(np.ceil(high) - np.floor(low), 1).astype(np.intp)
    edge, cell = rows_of(counts), ranges(np.floor(low).astype(np.intp), counts)
    run = (b - a)[edge]
    level = run == 0
    run[level] = 1
    t = (np.clip([cell, cell + 1], low[edge], high[edge]) - a[edge]) / run
    t.sort(0)
    t[1, level] = 1
    first, second = start[edge] + t * (end - start)[edge]
    return first, second


def layered(size: tuple[int, int], layers: Iterable[Pixels | tuple[Color, list[Floats]]]) -> Pixels:
    """Return the layers painted in order. Each is a picture of this size, or coloured polygons."""
    from PIL import Image

    canvas = Image.new("RGBA", size)
    for layer in layers:
        if isinstance(layer, tuple):
            color, polygons = layer
            image = Image.new("RGBA", size, tuple(color.octets))
            mask = Image.fromarray(coverage(polygons, *size))
            image.putalpha(mask.point([round(value * color.alpha) for value in range(256)]))
        else:
            image = Image.fromarray(layer)
        canvas = Image.alpha_composite(canvas, image)
    return np.array(canvas)
