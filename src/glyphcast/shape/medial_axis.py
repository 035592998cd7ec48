"""The medial axis of one piece of ink, without the twigs that its corners and serifs give.

The outline is cut into short edges and triangulated. The centres of the triangles' circumcircles,
joined where triangles meet, are the Voronoi diagram inside the ink. That graph is burnt from its
tips inward, which tells each node how far the ink reaches behind it. It is then grown back from
what burnt last, into those twigs only that reach well past the width of the stroke.
"""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np
import pythoncdt as cdt
import shapely
from numpy.typing import NDArray

from glyphcast.geometry.triangulate import library_edges

Points = NDArray[np.complex128]

# How far a twig reaches, in radii of the ink at its root. A right-angled corner reaches 1.41.
_FACET = 1.06  # Less than this is a facet of a curve.
_OBTUSE = 1.2
_CORNER = 1.3
_END = 1.55  # What reaches less than this from a node is the end of its stroke.
_STANDS_OUT = 1.25
_STROKE = 1.7
_SERIF = 3.8  # This one is in radii of the letter's stems, if those are wider.
_SERIF_WIDTH = 0.9  # A serif's mean width is under this many radii. A stroke's is nearly 2.
_BLUNT = 0.63  # of the stems' radius: a twig that ends thicker than this is no serif


@dataclass
class Branch:
    """A run of the axis between two nodes, each of which is a tip, a corner or a junction."""

    nodes: list[int]
    is_serif: bool  # is it a twig so short and thin that it may be a serif?


class MedialAxis:
    """The axis of a polygon whose outline is sampled every `spacing`. A dot has no branches."""

    def __init__(self, ink: shapely.Polygon, spacing: float) -> None:
        corners, neighbours = _triangulated(ink, spacing)
        self.points, self.radii, areas = _circles(corners, ink)
        self._point: list[complex] = self.points.tolist()
        self._radius: list[float] = self.radii.tolist()
        self._links: list[list[int]] = neighbours.tolist()  # Some lead out of the ink.
        self._degrees: list[int] = (neighbours < len(corners)).sum(axis=1).tolist()
        self._reach = self._radius.copy()  # from a node's parent to the farthest ink behind it
        self._area: list[float] = areas.tolist()  # of the ink behind a node
        self._children: list[list[int]] = [[] for _ in self._links]
        self._kept: dict[int, list[int]] = {}
        self._corners: set[int] = set()
        self._serifs: set[int] = set()
        self.branches: list[Branch] = []
        if len(corners):
            self._stem = float(np.quantile(self.radii, 0.85))
            self._grow(self._burn())
            self.branches = self._branches()

    @property
    def is_plain_loop(self) -> bool:
        """Whether the axis is one closed line, with no corner and no junction."""
        return not self._corners and all(len(links) == 2 for links in self._kept.values())

    def _burn(self) -> set[int]:
        """Give each node its children, reach and area. Return the loops, or a tree's middle."""
        points, reaches, areas, children = self._point, self._reach, self._area, self._children
        unburnt, degrees = set(range(len(points))), self._degrees
        fronts = [(reaches[node], node) for node, degree in enumerate(degrees) if degree == 1]
        heapq.heapify(fronts)
        while fronts:
            reach, node = heapq.heappop(fronts)
            if not degrees[node]:
                continue
            unburnt.remove(node)
            (parent,) = unburnt.intersection(self._links[node])
            reaches[node] = reach + abs(points[node] - points[parent])
            areas[parent] += areas[node]
            children[parent].append(node)
            degrees[parent] -= 1
            if degrees[parent] == 1:
                reaches[parent] = max(map(reaches.__getitem__, children[parent]))
                heapq.heappush(fronts, (reaches[parent], parent))
        return unburnt

    def _grow(self, core: set[int]) -> None:
        """Keep the core, and the twigs from it that are strokes."""
        self._kept = {node: [n for n in self._links[node] if n in core] for node in sorted(core)}
        waiting: list[tuple[int, int | None]] = [(node, None) for node in self._kept]
        while waiting:
            node, last_fork = waiting.pop()
            radius = self._radius[node]
            twigs, strokes = [], []
            for twig in self._children[node]:
                if self._reach[twig] > _FACET * radius:
                    twigs.append(twig)
                if self._reach[twig] > _STROKE * radius:
                    strokes.append(twig)
            if len(twigs) > 1 or node in core:
                serifs = [twig for twig in strokes if self._is_serif(twig, radius)]
                if strokes or self._kept[node]:  # A dot has neither.
                    doubtful = [twig for twig in twigs if twig in serifs or twig not in strokes]
                    blunt = [twig for twig in doubtful if self._is_blunt(twig, node)]
                    serifs = [twig for twig in serifs if twig not in blunt]
                    strokes += [twig for twig in blunt if twig not in strokes]
                # The bar of a t looks like two serifs, but it lies beside another fork.
                is_crossing = (
                    last_fork is not None
                    and abs(self._point[node] - self._point[last_fork]) < radius
                )
                if serifs == strokes and node not in core and not is_crossing:
                    continue
                self._serifs.update(serifs)
            for twig in twigs:
                if twig not in strokes and self._reach[twig] > _CORNER * radius:
                    self._corners.add(node)
            if len(strokes) + len(self._kept[node]) > 2:
                last_fork = node
            for twig in strokes:
                self._kept[node].append(twig)
                self._kept[twig] = [node]
                waiting.append((twig, last_fork))

    def _is_blunt(self, twig: int, root: int) -> bool:
        """Return whether a twig is nearly as thick as a stem to its end, and stands out.

        The arm of a very bold r, or the bar of its t, is as short as a corner or a serif.
        """
        end = twig
        while self._children[end] and self._reach[end] > _END * self._radius[end]:
            *others, farthest = sorted(self._children[end], key=self._reach.__getitem__)
            if others and self._reach[others[-1]] > _OBTUSE * self._radius[end]:
                break  # The stroke is cut off here, and forks into its two corners.
            end = farthest
        extent = abs(self._point[end] - self._point[root]) + self._radius[end]
        is_thick = self._radius[end] > _BLUNT * self._stem
        return is_thick and extent > _STANDS_OUT * self._radius[root]

    def _is_serif(self, twig: int, root_radius: float) -> bool:
        radius = max(root_radius, self._stem)
        reach = self._reach[twig]
        is_thin = self._area[twig] < _SERIF_WIDTH * radius * reach
        return bool(is_thin and reach < _SERIF * radius)

    def _branches(self) -> list[Branch]:
        """Return the kept graph, cut at its tips, corners and junctions."""
        kept = self._kept
        stops = {node for node in kept if len(kept[node]) != 2} | self._corners
        stops = stops or {min(kept)}  # A plain loop is cut anywhere.
        branches = []
        walked = set()
        for start in sorted(stops):
            for second in kept[start]:
                if (start, second) in walked:
                    continue
                nodes = [start, second]
                while nodes[-1] not in stops:
                    one, other = kept[nodes[-1]]
                    nodes.append(other if one == nodes[-2] else one)
                walked.add((nodes[-1], nodes[-2]))
                has_tip = len(kept[start]) == 1 or len(kept[nodes[-1]]) == 1
                is_serif = has_tip and not self._serifs.isdisjoint((second, nodes[-2]))
                branches.append(Branch(nodes, is_serif))
        return branches


