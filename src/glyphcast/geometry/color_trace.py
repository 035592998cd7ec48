"""Tracing a picture as areas of one colour each, which abut with no gap and no overlap.

Each border is traced once, for the areas on both of its sides.
"""

from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, Ints, Pixels, Singles, as_points
from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError
from glyphcast.core.picture_color import PictureColor
from glyphcast.geometry.main_colors import separated

MAX_AREAS = 10_000
_MOST_CELLS = 400_000  # that borders run through
_MOST_PIXELS = 1_500_000  # A larger picture is scaled down to this.
_SMALL = 400  # pixels a side, under which a picture is traced on a grid twice as fine
_BORDER = 4  # clear pixels that are put round it
# In pixels of the picture:
_TOLERANCE = 0.13
_SPECK = 5.0  # The area of a patch that is given to its neighbour.
_SLIVER = 0.9  # So is one whose mean width is less than this.


def traced_colors(pixels: Pixels, most: int, keep_shading: bool) -> dict[Color, CrossSection]:
    """Return the area of each main colour, the commonest first, in pixels with Y up."""
    from PIL import Image

    height, width = pixels.shape[:2]
    shrink = int(np.ceil(np.sqrt(height * width / _MOST_PIXELS)))
    reduced = np.asarray(Image.fromarray(np.ascontiguousarray(pixels)).reduce(shrink))
    padded = np.pad(reduced[::-1], ((_BORDER, _BORDER), (_BORDER, _BORDER), (0, 0)))
    if not padded[..., 3].any():
        return {}
    alpha = padded[..., 3] / np.float32(padded[..., 3].max())
    padded[..., 3] = (alpha * 255).round()

    palette, shares = separated(padded, most, keep_shading)
    zoom = 2 if max(reduced.shape[:2]) < _SMALL else 1
    fields = _fields(alpha, shares, zoom)
    borders = shapely.simplify(shapely.line_merge(_borders(fields)), _TOLERANCE * zoom)
    faces = shapely.get_parts(shapely.polygonize([shapely.node(borders)]))
    if len(faces) > MAX_AREAS:
        raise _too_intricate()
    inside = shapely.get_coordinates(shapely.point_on_surface(faces)).round().astype(np.intp)
    labels = _despeckled(faces, fields[:, inside[:, 1], inside[:, 0]].argmax(0), zoom)

    areas: dict[Color, CrossSection] = {}
    for label, rgb in enumerate(palette.round().tolist(), 1):
        whole = shapely.orient_polygons(shapely.union_all(faces[labels == label]))
        rings = [
            ((shapely.get_coordinates(ring)[:-1] + 0.5) / zoom - _BORDER) * shrink
            for ring in shapely.get_rings(shapely.get_parts(whole))
        ]
        if rings:
            color = PictureColor(rgb[0] / 255, rgb[1] / 255, rgb[2] / 255)
            areas[color] = CrossSection.non_zero(rings)
    return areas


def _too_intricate() -> LimitError:
    return LimitError(
        "the picture has too much detail to trace in colour, as a photograph would. "
        "Give fewer colours, or plain shapes on a plain background."
    )


def _fields(alpha: Singles, shares: Singles, zoom: int) -> Singles:
    """Return smooth fields, the first for what is clear. The greatest at a place owns it."""
    fields = np.concatenate((alpha[None], shares * alpha))
    for axis in (1, 2):
        fields = fields.repeat(zoom, axis)
        for _ in range(zoom):
            fields = (np.roll(fields, 1, axis) + 2 * fields + np.roll(fields, -1, axis)) / 4
    # The silhouette lies where the picture is half opaque, however many colours meet there.
    opacity = fields[0].copy()
    fields[1:] *= opacity / np.maximum(fields[1:].max(0), 1e-9)
    fields[0] = 1 - opacity
    return fields


def _borders(fields: Singles) -> Any:
    """Return the lines between the fields' territories, by marching squares with many labels."""
    labels = fields.argmax(0)
    corner = labels[:-1, :-1]
    mixed = (corner != labels[1:, :-1]) | (corner != labels[:-1, 1:]) | (corner != labels[1:, 1:])
    rows, columns = mixed.nonzero()
    if len(rows) > _MOST_CELLS:
        raise _too_intricate()
    cells = np.column_stack((columns, rows))

    # Two cells work out their common side from the same end, and so get the very same point.
    starts = cells[:, None] + np.array([(0, 0), (0, 1), (0, 0), (1, 0)])
    steps = np.array([(1, 0), (1, 0), (0, 1), (0, 1)])
    here, there = ((ends[..., 1], ends[..., 0]) for ends in (starts, starts + steps))
    own, other = labels[here], labels[there]
    lead = fields[own, *here] - fields[other, *here]
    lag = fields[other, *there] - fields[own, *there]
    along = (lead / np.maximum(lead + lag, 1e-9)).clip(0.02, 0.98)
    points: Floats = starts + along[..., None] * steps
    crossed = own != other

    counts = crossed.sum(1)
    is_plain = counts == 2
    if (~is_plain).sum() > 2 * MAX_AREAS:  # A map has about two junctions to an area.
        raise _too_intricate()
    plain = points[is_plain][crossed[is_plain]].reshape(-1, 2, 2)
    # Where more than two borders enter a cell, they meet in the middle.
    middles = (points * crossed[..., None]).sum(1) / counts[:, None]
    cell, side = (crossed & ~is_plain[:, None]).nonzero()
    spokes = np.stack((points[cell, side], middles[cell]), 1)
    segments: Any = shapely.linestrings(np.concatenate((plain, spokes)))
    return shapely.multilinestrings(segments)


def _despeckled(faces: Any, labels: Any, zoom: int) -> Any:
    """Return the faces' labels, with specks and slivers given to their longest neighbour."""
    areas = shapely.area(faces) / zoom**2
    widths = 2 * areas / (shapely.length(faces) / zoom)
    is_small = ((areas < _SPECK) | (widths < _SLIVER)) & (areas < areas.max(initial=0) / 4)
    owners, neighbours, lengths = _shared_borders(faces)
    may_join = (is_small[owners] & (areas[neighbours] > areas[owners])).nonzero()[0]
    labels = labels.copy()
    # Larger specks are settled first, and of a speck's neighbours the last one counts.
    for pair in may_join[np.lexsort((lengths[may_join], -areas[owners[may_join]]))]:
        labels[owners[pair]] = labels[neighbours[pair]]
    return labels


def _shared_borders(faces: Any) -> tuple[Ints, Ints, Floats]:
    """Return each pair of faces that abut, both ways round, and the length of their border."""
    rings, face_of_ring = shapely.get_rings(faces, return_index=True)
    coordinates, ring_of_point = shapely.get_coordinates(rings, return_index=True)
    points = as_points(coordinates)
    tails = (np.diff(ring_of_point) == 0).nonzero()[0]
    # An edge between two faces is listed by both, so sorting by middles brings the two together.
    tails = tails[np.argsort(points[tails] + points[tails + 1])]
    is_twin = np.diff(points[tails] + points[tails + 1]) == 0
    first, second = tails[:-1][is_twin], tails[1:][is_twin]
    one, other = face_of_ring[ring_of_point[first]], face_of_ring[ring_of_point[second]]
    keys = np.concatenate((one * len(faces) + other, other * len(faces) + one))
    pairs, pair_of_edge = np.unique(keys, return_inverse=True)
    lengths = np.tile(np.abs(points[first + 1] - points[first]), 2)
    totals = np.bincount(pair_of_edge, lengths).astype(np.float64)
    return pairs // len(faces), pairs % len(faces), totals
