"""A stage, traced by Mitsuba.

The floor is no part of the picture's scene. Its shadows are soft, so they are traced apart, at few
pixels, and laid under the subject; then only the tiles that the subject covers need rays at all.
"""

from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from glyphcast.core.arrays import Floats, Pixels, Singles
from glyphcast.core.color import linear_to_srgb
from glyphcast.core.threads import reported
from glyphcast.rendering.camera import View
from glyphcast.rendering.mitsuba_scene import (
    Parts,
    bsdf_of,
    emitter_of,
    lamps_of,
    mesh_of,
    mitsuba,
    parts_of,
    sensor_of,
)
from glyphcast.rendering.rasterizer import floor_size
from glyphcast.rendering.stage import Stage

_TILE = 16


def traced(stage: Stage, time: float, seed: int) -> tuple[Pixels, Pixels | None]:
    """Return the subject over its shadow, and any light that it gives off, for `finished`."""
    mi, how, parts = mitsuba(), stage.options, parts_of(stage, time)
    shapes = {
        f"part{n}": mesh_of(mi, own, {"bsdf": bsdf_of(mi, m)})
        for n, (m, own) in enumerate(parts.items())
    }
    lamps, tiles = lamps_of(mi, stage), _tiles(stage, parts)
    # Only this integrator lets a lamp shine through what is see-through.
    clear = any(material.see_through for material in parts)
    depth = 12 if clear or any(material.glass for material in parts) else 4
    paths = {"type": "volpath" if clear else "path", "max_depth": depth, "hide_emitters": True}

    def picture(scene: dict[str, Any], samples: int, channels: int = 4) -> Singles:
        loaded = mi.load_dict({"type": "scene", **scene}, optimize=False)
        image = np.zeros((*how.pixels[::-1], channels), np.float32)
        for nth, (x, y, width, height) in enumerate(reported("Tracing", tiles)):
            crop = {
                "crop_offset_x": x,
                "crop_offset_y": y,
                "crop_width": width,
                "crop_height": height,
            }
            sensor = sensor_of(mi, stage.view, how.pixels, samples, crop)
            part = mi.render(loaded, sensor=sensor, seed=(seed * 4096 + nth) % 2**32)
            image[y : y + height, x : x + width] = np.array(part)[..., -channels:]
        return image

    image = picture({"paths": paths | {"block_size": _TILE}, **shapes, **lamps}, how.samples)
    if most := max(material.rim_light for material in parts):  # no light, but a shading
        greys = (
            {"type": "diffuse", "reflectance": {"type": "rgb", "value": m.rim_light / most}}
            for m in parts
        )
        rims = {
            f"part{n}": mesh_of(mi, own, {"bsdf": grey})
            for n, (own, grey) in enumerate(zip(parts.values(), greys))
        }
        seen = picture({"paths": {"type": "aov", "aovs": "a:albedo,n:sh_normal"}, **rims}, 9, 6)
        facing = np.abs(seen[..., 3:] @ stage.view.axes[2]) / np.linalg.norm(
            seen[..., 3:], axis=2
        ).clip(1e-6)
        image[..., :3] += (most * seen[..., 0] * (1 - facing) ** 2)[..., None]
    glow = None
    if any(material.emission for material in parts):
        sources = {
            f"part{n}": mesh_of(mi, own, emitter_of(mi, m))
            for n, (m, own) in enumerate(parts.items())
        }
        glow = picture({"paths": {"type": "path", "max_depth": 1}, **sources}, how.samples)
        image[..., :3] += glow[..., :3]
    ink = _encoded(image)
    if stage.floor is not None:
        shade = _shadow(
            mi,
            stage,
            stage.floor,
            paths | {"max_depth": depth if depth > 4 else 2},
            shapes,
            lamps,
            seed,
        )
        ink[..., 3] += ((255 - ink[..., 3]) * (shade / 255)).round().astype(np.uint8)
    return ink, None if glow is None else np.asarray(
        Image.fromarray(_encoded(glow)[..., :3]).reduce(2)
    )


