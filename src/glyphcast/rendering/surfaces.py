"""What the shaders need to know of a stage's materials and of its environment.

Both renderers draw `shaded_meshes(stage)` in place of `stage.scene.meshes`. Those have the same
triangles, but flat, shiny fronts have crowned normals (see crown.py), which is what puts a horizon
across each line of chrome letters. The environment is infinitely far away. A mesh with a grain
and no picture also has `grain_uvs` as its UVs; the tiles are in core/grains.py.
"""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from glyphcast.atlases.sprite import Sprite, multiplied
from glyphcast.core import grains
from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.color import UNPAINTED
from glyphcast.core.material import Material
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import Item, ItemKind
from glyphcast.gl.labels.items import sprite_item
from glyphcast.gl.labels.passes import Target
from glyphcast.gl.labels.textures import RecordTexture, Texture
from glyphcast.image.read import read_pixels
from glyphcast.mesh.mesh import Mesh
from glyphcast.rendering import environments, prefilter
from glyphcast.rendering.crown import crowned_normals, has_flat_front
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.stage import Stage

# A software rasteriser runs every branch, so each of these is compiled only if a material has it.
_FEATURES = ("metal", "glass", "coat", "emission", "rim_light", "grain")


def shaded_meshes(stage: Stage) -> list[Mesh]:
    """Return the scene's meshes, in their order, with the normals and the UVs to shade them by."""
    is_standing = stage.frame[1, 1] > 0
    pitch = stage.view.pitch if is_standing else 0
    meshes = []
    for mesh, normals in zip(stage.scene.meshes, crowned_normals(stage.scene, stage.em, pitch)):
        has_grain = any(material.grain for material in mesh.materials)
        has_picture = any(material.image for material in mesh.materials)
        uvs = grains.grain_uvs(mesh) if has_grain and not has_picture else mesh.uvs
        if normals is not mesh.normals or uvs is not mesh.uvs:
            mesh = replace(mesh, normals=normals, uvs=uvs)
        meshes.append(mesh)
    return meshes


class Surfaces:
    """The defines, textures and uniforms with which stage.glsl shades these materials."""

    def __init__(self, stage: Stage, materials: list[Material], draw_list: DrawList) -> None:
        self.is_clear = any(material.see_through or material.glass for material in materials)
        """Whether anything shows through, so that the subject needs several passes."""

        self.defines: dict[str, Any] = {
            "SKY_ROWS": prefilter.ROWS,
            "SKY_LEVELS": prefilter.LEVELS,
            "SKY_BRIGHTEST": prefilter.BRIGHTEST,
        }
        for feature in _FEATURES:
            if any(getattr(material, feature) for material in materials):
                self.defines[f"HAS_{feature.upper()}"] = 1
        if any(material.metal < 1 and material.glass < 1 for material in materials):
            self.defines["HAS_MATTE"] = 1
        if any(material.image for material in materials):
            self.defines["HAS_PICTURE"] = 1
        for mesh in stage.scene.meshes:
            if any(material.emission for material in mesh.materials) and has_flat_front(mesh):
                self.defines["HAS_FLAT_GLOW"] = 1
                break

        sky, matte = surroundings(stage.options)
        grain_names = sorted({material.grain for material in materials if material.grain})
        self.textures: dict[str, Texture | Target] = {
            "u_looks": _table_of(materials, grain_names, draw_list),
            "u_sky": sky,
        }
        self.uniforms: dict[str, Any] = {
            "u_matte": matte * stage.options.ambient,
            "u_front": stage.frame[:3, 2] * stage.em,
        }
        if grain_names:
            self.textures["u_grains"] = Texture(np.vstack([_tile(name) for name in grain_names]))
            self.uniforms["u_picture_ems"] = np.ptp(stage.scene.bounds, axis=0)[:2] / stage.em


def surroundings(options: RenderOptions) -> tuple[Texture, Floats]:
    """Return the blurred maps and the matte light of a picture's environment."""
    environment = options.environment or environments.DEFAULT
    is_ours = environment in environments.NAMES  # A file may change, so it is not kept.
    return _kept_surroundings(environment) if is_ours else _surroundings(environment)


def _surroundings(environment: str) -> tuple[Texture, Floats]:
    maps, matte = prefilter.prefiltered(environments.radiance(environment, prefilter.ROWS))
    maps.setflags(write=False)
    return Texture(maps), matte


_kept_surroundings = cache(_surroundings)


def _table_of(
    materials: list[Material], grain_names: list[str], draw_list: DrawList
) -> RecordTexture:
    """Return the materials as a table for the shaders, and put their images in the atlas."""
    glyph_cache = draw_list.cache
    images = [material.image for material in materials if material.image]
    item_numbers = dict(zip(images, glyph_cache.fetch(images, _picture_items)))
    glyph_cache.kept.update(item_numbers.values())

    records = []
    for material in materials:
        color = (material.color or UNPAINTED).linear
        finish = material.metal, material.roughness, material.glass, material.emission
        image_item = item_numbers[material.image] if material.image else 0
        grain = 0.0
        if material.grain:
            # The whole part is the tile's number, and the rest is a quarter of its tiles to the em.
            grain = grain_names.index(material.grain) + 0.25 / grains.grain(material.grain).ems
        records.append((*color, *finish, material.rim_light, image_item, material.coat, grain))
    table = RecordTexture(4)
    table.reserve(len(records))
    table.write(slice(len(records)), records, slice(12))
    return table


def _picture_items(pngs: list[bytes]) -> list[Item]:
    sprites = [Sprite(multiplied(read_pixels(png)), 0, 0) for png in pngs]
    return [sprite_item(ItemKind.PICTURE, sprite, 1) for sprite in sprites]


def _tile(name: str) -> Pixels:
    """Return a grain as its normals' x and y, its grey and its mean grey, with a border to wrap."""
    color, normals, _ = grains.grain(name)
    tile = np.full((grains.SIDE, grains.SIDE, 4), (128, 128, 255, 255), np.uint8)
    if normals is not None:
        tile[..., :2] = np.round(128 + 127 * normals[..., :2])
    if color is not None:
        tile[..., 2] = np.round(255 * color[..., 0])
        tile[..., 3] = round(255 * color.mean())
    return np.pad(tile, ((1, 1), (1, 1), (0, 0)), "wrap")
