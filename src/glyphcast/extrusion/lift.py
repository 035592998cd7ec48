"""Lifting a flat roof into a solid: the mesh of one glyph, or of several that touch.

The front *cap* is the roof, with a height and a normal given to each point. The back cap is its
mirror image, and walls join the two. docs/bevel.md explains the terms, with drawings.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import (
    Bools,
    Ints,
    Points,
    Singles,
    distinct,
    ranges,
    rows_of,
    starts_of,
)
from glyphcast.core.material import Role
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.profile import MoldedProfile, Profile, profile_of
from glyphcast.extrusion.shading import Strips, TrueTangents
from glyphcast.geometry.columns import CLEARANCE
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.roof import Roof, band_corners, roofs, rungs
from glyphcast.geometry.triangulate import widths
from glyphcast.io.surface import Faces


class GroupMesh(NamedTuple):
    """One group's mesh, as bytes, which join ten times as fast as small arrays.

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
    """The vertices of many shapes: each on the front, then its mirror image on the back."""

    xyz: Singles  # (n, 2, 3)
    normals: Singles  # (n, 2, 3)
    uvs: Singles  # (n, 2, 2)
    starts: Ints  # (shapes + 1,)


class _Triangles(NamedTuple):
    """The triangles of many shapes, in pairs: a cap's and its mirror image, or a wall's two."""

    corners: Faces  # (m, 2, 3), counted from their shape's first vertex
    roles: NDArray[np.uint8]  # (m, 2)
    starts: Ints  # (shapes + 1,)


_Parts = list[tuple[NDArray[Any], Ints]]  # arrays, each with the first row of every shape


class _Ladders(NamedTuple):
    """Where each column's vertices lie among those of its shape. They run from foot to tip."""

    left: Ints  # (columns,), its foot, as the faces after it use it
    right: Ints  # (columns,), the next column's foot, as those same faces use it
    rungs: Ints  # (columns,), the points above its foot
    # A creased rung has two vertices: one for the band below it, and then one for that above.
    lower: Ints  # (insets,), each rung's first vertex, counted from the foot
    upper: Ints  # (insets,), its last


def build_pieces(shapes: Rings, form: Form, true: TrueTangents | None = None) -> list[GroupMesh]:
    """Return a solid for each shape, whatever its polygons are like."""
    profile = profile_of(form)
    pieces: dict[int, GroupMesh] = {}
    for numbers, roof in roofs(shapes, profile.insets, isinstance(profile, MoldedProfile)):
        strips = Strips(roof, form, true.at(roof.regions, numbers) if true else None)
        if profile.width:
            caps, triangles = _bevelled_caps(roof, strips, profile)
        else:
            caps, triangles = _flat_caps(roof, profile)
        if profile.top:
            walls, sides = _walls(roof, strips, profile, caps.starts)
            meshes = _cut([caps, walls], [*triangles, sides], roof.regions)
        else:
            meshes = _front_only(caps, triangles[0], roof.regions)
        pieces.update(zip(numbers.tolist(), meshes))
    return [pieces[number] for number in range(shapes.count)]


def _front_only(caps: _Vertices, crest: _Triangles, regions: Rings) -> list[GroupMesh]:
    """Return each shape's front face alone, for a depth of 0."""
    vertices = _Vertices(caps.xyz[:, :1], caps.normals[:, :1], caps.uvs[:, :1], caps.starts)
    corners = crest.corners[:, :1] >> np.uint32(1)  # With no back, indices are half as large.
    return _cut([vertices], [_Triangles(corners, crest.roles[:, :1], crest.starts)], regions)


def _cut(vertices: list[_Vertices], triangles: list[_Triangles], regions: Rings) -> list[GroupMesh]:
    """Cut a batch's arrays into a mesh for each shape."""

    def shares(parts: _Parts) -> list[bytes]:
        """Return each shape's rows of these arrays, joined."""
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
    return list(
        map(
            GroupMesh,
            shares([(part.xyz, part.starts) for part in vertices]),
            shares([(part.normals, part.starts) for part in vertices]),
            shares([(part.uvs, part.starts) for part in vertices]),
            shares([(part.corners, part.starts) for part in triangles]),
            shares([(part.roles, part.starts) for part in triangles]),
            shares([(counts, np.arange(regions.count + 1))]),
            (counts @ (32, 32, 13, 0)).tolist(),  # A vertex takes 32 bytes, and a face 13.
        )
    )


def _walls(
    roof: Roof, strips: Strips, profile: Profile, cap_starts: Ints
) -> tuple[_Vertices, _Triangles]:
    """Return two triangles between each pair of feet. Their vertices follow the caps'."""
    feet = roof.columns.feet
    xyz = _mirrored(_in_ems(feet.points.take(strips.columns)), profile.wall / GRID)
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


def _flat_caps(roof: Roof, profile: Profile) -> tuple[_Vertices, list[_Triangles]]:
    """Return the front and back of shapes with no bevel, whose crest is the whole face."""
    feet = roof.columns.feet
    xyz = _mirrored(_in_ems(feet.points), profile.top / GRID)
    normals = _mirrored(np.zeros(len(xyz), complex), 1)
    shape_firsts = feet.shape_starts[feet.point_owners[roof.crest[:, 0]]]
    crest = _crest(roof, roof.crest.T - shape_firsts)
    return _mapped(xyz, normals, feet.shape_starts), [crest]


