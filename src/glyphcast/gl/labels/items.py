"""Shapes, sprites and meshes as the items that the shaders read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.atlases.sprite import Sprite
from glyphcast.core.arrays import Floats, Singles, as_pairs
from glyphcast.core.material import Role
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.lift import GroupMesh
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.glyph_cache import Item, ItemKind
from glyphcast.io.surface import Faces

TRIANGLES, LINES = 32, 16  # in a chunk
_POINT_BYTES = 16
_BEHIND = 4  # added to the role of a face that is left out at depth 0


def sprite_item(kind: ItemKind, sprite: Sprite, em_pixels: float, spread: float = 0) -> Item:
    """Return a sprite as an item. `spread` is the pixels that a distance field's values span."""
    if not sprite.pixels.size:
        return Item(ItemKind.NOTHING)
    box = [edge / em_pixels for edge in sprite.box]
    return Item(kind, box, sprite.pixels, size=spread / em_pixels, scale=em_pixels)


def is_box(shape: Silhouette) -> bool:
    """Return whether it is a plain rectangle, such as an underline, which needs no atlas."""
    has_four_corners = len(shape.points) == 4 * _POINT_BYTES
    if shape.glyph_id is not None or shape.core or shape.layers or not has_four_corners:
        return False
    return bool(np.isin(np.frombuffer(shape.points), shape.box).all())


def line_item(segments: Floats) -> Item:
    """Return an item of lines, from (n, 4) starts and ends in ems."""
    return Item(ItemKind.CHUNKS, texels=segments.astype(np.float32), size=len(segments))


def outline_items(shapes: list[Silhouette]) -> list[Item]:
    """Return an item for each shape, which draws its outline as lines."""
    rings = regularized(outlines(list(shapes)))
    segments = np.hstack((as_pairs(rings.points), as_pairs(rings.points[rings.next]))) / GRID
    parts = np.split(segments, rings.shape_starts[1:-1])
    return [line_item(part)._replace(box=_box(shape)) for part, shape in zip(parts, shapes)]


def mesh_item(
    vertices: Singles, normals: Singles, uvs: Singles, faces: Faces, tags: NDArray[Any]
) -> Item:
    """Return an item of triangles.

    It has a texel for each triangle: the addresses of its three vertices, and its tag. Then it has
    two for each vertex: its position and u, and its normal and v.
    """
    texels = np.empty((len(faces) + 2 * len(vertices), 4), np.float32)
    triangles = texels[: len(faces)]
    triangles[:, :3] = len(faces) + 2 * faces
    triangles[:, 3] = tags
    pairs = texels[len(faces) :].reshape(-1, 2, 4)
    pairs[:, 0, :3] = vertices
    pairs[:, 1, :3] = normals
    pairs[:, :, 3] = uvs
    return Item(ItemKind.CHUNKS, texels=texels, size=len(faces))


def piece_item(piece: GroupMesh, shape: Silhouette, depth: float) -> Item:
    """Return the item of a glyph's solid, which was built `depth` ems deep. Its tags are roles."""
    vertices, normals = (np.frombuffer(raw, np.float32).reshape(-1, 3) for raw in piece[:2])
    uvs = np.frombuffer(piece.uvs, np.float32).reshape(-1, 2)
    faces = np.frombuffer(piece.faces, np.uint32).reshape(-1, 3)
    roles = np.frombuffer(piece.roles, np.uint8)
    is_behind = (vertices[faces[:, 0], 2] < 0) | (roles == Role.WALL)
    item = mesh_item(vertices, normals, uvs, faces, roles + _BEHIND * is_behind)
    return item._replace(box=_box(shape), scale=depth)


def _box(shape: Silhouette) -> list[float]:
    """Return the shape's left, bottom, right and top, in ems."""
    return list((shape.box / GRID).tolist())
