"""Making one true solid of a model: what a slicer would print of it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh64, OpType

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.errors import MeshError
from glyphcast.io.read_model import model_of, read_model
from glyphcast.io.surface import Labels
from glyphcast.io.volumes import Model, ModelObject, Volume
from glyphcast.mesh.booleans import body_count, concatenated, flat_shaded, triangles_of
from glyphcast.mesh.deferred import LazyVolumes
from glyphcast.mesh.edges import measured_shells
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.slivers import rounded
from glyphcast.mesh.stitch import Stitched, stitched
from glyphcast.mesh.volumes import without_overlaps

_LARGEST_HOLE = 0.1  # of the model's area; filling a larger one would be a guess at its shape
_THINNEST_SHELL = 2**-22  # of the farthest coordinate, which is what float32 can tell apart
_HAIR = 2**-15  # of the farthest coordinate: a micron on a mug
_SAMPLES = 200  # vertices by which a shell is found to lie inside another


class _UnmendableError(Exception):
    """What is wrong with a model, as a sentence that lacks only its subject."""


class _EmptyError(MeshError):
    """A model that holds no space."""


def load_mesh(path: str | os.PathLike[str]) -> Mesh:
    """Return the true solid that a slicer would print from an STL, OBJ, 3MF, GLB or PLY file.

    Its `units` are those of the file, if that has any. `MeshError` says why a file cannot be read
    or mended.
    """
    model, label = read_model(path), repr(os.fspath(path))
    parts = [volume for found in model.objects for volume in found.volumes if not volume.negative]
    try:
        mesh = _mended(model, label)
    except MeshError:
        if len(parts) < 2:
            raise
        mesh = _mended(_with_parts_overlapping(model, parts[0]), label)
    used = {number for part in parts for number in np.unique(part.material_ids).tolist()}
    if len(parts) > 1 and len(used) > 1:
        return replace(mesh, volumes=_FileVolumes(model, label))
    return mesh


def _with_parts_overlapping(model: Model, first: Volume) -> Model:
    """Return the model with each part but the first grown by a hair's breadth.

    Parts that meet along a curved face were rounded apart when they were saved. Between them lie
    cracks too thin for float32, which this closes.
    """

    def grown(volume: Volume) -> Volume:
        if volume is first or volume.negative:
            return volume
        surface = stitched(volume.vertices, volume.faces, volume.material_ids)
        normals = _vertex_normals(surface.vertices, surface.faces)
        vertices = surface.vertices + normals * (_HAIR * np.abs(surface.vertices).max())
        return volume._replace(
            vertices=vertices, faces=surface.faces, material_ids=surface.material_ids
        )

    objects = [found._replace(volumes=list(map(grown, found.volumes))) for found in model.objects]
    return model._replace(objects=objects)


def _vertex_normals(vertices: Floats, faces: Ints) -> Floats:
    """Return each vertex's unit normal, in which its faces count by their angles there."""
    corners = vertices[faces]
    ahead, behind = np.roll(corners, -1, 1) - corners, np.roll(corners, 1, 1) - corners
    across = np.cross(ahead, behind)
    sines = np.linalg.norm(across, axis=2, keepdims=True).clip(1e-300)
    angles = np.arctan2(sines, (ahead * behind).sum(2, keepdims=True))
    normals = np.zeros_like(vertices)
    np.add.at(normals, faces, across / sines * angles)
    unit: Floats = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)
    return unit


@dataclass(frozen=True, eq=False)
class _FileVolumes(LazyVolumes):
    """The coloured parts of a file, each mended alone. As in a slicer, the later takes overlaps."""

    model: Model
    label: str

    def build(self) -> list[Mesh]:
        parts = []
        for volumes, transform in self.model.objects:
            cutters = [volume for volume in volumes if volume.negative]
            for volume in volumes:
                if volume.negative:
                    continue
                alone = ModelObject([volume, *cutters], transform)
                with suppress(_EmptyError):  # It adds nothing to the whole either.
                    parts.append(_mended(self.model._replace(objects=[alone]), self.label))
        return without_overlaps(parts)


