"""A subject as passes for a painter: solids on their stage, or flat text face on."""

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
from glyphcast.gl.labels.passes import Pass, Target, passes_for, program, text_program
from glyphcast.gl.labels.textures import WIDTH, RecordTexture, Texture
from glyphcast.image.read import read_pixels
from glyphcast.mesh.mesh import Mesh
from glyphcast.rendering.camera import angles, framing
from glyphcast.rendering.lights import BLURS, MAX_LIGHTS, blurred_studio
from glyphcast.rendering.stage import Lamp, Stage


@cache
def _studio() -> Texture:
    """Return the surroundings, blurred for each roughness. They are worked out once."""
    return Texture(blurred_studio())


class Show:
    """`passes` draw a frame once it is `posed`, and `glow` draws only what gives off light."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.draw_list, self.labels = (
            stage,
            DrawList(SOLID_MODE, 2**30),
            RecordTexture(rows.TEXELS),
        )
        self.view, self.count = stage.view, len(stage.scene)
        materials = [material for mesh in stage.scene.meshes for material in mesh.materials]
        self._put_meshes()
        looks = self._table(materials)
        self.draw_list.settle(np.ones(len(stage.scene), np.intp))

        vertex, fragment = stage.animation.solid_hooks
        clear = any(material.see_through or material.glass for material in materials)
        defines = {"STAGE": 1, "BLURS": BLURS, "LAMPS": len(stage.lamps)} | (
            {"SIEVES": 1} if clear else {}
        )
        pixels = stage.options.pixels
        tile = _shadow_map_side(pixels)
        shadows = Target(tile * (MAX_LIGHTS + 1), tile, True)
        textures: dict[str, Any] = {"u_looks": looks, "u_studio": _studio()}

        def drawing(sieves: bool, **more: Any) -> list[Pass]:
            shader = text_program(self.draw_list, vertex, fragment, **defines, **more)
            found = passes_for(self.draw_list, shader, self.labels, True, sieves)
            reads = textures | ({} if "SHADOW" in more else {"u_shadows": shadows})
            return [step._replace(textures=step.textures | reads) for step in found]

        below = Lamp(np.array([0.0, -1, 0, 0]), np.zeros(3), 0)
        matrices = [self._seen_from(lamp) for lamp in (*stage.lamps, below)]
        (casting,) = drawing(False, SHADOW=1)
        self.passes = [
            casting._replace(
                uniforms={"u_matrix": matrix, "u_sieve": 0},
                target=(shadows, (nth * tile, 0, tile, tile)),
            )
            for nth, matrix in enumerate(matrices[: len(matrices) - (stage.floor is None)])
        ]
        if stage.floor is not None:
            self.passes += _floor_passes(stage.floor, pixels, shadows, len(stage.lamps))
        opaque, *rest = drawing(clear)
        far_sides = [
            step._replace(uniforms={"u_sieve": 3}, writes_depth=False) for step in rest[1:]
        ]
        self.passes += opaque, *far_sides, *rest
        self.glow = drawing(False, GLOW=1) if any(m.emission for m in materials) else []

        lamps = stage.lamps
        self.uniforms = {
            "period": stage.motion.duration,
            "u_ambient": stage.options.ambient,
            "u_lamp_places": np.reshape([lamp.place for lamp in lamps], (-1, 4)),
            "u_lamp_lights": np.reshape([(*lamp.light, lamp.softness) for lamp in lamps], (-1, 4)),
            "u_to_lamps": matrices,
            "u_from_lamps": np.linalg.inv(matrices),
            "u_matrix": stage.view.matrix,
            "u_eye": stage.view.eye,
        }

    def _put_meshes(self) -> None:
        scene, draw_list = self.stage.scene, self.draw_list
        texels = sum(len(mesh.faces) + 2 * len(mesh.vertices) for mesh in scene.meshes)
        triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
        if texels > WIDTH * MAX_SIDE or triangles > 100_000_000:
            raise LimitError(f"{triangles:,} triangles are too many to draw. Lower the quality.")
        self.items = draw_list.cache.fetch(scene.meshes, lambda meshes: list(map(_item, meshes)))
        templates = [draw_list.rows_of(number, FOREGROUND) for number in self.items]
        sizes: Ints = np.array(list(map(len, templates)))
        ids, labels = scene.mesh_ids, np.arange(len(scene))
        copies = np.concatenate(templates).take(ranges(starts_of(sizes)[ids], sizes[ids]), 0)
        copies[:, LABEL] = labels.repeat(sizes[ids])
        copies[:, LETTER] = np.where(scene.lettered, scene.clusters.clip(0), -1).repeat(sizes[ids])
        draw_list.copies.put(labels, sizes[ids], copies)
        self._records = np.tile(rows.blank(), (len(scene), 1))
        counts = np.array([len(mesh.materials) for mesh in scene.meshes])
        self._records[:, rows.MATERIAL] = starts_of(counts)[ids]
        self.labels.reserve(len(scene))

    def _table(self, materials: list[Material]) -> RecordTexture:
        """A material is its colour; metal, roughness, glass, emission; rim light and its image."""
        images = [material.image for material in materials if material.image]
        numbers = dict(
            zip(images, self.draw_list.cache.fetch(images, lambda new: list(map(_picture, new))))
        )
        self.draw_list.cache.kept.update(numbers.values())
        table = RecordTexture(4)
        table.reserve(len(materials))
        records = [
            (*(m.color or UNPAINTED).linear, *m[2:7], numbers.get(m.image or b"", 0))
            for m in materials
        ]
        table.write(slice(len(records)), records, slice(10))
        return table

    def _seen_from(self, lamp: Lamp) -> Floats:
        """Return the matrix of a lamp's shadow map, which holds all that may cast a shadow."""
        points = corners(self.stage.bounds + [[-0.05], [0.05]])
        way = lamp.place[:3] - points.mean(0) * lamp.place[3]
        view = framing(points, *angles(way), 1, 0, 1)
        seen = (points - view.target) @ view.axes.T
        distance, reach = float(np.linalg.norm(way)), view.reach + 3
        if not lamp.place[3]:
            width, height = np.abs(seen[:, :2]).max(0)
            return view._replace(half=(width, height), reach=reach).matrix
        seen = (points - points.mean(0)) @ view.axes.T
        slopes = (np.abs(seen[:, :2]) / (distance - seen[:, 2:]).clip(1e-6)).max(0).clip(0, 6)
        half = tuple(slopes * max(distance, 0.01))
        return view._replace(
            target=points.mean(0), distance=max(distance, 0.01), half=half, reach=reach, flat=False
        ).matrix

    def records(self, time: float) -> Floats:
        self._records[:, rows.TRANSFORM] = self.stage.poses(time)[:, :3].reshape(-1, 12)
        return self._records

    def posed(self, time: float) -> Floats:
        """Pose the subject, and return points in clip space, outside whose box nothing is drawn."""
        stage = self.stage
        self.labels.write(slice(len(self._records)), self.records(time))
        floor = [] if stage.floor is None else [corners(stage.floor)]
        points = np.vstack((stage.points(time, 0), corners(stage.bounds), *floor))
        return np.asarray(points @ stage.view.matrix[:, :3].T + stage.view.matrix[:, 3])


