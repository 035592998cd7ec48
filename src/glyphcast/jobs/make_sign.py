"""Make a sign, tag, keychain or stencil, ready to print.

examples:
  glyphcast sign "Olivia" --font "Dancing Script Bold" --margin 1.5 --hole 4 -o keychain.3mf
  glyphcast sign "Room 12" --plate rounded --style engraved --v-cut --screw-holes 4 -o door.stl
  glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml
"""

import os
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.io.formats import format_of
from glyphcast.jobs.report import counted, fonts_note, summary
from glyphcast.printing.remedies import typeset
from glyphcast.products.sign import OPTIONS as OPTIONS
from glyphcast.products.sign import STAGES as STAGES
from glyphcast.products.sign import Sign, layout_defaults, sign
from glyphcast.text import engine
from glyphcast.text.layout import Layout

FORMS = ("solid", "nodes", "drawing")
TAKES_TEXT = True


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    if text is None:
        raise OptionError("a sign needs text. Give TEXT, or --text-file PATH.")
    return typeset(text, options, layout_defaults(options)), engine.later_options(options)


def subject(text: Any, options: dict[str, Any]) -> Sign:
    return sign(text, **options)


def make(text: Any, options: dict[str, Any], path: os.PathLike[str]) -> str:
    made = sign(text, **options)
    paths = " ".join(map(str, made.save(path)))
    notes = [*_shrunk(made, text), fonts_note([text])]
    if format_of(path, FORMS)[1].takes == "drawing":
        drawing = made.drawing()
        contours = counted(len(drawing.polygons), "contour")
        line = summary(drawing.bounds, "mm", [contours, *notes], paths)
    else:
        mesh = made.mesh(False)
        facts = f"{mesh.volume / 1000:.3g} cm3", counted(len(mesh.faces), "triangle"), "1 body"
        line = summary(mesh.bounds, "mm", [*facts, *notes], paths)
    return "\n".join([line, *(f"warning: {finding.message}" for finding in made.report())])


def make_row(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> list[str]:
    """Write the piece of one row of a batch, and return what its report should say of it."""
    made = sign(text, **options)
    made.save(path)
    return remarks(made, text)


def remarks(made: Sign, text: Layout) -> list[str]:
    """Return short remarks on a sign that was shrunk, or that will not print well."""
    return [*_shrunk(made, text), *(finding.problem.rstrip(".") for finding in made.report())]


def _shrunk(made: Sign, text: Layout) -> list[str]:
    return [f"text shrunk to size {made.layout.size:.3g}"] if made.layout.size < text.size else []
