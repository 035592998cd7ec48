"""Outlines as quadratic curves sorted into bands, for the shader that computes their coverage.

The shader casts one ray along x and one along y from each pixel, and counts the curves that they
cross. So that it need test only a few, a glyph's box is cut into bands, each with its own list.
This is the method of Eric Lengyel's "GPU-centered font rendering directly from glyph outlines".

Curves are cut so that they never turn back in x or y, and a ray crosses each at most once. A band
lists them from right to left, and the shader reads it from whichever end is nearer.

A curve is two texels: its start and control, then its end and two reaches, which tell the shader
when to stop. They are the greatest x of the curves after it, and the least x of those before it.
The horizontal bands come first; the curves of the vertical ones have x and y exchanged.

An item begins with a copy of each band's first and last curves, which the shader finds with no
look-up. In place of the reach that it does not need, each has the address of the next to read.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import (
    Floats,
    Ints,
    Points,
    Singles,
    as_pairs,
    ranges,
    rows_of,
    starts_of,
)
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.place import Silhouette
from glyphcast.font.curves import read_curves
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, Curves
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.glyph_cache import Item, ItemKind
from glyphcast.text.style import Style

BANDS = 16  # in each direction
_ERROR = 1 / 2**16  # ems by which quadratics may miss a cubic
_OVERLAP = 1e-3  # of a band. A curve that comes this close to one is listed in it too.
_X, _Y = 0, 1
_RIGHT_REACH, _LEFT_REACH = 6, 7  # columns of a curve's eight numbers
_HEADER_TEXELS = 8 * BANDS
_NOWHERE = 1e20  # ems
_NEAR_END = 1e-4  # of a curve's t. A turn that is this close to an end is flattened, and not cut.


def curve_items(shapes: list[Silhouette], style: Style) -> list[Item]:
    """Return an item for each shape.

    A glyph keeps its font's curves. A shape that was offset or painted has only polygons, whose
    edges become straight quadratics.
    """
    glyphs = [number for number, shape in enumerate(shapes) if shape.glyph_id is not None]
    polygons = [number for number, shape in enumerate(shapes) if shape.glyph_id is None]
    glyph_ids = [shape.glyph_id for shape in shapes if shape.glyph_id is not None]
    curves, glyph_of_curve = _quadratics(read_curves(style.font.shaper, glyph_ids))
    scale, shear = style.pose
    curves = (curves + shear * curves.imag) * scale
    owners = np.array(glyphs, np.intp)[glyph_of_curve]
    if polygons:
        rings = regularized(outlines([shapes[number] for number in polygons]))
        starts = rings.points / GRID
        ends = starts[rings.next]
        edges = np.column_stack((starts, (starts + ends) / 2, ends))
        curves = np.vstack((curves, edges))
        owners = np.append(owners, np.array(polygons)[rings.point_owners])
    return _banded(*_monotonic(as_pairs(curves).reshape(-1, 3, 2), owners), len(shapes))


def _monotonic(curves: Floats, owners: Ints) -> tuple[Singles, Ints]:
    """Return (n, 3, 2) quadratics cut wherever they turn back in x or y, and each part's owner."""
    for axis in (_X, _Y):
        start, control, end = curves[..., axis].T
        bend = start - 2 * control + end
        turns = np.divide(start - control, bend, out=np.zeros(len(bend)), where=bend != 0)
        is_cut = (turns > _NEAR_END) & (turns < 1 - _NEAR_END)
        t = turns[is_cut, None]
        start, control, end = curves[is_cut].transpose(1, 0, 2)
        before = start + t * (control - start)
        after = control + t * (end - control)
        turn = before + t * (after - before)
        halves = np.stack((start, before, turn), 1), np.stack((turn, after, end), 1)
        curves = np.concatenate((curves[~is_cut], *halves))
        owners = np.concatenate((owners[~is_cut], owners[is_cut], owners[is_cut]))
    ends = curves[:, ::2]
    curves[:, 1] = curves[:, 1].clip(ends.min(1), ends.max(1))
    return curves.astype(np.float32), owners


def _quadratics(curves: Curves) -> tuple[Points, Ints]:
    """Return quadratics as (n, 3) starts, controls and ends, and the shape that each belongs to.

    A cubic is cut into equal steps. One quadratic misses it by √3 / 36 of its third difference,
    and that error falls with the cube of the number of steps.
    """
    drawn = (curves.verbs != MOVE).nonzero()[0]
    verbs = curves.verbs[drawn]
    start = curves.points[drawn - 1, 2]
    first_control, second_control, end = curves.points[drawn].T
    third_difference = (end - start + 3 * (first_control - second_control)) * (verbs == CUBIC)
    times_too_far = np.abs(third_difference) * (3**0.5 / 36 / _ERROR)
    step_counts = np.ceil(np.cbrt(times_too_far)).clip(1).astype(np.intp)
    source = rows_of(step_counts)  # the curve that each quadratic is a part of
    steps = ranges(0, step_counts)

    def point_at(step: NDArray[Any]) -> Points:
        t = step / step_counts[source]
        u = 1 - t
        inner = 3 * t * u * (u * first_control[source] + t * second_control[source])
        point: Points = u**3 * start[source] + inner + t**3 * end[source]
        return point

    starts, ends = point_at(steps), point_at(steps + 1)
    chord_middles = (starts + ends) / 2
    through_middles = 2 * point_at(steps + 0.5) - chord_middles
    controls = np.where(verbs[source] == CUBIC, through_middles, first_control[source])
    controls = np.where(verbs[source] == LINE, chord_middles, controls)
    return np.column_stack((starts, controls, ends)), curves.owners[drawn][source]


