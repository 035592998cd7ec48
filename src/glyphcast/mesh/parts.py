"""The separate bodies of a mesh, and its solids by filament."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints, distinct
from glyphcast.core.color import Color
from glyphcast.core.material import Material, Role
from glyphcast.io.surface import Labels, distinct_rows
from glyphcast.mesh.edges import area_vectors, measured_shells
from glyphcast.mesh.mesh import Mesh

_BEVEL_WEIGHT = 1e-6  # A bevel's colour decides a body's filament only if it has no other.


def bodies_of(mesh: Mesh) -> list[Mesh]:
    """Return each separate solid with its cavities, from left to right."""
    if not len(mesh.faces):
        return []
    bodies = [faces_of(mesh, faces, bodies=1) for faces in _grouped(_body_ids(mesh))]
    return sorted(bodies, key=lambda body: body.bounds[0].tolist())


def parts_by_body(mesh: Mesh) -> list[Mesh]:
    """Return a solid for each filament, given that no body has two filaments.

    A body takes the colour that covers most of it. That material comes first in its part.
    """
    colors = [material.color for material in mesh.materials]
    if len(set(colors)) == 1:
        return [mesh]
    body_ids = _body_ids(mesh)
    areas = np.linalg.norm(area_vectors(mesh.vertices.astype(np.float64), _faces(mesh)), axis=1)
    areas[mesh.roles == Role.BEVEL] *= _BEVEL_WEIGHT
    color_ids = np.array([colors.index(color) for color in colors])[mesh.material_ids]
    cover = np.zeros((body_ids.max() + 1, len(colors)))
    np.add.at(cover, (body_ids, color_ids), areas)
    filaments = cover.argmax(axis=1)

    parts = []
    for faces in _grouped(filaments[body_ids]):
        filament = filaments[body_ids[faces[0]]]
        part = faces_of(mesh, faces, bodies=int((filaments == filament).sum()))
        parts.append(led_by(part, colors[filament]))
    return parts


def led_by(mesh: Mesh, color: Color | None) -> Mesh:
    """Return the mesh with a material of this colour first, which names its filament."""
    colors = [material.color for material in mesh.materials]
    if colors[0] == color:
        return mesh
    leader = mesh.materials[colors.index(color)] if color in colors else Material(color=color)
    materials = tuple(dict.fromkeys((leader, *mesh.materials)))
    numbers = np.array([materials.index(material) for material in mesh.materials], np.int32)
    labels = Labels(mesh.roles, mesh.clusters, numbers[mesh.material_ids])
    return replace(mesh, labeling=labels, materials=materials)


def faces_of(mesh: Mesh, chosen: Ints, bodies: int) -> Mesh:
    """Return the chosen faces as a mesh, with only the vertices and materials that they use."""
    used, renumbered = _in_use(mesh.faces.take(chosen, axis=0).ravel())
    used_ids, material_ids = _in_use(mesh.material_ids[chosen])
    return Mesh.of_arrays(
        mesh.vertices.take(used, axis=0),
        mesh.normals.take(used, axis=0),
        mesh.uvs.take(used, axis=0),
        renumbered.reshape(-1, 3),
        roles=mesh.roles[chosen],
        clusters=mesh.clusters[chosen],
        material_ids=material_ids,
        materials=[mesh.materials[number] for number in used_ids],
        bodies=bodies,
        em=mesh.em,
        units=mesh.units,
    )


def _in_use(indices: NDArray[Any]) -> tuple[Ints, Ints]:
    """Return the distinct indices, lowest first, and the rank of each index among them."""
    lowest = int(indices.min()) if len(indices) else 0
    offsets = indices.astype(np.intp) - lowest
    is_used = np.bincount(offsets) > 0
    return is_used.nonzero()[0] + lowest, (is_used.cumsum() - 1)[offsets]


def _faces(mesh: Mesh) -> Ints:
    return mesh.faces.astype(np.intp)


def _grouped(keys: Ints) -> Sequence[Ints]:
    """Return the indices of each distinct key, by rising key."""
    order = keys.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)


def _body_ids(mesh: Mesh) -> Ints:
    """Return the number of each face's body. A cavity belongs to the least body round it."""
    first, rank = distinct_rows(mesh.vertices)
    points, faces = mesh.vertices[first].astype(np.float64), rank[mesh.faces]
    shell_of, volumes, _ = measured_shells(points, faces)
    cavities = np.flatnonzero(volumes < 0)
    if not len(cavities) or mesh.is_open:
        return shell_of
    shells = [points[faces[members]] for members in _grouped(shell_of)]
    lows = np.array([shell.min(axis=(0, 1)) for shell in shells])
    highs = np.array([shell.max(axis=(0, 1)) for shell in shells])
    owners = np.arange(len(shells))
    for cavity in cavities.tolist():
        fits = ((lows <= lows[cavity]) & (highs >= highs[cavity])).all(axis=1) & (volumes > 0)
        candidates = sorted(np.flatnonzero(fits).tolist(), key=volumes.__getitem__)
        probe = shells[cavity][0].mean(axis=0)
        for candidate in candidates:
            if candidate == candidates[-1] or _encloses(shells[candidate], probe):
                owners[cavity] = candidate
                break
    return distinct(owners[shell_of])[1]


def _encloses(triangles: np.typing.NDArray[np.float64], point: np.typing.ArrayLike) -> bool:
    """Return whether closed triangles surround a point, by the solid angle that they fill."""
    rays = triangles - np.asarray(point)
    a, b, c = (rays / np.linalg.norm(rays, axis=2, keepdims=True)).transpose(1, 0, 2)
    half_angles = np.arctan2((a * np.cross(b, c)).sum(1), 1 + (a * b + b * c + c * a).sum(1))
    return bool(half_angles.sum() > np.pi)
