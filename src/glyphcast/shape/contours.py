"""Recovering a shape's curves from its polygons, to write them or to flatten them more finely.

Each edge is matched to the curve that it was flattened from, and a run of edges on one curve
becomes that part of the curve. Edges with no such source stay lines, unless the shape has been
offset: then curves are fitted to them. Rings that differ only in their place are done once.
"""

from typing import Protocol

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, cross, ranges, rows_of, starts_of
from glyphcast.geometry.beziers import are_straight, between, line, point_at, velocity_at
from glyphcast.geometry.region import section
from glyphcast.geometry.rings import Rings
from glyphcast.io.sheet import Paths
from glyphcast.shape import beziers, lineage
from glyphcast.shape.area import Area
from glyphcast.shape.beziers import Contour
from glyphcast.shape.fitting import fitted
from glyphcast.shape.lineage import Lineage
from glyphcast.shape.matching import UNKNOWN, Matches, matched
from glyphcast.shape.painting import Painting, Patch, visible

_Point = tuple[float, float]


class Pen(Protocol):
    """The part of fontTools' pen protocol that a shape draws with."""

    def moveTo(self, point: _Point, /) -> object: ...
    def lineTo(self, point: _Point, /) -> object: ...
    def curveTo(self, first: _Point, second: _Point, end: _Point, /) -> object: ...
    def closePath(self) -> object: ...


def draw(contours: list[Contour], pen: Pen) -> None:
    """Draw the contours. A last line back to the start is left to `closePath`."""
    for contour in contours:
        straight = are_straight(contour).tolist()
        segments = [[(z.real, z.imag) for z in cubic] for cubic in contour.tolist()]
        pen.moveTo(segments[0][0])
        for nth, (_, first, second, end) in enumerate(segments):
            if not straight[nth]:
                pen.curveTo(first, second, end)
            elif nth < len(segments) - 1:
                pen.lineTo(end)
        pen.closePath()


def contours_of(area: Area, ancestors: Lineage) -> list[Contour]:
    """Return each ring of the area as cubic Béziers."""
    paths = paths_of(area, ancestors, 0)
    return [paths.distinct[nth] + shift for nth, shift in zip(paths.which, paths.shifts)]


def paths_of(area: Area, ancestors: Lineage, tolerance: float) -> Paths:
    """Return the rings of the area, in order, as copies of the distinct ones among them."""
    if not area:
        return Paths.of([], True, tolerance)
    rings = area.rings
    is_model, which = _alike(rings)
    first_points = rings.points[rings.starts]
    shifts = first_points - first_points[is_model][which]
    return Paths(_recovered(rings.only_rings(is_model), ancestors), which, shifts, True, tolerance)


def smoothed(painting: Painting, ancestors: Lineage, tolerance: float) -> tuple[Painting, Lineage]:
    """Return the painting with its curves flattened again, and its new lineage."""

    def again(area: Area) -> tuple[Area, Lineage]:
        polygons, cubics, sag = beziers.flattened(contours_of(area, ancestors), tolerance)
        return Area(section(polygons)), lineage.of_cubics(cubics, sag)

    whole, curves = again(painting.whole)
    if len(painting.patches) < 2:
        return painting.over(whole.section), curves
    # Each colour is flattened by itself, so they are painted again, and then fill the silhouette.
    coats = []
    for color, area in painting.patches:
        coat, own_curves = again(area)
        coats.append(Patch(color, coat))
        curves += own_curves
    covered = Area(section([ring for coat in coats for ring in coat.area.polygons]))
    return Painting(covered, visible(coats)).over(whole.section), curves


def _alike(rings: Rings) -> tuple[Bools, Ints]:
    """Return which rings are the first of their form, and which of those each ring repeats.

    A ring's fingerprint is the sum of its points, taken from its first, each turned by a fixed
    and irregular angle. Moving the ring leaves that the same, and any other change does not.
    """
    weights = np.exp(1j * np.arange(rings.sizes.max(), dtype=float) ** 2)
    sums = np.add.reduceat(rings.points * weights[ranges(0, rings.sizes)], rings.starts)
    sums -= rings.points[rings.starts] * weights.cumsum()[rings.sizes - 1]
    unit = float(np.median(np.abs(sums))) or 1.0
    fingerprints = np.round(sums / unit + rings.sizes, 6)
    _, firsts, forms = np.unique(fingerprints, return_index=True, return_inverse=True)
    is_model = np.zeros(len(sums), bool)
    is_model[firsts] = True
    return is_model, (is_model.cumsum() - 1)[firsts][forms]


