"""Make a ring logo: a picture, outlines, or a solid badge.

examples:
  glyphcast logo --top "NORTH STAR" --bottom "EST. 1921" --center ship.jpg -o seal.png
  glyphcast logo --top "CHESS CLUB" --bottom "CHAMPION" --separator star --bevel 0.2 -o badge.stl
  glyphcast logo --ring-image motto.png --pixels 2048x2048 -o ring.png
"""

import os
from typing import Any

from glyphcast.io.formats import format_of
from glyphcast.jobs.report import fonts_note, solid_summary
from glyphcast.products.logo import OPTIONS, Logo, logo
from glyphcast.products.logo import STAGES as STAGES
from glyphcast.products.logo_ring import laid_out

FORMS = ("pixels", "drawing", "solid", "nodes")
TAKES_TEXT = False


def lay_out(text: None, options: dict[str, Any]) -> tuple[None, dict[str, Any]]:
    fonts = {"font", "fallback"}
    return None, {k: v for k, v in options.items() if k not in fonts} | laid_out(options)


def subject(text: None, options: dict[str, Any]) -> Logo:
    return logo(**options)


def make(text: None, options: dict[str, Any], path: os.PathLike[str]) -> str:
    kind, made = format_of(path, FORMS)[1], logo(**options)
    made.save(path)
    note = fonts_note(made.layouts)
    if kind.takes in ("solid", "nodes"):
        mesh = made.mesh(kind.colored)
        line = solid_summary(mesh.bounds, [mesh], "mm", note, str(path))
        return "\n".join([line, *(f"warning: {finding.message}" for finding in made.report())])
    pixels = "{:g} x {:g} pixels".format(*options.get("pixels", OPTIONS["pixels"].default))
    what = pixels if kind.takes == "pixels" else f"{made.diameter:g} mm across"
    return f"{', '.join(filter(None, (what, note)))}: {path}"


def make_row(text: None, options: dict[str, Any], path: str | os.PathLike[str]) -> list[str]:
    """Write the piece of one row of a batch, and return what its report should say of it."""
    made = logo(**options)
    made.save(path)
    is_solid = format_of(path, FORMS)[1].takes in ("solid", "nodes")
    return [finding.problem.rstrip(".") for finding in made.report()] if is_solid else []
