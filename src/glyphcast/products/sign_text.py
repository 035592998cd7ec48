"""What a sign says: its print and its Braille, parted from one another."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_options import SignOptions


def print_and_braille(
    text: gc.Artwork, lettering: gc.TextOptions, options: SignOptions
) -> "tuple[gc.Layout | gc.Shape, gc.Braille | None]":
    """Return the artwork without any Braille characters, and the dots, if there are to be any."""
    artwork: gc.Layout | gc.Shape
    cells = ""
    if isinstance(text, gc.Shape):
        artwork = text
    elif isinstance(text, str) and _has_braille(text):
        words, cells = gc.Braille.split(text)
        artwork = lettering.lay_out(words)
    else:
        artwork = lettering.lay_out(text)
        if _has_braille(artwork.text):
            cells = gc.Braille.split(artwork.text)[1]
            artwork = _without_braille(artwork)
    if isinstance(options.back, str) and _has_braille(options.back):
        message = "Braille is raised, so it cannot be on the back. Put it in the sign's text."
        raise gc.OptionError(message, option="back")
    if not (cells or options.braille):
        return artwork, None

    _check_takes_braille(options)
    if not cells:
        if isinstance(artwork, gc.Shape):
            raise gc.OptionError("a Shape has no words to translate. Give text.", option="braille")
        cells = gc.Braille.translate(artwork.text)
    return artwork, gc.Braille(cells)


def _has_braille(text: str) -> bool:
    return not text.isascii() and gc.Braille.is_in(text)


def _check_takes_braille(options: SignOptions) -> None:
    if options.style == "stencil":
        message = "Braille is raised dots, which a stencil cannot have. Give another style."
        raise gc.OptionError(message, option="style")
    if options.mirror:
        message = "mirrored Braille reads as other letters. Leave out mirror, or the Braille."
        raise gc.OptionError(message, option="mirror")
    if options.plate == "none":
        raise gc.OptionError("Braille needs a plate. Give one.", option="plate")


def _without_braille(layout: gc.Layout) -> gc.Layout:
    """Return a ready layout's print, set again in the same way."""
    keywords: dict[str, Any] = layout.block.keywords | {"font": layout.font, "markup": False}
    keywords |= {"fallback": layout.fonts, "weight": None, "italic": None}
    return gc.layout(list(_print_spans(layout)), **keywords)


def _print_spans(layout: gc.Layout) -> Iterator[gc.Span]:
    """Yield the runs of a layout's print, each with the font, size and colour that it had."""
    order = np.argsort(layout.clusters, kind="stable")
    starts, style_ids = layout.clusters[order], layout.style_ids[order]
    styled, index = [], -1
    for character in gc.Braille.split(layout.text)[0]:
        found = layout.text.find(character, index + 1)
        if not character.isspace():  # White space may have been put in the place of Braille.
            index = found
        style = layout.styles[style_ids[np.searchsorted(starts, index, "right") - 1]]
        styled.append((character, (style.chosen, style.scale, style.color)))
    for (font, scale, color), run in groupby(styled, key=lambda pair: pair[1]):
        words = "".join(character for character, _ in run)
        size = None if scale == 1 else scale * layout.size
        yield gc.Span(words, font=font, size=size, color=color)
