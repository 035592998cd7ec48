"""The part of the screen that each label covers."""

from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Bools, Ints, Singles
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.placement import Numbers, Placement
from glyphcast.gl.labels.screen import Screen

_SLANT = 0.25  # pixels by which an edge may lean and still count as upright
_FARTHEST = 1e9  # pixels


class Footprints(NamedTuple):
    """The labels that can be seen unless they are crowded out. Arrays have one column for each."""

    labels: Ints
    boxes: Singles  # (4, n): left, bottom, right and top in pixels, within its clip box
    on_screen: Singles  # the same, within the viewport too
    is_slanted: Bools  # whether `corners` describe it better than its box does
    corners: Singles  # (2, 4, n): the x and y of each, anticlockwise

    @classmethod
    def of(cls, columns: Singles, serials: Ints, screen: Screen, is_solid: bool) -> "Footprints":
        """Return the footprints of labels, given their records as columns."""
        with np.errstate(all="ignore"):  # What overflows is far away, and fails the tests below.
            placed = Placement.of(columns, screen, is_solid)
            points = placed.corners(placed.panel, placed.panel_z)
            if is_solid:
                points = np.hstack((points, placed.corners(placed.block, placed.front)))
            corners = points[:2] / points[3]
            whole = np.concatenate((corners.min(1), corners.max(1)))
            is_whole = _cut_by_depth(whole, points)

            boxes = _within(whole, columns[rows.CLIP])
            on_screen = _within(boxes, np.array([0, 0, *screen.viewport], np.float32)[:, None])
            is_seen = (on_screen[:2] < on_screen[2:]).all(0)
        has_area = (placed.block[:2] < placed.block[2:]).all(0)
        has_color = (columns[rows.RGBA][3] > 0) | (columns[rows.BACKGROUND_ALPHA] > 0)
        is_seen &= (serials > 0) & (columns[rows.VISIBLE] > 0) & has_area & has_color

        labels = np.flatnonzero(is_seen)
        corners = corners[:, :4].take(labels, 2).clip(-_FARTHEST, _FARTHEST)
        is_slanted = is_whole[labels] & (not is_solid) & _are_slanted(corners)
        if is_slanted.any():
            corners = _anticlockwise(corners)
        return cls(labels, boxes.take(labels, 1), on_screen.take(labels, 1), is_slanted, corners)

    @property
    def is_cut(self) -> Bools:
        """Whether each runs past the edge of the viewport."""
        return np.asarray((self.boxes != self.on_screen).any(0))

    @property
    def spans(self) -> Singles:
        """The width and the height of what shows of each."""
        return self.on_screen[2:] - self.on_screen[:2]


def _within(boxes: Numbers, limits: Singles) -> Singles:
    """Return the boxes, cut to the limits. One that lies outside them comes back inside out."""
    return np.concatenate((np.maximum(boxes[:2], limits[:2]), np.minimum(boxes[2:], limits[2:])))


def _cut_by_depth(boxes: Numbers, points: Numbers) -> Bools:
    """Cut the boxes to what lies between the near and far planes. Return which were whole."""
    z, w = points[2:]
    is_too_near, is_too_far = z < -w, z > w
    is_whole: Bools = ~(is_too_near | is_too_far).any(0)
    is_gone = is_too_near.all(0) | is_too_far.all(0)
    boxes[:, is_gone] = np.nan
    cut = np.flatnonzero(~is_whole & ~is_gone)
    if not len(cut):
        return is_whole

    # What is left has its corners on the lines between the old ones.
    points = points[:, :, cut].astype(float)
    starts, ends = (points[:, corners] for corners in np.triu_indices(points.shape[1], 1))
    enters, leaves = np.zeros(starts.shape[1:]), np.ones(starts.shape[1:])
    for sign in (1, -1):
        at_start, at_end = starts[3] + sign * starts[2], ends[3] + sign * ends[2]
        crossing = at_start / (at_start - at_end)
        enters = np.maximum(enters, np.where(at_start < 0, np.where(at_end < 0, 2, crossing), 0))
        leaves = np.minimum(leaves, np.where(at_end < 0, crossing, 1))
    shares = np.where(enters <= leaves, (enters, leaves), np.nan)
    kept = (starts[:, None] + shares * (ends - starts)[:, None]).reshape(4, -1, len(cut))
    pixels = (kept[:2] / kept[3]).clip(-_FARTHEST, _FARTHEST)
    boxes[:, cut] = np.concatenate((np.fmin.reduce(pixels, 1), np.fmax.reduce(pixels, 1)))
    return is_whole


def _are_slanted(corners: Singles) -> Bools:
    """Return whether some side of each quadrilateral is neither level nor upright."""
    sides = np.abs(corners - corners[:, [3, 0, 1, 2]])
    return np.asarray((np.minimum(sides[0], sides[1]) > _SLANT).any(0))


def _anticlockwise(corners: Singles) -> Singles:
    """Return the corners, in the other order for a label that is seen from behind."""
    one, other = corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]
    return np.where(one[0] * other[1] < one[1] * other[0], corners[:, ::-1], corners)
