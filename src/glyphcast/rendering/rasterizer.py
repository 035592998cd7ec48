"""The rasteriser: it turns a stage into passes, which OpenGL or a page's WebGL then draws."""

from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, ranges, starts_of
from glyphcast.core.errors import LimitError
from glyphcast.geometry.boxes import corners
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.copies import BLOCK, LABEL, LETTER
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import MAX_SIDE, Item
from glyphcast.gl.labels.items import mesh_item
from glyphcast.gl.labels.modes import FOREGROUND, SOLID_MODE
from glyphcast.gl.labels.passes import Blend, Pass, Plane, Sieve, Target, passes_for, text_program
from glyphcast.gl.labels.textures import WIDTH, RecordTexture
from glyphcast.mesh.mesh import Mesh
from glyphcast.rendering.background import Background
from glyphcast.rendering.camera import angles, framing
from glyphcast.rendering.floor import Floor
from glyphcast.rendering.halo import halo_layer, halo_passes
from glyphcast.rendering.lights import MAX_LIGHTS
from glyphcast.rendering.mirror import mirror_passes
from glyphcast.rendering.motion.animations import STILL
from glyphcast.rendering.stage import Lamp, Stage
from glyphcast.rendering.surfaces import Surfaces, shaded_meshes

_MAX_TRIANGLES = 100_000_000
_CACHE_BYTES = 2**30
_MAX_LAMP_SLOPE = 6  # the tangent of half the widest angle that a point lamp's shadow map covers
_OPACITY = rows.RGBA.stop - 1  # its column in a label's record


class Frame(NamedTuple):
    """What to draw at one moment."""

    passes: list[Pass]
    reach: Floats | None
    """Points in clip space, within whose box the solids lie, or None if there are no solids."""
    state: bytes
    """Frames of one show that have the same state are the same picture."""


