"""Bridges between the parts that moving left apart, and welds where parts only graze.

A part's core is where a disc as wide as the bridge fits inside it. Every joint is the track of that
disc from one core to the other, so it is never narrower than the bridge. Where two parts overlap
well, the track lies inside them and adds nothing.
"""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from glyphcast.core.arrays import Points, as_pairs, as_points
from glyphcast.extrusion.joining_gaps import ALOFT
from glyphcast.extrusion.joining_parts import Letter, Line, Part, polygons_of
from glyphcast.extrusion.joining_profiles import Scan

# In bridges. A track's round ends are polygons, which must hold the disc and fit in the core.
_TRACK_RADIUS = 0.506
_CORE_DEPTH = 0.512
# In ems.
_FARTHEST_CORE = 0.2  # A stroke that stays thin for longer is the font's own hairline.
_LONGEST_TIE = 0.1  # a longer one between two lines would read as an ascender
_LONGEST_FOOT = 0.2  # a longer one from an ideograph to its underline would read as a stroke
_HIGH = 0.36  # above a hyphen and below an apostrophe
_ALEF_JOIN = 0.25  # how far above the baseline an alef is held
_SAMPLE_STEP = 0.025
_MOST_SAMPLES = 200
_GRAZE = 1 / 6  # of the usual stroke


def tracks(lines: list[Line], em: float, bridge: float, are_rows: bool) -> list[BaseGeometry]:
    """Return the polygons that make one piece of the lines. `are_rows` if they have baselines."""
    bodies = [body for line in lines for body in line.bodies]
    marks = [mark for line in lines for mark in line.marks]
    joints = _Joints(bodies + marks, em, bridge)
    for mark in marks:
        assert mark.host
        joints.join(mark, mark.host)
    joints.join_within(bodies, 0)
    for line in lines:
        for letter in line.letters:
            if line.underline and letter.is_square:
                joints.join_within([*letter.bodies, line.underline], _LONGEST_FOOT * em)
            joints.join_all(letter.bodies)
        if are_rows and not line.underline:
            # A join passes under an apostrophe, which then hangs from whatever is nearest.
            low = [it for it in line.letters if it.height_over(line.baseline) < _HIGH * em]
            for before, after in pairwise(low):
                joints.join_low(before, after, line.baseline)
    if are_rows:
        for upper, lower in pairwise(lines):
            joints.tie(upper, lower)
    joints.join_all(bodies)
    paths = [shapely.LineString(as_pairs(path)) for path in joints.paths]
    return list(shapely.buffer(paths, _TRACK_RADIUS * bridge, quad_segs=6))


def dabs(line: Line, stroke: float, bridge: float) -> list[BaseGeometry]:
    """Return a disc wherever a script's stroke only grazes itself to close a counter, as in an o.

    The letter holds without such a place, so the disc need not be wider than the stroke.
    """
    discs: list[BaseGeometry] = []
    bodies = [body for letter in line.letters if letter.is_script for body in letter.bodies]
    for body in bodies:
        outer, *counters = shapely.get_rings(shapely.get_parts(body.polygon))
        for counter in counters:
            neck = shapely.shortest_line(outer, counter)
            if neck.length < _GRAZE * stroke:
                discs.append(neck.centroid.buffer(_TRACK_RADIUS * min(bridge, 0.7 * stroke), 6))
    return discs


