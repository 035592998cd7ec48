"""Joining what would fall apart. Areas are manifold's cross-sections, in millimetres."""

import math

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType

from glyphcast.core.arrays import Floats, as_points, cross
from glyphcast.geometry.region import section, union

_TOLERANCE = 0.01  # of a round edge


def sides(radius: float) -> int:
    """How many a circle needs."""
    return 4 * max(math.ceil(math.pi / math.sqrt(2 * _TOLERANCE / abs(radius)) / 4), 4)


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


def joined(area: CrossSection, width: float, neck: float = 0) -> CrossSection:
    """In one piece, by the shortest set of bridges. What hangs by less than `neck` gets one too."""
    for erosion in (neck / 2, 0.005) if neck else (0.005,):
        if neck and erosion < neck / 2 and len(area.decompose()) == 1:
            break  # No piece was so small that the first erosion missed it.
        pieces = np.array(islands(area.offset(-erosion, JoinType.Miter)))
        if len(pieces) > 1:
            area = union([area, *(_capsule(line, width) for line in _spanning(pieces))])
    return area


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


def _spanning(pieces: np.typing.NDArray[np.object_]) -> list[shapely.Geometry]:
    """The lines of a minimum spanning tree, by Kruskal's method on ever farther pairs."""
    tree, root = shapely.STRtree(pieces), list(range(len(pieces)))
    lines: list[shapely.Geometry] = []

    def find(piece: int) -> int:
        while root[piece] != piece:
            root[piece] = root[root[piece]]
            piece = root[piece]
        return piece

    reach = float(np.sqrt(shapely.area(pieces).max())) / 4
    while len(lines) < len(pieces) - 1:
        a, b = tree.query(shapely.envelope(shapely.buffer(shapely.envelope(pieces), reach)))
        sets = np.array(list(map(find, range(len(pieces)))))
        a, b = (side[(a < b) & (sets[a] != sets[b])] for side in (a, b))
        gaps = shapely.distance(pieces[a], pieces[b])
        for nth in gaps.argsort(kind="stable")[: (gaps <= reach).sum()]:
            if (one := find(a[nth])) != (other := find(b[nth])):
                root[one] = other
                lines.append(shapely.shortest_line(pieces[a[nth]], pieces[b[nth]]))
        reach *= 2
    return lines


def _capsule(line: shapely.Geometry, width: float) -> CrossSection:
    """It reaches a little into either piece, so that it meets them at its full width."""
    start, end = as_points(shapely.get_coordinates(line))
    ahead = (end - start) / max(abs(end - start), 1e-12) * width / 4
    return CrossSection.batch_hull(
        [disc(width / 2, (z.real, z.imag)) for z in (start - ahead, end + ahead)]
    )


def _area(ring: Floats) -> float:
    points = as_points(ring)
    return float(cross(points, np.roll(points, -1)).sum() / 2)
