"""Bounding boxes, and which of them overlap.

Many boxes are a (4, n) array, whose rows are their left, bottom, right and top.
"""

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, ranges, rows_of
from glyphcast.core.errors import LimitError

MAX_PAIRS = 100_000_000


def boxes_round(*corners: Points, pad: float = 0.0) -> Floats:
    """Return n boxes, of which box i holds point i of each of the arrays."""
    x, y = np.array([z.real for z in corners]), np.array([z.imag for z in corners])
    return np.array([x.min(0) - pad, y.min(0) - pad, x.max(0) + pad, y.max(0) + pad])


def boxes_of_rows(points: Points, starts: Ints) -> Floats:
    """Return the box of each run of points. No run may be empty."""
    ends = (np.minimum, np.maximum)
    return np.array([end.reduceat(z, starts) for end in ends for z in (points.real, points.imag)])


def boxes_by(groups: Ints, boxes: Floats) -> Floats:
    """Return the box round each group of boxes. No group may be empty."""
    order = groups.argsort(kind="stable")
    starts = groups[order].searchsorted(np.arange(groups.max() + 1))
    low, high = boxes[:2, order], boxes[2:, order]
    return np.vstack((np.minimum.reduceat(low, starts, 1), np.maximum.reduceat(high, starts, 1)))


def turned_boxes(boxes: Floats, turns: Points, offsets: Points) -> Floats:
    """Return the boxes round boxes that were turned about the origin, then moved."""
    corners = (boxes[x] + 1j * boxes[y] for x in (0, 2) for y in (1, 3))
    return boxes_round(*(corner * turns + offsets for corner in corners))


def overlapping(boxes: Floats, height: float, groups: Ints | None = None) -> tuple[Ints, Ints]:
    """Return each pair of boxes that meet, once; with `groups`, only within a group.

    The plane is cut into bands of the given `height`, and each band is swept from left to right.
    Any height gives the same pairs; one near that of the taller boxes is fastest.
    """
    left, bottom, right, top = boxes
    if (right[:-1] < left[1:]).all():  # in a row, as the letters of most titles are
        return np.empty(0, np.intp), np.empty(0, np.intp)
    floor = bottom.min()
    lowest = ((bottom - floor) / height).astype(np.intp)
    spanned = ((top - floor) / height).astype(np.intp) - lowest + 1
    if groups is not None:
        lowest += groups * (lowest + spanned).max()
    box, band = rows_of(spanned), ranges(lowest, spanned)

    # The bands are laid end to end, so that one sort sweeps them all.
    origin = left.min()
    offset = band * (2 * (right.max() - origin) + 1) - origin
    enter = offset + left.take(box)
    order = enter.argsort(kind="stable")
    leave = (offset + right.take(box)).take(order)
    box, home = box.take(order), (band == lowest.take(box)).take(order)
    after = np.arange(1, len(box) + 1)
    ahead = enter.take(order).searchsorted(leave, "right") - after
    if ahead.sum() > MAX_PAIRS:
        raise LimitError(
            f"too much is drawn in one place: over {MAX_PAIRS:,} pairs of outlines overlap. "
            "Space the text out, or narrow the bevel."
        )

    a, b = rows_of(ahead), ranges(after, ahead)
    bottom, top = bottom.take(box), top.take(box)
    # Two boxes may share several bands. They count in the first, where one of them begins.
    is_first = home.take(a) | home.take(b)
    is_level = (bottom.take(a) <= top.take(b)) & (bottom.take(b) <= top.take(a))
    meet = (is_level & is_first).nonzero()[0]
    return box.take(a.take(meet)), box.take(b.take(meet))


def corners(bounds: Floats) -> Floats:
    """Return the (8, 3) corners of a box in space, from its lowest and its highest."""
    return np.stack(np.meshgrid(*bounds.T), -1).reshape(-1, 3)
