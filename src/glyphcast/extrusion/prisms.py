"""Layers of filled areas as one solid, and as a solid for each colour, with no 3D boolean.

All the outlines are put into one planar arrangement. Each of its triangles, in each layer, is then
a small prism that is empty or has one paint. The surface of any set of prisms is the caps and walls
at which that set ends, and since all layers share their points, those faces always meet edge to
edge. The one way to fail is for two prisms to touch along an edge or at a point alone. A dab of
paint there joins them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    Singles,
    as_pairs,
    as_points,
    components,
)
from glyphcast.core.errors import ShapeError
from glyphcast.core.material import Role
from glyphcast.geometry.arrangement import Arrangement, arranged
from glyphcast.geometry.triangulate import delaunay

EMPTY = -1

_GRID_BITS = 18  # Of float32's 24, which leaves room to move the solid without merging points.
_FINE_GRID_BITS = 23
_DAB = 3.0  # grid units
_ATTEMPTS = 12
_CORNER = math.cos(math.radians(35))  # An outline that turns by more is shaded as a corner.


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
    paints: Ints  # (layers, triangles), EMPTY where no area lies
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
        farthest = max(float(np.abs(np.concatenate(area.polygons)).max()) for area in areas)
        step = 2.0 ** (math.ceil(math.log2(farthest)) - (_FINE_GRID_BITS if fine else _GRID_BITS))
        on_grid = [area._replace(polygons=[p / step for p in area.polygons]) for area in areas]
        filament_of = np.array([EMPTY if f is None else f for f in filaments] + [EMPTY])
        for attempt in range(_ATTEMPTS):
            plan = arranged([area.polygons for area in on_grid])
            paints = np.full((len(levels) - 1, len(plan.triangles)), EMPTY)
            for area, inside in zip(on_grid, plan.inside):
                paints[area.layers.start : area.layers.stop, inside] = area.paint
            radius = _DAB * (attempt + 1)
            dabs = _dabs(plan, paints, filament_of[paints], radius) if plan.has_contacts else []
            if not dabs:
                heights, shows = np.array(levels, np.float32), np.array([*tints, False])
                return cls(plan, step, heights, paints, filament_of, shows, flat_walls)
            on_grid += dabs
        raise ShapeError("the layers touch at too many single points. Offset one a little.")

    @property
    def bounds(self) -> Floats:
        """(2, 2) The lowest and highest corner of all the areas."""
        return np.array([self.plan.points.min(0) * self.step, self.plan.points.max(0) * self.step])

    def used_paints(self) -> list[int]:
        """Return the paints that fill any prism."""
        used = np.bincount(self.paints.ravel() - EMPTY)[1:].nonzero()[0]
        return list(used[self.filaments[used] != EMPTY].tolist())

    def skin(self, paints: Sequence[int] | None = None) -> Skin:
        """Return the surface of all the prisms, or of those of some paints."""
        is_chosen = self.filaments != EMPTY
        if paints is not None:
            is_chosen = np.isin(np.arange(len(is_chosen)), paints)
        nothing = np.full_like(self.paints[:1], EMPTY)
        padded = np.concatenate((nothing, self.paints, nothing))
        sheets = []
        for layer, (below, here, above) in enumerate(zip(padded, padded[1:], padded[2:])):
            low, high = self.levels[layer : layer + 2]
            filled = is_chosen[here]
            for beyond, z, role in ((below, low, Role.BACK), (above, high, Role.FRONT)):
                is_bare = filled & ~is_chosen[beyond]
                shown = self._shown(here, beyond)
                for paint in np.bincount(shown[is_bare]).nonzero()[0].tolist():
                    sheets.append(self._cap(is_bare & (shown == paint), z, role, paint))
            sheets.append(self._walls(filled, here, low, high))
        return joined(sheets, self._bodies(is_chosen[self.paints]))

    def _shown(self, own: Ints, beyond: Ints) -> Ints:
        """Return the paints of faces between prisms of their `own` and those `beyond`."""
        return np.where(self.tints[beyond], beyond, own)

    def _cap(self, chosen: Bools, z: float, role: Role, paint: int) -> Skin:
        """Return the chosen triangles at this height, less the points that other layers gave."""
        faces = self.plan.triangles[chosen]
        edges = self.plan.boundary(chosen)
        is_used = np.zeros(len(self.plan.points), bool)
        is_used[edges] = True
        number = is_used.cumsum() - 1
        points = self.plan.points[is_used]
        faces = number[faces] if is_used[faces].all() else delaunay(points, number[edges])
        vertices = np.empty((len(points), 3), np.float32)
        vertices[:, :2], vertices[:, 2] = points * self.step, z
        normals = np.zeros_like(vertices)
        normals[:, 2] = 1 if role == Role.FRONT else -1
        faces = faces if role == Role.FRONT else faces[:, ::-1]
        roles = np.full(len(faces), role, np.uint8)
        return Skin(vertices, normals, faces, roles, np.full(len(faces), paint), 0)

    def _walls(self, filled: Bools, paints: Ints, low: float, high: float) -> Skin:
        """Return a quadrilateral for each edge round the filled triangles of one layer."""
        triangle, corner = self.plan.sides(filled)
        tails = self.plan.triangles[triangle, corner]
        heads = self.plan.triangles[triangle, (corner + 1) % 3]
        points = as_points(self.plan.points)
        outward = (points[heads] - points[tails]) * -1j
        leaving = np.zeros(len(points), np.intp)
        leaving[tails] = np.arange(len(tails))
        arriving = np.zeros(len(points), np.intp)
        arriving[heads] = np.arange(len(heads))
        ends = np.column_stack((points[tails], points[heads])) * self.step
        before, after = outward[arriving[tails]], outward[leaving[heads]]
        if self.flat_walls:
            before = after = outward
        towards = np.column_stack((_shaded(outward, before), _shaded(outward, after)))

        # A wall's four vertices are its tail and its head at the bottom, then at the top.
        vertices = np.empty((len(tails), 2, 2, 3), np.float32)
        vertices[..., :2] = as_pairs(ends).reshape(-1, 1, 2, 2)
        vertices[:, 0, :, 2], vertices[:, 1, :, 2] = low, high
        normals = np.zeros_like(vertices)
        normals[..., :2] = as_pairs(towards).reshape(-1, 1, 2, 2)
        faces = 4 * np.arange(len(tails))[:, None] + (0, 1, 3, 0, 3, 2)
        roles = np.full(2 * len(tails), Role.WALL, np.uint8)
        beyond = np.append(paints, EMPTY)[self.plan.neighbours[triangle, corner]]
        behind = self._shown(paints[triangle], beyond).repeat(2)
        return Skin(
            vertices.reshape(-1, 3), normals.reshape(-1, 3), faces.reshape(-1, 3), roles, behind, 0
        )

    def _bodies(self, filled: Bools) -> int:
        """Return how many separate solids the filled prisms make."""
        is_full = np.zeros((len(filled), self.plan.cells.max() + 1), bool)
        layer, triangle = filled.nonzero()
        is_full[layer, self.plan.cells[triangle]] = True
        numbers = np.arange(is_full.size).reshape(is_full.shape)
        one, other = self.plan.cell_links.T
        first = np.append(numbers[:, one], numbers[:-1])
        second = np.append(numbers[:, other], numbers[1:])
        is_full = is_full.ravel()
        linked = is_full[first] & is_full[second]
        roots = components(len(is_full), first[linked], second[linked])
        return int((is_full & (roots == numbers.ravel())).sum())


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
    firsts = np.cumsum([0, *(len(sheet.vertices) for sheet in sheets)])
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
    points = as_points(plan.points)
    used = np.bincount(filaments.ravel() - EMPTY)[1:].nonzero()[0].tolist()
    solids = [filaments != EMPTY, *(filaments == filament for filament in used if len(used) > 1)]
    spots: dict[tuple[int, int, int], int] = {}
    for filled in solids:
        for layer in filled.any(1).nonzero()[0].tolist():
            triangle, corner = plan.sides(filled[layer])
            tails = plan.triangles[triangle, corner]
            heads = plan.triangles[triangle, (corner + 1) % 3]
            # An upright edge: the outline passes through one point twice.
            is_pinch = np.bincount(tails)[tails] > 1
            # A level edge: the layer below is filled on just the other side of this wall.
            is_hinge = np.zeros(len(tails), bool)
            if layer:
                below = np.append(filled[layer - 1], False)
                is_hinge = below[plan.neighbours[triangle, corner]] & ~below[triangle]
                # A point: the two layers both reach it, but overlap nowhere round it.
                in_both = plan.triangles[below[:-1] & filled[layer]]
                only_meets = np.isin(tails, plan.triangles[below[:-1]]) & ~np.isin(tails, in_both)
                is_pinch |= only_meets
            for nth in (is_pinch | is_hinge).nonzero()[0].tolist():
                end = heads[nth] if is_hinge[nth] else tails[nth]
                spots.setdefault((layer, tails[nth], end), paints[layer, triangle[nth]])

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
