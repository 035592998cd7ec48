"""The section through a solid's edge: the wall's height, and the bevel's curve above it."""

import math

import numpy as np

from glyphcast.core.arrays import Floats, Points
from glyphcast.extrusion.options import Form
from glyphcast.geometry.columns import CLEARANCE
from glyphcast.geometry.rings import GRID

_STEP = CLEARANCE + 1  # the narrowest band
_WIDEST = 100 * GRID


class Profile:
    """The front half of the section, in grid units. An *inset* is a distance in from the outline.

    The wall ends at z = `wall`. The bevel climbs by `rise` over its `width`, to z = `top`, and has
    a ring of points at each of its `insets`.
    """

    def __init__(self, form: Form) -> None:
        self.top = form.half_depth * GRID
        self.width = min(max(form.width * GRID, _STEP), _WIDEST) if form.width else 0.0
        # Some wall always stays, if only a grid unit of it: without it, front and back would
        # share every edge that joins two points of the outline, and be no manifold.
        wall = max(self.top - form.thickness * GRID, min(self.top / 2, 1.0))
        self.rise = self.top - wall if self.width else 0.0
        self.wall = self.top - self.rise
        self.round = form.profile == "round" and form.segments > 1

        insets = [0.0]
        for nth in range(1, form.segments):
            inset = self.width * (1 - math.cos(nth / form.segments * math.pi / 2))
            if insets[-1] + _STEP <= inset <= self.width - _STEP:
                insets.append(inset)
        self.insets = np.array([*insets, self.width] if self.width else insets)

    def at(self, insets: Floats) -> tuple[Floats, Points]:
        """Return the surface's z at each inset, and its normal there as outward + i upward."""
        across = insets / (self.width or 1)
        if self.round:
            outward = 1 - across
            upward = np.sqrt(across * (1 + outward))
            normals = outward * self.rise + 1j * (upward * self.width)
            return self.wall + self.rise * upward, normals / np.abs(normals)
        slope = complex(self.rise, self.width or 1)
        return self.wall + self.rise * across, np.full(len(insets), slope / abs(slope))
