"""QuickTime, as ProRes 4444 with alpha, for video editors."""

from collections.abc import Iterator
from typing import BinaryIO

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color
from glyphcast.io import video

# A fixed quantiser spares the encoder its search for one, which is most of its time.
_QUALITY = {"profile": "4444", "alpha_bits": "8", "flags": "+qscale", "global_quality": "472"}


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    """Write the frames, with alpha unless the background is opaque."""
    pixel_format = "yuv444p10le" if behind.alpha == 1 else "yuva444p10le"
    video.write(file, frames, fps, video.Encoding("mov", {}, "prores_ks", _QUALITY, pixel_format))
