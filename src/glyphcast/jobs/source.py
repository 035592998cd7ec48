"""A picture that is traced, to be lettered in place of a text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.kinds import File
from glyphcast.core.options import KEY, Options, declared, option, reused
from glyphcast.image.option import TRACE_COLORS
from glyphcast.shape.shape import Shape
from glyphcast.text.options import ink_as_fit


@dataclass(frozen=True, eq=False, repr=False)
class PictureOptions(Options):
    image: str | None = option(File(), "A picture or an SVG in place of text, `size` high.")
    key: Color = reused(KEY, needs=("image",))
    trace_colors: int | None = reused(TRACE_COLORS, needs=("image",))


def traced(options: Mapping[str, Any], usual_size: float | None) -> tuple[Shape, dict[str, Any]]:
    """Return the shape of the picture that the options name, and the options that are left."""
    from glyphcast.shape.picture import image_shape

    key, colors = options.get("key", KEY.default), options.get("trace_colors")
    options = ink_as_fit(options)
    width, height = options.get("fit", (None, options.get("size", usual_size)))
    used = {*declared(PictureOptions), "size", "fit"}
    rest = {name: value for name, value in options.items() if name not in used}
    return image_shape(options["image"], key, width, height, colors), rest
