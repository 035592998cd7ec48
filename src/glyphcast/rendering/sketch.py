"""A plain picture of a stage, with no OpenGL: matte colours under one lamp, and no shadows.

It is the still picture of a notebook whose Python cannot draw. It is a z-buffer, filled scanline
by scanline, for all triangles at once.
"""

import numpy as np
from PIL import Image

from glyphcast.core.arrays import Floats, Ints, Pixels, ranges, rows_of
from glyphcast.core.color import UNPAINTED
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.stage import Stage

_SAMPLES = 2  # along each side of a pixel
_MOST_SPANS = 200_000  # that are filled at once, which bounds the memory
_TO_LAMP = np.array([-0.35, 0.55, 0.76])  # to the camera's right, above it, and toward it


def sketch(stage: Stage) -> Pixels:
    """Return the subject at rest, as a (height, width, 4) array of sRGB."""
    size = stage.options.pixels
    width, height = size[0] * _SAMPLES, size[1] * _SAMPLES
    corners, colors = _facing_triangles(stage)
    corners[..., :2] = (corners[..., :2] * (1, -1) + 1) / 2 * (width, height) - 0.5

    nearest = _nearest_triangles(corners, width, height)
    palette = np.vstack((colors, np.zeros((1, 4), np.uint8)))  # -1 finds the clear one.
    ink = Image.fromarray(palette[nearest].reshape(height, width, 4)).reduce(_SAMPLES)
    return np.asarray(Image.alpha_composite(Image.fromarray(backdrop(stage.options, size)), ink))


def _facing_triangles(stage: Stage) -> tuple[Floats, Pixels]:
    """Return the (n, 3, 3) corners, after projection, and the colours of what faces the camera."""
    scene, view = stage.scene, stage.view
    all_corners, all_colors = [], []
    for number, pose in zip(scene.mesh_ids, stage.poses(stage.motion.rest_time)):
        mesh = scene.meshes[number]
        to_clip = view.matrix @ pose
        clip = mesh.vertices @ to_clip[:, :3].T + to_clip[:, 3]
        corners = (clip[:, :3] / clip[:, 3:].clip(1e-9))[mesh.faces]
        sides = corners[:, 1:] - corners[:, :1]
        is_facing = np.cross(sides[:, 0], sides[:, 1])[:, 2] > 0

        normals = mesh.normals[mesh.faces[is_facing]].sum(1) @ (view.axes @ pose[:3, :3]).T
        lean = normals @ _TO_LAMP / np.linalg.norm(normals, axis=1).clip(1e-30)
        palette = np.array([(material.color or UNPAINTED)[:3] for material in mesh.materials])
        lit = palette[mesh.material_ids[is_facing]] * (0.45 + 0.6 * lean.clip(0))[:, None]
        all_corners.append(corners[is_facing])
        all_colors.append(np.column_stack((lit.clip(0, 1), np.ones(len(lit)))))
    return np.concatenate(all_corners), (np.concatenate(all_colors) * 255).astype(np.uint8)


def _nearest_triangles(corners: Floats, width: int, height: int) -> Ints:
    """Return the number of the nearest triangle at each pixel, row by row, or -1."""
    tops = np.ceil(corners[..., 1].min(1)).clip(0, height).astype(np.intp)
    row_counts = np.ceil(corners[..., 1].max(1)).clip(0, height).astype(np.intp) - tops
    triangles, rows = rows_of(row_counts), ranges(tops, row_counts)

    depths = np.full(width * height, np.inf)
    nearest = np.full(width * height, -1)
    for start in range(0, len(rows), _MOST_SPANS):
        part = slice(start, start + _MOST_SPANS)
        left, right = _span_ends(corners[triangles[part]], rows[part])
        firsts = np.ceil(left[:, 0]).clip(0, width).astype(np.intp)
        counts = np.ceil(right[:, 0]).clip(0, width).astype(np.intp) - firsts
        spans, columns = rows_of(counts), ranges(firsts, counts)
        slopes = (right[:, 2] - left[:, 2]) / (right[:, 0] - left[:, 0]).clip(1e-9)
        depth = left[spans, 2] + (columns - left[spans, 0]) * slopes[spans]
        pixels = rows[part][spans] * width + columns
        np.minimum.at(depths, pixels, depth)
        is_nearest = depth == depths[pixels]
        nearest[pixels[is_nearest]] = triangles[part][spans[is_nearest]]
    return nearest


def _span_ends(corners: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """Return the points at which each row enters its triangle, and at which it leaves."""
    top, middle, bottom = np.take_along_axis(corners, corners[..., 1:2].argsort(1), 1).swapaxes(
        0, 1
    )

    def crossing(start: Floats, end: Floats) -> Floats:
        share = (rows - start[:, 1]) / (end[:, 1] - start[:, 1]).clip(1e-9)
        return np.asarray(start + share[:, None] * (end - start))

    long_side = crossing(top, bottom)
    is_above_middle = (rows < middle[:, 1])[:, None]
    short_side = np.where(is_above_middle, crossing(top, middle), crossing(middle, bottom))
    is_left = long_side[:, :1] < short_side[:, :1]
    return np.where(is_left, long_side, short_side), np.where(is_left, short_side, long_side)
