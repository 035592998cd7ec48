"""Sizing and thickening letters that must hold together with no plate behind them."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from glyphcast.core.errors import LimitError, TextError
from glyphcast.core.kinds import LENGTH, LENGTH_OR_ZERO, Extent
from glyphcast.extrusion.extrude import outline
from glyphcast.extrusion.joining import usual_stroke
from glyphcast.extrusion.specimen import Specimen, outline_options
from glyphcast.geometry.widths import narrowest
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

_Art = TypeVar("_Art", bound=Layout | Shape)

MOST_GLYPHS = 200

_SIZE_KEYWORDS = ("size", "cap_height", "fit", "ink_width", "ink_height")
_WEIGHT_KEYWORDS = ("outline_offset", "stroke")
# In ems, how far an outline may move before counters close. A font that is thin all over has
# more room than one with thick stems and a few hairlines.
_MOST_FOR_HAIRLINES = 0.02
_MOST_FOR_STEMS = 0.04


def sturdy(
    artwork: _Art, stroke: float, room: tuple[float, float] | None = None, least_size: float = 0
) -> _Art:
    """Return a layout shrunk to fit `room`, and thickened until its strokes are `stroke` wide.

    Only what was left open changes: a layout that was given a size keeps it, and one that was given
    an `outline_offset` or a `stroke` keeps its weight. It shrinks to no less than `least_size`,
    and thickens only as far as it stays legible. A Shape is thickened, but keeps its size.

    >>> thin = gc.layout("Ada", font="Great Vibes", size=30)
    >>> gc.outline(gc.sturdy(thin, stroke=1.2)).area > gc.outline(thin).area
    True
    """
    stroke = LENGTH.checked("stroke", stroke)
    least_size = LENGTH_OR_ZERO.checked("least_size", least_size)
    if isinstance(artwork, Layout) and len(artwork.glyph_ids) > MOST_GLYPHS:
        raise LimitError(
            f"the text has {len(artwork.glyph_ids):,} letters, too many to hold together with no "
            f"plate. Give at most {MOST_GLYPHS}, or make a sign."
        )
    nothing = TextError("the text draws nothing. Give some letters.")
    if not isinstance(artwork, Layout):
        if not (ink := outline(artwork)):
            raise nothing
        return ink.offset(_growth(ink, usual_stroke([ink]), stroke))  # type: ignore[return-value]

    # Letters are thickened one by one, so that is how they are measured.
    layout: Layout = artwork
    specimen = Specimen(layout, outline_options({}))
    if (bounds := specimen.bounds) is None:
        raise nothing
    scale = 1.0
    if room and set(layout.block.given).isdisjoint(_SIZE_KEYWORDS):
        free = np.array(Extent().checked("room", room)) - stroke  # Thickening may add this much.
        fitting = max(float((free / np.ptp(bounds, axis=0)).min()), least_size / layout.size)
        if 0 < fitting < 1:
            scale, layout = fitting, layout.scaled(fitting)
    given = {name for style in layout.styles for name in style.options.given}
    if given.isdisjoint(_WEIGHT_KEYWORDS):
        usual = usual_stroke(specimen.letters[each.letter] for each in specimen.occurrences)
        layout = _thickened(layout, _growth(specimen.column.scaled(scale), usual * scale, stroke))
    return layout  # type: ignore[return-value]


def _growth(ink: Shape, usual: float, stroke: float) -> float:
    """Return how far the outline should move for strokes of a `usual` width to be this wide."""
    thinnest, _ = narrowest(ink.polygons, min(stroke, ink.em / 2), ink.em)
    for_hairlines = min((stroke - thinnest.width) / 2, _MOST_FOR_HAIRLINES * ink.em)
    for_stems = min((stroke - usual) / 2, _MOST_FOR_STEMS * ink.em)
    return round(max(for_hairlines, for_stems, 0.0), 2)


def _thickened(layout: Layout, growth: float) -> Layout:
    """Return the same glyphs in the same places, with their outlines moved outward."""
    if not growth:
        return layout
    styles = tuple(
        style._replace(options=style.options.replaced(outline_offset=growth))
        for style in layout.styles
    )
    return replace(layout, styles=styles)
