"""A picture of text as an object, through whose empty parts light passes."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.color import WHITE, ColorLike
from glyphcast.core.entrance import entrance
from glyphcast.core.kinds import LENGTH, Choice
from glyphcast.core.material import Material, Role
from glyphcast.core.options import KEY, Options, option
from glyphcast.image.option import PictureKind
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.textures import encoded
from glyphcast.shape.picture import Picture

SHAPE = Choice("plane", "ring", "arch", "sphere")

_GRIDS = {"plane": (1, 1), "ring": (6, 192), "arch": (6, 192), "sphere": (24, 192)}
"""The rows and columns of quads in each shape."""
_SPANS = {"ring": 2 * np.pi, "arch": np.pi, "sphere": np.radians(150)}
"""The angle that the picture's length covers on each round shape."""


@dataclass(frozen=True, eq=False, repr=False)
class CutoutOptions(Options):
    """The options with which `gc.render` draws a cut-out."""

    cutout: Any = option(PictureKind(), "Draw a picture of text as an object, in place of text.")
    cutout_shape: str = option(SHAPE, "What that picture lies on.", "plane", needs="cutout")


@entrance
def cutout(
    picture: Any,
    shape: Literal["plane", "ring", "arch", "sphere"] = "plane",
    size: float = 1,
    key: ColorLike = KEY.default,
) -> Mesh:
    """Return a picture as a sheet that is `size` high, faces +Z, and is centred on the origin.

    A ring, an arch or a sphere is as large as keeps the picture's proportions.

    >>> gc.render(gc.cutout(gc.rasterize("ROUND AND ROUND "), "ring")).save("ring.png")
    """
    shape = SHAPE.checked("shape", shape)
    size = LENGTH.checked("size", size)
    pixels = Picture.load(picture, key).pixels
    length = size * pixels.shape[1] / pixels.shape[0]
    rows, columns = _GRIDS[shape]
    u = np.tile(np.linspace(0, 1, columns + 1), rows + 1)
    v = np.linspace(0, 1, rows + 1).repeat(columns + 1)
    points, normals = _surface(shape, u - 0.5, (0.5 - v) * size, length, size)
    faces = _grid_faces(rows, columns)
    return Mesh.of_arrays(
        points,
        normals,
        np.column_stack((u, v)),
        faces,
        roles=np.full(len(faces), Role.FRONT),
        material_ids=np.zeros(len(faces)),
        materials=[Material("picture", WHITE, roughness=0.7, image=encoded(pixels))],
        bodies=0,
        em=size,
    )


def _grid_faces(rows: int, columns: int) -> Ints:
    """Return two triangles for each quad of a grid, whose vertices are numbered row by row."""
    stride = columns + 1
    top_lefts = np.arange(rows)[:, None] * stride + np.arange(columns)
    top_left, top_right, bottom_left, bottom_right = 0, 1, stride, stride + 1
    two_triangles = top_left, bottom_left, top_right, top_right, bottom_left, bottom_right
    return (top_lefts.reshape(-1, 1) + two_triangles).reshape(-1, 3)


def _surface(
    shape: str, along: Floats, up: Floats, length: float, height: float
) -> tuple[Floats, Floats]:
    """Return the (n, 3) points and normals of places on the picture, counted from its middle.

    `along` is a share of the picture's length, and `up` is a distance.
    """
    zero = np.zeros_like(along)
    forward = np.column_stack((zero, zero, zero + 1))
    if shape == "plane":
        return np.column_stack((along * length, up, zero)), forward
    radius = max(length / _SPANS[shape], height)
    longitude = along * _SPANS[shape]
    if shape == "sphere":
        latitude = up / radius
        x = np.sin(longitude) * np.cos(latitude)
        z = np.cos(longitude) * np.cos(latitude)
        outward = np.column_stack((x, np.sin(latitude), z))
        return outward * radius, outward
    # A ring and an arch are flat, and the picture's top points away from their centre.
    outward = np.column_stack((np.sin(longitude), np.cos(longitude), zero))
    return outward * (radius + up)[:, None], forward
