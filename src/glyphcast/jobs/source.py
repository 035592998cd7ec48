"""A picture that is traced, to be lettered in place of a text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.kinds import File
from glyphcast.core.options import KEY, Options, declared, option, reused
from glyphcast.shape.shape import Shape


@dataclass(frozen=True, eq=False, repr=False)
class PictureOptions(Options):
    image: str | None = option(File(), "Trace a picture in place of text, `size` high.")
    key: Color = reused(KEY, needs=("image",))


def traced(options: Mapping[str, Any], usual_size: float | None) -> tuple[Shape, dict[str, Any]]:
    """Return the shape of the picture that the options name, and the options that are left."""
    from glyphcast.shape.picture import Picture

    picture = Picture.load(options["image"], options.get("key", KEY.default))
    width, height = options.get("fit", (None, options.get("size", usual_size)))
    used = {*declared(PictureOptions), "size", "fit"}
    rest = {name: value for name, value in options.items() if name not in used}
    return picture.trace(width, height), rest
