"""Framing a picture as a square, of which a disc will be shown."""

import math

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.image.paper import border_of

_NOISE = 20  # of 255: this near to the background is the background
_FILL = 0.9  # the share of the disc's radius that fitted artwork reaches
_MOST_LOST = 0.005  # the share of the artwork that the disc may cut off
_LONGEST = 2048  # pixels; a picture is reduced to this before it is fitted


def framed_for_disc(pixels: Pixels) -> Pixels | None:
    """Return a square whose disc holds all the artwork, or None if the picture's middle will do.

    It will for a photograph, which has no plain background, and for artwork that is in the disc.
    """
    from PIL import Image

    reduction = math.ceil(max(pixels.shape[:2]) / _LONGEST)
    image = Image.fromarray(pixels).reduce(reduction)
    small = np.asarray(image)
    background = np.median(border_of(small), 0).astype(np.int16)
    if background[3] < 128:
        background[:] = 0
        is_art, most_on_border = small[..., 3] >= 128, 0.5
    else:
        is_art, most_on_border = np.abs(small - background).max(2) > _NOISE, 0.02
    if not is_art.any() or border_of(is_art).mean() > most_on_border:
        return None

    rows, columns = is_art.nonzero()
    height, width = is_art.shape
    from_middle = np.hypot(rows + 0.5 - height / 2, columns + 0.5 - width / 2)
    if (from_middle > min(height, width) / 2).mean() <= _MOST_LOST:
        return None
    row, column = (int(rows.min() + rows.max()) // 2, int(columns.min() + columns.max()) // 2)
    half = math.ceil((np.hypot(rows - row, columns - column).max() + 1) / _FILL)
    square = Image.new("RGBA", (2 * half, 2 * half), tuple(background.tolist()))
    square.paste(image, (half - column, half - row))
    return np.array(square)
