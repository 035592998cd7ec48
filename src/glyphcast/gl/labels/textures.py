"""Arrays that a painter keeps as textures, and what has changed in them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints

WIDTH = 2048  # texels in a row of a table; common.glsl has it too

Rect = tuple[int, int, int, int]  # x, y, width, height


class Texture:
    """(height, width, channels). Float32 is read by the texel, and anything else is filtered."""

    def __init__(self, pixels: NDArray[Any]) -> None:
        self.pixels = pixels
        self._changed: list[Rect] = []

    def paste(self, pixels: NDArray[Any], x: int, y: int) -> None:
        height, width = pixels.shape[:2]
        self.pixels[y : y + height, x : x + width] = pixels
        self._changed.append((x, y, width, height))

    def clear(self, width: int, height: int) -> None:
        self.pixels = np.zeros((height, width, self.pixels.shape[2]), self.pixels.dtype)
        self._changed = [(0, 0, width, height)]

    def changes(self) -> list[Rect]:
        """Since the last call."""
        changed, self._changed = self._changed, []
        return changed


class RecordTexture(Texture):
    """Records of so many texels each, of four floats. It grows as it is written."""

    def __init__(self, texels: int) -> None:
        super().__init__(np.zeros((1, WIDTH, 4), np.float32))
        self.texels = texels
        self._dirty = np.zeros(WIDTH // texels, bool)
        self._touched = False

    @property
    def records(self) -> NDArray[np.float32]:
        return self.pixels.reshape(-1, 4 * self.texels)

    def reserve(self, count: int) -> None:
        if (lacking := count - len(self._dirty)) > 0:
            rows = max(-(-lacking * self.texels // WIDTH), len(self.pixels) // 2)
            self.pixels = np.pad(self.pixels, ((0, rows), (0, 0), (0, 0)))
            self._dirty = np.pad(self._dirty, (0, rows * WIDTH // self.texels))

    def write(self, index: Ints | slice | int, values: Any, columns: Any = slice(None)) -> None:
        """Records must have been reserved."""
        self.records[index, columns] = values
        self._dirty[index] = self._touched = True

    def changes(self) -> list[Rect]:
        if not self._touched:
            return []
        dirty = self._dirty.reshape(len(self.pixels), -1)
        rows = np.flatnonzero(dirty.any(1))
        lefts = dirty[rows].argmax(1) * self.texels
        widths = WIDTH - dirty[rows, ::-1].argmax(1) * self.texels - lefts
        dirty[rows] = self._touched = False
        return [(x, y, w, 1) for x, y, w in zip(lefts.tolist(), rows.tolist(), widths.tolist())]
