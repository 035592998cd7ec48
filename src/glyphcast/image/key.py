"""Leaving out a picture's background colour, with no fringe."""

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import WHITE, Color
from glyphcast.image.paper import without_paper

_NOISE = 20  # of 255: this near to the key is the key, as in a JPEG or a scan
_EDGE = 2  # pixels over which ink may fade into the background


def without_background(pixels: Pixels, key: Color | None) -> Pixels:
    """Return the pixels with the key colour made clear, unless they have an alpha of their own.

    White stands for paper too, however grey it came out in a photograph.
    """
    if key is None or not key.alpha or pixels[..., 3].min() < 255:
        return pixels
    if key == WHITE and (ink := without_paper(pixels)) is not None:
        return ink
    return keyed(pixels, key)


def keyed(pixels: Pixels, key: Color) -> Pixels:
    """Return the pixels with the key colour made clear.

    A pixel beside the background is taken as a mix of ink and the key, and is unmixed.
    Ink away from the background stays opaque, however pale it is.
    """
    distance = np.zeros(pixels.shape[:2], np.uint8)
    for channel, value in enumerate(map(np.uint8, key.octets[:3])):
        plane = pixels[..., channel]
        np.maximum(distance, np.maximum(plane, value) - np.minimum(plane, value), out=distance)
    clear = distance <= _NOISE
    edge = (_greatest_near(clear.view(np.uint8)) > clear).nonzero()
    # The ink is the strongest colour nearby; but a faint speck beside strong ink is not ink.
    ink = np.maximum(_greatest_near(distance)[edge], min(distance.max() // 2, 3 * _NOISE))
    alpha = (distance[edge] / ink.astype(np.float32))[:, None]
    background = np.array(list(key.octets[:3]), np.float32)
    result = pixels.copy()
    result[edge] = (
        np.hstack(((pixels[edge][:, :3] - background) / alpha + background, alpha * 255))
        .round()
        .clip(0, 255)
    )
    result[clear] = 0
    return result


def _greatest_near(values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the greatest value in a square round each pixel, by rows and then by columns."""
    for _ in range(2):
        spread = values.copy(order="K")
        for step in range(1, _EDGE + 1):
            np.maximum(spread[step:], values[:-step], out=spread[step:])
            np.maximum(spread[:-step], values[step:], out=spread[:-step])
        values = spread.T
    return values
