"""A picture raised on a disc: the lighter, the higher."""

from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Pixels, as_pairs
from glyphcast.extrusion.mount import facing_up
from glyphcast.geometry.triangulate import delaunay
from glyphcast.io.surface import Material
from glyphcast.mesh.mesh import Mesh

_ACROSS = 160  # points; on a 35 mm disc, half a nozzle apart
_FADE = 0.06  # of the radius, over which the relief comes down to its edge
_FLOOR = 0.03  # of the height, so that only the edge lies on the plate


def relief(square: Pixels, radius: float, base: float, height: float, material: Material) -> Mesh:
    """A shell about the origin, open along its edge at z = `base`."""
    from PIL import Image

    small = Image.fromarray(square).resize((_ACROSS, _ACROSS), Image.Resampling.BICUBIC)
    light, alpha = np.asarray(small.convert("LA"))[::-1].transpose(2, 0, 1) / 255
    steps = (np.arange(_ACROSS) + 0.5) * (2 / _ACROSS) - 1
    grid = steps + 1j * steps[:, None]
    inside = np.abs(grid) < 1 - 1.5 / _ACROSS
    light = (light * alpha - (low := (light * alpha)[inside].min())) / max(
        (light * alpha)[inside].max() - low, 1e-3
    )
    field = height * (_FLOOR + (1 - _FLOOR) * light) * ((1 - np.abs(grid)) / _FADE).clip(0, 1)

    count = 3 * _ACROSS
    edge = np.exp(2j * np.pi * np.arange(count) / count)
    xy = as_pairs(np.concatenate((edge, grid[inside])) * radius)
    points = np.column_stack((xy, base + np.append(np.zeros(count), field[inside]))).astype(
        np.float32
    )
    ring = np.column_stack((np.arange(count), np.roll(np.arange(count), -1)))
    faces = delaunay(points[:, :2].astype(np.float64), ring)
    box = np.array([[-radius] * 2, [radius] * 2])
    flat = facing_up(points, faces, box, (material,), np.zeros(len(faces), np.intp))

    dy, dx = np.gradient(field, 2 * radius / _ACROSS)
    normals = flat.normals.copy()
    normals[count:, 0], normals[count:, 1] = -dx[inside], -dy[inside]
    return replace(flat, normals=normals / np.linalg.norm(normals, axis=1, keepdims=True))
