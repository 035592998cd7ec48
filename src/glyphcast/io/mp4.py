"""MP4, as H.264, with its index first so that it plays before all of it has arrived."""

from collections.abc import Iterator
from typing import BinaryIO

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color
from glyphcast.io import video

# FFmpeg can move the index only in a file that it opens by name, so room is left for it instead.
_INDEX_BYTES = 2048
_INDEX_BYTES_A_FRAME = 48  # Each of its tables may have an entry for every frame.


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    """Write `count` opaque frames."""
    index = {"moov_size": str(_INDEX_BYTES + _INDEX_BYTES_A_FRAME * count)}
    quality = {"crf": "18", "preset": "veryfast"}
    encoding = video.Encoding("mp4", index, "libx264", quality, "yuv420p", needs_even_sides=True)
    video.write(file, frames, fps, encoding)