def load_surface(path: str | os.PathLike[str]) -> Mesh:
    """Return the triangles of a file's parts as they are, to look at. They may be no solid."""
    model = read_model(path)
    parts = []
    for volumes, transform in model.objects:
        for volume in volumes:
            if not volume.negative:
                moved = volume.vertices @ transform[:3, :3].T + transform[:3, 3]
                parts.append(flat_shaded(moved.astype(np.float32), volume.faces, bodies=1))
    return replace(concatenated(parts), units=model.units)


def solid_mesh(source: Any) -> Mesh:
    """Return a Mesh, or anything else with `vertices` and `faces`, mended as a file would be."""
    model = model_of(*triangles_of(source))
    if not len(source.faces):
        raise MeshError("the model has no faces. Give a solid.")
    if not isinstance(source, Mesh):
        return _mended(model, "the model")
    volume = model.objects[0].volumes[0]._replace(material_ids=source.material_ids.astype(np.intp))
    mesh = _mended(Model([ModelObject([volume])], source.materials, source.units), "the model")
    # A Mesh that needed nothing keeps its shading, its UVs and its labels.
    is_unchanged = (
        len(mesh.faces) == len(source.faces)
        and mesh.bodies == source.bodies
        and not source.is_open
        and np.isclose(mesh.volume, source.volume, rtol=1e-9, atol=0)
    )
    return source if is_unchanged else replace(mesh, volumes=source.volumes)


def _mended(model: Model, label: str) -> Mesh:
    builder = _Builder()
    try:
        solid = _union([builder.object_solid(found) for found in model.objects])
        if solid.is_empty():
            problem = (
                "is cut away whole by its negative volumes. Move or remove them."
                if builder.has_parts
                else "encloses no space: it is a surface with no thickness. Give it a thickness."
            )
            raise _EmptyError(f"{label} {problem}")
        sound = rounded(solid, gently=not builder.has_cuts and len(model.objects) == 1)
        if sound is None or not len(sound[1]):  # Rounding may leave no face at all.
            raise _UnmendableError(
                "has parts so thin that its faces fall on each other. Thicken or remove them."
            )
    except _UnmendableError as error:
        raise MeshError(f"{label} {error}") from None
    table, faces, sources = sound
    mesh = flat_shaded(table, faces, bodies=body_count(table, faces))
    ids_in_file = np.concatenate(builder.material_ids)[sources]
    first, material_ids = distinct(ids_in_file)
    materials = [model.materials[number] for number in ids_in_file[first].tolist()]
    labels = Labels(mesh.roles, mesh.clusters, material_ids.astype(np.int32))
    return replace(mesh, labeling=labels, materials=tuple(materials), units=model.units)


