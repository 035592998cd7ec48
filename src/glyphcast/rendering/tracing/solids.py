"""The subject as it stands in one frame: what a ray hits, and the surface that it finds there."""

from typing import Any, NamedTuple

import numpy as np

from glyphcast.core import grains
from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.color import UNPAINTED, srgb_to_linear
from glyphcast.core.material import Material
from glyphcast.core.threads import require_memory
from glyphcast.image.read import read_pixels
from glyphcast.rendering.crown import has_flat_front
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.surfaces import shaded_meshes
from glyphcast.rendering.tracing.jit import (
    VARIANT,
    Bool,
    Float,
    Lanes,
    Pictures,
    Table,
    UInt,
    Vec2,
    Vec3,
    dr,
    mi,
    unit,
)

_BYTES_TO_A_TRIANGLE = 400
_CLEARANCE = 1e-4  # ems by which a new ray starts off its face, so as not to hit it again
_MOST_VEILS = 12  # clear faces through which a lamp may shine
_GLASS_PASSES = 0.84  # the share of a lamp's light that one face of glass leaves in its shadow
FAR = 1e30


class Triangles(NamedTuple):
    """All that shows of a stage at one time, as one mesh."""

    vertices: Singles
    normals: Singles
    uvs: Singles
    faces: Ints
    material_ids: Ints
    opacities: Floats
    """For each face, the opacity that the animation gives its placement."""
    materials: list[Material]
    has_flat_glow: bool
    """Whether something glows that has a flat front, and so is no tube."""


def posed(stage: Stage, time: float) -> Triangles | None:
    """Return the subject at this time, or None if all of it is hidden."""
    meshes, mesh_ids = shaded_meshes(stage), stage.scene.mesh_ids
    count = np.array([len(mesh.faces) for mesh in meshes])[mesh_ids].sum()
    require_memory(_BYTES_TO_A_TRIANGLE * count, "Trace less text, or lower the quality.")
    materials = list(dict.fromkeys(material for mesh in meshes for material in mesh.materials))
    numbers = {material: number for number, material in enumerate(materials)}
    opacities = stage.motion.opacities(time)
    if opacities is None:
        opacities = np.ones(len(mesh_ids))

    parts, first_vertex = [], 0
    for mesh_id, pose, opacity in zip(mesh_ids.tolist(), stage.poses(time), opacities):
        volume_scale = abs(np.linalg.det(pose)) * stage.em**3
        if volume_scale <= 1e-12 or opacity <= 0 or not len(meshes[mesh_id].faces):
            continue
        mesh = meshes[mesh_id].transformed(pose)
        faces = mesh.faces.astype(np.uint32) + first_vertex
        material_ids = np.array([numbers[own] for own in mesh.materials])[mesh.material_ids]
        own_opacities = np.full(len(faces), opacity)
        parts.append((mesh.vertices, mesh.normals, mesh.uvs, faces, material_ids, own_opacities))
        first_vertex += len(mesh.vertices)
    if not parts:
        return None
    vertices, normals, uvs, faces, material_ids, opacities = map(np.concatenate, zip(*parts))
    glowing = [mesh for mesh in stage.scene.meshes if any(own.emission for own in mesh.materials)]
    has_flat_glow = any(map(has_flat_front, glowing))
    return Triangles(
        vertices, normals, uvs, faces, material_ids, opacities, materials, has_flat_glow
    )


class Hit(NamedTuple):
    """Where a ray first meets a triangle."""

    distance: Lanes
    """`FAR` if it meets none."""
    face: Lanes
    shares: Lanes
    """The barycentric weights of the second and the third corner."""

    @property
    def exists(self) -> Lanes:
        """Whether the ray meets anything."""
        return self.distance < FAR


class Surface(NamedTuple):
    """A point on the subject. Both of its normals are on the side from which the ray came."""

    at: Lanes
    flat_normal: Lanes
    normal: Lanes
    is_front: Lanes
    curvature: Lanes
    """How fast the normal turns, in radians to the em."""
    color: Lanes
    opacity: Lanes
    metal: Lanes
    roughness: Lanes
    glass: Lanes
    emission: Lanes
    rim_light: Lanes
    coat: Lanes

    def start_for(self, way: Lanes) -> Lanes:
        """Return where a ray starts that leaves in this direction."""
        clearance = _CLEARANCE * (1 + 0.02 * dr.max(dr.abs(self.at)))
        return self.at + self.flat_normal * dr.copysign(clearance, dr.dot(self.flat_normal, way))


