"""Reading pictures of any common kind as sRGB pixels."""

import io
import os
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import LimitError, PictureError
from glyphcast.io import svg_in

MAX_PIXELS = 80_000_000  # under the size at which Pillow starts to warn
_SVG_SIDE = 2048  # pixels along the longer side of a drawing
_FORMATS = ("PNG", "JPEG", "PPM", "WEBP", "GIF", "BMP", "TIFF")


def svg_of(source: Any) -> bytes | None:
    """Return the bytes of an SVG, given as them or as a path, or None for any other picture."""
    if isinstance(source, bytes):
        return source if svg_in.is_svg(source) else None
    if isinstance(source, str | os.PathLike) and os.path.isfile(os.path.expanduser(source)):
        data = svg_in.file_bytes(source, PictureError)
        return data if svg_in.is_svg(data) else None
    return None


def label_of(source: Any) -> str:
    """Return what a message calls a picture."""
    return repr(os.fspath(source)) if isinstance(source, str | os.PathLike) else "the picture"


@lru_cache(maxsize=1)
def _drawn(svg: bytes, label: str) -> Pixels:
    """Return an SVG's pixels. A batch or a preview reads the same one for each text."""
    return svg_in.rasterized(svg, _SVG_SIDE, label)


def read_pixels(source: Any) -> Pixels:
    """Return the pixels of a path, a file's bytes, a Pillow image, or an array of 8-bit values."""
    from PIL import Image, ImageOps

    named = isinstance(source, str | os.PathLike)
    label = label_of(source)
    if svg := svg_of(source):
        return _drawn(svg, label).copy()
    too_large = LimitError(f"{label} has over {MAX_PIXELS:,} pixels. Scale it down.")
    try:
        if isinstance(source, np.ndarray):
            source = Image.fromarray(source)
        elif not isinstance(source, Image.Image):
            file = os.path.expanduser(source) if named else io.BytesIO(source)
            source = Image.open(file, formats=_FORMATS)
        if source.width * source.height > MAX_PIXELS:
            raise too_large
        if not source.width * source.height:
            raise ValueError
        return np.array(_in_srgb(ImageOps.exif_transpose(source)))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, MemoryError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or not a picture"
        raise PictureError(
            f"cannot read {label}: {cause}. Give a PNG, JPEG, WebP, PPM or SVG."
        ) from None


def _in_srgb(image: Any) -> Any:
    """Return a Pillow image of any depth and colour profile as 8-bit sRGB with alpha."""
    from PIL import Image

    profile = image.info.get("icc_profile")
    if image.mode == "F":
        light = np.nan_to_num(np.asarray(image))
        image = Image.fromarray(light * (255 if light.max() <= 1 else 1) + np.float32(0.5))
    if image.mode.startswith("I"):  # 16 bits of grey, which convert() would clip
        values = np.asarray(image).astype(np.int32)
        alpha = values != image.info.get("transparency", -1)
        image = Image.fromarray(
            np.dstack(((values + 128) // 257, alpha * 255)).clip(0, 255).astype(np.uint8)
        )
    result = image.convert("RGBA")
    if profile:
        from PIL import ImageCms

        colors = image if image.mode in ("CMYK", "L") else result.convert("RGB")
        with suppress(ImageCms.PyCMSError):  # a profile that does not fit its pixels
            srgb = ImageCms.createProfile("sRGB")
            managed: Any = ImageCms.profileToProfile(
                colors, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            managed.putalpha(result.getchannel("A"))
            return managed
    return result
