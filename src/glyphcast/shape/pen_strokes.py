"""Joining the branches of a medial axis into the strokes that a pen would make.

Near a junction the axis bends toward every branch, so that a T sags in the middle. Each branch is
therefore cut back to where it is clear of the junction. The ends that face each other are joined,
two that are left over make a corner, and any other runs on until it meets them.

    --._.--        --   --        -------
       |      ->             ->      |
       |              |              |
"""

import cmath
import math
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import shapely

from glyphcast.core.arrays import components
from glyphcast.shape.medial_axis import Branch, MedialAxis, Points, as_points

_STRAIGHT = math.radians(48)  # A line that turns by less than this goes on through a junction.
_SHARP = math.radians(115)  # The arms of a V turn by more.
_WEDGE = 0.25  # A radius that falls faster than this, along the axis, is that of a corner.
_CORNER_DEPTH = 0.7  # of the depth of its arms in the ink
# These are in radii of the ink at the place.
_CLEARANCE = 1.1  # from a junction to where its branches are no longer bent by it
_LONGEST_CHAIN = 2.6  # of links between the forks of one junction
_SPUR = 2.3  # the longest stub under the point of a V
_POINT = 0.9  # a little under the 1 of a V that is perfectly sharp
_SERIF_TIP = 0.6  # A twig that ends wider than this is a stem, such as the top of an n.
_END_MARGIN = 0.3  # between the end of a stroke and the end of its ink


@dataclass(eq=False)
class _End:
    """One end of a branch that has been cut back."""

    path: Points  # It starts at this end.
    heading: complex  # of unit length, out of the branch
    centre: complex  # where the branch ended before it was cut
    radius: float
    is_serif: bool
    is_tip: bool
    opposite: "_End" = field(init=False, repr=False)
    partner: "_End | None" = None
    onward: tuple[complex, ...] = ()  # the way to its partner, or to where the stroke stops

    @property
    def point(self) -> complex:
        return complex(self.path[0])


def pen_strokes(axis: MedialAxis, ink: shapely.Polygon) -> list[Points]:
    """Return the strokes along an axis. A closed one ends with its first point."""
    if axis.branches and axis.is_plain_loop:
        return [axis.points[branch.nodes] for branch in axis.branches]
    ends, strokes = [], []
    junctions = _junctions(axis)
    dropped = {end for junction in junctions for end in _spurs(junction)}
    for junction in junctions:
        kept = [end for end in junction if end not in dropped and end.opposite not in dropped]
        if len(kept) == 1:
            kept[0].onward = _to_end_of_ink(kept[0], ink)
        elif kept:
            strokes += _connect(kept, ink, had_spur=len(kept) < len(junction))
        ends += kept

    drawn: set[_End] = set()
    for first in sorted(ends, key=lambda end: end.partner is not None):  # Loops come last.
        if first in drawn:
            continue
        pieces = [] if first.partner else [np.array(first.onward[::-1], complex)]
        end: _End | None = first
        while end and end not in drawn:
            drawn.update((end, end.opposite))
            pieces += [end.path, np.array(end.opposite.onward, complex)]
            end = end.opposite.partner
        if end:
            pieces.append(first.path[:1])
        strokes.append(np.concatenate(pieces))
    return strokes


def _junctions(axis: MedialAxis) -> list[list[_End]]:
    """Return the ends that meet at each place. Forks that overlap, as in an X, are one place."""
    if not axis.branches:
        return []
    pairs = np.array([(branch.nodes[0], branch.nodes[-1]) for branch in axis.branches])
    degrees = np.bincount(pairs.ravel())
    lengths = np.array([_distances(axis.points[branch.nodes])[-1] for branch in axis.branches])
    is_inner = (degrees[pairs] > 1).all(axis=1)
    is_link = is_inner & (lengths < 0.9 * axis.radii[pairs].sum(axis=1))
    places = components(len(degrees), pairs[is_link, 0], pairs[is_link, 1])
    # The forks of a very bold w overlap in a chain, but those at its ends are places of their own.
    own_places = places[pairs[:, 0]]
    chains = np.bincount(own_places, lengths * is_link)[own_places]
    radii = axis.radii[pairs].mean(axis=1)
    is_link &= (chains < _LONGEST_CHAIN * radii) | (lengths < radii)
    places = components(len(degrees), pairs[is_link, 0], pairs[is_link, 1])
    junctions: dict[int, list[_End]] = {}
    for branch, pair, skipped in zip(axis.branches, pairs, is_link):
        if not skipped:
            for node, end in zip(pair, _cut_back(axis, branch, (degrees[pair] == 1).tolist())):
                junctions.setdefault(int(places[node]), []).append(end)
    return list(junctions.values())


