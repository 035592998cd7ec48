"""From ray-traced layers to the picture. Layers are sRGB, with colour multiplied by alpha."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from glyphcast.core.arrays import Pixels
from glyphcast.rendering.halo import HALOS


def finished(ink: Pixels, glow: Pixels | None, background: Pixels) -> Pixels:
    """Return the ink with its halo over the background, with straight alpha.

    `glow` is the light that the subject gives off, as a picture of any size.
    """
    size = ink.shape[1], ink.shape[0]
    image = Image.frombytes("RGBa", size, ink.tobytes())
    if glow is not None:
        halo = _halo(glow).resize(size, Image.Resampling.BILINEAR)
        image = ImageChops.screen(image, halo)
    return np.asarray(Image.alpha_composite(Image.fromarray(background), image.convert("RGBA")))


def _halo(glow: Pixels) -> Image.Image:
    """Return the light blurred far and near, as opaque as its brightest channel."""
    source = Image.fromarray(glow[..., :3])
    light = np.zeros((source.height, source.width, 3))
    for share, strength in HALOS:
        blurred = source.filter(ImageFilter.GaussianBlur(share * min(source.size)))
        light += np.asarray(blurred) * strength
    pixels = np.dstack((light, light.max(2))).clip(0, 255).round().astype(np.uint8)
    return Image.frombytes("RGBa", source.size, pixels.tobytes())
