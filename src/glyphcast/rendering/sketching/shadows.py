"""A lamp's shadows, from a map of how far it sees."""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.rendering.camera import angles, framing
from glyphcast.rendering.sketching.raster import projected, rasterized
from glyphcast.rendering.sketching.solids import Solids, unit
from glyphcast.rendering.stage import Lamp

_FILL = 0.96  # The map's edge stays clear, so whatever lies beyond it is lit.
_LIFT = 2.5  # texels off a surface, at which it no longer shadows itself
_TAPS = np.array([(-1.0, -0.4), (0.4, -1.0), (1.0, 0.4), (-0.4, 1.0)])  # in texels


class ShadowMap:
    """What a lamp sees of the solids. It is taken to be far away, toward `way`."""

    def __init__(self, solids: Solids, lamp: Lamp, side: int) -> None:
        self.lamp = lamp
        toward = lamp.place[:3] - solids.points.mean(0) * lamp.place[3]
        self.way: Floats = unit(toward[None])[0]
        view = framing(solids.points, *angles(self.way), 1, 0, _FILL)
        self._matrix, self._side = view.matrix, side
        self._texel = 2 * view.half[0] / side
        seen = rasterized(solids.points, solids.faces, view.matrix, (side, side))
        corner_depths = projected(solids.points, view.matrix, (side, side))[solids.faces, 2]
        self._depths = np.full((side, side), np.inf)
        self._depths.flat[seen.pixels] = (corner_depths[seen.faces] * seen.weights).sum(1)

    def unblocked(self, places: Floats, normals: Floats) -> Floats:
        """Return the share of the lamp that each of (n, 3) places sees, as (n, 1)."""
        lifted = places + normals * (_LIFT * self._texel)
        on_map = projected(lifted, self._matrix, (self._side, self._side))
        lit = np.zeros(len(places))
        for tap in _TAPS:
            columns, rows = (on_map[:, :2] + tap + 0.5).clip(0, self._side - 1).astype(np.intp).T
            lit += on_map[:, 2] <= self._depths[rows, columns]
        return lit[:, None] / len(_TAPS)
