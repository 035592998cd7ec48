"""A stage, traced by Mitsuba.

The floor is no part of the picture's scene. Its shadows are soft, so they are traced apart, at few
pixels, and laid under the subject; then only the tiles that the subject covers need rays at all.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from glyphcast.core.arrays import Floats, Pixels, Singles
from glyphcast.core.color import linear_to_srgb
from glyphcast.core.material import Material
from glyphcast.core.threads import reported
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.camera import View
from glyphcast.rendering.composite import finished
from glyphcast.rendering.mitsuba_scene import (
    Parts,
    bsdf_of,
    emitter_of,
    lamps_of,
    mesh_of,
    mitsuba,
    parts_of,
    rgb,
    sensor_of,
)
from glyphcast.rendering.rasterizer import floor_size
from glyphcast.rendering.stage import Stage

_TILE = 16  # pixels on a side
_FLOOR_FADE = 1.2  # ems from the floor's edge, within which shadows fade away
_GAMMA = 2.2


def picture(stage: Stage, time: float, seed: int) -> Pixels:
    """Return the finished frame at this many seconds, as sRGB with straight alpha."""
    behind = backdrop(stage.options, stage.options.pixels)
    return finished(*traced(stage, time, seed), behind)


def traced(stage: Stage, time: float, seed: int) -> tuple[Pixels, Pixels | None]:
    """Return the subject over its shadow, and any light that it gives off, for `finished`."""
    tracer = _Tracer(stage, time, seed)
    light = tracer.lit_subject()
    if any(material.rim_light for material in tracer.parts):
        light[..., :3] += tracer.rim_light()[..., None]
    glow = None
    if any(material.emission for material in tracer.parts):
        emitted = tracer.emitted_light()
        light[..., :3] += emitted[..., :3]
        glow = np.asarray(Image.fromarray(_encoded(emitted)[..., :3]).reduce(2))

    ink = _encoded(light)
    if stage.floor is not None:
        shadow = _in_perspective(tracer.floor_darkness(stage.floor), stage.floor, stage)
        uncovered = 255 - ink[..., 3]
        ink[..., 3] += (uncovered * (shadow / 255)).round().astype(np.uint8)
    return ink, glow


class _Tracer:
    """Traces the layers of one frame. Each is an array of linear light, the size of the picture."""

    def __init__(self, stage: Stage, time: float, seed: int) -> None:
        self.mi = mitsuba()
        self.stage = stage
        self.seed = seed
        self.parts = parts_of(stage, time)
        self.meshes = self._meshes(lambda material: {"bsdf": bsdf_of(self.mi, material)})
        self.lamps = lamps_of(self.mi, stage)
        self.strips = _covered_strips(stage, self.parts)

    def lit_subject(self) -> Singles:
        """Return the subject in the light of the lamps and the studio, as RGBA."""
        integrator = self._integrator(opaque_depth=4) | {"block_size": _TILE}
        return self._picture(integrator, self.meshes | self.lamps, self.stage.options.samples)

    def emitted_light(self) -> Singles:
        """Return the light that comes straight from glowing materials, as RGBA."""
        sources = self._meshes(lambda material: emitter_of(self.mi, material))
        return self._picture({"type": "path", "max_depth": 1}, sources, self.stage.options.samples)

    def rim_light(self) -> Floats:
        """Return the grey to add where faces are seen edge on. It lights nothing else.

        Each material's strength is traced as a grey albedo, together with the normals.
        """
        strongest = max(material.rim_light for material in self.parts)

        def grey(material: Material) -> dict[str, Any]:
            return {"bsdf": {"type": "diffuse", "reflectance": rgb(material.rim_light / strongest)}}

        integrator = {"type": "aov", "aovs": "a:albedo,n:sh_normal"}
        seen = self._picture(integrator, self._meshes(grey), samples=9, channels=6)
        strengths, normals = strongest * seen[..., 0], seen[..., 3:]
        to_camera = self.stage.view.axes[2]
        facing = np.abs(normals @ to_camera) / np.linalg.norm(normals, axis=2).clip(1e-6)
        return np.asarray(strengths * (1 - facing) ** 2)

    def floor_darkness(self, floor: Floats) -> Floats:
        """Return the shadows on the floor as they look from above, from 0 for none to 1."""
        mi = self.mi
        width, _, depth = np.ptp(floor, axis=0)
        columns, rows = (round(0.75 * side) for side in floor_size(floor, (1200, 700)))
        # The camera is squeezed between the floor and the subject, so it sees only the floor.
        center = floor.mean(0) - (0, 2e-3, 0)
        above = View(center, 0, 90, 1e-3, half=(width / 2, depth / 2), reach=1, flat=True)
        sensor = sensor_of(mi, above, (columns, rows), self.stage.options.samples)
        place = mi.ScalarTransform4f().translate(center)
        place = place.rotate([1, 0, 0], -90).scale([width, depth, 1])
        empty_scene = {
            "type": "scene",
            "paths": self._integrator(opaque_depth=2),
            "floor": {"type": "rectangle", "to_world": place},
            **self.lamps,
        }

        # The same rays with and without the subject differ only where it is in the way.
        greys = []
        for scene in reported("Tracing shadows", [empty_scene | self.meshes, empty_scene]):
            image = mi.render(mi.load_dict(scene, optimize=False), sensor=sensor, seed=self.seed)
            greys.append(np.array(image)[..., :3].mean(2))
        brightest = float(greys[1].max()) or 1.0
        shaded, bare = (_denoised(grey / brightest) for grey in greys)
        darkness = 1 - ((shaded + 1.0) / (bare + 1.0)).clip(0, 1) ** (1 / _GAMMA)

        y, x = np.abs(np.mgrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j])
        fade = np.minimum((1 - x) * width, (1 - y) * depth).clip(0, _FLOOR_FADE) / _FLOOR_FADE
        return np.asarray(darkness * fade * fade * (3 - 2 * fade))  # a smoothstep

    def _meshes(self, children_of: Callable[[Material], dict[str, Any]]) -> dict[str, Any]:
        """Return a mesh for each material, by name."""
        return {
            f"part{number}": mesh_of(self.mi, parts, children_of(material))
            for number, (material, parts) in enumerate(self.parts.items())
        }

    def _integrator(self, opaque_depth: int) -> dict[str, Any]:
        """Return a path tracer. Its paths are longer if light can pass through the subject."""
        is_see_through = any(material.see_through for material in self.parts)
        has_glass = any(material.glass for material in self.parts)
        return {
            # Only volpath lets a lamp shine through what is see-through.
            "type": "volpath" if is_see_through else "path",
            "max_depth": 12 if is_see_through or has_glass else opaque_depth,
            "hide_emitters": True,
        }

    def _picture(
        self, integrator: dict[str, Any], objects: dict[str, Any], samples: int, channels: int = 4
    ) -> Singles:
        """Return the integrator's last channels, traced only in the strips that need it."""
        mi, size = self.mi, self.stage.options.pixels
        scene = mi.load_dict({"type": "scene", "paths": integrator, **objects}, optimize=False)
        image = np.zeros((size[1], size[0], channels), np.float32)
        for number, strip in enumerate(reported("Tracing", self.strips)):
            sensor = sensor_of(mi, self.stage.view, size, samples, strip)
            seed = (self.seed * 4096 + number) % 2**32
            pixels = np.array(mi.render(scene, sensor=sensor, seed=seed))
            x, y, width, height = strip
            image[y : y + height, x : x + width] = pixels[..., -channels:]
        return image


