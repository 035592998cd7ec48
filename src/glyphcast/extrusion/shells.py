"""Shells: surfaces that stand on z = 0 and are open underneath, such as bevelled letters.

A stack sets a shell on a layer with no 3D boolean. The shell's feet go into the layers' planar
arrangement, as if a plain prism stood there, and then the shell takes the place of that prism.
"""

from typing import NamedTuple

import numpy as np
import shapely

from glyphcast.core.arrays import Bools, Floats, Ints, Pixels, Singles
from glyphcast.core.errors import ShapeError
from glyphcast.core.material import Role
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import delaunay
from glyphcast.io.surface import distinct_rows
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape

_RELIEF_POINTS = 160  # across. On a disc of 35 mm, they are half a nozzle apart.
_RELIEF_FADE = 0.03  # of the width, over which a relief comes down to its edge
_RELIEF_FLOOR = 0.03  # of the height, so that only the edge lies on the layer below


class Shell(NamedTuple):
    vertices: Singles
    normals: Singles
    faces: Ints
    roles: np.typing.NDArray[np.uint8]

    def only(self, kept: Bools) -> "Shell":
        """Return the chosen faces, without the vertices that they do not use."""
        faces = self.faces[kept]
        is_used = np.zeros(len(self.vertices), bool)
        is_used[faces] = True
        numbers = is_used.cumsum() - 1
        return Shell(
            self.vertices[is_used], self.normals[is_used], numbers[faces], self.roles[kept]
        )

    def feet(self) -> list[Floats]:
        """Return the rings along which it is open: anticlockwise, and holes clockwise."""
        on_floor = (self.vertices[:, 2] == 0).nonzero()[0]
        first, rank = distinct_rows(self.vertices[on_floor])
        numbers = np.full(len(self.vertices), -1)
        numbers[on_floor] = rank
        tails = numbers[self.faces].ravel()
        heads = numbers[self.faces[:, (1, 2, 0)]].ravel()
        is_foot = (tails >= 0) & (heads >= 0)
        following = dict(zip(tails[is_foot].tolist(), heads[is_foot].tolist()))
        points = self.vertices[on_floor[first], :2].astype(np.float64)
        rings = []
        for start in list(following):
            if start not in following:
                continue  # It lies on a ring that is done.
            ring = [start]
            while (point := following.pop(ring[-1])) in following:
                ring.append(point)
            rings.append(points[ring])
        return rings

    def placed(self, level: float, step: float, hollow: bool) -> "Shell":
        """Return it at this level, with its feet on a grid. If `hollow`, it is a dent instead."""
        vertices = self.vertices.copy()
        is_foot = vertices[:, 2] == 0
        vertices[is_foot, :2] = np.round(vertices[is_foot, :2].astype(np.float64) / step) * step
        vertices[:, 2] = np.float32(level) + (-vertices[:, 2] if hollow else vertices[:, 2])
        normals = self.normals * np.array((-1, -1, 1), np.float32) if hollow else self.normals
        return Shell(vertices, normals, self.faces, self.roles)


def upper_half(mesh: Mesh) -> Shell:
    """Return an extrusion, with all that lies below z = 0 pressed flat onto it."""
    vertices = mesh.vertices.copy()
    vertices[:, 2] = vertices[:, 2].clip(0)
    return Shell(vertices, mesh.normals, mesh.faces.astype(np.intp), mesh.roles)


def relief(shape: Shape, pixels: Pixels, height: float) -> Shell:
    """Return a picture stretched over a shape's box, and raised higher where it is lighter."""
    from PIL import Image

    low, high = shape.bounds
    spacing = float((high - low).max()) / _RELIEF_POINTS
    columns, rows = np.maximum(np.round((high - low) / spacing), 2).astype(int).tolist()
    small = Image.fromarray(pixels).resize((columns, rows), Image.Resampling.BICUBIC)
    light, alpha = np.asarray(small.convert("LA"))[::-1].transpose(2, 0, 1) / 255
    x, y = np.meshgrid(
        low[0] + (np.arange(columns) + 0.5) * (high[0] - low[0]) / columns,
        low[1] + (np.arange(rows) + 0.5) * (high[1] - low[1]) / rows,
    )

    # Only the points near the edge need their true distance from it.
    fade = _RELIEF_FADE * _RELIEF_POINTS * spacing
    area = shapely.geometry.shape(shape)
    clearance = np.where(shapely.contains_xy(area, x, y), fade, 0)
    is_near = (clearance > 0) & ~shapely.contains_xy(area.buffer(-fade), x, y)
    clearance[is_near] = shapely.distance(area.boundary, shapely.points(x[is_near], y[is_near]))
    inside = clearance > 0.7 * spacing
    if not inside.any():
        raise ShapeError("the shape is too thin to hold a relief. Give a wider one.")
    light = light * alpha
    light = (light - light[inside].min()) / max(np.ptp(light[inside]), 1e-3)
    field = height * (_RELIEF_FLOOR + (1 - _RELIEF_FLOOR) * light) * (clearance / fade).clip(0, 1)

    edge = Rings.of([shape.polygons]).subdivided(1.05 * spacing)
    count = len(edge.points)
    vertices = np.zeros((count + int(inside.sum()), 3), np.float32)
    vertices[:count, 0], vertices[:count, 1] = edge.points.real, edge.points.imag
    vertices[count:] = np.column_stack((x[inside], y[inside], field[inside]))
    sides = np.column_stack((np.arange(count), edge.next))
    faces = delaunay(vertices[:, :2].astype(np.float64), sides)
    # A triangle with all its corners on the edge would lie on the layer below.
    faces = faces[(faces >= count).any(1)]

    dy, dx = np.gradient(field, spacing)
    normals = np.zeros_like(vertices)
    normals[:, 2] = 1
    normals[count:, 0], normals[count:, 1] = -dx[inside], -dy[inside]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return Shell(vertices, normals, faces, np.full(len(faces), Role.FRONT, np.uint8))
