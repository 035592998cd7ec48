"""The rasteriser: it turns a stage into passes, which OpenGL or a page's WebGL then draws."""

from functools import cache
from typing import Any

import numpy as np

from glyphcast.atlases.sprite import Sprite, multiplied
from glyphcast.core.arrays import Floats, Ints, ranges, starts_of
from glyphcast.core.color import UNPAINTED
from glyphcast.core.errors import LimitError
from glyphcast.core.material import Material
from glyphcast.geometry.boxes import corners
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.copies import LABEL, LETTER
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import MAX_SIDE, Item, ItemKind
from glyphcast.gl.labels.items import mesh_item, sprite_item
from glyphcast.gl.labels.modes import FOREGROUND, SOLID_MODE
from glyphcast.gl.labels.passes import Pass, Sieve, Target, passes_for, program, text_program
from glyphcast.gl.labels.textures import WIDTH, RecordTexture, Texture
from glyphcast.image.read import read_pixels
from glyphcast.mesh.mesh import Mesh
from glyphcast.rendering.camera import angles, framing
from glyphcast.rendering.lights import BLURS, MAX_LIGHTS, blurred_studio
from glyphcast.rendering.stage import Lamp, Stage

_MAX_TRIANGLES = 100_000_000
_CACHE_BYTES = 2**30
_MAX_LAMP_SLOPE = 6  # the tangent of half the widest angle that a point lamp's shadow map covers


@cache
def _studio() -> Texture:
    """Return the surroundings, blurred for each roughness. They are worked out once."""
    return Texture(blurred_studio())


