"""A finished mesh, as users hold it."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints, distinct
from glyphcast.core.color import Color
from glyphcast.core.errors import GlyphcastError, LimitError, OutputError
from glyphcast.core.kinds import Choice
from glyphcast.core.options import COLOR
from glyphcast.io.formats import Format, save
from glyphcast.io.records import Drawing, Node
from glyphcast.io.surface import Labels, Material, Role, Surface

MAX_EXTENT = 500
"""Ems from the origin within which float32 keeps every two points of a mesh apart."""

FLAT_IN_3MF = "a 3MF holds solids, and this mesh is flat. Give it a depth."

_ROLE = Choice(*(role.name.lower() for role in Role))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Mesh(Surface):
    """Triangles with normals and UVs, ready to upload. Unless flat, they make a true solid.

    Vertices are repeated where shading is sharp; `welded()` merges those that share a position.
    """

    bodies: int  # separate solids
    em: float  # the text's size, by which its finest detail goes; 0 if unknown
    units: str | None = None
    trace: Callable[[bool], Drawing] | None = None  # its outline, while it has one
    uncolored: "Callable[[], Mesh] | None" = None  # if colours part it, the same in one piece

    def save(
        self, path: str | os.PathLike[str], units: str | None = None, force: bool = False
    ) -> list[str]:
        """Write .stl, .obj, .glb, .3mf or .ply, or the outline as .svg or .dxf.

        The paths that were written come back. `force` replaces an .mtl that someone else wrote.
        """
        written = save(
            path,
            units or self.units,
            solid=self.fit_for,
            nodes=lambda: [Node("text", self)],
            drawing=self.trace,
            force=force,
        )
        return list(map(str, written))

    def outline(self, colored: bool = True) -> Drawing:
        """The silhouette of the text that this mesh was made from, by colours or whole."""
        if self.trace is None:
            raise GlyphcastError("only straight text, as it was built, has a flat outline.")
        return self.trace(colored)

    def fit_for(self, kind: Format) -> "Mesh":
        """This mesh, if the format can hold it as the solid that it is."""
        if self.uncolored and not kind.colored:
            return self.uncolored().fit_for(kind)
        if kind.prints and len(self.faces):
            check_extent(float(np.abs(self.bounds[:, :2]).max()), self.em)
            if kind.module == "threemf" and not np.ptp(self.bounds, axis=0).all():
                raise OutputError(FLAT_IN_3MF)
        return self

    def transformed(self, matrix: Any) -> "Mesh":
        """A copy under a 4x4 affine transform, or moved by (x, y, z)."""
        matrix = as_transform(matrix)
        moved = super().transformed(matrix)
        if moved is self:
            return self
        shrink = float(np.linalg.svd(matrix[:3, :2], compute_uv=False).min())
        whole = self.uncolored and partial(_transformed, self.uncolored, matrix)
        return replace(moved, em=self.em * shrink, trace=None, uncolored=whole)

    def painted(
        self,
        color: Any,
        role: Any = None,
        cluster: int | Iterable[int] | None = None,
    ) -> "Mesh":
        """A copy with this colour on the faces of the given roles and clusters, or on all."""
        chosen = np.ones(len(self.faces), bool)
        roles = list(Role)
        if role is not None:
            given = role if isinstance(role, Iterable) and not isinstance(role, str) else [role]
            names = (Role(r).name if r in range(len(Role)) else r for r in given)
            roles = [Role[_ROLE.checked("role", name).upper()] for name in names]
            chosen &= np.isin(self.roles, roles)
        if cluster is not None:
            chosen &= np.isin(
                self.clusters, list(cluster) if isinstance(cluster, Iterable) else cluster
            )
        paint = COLOR.checked("color", color)
        materials = (*self.materials, Material(paint.hex[1:], paint))
        ids = np.where(chosen, len(self.materials), self.material_ids)
        trace = self.trace
        if trace and Role.FRONT in roles:
            trace = partial(_repainted, trace, paint if cluster is None else None)
        return replace(self.with_materials(ids, lambda face: materials[ids[face]]), trace=trace)

    def with_materials_by(self, what: str) -> "Mesh":
        """A copy in which each `role` or `cluster` has a named material, in the colour it had."""
        keys = self.roles if what == "role" else self.clusters
        old = self.material_ids

        def material(face: int) -> Material:
            name = Role(keys[face]).name.lower() if what == "role" else f"cluster_{keys[face]}"
            return self.materials[int(old[face])]._replace(name=name)

        return self.with_materials(keys.astype(np.intp) * len(self.materials) + old, material)

    def with_materials(self, keys: Ints, material: Callable[[int], Material]) -> "Mesh":
        """Faces of equal key share the material of any one of them."""
        faces, ids = distinct(keys)
        labels = partial(Labels, self.roles, self.clusters, ids.astype(np.int32))
        materials = tuple(map(material, faces.tolist())) or self.materials
        return replace(self, label=labels, materials=materials)

    def to_trimesh(self, weld: bool = True) -> Any:
        """A watertight `trimesh.Trimesh`; with `weld=False`, one that keeps normals and UVs."""
        import trimesh

        if weld:
            return trimesh.Trimesh(*self.welded(), process=False)
        visual = trimesh.visual.TextureVisuals(uv=self.uvs * (1, -1) + (0, 1))
        return trimesh.Trimesh(
            self.vertices, self.faces, vertex_normals=self.normals, visual=visual, process=False
        )

    def _repr_html_(self) -> str | None:
        return in_notebook(self) if len(self.faces) else None

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.faces):,} triangles in {self.bodies:,} bodies>"


def in_notebook(subject: Any) -> str:
    """The viewer is built on this layer, so it is reached by its public name."""
    return str(import_module("glyphcast").render(subject)._repr_html_())


def _repainted(trace: Callable[[bool], Drawing], paint: Color | None, colored: bool) -> Drawing:
    if colored and not paint:
        raise OutputError("an outline cannot keep colours painted by cluster. Give them as Spans.")
    return Drawing([figure._replace(color=paint) for figure in trace(False).figures])


def _transformed(make: Callable[[], Mesh], matrix: Any) -> Mesh:
    return make().transformed(matrix)


def check_extent(farthest: float, em: float) -> None:
    if em and farthest > MAX_EXTENT * em:
        raise LimitError(
            f"the text reaches {farthest / em:,.0f} em from the origin, and past {MAX_EXTENT} em "
            "the float32 of a file for printing cannot hold a true solid. Save it as GLB, or "
            "split the text."
        )


def as_transform(value: Any) -> np.typing.NDArray[np.float64]:
    """A 4x4 matrix from one, or from an offset."""
    try:
        matrix = np.array(value, np.float64)
    except (ValueError, TypeError):
        matrix = np.zeros(0)
    if matrix.shape == (3,):
        offset, matrix = matrix, np.eye(4)
        matrix[:3, 3] = offset
    affine = matrix.shape == (4, 4) and matrix[3].tolist() == [0, 0, 0, 1]
    if not (affine and np.isfinite(matrix).all() and np.linalg.det(matrix)):
        raise GlyphcastError(
            "a transform is an offset (x, y, z), or a 4x4 matrix that flattens nothing, with "
            "the offset in its last column and 0, 0, 0, 1 in its last row."
        )
    return matrix
