"""Finding the bodies that a surface repeats, such as the letters of a paragraph, to store once."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, components
from glyphcast.io.surface import Labels, Surface

# Each copy costs a viewer a draw call, so a surface stays whole unless that saves about 40 kB.
_LEAST_SAVED = 20_000  # faces


class Repeat(NamedTuple):
    """A part of a surface, and the places at which the surface has it."""

    surface: Surface
    offsets: list[Floats]  # Each is (3,). The first is zero.


class _Original(NamedTuple):
    """The first body of its kind."""

    faces: Ints
    points: Floats
    offsets: list[Floats]


def repeats_in(surface: Surface, tolerance: float) -> list[Repeat]:
    """Return parts whose copies make up the surface, or none if it is better left whole.

    No point of a copy lies farther than `tolerance`, along any axis, from the one it stands for.
    """
    is_textured = any(material.image or material.grain for material in surface.materials)
    if is_textured or len(surface.faces) < _LEAST_SAVED:  # A texture differs from copy to copy.
        return []
    originals = _originals(surface, tolerance)
    stored = sum(len(original.faces) for original in originals)
    if len(surface.faces) - stored < max(_LEAST_SAVED, stored):
        return []

    repeats = [Repeat(_part(surface, it.faces), it.offsets) for it in originals if it.offsets[1:]]
    single = [it.faces for it in originals if not it.offsets[1:]]
    if single:
        repeats.append(Repeat(_part(surface, np.concatenate(single)), [np.zeros(3)]))
    return repeats


def _originals(surface: Surface, tolerance: float) -> list[_Original]:
    """Return each distinct body. Copies have the same triangles in the same order."""
    material_ids = surface.material_ids
    latest: dict[tuple[bytes, ...], _Original] = {}
    originals = []
    for faces in _bodies(surface):
        used, corners = np.unique(surface.faces[faces], return_inverse=True)
        points = surface.vertices[used].astype(np.float64)
        likeness = corners, surface.normals[used], material_ids[faces]
        key = tuple(array.tobytes() for array in likeness)
        original = latest.get(key)
        if original:
            moves = points - original.points
            if np.ptp(moves, axis=0).max() <= tolerance:
                original.offsets.append(moves[0])
                continue
        latest[key] = _Original(faces, points, [np.zeros(3)])
        originals.append(latest[key])
    return originals


def _bodies(surface: Surface) -> list[Ints]:
    """Return the faces of each connected body."""
    points, corners = surface.welded()
    faces = corners.astype(np.intp)
    body_of_point = components(len(points), faces[:, :2].ravel(), faces[:, 1:].ravel())
    body_of_face = body_of_point[faces[:, 0]]
    order = body_of_face.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(body_of_face[order])) + 1)


def _part(surface: Surface, faces: Ints) -> Surface:
    """Return some of the faces, with only the vertices that they use."""
    used, corners = np.unique(surface.faces[faces], return_inverse=True)
    return replace(
        surface,
        vertices=surface.vertices[used],
        normals=surface.normals[used],
        uvs=surface.uvs[used],
        faces=corners.reshape(-1, 3).astype(np.uint32),
        labeling=Labels(surface.roles[faces], surface.clusters[faces], surface.material_ids[faces]),
    )
