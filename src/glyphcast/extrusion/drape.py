"""Laying the plane of a text over a solid's surface, as seen from one direction."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.curves.surfaces import Warp
from glyphcast.extrusion.curves.tracks import eased

FOLDS = "is too high or deep for the curves of the model"

_STEEPEST = math.cos(math.radians(80))  # between the surface's normal and the line of sight
_SQUEEZE = 0.15  # the least share of its area that any part of a letter keeps
_MAX_RAYS = 150_000
_DESCENTS = 10  # steps by which the place under a point is found


class Sight:
    """Rays at a solid, in the frame of the text: x along it, y up, and z towards the viewer."""

    def __init__(self, solid: Any, origin: Floats, axes: Floats, reach: float) -> None:
        self.solid, self.origin, self.axes, self.reach = solid, origin, axes, reach

    def depth(self, x: float, y: float, near: float) -> float:
        """The z nearest to `near` of a face that looks this way, or NaN."""
        at, toward = self.origin + (x, y) @ self.axes[:2], self.axes[2]
        hits = self.solid.ray_cast(at + self.reach * toward, at - self.reach * toward)
        tx, ty, tz = toward.tolist()
        depths = [
            self.reach * (1 - 2 * hit.distance)
            for hit in hits
            for nx, ny, nz in (hit.normal,)
            if nx * tx + ny * ty + nz * tz > 0
        ]
        return min(depths, key=lambda z: abs(z - near), default=math.nan)

    def walked(self, lengths: Floats, axis: int, step: float) -> Floats:
        """The x or y reached by each length along the surface from the origin; NaN past an edge."""
        result = np.zeros(len(lengths))
        for sign in (-1, 1):
            places, gone, z, stride = [0.0], [0.0], 0.0, step
            while gone[-1] < (sign * lengths).max():
                place = places[-1] + stride
                ahead = self.depth(sign * place * (1 - axis), sign * place * axis, z)
                length = math.hypot(stride, ahead - z)
                if not stride / length > _STEEPEST:
                    break
                places.append(place)
                gone.append(gone[-1] + length)
                z, stride = ahead, step * stride / length
            side = sign * lengths > 0
            result[side] = sign * np.interp(sign * lengths[side], gone, places, right=np.nan)
        return result


@dataclass(frozen=True, eq=False, repr=False)
class Drape:
    """A box of the text's plane, as a grid of places on the surface."""

    sight: Sight
    box: Floats  # (2, 2)
    xs: Floats  # where the sight sees each column of the grid
    ys: Floats  # and each row
    fields: Floats  # (columns, rows, 6, 3): place, normal, and how each changes along x and y
    curvature: float

    @property
    def warp(self) -> Warp:
        return Warp(self._carried, (self.curvature, self.curvature))

    def located(self, points: Floats) -> tuple[Floats, Floats]:
        """Return how far each of (n, 3) points is above the surface, and the normal there.

        This undoes the warp. From where the sight sees it, a guess slides along the surface until
        it is under the point.
        """
        seen = (points - self.sight.origin) @ self.sight.axes[:2].T
        guess = np.column_stack(
            [
                np.interp(seen[:, axis], lines, np.linspace(low, high, len(lines)))
                for axis, (lines, low, high) in enumerate(zip((self.xs, self.ys), *self.box))
            ]
        )
        for _ in range(_DESCENTS):
            place, up, du, dv, _, _ = self._fields_at(guess)
            offset = points - place
            # The offset in terms of du, dv and up, by Cramer's rule.
            across_u, across_v = np.cross(dv, up), np.cross(up, du)
            slide = np.column_stack(((offset * across_u).sum(1), (offset * across_v).sum(1)))
            guess = (guess + slide / (du * across_u).sum(1)[:, None]).clip(*self.box)
        return np.copysign(np.linalg.norm(offset, axis=1), (offset * up).sum(1)), up

    def _fields_at(self, points: Floats) -> Floats:
        """Return the (6, n, 3) fields at (n, 2) points of the box."""
        last = np.array(self.fields.shape[:2]) - 1
        at = (points - self.box[0]) / (self.box[1] - self.box[0]) * last
        cell = np.minimum(at.astype(np.intp), last - 1)
        i, j = cell.T
        s, t = (at - cell).T[..., None, None]
        low = self.fields[i, j] * (1 - s) + self.fields[i + 1, j] * s
        high = self.fields[i, j + 1] * (1 - s) + self.fields[i + 1, j + 1] * s
        return np.asarray(low * (1 - t) + high * t).transpose(1, 0, 2)

    def _carried(self, points: Floats, normals: Floats) -> tuple[Floats, Floats]:
        place, up, du, dv, nu, nv = self._fields_at(points[:2].T)
        z = points[2, :, None]
        du, dv = du + z * nu, dv + z * nv
        cofactors = np.array((np.cross(dv, up), np.cross(up, du), np.cross(du, dv)))
        return (place + z * up).T, (cofactors * normals[..., None]).sum(0).T


