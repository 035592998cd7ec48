"""Setting a subscript and a superscript that follow one another one above the other.

A stack is as wide as its wider part. Only that part moves the pen, and the narrower one starts
where the wider one does:

       2            the narrower part
     x      + y
       i,j          the wider part
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints
from glyphcast.text.characters import LINE_BREAKS, Characters
from glyphcast.text.itemize import Items
from glyphcast.text.shaping import Glyphs

Nesting = tuple[int, ...]
"""The scripts that some text is in, from the outermost: 1 for a superscript, -1 for a subscript."""

_PARTS_A_STACK = re.compile(f"[\t{LINE_BREAKS}]")
_NO_WIDTH = "\u2060"
_NO_BREAKS = "0"  # Digits are neither broken nor hyphenated.


class Pair(NamedTuple):
    """Two scripts to stack, as indices of the pieces of a text."""

    first: int
    second: int
    end: int
    depth: int  # how many scripts are round them both


def pairs_among(pieces: Sequence[str], nestings: Sequence[Nesting]) -> list[Pair]:
    """Return the pairs of scripts to stack, each before those inside it. No piece is empty."""
    found = []
    for depth in range(max(map(len, nestings), default=0)):
        start = 0
        waiting, waiting_start = None, 0  # the script that would stack with the one before this
        for script, members in groupby(nesting[: depth + 1] for nesting in nestings):
            end = start + len(list(members))
            if len(script) <= depth or any(map(_PARTS_A_STACK.search, pieces[start:end])):
                waiting = None
            elif script == waiting:
                found.append(Pair(waiting_start, start, end, depth))
                waiting = None
            else:
                waiting, waiting_start = (*script[:-1], -script[-1]), start
            start = end
    return found


class Stack(NamedTuple):
    """Where a stack's two parts start and end, as indices of characters."""

    wide: tuple[int, int]
    narrow: tuple[int, int]

    @property
    def start(self) -> int:
        return min(self.wide[0], self.narrow[0])

    @property
    def end(self) -> int:
        return max(self.wide[1], self.narrow[1])


def measured(edges: Sequence[Sequence[int]], glyphs: Glyphs) -> list[Stack]:
    """Return the stacks, given where each starts, changes from one part to the other, and ends."""
    stacks = []
    steps = glyphs.advances.copy() if edges else glyphs.advances
    for start, middle, end in reversed(edges):  # A stack's width counts in the one round it.
        first, second, last = glyphs.clusters.searchsorted((start, middle, end))
        if first == second or second == last:
            continue
        if steps[first:second].sum() >= steps[second:last].sum():
            stacks.append(Stack((start, middle), (middle, end)))
            steps[second:last] = 0
        else:
            stacks.append(Stack((middle, end), (start, middle)))
            steps[first:second] = 0
    return stacks[::-1]


def for_wrapping(stacks: list[Stack], chars: Characters, items: Items) -> tuple[Characters, Items]:
    """Return a text that wraps as this one should: its stacks are their wider parts, unbroken."""
    to_break, to_shape = list(chars.text), list(items.text)
    for stack in stacks:
        to_break[stack.start : stack.end] = _NO_BREAKS * (stack.end - stack.start)
        start, end = stack.narrow
        to_shape[start:end] = _NO_WIDTH * (end - start)
    return replace(chars, text="".join(to_break)), replace(items, text="".join(to_shape))


def in_narrow_parts(stacks: list[Stack], count: int) -> Bools:
    """Return whether each of `count` characters is in the narrower part of a stack."""
    is_narrow = np.zeros(count, bool)
    for start, end in (stack.narrow for stack in stacks):
        is_narrow[start:end] = True
    return is_narrow


class Stacking:
    """The stacks among some glyphs in visual order. One that a line's end cuts is left in a row."""

    def __init__(self, stacks: list[Stack], glyphs: Glyphs, lines: Ints) -> None:
        """Take the glyphs, and the line of each."""
        self._levels = glyphs.levels
        self._parts: list[tuple[Ints, Ints, int]] = []
        self.numbers = np.full(len(lines), -1)
        """The outermost stack that each glyph is in, or -1."""
        self.riders = np.full(len(lines), -1)
        """The innermost stack of whose narrower part each glyph is, or -1 if it moves the pen."""
        order = glyphs.clusters.argsort(kind="stable")
        clusters = glyphs.clusters[order]
        for stack in stacks:
            wide, narrow = (np.sort(order[slice(*clusters.searchsorted(part))]) for part in stack)
            both = np.concatenate((wide, narrow))
            if not (len(wide) and len(narrow)) or np.ptp(lines[both]):
                continue
            number = len(self._parts)
            base = order[max(int(clusters.searchsorted(stack.start)) - 1, 0)]
            self._parts.append((wide, narrow, int(base)))
            self.riders[narrow] = number
            if self.numbers[wide[0]] < 0:
                self.numbers[both] = number

    def place(self, pens: Floats, advances: Floats) -> None:
        """Move the pens of each narrower part to the side of its stack that is next to the base."""
        for number, (wide, narrow, base) in enumerate(self._parts):
            steps = advances[narrow] * (self.riders[narrow] == number)
            # The stacks inside the wider part are not placed yet, so their riders are left out.
            wide = wide[self.riders[wide] < number]
            left = pens[wide[0]]
            if self._levels[base] & 1:
                left = pens[wide[-1]] + advances[wide[-1]] - steps.sum()
            pens[narrow] = left + steps.cumsum() - steps
