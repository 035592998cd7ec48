"""The camera: from places in the picture to rays, and from points on the stage to places."""

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.rendering.camera import View
from glyphcast.rendering.tracing.jit import Lanes, Vec2, dr, held, unit

_TILE = 4  # pixels on a side


class Lens:
    """A view. Places in its picture run from 0 to 1, across and down."""

    def __init__(self, view: View, size: tuple[int, int]) -> None:
        right, up, back = view.axes
        self.back = held(back)
        self.pixel_width = held(2 * view.half[0] / size[0])
        """In ems, at the target."""
        self._target = held(view.target)
        self._right, self._down = held(right * view.half[0]), held(-up * view.half[1])
        self._to_eye = held(back * (view.reach if view.flat else view.distance))
        self._is_flat = held(view.flat)
        self._to_clip = [held(row) for row in view.matrix[[0, 1, 3]]]

    def ray(self, place: Lanes) -> tuple[Lanes, Lanes]:
        """Return the start and the direction of the ray through a place."""
        aside = self._right * (2 * place.x - 1) + self._down * (2 * place.y - 1)
        start = self._target + self._to_eye + aside * self._is_flat
        return start, unit(aside * (1 - self._is_flat) - self._to_eye)

    def place_of(self, point: Lanes) -> Lanes:
        """Return where a point shows."""
        x, y, depth = (dr.dot(row.xyz, point) + row.w for row in self._to_clip)
        return Vec2(x, -y) / dr.maximum(depth, 1e-6) * 0.5 + 0.5


def covered_pixels(
    view: View, size: tuple[int, int], vertices: Floats | Singles, faces: Ints, margin: int = 0
) -> Ints:
    """Return the numbers, row by row, of the pixels within `margin` of some triangle's box."""
    width, height = size
    to_clip = view.matrix
    x, y, _, depth = to_clip[:, :3] @ vertices.T + to_clip[:, 3:]
    if depth.min() <= 0:  # What reaches behind the eye may show anywhere.
        return np.arange(width * height)

    def tile_spans(shares: Floats, length: int) -> tuple[Ints, Ints, int]:
        count = -(-length // _TILE)
        in_pixels = (shares * length)[faces.T]
        first = ((in_pixels.min(0) - margin) // _TILE).clip(0, count)
        end = ((in_pixels.max(0) + margin) // _TILE + 1).clip(0, count)
        return first.astype(np.intp), end.astype(np.intp), count + 1

    left, right, columns = tile_spans(0.5 + 0.5 * x / depth, width)
    top, bottom, rows = tile_spans(0.5 - 0.5 * y / depth, height)

    # Each box marks its four corners, such that running sums down and across fill it.
    def marks(row: Ints, column: Ints) -> Ints:
        return np.bincount(row * columns + column, minlength=rows * columns)

    corners = marks(top, left) - marks(top, right) - marks(bottom, left) + marks(bottom, right)
    is_covered = corners.reshape(rows, columns).cumsum(0).cumsum(1) > 0
    return np.flatnonzero(is_covered.repeat(_TILE, 0).repeat(_TILE, 1)[:height, :width])
