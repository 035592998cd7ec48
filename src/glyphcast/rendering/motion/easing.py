"""Easings: how far a move has come, from 0 to 1, when a share of its time has passed."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.kinds import Words

Easing = Callable[[Floats], Floats]

_BEZIER_SAMPLES = 2049
_MAX_OVERSHOOT = 10
_CSS_CURVES = {
    "ease": (0.25, 0.1, 0.25, 1.0),
    "ease-in": (0.42, 0.0, 1.0, 1.0),
    "ease-out": (0.0, 0.0, 0.58, 1.0),
    "ease-in-out": (0.42, 0.0, 0.58, 1.0),
}
# Whether there is a jump at the start, and whether there is one at the end.
_JUMPS = {
    "start": (True, False),
    "end": (False, True),
    "jump-start": (True, False),
    "jump-end": (False, True),
    "jump-both": (True, True),
    "jump-none": (False, False),
}


def _back(shares: Floats) -> Floats:
    """Pass the goal by a tenth, and come back to it."""
    pull, left = 1.70158, 1 - shares
    return 1 - left**2 * ((pull + 1) * left - pull)


def _bounce(shares: Floats) -> Floats:
    """Fall to the goal and bounce three times, each a quarter as high as the last."""
    clock = 2.75 * shares  # The fall takes 1, and the bounces 1, 1/2 and 1/4.
    peak_times, half_lengths = np.array([0, 1.5, 2.25, 2.625]), np.array([1, 0.5, 0.25, 0.125])
    heights = half_lengths**2 - (clock[..., None] - peak_times) ** 2
    return np.asarray(1 - heights.max(-1))


def _elastic(shares: Floats) -> Floats:
    """Swing about the goal like a spring, which has died away at the end."""
    amplitude = (2 ** (-10 * shares) - 2**-10) / (1 - 2**-10)
    return np.asarray(1 - amplitude * np.cos(2 * np.pi * shares / 0.3))


def _cubic_bezier(x1: float, y1: float, x2: float, y2: float) -> Easing:
    if not (0 <= x1 <= 1 and 0 <= x2 <= 1):
        raise ValueError("the curve would go back in time")
    if not (abs(y1) <= _MAX_OVERSHOOT and abs(y2) <= _MAX_OVERSHOOT):
        raise ValueError("the curve goes too far")
    along = np.linspace(0, 1, _BEZIER_SAMPLES)[:, None]
    points = 3 * along * (1 - along) * ((1 - along) * (x1, y1) + along * (x2, y2)) + along**3
    return lambda shares: np.interp(shares, points[:, 0], points[:, 1])


def _steps(count: int, position: str = "end") -> Easing:
    jumps_at_start, jumps_at_end = _JUMPS[position]
    jumps = count - 1 + jumps_at_start + jumps_at_end
    if count < 1 or jumps < 1:
        raise ValueError("there is no step")
    return lambda shares: np.minimum((np.floor(shares * count + 1e-9) + jumps_at_start) / jumps, 1)


_NAMED: dict[str, Easing] = {
    "linear": lambda shares: shares,
    "step-start": _steps(1, "start"),
    "step-end": _steps(1, "end"),
    "back": _back,
    "bounce": _bounce,
    "elastic": _elastic,
}


@cache
def easing_of(name: str) -> Easing:
    """Return the easing that is spelt this way, in lower case, or raise ValueError."""
    if name in _NAMED:
        return _NAMED[name]
    if name in _CSS_CURVES:
        return _cubic_bezier(*_CSS_CURVES[name])
    if found := re.fullmatch(r"cubic-bezier\((.*)\)", name):
        x1, y1, x2, y2 = map(float, found[1].split(","))
        return _cubic_bezier(x1, y1, x2, y2)
    found = re.fullmatch(r"steps\(\s*(\d{1,6})\s*(?:,\s*([a-z-]+)\s*)?\)", name)
    if found and (found[2] or "end") in _JUMPS:
        return _steps(int(found[1]), found[2] or "end")
    raise ValueError("there is no such easing")


class EasingKind(Words):
    """An easing as CSS spells it, or one of three that CSS lacks."""

    expects = (
        "linear, ease, ease-in, ease-out, ease-in-out, back, bounce, elastic, steps(N), "
        "or cubic-bezier(X1, Y1, X2, Y2) with each X from 0 to 1"
    )

    def check(self, value: Any) -> str:
        name = super().check(value).strip().lower()
        easing_of(name)
        return name
