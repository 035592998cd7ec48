"""MP4, as H.264."""

from collections.abc import Iterator
from fractions import Fraction
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color
from glyphcast.core.extras import required

_BT709, _SRGB = 1, 13


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    av = required("av", "gl", "MP4")
    with av.open(file, "w", format="mp4") as film:
        rate = Fraction(fps).limit_denominator(1001)
        stream = film.add_stream("libx264", rate, {"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context
        codec.colorspace, codec.color_primaries, codec.color_trc = _BT709, _BT709, _SRGB
        for nth, pixels in enumerate(frames):
            height, width = pixels.shape[:2]
            even = np.pad(
                pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge"
            )  # as 4:2:0 needs
            if not nth:
                codec.height, codec.width = even.shape[:2]
            frame = av.VideoFrame.from_ndarray(even, "rgba")
            film.mux(stream.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
        film.mux(stream.encode())
