"""Setting shaped text in its block: wrapped to `width`, and shrunk until it fits `fit`."""

import math

from glyphcast.core.arrays import Ints
from glyphcast.core.bisection import boundary
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.text.arrange import Flow, arrange
from glyphcast.text.characters import Characters
from glyphcast.text.itemize import Items
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import shape
from glyphcast.text.wrap import Lines, Wrapper

_PRECISION = 1e-4  # how close to the largest size that fits the search comes, as a share of it


def flowed(
    chars: Characters, items: Items, block: BlockOptions, size: float, starts: Ints | None
) -> tuple[Flow, float]:
    """Return the arranged text and its size, which is smaller than `size` only if `fit` asks."""
    glyphs = shape(chars, items.runs, items, block)
    room_along, room_across = block.fit or (math.inf, math.inf)
    if block.direction == "ttb":
        room_along, room_across = room_across, room_along

    if block.width is None:
        flow = arrange(chars, items, glyphs, Lines.unwrapped(chars), block, 0, starts)
    else:
        wrapper = Wrapper(chars, items, glyphs, block)
        flow, size = _wrapped(wrapper, size, min(block.width, room_along), room_across, starts)

    if block.fit:
        extent = flow.high - flow.low
        size /= max(1, extent.real * size / room_along, extent.imag * size / room_across)
        if size < LENGTH.low:
            message = f"the text would fit only at a size of {size:g}. Give a larger box."
            raise OptionError(message, option="fit")
    return flow, size


def _wrapped(
    wrapper: Wrapper, size: float, width: float, room_across: float, starts: Ints | None
) -> tuple[Flow, float]:
    """Return the text wrapped to `width`, and the largest size up to `size` at which it fits."""

    def flow_at(size: float) -> Flow:
        lines, glyphs = wrapper.wrap(width / size)
        block = wrapper.block
        return arrange(wrapper.chars, wrapper.items, glyphs, lines, block, width / size, starts)

    if wrapper.block.fit:  # A word is never cut if shrinking would spare it.
        size = min(size, width / max(wrapper.longest_word, 1e-300))
    flow = flow_at(size)
    overflow = (flow.high - flow.low).imag * size / room_across
    if overflow <= 1:
        return flow, size

    # These lines would fit if they were shrunk. Wrapped afresh, they may fit at a larger size.
    shrunk = size / overflow
    flows = {shrunk: flow_at(shrunk)}

    def fits(size: float) -> bool:
        attempt = flow_at(size)
        if (attempt.high - attempt.low).imag * size > room_across:
            return False
        flows.clear()  # Only the best so far is kept, since a long text's flow is large.
        flows[size] = attempt
        return True

    largest = boundary(fits, shrunk, size, _PRECISION)
    return flows[largest], largest
