"""A stage's subject at rest as one list of triangles, and its surface where pixels see it."""

from typing import NamedTuple

import numpy as np

from glyphcast.core import grains
from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.color import UNPAINTED, srgb_to_linear
from glyphcast.core.material import Material
from glyphcast.image.read import read_pixels
from glyphcast.rendering.sketching.raster import Fragments
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.surfaces import shaded_meshes


class Spots(NamedTuple):
    """Points of a surface, on the stage. Each field has a row for each point."""

    places: Floats
    normals: Floats
    color: Floats
    """Linear red, green and blue."""
    alpha: Floats
    metal: Floats
    roughness: Floats
    glass: Floats
    emission: Floats
    coat: Floats


class Solids:
    """Every placement of every mesh, in the stage's coordinates."""

    def __init__(self, stage: Stage) -> None:
        meshes = shaded_meshes(stage)
        self._axes = unit(stage.frame[:3, :3].T)
        self._picture_ems = np.ptp(stage.scene.bounds, axis=0)[:2] / stage.em
        self.materials = [material for mesh in meshes for material in mesh.materials]
        first_materials = np.cumsum([0, *(len(mesh.materials) for mesh in meshes)])

        points, normals, uvs, faces, material_ids = [], [], [], [], []
        first_point = 0
        for number, pose in zip(stage.scene.mesh_ids, stage.poses(stage.motion.rest_time)):
            mesh = meshes[number]
            points.append(mesh.vertices @ pose[:3, :3].T + pose[:3, 3])
            normals.append(mesh.normals @ pose[:3, :3].T)
            uvs.append(np.zeros((len(mesh.vertices), 2)) if mesh.uvs is None else mesh.uvs)
            faces.append(mesh.faces.astype(np.intp) + first_point)
            material_ids.append(mesh.material_ids + first_materials[number])
            first_point += len(mesh.vertices)
        self.points: Floats = np.vstack(points)
        self.faces: Ints = np.vstack(faces)
        self._attributes = np.hstack((self.points, np.vstack(normals), np.vstack(uvs)))
        self._material_ids = np.concatenate(material_ids)

    def spots(self, seen: Fragments) -> Spots:
        """Return the surface at each fragment, with its picture and its grain."""
        corners = self._attributes[self.faces[seen.faces]]
        places, normals, uvs = np.hsplit(np.einsum("nc,nca->na", seen.weights, corners), (3, 6))
        normals = unit(normals)
        material_ids = self._material_ids[seen.faces]
        records = np.array([_record(material) for material in self.materials])[material_ids]
        for number, material in enumerate(self.materials):
            if material.image or material.grain:
                own = material_ids == number
                tints, tilts = self._texture(material, uvs[own])
                records[own, :4] *= tints
                normals[own] = unit(normals[own] + tilts @ self._axes[:2])
        return Spots(places, normals, *np.hsplit(records, range(3, 9)))

    def _texture(self, material: Material, uvs: Floats) -> tuple[Floats, Floats]:
        """Return the RGBA that multiplies a material's colour, and its normals' lean in x and y."""
        tints, tilts = np.ones((len(uvs), 4)), np.zeros((len(uvs), 2))
        if material.image:
            tints = _texels(read_pixels(material.image), uvs) / 255
            tints[:, :3] = srgb_to_linear(tints[:, :3])
            uvs = uvs * self._picture_ems
        if material.grain:
            greys, leans, ems = grains.grain(material.grain)
            if greys is not None:
                tints[:, :3] *= _texels(greys, uvs / ems % 1)
            if leans is not None:
                tilts = _texels(leans, uvs / ems % 1)[:, :2]
        return tints, tilts


def unit(vectors: Floats) -> Floats:
    """Return (n, 3) vectors scaled to a length of 1."""
    return np.asarray(vectors / np.sqrt(dots(vectors, vectors)).clip(1e-30))


def dots(first: Floats, second: Floats) -> Floats:
    """Return the dot products of two (n, 3) arrays, row by row, as (n, 1)."""
    return np.asarray(np.einsum("na,na->n", first, second)[:, None])


def _record(material: Material) -> tuple[float, ...]:
    finish = material.metal, material.roughness, material.glass, material.emission, material.coat
    return *(material.color or UNPAINTED).linear, *finish


def _texels(picture: np.ndarray, uvs: Floats) -> Floats:
    """Return the nearest texel to each place, where (0, 0) is the top left and (1, 1) the end."""
    size = np.array(picture.shape[1::-1])
    columns, rows = (uvs * size).astype(np.intp).clip(0, size - 1).T
    return np.asarray(picture[rows, columns], float)
