"""The lines along the middle of a shape's strokes, in the order in which a pen should draw them."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import shapely

from glyphcast.core.arrays import Floats
from glyphcast.shape.medial_axis import MedialAxis, Points, as_points
from glyphcast.shape.pen_strokes import pen_strokes

_SAMPLES_A_WIDTH = 8  # points of the outline, along a length of one stroke's width
_MOST_SAMPLES = 100  # for each of the outline's own points, which bounds the work on a hairline
_TOLERANCE = 0.01  # of a stroke's width
_DOT = (
    1.8  # A dot reaches so many radii of its largest disc from its middle. A square reaches 1.41.
)
_LOOK_AHEAD = 16  # strokes among which the pen chooses its next


def centerlines(polygons: Sequence[Floats], em: float) -> list[Floats]:
    """Return an (n, 2) array for each stroke. A dot is one point, and a loop ends where it began.

    The rings run anticlockwise, and holes clockwise. `em` is the height of a row of writing.
    """
    strokes = _in_drawing_order(strokes_of(ink_pieces(polygons), em), em)
    return [np.column_stack((line.real, line.imag)) for line in strokes]


def strokes_of(pieces: Sequence[shapely.Polygon], em: float) -> list[Points]:
    """Return the strokes of some pieces of ink as complex points, in no particular order."""
    strokes = []
    known: dict[bytes, list[Points]] = {}  # A letter that comes again is worked out once.
    for ink in pieces:
        coordinates = shapely.get_coordinates(ink)
        origin = coordinates.min(axis=0)
        key = np.rint((coordinates - origin) * (1e5 / em)).tobytes()
        if key not in known:
            known[key] = [stroke - complex(*origin) for stroke in _strokes(ink)]
        strokes += [stroke + complex(*origin) for stroke in known[key]]
    return strokes


def ink_pieces(rings: Sequence[Floats]) -> list[shapely.Polygon]:
    """Return each connected piece of ink, with its holes."""
    outlines = [shapely.LinearRing(ring) for ring in rings]
    shells = [shapely.Polygon(ring) for ring in outlines if ring.is_ccw]
    holes: list[list[shapely.LinearRing]] = [[] for _ in shells]
    tree = shapely.STRtree(shells)
    for ring in outlines:
        if not ring.is_ccw:
            hole = shapely.Polygon(ring)
            around = tree.query(hole.point_on_surface(), "within").tolist()
            larger = [(shells[n].area, n) for n in around if shells[n].area > hole.area]
            if larger:
                holes[min(larger)[1]].append(ring)
    return [shapely.Polygon(shell.exterior, own) for shell, own in zip(shells, holes)]


def _strokes(ink: shapely.Polygon) -> list[Points]:
    """Return the strokes of one piece of ink."""
    shapely.prepare(ink)
    width = 2 * ink.area / ink.length
    most_samples = _MOST_SAMPLES * int(shapely.get_num_coordinates(ink))
    spacing = max(width / _SAMPLES_A_WIDTH, ink.length / most_samples)
    axis = MedialAxis(ink, spacing)
    extent = np.abs(
        as_points(shapely.get_coordinates(ink)) - complex(*ink.centroid.coords[0])
    ).max()
    is_dot = extent < _DOT * axis.radii.max(initial=0)
    strokes = [] if is_dot else pen_strokes(axis, ink)
    if not strokes:
        dot = ink.centroid if ink.contains(ink.centroid) else ink.point_on_surface()
        return [as_points(shapely.get_coordinates(dot))]
    lines = [shapely.LineString(np.column_stack((stroke.real, stroke.imag))) for stroke in strokes]
    simple = shapely.simplify(lines, _TOLERANCE * width, preserve_topology=False)
    return [as_points(shapely.get_coordinates(line)) for line in simple]


def _in_drawing_order(strokes: list[Points], em: float) -> list[Points]:
    """Return the strokes, ordered and turned so that the pen travels little between them.

    The pen sweeps the rows to and fro, and takes the nearest of the next few strokes. A stroke
    counts as farther the more it lies ahead of the first that waits, so none is left behind.
    """
    ordered: list[Points] = []
    for number, row in enumerate(_rows(strokes, em)):
        sign = -1 if number % 2 else 1
        places = [float((sign * stroke.real).min()) for stroke in row]
        coming = iter(np.argsort(places, kind="stable").tolist())
        waiting = list(islice(coming, _LOOK_AHEAD))
        while waiting:
            pen = ordered[-1][-1] if ordered else row[waiting[0]][0]
            costs = [_travel(pen, row[nth]) + 0.7 * places[nth] for nth in waiting]
            chosen = waiting.pop(costs.index(min(costs)))
            ordered.append(_starting_near(pen, row[chosen]))
            waiting += islice(coming, 1)
    return ordered


def _rows(strokes: list[Points], em: float) -> list[list[Points]]:
    """Return the strokes in rows about an em high, from the top down."""
    rows: list[list[Points]] = []
    floor = np.inf
    tops = [float(stroke.imag.max()) for stroke in strokes]
    for top, stroke in sorted(zip(tops, strokes), key=lambda pair: -pair[0]):
        if top < floor:
            rows.append([])
            floor = top - em
        rows[-1].append(stroke)
    return rows


def _travel(pen: complex, stroke: Points) -> float:
    """Return the distance from the pen to the nearer end of a stroke."""
    return float(min(abs(stroke[0] - pen), abs(stroke[-1] - pen)))


def _starting_near(pen: complex, stroke: Points) -> Points:
    """Return the stroke from its nearer end, or a loop from its nearest point."""
    if stroke[0] == stroke[-1]:
        nearest = int(np.abs(stroke - pen).argmin())
        return np.concatenate((stroke[nearest:-1], stroke[: nearest + 1]))
    return stroke if abs(stroke[0] - pen) <= abs(stroke[-1] - pen) else stroke[::-1]
