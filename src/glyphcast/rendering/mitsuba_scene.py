"""A stage, in Mitsuba's terms."""

from typing import Any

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

Parts = dict[Material, list[tuple[Floats, Floats, Floats, Any]]]


def mitsuba() -> Any:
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
    scene, parts = stage.scene, dict[Material, list[Any]]()
    counts = np.array([len(mesh.faces) for mesh in scene.meshes])
    require_memory(400 * counts[scene.mesh_ids].sum(), "Trace less text, or lower the quality.")
    for nth, pose in zip(scene.mesh_ids.tolist(), stage.poses(time)):
        if abs(np.linalg.det(pose)) * stage.em**3 > 1e-12:
            mesh = scene.meshes[nth].transformed(pose)
            for material, faces in mesh.by_material():
                part = mesh.vertices, mesh.normals, mesh.uvs, mesh.faces[faces]
                parts.setdefault(material, []).append(part)
    return parts


def mesh_of(mi: Any, parts: list[Any], children: dict[str, Any]) -> Any:
    vertices, normals, uvs, faces = zip(*parts)
    firsts = np.cumsum([0, *map(len, vertices)]).tolist()
    corners = np.vstack([own + first for own, first in zip(faces, firsts)])
    properties = mi.Properties()
    for name, child in children.items():
        properties[name] = mi.load_dict(child)
    mesh = mi.Mesh("part", firsts[-1], len(corners), properties, True, True)
    values = mi.traverse(mesh)
    values["faces"] = corners.ravel()
    for name, arrays in (("positions", vertices), ("normals", normals), ("texcoords", uvs)):
        values[f"vertex_{name}"] = np.vstack(arrays).ravel()
    values.update()
    return mesh


def _paint(mi: Any, material: Material, channels: slice, scale: float = 1) -> Any:
    """Its linear colour, or its alpha, as a texture."""
    values = np.array((material.color or UNPAINTED).linear)
    if not material.image:
        return {"type": "rgb", "value": (values[channels] * np.ones(3) * scale).tolist()}
    table = np.tile(np.linspace(0, 1, 256)[:, None], 4)
    table[:, :3] = srgb_to_linear(table[:, :3])
    pixels = (table * values * scale).astype(np.float32)[read_pixels(material.image), np.arange(4)]
    bitmap = mi.Bitmap(np.ascontiguousarray(pixels[..., channels]))
    return {"type": "bitmap", "bitmap": bitmap, "raw": True, "wrap_mode": "clamp"}


def bsdf_of(mi: Any, material: Material) -> dict[str, Any]:
    color, roughness = _paint(mi, material, slice(3)), max(material.roughness, 0.05)
    solid = {
        "type": "principled",
        "base_color": color,
        "metallic": material.metal,
        "roughness": roughness,
    }
    bsdf: dict[str, Any] = {"type": "twosided", "face": solid}
    if material.glass:
        glass = {"type": "dielectric", "specular_transmittance": color}
        if roughness > 0.1:
            glass |= {"type": "roughdielectric", "alpha": roughness**2, "distribution": "ggx"}
        blend = {"type": "blendbsdf", "weight": material.glass, "a": bsdf, "b": glass}
        bsdf = glass if material.glass == 1 else blend
    if material.see_through:
        bsdf = {"type": "mask", "opacity": _paint(mi, material, slice(3, 4)), "inner": bsdf}
    return bsdf


def emitter_of(mi: Any, material: Material) -> dict[str, Any]:
    if not material.emission:
        return {}
    return {
        "emitter": {"type": "area", "radiance": _paint(mi, material, slice(3), material.emission)}
    }


def lamps_of(mi: Any, stage: Stage) -> dict[str, Any]:
    """Distant lamps are discs in the surroundings, so that one ray samples them all."""
    rows, lamps = 256, {}
    ways, light = (
        directions(rows),
        studio(rows)[..., None] * np.full(3, stage.options.ambient) + 1e-9,
    )
    areas = np.hypot(ways[..., 0], ways[..., 2]) * (np.pi / rows) ** 2
    for nth, (place, shine, softness) in enumerate(stage.lamps):
        if place[3]:
            radius = softness * stage.distance_to(place)
            emitter = {
                "type": "area",
                "radiance": {"type": "rgb", "value": (shine / radius**2).tolist()},
            }
            lamps[f"lamp{nth}"] = {
                "type": "sphere",
                "center": place[:3].tolist(),
                "radius": radius,
                "light": emitter,
            }
        else:
            disc = ways @ place[:3] > 1 / np.hypot(1, softness)
            light[disc] += np.pi * shine / areas[disc].sum()
    # Mitsuba's map runs the other way round.
    bitmap = mi.Bitmap(np.ascontiguousarray(light[:, ::-1], np.float32))
    return lamps | {"studio": {"type": "envmap", "bitmap": bitmap}}


def sensor_of(
    mi: Any, view: View, size: tuple[int, int], samples: int, crop: dict[str, int]
) -> Any:
    _, up, back = view.axes
    place = mi.ScalarTransform4f().look_at(view.target + view.distance * back, view.target, up)
    lens: dict[str, Any] = {"type": "perspective", "to_world": place}
    lens["fov"] = float(np.degrees(2 * np.arctan(view.half[0] / view.distance)))
    if view.flat:
        stretch = [view.half[0], view.half[1] * size[0] / size[1], 1]
        lens = {"type": "orthographic", "to_world": place.scale(stretch)}
    film = {"type": "hdrfilm", "width": size[0], "height": size[1], "pixel_format": "rgba"}
    return mi.load_dict(
        {
            **lens,
            "near_clip": view.distance / 100,
            "far_clip": 2 * view.distance + view.reach,
            "film": {**film, **crop, "filter": {"type": "box"}},
            "sampler": {"type": "multijitter", "sample_count": samples},
        }
    )
