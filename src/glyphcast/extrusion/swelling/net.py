"""A triangulation inside a rim, laid out for a surface that rises steeply from it.

A column of points runs inward from each point of the rim, to the middle of the stroke. They are
spaced as even steps round a circle look from above, so every facet turns by the same angle.

    rim ||| |  |   |    |    .    |    |   |  | ||| rim
"""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_pairs
from glyphcast.core.errors import ShapeError
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.swelling.rim import Rim
from glyphcast.geometry.boxes import overlapping
from glyphcast.geometry.triangulate import delaunay, widths

_CROWDED = 0.55  # of the step along a column: of two points that are nearer, one goes
_FANNED = 0.7  # of the distance between two columns that start from one point
_CLEARANCE = 1.5  # grid units between points, so that float32 keeps them apart
_SLIVER = 0.125  # grid units
_MENDING_ROUNDS = 6
_BYTES_A_POINT = 600  # at the peak, from here to the finished mesh
_FEWEST_STEPS, _MOST_STEPS = 2, 48  # in a quarter turn


class Facets(NamedTuple):
    """How finely a curved surface is to be divided."""

    quality: int  # facets to a full turn, at the least
    sag: float  # the farthest that one may lie from the surface, in grid units; 0 for no limit

    def angles(self, radius: float) -> Floats:
        """Return even steps from 0 to a right angle, for a surface curved by this radius."""
        step = 2 * math.pi / self.quality
        if self.sag:  # A facet that is curved both ways sags twice as far as its edges.
            step = min(step, math.sqrt(4 * self.sag / radius))
        count = math.ceil(math.pi / 2 / step - 1e-9)
        return np.linspace(0, math.pi / 2, min(max(count, _FEWEST_STEPS), _MOST_STEPS) + 1)


class Net(NamedTuple):
    """The rim's points, then those inside it, and their Delaunay triangles."""

    points: Points
    feet: Ints  # the point of the rim whose column each is on
    insets: Floats  # how far along that column it is
    triangles: Ints  # (m, 3), anticlockwise


class Dome(NamedTuple):
    """The front half of a solid, as a height and a unit normal for each point of a net."""

    rim: Rim
    net: Net
    heights: Floats
    normals: Floats  # (n, 3)


def net_inside(rim: Rim, radii: Floats, angles: Floats) -> Net:
    """Return a net whose columns are `radii` long, with a point for each of the angles.

    These are radians round a stroke's section, from 0 at the rim to a right angle on top.
    """
    count = len(radii)
    require_memory(_BYTES_A_POINT * count * len(angles), SMALLER)
    shares = 1 - np.cos(angles)
    feet = np.tile(np.arange(count), len(angles))
    insets = np.outer(shares, radii).ravel()
    steps = np.outer(np.diff(shares, prepend=0), radii).ravel()
    points = rim.rings.points[feet] + insets * rim.inward[feet]

    inner = (insets >= _CLEARANCE).nonzero()[0]
    # Columns that fan out of a narrow notch start close together, and are all needed.
    fanned = _FANNED * insets[inner] * (math.pi / 2 / (len(angles) - 1))
    room = np.maximum(np.minimum(_CROWDED * steps[inner], fanned), _CLEARANCE)
    chosen = np.concatenate((np.arange(count), inner[_uncrowded(points[inner], room)]))
    sides = np.column_stack((np.arange(count), rim.rings.next))
    for _ in range(_MENDING_ROUNDS):
        triangles = delaunay(as_pairs(points[chosen]), sides)
        if not len(triangles):
            raise ShapeError("an outline is too tangled to mesh. Try another quality or font.")
        net = Net(points[chosen], feet[chosen], insets[chosen], triangles)
        # In a hairline, a column may end outside the rim, or all but on it.
        is_sound = np.bincount(triangles.ravel(), minlength=len(chosen)) > 0
        slivers = triangles[widths(*net.points[triangles.T]) < _SLIVER]
        is_sound[slivers.max(axis=1)] = False
        is_sound[:count] = True
        if is_sound.all():
            break
        chosen = chosen[is_sound]
    return net


def unit_normals(outward: Points, upward: Floats) -> Floats:
    """Return (n, 3) unit vectors from their parts in the plane and along Z."""
    normals = np.column_stack((outward.real, outward.imag, upward))
    normals /= np.hypot(np.abs(outward), upward)[:, None]
    return normals


def _uncrowded(points: Points, room: Floats) -> Bools:
    """Return which points to keep, so that no two are nearer than the room that both want.

    This is a maximal independent set, by Luby's method.
    """
    if not len(points):
        return np.zeros(0, bool)
    half = room / 2
    boxes = np.array(
        (points.real - half, points.imag - half, points.real + half, points.imag + half)
    )
    first, second = overlapping(boxes, 4 * float(room.mean()))
    is_near = np.abs(points[first] - points[second]) < np.minimum(room[first], room[second])
    first, second = first[is_near], second[is_near]
    # Multiples of the golden ratio scatter the ranks, so that few rounds are needed.
    rank = np.arange(len(points)) * 0.6180339887 % 1
    is_first_better = rank[first] < rank[second]
    better, worse = np.where(is_first_better, (first, second), (second, first))
    is_kept = np.ones(len(points), bool)
    while len(better):
        is_beaten = np.zeros(len(points), bool)
        is_beaten[worse] = True
        is_kept[worse[~is_beaten[better]]] = False
        is_open = is_kept[better] & is_kept[worse]
        better, worse = better[is_open], worse[is_open]
    return is_kept