class _Joints:
    """The paths of the joints so far, and which parts they hold together."""

    def __init__(self, parts: list[Part], em: float, bridge: float) -> None:
        self.paths: list[Points] = []
        self._em, self._bridge = em, bridge
        self._parents = {part: part for part in parts}
        self._cores: dict[Part, BaseGeometry] = {}

    def join(self, one: Part, other: Part) -> None:
        """Join two parts wherever they overlap, or else where they are nearest."""
        overlaps = shapely.get_parts(shapely.intersection(one.polygon, other.polygon))
        ways = [_middle(overlap) for overlap in overlaps if overlap.area]
        if not ways:
            ways = [self._centred(shapely.shortest_line(one.polygon, other.polygon), one, other)]
        for way in ways:
            self._add(one, as_points(shapely.get_coordinates(way)), other)

    def join_within(self, parts: list[Part], reach: float) -> None:
        """Join the parts that touch, or else those within reach that are loose, nearest first."""
        polygons = polygons_of(parts)
        surroundings = shapely.bounds(polygons) + reach * np.array([-1, -1, 1, 1])
        ones, others = shapely.STRtree(polygons).query(shapely.box(*surroundings.T))
        groups = np.array([id(self._root(part)) for part in parts])
        is_loose = (ones < others) & (groups[ones] != groups[others])
        ones, others = ones[is_loose], others[is_loose]
        # Prepared polygons find their distances through an index of their edges.
        shapely.prepare(polygons[ones])
        is_near = shapely.dwithin(polygons[ones], polygons[others], reach)
        ones, others = ones[is_near], others[is_near]
        gaps = shapely.distance(polygons[ones], polygons[others]) if reach else np.zeros(len(ones))
        for nth in gaps.argsort(kind="stable"):
            one, other = parts[ones[nth]], parts[others[nth]]
            if not reach or self._root(one) is not self._root(other):
                self.join(one, other)

    def join_all(self, parts: list[Part]) -> None:
        """Join whatever is still loose among the parts, by the shortest bridges."""
        reach = 0.1 * self._em
        while len({self._root(part) for part in parts}) > 1:
            self.join_within(parts, reach)
            reach *= 2

    def join_low(self, before: Letter, after: Letter, baseline: float) -> None:
        """Join two neighbours, if they are loose, by a short and level bridge near the baseline."""
        if self._root(before.bodies[0]) is self._root(after.bodies[0]):
            return
        (starts, ones), (ends, others) = self._samples(before), self._samples(after)
        spans = ends - starts[:, None]
        level, lowness = self._course(before, after, baseline)
        heights = np.abs(starts.imag - level)[:, None] + np.abs(ends.imag - level)
        costs = np.abs(spans) + 0.5 * np.abs(spans.imag) + lowness * heights
        first, last = np.unravel_index(costs.argmin(), costs.shape)
        way = starts[first] + spans[first, last] * np.linspace(0, 1, 9)
        if abs(spans[first, last]) > 3 * self._bridge:  # It sags, as a pen's join does.
            way -= 0.08j * abs(spans[first, last].real) * np.sin(np.linspace(0, np.pi, 9))
        self._add(ones[first], way, others[last])

    def tie(self, upper: Line, lower: Line) -> None:
        """Join two lines near both ends, where they come close, so that neither can swing."""
        scan = Scan(lower.bodies, self._em, in_columns=True)
        bottoms, tops = scan.profile(upper.bodies).near, scan.profile(lower.bodies).far
        gaps = bottoms - tops
        shared = np.flatnonzero(np.isfinite(gaps))
        if len(shared) < 3:
            return
        for columns in np.array_split(shared, 3)[::2]:
            at = columns[gaps[columns].argmin()]
            if 0 < gaps[at] < _LONGEST_TIE * self._em:
                way = scan.places[at] + 1j * np.array([bottoms[at], tops[at]])
                self._add(_part_at(way[0], upper.bodies), way, _part_at(way[1], lower.bodies))

    def _course(self, before: Letter, after: Letter, baseline: float) -> tuple[float, float]:
        """Return the y that a bridge should keep to, and the cost of each unit that it strays."""
        level = baseline + self._bridge / 2
        if after.is_alef:
            return baseline + _ALEF_JOIN * self._em, 0.6
        if before.is_hangul:  # Half way up its last stem, a bridge would change the vowel.
            return baseline - 0.2 * self._em, 2
        floats = max(before.height_over(baseline), after.height_over(baseline)) > ALOFT * self._em
        if floats or before.is_square or after.is_square:
            return level, 0.05
        return level, 0.6

    def _centred(self, way: BaseGeometry, one: Part, other: Part) -> BaseGeometry:
        """Return a shortest line, moved from a corner to the middle of two edges that face."""
        reach = 1.05 * way.length
        points = as_pairs(self._outline(one, fineness=2))
        facing = points[shapely.dwithin(shapely.points(points), other.polygon, reach)]
        if len(facing) < 2:
            return way
        middle = shapely.Point(facing.mean(axis=0))
        start = shapely.get_point(shapely.shortest_line(one.polygon, middle), 0)
        centred = shapely.shortest_line(start, other.polygon)
        return centred if centred.length < 1.3 * reach else way

    def _outline(self, part: Part, fineness: int = 1) -> Points:
        """Return points that are evenly spaced round a part."""
        ring = shapely.get_exterior_ring(shapely.get_geometry(part.polygon, 0))
        corners = as_points(shapely.get_coordinates(ring))
        along = np.append(0, np.abs(np.diff(corners)).cumsum())
        count = fineness * min(int(along[-1] / (_SAMPLE_STEP * self._em)) + 4, _MOST_SAMPLES)
        evenly = np.linspace(0, along[-1], count, endpoint=False)
        return np.asarray(np.interp(evenly, along, corners), complex)

    def _samples(self, letter: Letter) -> tuple[Points, list[Part]]:
        """Return points round a letter's bodies, and the body that each is on."""
        outlines = [self._outline(body) for body in letter.bodies]
        owners = [body for body, outline in zip(letter.bodies, outlines) for _ in outline]
        return np.concatenate(outlines), owners

    def _add(self, one: Part, way: Points, other: Part) -> None:
        start, end = self._in_core(one, way[0]), self._in_core(other, way[-1])
        self.paths.append(np.concatenate(([start], way, [end])))
        self._parents[self._root(one)] = self._root(other)

    def _in_core(self, part: Part, point: complex) -> complex:
        """Return the nearest point of a part's core, or the point itself if none is near."""
        depth, spot = _CORE_DEPTH * self._bridge, shapely.points(point.real, point.imag)
        if part not in self._cores:
            if part.polygon.contains(spot) and part.polygon.boundary.distance(spot) >= depth:
                return point
            self._cores[part] = part.polygon.buffer(-depth, quad_segs=4)
        core = self._cores[part]
        if core.is_empty:
            return point
        way = shapely.shortest_line(core, spot)
        if way.length > _FARTHEST_CORE * self._em + self._bridge / 2:
            return point
        # A short cut across a counter, to a thick stroke on its far side, would be a new stroke.
        if way.length > self._bridge and not part.polygon.buffer(self._bridge / 3, 2).covers(way):
            return point
        return complex(*way.coords[0])

    def _root(self, part: Part) -> Part:
        while self._parents[part] is not part:
            self._parents[part] = self._parents[self._parents[part]]
            part = self._parents[part]
        return part


def _part_at(point: complex, parts: list[Part]) -> Part:
    distances = shapely.distance(polygons_of(parts), shapely.Point(point.real, point.imag))
    return parts[int(distances.argmin())]


def _middle(area: BaseGeometry) -> BaseGeometry:
    """Return the centroid, or another point inside a crescent or a ring, whose centroid is not."""
    return area.centroid if area.contains(area.centroid) else area.point_on_surface()
