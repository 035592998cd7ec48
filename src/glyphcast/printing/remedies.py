"""The changes that a person would try on letters that are too thin to print, best first."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.text import engine
from glyphcast.text.layout import Layout

Fix = dict[str, Any]

# Nobody makes a piece more than three times as large to mend it, unless its letters are tiny.
_MOST_GROWTH = 3.0
_MODEST_SIZE = 30.0  # millimetres
_MOST_SPACING = 0.12  # ems. With more, a word falls apart.


@dataclass(frozen=True, eq=False, repr=False)
class Typeset(Layout):
    source: Any = None


def typeset(text: Any, keywords: Fix, defaults: Fix) -> Layout:
    layout = engine.laid_out(text, keywords, defaults)
    if isinstance(text, Layout):
        return layout
    given = defaults | {k: v for k, v in keywords.items() if v is not None and k in engine.OPTIONS}
    values = {field.name: getattr(layout, field.name) for field in fields(layout)}
    return Typeset(**values, source=(text, given))


def retyped(layout: Layout, fix: Fix) -> Layout:
    changes = {name: value for name, value in fix.items() if name in engine.OPTIONS}
    if not changes:
        return layout
    if not isinstance(layout, Typeset):
        raise OptionError("a ready Layout cannot be changed.")
    text, keywords = layout.source
    return typeset(text, keywords | changes, {})


def for_letters(
    layout: Layout,
    nozzle: float,
    enlarged: Callable[[float], Fix],
    kind: str,
    width: float,
    *,
    was_shrunk: bool = False,
) -> Iterator[Fix]:
    """Yield fixes for `strokes` or `gaps` of this width.

    `enlarged` gives the keywords that make the letters so many times as large. Letters that were
    shrunk to fit are first given more room; others first keep their size.
    """
    larger = map(enlarged, growths(layout.size, nozzle / width))
    if was_shrunk:
        yield from larger
    yield from _at_this_size(layout, kind, nozzle - width)
    yield from larger
    # Letters that all but touch need both more space and, for their counters, a larger size.
    if kind == "gaps":
        for growth in growths(layout.size, 1.25):
            for spacing in _spacings(layout, nozzle / growth - width):
                yield enlarged(growth) | spacing


def growths(size: float, least: float) -> Iterator[float]:
    """Yield ever larger factors, from just over `least` to the most that a person would accept."""
    growth = 1.02 * least
    while growth <= max(_MOST_GROWTH, _MODEST_SIZE / size):
        yield growth
        growth *= 1.2


def resized(layout: Layout, growth: float) -> Fix:
    """Return the keywords that set the same lines so many times as large."""
    block = layout.block
    if layout.cap_ratio:
        fix: Fix = {"cap_height": rounded_up(layout.size * layout.cap_ratio * growth)}
    else:
        fix = {"size": rounded_up(layout.size * growth)}
    if block.width:
        fix["width"] = rounded_up(block.width * growth)
    if block.fit:
        fix["fit"] = tuple(rounded_up(side * growth) for side in block.fit)
    return fix


def rounded_up(length: float) -> float:
    """Return a figure that is easy to type: whole from 10 up, and otherwise of two digits."""
    decimals = max(1 - math.floor(math.log10(length)), 0)
    return round(math.ceil(length * 10.0**decimals - 1e-9) / 10.0**decimals, decimals)


def _at_this_size(layout: Layout, kind: str, lacking: float) -> Iterator[Fix]:
    """Yield fixes that widen strokes or gaps by `lacking` millimetres."""
    offset = layout.styles[0].options.outline_offset
    steps = [math.ceil(lacking * 50 + extra) / 100 for extra in (0.3, 2, 5)]
    if kind == "gaps":
        yield from _spacings(layout, lacking)
        yield from ({"outline_offset": round(offset - step, 3)} for step in steps)
        return
    if stroke := layout.styles[0].options.stroke:
        yield from ({"stroke": round(stroke + 2 * step, 3)} for step in steps)
        return
    for step in steps:
        yield {"outline_offset": round(offset + step, 3)}
    for spacing in _spacings(layout, 2 * steps[0]):
        yield {"outline_offset": round(offset + steps[0], 3)} | spacing


def _spacings(layout: Layout, lacking: float) -> Iterator[Fix]:
    """Yield spacings that put letters `lacking` millimetres farther apart, and then more."""
    spacing = layout.styles[0].options.letter_spacing
    for share in (1.05, 2.0):
        added = math.ceil(share * lacking / layout.size * 100) / 100
        if 0 < added <= _MOST_SPACING:
            yield {"letter_spacing": round(spacing + added, 3)}
