"""An environment, made ready for a shader: blurred for each roughness, and summed for matte faces.

The blurred maps lie one under another, each half as large and twice as blurred as the last. Each
has a border of one texel, so that filtering wraps round it.

    +----------------+
    |   a mirror's   |
    +--------+-------+
    |        |
    +----+---+
    +-+--+
"""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Pixels, Singles, frozen
from glyphcast.rendering.lights import directions

ROWS = 256
"""Of the sharpest map."""
LEVELS = 7
BRIGHTEST = 64
"""The most light that a texel holds."""

_BINOMIAL = (1, 4, 6, 4, 1)
_TAIL = 0.2  # the share of a map that comes from the next, since GGX has a wider skirt than a bell


class Prefiltered(NamedTuple):
    """What stage.glsl needs of an environment."""

    maps: Pixels
    matte: Floats
    """(9, 3) factors of the `_terms` of a normal. Their sum is the light on a matte face."""


def prefiltered(light: Floats) -> Prefiltered:
    """Return the maps and the matte light of a (ROWS, 2 * ROWS, 3) environment."""
    sharp = [np.moveaxis(light, 2, 0).astype(np.float32, copy=False)]
    while len(sharp) < LEVELS:
        sharp.append(_halved(sharp[-1]))
    levels = [sharp[0], *map(_blurred, sharp[1:])]
    for number in range(LEVELS - 2, 1, -1):
        skirt = _blurred(levels[number + 1].repeat(2, 1).repeat(2, 2))
        levels[number] += _TAIL * (skirt - levels[number])

    maps = np.zeros((sum(level.shape[1] + 2 for level in levels), 2 * ROWS + 2, 4), np.uint8)
    top = 0
    for level in levels:
        wrapped = np.pad(_encoded(level), ((0, 0), (0, 0), (1, 1)), "wrap")
        bordered = np.pad(wrapped, ((0, 0), (1, 1), (0, 0)), "edge")
        _, height, width = bordered.shape
        for channel, plane in enumerate(bordered):
            maps[top : top + height, :width, channel] = plane
        top += height
    return Prefiltered(frozen(maps), _matte(sharp[3]))


def on_matte(sky: Prefiltered, normals: Floats) -> Floats:
    """Return the light on matte faces with (n, 3) normals, as `matte_sky` in sky.glsl does."""
    return np.asarray((_terms(normals).T @ sky.matte).clip(0))


def mirrored(sky: Prefiltered, ways: Floats, widths: Floats) -> Floats:
    """Return the light from (n, 3) directions, as `blurred_sky` in sky.glsl does.

    `widths` are (n, 1) squares of GGX's alpha. The nearest level of blur serves.
    """
    levels = (0.5 * np.log2(widths[:, 0] * 1.4 * (ROWS / np.pi) ** 2)).round().clip(0, LEVELS - 1)
    rows = ROWS * 0.5**levels
    x, y, z = ways.T
    across = (1 + np.arctan2(x, z) / np.pi) * rows + 0.5
    down = np.arccos(y.clip(-1, 1)) / np.pi * rows + 2 * (ROWS - rows + levels) + 0.5
    left, top = across.astype(np.intp), down.astype(np.intp)

    def along(row: Ints) -> Floats:
        share = (across - left)[:, None]
        return np.asarray(sky.maps[row, left] * (1 - share) + sky.maps[row, left + 1] * share)

    share = (down - top)[:, None]
    squeezed = ((along(top) * (1 - share) + along(top + 1) * share)[:, :3] / 255) ** 2
    return np.asarray(squeezed / (1 - squeezed * (1 - 1 / BRIGHTEST)))


def _halved(planes: Singles) -> Singles:
    rows = planes[:, ::2] + planes[:, 1::2]
    return np.asarray((rows[..., ::2] + rows[..., 1::2]) / 4)


def _blurred(planes: Singles) -> Singles:
    """Return (3, rows, columns) planes under a Gaussian that is a row wide, and round."""
    rows = planes.shape[1]
    step = np.pi / rows
    areas = np.sin((np.arange(rows, dtype=np.float32) + 0.5) * step)[:, None]

    def blurred_down(values: Singles) -> Singles:
        padded = np.pad(values, ((0, 0), (2, 2), (0, 0)))
        return np.asarray(sum(tap * padded[:, n : n + rows] for n, tap in enumerate(_BINOMIAL)))

    # Rows near the poles cover less of the sphere, so they count for less and are blurred farther.
    down = blurred_down(planes * areas) / blurred_down(areas[None])
    waves = np.arange(rows + 1, dtype=np.float32)
    passed = np.exp(-np.minimum(0.5 * (waves * step / areas) ** 2, 30))
    return np.asarray(np.fft.irfft(np.fft.rfft(down) * passed).clip(0))


def _encoded(light: Singles) -> Pixels:
    """Return light as bytes, which filter fastest. Like an eye, they are finest in the dark."""
    squeezed = light / (1 + light * (1 - 1 / BRIGHTEST))
    return np.asarray((255 * np.sqrt(np.minimum(squeezed, 1)) + 0.5).astype(np.uint8))


def _terms(ways: Floats) -> Floats:
    """Return the spherical harmonics of (n, 3) directions up to order 2, unscaled, as (9, n)."""
    x, y, z = ways.T
    return np.array([np.ones_like(x), x, y, z, x * y, y * z, z * x, x * x - y * y, 3 * z * z - 1])


def _matte(planes: Singles) -> Floats:
    """Return the factors of the irradiance over pi, by Ramamoorthi and Hanrahan's method."""
    ways = directions(planes.shape[1]).reshape(-1, 3)
    terms = _terms(ways)
    weighted = terms * np.hypot(ways[:, 0], ways[:, 2])
    factors = weighted @ planes.reshape(3, -1).T / (weighted * terms).sum(1, keepdims=True)
    lambert = np.array([1] + [2 / 3] * 3 + [1 / 4] * 5)  # what the cosine law leaves of each order
    matte: Floats = factors * lambert[:, None]
    return frozen(matte)
