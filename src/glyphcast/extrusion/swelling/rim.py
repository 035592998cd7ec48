"""The rim of a balloon or a tube: an outline with no corners, and its exact normals.

Each ring is blurred along its length by a Gaussian. That rounds corners, inner and outer alike,
leaves straight edges where they are and, unlike shrinking and growing, never cuts a hairline.
"""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_pairs, ranges, rows_of
from glyphcast.core.errors import LimitError, ShapeError
from glyphcast.geometry.region import are_simple, crossing_edges, enclosing
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import delaunay

MOST_POINTS = 200_000
"""The most points on the rim of shapes that touch. Each gives about 30 triangles."""

SHORTEST_EDGE = 3.0  # grid units
_PASSES = 2
_SAMPLES_A_BLUR = 4
_LEAST_SAMPLES = 16
_BLURS_A_RING = 16  # A small ring is blurred less, or it would shrink away.
_LEAST_BLUR = 1.0  # grid units
_REFINEMENTS = 2
_LONGEST_EDGE = 0.85  # of the radius of the stroke there


class Rim(NamedTuple):
    """Rings with the fill on their left, in grid units."""

    rings: Rings
    inward: Points  # the unit normal at each point
    radii: Floats  # of the largest disc inside the rings that touches each point


class _Curve(NamedTuple):
    """A smooth closed curve, as even samples. The last repeats the first."""

    points: Points
    velocities: Points  # for a step of one sample


def rounded(
    region: Rings, blurs: Floats, spacings: Floats, angle: float, inner_only: bool = False
) -> Rim:
    """Return the rim of one region, given the Gaussian's deviation for each ring.

    A ring's points are at most its spacing apart, and closer where the region is thin. The rim
    turns by about `angle` radians at most from one point to the next. With `inner_only`, what is
    convex keeps its size, however tight its bend.
    """
    rings = np.split(region.points, region.starts[1:])
    lengths = np.add.reduceat(np.abs(region.edges), region.starts)
    check_size(float((lengths / spacings).sum()))
    blurs = np.minimum(blurs, lengths / _BLURS_A_RING)
    spacings = spacings.copy()
    depths = _depths(region)
    made: dict[int, tuple[Points, Points]] = {}
    while True:
        for nth, ring in enumerate(rings):
            if nth not in made:
                made[nth] = _rounded_ring(ring, blurs[nth], spacings[nth], angle, inner_only)
        points, inward = zip(*(made[nth] for nth in range(len(rings))))
        result = Rings.of([list(map(as_pairs, points))])
        check_size(len(result.points))
        faulty = _faulty_rings(result, region, depths)
        if not faulty.any():
            return _refined(result, np.concatenate(inward), spacings)
        if not blurs[faulty].any():
            raise ShapeError("an outline is too tangled to round. Try another quality or font.")
        blurs[faulty] = np.where(blurs[faulty] > _LEAST_BLUR, blurs[faulty] / 2, 0)
        spacings[faulty] = np.maximum(0.8 * spacings[faulty], SHORTEST_EDGE)
        for nth in faulty.nonzero()[0].tolist():
            del made[nth]


def check_size(points: float) -> None:
    """Raise LimitError if one piece would have more points on its rim than is allowed."""
    if points > MOST_POINTS:
        raise LimitError(
            f"this artwork is too long and thin to round: a connected part would have about "
            f"{points:,.0f} points on its edge, and the most is {MOST_POINTS:,}. Split it into "
            "parts, or make its strokes or its tube thicker."
        )


def blurred(samples: Points, deviation: float) -> Points:
    """Return periodic samples, convolved with a Gaussian whose deviation is counted in samples."""
    reach = math.ceil(4 * deviation)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2)
    wrapped = samples.take(np.arange(-reach, len(samples) + reach), mode="wrap")
    return np.convolve(wrapped, weights / weights.sum(), "valid")


