"""The flat design of a ring logo: its circles, and the lettering sized to fit between them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast.products.logo_options import LogoOptions

_FILL = 0.62  # The share of the band's width that fitted letters take.
_FULLEST = 0.92  # The share that letters of a given size may take.
_GAP = 1.1  # between the two texts, in widths of the band

_TURN = 2j * np.pi
_SEPARATORS = {  # Their points, in widths of the band.
    "dot": 0.11 * np.exp(_TURN * np.arange(32) / 32),
    "diamond": np.array([0.14, 0.19j, -0.14, -0.19j]),
    "star": 0.22j * np.tile([1, 0.42], 5) * np.exp(_TURN * np.arange(10) / 10),
}

Box = NDArray[np.float64]


class Inscription(NamedTuple):
    """One text, straight and at its final size, and the arc that it follows."""

    artwork: gc.Layout | gc.Shape
    arc: gc.Arc


class Ring:
    """Radii run from the outside in: `edge`, `outer` and `inner` of the band, and `disc`."""

    def __init__(self, options: LogoOptions, lettering: gc.TextOptions) -> None:
        self.edge, self.rim = options.diameter / 2, options.rim_width
        self.disc = self.edge - options.band_with_rims
        self.outer, self.inner = self.edge - self.rim, self.disc + self.rim
        self.middle, self.band = (self.outer + self.inner) / 2, self.outer - self.inner
        self.inscriptions: list[Inscription] = []
        self.separators: list[gc.Shape] = []

        turns = {}
        for side, (artwork, ink) in self._fitted(options, lettering).items():
            radius, turns[side] = self._placed(side, ink)
            # An arc centres the block on its angle, but it is the ink that should be centred.
            off = math.degrees((ink[:, 0].mean() - artwork.bounds[:, 0].mean()) / radius)
            if side == "top":
                self.inscriptions.append(Inscription(artwork, gc.Arc(radius, "top", 90 + off)))
            else:
                self.inscriptions.append(Inscription(artwork, gc.Arc(radius, "bottom", 270 - off)))
        if len(turns) == 2 and options.separator != "none":
            right = (turns["bottom"] - turns["top"]) / 4
            for angle in (right, math.pi - right):
                points = self.middle * np.exp(1j * angle)
                points = points + _SEPARATORS[options.separator] * self.band
                self.separators.append(gc.Shape([np.column_stack((points.real, points.imag))]))

    def _fitted(
        self, options: LogoOptions, lettering: gc.TextOptions
    ) -> dict[str, tuple[gc.Layout | gc.Shape, Box]]:
        """Return each text that draws something, at a size that fits, and the box of its ink."""
        texts = {
            side: text if isinstance(text, gc.Shape | gc.Layout) else lettering.lay_out(text)
            for side, text in (("top", options.top), ("bottom", options.bottom))
        }
        inks = {side: ink.bounds for side, text in texts.items() if (ink := gc.outline(text))}
        if not inks:
            return {}
        sizes = ("size", "cap_height", "ink_width", "ink_height")
        if name := next((name for name in sizes if getattr(lettering, name)), None):
            given = getattr(lettering, name)
            if (scale := self._largest(inks, _FULLEST)) < 1:
                raise gc.CurveError(
                    "the text is too large for the ring. Give a size of at most "
                    f"{gc.at_most(given * scale)}, or no size, to have it fitted.",
                    option=name,
                )
            return {side: (texts[side], ink) for side, ink in inks.items()}

        # Lengths among the options do not scale, so with those the fit is taken once more.
        has_lengths = lettering.outline_offset or lettering.stroke or lettering.baseline_shift
        for _ in range(2 if has_lengths else 1):
            scale = self._largest(inks, _FILL)
            texts = {side: texts[side].scaled(scale) for side in inks}
            inks = {
                side: gc.outline(texts[side]).bounds if has_lengths else ink * scale
                for side, ink in inks.items()
            }
        return {side: (texts[side], ink) for side, ink in inks.items()}

    def _placed(self, side: str, ink: Box) -> tuple[float, float]:
        """Return the radius of the baseline that centres ink in the band, and the ink's angle."""
        radius = self.middle - ink[:, 1].mean() * (1 if side == "top" else -1)
        return radius, np.ptp(ink[:, 0]) / min(radius, self.middle)

    def _largest(self, inks: dict[str, Box], fill: float) -> float:
        """Return the greatest factor by which the texts may be scaled."""
        tallest = fill * self.band / max(np.ptp(ink[:, 1]) for ink in inks.values())
        room = math.tau - 2 * min(_GAP * self.band / self.middle, 1)
        if len(inks) == 1:
            room = min(room, math.radians(300))

        def fits(scale: float) -> bool:
            turns = [self._placed(side, ink * scale)[1] for side, ink in inks.items()]
            return min(turns) > 0 and sum(turns) <= room

        return tallest if fits(tallest) else gc.boundary(fits, 0, tallest)
