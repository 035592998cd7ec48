"""A glyph's pixels, and where they go."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Pixels


class Sprite(NamedTuple):
    """A small picture, and the place of its top left corner."""

    pixels: Pixels  # (height, width, 4), top row first; colour is multiplied by alpha
    left: int  # pixels from the pen, Y up
    top: int

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, bottom, right and top."""
        return self.left, self.top - self.size[1], self.left + self.size[0], self.top


BLANK = Sprite(np.zeros((0, 0, 4), np.uint8), 0, 0)


def straight(pixels: Pixels) -> Pixels:
    """Return pixels with straight alpha, from those whose colours are multiplied by alpha."""
    return _converted(pixels, "RGBa", "RGBA")


def multiplied(pixels: Pixels) -> Pixels:
    """Return pixels whose colours are multiplied by alpha, from those with straight alpha."""
    return _converted(pixels, "RGBA", "RGBa")


def _converted(pixels: Pixels, old: str, new: str) -> Pixels:
    from PIL import Image

    size = pixels.shape[1], pixels.shape[0]
    return np.array(Image.frombytes(old, size, pixels.tobytes()).convert(new))
