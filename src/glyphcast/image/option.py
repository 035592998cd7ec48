"""An option that takes a picture. It is apart so that declaring one loads nothing else."""

import os
from typing import Any

from glyphcast.core.kinds import File, Whole
from glyphcast.core.options import Option

TRACE_COLORS = Option(
    Whole(1, 16), "Trace the picture in at most this many of its colours.", None, "no colours"
)


class PictureKind(File):
    """A picture: a file, its bytes, or pixels."""

    expects = "a picture's path, its bytes, a Pillow image or a Picture"
    metavar = "IMAGE"
    annotation = "FilePath | bytes | Picture | ArrayLike"

    def check(self, value: Any) -> Any:
        pixels = getattr(value, "pixels", value)
        if not (
            isinstance(value, str | os.PathLike | bytes) or hasattr(pixels, "__array_interface__")
        ):
            raise TypeError
        return value
