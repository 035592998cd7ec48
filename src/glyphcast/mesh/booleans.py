"""The surface of a union, a difference or an intersection. `volumes.py` colours the inside."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64, OpType

from glyphcast.core.arrays import Floats, Ints, Singles, components, distinct, starts_of
from glyphcast.core.errors import MeshError
from glyphcast.core.material import PLAIN, Material, Role
from glyphcast.io.surface import Labels, distinct_rows
from glyphcast.mesh.edges import measured_shells
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.slivers import rounded


def as_mesh(other: Any) -> Mesh:
    """Return a piece's mesh, or a flat-shaded Mesh of anything with `vertices` and `faces`."""
    if isinstance(other, Mesh):
        return other
    if callable(getattr(other, "mesh", None)):
        return as_mesh(other.mesh())
    vertices, faces = triangles_of(other)
    singles = vertices.astype(np.float32)
    first, rank = distinct_rows(singles)
    corners = rank[faces]
    roots = components(len(first), corners[:, 1:].ravel(), corners[:, 0].repeat(2))
    return flat_shaded(singles, faces, bodies=len(distinct(roots[corners[:, 0]])[0]))


def triangles_of(other: Any) -> tuple[Floats, Ints]:
    """Return the vertices and faces of a Mesh, a Trimesh or the like, once they are checked."""
    complaint = "give a Mesh, or an object with (n, 3) vertices and (m, 3) faces."
    try:
        vertices = np.array(other.vertices, np.float64).reshape(len(other.vertices), 3)
        faces = np.array(other.faces, np.intp).reshape(len(other.faces), 3)
    except (AttributeError, ValueError, TypeError):
        raise MeshError(complaint) from None
    if len(faces) and not 0 <= faces.min() <= faces.max() < len(vertices):
        raise MeshError(complaint)
    if not np.isfinite(vertices).all():
        raise MeshError("a mesh has a coordinate that is not a finite number. Remove it.")
    return vertices, faces


def flat_shaded(vertices: Singles, faces: Ints, bodies: int) -> Mesh:
    """Return a Mesh in which each face has three vertices of its own, with its normal."""
    corners = vertices[faces]
    a, b, c = corners.transpose(1, 0, 2).astype(np.float64)
    normals = np.cross(b - a, c - a)
    normals[~normals.any(1)] = 0, 0, 1
    normals /= np.linalg.norm(normals, axis=1)[:, None]
    count = len(faces)
    labels = np.full(count, Role.WALL, np.uint8), np.full(count, -1, np.int32)
    return Mesh(
        corners.reshape(-1, 3),
        normals.astype(np.float32).repeat(3, 0),
        np.zeros((3 * count, 2), np.float32),
        np.arange(3 * count, dtype=np.uint32).reshape(-1, 3),
        labeling=Labels(*labels, np.zeros(count, np.int32)),
        materials=(Material("mesh"),),
        bodies=bodies,
        em=0,
    )


def concatenated(meshes: Sequence[Mesh]) -> Mesh:
    """Return the faces of all the meshes as one mesh, with nothing fused."""
    if len(meshes) == 1:
        return meshes[0]

    def stacked(arrays: Any, dtype: type, *shape: int) -> Any:
        return np.concatenate([np.empty((0, *shape), dtype), *arrays], dtype=dtype)

    materials = list(dict.fromkeys(m for mesh in meshes for m in mesh.materials))
    numbers = {material: nth for nth, material in enumerate(materials)}
    ids = (np.take([numbers[m] for m in mesh.materials], mesh.material_ids) for mesh in meshes)
    firsts = starts_of(np.array([len(mesh.vertices) for mesh in meshes], np.intp)).tolist()
    return Mesh(
        stacked((mesh.vertices for mesh in meshes), np.float32, 3),
        stacked((mesh.normals for mesh in meshes), np.float32, 3),
        stacked((mesh.uvs for mesh in meshes), np.float32, 2),
        stacked((mesh.faces + first for mesh, first in zip(meshes, firsts)), np.uint32, 3),
        labeling=Labels(
            stacked((mesh.roles for mesh in meshes), np.uint8),
            stacked((mesh.clusters for mesh in meshes), np.int32),
            stacked(ids, np.int32),
        ),
        materials=tuple(materials) or PLAIN,
        bodies=sum(mesh.bodies for mesh in meshes),
        em=min((mesh.em for mesh in meshes if mesh.em), default=0),
        units=next((mesh.units for mesh in meshes if mesh.units), None),
    )


