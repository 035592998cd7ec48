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
_BEHIND = 4  # added to the role of a face that is left out at depth 0


def sprite_item(kind: ItemKind, sprite: Sprite, em_pixels: float, spread: float = 0) -> Item:
    if not sprite.pixels.size:
        return Item(ItemKind.NOTHING)
    box = [edge / em_pixels for edge in sprite.box]
    return Item(kind, box, sprite.pixels, size=spread / em_pixels, scale=em_pixels)


def is_box(shape: Silhouette) -> bool:
    """An underline, which may be far too long for an atlas."""
    if shape.glyph_id is not None or shape.core or shape.layers or len(shape.points) != 4 * 16:
        return False
    return bool(np.isin(np.frombuffer(shape.points), shape.box).all())


def line_item(segments: Floats) -> Item:
    """From (n, 4) starts and ends, in ems."""
    return Item(ItemKind.CHUNKS, texels=segments.astype(np.float32), size=len(segments))


def outline_items(shapes: list[Silhouette]) -> list[Item]:
    rings = regularized(outlines(list(shapes)))
    segments = np.hstack((as_pairs(rings.points), as_pairs(rings.points[rings.next]))) / GRID
    parts = np.split(segments, rings.shape_starts[1:-1])
    return [line_item(part)._replace(box=_box(shape)) for part, shape in zip(parts, shapes)]


def mesh_item(
    vertices: Singles, normals: Singles, uvs: Singles, faces: Faces, tags: NDArray[Any]
) -> Item:
    """A texel a triangle (where its vertices are, and its tag), then two a vertex."""
    texels = np.empty((len(faces) + 2 * len(vertices), 4), np.float32)
    triangles, corners = texels[: len(faces)], texels[len(faces) :].reshape(-1, 8)
    triangles[:, :3], triangles[:, 3] = 2 * faces + len(faces), tags
    corners[:, :3], corners[:, 4:7], corners[:, 3::4] = vertices, normals, uvs
    return Item(ItemKind.CHUNKS, texels=texels, size=len(faces))


def piece_item(piece: GroupMesh, shape: Silhouette, depth: float) -> Item:
    vertices, normals = (np.frombuffer(raw, np.float32).reshape(-1, 3) for raw in piece[:2])
    uvs = np.frombuffer(piece.uvs, np.float32).reshape(-1, 2)
    faces = np.frombuffer(piece.faces, np.uint32).reshape(-1, 3)
    roles = np.frombuffer(piece.roles, np.uint8)
    tags = roles + _BEHIND * ((vertices[faces[:, 0], 2] < 0) | (roles == Role.WALL))
    return mesh_item(vertices, normals, uvs, faces, tags)._replace(box=_box(shape), scale=depth)


def _box(shape: Silhouette) -> list[float]:
    return list((shape.box / GRID).tolist())