def _distances(path: Points) -> np.typing.NDArray[np.float64]:
    """Return how far along a path each of its points is."""
    return np.concatenate(([0], np.abs(np.diff(path)).cumsum()))


def _cut_back(axis: MedialAxis, branch: Branch, tips: list[bool]) -> tuple[_End, _End]:
    """Return the two ends of a branch, without the parts that junctions and tips have bent."""
    nodes = branch.nodes
    if tips[0]:
        nodes = _without_wedge(axis, nodes)
    if tips[1]:
        nodes = _without_wedge(axis, nodes[::-1])[::-1]
    points = axis.points[nodes]
    along = _distances(points)
    length = along[-1]
    radii = axis.radii[[nodes[0], nodes[-1]]]
    cuts = radii * np.where(tips, 0.6, _CLEARANCE)
    cuts *= min(1, 0.8 * length / cuts.sum())
    start, stop = cuts[0], length - cuts[1]
    inner = along[(along > start) & (along < stop)]
    path = np.interp(np.concatenate(([start], inner, [stop])), along, points)
    behind = np.interp(
        [min(start + 0.7 * radii[0], stop), max(stop - 0.7 * radii[1], start)], along, points
    )
    headings = np.exp(1j * np.angle(path[[0, -1]] - behind)).tolist()
    first = _End(path, headings[0], points[0], radii[0], branch.is_serif, tips[0])
    last = _End(path[::-1], headings[1], points[-1], radii[1], branch.is_serif, tips[1])
    first.opposite, last.opposite = last, first
    return first, last


def _without_wedge(axis: MedialAxis, nodes: list[int]) -> list[int]:
    """Return nodes less those at their start that run into the sharp corner of a slanting cut."""
    along = _distances(axis.points[nodes])
    base = int((axis.radii[nodes] - _WEDGE * along).argmax())
    # A short twig may be all wedge, and then it stays.
    return nodes[base:] if along[-1] - along[base] > 2 * axis.radii[nodes[base]] else nodes


def _turn(one: _End, other: _End) -> float:
    """Return the angle by which a pen turns if it leaves one end and enters the other."""
    return abs(cmath.phase(-other.heading / one.heading))


def _bending(pair: tuple[_End, _End]) -> float:
    """Return how much a pen turns between two ends, if it crosses the gap in a straight line."""
    one, other = pair
    gap = other.point - one.point
    return abs(cmath.phase(gap / one.heading)) + abs(cmath.phase(-gap / other.heading))


def _spurs(junction: list[_End]) -> list[_End]:
    """Return the twigs on the outside of a corner: the serif of an E, or the point of a V."""
    serifs = [end for end in junction if end.is_serif and not end.is_tip]
    serifs = [end for end in serifs if end.opposite.radius < _SERIF_TIP * end.radius]
    others = [end for end in junction if end not in serifs]
    if len(serifs) == 1 and len(others) == 2 and _turn(*others) > 1.4 * _STRAIGHT:
        return serifs
    if len(junction) == 3:
        for end in junction:
            arms = [other for other in junction if other is not end]
            reach = abs(end.opposite.centre - end.centre) + end.opposite.radius
            if not end.opposite.is_tip or _turn(*arms) <= _SHARP:
                continue
            # The point of a V lies between its arms' outer edges. The stem of a Y goes past them.
            is_in_wedge = reach * math.cos(_turn(*arms) / 2) < _POINT * end.radius
            if is_in_wedge and reach < _SPUR * end.radius:
                return [end]
    return []


def _connect(ends: list[_End], ink: shapely.Polygon, had_spur: bool) -> list[Points]:
    """Give each end at a junction its way onward, and a partner if it has one.

    Return the short strokes that are needed to link lines which pass through without meeting.
    """
    centre = sum(end.centre for end in ends) / len(ends)
    lines = []
    for one, other in sorted(combinations(ends, 2), key=_bending):
        if one.partner or other.partner or _bending((one, other)) > 1.5 * _STRAIGHT:
            continue
        if _turn(one, other) < _STRAIGHT and _join(one, other, _curve(one, other), ink):
            lines.append(_line([one.point, *one.onward, other.point]))

    if not lines:
        one, other = min(combinations(ends, 2), key=_bending)
        ways = [*_corners(one, other, centre), (centre,)]
        if not had_spur and _is_bend(one, other, ways[0][0], ink):
            ways.insert(0, _curve(one, other))
        if not any(_join(one, other, way, ink) for way in ways):
            one.partner, other.partner = other, one
            one.onward, other.onward = (one.centre, other.centre), (other.centre, one.centre)
        lines.append(_line([one.point, *one.onward, other.point]))

    through = shapely.MultiLineString(lines)
    loose = [end for end in ends if not end.partner]
    for end in loose:
        end.onward = (_meeting(end, through, ink),)
    if len(loose) == 2:  # The arms of a K are one stroke.
        one, other = loose
        if abs(one.onward[0] - other.onward[0]) < one.radius:
            _join(one, other, ((one.onward[0] + other.onward[0]) / 2,), ink)
    return _links(lines, ink, _END_MARGIN * ends[0].radius)