class Show:
    """The passes that draw a stage. Each placement of a mesh is drawn as one label.

    First come the passes that draw textures: shadow maps, the floor from above, the halo and the
    reflection. Then the subject is drawn on nothing, the halo is added, and the reflection and the
    floor are laid under it. Last comes the background, unless it is a plain colour, which whatever
    shows the picture puts behind it for less.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.view = stage.view
        self.count = len(stage.scene)
        self.rest_time = stage.motion.rest_time
        self.draw_list = DrawList(SOLID_MODE, _CACHE_BYTES)
        self.labels = RecordTexture(rows.STAGE_TEXELS)
        self.background = Background(stage.options)

        materials = [material for mesh in stage.scene.meshes for material in mesh.materials]
        self._put_meshes()
        self._records = self._blank_records()
        self.labels.reserve(self.count)
        self._surfaces = Surfaces(stage, materials, self.draw_list)
        self.draw_list.settle(np.ones(self.count, np.intp))
        self._is_shown = np.ones(self.count, bool)
        self._sieves = self._surfaces.is_clear or stage.motion.fades
        self._is_all_glass = all(material.glass for material in materials)
        self._has_holes = any(material.image and material.see_through for material in materials)

        emission = max(material.emission for material in materials)
        floor = None if stage.floor is None else Floor(stage, stage.floor, emission, self._sieves)
        to_lamps = np.reshape([self._shadow_matrix(lamp) for lamp in stage.lamps], (-1, 4, 4))
        self.passes = self._all_passes(floor, to_lamps, glows=emission > 0)

        lamp_places = [lamp.place for lamp in stage.lamps]
        lamp_lights = [(*lamp.light, lamp.softness) for lamp in stage.lamps]
        self.uniforms = {
            "period": stage.motion.duration,
            "u_ambient": stage.options.ambient,
            "u_emission": emission,
            "u_lamp_places": np.reshape(lamp_places, (-1, 4)),
            "u_lamp_lights": np.reshape(lamp_lights, (-1, 4)),
            "u_to_lamps": to_lamps,
            "u_from_lamps": np.linalg.inv(to_lamps),
            "u_matrix": stage.view.matrix,
            "u_eye": stage.view.eye,
            "u_mirrored": 0.0,
            **self._surfaces.uniforms,
            **self.background.uniforms,
            **(floor.uniforms if floor else {}),
        }

    def records(self, time: float) -> Floats:
        """Return each placement's label record, with its pose and opacity at this many seconds."""
        opacities = self.stage.motion.opacities(time)
        self._records[:, rows.TRANSFORM] = self.stage.poses(time)[:, :3].reshape(-1, 12)
        self._records[:, _OPACITY] = 1 if opacities is None else opacities
        return self._records

    def posed(self, time: float) -> Frame:
        """Pose the subject, and return what draws it, with nothing of what is hidden."""
        stage, records = self.stage, self.records(time)
        self.labels.write(slice(self.count), records)
        poses = records[:, rows.TRANSFORM].reshape(-1, 3, 4)
        is_shown = poses[:, :, :3].any((1, 2)) & (records[:, _OPACITY] > 0)
        vertex_count = self._put_first(is_shown)
        is_opaque = not self._surfaces.is_clear and (records[is_shown, _OPACITY] == 1).all()
        passes = []
        for step in self.passes:
            if is_opaque and step.uniforms.get("u_sieve") == Sieve.TRANSLUCENT:
                continue
            is_subject = "u_copies" in step.textures
            passes.append(step._replace(vertices=vertex_count) if is_subject else step)

        points, state = stage.points(time, 0), records.tobytes()
        if not stage.animation.is_rigid:  # Shaders move it, by the time.
            points = np.vstack((points, corners(stage.bounds)))
            state += repr(time).encode()
        to_clip = stage.view.matrix
        return Frame(passes, points @ to_clip[:, :3].T + to_clip[:, 3], state)

    def _put_first(self, is_shown: Bools) -> int:
        """Have these placements drawn before the others, and return their number of vertices."""
        if not np.array_equal(is_shown, self._is_shown):
            self._is_shown = is_shown
            self.draw_list.copies.unsort()
            self.draw_list.copies.sort(np.where(is_shown, 0, 1))
        blocks = -(-self._copy_counts[is_shown] // BLOCK)
        return int(blocks.sum()) * BLOCK * SOLID_MODE.corners

    def _put_meshes(self) -> None:
        """Put each mesh in the draw list once, and a copy of it for each of its placements."""
        scene, draw_list = self.stage.scene, self.draw_list
        texels = sum(len(mesh.faces) + 2 * len(mesh.vertices) for mesh in scene.meshes)
        triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
        if texels > WIDTH * MAX_SIDE or triangles > _MAX_TRIANGLES:
            raise LimitError(f"{triangles:,} triangles are too many to draw. Lower the quality.")

        draw_list.cache.data.reserve(texels)  # It grows once, and not for each mesh.
        self.items = draw_list.cache.fetch(shaded_meshes(self.stage), _mesh_items)
        templates = [draw_list.rows_of(number, FOREGROUND) for number in self.items]
        template_sizes: Ints = np.array([len(template) for template in templates])
        starts = starts_of(template_sizes)[scene.mesh_ids]
        counts = self._copy_counts = template_sizes[scene.mesh_ids]
        labels = np.arange(len(scene))
        letters = np.where(scene.lettered, scene.clusters.clip(0), -1)

        copies = np.concatenate(templates).take(ranges(starts, counts), 0)
        copies[:, LABEL] = labels.repeat(counts)
        copies[:, LETTER] = letters.repeat(counts)
        draw_list.copies.put(labels, counts, copies)

    def _blank_records(self) -> Floats:
        """Return a record for each placement, which says only where its materials begin."""
        scene = self.stage.scene
        records = np.tile(rows.blank()[: 4 * rows.STAGE_TEXELS], (len(scene), 1))
        material_counts = np.array([len(mesh.materials) for mesh in scene.meshes])
        records[:, rows.MATERIAL] = starts_of(material_counts)[scene.mesh_ids]
        return records

    def _all_passes(self, floor: Floor | None, to_lamps: Floats, glows: bool) -> list[Pass]:
        stage = self.stage
        side = _shadow_map_side(stage)
        shadow_maps = Target(side * (MAX_LIGHTS + 1), side, depth=True)  # They lie side by side.
        [casting] = self._subject_passes({"SHADOW": 1}, {}, translucent=False)
        baked = []
        for number, matrix in enumerate(to_lamps):
            uniforms = casting.uniforms | {"u_matrix": matrix}
            square = number * side, 0, side, side
            baked.append(casting._replace(uniforms=uniforms, target=(shadow_maps, square)))

        # These tell set.glsl what there is round the subject.
        defines = dict(self.background.defines)
        textures: dict[str, Plane] = self.background.textures | {"u_shadows": shadow_maps}
        prepared: list[Pass] = []
        layers = []
        glowing = None
        if glows:
            [glowing] = self._subject_passes({"GLOW": 1}, {}, translucent=False)
            prepared, textures["u_halo"] = halo_passes(glowing, stage.options.pixels)
            layers.append(halo_layer(textures["u_halo"]))
            defines["GLOWS"] = 1
        if floor:
            baked += floor.baking(shadow_maps, casting, glowing)
            textures["u_shade"] = floor.shade
            defines["FLOOR"] = 1

        subject = self._color_passes(defines, textures)
        if stage.floor_kind == "mirror":
            reflecting, reflection = mirror_passes(stage, subject)
            prepared += reflecting
            layers.append(reflection)
        if floor:
            layers.append(floor.layer(defines, textures))
        baked = [step._replace(is_baked=True) for step in baked]
        return baked + prepared + subject + layers + self.background.layers

    def _subject_passes(
        self, defines: dict[str, Any], textures: dict[str, Plane], translucent: bool
    ) -> list[Pass]:
        """Return passes that draw the subject, with further #defines and textures."""
        stage, surfaces = self.stage, self._surfaces
        defines = defines | surfaces.defines | {"STAGE": 1, "LAMPS": len(stage.lamps)}
        if self._sieves:
            defines["SIEVES"] = 1
        vertex, fragment = stage.animation.solid_hooks
        shader = text_program(self.draw_list, vertex, fragment, **defines)

        # The inside of a solid shows only through what is clear, or through holes.
        is_open = any(mesh.is_open for mesh in stage.scene.meshes)
        culls = not (is_open or fragment or self._has_holes)
        textures = textures | surfaces.textures
        passes = passes_for(self.draw_list, shader, self.labels, True, translucent)
        passes = [step._replace(textures=step.textures | textures, culls=culls) for step in passes]
        if not fragment:  # The first draws only what is opaque, or needs no blending.
            passes[0] = passes[0]._replace(blend=Blend.REPLACE)
        return passes

    def _color_passes(self, defines: dict[str, Any], textures: dict[str, Plane]) -> list[Pass]:
        """Return the passes for what is opaque, then for the far and near sides of the rest."""
        if not self._sieves:
            return self._subject_passes(defines, textures, translucent=False)
        opaque, _, near_colors = self._subject_passes(defines, textures, translucent=True)
        # Software compiles a shader anew for each state, so depths come from one with no lights,
        # and the near and the far sides share a state.
        _, near_depths, _ = self._subject_passes({"GLOW": 1}, {}, translucent=True)
        near_colors = near_colors._replace(writes_depth=False)
        far_sides = near_colors._replace(uniforms={"u_sieve": Sieve.FAR_SIDES}, culls=False)

        passes = [] if self._is_all_glass else [opaque]
        # What only fades shows no far side, which would appear all at once.
        if self._surfaces.is_clear:
            passes.append(far_sides)
        return [*passes, near_depths, near_colors]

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


def _shadow_map_side(stage: Stage) -> int:
    """Return the side of one lamp's shadow map. A film, which draws many, has smaller ones."""
    longer_side = max(stage.options.pixels)
    if longer_side <= 600:
        return 512
    side = 2048 if longer_side > 2000 else 1024
    return side if stage.animation is STILL else 3 * side // 4


def _mesh_items(meshes: list[Mesh]) -> list[Item]:
    return [
        mesh_item(mesh.vertices, mesh.normals, mesh.uvs, mesh.faces, mesh.material_ids)
        for mesh in meshes
    ]
