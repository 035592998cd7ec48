"""Where a point of straight text goes on a flat curve. Lengths are in the user's unit.

Each line of text runs along its own parallel to the curve, at its true length. A point that is `x`
along its line and `h` above its baseline goes to `place + i * tangent * h`.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points
from glyphcast.core.bisection import boundary
from glyphcast.core.errors import CurveError
from glyphcast.extrusion.curves.block import StraightBlock, radius_too_small
from glyphcast.extrusion.curves.options import Arc, Path
from glyphcast.geometry.smoothing import eased

_SQUEEZE = 0.1  # the least share of its width that any part of a letter keeps
_SAMPLES_PER_EM = 48
_MAX_SAMPLES = 2_000_000
_LIKELY_ENOUGH = 1.25  # of a line's length: the stretch of the path that is first measured for it
_SCALES_TO_TRY = [0.25**power for power in range(1, 8)]
_SHARES = {"start": 0.0, "center": 0.5, "end": 1.0}
# Letters stand square to a path. Where that would fold them, as at a corner, they lean into the
# turn over a longer stretch. These are the stretches to try, in ems.
_BENT_EASINGS = (0.04, 0.25, 0.5, 1, 2, 4, 8, 16)
_RIGID_EASINGS = _BENT_EASINGS[2:]

Locator = Callable[[Floats, Ints], tuple[Points, Points]]
"""Takes each point's x and line, and returns its place on the curve and the unit tangent there."""


class Guide(NamedTuple):
    """A curve, fitted to one text."""

    at: Locator
    curvature: float  # the most that any letter meets


class _Samples(NamedTuple):
    """Points at equal steps along a path. The middle one is where the text is pinned."""

    distances: Floats  # along the path
    places: Points
    velocities: Points  # of unit length, but shorter where a step cuts a corner
    headings: Floats  # radians, with no jump of a whole turn
    step: float


class _Parallel(NamedTuple):
    """Samples of the curve that one line of text runs along."""

    x: Floats  # in the straight text
    places: Points
    headings: Floats


def arc_guide(arc: Arc, block: StraightBlock) -> Guide:
    """Return the guide along an arc, or raise CurveError if the text does not fit on it."""
    outward = 1 if arc.side == "top" else -1
    angle = math.radians(90 * outward if arc.angle is None else arc.angle)
    lifts = outward * block.baselines  # of each line's radius over the arc's
    ink_lifts = outward * block.inks[1::2]

    # Each line's own radius must hold its length, and keep its ink clear of the centre.
    for_length = (block.inks[2] - block.inks[0]) / math.tau
    for_height = np.maximum(lifts - ink_lifts.min(0), 0) / (1 - _SQUEEZE)
    least = float((np.maximum(for_length, for_height) - lifts).max())
    if least > arc.radius:
        too_long = (for_length - lifts).max() > arc.radius
        cause = "longer than its ring" if too_long else "too tall for its ring"
        raise radius_too_small(cause, "arc", arc.radius, least, block)
    radii = arc.radius + lifts

    def at(x: Floats, lines: Ints) -> tuple[Points, Points]:
        spokes = np.exp(1j * (angle - outward * (x - block.middle) / radii[lines]))
        return spokes * radii[lines], spokes * (-1j * outward)

    outermost = np.maximum(arc.radius + ink_lifts.max(0), radii)
    return Guide(at, float((outermost / radii**2).max()))


def path_guide(path: Path, block: StraightBlock, bent: bool) -> Guide:
    """Return the guide along a path, or raise a CurveError that advises a size which fits."""
    if guide := _fitted(path, block, bent):
        return guide

    def fits(scale: float) -> bool:
        return _fitted(path, block.scaled(scale), bent) is not None

    # A tiny text may not fit either, as its rims keep their width. So the search goes downward.
    if fitting := next(filter(fits, _SCALES_TO_TRY), None):
        remedy = block.smaller_size(0.99 * boundary(fits, fitting, 4 * fitting, precision=0.005))
    elif block.anchored and path.align:
        message = (
            f"with its anchor at the path's {path.align}, the text runs off the path. "
            "Leave out anchor or path_align, or change path_offset."
        )
        raise CurveError(message, option="anchor")
    else:
        remedy = "a smaller offset"

    if _is_long_enough(path, block):
        message = "the path bends too sharply for letters this tall"
        raise CurveError(f"{message}. Give {remedy}, or a gentler path.", option="path")
    width, length = block.right - block.left, _distances(path.points)[-1]
    message = f"the text, {width:.4g} long, does not fit on a path {length:.4g} long"
    if path.offset:
        message += f" at an offset of {path.offset:g}"
    raise CurveError(f"{message}. Give {remedy}, or a longer path.", option="path")


def _distances(points: Points) -> Floats:
    """Return how far along the line each of its points lies."""
    return np.append(0, np.abs(np.diff(points)).cumsum())


def _pin(path: Path, block: StraightBlock, length: float) -> tuple[float, float]:
    """Return an x of the straight text, and the distance along the path to which it goes."""
    width = block.right - block.left
    if path.align:
        share = _SHARES[path.align]
    elif block.anchored and width:
        share = -block.left / width
    else:
        share = 0.0
    x = 0.0 if block.anchored else block.left + share * width
    return x, share * length + path.offset


