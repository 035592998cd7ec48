"""The models of a page's kit: few, small, and in every colour that a letter may take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from glyphcast.atlases.charset import Charset
from glyphcast.atlases.kit import built
from glyphcast.core.arrays import Floats, Ints, Points, components, distinct
from glyphcast.core.material import Material
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.groups import MARGIN
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.place import Placed, Silhouette, joined, split
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.boxes import boxes_of_rows, overlapping
from glyphcast.geometry.region import discs_of
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.io.surface import Labels
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene

_SAME_PLACE = 0.002 * GRID  # A font rounds the points of each copy of an accent.


class Piece(NamedTuple):
    """A model, and how far it is moved to be part of one character."""

    model: int
    x: float = 0.0
    y: float = 0.0


def shared(charset: Charset, solid: SolidOptions) -> tuple[list[Mesh], dict[str, list[Piece]]]:
    """Return models, and the pieces of each character. So ë is the model of e, and two of a dot.

    The parts are matched while they are outlines, so that each is made solid only once.
    """
    plan = Plan(PlacedArtwork.of(charset.layout, solid), solid)
    placed, rows_of_chars = charset.at_pens(plan.subject.placed)
    parts_of_shapes = _parts_of(placed.shapes)
    stock = _Stock()
    uses: dict[str, list[tuple[int, complex]]] = {}
    for char, rows in zip(charset.chars, rows_of_chars):
        uses[char] = [
            stock.find(part, origin, row)
            for row, origin in enumerate(placed.origins[rows].tolist(), rows.start)
            for part in parts_of_shapes[placed.which[row]]
        ]

    firsts = placed.take(np.array(stock.rows, np.intp))
    every = Placed.of(
        stock.shapes,
        np.arange(len(stock.shapes)),
        firsts.origins,
        firsts.glyphs,
        firsts.clusters,
        firsts.styles,
    )
    meshes = built(plan, every, {nth: every.take(every.which == nth) for nth in every.which})
    solids = {nth: mesh for nth, mesh in meshes.items() if len(mesh.faces)}
    models = {nth: model for model, nth in enumerate(solids)}
    unit = charset.layout.size / GRID
    pieces = {
        char: [
            Piece(models[nth], at.real * unit, at.imag * unit) for nth, at in own if nth in models
        ]
        for char, own in uses.items()
    }
    return list(solids.values()), pieces


class _Stock:
    """The distinct parts of some characters, each where it was first seen."""

    def __init__(self) -> None:
        self.shapes: list[Silhouette] = []
        self.rows: list[int] = []  # of the placed shape that each was first seen in
        self._points: list[Points] = []
        self._by_ring_sizes: dict[bytes, list[int]] = {}

    def find(self, part: Silhouette, origin: complex, row: int) -> tuple[int, complex]:
        """Return the number of a part like this one, and how far that must move. It may be new."""
        drawn = part.core or part
        points = np.frombuffer(drawn.points, np.complex128) + origin
        # A colour glyph is more than its outline, so it has no like.
        candidates = [] if part.layers else self._by_ring_sizes.setdefault(drawn.sizes, [])
        for nth in candidates:
            shifts = points - self._points[nth]
            if np.abs(shifts - shifts[0]).max() <= _SAME_PLACE:
                return nth, complex(shifts.mean())
        candidates.append(len(self.shapes))
        self.shapes.append(part)
        self.rows.append(row)
        self._points.append(points)
        return len(self.shapes) - 1, 0j


def _parts_of(shapes: list[Silhouette]) -> list[list[Silhouette]]:
    """Return each shape as parts that are clear of each other, such as e and two dots."""
    rings = joined([shape.core or shape for shape in shapes])
    is_area = rings.sizes > 2
    if not is_area.any():
        return [[] for _ in shapes]
    reaches = np.array([max(each.offsets.outward, 0) + each.offsets.stroke / 2 for each in shapes])
    areas = rings.only_rings(is_area)
    part_of_ring = _clumps(areas, (reaches + MARGIN)[areas.owners])

    rings_by_shape: list[dict[int, list[int]]] = [{} for _ in shapes]
    for ring, part in zip(is_area.nonzero()[0].tolist(), part_of_ring.tolist()):
        rings_by_shape[rings.owners[ring]].setdefault(part, []).append(ring)
    first_rings = rings.owners.searchsorted(np.arange(len(shapes)))
    return [
        [shape]
        if len(parts) == 1 or shape.layers
        else [_part(shape, np.array(own) - first) for own in parts.values()]
        for shape, parts, first in zip(shapes, rings_by_shape, first_rings)
    ]


def _clumps(rings: Rings, reaches: Floats) -> Ints:
    """Return a number for each ring, which is shared by those of a shape that reach each other."""
    boxes = boxes_of_rows(rings.points, rings.starts) + np.outer((-1, -1, 1, 1), reaches)
    one, other = overlapping(boxes, GRID, rings.owners)
    discs = discs_of(rings)
    meet = shapely.distance(discs[one], discs[other]) <= 2 * reaches[one]
    return components(len(rings.sizes), one[meet], other[meet])


def _part(shape: Silhouette, chosen: Ints) -> Silhouette:
    """Return the shape with only the rings that have these numbers."""
    drawn = shape.core or shape
    rings = joined([drawn])
    is_kept = np.zeros(len(rings.sizes), bool)
    is_kept[chosen] = True
    (part,) = split(rings.only_rings(is_kept))
    if drawn.tangents:
        tangents = np.frombuffer(drawn.tangents, np.complex128)
        part.tangents = tangents[is_kept.repeat(rings.sizes)].tobytes()
    return part.with_offsets(shape.offsets) if shape.core else part


def in_palette(
    models: Sequence[Mesh], finish: MaterialOptions, palette: Sequence[Material]
) -> list[Mesh]:
    """Return the finished models. Each has its materials once for each entry of the palette.

    Its faces use the first set, and a page picks another by adding to their numbers.
    """
    scene = Scene()
    for number, model in enumerate(models):
        scene.place(model, np.eye(4), "model", number)
    finishes = [finish.replaced(letter_materials=[each]) for each in palette] or [finish]
    editions = [each.on_scene(scene) for each in finishes]
    by_edition = ([edition.meshes[number] for number in edition.mesh_ids] for edition in editions)
    return [_without_idle_uvs(_with_all_materials(versions)) for versions in zip(*by_edition)]


def _with_all_materials(versions: Sequence[Mesh]) -> Mesh:
    """Return the first of some meshes that differ only in materials, with those of them all."""
    ids = np.zeros(len(versions[0].faces), np.intp)
    for version in versions:
        examples, ids = distinct(ids * len(version.materials) + version.material_ids)
    materials = [
        version.materials[number]
        for version in versions
        for number in version.material_ids[examples]
    ]
    first = versions[0]
    labels = Labels(first.roles, first.clusters, ids.astype(np.int32))
    return replace(first, labeling=labels, materials=tuple(materials))


def _without_idle_uvs(mesh: Mesh) -> Mesh:
    """Return the mesh with UVs of zero, which take no room, unless a picture needs them."""
    if any(material.image for material in mesh.materials):
        return mesh
    return replace(mesh, uvs=np.zeros_like(mesh.uvs))
