"""Cutting a mesh's long faces into short ones, so that it can bend.

This is longest-edge bisection. Whether and where an edge is cut depends on its ends alone, so the
faces on either side of it agree without knowing of each other.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, Ints, distinct, ranges, starts_of
from glyphcast.core.threads import require_memory, run_all
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.curves.widening import Widening
from glyphcast.io.surface import Faces
from glyphcast.mesh.mesh import Mesh

_CHUNK = 16_384  # faces, which with their scratch stay in the processor's cache
_BYTES_TO_CUT_A_FACE = 400
_NEARLY_LONG = 0.9  # a squared length, with room for the errors of float32


class Runs(NamedTuple):
    """A mesh's faces in consecutive runs. Runs of one kind differ only in where they stand."""

    kinds: Ints
    sizes: Ints


class Refinement(NamedTuple):
    """What a mesh gains by being cut. Its own vertices and faces keep their numbers."""

    points: Floats  # (n, 3), of the added vertices
    normals: Floats  # (n, 3), not of unit length
    uvs: Floats  # (n, 2)
    faces: Faces  # all of them
    parents: Ints  # the face that each added one was cut from


def refined(mesh: Mesh, scale: Floats, widening: Widening, runs: Runs) -> Refinement:
    """Halve each face's longest edge until none is longer than 1, once widened and scaled."""
    suspects = _suspects(mesh, scale * (widening.factors.max(), 1, 1), runs)
    corners = mesh.faces[suspects].ravel()
    first, own_numbers = distinct(corners)
    used = corners[first]
    columns = mesh.vertices[used], mesh.normals[used], mesh.uvs[used]
    table = np.concatenate(columns, 1, dtype=np.float64)
    table[:, 0] *= widening.at(table[:, 1])
    table, children, parents = _bisected(table, own_numbers.reshape(-1, 3), suspects, scale)
    points, normals, uvs = np.split(table[len(used) :], (3, 6), 1)
    points[:, 0] /= widening.at(points[:, 1])
    if not len(points):
        return Refinement(points, normals, uvs, mesh.faces, parents[:0])

    numbers = np.append(used, len(mesh.vertices) + np.arange(len(points))).astype(np.uint32)
    pieces = numbers[children]
    heirs = distinct(parents)[0]  # One child of each face takes its place.
    is_added = np.ones(len(parents), bool)
    is_added[heirs] = False
    faces = np.concatenate((mesh.faces, pieces[is_added]))
    faces[suspects] = pieces[heirs]
    return Refinement(points, normals, uvs, faces, parents[is_added])


def _suspects(mesh: Mesh, scale: Floats, runs: Runs) -> Ints:
    """Return the faces that may need cutting, in order. One run of each kind is measured."""
    starts = starts_of(runs.sizes)
    examples, kinds = distinct(runs.kinds)
    sizes = runs.sizes[examples]
    found = _nearly_long(mesh, ranges(starts[examples], sizes), scale)

    # `found` counts through the examples end to end. Each kind's share is repeated for its runs.
    example_starts = starts_of(sizes)
    firsts = found.searchsorted(example_starts)
    counts = np.diff(firsts, append=len(found))[kinds]
    shifts = starts - example_starts[kinds]
    return found[ranges(firsts[kinds], counts)] + shifts.repeat(counts)


def _nearly_long(mesh: Mesh, faces: Ints, scale: Floats) -> Ints:
    """Return where, in a list of the mesh's faces, those with a nearly long edge are."""
    vertices = np.ascontiguousarray(mesh.vertices)

    def search(start: int) -> Ints:
        corners = mesh.faces.take(faces[start : start + _CHUNK], 0)
        longest = _squared_edges(vertices, corners, scale).max(0)
        return start + np.flatnonzero(longest > _NEARLY_LONG)

    found = run_all("Measuring", search, range(0, len(faces), _CHUNK))
    return np.concatenate([np.empty(0, np.intp), *found])


def _bisected(table: Floats, faces: Ints, labels: Ints, scale: Floats) -> tuple[Floats, Ints, Ints]:
    """Return the table with rows for new vertices, the short faces, and the label of each.

    A row of the table is a vertex: its position, and then whatever else is to be interpolated.
    The two halves of a face keep its label.
    """
    short_faces, short_labels = [faces[:0]], [labels[:0]]
    while len(faces):
        require_memory(_BYTES_TO_CUT_A_FACE * (len(faces) + len(table)), SMALLER)
        squares = _squared_edges(table, faces, scale)
        is_long = squares.max(0) > 1
        short_faces.append(faces[~is_long])
        short_labels.append(labels[~is_long])

        from_longest = (squares[:, is_long].argmax(0)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(faces[is_long], from_longest, 1).T
        first, edge = distinct(np.minimum(a, b) * len(table) + np.maximum(a, b))
        middle = len(table) + edge
        table = np.concatenate((table, (table[a[first]] + table[b[first]]) / 2))
        faces = np.concatenate((np.array((a, middle, c)).T, np.array((middle, b, c)).T))
        labels = np.tile(labels[is_long], 2)
    return table, np.concatenate(short_faces), np.concatenate(short_labels)


def _squared_edges(table: NDArray[Any], faces: NDArray[Any], scale: Floats) -> NDArray[Any]:
    """Return (3, m): the squared length of the edge that leaves each corner, once it is scaled.

    The table is contiguous, and its rows begin with x, y and z.
    """
    # Single numbers are gathered several times as fast as rows of three.
    numbers = table.ravel()
    rows = faces.T.astype(np.intp, order="C")
    rows *= table.shape[1]
    squares = np.zeros(rows.shape, table.dtype)
    edges = np.empty_like(squares)
    for axis in scale.nonzero()[0]:
        corners = numbers[axis:].take(rows)
        np.subtract(corners[1:], corners[:2], out=edges[:2])
        np.subtract(corners[0], corners[2], out=edges[2])
        edges *= float(scale[axis])
        edges *= edges
        squares += edges
    return squares
