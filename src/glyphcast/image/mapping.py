"""Drawing a picture through a map, pixel by pixel."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Pixels, Singles
from glyphcast.core.threads import run_all

Map = Callable[[Singles, Singles], tuple[Singles, Singles]]
"""From x and y, in pixels from the canvas's centre with Y up, to u and v: 0..1, with v down."""

_BAND = 100_000  # pixels at a time
_LANES = np.uint32(0x00FF00FF)  # two channels, each with room to be multiplied by 256


def mapped(
    source: Pixels,
    canvas: tuple[int, int],
    radii: tuple[float, float],
    where: Map,
    extent: tuple[float, float],
    wraps: bool,
    samples: int,
) -> Pixels:
    """Return the source drawn on a canvas. Only pixels between the two radii are looked up.

    `extent` is how many of the canvas's pixels the picture's width and height come to; it is
    filtered to that first, so that nothing is skipped. Each pixel takes `samples` squared samples.
    """
    from PIL import Image

    columns, rows = (max(math.ceil(length * samples), 1) for length in extent)
    # With colour multiplied by alpha, what is clear cannot tint its neighbours.
    image = (
        Image.fromarray(source).convert("RGBa").resize((columns, rows), Image.Resampling.BICUBIC)
    )
    table = np.zeros((rows + 3, columns + 3), np.uint32)
    table[1:-2, 1:-2] = np.asarray(image).view(np.uint32)[..., 0]
    if wraps:
        table[:, 0], table[:, -2] = table[:, -3], table[:, 1]

    width, height = (side * samples for side in canvas)
    result = np.zeros((height, width), np.uint32)
    xs = (np.arange(width, dtype=np.float32) + (0.5 - width / 2)) / samples
    ys = ((height / 2 - 0.5) - np.arange(height, dtype=np.float32)) / samples
    inner, outer, step = max(radii[0] - 1, 0), radii[1] + 1, _BAND // width + 1

    def draw(top: int) -> None:
        x, y = np.broadcast_arrays(xs, ys[top : top + step, None])
        squared = xs * xs + ys[top : top + step, None] ** 2
        shown: Bools = (squared >= inner**2) & (squared <= outer**2)
        u, v = where(x[shown], y[shown])
        result[top : top + step][shown] = _bilinear(table, u * columns + 0.5, v * rows + 0.5)

    run_all("Mapping", draw, range(0, height, step))
    drawn = Image.frombuffer("RGBa", (width, height), result, "raw", "RGBa", 0, 1)
    return np.array((drawn.reduce(samples) if samples > 1 else drawn).convert("RGBA"))


def _bilinear(table: NDArray[np.uint32], x: Singles, y: Singles) -> NDArray[np.uint32]:
    """Return the table's packed pixels at these places, by bilinear interpolation.

    Two channels are blended at a time in one integer, with weights in 256ths of a pixel.
    """
    rows, columns = table.shape
    across = (x.clip(0, columns - 2) * 256).astype(np.uint32)
    down = (y.clip(0, rows - 2) * 256).astype(np.uint32)
    at = ((down >> 8) * np.uint32(columns) + (across >> 8)).astype(np.intp)
    flat = table.ravel()
    corners = [flat[offset:].take(at) for offset in (0, 1, columns, columns + 1)]
    across &= 255
    down &= 255

    def blend(
        a: NDArray[np.uint32], b: NDArray[np.uint32], by: NDArray[np.uint32]
    ) -> NDArray[np.uint32]:
        mixed: NDArray[np.uint32] = ((a << 8) + (b - a) * by + 0x00800080) >> 8 & _LANES
        return mixed

    def lanes(shift: int) -> NDArray[np.uint32]:
        a, b, c, d = (corner >> shift & _LANES for corner in corners)
        return blend(blend(a, b, across), blend(c, d, across), down)

    return lanes(0) | lanes(8) << np.uint32(8)
