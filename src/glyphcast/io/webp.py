"""WebP, still or animated. Its encoder holds the frames that it has compressed, and no others."""

from collections.abc import Iterator
from typing import BinaryIO

from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color


class _Reel(Image.Image):
    """An image whose frames are made as Pillow asks for them."""

    def __init__(self, frames: Iterator[Pixels], count: int) -> None:
        super().__init__()
        self._frames, self._at, self.n_frames = frames, -1, count
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame > self._at:
            image = Image.fromarray(next(self._frames)).copy()
            self.im, self._mode, self._size, self._at = image.im, image.mode, image.size, frame

    def tell(self) -> int:
        return self._at


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    times = [round(1000 * (nth + 1) / fps) - round(1000 * nth / fps) for nth in range(count)]
    _Reel(frames, count).save(file, "WEBP", save_all=True, duration=times, quality=90, method=2)