class Solids:
    """The triangles and their materials, ready for rays."""

    def __init__(self, stage: Stage, triangles: Triangles) -> None:
        self.triangles = triangles
        self.materials = triangles.materials
        self.has_veils = self.has("see_through") or bool(triangles.opacities.min() < 1)
        """Whether any face has an opacity below 1."""

        self._scene = _scene_of(triangles)
        self._corners = UInt(triangles.faces.ravel())
        self._faces = Table(np.column_stack((triangles.material_ids, triangles.opacities)))
        self._places = Table(np.column_stack((triangles.vertices, triangles.uvs[:, 0])))
        self._normals = Table(np.column_stack((triangles.normals, triangles.uvs[:, 1])))
        self._put_materials(np.ptp(stage.scene.bounds, axis=0)[:2] / stage.em)

    def has(self, feature: str) -> bool:
        """Say whether any material has this field set. If none has, kernels leave it out."""
        return any(getattr(material, feature) for material in self.materials)

    def _put_materials(self, picture_ems: Floats) -> None:
        """Make the tables. Picture 0 and grain 0 are blank, for the materials that have none."""
        images = list(dict.fromkeys([None, *(material.image for material in self.materials)]))
        names = list(dict.fromkeys([None, *(material.grain for material in self.materials)]))
        self._images = Pictures([_linear_image(image) for image in images])
        self._grains = Pictures([_tile(name) for name in names], repeats=(True, True))

        colors, finishes, extras, tilings = [], [], [], []
        for material in self.materials:
            colors.append((material.color or UNPAINTED).linear)
            finishes.append((material.metal, material.roughness, material.glass, material.emission))
            extras.append((material.rim_light, material.coat, images.index(material.image)))
            # A picture's UVs run from 0 to 1 across the scene. A grain's own are in ems.
            uv_ems = picture_ems if material.image else np.ones(2)
            tile_ems = grains.grain(material.grain).ems if material.grain else 1
            tilings.append((*uv_ems / tile_ems, names.index(material.grain)))
        self._colors, self._finishes = Table(colors), Table(finishes)
        self._extras, self._tilings = Table(extras), Table(tilings)

    def hit(self, start: Lanes, way: Lanes, active: Lanes, reach: Lanes = FAR) -> Hit:
        """Return what each active ray meets within `reach`."""
        found = self._scene.ray_intersect_preliminary(_ray(start, way, reach), False, active=active)
        exists = active & found.is_valid()
        return Hit(
            dr.select(exists, found.t, FAR),
            dr.select(exists, found.prim_index, 0),
            Vec2(dr.select(exists, found.prim_uv, 0)),
        )

    def passed(self, start: Lanes, way: Lanes, active: Lanes, reach: Lanes = FAR) -> Lanes:
        """Return the share of light that gets along a ray, straight through whatever is clear."""
        if not (self.has_veils or self.has("glass")):
            return dr.select(self._scene.ray_test(_ray(start, way, reach), active), 0.0, 1.0)

        def through_one(
            start: Lanes, reach: Lanes, share: Lanes, count: Lanes, active: Lanes
        ) -> Any:
            hit = self.hit(start, way, active, reach)
            surface = self.surface(hit, way, count == 0)
            # Glass bends light away where it is steep, which gives its shadow a dark outline.
            facing = dr.abs(dr.dot(surface.normal, way))
            through_glass = surface.glass * _GLASS_PASSES * dr.sqrt(dr.minimum(2 * facing, 1))
            share = share * dr.select(hit.exists, 1 - surface.opacity * (1 - through_glass), 1)
            goes_on = hit.exists & (share > 0.01) & (count < _MOST_VEILS)
            return surface.start_for(way), reach - hit.distance, share, count + 1, goes_on

        state = Vec3(start), Float(reach), Float(1), UInt(0), Bool(active)
        return dr.while_loop(state, lambda *state: state[-1], through_one)[2]

    def surface(self, hit: Hit, way: Lanes, is_first: Lanes) -> Surface:
        """Return the surface at a hit. `is_first` says that the ray has met nothing before."""
        corners = [dr.gather(UInt, self._corners, 3 * hit.face + nth) for nth in range(3)]
        places = [self._places[corner] for corner in corners]
        normals = [self._normals[corner] for corner in corners]
        place, blended_normal = _blend(places, hit.shares), _blend(normals, hit.shares)
        uv = Vec2(place.w, blended_normal.w)
        normal = unit(blended_normal.xyz)
        flat_normal = unit(dr.cross((places[1] - places[0]).xyz, (places[2] - places[0]).xyz))

        face = self._faces[hit.face]
        material, fade = UInt(face.x), face.y
        rgba, extras = self._colors[material], self._extras[material]
        color, alpha = rgba.xyz, rgba.w
        if self.has("image"):
            ink = self._images.at(uv, extras.z)
            color, alpha = color * ink.xyz / dr.maximum(ink.w, 1e-6), alpha * ink.w
        if self.has("grain"):
            tiling = self._tilings[material]
            grain = self._grains.at(uv * tiling.xy, tiling.z)
            right, up = _tangents(places, normals, normal)
            normal = unit(normal + right * grain.x + up * grain.y)
            color = color * grain.z

        is_front = dr.dot(flat_normal, way) < 0
        side = dr.select(is_front, 1.0, -1.0)
        # A letter that fades is one veil: its inside does not show through its front.
        is_hidden = (fade < 1) & ~is_front & ~Bool(is_first)
        opacity = dr.select(is_hidden, 0, alpha * fade)
        metal, roughness, glass, emission = self._finishes[material]
        finish = metal, roughness, glass, emission, extras.x, extras.y
        shape = place.xyz, flat_normal * side, normal * side, is_front, _curvature(places, normals)
        return Surface(*shape, color, opacity, *finish)


