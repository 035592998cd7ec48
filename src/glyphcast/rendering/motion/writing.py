"""A letter as a pen leaves it, from the first touch to the last stroke.

Each page of the flip-book is the finished solid, cut to where the pen has been. So any form can be
written, and what is written already never changes.
"""

from dataclasses import replace

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.errors import OptionError
from glyphcast.core.material import Role
from glyphcast.mesh.booleans import as_manifold
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape

_PEN_PLACES = 96  # along all of a letter's strokes, or more if it has more pages
_NIB_SIDES = 20
_NIB_SLACK = 1.06  # so that the sides of the nib clear the ink
_STEM_SHARE = 0.6  # of a letter's height, which a stem has at least
_LATE_SHARE = 0.3  # of a letter's height. Shorter strokes, such as dots and serifs, come last.


def pages_of(mesh: Mesh, count: int, runs_left: bool) -> list[Mesh]:
    """Return the solid at so many even steps of its writing, short of the finished one."""
    if mesh.is_open:
        message = "write cuts solids, and this one is open. Give it a depth and a back face."
        raise OptionError(message, option="animate")
    solid = as_manifold(mesh)
    footprint = Shape(solid.project().to_polygons())
    strokes = _in_writing_order((mesh.shape or footprint).centerlines(), runs_left)
    places, is_start = _pen_places(strokes, max(_PEN_PLACES, 2 * count))
    nibs = [
        CrossSection.circle(radius, _NIB_SIDES).translate(place)
        for place, radius in zip(places.tolist(), _radii(places, footprint).tolist())
    ]
    trails = [
        nib if is_start[nth] else CrossSection.batch_hull([nibs[nth - 1], nib])
        for nth, nib in enumerate(nibs)
    ]

    back, front = mesh.bounds[:, 2].tolist()
    depth = front - back
    ends = np.linspace(0, len(trails), count + 2)[:-1].round().astype(int).tolist()
    pages, written = [], CrossSection()
    for start, end in zip(ends, ends[1:]):
        written = CrossSection.batch_boolean([written, *trails[start : max(end, 1)]], OpType.Add)
        pen = written.extrude(3 * depth).translate((0, 0, back - depth))
        pages.append(_cut(mesh, solid, pen.as_original()))
    return pages


def _in_writing_order(strokes: list[Floats], runs_left: bool) -> list[Floats]:
    """Return the strokes as a hand makes them: down and along the line, with dots last."""
    forward = np.array([-1.0 if runs_left else 1.0, -0.8])
    height = float(np.ptp(np.vstack(strokes)[:, 1]))
    turned = []
    for stroke in (piece for whole in strokes for piece in _parted_at_stems(whole, height)):
        if len(stroke) > 2 and (stroke[0] == stroke[-1]).all():
            top = int(stroke[:-1, 1].argmax())
            loop = np.concatenate((stroke[top:-1], stroke[: top + 1]))
            turned.append(loop if shapely.LinearRing(loop).is_ccw else loop[::-1])
        else:
            turned.append(stroke if (stroke[-1] - stroke[0]) @ forward >= 0 else stroke[::-1])

    def turn_of(stroke: Floats) -> tuple[bool, float]:
        is_late = _distances(stroke)[-1] < _LATE_SHARE * height
        return is_late, float(stroke.mean(0) @ (forward * (1, 0.5)))

    return sorted(turned, key=turn_of)


