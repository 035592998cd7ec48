"""Where a point of straight text goes on a flat curve. Lengths are the user's.

Each line of text runs along its own parallel to the curve, at its true length. A point that is `x`
along its line and `h` above its baseline goes to `place + i * tangent * h`.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points
from glyphcast.core.errors import CurveError, at_least, at_most
from glyphcast.extrusion.curves.options import Arc, Path

_SQUEEZE = 0.1  # the least share of its width that any part of a letter keeps
_STEPS = 48  # samples of a path to the em
_MAX_SAMPLES = 2_000_000


class Extent(NamedTuple):
    """What a curve needs to know of the straight text."""

    size: float
    left: float  # of the block
    right: float
    anchored: bool  # its x = 0 was chosen, and goes where the block's middle or end would
    baselines: Floats  # (lines,)
    inks: Floats  # (4, lines), the box of each
    rim: float  # of those boxes, what offsets and strokes add at any size
    sized_by: tuple[str, float]  # the option that set the size, and its value

    @property
    def middle(self) -> float:
        return 0.0 if self.anchored else (self.left + self.right) / 2

    def scaled(self, by: float) -> "Extent":
        rims = np.array([[-1], [-1], [1], [1]]) * self.rim * (1 - by)
        lengths = {
            name: getattr(self, name) * by for name in ("size", "left", "right", "baselines")
        }
        return self._replace(inks=self.inks * by + 2 * rims, **lengths)

    def shrunk(self, by: float) -> str:
        name, value = self.sized_by
        return f"a {name} of at most {at_most(value * by)}"


class Track(NamedTuple):
    at: Callable[[Floats, Ints], tuple[Points, Points]]  # place and tangent, by x and line
    curvature: float  # the most that any letter meets
    uniform: bool  # is it the same all along a line?


def arc_track(arc: Arc, text: Extent) -> Track:
    outward = 1 if arc.side == "top" else -1
    angle = math.radians(90 * outward if arc.angle is None else arc.angle)
    lifts = outward * text.baselines
    inward = np.maximum(-(outward * text.inks[1::2]).min(0) + lifts, 0) / (1 - _SQUEEZE)
    around = (text.inks[2] - text.inks[0]) / math.tau
    for cause, needed in (("longer than its ring", around), ("too tall for its ring", inward)):
        if (needed - lifts).max() > arc.radius:
            least = float((np.maximum(inward, around) - lifts).max())
            raise too_small(cause, arc.radius, least, text)
    radii = arc.radius + lifts

    def at(x: Floats, lines: Ints) -> tuple[Points, Points]:
        spokes = np.exp(1j * (angle - outward * (x - text.middle) / radii[lines]))
        return spokes * radii[lines], spokes * (-1j * outward)

    farthest = arc.radius + (outward * text.inks[1::2]).max(0)
    return Track(at, float((np.maximum(farthest, radii) / radii**2).max()), True)


def too_small(cause: str, radius: float, least: float, text: Extent | None) -> CurveError:
    """`text` is None if a smaller one would not help."""
    fixed = 2.5 * text.rim if text else radius
    other = (
        f", or {text.shrunk((radius - fixed) / (least - fixed))}" if text and radius > fixed else ""
    )
    return CurveError(
        f"the text is {cause} at a radius of {radius:g}. "
        f"Give a radius of at least {at_least(least)}{other}."
    )


def path_track(path: Path, text: Extent, bent: bool) -> Track:
    track = _followed(path, text, bent)
    if isinstance(track, Track):
        return track
    low, high = 0.0, 1.0
    for _ in range(30):
        middle = math.sqrt(low * high) if low else high / 4
        fits = isinstance(_followed(path, text.scaled(middle), bent), Track)
        low, high = (middle, high) if fits else (low, middle)
        if high < 1.005 * low or high < 1e-4:
            break
    remedy = text.shrunk(0.99 * low) if low else "a smaller offset"
    raise CurveError(
        f"{track}. Give {remedy}, or a {'longer' if 'long' in track else 'gentler'} path."
    )


def _followed(path: Path, text: Extent, bent: bool) -> Track | str:
    """The track, or why there is none."""
    points, loops = path.points, path.loops
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    length, width = float(along[-1]), text.right - text.left
    share = {"start": 0, "center": 0.5, "end": 1}[path.align]
    pin = text.left + share * width  # this x goes to `start` on the path
    start = share * length + path.offset
    slack = 1e-9 * length
    if width > length + slack or not (
        loops or pin - text.left - slack <= start <= length - text.right + pin + slack
    ):
        placed = f" at an offset of {path.offset:g}" if path.offset else ""
        return f"the text, {width:.4g} long, does not fit on a path {length:.4g} long{placed}"

    # Sample what the text may use: a line inside a bend needs more of the path than its length.
    reach = (4 if text.baselines.any() else 1) * width + 12 * text.size
    step = max(text.size / _STEPS, 2 * reach / _MAX_SAMPLES)
    half = math.ceil((reach + abs(pin - text.left)) / step)
    s = start + np.arange(-half, half + 1) * step
    if not loops:  # ink may hang past an end, where the path runs straight on
        ends = points[[0, -1]] - points[[1, -2]]
        beyond = points[[0, -1]] + ends / np.abs(ends) * (far := abs(start) + half * step + 1)
        points = np.concatenate((beyond[:1], points, beyond[1:]))
        along = np.concatenate(([-far], along, [length + far]))
    on_path = np.interp(s % length if loops else s, along, points)
    ahead = np.gradient(on_path) / step
    heading = np.unwrap(np.angle(ahead))

    # Letters stand square to the path. Where that would fold them, as at a corner, they lean into
    # the turn over a longer stretch.
    for ems in (0.04, 0.25, 0.5, 1, 2, 4, 8, 16)[0 if bent else 2 :]:
        facing = eased(heading, max(round(ems * text.size / step / 2), 1))
        tangents, turning = np.exp(1j * facing), np.gradient(facing) / step
        forward = (ahead * tangents.conj()).real
        lines, curvature = [], 0.0
        for baseline, (left, bottom, right, top) in zip(text.baselines, text.inks.T):
            places = on_path + 1j * tangents * baseline
            x = np.append(0, np.abs(np.diff(places)).cumsum()) if baseline else s
            x = x + (pin - x[half])
            used = slice(max(int(x.searchsorted(left)) - 1, 0), x.searchsorted(right) + 1)
            heights = (bottom, top) if bent else (baseline,)
            if x[0] > left or x[-1] < right:
                break
            if min((forward[used] - h * turning[used]).min() for h in heights) < _SQUEEZE:
                break
            sharpest = np.abs(np.gradient(heading[used.start : used.stop + 2])).max() / step
            curvature = max(
                curvature, sharpest * (1 + np.abs(turning[used]).max() * (top - bottom))
            )
            lines.append((x[used], places[used], facing[used]))
        else:
            return Track(_interpolator(lines), curvature, False)
    return "the path bends too sharply for letters this tall"


def _interpolator(
    samples: list[tuple[Floats, Points, Floats]],
) -> Callable[[Floats, Ints], tuple[Points, Points]]:
    """One table for all lines, each shifted clear of the one before."""
    gap = 2 * max(np.abs(x).max() for x, _, _ in samples) + 1
    xs = np.concatenate([x + nth * gap for nth, (x, _, _) in enumerate(samples)])
    places = np.concatenate([places for _, places, _ in samples])
    headings = np.concatenate([headings for _, _, headings in samples])

    def at(x: Floats, lines: Ints) -> tuple[Points, Points]:
        x = x + lines * gap
        return np.asarray(np.interp(x, xs, places)), np.exp(1j * np.interp(x, xs, headings))

    return at


def eased(values: Floats, radius: int) -> Floats:
    """A moving average, twice over."""
    for _ in range(2):
        total = np.concatenate(
            ([0], values[:1].repeat(radius), values, values[-1:].repeat(radius))
        ).cumsum()
        values = (total[2 * radius + 1 :] - total[: -2 * radius - 1]) / (2 * radius + 1)
    return values
