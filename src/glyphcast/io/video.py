"""What MP4, WebM and QuickTime share: frames go through one of FFmpeg's encoders."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import chain
from typing import BinaryIO, NamedTuple

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.extras import required

_BT709, _SRGB = 1, 13


class Encoding(NamedTuple):
    """A container and the codec in it, by FFmpeg's names."""

    container: str
    container_options: Mapping[str, str]
    codec: str
    codec_options: Mapping[str, str]
    pixel_format: str
    needs_even_sides: bool = False


class _Sink:
    """A file that raises only its first error, since PyAV prints any later one as a traceback."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._has_failed = False
        self.tell = file.tell

    def write(self, data: bytes) -> int:
        return self._tried(self._file.write, data)

    def seek(self, offset: int, whence: int) -> int:
        return self._tried(self._file.seek, offset, whence)

    def _tried(self, method: Callable[..., int], *arguments: object) -> int:
        if self._has_failed:
            return 0
        try:
            return method(*arguments)
        except OSError:
            self._has_failed = True
            raise


def write(file: BinaryIO, frames: Iterator[Pixels], fps: float, encoding: Encoding) -> None:
    """Write the frames. Each is encoded on another thread while the next one is drawn."""
    av = required("av", "gl", "a video")
    if encoding.needs_even_sides:
        frames = map(_with_even_sides, frames)
    first = next(frames)
    options = dict(encoding.container_options)
    with av.open(_Sink(file), "w", format=encoding.container, options=options) as film:
        rate = Fraction(fps).limit_denominator(1001)
        stream = film.add_stream(encoding.codec, rate, dict(encoding.codec_options))
        codec = stream.codec_context
        codec.height, codec.width = first.shape[:2]
        codec.pix_fmt = encoding.pixel_format
        codec.colorspace, codec.color_primaries, codec.color_trc = _BT709, _BT709, _SRGB
        converter = av.video.reformatter.VideoReformatter()

        def encode(pixels: Pixels) -> None:
            frame = av.VideoFrame.from_ndarray(pixels, "rgba")
            frame = converter.reformat(frame, format=encoding.pixel_format, dst_colorspace="ITU709")
            film.mux(stream.encode(frame))

        with ThreadPoolExecutor(1) as thread:
            encoding_frame = None
            for pixels in chain([first], frames):
                if encoding_frame:
                    encoding_frame.result()
                encoding_frame = thread.submit(encode, pixels)
        if encoding_frame:
            encoding_frame.result()
        film.mux(stream.encode())


def _with_even_sides(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    if height % 2 or width % 2:
        return np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
    return pixels
