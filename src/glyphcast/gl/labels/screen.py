"""What a caller's matrix says about the screen."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.errors import OptionError
from glyphcast.gl.labels import records as rows

MAX_EM_PIXELS = 512
_MAX_MOVING_PIXELS = 128  # to the em, for a label whose size changes as the camera moves
_MAX_EXACT_PIXELS = 24  # Above this, such a label's size is rounded up to a quarter of an octave.


class Screen:
    """A viewport, and the matrix that takes the world to its clip space."""

    def __init__(
        self, matrix: Any, viewport: tuple[int, int], reversed_depth: bool = False
    ) -> None:
        try:
            self.matrix = _by_rows(matrix)
        except (TypeError, ValueError):
            self.matrix = np.full((4, 4), np.nan)
        if not np.isfinite(self.matrix).all():
            raise OptionError("the matrix must be 4x4 numbers: clip = matrix @ (x, y, z, 1).")
        self.viewport = viewport
        self.reversed_depth = reversed_depth
        self.perspective = bool(self.matrix[3, :3].any())

        # The screen's axes are the steps in the world that change only x, or only y.
        to_x, to_y, _, to_w = self.matrix[:, :3]
        steps = np.linalg.pinv([to_x, to_y, to_w]).T[:2]
        lengths = np.linalg.norm(steps, axis=1).clip(1e-300)
        right, up = steps / lengths[:, None]
        self.axes = np.column_stack((right, up, _cross(right, up)))
        """The screen's right, up and back directions in the world, as columns."""
        self.pixel = 2 * float(lengths[1]) / max(viewport[1], 1)
        """The height of a pixel in the world, where w is 1."""

    def uniforms(self) -> dict[str, Any]:
        """Return what the shaders need to know of the screen."""
        return {
            "u_matrix": self.matrix,
            "u_axes": self.axes,
            "u_pixel": self.pixel,
            "u_viewport": self.viewport,
        }

    def transforms(self, records: Floats | Singles) -> Floats:
        """Return each label's (3, 4) transform, with its billboard and screen_size applied."""
        transforms = records[:, rows.TRANSFORM].reshape(-1, 3, 4)
        is_billboard = records[:, rows.BILLBOARD, None, None] > 0
        transforms = np.where(is_billboard, self.axes @ transforms, transforms)
        w = records[:, rows.POSITION] @ self.matrix[3, :3] + self.matrix[3, 3]
        unit = np.where(records[:, rows.SCREEN_SIZE] > 0, self.pixel * np.abs(w), 1)
        return np.asarray(transforms * unit[:, None, None])

    def em_pixels(self, records: Singles, steps: int) -> Ints:
        """Return the size of each label's em on the screen, counted in `steps` to a pixel."""
        ems = records[:, rows.EM]
        to_clip = self.matrix[:, :3] @ self.transforms(records)  # (n, 4, 4), from a label's axes
        positions = records[:, rows.POSITION] @ self.matrix[:, :3].T + self.matrix[:, 3]
        w = positions[:, 3] + to_clip[:, 3, 3]
        axes_in_pixels = to_clip[:, :2, :2] * np.array(self.viewport)[:, None] / 2
        longer_axis = np.linalg.norm(axes_in_pixels, axis=1).max(1)
        pixels = np.where(w > 0, longer_axis * ems / w.clip(1e-30), 0).clip(1)

        # A label that runs past the camera has no one size.
        reaches = np.abs(records[:, rows.BOX]).reshape(-1, 2, 2).max(1) * ems[:, None]
        w_reach = (np.abs(to_clip[:, 3, :2]) * reaches).sum(1)
        pixels = np.where(np.abs(w) < w_reach, _MAX_MOVING_PIXELS, pixels)

        if self.perspective:  # Few sizes are used, or every step of the camera would need new ones.
            octaves = np.log2(pixels.clip(1, _MAX_MOVING_PIXELS))
            coarse = np.round(2 ** (np.ceil(4 * octaves) / 4))
            is_in_world = records[:, rows.SCREEN_SIZE] == 0
            pixels = np.where(is_in_world & (pixels > _MAX_EXACT_PIXELS), coarse, pixels)
        result: Ints = (pixels.clip(1, MAX_EM_PIXELS) * steps + 0.5).astype(np.intp)
        return result


def _cross(a: Floats, b: Floats) -> tuple[float, float, float]:
    """Return the cross product of two vectors. For one pair, `np.cross` is many times slower."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _by_rows(matrix: Any) -> Floats:
    """Return a 4x4 array. A matrix class that is flat, like pyglet's Mat4, lists columns first."""
    values = np.array(matrix, float)
    is_matrix_class = hasattr(matrix, "__matmul__") and not isinstance(matrix, np.ndarray)
    return values.reshape(4, 4, order="F" if values.ndim == 1 and is_matrix_class else "C")
