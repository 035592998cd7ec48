"""The solid of a balloon or a tube: a dome, its mirror image, and a wall between them."""

import numpy as np

from glyphcast.core.arrays import Floats, Ints, ranges, rows_of
from glyphcast.core.material import Role
from glyphcast.extrusion.groups import Group, outlines
from glyphcast.extrusion.lift import GroupMesh
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.swelling import inflate
from glyphcast.extrusion.swelling.net import Dome, Facets
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID, Rings

# Half of the wall that always stays, in grid units. Without it, front and back would share every
# edge that joins two points of the rim, and be no manifold.
_LEAST_WALL = 1.0
_MIRROR = np.array((1, 1, -1))
_NOTHING = GroupMesh(b"", b"", b"", b"", b"", np.zeros(4, np.int64).tobytes(), 0)


def swollen_pieces(groups: list[Group], form: Form) -> list[GroupMesh]:
    """Return a balloon or tubes for each group, whatever its polygons are like."""
    regions = regularized(outlines(groups))
    wall = max(form.half_depth * GRID, _LEAST_WALL)
    pieces = []
    for nth, group in enumerate(groups):
        region = Rings.of([regions.polygons(nth)])
        pieces.append(_solid(_dome(group, region, form), wall) if len(region.points) else _NOTHING)
    return pieces


def reach(form: Form) -> float:
    """Return the widest gap between two shapes that their solids may close, in grid units."""
    if not form.tube:
        return inflate.REACH
    from glyphcast.extrusion.swelling import tube

    return 2 * tube.reach(form.tube * GRID)


def _dome(group: Group, region: Rings, form: Form) -> Dome:
    """Return the front half of the solid of a group, which fills this region."""
    facets = Facets(form.quality, form.sag)
    if not form.tube:
        return inflate.balloon(region, form.inflate, facets)
    from glyphcast.extrusion.swelling import routes, tube

    radius = form.tube * GRID / 2
    return tube.tubes(routes.routes(group, region, radius), radius, facets)


def _solid(dome: Dome, wall: float) -> GroupMesh:
    """Return the dome and its mirror image, each this far from z = 0, joined by a wall."""
    points, rings = dome.net.points, dome.rim.rings
    count = len(points)
    front = np.column_stack((points.real, points.imag, dome.heights + wall)) / GRID
    triangles = dome.net.triangles

    # The wall has vertices of its own, for its UVs, and each ring's first point comes again.
    ring = rows_of(rings.sizes + 1)
    nth = ranges(0, rings.sizes + 1)
    on_rim = rings.starts[ring] + nth % rings.sizes[ring]
    along = np.concatenate(([0], np.abs(np.diff(points[on_rim])).cumsum()))
    along -= along[nth == 0][ring]
    u = along / along[nth == rings.sizes[ring]][ring]
    upper = 2 * count + (nth < rings.sizes[ring]).nonzero()[0]
    lower = upper + len(on_rim)
    sides = np.column_stack((upper, lower, lower + 1, upper, lower + 1, upper + 1)).reshape(-1, 3)

    def everywhere(vectors: Floats) -> Floats:
        """Return the front's vectors, then the back's, and then those of the wall."""
        return np.concatenate(
            (vectors, vectors * _MIRROR, vectors[on_rim], vectors[on_rim] * _MIRROR)
        )

    wall_uvs = np.column_stack((np.tile(u, 2), np.repeat((0, 1), len(u))))
    roles = np.repeat(
        (Role.FRONT, Role.BACK, Role.WALL), (len(triangles), len(triangles), len(sides))
    )
    return packed(
        everywhere(front),
        everywhere(dome.normals),
        np.concatenate((front[:, :2], front[:, :2], wall_uvs)),
        np.concatenate((triangles, triangles[:, ::-1] + count, sides)),
        roles,
        cap_vertices=2 * count,
        bodies=int((rings.areas > 0).sum()),
    )


def packed(
    vertices: Floats,
    normals: Floats,
    uvs: Floats,
    faces: Ints,
    roles: Ints,
    cap_vertices: int,
    bodies: int,
) -> GroupMesh:
    """Return arrays as a group's mesh. The vertices of the caps come before those of the wall."""
    counts = np.array((cap_vertices, len(vertices) - cap_vertices, len(faces), bodies), np.int64)
    return GroupMesh(
        vertices.astype(np.float32).tobytes(),
        normals.astype(np.float32).tobytes(),
        uvs.astype(np.float32).tobytes(),
        faces.astype(np.uint32).tobytes(),
        roles.astype(np.uint8).tobytes(),
        counts.tobytes(),
        32 * len(vertices) + 13 * len(faces),
    )
