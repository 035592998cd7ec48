"""Multi-channel signed distance fields, by Chlumský's method, for many glyphs at once.

The edges between an outline's corners take colours, so that those which meet differ. A channel
holds the distance to the line of the nearest edge that has its colour, and the median of three such
channels keeps corners sharp. Alpha holds the true distance.

The outline is the merged region, so overlaps leave no trace. It is flattened to within a fortieth
of a pixel, which is about the step of the field's eight bits.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glyphcast.atlases.sprite import BLANK, Sprite
from glyphcast.core.arrays import (
    Floats,
    Ints,
    Points,
    Singles,
    as_pairs,
    batches,
    ranges,
    starts_of,
)
from glyphcast.core.threads import run_all
from glyphcast.extrusion.groups import outlines
from glyphcast.extrusion.place import Silhouette
from glyphcast.geometry.boxes import boxes_of_rows
from glyphcast.geometry.packing import packed
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.image.fill import coverage

_CORNER = math.cos(math.radians(20))
_SHEET = 100_000  # pixels worked on together
_PAIRS = 60_000  # of an edge and a pixel, at a time
_WHITE = 3  # the colour of all three channels; each other colour lacks the channel of its number
_SIDE_BITS, _NEAR_BITS = 13, 17
_NONE = np.iinfo(np.int32).max
# Two edges are equally near to what lies beyond their common point; the squarer one is right.
_SQUARER = 0.004


def quality_for(em_pixels: float) -> int:
    """Return the quality at which curves stray by at most a fortieth of a pixel."""
    return math.ceil(9.3 * math.sqrt(max(em_pixels, 48)))


def fields(shapes: Sequence[Silhouette], em_pixels: Floats, spread: float) -> list[Sprite]:
    """Return each shape's field. Its values, from 0 outside to 255, cover `spread` pixels."""
    boxes = np.array([shape.box for shape in shapes]).reshape(-1, 4)
    areas = ((boxes[:, 2:] - boxes[:, :2]) * em_pixels[:, None] / GRID + 2 * spread).prod(1)

    def work(part: slice) -> list[Sprite]:
        regions = regularized(outlines(list(shapes[part])))
        drawn = np.diff(regions.shape_starts) > 0
        scaled = regions.points * (em_pixels[part][regions.point_owners] / GRID)
        made = iter(_sheet(regions.with_points(scaled).only_shapes(drawn), spread))
        return [next(made) if draws else BLANK for draws in drawn]

    done = run_all("Measuring distances", work, batches(areas.astype(np.intp), _SHEET))
    return [sprite for batch in done for sprite in batch]


def _sheet(regions: Rings, spread: float) -> list[Sprite]:
    """Return the fields of regions, in pixels, by measuring them side by side on one sheet."""
    if not regions.count:
        return []
    reach = spread / 2 + 1.5
    step = max(2.0, reach / 2)
    window = math.ceil(2 * reach + step)
    boxes = boxes_of_rows(regions.points, regions.shape_starts[:-1])
    low = np.floor(boxes[:2] - spread / 2).astype(np.intp).T
    sizes = np.ceil(boxes[2:] + spread / 2).astype(np.intp).T - low
    places, width, height = packed(sizes + 2, 2**15)
    corners, width, height = places[:, :2] + 2, width + window, height + window
    moves = (corners - low) @ (1, 1j)
    regions = regions.with_points(regions.points + moves[regions.point_owners])

    nearest = _nearest(regions.subdivided(step), reach, window, width, height)
    polygons = np.split(as_pairs(regions.points), regions.starts[1:])
    field = _distances(nearest, reach, coverage(polygons, width, height).ravel() > 127)
    field = field.clip(-spread / 2, spread / 2)
    for _ in range(2):
        _mend_clashes(field, width)
    pixels = (field * (255 / spread) + 128).clip(0, 255).astype(np.uint8).T.reshape(-1, width, 4)
    return [
        Sprite(pixels[y : y + h, x : x + w][::-1].copy(), left, bottom + h)
        for x, y, w, h, left, bottom in np.hstack((corners, sizes, low)).tolist()
    ]