def distances_along(path: Points) -> Floats:
    """Return how far along a path each of its points is."""
    return np.concatenate(([0], np.abs(np.diff(path)).cumsum()))


def _rounded_ring(
    ring: Points, blur: float, spacing: float, angle: float, inner_only: bool
) -> tuple[Points, Points]:
    """Return the points and the inward normals of a ring. With no blur, it keeps its corners."""
    if blur:
        points, tangents = _sampled(_smooth_curve(ring, blur, spacing, inner_only), spacing, angle)
    else:
        points = Rings.of([[as_pairs(ring)]]).subdivided(spacing).points
        tangents = np.roll(points, -1) - np.roll(points, 1)
    return points, 1j * np.exp(1j * np.angle(tangents))


def _smooth_curve(ring: Points, blur: float, spacing: float, inner_only: bool) -> _Curve:
    """Return the ring blurred.

    One blur leaves a narrow notch or spike sharp. Several, each along the length of the last
    one's result, round its tip as the curve-shortening flow does.
    """
    for _ in range(_PASSES):
        ring = _blurred_ring(ring, blur / math.sqrt(_PASSES), spacing, inner_only)
    velocities = _velocities(ring)
    return _Curve(np.append(ring, ring[0]), np.append(velocities, velocities[0]))


def _blurred_ring(ring: Points, blur: float, spacing: float, inner_only: bool) -> Points:
    """Return samples of the ring blurred, without the shrinking that this gives to a long bend."""
    closed = np.append(ring, ring[0])
    along = distances_along(closed)
    step = max(blur, spacing / 4) / _SAMPLES_A_BLUR
    count = max(math.ceil(along[-1] / step), _LEAST_SAMPLES)
    deviation = blur * count / along[-1]
    samples = np.interp(np.arange(count) * (along[-1] / count), along, closed)
    points = blurred(samples, deviation)

    # A corner is moved only near its tip. A move that lasts for several blurs is a bend's.
    normals = 1j * np.exp(1j * np.angle(_velocities(points)))
    moves = ((points - samples) * normals.conj()).real
    reach = math.ceil(3 * deviation)
    inward = moves if inner_only else _least_within(moves, reach)
    lasting = np.maximum(inward, 0) - np.maximum(_least_within(-moves, reach), 0)
    return points - blurred(lasting * normals, deviation)


def _least_within(samples: Floats, reach: int) -> Floats:
    """Return the least of the periodic samples that lie up to so many places from each."""
    least = samples.take(np.arange(-reach, len(samples) + reach), mode="wrap")
    window, whole = 1, 2 * reach + 1
    while window < whole:  # Each pass all but doubles the window.
        step = min(window, whole - window)
        least, window = np.minimum(least[:-step], least[step:]), window + step
    return least


def _velocities(points: Points) -> Points:
    """Return the derivative of periodic samples, by central differences of the fourth order."""
    padded = np.concatenate((points[-2:], points, points[:2]))
    velocities: Points = (8 * (padded[3:-1] - padded[1:-3]) - (padded[4:] - padded[:-4])) / 12
    return velocities


def _sampled(curve: _Curve, spacing: float, angle: float) -> tuple[Points, Points]:
    """Return points of the curve, closer together where it turns, and its direction at each."""
    # The tip of a thin spike turns within one sample, so such steps are divided first.
    turns = np.abs(np.angle(curve.velocities[1:] * curve.velocities[:-1].conj()))
    parts = np.ceil(3 * turns / angle).astype(np.intp).clip(1)
    times = np.append(rows_of(parts) + ranges(0, parts) / parts.repeat(parts), len(parts))
    points, velocities = _at(curve, times)

    lengths = np.abs(np.diff(points))
    turns = np.abs(np.angle(velocities[1:] * velocities[:-1].conj()))
    shares = np.minimum(np.hypot(lengths / spacing, turns / angle), lengths / SHORTEST_EDGE)
    total = np.concatenate(([0], shares.cumsum()))
    count = max(math.ceil(total[-1]), 3)
    return _at(curve, np.interp(np.arange(count) * (total[-1] / count), total, times))


