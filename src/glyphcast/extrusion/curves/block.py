"""The straight block of text as a curve sees it, and what to say when it does not fit."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import CurveError, at_least, at_most

_OUTWARD = np.array([[-1], [-1], [1], [1]])  # from a box's left, bottom, right and top


class StraightBlock(NamedTuple):
    """The measures of a text before it is bent, in the user's unit."""

    size: float
    left: float  # of the block
    right: float
    anchored: bool  # The user chose x = 0, so it goes where the block's middle or end would.
    baselines: Floats  # (lines,), ascending
    inks: Floats  # (4, lines): the left, bottom, right and top of each line's ink
    rim: float  # what offsets and strokes add to the ink on each side, whatever the size
    sized_by: tuple[str, float]  # the option that set the size, and its value

    @property
    def middle(self) -> float:
        """The x that goes to the middle of an arc, a cylinder or a sphere."""
        return 0.0 if self.anchored else (self.left + self.right) / 2

    def scaled(self, factor: float) -> "StraightBlock":
        """Return a safe estimate of the block at `factor` times its size. Rims do not shrink."""
        rims = _OUTWARD * self.rim * (1 - factor)
        return self._replace(
            size=self.size * factor,
            left=self.left * factor,
            right=self.right * factor,
            baselines=self.baselines * factor,
            inks=self.inks * factor + 2 * rims,
        )

    def smaller_size(self, factor: float) -> str:
        """Return words that advise `factor` times the size, such as "a size of at most 8"."""
        name, value = self.sized_by
        return f"a {name} of at most {at_most(value * factor)}"


def radius_too_small(
    cause: str, option: str, radius: float, least: float, block: StraightBlock | None
) -> CurveError:
    """Return the error for a curve that needs a radius of `least`.

    It also advises a smaller size, unless `block` is None because that would not help.
    """
    remedy = f"a radius of at least {at_least(least)}"
    if block:
        for_rims = 2.5 * block.rim
        if radius > for_rims:
            remedy += f", or {block.smaller_size((radius - for_rims) / (least - for_rims))}"
    message = f"the text is {cause} at a radius of {radius:g}. Give {remedy}."
    return CurveError(message, option=option)
