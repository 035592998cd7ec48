"""The table of what a design can make. Each maker is a module of this folder, loaded when used.

A maker's docstring is its help. It has the `STAGES` and `OPTIONS` that it takes, the `FORMS` that
it saves, and `TAKES_TEXT`. Its `lay_out(text, options)` does all that needs installed fonts, and
gives the same two for `make(text, options, path)`, which writes the file and reports on it. One
that makes a solid also has `subject(text, options)`, which gives it, to be drawn.
"""

from importlib import import_module
from typing import Any

MAKERS = ("mesh", "sign", "logo", "emboss", "render", "atlas", "kit", "colliders")


def maker(name: str) -> Any:
    return import_module(f"glyphcast.jobs.make_{name}")


def as_given(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The `lay_out` of a maker that finds its fonts as it makes."""
    return text, options
