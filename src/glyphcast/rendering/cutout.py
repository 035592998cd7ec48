"""A picture of text as an object, through whose empty parts light passes."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from glyphcast.core.color import WHITE, ColorLike
from glyphcast.core.entrance import entrance
from glyphcast.core.kinds import LENGTH, Choice
from glyphcast.core.options import KEY, Options, option
from glyphcast.image.option import PictureKind
from glyphcast.image.picture import Picture
from glyphcast.io.surface import Labels, Material
from glyphcast.mesh.textures import encoded
from glyphcast.mesh.mesh import Mesh

SHAPE = Choice("plane", "ring", "arch", "sphere")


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
    rows, columns = (1, 1) if shape == "plane" else (24 if shape == "sphere" else 6, 192)
    v, u = np.mgrid[0 : 1 : (rows + 1) * 1j, 0 : 1 : (columns + 1) * 1j].reshape(2, -1)
    along, up, zero = u - 0.5, (0.5 - v) * size, 0 * u
    points, normals = np.array([along * length, up, zero]), np.array([zero, zero, zero + 1])
    if shape != "plane":
        span = {"ring": 2 * np.pi, "arch": np.pi, "sphere": np.radians(150)}[shape]
        radius, turn = max(length / span, size), along * span
        points = np.array([np.sin(turn), np.cos(turn), zero]) * (radius + up)
        if shape == "sphere":
            level = np.cos(up / radius)
            normals = np.array([np.sin(turn) * level, np.sin(up / radius), np.cos(turn) * level])
            points = normals * radius
    first = (np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)).reshape(-1, 1)
    faces = (first + (0, columns + 1, 1, 1, columns + 1, columns + 2)).reshape(-1, 3)
    none = np.zeros(len(faces), np.int32)
    xyz, towards, uvs = (np.array(z, np.float32).T.copy() for z in (points, normals, (u, v)))
    return Mesh(
        xyz,
        towards,
        uvs,
        faces.astype(np.uint32),
        label=partial(Labels, none.astype(np.uint8), none - 1, none),
        materials=(Material("picture", WHITE, roughness=0.7, image=encoded(pixels)),),
        bodies=0,
        em=size,
    )