class Show:
    """The passes that draw a stage. Each placement of a mesh is drawn as one label.

    Call `posed` for a moment in time, then draw `passes` with `uniforms`. The passes in `glow` draw
    only what gives off light, and there are none if nothing does.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.view = stage.view
        self.count = len(stage.scene)
        self.draw_list = DrawList(SOLID_MODE, _CACHE_BYTES)
        self.labels = RecordTexture(rows.TEXELS)

        materials = [material for mesh in stage.scene.meshes for material in mesh.materials]
        self._put_meshes()
        self._records = self._blank_records()
        self.labels.reserve(self.count)
        self._material_table = self._table_of(materials)
        self.draw_list.settle(np.ones(self.count, np.intp))
        self._is_clear = any(material.see_through or material.glass for material in materials)

        # The shadow maps lie side by side. The last is seen from below, to darken the floor where
        # the subject is close to it.
        side = _shadow_map_side(stage.options.pixels)
        self._shadow_maps = Target(side * (MAX_LIGHTS + 1), side, depth=True)
        below = Lamp(np.array([0.0, -1, 0, 0]), np.zeros(3), 0)
        to_lamps = [self._shadow_matrix(lamp) for lamp in (*stage.lamps, below)]

        if stage.floor is None:
            self.passes = self._shadow_passes(to_lamps[:-1], side)
        else:
            self.passes = self._shadow_passes(to_lamps, side)
            self.passes += _floor_passes(
                stage.floor, stage.options.pixels, self._shadow_maps, len(stage.lamps)
            )
        self.passes += self._color_passes()
        self.glow: list[Pass] = []
        if any(material.emission for material in materials):
            self.glow = self._subject_passes(translucent=False, GLOW=1)

        lamp_places = [lamp.place for lamp in stage.lamps]
        lamp_lights = [(*lamp.light, lamp.softness) for lamp in stage.lamps]
        self.uniforms = {
            "period": stage.motion.duration,
            "u_ambient": stage.options.ambient,
            "u_background": stage.options.background.linear,
            "u_lamp_places": np.reshape(lamp_places, (-1, 4)),
            "u_lamp_lights": np.reshape(lamp_lights, (-1, 4)),
            "u_to_lamps": to_lamps,
            "u_from_lamps": np.linalg.inv(to_lamps),
            "u_matrix": stage.view.matrix,
            "u_eye": stage.view.eye,
        }

    def records(self, time: float) -> Floats:
        """Return each placement's label record, with its pose at this many seconds."""
        self._records[:, rows.TRANSFORM] = self.stage.poses(time)[:, :3].reshape(-1, 12)
        return self._records

    def posed(self, time: float) -> Floats:
        """Pose the subject, and return points in clip space, outside whose box nothing is drawn."""
        stage = self.stage
        self.labels.write(slice(self.count), self.records(time))
        points = [stage.points(time, 0), corners(stage.bounds)]
        if stage.floor is not None:
            points.append(corners(stage.floor))
        to_clip = stage.view.matrix
        return np.asarray(np.vstack(points) @ to_clip[:, :3].T + to_clip[:, 3])

    def _put_meshes(self) -> None:
        """Put each mesh in the draw list once, and a copy of it for each of its placements."""
        scene, draw_list = self.stage.scene, self.draw_list
        texels = sum(len(mesh.faces) + 2 * len(mesh.vertices) for mesh in scene.meshes)
        triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
        if texels > WIDTH * MAX_SIDE or triangles > _MAX_TRIANGLES:
            raise LimitError(f"{triangles:,} triangles are too many to draw. Lower the quality.")

        self.items = draw_list.cache.fetch(scene.meshes, _mesh_items)
        templates = [draw_list.rows_of(number, FOREGROUND) for number in self.items]
        template_sizes: Ints = np.array([len(template) for template in templates])
        starts = starts_of(template_sizes)[scene.mesh_ids]
        counts = template_sizes[scene.mesh_ids]
        labels = np.arange(len(scene))
        letters = np.where(scene.lettered, scene.clusters.clip(0), -1)

        copies = np.concatenate(templates).take(ranges(starts, counts), 0)
        copies[:, LABEL] = labels.repeat(counts)
        copies[:, LETTER] = letters.repeat(counts)
        draw_list.copies.put(labels, counts, copies)

    def _blank_records(self) -> Floats:
        """Return a record for each placement, which says only where its materials begin."""
        scene = self.stage.scene
        records = np.tile(rows.blank(), (len(scene), 1))
        material_counts = np.array([len(mesh.materials) for mesh in scene.meshes])
        records[:, rows.MATERIAL] = starts_of(material_counts)[scene.mesh_ids]
        return records

    def _table_of(self, materials: list[Material]) -> RecordTexture:
        """Return the materials as a table for the shaders, and put their images in the atlas."""
        glyph_cache = self.draw_list.cache
        images = [material.image for material in materials if material.image]
        item_numbers = dict(zip(images, glyph_cache.fetch(images, _picture_items)))
        glyph_cache.kept.update(item_numbers.values())

        records = []
        for material in materials:
            color = (material.color or UNPAINTED).linear
            finish = material.metal, material.roughness, material.glass, material.emission
            image_item = item_numbers[material.image] if material.image else 0
            records.append((*color, *finish, material.rim_light, image_item))
        table = RecordTexture(4)
        table.reserve(len(records))
        table.write(slice(len(records)), records, slice(10))
        return table

    def _subject_passes(self, translucent: bool, **variant: Any) -> list[Pass]:
        """Return passes that draw the subject. `variant` has further #defines for the shaders."""
        defines = {"STAGE": 1, "BLURS": BLURS, "LAMPS": len(self.stage.lamps)}
        if self._is_clear:
            defines["SIEVES"] = 1
        vertex, fragment = self.stage.animation.solid_hooks
        shader = text_program(self.draw_list, vertex, fragment, **defines, **variant)

        textures: dict[str, Texture | Target] = {
            "u_looks": self._material_table,
            "u_studio": _studio(),
        }
        if "SHADOW" not in variant:  # A pass cannot read the texture that it draws.
            textures["u_shadows"] = self._shadow_maps
        passes = passes_for(self.draw_list, shader, self.labels, True, translucent)
        return [step._replace(textures=step.textures | textures) for step in passes]

    def _shadow_passes(self, to_lamps: list[Floats], side: int) -> list[Pass]:
        """Return a pass for each lamp's matrix, which draws that lamp's shadow map."""
        [casting] = self._subject_passes(translucent=False, SHADOW=1)
        passes = []
        for number, matrix in enumerate(to_lamps):
            uniforms = {"u_matrix": matrix, "u_sieve": Sieve.ALL}
            square = number * side, 0, side, side
            passes.append(casting._replace(uniforms=uniforms, target=(self._shadow_maps, square)))
        return passes

    def _color_passes(self) -> list[Pass]:
        """Return the passes for what is opaque, then for the far and near sides of the rest."""
        passes = self._subject_passes(translucent=self._is_clear)
        if not self._is_clear:
            return passes
        opaque, near_depths, near_colors = passes
        far_sides = near_colors._replace(uniforms={"u_sieve": Sieve.FAR_SIDES}, writes_depth=False)
        return [opaque, far_sides, near_depths, near_colors]

    def _shadow_matrix(self, lamp: Lamp) -> Floats:
        """Return the matrix of a lamp's shadow map, which holds all that may cast a shadow."""
        points = corners(self.stage.bounds + [[-0.05], [0.05]])
        middle = points.mean(0)
        to_lamp = lamp.place[:3] - middle * lamp.place[3]
        yaw, pitch = angles(to_lamp)
        view = framing(points, yaw, pitch, aspect=1, fov=0, fill=1)
        view = view._replace(reach=view.reach + 3)

        is_distant = not lamp.place[3]
        if is_distant:
            seen = (points - view.target) @ view.axes.T
            half_width, half_height = np.abs(seen[:, :2]).max(0)
            return view._replace(half=(half_width, half_height)).matrix

        seen = (points - middle) @ view.axes.T
        distance = float(np.linalg.norm(to_lamp))
        depths = (distance - seen[:, 2:]).clip(1e-6)
        slopes = (np.abs(seen[:, :2]) / depths).max(0).clip(0, _MAX_LAMP_SLOPE)
        distance = max(distance, 0.01)
        half = tuple(slopes * distance)
        return view._replace(target=middle, distance=distance, half=half, flat=False).matrix


