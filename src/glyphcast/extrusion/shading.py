"""How the outline is shaded: where it is smooth, its normals, and the walls' u."""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Points, rows_of, starts_of
from glyphcast.extrusion.options import Form
from glyphcast.geometry.curves import tolerance
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.roof import Roof

_CORNER = 35.0  # degrees of turn past which the outline is shaded as a corner


class Strips:
    """The columns as shading sees them: one at a corner or a ring's seam counts twice.

    The faces after column `c` lie between strip `leaving[c]` and the strip after it. Each strip
    has its column in `columns`, an outward normal in `normals`, and in `u` its share of the way
    round its ring.
    """

    def __init__(self, roof: Roof, form: Form) -> None:
        regions, columns = roof.regions, roof.columns
        feet = columns.feet
        sharp, start, end = _edge_normals(regions, form)

        edges, along = columns.edges, columns.along
        closes = sharp[edges] & (along == 0)
        closes[feet.starts] = True
        closes = closes[feet.next]  # the faces after this column need a strip of their own to end
        copies = closes + 1
        self.leaving = starts_of(copies)
        closing = self.leaving[closes] + 1
        self.columns = rows_of(copies)
        self.columns[closing] = feet.next[closes]

        normals = start[edges] + along * (end - start)[edges]
        self.normals = (normals / np.abs(normals)).repeat(copies)
        self.normals[closing] = end[edges[closes]]

        # Whole numbers add up the same whatever else is in the batch.
        steps = np.ceil(np.abs(feet.edges) * 64)
        behind = steps.cumsum() - steps
        behind -= behind[feet.starts].repeat(feet.sizes)
        around = np.add.reduceat(steps, feet.starts).repeat(feet.sizes)
        self.u = (behind / around).repeat(copies)
        self.u[closing] = ((behind + steps) / around)[closes]
        self.shape_starts = np.append(self.leaving, len(self.columns))[feet.shape_starts]


def _edge_normals(regions: Rings, form: Form) -> tuple[Bools, Points, Points]:
    """Return whether each edge begins at a corner, and its outward normal at its start and end."""
    length = np.abs(regions.edges)
    outward = regions.edges * -1j
    before = regions.previous
    cosine = (outward * outward[before].conj()).real / (length * length[before])
    sharp = cosine < math.cos(math.radians(max(_CORNER, 1.5 * 360 / form.quality)))
    # A slight turn between edges longer than any chord of a curve is a corner too.
    shorter = np.minimum(length, length[before])
    sharp |= 2 * (1 - cosine) * shorter**2 > (16 * tolerance(form.quality)) ** 2
    sharp |= form.flat_walls
    # Longer edges weigh more, so that a straight wall stays flat where a curve joins it.
    blend = np.where(sharp, outward, outward + outward[before])
    start = blend / np.abs(blend)
    end = np.where(sharp[regions.next], outward / length, start[regions.next])
    return sharp, start, end
