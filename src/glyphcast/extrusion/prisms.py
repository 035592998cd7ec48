"""Layers of filled areas as one solid, and as a solid for each colour, with no 3D boolean.

All the outlines are put into one planar arrangement. Each of its triangles, in each layer, is then
a small prism that is empty or has one paint. The surface of any set of prisms is the caps and walls
at which that set ends, and since all layers share their points, those faces always meet edge to
edge. The one way to fail is for two prisms to touch along an edge alone. A dab of paint over that
edge joins them.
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
from glyphcast.geometry.arrangement import Arrangement, arranged
from glyphcast.geometry.triangulate import delaunay
from glyphcast.io.surface import Role

EMPTY = -1

_GRID_BITS = 18  # Of float32's 24, which leaves room to move the solid without merging points.
_DAB = 3.0  # grid units
_ATTEMPTS = 12
_CORNER = math.cos(math.radians(35))  # An outline that turns by more is shaded as a corner.


class Area(NamedTuple):
    """What is filled with one paint in one layer. Later areas cover earlier ones."""

    layer: int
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


@dataclass(frozen=True, eq=False, repr=False)
class Prisms:
    plan: Arrangement
    step: float  # the length of a grid unit
    levels: Singles  # (layers + 1,), the z between layers
    paints: Ints  # (layers, triangles)

    @classmethod
    def of(cls, areas: Sequence[Area], levels: Sequence[float]) -> "Prisms":
        """Return the prisms of areas, of which layer `i` lies from `levels[i]` to the next."""
        farthest = max(float(np.abs(np.concatenate(area.polygons)).max()) for area in areas)
        step = 2.0 ** (math.ceil(math.log2(farthest)) - _GRID_BITS)
        on_grid = [area._replace(polygons=[p / step for p in area.polygons]) for area in areas]
        for attempt in range(_ATTEMPTS):
            plan = arranged([area.polygons for area in on_grid])
            paints = np.full((len(levels) - 1, len(plan.triangles)), EMPTY)
            for area, inside in zip(on_grid, plan.inside):
                paints[area.layer, inside] = area.paint
            dabs = _dabs(plan, paints, _DAB * (attempt + 1))
            if not dabs:
                return cls(plan, step, np.array(levels, np.float32), paints)
            on_grid += dabs
        raise ShapeError("the layers touch at too many single points. Offset one a little.")

    def skin(self, paint: int | None = None) -> Skin:
        """Return the surface of all the prisms, or of those of one paint."""
        filled = self.paints != EMPTY if paint is None else self.paints == paint
        nothing = np.zeros_like(filled[:1])
        padded = np.concatenate((nothing, filled, nothing))
        sheets = []
        for layer, (here, paints) in enumerate(zip(filled, self.paints)):
            low, high = self.levels[layer : layer + 2]
            for shown in np.bincount(paints[here]).nonzero()[0].tolist():
                own = paints == shown
                sheets.append(self._cap(own & ~padded[layer], low, Role.BACK, shown))
                sheets.append(self._cap(own & ~padded[layer + 2], high, Role.FRONT, shown))
            sheets.append(self._walls(here, paints, low, high))
        return _joined(sheets, self._bodies(filled))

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
        tails, heads = self.plan.boundary(filled).T
        points = as_points(self.plan.points)
        outward = (points[heads] - points[tails]) * -1j
        leaving = np.zeros(len(points), np.intp)
        leaving[tails] = np.arange(len(tails))
        arriving = np.zeros(len(points), np.intp)
        arriving[heads] = np.arange(len(heads))
        ends = np.column_stack((points[tails], points[heads])) * self.step
        towards = np.column_stack(
            (_shaded(outward, outward[arriving[tails]]), _shaded(outward, outward[leaving[heads]]))
        )

        # A wall's four vertices are its tail and its head at the bottom, then at the top.
        vertices = np.empty((len(tails), 2, 2, 3), np.float32)
        vertices[..., :2] = as_pairs(ends).reshape(-1, 1, 2, 2)
        vertices[:, 0, :, 2], vertices[:, 1, :, 2] = low, high
        normals = np.zeros_like(vertices)
        normals[..., :2] = as_pairs(towards).reshape(-1, 1, 2, 2)
        faces = 4 * np.arange(len(tails))[:, None] + (0, 1, 3, 0, 3, 2)
        roles = np.full(2 * len(tails), Role.WALL, np.uint8)
        behind = paints[self.plan.sides(filled)[0]].repeat(2)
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


def _joined(sheets: Sequence[Skin], bodies: int) -> Skin:
    firsts = np.cumsum([0, *(len(sheet.vertices) for sheet in sheets)])
    return Skin(
        np.concatenate([sheet.vertices for sheet in sheets]),
        np.concatenate([sheet.normals for sheet in sheets]),
        np.concatenate([sheet.faces + first for sheet, first in zip(sheets, firsts)]),
        np.concatenate([sheet.roles for sheet in sheets]),
        np.concatenate([sheet.paints for sheet in sheets]),
        bodies,
    )


def _dabs(plan: Arrangement, paints: Ints, radius: float) -> list[Area]:
    """Return an area over each edge along which two prisms of one solid only touch.

    The solids are the whole, and each paint by itself.
    """
    points = as_points(plan.points)
    used = np.bincount(paints.ravel() + 1)[1:].nonzero()[0].tolist()
    solids = [paints != EMPTY, *(paints == paint for paint in used if len(used) > 1)]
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
    return [Area(layer, paint, polygons) for (layer, paint), polygons in dabs.items()]
