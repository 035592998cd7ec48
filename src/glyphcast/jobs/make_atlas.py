"""Make a glyph atlas for an engine, with its metrics as JSON and BMFont.

examples:
  glyphcast atlas --font "Lato Bold" -o lato.png
  glyphcast atlas --type bitmap --em-pixels 18 --range 32-126,U+0400-04FF -o small.png
  glyphcast atlas --type mtsdf --distance-range 8 --text-file dialogue.txt -o dialogue.png
"""

from typing import Any

from glyphcast.atlases.atlas import OPTIONS as OPTIONS
from glyphcast.atlases.atlas import STAGES as STAGES
from glyphcast.atlases.atlas import atlas
from glyphcast.core.files import Destination
from glyphcast.jobs.registry import as_given as lay_out  # noqa: F401
from glyphcast.jobs.report import charset_summary, counted

FORMS = ("pixels",)
TAKES_TEXT = False


def make(text: None, options: dict[str, Any], path: Destination) -> str:
    made = atlas(**options)
    pages = f"{counted(len(made.pages), 'page')} of {made.width} x {made.height} pixels"
    characters = counted(len(made.chars), "character")
    return charset_summary([characters, pages], made.charset, made.save(path))
