"""The floor or the wall: the shadows and the glow that fall on it.

Both are soft, so they are traced once into small maps that lie on it. The picture's background, and
every ray that leaves glass or a mirror, then only look them up.
"""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.rendering.floor import ALBEDO, AMBIENT_WEIGHT, GLOW_MARGIN, MIRROR_DARKNESS
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.tracing.denoise import denoised
from glyphcast.rendering.tracing.glow import Glow
from glyphcast.rendering.tracing.jit import (
    Bool,
    Float,
    Lanes,
    Pictures,
    Vec2,
    Vec3,
    Vec4,
    dr,
    held,
    smoothstep,
    with_fourth,
)
from glyphcast.rendering.tracing.layers import Grid, Sample, Tracer, traced
from glyphcast.rendering.tracing.lighting import Lamp
from glyphcast.rendering.tracing.sampling import Sampler, in_disc, scattered
from glyphcast.rendering.tracing.solids import FAR, Solids

_SHADOW_PIXELS = 2.5  # of the picture, across a texel of the lamps' shadows
_SOFT_PIXELS = 7.0  # the same, for the environment's shadow and the glow
_FEWEST_TEXELS = 96**2
_EDGE_FADE = 0.6  # ems from the floor's edge, within which all that falls on it fades away
_SUNK = 2e-4  # ems by which rays start below it, so that they meet the foot of what stands on it
_GAMMA = 2.2
_TOLERANCE = 6.0  # of the filter, in multiples of the noise


