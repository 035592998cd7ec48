"""One frame: the subject, its reflection in the floor, and the background with what falls on it."""

import numpy as np
from PIL import Image

from glyphcast.core.arrays import Pixels
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.tracing.colors import packed, to_linear, to_srgb, unpacked
from glyphcast.rendering.tracing.denoise import denoised
from glyphcast.rendering.tracing.floor import Floor
from glyphcast.rendering.tracing.glow import Glow
from glyphcast.rendering.tracing.jit import (
    Bool,
    Lanes,
    Pictures,
    UInt,
    Vec2,
    Vec3,
    Vec4,
    dr,
    held,
    with_fourth,
)
from glyphcast.rendering.tracing.layers import Grid, Layer, Sample, traced
from glyphcast.rendering.tracing.lens import Lens, covered_pixels
from glyphcast.rendering.tracing.lighting import Lamp, Sky
from glyphcast.rendering.tracing.paths import PathTracer
from glyphcast.rendering.tracing.sampling import Sampler, facet, in_disc
from glyphcast.rendering.tracing.scenery import Scenery
from glyphcast.rendering.tracing.solids import FAR, Solids, Triangles

_TOLERANCE = 2.5  # of the filter, in multiples of the noise
_MIRROR_STRENGTH = 0.55  # the opacity of the reflection where the subject touches the floor
_MIRROR_REACH = 0.5, 1.6  # the least and the most ems of height, over which it fades
_MIRROR_ROUGHNESS = 0.11
_MIRROR_PIXELS = 2  # of the picture, across one of the reflection


