"""Reading areas that other libraries made: rings of points, GeoJSON and matplotlib paths."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, as_points
from glyphcast.core.errors import ShapeError
from glyphcast.core.kinds import LENGTH
from glyphcast.geometry.region import section, union
from glyphcast.shape import lineage
from glyphcast.shape.beziers import Contour, flattened, line
from glyphcast.shape.lineage import Lineage

_MOVE, _LINE, _QUADRATIC, _CUBIC = 1, 2, 3, 4  # matplotlib's codes


def read(source: Any) -> tuple[CrossSection, Lineage]:
    """Return the area that `Shape(source)` stands for, and the curves that it has."""
    if isinstance(source, str | bytes) or hasattr(source, "__fspath__"):
        raise ShapeError(
            f"Shape takes points, not {repr(source)[:60]}. "
            "Use Shape.load for a file, or outline for text."
        )
    try:
        if hasattr(source, "__geo_interface__"):
            return union(list(_geo_areas(source.__geo_interface__))), ()
        if isinstance(source, Mapping):
            return union(list(_geo_areas(source))), ()
        if hasattr(source, "vertices") and hasattr(source, "codes"):
            polygons, cubics, sag = flattened(_path_contours(source))
            return section(polygons), lineage.of_cubics(cubics, sag)
        return section(_rings(source)), ()
    except (TypeError, ValueError, LookupError, OverflowError):
        raise ShapeError(
            f"cannot make a shape from {repr(source)[:60]}. Give rings of (x, y) points, "
            "an object with __geo_interface__, or a matplotlib Path."
        ) from None


def checked_points(points: Any) -> Floats:
    """Return points as an (n, 2) array. ShapeError is raised for a number that is out of range."""
    array = np.array(points, float)
    if not array.size:
        return np.empty((0, 2))
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError
    wrong = ~(np.abs(array) <= LENGTH.high).all(axis=1)
    if wrong.any():
        x, y = array[wrong][0]
        raise ShapeError(
            f"a shape has the point ({x:g}, {y:g}). "
            f"Give numbers from {-LENGTH.high:g} to {LENGTH.high:g}."
        )
    return array


def _rings(source: Any) -> list[Floats]:
    """Return the rings of a list of rings, or of one ring that is given bare."""
    items = list(source)
    is_one_ring = bool(items) and len(items[0]) == 2 and np.ndim(items[0]) == 1
    return [checked_points(ring) for ring in ([items] if is_one_ring else items)]


def _geo_areas(geometry: Mapping[str, Any]) -> Iterator[CrossSection]:
    """Yield each polygon of a GeoJSON object. Its holes are holes whichever way they run."""
    kind = geometry["type"]
    if kind == "Feature":
        if geometry["geometry"]:
            yield from _geo_areas(geometry["geometry"])
    elif kind in ("FeatureCollection", "GeometryCollection"):
        for member in geometry["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _geo_areas(member)
    elif kind in ("Polygon", "MultiPolygon"):
        coordinates = geometry["coordinates"]
        for polygon in filter(len, [coordinates] if kind == "Polygon" else coordinates):
            flat = [checked_points([point[:2] for point in ring]) for ring in polygon]
            outer, *holes = [section([ring]) for ring in flat]
            yield outer - union(holes) if holes else outer
    else:
        raise ShapeError(f"a {kind} has no area to fill. Give polygons: buffer it first.")


def _path_contours(path: Any) -> list[Contour]:
    """Return the closed contours of a matplotlib Path."""
    vertices = np.asarray(path.vertices, float)
    codes = np.full(len(vertices), _LINE) if path.codes is None else np.asarray(path.codes)
    drawn = (codes >= _MOVE) & (codes <= _CUBIC)  # The point of any other code means nothing.
    points = as_points(checked_points(vertices[drawn])).tolist()
    verbs = codes[drawn].tolist()

    contours: list[list[list[complex]]] = []
    at = 0
    while at < len(points):
        if at == 0 or verbs[at] == _MOVE:
            contours.append([])
        elif verbs[at] == _LINE:
            contours[-1].append(line(points[at - 1], points[at]))
        elif verbs[at] == _QUADRATIC:
            start, control, end = points[at - 1 : at + 2]
            contours[-1].append([start, (start + 2 * control) / 3, (end + 2 * control) / 3, end])
            at += 1
        else:
            contours[-1].append(points[at - 1 : at + 3])
            at += 2
        at += 1
    return [
        np.array([*cubics, line(cubics[-1][3], cubics[0][0])], complex)
        for cubics in contours
        if cubics
    ]
