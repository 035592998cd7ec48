"""Show a text in a window: type, drag to turn it, scroll to zoom, and F1 to F6 for the modes.

examples:
  glyphcast view "Hello" --font "Lato Black" --bevel 0.02 --color gold
  glyphcast view "مرحبا" --mode vector
"""

import argparse
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any

from glyphcast.cli import flags
from glyphcast.core.errors import GlyphcastError
from glyphcast.gl import window
from glyphcast.jobs.report import fonts_note
from glyphcast.jobs.spelling import given_options
from glyphcast.text import engine

_DEFAULTS = {"anchor": "center", "missing": "box", "color": "white"}
OPTIONS = window.OPTIONS | {
    name: replace(window.OPTIONS[name], default=value) for name, value in _DEFAULTS.items()
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_text(parser)
    flags.add_options(parser, window.STAGES, OPTIONS)


def run(arguments: argparse.Namespace) -> str:
    """Return the text as it was left. Notes go to the error stream, to keep them apart from it."""
    given = vars(arguments)
    options = given_options(given, OPTIONS)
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
        layout = engine.set_text(text, {"missing": _DEFAULTS["missing"]} | options, bitmaps=True)
        if note := fonts_note([layout]):
            return f"shown {note}"
    return ""
