"""What letters are made from: a text, or a picture to trace."""

from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import File
from glyphcast.core.options import KEY, Options, declared, option, reused
from glyphcast.io.records import Drawing
from glyphcast.text import engine
from glyphcast.text.layout import Layout


@dataclass(frozen=True, eq=False, repr=False)
class PictureOptions(Options):
    image: str | None = option(File(), "Trace a picture in place of text, `size` high.")
    key: Color = reused(KEY)


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    if (text is None) == (options.get("image") is None):
        raise OptionError("give one of TEXT, --text-file PATH and --image PATH.")
    if text is None:
        return None, options
    if "key" in options:
        raise OptionError("key goes with image. Give that too.")
    return engine.set_text(text, options), engine.later_options(options)


def source_of(
    layout: Layout | None, options: dict[str, Any]
) -> tuple[Layout | Drawing, dict[str, Any]]:
    """What to build, and the options that are left for that."""
    if layout is not None:
        return layout, options
    from glyphcast.image.picture import Picture

    picture = Picture.load(options["image"], options.get("key", KEY.default))
    used = {*declared(PictureOptions), "size", "fit"}
    rest = {name: value for name, value in options.items() if name not in used}
    return picture.trace(*options.get("fit", (None, options.get("size")))), rest
