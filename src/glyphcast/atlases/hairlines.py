"""Finding the resolution at which a distance field keeps a face's thinnest strokes whole.

A field is sampled at the centres of pixels. A stroke that can pass between two of them comes out
in beads, so it must be a little over two pixels wide.
"""

import math
from collections.abc import Sequence

import numpy as np

from glyphcast.core.arrays import Floats, Points, as_points
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID

RESOLUTIONS = (48, 64, 96, 128, 192, 256)
"""The pixels to the em from which a default is chosen."""

_STROKE_PIXELS = 2.2
_SAMPLE = 16  # glyphs of one font
_MOST_RAYS = 150  # from one glyph
_THIN_SHARE = 0.1  # Of the strokes' length. Less than this is the tips of serifs and tails.
_FACING = math.cos(math.radians(25))  # Sides that meet more steeply are a corner, not a stroke.


def resolution_for(shapes: Sequence[Silhouette]) -> int:
    """Return the least of RESOLUTIONS that holds the thin strokes of these glyphs of one font."""
    needed = _STROKE_PIXELS / hairline(shapes)
    return next((pixels for pixels in RESOLUTIONS if pixels >= needed), RESOLUTIONS[-1])


def hairline(shapes: Sequence[Silhouette]) -> float:
    """Return the width of the glyphs' thin strokes in ems, or infinity if they have no strokes."""
    sample = shapes[:: math.ceil(len(shapes) / _SAMPLE)]
    regions = regularized(outlines(list(sample)))
    measured = [
        _widths([as_points(ring) for ring in polygons])
        for polygons in map(regions.polygons, range(regions.count))
        if polygons
    ]
    widths, lengths = np.hstack([np.zeros((2, 0)), *measured])
    if not len(widths):
        return math.inf
    order = widths.argsort()
    thin_enough = lengths[order].cumsum().searchsorted(_THIN_SHARE * lengths.sum())
    return float(widths[order][thin_enough]) / GRID


def _widths(rings: list[Points]) -> Floats:
    """Return (2, n): the width of the stroke at edges of an outline, and those edges' lengths.

    A ray goes into the ink from the middle of each edge, as far as the first edge that it meets.
    """
    starts = np.concatenate(rings)
    ends = np.concatenate([np.append(ring[1:], ring[0]) for ring in rings])
    step = math.ceil(len(starts) / _MOST_RAYS)
    edges, middles = (ends - starts)[::step], ((starts + ends) / 2)[::step]
    lengths = np.abs(edges)

    # Each row turns the outline so that its own ray runs up the Y axis: the ink is on the left.
    turns = (edges / lengths).conj()[:, None]
    first, second = (starts - middles[:, None]) * turns, (ends - middles[:, None]) * turns
    rays, met = ((first.real > 0) & (second.real <= 0)).nonzero()
    first, across = first[rays, met], (second - first)[rays, met]
    heights = first.imag - first.real * across.imag / across.real
    heights[heights <= 0] = math.inf
    nearest = np.full(len(edges), math.inf)
    np.minimum.at(nearest, rays, heights)

    is_first_met = np.isfinite(heights) & (heights == nearest[rays])
    is_stroke = is_first_met & (-across.real > _FACING * np.abs(across))
    return np.array((heights[is_stroke], step * lengths[rays[is_stroke]]))