def _shadow_map_side(pixels: tuple[int, int]) -> int:
    """Return the side of one lamp's shadow map, for a picture of this size."""
    if max(pixels) > 2000:
        return 2048
    return 1024 if max(pixels) > 600 else 512


def floor_size(floor: Floats, pixels: tuple[int, int]) -> tuple[int, int]:
    """Return the pixels of a picture of the floor's shadows, which are soft, and so need few."""
    width, _, depth = np.ptp(floor, axis=0)
    count = min(max(pixels[0] * pixels[1] / 16, 12_000), 200_000)
    pixels_to_the_em = (count / (width * depth)) ** 0.5

    def side(length: float) -> int:
        return min(max(round(length * pixels_to_the_em), 16), 2048)

    return side(width), side(depth)


def _floor_passes(
    floor: Floats, pixels: tuple[int, int], shadow_maps: Target, lamp_count: int
) -> list[Pass]:
    """Return a pass that draws the floor's shadows from above, and one that lays them on it."""
    shade = Target(*floor_size(floor, pixels), depth=False)
    uniforms = {"u_floor": floor[:, ::2].ravel()}
    baking = program("floor", {"BAKES": 1, "LAMPS": lamp_count})
    whole_shade = (shade, (0, 0, *shade.size))
    return [
        Pass(baking, 6, {"u_shadows": shadow_maps}, uniforms, target=whole_shade),
        Pass(program("floor", {}), 6, {"u_shade": shade}, uniforms),
    ]


def _mesh_items(meshes: list[Mesh]) -> list[Item]:
    return [
        mesh_item(mesh.vertices, mesh.normals, mesh.uvs, mesh.faces, mesh.material_ids)
        for mesh in meshes
    ]


def _picture_items(pngs: list[bytes]) -> list[Item]:
    sprites = [Sprite(multiplied(read_pixels(png)), 0, 0) for png in pngs]
    return [sprite_item(ItemKind.PICTURE, sprite, 1) for sprite in sprites]
