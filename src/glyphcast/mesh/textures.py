"""The pictures that materials carry, as PNG files in memory."""

import io
from typing import Any

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color

MAX_IMAGE_SIDE = 2048


def encoded(source: Any) -> bytes:
    """Return any picture as a PNG of a size that every GPU takes, with alpha only if needed."""
    from PIL import Image

    from glyphcast.image.read import read_pixels
    from glyphcast.io import png

    image = Image.fromarray(read_pixels(getattr(source, "pixels", source)))
    image.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    pixels = np.asarray(image)
    if pixels[..., 3].min() == 255:
        pixels = pixels[..., :3]
    file = io.BytesIO()
    png.write(file, pixels)
    return file.getvalue()


def through(colors: Any, stencil: bytes) -> bytes:
    """Return a PNG with one picture's colours and another's alpha."""
    from PIL import Image

    alpha = Image.open(io.BytesIO(stencil)).convert("RGBA").getchannel("A")
    image = Image.open(io.BytesIO(encoded(colors))).convert("RGB").resize(alpha.size)
    image.putalpha(alpha)
    return encoded(image)


def gradient(colors: tuple[Color, ...], degrees: float) -> Pixels:
    """Return a small square picture in which the colours blend along a direction."""
    y, x = np.mgrid[1:0:128j, 0:1:128j]
    along = x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))
    stops = np.linspace(along.min(), along.max(), len(colors))
    channels = [np.interp(along, stops, channel) for channel in zip(*colors)]
    return np.asarray(np.round(255 * np.dstack(channels)).astype(np.uint8))
