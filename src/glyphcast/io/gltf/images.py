"""Textures in fewer bytes, for a compact GLB."""

import io

import numpy as np
from PIL import Image

_WIDEST_WEBP = 16383  # pixels
_QUALITIES = (85, 95)
_MOST_ERROR = 3.0  # the root mean square, in levels out of 255
_LEAST_FOR_LOSS = 4096  # Bytes. A smaller file, such as a gradient's, is kept exact.


def smallest(png: bytes) -> tuple[bytes, str]:
    """Return the smallest file that looks the same as a PNG, and its media type."""
    image = Image.open(io.BytesIO(png))
    if max(image.size) > _WIDEST_WEBP or len(png) < _LEAST_FOR_LOSS:
        return png, "image/png"
    files = [(png, "image/png"), (_webp(image, lossless=True), "image/webp")]
    for quality in _QUALITIES:
        lossy = _webp(image, quality=quality)
        if _error(image, Image.open(io.BytesIO(lossy))) <= _MOST_ERROR:
            files.append((lossy, "image/webp"))
            break
    return min(files, key=lambda file: len(file[0]))


def _webp(image: Image.Image, **settings: object) -> bytes:
    file = io.BytesIO()
    # `exact` keeps the colours under clear pixels, which filtering blends into their neighbours.
    image.save(file, "WEBP", exact=True, **settings)
    return file.getvalue()


def _error(first: Image.Image, second: Image.Image) -> float:
    """Return the root mean square of the difference between two images' colours."""
    levels, other_levels = (np.asarray(it.convert("RGB"), np.float32) for it in (first, second))
    return float(np.sqrt(np.square(levels - other_levels).mean()))