@dataclass
class _Shell:
    """One closed surface. Its faces look outward, whichever way they did in the file."""

    solid: Manifold
    vertices: Floats
    is_inside_out: bool
    cavities: list[Manifold] = field(default_factory=list)

    @cached_property
    def bounds(self) -> Floats:
        return np.array([self.vertices.min(0), self.vertices.max(0)])

    def contains(self, other: "_Shell") -> bool:
        points = other.vertices[:: len(other.vertices) // _SAMPLES + 1]
        # A cavity may touch the outside, so each point is drawn in a little.
        points = points + (other.bounds.mean(0) - points) * 1e-4
        return all(self.solid.winding_number(points))


class _Builder:
    """Builds solids whose faces are numbered in one series, so that their materials are known."""

    def __init__(self) -> None:
        self.material_ids: list[Ints] = []
        self.has_parts = False
        self.has_cuts = False  # has a boolean been used, which may leave slivers?
        self._face_count = 0

    def object_solid(self, found: ModelObject) -> Manifold:
        parts = [self._volume_solid(volume) for volume in found.volumes if not volume.negative]
        cutters = [self._volume_solid(volume) for volume in found.volumes if volume.negative]
        self.has_parts |= not all(part.is_empty() for part in parts)
        self.has_cuts |= len(found.volumes) > 1
        solid = Manifold.batch_boolean([_union(parts), *cutters], OpType.Subtract)
        return solid.transform(found.transform[:3])

    def _volume_solid(self, volume: Volume) -> Manifold:
        surface = stitched(volume.vertices, volume.faces, volume.material_ids)
        shells = self._shells(surface) if len(surface.faces) else []
        self.has_cuts |= len(shells) > 1
        bodies = [
            Manifold.batch_boolean([shell.solid, *shell.cavities], OpType.Subtract)
            for shell in _nested(shells)
        ]
        return _union(bodies)

    def _shells(self, surface: Stitched) -> list[_Shell]:
        """Return the shells that enclose some space, the largest first."""
        vertices, faces = surface.vertices, surface.faces
        shell_of, volumes, areas = measured_shells(vertices, faces)
        thinnest = _THINNEST_SHELL * float(np.abs(vertices).max())
        has_volume = np.abs(volumes) > thinnest * np.bincount(shell_of, areas) / 2
        _refuse_large_holes(surface, areas * has_volume[shell_of])

        members = np.split(shell_of.argsort(kind="stable"), np.bincount(shell_of).cumsum()[:-1])
        renumbered = np.zeros(len(vertices), np.uint64)
        shells = []
        for number in np.argsort(-np.abs(volumes), kind="stable").tolist():
            if not has_volume[number]:
                continue
            corners = faces[members[number]].ravel()
            used = corners[distinct(corners)[0]]
            renumbered[used] = np.arange(len(used))
            own_faces = renumbered[corners].reshape(-1, 3)
            is_inside_out = bool(volumes[number] < 0)
            triangles = Mesh64(
                vertices[used],
                own_faces[:, ::-1].copy() if is_inside_out else own_faces,
                face_id=(members[number] + self._face_count).astype(np.uint64),
            )
            shells.append(_Shell(Manifold(triangles), vertices[used], is_inside_out))
        self.material_ids.append(surface.material_ids)
        self._face_count += len(faces)
        return shells


def _refuse_large_holes(surface: Stitched, areas: Floats) -> None:
    """Raise if a hole that was filled is more than one missing face, and is not small."""
    filling = surface.holes >= 0
    if not filling.any():
        return
    hole_areas = np.bincount(surface.holes[filling], areas[filling])
    hole_areas[np.bincount(surface.holes[filling]) == 1] = 0
    if hole_areas.max() <= _LARGEST_HOLE * areas.sum():
        return
    rim = surface.vertices[surface.faces[surface.holes == hole_areas.argmax()].ravel()]
    middle = ",".join(f"{value:.4g}" for value in (rim.min(0) + rim.max(0)) / 2)
    raise _UnmendableError(
        f"is open: its surface has a hole {np.ptp(rim, axis=0).max():.3g} wide at {middle}, which "
        "is too large to fill. Close it, or give the surface a thickness, in a modelling program."
    )


def _nested(shells: list[_Shell]) -> list[_Shell]:
    """Return the shells that are solid, each with its cavities. They are given largest first.

    A cavity is a shell inside another that is turned the other way. Any other shell is solid, so
    a model that is inside out as a whole keeps its cavities.
    """
    if len({shell.is_inside_out for shell in shells}) < 2:
        return shells
    lows, highs = np.array([shell.bounds for shell in shells]).transpose(1, 0, 2)
    is_solid = np.ones(len(shells), bool)
    for number, shell in enumerate(shells):
        fits = (lows[:number] <= lows[number]) & (highs[:number] >= highs[number])
        around = (shells[other] for other in np.flatnonzero(fits.all(1) & is_solid[:number])[::-1])
        parent = next((other for other in around if other.contains(shell)), None)
        if parent and parent.is_inside_out != shell.is_inside_out:
            parent.cavities.append(shell.solid)
            is_solid[number] = False
    return [shell for shell, solid in zip(shells, is_solid) if solid]


def _union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)
