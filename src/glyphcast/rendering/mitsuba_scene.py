"""The parts of a stage as Mitsuba's objects: meshes, materials, lamps and the camera.

Mitsuba is optional, so each function is handed the module, as `mi`.
"""

from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import UNPAINTED, srgb_to_linear
from glyphcast.core.errors import MissingError
from glyphcast.core.extras import required
from glyphcast.core.material import Material
from glyphcast.core.threads import require_memory
from glyphcast.image.read import read_pixels
from glyphcast.rendering.camera import View
from glyphcast.rendering.lights import directions, studio
from glyphcast.rendering.stage import Stage

_RGB, _ALPHA = slice(0, 3), slice(3, 4)
_BYTES_TO_A_TRIANGLE = 400
_STUDIO_ROWS = 256


class Part(NamedTuple):
    """The faces of one placed mesh that have one material."""

    vertices: Floats
    normals: Floats
    uvs: Floats
    faces: Any


Parts = dict[Material, list[Part]]


def mitsuba() -> Any:
    """Return the Mitsuba module, ready to use, or raise MissingError."""
    try:
        module = required("mitsuba", "raytrace", "ray tracing")
        module.set_variant("scalar_rgb")
    except MissingError:
        raise
    except ImportError as error:
        raise MissingError(
            f"Mitsuba does not load ({error}). On Debian, run: sudo apt install libatomic1"
        ) from None
    module.set_log_level(module.LogLevel.Error)
    return module


def parts_of(stage: Stage, time: float) -> Parts:
    """Return the subject's faces as they are posed at this time, grouped by material."""
    scene = stage.scene
    triangles = np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum()
    require_memory(_BYTES_TO_A_TRIANGLE * triangles, "Trace less text, or lower the quality.")
    parts: Parts = {}
    for mesh_id, pose in zip(scene.mesh_ids.tolist(), stage.poses(time)):
        volume_scale = abs(np.linalg.det(pose)) * stage.em**3
        if volume_scale <= 1e-12:  # An animation hides a letter by shrinking it to nothing.
            continue
        mesh = scene.meshes[mesh_id].transformed(pose)
        for material, chosen in mesh.by_material():
            part = Part(mesh.vertices, mesh.normals, mesh.uvs, mesh.faces[chosen])
            parts.setdefault(material, []).append(part)
    return parts


def mesh_of(mi: Any, parts: list[Part], children: dict[str, Any]) -> Any:
    """Return the parts as one mesh. `children` describe its BSDF or its emitter."""
    vertices, normals, uvs, faces = zip(*parts)
    *starts, vertex_count = np.cumsum([0, *map(len, vertices)]).tolist()
    all_faces = np.vstack([own + start for own, start in zip(faces, starts)])
    properties = mi.Properties()
    for name, child in children.items():
        properties[name] = mi.load_dict(child)
    has_normals = has_uvs = True
    mesh = mi.Mesh("part", vertex_count, len(all_faces), properties, has_normals, has_uvs)

    buffers = mi.traverse(mesh)
    buffers["faces"] = all_faces.ravel()
    buffers["vertex_positions"] = np.vstack(vertices).ravel()
    buffers["vertex_normals"] = np.vstack(normals).ravel()
    buffers["vertex_texcoords"] = np.vstack(uvs).ravel()
    buffers.update()
    return mesh


def rgb(value: Any) -> dict[str, Any]:
    """Return a texture of one linear colour, or of one grey."""
    return {"type": "rgb", "value": value}


def _texture(mi: Any, material: Material, channels: slice, scale: float = 1) -> dict[str, Any]:
    """Return a material's linear colour or its alpha, times its image if it has one."""
    color = np.array((material.color or UNPAINTED).linear)
    if not material.image:
        return rgb((np.broadcast_to(color[channels], 3) * scale).tolist())
    # This table says what each of the 256 levels becomes, in each of the four channels.
    levels = np.tile(np.linspace(0, 1, 256)[:, None], 4)
    levels[:, _RGB] = srgb_to_linear(levels[:, _RGB])
    levels = (levels * color * scale).astype(np.float32)
    pixels = levels[read_pixels(material.image), np.arange(4)]
    bitmap = mi.Bitmap(np.ascontiguousarray(pixels[..., channels]))
    return {"type": "bitmap", "bitmap": bitmap, "raw": True, "wrap_mode": "clamp"}