def _bevelled_caps(
    roof: Roof, strips: Strips, profile: Profile
) -> tuple[_Vertices, list[_Triangles]]:
    """Return the vertices of the front and back, the crest's triangles, and the bands'."""
    is_full, is_flat, facets = _flat_top(roof, profile.width)
    vertices, ladders = _ladders(roof, strips, profile, is_full)
    corners = _crest_corners(roof, ladders, is_flat)
    if len(facets) and not profile.round:
        shapes = roof.columns.feet.point_owners[roof.crest[facets, 0]]
        vertices, corners[:, facets] = _shaded_flat(vertices, corners[:, facets], shapes)
    crest = _crest(roof, corners)
    crest.roles[~is_flat] = Role.BEVEL
    return vertices, [crest, _bands(roof.columns.feet, ladders)]


def _ladders(
    roof: Roof, strips: Strips, profile: Profile, is_full: Bools
) -> tuple[_Vertices, _Ladders]:
    """Return a vertex for each strip's foot and each of its rungs, and where to find them."""
    columns, feet = roof.columns, roof.columns.feet
    rung_counts = rungs(roof.insets, columns.reach)
    copies = profile.is_creased + 1
    lower = starts_of(copies)
    upper = lower + profile.is_creased
    on_slope = upper[rung_counts[strips.columns]] + 1
    sizes = on_slope.copy()
    if not profile.meets_face_smoothly:  # The flat top then has vertices of its own.
        sizes[strips.leaving] += is_full

    # Below its tip, every ladder has the same section. Only the tips are worked out one by one.
    steps = np.arange(upper[-1] + 2)
    rung_at = rows_of(copies).take(steps, mode="clip")
    below_tip = lower[rung_counts[strips.columns]]
    tip_sizes = sizes - below_tip
    strip, tip_steps = rows_of(tip_sizes), ranges(below_tip, tip_sizes)
    column = strips.columns.take(strip)

    step = np.concatenate((steps, tip_steps))
    rung = rung_at.take(step)
    inset = np.concatenate((roof.insets[rung_at], columns.reach.take(column)))
    is_on_top = np.concatenate((np.zeros(len(steps), bool), is_full.take(column)))
    band_below = np.where(is_on_top, len(copies) - 2, np.maximum(rung - 1, 0))
    z, slope = profile.at(np.where(is_on_top, profile.width, inset), band_below)
    is_above_crease = profile.is_creased.take(rung) & (step > lower.take(rung))
    slope[is_above_crease] = profile.at(inset[is_above_crease], rung[is_above_crease])[1]
    # The flat top's own vertices face straight up.
    slope[len(steps) :][tip_steps == on_slope.take(strip)] = 1j

    station = ranges(0, sizes)  # each vertex's row of those arrays
    station[starts_of(sizes).take(strip) + tip_steps] = np.arange(len(steps), len(step))
    xy: Points = columns.directions.take(strips.columns).repeat(sizes)
    np.multiply(xy, inset.take(station), out=xy)
    np.add(xy, feet.points.take(strips.columns).repeat(sizes), out=xy)
    xyz = _mirrored(_in_ems(xy), (z / GRID).astype(np.float32).take(station))
    outward = strips.normals.repeat(sizes)
    outward *= slope.real.take(station)
    normals = _mirrored(outward, slope.imag.astype(np.float32).take(station))

    strip_starts = np.concatenate(([0], sizes.cumsum()))
    shape_starts = strip_starts[strips.shape_starts]
    left = strip_starts[strips.leaving] - shape_starts[feet.point_owners]
    ladders = _Ladders(left, left + sizes[strips.leaving], rung_counts, lower, upper)
    return _mapped(xyz, normals, shape_starts), ladders


def _bands(feet: Rings, ladders: _Ladders) -> _Triangles:
    """Return the triangles that climb between each column and the next.

    Pairs of ladders come in a few patterns, and the triangles of each are worked out once.
    """
    left_rungs, right_rungs = ladders.rungs, ladders.rungs.take(feet.next)
    right_feet = ladders.right - ladders.left
    base = len(ladders.lower)
    examples, pattern = distinct((right_feet * base + left_rungs) * base + right_rungs)
    pair, left_rung, right_rung, climbs_right = band_corners(
        left_rungs[examples], right_rungs[examples]
    )
    band = np.where(climbs_right, right_rung, left_rung)

    def vertex(rung: Ints) -> Ints:
        return np.where(rung <= band, ladders.upper[rung], ladders.lower[rung])

    right_foot = right_feet[examples][pair]
    above = np.where(climbs_right, right_foot, 0) + ladders.lower[band + 1]
    from_left_foot = _two_sided(vertex(left_rung), right_foot + vertex(right_rung), above)

    counts = left_rungs + right_rungs
    corners = from_left_foot.take(ranges(starts_of(counts[examples]).take(pattern), counts), 0)
    corners += (2 * ladders.left).astype(np.uint32).repeat(6 * counts).reshape(-1, 2, 3)
    roles = np.full((len(corners), 2), Role.BEVEL, np.uint8)
    return _Triangles(corners, roles, np.concatenate(([0], counts.cumsum()))[feet.shape_starts])


