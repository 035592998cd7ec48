"""The section through a solid's edge: the wall's height, and the bevel's curve above it."""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Points, as_points, normalized
from glyphcast.extrusion import moldings
from glyphcast.extrusion.options import Form
from glyphcast.geometry.columns import CLEARANCE
from glyphcast.geometry.rings import GRID

_STEP = CLEARANCE + 1  # the narrowest band
_WIDEST = 100 * GRID


class Profile:
    """The front half of the section, in grid units. An *inset* is a distance in from the outline.

    The wall ends at z = `wall`. The bevel climbs by `rise` over its `width`, to z = `top`, and has
    a ring of points at each of its `insets`. Such a ring is a *rung*. Where it `is_creased`, the
    bands on its two sides are shaded apart. This class is the round bevel and the chamfer.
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
        self.meets_face_smoothly = self.round

        insets = [0.0]
        for nth in range(1, form.segments):
            inset = self.width * (1 - math.cos(nth / form.segments * math.pi / 2))
            if insets[-1] + _STEP <= inset <= self.width - _STEP:
                insets.append(inset)
        self.insets = np.array([*insets, self.width] if self.width else insets)
        self.is_creased: Bools = np.zeros(len(self.insets), bool)

    def at(self, insets: Floats, bands: Ints | None = None) -> tuple[Floats, Points]:
        """Return the surface's z at each inset, and its normal there as outward + i upward.

        Band `k` lies above rung `k`. At a crease, `bands` says which side is meant.
        """
        across = insets / (self.width or 1)
        if self.round:
            outward = 1 - across
            upward = np.sqrt(across * (1 + outward))
            normals = outward * self.rise + 1j * (upward * self.width)
            return self.wall + self.rise * upward, normalized(normals)
        slope = complex(self.rise, self.width or 1)
        return self.wall + self.rise * across, np.full(len(insets), slope / abs(slope))


class MoldedProfile(Profile):
    """A profile that follows a moulding's points.

    A bevel is a height over the plane, so an upright edge leans in by the narrowest band. It is
    still shaded as upright.
    """

    def __init__(self, form: Form, molding: moldings.Molding) -> None:
        super().__init__(form)
        count = min(len(molding.points), int(self.width // _STEP) + 1)
        kept = np.linspace(0, len(molding.points) - 1, count).round().astype(np.intp)
        if count < len(molding.points):  # The bevel is too narrow for them all.
            molding = moldings.through(molding.points[kept])

        least = _STEP * np.arange(count)
        slack = np.maximum.accumulate(molding.points.real * self.width - least)
        self.insets = least + slack.clip(0, self.width - least[-1])
        self.insets[-1] = self.width
        self._heights = self.wall + self.rise * molding.points.imag
        self._below, self._above = self._normals(molding.arriving), self._normals(molding.leaving)
        is_corner = np.abs(molding.arriving - molding.leaving) > 1e-9
        self.meets_face_smoothly = not is_corner[-1]
        is_corner[[0, -1]] = False  # The wall and the face have vertices of their own.
        self.is_creased = is_corner

    def _normals(self, directions: Points) -> Points:
        return normalized(directions.imag * self.rise + 1j * (directions.real * self.width))

    def at(self, insets: Floats, bands: Ints | None = None) -> tuple[Floats, Points]:
        if bands is None:
            bands = (self.insets.searchsorted(insets) - 1).clip(0)
        low, high = self.insets[bands], self.insets[bands + 1]
        share = ((insets - low) / (high - low)).clip(0, 1)
        z = (1 - share) * self._heights[bands] + share * self._heights[bands + 1]
        normals = (1 - share) * self._above[bands] + share * self._below[bands + 1]
        return z, normalized(normals)


def profile_of(form: Form) -> Profile:
    """Return the section of a solid with this form."""
    if form.points:
        return MoldedProfile(form, moldings.through(as_points(np.array(form.points))))
    if form.profile in ("cove", "ogee", "step"):
        return MoldedProfile(form, moldings.named(form.profile, form.segments))
    return Profile(form)