def bsdf_of(mi: Any, material: Material) -> dict[str, Any]:
    """Return the material's BSDF, which says how its surface scatters light."""
    color = _texture(mi, material, _RGB)
    roughness = max(material.roughness, 0.05)
    opaque = {
        "type": "principled",
        "base_color": color,
        "metallic": material.metal,
        "roughness": roughness,
    }
    bsdf: dict[str, Any] = {"type": "twosided", "face": opaque}
    if material.glass:
        glass: dict[str, Any] = {"type": "dielectric", "specular_transmittance": color}
        if roughness > 0.1:
            glass |= {"type": "roughdielectric", "alpha": roughness**2, "distribution": "ggx"}
        if material.glass == 1:
            bsdf = glass
        else:
            bsdf = {"type": "blendbsdf", "weight": material.glass, "a": bsdf, "b": glass}
    if material.see_through:
        bsdf = {"type": "mask", "opacity": _texture(mi, material, _ALPHA), "inner": bsdf}
    return bsdf


def emitter_of(mi: Any, material: Material) -> dict[str, Any]:
    """Return the children of a mesh that gives off this material's light: one emitter, or none."""
    if not material.emission:
        return {}
    radiance = _texture(mi, material, _RGB, material.emission)
    return {"emitter": {"type": "area", "radiance": radiance}}


def lamps_of(mi: Any, stage: Stage) -> dict[str, Any]:
    """Return the stage's sources of light, by name.

    A point lamp is a sphere. A distant lamp is a disc that is painted into the studio's map, so
    that one ray samples them all.
    """
    toward = directions(_STUDIO_ROWS)
    solid_angles = np.hypot(toward[..., 0], toward[..., 2]) * (np.pi / _STUDIO_ROWS) ** 2
    surroundings = studio(_STUDIO_ROWS)[..., None] * np.full(3, stage.options.ambient) + 1e-9
    lamps: dict[str, Any] = {}
    for number, (place, light, softness) in enumerate(stage.lamps):
        is_point = bool(place[3])
        if is_point:
            radius = softness * stage.distance_to(place)
            lamps[f"lamp{number}"] = {
                "type": "sphere",
                "center": place[:3].tolist(),
                "radius": radius,
                "light": {"type": "area", "radiance": rgb((light / radius**2).tolist())},
            }
        else:
            in_disc = toward @ place[:3] > 1 / np.hypot(1, softness)
            surroundings[in_disc] += np.pi * light / solid_angles[in_disc].sum()
    # Mitsuba's map runs the other way round.
    bitmap = mi.Bitmap(np.ascontiguousarray(surroundings[:, ::-1], np.float32))
    lamps["studio"] = {"type": "envmap", "bitmap": bitmap}
    return lamps


def sensor_of(
    mi: Any,
    view: View,
    size: tuple[int, int],
    samples: int,
    crop: tuple[int, int, int, int] | None = None,
) -> Any:
    """Return the camera. `crop` is the x, y, width and height of the only pixels to trace."""
    width, height = size
    _, up, back = view.axes
    place = mi.ScalarTransform4f().look_at(view.target + view.distance * back, view.target, up)
    if view.flat:
        stretch = [view.half[0], view.half[1] * width / height, 1]
        lens = {"type": "orthographic", "to_world": place.scale(stretch)}
    else:
        fov = float(np.degrees(2 * np.arctan(view.half[0] / view.distance)))
        lens = {"type": "perspective", "to_world": place, "fov": fov}

    film = {"type": "hdrfilm", "width": width, "height": height, "pixel_format": "rgba"}
    film["filter"] = {"type": "box"}
    if crop:
        film.update(zip(("crop_offset_x", "crop_offset_y", "crop_width", "crop_height"), crop))
    return mi.load_dict(
        {
            **lens,
            "near_clip": view.distance / 100,
            "far_clip": 2 * view.distance + view.reach,
            "film": film,
            "sampler": {"type": "multijitter", "sample_count": samples},
        }
    )
