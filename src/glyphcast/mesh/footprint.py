"""How the Shape that a mesh was made from follows the mesh, without being worked out."""

import math
from dataclasses import dataclass, replace

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color
from glyphcast.shape.shape import Content, Shape, deferred


@dataclass(frozen=True, eq=False, repr=False)
class _Footprint:
    shape: Shape
    matrix: Floats  # (3, 3), a similarity of the plane
    paint: Color | None = None

    def content(self) -> Content:
        linear, shape = self.matrix[:2, :2], self.shape
        if np.linalg.det(linear) < 0:
            linear, shape = linear * (-1, 1), shape.mirrored()
        cosine, sine = linear[:, 0].tolist()
        shape = shape.scaled(math.hypot(cosine, sine))
        shape = shape.rotated(math.degrees(math.atan2(sine, cosine)))
        shape = shape.moved(*self.matrix[:2, 2].tolist())
        return (shape.painted(self.paint) if self.paint else shape)._content


def transformed(shape: Shape | None, matrix: Floats) -> Shape | None:
    """Return the shape under a mesh's 4x4 transform, or None if that tilts or stretches it."""
    if shape is None:
        return None
    (a, b, x_from_z), (c, d, y_from_z), (z_from_x, z_from_y, _) = matrix[:3, :3].tolist()
    tilt = abs(x_from_z) + abs(y_from_z) + abs(z_from_x) + abs(z_from_y)
    stretch = min(abs(a - d) + abs(b + c), abs(a + d) + abs(b - c))
    if tilt + stretch > 1e-9 * math.hypot(a, c):
        return None
    footprint = _footprint_of(shape)
    in_plane = matrix[[0, 1, 3]][:, [0, 1, 3]]
    return deferred(replace(footprint, matrix=in_plane @ footprint.matrix))


def painted(shape: Shape | None, color: Color) -> Shape | None:
    """Return the shape in one colour."""
    return None if shape is None else deferred(replace(_footprint_of(shape), paint=color))


def _footprint_of(shape: Shape) -> _Footprint:
    source = shape._source
    return source if isinstance(source, _Footprint) else _Footprint(shape, np.eye(3))
