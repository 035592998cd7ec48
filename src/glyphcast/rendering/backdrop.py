"""The background of a picture: a colour, a gradient or another picture."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from glyphcast.core.arrays import Pixels
from glyphcast.core.color import Color
from glyphcast.image.read import read_pixels
from glyphcast.rendering.options import RenderOptions

# Bayer's ordered dither, in steps of the eight bits. It hides the bands of a slow gradient.
_DITHER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def backdrop(options: RenderOptions, size: tuple[int, int]) -> Pixels:
    """Return the background as a (height, width, 4) array of sRGB with straight alpha."""
    width, height = size
    if options.background_image is not None:
        picture = Image.fromarray(read_pixels(options.background_image))
        return np.asarray(ImageOps.fit(picture, size, Image.Resampling.LANCZOS))
    if options.background_gradient:
        return _gradient(options.background_gradient, size)
    return np.full((height, width, 4), tuple(options.background.octets), np.uint8)


def is_opaque(options: RenderOptions) -> bool:
    """Return whether nothing shows through the background."""
    return clearest_color(options).alpha == 1


def clearest_color(options: RenderOptions) -> Color:
    """Return the colour of the background where most shows through it."""
    if options.background_image is None:
        colors = options.background_gradient or [options.background]
        return min(colors, key=lambda color: color.alpha)
    pixels = read_pixels(options.background_image).reshape(-1, 4)
    return Color(*(pixels[pixels[:, 3].argmin()] / 255).tolist())


def _gradient(colors: Sequence[Color], size: tuple[int, int]) -> Pixels:
    """Return evenly spaced colours, from the top down, blended in sRGB."""
    width, height = size
    stops = np.array(colors, float)
    stops[:, :3] *= stops[:, 3:]  # A clear stop must not tint its neighbour.
    places = np.linspace(0, len(colors) - 1, height)
    # Each blend eases in and out, or the eye would see a line at every stop.
    passed, share = np.divmod(places, 1)
    places = passed + share**2 * (3 - 2 * share)
    rows = np.column_stack([np.interp(places, range(len(colors)), channel) for channel in stops.T])
    rows[:, :3] /= rows[:, 3:].clip(1e-9)

    side = len(_DITHER)
    dither = _DITHER[np.arange(height) % side, :, None]
    strip = (rows[:, None] * 255 + dither).clip(0, 255).astype(np.uint8)
    return np.ascontiguousarray(np.tile(strip, (1, -(-width // side), 1))[:, :width])