def draped(sight: Sight, box: Floats, step: float, heights: tuple[float, float]) -> Drape | str:
    """Return this (2, 2) box of the text's plane laid on the surface, or why it cannot be.

    Lengths are kept along the two lines through the origin. A point's z, within `heights`, goes
    along the surface's normal.
    """
    step = max(step, math.sqrt(np.prod(box[1] - box[0]) / _MAX_RAYS))
    us, vs = (np.linspace(low, high, math.ceil((high - low) / step) + 2) for low, high in box.T)
    xs, ys = sight.walked(us, 0, step / 2), sight.walked(vs, 1, step / 2)
    if np.isnan(xs).any() or np.isnan(ys).any():
        return "runs off the model"

    # Outward from the middle, so that each ray keeps to the surface that its neighbour found.
    zs = np.empty((len(xs), len(ys)))
    column, row = int(np.abs(xs).argmin()), int(np.abs(ys).argmin())
    for i in (*range(column, len(xs)), *range(column - 1, -1, -1)):
        near = 0.0 if i == column else zs[i - 1 if i > column else i + 1, row]
        for rows in (range(row, len(ys)), range(row - 1, -1, -1)):
            for j in rows:
                zs[i, j] = near = sight.depth(xs[i], ys[j], near)
                if math.isnan(near):
                    return "runs off the model"
            near = zs[i, row]
    points = np.array([*np.meshgrid(xs, ys, indexing="ij"), zs])
    du, dv = np.gradient(points, us, vs, axis=(1, 2))
    square = np.cross(du, dv, axis=0)
    areas = np.linalg.norm(square, axis=0)
    if (square[2] < _STEEPEST * areas).any():
        return "crosses an edge of the model"

    # Square to each facet, letters would fold over at its creases.
    for radius in (1, 2, 4, 8, 16):
        normals = np.apply_along_axis(
            eased, 1, np.apply_along_axis(eased, 2, square / areas, radius), radius
        )
        normals /= np.linalg.norm(normals, axis=0)
        nu, nv = np.gradient(normals, us, vs, axis=(1, 2))
        volumes = [
            (np.cross(du + z * nu, dv + z * nv, axis=0) * normals).sum(0)
            for z in np.linspace(*heights, 9)
        ]
        if (np.min(volumes, 0) > _SQUEEZE * areas).all():
            break
    else:
        return FOLDS
    fields = np.einsum("fcij,cd->ijfd", np.array([points, normals, du, dv, nu, nv]), sight.axes)
    fields[:, :, 0] += sight.origin
    bends = []
    for axis, spacing in ((1, us[1] - us[0]), (2, vs[1] - vs[0])):
        turns = (np.diff(points + z * normals, 2, axis) for z in heights)
        bends.append(max(np.linalg.norm(t, axis=0).max(initial=0) for t in turns) / spacing**2)
    return Drape(sight, box, xs, ys, fields, max(bends))
