"""Where labels lie on the screen. This follows the steps of placing.glsl, and changes with it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Floats
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.screen import Screen

Numbers = NDArray[Any]  # float32 for a whole batch, as in the shader, and float64 for a few labels
_PANEL_GAP = 0.02  # ems from a solid to its panel, as in panels.glsl


class Placement(NamedTuple):
    """Labels' own axes on the screen. The last dimension of each array has one for each label.

    A point or a direction is (x, y, z, w). At a point, x / w and y / w are pixels, and z / w runs
    from -1 at the near plane to 1 at the far one. Lengths are in each label's unit.
    """

    origin: Numbers
    axes: Numbers  # (3, 4, n): right, up and towards the reader
    block: Numbers  # (4, n): left, bottom, right and top of the text
    panel: Numbers  # the same, with its padding if it has a background
    front: Numbers  # the z of a solid's face that is towards the eye. The other is at minus this.
    panel_z: Numbers

    @classmethod
    def of(cls, columns: Numbers, screen: Screen, is_solid: bool) -> "Placement":
        """Return the placement of labels, given their records as columns."""
        matrix = screen.to_pixels.astype(columns.dtype)
        matrix[2] *= depth_scale(screen, is_solid)
        anchor = np.einsum("ij,jn->in", matrix[:, :3], columns[rows.POSITION]) + matrix[:, 3:]
        frame = _frames(columns, matrix[:, :3], screen.axes.astype(columns.dtype))
        frame *= np.where(columns[rows.SCREEN_SIZE] > 0, screen.pixel * np.abs(anchor[3]), 1)
        frame[3] += anchor
        if columns[rows.ROTATION].any():
            angles = np.radians(columns[rows.ROTATION])
            cos, sin = np.cos(angles), np.sin(angles)
            frame[:2] = cos * frame[0] + sin * frame[1], cos * frame[1] - sin * frame[0]
        if columns[rows.OFFSET].any():
            frame[:, 0] += columns[rows.OFFSET][0] * frame[:, 3]
            upward = -1 if screen.clip_space.y_is_down else 1
            frame[:, 1] += upward * columns[rows.OFFSET][1] * frame[:, 3]

        block = columns[rows.BOX] * columns[rows.EM]
        has_panel = columns[rows.BACKGROUND_ALPHA] > 0
        padding = columns[rows.PADDING] * has_panel
        panel = np.concatenate((block[:2] - padding, block[2:] + padding))
        axes, origin, ems = frame[:3], frame[3], columns[rows.EM]
        if not is_solid:
            return cls(origin, axes, block, panel, np.zeros_like(ems), np.zeros_like(ems))
        half_depths = np.where(columns[rows.DEPTH] < 0, ems / 4, columns[rows.DEPTH]) / 2
        behind = half_depths + _PANEL_GAP * ems * has_panel
        is_seen_from_behind = axes[2, 2] * origin[3] > origin[2] * axes[2, 3]
        signs = np.where(is_seen_from_behind, -1, 1).astype(columns.dtype)
        return cls(origin, axes, block, panel, signs * half_depths, -signs * behind)

    def corners(self, rect: Numbers, z: Numbers) -> Numbers:
        """Return the (4, 4, n) x, y, z and w of each corner of a rectangle in each label."""
        right, up, out = self.axes[:, :, None]
        middle = self.origin[:, None] + out * z
        return np.asarray(middle + right * rect[[0, 2, 2, 0]] + up * rect[[1, 1, 3, 3]])

    def met(self, x: float, y: float, axis: int, level: Numbers) -> tuple[Floats, Floats]:
        """Return where the line of sight at a pixel meets the plane on which `axis` is `level`.

        That is each point as (3, n) in its label, and as (4, n) on the screen. It is NaN for a
        plane that is seen edge on.
        """
        one, other = (axis + 1) % 3, (axis + 2) % 3
        start = self.origin + self.axes[axis] * level
        # At the pixel, x - pixel_x * w and y - pixel_y * w are both 0. Cramer's rule solves that.
        vectors = np.array([start, self.axes[one], self.axes[other]], float)
        misses_x = vectors[:, 0] - x * vectors[:, 3]
        misses_y = vectors[:, 1] - y * vectors[:, 3]
        shares = np.cross(misses_x, misses_y, axis=0)
        shares = shares / np.where(shares[0] == 0, np.nan, shares[0])
        points = np.empty_like(shares)
        points[[axis, one, other]] = level, shares[1], shares[2]
        return points, (vectors * shares[:, None]).sum(0)


def depth_scale(screen: Screen, is_solid: bool) -> float:
    """Return what z is multiplied by. With no perspective, the shader cuts off no solid."""
    return 2.0**-40 if is_solid and not screen.perspective else 1.0


def _frames(columns: Numbers, to_screen: Numbers, screen_axes: Numbers) -> Numbers:
    """Return the (4, 4, n) images on the screen of the four columns of each label's transform."""
    transforms = columns[rows.TRANSFORM].reshape(3, 4, -1)
    is_billboard = columns[rows.BILLBOARD] > 0
    if is_billboard.all():
        to_screen = to_screen @ screen_axes
    elif is_billboard.any():
        turned = np.einsum("ij,jkn->ikn", screen_axes, transforms)
        transforms = np.where(is_billboard, turned, transforms)
    return np.asarray(np.einsum("ij,jkn->kin", to_screen, transforms, order="C"))
