"""Finding the size at which a text's ink is as large as `ink_width` and `ink_height` ask."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, as_points
from glyphcast.core.bisection import boundary
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.text import ink_measure
from glyphcast.text.layout import Layout
from glyphcast.text.options import BlockOptions

Setter = Callable[..., Layout]
"""Lays the text out at a size, with any other options changed by keyword."""

_PRECISION = 1e-4  # as a share of the size that was asked for
_MOST_STEPS = 12
_NARROWEST_WORD = 0.1  # ems


def sized_by_ink(set_at: Setter, block: BlockOptions, facets: Mapping[str, Any]) -> Layout:
    """Return the layout whose ink fills the block's `ink_width`, `ink_height`, or the lesser.

    `facets` are the keywords, such as `quality`, with which its outline will be made.
    """
    room = np.array([block.ink_width or math.inf, block.ink_height or math.inf])
    unwrapped = set_at(1.0, width=None)
    fullness = (_rough_extent(unwrapped) / room).max()
    if not fullness:  # A blank text has no ink to scale.
        return unwrapped
    size = _checked(1 / fullness, block)
    if block.width is None:
        return _refined(set_at, size, room, facets)

    # New line breaks would make the ink jump past its size, so from here on they are kept.
    wrapped = _wrapped(set_at, block, size, room)
    size = _checked(wrapped.size / (_rough_extent(wrapped) / room).max(), block)
    return _refined(lambda size: wrapped.scaled(size / wrapped.size), size, room, facets)


def _wrapped(set_at: Setter, block: BlockOptions, unwrapped_size: float, room: Floats) -> Layout:
    """Return the text in the lines that let it be largest, with no word cut."""
    assert block.width is not None
    is_vertical = block.direction == "ttb"
    room_along = float(room[int(is_vertical)])
    width = min(block.width, room_along)

    def fits(size: float) -> bool:
        across = int(not is_vertical)
        return bool(_rough_extent(set_at(size, width=width))[across] <= room[across])

    # `fit` shrinks a text until its longest word has room on a line.
    box = (LENGTH.high, width) if is_vertical else (width, LENGTH.high)
    largest = set_at(min(width / _NARROWEST_WORD, LENGTH.high), width=width, fit=box)
    if fits(largest.size):
        return largest
    smallest = min(unwrapped_size, largest.size)
    while not fits(smallest):
        smallest = _checked(smallest / 2, block)
    size = boundary(fits, smallest, largest.size, _PRECISION)
    if room_along > width:
        # Lines that leave room would pass `width` as they grew. Those just too large only shrink.
        size = min(size * (1 + 2 * _PRECISION), largest.size)
    return set_at(size, width=width)


def _refined(
    set_at: Callable[[float], Layout], size: float, room: Floats, facets: Mapping[str, Any]
) -> Layout:
    """Return the layout whose outline fills the room, by the secant method from a near size.

    Offsets and strokes keep their lengths, so the ink is not in proportion to the size.
    """
    last_size, last_fullness = 0.0, 0.0
    best, least_error = None, math.inf
    for _ in range(_MOST_STEPS):
        layout = set_at(size)
        fullness = float((_extent(layout, facets) / room).max())
        if best is None or abs(fullness - 1) < least_error:
            best, least_error = layout, abs(fullness - 1)
        if least_error <= _PRECISION or not fullness:
            break
        _refuse_no_room(layout, room)
        slope = (fullness - last_fullness) / (size - last_size)
        if slope <= 0:  # The outline gained or lost a facet between two sizes that are very near.
            slope = fullness / size
        last_size, last_fullness = size, fullness
        size = _checked(max(size + (1 - fullness) / slope, size / 4), layout.block)
    assert best is not None
    return best


def _extent(layout: Layout, facets: Mapping[str, Any]) -> Floats:
    """Return the width and the height of the ink, as it will be built."""
    extent: Floats = np.ptp(ink_measure.bounds(layout, facets), axis=0)
    return extent


def _rough_extent(layout: Layout) -> Floats:
    """Return the width and the height of the glyphs' stated boxes and the rules, with no offset."""
    corners = [as_points(layout.rules[0].reshape(-1, 2))] if len(layout.glyph_ids) else []
    origins = as_points(layout.positions)
    for nth, style in enumerate(layout.styles):
        in_style = layout.style_ids == nth
        glyph_ids, which = np.unique(layout.glyph_ids[in_style], return_inverse=True)
        stated = [style.font.shaper.get_glyph_extents(glyph) for glyph in glyph_ids.tolist()]
        boxes = np.array([box or (0, 0, 0, 0) for box in stated], float).reshape(-1, 4)[which]
        has_ink = boxes[:, 2:].any(axis=1)
        top_left = as_points(boxes[has_ink, :2].copy())
        bottom_right = top_left + as_points(boxes[has_ink, 2:].copy())
        turn, _ = style.pose
        scale = turn * layout.size / style.font.units_per_em
        corners += [origins[in_style][has_ink] + box * scale for box in (top_left, bottom_right)]
    points = np.concatenate(corners) if corners else np.empty(0, complex)
    if not len(points):
        return np.zeros(2)
    return np.array([np.ptp(points.real), np.ptp(points.imag)])


def _refuse_no_room(layout: Layout, room: Floats) -> None:
    """Raise OptionError if an offset and a stroke take all the room, at any size."""
    used = (layout.styles[nth].options for nth in np.unique(layout.style_ids))
    added = max(2 * options.outline_offset + options.stroke for options in used)
    if added >= room.min():
        name = ("ink_width", "ink_height")[room.argmin()]
        raise OptionError(
            f"outline_offset and stroke alone make the ink {added:g} across, which leaves no room "
            f"for letters. Give a larger {name}, or less of those.",
            option=name,
        )


def _checked(size: float, block: BlockOptions) -> float:
    """Return the size, or raise OptionError if no text can have it."""
    if not LENGTH.low <= size <= LENGTH.high:
        name = "ink_width" if block.ink_width else "ink_height"
        remedy = "larger" if size < LENGTH.low else "smaller"
        message = f"the text would need a size of {size:g}. Give a {remedy} {name}."
        raise OptionError(message, option=name)
    return float(size)
