"""Outlines as quadratic curves sorted into bands, for the shader that computes their coverage.

An item begins with a texel for each band: where its curves begin, and how many they are. The
horizontal bands come first; the curves of the vertical ones have x and y exchanged. A curve is two
texels: its start and control, then its end and the farthest that it reaches along the band.
"""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints, Points, Singles, as_pairs, ranges, rows_of, starts_of
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.place import Silhouette
from glyphcast.font.curves import read_curves
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, Curves
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.glyph_cache import Item, ItemKind
from glyphcast.text.style import Style

BANDS = 8
_ERROR = 1 / 2**16  # ems by which quadratics may miss a cubic


def curve_items(shapes: list[Silhouette], style: Style) -> list[Item]:
    """A glyph keeps its font's curves. What was offset or painted has only polygons."""
    own = [nth for nth, shape in enumerate(shapes) if shape.glyph_id is not None]
    rest = [nth for nth, shape in enumerate(shapes) if shape.glyph_id is None]
    ids = [shapes[nth].glyph_id or 0 for nth in own]
    curves, owners = _quadratics(read_curves(style.font.shaper, ids))
    scale, shear = style.pose
    curves, owners = (curves + shear * curves.imag) * scale, np.array(own, np.intp)[owners]
    if rest:
        rings = regularized(outlines([shapes[nth] for nth in rest]))
        start, end = rings.points / GRID, rings.points[rings.next] / GRID
        curves = np.vstack((curves, np.column_stack((start, (start + end) / 2, end))))
        owners = np.append(owners, np.array(rest)[rings.point_owners])
    return _banded(as_pairs(curves).astype(np.float32).reshape(-1, 3, 2), owners, len(shapes))


def _quadratics(curves: Curves) -> tuple[Points, Ints]:
    """(n, 3) Start, control and end; and the shape of each."""
    drawn = (curves.verbs != MOVE).nonzero()[0]
    verbs, start = curves.verbs[drawn], curves.points[drawn - 1, 2]
    first, second, end = curves.points[drawn].T
    third = (end - start + 3 * (first - second)) * (verbs == CUBIC)
    counts = np.ceil(np.cbrt(np.abs(third) * (3**0.5 / 36 / _ERROR))).clip(1).astype(np.intp)
    of, nth = rows_of(counts), ranges(0, counts)

    def at(step: Any) -> Points:
        t = step / counts[of]
        u = 1 - t
        inner = 3 * t * u * (u * first[of] + t * second[of])
        point: Points = u**3 * start[of] + inner + t**3 * end[of]
        return point

    a, c = at(nth), at(nth + 1)
    control = np.where(verbs[of] == CUBIC, 2 * at(nth + 0.5) - (a + c) / 2, first[of])
    control = np.where(verbs[of] == LINE, (a + c) / 2, control)
    return np.column_stack((a, control, c)), curves.owners[drawn][of]


def _banded(curves: Singles, owners: Ints, count: int) -> list[Item]:
    low, high = curves.min(1), curves.max(1)
    boxes = np.full((2, count, 2), np.inf)
    np.minimum.at(boxes[0], owners, low)
    np.minimum.at(boxes[1], owners, -high)
    boxes = np.where(np.isfinite(boxes), boxes, 0) * [[[1]], [[-1]]]
    per_band = BANDS / np.maximum(boxes[1] - boxes[0], 1e-9)[owners]
    first, last = (
        ((edge - boxes[0, owners]) * per_band + slack).clip(0, BANDS - 1).astype(np.intp)
        for edge, slack in ((low, -1e-3), (high, 1e-3))
    )
    spans = (last - first + 1) * (high > low)  # what lies along a ray never crosses it
    bands, texels = [], []
    for across in (1, 0):
        of = rows_of(spans[:, across])
        band = ranges(first[:, across], spans[:, across]) + BANDS * (1 - across)
        bands.append(2 * BANDS * owners[of] + band)
        reach = high[of, 1 - across, None]
        texels.append(np.hstack((curves[of, :, :: 2 * across - 1].reshape(-1, 6), reach, reach)))
    band, table = np.concatenate(bands), np.concatenate(texels)
    table = table[np.lexsort((-table[:, 6], band))]
    sizes = np.bincount(band, minlength=2 * BANDS * count).reshape(count, -1)
    heads = np.zeros((count, 2 * BANDS, 4), np.float32)
    heads[..., 0], heads[..., 1] = 2 * (BANDS + sizes.cumsum(1) - sizes), sizes
    bodies = np.split(table.reshape(-1, 4), 2 * starts_of(sizes.sum(1))[1:])
    return [
        Item(ItemKind.CURVES, box, texels=np.vstack((head, body)))
        for box, head, body in zip(np.hstack(tuple(boxes)).tolist(), heads, bodies)
    ]