def combined(meshes: list[Mesh], subtract: bool = False, first: Manifold | None = None) -> Mesh:
    """Return the union of solids, or the first less the others."""
    return boolean(meshes, OpType.Subtract if subtract else OpType.Add, first)


def boolean(meshes: Sequence[Mesh], operation: OpType, first: Manifold | None = None) -> Mesh:
    """Return the result of a boolean, in which each face keeps its material.

    `first` is `as_manifold` of the first mesh, if the caller has made it already.
    """
    whole = concatenated(meshes)
    firsts = starts_of(np.array([len(mesh.faces) for mesh in meshes])).tolist()
    operands = [as_manifold(meshes[0]) if first is None else first]
    operands += map(as_manifold, meshes[1:], firsts[1:])
    if operation == OpType.Add:
        operands.reverse()  # Of two faces in one plane, Manifold keeps the first operand's.
    solid = Manifold.batch_boolean(operands, operation)
    sound = rounded(solid)
    if sound is None:
        raise MeshError("two solids meet only along an edge or at a point. Move one a little.")
    table, faces, source = sound
    if not len(faces):
        return replace(concatenated([]), units=whole.units)
    lengths = np.linalg.norm(table[:, 3:6], axis=1)[:, None]
    normals = np.where(lengths > 0, table[:, 3:6], 1) / np.where(lengths > 0, lengths, 3**0.5)
    if operation == OpType.Subtract:  # the faces of what was taken away now look the other way
        normals[faces[source >= firsts[1]]] *= -1
    return Mesh(
        table[:, :3].copy(),
        normals.astype(np.float32),
        table[:, 6:].copy(),
        faces.astype(np.uint32),
        labeling=Labels(whole.roles[source], whole.clusters[source], whole.material_ids[source]),
        materials=whole.materials,
        bodies=body_count(table[:, :3], faces),
        em=whole.em,
        units=whole.units,
    )


def body_count(vertices: Singles, faces: Ints) -> int:
    """Return how many separate solids closed faces make. A cavity is none."""
    first, rank = distinct_rows(vertices)
    volumes = measured_shells(vertices[first].astype(np.float64), rank[faces])[1]
    return int((volumes > 0).sum())


def as_manifold(mesh: Mesh, first_face: int = 0) -> Manifold:
    """Return a closed mesh as a Manifold, whose faces are numbered from `first_face`."""
    first, rank = distinct_rows(mesh.vertices)
    repeats = (first[rank] != np.arange(len(rank))).nonzero()[0]
    triangles = Mesh64(
        np.concatenate((mesh.vertices, mesh.normals, mesh.uvs), 1, dtype=np.float64),
        mesh.faces.astype(np.uint64),
        merge_from_vert=repeats.astype(np.uint64),
        merge_to_vert=first[rank[repeats]].astype(np.uint64),
        face_id=np.arange(first_face, first_face + len(mesh.faces), dtype=np.uint64),
    )
    try:
        return Manifold(triangles)
    except ManifoldError:
        a, b = rank[mesh.faces].ravel(), np.roll(rank[mesh.faces], 1, 1).ravel()
        loose = int((~np.isin(a * len(first) + b, b * len(first) + a)).sum())
        raise MeshError(
            f"a mesh is open ({loose:,} of its edges have a face on one side only), so nothing can "
            "be fused with it. Give it a depth and its back face, or repair it first in a slicer "
            "or a modelling program."
        ) from None
