"""PNG, with alpha."""

from typing import BinaryIO

from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.core.authorship import PNG_COMPRESSION


def write(file: BinaryIO, pixels: Pixels) -> None:
    Image.fromarray(pixels).save(file, "PNG", compress_level=PNG_COMPRESSION)
