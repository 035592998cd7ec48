"""Flat things as images for the view: an atlas's pages, a flat picture, and sheets to cut."""

import io
import re
from typing import Any

from glyphcast.core.arrays import Pixels
from glyphcast.jobs.plan import FLAT_PICTURE
from glyphcast.rendering.packet import Packet

DRAWINGS = (".svg", ".dxf")
_MOST_PAGES = 16
_STROKE_WIDTH = re.compile(rb'stroke-width="[^"]*"')
_VISIBLE_STROKE = b'stroke-width="1.25" vector-effect="non-scaling-stroke"'


def flats_of(result: Any, format: str, packet: Packet) -> dict[str, Any] | None:
    """Return a result's images and the `ground` on which they can be read, if it has any."""
    if hasattr(result, "pages"):
        pages = enumerate(result.pages[:_MOST_PAGES], 1)
        images = [_image(f"Page {number}", _png(page), "png", packet) for number, page in pages]
        return {"ground": "dark", "images": images}
    if format == FLAT_PICTURE and hasattr(result, "picture"):
        image = _image("Picture", _png(result.picture().pixels), "png", packet)
        return {"ground": "clear", "images": [image]}
    if hasattr(result, "drawing_for"):
        sheets = _sheets(result, format if format in DRAWINGS else DRAWINGS[0]).items()
        images = [_image(name or "Drawing", svg, "svg+xml", packet) for name, svg in sheets]
        return {"ground": "paper", "images": images}
    return None


def _image(name: str, data: bytes, subtype: str, packet: Packet) -> dict[str, str]:
    return {"name": name, "type": f"image/{subtype}", "blob": packet.blob(data)}


def _png(pixels: Pixels) -> bytes:
    from glyphcast.io import png

    file = io.BytesIO()
    png.write(file, pixels)
    return file.getvalue()


def _sheets(result: Any, suffix: str) -> dict[str, bytes]:
    """Return what each file will hold, as SVG in which a laser's hairlines can be seen."""
    from glyphcast.io import svg

    drawn = {}
    for name, sheet in result.drawing_for(suffix)._for_files(suffix, result.cutting).items():
        margin = 0.02 * (sheet.bounds[1] - sheet.bounds[0]).max()  # for the strokes' width
        file = io.BytesIO()
        svg.write(file, sheet._replace(bounds=sheet.bounds + [[-margin], [margin]]))
        drawn[name] = _STROKE_WIDTH.sub(_VISIBLE_STROKE, file.getvalue())
    return drawn
