"""Recovering a shape's curves from its polygons, to draw them or to flatten them more finely.

Each edge is matched to the curve that it was flattened from, and a run of edges on one curve
becomes that part of the curve. Edges with no such source stay lines, unless the shape has been
offset: then curves are fitted to them.
"""

from itertools import groupby
from typing import Protocol

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, cross
from glyphcast.geometry.region import section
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
        straight = beziers.are_straight(contour).tolist()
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
    cubics, sags, looseness = _sources(ancestors)
    rings = area.rings
    matches = matched(rings, cubics, sags)
    contours = []
    for start, size in zip(rings.starts.tolist(), rings.sizes.tolist()):
        edges = _from_a_run_start(np.arange(start, start + size), matches)
        contours.append(_contour(rings.points[edges], matches.take(edges), cubics, sags, looseness))
    return contours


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


def _sources(ancestors: Lineage) -> tuple[Points, Floats, float]:
    """Return the cubics that edges may lie on, their sags, and the tolerance for fitting others."""
    all_cubics, all_sags, looseness = [np.empty((0, 4), complex)], [np.empty(0)], 0.0
    for source, transform, is_offset in ancestors:
        cubics, sags = source.curves()
        sags = sags * abs(transform.factor)
        if is_offset:
            looseness = max(looseness, float(sags.max(initial=0)))
        else:
            all_cubics.append(transform.apply(cubics))
            all_sags.append(sags)
    return np.concatenate(all_cubics), np.concatenate(all_sags), looseness


def _from_a_run_start(edges: Ints, matches: Matches) -> Ints:
    """Return a ring's edges, rotated so that no run on one curve is split by the ring's start."""
    curve = matches.curve[edges]
    changes = (curve != np.roll(curve, 1)).nonzero()[0]
    return np.roll(edges, -changes[0]) if len(changes) else edges


def _contour(
    points: Points, matches: Matches, cubics: Points, sags: Floats, looseness: float
) -> Contour:
    """Return one ring as cubics. `matches` has an entry for the edge that leaves each point."""
    points = np.append(points, points[0])
    backward = matches.end < matches.start
    pieces: list[Points] = []
    reach: list[float] = []
    first = 0
    for (curve, _), run in groupby(zip(matches.curve.tolist(), backward.tolist())):
        last = first + len(list(run))
        along = points[first : last + 1]
        if curve >= 0:
            new = beziers.between(cubics[curve], matches.start[first], matches.end[last - 1])[None]
        elif looseness and curve == UNKNOWN:
            new = fitted(along, looseness)
        else:
            new = np.stack(beziers.line(along[:-1], along[1:]), axis=1)
        pieces.append(new)
        reach += [sags[curve] if curve >= 0 else 0.0] * len(new)
        first = last
    return _welded(np.concatenate(pieces), np.array(reach))


def _welded(contour: Contour, sags: Floats) -> Contour:
    """Return the contour with each cubic ending exactly where the next one starts.

    A boolean cuts a chord and not its curve, so two curves stop a little short of their crossing,
    or run past it. They meet where their tangents do, if that is near, and else halfway.
    """
    following = np.roll(contour, -1, axis=0)
    end, start = contour[:, 3], following[:, 0]
    arriving, leaving = end - contour[:, 2], following[:, 1] - start
    straight = beziers.are_straight(contour)
    straight_next = np.roll(straight, -1)
    with np.errstate(all="ignore"):
        crossing = end + arriving * (cross(start - end, leaving) / cross(arriving, leaving))
        is_near = np.abs(crossing - end) <= 3 * np.maximum(sags, np.roll(sags, -1))
    halfway = np.where(straight, end, np.where(straight_next, start, (end + start) / 2))
    joints = np.where(is_near, crossing, halfway)

    # Each handle moves with its end, so that the tangents stay as they are.
    starts = np.roll(joints, 1)
    handles = starts + (contour[:, 1] - contour[:, 0]), joints - arriving
    welded: Contour = np.stack((starts, *handles, joints), axis=1)
    welded[straight] = np.stack(beziers.line(welded[straight, 0], welded[straight, 3]), axis=1)
    return welded
