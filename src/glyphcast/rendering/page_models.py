"""The models of a page's kit: few, small, and in every colour that a letter may take."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Singles, distinct
from glyphcast.core.material import Material
from glyphcast.io.surface import Labels
from glyphcast.mesh.edges import area_vectors
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.parts import bodies_of
from glyphcast.mesh.scene import Scene

_THROUGH_EVERY_LETTER = 0.2  # ems above the baseline, where no accent lies
_SAME_SIZE = 0.004  # ems
_SAME_AREA = 0.015  # as a share
# Numbers whose last bits are zero compress well. These steps are far below what shows.
_POSITION_STEP = 2.0**-11  # ems
_NORMAL_STEP = 2.0**-7
_UV_STEP = 2.0**-11


class Piece(NamedTuple):
    """A model, and how far it is moved to be part of one character."""

    model: int
    x: float = 0.0
    y: float = 0.0


def shared(meshes: Mapping[str, Mesh]) -> tuple[list[Mesh], dict[str, list[Piece]]]:
    """Return models, and the pieces of each character. So ë is the model of e, and two of a dot."""
    spellings = {char: unicodedata.normalize("NFD", char) for char in meshes}
    bases = {spelling[0] for spelling in spellings.values() if len(spelling) > 1}
    models: list[Mesh] = []
    models_by_name: dict[str, list[int]] = {}  # by the letter or the accents that they draw

    def piece_for(body: Mesh, spelling: str) -> Piece:
        letter, accents = spelling[0], spelling[1:]
        bottom, top = body.bounds[:, 1] / body.em
        is_letter = bottom < _THROUGH_EVERY_LETTER < top
        namesakes = models_by_name.setdefault(letter if is_letter else accents or letter, [])
        for model in namesakes:
            if _are_alike(body, models[model]):
                return Piece(model, *(body.bounds[0, :2] - models[model].bounds[0, :2]).tolist())
        namesakes.append(len(models))
        models.append(body)
        return Piece(len(models) - 1)

    pieces = {}
    for char in sorted(meshes, key=lambda char: len(spellings[char])):
        spelling = spellings[char]
        bodies = bodies_of(meshes[char]) if spelling[0] in bases else [meshes[char]]
        pieces[char] = [piece_for(body, spelling) for body in bodies]
    return models, pieces


def _are_alike(one: Mesh, other: Mesh) -> bool:
    """Return whether two bodies have the same size, area and centroid."""
    tolerance = _SAME_SIZE * one.em
    if np.abs(np.ptp(one.bounds, axis=0) - np.ptp(other.bounds, axis=0)).max() > tolerance:
        return False
    (area, middle), (other_area, other_middle) = _surface_of(one), _surface_of(other)
    has_same_area = abs(area - other_area) <= _SAME_AREA * area
    return has_same_area and bool(np.abs(middle - other_middle).max() <= tolerance)


def _surface_of(mesh: Mesh) -> tuple[float, Floats]:
    """Return a measure of a mesh's area, and its centroid as seen from the corner of its box."""
    points, faces = mesh.vertices - mesh.bounds[0], mesh.faces.astype(np.intp)
    areas = np.linalg.norm(area_vectors(points, faces), axis=1)
    return float(areas.sum()), np.average(points[faces].mean(1), axis=0, weights=areas)


def in_palette(
    models: Sequence[Mesh], finish: MaterialOptions, palette: Sequence[Material]
) -> list[Mesh]:
    """Return the finished models. Each has its materials once for each entry of the palette.

    Its faces use the first set, and a page picks another by adding to their numbers.
    """
    scene = Scene()
    for number, model in enumerate(models):
        scene.place(model, np.eye(4), "model", number)
    finishes = [finish.replaced(letter_materials=[each]) for each in palette] or [finish]
    editions = [each.on_scene(scene) for each in finishes]
    by_edition = ([edition.meshes[number] for number in edition.mesh_ids] for edition in editions)
    return [_coarse(_with_all_materials(versions)) for versions in zip(*by_edition)]


def _with_all_materials(versions: Sequence[Mesh]) -> Mesh:
    """Return the first of some meshes that differ only in materials, with those of them all."""
    ids = np.zeros(len(versions[0].faces), np.intp)
    for version in versions:
        examples, ids = distinct(ids * len(version.materials) + version.material_ids)
    materials = [
        version.materials[number]
        for version in versions
        for number in version.material_ids[examples]
    ]
    first = versions[0]
    labels = Labels(first.roles, first.clusters, ids.astype(np.int32))
    return replace(first, labeling=labels, materials=tuple(materials))


def _coarse(mesh: Mesh) -> Mesh:
    """Return the mesh with no more precision than a screen needs."""

    def rounded(values: Singles, step: float) -> Singles:
        return np.asarray(np.round(values / step) * step + 0.0, np.float32)

    em = 2.0 ** np.floor(np.log2(mesh.em))
    has_picture = any(material.image for material in mesh.materials)
    return replace(
        mesh,
        vertices=rounded(mesh.vertices, _POSITION_STEP * em),
        normals=rounded(mesh.normals, _NORMAL_STEP),
        uvs=rounded(mesh.uvs, _UV_STEP) if has_picture else np.zeros_like(mesh.uvs),
    )
