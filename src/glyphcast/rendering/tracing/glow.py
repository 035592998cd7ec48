"""The light that glowing faces throw on other things.

It is found in two ways: by rays that are aimed at points on those faces, which is best from afar,
and by a matte face's scattered rays, which is best from close by. Multiple importance sampling
gives each its share.
"""

import numpy as np

from glyphcast.rendering.tracing.jit import (
    Float,
    Lanes,
    UInt,
    Vec2,
    Vec3,
    Vec4,
    dr,
    held,
    with_fourth,
)
from glyphcast.rendering.tracing.sampling import chosen
from glyphcast.rendering.tracing.solids import Hit, Solids, Surface

_POINTS = 2**14
_CANDIDATES = 8  # points that are weighed for each ray. Only one of them gets a shadow ray.
_SHORT = 2e-3  # ems by which a shadow ray stops short of its point


class Glow:
    """Points that are spread evenly over the faces that glow."""

    def __init__(self, solids: Solids) -> None:
        self._solids = solids
        triangles = solids.triangles
        emissions = np.array([material.emission for material in solids.materials])
        first, second, third = triangles.vertices[triangles.faces.T]
        areas = np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2
        running_area = np.cumsum(areas * (emissions[triangles.material_ids] > 0), dtype=float)
        self._area = held(max(running_area[-1], 1e-12))

        marks = (np.arange(_POINTS) + 0.5) / _POINTS * running_area[-1]
        shares = np.random.default_rng(0).random((2, _POINTS), np.float32)
        shares = np.where(shares.sum(0) > 1, 1 - shares, shares)
        faces = UInt(running_area.searchsorted(marks).astype(np.uint32))
        any_way = Vec3(0, 0, -1)
        points = solids.surface(Hit(Float(0), faces, Vec2(*shares)), any_way, True)
        outward = dr.select(points.is_front, points.flat_normal, -points.flat_normal)
        light = points.color * points.emission * points.opacity
        self._places = dr.ravel(with_fourth(points.at, dr.max(light)))
        self._normals = dr.ravel(with_fourth(outward, 0))
        self._lights = dr.ravel(with_fourth(light, 0))

    def aimed(self, start: Lanes, normal: Lanes, pair: Lanes, active: Lanes) -> Lanes:
        """Return the aimed rays' share of the light that a white, matte face would show.

        One candidate is kept, with a chance that is in proportion to the light it would give.
        """
        total, chance, kept = Float(0), pair.y, UInt(0)
        for nth in range(_CANDIDATES):
            point = dr.minimum(UInt((nth + pair.x) * (_POINTS / _CANDIDATES)), _POINTS - 1)
            place = dr.gather(Vec4, self._places, point)
            offset = place.xyz - start
            squared = dr.maximum(dr.squared_norm(offset), 1e-10)
            leaving = dr.maximum(-dr.dot(dr.gather(Vec4, self._normals, point).xyz, offset), 0)
            arriving = dr.maximum(dr.dot(normal, offset), 0)
            density = leaving * arriving / (dr.pi * dr.square(squared))
            weight = place.w * self._scattered_share(density)
            total += weight
            is_kept, chance = chosen(weight, total, chance)
            kept = dr.select(is_kept, point, kept)

        place = dr.gather(Vec4, self._places, kept)
        distance = dr.maximum(dr.norm(place.xyz - start), 1e-6)
        way = (place.xyz - start) / distance
        passed = self._solids.passed(start, way, active & (total > 0), distance - _SHORT)
        hue = dr.gather(Vec4, self._lights, kept).xyz / dr.maximum(place.w, 1e-10)
        return dr.select(active, hue * total * passed, 0)

    def met(self, surface: Surface, hit: Hit, way: Lanes, cosine: Lanes) -> Lanes:
        """Return the share of a surface's glow that counts for a scattered ray which meets it.

        `cosine` is of the angle between that ray and the normal of the face that it left.
        """
        leaving = dr.abs(dr.dot(surface.flat_normal, way))
        density = leaving * cosine / (dr.pi * dr.maximum(dr.square(hit.distance), 1e-10))
        return dr.select(surface.is_front, self._scattered_share(density), 1)

    def _scattered_share(self, density: Lanes) -> Lanes:
        """Return the balance heuristic, given how densely scattered rays fall on a square em.

        It is also what one candidate adds to the estimate, for each unit of its radiance.
        """
        return density / (density + _CANDIDATES / self._area)
