"""How the outline is shaded: where it is smooth, its normals, and the walls' u."""

import math
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Points, normalized, relative_to, rows_of, starts_of
from glyphcast.extrusion.options import Form
from glyphcast.geometry.curves import tolerance
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.roof import Roof

_CORNER = 35.0  # degrees of turn past which the outline is shaded as a corner
_SPARING_CORNER = 60.0  # the same, where a tolerance makes facets long
_STEEPEST = math.cos(math.radians(60))  # between a true normal and that of a facet beside it


class TrueTangents(NamedTuple):
    """The direction of the true curves at some points of a batch of outlines."""

    owners: Ints  # (n,), the shape of each
    points: Points
    tangents: Points  # of unit length, and either way along the curve

    def at(self, regions: Rings, numbers: Ints) -> Points:
        """Return the tangent at each point of the regions, or 0 where none is known.

        `numbers` has each region's number in the batch. Filling an outline renumbers its points,
        so they are found by their place on the grid.
        """
        known = _keys(self.owners, self.points)
        order = known.argsort(kind="stable")
        wanted = _keys(numbers[regions.point_owners], regions.points)
        found = order.take(known[order].searchsorted(wanted), mode="clip")
        return np.where(known[found] == wanted, self.tangents[found], 0)


def _keys(owners: Ints, points: Points) -> Points:
    """Return a value that sorts and compares exactly, for each shape and grid point."""
    keys: Points = (owners * 2.0**32 + np.rint(points.real)) + 1j * np.rint(points.imag)
    return keys


class Strips:
    """The columns as shading sees them: one at a corner or a ring's seam counts twice.

    The faces after column `c` lie between strip `leaving[c]` and the strip after it. Each strip
    has its column in `columns`, an outward normal in `normals`, and in `u` its share of the way
    round its ring.
    """

    def __init__(self, roof: Roof, form: Form, tangents: Points | None = None) -> None:
        regions, columns = roof.regions, roof.columns
        feet = columns.feet
        sharp, start, end = _edge_normals(regions, form, tangents)

        edges, along = columns.edges, columns.along
        closes = sharp[edges] & (along == 0)
        closes[feet.starts] = True
        closes = closes[feet.next]  # the faces after this column need a strip of their own to end
        copies = closes + 1
        self.leaving = starts_of(copies)
        closing = self.leaving[closes] + 1
        self.columns = rows_of(copies)
        self.columns[closing] = feet.next[closes]

        normals = start.take(edges) + along * (end - start).take(edges)
        self.normals = normalized(normals).repeat(copies)
        self.normals[closing] = end[edges[closes]]

        # Whole numbers add up the same whatever else is in the batch.
        steps = np.ceil(np.abs(feet.edges) * 64)
        behind = steps.cumsum() - steps
        behind -= behind[feet.starts].repeat(feet.sizes)
        around = np.add.reduceat(steps, feet.starts).repeat(feet.sizes)
        self.u = (behind / around).repeat(copies)
        self.u[closing] = ((behind + steps) / around)[closes]
        self.shape_starts = np.append(self.leaving, len(self.columns))[feet.shape_starts]


def _edge_normals(
    regions: Rings, form: Form, tangents: Points | None
) -> tuple[Bools, Points, Points]:
    """Return whether each edge begins at a corner, and its outward normal at its start and end.

    Where the true curve's tangent is known, and is not 0, it gives the normal.
    """
    length = np.abs(regions.edges)
    outward = regions.edges * -1j
    before = regions.previous
    outward_before, length_before = outward.take(before), length.take(before)
    cosine = relative_to(outward, outward_before).real / (length * length_before)
    corner = _SPARING_CORNER if form.sag else max(_CORNER, 1.5 * 360 / form.quality)
    sharp = cosine < math.cos(math.radians(corner))
    # A slight turn between edges longer than any chord of a curve is a corner too.
    shorter = np.minimum(length, length_before)
    bulge = 1.5 * form.sag or tolerance(form.quality)
    sharp |= 2 * (1 - cosine) * shorter**2 > (16 * bulge) ** 2
    # Longer edges weigh more, so that a straight wall stays flat where a curve joins it.
    smooth = outward + outward_before
    if tangents is not None:
        true = tangents * -1j
        true *= np.sign(relative_to(true, smooth).real)
        is_true = relative_to(true, outward).real > _STEEPEST * length
        is_true &= relative_to(true, outward_before).real > _STEEPEST * length_before
        smooth = np.where(is_true, true, smooth)
        sharp &= ~is_true
    sharp |= form.flat_walls
    start = normalized(np.where(sharp, outward, smooth))
    end = np.where(sharp.take(regions.next), normalized(outward, length), start.take(regions.next))
    return sharp, start, end