def _parted_at_stems(stroke: Floats, height: float) -> list[Floats]:
    """Return the stroke in pieces, so that an upright stem, such as that of a B, is one by itself.

    A plotter would run on round its corners, but a hand draws the stem first.
    """
    if len(stroke) < 3:
        return [stroke]
    rough = shapely.LineString(stroke).simplify(0.05 * height, preserve_topology=False)
    corners = shapely.get_coordinates(rough)
    across, upward = np.abs(np.diff(corners, axis=0)).T
    stems = ((upward > _STEM_SHARE * height) & (across < 0.1 * upward)).nonzero()[0]
    distances, cuts = _distances(stroke), [0]
    for corner in corners[np.union1d(stems, stems + 1)]:
        cut = int(np.linalg.norm(stroke - corner, axis=1).argmin())
        before, after = distances[cut] - distances[cuts[-1]], distances[-1] - distances[cut]
        if min(before, after) > _LATE_SHARE * height:
            cuts.append(cut)
    return [stroke[start : end + 1] for start, end in zip(cuts, [*cuts[1:], len(stroke)])]


def _distances(stroke: Floats) -> Floats:
    """Return how far each point is along a stroke."""
    return np.append(0, np.linalg.norm(np.diff(stroke, axis=0), axis=1).cumsum())


def _pen_places(strokes: list[Floats], count: int) -> tuple[Floats, list[bool]]:
    """Return about so many evenly spaced points of the strokes, and which of them start one."""
    spacing = sum(_distances(stroke)[-1] for stroke in strokes) / count or 1.0
    places, is_start = [], []
    for stroke in strokes:
        distances = _distances(stroke)
        wanted = np.linspace(0, distances[-1], round(distances[-1] / spacing) + 2)
        places.append(np.column_stack([np.interp(wanted, distances, axis) for axis in stroke.T]))
        is_start += [True] + [False] * (len(wanted) - 1)
    return np.vstack(places), is_start


def _radii(places: Floats, footprint: Shape) -> Floats:
    """Return the nib's radius at each place: enough for all the outline that is nearest to it."""
    outline = shapely.MultiLineString([np.vstack((ring, ring[:1])) for ring in footprint.polygons])
    edge = shapely.points(shapely.get_coordinates(outline.segmentize(outline.length / 400)))
    pens = np.asarray(shapely.points(places))
    (_, nearest), distances = shapely.STRtree(pens).query_nearest(edge, return_distance=True)
    radii = np.asarray(shapely.distance(pens, outline))
    np.maximum.at(radii, nearest, distances)
    return np.asarray(_NIB_SLACK * radii + 1e-4 * outline.length)


def _cut(mesh: Mesh, solid: Manifold, pen: Manifold) -> Mesh:
    """Return what lies within the pen's prism. The cut faces are dressed as the letter's front."""
    cut = (solid ^ pen).to_mesh64()
    table, faces = np.array(cut.vert_properties), np.array(cut.tri_verts, np.intp)
    if not len(faces):
        return mesh.scaled(1e-6)
    run_lengths = np.diff(cut.run_index).astype(np.intp) // 3
    is_new = np.repeat(np.equal(cut.run_original_id, pen.original_id()), run_lengths)
    front_face = int(mesh.vertices[mesh.faces, 2].sum(1).argmax())
    sources: Ints = np.where(is_new, front_face, np.array(cut.face_id, np.intp))

    # The cut faces come with no normals and no UVs.
    new_faces = faces[is_new]
    a, b, c = table[new_faces, :3].transpose(1, 0, 2)
    np.add.at(table[:, 3:6], new_faces, np.cross(b - a, c - a)[:, None])
    table[new_faces, 6:] = mesh.uvs[mesh.faces[front_face]].mean(0)
    normals = table[:, 3:6]
    normals[~normals.any(1)] = 0, 0, 1
    normals /= np.linalg.norm(normals, axis=1)[:, None]

    samples, material_ids = distinct(mesh.material_ids[sources])
    page = Mesh.of_arrays(
        table[:, :3],
        normals,
        table[:, 6:],
        faces,
        roles=np.where(is_new, Role.WALL, mesh.roles[sources]),
        material_ids=material_ids,
        materials=[mesh.materials[number] for number in mesh.material_ids[sources[samples]]],
        bodies=1,
    )
    return replace(page, em=mesh.em, units=mesh.units)