class Floor:
    """The plane behind or under the subject, and what falls on it."""

    def __init__(
        self, stage: Stage, solids: Solids, lamps: list[Lamp], glow: Glow | None, seed: int
    ) -> None:
        assert stage.floor is not None
        self._stage, self._solids, self._lamps, self._glow = stage, solids, lamps, glow
        self._ambient = held(AMBIENT_WEIGHT * stage.options.ambient + 1e-4)
        is_wall = stage.floor_kind == "wall"
        across, along, normal = np.eye(3)[[0, 1, 2] if is_wall else [0, 2, 1]]
        margin = 0 if glow is None else GLOW_MARGIN
        extent = np.ptp(stage.floor, axis=0) + 2 * margin * (across + along)
        self._fade = held(_EDGE_FADE + margin)
        self._depth = held(MIRROR_DARKNESS if stage.floor_kind == "mirror" else 1)
        self._ems = np.array([extent @ across, extent @ along])
        self.normal, self._corner = held(normal), held(stage.floor[0] - margin * (across + along))
        self._sides = held(across * extent), held(along * extent)
        self._size = held(self._ems)

        # A floor that is seen at a slant needs fewer rows than its depth would suggest.
        self._squeeze = np.array([1, max(abs(stage.view.axes[2] @ normal), 0.4)])
        # Noise in soft light shows as blotches, however faint it is, so it gets all the samples.
        soft_grid, soft = self._traced(self._soft_light, _SOFT_PIXELS, 1, seed + 1)
        grid, shadow = self._traced(self._lamp_shadow, _SHADOW_PIXELS, 1 / 8, seed + 2)
        uv = grid.place(grid.pixels, Vec2(0.5))
        fallen = self._combined(uv, shadow.x, Pictures([soft_grid.picture(soft)]).at(uv))
        self._map = Pictures([grid.picture(fallen)])

    def distance_along(self, start: Lanes, way: Lanes) -> Lanes:
        """Return how far a ray goes to the plane's front, or `FAR` if it never gets there."""
        height = dr.dot(start - self._corner, self.normal)
        descent = -dr.dot(way, self.normal)
        return dr.select((descent > 1e-6) & (height > -0.01), dr.maximum(height, 0) / descent, FAR)

    def fallen(self, point: Lanes) -> tuple[Lanes, Lanes]:
        """Return the darkness at a point, from 0 to 1 in sRGB, and the linear light it gains."""
        from_corner = point - self._corner
        uv = Vec2(*(dr.dot(from_corner, side) for side in self._sides)) / dr.square(self._size)
        fallen = self._map.at(uv) * dr.select(dr.min(dr.minimum(uv, 1 - uv)) > 0, 1.0, 0.0)
        return fallen.w, fallen.xyz

    def _combined(self, uv: Lanes, lamps_lost: Lanes, soft: Lanes) -> Lanes:
        """Return the light gained and the darkness, both of which fade away toward the edges."""
        fade = smoothstep(0, self._fade, dr.min(dr.minimum(uv, 1 - uv) * self._size))
        whole = sum(self._lamp_lights(self._point(uv)), self._ambient)
        lost = self._depth * dr.lerp(lamps_lost, soft.w, self._ambient / whole)
        darkness = 1 - dr.power(dr.clip(1 - lost, 1e-9, 1), 1 / _GAMMA)
        light = ALBEDO * soft.xyz
        rolled_off = light / (1 + dr.max(light))
        return with_fourth(rolled_off * fade, darkness) * fade

    def _traced(
        self, trace: Tracer, pixels_to_a_texel: float, first_share: float, seed: int
    ) -> tuple[Grid, Lanes]:
        """Return a grid of texels over the floor, and what was traced in them."""
        options = self._stage.options
        pixels: Floats = (
            self._ems * self._squeeze * options.pixels[0] / (2 * self._stage.view.half[0])
        )
        # However close the camera comes, a map is no larger than one that fills two pictures.
        area = min(pixels.prod(), 2 * np.prod(options.pixels))
        count = max(area / pixels_to_a_texel**2, _FEWEST_TEXELS)
        columns, rows = (pixels * np.sqrt(count / pixels.prod())).clip(8, 8192).astype(int).tolist()
        grid = Grid((columns, rows))
        layer = traced("Tracing shadows", grid, trace, options.samples, seed, first_share)
        return grid, denoised(layer, rounds=2, tolerance=_TOLERANCE)

    def _point(self, uv: Lanes) -> Lanes:
        return self._corner + self._sides[0] * uv.x + self._sides[1] * uv.y - _SUNK * self.normal

    def _lamp_lights(self, point: Lanes) -> list[Lanes]:
        """Return the grey light that each lamp would give a point, if nothing were in the way."""
        shines = [lamp.seen_from(point) for lamp in self._lamps]
        return [dr.mean(one.light) * dr.maximum(dr.dot(one.way, self.normal), 0) for one in shines]

    def _lamp_shadow(self, uv: Lanes, sampler: Sampler) -> Sample:
        """Trace the share of the lamps' light that is lost."""
        point, disc = self._point(uv), in_disc(sampler.pair(1))
        lights, lost = self._lamp_lights(point), 0 * uv.x
        for lamp, light in zip(self._lamps, lights):
            lost += light * (1 - lamp.seen_from(point).passed(self._solids, point, disc, light > 0))
        return _plain(Vec4(lost / sum(lights, Float(1e-12))))

    def _soft_light(self, uv: Lanes, sampler: Sampler) -> Sample:
        """Trace the light from what glows, and the share of the environment's that is lost."""
        point, everywhere = self._point(uv), Bool(True)
        way = scattered(self.normal, in_disc(sampler.pair(1)))
        lost = 1 - self._solids.passed(point, way, everywhere)
        if self._glow is None:
            return _plain(with_fourth(Vec3(0), lost))
        hit = self._solids.hit(point, way, lost > 0)
        met = self._solids.surface(hit, way, True)
        share = self._glow.met(met, hit, way, dr.dot(way, self.normal))
        light = dr.select(hit.exists, met.color * met.emission * met.opacity * share, 0)
        light += self._glow.aimed(point, self.normal, sampler.pair(2), everywhere)
        return _plain(with_fourth(light, lost))


def _plain(values: Lanes) -> Sample:
    """Return a sample of the floor, on which nothing guides the filter."""
    return Sample(values, Vec4(0), Vec4(0), Vec4(0))
