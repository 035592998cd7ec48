"""The plan of a text that has more behind it: outlines (`layers`) or a long shadow (`oblique`)."""

from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from glyphcast.core.errors import OptionError
from glyphcast.core.material import Role
from glyphcast.extrusion.backing import Backing
from glyphcast.extrusion.curves.options import Cylinder, Sphere
from glyphcast.extrusion.oblique import Shear
from glyphcast.extrusion.outline_layers import OutlineLayer, outlines_round
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.plan import Plan
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Content, Shape, deferred

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping

_LONGEST_SHADOW = 100  # ems
_LEAST_WALL = 0.1  # of the depth. With less, as under a chisel, the whole solid leans.
_PLUG_OVERLAP = 0.001  # ems


class BackedPlan(Plan):
    """A plan whose meshes stand on their outlines, and lean."""

    def __init__(self, plain: Plan) -> None:
        super().__init__(plain.subject, plain.solid)
        solid, size = self.solid, self.subject.size
        self._plain = plain
        self.backing = Backing.of(solid, self.forms, size) if solid.layers else None
        self.shift = complex(*solid.oblique or (0, 0))
        if abs(self.shift) > _LONGEST_SHADOW * size:
            raise OptionError(
                f"oblique is out of proportion to a size of {size:g}. "
                f"Give at most {_LONGEST_SHADOW * size:g}.",
                option="oblique",
            )
        if not (self.backing or any(form.half_depth for form in self.forms)):
            message = "oblique leans the walls, and a depth of 0 has none. Give a depth."
            raise OptionError(message, option="depth")

    def in_style(self, style: int) -> "BackedPlan":
        plan = copy(self)
        plan._plain = self._plain.in_style(style)
        return plan

    def turned(self, turn: complex) -> "BackedPlan":
        """Return the plan for a letter that will be turned, whose shadow must then fall right."""
        plan = copy(self)
        plan.shift = self.shift * turn.conjugate()
        return plan

    def prepare(self, sample: Placed) -> None:
        self._plain.prepare(sample)

    def mesh(self, placed: Placed | None = None, block: list[float] | None = None) -> Mesh:
        mesh = self._plain.mesh(placed, block)
        if not len(mesh.faces):
            return mesh
        if self.backing:
            shape = None if mesh.shape is None else self._on_outlines(mesh.shape)
            mesh = replace(self.backing(mesh), shape=shape)
        return self._shear(mesh)(mesh) if self.shift else mesh

    def shape(self, placed: Placed | None = None) -> Shape:
        letters = self._plain.shape(placed)
        return self._on_outlines(letters) if self.backing else letters

    def _on_outlines(self, letters: Shape) -> Shape:
        layers = [OutlineLayer(*layer) for layer in self.solid.layers]
        return deferred(_FrontView(letters, layers, _PLUG_OVERLAP * self.subject.size))

    def _shear(self, mesh: Mesh) -> Shear:
        """Return the shear of the letters' walls or, if there are layers, of the last one's."""
        if self.backing:
            last = self.backing.tiers[-1]
            bevel = last.bevel_height * (last.front - last.back)
            return Shear(self.shift, last.front - bevel, last.back + bevel)
        top = float(mesh.bounds[1, 2])
        if self.forms[0].is_swollen:
            wall = max(form.half_depth for form in self._plain.forms) * self.subject.size
            return Shear(self.shift, wall, -wall)
        wall = float(mesh.vertices[mesh.faces[mesh.roles == Role.WALL], 2].max())
        if wall < _LEAST_WALL * top:
            wall = top
        return Shear(self.shift, wall, -wall)


def add_backing(around: "Wrapping", surface: Cylinder | Sphere, straight: Plan) -> None:
    """Give wrapped text its outlines and its shadow, or raise CurveError if they do not fit."""
    from glyphcast.extrusion.curves.surfaces import wrapping
    from glyphcast.extrusion.follow import Bending

    plan = around.job = BackedPlan(around.job)
    block = Bending(straight.subject).extent
    x, y = plan.shift.real, plan.shift.imag
    margins = np.array([[min(x, 0)], [min(y, 0)], [max(x, 0)], [max(y, 0)]])
    half_depth = block.size * max(form.half_depth for form in plan.forms)
    reach = 0.0
    if plan.backing:
        last = plan.backing.tiers[-1]
        reach, half_depth = last.reach, max(half_depth, -last.back)
    margins = margins + reach * np.array([[-1], [-1], [1], [1]])
    block = block._replace(inks=block.inks + margins, rim=block.rim + reach + abs(plan.shift))
    warp = wrapping(surface, block, 2 * half_depth)
    around.warp = max(around.warp, warp, key=lambda each: each.curvature)


@dataclass(frozen=True, eq=False)
class _FrontView:
    """The recipe for what letters and their outlines show from the front."""

    letters: Shape
    layers: list[OutlineLayer]
    overlap: float

    def content(self) -> Content:
        outlines = outlines_round(self.letters, self.layers, self.overlap)
        return Shape.union([*reversed(outlines), self.letters])._content
