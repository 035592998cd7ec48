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
_DEMUXERS = {".hdr": "hdr_pipe", ".exr": "exr_pipe"}  # FFmpeg's names
SUFFIXES = tuple(_DEMUXERS)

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

    planes = []
    for plane in _decoded(path):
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
    return frozen(light * (_MEAN_LIGHT / mean))


def _decoded(path: Path) -> list[Any]:
    """Return the file's red, green and blue, each as a plane of floats."""
    av = required("av", "gl", "an environment from a file")
    suffix = path.suffix.lower()
    unreadable = PictureError(
        f"the environment {path} is damaged, or is not an {suffix} file. Export it again.",
        option="environment",
    )
    try:
        # The size is read first, with a limit that keeps FFmpeg from decoding a larger picture.
        limit = {"max_pixels": str(MAX_WIDTH * MAX_WIDTH // 2), "skip_frame": "all"}
        with path.open("rb") as file, av.open(file, "r", _DEMUXERS[suffix], limit) as container:
            stream = container.streams.video[0]
            _check_size(path, stream.width, stream.height)
            stream.codec_context.options = {}
            frame = next(container.decode(stream), None)
    except (av.FFmpegError, OSError):
        raise unreadable from None
    if frame is None:
        raise unreadable
    return _planes_of(frame)


def _planes_of(frame: Any) -> list[Any]:
    """Return a planar frame's channels. FFmpeg's own conversions would clip them at 1."""
    channels = frame.format.components[:3]
    if len(channels) < 3:
        channels = [channels[0]] * 3
    planes = []
    for channel in channels:
        plane = frame.planes[channel.plane]
        values = np.frombuffer(plane, f"f{channel.bits // 8}").reshape(plane.height, -1)
        planes.append(values[:, : plane.width].astype(np.float32, copy=False))
    return planes


def _check_size(path: Path, width: int, height: int) -> None:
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
