"""Raise text on a model, or cut it in.

examples:
  glyphcast emboss "Anna" --onto mug.stl --toward 0,1,0 --size 20 --height 1 -o named.stl
  glyphcast emboss "v2" --onto lid.3mf --at 10,5,4 --size 6 --engrave -o marked.3mf
"""

import os
from dataclasses import dataclass
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import File
from glyphcast.core.options import Options, all_declared, option
from glyphcast.io.formats import format_of
from glyphcast.jobs import source
from glyphcast.jobs.report import fonts_note, solid_summary
from glyphcast.jobs.source import PictureOptions
from glyphcast.printing.remedies import typeset
from glyphcast.products import emboss as piece


@dataclass(frozen=True, eq=False, repr=False)
class ModelOptions(Options):
    onto: str | None = option(File(), "The model: an STL, OBJ, 3MF, GLB or PLY file.")


STAGES = (ModelOptions, *piece.STAGES, PictureOptions)
OPTIONS = all_declared((ModelOptions, PictureOptions)) | piece.OPTIONS
FORMS = ("solid", "nodes")
TAKES_TEXT = True


def lay_out(text: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    layout, later_options = source.lay_out(text, options)
    if layout is None:
        return None, later_options
    # The report sets the text again with each fix, so the layout has to know how it was made.
    return typeset(text, options, {}), later_options


def subject(text: Any, options: dict[str, Any]) -> piece.Embossing:
    if "onto" not in options:
        raise OptionError("there is no model to put the text on. Give --onto FILE.")
    letters, options = source.source_of(text, options)
    return piece.emboss(letters, **options)


def make(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> str:
    mesh = subject(text, options)
    paths = " ".join(mesh.save(path))
    unit = mesh.units or ("mm" if format_of(path, FORMS)[1].prints else "")
    line = solid_summary(mesh.bounds, [mesh], unit, fonts_note([text]), paths)
    return "\n".join([line, *(f"warning: {finding.message}" for finding in mesh.report())])


def make_row(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> list[str]:
    """Write the piece of one row of a batch, and return what its report should say of it."""
    mesh = subject(text, options)
    mesh.save(path)
    return [finding.problem.rstrip(".") for finding in mesh.report()]