def _recovered(rings: Rings, ancestors: Lineage) -> list[Contour]:
    sources, sags, looseness = _sources(ancestors, rings)
    rings, matches = matched(rings, sources, sags)
    order, first = _runs(rings, matches, bool(looseness))
    starts, ends = rings.points[order], rings.points[rings.next[order]]
    matches = matches.take(order)
    last = np.append(first[1:], len(order)) - 1
    curve = matches.curve[first]
    run_rings = rows_of(rings.sizes)[first]

    # A run is a part of its curve, or a line, or else as many cubics as it takes to fit it.
    cubics = np.stack(line(starts[first], ends[last]), axis=1)
    reach = np.zeros(len(first))
    known = curve >= 0
    if known.any():
        runs = Matches(curve, matches.start[first], matches.end[last])
        following = _following(run_rings)
        runs = _to_shared_nodes(runs, sources, following)
        runs = _to_crossings(runs, sources, sags, following).take(known.nonzero()[0])
        cubics[known] = between(sources[runs.curve], runs.start, runs.end)
        reach[known] = sags[runs.curve]
    loose = (curve == UNKNOWN) & (last > first)
    if loose.any():
        counts = (last - first + 1)[loose]
        points = np.insert(starts[ranges(first[loose], counts)], counts.cumsum(), ends[last[loose]])
        repeats = np.ones(len(first), np.intp)
        fits, repeats[loose] = fitted(points, counts + 1, looseness)
        run = rows_of(repeats)
        cubics, reach, run_rings = cubics[run], reach[run], run_rings[run]
        cubics[loose[run]] = fits
    welded = _welded(cubics, reach, _following(run_rings))
    return np.split(welded, np.bincount(run_rings).cumsum()[:-1])


def _sources(ancestors: Lineage, rings: Rings) -> tuple[Points, Floats, float]:
    """Return the cubics that edges may lie on, their sags, and the tolerance for fitting others."""
    x, y = rings.points.real, rings.points.imag
    low = np.minimum.reduceat(x, rings.starts) + 1j * np.minimum.reduceat(y, rings.starts)
    high = np.maximum.reduceat(x, rings.starts) + 1j * np.maximum.reduceat(y, rings.starts)
    boxes = np.stack((low, high.real + 1j * low.imag, high, low.real + 1j * high.imag), axis=1)

    all_cubics, all_sags, looseness = [np.empty((0, 4), complex)], [np.empty(0)], 0.0
    for source, transform, is_offset in ancestors:
        if is_offset:
            looseness = max(looseness, source.greatest_sag() * abs(transform.factor))
        else:
            cubics, sags = source.curves(transform.undo(boxes))
            all_cubics.append(transform.apply(cubics))
            all_sags.append(sags * abs(transform.factor))
    return np.concatenate(all_cubics), np.concatenate(all_sags), looseness


def _runs(rings: Rings, matches: Matches, can_fit: bool) -> tuple[Ints, Ints]:
    """Return the edges, each ring's from the start of a run, and where in that each run starts."""
    curve, previous = matches.curve, rings.previous
    backward = matches.end < matches.start
    goes_on = (curve >= 0) & (backward == backward[previous])
    goes_on &= np.abs(matches.start - matches.end[previous]) < 0.5
    is_start = ~((curve == curve[previous]) & (goes_on | ((curve == UNKNOWN) & can_fit)))

    # A ring that is all one run starts at its sharpest corner.
    sharpness = np.abs(np.angle(rings.edges * rings.edges[previous].conj()))
    ring = rows_of(rings.sizes)
    leaders = np.lexsort((-sharpness, ~is_start, ring))[rings.starts]
    is_start[leaders] = True
    turned = (ranges(0, rings.sizes) + (leaders - rings.starts)[ring]) % rings.sizes[ring]
    order = rings.starts[ring] + turned
    return order, is_start[order].nonzero()[0]


