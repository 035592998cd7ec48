"""GIF, a frame at a time: Pillow's own writer would hold them all."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color

_BACKGROUND = 255  # the index that is kept for it, so that it never flickers
_SAMPLES = 8000  # pixels from which a frame's palette is chosen


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    """Write the frames as a GIF that loops, each with a palette of its own."""
    clear = behind.alpha < 0.5
    details: dict[str, Any] = {"transparency": _BACKGROUND, "disposal": 2} if clear else {}
    for nth, pixels in enumerate(frames):
        image = _indexed(pixels, behind, clear)
        if not nth:
            header, _ = GifImagePlugin.getheader(image.copy(), None, {"loop": 0})
            file.writelines(header)
        hundredths = round(100 * (nth + 1) / fps) - round(100 * nth / fps)
        chunks = GifImagePlugin.getdata(
            image, include_color_table=True, duration=10 * hundredths, **details
        )
        file.writelines(chunks)
        chunks.clear()  # Pillow keeps that list until the next collection.
    file.write(b";")


def _indexed(pixels: Pixels, behind: Color, clear: bool) -> Image.Image:
    """Return a frame in 255 colours and the background's."""
    is_bare = pixels[..., 3] < 128 if clear else pixels.view("V4")[..., 0] == np.void(behind.octets)
    inked = pixels[:1, :1, :3] if is_bare.all() else pixels[~is_bare, :3][None]
    ink = Image.fromarray(inked)
    sample = ink.resize((min(ink.width, _SAMPLES), 1), Image.Resampling.NEAREST)
    colors = sample.quantize(_BACKGROUND)
    indices = np.full(is_bare.shape, _BACKGROUND, np.uint8)
    indices[~is_bare] = np.asarray(ink.quantize(palette=colors, dither=Image.Dither.NONE))[0]
    image = Image.fromarray(indices)
    palette = bytes(colors.getpalette() or ())[: 3 * _BACKGROUND].ljust(3 * _BACKGROUND, b"\0")
    image.putpalette(palette + behind.octets[:3])
    return image
