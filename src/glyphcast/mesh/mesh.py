"""A finished mesh, as users hold it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core import display
from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.color import UNPAINTED, Color, ColorLike
from glyphcast.core.errors import LimitError, MeshError, OptionError
from glyphcast.core.files import FilePath
from glyphcast.core.kinds import LENGTH, SIGNED_LENGTH, Choice
from glyphcast.core.material import Material, Role, material_of
from glyphcast.core.options import COLOR
from glyphcast.io.filaments import sharing_notes
from glyphcast.io.formats import FORMATS, MESH_SUFFIXES
from glyphcast.io.surface import Labels, Surface
from glyphcast.mesh import footprint
from glyphcast.mesh.deferred import MeshRecipe, changed, changed_volumes
from glyphcast.shape.shape import Shape

MAX_EXTENT = 500
"""Ems from the origin within which float32 keeps every two points of a mesh apart."""

FLAT_IN_3MF = "a 3MF holds solids, and this mesh is flat. Give it a depth."
BACKLESS_IN_3MF = "a 3MF holds closed solids. Keep the back face, or save this as GLB."

_ROLE = Choice(*(role.name.lower() for role in Role))
RoleLike = Role | Literal["front", "bevel", "wall", "back"]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Mesh(Surface, display.Viewable):
    """Triangles with normals, UVs and materials. Unless it was asked to be open, it is a solid.

    It never changes: each operation returns a new mesh. Vertices are repeated where shading is
    sharp, and `welded()` merges those that share a position.

    >>> plate = gc.extrude(gc.Shape.rectangle(50, 20), depth=4, color="navy")
    >>> name = gc.extrude("Ada", size=14, depth=2, anchor="center", color="gold")
    >>> (plate + name.moved(z=2)).save("tag.3mf")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (*MESH_SUFFIXES, *Shape.SUFFIXES)

    bodies: int
    """The number of separate solids."""
    em: float
    """The text's size, by which its finest detail goes, or 0 if that is unknown."""
    units: str | None = None
    shape: Shape | None = None
    """The outline that it was made from, for as long as it stays in that plane."""
    volumes: Sequence["Mesh"] = ()
    """Its coloured volumes, if they touch. They may be built when they are first read."""
    one_piece: MeshRecipe | None = None
    """If its colours stand a hair's breadth apart, how to build it without those gaps."""

    @classmethod
    def of_arrays(
        cls,
        vertices: ArrayLike,
        normals: ArrayLike,
        uvs: ArrayLike,
        faces: ArrayLike,
        *,
        roles: ArrayLike,
        material_ids: ArrayLike,
        materials: Sequence[Material],
        bodies: int,
        clusters: ArrayLike | None = None,
        em: float = 0,
        units: str | None = None,
        shape: Shape | None = None,
        volumes: Sequence["Mesh"] = (),
    ) -> "Mesh":
        """Return a mesh of copies of these arrays. Nothing is checked or mended."""
        corners = np.array(faces, np.uint32, order="C").reshape(-1, 3)
        if clusters is None:
            clusters = np.full(len(corners), -1)
        labels = Labels(
            np.array(roles, np.uint8),
            np.array(clusters, np.int32),
            np.array(material_ids, np.int32),
        )
        return cls(
            np.array(vertices, np.float32, order="C"),
            np.array(normals, np.float32, order="C"),
            np.array(uvs, np.float32, order="C"),
            corners,
            labeling=labels,
            materials=tuple(materials),
            bodies=bodies,
            em=em,
            units=units,
            shape=shape,
            volumes=volumes,
        )

    @classmethod
    def load(cls, path: FilePath) -> "Mesh":
        """Return the solid in an STL, OBJ, 3MF, GLB or PLY file, mended as a slicer would."""
        from glyphcast.mesh.repair import load_mesh

        return load_mesh(path)

    # Booleans

    def __add__(self, other: "Mesh") -> "Mesh":
        """Return the union, in which the other's colours take the overlap."""
        from glyphcast.mesh.volumes import added

        return added(self, self._operand(other, "+"))

    def __sub__(self, other: "Mesh") -> "Mesh":
        """Return what lies outside the other. The cut faces take this mesh's colours."""
        from glyphcast.mesh.volumes import trimmed

        return trimmed(self, self._operand(other, "-"), keep_inside=False)

    def __and__(self, other: "Mesh") -> "Mesh":
        """Return what lies inside both, in this mesh's colours."""
        from glyphcast.mesh.volumes import trimmed

        return trimmed(self, self._operand(other, "&"), keep_inside=True)

    def _operand(self, other: object, sign: str) -> "Mesh":
        if not isinstance(other, Mesh):
            raise MeshError(
                f"{sign} takes two meshes, not {repr(other)[:60]}. Make one with extrude()."
            )
        if self.units and other.units and self.units != other.units:
            raise MeshError(
                f"one mesh is in {self.units} and the other in {other.units}. Give both the same.",
                option="units",
            )
        for mesh in (self, other):
            mesh._require_solid("a boolean")
        return other

    def _require_solid(self, purpose: str) -> None:
        if self.is_open:
            raise MeshError(
                f"{purpose} needs a closed solid, and this mesh is open. Give it a depth and "
                "its back face, or mend it with Mesh.load."
            )

    # Placing

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        """Return the mesh moved along each axis."""
        return self.transformed(list(map(SIGNED_LENGTH.checked, "xyz", (x, y, z))))

    def rotated(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        """Return the mesh turned about the X axis, then Y, then Z, by degrees anticlockwise."""
        matrix = np.eye(4)
        for axis, degrees in enumerate(map(SIGNED_LENGTH.checked, "xyz", (x, y, z))):
            cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            if degrees % 90 == 0:  # Right angles are exact, so that faces that met still do.
                cosine, sine = round(cosine), round(sine)
            plane = [(axis + 1) % 3, (axis + 2) % 3]
            turn = np.eye(4)
            turn[np.ix_(plane, plane)] = [[cosine, -sine], [sine, cosine]]
            matrix = turn @ matrix
        return self.transformed(matrix)

    def scaled(self, factor: float) -> "Mesh":
        """Return the mesh scaled evenly about the origin."""
        factor = LENGTH.checked("factor", factor)
        return self.transformed(np.diag([factor, factor, factor, 1]))

    def fitted(
        self, width: float | None = None, height: float | None = None, depth: float | None = None
    ) -> "Mesh":
        """Return the mesh scaled evenly to that size along X, Y or Z, or to fit them all."""
        box = {"width": width, "height": height, "depth": depth}
        if all(length is None for length in box.values()):
            raise OptionError("fitted needs a width, a height or a depth.", option="width")
        factors = [
            LENGTH.checked(name, length) / size
            for (name, length), size in zip(box.items(), np.ptp(self.bounds, axis=0).tolist())
            if length is not None and size
        ]
        return self.scaled(min(factors, default=1))

    def transformed(self, matrix: ArrayLike) -> "Mesh":
        """Return the mesh under a 4x4 affine transform, or moved by (x, y, z)."""
        matrix = as_transform(matrix)
        moved = super().transformed(matrix)
        if moved is self:
            return self
        shrink = float(np.linalg.svd(matrix[:3, :2], compute_uv=False).min())
        step = _Transform(matrix)
        return replace(
            moved,
            em=self.em * shrink,
            shape=footprint.transformed(self.shape, matrix),
            volumes=changed_volumes(self.volumes, step),
            one_piece=changed(self.one_piece, step),
        )

    # Colours

    def painted(
        self,
        color: ColorLike,
        role: RoleLike | Iterable[RoleLike] | None = None,
        cluster: int | Iterable[int] | None = None,
    ) -> "Mesh":
        """Return the mesh with this colour on the faces of some roles and clusters, or on all."""
        paint = COLOR.checked("color", color)
        if role is None and cluster is None:
            shape = footprint.painted(self.shape, paint)
            materials = (material_of(paint),)
            return replace(self.in_one_piece(), materials=materials, shape=shape, volumes=())

        roles = tuple(Role) if role is None else _roles(role)
        chosen = np.isin(self.roles, roles)
        clusters = None
        if cluster is not None:
            clusters = tuple(cluster) if isinstance(cluster, Iterable) else (cluster,)
            chosen &= np.isin(self.clusters, clusters)
        palette = (*self.materials, material_of(paint))
        ids = np.where(chosen, len(self.materials), self.material_ids)
        shape = self.shape
        if Role.FRONT in roles:
            shape = footprint.painted(shape, paint) if cluster is None else None
        return replace(
            self.with_materials(ids, lambda face: palette[ids[face]]),
            shape=shape,
            volumes=changed_volumes(self.volumes, _Paint(paint, roles, clusters)),
        )

    def with_materials_by(self, what: str) -> "Mesh":
        """Return a copy in which each `role` or `cluster` has a named material, in its colour."""
        keys = self.roles if what == "role" else self.clusters
        old = self.material_ids

        def material(face: int) -> Material:
            name = Role(keys[face]).name.lower() if what == "role" else f"cluster_{keys[face]}"
            return self.materials[int(old[face])]._replace(name=name)

        return self.with_materials(keys.astype(np.intp) * len(self.materials) + old, material)

    def with_materials(self, keys: Ints, material: Callable[[int], Material]) -> "Mesh":
        """Return a copy in which faces of equal key share the material of any one of them."""
        faces, ids = distinct(keys)
        labels = Labels(self.roles, self.clusters, ids.astype(np.int32))
        materials = tuple(map(material, faces.tolist())) or self.materials
        return replace(self, labeling=labels, materials=materials)

    # Facts and pieces

    @property
    def volume(self) -> float:
        """How much it holds, in cubic units. An open mesh raises MeshError."""
        self._require_solid("a volume")
        a, b, c = (self.vertices.astype(np.float64) - self.bounds[0])[self.faces.T]
        return float((a * np.cross(b, c)).sum() / 6)

    def split(self) -> list["Mesh"]:
        """Return the separate bodies, from left to right. Colours that touch stay together."""
        from glyphcast.mesh.parts import bodies_of

        whole = self.in_one_piece()
        bodies = bodies_of(whole)
        if len(bodies) == 1:
            return [self]
        if self.is_open or not (self.one_piece or len(self.volumes) > 1):
            return bodies
        from glyphcast.mesh.volumes import shared_out

        return shared_out(self, bodies)

    def parts(self) -> list["Mesh"]:
        """Return a closed solid for each filament, whose colour is that of its first material."""
        return list(self._parts)

    @cached_property
    def _parts(self) -> list["Mesh"]:
        from glyphcast.mesh.parts import parts_by_body
        from glyphcast.mesh.volumes import by_filament

        self._require_solid("a part for a filament")
        if not len(self.faces):
            return []
        return by_filament(self.volumes) if len(self.volumes) else parts_by_body(self)

    def in_one_piece(self) -> "Mesh":
        """Return the mesh without the hair's breadth that parts touching letters of two colours."""
        return self._in_one_piece if self.one_piece else self

    @cached_property
    def _in_one_piece(self) -> "Mesh":
        assert self.one_piece
        return replace(self.one_piece.build(), units=self.units)

    # Output

    def save(
        self,
        path: FilePath,
        units: str | None = None,
        force: bool = False,
        slicer: Literal["prusa", "bambu"] | str = "prusa",
        *,
        laser: bool | None = None,
        centerline: bool = False,
        kerf: float = 0,
        compact: bool = False,
    ) -> list[Path]:
        """Write .stl, .obj, .glb, .3mf or .ply, or the outline as .svg or .dxf.

        The paths that were written come back. `force` replaces an .mtl that someone else wrote.
        `laser`, `centerline` and `kerf` are as for `Shape.save`. A stack gives a sheet a colour.
        `compact` makes a GLB as small as three.js and model-viewer can load.
        """
        from glyphcast.mesh.saving import save_mesh
        from glyphcast.shape.cutting import CutOptions

        cutting = CutOptions.among({"laser": laser, "centerline": centerline, "kerf": kerf})
        return save_mesh(self, path, units or self.units, force, slicer, cutting, compact)

    def for_file(self, suffix: str) -> "Mesh":
        """Return the mesh as a file with this suffix holds it, or raise if that cannot."""
        kind = FORMATS[suffix.lower()]
        mesh = self if kind.colored else self.in_one_piece()
        if kind.prints and len(mesh.faces):
            check_extent(float(np.abs(mesh.bounds[:, :2]).max()), mesh.em)
        if kind.filaments and mesh.is_open:
            if not np.ptp(mesh.bounds, axis=0).all():
                raise MeshError(FLAT_IN_3MF, option="depth")
            mesh._require_solid("a 3MF")
        return mesh

    def summary(self, suffix: str = "") -> str:
        """Return the facts that a command prints, such as "3 x 8 x 4 mm, 96 triangles, 1 body"."""
        kind = FORMATS.get(suffix.lower())
        if kind and kind.takes == "drawing" and self.shape is not None:
            return self.shape.summary(suffix)
        mesh = self.in_one_piece() if kind and not kind.colored else self
        unit = self.units or ("mm" if kind and kind.prints else "")
        return facts(mesh.bounds, unit, len(mesh.faces), mesh.bodies)

    def notes(self, suffix: str) -> list[str]:
        """Return a warning for each thing that a file with this suffix loses."""
        kind = FORMATS[suffix.lower()]
        notes = []
        if kind.colored and kind.takes != "nodes" and any(m.image for m in self.materials):
            notes.append("this format cannot hold a gradient or a texture. Save it as GLB or OBJ.")
        if kind.filaments and not self.is_open:
            notes += sharing_notes(self.parts())
            on_surface = {
                material.color.hex: None
                for part in self.parts()
                for material, _ in part.by_material()
                if material.color and material.color != part.materials[0].color
            }
            if on_surface:
                notes.append(
                    f"{', '.join(on_surface)} is only on the surface, so it stays a face colour "
                    "and gets no filament."
                )
        return notes

    def to_trimesh(self, weld: bool = True) -> Any:
        """Return a watertight `trimesh.Trimesh` with its colours.

        With `weld=False` it keeps its normals, and its UVs unless it has colours to keep.
        """
        import trimesh

        vertices, faces = self.welded() if weld else (self.vertices, self.faces)
        normals = None if weld else self.normals.copy()
        result = trimesh.Trimesh(vertices, faces, vertex_normals=normals, process=False)
        uvs = self.uvs * (1, -1) + (0, 1)
        if self.is_painted and len(faces):
            palette = [list((material.color or UNPAINTED).octets) for material in self.materials]
            colors = np.array(palette, np.uint8)[self.material_ids]
            result.visual = trimesh.visual.ColorVisuals(result, face_colors=colors)
        elif not weld:
            result.visual = trimesh.visual.TextureVisuals(uv=uvs)
        if not weld:
            result.vertex_attributes["uv"] = uvs
        return result

    def _viewed(self) -> "Mesh | None":
        return self if len(self.faces) else None

    def __repr__(self) -> str:
        return f"<Mesh: {self.summary()}>" if len(self.faces) else "<Mesh: empty>"


@dataclass(frozen=True, eq=False, repr=False)
class _Transform:
    matrix: Floats

    def __call__(self, mesh: Mesh) -> Mesh:
        return mesh.transformed(self.matrix)


@dataclass(frozen=True, eq=False, repr=False)
class _Paint:
    color: Color
    roles: tuple[Role, ...]
    clusters: tuple[int, ...] | None

    def __call__(self, mesh: Mesh) -> Mesh:
        return mesh.painted(self.color, self.roles, self.clusters)


def _roles(role: Any) -> tuple[Role, ...]:
    """Return one or several roles, each of which is given as a Role or by its name."""
    given = role if isinstance(role, Iterable) and not isinstance(role, str) else [role]
    names = (Role(each).name if each in range(len(Role)) else each for each in given)
    return tuple(Role[_ROLE.checked("role", name).upper()] for name in names)


def facts(bounds: Floats, unit: str, triangles: int, bodies: int) -> str:
    """Return a solid's size and counts in words."""
    size = " x ".join(
        np.format_float_positional(length, 4, fractional=False, trim="-")
        for length in bounds[1] - bounds[0]
    )
    counts = f"{triangles:,} triangles, {bodies:,} {'body' if bodies == 1 else 'bodies'}"
    return f"{size} {unit}".strip() + f", {counts}"


def check_extent(farthest: float, em: float) -> None:
    """Raise LimitError if float32 cannot hold the detail of a text so far from the origin."""
    if em and farthest > MAX_EXTENT * em:
        raise LimitError(
            f"the text reaches {farthest / em:,.0f} em from the origin, and past {MAX_EXTENT} em "
            "the float32 of a file for printing cannot hold a true solid. Save it as GLB, or "
            "split the text."
        )


def as_transform(value: Any) -> np.typing.NDArray[np.float64]:
    """Return a checked 4x4 matrix, given one or an offset."""
    try:
        matrix = np.array(value, np.float64)
    except (ValueError, TypeError):
        matrix = np.zeros(0)
    if matrix.shape == (3,):
        offset, matrix = matrix, np.eye(4)
        matrix[:3, 3] = offset
    affine = matrix.shape == (4, 4) and matrix[3].tolist() == [0, 0, 0, 1]
    if not (affine and np.isfinite(matrix).all() and np.linalg.det(matrix)):
        raise MeshError(
            "a transform is an offset (x, y, z), or a 4x4 matrix that flattens nothing, with "
            "the offset in its last column and 0, 0, 0, 1 in its last row."
        )
    return matrix