def _following(rings: Ints) -> Ints:
    """Return the index of the item after each, round its ring, given each item's ring."""
    sizes = np.bincount(rings)
    following = np.arange(1, len(rings) + 1)
    following[sizes.cumsum() - 1] = starts_of(sizes)
    return following


def _to_shared_nodes(runs: Matches, sources: Points, following: Ints) -> Matches:
    """Return the runs, with those that pass from one curve to the next doing so at their node."""
    forward = runs.end > runs.start
    curves = sources[runs.curve.clip(0)]
    entry = np.where(forward, curves[:, 0], curves[:, 3])
    leave = np.where(forward, curves[:, 3], curves[:, 0])
    size = np.abs(curves[:, 3] - curves[:, 0])
    meets = np.abs(leave - entry[following]) <= 1e-9 * size
    # Two curves that share a node may also cross elsewhere.
    meets &= (np.abs(runs.end - forward) < 0.3) & (np.abs(runs.start - ~forward) < 0.3)[following]
    meets &= (runs.curve >= 0) & (runs.curve[following] >= 0)
    start = runs.start.copy()
    start[following[meets]] = ~forward[following[meets]]
    return Matches(runs.curve, start, np.where(meets, forward, runs.end))


def _to_crossings(runs: Matches, sources: Points, sags: Floats, following: Ints) -> Matches:
    """Return the runs, ending where their curves cross, by Newton's method, if that is near.

    A boolean cuts chords and not curves. At a sharp angle, their crossings are many sags apart.
    """
    before = ((runs.curve >= 0) & (runs.curve[following] >= 0)).nonzero()[0]
    first, second = sources[runs.curve[before]], sources[runs.curve[following[before]]]
    s, t = runs.end[before], runs.start[following[before]]
    sag, was = sags[runs.curve[before]], point_at(first, s)
    is_apart = np.abs(point_at(second, t) - was) > 1e-6 * sag
    if not is_apart.any():
        return runs
    with np.errstate(all="ignore"):
        for _ in range(5):
            gap = point_at(second, t) - point_at(first, s)
            u, v = velocity_at(first, s), velocity_at(second, t)
            s, t = s + cross(gap, v) / cross(u, v), t + cross(gap, u) / cross(u, v)
        crossing = point_at(first, s)
        is_found = is_apart & (np.abs(point_at(second, t) - crossing) < sag / 100)
        is_found &= np.abs(crossing - was) < 20 * sag
        is_found &= np.maximum(np.abs(s - 0.5), np.abs(t - 0.5)) < 0.55
    start, end = runs.start.copy(), runs.end.copy()
    end[before[is_found]], start[following[before[is_found]]] = s[is_found], t[is_found]
    is_reversed = (end > start) != (runs.end > runs.start)
    start, end = np.where(is_reversed, (runs.start, runs.end), (start, end))
    return Matches(runs.curve, start, end)


def _welded(cubics: Points, sags: Floats, following: Ints) -> Points:
    """Return the cubics, with each ending exactly where the one that follows it starts.

    Those that are still apart meet where their tangents do, if that is near, and else halfway.
    """
    end, start = cubics[:, 3], cubics[following, 0]
    arriving, leaving = end - cubics[:, 2], cubics[following, 1] - start
    straight = are_straight(cubics)
    with np.errstate(all="ignore"):
        crossing = end + arriving * (cross(start - end, leaving) / cross(arriving, leaving))
        is_near = np.abs(crossing - end) <= 3 * np.maximum(sags, sags[following])
        is_near &= np.abs(crossing - end) <= 5 * np.abs(start - end)
    halfway = np.where(straight, end, np.where(straight[following], start, (end + start) / 2))
    joints = np.where(is_near, crossing, halfway)

    # Each handle moves with its end, so that the tangents stay as they are.
    starts = np.empty_like(joints)
    starts[following] = joints
    handles = starts + (cubics[:, 1] - cubics[:, 0]), joints - arriving
    welded: Points = np.stack((starts, *handles, joints), axis=1)
    welded[straight] = np.stack(line(welded[straight, 0], welded[straight, 3]), axis=1)
    return welded
