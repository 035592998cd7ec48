"""Where a point of straight, solid text goes on a curved surface. Lengths are the user's."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.curves.options import Cylinder, Sphere
from glyphcast.extrusion.curves.tracks import Extent, too_small

_HOLLOW = 0.1  # the share of the radius that the letters' backs leave
_LATITUDE = math.radians(80)  # the farthest from the equator that ink may be


class Warp(NamedTuple):
    apply: Callable[
        [Floats, Floats], tuple[Floats, Floats]
    ]  # (3, n) points and normals to the same
    curvature: tuple[float, float]  # the most that a line along x, and along y, is bent by


def wrapping(surface: Cylinder | Sphere, text: Extent, depth: float) -> Warp:
    """On a sphere, x is taken as a length of the equator: see `stretches`."""
    radius, round_ = surface.radius, isinstance(surface, Sphere)
    outward = -1 if isinstance(surface, Cylinder) and surface.inside else 1
    _check(radius, round_, text, depth)

    curvature = (radius + depth / 2) / radius**2
    return Warp(
        partial(_wrapped, radius, text.middle, outward, round_), (curvature, curvature * round_)
    )


def _wrapped(
    radius: float, middle: float, outward: int, round_: bool, points: Floats, normals: Floats
) -> tuple[Floats, Floats]:
    (x, y, z), (across, up, out) = points, normals
    r, out = radius + outward * z, outward * out
    longitude = (x - middle) * (outward / radius)
    # A normal is scaled by the inverse of what its surface is.
    across = across * (outward * radius) / r
    if round_:
        sine, cosine = np.sin(y / radius), np.cos(y / radius)
        across, up = across / cosine, up * radius / r
        y, r = r * sine, r * cosine
        up, out = up * cosine + out * sine, out * cosine - up * sine
    sine, cosine = np.sin(longitude), np.cos(longitude)
    turned = across * cosine + out * sine, up, out * cosine - across * sine
    return np.array((r * sine, y, r * cosine)), np.array(turned)


def stretches(radius: float, text: Extent) -> Floats:
    """By how much each line is widened before it goes on a sphere, to keep its true length."""
    return 1 / np.cos(text.baselines / radius)


def _check(radius: float, round_: bool, text: Extent, depth: float) -> None:
    def fault(radius: float) -> str:
        if depth / 2 > (1 - _HOLLOW) * radius:
            return "too deep for its curve"
        if (
            round_
            and max(np.abs(text.inks[1::2]).max(), np.abs(text.baselines).max())
            > _LATITUDE * radius
        ):
            return "too tall for its sphere"
        ends = (text.inks[::2] - text.middle) * (stretches(radius, text) if round_ else 1)
        too_long = ends.max() - ends.min() + 0.002 * text.size > math.tau * radius
        return "longer than its ring" if too_long else ""

    if cause := fault(radius):
        low, high = radius, 2 * radius
        while fault(high):
            low, high = high, 2 * high
        for _ in range(20):
            middle = (low + high) / 2
            low, high = (middle, high) if fault(middle) else (low, middle)
        # A depth that was given does not shrink with the size.
        raise too_small(cause, radius, high, None if depth / 2 > (1 - _HOLLOW) * radius else text)
