"""Fine patterns on a surface, such as the scratches of brushed steel, and how they lie on a mesh.

Each is one seamless tile, made from seeded noise. The rasteriser, the ray tracer and a GLB all
repeat that tile over `grain_uvs(mesh) / grain.ems`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Singles, frozen

SIDE = 256
"""The texels along each side of a tile."""


class Grain(NamedTuple):
    """A square tile, whose first row is its top."""

    color: Floats | None
    """(n, n, 3) greys from 0 to 1, which multiply the material's linear colour."""
    normals: Floats | None
    """(n, n, 3) unit vectors, as in a glTF normal map: x right, y up and z out of the surface."""
    ems: float
    """Its width on the surface."""


@cache
def grain(name: str) -> Grain:
    """Return the tile of one of the `NAMES`."""
    return _MAKERS[name](np.random.default_rng(7))


def grain_uvs(mesh: Any) -> Singles:
    """Return each vertex's place in a grain, in ems, with v downward. The result is (n, 2).

    The front is seen square on. Walls are folded outward, like the sides of a box that is opened
    flat, so the pattern runs over a bevel without a break.
    """
    vertices, normals = mesh.vertices, mesh.normals
    low, high = mesh.bounds
    em = mesh.em or max(float((high - low).max()) / 4, 1e-30)
    behind_front = high[2] - vertices[:, 2:]
    unfolded = vertices[:, :2] + normals[:, :2] * behind_front
    return np.asarray(unfolded * (1 / em, -1 / em), np.float32)


def grain_tangents(normals: Singles) -> Singles:
    """Return glTF's (n, 4) tangents for `grain_uvs`: X, under the least turn from Z to a normal."""
    x, y, z = normals.T.astype(float)
    # On the back that turn has no one axis, and the grain is seen mirrored.
    is_back = z < -0.99
    fold = x / (1 + np.where(is_back, -z, z))
    along = np.column_stack((1 - x * fold, -y * fold, np.where(is_back, x, -x)))
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    return np.column_stack((along, np.where(is_back, -1, 1))).astype(np.float32)


def _noise(random: "np.random.Generator", across: float, down: float) -> Floats:
    """Return seamless noise of deviation 1, with about so many waves across and down the tile."""
    waves_across = np.fft.rfftfreq(SIDE, 1 / SIDE)
    waves_down = np.fft.fftfreq(SIDE, 1 / SIDE)[:, None]
    passed = np.exp(-((waves_across / across) ** 2) - (waves_down / down) ** 2)
    passed[0, 0] = 0
    noise = np.fft.irfft2(np.fft.rfft2(random.standard_normal((SIDE, SIDE))) * passed)
    return np.asarray(noise / noise.std())


def _normals(heights: Floats, slope: float) -> Floats:
    """Return the normals of a seamless relief, scaled until its typical slope is `slope`."""
    rise_to_right = np.roll(heights, -1, 1) - np.roll(heights, 1, 1)
    rise_to_top = np.roll(heights, 1, 0) - np.roll(heights, -1, 0)
    scale = slope / np.sqrt(np.mean(rise_to_right**2 + rise_to_top**2))
    normals = np.dstack((-scale * rise_to_right, -scale * rise_to_top, np.ones_like(heights)))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    return frozen(normals)


def _greys(levels: Floats) -> Floats:
    return frozen(levels.clip(0, 1)[..., None].repeat(3, 2))


def _brushed(random: "np.random.Generator") -> Grain:
    """Return long, fine scratches along the line of text."""
    scratches = _noise(random, 2.5, 110)
    bands = _noise(random, 1.5, 22)
    color = _greys(0.84 + 0.06 * scratches + 0.025 * bands)
    return Grain(color, _normals(scratches, 0.035), ems=0.8)


def _crinkled(random: "np.random.Generator") -> Grain:
    """Return the soft dents and the creases of thin foil. A crease is where some noise is 0."""
    dents = _noise(random, 5, 5)
    upright_creases = np.hypot(_noise(random, 11, 4), 0.12)
    level_creases = np.hypot(_noise(random, 5, 13), 0.12)
    is_upright = 0.5 + 0.5 * np.tanh(2 * _noise(random, 3, 3))
    creases = is_upright * upright_creases + (1 - is_upright) * level_creases
    return Grain(None, _normals(dents + 0.55 * creases, 0.085), ems=1.3)


def _stone(random: "np.random.Generator") -> Grain:
    """Return clouds, thin veins, specks and pits."""
    clouds, patches, sand = (_noise(random, waves, waves) for waves in (4, 16, 100))
    veins = np.exp(-(((_noise(random, 2.5, 3.5) + 0.16 * patches) / 0.07) ** 2))
    pits = (_noise(random, 60, 60) + 0.3 * clouds - 1.9).clip(0, 1)
    levels = 0.8 + 0.055 * clouds + 0.04 * patches + 0.05 * sand - 0.17 * veins - 0.45 * pits
    heights = 1.5 * clouds + 0.9 * patches + 0.2 * sand - 0.4 * veins - 1.5 * pits
    return Grain(_greys(levels), _normals(heights, 0.2), ems=1.3)


_MAKERS: dict[str, Callable[["np.random.Generator"], Grain]] = {
    "brushed": _brushed,
    "crinkled": _crinkled,
    "stone": _stone,
}
NAMES = tuple(_MAKERS)
