"""WebP, still or animated. Its encoder holds the frames that it has compressed, and no others."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color


class _Reel:
    """A sequence for Pillow's `append_images`, whose frames are made as it seeks them."""

    def __init__(self, frames: Iterator[Pixels], count: int) -> None:
        self._frames = frames
        self._current = Image.new("RGBA", (1, 1))
        self.n_frames = count

    def seek(self, frame: int) -> None:
        """Go to the next frame. Pillow asks for each one once, in order."""
        self._current = Image.fromarray(next(self._frames))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._current, name)


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    """Write `count` frames, and hold only one of them uncompressed beside the first."""
    times = [round(1000 * (nth + 1) / fps) - round(1000 * nth / fps) for nth in range(count)]
    first, rest = Image.fromarray(next(frames)), _Reel(frames, count - 1)
    first.save(
        file, "WEBP", save_all=True, append_images=[rest], duration=times, quality=90, method=2
    )