def _crest_corners(roof: Roof, ladders: _Ladders, is_flat: Bools) -> Ints:
    """Return the (3, m) vertices of the crest's triangles, from among those at each tip."""
    feet = roof.columns.feet
    on_flat_top = ladders.right - 1  # the last of the column's vertices
    # Along a ridge, a corner's tip is shaded as the longer of its two sides.
    side = np.abs(feet.edges)
    foot = np.where(side >= side[feet.previous], ladders.left, ladders.right[feet.previous])
    on_ridge = foot + ladders.lower[ladders.rungs]
    return np.where(is_flat, on_flat_top.take(roof.crest.T), on_ridge.take(roof.crest.T))


def _shaded_flat(vertices: _Vertices, corners: Ints, shapes: Ints) -> tuple[_Vertices, Ints]:
    """Give some triangles vertices of their own, so that each is shaded as the plane that it is.

    `corners` is (3, k), and `shapes` has each triangle's shape, ascending. The new vertices go at
    the end of their shape's. They are returned with the rest, and with the new corners.
    """
    starts = vertices.starts
    own = vertices.xyz[corners.T + starts[shapes, None]]  # (k, 3 corners, 2 sides, 3)
    normals = np.cross(own[:, 1] - own[:, 0], own[:, 2] - own[:, 0]) * [[1], [-1]]
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)

    ends = starts[shapes + 1]
    xyz = np.insert(vertices.xyz, ends.repeat(3), own.reshape(-1, 2, 3), 0)
    all_normals = np.insert(vertices.normals, ends.repeat(3), normals.repeat(3, 0), 0)
    new_starts = starts + 3 * shapes.searchsorted(np.arange(len(starts)))
    nth_in_shape = np.arange(len(shapes)) - shapes.searchsorted(shapes)
    new_corners = ends - starts[shapes] + 3 * nth_in_shape + np.arange(3)[:, None]
    return _mapped(xyz, all_normals, new_starts), new_corners


def _crest(roof: Roof, corners: Ints) -> _Triangles:
    """Return the crest's triangles on these (3, m) vertices, as faces of the front and back."""
    feet = roof.columns.feet
    starts = feet.point_owners[roof.crest[:, 0]].searchsorted(np.arange(feet.count + 1))
    roles = np.empty((len(roof.crest), 2), np.uint8)
    roles[:, 0], roles[:, 1] = Role.FRONT, Role.BACK
    return _Triangles(_two_sided(*corners), roles, starts)


def _flat_top(roof: Roof, width: float) -> tuple[Bools, Bools, Ints]:
    """Return which columns reach full height, which crest triangles are flat, and the facets.

    A *facet* is a crest triangle that slopes and is broad enough to be seen. A tip that falls a
    little short is lifted if a facet joins it to the flat top, which would otherwise be tilted.
    """
    columns, crest = roof.columns, roof.crest.T
    full = columns.reach >= width
    broad = np.flatnonzero(~full[crest].all(0))
    tips = columns.feet.points + columns.reach * columns.directions
    broad = broad[widths(*tips[crest[:, broad]]) > 6 * CLEARANCE]
    beside = crest[:, broad[full[crest[:, broad]].any(0)]].ravel()
    nearly_full = max(0.85 * width, width - 64 * CLEARANCE)
    full[beside[columns.reach[beside] > nearly_full]] = True
    flat = np.logical_and.reduce(full[crest])
    return full, flat, broad[~flat[broad]]


def _in_ems(points: Points) -> Points:
    """Return points that are in grid units as complex64, in ems. The scaling is exact."""
    singles = points.astype(np.complex64)
    singles.view(np.float32)[:] *= 1 / GRID
    return singles


def _mirrored(xy: Points, z: Singles | float) -> Singles:
    """Return (n, 2, 3): each vector, then its mirror image in z = 0."""
    both = np.empty((len(xy), 2, 3), np.float32)
    level = both[..., :2].view(np.complex64)
    level[:, 0, 0] = level[:, 1, 0] = xy.astype(np.complex64, copy=False)
    both[:, 0, 2], both[:, 1, 2] = z, -z
    return both


def _two_sided(a: Ints, b: Ints, c: Ints) -> Faces:
    """Return (m, 2, 3): each triangle on the mirrored vertices, then its mirror image."""
    both = np.empty((len(a), 2, 3), np.uint32)
    for corner, index in enumerate((a, b, c)):
        both[:, 0, corner] = front = index.astype(np.uint32) << 1
        both[:, 1, 2 - corner] = front + 1
    return both


def _mapped(xyz: Singles, normals: Singles, starts: Ints) -> _Vertices:
    """Return vertices whose UVs are their x and y."""
    uvs = xyz[..., :2].view(np.complex64).copy().view(np.float32)
    return _Vertices(xyz, normals, uvs, starts)
