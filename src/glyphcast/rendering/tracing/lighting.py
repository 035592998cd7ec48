"""The light that comes from afar: the environment and the lamps."""

from typing import NamedTuple

import numpy as np

from glyphcast.rendering import environments, prefilter
from glyphcast.rendering.stage import Lamp as StageLamp
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.tracing.jit import Lanes, Pictures, Vec2, Vec3, dr, held
from glyphcast.rendering.tracing.sampling import leaning
from glyphcast.rendering.tracing.solids import FAR, Solids


class Sky:
    """The environment, blurred beforehand, so that looking into it adds no noise."""

    def __init__(self, stage: Stage) -> None:
        light = environments.radiance(stage.options.environment, prefilter.ROWS)
        maps, matte = prefilter.prefiltered(light)
        self.strength = held(stage.options.ambient)
        self._matte = [held(factors) for factors in matte]
        levels, top = [], 0
        for number in range(prefilter.LEVELS):
            rows = prefilter.ROWS >> number
            levels.append(maps[top + 1 : top + 1 + rows, 1 : 1 + 2 * rows] / np.float32(255))
            top += rows + 2
        self._levels = Pictures(levels, repeats=(True, False))

    def mirrored(self, way: Lanes, roughness: Lanes) -> Lanes:
        """Return what a face of this roughness mirrors in a direction."""
        around = 0.5 + dr.atan2(way.x, way.z) / dr.two_pi
        uv = Vec2(around, dr.safe_acos(way.y) / dr.pi)
        texels = 1.4**0.5 * dr.square(roughness) * (prefilter.ROWS / np.pi)
        level = dr.clip(dr.log2(dr.maximum(texels, 1)), 0, prefilter.LEVELS - 1.001)
        sharper = dr.floor(level)

        def blended(stored: Lanes) -> Lanes:
            return dr.lerp(stored, self._levels.at(uv, sharper + 1), level - sharper)

        stored = dr.if_stmt((self._levels.at(uv, sharper),), level > 0, blended, lambda same: same)
        squeezed = dr.square(stored.xyz)
        return self.strength * squeezed / (1 - squeezed * (1 - 1 / prefilter.BRIGHTEST))

    def matte(self, normal: Lanes) -> Lanes:
        """Return what a white, matte face shows, if nothing is in the way."""
        x, y, z = normal
        terms = 1, x, y, z, x * y, y * z, z * x, x * x - y * y, 3 * z * z - 1
        light = sum((factors * term for factors, term in zip(self._matte, terms)), Vec3(0))
        return self.strength * dr.maximum(light, 0)


class Shine(NamedTuple):
    """A lamp as it is seen from a point."""

    way: Lanes
    light: Lanes
    reach: Lanes
    softness: Lanes

    def passed(self, solids: Solids, start: Lanes, disc: Lanes, active: Lanes) -> Lanes:
        """Return the share that arrives of the light from one point of the lamp's disc."""
        return solids.passed(start, leaning(self.way, disc * self.softness, 1), active, self.reach)


class Lamp:
    """A disc of light, far away or at a point."""

    def __init__(self, lamp: StageLamp) -> None:
        self._place, self._light = held(lamp.place), held(lamp.light)
        self._softness = held(lamp.softness)

    def seen_from(self, point: Lanes) -> Shine:
        """Return the way to the lamp, and its light there."""
        offset = self._place.xyz - point * self._place.w
        squared = dr.maximum(dr.squared_norm(offset), 1e-8)
        distance = dr.sqrt(squared)
        reach = dr.select(self._place.w > 0, distance, FAR)
        return Shine(offset / distance, self._light / squared, reach, self._softness)
