"""The mesh of one glyph, or of several that touch, in the form that is fastest to copy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Floats, Ints, Points, Singles, ranges, rows_of
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.profile import Profile
from glyphcast.extrusion.shading import Strips
from glyphcast.geometry.columns import CLEARANCE
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.roof import Roof, band_corners, roofs, rungs
from glyphcast.geometry.triangulate import widths
from glyphcast.io.surface import Faces, Role


class GroupMesh(NamedTuple):
    """Raw arrays: bytes join ten times as fast as small arrays do, and cannot be changed.

    The vertices of the caps, with their bevels, come before those of the walls.
    """

    vertices: bytes  # float32 (n, 3), ems
    normals: bytes  # float32 (n, 3)
    uvs: bytes  # float32 (n, 2); for caps just x and y, since the rest depends on their place
    faces: bytes  # uint32 (m, 3)
    roles: bytes  # uint8 (m,)
    counts: bytes  # int64: vertices of the caps and of the walls, faces, bodies
    nbytes: int


class _Vertices(NamedTuple):
    """Each on the front, then its mirror image on the back."""

    xyz: Singles  # (n, 2, 3)
    normals: Singles  # (n, 2, 3)
    uvs: Singles  # (n, 2, 2)
    starts: Ints  # (shapes + 1,)


class _Triangles(NamedTuple):
    corners: Faces  # (m, 2, 3), counted from their shape's first vertex
    roles: NDArray[np.uint8]  # (m, 2)
    starts: Ints  # (shapes + 1,)


def build_pieces(shapes: Rings, form: Form) -> list[GroupMesh]:
    """A solid for each shape, whatever its polygons are like."""
    profile = Profile(form)
    pieces: dict[int, GroupMesh] = {}
    for numbers, roof in roofs(shapes, profile.insets):
        strips = Strips(roof, form)
        caps, triangles = _caps(roof, strips, profile)
        if profile.top:
            walls, sides = _walls(roof, strips, profile, caps.starts)
            cut = _cut([caps, walls], [*triangles, sides], roof.regions)
        else:
            front = _Vertices(caps.xyz[:, :1], caps.normals[:, :1], caps.uvs[:, :1], caps.starts)
            corners, roles, starts = triangles[0]
            cut = _cut(
                [front],
                [_Triangles(corners[:, :1] >> np.uint32(1), roles[:, :1], starts)],
                roof.regions,
            )
        pieces.update(zip(numbers.tolist(), cut))
    return [pieces[number] for number in range(shapes.count)]


def _cut(vertices: list[_Vertices], triangles: list[_Triangles], regions: Rings) -> list[GroupMesh]:
    """Each shape's share of the batch."""

    def shares(parts: list[tuple[NDArray[Any], Ints]]) -> list[bytes]:
        slices = []
        for array, starts in parts:
            raw = np.ascontiguousarray(array).ravel().data
            cuts = (starts * (array.size // max(len(array), 1))).tolist()
            slices.append([raw[a:b] for a, b in zip(cuts, cuts[1:])])
        return list(map(b"".join, zip(*slices)))

    sides = vertices[0].xyz.shape[1]
    counts = np.zeros((regions.count, 4), np.int64)
    for nth, sheet in enumerate(vertices):
        counts[:, nth] = sides * (sheet.starts[1:] - sheet.starts[:-1])
    counts[:, 2] = sides * sum(part.starts[1:] - part.starts[:-1] for part in triangles)
    counts[:, 3] = np.bincount(regions.owners[regions.areas > 0], minlength=regions.count)
    columns = (
        *(shares([(sheet[nth], sheet.starts) for sheet in vertices]) for nth in range(3)),
        *(shares([(part[nth], part.starts) for part in triangles]) for nth in range(2)),
        shares([(counts, np.arange(regions.count + 1))]),
        (counts @ (32, 32, 13, 0)).tolist(),
    )
    return list(map(GroupMesh._make, zip(*columns)))


def _walls(
    roof: Roof, strips: Strips, profile: Profile, cap_starts: Ints
) -> tuple[_Vertices, _Triangles]:
    feet = roof.columns.feet
    xyz = _mirrored(feet.points[strips.columns] / GRID, profile.wall / GRID)
    normals = _mirrored(strips.normals, 0)
    uvs = np.empty((len(xyz), 2, 2), np.float32)
    uvs[:, 0, 0] = uvs[:, 1, 0] = strips.u
    uvs[:, 0, 1], uvs[:, 1, 1] = 0, 1
    shift = cap_starts[1:] - cap_starts[:-1] - strips.shape_starts[:-1]
    first = (2 * (strips.leaving + shift[feet.point_owners])).astype(np.uint32)
    corners = np.empty((len(first), 6), np.uint32)
    for corner, step in enumerate((0, 1, 3, 0, 3, 2)):
        corners[:, corner] = first + step
    roles = np.full((len(first), 2), Role.WALL, np.uint8)
    triangles = _Triangles(corners.reshape(-1, 2, 3), roles, feet.shape_starts)
    return _Vertices(xyz, normals, uvs, strips.shape_starts), triangles


def _caps(roof: Roof, strips: Strips, profile: Profile) -> tuple[_Vertices, list[_Triangles]]:
    """The vertices of the front and back; and the triangles of the crest, then of any bands."""
    columns, insets, crest = roof.columns, roof.insets, roof.crest
    feet, reach, owners = columns.feet, columns.reach, columns.feet.point_owners
    crest_starts = owners[crest[:, 0]].searchsorted(np.arange(feet.count + 1))
    roles = np.empty((len(crest), 2), np.uint8)
    roles[:, 0], roles[:, 1] = Role.FRONT, Role.BACK
    if not profile.width:
        xyz = _mirrored(feet.points / GRID, profile.top / GRID)
        vertices = _mapped(xyz, _mirrored(np.zeros(len(xyz), complex), 1), feet.shape_starts)
        top = _two_sided(*(crest - feet.shape_starts[owners[crest[:, :1]]]).T)
        return vertices, [_Triangles(top, roles, crest_starts)]

    counts = rungs(insets, reach)
    full, flat, facets = _flat_top(roof, profile.width)
    roles[~flat] = Role.BEVEL

    # A strip has a vertex a rung. Unless the bevel rounds into it, the flat top has its own.
    ladder = counts[strips.columns] + 1
    sizes = ladder.copy()
    if not profile.round:
        sizes[strips.leaving] += full
    strip, rung = rows_of(sizes), ranges(0, sizes)
    column = strips.columns[strip]
    is_tip = rung >= counts[column]
    inset = np.where(is_tip, reach[column], insets.take(rung, mode="clip"))
    z, slope = profile.at(np.where(is_tip & full[column], profile.width, inset))
    slope[rung == ladder[strip]] = 1j
    xyz = _mirrored((feet.points[column] + inset * columns.directions[column]) / GRID, z / GRID)
    normals = _mirrored(strips.normals[strip] * slope.real, slope.imag)

    base = np.concatenate(([0], sizes.cumsum()))
    starts = base[strips.shape_starts]
    left = base[strips.leaving] - starts[owners]
    right = left + sizes[strips.leaving]
    pair, on_left, on_right, rightward = band_corners(counts, counts[feet.next])
    a, b = left[pair] + on_left, right[pair] + on_right
    bands = _Triangles(
        _two_sided(a, b, np.where(rightward, b, a) + 1),
        np.full((len(pair), 2), Role.BEVEL, np.uint8),
        pair.searchsorted(feet.shape_starts),
    )
    # Along a ridge, a corner's tip is shaded as the longer of its two sides.
    side = np.abs(feet.edges)
    tip = np.where(side >= side[feet.previous], left, right[feet.previous]) + counts
    corners = np.where(flat, (right - 1)[crest.T], tip[crest.T])

    if len(facets) and not profile.round:
        # Between planes that meet in creases, a facet is shaded as the plane that it is.
        shapes = owners[crest[facets, 0]]
        own = xyz[corners[:, facets].T + starts[shapes, None]]
        across = np.cross(own[:, 1] - own[:, 0], own[:, 2] - own[:, 0]) * [[1], [-1]]
        across /= np.linalg.norm(across, axis=2, keepdims=True)
        ends = starts[shapes + 1]
        nth = np.arange(len(shapes)) - shapes.searchsorted(shapes)
        corners[:, facets] = ends - starts[shapes] + 3 * nth + np.arange(3)[:, None]
        xyz = np.insert(xyz, ends.repeat(3), own.reshape(-1, 2, 3), 0)
        normals = np.insert(normals, ends.repeat(3), across.repeat(3, 0), 0)
        starts = starts + 3 * shapes.searchsorted(np.arange(feet.count + 1))
    top = _two_sided(*corners)
    return _mapped(xyz, normals, starts), [_Triangles(top, roles, crest_starts), bands]


def _flat_top(roof: Roof, width: float) -> tuple[Bools, Bools, Ints]:
    """The columns at full height; the crest's triangles between those; and its broad others.

    A tip that falls a little short is lifted if a broad triangle joins it to the flat top, which
    would otherwise be tilted.
    """
    columns, crest = roof.columns, roof.crest.T
    full = columns.reach >= width
    broad = np.flatnonzero(~full[crest].all(0))
    tips = columns.feet.points + columns.reach * columns.directions
    broad = broad[widths(*tips[crest[:, broad]]) > 6 * CLEARANCE]
    beside = crest[:, broad[full[crest[:, broad]].any(0)]].ravel()
    full[beside[columns.reach[beside] > max(0.85 * width, width - 64 * CLEARANCE)]] = True
    flat = np.logical_and.reduce(full[crest])
    return full, flat, broad[~flat[broad]]


def _mirrored(xy: Points, z: Floats | float) -> Singles:
    """(n, 2, 3): each vector, then its mirror image in z = 0."""
    both = np.empty((len(xy), 2, 3), np.float32)
    both[:, 0, 0] = both[:, 1, 0] = xy.real
    both[:, 0, 1] = both[:, 1, 1] = xy.imag
    both[:, 0, 2], both[:, 1, 2] = z, -z
    return both


def _two_sided(a: Ints, b: Ints, c: Ints) -> Faces:
    """(m, 2, 3): each triangle on the mirrored vertices, then its mirror image."""
    both = np.empty((len(a), 2, 3), np.uint32)
    for corner, index in enumerate((a, b, c)):
        both[:, 0, corner] = front = index.astype(np.uint32) << 1
        both[:, 1, 2 - corner] = front + 1
    return both


def _mapped(xyz: Singles, normals: Singles, starts: Ints) -> _Vertices:
    """Vertices whose UVs are their x and y."""
    uvs = xyz[..., :2].view(np.complex64).copy().view(np.float32)
    return _Vertices(xyz, normals, uvs, starts)
