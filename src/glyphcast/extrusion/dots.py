"""Braille on a model's surface. Its dots keep their size, whatever the size of the text above."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import ColorLike
from glyphcast.core.errors import CurveError
from glyphcast.extrusion.patch import Misfit, Patch, Site
from glyphcast.extrusion.thickness import room_within
from glyphcast.extrusion.warp import warped
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape

# In millimetres.
_STEP = 0.6  # between the points at which the surface is felt
_ROOT = 0.25  # by which a dot reaches past the surface, to meet it everywhere
_LIFT = 0.02  # by which a dome's rim stands clear of the surface, or their union would have slivers
_STRAY = 0.01  # from where a face should be


class Cells(Protocol):
    """What is needed of a `gc.Braille`, whose lengths are in millimetres."""

    CLEARANCE: ClassVar[float]
    HEIGHT: ClassVar[float]

    @property
    def shape(self) -> Shape: ...

    def mesh(self, color: ColorLike | None = None, root: float = 0) -> Mesh: ...


@dataclass(frozen=True, eq=False, repr=False)
class Dots:
    """Braille that is measured in a model's unit."""

    cells: Cells
    millimetre: float  # in the model's unit

    @property
    def box(self) -> Floats:
        """The (2, 2) box of the dots, which is centred on the origin."""
        return self.cells.shape.bounds * self.millimetre

    @property
    def gap(self) -> float:
        """The clear space between the dots and the letters."""
        return self.cells.CLEARANCE * self.millimetre

    def laid(self, site: Site, x: float, y: float) -> Patch | Misfit:
        """Return the dots' box on the surface, with its middle at these lengths from the site."""
        step = _STEP * self.millimetre
        # A tapered model has another girth at this height, so lengths are measured from there.
        level = site.moved_up(y, step)
        if level is None:
            return Misfit.RUNS_OFF
        heights = (-_ROOT * self.millimetre, self.cells.HEIGHT * self.millimetre)
        return level.laid(self.box + np.array([x, 0]), step, heights)

    def solids(self, patch: Patch, model: Mesh, color: ColorLike | None) -> Mesh:
        """Return the domes, rooted in the model's wall. Raise CurveError if there is no room."""
        probe = self._on(patch, self.cells.mesh(root=2 * _ROOT))
        wall, clearance = room_within(probe, model, patch, _ROOT * self.millimetre)
        root = min(_ROOT, wall / self.millimetre / 2)
        if np.isfinite(clearance) or root < 2 * _LIFT:
            message = "the model has no room for the Braille's dots there. Give another place."
            raise CurveError(message, option="at")
        return self._on(patch, self.cells.mesh(color, root))

    def _on(self, patch: Patch, flat: Mesh) -> Mesh:
        offset = (patch.box[:, 0].mean(), 0, _LIFT * self.millimetre)
        placed = flat.scaled(self.millimetre).transformed(offset)
        stray = _STRAY * self.millimetre
        return warped(placed, patch.warp(8 * stray / (_STEP * self.millimetre) ** 2), stray)