def as_points(coordinates: NDArray[np.float64]) -> Points:
    """Return (n, 2) coordinates as complex numbers."""
    return coordinates[:, 0] + 1j * coordinates[:, 1]


def _triangulated(ink: shapely.Polygon, spacing: float) -> tuple[Points, NDArray[np.uint32]]:
    """Return the (n, 3) corners and neighbours of the Delaunay triangles inside the ink."""
    rings = shapely.get_rings(shapely.segmentize(ink, spacing))
    coordinates, ring_of = shapely.get_coordinates(rings, return_index=True)
    points, numbers = np.unique(as_points(coordinates), return_inverse=True)
    edges = np.column_stack((numbers[:-1], numbers[1:]))
    edges = edges[(ring_of[:-1] == ring_of[1:]) & (edges[:, 0] != edges[:, 1])]
    triangulation: Any = cdt.Triangulation(
        cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.TRY_RESOLVE, 0.0
    )
    triangulation.insert_vertices(np.column_stack((points.real, points.imag)))
    triangulation.insert_edges(library_edges(edges))
    triangulation.erase_outer_triangles_and_holes()
    vertices, triangles = triangulation.vertices_array(), triangulation.triangles_array()
    corners = (vertices["x"] + 1j * vertices["y"])[triangles["vertices"]]
    return corners, triangles["neighbors"].copy()


def _circles(
    corners: Points, ink: shapely.Polygon
) -> tuple[Points, NDArray[np.float64], NDArray[np.float64]]:
    """Return the centre and the radius of each triangle's circumcircle, and the triangle's area."""
    first = corners[:, 0]
    u, v = corners[:, 1] - first, corners[:, 2] - first
    areas = (u.conj() * v).imag / 2
    with np.errstate(all="ignore"):
        centres = first + 1j * (u * np.abs(v) ** 2 - v * np.abs(u) ** 2) / (4 * areas)
        # In a hairline or a sharp corner, the centre may fall outside.
        is_inside = shapely.contains_xy(ink, centres.real, centres.imag)
    centres = np.where(is_inside, centres, corners.mean(axis=1))
    return centres, np.abs(corners - centres[:, None]).min(axis=1), np.abs(areas)
