"""What a caller's matrix says about the screen."""

from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.errors import OptionError
from glyphcast.gl.labels import records as rows

MAX_EM_PIXELS = 512


class Screen:
    def __init__(
        self, matrix: Any, viewport: tuple[int, int], reversed_depth: bool = False
    ) -> None:
        try:
            self.matrix = _by_rows(matrix)
        except (TypeError, ValueError):
            self.matrix = np.full((4, 4), np.nan)
        if not np.isfinite(self.matrix).all():
            raise OptionError("the matrix must be 4x4 numbers: clip = matrix @ (x, y, z, 1).")
        self.viewport, self.reversed_depth = viewport, reversed_depth
        self.perspective = bool(self.matrix[3, :3].any())
        # The screen's axes are the steps in the world that change only x, or only y.
        across, upward, _, away = self.matrix[:, :3]
        steps = np.linalg.pinv([across, upward, away]).T[:2]
        lengths = np.linalg.norm(steps, axis=1).clip(1e-300)
        (a, b, c), (d, e, f) = right, up = steps / lengths[:, None]
        self.axes = np.column_stack((right, up, (b * f - c * e, c * d - a * f, a * e - b * d)))
        self.pixel = 2 * float(lengths[1]) / max(viewport[1], 1)  # in the world, where w is 1

    def uniforms(self) -> dict[str, Any]:
        return {
            "u_matrix": self.matrix,
            "u_axes": self.axes,
            "u_pixel": self.pixel,
            "u_viewport": self.viewport,
        }

    def transforms(self, records: Floats | Singles) -> Floats:
        """Return each label's (3, 4) transform, with its billboard and screen_size applied."""
        transforms = records[:, rows.TRANSFORM].reshape(-1, 3, 4)
        faces = records[:, rows.BILLBOARD, None, None] > 0
        transforms = np.where(faces, self.axes @ transforms, transforms)
        w = records[:, rows.POSITION] @ self.matrix[3, :3] + self.matrix[3, 3]
        unit = np.where(records[:, rows.SCREEN_SIZE] > 0, self.pixel * np.abs(w), 1)
        return np.asarray(transforms * unit[:, None, None])

    def em_pixels(self, records: Singles, steps: int) -> Ints:
        """The size of each label's em on the screen, in so many steps to a pixel."""
        matrix = self.matrix
        anchors = records[:, rows.POSITION] @ matrix[:, :3].T + matrix[:, 3]
        clip = matrix[:, :3] @ self.transforms(records)
        w = anchors[:, 3] + clip[:, 3, 3]
        extents = np.linalg.norm(clip[:, :2, :2] * np.array(self.viewport)[:, None] / 2, axis=1)
        pixels = np.where(w > 0, extents.max(1) * records[:, rows.EM] / w.clip(1e-30), 0).clip(1)
        reaches = np.abs(records[:, rows.BOX]).reshape(-1, 2, 2).max(1) * records[:, rows.EM, None]
        passing = np.abs(w) < (np.abs(clip[:, 3, :2]) * reaches).sum(1)  # beside the camera
        pixels = np.where(passing, 128, pixels)
        if self.perspective:  # sizes that change with every step of the camera take few values
            coarse = np.round(2 ** (np.ceil(4 * np.log2(pixels.clip(1, 128))) / 4))
            pixels = np.where((records[:, rows.SCREEN_SIZE] == 0) & (pixels > 24), coarse, pixels)
        result: Ints = (pixels.clip(1, MAX_EM_PIXELS) * steps + 0.5).astype(np.intp)
        return result


def _by_rows(matrix: Any) -> Floats:
    """A matrix class that is a flat sequence, such as pyglet's Mat4, lists its columns first."""
    values = np.array(matrix, float)
    is_matrix_class = hasattr(matrix, "__matmul__") and not isinstance(matrix, np.ndarray)
    return values.reshape(4, 4, order="F" if values.ndim == 1 and is_matrix_class else "C")