def _colors(rings: Rings, directions: Points) -> Ints:
    """Return the colour of the edge that leaves each point."""
    corner = (directions * directions[rings.previous].conj()).real < _CORNER
    counts = np.add.reduceat(corner, rings.starts, dtype=np.intp)
    count, sizes = counts.repeat(rings.sizes), rings.sizes.repeat(rings.sizes)
    edge = (corner.cumsum() - starts_of(counts).repeat(rings.sizes)) % count.clip(1)
    colors = np.where((edge == count - 1) & (count % 3 == 1), 1, edge % 3)
    colors[count == 0] = _WHITE
    # A teardrop's one edge must differ from itself, so it changes colour on its way round.
    along = ranges(0, rings.sizes)
    first = np.add.reduceat(along * corner, rings.starts).repeat(rings.sizes)
    thirds = np.array([0, _WHITE, 1])[3 * ((along - first) % sizes) // sizes]
    return np.where(count == 1, thirds, colors)


def _nearest(rings: Rings, reach: float, window: int, width: int, height: int) -> NDArray[np.int32]:
    """Return a key to the nearest edge within reach, for each colour and each pixel.

    A key's high bits say how near the edge is, so the least key wins. Its low bits say how far
    inside the edge's line the pixel lies.
    """
    lengths = np.abs(rings.edges)
    directions = rings.edges / lengths
    corner = np.floor(as_pairs(rings.points + rings.edges / 2) - (window - 1) / 2).clip(0)
    firsts = (corner @ (1, width)).astype(np.intp) + _colors(rings, directions) * (width * height)
    # An edge is the last axis, so that numpy's inner loops are long.
    x, y = (corner + 0.5 - as_pairs(rings.points)).T.astype(np.float32)
    dx, dy, length = np.array((directions.real, directions.imag, lengths), np.float32)
    steps = np.arange(window, dtype=np.float32)[:, None]
    cells = (np.arange(window)[:, None] * width + np.arange(window))[..., None]
    nearest = np.full(4 * width * height, _NONE, np.int32)
    count = _PAIRS // window**2 + 8
    for start in range(0, len(x), count):
        part = slice(start, start + count)
        xs, ys = x[part] + steps, (y[part] + steps)[:, None]
        side = ys * dx[part] - xs * dy[part]
        beyond = np.abs((xs * dx[part] - length[part] / 2) + ys * dy[part])
        beyond = np.maximum(beyond - length[part] / 2, 0)
        near = np.sqrt(side * side + beyond * beyond) - _SQUARER * np.abs(side)
        close = near < reach
        near, side = near[close], side[close]
        keys = (near * (2**_NEAR_BITS / reach)).astype(np.int32) << _SIDE_BITS
        keys |= ((side / (2.02 * reach) + 0.5) * 2**_SIDE_BITS).astype(np.int32)
        np.minimum.at(nearest, (cells + firsts[part])[close], keys)
    return nearest.reshape(4, -1)


def _distances(nearest: NDArray[np.int32], reach: float, inside: NDArray[np.bool_]) -> Singles:
    """Return (4, pixels): each channel's distance, and then the true one, positive inside."""
    field = np.tile(np.where(inside, np.float32(reach), np.float32(-reach)), (4, 1))
    overall = nearest.min(0)
    at = (overall != _NONE).nonzero()[0]
    nearest, overall = nearest.take(at, 1), overall[at]
    keys = np.array([np.delete(nearest, lacking, 0).min(0) for lacking in range(3)] + [overall])
    keys = np.where(keys == _NONE, overall, keys)
    sides = ((keys & 2**_SIDE_BITS - 1) + 0.5).astype(np.float32) / 2**_SIDE_BITS - 0.5
    sides *= 2.02 * reach
    true = (overall >> _SIDE_BITS) * (reach / 2**_NEAR_BITS) + _SQUARER * np.abs(sides[3])
    # A pixel that the outline does not cross is on the side that its coverage says.
    sides[3] = np.copysign(true, np.where(true > 0.75, field[3, at], sides[3]))
    wrong = (_median(sides) > 0) != (sides[3] > 0)
    sides[:3, wrong] = sides[3, wrong]
    field[:, at] = sides
    return field


def _median(channels: Singles) -> Singles:
    red, green, blue = channels[:3]
    median: Singles = np.maximum(np.minimum(red, green), np.minimum(np.maximum(red, green), blue))
    return median


def _mend_clashes(field: Singles, width: int) -> None:
    """Remove the false edges that filtering would draw between two neighbouring pixels.

    The one farther from the outline gets its median in all channels. Only places where two channels
    cross are looked at, because the median is at an extreme there.
    """
    median, pairs = _median(field), ((0, 1), (1, 2), (2, 0))
    clashing = []
    for one, other in pairs:
        gap = field[one] - field[other]
        for step, length in ((1, 1.0), (width, 1.0), (width + 1, 2**0.5), (width - 1, 2**0.5)):
            a = (gap[:-step] * gap[step:] < 0).nonzero()[0]
            b = a + step
            t = gap[a] / (gap[a] - gap[b])
            middle = _median(field[:3, a] * (1 - t) + field[:3, b] * t)
            # No distance changes faster than the point moves.
            steep = np.maximum(
                np.abs(middle - median[a]) - t * length,
                np.abs(middle - median[b]) - (1 - t) * length,
            )
            true = field[3, a] * (1 - t) + field[3, b] * t
            shows = (middle * np.sign(true) < 0.3) & (steep > 0.05)
            clashing.append(np.where(np.abs(median[a]) > np.abs(median[b]), a, b)[shows])
    at = np.concatenate(clashing)
    field[:3, at] = median[at]
