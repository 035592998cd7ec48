"""Where a point of straight, solid text goes on a cylinder or a sphere, in the user's unit."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.bisection import boundary
from glyphcast.extrusion.curves.block import StraightBlock, radius_too_small
from glyphcast.extrusion.curves.options import Cylinder, Sphere
from glyphcast.extrusion.curves.widening import UNWIDENED, Widening, in_bands, stretches

_HOLLOW = 0.1  # the least share of the radius that the letters' backs leave
_LATITUDE = math.radians(80)  # the farthest from the equator that ink may be
_TOO_DEEP = "too deep for its curve"


class Warp(NamedTuple):
    """A bending of space, for a finished solid."""

    # It maps (3, n) points and normals, and may write over the arrays that it is given.
    apply: Callable[[Floats, Floats], tuple[Floats, Floats]]
    curvature: tuple[float, float]  # the most that a line along x, and one along y, is bent by
    widening: Widening = UNWIDENED  # what `apply` does first; `curvature` is of its result


def wrapping(
    surface: Cylinder | Sphere, block: StraightBlock, depth: float, clearance: float | None = None
) -> Warp:
    """Return the warp onto a surface, or raise CurveError if the text does not fit on it.

    On a sphere, x is taken as a length of the equator, so lines must be widened. The warp does that
    for those which are more than `clearance` apart. Without one, it is all left to the caller.
    """
    radius = surface.radius
    is_sphere = isinstance(surface, Sphere)
    outward = -1 if isinstance(surface, Cylinder) and surface.inside else 1
    _check_fit(radius, is_sphere, block, depth)

    curvature = (radius + depth / 2) / radius**2
    if not is_sphere:
        return Warp(partial(_wrapped, radius, block.middle, outward, None), (curvature, 0.0))
    widening = UNWIDENED if clearance is None else in_bands(radius, block, clearance)
    apply = partial(_wrapped, radius, block.middle, outward, widening)
    return Warp(apply, (curvature, curvature), widening)


def _wrapped(
    radius: float,
    middle: float,
    outward: int,
    widening: Widening | None,
    points: Floats,
    normals: Floats,
) -> tuple[Floats, Floats]:
    """Move (3, n) points and normals onto the surface, and return them. Normals change length.

    The surface is a sphere if there is a `widening`, and otherwise a cylinder.
    """
    # The rows are worked on in place, since fresh arrays would cost as much as the arithmetic.
    x, y, z = points
    across, up, out = normals
    longitude = (x - middle) * (outward / radius)
    z *= outward
    z += radius  # It is now the distance from the centre.
    out *= outward
    # Where the surface is stretched, a normal's part in that direction shrinks by as much.
    across *= outward * radius / z
    if widening is not None:
        factors = widening.at(y)
        longitude *= factors
        up *= radius / z
        sine = np.sin(y / radius)  # of the latitude
        cosine = np.sqrt(1 - sine * sine)
        across /= cosine * factors
        np.multiply(z, sine, out=y)
        z *= cosine
        _turn(up, out, sine, cosine)
    sine, cosine = np.sin(longitude), np.cos(longitude)
    np.multiply(z, sine, out=x)
    z *= cosine
    _turn(across, out, sine, cosine)
    return points, normals


def _turn(sideways: Floats, out: Floats, sine: Floats, cosine: Floats) -> None:
    """Turn vectors in place, so that those which point out lean sideways by an angle."""
    lost = sideways * sine
    sideways *= cosine
    sideways += out * sine
    out *= cosine
    out -= lost


def _check_fit(radius: float, is_sphere: bool, block: StraightBlock, depth: float) -> None:
    """Raise a CurveError that names the least radius, if the text does not fit on this one."""
    cause = _misfit(radius, is_sphere, block, depth)
    if not cause:
        return

    def fits(radius: float) -> bool:
        return not _misfit(radius, is_sphere, block, depth)

    ample = 2 * radius
    while not fits(ample):
        ample *= 2
    least = boundary(fits, ample, ample / 2, precision=1e-6)
    # A depth that was given does not shrink with the size.
    to_shrink = None if cause == _TOO_DEEP else block
    raise radius_too_small(cause, "sphere" if is_sphere else "cylinder", radius, least, to_shrink)


def _misfit(radius: float, is_sphere: bool, block: StraightBlock, depth: float) -> str:
    """Return words that say why the text does not fit, or "" if it does."""
    if depth / 2 > (1 - _HOLLOW) * radius:
        return _TOO_DEEP
    ends = block.inks[::2] - block.middle
    if is_sphere:
        farthest = max(np.abs(block.inks[1::2]).max(), np.abs(block.baselines).max())
        if farthest > _LATITUDE * radius:
            return "too tall for its sphere"
        ends = ends * stretches(radius, block)
    if ends.max() - ends.min() + 0.002 * block.size > math.tau * radius:
        return "longer than its ring"
    return ""
