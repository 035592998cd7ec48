"""The light that leaves a surface. It keeps the main terms of stage.glsl, with their constants."""

from collections.abc import Sequence

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import linear_to_srgb, srgb_to_linear
from glyphcast.rendering import prefilter, tone
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.sketching.shadows import ShadowMap
from glyphcast.rendering.sketching.solids import Spots, dots, unit
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.surfaces import surroundings

_PLASTIC = 0.04  # the share of light that it reflects square on
_LEAST_WIDTH = 1e-4  # A sharper mirror would sparkle at these few samples.
_GLASS_BODY = 0.22  # how much of what is behind it a pane hides


def shaded(spots: Spots, eye: Floats, stage: Stage, shadows: Sequence[ShadowMap]) -> Floats:
    """Return each spot's sRGB colour and its alpha, as (n, 4). The eye is homogeneous."""
    maps, matte_factors = surroundings(stage.options)
    sky = prefilter.Prefiltered(maps.pixels, matte_factors)
    ambient = stage.options.ambient
    normals, color, metal = spots.normals, spots.color, spots.metal
    view = unit(eye[:3] - spots.places * eye[3])
    facing = dots(normals, view).clip(0, 1)
    edge = (1 - facing) ** 5
    mirrored = 2 * facing * normals - view
    frontal = np.abs(normals @ unit(stage.frame[None, :3, 2]).T)
    openness = 0.7 + 0.3 * frontal  # The side of a letter faces other strokes.

    width = spots.roughness**4 + _LEAST_WIDTH
    square_on = _mixed(_PLASTIC, color, metal)
    at_edge = np.maximum(1 - spots.roughness, square_on)
    reflectance = _mixed(square_on, at_edge, edge * (1 - 0.6 * metal))
    floor_color, floor_share = _floor_along(stage, spots.places, mirrored)

    def reflected(blur: Floats) -> Floats:
        return _mixed(ambient * prefilter.mirrored(sky, mirrored, blur), floor_color, floor_share)

    light = reflectance * openness * reflected(width)
    matte = openness * ambient * prefilter.on_matte(sky, normals)
    sheen = np.zeros_like(light)
    if spots.coat.any():
        sheen += reflected(np.full_like(width, _LEAST_WIDTH))

    for shadow in shadows:
        lamp = shadow.lamp
        to_lamp = lamp.place[:3] - spots.places * lamp.place[3]
        shine = lamp.light / dots(to_lamp, to_lamp) * shadow.unblocked(spots.places, normals)
        way = unit(to_lamp)
        lean = dots(normals, way).clip(0)
        matte += shine * lean
        spread = width + 0.25 * lamp.softness**2
        lobe = dots(normals, unit(way + view)) ** 2 * (spread - 1) + 1  # GGX
        tail = _mixed(spread / lobe, 1, width / spread)
        light += shine * square_on * tail * lean * spread / (2 * lobe**2 * (lean + facing + 0.05))
        blur = lamp.softness**2 + _LEAST_WIDTH
        sheen += shine / blur * _step(1.5 * blur, 0.5 * blur, 2 - 2 * dots(mirrored, way))

    light += color**2 * ambient * sky.matte[0] * 0.16 * metal * (1 - 0.75 * facing**2)
    light += color * matte * (1 - reflectance) * (1 - metal) * (1 - spots.glass)
    light = _mixed(light, sheen, spots.coat * (_PLASTIC + (1 - _PLASTIC) * edge))
    light += _emitted(spots, facing)

    alpha = spots.alpha
    if spots.glass.any():
        # A ray that meets a steep side is trapped in the glass, and comes out showing the room.
        trapped = _step(0.97, 0.7, np.maximum(facing, frontal))
        escape = unit(normals * (-0.9, -0.45, 0) + _banded(facing, spots.places))
        room = ambient * prefilter.mirrored(sky, escape, 8 * width)
        light += spots.glass * color**2 * _mixed(0.5, 0.05 + 2 * room * room.clip(0, 1), trapped)
        alpha = alpha * _mixed(1, _mixed(_GLASS_BODY, 0.9, trapped), spots.glass)
    return np.hstack((linear_to_srgb(tone.mapped(light)), alpha))


def _floor_along(stage: Stage, places: Floats, ways: Floats) -> tuple[Floats, Floats]:
    """Return the floor's linear colour, and its share of what each ray sees, which is less afar."""
    *color, opacity = backdrop(stage.options, (1, 8)).mean((0, 1)) / 255
    share = np.zeros((len(places), 1))
    if stage.floor is not None:
        axis = 2 if stage.floor_kind == "wall" else 1
        far = (places[:, axis] - stage.floor[0, axis]) / (-ways[:, axis]).clip(1e-4)
        share[:, 0] = (ways[:, axis] < 0) * opacity * 0.85 / (1 + 2 * far**2)
    return np.asarray(srgb_to_linear(color), float), share


def _emitted(spots: Spots, facing: Floats) -> Floats:
    """Return the light that spots give off. A tube is hottest along its middle."""
    depth = facing**2
    core = _step(0.6, 1, depth) ** 3
    tube = spots.color * (0.25 + 0.75 * depth) + 3 * spots.color.max(1, keepdims=True) * core
    is_round = _step(1, 0.999, np.abs(spots.normals).max(1, keepdims=True))
    return spots.emission * _mixed(spots.color, tube, _step(0.5, 2, spots.emission) * is_round)


def _banded(facing: Floats, places: Floats) -> Floats:
    """Return directions that turn quickly with slope and depth, as in the bands of a thick edge."""
    turn = 2.6 * facing + places @ [[0], [1.3], [4]]
    return np.hstack((np.sin(turn), np.full_like(turn, 0.3), np.cos(turn)))


def _mixed(start: Floats | float, end: Floats | float, share: Floats) -> Floats:
    return np.asarray(start + (end - start) * share)


def _step(start: float, end: float, values: Floats) -> Floats:
    """Return GLSL's smoothstep: 0 at `start`, easing to 1 at `end`."""
    share = ((values - start) / (end - start)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))
