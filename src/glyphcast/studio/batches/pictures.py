"""Small pictures of pieces from straight above, made with no OpenGL."""

import base64
import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.color import UNPAINTED
from glyphcast.io.sheet import Bitmap, Fill, Operation, Paths, Sheet
from glyphcast.jobs.beds import box_of
from glyphcast.mesh.mesh import Mesh
from glyphcast.rendering.sketching.raster import nearest_triangles

SIZE = (256, 160)
"""The most pixels that a picture has, across and down."""

_SAMPLES = 2  # along each side of a pixel
_TO_LAMP = np.array([-0.35, 0.45, 0.82])
_SHADOW_BLUR = 3  # samples
_SHADOW_DROP = 2  # samples, down and to the right
_FULL_SHADOW = 0.12  # of the piece's height: a step as high as this casts the darkest shadow
_SHEET_COLOR = "#e9d8b4"  # plywood


def top_view(parts: Sequence[Mesh]) -> str:
    """Return the address of a picture that fills the parts' box exactly, as seen from above.

    Steps cast soft shadows, without which letters of their plate's colour could not be read.
    """
    low, high = box_of(parts)
    extent = (high - low).clip(1e-9)
    scale = (SIZE / extent[:2]).min()
    width, height = (np.ceil(extent[:2] * scale).astype(int) * _SAMPLES).tolist()

    corners, colors = map(np.concatenate, zip(*map(_upper_triangles, parts)))
    shares = (corners - low) / extent
    across, down = shares[..., 0] * width - 0.5, (1 - shares[..., 1]) * height - 0.5
    nearest = nearest_triangles(np.stack((across, down, -shares[..., 2]), -1), width, height)
    nearest = nearest.reshape(height, width)

    # -1 finds the last entry of each, which is the bare bed.
    levels = np.append(shares[..., 2].mean(1) * 255, 0).astype(np.uint8)[nearest]
    pixels = np.vstack((colors, np.zeros((1, 4), np.uint8)))[nearest]
    pixels[..., :3] = pixels[..., :3] * _daylight(levels)[..., None]
    return address_of(np.asarray(Image.fromarray(pixels).reduce(_SAMPLES)))


def _upper_triangles(mesh: Mesh) -> tuple[Floats, Pixels]:
    """Return the (n, 3, 3) corners, and the lit colours, of the triangles that face up."""
    corners = mesh.vertices[mesh.faces].astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    is_up = normals[:, 2] > 0
    lean = normals[is_up] @ _TO_LAMP / np.linalg.norm(normals[is_up], axis=1)
    palette = np.array([(material.color or UNPAINTED)[:3] for material in mesh.materials])
    lit = palette[mesh.material_ids[is_up]] * (0.5 + 0.6 * lean.clip(0))[:, None]
    colors = np.column_stack((lit.clip(0, 1), np.ones(len(lit))))
    return corners[is_up], (colors * 255).astype(np.uint8)


def _daylight(levels: Pixels) -> Floats:
    """Return the share of light at each place, which is less beside something higher."""
    around = np.asarray(Image.fromarray(levels).filter(ImageFilter.BoxBlur(_SHADOW_BLUR)))
    dropped = np.pad(around, (_SHADOW_DROP, 0))[:-_SHADOW_DROP, :-_SHADOW_DROP]
    above = (dropped.astype(np.float32) - levels) / np.float32(255 * _FULL_SHADOW)
    light: Floats = 1 - 0.45 * above.clip(0, 1)
    return light


def address_of(pixels: Pixels) -> str:
    """Return a data URL of these RGBA pixels."""
    Image.fromarray(pixels).save(file := io.BytesIO(), "WEBP", quality=85, method=0)
    return _data_url("image/webp", file.getvalue())


def drawn_sheet(sheet: Sheet) -> str:
    """Return the address of a picture that fills a drawing's box: what a laser leaves of it."""
    (left, bottom), (right, top) = sheet.bounds.tolist()
    outlines, marks = [], []
    for layer in sheet.layers:
        for mark in layer.marks:
            if isinstance(mark, Bitmap):
                continue
            path = _path_data(mark.paths)
            if layer.operation in (Operation.CUT, Operation.CUT_INNER):
                outlines.append(path)
            elif isinstance(mark, Fill):
                color = mark.color.hex if mark.color and not layer.operation else "#3b2a17"
                marks.append(f'<path d="{path}" fill="{color}"/>')
            else:
                marks.append(f'<path d="{path}" fill="none" stroke="#3b2a17"/>')
    cut = f'<path d="{"".join(outlines)}" fill="{_SHEET_COLOR}" fill-rule="evenodd" stroke="#c33"/>'
    box = f"{left:g} {-top:g} {right - left:g} {top - bottom:g}"
    pen = max(right - left, top - bottom) / SIZE[0]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-width="{pen:g}">'
        f'<g transform="scale(1 -1)">{cut}{"".join(marks)}</g></svg>'
    )
    return _data_url("image/svg+xml", svg.encode())


def _path_data(paths: Paths) -> str:
    commands = []
    for which, shift in zip(paths.which.tolist(), paths.shifts.tolist()):
        curves = paths.distinct[which] + shift
        points = [f"{point.real:.2f} {point.imag:.2f}" for point in curves[:, 1:].ravel().tolist()]
        start = curves[0, 0]
        commands.append(f"M{start.real:.2f} {start.imag:.2f}C{' '.join(points)}")
        if paths.closed:
            commands.append("Z")
    return "".join(commands)


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