def _at(curve: _Curve, times: Floats) -> tuple[Points, Points]:
    """Return the curve's points and velocities between its samples, by cubic Hermite splines."""
    nth = np.minimum(times.astype(np.intp), len(curve.points) - 2)
    t = times - nth
    start, leaving, arriving = curve.points[nth], curve.velocities[nth], curve.velocities[nth + 1]
    chord = curve.points[nth + 1] - start
    square, cube = 3 * chord - 2 * leaving - arriving, leaving + arriving - 2 * chord
    points = start + t * (leaving + t * (square + t * cube))
    return points, leaving + t * (2 * square + 3 * t * cube)


def _faulty_rings(rings: Rings, original: Rings, depths: Ints) -> Bools:
    """Return the rings that rounding has made cross, turn inside out or swallow another.

    `depths` has the number of rings that each lay inside before.
    """
    faulty: Bools = rings.areas * original.areas <= 0
    if not are_simple(rings)[0]:
        edges = np.concatenate(crossing_edges(rings, np.arange(len(rings.points))))
        faulty[rows_of(rings.sizes)[edges]] = True
        return faulty if faulty.any() else ~faulty
    if (_depths(rings) != depths).any():
        faulty[:] = True
    return faulty


def _depths(rings: Rings) -> Ints:
    """Return the number of rings that each lies inside."""
    count = len(rings.sizes)
    return np.bincount(enclosing(rings)[0], minlength=count) if count > 1 else np.zeros(1, np.intp)


def _refined(rings: Rings, inward: Points, spacings: Floats) -> Rim:
    """Return the rim, with more points where the region is thinner than its edges are long."""
    least = np.maximum(spacings / 8, SHORTEST_EDGE)
    radii = _inscribed_radii(rings, inward)
    for _ in range(_REFINEMENTS):
        lengths = np.abs(rings.edges)
        wanted = np.maximum(np.minimum(radii, radii[rings.next]), least.repeat(rings.sizes))
        parts = np.ceil(lengths / (_LONGEST_EDGE * wanted)).astype(np.intp).clip(1)
        if parts.max() == 1:
            break
        check_size(int(parts.sum()))
        edge, t = rows_of(parts), ranges(0, parts) / parts.repeat(parts)
        first, second = inward[edge], inward[rings.next[edge]]
        bow = (first - second) * 1j * (lengths[edge] * t * (1 - t) / 2)
        finer = rings.repeated(parts, rings.points[edge] + t * rings.edges[edge] - bow)
        if not are_simple(finer)[0]:
            break
        rings, inward = finer, np.exp(1j * np.angle(first + t * (second - first)))
        radii = _inscribed_radii(rings, inward)
    return Rim(rings, inward, radii)


def _inscribed_radii(rings: Rings, inward: Points) -> Floats:
    """Return the radius of the largest empty disc that touches the rings at each point.

    The point that stops such a disc is a neighbour in the Delaunay triangulation.
    """
    sides = np.column_stack((np.arange(len(inward)), rings.next))
    triangles = delaunay(as_pairs(rings.points), sides)
    tails, heads = triangles.ravel(), triangles[:, (1, 2, 0)].ravel()
    is_across = rings.next[tails] != heads
    tails, heads = tails[is_across], heads[is_across]
    chords = rings.points[heads] - rings.points[tails]
    curvatures = np.zeros(len(inward))
    np.maximum.at(curvatures, tails, 2 * (inward[tails] / chords).real)
    # The tip of an ear has only its two neighbours along the ring.
    across = rings.points[rings.next] - rings.points[rings.previous]
    bends = 2 * np.sin(np.angle(rings.edges / rings.edges[rings.previous])) / np.abs(across)
    curvatures = np.where(curvatures > 0, curvatures, np.abs(bends))
    radii: Floats = 1 / np.maximum(curvatures, 1e-9)
    return radii
