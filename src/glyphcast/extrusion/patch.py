"""A rectangle of the plane, laid on a model's surface as a grid of places and normals.

A point (u, v, z) of flat artwork goes to `place(u, v) + z * normal(u, v)`. The places are found by
rays, which are spaced so that lengths are kept along the two lines through the origin. The
rays are parallel if they can be, and otherwise go round the model.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.curves.surfaces import Warp
from glyphcast.extrusion.round_sight import RoundSight
from glyphcast.extrusion.sight import Sight
from glyphcast.geometry.smoothing import eased

_SQUEEZE = 0.15  # the least share of its area that any part of a letter keeps
_MAX_RAYS = 150_000
_DESCENTS = 10  # steps by which the place under a point is found
_SEAM = 2  # steps that are left between the two ends of a rectangle that goes all the way round
_SHARPEST = math.cos(math.radians(65))  # A hexagon's corners are gone round, but not a box's.


class Misfit(Enum):
    """Why a rectangle cannot be laid on a surface, as the end of a sentence."""

    RUNS_OFF = "runs off the model"
    CROSSES_EDGE = "crosses an edge of the model"
    FOLDS = "is too high or deep for the curves of the model"
    TOO_LONG = "is longer than the way round the model"
    BLOCKED = "runs into a handle or an edge on its way round the model"


@dataclass(frozen=True, eq=False, repr=False)
class Patch:
    """The grid, and the map that it gives between the plane and the surface."""

    sight: Sight
    box: Floats  # (2, 2): the rectangle's lowest and highest corner
    xs: Floats  # where the sight sees each column of the grid
    ys: Floats  # and each row
    fields: Floats  # (columns, rows, 6, 3): place, normal, and how each changes along u and v
    curvature: float

    def warp(self, most_curvature: float) -> Warp:
        """Return the map onto the surface. Faces are divided for no sharper curve than this."""
        curvature = min(self.curvature, most_curvature)
        return Warp(self._carried, (curvature, curvature))

    def located(self, points: Floats) -> tuple[Floats, Floats]:
        """Return how far each of (n, 3) points is above the surface, and the normal there.

        This undoes the warp. From where the sight sees it, a guess slides along the surface until
        it is under the point.
        """
        x, y = self.sight.seen(points, about=(self.xs[0] + self.xs[-1]) / 2)
        us = np.linspace(self.box[0, 0], self.box[1, 0], len(self.xs))
        vs = np.linspace(self.box[0, 1], self.box[1, 1], len(self.ys))
        guess = np.column_stack((np.interp(x, self.xs, us), np.interp(y, self.ys, vs)))
        for _ in range(_DESCENTS):
            place, up, du, dv, _, _ = self._fields_at(guess)
            offset = points - place
            # The offset in terms of du, dv and up, by Cramer's rule.
            across_u, across_v = np.cross(dv, up), np.cross(up, du)
            determinant = (du * across_u).sum(1)
            slide = np.column_stack(((offset * across_u).sum(1), (offset * across_v).sum(1)))
            guess = (guess + slide / determinant[:, None]).clip(*self.box)
        heights = np.copysign(np.linalg.norm(offset, axis=1), (offset * up).sum(1))
        return heights, up

    def _fields_at(self, points: Floats) -> Floats:
        """Return the (6, n, 3) fields at (n, 2) points of the box, by bilinear interpolation."""
        last = np.array(self.fields.shape[:2]) - 1
        in_grid = (points - self.box[0]) / (self.box[1] - self.box[0]) * last
        cell = np.minimum(in_grid.astype(np.intp), last - 1)
        i, j = cell.T
        s, t = (in_grid - cell).T[..., None, None]
        low = self.fields[i, j] * (1 - s) + self.fields[i + 1, j] * s
        high = self.fields[i, j + 1] * (1 - s) + self.fields[i + 1, j + 1] * s
        return np.asarray(low * (1 - t) + high * t).transpose(1, 0, 2)

    def _carried(self, points: Floats, normals: Floats) -> tuple[Floats, Floats]:
        """Return (3, n) points and their normals, carried from the plane to the surface."""
        place, up, du, dv, nu, nv = self._fields_at(points[:2].T)
        z = points[2, :, None]
        du, dv = du + z * nu, dv + z * nv
        # Normals go by the cofactors of the map's Jacobian.
        cofactors = np.array((np.cross(dv, up), np.cross(up, du), np.cross(du, dv)))
        return (place + z * up).T, (cofactors * normals[..., None]).sum(0).T


@dataclass(frozen=True, eq=False, repr=False)
class Site:
    """A point of a model's surface, about which rectangles are laid."""

    sight: Sight

    def laid(self, box: Floats, step: float, heights: tuple[float, float]) -> Patch | Misfit:
        """Return the box pressed straight on, or else wrapped round; or why neither can be."""
        pressed = _laid_on(self.sight, box, step, heights)
        if isinstance(pressed, Patch) or self._round_sight is None:
            return pressed
        wrapped = _laid_on(self._round_sight, box, step, heights)
        return pressed if pressed is Misfit.FOLDS and isinstance(wrapped, Misfit) else wrapped

    def moved_up(self, length: float, step: float) -> "Site | None":
        """Return the site that is so far up the surface, or None if the surface ends before it."""
        sight = self.sight
        y = sight.walked(np.array([length]), 1, step / 2)[0]
        if math.isnan(y):
            return None
        z = 0.0
        for passed in np.linspace(0, y, math.ceil(abs(length) / step) + 1):
            z = sight.depth(0, passed, near=z)
        return Site(replace(sight, origin=sight.origin + (0, y, z) @ sight.axes))

    @cached_property
    def _round_sight(self) -> RoundSight | None:
        return RoundSight.about(self.sight)


