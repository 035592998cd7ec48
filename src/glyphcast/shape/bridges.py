"""Joining separate pieces into one, with the shortest set of bridges."""

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType
from numpy.typing import NDArray

from glyphcast.core.arrays import as_points
from glyphcast.geometry.region import union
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
    shapely.prepare(pieces)  # Their nearest points are then found through an index.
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
        shortest = shapely.shortest_line(pieces[first], pieces[second])
        gaps = shapely.length(shortest)
        for nth in gaps.argsort(kind="stable")[: (gaps <= reach).sum()]:
            one, other = root(first[nth]), root(second[nth])
            if one != other:
                parent[one] = other
                lines.append(shortest[nth])
        reach *= 2
    return lines


def _capsule(line: shapely.Geometry, width: float) -> CrossSection:
    """Return a bridge along the line. It reaches into both pieces, to meet them at full width."""
    start, end = as_points(shapely.get_coordinates(line))
    ahead = np.exp(1j * np.angle(end - start)) * width / 4
    disc = CrossSection.circle(width / 2, sides(width / 2))
    ends = [disc.translate((point.real, point.imag)) for point in (start - ahead, end + ahead)]
    return CrossSection.batch_hull(ends)