def _covered_strips(stage: Stage, parts: Parts) -> list[tuple[int, int, int, int]]:
    """Return x, y, width and height for each run of tiles that some triangle's box reaches."""
    size, to_clip = np.array(stage.options.pixels), stage.view.matrix
    tile_counts = -(-size // _TILE)
    # Each box marks its four corners, such that running sums down and across fill it.
    marks = np.zeros(tile_counts[::-1] + 1, np.intp)
    for same_material in parts.values():
        for part in same_material:
            clip = part.vertices @ to_clip[:, :3].T + to_clip[:, 3]
            on_screen = clip[:, :2] / clip[:, 3:].clip(1e-9)
            in_tiles = (on_screen * (1, -1) + 1) * (size / 2 / _TILE)
            triangles = in_tiles[part.faces]
            left, top = np.floor(triangles.min(1)).clip(0, tile_counts).astype(np.intp).T
            right, bottom = np.floor(triangles.max(1) + 1).clip(0, tile_counts).astype(np.intp).T
            np.add.at(marks, (top, left), 1)
            np.add.at(marks, (top, right), -1)
            np.add.at(marks, (bottom, left), -1)
            np.add.at(marks, (bottom, right), 1)
    is_covered = marks.cumsum(0).cumsum(1) > 0

    # Along a row, the changes come in pairs: where a run begins, and where it ends.
    changes = np.argwhere(np.diff(is_covered, axis=1, prepend=False)) * _TILE
    width, height = stage.options.pixels
    return [
        (x, y, min(end, width) - x, min(_TILE, height - y))
        for y, x, _, end in changes.reshape(-1, 4).tolist()
    ]


def _denoised(grey: Singles) -> Pixels:
    """Return greys from 0 to 1 as slightly blurred bytes."""
    image = Image.fromarray((grey * 255).clip(0, 255).round().astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(1.1)))


def _in_perspective(darkness: Floats, floor: Floats, stage: Stage) -> Pixels:
    """Return a picture that lies on the floor as the camera sees it, in (height, width) bytes."""
    width, height = stage.options.pixels
    if stage.view.eye[1] <= 1e-6:  # The floor is seen from below, or edge on.
        return np.zeros((height, width), np.uint8)
    floor_width, _, floor_depth = np.ptp(floor, axis=0)
    rows, columns = darkness.shape
    to_floor = [
        [floor_width / columns, 0, floor[0, 0]],
        [0, 0, 0],
        [0, floor_depth / rows, floor[0, 2]],
        [0, 0, 1],
    ]
    clip_to_pixels = np.array([[width, 0, 0, width], [0, -height, 0, height], [0, 0, 0, 2]])
    # Pillow takes the homography from the result's pixels to the source's, scaled to end in 1.
    homography = np.linalg.inv(clip_to_pixels @ stage.view.matrix @ to_floor)
    coefficients = (homography / (homography[2, 2] or 1e-12)).ravel()[:8].tolist()
    source = Image.fromarray((darkness * 255).round().astype(np.uint8))
    seen = source.transform(
        (width, height), Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
    per_x, per_y, constant = homography[2]
    is_below_horizon = per_x * np.arange(width) + per_y * np.arange(height)[:, None] + constant > 0
    return np.asarray(np.asarray(seen) * is_below_horizon)


def _encoded(image: Singles) -> Pixels:
    """Return sRGB pixels from linear light. Both are multiplied by alpha."""
    pixels, covered = np.zeros(image.shape, np.uint8), image[..., 3] > 0
    alpha = image[covered, 3:].clip(0, 1)
    light = np.nan_to_num(image[covered, :3] / alpha).clip(0, 1)
    srgb = linear_to_srgb(light)
    pixels[covered] = (np.hstack((srgb * alpha, alpha)) * 255).round()
    return pixels
