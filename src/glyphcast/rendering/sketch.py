"""A still picture of a stage, drawn with no OpenGL.

It serves the studio's thumbnails, and a notebook whose Python cannot draw. It has the stage's
materials, lamps, environment, shadows, mirror floor and halo, but nothing shows through glass
except the background.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from glyphcast.core.arrays import Floats, Ints, Pixels
from glyphcast.core.color import linear_to_srgb
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.composite import finished
from glyphcast.rendering.sketching.raster import rasterized
from glyphcast.rendering.sketching.shading import shaded
from glyphcast.rendering.sketching.shadows import ShadowMap
from glyphcast.rendering.sketching.solids import Solids
from glyphcast.rendering.stage import Stage

_SAMPLES = 2  # along each side of a pixel
_UPSIDE_DOWN = np.diag([1.0, -1, 1, 1])
_REFLECTANCE = 0.4  # of a mirror floor, at the subject's foot
_FADE = 0.3  # ems above a mirror floor, at which a reflection is down to 1 / e
# Shadows on the floor: a blur, as a share of the picture's longer side, and a darkness.
_SHADOWS = (0.008, 0.11), (0.028, 0.2)
_SHADOW_PIXELS = 200  # along the longer side
_SPILL = 0.07  # the blur of a glow on the floor, as a share of the picture's longer side
_SPILL_GAIN = 1.6


def sketch(stage: Stage) -> Pixels:
    """Return the subject at rest, as a (height, width, 4) array of sRGB."""
    size = stage.options.pixels
    fine = size[0] * _SAMPLES, size[1] * _SAMPLES
    solids = Solids(stage)
    shadows = [ShadowMap(solids, lamp, max(size)) for lamp in stage.lamps]

    picture = Image.new("RGBA", size)
    if stage.floor_kind == "mirror":
        picture.alpha_composite(_reflection(stage, solids, shadows))
    elif stage.floor is not None:
        picture.alpha_composite(_floor_shadows(stage, stage.floor, shadows))

    seen = rasterized(solids.points, solids.faces, stage.view.matrix, fine)
    spots = solids.spots(seen)
    colors = shaded(spots, stage.view.eye, stage, shadows)
    picture.alpha_composite(_layer(colors, seen.pixels, fine).reduce(_SAMPLES))

    glow = None
    if spots.emission.any():
        light = spots.color * spots.emission
        light /= light.max(1, keepdims=True).clip(1)  # Clipping would change the halo's hue.
        glow = np.asarray(_layer(linear_to_srgb(light).astype(float), seen.pixels, fine))
        if stage.floor is not None:
            picture = Image.alpha_composite(_spilled(glow, size), picture)
    return finished(np.asarray(picture.convert("RGBa")), glow, backdrop(stage.options, size))


def _reflection(stage: Stage, solids: Solids, shadows: Sequence[ShadowMap]) -> Image.Image:
    """Return the subject as a glossy floor mirrors it."""
    size, view = stage.options.pixels, stage.view
    # A mirror reverses the order of each triangle's corners.
    seen = rasterized(solids.points, solids.faces[:, ::-1], view.matrix @ _UPSIDE_DOWN, size)
    spots = solids.spots(seen._replace(weights=seen.weights[:, ::-1]))
    colors = shaded(spots, _UPSIDE_DOWN @ view.eye, stage, shadows)
    colors[:, 3] *= _REFLECTANCE * np.exp(-spots.places[:, 1] / _FADE)
    layer = _layer(colors, seen.pixels, size).convert("RGBa")
    return layer.filter(ImageFilter.GaussianBlur(max(size) / 300)).convert("RGBA")


def _floor_shadows(stage: Stage, floor: Floats, shadows: Sequence[ShadowMap]) -> Image.Image:
    """Return the shadows on the floor or the wall, as black that is partly clear."""
    width, height = size = _shrunk(stage.options.pixels)
    axis = 2 if stage.floor_kind == "wall" else 1  # the one that stands square to it
    across, down = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    on_screen = np.column_stack((2 * across.ravel() - 1, 1 - 2 * down.ravel()))
    near, far = (_unprojected(on_screen, depth, stage.view.matrix) for depth in (-1, 1))
    descent = (near - far)[:, axis]
    distance = (near[:, axis] - floor[0, axis]) / descent.clip(1e-9)
    places = near + (far - near) * distance[:, None]

    blocked = np.zeros(len(places))
    for shadow in shadows:
        if shadow.way[axis] > 0:
            blocked += (1 - shadow.unblocked(places, np.zeros(3))[:, 0]) / len(shadows)
    blocked *= descent > 0
    sharp = Image.fromarray((255 * blocked).astype(np.uint8).reshape(height, width))
    layer = np.zeros((height, width, 4))
    for share, darkness in _SHADOWS:
        soft = sharp.filter(ImageFilter.GaussianBlur(share * max(size)))
        layer[..., 3] += darkness * np.asarray(soft)
    coarse = Image.fromarray(layer.astype(np.uint8))
    return coarse.resize(stage.options.pixels, Image.Resampling.BILINEAR)


def _shrunk(size: tuple[int, int]) -> tuple[int, int]:
    """Return the size in which to work out the floor's shadows, which are soft."""
    scale = min(_SHADOW_PIXELS / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _spilled(glow: Pixels, size: tuple[int, int]) -> Image.Image:
    """Return the light that a picture of what glows throws on the floor or the wall."""
    spread = Image.fromarray(glow).resize(size).filter(ImageFilter.GaussianBlur(_SPILL * max(size)))
    light = np.asarray(spread, float)
    peak = light.max(2, keepdims=True)
    straight = np.dstack((255 * light / peak.clip(1), (_SPILL_GAIN * peak).clip(0, 128)))
    return Image.fromarray(straight.astype(np.uint8))


def _unprojected(on_screen: Floats, depth: float, matrix: Floats) -> Floats:
    """Return the points of the stage that lie at this depth behind (n, 2) places in clip space."""
    inverse = np.linalg.inv(matrix)
    points = on_screen @ inverse[:, :2].T + depth * inverse[:, 2] + inverse[:, 3]
    return np.asarray(points[:, :3] / points[:, 3:])


def _layer(colors: Floats, pixels: Ints, size: tuple[int, int]) -> Image.Image:
    """Return a picture with these colours, from 0 to 1, at these pixels, and zeros elsewhere."""
    width, height = size
    layer = np.zeros((width * height, colors.shape[1]), np.uint8)
    layer[pixels] = (255 * colors.clip(0, 1)).round()
    return Image.fromarray(layer.reshape(height, width, -1))
