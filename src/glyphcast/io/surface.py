"""Triangles with their shading data: what every writer of meshes takes."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, Singles, frozen
from glyphcast.core.material import PLAIN, Material
from glyphcast.io.blocks import blocks
from glyphcast.io.welding import Hashes, bits_of, hashed, weld

Faces = NDArray[np.uint32]


class Labels(NamedTuple):
    """What is known of each face."""

    roles: NDArray[np.uint8]
    clusters: NDArray[np.int32]
    material_ids: NDArray[np.int32]

    def labels(self) -> "Labels":
        return self


class Labeling(Protocol):
    """The data from which the faces' labels are worked out. Most meshes are never asked."""

    def labels(self) -> Labels: ...


@dataclass(frozen=True, eq=False, repr=False)
class Surface:
    """Triangles and their materials. The arrays are read-only."""

    vertices: Singles  # (n, 3)
    normals: Singles  # (n, 3), of unit length
    uvs: Singles  # (n, 2), with v downward
    faces: Faces  # (m, 3), anticlockwise from outside
    labeling: Labeling = field(kw_only=True)
    materials: tuple[Material, ...] = field(default=PLAIN, kw_only=True)

    def __post_init__(self) -> None:
        for array in (self.vertices, self.normals, self.uvs, self.faces):
            array.setflags(write=False)

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    @cached_property
    def _labels(self) -> Labels:
        return Labels._make(map(frozen, self.labeling.labels()))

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
            return frozen(np.zeros(len(self.faces), np.int32))
        return self._labels.material_ids

    @cached_property
    def bounds(self) -> Floats:
        """(2, 3) The lowest and highest corner; zeros if the mesh is empty."""
        if not len(self.vertices):
            return frozen(np.zeros((2, 3)))
        return frozen(np.array([(z.min(), z.max()) for z in self.vertices.T], np.float64).T)

    @cached_property
    def is_open(self) -> bool:
        """Whether some edge has a face on one side only."""
        # Each position is hashed, and the edge from a to b counts as a * b * (b - a), which changes
        # sign with its direction. On a closed surface the edges cancel exactly, with no sorting.
        hashes = np.empty(len(self.vertices), np.uint64)
        for block in blocks(len(hashes)):
            hashes[block] = _scrambled(hashed(bits_of(self.vertices[block])))
        total = 0
        for block in blocks(len(self.faces)):
            a, b, c = hashes.take(self.faces[block]).T
            total += int(((a - b) * (b - c)) @ (c - a))  # This is the sum of a face's three edges.
        return total % 2**64 != 0

    @property
    def is_painted(self) -> bool:
        """Whether any of its materials has a colour."""
        return any(material.color for material in self.materials)

    def transformed(self, matrix: Floats) -> Self:
        """A copy under a 4x4 affine transform. A mirror image still faces outward."""
        if (matrix == np.eye(4)).all():
            return self
        linear = matrix[:3, :3]
        vertices = np.empty(self.vertices.shape, np.float32)
        for block in blocks(len(vertices)):
            vertices[block] = _times(self.vertices[block], linear.T) + matrix[:3, 3]
        return replace(
            self,
            vertices=vertices,
            normals=_turned(self.normals, linear),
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
        first, numbers = weld(self.vertices)
        return self.vertices.take(first, 0), numbers[self.faces]


def _times(rows: Singles, matrix: Floats) -> Floats:
    # Not matmul, which may round equal rows differently, and so split a welded vertex.
    product: Floats = rows[:, :1] * matrix[0] + rows[:, 1:2] * matrix[1] + rows[:, 2:] * matrix[2]
    return product


def _turned(normals: Singles, linear: Floats) -> Singles:
    """Return the normals of a surface that is under a 3x3 transform."""
    if (linear == abs(linear[0, 0]) * np.eye(3)).all():
        return normals
    inverse = np.linalg.inv(linear).astype(np.float64)
    turned = np.empty(normals.shape, np.float32)
    for block in blocks(len(normals)):
        directions = _times(normals[block], inverse)
        turned[block] = directions / np.linalg.norm(directions, axis=1)[:, None]
    return turned


def _scrambled(hashes: Hashes) -> Hashes:
    """Return hashes that are mixed in all their bits, and no longer linear in the position."""
    hashes = (hashes ^ hashes >> 32) * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray(hashes ^ hashes >> 32, np.uint64)


def distinct_rows(rows: Singles) -> tuple[Ints, Ints]:
    """Return the two arrays of a `Weld`, in a type that is wide enough to do arithmetic in."""
    first, numbers = weld(rows)
    return first.astype(np.intp), numbers.astype(np.intp)
