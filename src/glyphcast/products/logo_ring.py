"""The flat design of a ring logo: its circles, and the lettering sized to fit between them."""

import math
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, as_pairs
from glyphcast.core.errors import CurveError, at_most
from glyphcast.extrusion.curves.options import Arc
from glyphcast.extrusion.place import place
from glyphcast.geometry.rings import GRID
from glyphcast.printing.remedies import typeset
from glyphcast.products.logo_options import LogoOptions
from glyphcast.text.layout import Layout

TEXT_DEFAULTS = {"align": "center", "letter_spacing": 0.06}

_FILL = 0.62  # of the band's width that fitted letters take
_FULLEST = 0.92  # that letters of a given size may take
_GAP = 1.1  # between the two texts, in widths of the band


class Lettering(NamedTuple):
    layout: Layout
    arc: Arc


def circle(radius: float, quality: int) -> Floats:
    """Anticlockwise. It is far larger than a letter, so it has more points than one."""
    count = 4 * max(math.ceil(1.5 * quality), 12)
    return as_pairs(radius * np.exp(2j * np.pi * np.arange(count) / count))


def annulus(outer: float, inner: float, quality: int) -> list[Floats]:
    return [circle(outer, quality), circle(inner, quality)[::-1]]


def laid_out(keywords: dict[str, Any]) -> dict[str, Layout]:
    """The top and bottom texts, straight."""
    texts: dict[str, Any] = {side: keywords.get(side) or "" for side in ("top", "bottom")}
    return {
        side: text if isinstance(text, Layout) else typeset(text, keywords, TEXT_DEFAULTS)
        for side, text in texts.items()
    }


class Ring:
    """Radii run from the outside in: `edge`, `outer` and `inner` of the band, and `disc`."""

    def __init__(self, options: LogoOptions, keywords: dict[str, Any]) -> None:
        self.edge, width, self.rim = options.measures
        self.disc = self.edge - width
        self.outer, self.inner = self.edge - self.rim, self.disc + self.rim
        self.middle, self.band = (self.outer + self.inner) / 2, self.outer - self.inner
        self.lettering: list[Lettering] = []
        self.marks: list[Floats] = []

        given: Any = keywords.get("size") or keywords.get("cap_height")
        layouts = laid_out(keywords)
        inks = {side: box for side, layout in layouts.items() if (box := _ink(layout)) is not None}
        if not inks:
            return
        scale = self._largest(inks, _FULLEST if given else _FILL)
        if given and scale < 1:
            raise CurveError(
                f"the text is too large for the ring. Give a size of at most "
                f"{at_most(given * scale)}, or no size, to have it fitted."
            )
        if not given:  # lengths among the options do not scale, so the fit is taken once more
            for _ in range(2 if any(keywords.get(name) for name in _LENGTHS) else 1):
                scale = self._largest(inks, _FILL)
                layouts = {side: layouts[side].scaled(scale) for side in inks}
                inks = {side: box for side in inks if (box := _ink(layouts[side])) is not None}

        turns = {}
        for side, box in inks.items():
            radius, turns[side] = self._placed(side, box)
            # The block is centred on the angle; the ink should be.
            off = (box[:, 0].mean() - layouts[side].bounds[:, 0].mean()) / radius
            angle = 90 + math.degrees(off) if side == "top" else 270 - math.degrees(off)
            self.lettering.append(Lettering(layouts[side], Arc(radius, side, angle)))
        if len(turns) == 2 and options.separator != "none":
            right = math.pi / 2 - (math.pi + (turns["top"] - turns["bottom"]) / 2) / 2
            for angle in (right, math.pi - right):
                shape = _MARKS[options.separator] * self.band
                self.marks.append(as_pairs(self.middle * np.exp(1j * angle) + shape))

    def _placed(self, side: str, box: Floats) -> tuple[float, float]:
        """The radius of the baseline that centres this ink in the band, and the angle it takes."""
        radius = self.middle - box[:, 1].mean() * (1 if side == "top" else -1)
        return radius, np.ptp(box[:, 0]) / min(radius, self.middle)

    def _largest(self, inks: dict[str, Floats], fill: float) -> float:
        """By how much the texts may be scaled."""
        high = fill * self.band / max(np.ptp(box[:, 1]) for box in inks.values())
        room = math.tau - 2 * min(_GAP * self.band / self.middle, 1)
        room = room if len(inks) == 2 else min(room, math.radians(300))
        low = 0.0
        for _ in range(24):
            scale = (low + high) / 2
            turns = [self._placed(side, box * scale)[1] for side, box in inks.items()]
            low, high = (scale, high) if min(turns) > 0 and sum(turns) <= room else (low, scale)
        return float(low)


_LENGTHS = ("outline_offset", "stroke", "baseline_shift")
_MARKS = {
    "dot": 0.11 * np.exp(2j * np.pi * np.arange(32) / 32),
    "diamond": np.array([0.14, 0.19j, -0.14, -0.19j]),
    "star": 0.22j * np.tile([1, 0.42], 5) * np.exp(2j * np.pi * np.arange(10) / 10),
}


def _ink(layout: Layout) -> Floats | None:
    """(2, 2) The box round all that is drawn."""
    boxes = place(layout, 32, None).boxes * (layout.size / GRID)
    return np.array([boxes[:2].min(1), boxes[2:].max(1)]) if boxes.size else None
