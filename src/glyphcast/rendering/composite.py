"""From drawn layers to the picture. Layers are sRGB, with colour multiplied by alpha."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color

_HALOS = (0.008, 0.5), (0.03, 0.55), (0.09, 0.45)  # a radius, as a share of the picture; strength


def finished(ink: Pixels, glow: Pixels | None, background: Color) -> Pixels:
    """Return the ink with its halo over the background, with straight alpha.

    `glow` is the light that the subject gives off, as a picture of any size.
    """
    size = ink.shape[1], ink.shape[0]
    image = Image.frombytes("RGBa", size, ink.tobytes())
    if glow is not None:
        source = Image.fromarray(glow[..., :3])
        blurs = (source.filter(ImageFilter.GaussianBlur(r * min(source.size))) for r, _ in _HALOS)
        light = sum(np.asarray(blur) * by for blur, (_, by) in zip(blurs, _HALOS))
        halo = np.dstack((light, np.max(light, 2))).clip(0, 255).round().astype(np.uint8)
        spread = Image.frombytes("RGBa", source.size, halo.tobytes()).resize(
            size, Image.Resampling.BILINEAR
        )
        image = ImageChops.screen(image, spread)
    picture = image.convert("RGBA")
    if background.alpha:
        picture = Image.alpha_composite(Image.new("RGBA", size, tuple(background.octets)), picture)
    return np.asarray(picture)
