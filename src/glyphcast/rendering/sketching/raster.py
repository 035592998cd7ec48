"""Which triangle each pixel sees: a z-buffer, filled by scanlines, for all triangles at once."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, ranges, rows_of

_MOST_SPANS = 200_000  # that are filled at once, which bounds the memory


class Fragments(NamedTuple):
    """The pixels that see a triangle."""

    pixels: Ints
    """Their numbers, row by row from the top."""
    faces: Ints
    """The triangle that each one sees."""
    weights: Floats
    """(n, 3) shares of that triangle's corners."""


def projected(points: Floats, matrix: Floats, size: tuple[int, int]) -> Floats:
    """Return the column, the row, the depth and the w of (n, 3) points, as (n, 4)."""
    clip = points @ matrix[:, :3].T + matrix[:, 3]
    clip[:, 3] = clip[:, 3].clip(1e-9)
    clip[:, :3] /= clip[:, 3:]
    clip[:, :2] = (clip[:, :2] * (1, -1) + 1) / 2 * size - 0.5
    return np.asarray(clip)


def rasterized(points: Floats, faces: Ints, matrix: Floats, size: tuple[int, int]) -> Fragments:
    """Return what a camera sees of the triangles that face it."""
    corners = projected(points, matrix, size)[faces]
    first, second, third = corners[..., :2].swapaxes(0, 1)
    facing = np.flatnonzero(_cross(second - first, third - first) < 0)  # Rows run downward.
    nearest = nearest_triangles(corners[facing, :, :3], *size)

    pixels = np.flatnonzero(nearest >= 0)
    seen = facing[nearest[pixels]]
    rows, columns = np.divmod(pixels, size[0])
    # A corner's weight is the area between the pixel and the opposite side, which is linear in the
    # pixel's place. Dividing by w undoes the perspective.
    start, end = corners[:, [1, 2, 0], :2], corners[:, [2, 0, 1], :2]
    sides, w = end - start, corners[..., 3]
    by_column, by_row, at_origin = sides[..., 1] / w, -sides[..., 0] / w, _cross(end, start) / w
    areas = by_column[seen] * columns[:, None] + by_row[seen] * rows[:, None] + at_origin[seen]
    weights = areas.clip(1e-12)
    return Fragments(pixels, seen, weights / weights.sum(1, keepdims=True))


def _cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def nearest_triangles(corners: Floats, width: int, height: int) -> Ints:
    """Return the number of the nearest triangle at each pixel, row by row, or -1."""
    tops = np.ceil(corners[..., 1].min(1)).clip(0, height).astype(np.intp)
    row_counts = np.ceil(corners[..., 1].max(1)).clip(0, height).astype(np.intp) - tops
    triangles, rows = rows_of(row_counts), ranges(tops, row_counts)

    depths = np.full(width * height, np.inf)
    nearest = np.full(width * height, -1)
    for start in range(0, len(rows), _MOST_SPANS):
        part = slice(start, start + _MOST_SPANS)
        left, right = _span_ends(corners[triangles[part]], rows[part])
        firsts = np.ceil(left[:, 0]).clip(0, width).astype(np.intp)
        counts = np.ceil(right[:, 0]).clip(0, width).astype(np.intp) - firsts
        spans, columns = rows_of(counts), ranges(firsts, counts)
        slopes = (right[:, 2] - left[:, 2]) / (right[:, 0] - left[:, 0]).clip(1e-9)
        depth = left[spans, 2] + (columns - left[spans, 0]) * slopes[spans]
        pixels = rows[part][spans] * width + columns
        np.minimum.at(depths, pixels, depth)
        is_nearest = depth == depths[pixels]
        nearest[pixels[is_nearest]] = triangles[part][spans[is_nearest]]
    return nearest


def _span_ends(corners: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """Return the points at which each row enters its triangle, and at which it leaves."""
    top, middle, bottom = np.take_along_axis(corners, corners[..., 1:2].argsort(1), 1).swapaxes(
        0, 1
    )

    def crossing(start: Floats, end: Floats) -> Floats:
        share = (rows - start[:, 1]) / (end[:, 1] - start[:, 1]).clip(1e-9)
        return np.asarray(start + share[:, None] * (end - start))

    long_side = crossing(top, bottom)
    is_above_middle = (rows < middle[:, 1])[:, None]
    short_side = np.where(is_above_middle, crossing(top, middle), crossing(middle, bottom))
    is_left = long_side[:, :1] < short_side[:, :1]
    return np.where(is_left, long_side, short_side), np.where(is_left, short_side, long_side)
