"""The path tracer.

Noise comes from choosing at random, so this one chooses as little as it can. At each surface, a ray
goes out for every way in which light may come: mirrored, scattered, bent or straight through.

    those that leave the subject    add the scenery's light at once, which is blurred beforehand
    one that meets the subject      carries the path on
    several that meet it            are drawn from by their weights: the only random choice

A face in the open so has no noise at all, and has the colour that stage.glsl gives it.
"""

from typing import Any, NamedTuple

from glyphcast.rendering.tracing.colors import to_srgb, tone_mapped
from glyphcast.rendering.tracing.glow import Glow
from glyphcast.rendering.tracing.jit import (
    Bool,
    Float,
    Lanes,
    UInt,
    Vec2,
    Vec3,
    Vec4,
    dr,
    with_fourth,
)
from glyphcast.rendering.tracing.lighting import Lamp
from glyphcast.rendering.tracing.sampling import Sampler, chosen, in_disc
from glyphcast.rendering.tracing.scenery import Scenery
from glyphcast.rendering.tracing.shading import Lobe, Shading
from glyphcast.rendering.tracing.solids import FAR, Hit, Solids

_MOST_BOUNCES = 5
_MOST_CLEAR_BOUNCES = 12
_FAINT = 0.05  # A ray with less weight than this is not followed.
_UNSEEN = 0.005  # Nor, with less than this, is even the first face's ray sent out.
_UNFOLLOWED = 0.5  # the share of the scenery's light that stands in for what such a ray would find


class Path(NamedTuple):
    """A ray on its way, and what its path has gathered."""

    way: Lanes
    hit: Hit
    weight: Lanes
    bounce: Lanes
    blur: Lanes
    """The least roughness that faces have from here on. It keeps stray highlights out of blurs."""
    cosine: Lanes
    """To the normal of the matte face that scattered this ray, or 0 if none did."""
    is_straight: Lanes
    """Whether it has only passed through veils so far."""
    is_bent: Lanes
    light: Lanes
    behind: Lanes
    """What it has seen of the set, and in `w` the share that left through a clear background."""
    uncovered: Lanes
    """The share that went straight through the whole subject."""


