"""GIF, a frame at a time: Pillow's own writer would hold them all."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color

_BACKGROUND = 255  # the index that is kept for it, so that it never flickers


def write(file: BinaryIO, frames: Iterator[Pixels], count: int, fps: float, behind: Color) -> None:
    clear = behind.alpha < 0.5
    for nth, pixels in enumerate(frames):
        bare = (
            pixels[..., 3] < 128 if clear else pixels.view("V4")[..., 0] == np.void(behind.octets)
        )
        ink = Image.fromarray(pixels[~bare, :3][None] if not bare.all() else pixels[:1, :1, :3])
        few = ink.resize((min(ink.width, 8000), 1), Image.Resampling.NEAREST).quantize(_BACKGROUND)
        indices = np.full(bare.shape, _BACKGROUND, np.uint8)
        indices[~bare] = np.asarray(ink.quantize(palette=few, dither=Image.Dither.NONE))[0]
        image = Image.fromarray(indices)
        palette = bytes(few.getpalette() or ())[: 3 * _BACKGROUND].ljust(3 * _BACKGROUND, b"\0")
        image.putpalette(palette + behind.octets[:3])
        if not nth:
            file.writelines(GifImagePlugin.getheader(image.copy(), None, {"loop": 0})[0])
        how: dict[str, Any] = {"transparency": _BACKGROUND, "disposal": 2} if clear else {}
        how["duration"] = 10 * (round(100 * (nth + 1) / fps) - round(100 * nth / fps))
        file.writelines(parts := GifImagePlugin.getdata(image, include_color_table=True, **how))
        parts.clear()  # Pillow keeps that list until the next collection
    file.write(b";")
