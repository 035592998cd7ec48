"""The kinds of value that an option takes, for those who write a product of their own.

A kind checks a value, reads it from a flag or a table's cell, and picks the studio's control.

>>> diameter: float = gc.option(gc.kinds.Number(20, 300), "In millimetres.", 90.0)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from glyphcast.core.kinds import (
    ANGLE,
    LENGTH,
    LENGTH_OR_ZERO,
    SHARE,
    SIDE,
    SIGNED_LENGTH,
    SPAN,
    Anything,
    Choice,
    ColorKind,
    Extent,
    File,
    Kind,
    Listed,
    Number,
    Point,
    Switch,
    Tags,
    Vector,
    Whole,
    Words,
)
from glyphcast.font.options import FontKind

__all__ = [
    "ANGLE",
    "LENGTH",
    "LENGTH_OR_ZERO",
    "SHARE",
    "SIDE",
    "SIGNED_LENGTH",
    "SPAN",
    "Anything",
    "ArtworkKind",
    "Choice",
    "ColorKind",
    "Extent",
    "File",
    "FontKind",
    "Kind",
    "Listed",
    "Number",
    "PictureKind",
    "Point",
    "Switch",
    "Tags",
    "Vector",
    "Whole",
    "Words",
]

if TYPE_CHECKING:
    from glyphcast.extrusion.artwork import ArtworkKind
    from glyphcast.image.option import PictureKind
else:
    # These are imported when they are first asked for, since few products take a picture.
    _LATER = {"ArtworkKind": "extrusion.artwork", "PictureKind": "image.option"}

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"glyphcast.{_LATER[name]}"), name)
