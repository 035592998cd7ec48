"""Triangles with their shading data: what every writer of meshes takes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, Singles, distinct, frozen
from glyphcast.core.color import Color

Faces = NDArray[np.uint32]


class Role(IntEnum):
    """The part of a solid that a face belongs to."""

    FRONT = 0
    BEVEL = 1
    WALL = 2
    BACK = 3


class Material(NamedTuple):
    """One description, for the rasteriser, the ray tracer and GLB."""

    name: str = "text"
    color: Color | None = None  # None: whatever the viewer or the printer has
    metal: float = 0.0
    roughness: float = 0.5
    glass: float = 0.0
    emission: float = 0.0  # the light that it gives off, in multiples of its colour
    rim_light: float = 0.0
    image: bytes | None = None  # a PNG, which multiplies the colour through the UVs

    @property
    def see_through(self) -> bool:
        """Has its colour or its image an alpha? A PNG's colour type is its 26th byte."""
        return bool(self.color and self.color.alpha < 1) or (self.image or b"")[25:26] == b"\6"


PLAIN = (Material("text"),)


class Labels(NamedTuple):
    """What is known of each face."""

    roles: NDArray[np.uint8]
    clusters: NDArray[np.int32]
    material_ids: NDArray[np.int32]


@dataclass(frozen=True, eq=False, repr=False)
class Surface:
    vertices: Singles  # (n, 3)
    normals: Singles  # (n, 3), of unit length
    uvs: Singles  # (n, 2), with v downward
    faces: Faces  # (m, 3), anticlockwise from outside
    label: Callable[[], Labels] = field(kw_only=True)  # most meshes are never asked
    materials: tuple[Material, ...] = field(default=PLAIN, kw_only=True)

    @cached_property
    def _labels(self) -> Labels:
        return self.label()

    @property
    def roles(self) -> NDArray[np.uint8]:
        """(m,) Each face's `Role`."""
        return self._labels.roles

    @property
    def clusters(self) -> NDArray[np.int32]:
        """(m,) Where in the text the characters that drew each face begin; -1 if none did."""
        return self._labels.clusters

    @property
    def material_ids(self) -> NDArray[np.int32]:
        """(m,) Each face's index into `materials`."""
        if len(self.materials) == 1:
            return np.zeros(len(self.faces), np.int32)
        return self._labels.material_ids

    @cached_property
    def bounds(self) -> Floats:
        """(2, 3) The lowest and highest corner; zeros if the mesh is empty."""
        if not len(self.vertices):
            return frozen(np.zeros((2, 3)))
        return frozen(np.array([(z.min(), z.max()) for z in self.vertices.T], np.float64).T)

    @property
    def volume(self) -> float:
        a, b, c = (self.vertices.astype(np.float64) - self.bounds[0])[self.faces.T]
        return float((a * np.cross(b, c)).sum() / 6)

    @property
    def is_painted(self) -> bool:
        return any(material.color for material in self.materials)

    def transformed(self, matrix: Floats) -> Self:
        """A copy under a 4x4 affine transform. A mirror image still faces outward."""
        if (matrix == np.eye(4)).all():
            return self
        linear = matrix[:3, :3]

        def times(rows: Singles, by: NDArray[Any]) -> Any:
            # Not matmul, which may round equal rows differently, and so split a welded vertex.
            return rows[:, :1] * by[0] + rows[:, 1:2] * by[1] + rows[:, 2:] * by[2]

        normals = times(self.normals, np.linalg.inv(linear))
        return replace(
            self,
            vertices=(times(self.vertices, linear.T) + matrix[:3, 3]).astype(np.float32),
            normals=(normals / np.linalg.norm(normals, axis=1)[:, None]).astype(np.float32),
            faces=self.faces[:, ::-1].copy() if np.linalg.det(linear) < 0 else self.faces,
        )

    def by_material(self) -> list[tuple[Material, Ints | slice]]:
        """Each material in use, with its faces."""
        if len(self.materials) == 1:
            return [(self.materials[0], slice(None))]
        order = self.material_ids.argsort(kind="stable")
        cuts = self.material_ids[order].searchsorted(np.arange(len(self.materials) + 1))
        return [(m, order[a:b]) for m, a, b in zip(self.materials, cuts, cuts[1:]) if a < b]

    def welded(self) -> tuple[Singles, Faces]:
        """Vertices and faces with one vertex a position, so that a solid is closed by index."""
        first, rank = distinct_rows(self.vertices)
        return self.vertices[first], rank.astype(np.uint32)[self.faces]


def distinct_rows(rows: Singles) -> tuple[Ints, Ints]:
    """An index of each distinct row of two or three numbers, and each row's number among them."""
    bits = (rows + np.float32(0)).view(np.uint32)  # + 0: -0.0 is 0.0
    first, rank = distinct(np.ascontiguousarray(bits[:, :2]).view(np.uint64)[:, 0])
    return distinct(rank << 32 | bits[:, 2]) if rows.shape[1] > 2 else (first, rank)
