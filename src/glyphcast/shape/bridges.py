"""Joining separate pieces into one, with the shortest set of bridges."""

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats, as_points, cross
from glyphcast.geometry.region import section, union
from glyphcast.shape.area import Area
from glyphcast.shape.roundness import sides

_TOUCH = 0.0025  # of a bridge's width. Pieces that hang by less than this only touch.


def joined(area: CrossSection, width: float, neck: float = 0) -> CrossSection:
    """Return the area in one piece. A part that hangs by less than `neck` gets a bridge too."""
    area = _bridged(area, width, max(neck, _TOUCH * width) / 2)
    # Erosion wipes out the pieces that are thinner than the neck, so those may still be loose.
    for erosion in (_TOUCH * width / 2, 0) if neck else (0,):
        if len(area.decompose()) > 1:
            area = _bridged(area, width, erosion)
    return area


def _bridged(area: CrossSection, width: float, erosion: float) -> CrossSection:
    """Return the area with bridges between the pieces that it falls into when it is eroded."""
    eroded = area.offset(-erosion, JoinType.Miter) if erosion else area
    pieces = Area(eroded).pieces()
    if len(pieces) < 2:
        return area
    lines = _spanning_lines(np.array([piece.as_shapely() for piece in pieces]))
    return union([area, *(_capsule(line, width) for line in lines)])


def _spanning_lines(pieces: NDArray[np.object_]) -> list[shapely.Geometry]:
    """Return the lines of a minimum spanning tree, by Kruskal's method on ever farther pairs."""
    tree = shapely.STRtree(pieces)
    boxes = shapely.bounds(pieces)
    parent = list(range(len(pieces)))
    lines: list[shapely.Geometry] = []

    def root(piece: int) -> int:
        while parent[piece] != piece:
            parent[piece] = parent[parent[piece]]
            piece = parent[piece]
        return piece

    reach = float(np.sqrt(np.median(shapely.area(pieces)))) / 2 or 1.0
    while len(lines) < len(pieces) - 1:
        surroundings = boxes + reach * np.array([-1, -1, 1, 1])
        first, second = tree.query(shapely.box(*surroundings.T))
        roots = np.array([root(piece) for piece in range(len(pieces))])
        apart = (first < second) & (roots[first] != roots[second])
        first, second = first[apart], second[apart]
        gaps = shapely.distance(pieces[first], pieces[second])
        within_reach = gaps.argsort(kind="stable")[: (gaps <= reach).sum()]
        for one, other in zip(first[within_reach], second[within_reach]):
            if root(one) != root(other):
                parent[root(one)] = root(other)
                lines.append(shapely.shortest_line(pieces[one], pieces[other]))
        reach *= 2
    return lines


def _capsule(line: shapely.Geometry, width: float) -> CrossSection:
    """Return a bridge along the line. It reaches into both pieces, to meet them at full width."""
    start, end = as_points(shapely.get_coordinates(line))
    ahead = np.exp(1j * np.angle(end - start)) * width / 4
    disc = CrossSection.circle(width / 2, sides(width / 2))
    ends = [disc.translate((point.real, point.imag)) for point in (start - ahead, end + ahead)]
    return CrossSection.batch_hull(ends)


_TOLERANCE = 0.01


def disc(radius: float, at: tuple[float, float] = (0, 0)) -> CrossSection:
    return CrossSection.circle(radius, sides(radius)).translate(at)


def offset(area: CrossSection, by: float) -> CrossSection:
    """With round corners."""
    return area.offset(by, JoinType.Round, quality=sides(by)).simplify(_TOLERANCE / 3)


def without_holes(area: CrossSection) -> CrossSection:
    return section([ring for ring in area.to_polygons() if _area(ring) > 0])


def islands(area: CrossSection) -> list[shapely.Polygon]:
    """Its separate pieces, largest first."""
    found = []
    for piece in area.decompose():
        if rings := sorted(piece.to_polygons(), key=_area, reverse=True):
            found.append(shapely.Polygon(rings[0], rings[1:]))
    return sorted(found, key=lambda polygon: -polygon.area)


def stencilled(plate: CrossSection, letters: CrossSection, width: float, em: float) -> CrossSection:
    """The plate with the letters cut out. Each counter is held above and below, where it can be."""
    cut = plate - letters
    pieces = islands(cut)
    tree, bars = shapely.STRtree(pieces), []
    for nth, counter in enumerate(pieces[1:], 1):
        start = (
            counter.centroid if counter.contains(counter.centroid) else counter.point_on_surface()
        )
        for way in (1, -1):
            ray = shapely.LineString([(start.x, start.y), (start.x, start.y + way * 2 * em)])
            others = [pieces[other] for other in tree.query(ray, "intersects") if other != nth]
            if not others:
                continue
            reach = shapely.distance(start, shapely.intersection(others, ray)).min()
            if reach - ray.intersection(counter).length < 0.3 * em:
                low, high = sorted((start.y, start.y + way * (reach + width / 2)))
                bars.append(
                    CrossSection.square((width, high - low)).translate((start.x - width / 2, low))
                )
    return joined(union([cut, *bars]), width, width / 3) ^ plate


def _area(ring: Floats) -> float:
    points = as_points(ring)
    return float(cross(points, np.roll(points, -1)).sum() / 2)
