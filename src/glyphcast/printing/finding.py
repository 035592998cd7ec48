"""One entry of a printability report."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats

Fix = dict[str, Any]
"""Keywords to add to those that a piece was made with."""


class Finding:
    """Something that will not print well, and what mends it.

    `fix` holds keywords to add to those of the piece, or is None if nothing sensible mends it. The
    piece has been made again with them: this finding was gone, no other was new or worse, and every
    letter was still legible. That takes time, so it is done when `fix` or `message` is first read.

    >>> for finding in gc.sign("Hello", size=4).report():
    ...     print(finding.message)
    """

    def __init__(
        self,
        kind: str,
        width: float,
        problem: str,
        find_fix: Callable[[], Fix | None] | None = None,
        otherwise: str = "",
        find_places: Callable[[], Floats] | None = None,
    ) -> None:
        self.kind = kind
        """What it is about, such as strokes, gaps, bridges or walls."""
        self.width = width
        """The width of the thinnest place in millimetres, or 0 if nothing is thin."""
        self.problem = problem
        """A sentence that says what is wrong, with no advice."""
        self.otherwise = otherwise
        """The advice to give if there is no fix."""
        self._find_fix = find_fix
        self._find_places = find_places

    @cached_property
    def places(self) -> Floats:
        """Where it is: (n, 3) points on the piece's solid. There are none if it is of the whole."""
        return self._find_places() if self._find_places else np.empty((0, 3))

    @cached_property
    def fix(self) -> Fix | None:
        """Keywords that mend it, or None."""
        return self._find_fix() if self._find_fix else None

    @property
    def message(self) -> str:
        """The problem, and its fix as the command's flags."""
        if self.fix is None:
            return f"{self.problem} {self.otherwise}".strip()
        flags = (_flag(name, value) for name, value in self.fix.items())
        return f"{self.problem} Mend that with {' '.join(flags)}."

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Finding: {self.problem}>"


def _flag(name: str, value: Any) -> str:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    if isinstance(value, tuple):
        return f"--{flag} " + "x".join(f"{number:g}" for number in value)
    return f"--{flag} {value:g}" if isinstance(value, float) else f"--{flag} {value}"
