"""Make a glyph atlas for an engine, with its metrics as JSON and BMFont.

examples:
  glyphcast atlas --font "Lato Bold" -o lato.png
  glyphcast atlas --type bitmap --em-pixels 18 --range 32-126,U+0400-04FF -o small.png
  glyphcast atlas --type mtsdf --distance-range 8 --text-file dialogue.txt -o dialogue.png
"""

from typing import Any

from glyphcast.designs.makers import as_given as lay_out  # noqa: F401
from glyphcast.designs.report import charset_summary, counted
from glyphcast.files import Destination
from glyphcast.raster.atlas import OPTIONS as OPTIONS
from glyphcast.raster.atlas import STAGES as STAGES
from glyphcast.raster.atlas import atlas

FORMS = ("pixels",)
TAKES_TEXT = False


def make(text: None, options: dict[str, Any], path: Destination) -> str:
    made = atlas(**options)
    pages = f"{counted(len(made.pages), 'page')} of {made.width} x {made.height} pixels"
    characters = counted(len(made.chars), "character")
    return charset_summary([characters, pages], made.charset, made.save(path))
