"""Layers of filled areas as one solid, and as a solid for each colour, with no 3D boolean.

All the outlines are put into one planar arrangement. Each of its cells, in each layer, is then
a prism that is empty or has one paint. The surface of any set of prisms is the caps and walls
at which that set ends, and since all layers share their points, those faces always meet edge to
edge. The one way to fail is for two prisms to touch along an edge or at a point alone. A dab of
paint there joins them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    Singles,
    as_pairs,
    components,
)
from glyphcast.core.errors import ShapeError
from glyphcast.core.material import Role
from glyphcast.geometry.arrangement import Arrangement, arranged
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import delaunay

EMPTY = -1

_GRID_BITS = 18  # Of float32's 24, which leaves room to move the solid without merging points.
_FINE_GRID_BITS = 23
_DAB = 3.0  # grid units
_ATTEMPTS = 12
_CORNER = math.cos(math.radians(35))  # An outline that turns by more is shaded as a corner.
_QUAD = np.array([0, 1, 3, 0, 3, 2])  # the two triangles of a wall


class Area(NamedTuple):
    """What is filled with one paint in some layers. Later areas cover earlier ones."""

    layers: range
    paint: int
    polygons: Sequence[Floats]


class Skin(NamedTuple):
    """The closed surface of some prisms."""

    vertices: Singles
    normals: Singles
    faces: Ints
    roles: np.typing.NDArray[np.uint8]
    paints: Ints
    bodies: int

    def only(self, kept: Bools) -> "Skin":
        """Return the chosen faces, without the vertices that they do not use."""
        is_used = np.zeros(len(self.vertices), bool)
        is_used[self.faces[kept]] = True
        faces = (is_used.cumsum() - 1)[self.faces[kept]]
        vertices, normals = self.vertices[is_used], self.normals[is_used]
        return Skin(vertices, normals, faces, self.roles[kept], self.paints[kept], self.bodies)


@dataclass(frozen=True, eq=False, repr=False)
class Prisms:
    plan: Arrangement
    step: float  # the length of a grid unit
    levels: Singles  # (layers + 1,), the z between layers
    paints: Ints  # (layers, cells), EMPTY where no area lies
    # These two have an entry for each paint, and a last one for EMPTY.
    filaments: Ints  # EMPTY for a paint that cuts
    tints: Bools  # whether a paint that cuts shows on the faces that it lays bare
    flat_walls: bool

    @classmethod
    def of(
        cls,
        areas: Sequence[Area],
        levels: Sequence[float],
        filaments: Sequence[int | None],
        tints: Sequence[bool],
        flat_walls: bool,
        fine: bool,
    ) -> "Prisms":
        """Return the prisms of some areas. Layer `i` lies from `levels[i]` to the next.

        A paint has a filament, or None if it cuts. On a `fine` grid, points barely move.
        """
        rings = Rings.of([area.polygons for area in areas])
        farthest = float(np.abs(as_pairs(rings.points)).max())
        step = 2.0 ** (math.ceil(math.log2(farthest)) - (_FINE_GRID_BITS if fine else _GRID_BITS))
        filament_of = np.array([EMPTY if f is None else f for f in filaments] + [EMPTY])
        for attempt in range(_ATTEMPTS):
            plan = arranged(rings.with_points(rings.points * (1 / step)))
            paints = np.full((len(levels) - 1, plan.inside.shape[1]), EMPTY)
            for area, inside in zip(areas, plan.inside):
                paints[area.layers.start : area.layers.stop, inside] = area.paint
            radius = _DAB * (attempt + 1)
            dabs = _dabs(plan, paints, filament_of[paints], radius) if plan.has_contacts else []
            if not dabs:
                heights, shows = np.array(levels, np.float32), np.array([*tints, False])
                return cls(plan, step, heights, paints, filament_of, shows, flat_walls)
            in_units = (dab._replace(polygons=[p * step for p in dab.polygons]) for dab in dabs)
            areas = [*areas, *in_units]
            rings = Rings.of([area.polygons for area in areas])
        raise ShapeError("the layers touch at too many single points. Offset one a little.")

    @property
    def bounds(self) -> Floats:
        """(2, 2) The lowest and highest corner of all the areas."""
        return self.plan.bounds * self.step

    def used_paints(self) -> list[int]:
        """Return the paints that fill any prism."""
        used = np.bincount(self.paints.ravel() - EMPTY)[1:].nonzero()[0]
        return list(used[self.filaments[used] != EMPTY].tolist())

    def skin(self, paints: Sequence[int] | None = None) -> Skin:
        """Return the surface of all the prisms, or of those of some paints."""
        is_chosen = self.filaments != EMPTY
        if paints is not None:
            is_chosen = np.isin(np.arange(len(is_chosen)), paints)
        padded = np.full((len(self.paints) + 2, self.paints.shape[1]), EMPTY)
        padded[1:-1] = self.paints
        filled = is_chosen[self.paints]
        sheets = []
        faces = (padded[:-2], self.levels, Role.BACK), (padded[2:], self.levels[1:], Role.FRONT)
        for beyond, heights, role in faces:
            bare = np.where(filled > is_chosen[beyond], self._shown(self.paints, beyond), EMPTY)
            for shown, z in zip(bare, heights):
                for paint in sorted(set(shown.tolist()) - {EMPTY}):
                    sheets.append(self._cap(shown == paint, z, role, paint))
        return joined([*sheets, self._walls(filled)], self._bodies(filled))

    def _shown(self, own: Ints, beyond: Ints) -> Ints:
        """Return the paints of faces between prisms of their `own` and those `beyond`."""
        return np.where(self.tints[beyond], beyond, own)

    def _cap(self, chosen: Bools, z: float, role: Role, paint: int) -> Skin:
        """Return the chosen cells at this height, less the points that other layers gave."""
        plan = self.plan
        round_it = plan.borders_of(chosen)
        tails = plan.borders.tails[round_it]
        used = np.bincount(tails).nonzero()[0]
        number = np.full(len(plan.points), -1)
        number[used] = np.arange(len(used))
        points = as_pairs(plan.points[used])
        faces = number.take(plan.triangles.compress(chosen[plan.cells], 0))
        if faces.min() < 0:
            edges = np.array((tails, plan.borders.heads[round_it])).T
            faces = delaunay(points, number[edges])
        vertices, normals = np.zeros((2, len(points), 3), np.float32)
        vertices[:, :2], vertices[:, 2] = points * self.step, z
        normals[:, 2] = 1 if role == Role.FRONT else -1
        faces = faces if role == Role.FRONT else faces[:, ::-1]
        roles = np.full(len(faces), role.value, np.uint8)
        return Skin(vertices, normals, faces, roles, np.full(len(faces), paint), 0)

    def _walls(self, filled: Bools) -> Skin:
        """Return a quadrilateral for each border round the filled cells of each layer."""
        points, borders = self.plan.points, self.plan.borders
        is_wall = filled.take(borders.left, 1) > filled.take(borders.right, 1)
        layer, border = np.divmod(is_wall.ravel().nonzero()[0], len(borders.left))
        tails, heads, left, right = (column[border] for column in borders)
        ends = points.take((tails, heads))
        outward = (ends[1] - ends[0]) * -1j
        beside = np.array((outward, outward))
        if not self.flat_walls:
            # Within a layer, one wall leaves each point of the outline, and one arrives there.
            starts, stops = layer * len(points) + tails, layer * len(points) + heads
            leaving, arriving = np.empty((2, len(filled) * len(points)), complex)
            leaving[starts] = arriving[stops] = outward
            beside = np.array((arriving[starts], leaving[stops]))

        # The vertices are all the tails and all the heads at the bottom, and then at the top.
        count = len(border)
        vertices, normals = np.zeros((2, 2, 2, count, 3), np.float32)
        for table, flat in ((vertices, ends * self.step), (normals, _shaded(outward, beside))):
            table[..., 0], table[..., 1] = flat.real, flat.imag
        vertices[0, ..., 2], vertices[1, ..., 2] = self.levels[layer], self.levels[layer + 1]
        faces = np.arange(count)[:, None] + count * _QUAD
        roles = np.full(2 * count, Role.WALL.value, np.uint8)
        behind = self._shown(self.paints[layer, left], self.paints[layer, right]).repeat(2)
        return Skin(
            vertices.reshape(-1, 3), normals.reshape(-1, 3), faces.reshape(-1, 3), roles, behind, 0
        )

    def _bodies(self, filled: Bools) -> int:
        """Return how many separate solids the filled prisms make."""
        cells = filled.shape[1]
        left, right = self.plan.borders.left, self.plan.borders.right
        is_beside = (filled.take(left, 1) & filled.take(right, 1)).ravel()
        layer, border = np.divmod(is_beside.nonzero()[0], len(left))
        under = (filled[:-1] & filled[1:]).ravel().nonzero()[0]
        first = np.concatenate((layer * cells + left[border], under))
        second = np.concatenate((layer * cells + right[border], under + cells))
        roots = components(filled.size, first, second)
        return int(np.count_nonzero(filled.ravel() & (roots == np.arange(filled.size))))


def _shaded(own: Points, neighbour: Points) -> Points:
    """Return a wall's unit normal at the end where it meets this neighbour.

    Longer edges weigh more, so that a straight wall stays flat where a curve joins it.
    """
    is_smooth = (own * neighbour.conj()).real > _CORNER * np.abs(own) * np.abs(neighbour)
    normals = np.where(is_smooth, own + neighbour, own)
    unit: Points = normals / np.abs(normals)
    return unit


def joined(sheets: Sequence[Skin], bodies: int) -> Skin:
    """Return several sheets of faces as one skin."""
    firsts = accumulate((len(sheet.vertices) for sheet in sheets), initial=0)
    return Skin(
        np.concatenate([sheet.vertices for sheet in sheets]),
        np.concatenate([sheet.normals for sheet in sheets]),
        np.concatenate([sheet.faces + first for sheet, first in zip(sheets, firsts)]),
        np.concatenate([sheet.roles for sheet in sheets]),
        np.concatenate([sheet.paints for sheet in sheets]),
        bodies,
    )


def _dabs(plan: Arrangement, paints: Ints, filaments: Ints, radius: float) -> list[Area]:
    """Return an area over each edge or point at which two prisms of one solid only touch.

    The solids are the whole, and each filament by itself.
    """
    points = plan.points
    used = np.bincount(filaments.ravel() - EMPTY)[1:].nonzero()[0].tolist()
    solids = [filaments != EMPTY, *(filaments == filament for filament in used if len(used) > 1)]
    spots: dict[tuple[int, int, int], int] = {}
    for filled in solids:
        for layer in filled.any(1).nonzero()[0].tolist():
            round_it = plan.borders_of(filled[layer])
            tails, heads, left, right = (column[round_it] for column in plan.borders)
            # An upright edge: the outline passes through one point twice.
            is_pinch = np.bincount(tails)[tails] > 1
            # A level edge: the layer below is filled on just the other side of this wall.
            is_hinge = np.zeros(len(tails), bool)
            if layer:
                below = filled[layer - 1]
                is_hinge = below[right] & ~below[left]
                # A point: the two layers both reach it, but overlap nowhere round it.
                only_meets = plan.points_of(below) & ~plan.points_of(below & filled[layer])
                is_pinch |= only_meets[tails]
            for nth in (is_pinch | is_hinge).nonzero()[0].tolist():
                end = heads[nth] if is_hinge[nth] else tails[nth]
                spots.setdefault((layer, tails[nth], end), paints[layer, left[nth]])

    dabs: dict[tuple[int, int], list[Floats]] = {}
    for (layer, tail, head), paint in spots.items():
        start, end = points[tail], points[head]
        ahead = radius * ((end - start) / abs(end - start) if end != start else 1)
        corners = [start - ahead * (1 + 1j), end + ahead * (1 - 1j)]
        corners += [end + ahead * (1 + 1j), start - ahead * (1 - 1j)]
        dabs.setdefault((layer, int(paint)), []).append(as_pairs(np.array(corners)))
    return [
        Area(range(layer, layer + 1), paint, polygons) for (layer, paint), polygons in dabs.items()
    ]
