"""Standing solids on a plate, as one solid, with no 3D boolean."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, distinct
from glyphcast.core.errors import GlyphcastError
from glyphcast.extrusion.extrude import extrude
from glyphcast.geometry.triangulate import delaunay
from glyphcast.io.records import Drawing
from glyphcast.io.surface import Labels, Material, Role, distinct_rows
from glyphcast.mesh.booleans import concatenated
from glyphcast.mesh.mesh import Mesh


def upper_half(mesh: Mesh, lift: float) -> Mesh:
    """The half of an extrusion above z = 0, raised, and open underneath."""
    kept = _only(mesh, mesh.vertices[:, 2][mesh.faces].max(1) > 0)
    kept.vertices[:, 2] = np.float32(lift) + kept.vertices[:, 2].clip(0)
    return kept


def slab(drawing: Drawing, thickness: float, material: Material) -> Mesh:
    """A plain extrusion that lies on z = 0."""
    mesh = extrude(drawing, depth=thickness)
    z = mesh.vertices[:, 2]
    z[:] = np.where(z > 0, thickness, 0)
    return replace(mesh, materials=(material,), trace=None)


def sunk(shell: Mesh, level: float, way: int) -> Mesh:
    """A shell that stood on z = 0, as a hollow that goes down (-1) or up (1) from this level.

    With a `way` of 0, just its flat top, laid at the level.
    """
    if not way:
        shell = _only(shell, shell.roles == Role.FRONT)
    vertices = shell.vertices.copy()
    vertices[:, 2] = np.float32(level) + way * vertices[:, 2]
    normals = shell.normals * np.array((-1, -1, -1 if way > 0 else 1), np.float32)
    faces = shell.faces[:, ::-1] if way > 0 else shell.faces
    return replace(shell, vertices=vertices, normals=normals, faces=faces)


def closed(shell: Mesh) -> Mesh:
    """A shell that stands on z = 0, with a floor."""
    return replace(_floored(shell, 0, True, shell.materials[:1], None), bodies=shell.bodies)


def by_material(shells: Sequence[Mesh]) -> list[Mesh]:
    """The same faces, as a shell for each material."""
    whole = concatenated(shells)
    return [
        replace(_only(whole, whole.material_ids == nth), materials=(material,))
        for nth, material in enumerate(whole.materials)
        if (whole.material_ids == nth).any()
    ]


def standing(
    plate: Mesh,
    shells: Sequence[Mesh],
    materials: tuple[Material, ...] | None = None,
    material_at: Callable[[Floats], Ints] | None = None,
    underneath: bool = False,
) -> Mesh:
    """The plate with the shells on its flat front, inside its edge and apart from each other.

    A shell is open along rings that lie in that plane. The front is triangulated again between
    those rings and its own edge, so every face meets another. `material_at` colours it, by (n, 2)
    points. With `underneath`, it is the face on z = 0 instead.
    """
    level = 0.0 if underneath else float(plate.bounds[1, 2])
    face = (plate.vertices[:, 2] == level)[plate.faces].all(1)
    whole = concatenated([_only(plate, ~face), *shells])
    solid = _floored(whole, level, underneath, materials or plate.materials[:1], material_at)
    return replace(solid, bodies=plate.bodies)


def _floored(
    whole: Mesh,
    level: float,
    underneath: bool,
    materials: tuple[Material, ...],
    material_at: Callable[[Floats], Ints] | None,
) -> Mesh:
    """The mesh, with the openings that it has at this level filled."""
    at = (whole.vertices[:, 2] == level).nonzero()[0]
    first, rank = distinct_rows(whole.vertices[at])
    number = np.full(len(whole.vertices), -1)
    number[at] = rank
    corners = number[whole.faces]
    tails, heads = corners.ravel(), corners[:, (1, 2, 0)].ravel()
    tails, heads = (ends[(tails >= 0) & (heads >= 0)] for ends in (tails, heads))
    edges, backs = tails * len(first) + heads, np.sort(heads * len(first) + tails)
    loose = backs.take(backs.searchsorted(edges), mode="clip") != edges
    ends = np.column_stack((tails[loose], heads[loose])).ravel()
    used, rings = distinct(ends)
    points = whole.vertices[at[first[ends[used]]]]
    faces = delaunay(points[:, :2].astype(np.float64), rings.reshape(-1, 2))
    if not len(faces):
        raise GlyphcastError("the parts on this plate overlap. Give them more room.")

    ids = np.zeros(len(faces), np.intp)
    if material_at:
        ids = material_at(points[faces][..., :2].mean(1, dtype=np.float64))
    floor = facing_up(points, faces, whole.bounds, materials, ids)
    if underneath:
        labels = partial(
            Labels, np.full_like(floor.roles, Role.BACK), floor.clusters, floor.material_ids
        )
        floor = replace(floor, faces=floor.faces[:, ::-1], normals=-floor.normals, label=labels)
    return concatenated([whole, floor])


def facing_up(
    points: Singles, faces: Ints, box: Floats, materials: tuple[Material, ...], ids: Ints
) -> Mesh:
    """Front faces with upright normals, and UVs across the box."""
    uvs = (points[:, :2] - (box[0, 0], box[1, 1])) / ((box[1, :2] - box[0, :2]) * (1, -1))
    roles, clusters = np.full(len(faces), Role.FRONT, np.uint8), np.full(len(faces), -1, np.int32)
    return Mesh(
        points,
        np.tile(np.array([0, 0, 1], np.float32), (len(points), 1)),
        uvs.astype(np.float32),
        faces.astype(np.uint32),
        label=partial(Labels, roles, clusters, ids.astype(np.int32)),
        materials=materials,
        bodies=0,
        em=0,
    )


def _labels_of(mesh: Mesh, keep: Bools) -> Labels:
    return Labels(mesh.roles[keep], mesh.clusters[keep], mesh.material_ids[keep])


def _only(mesh: Mesh, keep: Bools) -> Mesh:
    faces = mesh.faces[keep]
    used = np.zeros(len(mesh.vertices), bool)
    used[faces] = True
    return replace(
        mesh,
        vertices=mesh.vertices[used],
        normals=mesh.normals[used],
        uvs=mesh.uvs[used],
        faces=(used.cumsum(dtype=np.uint32) - np.uint32(1))[faces],
        label=partial(_labels_of, mesh, keep),
        trace=None,
        uncolored=None,
    )
