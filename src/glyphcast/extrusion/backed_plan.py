"""The plan of a text that has more behind it: outlines (`layers`) or a long shadow (`oblique`)."""

from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

import numpy as np

from glyphcast.core.errors import OptionError
from glyphcast.core.material import Role
from glyphcast.extrusion.backing import Backing
from glyphcast.extrusion.curves.options import Cylinder, Sphere
from glyphcast.extrusion.oblique import Shear
from glyphcast.extrusion.outline_layers import OutlineLayer, outlines_round
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.mesh.deferred import LazyVolumes
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Content, Shape, deferred

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping

_LONGEST_SHADOW = 100  # ems
_LEAST_WALL = 0.1  # of the depth. With less, as under a chisel, the whole solid leans.
_MOST_REFINEMENT = 16
_PLUG_OVERLAP = 0.001  # ems


class BackedPlan(Plan):
    """A plan whose meshes stand on their outlines, and lean."""

    def __init__(self, plain: Plan, finish: MaterialOptions) -> None:
        super().__init__(plain.subject, plain.solid)
        solid, size = self.solid, self.subject.size
        self._plain = plain
        self._tier: int | None = None
        self.backing = None
        if solid.layers:
            is_tinted = any(paint and paint.alpha < 1 for paint in self.paints)
            self.backing = Backing.of(solid, self.forms, size, is_tinted or _is_clear(finish))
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

    def only_tier(self, tier: int) -> "BackedPlan":
        """Return the plan of the letters (0) or of one layer, sunk a little into the next."""
        plan = copy(self)
        plan._tier = tier
        return plan

    def prepare(self, sample: Placed) -> None:
        self._plain.prepare(sample)

    def mesh(self, placed: Placed | None = None, block: list[float] | None = None) -> Mesh:
        mesh = self._plain.closed_mesh(placed, block)
        if not len(mesh.faces):
            return mesh
        if self.backing:
            shape = None if mesh.shape is None else self._on_outlines(mesh.shape)
            mesh = replace(self.backing(mesh), shape=shape)
            if self._tier is not None:
                mesh = mesh.volumes[self._tier]
                if self._tier < len(self.backing.tiers):
                    return _sunk(mesh, self.backing.sag * self.subject.size / GRID)
        shown = self.shown(mesh)
        return self._shear(mesh)(shown) if self.shift else shown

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


def _sunk(solid: Mesh, depth: float) -> Mesh:
    """Return the solid with its flat back moved farther back."""
    vertices = solid.vertices.copy()
    vertices[vertices[:, 2] == solid.bounds[0, 2], 2] -= depth
    return replace(solid, vertices=vertices)


@dataclass(frozen=True, eq=False)
class TiltedVolumes(LazyVolumes):
    """The coloured volumes of layered letters that stay flat round a surface.

    Neighbours' outlines cut through each other there. A boolean cannot be trusted with faces that
    meet but for rounding, so each tier is sunk into the next, and is then cut out of it.
    """

    around: "Wrapping"

    def build(self) -> list[Mesh]:
        from glyphcast.mesh.volumes import trimmed

        plan = cast(BackedPlan, self.around.job)
        tiers: list[Mesh] = []
        volumes = []
        for number in range(len(plan.solid.layers) + 1):
            around = copy(self.around)
            around.job = plan.only_tier(number)
            volume = whole = around.mesh()
            for inner in tiers:
                volume = trimmed(volume, inner, keep_inside=False)
            tiers.append(whole)
            volumes.append(volume)
        return volumes


def _is_clear(finish: MaterialOptions) -> bool:
    """Return whether some of the letters' faces will let light through."""
    by_role = finish.cap_material, finish.bevel_material, finish.wall_material
    materials = finish.material, *by_role, *(finish.letter_materials or ())
    if finish.opacity is not None and finish.opacity < 1:
        return True
    return any(material and (material.glass or material.see_through) for material in materials)


def add_backing(
    around: "Wrapping", surface: Cylinder | Sphere, straight: Plan, finish: MaterialOptions
) -> None:
    """Give wrapped text its outlines and its shadow, or raise CurveError if they do not fit."""
    from glyphcast.extrusion.curves.surfaces import wrapping
    from glyphcast.extrusion.follow import Bending

    plan = around.job = BackedPlan(around.job, finish)
    block = Bending(straight.subject).extent
    x, y = plan.shift.real, plan.shift.imag
    margins = np.array([[min(x, 0)], [min(y, 0)], [max(x, 0)], [max(y, 0)]])
    half_depth = block.size * max(form.half_depth for form in plan.forms)
    reach, leaning_depth = 0.0, 2 * half_depth
    if plan.backing:
        last = plan.backing.tiers[-1]
        leaning_depth = last.front - last.back
        around.tolerance = min(around.tolerance, plan.backing.sag * around.unit)
        reach, half_depth = last.reach, max(half_depth, -last.back)
    margins = margins + reach * np.array([[-1], [-1], [1], [1]])
    block = block._replace(inks=block.inks + margins, rim=block.rim + reach + abs(plan.shift))
    warp = wrapping(surface, block, 2 * half_depth)
    around.warp = max(around.warp, warp, key=lambda each: each.curvature)
    # Leaning walls stand closer, face to face, so bending could push one through the other.
    around.tolerance /= min(1 + 2 * abs(plan.shift) / leaning_depth, _MOST_REFINEMENT)


@dataclass(frozen=True, eq=False)
class _FrontView:
    """The recipe for what letters and their outlines show from the front."""

    letters: Shape
    layers: list[OutlineLayer]
    overlap: float

    def content(self) -> Content:
        outlines = outlines_round(self.letters, self.layers, self.overlap)
        return Shape.union([*reversed(outlines), self.letters])._content