class PathTracer:
    """Finds the colour along rays."""

    def __init__(self, solids: Solids, scenery: Scenery, lamps: list[Lamp], glow: Glow | None):
        self._solids, self._scenery, self._lamps, self._glow = solids, scenery, lamps, glow
        is_clear = solids.has_veils or solids.has("glass")
        self._most_bounces = _MOST_CLEAR_BOUNCES if is_clear else _MOST_BOUNCES

    def color(self, way: Lanes, hit: Hit, sampler: Sampler) -> Lanes:
        """Return sRGB, multiplied by alpha, and alpha.

        Each ray is tone mapped by itself, so none is brighter than white. That leaves no fireflies,
        and keeps the edge of a highlight smooth.
        """
        gathered = Vec3(0), Vec4(0), dr.select(hit.exists, 0.0, 1.0)
        flags = Bool(True), Bool(False)
        start = Path(way, hit, Vec3(1), UInt(0), Float(0), Float(0), *flags, *gathered)

        def step(*state: Any) -> Any:
            return _flattened(self._bounced(_path_of(state), sampler))

        state = dr.while_loop(_flattened(start), lambda *state: _path_of(state).hit.exists, step)
        end = _path_of(state)

        cover = dr.clip(1 - end.uncovered, 0, 1)
        light, behind = (part / dr.maximum(cover, 1e-4) for part in (end.light, end.behind))
        mapped = tone_mapped(light)
        srgb = to_srgb(mapped + behind.xyz * (1 - mapped))
        return with_fourth(srgb, dr.maximum(1 - behind.w, dr.max(srgb))) * cover

    def _bounced(self, path: Path, sampler: Sampler) -> Path:
        """Return the path after the surface that it has hit."""
        surface = self._solids.surface(path.hit, path.way, path.bounce == 0)
        shading = Shading(self._solids, surface, path.way, path.blur)
        disc = in_disc(sampler.pair(2 * path.bounce + 2))
        pair = sampler.pair(2 * path.bounce + 3)
        light = self._direct(path, shading, disc, pair)
        after = path._replace(light=path.light + path.weight * surface.opacity * light)

        nowhere = Hit(Float(FAR), UInt(0), Vec2(0))
        onward = path._replace(hit=nowhere, bounce=path.bounce + 1)
        total, chance, kept_weight = Float(0), pair.x, Float(1)
        for lobe in shading.lobes(disc):
            weight = path.weight * lobe.weight
            strength = dr.max(weight)
            start = surface.start_for(lobe.way)
            is_traced = strength > dr.select(path.bounce == 0, _UNSEEN, _FAINT)
            hit = self._solids.hit(start, lobe.way, is_traced)
            is_followed = hit.exists & (strength > _FAINT) & (path.bounce + 1 < self._most_bounces)
            if lobe.is_matte:  # Light that is scattered twice is too dull to be worth its rays.
                is_followed &= path.blur < 1

            ray = self._ray_of(path, lobe, hit, weight)
            stays_inside = (surface.glass > 0) & (surface.is_front == lobe.is_bent)
            is_blocked = dr.select(is_traced, hit.exists, stays_inside)
            arriving = dr.select(is_followed, 0, dr.select(is_blocked, _UNFOLLOWED, 1))
            after = self._with_scenery(after, ray, lobe, start, arriving)

            candidate = dr.select(is_followed, strength, 0)
            total += candidate
            is_kept, chance = chosen(candidate, total, chance)
            kept_weight = dr.select(is_kept, candidate, kept_weight)
            onward = _path_of(dr.select(is_kept, _flattened(ray), _flattened(onward)))
        return onward._replace(
            weight=onward.weight * total / kept_weight,
            light=after.light,
            behind=after.behind,
            uncovered=after.uncovered,
        )

    def _direct(self, path: Path, shading: Shading, disc: Lanes, pair: Lanes) -> Lanes:
        """Return the light that a surface gives off, and that it takes from lamps and glow."""
        surface = shading.surface
        start = surface.start_for(surface.flat_normal)
        light = shading.rim_light()
        for lamp in self._lamps:
            shine = lamp.seen_from(surface.at)
            lit = shading.under(shine)
            matters = dr.max(lit * path.weight) * surface.opacity > 1e-3
            light += lit * shine.passed(self._solids, start, disc, matters)
        if self._glow is not None:
            is_scattered = path.cosine > 0
            share = self._glow.met(surface, path.hit, path.way, path.cosine)
            plain = surface.color * surface.emission * share
            light += dr.select(is_scattered, plain, shading.emitted())
            # Beside its own glow, that of its neighbours does not show.
            matters = (dr.max(shading.matte * path.weight) > _FAINT) & (surface.emission < 1)
            light += shading.matte * self._glow.aimed(start, surface.normal, pair.yx, matters)
        return light

    @staticmethod
    def _ray_of(path: Path, lobe: Lobe, hit: Hit, weight: Lanes) -> Path:
        """Return the path as it would go on by one lobe."""
        ray = path._replace(way=lobe.way, hit=hit, weight=weight, bounce=path.bounce + 1)
        if lobe.is_straight:
            return ray
        return ray._replace(
            blur=dr.maximum(path.blur, lobe.roughness),
            cosine=dr.maximum(dr.dot(lobe.way, lobe.middle), 1e-6) if lobe.is_matte else Float(0),
            is_straight=Bool(False),
            is_bent=path.is_bent | lobe.is_bent,
        )

    def _with_scenery(self, path: Path, ray: Path, lobe: Lobe, start: Lanes, share: Lanes) -> Path:
        """Return the path with a share of what one of its rays sees beyond the subject."""
        weight = ray.weight * share
        if lobe.is_matte:
            matte = self._scenery.sky.matte(lobe.middle)
            return path._replace(light=path.light + weight * matte)
        uncovered = path.uncovered
        if lobe.is_straight:
            uncovered = uncovered + dr.select(ray.is_straight, weight.x, 0)
            weight = dr.select(ray.is_straight, 0, weight)
        sky, behind = dr.if_stmt(
            (start, lobe.middle, ray.blur, ray.is_bent),
            dr.max(weight) > _UNSEEN,
            self._scenery.seen,
            lambda *_: (Vec3(0), Vec4(0)),
        )
        # Over a clear background, glass is as opaque as its tint is deep, and shows that tint.
        clear = dr.min(weight)
        shown = weight * behind.xyz + dr.square(weight - clear) * behind.w
        return path._replace(
            light=path.light + weight * sky,
            behind=path.behind + with_fourth(shown, clear * behind.w),
            uncovered=uncovered,
        )


def _flattened(path: Path) -> tuple[Lanes, ...]:
    """Return a path as a plain tuple, which is what Dr.Jit's loops carry."""
    way, hit, *rest = path
    return way, *hit, *rest


def _path_of(state: Any) -> Path:
    way, distance, face, shares, *rest = state
    return Path(way, Hit(distance, face, shares), *rest)