def _banded(curves: Singles, owners: Ints, shape_count: int) -> list[Item]:
    """Return an item for each shape, from (n, 3, 2) curves and the shape that each belongs to."""
    lows, highs = curves.min(1), curves.max(1)
    box_lows, box_highs = _boxes(lows, highs, owners, shape_count)
    bands_to_the_em = BANDS / np.maximum(box_highs - box_lows, 1e-9)[owners]

    def band_at(points: Singles, overlap: float) -> Ints:
        places = (points - box_lows[owners]) * bands_to_the_em + overlap
        bands: Ints = places.clip(0, BANDS - 1).astype(np.intp)
        return bands

    first_bands = band_at(lows, -_OVERLAP)
    band_counts = band_at(highs, _OVERLAP) - first_bands + 1
    band_counts[highs <= lows] = 0  # A curve that lies along a ray never crosses it.

    # A curve gets an entry in every band that it touches. Bands are numbered through all shapes.
    band_lists, entry_lists = [], []
    for along, across, first_number in ((_X, _Y, 0), (_Y, _X, BANDS)):
        listed = rows_of(band_counts[:, across])
        bands = first_number + ranges(first_bands[:, across], band_counts[:, across])
        band_lists.append(2 * BANDS * owners[listed] + bands)
        entry_lists.append(curves[listed][..., [along, across]].reshape(-1, 6))
    # A band that no curve crosses gets a point, since the shader reads at least one curve.
    band_count = 2 * BANDS * shape_count
    empty_bands = np.flatnonzero(np.bincount(np.concatenate(band_lists), minlength=band_count) == 0)
    bands = np.concatenate((*band_lists, empty_bands))
    entries = np.concatenate((*entry_lists, np.zeros((len(empty_bands), 6), np.float32)))
    middles = (entries[:, 0] + entries[:, 4]) / 2
    order = np.lexsort((-middles, bands))
    entries = entries[order]
    sizes = np.bincount(bands, minlength=band_count)
    entries = np.column_stack((entries, *_reaches_of_the_rest(entries, sizes)))

    starts = starts_of(sizes)
    shape_starts = starts[:: 2 * BANDS]
    addresses = _HEADER_TEXELS + 2 * (starts - shape_starts.repeat(2 * BANDS))
    rightmost, leftmost = entries[starts], entries[starts + sizes - 1]
    rightmost[:, _LEFT_REACH] = addresses + 2
    leftmost[:, _RIGHT_REACH] = addresses + 2 * (sizes - 2)
    headers = np.hstack((rightmost, leftmost)).reshape(shape_count, _HEADER_TEXELS, 4)
    bodies = np.split(entries.reshape(-1, 4), 2 * shape_starts[1:])
    boxes = np.hstack((box_lows, box_highs)).tolist()
    return [
        Item(ItemKind.CURVES, box, texels=np.vstack((header, body)))
        for box, header, body in zip(boxes, headers, bodies)
    ]


def _reaches_of_the_rest(entries: Singles, sizes: Ints) -> tuple[Singles, Singles]:
    """Return how far right the later curves of each one's band reach, and how far left the earlier.

    `sizes` has the number of entries in each band. Where no curve is left, it is out of all reach.
    """
    ends = entries[:, [0, 4]]
    rights = _running_greatest(ends.max(1)[::-1], sizes[::-1])[::-1]
    lefts = -_running_greatest(-ends.min(1), sizes)
    return rights, lefts


def _running_greatest(values: Singles, sizes: Ints) -> Singles:
    """Return the greatest of the values before each in its band, or -_NOWHERE for the first."""
    # Ranks are lifted band by band, so that one running maximum serves for all the bands.
    ascending, ranks = np.unique(values, return_inverse=True)
    lifts = rows_of(sizes) * len(ascending)
    greatest = np.roll(ascending[np.maximum.accumulate(ranks + lifts) - lifts], 1)
    greatest[starts_of(sizes)] = -_NOWHERE
    return greatest


def _boxes(lows: Singles, highs: Singles, owners: Ints, count: int) -> tuple[Floats, Floats]:
    """Return the lower and upper corners of each shape's box, which are 0 if it has no curves."""
    box_lows = np.full((count, 2), np.inf)
    box_highs = np.full((count, 2), -np.inf)
    np.minimum.at(box_lows, owners, lows)
    np.maximum.at(box_highs, owners, highs)
    return np.nan_to_num(box_lows, posinf=0), np.nan_to_num(box_highs, neginf=0)