class Frame:
    """Traces the layers of one frame."""

    def __init__(self, stage: Stage, triangles: Triangles, background: Pixels, seed: int) -> None:
        self._stage, self._triangles, self._background = stage, triangles, background
        self._seed = 4 * seed  # Each of the four things that are traced has its own.
        self._lens = Lens(stage.view, stage.options.pixels)
        self._solids = solids = Solids(stage, triangles)
        lamps = [Lamp(lamp) for lamp in stage.lamps]
        glow = Glow(solids) if solids.has("emission") else None
        self._floor = None
        if stage.floor is not None:
            self._floor = Floor(stage, solids, lamps, glow, self._seed)
        scenery = Scenery(Sky(stage), self._floor, self._lens, background)
        self._paths = PathTracer(solids, scenery, lamps, glow)

    def subject(self) -> tuple[Pixels, Pixels | None]:
        """Return the subject as sRGB multiplied by alpha, and any light that it gives off."""
        stage, triangles = self._stage, self._triangles
        size = stage.options.pixels
        pixels = covered_pixels(stage.view, size, triangles.vertices, triangles.faces)
        if not len(pixels):
            return np.zeros_like(self._background), None
        layer = self._layer(Grid(size, pixels), is_mirrored=False)
        color = denoised(layer, rounds=3, tolerance=_TOLERANCE)
        # The colour follows alpha as that is rounded, or the faintest pixels would change shade.
        rounded = dr.round(255 * color.w) / 255
        ink = _bytes_of(layer.grid, color * rounded / dr.maximum(color.w, 1e-6))
        if not self._solids.has("emission"):
            return ink, None
        glow = Image.fromarray(_bytes_of(layer.grid, dr.unravel(Vec4, layer.mean.glow))[..., :3])
        return ink, np.asarray(glow.reduce(2))

    def set_behind(self) -> Pixels:
        """Return the background with the floor's shadows, glow and reflection: straight alpha."""
        if self._floor is None:
            return self._background
        grid = Grid(self._stage.options.pixels)
        place = grid.place(grid.pixels, Vec2(0.5))
        start, way = self._lens.ray(place)
        distance = dr.minimum(self._floor.distance_along(start, way), 1e7)
        darkness, glow = self._floor.fallen(start + way * distance)

        before = UInt(np.ascontiguousarray(self._background).view("<u4").ravel())
        background = unpacked(before)
        behind = background.xyz * background.w
        deep = behind * behind * behind  # Light that bounces in a shadow deepens the floor's hue.
        color = dr.lerp(behind, 0.8 * (deep - dr.min(deep)), darkness)
        alpha = dr.lerp(background.w, 1, darkness)
        if self._solids.has("emission"):
            color = to_srgb(to_linear(color) + glow)
            alpha = dr.maximum(alpha, dr.max(color))
        if reflection := self._reflection():
            mirrored = reflection.at(place)
            color = mirrored.xyz + color * (1 - mirrored.w)
            alpha = dr.lerp(alpha, 1, mirrored.w)
        return _bytes_of(grid, with_fourth(color / dr.maximum(alpha, 1e-6), alpha))

    def _reflection(self) -> Pictures | None:
        """Return the subject as a mirror floor shows it, or None if that does not show."""
        stage, triangles = self._stage, self._triangles
        if stage.floor_kind != "mirror":
            return None
        width, height = (-(-side // _MIRROR_PIXELS) for side in stage.options.pixels)
        upside_down = triangles.vertices * np.array([1, -1, 1], np.float32)
        blur = width // 80
        pixels = covered_pixels(stage.view, (width, height), upside_down, triangles.faces, blur)
        if not len(pixels):
            return None
        layer = self._layer(Grid((width, height), pixels), is_mirrored=True)
        return Pictures([layer.grid.picture(denoised(layer, rounds=2, tolerance=4))])

    def _layer(self, grid: Grid, is_mirrored: bool) -> Layer:
        """Trace the subject or its reflection. One kernel serves both, so it is compiled once."""
        mirroring = held(is_mirrored)
        reach = held(np.clip(1.1 * self._stage.bounds[1, 1], *_MIRROR_REACH))

        def trace(place: Lanes, sampler: Sampler) -> Sample:
            start, way = self._lens.ray(place)
            by_floor, shows = mirroring > 0, Bool(True)
            if self._floor is not None and self._stage.floor_kind == "mirror":
                distance = self._floor.distance_along(start, way)
                shows = ~by_floor | (distance < FAR)
                normal = facet(self._floor.normal, _MIRROR_ROUGHNESS, in_disc(sampler.pair(1)))
                upward = way - 2 * dr.dot(way, normal) * normal
                start = dr.select(by_floor, start + way * distance, start)
                way = dr.select(by_floor, upward, way)
            hit = self._solids.hit(start, way, shows)
            first = self._solids.surface(hit, way, True)
            nearness = 1 - dr.clip(first.at.y / reach, 0, 1)
            faded = _MIRROR_STRENGTH * dr.lerp(0.04, 1, dr.square(nearness))
            color = self._paths.color(way, hit, sampler) * dr.select(by_floor, faded, 1)

            depth = dr.dot(first.at, self._lens.back) / self._lens.pixel_width
            has_guides = hit.exists & ~by_floor  # A blurred reflection has no edges to keep.
            shape = dr.select(has_guides, with_fourth(first.normal, depth), 0)
            albedo = dr.select(has_guides, with_fourth(first.color, 0), 0)
            glow = Vec3(0)
            if self._solids.has("emission"):
                # What is too bright is scaled down whole, since clipping would change its hue.
                emitted = first.color * first.emission
                glow = to_srgb(emitted / dr.maximum(dr.max(emitted), 1))
                glow = dr.select(hit.exists, glow * first.opacity, 0)
            return Sample(color, shape, albedo, with_fourth(glow, 0))

        samples = self._stage.options.samples
        if is_mirrored:
            return traced("Tracing the mirror", grid, trace, samples, self._seed + 3, 1 / 4)
        return traced("Tracing", grid, trace, samples, self._seed)


def _bytes_of(grid: Grid, colors: Lanes) -> Pixels:
    """Return a colour for each of a grid's pixels as a picture, which is clear elsewhere."""
    width, height = grid.size
    picture = np.zeros(width * height, "<u4")
    picture[grid.numbers] = np.asarray(packed(colors))
    return picture.view(np.uint8).reshape(height, width, 4)
