"""Making what a design describes."""

import os

from glyphcast.designs.design import Design, as_design
from glyphcast.designs.makers import maker
from glyphcast.formats.table import format_of


def build(design: Design | str | os.PathLike[str], path: str | os.PathLike[str]) -> str:
    """Make what a design, or its file, describes. Gives the report that the command prints."""
    design = as_design(design)
    module = maker(design.make)
    format_of(path, module.FORMS)
    return str(module.make(*module.lay_out(design.text, design.options), os.fspath(path)))
