"""What a caller's matrix says about the screen."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.errors import OptionError
from glyphcast.gl.labels import records as rows

MAX_EM_PIXELS = 512
_MAX_MOVING_PIXELS = 128  # to the em, for a label whose size changes as the camera moves
_MAX_EXACT_PIXELS = 24  # Above this, such a label's size is rounded up to a quarter of an octave.


class ClipSpace(NamedTuple):
    """What a program has changed with glClipControl."""

    y_is_down: bool = False
    z_is_from_zero: bool = False


USUAL_CLIP_SPACE = ClipSpace()


class Screen:
    """A viewport, and the matrix that takes the world to its clip space."""

    def __init__(
        self,
        matrix: Any,
        viewport: tuple[int, int],
        reversed_depth: bool = False,
        clip_space: ClipSpace = USUAL_CLIP_SPACE,
    ) -> None:
        self.matrix = _by_rows(matrix)
        if not np.isfinite(self.matrix).all():
            raise OptionError("the matrix must be 4x4 numbers: clip = matrix @ (x, y, z, 1).")
        self.viewport = viewport
        self.reversed_depth = reversed_depth
        self.clip_space = clip_space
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

    @cached_property
    def to_pixels(self) -> Floats:
        """The matrix after which x / w and y / w are pixels, and z / w is -1 near and 1 far."""
        x, y, z, w = self.matrix
        width, height = self.viewport
        if self.clip_space.y_is_down:
            y = -y
        if self.clip_space.z_is_from_zero:
            z = 2 * z - w
        if self.reversed_depth:
            z = -z
        return np.array([(x + w) * width / 2, (y + w) * height / 2, z, w])

    def uniforms(self) -> dict[str, Any]:
        """Return what the shaders need to know of the screen."""
        return {
            "u_matrix": self.matrix,
            "u_axes": self.axes,
            "u_pixel": self.pixel,
            "u_viewport": self.viewport,
        }

    def transforms(self, records: Floats | Singles) -> Floats:
        """Return each label's (3, 4) transform, with its rotation, billboard and screen_size."""
        transforms = records[:, rows.TRANSFORM].reshape(-1, 3, 4)
        if records[:, rows.ROTATION].any():
            angles = np.radians(records[:, rows.ROTATION, None])
            cos, sin = np.cos(angles), np.sin(angles)
            right, up, out, shift = transforms.transpose(2, 0, 1)
            transforms = np.stack((cos * right + sin * up, cos * up - sin * right, out, shift), 2)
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


def screen_for(
    matrix: Any, viewport: tuple[int, int], reversed_depth: bool, clip_space: ClipSpace
) -> Screen:
    """Return the screen with these. While a camera is still, it is the same object."""
    return _screen_for(_by_rows(matrix).tobytes(), viewport, reversed_depth, clip_space)


@lru_cache(16)
def _screen_for(matrix: bytes, *rest: Any) -> Screen:
    return Screen(np.frombuffer(matrix), *rest)


def _cross(a: Floats, b: Floats) -> tuple[float, float, float]:
    """Return the cross product of two vectors. For one pair, `np.cross` is many times slower."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _by_rows(matrix: Any) -> Floats:
    """Return a 4x4 array, of NaN for what is no matrix.

    A matrix class that is flat, like pyglet's Mat4, lists columns first.
    """
    is_matrix_class = hasattr(matrix, "__matmul__") and not isinstance(matrix, np.ndarray)
    try:
        values = np.array(matrix, float)
        return values.reshape(4, 4, order="F" if values.ndim == 1 and is_matrix_class else "C")
    except (TypeError, ValueError):
        return np.full((4, 4), np.nan)
