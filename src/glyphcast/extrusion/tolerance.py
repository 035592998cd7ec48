"""How far facets may lie from their curves: from the user's length to grid units."""

import math
from typing import NamedTuple

from glyphcast.core.errors import OptionError
from glyphcast.geometry.rings import GRID

DEFAULT_MILLIMETRES = 0.05

# In grid units.
_SNAPPING = 0.75  # the farthest that a point moves to reach the grid
_LEAST = 1.5
_DEFAULT_QUALITY_GIVES = 0.00249 * GRID  # in a plain text face; so it serves up to 20 mm

# On a curve or a surface, the letter and the bending get this much each. The rest is for the
# stretching of the side that is farther from the centre.
_SHARE_WHEN_BENT = 0.4


class Tolerance(NamedTuple):
    """How closely a text's facets follow its curves, where `quality` alone does not decide."""

    total: float  # grid units
    is_given: bool  # If so, facets are as few as it allows. If not, it only adds to `quality`.
    is_bent: bool = False

    @classmethod
    def given(cls, length: float, size: float) -> "Tolerance":
        """Return the user's tolerance for text of this size, or refuse one finer than the grid."""
        least = _LEAST * size / GRID
        if length < least:
            step = 10 ** (math.floor(math.log10(least)) - 1)
            raise OptionError(
                f"a tolerance of {length:g} is too fine for a size of {size:g}. "
                f"Give {(math.floor(least / step) + 1) * step:.2g} or more.",
                option="tolerance",
            )
        return cls(round(length / size * GRID, 3), is_given=True)

    @classmethod
    def by_default(cls, millimetres_to_the_em: float) -> "Tolerance":
        """Return the default, or the finest that the grid holds."""
        return cls(max(DEFAULT_MILLIMETRES / millimetres_to_the_em * GRID, _LEAST), is_given=False)

    def needed_at(self, scale: float = 1.0) -> "Tolerance | None":
        """Return the tolerance for letters so many ems large, or None if `quality` is the finer.

        The default is rounded down to a power of √2, so that near sizes share their meshes.
        """
        if self.is_given:
            return self
        if self.total >= _DEFAULT_QUALITY_GIVES * scale:
            return None
        rounded = 2 ** (math.floor(2 * math.log2(self.total)) / 2)
        return self._replace(total=max(rounded, _LEAST))

    @property
    def sag(self) -> float:
        """How far a letter's facets, or their bending, may stray before they are snapped."""
        return (self.total - _SNAPPING) * (_SHARE_WHEN_BENT if self.is_bent else 1)
