"""How a surface answers light. The model, and each of its numbers, is that of stage.glsl."""

from typing import NamedTuple

from glyphcast.rendering.tracing.jit import Float, Lanes, Vec3, dr, mi, smoothstep, unit
from glyphcast.rendering.tracing.lighting import Shine
from glyphcast.rendering.tracing.sampling import facet, scattered
from glyphcast.rendering.tracing.solids import Solids, Surface

_GLASS_INDEX = 1.5
_PLASTIC = 0.04  # what anything but a metal reflects when it is seen square on
_COAT_ROUGHNESS = 0.1


class Lobe(NamedTuple):
    """One of the ways in which light comes to a surface and goes on along the path."""

    weight: Lanes
    way: Lanes
    """A direction that is drawn from the lobe."""
    middle: Lanes
    """The direction round which the lobe lies."""
    roughness: Lanes
    is_bent: bool = False
    is_matte: bool = False
    is_straight: bool = False


class Shading:
    """A surface as one ray sees it."""

    def __init__(self, solids: Solids, surface: Surface, way: Lanes, least_roughness: Lanes):
        self.surface, self._solids, self._way = surface, solids, way
        self._roughness = dr.maximum(surface.roughness, least_roughness)
        self._coat_roughness = dr.maximum(_COAT_ROUGHNESS, least_roughness)
        # Near an outline, a smooth normal may face away from the ray. It is turned back to graze.
        behind = dr.maximum(dr.dot(surface.normal, way) + 0.01, 0)
        self._normal = unit(surface.normal - way * behind)
        self._facing = dr.clip(-dr.dot(self._normal, way), 0, 1)
        self._mirrored = way + 2 * self._facing * self._normal

        grazing = dr.square(dr.square(1 - self._facing)) * (1 - self._facing)  # Schlick's term
        self._square_on = dr.lerp(Vec3(_PLASTIC), surface.color, surface.metal)
        edge_on = dr.maximum(1 - surface.roughness, self._square_on)
        reflectance = dr.lerp(self._square_on, edge_on, grazing * (1 - 0.6 * surface.metal))
        self._coat = surface.coat * (_PLASTIC + (1 - _PLASTIC) * grazing)
        opaque = (1 - surface.glass) * (1 - self._coat)
        self.matte = surface.color * (1 - reflectance) * (1 - surface.metal) * opaque
        """The share of the light on it that it scatters."""
        self._gloss = reflectance * opaque

        if solids.has("glass"):
            self._index = dr.select(surface.is_front, _GLASS_INDEX, 1 / _GLASS_INDEX)
            reflected, *_ = mi.fresnel(self._facing, self._index)
            glass = surface.glass * (1 - self._coat)
            self._gloss += glass * reflected
            # A ray comes in by one face and leaves by another, and each gives half of the tint.
            self._passed = dr.sqrt(surface.color) * glass * (1 - reflected)

    def lobes(self, disc: Lanes) -> list[Lobe]:
        """Return the lobes that any of the stage's materials has, each with a direction."""
        solids, opacity = self._solids, self.surface.opacity
        rough_normal = facet(self._normal, self._roughness, disc)
        glossy = self._outward(_reflected(self._way, rough_normal))
        lobes = [Lobe(self._gloss * opacity, glossy, self._mirrored, self._roughness)]
        if any(material.metal < 1 and material.glass < 1 for material in solids.materials):
            way = self._outward(scattered(self._normal, disc))
            lobes.append(Lobe(self.matte * opacity, way, self._normal, Float(1), is_matte=True))
        if solids.has("coat"):
            weight, way = Vec3(self._coat * opacity), self._outward(self._mirrored)
            lobes.append(Lobe(weight, way, self._mirrored, self._coat_roughness))
        if solids.has("glass"):
            way = _refracted(self._way, rough_normal, self._index)
            middle = _refracted(self._way, self._normal, self._index)
            lobes.append(Lobe(self._passed * opacity, way, middle, self._roughness, is_bent=True))
        if solids.has_veils:
            lobes.append(Lobe(Vec3(1 - opacity), self._way, self._way, Float(0), is_straight=True))
        return lobes

    def under(self, shine: Shine) -> Lanes:
        """Return the light that it shows under a lamp, if nothing is in the way."""
        lean = dr.maximum(dr.dot(self._normal, shine.way), 0)
        peak = dr.dot(self._normal, unit(shine.way - self._way))
        size = dr.square(shine.softness)
        width = dr.square(dr.square(self._roughness))
        spread = width + 0.25 * size
        lobe = dr.square(peak) * (spread - 1) + 1
        # GGX, whose long tail is cut short as far as the width is the lamp's and not the face's.
        tail = dr.lerp(spread / lobe, 1, width / spread)
        highlight = tail * lean * spread / (2 * dr.square(lobe) * (lean + self._facing + 0.05))
        shown = self.matte * lean + self._square_on * highlight * (1 - self._coat)
        if self._solids.has("coat"):
            off = 2 - 2 * dr.dot(self._mirrored, shine.way)
            blur = size + 4 * dr.square(dr.square(self._coat_roughness))
            shown += self._coat / blur * (1 - smoothstep(0.5 * blur, 1.5 * blur, off))
        return shine.light * shown

    def emitted(self) -> Lanes:
        """Return its own light. A tube is hottest along its middle; a flat face glows evenly."""
        color, strength = self.surface.color, self.surface.emission
        is_tube = smoothstep(0.5, 2, strength)
        if self._solids.triangles.has_flat_glow:
            is_tube *= smoothstep(13, 23, self.surface.curvature)
        depth = dr.square(self._facing)
        core = smoothstep(0.6, 1, depth)
        tube = color * (0.25 + 0.75 * depth) + 3 * dr.max(color) * core * dr.square(core)
        return strength * dr.lerp(color, tube, is_tube)

    def rim_light(self) -> Lanes:
        """Return the grey that it shows where it is seen edge on."""
        return Vec3(self.surface.rim_light * dr.square(1 - self._facing))

    def _outward(self, way: Lanes) -> Lanes:
        """Return the direction, mirrored in the true triangle if it would go into it."""
        flat_normal = self.surface.flat_normal
        return way - 2 * flat_normal * dr.minimum(dr.dot(way, flat_normal), 0)


def _reflected(way: Lanes, normal: Lanes) -> Lanes:
    return way - 2 * dr.dot(way, normal) * normal


def _refracted(way: Lanes, normal: Lanes, index: Lanes) -> Lanes:
    """Return the direction by Snell's law. Past the critical angle, it runs along the face."""
    along_face = (way - dr.dot(way, normal) * normal) / index
    return unit(along_face - normal * dr.safe_sqrt(1 - dr.squared_norm(along_face)))
