"""Removing the triangles that float32 flattens, from the result of a 3D boolean.

A cut that runs along a straight line leaves triangles whose corners are in line, or become one
point once they are rounded. Neither kind has any area, so the surface stays where it is.
"""

import numpy as np
from manifold3d import Manifold, Mesh64

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, components
from glyphcast.io.surface import distinct_rows

_ROUNDS = 200
_RESOLUTION = 2**-22  # of the farthest coordinate: a few steps of a float32


def rounded(solid: Manifold, gently: bool = False) -> tuple[Singles, Ints, Ints] | None:
    """Return a solid's vertices, faces and face ids, such that it is still one in float32.

    Detail that is too fine goes: first as little as may be, and more until the rest is sound. With
    `gently`, the first try keeps every face. The result is None if no try succeeds.
    """
    step = float(np.abs(solid.bounding_box()).max()) * _RESOLUTION if solid.num_tri() else 0.0
    for coarseness in (0, 1, 4, 16, 64) if gently else (1, 4, 16, 64):
        if coarseness:
            solid = solid.simplify(step * coarseness)
        result = solid.to_mesh64()
        table = np.array(result.vert_properties, np.float32)
        faces, sources = np.array(result.tri_verts, np.intp), np.array(result.face_id, np.intp)
        sound = settled(table, faces, sources)
        if sound is None and coarseness:
            table[:, :3] = _collapsed(table[:, :3], faces, step * coarseness)
            sound = settled(table, faces, sources)
        if sound is None and coarseness:
            table[:, :3] = _unpinched(table[:, :3], result, 16 * step)
            sound = settled(table, faces, sources)
        if sound is not None:
            return sound
    return None


def _collapsed(points: Singles, faces: Ints, length: float) -> Singles:
    """Return the positions, with the ends of every edge shorter than `length` at one place.

    Simplifying leaves such edges where the faces round them differ in their shading.
    """
    first, place = distinct_rows(points)
    is_short = _sides(points, faces) < length
    tails, heads = place[faces][is_short], place[np.roll(faces, -1, 1)][is_short]
    return points[first[components(len(first), tails, heads)[place]]]


def _unpinched(singles: Singles, surface: Mesh64, distance: float) -> Floats:
    """Return the positions, with those where the surface touches itself drawn a little apart.

    A file for printing joins faces by position, so two boxes that meet along an edge would give
    that edge four faces. Each of the vertices there moves towards its own neighbours.
    """
    points = singles.astype(np.float64)
    place = distinct_rows(singles)[1]
    faces = np.array(surface.tri_verts, np.intp)
    tails, heads = faces.ravel(), np.roll(faces, -1, 1).ravel()
    collapsed = place[tails] == place[heads]
    vertex = components(
        len(points),
        np.append(np.array(surface.merge_from_vert, np.intp), tails[collapsed]),
        np.append(np.array(surface.merge_to_vert, np.intp), heads[collapsed]),
    )
    sharers = np.bincount(place[vertex == np.arange(len(points))], minlength=len(points))
    leaving = (sharers[place[tails]] > 1) & ~collapsed
    ways = points[heads[leaving]] - points[tails[leaving]]
    pulls = np.zeros_like(points)
    np.add.at(pulls, vertex[tails[leaving]], ways / np.linalg.norm(ways, axis=1)[:, None])
    lengths = np.linalg.norm(pulls, axis=1)[:, None]
    moved: Floats = points + (distance * pulls / np.where(lengths > 0, lengths, 1))[vertex]
    return moved


def settled(table: Singles, faces: Ints, sources: Ints) -> tuple[Singles, Ints, Ints] | None:
    """The same closed surface with no flat triangle, or None if it is not one once rounded.

    `table` has a row a vertex, which begins with its position. Each face keeps its `source`.
    """
    place = distinct_rows(table[:, :3])[1]
    count = len(table)
    a, b, c = place[faces].T
    keep = (a != b) & (b != c) & (c != a)
    faces, sources = faces[keep], sources[keep]
    flat = _flat(table, faces).nonzero()[0]
    for _ in range(_ROUNDS):
        edges = (place[faces] * count + place[np.roll(faces, -1, 1)]).ravel()
        order = edges.argsort()
        edges = edges[order]
        if not len(flat):
            return (table, faces, sources) if (edges[1:] != edges[:-1]).all() else None

        # A flat triangle's middle corner lies on its longest edge, so the neighbour across that
        # edge is cut in two there, and takes the place of both.
        sides = _sides(table, faces[flat])
        a, b, middle = _turned(faces[flat], sides.argmax(1))
        across = order.take(edges.searchsorted(place[b] * count + place[a]), mode="clip")
        other = across // 3
        far_b, far_a, apex = _turned(faces[other], across % 3)
        new = place[middle] * count + place[apex]
        able = edges.take(edges.searchsorted(new), mode="clip") != new
        able &= place[middle] != place[apex]
        # Of two flat neighbours, the one with the longer edge goes first.
        able &= ~np.isin(other, flat) | (_sides(table, faces[other]).max(1) <= sides.max(1))
        busy: set[int] = set()
        for nth in able.nonzero()[0].tolist():
            claim = {int(flat[nth]), int(other[nth]), ~int(place[middle[nth]])}
            able[nth] = busy.isdisjoint(claim)
            busy |= claim if able[nth] else set()
        if not able.any():
            return None

        share = (np.roll(sides, -2, 1)[np.arange(len(flat)), sides.argmax(1)] / sides.max(1))[able]
        far_a, far_b, apex, middle = far_a[able], far_b[able], apex[able], middle[able]
        rows = table[far_a] + (table[far_b] - table[far_a]) * share[:, None].astype(np.float32)
        rows[:, :3] = table[middle, :3]
        added = len(table) + np.arange(len(rows))
        table, place = np.concatenate((table, rows)), np.append(place, place[middle])
        faces[flat[able]] = np.column_stack((far_b, added, apex))
        faces[other[able]] = np.column_stack((added, far_a, apex))
        sources[flat[able]] = sources[other[able]]
        flat = np.union1d(flat, other[able])
        flat = flat[_flat(table, faces[flat])]
    return None


def _flat(table: Singles, faces: Ints) -> Bools:
    a, b, c = table[:, :3].astype(np.float64)[faces.T]
    flat: Bools = np.logical_not(np.cross(b - a, c - a).any(1))
    return flat


def _sides(table: Singles, faces: Ints) -> Floats:
    """(m, 3) The length of the edge that leaves each corner."""
    corners = table[faces, :3].astype(np.float64)
    sides: Floats = np.linalg.norm(np.roll(corners, -1, 1) - corners, axis=2)
    return sides


def _turned(faces: Ints, first: Ints) -> Ints:
    """(3, m) Each face's corners, from the given one on."""
    return np.take_along_axis(faces, (first[:, None] + np.arange(3)) % 3, 1).T