def _scene_of(triangles: Triangles) -> Any:
    mi.set_variant(VARIANT)  # The user's program may have chosen another since.
    mesh = mi.Mesh("subject", len(triangles.vertices), len(triangles.faces))
    buffers = mi.traverse(mesh)
    buffers["faces"] = triangles.faces.ravel()
    buffers["vertex_positions"] = triangles.vertices.astype(np.float32).ravel()
    buffers.update()
    return mi.load_dict({"type": "scene", "subject": mesh})


def _ray(start: Lanes, way: Lanes, reach: Lanes) -> Any:
    return mi.Ray3f(mi.Ray3f(mi.Point3f(start), mi.Vector3f(way)), Float(reach))


def _blend(corners: list[Lanes], shares: Lanes) -> Lanes:
    first, second, third = corners
    return first + (second - first) * shares.x + (third - first) * shares.y


def _curvature(places: list[Lanes], normals: list[Lanes]) -> Lanes:
    """Return how fast the normal turns along that edge of a triangle where it turns fastest."""
    squared = Float(0)
    for start, end in ((0, 1), (1, 2), (2, 0)):
        turn = dr.squared_norm((normals[end] - normals[start]).xyz)
        length = dr.squared_norm((places[end] - places[start]).xyz)
        squared = dr.maximum(squared, turn / dr.maximum(length, 1e-12))
    return dr.sqrt(squared)


def _tangents(places: list[Lanes], normals: list[Lanes], normal: Lanes) -> tuple[Lanes, Lanes]:
    """Return the directions, along a triangle, of a tile's right and its top."""
    first_edge, second_edge = (places[1] - places[0]), (places[2] - places[0])
    first_v, second_v = normals[1].w - normals[0].w, normals[2].w - normals[0].w
    handedness = dr.sign(first_edge.w * second_v - second_edge.w * first_v)
    along_u = (first_edge.xyz * second_v - second_edge.xyz * first_v) * handedness
    up = unit(dr.cross(normal, along_u))
    return dr.cross(up, normal), up


def _linear_image(png: bytes | None) -> Singles:
    """Return a picture as linear colours, multiplied by alpha so that they blend with no fringe."""
    if png is None:
        return np.ones((1, 1, 4), np.float32)
    pixels = read_pixels(png)
    alpha = pixels[..., 3:] / np.float32(255)
    levels = srgb_to_linear(np.linspace(0, 1, 256)).astype(np.float32)
    return np.dstack((levels[pixels[..., :3]] * alpha, alpha))


def _tile(name: str | None) -> Floats:
    """Return a grain as its slopes to the right and upward, and its grey."""
    if name is None:
        return np.array([[[0.0, 0.0, 1.0]]])
    color, normals, _ = grains.grain(name)
    tile = np.zeros((grains.SIDE, grains.SIDE, 3))
    tile[..., 2] = 1 if color is None else color[..., 0]
    if normals is not None:
        tile[..., :2] = normals[..., :2] / normals[..., 2:]
    return tile