def _shadow_map_side(pixels: tuple[int, int]) -> int:
    """Return the side of one lamp's shadow map, for a picture of this size."""
    if max(pixels) > 2000:
        return 2048
    return 1024 if max(pixels) > 600 else 512


def floor_size(floor: Floats, pixels: tuple[int, int]) -> tuple[int, int]:
    """Return the pixels of a picture of the floor's shadows, which are soft, and so need few."""
    width, _, depth = np.ptp(floor, axis=0)
    scale = (min(max(pixels[0] * pixels[1] / 16, 12_000), 200_000) / (width * depth)) ** 0.5
    return min(max(round(width * scale), 16), 2048), min(max(round(depth * scale), 16), 2048)


def _floor_passes(
    floor: Floats, pixels: tuple[int, int], shadows: Target, lamps: int
) -> list[Pass]:
    shade, area = Target(*floor_size(floor, pixels), False), {"u_floor": floor[:, ::2].ravel()}
    baking = program("floor", {"BAKES": 1, "LAMPS": lamps})
    return [
        Pass(baking, 6, {"u_shadows": shadows}, area, target=(shade, (0, 0, *shade.size))),
        Pass(program("floor", {}), 6, {"u_shade": shade}, area),
    ]


def _item(mesh: Mesh) -> Item:
    return mesh_item(mesh.vertices, mesh.normals, mesh.uvs, mesh.faces, mesh.material_ids)


def _picture(png: bytes) -> Item:
    return sprite_item(ItemKind.PICTURE, Sprite(multiplied(read_pixels(png)), 0, 0), 1)
