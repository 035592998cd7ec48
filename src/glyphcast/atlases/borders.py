"""An outline round a glyph's pixels.

It is grown from the pixels and not from the curves, so that it stays even round a hinted letter,
and so that a font of pictures gets one too.
"""

import math

import numpy as np

from glyphcast.atlases.sprite import Sprite
from glyphcast.core.color import Color


def border(sprite: Sprite, width: float, color: Color) -> Sprite:
    """Return the sprite's silhouette in one colour, grown by `width` pixels with round corners."""
    if not sprite.pixels.size:
        return sprite
    reach = math.ceil(width)
    ink = np.pad(sprite.pixels[..., 3] / np.float32(255), reach)
    is_full = ink == 1
    is_inner = is_full.copy()
    for axis in (0, 1):
        is_inner &= np.roll(is_full, 1, axis) & np.roll(is_full, -1, axis)
    rows, columns = ((ink > 0) & ~is_inner).nonzero()

    # The letter's edge lies `ink - 0.5` beyond the centre of a pixel that it crosses. So a pixel
    # at some distance from that one is covered by `ink + width - distance`.
    covered = ink.copy()
    reaches = ink[rows, columns][:, None] + np.float32(width)
    steps = np.arange(-reach, reach + 1)
    for down in steps.tolist():
        targets = ((rows + down) * ink.shape[1] + columns)[:, None] + steps
        distances = np.hypot(down, steps).astype(np.float32)
        np.maximum.at(covered.reshape(-1), targets.ravel(), (reaches - distances).ravel())

    paint = 255 * color.alpha * np.array((*color[:3], 1))
    pixels = (covered.clip(0, 1)[..., None] * paint).round().astype(np.uint8)
    return Sprite(pixels, sprite.left - reach, sprite.top + reach)