def _is_bend(one: _End, other: _End, corner: complex, ink: shapely.Polygon) -> bool:
    """Return whether two ends lie on one round stroke, such as the back of a very bold e.

    The corner of an L has as much ink round it as its arms have. That of a bend lies near the edge.
    """
    if _turn(one, other) > _SHARP:
        return False
    places = shapely.points(
        [(point.real, point.imag) for point in (corner, one.point, other.point)]
    )
    depths = shapely.distance(ink.boundary, places)
    return bool(depths[0] < _CORNER_DEPTH * depths[1:].min() or not ink.contains(places[0]))


def _links(lines: list[shapely.LineString], ink: shapely.Polygon, least: float) -> list[Points]:
    """Return the shortest way from each line to those before it, if it is over `least` long."""
    ways = [
        shapely.shortest_line(lines[nth], shapely.MultiLineString(lines[:nth]))
        for nth in range(1, len(lines))
    ]
    inside = [way for way in ways if way.length > least and ink.covers(way)]
    return [as_points(shapely.get_coordinates(way)) for way in inside]


def _join(one: _End, other: _End, way: tuple[complex, ...], ink: shapely.Polygon) -> bool:
    """Make two ends partners if the way between them stays in the ink, and return whether so."""
    if not ink.covers(_line([one.point, *way, other.point])):
        return False
    one.partner, other.partner = other, one
    one.onward, other.onward = way, way[::-1]
    return True


def _curve(one: _End, other: _End) -> tuple[complex, ...]:
    """Return the inner points of a cubic that leaves one end and enters the other smoothly."""
    handle = abs(other.point - one.point) / 3
    a, d = one.point, other.point
    b, c = a + handle * one.heading, d + handle * other.heading
    steps = [(step / 6, 1 - step / 6) for step in range(1, 6)]
    return tuple(s**3 * a + 3 * s * t * (s * b + t * c) + t**3 * d for t, s in steps)


def _corners(one: _End, other: _End, centre: complex) -> list[tuple[complex, ...]]:
    """Return the point where two ends would meet, and then points nearer to the junction."""
    sine = (one.heading.conjugate() * other.heading).imag
    if abs(sine) < 0.05:
        return []
    ahead = ((other.point - one.point).conjugate() * other.heading).imag / sine
    corner = one.point + ahead * one.heading
    if ahead < 0 or ((corner - other.point) / other.heading).real < 0:
        return []
    return [(centre + share * (corner - centre),) for share in (1, 0.7, 0.4)]


def _meeting(end: _End, through: shapely.MultiLineString, ink: shapely.Polygon) -> complex:
    """Return where an end runs into the lines through its junction, or else their nearest point."""
    ray = _line([end.point, end.point + 3 * end.radius * end.heading])
    start = shapely.Point(end.point.real, end.point.imag)
    beside = shapely.Point(end.centre.real, end.centre.imag)
    for origin, target in ((start, ray.intersection(through)), (beside, through)):
        if not target.is_empty:
            point = complex(*shapely.shortest_line(origin, target).coords[1])
            if ink.covers(_line([end.point, point])):
                return point
    return end.centre


def _to_end_of_ink(end: _End, ink: shapely.Polygon) -> tuple[complex, ...]:
    """Return the point, straight ahead, that is just short of the end of the ink."""
    steps = np.linspace(0, 4 * end.radius, 81)
    ahead = end.point + steps * end.heading
    room = steps[np.append(shapely.contains_xy(ink, ahead.real, ahead.imag)[1:], False).argmin()]
    length = room - _END_MARGIN * end.radius
    return (end.point + length * end.heading,) if length > 0 else ()


def _line(points: list[complex]) -> shapely.LineString:
    return shapely.LineString([(point.real, point.imag) for point in points])
