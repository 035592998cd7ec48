"""The formats that the studio offers for each product, and what it calls them.

A format is a suffix, but for `FLAT_PICTURE`. `page/download/formats.js` sorts them into kinds.
"""

from typing import NamedTuple

from glyphcast.io.formats import FORMATS, suffixes
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.plan import FLAT_PICTURE
from glyphcast.jobs.registry import maker

DRAWN = tuple(suffixes(("pixels", "film", "page")))
"""The formats that hold what the camera sees."""

_PURPOSES = {  # They are listed in this order. Any other format follows, by its name alone.
    ".3mf": "with colours",
    ".stl": "one colour",
    ".svg": "flat outlines",
    ".dxf": "outlines for CAD",
    FLAT_PICTURE: "flat artwork",
    ".png": "picture",
    ".gif": "plays anywhere",
    ".webp": "for websites",
    ".mp4": "video",
    ".webm": "web video",
    ".mov": "for video editors",
    ".html": "3D web page",
    ".glb": "3D model",
    ".obj": "with materials",
    ".ply": "coloured mesh",
    ".xml": "for MuJoCo",
}
_OWN_PURPOSES = {
    ("atlas", ".png"): "with JSON and BMFont",
    ("kit", ".glb"): "with JSON",
    ("kit", ".obj"): "with JSON",
    ("colliders", ".glb"): "with colliders",
}
_SPELLINGS = {".webp": "WebP", ".webm": "WebM"}


class Offer(NamedTuple):
    """One entry in the list of formats."""

    format: str
    label: str


def formats_of(make: str, is_batch: bool = False) -> list[Offer]:
    """Return what a work can be downloaded as. Raises OptionError for an unknown product."""
    product = maker(make)
    formats = set(product.suffixes)
    if product.can_be_drawn and ".png" in formats:
        formats = formats - {".png"} | {FLAT_PICTURE}
    if product.can_be_drawn and not is_batch:
        formats.update(DRAWN)
    if not is_batch:
        formats.update(getattr(product.result_class, "SOLID_SUFFIXES", ()))
    in_order = dict.fromkeys([*_PURPOSES, *FORMATS])
    return [Offer(each, _label(make, each)) for each in in_order if each in formats]


def usual_format(make: str) -> str:
    """Return the format that is downloaded if the work's own is not offered."""
    product = maker(make)
    if product.uses_opengl:
        return ".png"
    if product.can_be_packed and ".3mf" in product.suffixes:
        return ".3mf"
    first = product.suffixes[0]
    return FLAT_PICTURE if first == ".png" and product.can_be_drawn else first


def format_in_force(make: str, is_batch: bool, wanted: str) -> str:
    """Return the format that is wanted if it is offered, or else the usual one."""
    is_offered = any(offer.format == wanted for offer in formats_of(make, is_batch))
    return wanted if is_offered else usual_format(make)


def suffix_of(format: str) -> str:
    """Return the suffix of a file in this format."""
    return "." + format.rpartition(".")[2]


def name_of(format: str) -> str:
    """Return what people call a format, such as "STL"."""
    suffix = suffix_of(format)
    return _SPELLINGS.get(suffix, suffix[1:].upper())


def has_picture(product: Maker) -> bool:
    """Return whether a camera can show what this product makes."""
    return product.uses_opengl or product.can_be_drawn


def is_film(format: str) -> bool:
    """Return whether a file in this format is a series of frames."""
    return FORMATS[suffix_of(format)].takes == "film"


def _label(make: str, format: str) -> str:
    purpose = _OWN_PURPOSES.get((make, format), _PURPOSES.get(format))
    return f"{name_of(format)}, {purpose}" if purpose else name_of(format)
