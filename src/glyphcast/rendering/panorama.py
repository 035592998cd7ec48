"""Reading a user's environment: an equirectangular picture in an .hdr or .exr file."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.errors import LimitError, PictureError
from glyphcast.core.extras import required
from glyphcast.core.threads import require_memory

MAX_WIDTH = 16_384
SUFFIXES = (".hdr", ".exr")

_MEAN_LIGHT = 0.55  # about that of our own environments
_BRIGHTEST = 1e6  # stands for infinity, to which a half float's sun overflows
_LUMINANCE = (0.2126, 0.7152, 0.0722)


def read(path: Path, rows: int) -> Floats:
    """Return the picture as (rows, 2 * rows, 3) linear light, laid out as `lights.directions`.

    Its middle is put behind the subject. Its exposure is set so that it is as bright as ours,
    since such files keep to no unit.
    """
    try:
        status = path.stat()
    except OSError as error:
        message = f"cannot read the environment {path}: {error.strerror}. Check its path."
        raise PictureError(message, option="environment") from None
    return _read(path.absolute(), (status.st_mtime_ns, status.st_size), rows)


@lru_cache(4)
def _read(path: Path, version: tuple[int, int], rows: int) -> Floats:
    """Do the work of `read`. `version` tells the cache when the file has changed."""
    from PIL import Image

    planes_of = _radiance_planes if path.suffix.lower() == ".hdr" else _openexr_planes
    planes = []
    for plane in planes_of(path):
        finite = np.nan_to_num(plane, posinf=_BRIGHTEST).clip(0, _BRIGHTEST)
        image = Image.fromarray(finite.astype(np.float32, copy=False))
        planes.append(np.asarray(image.resize((2 * rows, rows), Image.Resampling.BILINEAR)))
    # A panorama is seen from inside, so it runs the other way round from our directions.
    light = np.roll(np.dstack(planes)[:, ::-1], rows, axis=1)

    row_areas = np.sin((np.arange(rows) + 0.5) * np.pi / rows)
    mean = float(np.average(light.mean(1) @ _LUMINANCE, weights=row_areas))
    if mean < 1e-20:
        message = f"the environment {path} is all black, so it gives no light. Give another."
        raise PictureError(message, option="environment")
    exposed: Floats = light * (_MEAN_LIGHT / mean)
    return frozen(exposed)


def _radiance_planes(path: Path) -> list[Any]:
    """Return the red, green and blue of a Radiance .hdr file, each as a plane of floats."""
    av = required("av", "gl", "an environment in an .hdr file")
    try:
        # Only the header is read at first, so that the size can be checked.
        with path.open("rb") as file, av.open(file, "r", "hdr_pipe", {"skip_frame": "all"}) as read:
            decoder = read.streams.video[0].codec_context
            _check_size(path, decoder.width, decoder.height)
            decoder.options = {}
            frame = next(read.decode(video=0))
    except (av.FFmpegError, OSError, StopIteration):
        raise _damaged(path) from None
    # The planes are read as they are, since FFmpeg's own conversions would clip them at 1.
    planes = [frame.planes[channel.plane] for channel in frame.format.components]
    rows = [np.frombuffer(plane, np.float32).reshape(frame.height, -1) for plane in planes]
    return [padded[:, : frame.width] for padded in rows]


def _openexr_planes(path: Path) -> list[Any]:
    """Return the red, green and blue of an OpenEXR file, or its grey three times."""
    openexr = required("OpenEXR", "gl", "an environment in an .exr file")
    try:
        low, high = openexr.File(str(path), header_only=True).header()["dataWindow"]
        width, height = (int(last) - int(first) + 1 for first, last in zip(low, high))
        _check_size(path, width, height)
        channels = openexr.File(str(path), separate_channels=True).channels()
    except (RuntimeError, ValueError):
        raise _damaged(path) from None
    for names in ("RGB", "YYY"):
        if all(name in channels for name in names):
            return [channels[name].pixels.astype(np.float32, copy=False) for name in names]
    message = f"the environment {path} has no R, G and B channels. Export it with one layer."
    raise PictureError(message, option="environment")


def _damaged(path: Path) -> PictureError:
    message = f"the environment {path} is damaged, or is not an {path.suffix} file. Get it again."
    return PictureError(message, option="environment")


def _check_size(path: Path, width: int, height: int) -> None:
    if not width * height:
        raise _damaged(path)
    if width > MAX_WIDTH:
        raise LimitError(
            f"the environment {path} is {width:,} pixels wide, and the limit is {MAX_WIDTH:,}. "
            "A width of 1,024 is enough.",
            option="environment",
        )
    if abs(width - 2 * height) > 0.05 * width:
        raise PictureError(
            f"the environment {path} is {width:,} x {height:,} pixels. Give an equirectangular "
            "panorama, which is twice as wide as it is high.",
            option="environment",
        )
    require_memory(32 * width * height, "Give a smaller environment: a width of 1,024 is enough.")