def _is_long_enough(path: Path, block: StraightBlock) -> bool:
    """Return whether the whole block lies on the path, once it is pinned there."""
    length = float(_distances(path.points)[-1])
    slack = 1e-9 * length
    if path.loops:
        return block.right - block.left <= length + slack
    x, distance = _pin(path, block, length)
    start, end = distance + block.left - x, distance + block.right - x
    return start >= -slack and end <= length + slack


def _fitted(path: Path, block: StraightBlock, bent: bool) -> Guide | None:
    """Return the guide whose letters lean least, or None if the text does not fit."""
    if not _is_long_enough(path, block):
        return None
    pinned_x, samples = _sampled(path, block)
    for ems in _BENT_EASINGS if bent else _RIGID_EASINGS:
        radius = max(round(ems * block.size / samples.step / 2), 1)
        if guide := _leaning(samples, eased(samples.headings, radius), block, pinned_x, bent):
            return guide
    return None


def _sampled(path: Path, block: StraightBlock) -> tuple[float, _Samples]:
    """Return the text's pinned x, and samples of all of the path that the text may use."""
    points = path.points
    along = _distances(points)
    length = float(along[-1])
    pinned_x, pinned_distance = _pin(path, block, length)

    # A line inside a bend needs more of the path than its own length.
    widths = 4 if block.baselines.any() else 1
    reach = widths * (block.right - block.left) + 12 * block.size
    step = max(block.size / _SAMPLES_PER_EM, 2 * reach / _MAX_SAMPLES)
    half = math.ceil((reach + abs(pinned_x - block.left)) / step)
    distances = pinned_distance + np.arange(-half, half + 1) * step

    places: Points
    if path.loops:
        places = np.asarray(np.interp(distances % length, along, points))
    else:  # Ink may hang past an end, where the path runs straight on.
        far = abs(pinned_distance) + half * step + 1
        outward = points[[0, -1]] - points[[1, -2]]
        before, after = points[[0, -1]] + outward / np.abs(outward) * far
        extended = np.concatenate(([before], points, [after]))
        along = np.concatenate(([-far], along, [length + far]))
        places = np.asarray(np.interp(distances, along, extended))
    velocities = np.gradient(places) / step
    headings = np.unwrap(np.angle(velocities))
    return pinned_x, _Samples(distances, places, velocities, headings, step)


def _leaning(
    samples: _Samples, headings: Floats, block: StraightBlock, pinned_x: float, bent: bool
) -> Guide | None:
    """Return the guide on which letters stand square to `headings`, or None if one would fold."""
    tangents = np.exp(1j * headings)
    normals = 1j * tangents
    turning = np.gradient(headings) / samples.step
    forward = (samples.velocities * tangents.conj()).real
    own_turning = np.abs(np.gradient(samples.headings)) / samples.step
    parallels, curvature = [], 0.0
    for baseline, (left, bottom, right, top) in zip(block.baselines, block.inks.T):
        found = _parallel(samples, normals, baseline, left - pinned_x, right - pinned_x)
        if found is None:
            return None
        used, places, x = found
        for height in (bottom, top) if bent else (baseline,):
            kept_width = forward[used] - height * turning[used]
            if kept_width.min() < _SQUEEZE:
                return None
        widening = 1 + np.abs(turning[used]).max() * (top - bottom)
        curvature = max(curvature, own_turning[used].max() * widening)
        parallels.append(_Parallel(x + pinned_x, places, headings[used]))
    return Guide(_locator(parallels), curvature)


def _parallel(
    samples: _Samples, normals: Points, baseline: float, start: float, end: float
) -> tuple[slice, Points, Floats] | None:
    """Return the samples that a line needs, its places at them, and their distances from the pin.

    The line runs `baseline` to the left of the path, from `start` to `end` as measured from the
    pin. The result is None if the samples do not reach that far.
    """
    pin = len(samples.places) // 2
    # How much of the path a line needs is known only once that stretch is measured.
    for ample in (_LIKELY_ENOUGH, math.inf):
        before, after = (
            math.ceil(min(ample * (max(length, 0) / samples.step + 1), pin))
            for length in (-start, end)
        )
        tried = slice(pin - before, pin + after + 1)
        places = samples.places[tried] + normals[tried] * baseline
        x = _distances(places) if baseline else samples.distances[tried]
        x = x - x[before]
        if x[0] <= start and x[-1] >= end:
            first, last = max(int(x.searchsorted(start)) - 1, 0), int(x.searchsorted(end)) + 1
            used = slice(tried.start + first, tried.start + last)
            return used, places[first:last], x[first:last]
    return None


def _locator(parallels: list[_Parallel]) -> Locator:
    """Join the lines' samples in one table, with each line's x shifted clear of the one before."""
    shift = 2 * max(np.abs(line.x).max() for line in parallels) + 1
    table_x = np.concatenate([line.x + nth * shift for nth, line in enumerate(parallels)])
    places = np.concatenate([line.places for line in parallels])
    headings = np.concatenate([line.headings for line in parallels])

    def at(x: Floats, lines: Ints) -> tuple[Points, Points]:
        x = x + lines * shift
        tangents = np.exp(1j * np.interp(x, table_x, headings))
        return np.asarray(np.interp(x, table_x, places)), tangents

    return at