def _tiles(stage: Stage, parts: Parts) -> list[tuple[int, int, int, int]]:
    """Return x, y, width and height for each run of tiles that some triangle's box reaches."""
    size, matrix = np.array(stage.options.pixels), stage.view.matrix
    counts = -(-size // _TILE)
    marks = np.zeros(counts[::-1] + 1, np.intp)
    for vertices, _, _, faces in (part for own in parts.values() for part in own):
        clip = vertices @ matrix[:, :3].T + matrix[:, 3]
        at = (clip[:, :2] / clip[:, 3:].clip(1e-9) * (1, -1) + 1) * (size / 2 / _TILE)
        x, y = np.floor(at[faces].min(1)).clip(0, counts).astype(np.intp).T
        right, bottom = np.floor(at[faces].max(1) + 1).clip(0, counts).astype(np.intp).T
        for corner, sign in (
            ((y, x), 1),
            ((y, right), -1),
            ((bottom, x), -1),
            ((bottom, right), 1),
        ):
            np.add.at(marks, corner, sign)
    edges = np.diff(marks.cumsum(0).cumsum(1) > 0, axis=1, prepend=False)
    rows, columns = np.array(edges.nonzero()) * _TILE
    return [
        (x, y, min(end, int(size[0])) - x, min(_TILE, int(size[1]) - y))
        for y, x, end in zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist())
    ]


def _shadow(
    mi: Any, stage: Stage, floor: Floats, paths: Any, shapes: Any, lamps: Any, seed: int
) -> Pixels:
    """Return the floor's darkness as the camera sees it, as a (height, width) array."""
    size, (width, _, depth) = (
        tuple(round(0.75 * n) for n in floor_size(floor, (1200, 700))),
        np.ptp(floor, axis=0),
    )
    under = floor.mean(0) - (0, 2e-3, 0)
    place = mi.ScalarTransform4f().translate(under).rotate([1, 0, 0], -90).scale([width, depth, 1])
    above = View(under, 0, 90, 1e-3, (width / 2, depth / 2), 1, True)
    sensor = sensor_of(mi, above, (size[0], size[1]), stage.options.samples, {})
    ground = {
        "type": "scene",
        "paths": paths,
        "floor": {"type": "rectangle", "to_world": place},
        **lamps,
    }
    # The same rays with and without the subject differ only where it is in the way.
    lit, bare = (
        np.array(mi.render(mi.load_dict(scene, optimize=False), sensor=sensor, seed=seed))[
            ..., :3
        ].mean(2)
        for scene in reported("Tracing shadows", [ground | shapes, ground])
    )
    level = float(bare.max()) or 1.0
    lit, bare = (
        np.asarray(
            Image.fromarray((light / level * 255).clip(0, 255).round().astype(np.uint8)).filter(
                ImageFilter.GaussianBlur(1.1)
            )
        )
        for light in (lit, bare)
    )
    y, x = np.abs(np.mgrid[-1 : 1 : size[1] * 1j, -1 : 1 : size[0] * 1j])
    fade = np.minimum((1 - x) * width, (1 - y) * depth).clip(0, 1.2) / 1.2
    dark = (1 - ((lit + 1.0) / (bare + 1.0)).clip(0, 1) ** (1 / 2.2)) * fade * fade * (3 - 2 * fade)

    # From its pixels to the floor, to clip space, to the picture's pixels; and back.
    across, down = stage.options.pixels
    laid = [
        [width / size[0], 0, floor[0, 0]],
        [0, 0, 0],
        [0, depth / size[1], floor[0, 2]],
        [0, 0, 1],
    ]
    shown = (
        np.array([[across, 0, 0, across], [0, -down, 0, down], [0, 0, 0, 2]])
        @ stage.view.matrix
        @ laid
    )
    if stage.view.eye[1] <= 1e-6:  # from below, or edge on
        return np.zeros((down, across), np.uint8)
    back = np.linalg.inv(shown)
    image = Image.fromarray((dark * 255).round().astype(np.uint8))
    data = (back / (back[2, 2] or 1e-12)).ravel()[:8].tolist()
    seen = image.transform(
        (across, down), Image.Transform.PERSPECTIVE, data, Image.Resampling.BILINEAR
    )
    ahead = back[2, 0] * np.arange(across) + back[2, 1] * np.arange(down)[:, None] + back[2, 2] > 0
    return np.asarray(np.asarray(seen) * ahead)


def _encoded(image: Singles) -> Pixels:
    """Return sRGB pixels from linear light. Both are multiplied by alpha."""
    pixels, covered = np.zeros(image.shape, np.uint8), image[..., 3] > 0
    alpha = image[covered, 3:].clip(0, 1)
    light = np.nan_to_num(image[covered, :3] / alpha).clip(0, 1)
    srgb = linear_to_srgb(light)
    pixels[covered] = (np.hstack((srgb * alpha, alpha)) * 255).round()
    return pixels
