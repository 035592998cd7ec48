"""Make a picture or a film.

examples:
  glyphcast render "GAME OVER" --material gold -o title.png
  glyphcast render "OPEN" --material glass --raytrace --background white -o glass.png
  glyphcast render "Falling" --animate drop --pixels 640x360 -o falling.mp4
  glyphcast render --design keychain.toml --animate spin -o keychain.webp
"""

import os
from dataclasses import replace
from typing import Any

from glyphcast.io.formats import format_of
from glyphcast.jobs import render as entrance
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import maker
from glyphcast.jobs.render import STAGES as STAGES
from glyphcast.jobs.render import bearing as bearing
from glyphcast.jobs.report import counted, fonts_note
from glyphcast.rendering.offscreen import warm_up
from glyphcast.rendering.rendering import FORMS as FORMS
from glyphcast.rendering.rendering import check_format
from glyphcast.text import engine

TAKES_TEXT = True

# A picture flatters its text, so these defaults are not those of a plain solid.
_OWN_DEFAULTS = {
    "align": "center, or start if the text wraps",
    "bevel": f"{entrance.BEVEL:g} of the size, or none for a long text",
    "depth": "size / 4, or size / 14 for neon",
    "material": "plastic",
    "quality": "32, or 20 for a long text",
}
OPTIONS = entrance.OPTIONS | {
    name: replace(entrance.OPTIONS[name], default=None, unset=words)
    for name, words in _OWN_DEFAULTS.items()
}


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    if text is None:
        return None, options
    return entrance.laid_out(text, options), engine.later_options(options)


def make(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> str:
    destination, kind = format_of(path, FORMS)
    check_format(kind, options)
    is_picture = kind.takes in ("pixels", "film")
    if is_picture and not options.get("raytrace"):
        warm_up()
    made = entrance.render(text, **options)
    first, *rest = made.save(destination)

    facts = []
    if is_picture:
        facts.append("{} x {} pixels".format(*made.options.pixels))
    elif options.get("raytrace"):
        facts.append("not ray-traced, which only pictures and films are")
    if made.animated:
        facts.append(f"{counted(made.frames_in(kind), 'frame')} in {made.duration:.3g} s")
    if "design" in options:
        facts.append(design_fonts_note(Design.load(options["design"])))
    else:
        facts.append(fonts_note([text]))
    return f"{', '.join(filter(None, facts)) or 'the scene'}: {' to '.join([first, *rest[-1:]])}"


def design_fonts_note(design: Design) -> str:
    """Return the fonts that draw a design, unless they are just the one that it asks for."""
    if design.make == "kit":
        from glyphcast.atlases.charset import Charset

        return fonts_note([Charset(design.options).layout])
    text, options = maker(design.make).lay_out(design.text, design.options)
    return fonts_note([text, *options.values()])  # A logo's texts are among its options.
