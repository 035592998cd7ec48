"""Setting shaped text in its block: wrapped to `width`, cut to `max_lines`, shrunk to `fit`."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from glyphcast.core.arrays import Ints
from glyphcast.core.bisection import boundary
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.text import stacks
from glyphcast.text.arrange import Flow, arrange
from glyphcast.text.characters import Characters
from glyphcast.text.ellipsis import Cutter, lines_of, merged
from glyphcast.text.itemize import Items
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import Glyphs, shape
from glyphcast.text.wrap import Lines, Wrapper

_PRECISION = 1e-4  # how close to the largest size that fits the search comes, as a share of it


class Typesetter:
    """A shaped text, ready to be set in lines of any length. Lengths are ems."""

    def __init__(
        self,
        chars: Characters,
        items: Items,
        stack_edges: Sequence[Sequence[int]],
        block: BlockOptions,
        starts: Ints | None,
        bitmaps: bool,
    ) -> None:
        """Take the text. If there are several blocks, `starts` says where each begins."""
        self._refuses_missing_later = bool(block.max_lines) and block.missing == "error"
        if self._refuses_missing_later:  # No font is needed for a character that is cut off.
            block = block.replaced(missing="box")
        self.chars, self.items, self.block, self.starts = chars, items, block, starts
        self.glyphs = shape(chars, items.runs, items, block)
        self.stacks = stacks.measured(stack_edges, self.glyphs)
        self._bitmaps = bitmaps

    def flow(self, length: float | None) -> Flow:
        """Return the text in lines of this length, or not wrapped if that is None."""

        def arranged(glyphs: Glyphs, lines: Lines) -> Flow:
            chars, items, block = self.chars, self.items, self.block
            return arrange(
                chars, items, glyphs, lines, block, length or 0, self.starts, self.stacks
            )

        if length is None:
            lines, glyphs = Lines.unwrapped(self.chars), self.glyphs
        else:
            lines, glyphs = self._wrapped(self.wrapper, length)
        if not self.block.max_lines or len(lines.starts) <= self.block.max_lines:
            return arranged(glyphs, lines)
        if length and self.block.balance:
            lines, glyphs = self._filled_where_cut(lines, glyphs, length)
        return self._cutter.cut(lines, glyphs, length or math.inf, arranged)

    def overflows(self, length: float | None) -> bool:
        """Return whether so much is cut that more text at the end could change nothing shown."""
        lines = Lines.unwrapped(self.chars) if length is None else self.wrapper.lines(length)
        # A line's end depends on the next line's first word, so that line must be whole too.
        has_spare_line = len(lines.starts) > self._cutter.most + (length is not None)
        return has_spare_line and bool(len(self._cutter.kept_lines(lines)[1]))

    def shows_all_it_can(self, flow: Flow) -> bool:
        """Return whether the flow hides only what typed line breaks put past `max_lines`."""
        if not len(flow.cuts):
            return True
        _, end = self.chars.paragraphs[: self.block.max_lines][-1]
        return not self.chars.text[flow.cuts[0] : end].strip()

    def refuse_missing(self, flow: Flow) -> None:
        """Raise TextError if the flow shows a character that no font has, and that is an error."""
        if self._refuses_missing_later and not flow.glyphs.ids.all():
            index = flow.glyphs.clusters[flow.glyphs.ids.argmin()]
            runs = [run for run in self.items.runs if run.start <= index < run.end]
            shape(self.chars, runs, self.items, self.block.replaced(missing="error"))

    @cached_property
    def wrapper(self) -> Wrapper:
        """The text's places to break."""
        return self._wrapper_for(self.block)

    @cached_property
    def _filling_wrapper(self) -> Wrapper:
        return self._wrapper_for(self.block.replaced(balance=None))

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(
            self.chars, self.items, self.glyphs, self.stacks, self.block, self.starts, self._bitmaps
        )

    def _wrapper_for(self, block: BlockOptions) -> Wrapper:
        if not self.stacks:
            return Wrapper(self.chars, self.items, self.glyphs, block)
        chars, items = stacks.for_wrapping(self.stacks, self.chars, self.items)
        return Wrapper(chars, items, shape(self.chars, items.runs, items, block), block)

    def _wrapped(self, wrapper: Wrapper, length: float) -> tuple[Lines, Glyphs]:
        """Return the lines and their glyphs, with the parts of stacks that the wrapper lacks."""
        lines, glyphs = wrapper.wrap(length)
        if self.stacks:
            is_narrow = stacks.in_narrow_parts(self.stacks, len(self.chars.text))
            narrow = self.glyphs.take(is_narrow[self.glyphs.clusters])
            glyphs = merged(glyphs.take(~is_narrow[glyphs.clusters]), narrow)
        return lines, glyphs

    def _filled_where_cut(
        self, lines: Lines, glyphs: Glyphs, length: float
    ) -> tuple[Lines, Glyphs]:
        """Return balanced lines, but with full ones in each paragraph that will be cut."""
        _, lasts = self._cutter.kept_lines(lines)
        cut_paragraphs = lines.paragraphs[lasts[lines.wrapped[lasts]]]
        if not len(cut_paragraphs):
            return lines, glyphs
        full_lines, full_glyphs = self._wrapped(self._filling_wrapper, length)
        stays = ~np.isin(lines.paragraphs, cut_paragraphs)
        comes = np.isin(full_lines.paragraphs, cut_paragraphs)
        glyphs = merged(
            glyphs.take(stays[lines_of(glyphs, lines)]),
            full_glyphs.take(comes[lines_of(full_glyphs, full_lines)]),
        )
        columns = [np.append(old[stays], new[comes]) for old, new in zip(lines, full_lines)]
        order = columns[0].argsort()
        return Lines._make(column[order] for column in columns), glyphs


