"""Make a picture or a film.

examples:
  glyphcast render "GAME OVER" --material gold -o title.png
  glyphcast render "OPEN" --material glass --raytrace --background white -o glass.png
  glyphcast render "Falling" --animate drop --pixels 640x360 -o falling.mp4
  glyphcast render --design keychain.toml --animate spin -o keychain.webp
"""

import os
from typing import Any

from glyphcast.designs.render import OPTIONS as OPTIONS
from glyphcast.designs.render import STAGES as STAGES
from glyphcast.designs.render import bearing as bearing
from glyphcast.designs.render import laid_out, render
from glyphcast.designs.report import counted, fonts_note
from glyphcast.formats.table import format_of
from glyphcast.stage.offscreen import warm_up
from glyphcast.stage.rendering import FORMS as FORMS
from glyphcast.text import engine

TAKES_TEXT = True


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    if text is None:
        return None, options
    return laid_out(text, options), engine.later_options(options)


def make(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> str:
    is_picture = format_of(path, FORMS)[1].takes in ("pixels", "film")
    if is_picture and not options.get("raytrace"):
        warm_up()
    made = render(text, **options)
    first, *rest = made.save(path)
    parts = [
        "{} x {} pixels".format(*made.options.pixels) * is_picture,
        f"{counted(made.frame_count, 'frame')} in {made.duration:.3g} s" * made.animated,
        fonts_note([text]),
    ]
    return f"{', '.join(filter(None, parts)) or 'the scene'}: {' to '.join([first, *rest[-1:]])}"
