"""A shape as the marks of a flat file: fills, centre lines, or cuts that allow for the kerf."""

from collections.abc import Sequence

import numpy as np
import shapely

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, as_points, rows_of
from glyphcast.geometry.beziers import line
from glyphcast.io.sheet import Fill, Lines, Mark, Operation, Paths, SheetLayer
from glyphcast.shape import lineage, roundness
from glyphcast.shape.contours import paths_of, smoothed
from glyphcast.shape.fitting import fitted
from glyphcast.shape.shape import Shape

# In ems: how far an arc may lie from its curve, and a curve from the points of a centre line.
_ARC_TOLERANCE = 0.0004
_CENTERLINE_TOLERANCE = 0.002


def fills(shape: Shape, colored: bool) -> list[Mark]:
    """Return a fill for each of the shape's colours, or else one for its silhouette."""
    if not colored:
        return [Fill(_outlines(shape))]
    return [Fill(_outlines(part), part.colors[0]) for part in _by_color(shape)]


def centerlines(shape: Shape, colored: bool) -> list[Mark]:
    """Return smooth lines along the strokes: of each colour, or else of the silhouette."""
    marks: list[Mark] = []
    for part in _by_color(shape) if colored else [shape]:
        strokes = part.centerlines()
        paths = [_segments(stroke) for stroke in strokes]
        if strokes:
            sizes = np.array([len(stroke) for stroke in strokes])
            points = as_points(np.concatenate(strokes))
            cubics, counts = fitted(points, sizes, _CENTERLINE_TOLERANCE * shape.em)
            curves = np.split(cubics, counts.cumsum()[:-1])
            paths = [curve if len(curve) else dot for curve, dot in zip(curves, paths)]
            marks.append(Lines(Paths.of(paths, False, _arc_tolerance(shape)), part.colors[0]))
    return marks


def edges(shape: Shape) -> list[Mark]:
    """Return lines along the shape's outline."""
    return [Lines(_outlines(shape))]


def polylines(lines: Sequence[Floats]) -> list[Mark]:
    """Return open lines as they are given."""
    return [Lines(Paths.of([_segments(points) for points in lines], False, roundness.TOLERANCE))]


def cuts(name: str, shape: Shape) -> list[SheetLayer]:
    """Return the shape's inner cuts, the innermost first, and then those that free its pieces."""
    paths, depths = _outlines(shape), _depths(shape)
    order = np.argsort(-depths, kind="stable")
    inner, outer = order[depths[order] > 0], order[depths[order] == 0]
    layers = [(f"{name}-inner", inner, Operation.CUT_INNER), (name, outer, Operation.CUT)]
    return [
        SheetLayer(n, [Lines(paths.only(rings))], how) for n, rings, how in layers if len(rings)
    ]


def compensated(shape: Shape, kerf: float) -> Shape:
    """Return the outline for the middle of the beam: half a kerf into the waste on every side."""
    if not (kerf and shape):
        return shape
    # A shape's own edges may be as far from its curves as a good part of the kerf.
    fine = min(shape._tolerance / 2, shape.em / 2000)
    painting, curves = smoothed(shape._painting, shape._content.lineage, fine / 3)
    grown = roundness.offset(painting.whole.section, kerf / 2, "miter", fine / 10)
    loose = lineage.of_unknown_curves(fine) if curves else ()
    return shape._with(painting=painting.over(grown), lineage=loose)


def _by_color(shape: Shape) -> list[Shape]:
    return shape.by_color() if len(shape.colors) > 1 else [shape]


def _outlines(shape: Shape) -> Paths:
    return paths_of(shape._painting.whole, shape._content.lineage, _arc_tolerance(shape))


def _arc_tolerance(shape: Shape) -> float:
    return min(shape._tolerance, _ARC_TOLERANCE * shape.em)


def _segments(points: Floats) -> Points:
    """Return a polyline as straight cubics. A dot is a line that ends where it starts."""
    along = as_points(np.array(points.repeat(2, axis=0) if len(points) == 1 else points))
    return np.stack(line(along[:-1], along[1:]), axis=1)


def _depths(shape: Shape) -> Ints:
    """Return how many other rings lie round each ring."""
    rings = shape._painting.whole.rings
    outlines = shapely.linearrings(as_pairs(rings.points), indices=rows_of(rings.sizes))
    # Rings may touch at a corner, so each is tested at the middle of an edge.
    probes = (rings.points[rings.starts] + rings.points[rings.starts + 1]) / 2
    tree = shapely.STRtree(np.asarray(shapely.points(as_pairs(probes))))
    outer, inner = tree.query(shapely.polygons(outlines), "contains")
    return np.bincount(inner[inner != outer], minlength=len(probes))
