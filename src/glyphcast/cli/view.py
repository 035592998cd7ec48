"""Show a text in a window: type, drag to turn it, scroll to zoom, and F1 to F6 for the modes.

examples:
  glyphcast view "Hello" --font "Montserrat Black" --bevel 0.02 --color gold
  glyphcast view "مرحبا" --mode vector
"""

import argparse
import sys
from contextlib import suppress
from typing import Any

from glyphcast.cli import flags
from glyphcast.core.entrance import keywords_of
from glyphcast.core.errors import GlyphcastError
from glyphcast.gl import window
from glyphcast.jobs.maker import grouped
from glyphcast.jobs.report import fonts_note
from glyphcast.text.engine import TextOptions

_KEYWORDS = keywords_of(window.view)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    main = parser.add_argument_group("main options")
    flags.add_text(main, parser.add_argument_group("file options"))
    flags.add_options(parser, grouped(_KEYWORDS, "View"), main)


def run(arguments: argparse.Namespace) -> str:
    """Return the text as it was left. Notes go to the error stream, to keep them apart from it."""
    given = vars(arguments)
    options = flags.given(arguments, _KEYWORDS.options)
    text, encoding_note = flags.given_text(given)
    first_note = _fonts_note(text or "", options)
    for note in filter(None, (encoding_note, first_note)):
        print(note, file=sys.stderr, flush=True)
    last_text = window.view(text or "", **options)
    if (last_note := _fonts_note(last_text, options)) not in ("", first_note):
        print(last_note, file=sys.stderr)
    return last_text


def _fonts_note(text: str, options: dict[str, Any]) -> str:
    with suppress(GlyphcastError):  # The window reports what is wrong with a text.
        layout = TextOptions.among(options, {"missing": "box"}).lay_out(text, bitmaps=True)
        if note := fonts_note([layout]):
            return f"shown {note}"
    return ""
