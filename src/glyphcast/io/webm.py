"""WebM, as VP9 with alpha, for browsers."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color
from glyphcast.io import video

_QUALITY = {"crf": "20", "b": "0", "deadline": "realtime", "cpu-used": "7", "row-mt": "1"}
_BLEED = 8  # pixels
_NO_RANDOM_IDS = {"fflags": "+bitexact"}  # The same film then gives the same bytes.


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    """Write the frames, with alpha unless the background is opaque."""
    pixel_format = "yuv420p"
    if behind.alpha < 1:
        pixel_format, frames = "yuva420p", map(_bled, frames)
    encoding = video.Encoding("webm", _NO_RANDOM_IDS, "libvpx-vp9", _QUALITY, pixel_format)
    video.write(file, frames, fps, encoding)


def _bled(pixels: Pixels) -> Pixels:
    """Return a frame whose clear pixels have the colour of the ink beside them.

    Neighbouring pixels share one hue in the file, so black there would give letters a dull fringe.
    """
    image = Image.fromarray(pixels)
    nearby = image.reduce(_BLEED).resize(image.size, Image.Resampling.NEAREST)
    nearby.putalpha(0)
    is_inked = image.getchannel("A").point([0] + [255] * 255)
    return np.asarray(Image.composite(image, nearby, is_inked))
