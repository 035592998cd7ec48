"""The changes that a person would try on letters that are too thin to print, best first."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from glyphcast.printing.finding import Fix
from glyphcast.printing.recipe import Recipe

# Nobody makes a piece more than three times as large to mend it, unless its letters are tiny.
_MOST_GROWTH = 3.0
_MODEST_SIZE = 30.0  # millimetres
_MOST_SPACING = 0.12  # ems. With more, a word falls apart.


class Lettering(NamedTuple):
    """Letters as they were made. Lengths are in the user's unit."""

    recipe: Recipe
    em: float
    nozzle: float
    millimetres: float  # in that unit
    enlarged: Callable[[float], Fix]  # the keywords that make them so many times as large

    def remedies(self, kind: str, width: float, was_shrunk: bool) -> Iterator[Fix]:
        """Yield fixes for `strokes` or `gaps` of this width.

        Letters that were shrunk to fit are first given more room. Others first keep their size.
        """
        larger = map(self.enlarged, self._growths(self.nozzle / width))
        if was_shrunk:
            yield from larger
        yield from self._at_this_size(kind, self.nozzle - width)
        yield from larger
        # Letters that all but touch need both more space and, for their counters, a larger size.
        if kind == "gaps":
            for growth in self._growths(1.25):
                for spacing in self._spacings(self.nozzle / growth - width):
                    yield self.enlarged(growth) | spacing

    def _growths(self, least: float) -> Iterator[float]:
        """Yield ever larger factors, from just over `least` to the most that people accept."""
        growth = 1.02 * least
        while growth <= max(_MOST_GROWTH, _MODEST_SIZE / (self.em * self.millimetres)):
            yield growth
            growth *= 1.2

    def _at_this_size(self, kind: str, lacking: float) -> Iterator[Fix]:
        """Yield fixes that make strokes or gaps wider by `lacking`."""
        offset = self.recipe.value("outline_offset") or 0.0
        hundredths = lacking / 2 * self.millimetres * 100
        steps = [math.ceil(hundredths + more) / 100 / self.millimetres for more in (0.3, 2, 5)]
        if kind == "gaps":
            yield from self._spacings(lacking)
            yield from ({"outline_offset": _short(offset - step)} for step in steps)
        elif stroke := self.recipe.value("stroke"):
            yield from ({"stroke": _short(stroke + 2 * step)} for step in steps)
        else:
            yield from ({"outline_offset": _short(offset + step)} for step in steps)
            for spacing in self._spacings(2 * steps[0]):
                yield {"outline_offset": _short(offset + steps[0])} | spacing

    def _spacings(self, lacking: float) -> Iterator[Fix]:
        """Yield spacings that put letters `lacking` farther apart, and then more."""
        spacing = self.recipe.value("letter_spacing") or 0.0
        for share in (1.05, 2.0):
            added = math.ceil(share * lacking / self.em * 100) / 100
            if 0 < added <= _MOST_SPACING:
                yield {"letter_spacing": _short(spacing + added)}


def resized(recipe: Recipe, size: float, growth: float) -> Fix:
    """Return the keywords that set the same lines, now of this size, so many times as large."""
    fix: Fix = {}
    for name in ("cap_height", "ink_width", "ink_height", "width"):
        if length := recipe.value(name):
            fix[name] = rounded_up(length * growth)
    if not fix.keys() - {"width"}:
        fix["size"] = rounded_up((recipe.value("size") or size) * growth)
    if box := recipe.value("fit"):
        fix["fit"] = tuple(rounded_up(side * growth) for side in box)
    return fix


def _short(number: float) -> float:
    """Return the number to four digits, without the noise of its sum."""
    return float(f"{round(number, 12):.4g}")


def rounded_up(length: float) -> float:
    """Return a figure that is easy to type: whole from 10 up, and otherwise of two digits."""
    decimals = max(1 - math.floor(math.log10(length)), 0)
    return round(math.ceil(length * 10.0**decimals - 1e-9) / 10.0**decimals, decimals)