def _laid_on(
    sight: Sight, box: Floats, step: float, heights: tuple[float, float]
) -> Patch | Misfit:
    """Return this (2, 2) box laid on the surface by rays `step` apart, or why it cannot be.

    Between the two `heights` above the surface, nothing folds over.
    """
    step = max(step, math.sqrt(np.prod(box[1] - box[0]) / _MAX_RAYS))
    us, vs = (np.linspace(low, high, math.ceil((high - low) / step) + 2) for low, high in box.T)
    xs, ys = sight.walked(us, 0, step / 2), sight.walked(vs, 1, step / 2)
    if np.isnan(ys).any():
        return Misfit.RUNS_OFF
    if np.isnan(xs).any() or xs[-1] - xs[0] + _SEAM * step > sight.turn:
        if not isinstance(sight, RoundSight):
            return Misfit.RUNS_OFF
        return Misfit.TOO_LONG if sight.is_closed else Misfit.BLOCKED
    zs = _depths(sight, xs, ys)
    if zs is None:
        return Misfit.RUNS_OFF

    # Each of these arrays is (3, columns, rows), in the frame of the sight.
    x, y = np.meshgrid(xs, ys, indexing="ij")
    places = sight.places(x, y, zs)
    du, dv = np.gradient(places, us, vs, axis=(1, 2))
    square = np.cross(du, dv, axis=0)
    areas = np.linalg.norm(square, axis=0)
    is_round = isinstance(sight, RoundSight)
    if ((square * sight.facing(x)).sum(0) < sight.STEEPEST * areas).any():
        return Misfit.BLOCKED if is_round else Misfit.CROSSES_EDGE
    if is_round and _has_corner(places):
        return Misfit.CROSSES_EDGE

    # Square to each facet, letters would fold over at its creases, so the normals are smoothed.
    for radius in (1, 2, 4, 8, 16):
        normals = _smoothed(square / areas, radius)
        nu, nv = np.gradient(normals, us, vs, axis=(1, 2))
        lifted_areas = [
            (np.cross(du + z * nu, dv + z * nv, axis=0) * normals).sum(0)
            for z in np.linspace(*heights, 9)
        ]
        if (np.min(lifted_areas, 0) > _SQUEEZE * areas).all():
            break
    else:
        return Misfit.FOLDS

    fields = np.einsum("fcij,cd->ijfd", np.array([places, normals, du, dv, nu, nv]), sight.axes)
    fields[:, :, 0] += sight.origin
    curvature = max(_curvature(places + z * normals, us, vs) for z in heights)
    return Patch(sight, box, xs, ys, fields, curvature)


def _has_corner(places: Floats) -> bool:
    """Return whether any row of a grid turns sharply."""
    chords = np.diff(places, axis=1)
    chords /= np.linalg.norm(chords, axis=0)
    # The chord between these two may cut across the corner.
    return bool(((chords[:, :-2] * chords[:, 2:]).sum(0) < _SHARPEST).any())


def _depths(sight: Sight, xs: Floats, ys: Floats) -> Floats | None:
    """Return the surface's z at each point of a grid, or None if a ray misses it.

    Rays go outward from the middle, so that each keeps to the surface that its neighbour found.
    """
    zs = np.empty((len(xs), len(ys)))
    middle_column, middle_row = int(np.abs(xs).argmin()), int(np.abs(ys).argmin())
    for i in (*range(middle_column, len(xs)), *range(middle_column - 1, -1, -1)):
        inner = i - 1 if i > middle_column else i + 1
        near = 0.0 if i == middle_column else zs[inner, middle_row]
        for rows in (range(middle_row, len(ys)), range(middle_row - 1, -1, -1)):
            for j in rows:
                near = sight.depth(xs[i], ys[j], near)
                if math.isnan(near):
                    return None
                zs[i, j] = near
            near = zs[i, middle_row]
    return zs


def _smoothed(normals: Floats, radius: int) -> Floats:
    """Return a grid of normals, each averaged with those within `radius` cells of it."""
    for axis in (2, 1):
        normals = np.apply_along_axis(eased, axis, normals, radius)
    return np.asarray(normals / np.linalg.norm(normals, axis=0))


def _curvature(places: Floats, us: Floats, vs: Floats) -> float:
    """Return the largest second derivative of a grid of places, along either of its axes."""
    largest = 0.0
    for axis, spacing in ((1, us[1] - us[0]), (2, vs[1] - vs[0])):
        turns = np.linalg.norm(np.diff(places, 2, axis), axis=0)
        largest = max(largest, turns.max(initial=0) / spacing**2)
    return largest
