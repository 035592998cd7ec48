"""The printability report: what a nozzle cannot draw, and a change that is known to mend it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import GlyphcastError, at_most
from glyphcast.core.kinds import Number
from glyphcast.core.options import Option
from glyphcast.extrusion.extrude import outline
from glyphcast.geometry.region import grown, section
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.widths import CRACK, mean_widths, narrowest
from glyphcast.io.records import Drawing
from glyphcast.printing.remedies import Fix, for_letters, resized, retyped, typeset
from glyphcast.text import engine
from glyphcast.text.layout import Layout

NOZZLE = Option(Number(0.01, 10), "Thinner strokes, gaps, bridges and walls are reported.", 0.4)

_WIDEST = 0.5  # ems. No stroke is wider, so there is no need to look farther.
_SLACK = 0.995  # A wall that was asked to be as wide as the nozzle loses this to flattening.


class Finding:
    """Something that will not print well, and what mends it.

    `fix` holds keywords to add to those of the piece, or is None if nothing sensible mends it. The
    piece has been made again with them: this finding was gone, no other was new or worse, and every
    letter was still legible. That takes time, so it is done when `fix` or `message` is first read.
    """

    def __init__(
        self,
        kind: str,
        width: float,
        problem: str,
        find_fix: Callable[[], Fix | None],
    ) -> None:
        self.kind = kind
        """What is too thin: strokes, gaps, bridges or walls."""
        self.width = width
        """The width of the thinnest, in millimetres."""
        self.problem = problem
        """A sentence that says what is wrong, with no advice."""
        self._find_fix = find_fix

    @cached_property
    def fix(self) -> Fix | None:
        return self._find_fix()

    @property
    def message(self) -> str:
        """The problem, and its fix as the command's flags."""
        if self.fix is None:
            return f"{self.problem} Try another font, or a finer nozzle."
        flags = (f"--{name.replace('_', '-')} {_typed(value)}" for name, value in self.fix.items())
        return f"{self.problem} Mend that with {' '.join(flags)}."

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Finding: {self.problem}>"


def _typed(value: Any) -> str:
    if isinstance(value, tuple):
        return "x".join(map(_typed, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


class Survey(NamedTuple):
    """What was measured on one piece, in millimetres."""

    widths: dict[str, float]  # of the thinnest of each kind, where that is under the nozzle's
    letters: Sequence[Floats]
    em: float


def survey(
    letters: Sequence[Floats],
    em: float,
    nozzle: float,
    others: Mapping[str, float] | None = None,
    bear_load: bool = False,
) -> Survey:
    """Measure the letters' strokes and gaps. `others` has the widths of bridges and walls.

    Letters that `bear_load` are the piece itself, so it matters how well their strokes meet.
    """
    strokes, gaps = narrowest(letters, min(nozzle, _WIDEST * em), em)
    if bear_load:
        strokes, _ = narrowest(letters, min(nozzle, _WIDEST * em), 0)
    widths = {"strokes": strokes.width, "gaps": gaps.width, **(others or {})}
    thin = {kind: width for kind, width in widths.items() if width < _SLACK * nozzle}
    return Survey(thin, letters, em)


def findings(
    measured: Survey,
    remedies: Callable[[str, float], Iterable[Fix]],
    measure_with: Callable[[Fix], Survey],
) -> list[Finding]:
    """Return a finding for each kind of thin place.

    `remedies` proposes fixes for a kind and its width, best first, and `measure_with` makes the
    piece again with one of them.
    """

    def first_that_works(kind: str) -> Fix | None:
        for fix in remedies(kind, measured.widths[kind]):
            try:
                after = measure_with(fix)
            except GlyphcastError:
                continue
            if kind not in after.widths and _is_no_worse(measured, after):
                return fix
        return None

    return [
        Finding(kind, width, _problem(kind, width), partial(first_that_works, kind))
        for kind, width in measured.widths.items()
    ]


def _problem(kind: str, width: float) -> str:
    rounded = math.floor(width * 100 + 0.05) / 100 or float(at_most(max(width, 1e-9)))
    return f"some {kind} are only {rounded:.2g} mm wide."


def _is_no_worse(before: Survey, after: Survey) -> bool:
    """Return whether no thin place is new or thinner, and every letter is still legible."""
    if any(width < 0.98 * before.widths.get(kind, np.inf) for kind, width in after.widths.items()):
        return False
    old, new = _Anatomy.of(before), _Anatomy.of(after)
    if new.ink < old.ink and (new.ink < 0.7 * old.ink or new.islands > old.islands):
        return False  # Thinning has worn strokes away.
    return new.islands >= old.apart and new.counters >= old.counters


class _Anatomy(NamedTuple):
    """What makes letters legible: a dot stays apart, an eye stays open, and no stroke is lost."""

    islands: int
    apart: int  # islands, when those that all but touch count as one
    counters: int
    ink: float  # square ems, to three digits

    @classmethod
    def of(cls, measured: Survey) -> "_Anatomy":
        rings = Rings.of([measured.letters])
        crack = CRACK * measured.em
        perimeters = np.add.reduceat(np.abs(rings.edges), rings.starts)
        is_open = mean_widths(np.abs(rings.areas), perimeters) > 2 * crack
        return cls(
            int((rings.areas > 0).sum()),
            len(grown(section(measured.letters), crack / 2).decompose()),
            int((is_open & (rings.areas < 0)).sum()),
            float(f"{rings.areas.sum() / measured.em**2:.3g}"),
        )


def lettering_report(
    text: Any, options: Mapping[str, Any], nozzle: float, works: Callable[[Fix], bool]
) -> list[Finding]:
    """Return the findings for text, a Layout or a drawing that lies on no plate.

    `works` says whether the piece can still be made with a fix.
    """
    if isinstance(text, Drawing):
        em = float(np.ptp(text.bounds, axis=0).min())
        measured = survey(section(text.polygons).to_polygons(), em, nozzle)
        return findings(measured, lambda kind, width: (), lambda fix: measured)
    keywords = {name: value for name, value in options.items() if name in engine.OPTIONS}
    layout = typeset(text, keywords, {})

    def measure(layout: Layout) -> Survey:
        return survey(outline(layout).trace(False).polygons, layout.size, nozzle)

    def measure_with(fix: Fix) -> Survey:
        after = measure(retyped(layout, fix))
        if not works(fix):
            raise GlyphcastError("the text no longer fits.")
        return after

    remedies = partial(for_letters, layout, nozzle, partial(resized, layout))
    return findings(measure(layout), remedies, measure_with)
