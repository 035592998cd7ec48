"""What a batch last drew: each label's box, and what lies at a pixel."""

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.footprints import Footprints
from glyphcast.gl.labels.placement import Placement, depth_scale
from glyphcast.gl.labels.properties import WatchedTexture
from glyphcast.gl.labels.screen import Screen

_FAR_EMS = 1e9  # A label that is nearly edge on has pixels that are any distance along it.
_SAME_DEPTH = 4e-7  # of the range from -1 to 1; a few steps of a depth buffer of 24 bits


class LastFrame:
    """A copy of the labels' records, and their screen. All else is worked out when asked for."""

    def __init__(self, is_solid: bool) -> None:
        self.screen: Screen | None = None
        self.serials = np.zeros(0, np.intp)
        self.columns = self._store = np.zeros((4 * rows.TEXELS, 0), np.float32)
        self.order = self.serials
        """A number for each label. The lowest was drawn first."""
        self.tests_depth = False
        self._is_solid = is_solid
        self._footprints: Footprints | None = None

    def take(self, texture: WatchedTexture, serials: Ints, screen: Screen) -> None:
        """Become the frame that is drawn now."""
        self._store = texture.copy_to(self._store)
        self.columns = self._store[:, : len(serials)]
        self.serials = self.order = serials.copy()
        self.screen = screen
        self._footprints = None

    @property
    def footprints(self) -> Footprints:
        """The footprints of its labels, with those that were crowded out."""
        assert self.screen
        if self._footprints is None:
            self._footprints = Footprints.of(
                self.columns, self.serials, self.screen, self._is_solid
            )
        return self._footprints

    def boxes(self, labels: Ints, serials: Ints) -> Floats:
        """Return each label's left, bottom, right and top, or NaN if it was not to be seen."""
        boxes = np.full((len(labels), 4), np.nan)
        if not self.screen or not len(self.footprints.labels):
            return boxes
        seen = self.footprints.labels
        places = seen.searchsorted(labels).clip(max=len(seen) - 1)
        found = seen[places]
        is_drawn = (found == labels) & (self.serials[found] == serials)
        is_drawn &= self.columns[rows.CROWDED_OUT, found] == 0
        boxes[is_drawn] = self.footprints.boxes[:, places[is_drawn]].T
        return boxes

    def pick(self, x: float, y: float, serials: Ints) -> int | None:
        """Return the number of the label on top at a pixel, among those that still exist."""
        if not self.screen:
            return None
        left, bottom, right, top = self.footprints.on_screen
        labels = self.footprints.labels[(left <= x) & (x < right) & (bottom <= y) & (y < top)]
        labels = labels[self.columns[rows.CROWDED_OUT, labels] == 0]
        labels = labels[self.serials[labels] == serials[labels]]
        depths = self._depths(labels, x, y)
        is_hit = np.isfinite(depths)
        if not is_hit.any():
            return None
        if self.tests_depth:
            is_hit &= depths <= depths.min() + _SAME_DEPTH * depth_scale(
                self.screen, self._is_solid
            )
        labels = labels[is_hit]
        return int(labels[self.order[labels].argmax()])

    def point_in(self, label: int, serial: int, x: float, y: float) -> tuple[float, float] | None:
        """Return the point of a label's face that lies at a pixel, in ems, if there is one."""
        if label >= len(self.serials) or self.serials[label] != serial:
            return None
        placed = self._placed(np.array([label]))
        point, on_screen = placed.met(x, y, axis=2, level=placed.front)
        if not on_screen[3, 0] > 0:  # It is behind the eye, or seen edge on.
            return None
        across, up = (point[:2, 0] / self.columns[rows.EM, label]).clip(-_FAR_EMS, _FAR_EMS)
        return float(across), float(up)

    def _placed(self, labels: Ints) -> Placement:
        assert self.screen
        return Placement.of(self.columns[:, labels].astype(float), self.screen, self._is_solid)

    def _depths(self, labels: Ints, x: float, y: float) -> Floats:
        """Return the depth of each label at a pixel, or infinity where it misses the pixel."""
        placed = self._placed(labels)
        has_panel = self.columns[rows.BACKGROUND_ALPHA, labels] > 0
        points, on_screen = placed.met(x, y, axis=2, level=placed.panel_z)
        radii = self.columns[rows.RADIUS, labels] * has_panel
        depths = _depths_where(_is_in_rounded(points[:2], placed.panel, radii), on_screen)

        # A solid is picked as the box round its text.
        lows = np.vstack((placed.block[:2], -np.abs(placed.front)))
        highs = np.vstack((placed.block[2:], np.abs(placed.front)))
        for axis in range(3) if self._is_solid else ():
            for level in (lows[axis], highs[axis]):
                points, on_screen = placed.met(x, y, axis, level)
                is_on_face = np.asarray(((lows <= points) & (points <= highs)).all(0))
                depths = np.minimum(depths, _depths_where(is_on_face, on_screen))
        return depths


def _is_in_rounded(points: Floats, boxes: Floats, radii: Floats) -> Bools:
    """Return whether each (2, n) point is in its box, whose corners are round."""
    halves = (boxes[2:] - boxes[:2]) / 2
    radii = np.minimum(radii, halves.min(0))
    beyond_straight = np.abs(points - boxes[:2] - halves) - (halves - radii)
    return np.asarray(np.hypot(*beyond_straight.clip(0)) <= radii)


def _depths_where(is_hit: Bools, points: Floats) -> Floats:
    """Return the depths of the points that are hit, between the near and far planes."""
    z, w = points[2:]
    is_drawn = is_hit & (np.abs(z) <= w) & (w > 0)
    return np.asarray(np.divide(z, w, out=np.full(len(z), np.inf), where=is_drawn))