def flowed(setter: Typesetter, size: float) -> tuple[Flow, float]:
    """Return the arranged text and its size, which is smaller than `size` only if `fit` asks."""
    block = setter.block
    if block.fit is None:
        flow = setter.flow(block.width and block.width / size)
    else:
        flow, size = _fitted(setter, size, *block.fit)
    setter.refuse_missing(flow)
    return flow, size


def _fitted(
    setter: Typesetter, size: float, room_along: float, room_across: float
) -> tuple[Flow, float]:
    """Return the text in a box of this width and height, and its size there."""
    block = setter.block
    if block.direction == "ttb":
        room_along, room_across = room_across, room_along
    if block.width is None:
        flow = setter.flow(None)
    else:
        flow, size = _wrapped_to_fit(setter, size, min(block.width, room_along), room_across)

    extent = flow.high - flow.low
    size /= max(1, extent.real * size / room_along, extent.imag * size / room_across)
    if size < LENGTH.low:
        message = f"the text would fit only at a size of {size:g}. Give a larger box."
        raise OptionError(message, option="fit")
    return flow, size


def _wrapped_to_fit(
    setter: Typesetter, size: float, width: float, room_across: float
) -> tuple[Flow, float]:
    """Return the text wrapped to `width`, and the largest size up to `size` at which it fits.

    Neither a word nor the text is cut if shrinking would spare it.
    """
    best: dict[float, Flow] = {}  # Only one is kept, since a long text's flow is large.

    def overflow_at(size: float) -> float:
        """Return by how many times the lines are too high, or 2 if they are too many."""
        flow = setter.flow(width / size)
        overflow = (flow.high - flow.low).imag * size / room_across
        if not setter.shows_all_it_can(flow):
            return max(overflow, 2)
        if overflow <= 1 + 1e-12:
            best.clear()
            best[size] = flow
        return overflow

    size = min(size, width / max(setter.wrapper.longest_word, 1e-300))
    shrunk = size
    overflow = overflow_at(size)
    while not best:  # These lines would fit if they were shrunk.
        shrunk /= overflow
        overflow = overflow_at(shrunk)
    # Wrapped afresh, they may fit at a larger size.
    boundary(lambda size: overflow_at(size) <= 1, shrunk, size, _PRECISION)
    size, flow = best.popitem()
    return flow, size
