"""Reading SVG as a browser draws it: as painted curves, or as pixels.

`document` parses the XML and `styles` the CSS, `artwork` walks the elements, and `resvg` draws
pixels. They are imported only when a drawing is read.
"""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import GlyphcastError, PictureError, ShapeError
from glyphcast.core.files import FilePath

if TYPE_CHECKING:
    from glyphcast.io.svg_in.artwork import Artwork


def is_svg(data: bytes) -> bool:
    """Return whether a file that starts with these bytes is an SVG."""
    start = data[:65536].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and bool(re.search(rb"<(\w+:)?svg\b", start))


def file_bytes(path: FilePath, error: type[GlyphcastError] = ShapeError) -> bytes:
    """Return a file's bytes, or only enough of them to show that it is too large."""
    from glyphcast.io.svg_in.document import MAX_BYTES

    try:
        with open(os.path.expanduser(path), "rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size or MAX_BYTES, MAX_BYTES) + 1)
    except OSError as cause:
        label = repr(os.fspath(path))[:200]
        raise error(f"cannot read {label}: {cause.strerror}. Check its name.") from None


@contextmanager
def opened(
    data: bytes, label: str, error: type[GlyphcastError] = ShapeError
) -> Iterator["Artwork"]:
    """Yield what an SVG draws. A fault in it, then or in the block, is raised as `error`."""
    from glyphcast.io.svg_in.artwork import Artwork
    from glyphcast.io.svg_in.document import Document, UnreadableError

    try:
        yield Artwork(Document(data, label))
    except UnreadableError as cause:
        raise error(f"{label} {cause}") from None
    except RecursionError:  # The depth of elements has a limit, but CSS's parser has none.
        raise error(f"{label} has styles that are nested too deeply. Simplify them.") from None


def rasterized(data: bytes, longest_side: int, label: str = "the picture") -> Pixels:
    """Return an SVG's page as pixels, with this many along its longer side."""
    with opened(data, label, PictureError) as artwork:
        artwork.refuse_text()
        return rendered(artwork, longest_side)[0]


def rendered(artwork: "Artwork", longest_side: int) -> tuple[Pixels, tuple[float, float, float]]:
    """Return a drawing's pixels, with their left, their top and a pixel's size in its units."""
    from PIL import Image

    from glyphcast.io.svg_in.resvg import png_of

    page = artwork.page or artwork.extent()
    pixel = max(page.width, page.height) / longest_side
    width, height = (max(round(side / pixel), 1) for side in (page.width, page.height))
    root = artwork.document.root
    if artwork.page is None or root.get("viewBox") is None:
        root.set("viewBox", " ".join(map(str, page)))
    # resvg applies this within the view box and about its origin, where a browser does neither.
    matrix = ",".join(map(str, artwork.root_transform))
    style = f"transform:matrix({matrix});transform-origin:0 0"
    root.set("style", ";".join(filter(None, [root.get("style", "").strip("; \n"), style])))
    root.set("width", str(width))
    root.set("height", str(height))
    png = png_of(artwork.document.self_contained(), width * height)
    pixels = np.array(Image.open(io.BytesIO(png)).convert("RGBA"))
    return pixels, (page.x * artwork.scale, -page.y * artwork.scale, pixel * artwork.scale)
