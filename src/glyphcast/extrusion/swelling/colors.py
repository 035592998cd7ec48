"""Balloons and tubes in several colours.

They swell as if they had one colour, so that a stroke runs on smoothly where its colour changes.
A body that lies in several colours is then cut into a solid for each.
"""

from dataclasses import replace

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType

from glyphcast.core.material import Material, material_of
from glyphcast.extrusion.groups import MARGIN
from glyphcast.extrusion.swelling.territories import territories
from glyphcast.geometry.region import grown, section
from glyphcast.geometry.rings import GRID
from glyphcast.mesh.booleans import boolean, concatenated, flat_shaded
from glyphcast.mesh.deferred import Ready
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape

_Inks = dict[Material, CrossSection]

_FLANK = 0.3  # the Z of a normal, below which a face is steep
_LEAST_SHARE = 1e-4  # of a body, seen from the front. A colour that has less only grazes it.


def in_colors_of(shape: Shape, mesh: Mesh) -> Mesh:
    """Return a swollen mesh in the colours of the shape that it was made from."""
    to_grid = GRID / mesh.em
    patches = [
        (material_of(part.colors[0]), piece) for part in shape.by_color() for piece in part.split()
    ]
    boxes = shapely.STRtree([shapely.box(*piece.bounds.ravel()) for _, piece in patches])
    solids = []
    is_cut = False
    for body in mesh.split():
        inks: _Inks = {}
        for nth in sorted(boxes.query(shapely.box(*body.bounds[:, :2].ravel())).tolist()):
            material, piece = patches[nth]
            area = section([ring * to_grid for ring in piece.polygons])
            inks[material] = inks.get(material, CrossSection()) + area
        parts = _painted(body, inks, to_grid)
        is_cut |= len(parts) > 1
        solids += parts
    one_piece = Ready(mesh) if is_cut else None
    return replace(concatenated(solids), shape=shape, one_piece=one_piece)


def _painted(body: Mesh, inks: _Inks, to_grid: float) -> list[Mesh]:
    """Return a solid for each colour of a body, given the ink of each colour near it."""
    if len(inks) > 1:
        inks = _lying_under(body, inks, to_grid)
    if len(inks) < 2:
        return [replace(body, materials=tuple(inks)[:1] or body.materials)]

    parts, taken = [], CrossSection()
    for material, territory in zip(inks, territories(list(inks.values()))):
        # Parts stand a hair's breadth apart. Shrinking and growing back drops crumbs.
        area = territory - taken
        area = grown(grown(area, -MARGIN), MARGIN).simplify(MARGIN / 4)
        taken += grown(area, 2 * MARGIN)
        if not area.is_empty():
            cutter = _prism(area, 1 / to_grid, 2 * float(body.bounds[1, 2]))
            part = boolean([body, cutter], OpType.Intersect)
            parts.append(replace(part, materials=(material,) * len(part.materials)))
    return [part for part in parts if len(part.faces)]


def _lying_under(body: Mesh, inks: _Inks, to_grid: float) -> _Inks:
    """Return the inks that lie under a body. Its steep flanks may overhang those of a neighbour."""
    is_facing = body.normals[body.faces, 2].min(axis=1) > _FLANK
    top = section(list(body.vertices[body.faces[is_facing], :2].astype(np.float64) * to_grid))
    covered = {material: (ink ^ top).area() for material, ink in inks.items()}
    least = _LEAST_SHARE * sum(covered.values())
    return {material: ink for material, ink in inks.items() if covered[material] >= least}


def _prism(area: CrossSection, unit: float, half_height: float) -> Mesh:
    """Return a prism about z = 0 over an area in grid units, in the user's unit."""
    solid = Manifold.extrude(area.scale((unit, unit)), 2 * half_height)
    triangles = solid.translate((0, 0, -half_height)).to_mesh()
    vertices = np.asarray(triangles.vert_properties, np.float32)[:, :3]
    return flat_shaded(vertices, np.asarray(triangles.tri_verts, np.intp), bodies=1)
