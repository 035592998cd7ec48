"""Arrays that a painter keeps as textures, and what has changed in them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints

WIDTH = 2048  # texels in a row of a table; common.glsl has it too

_RUN = 8  # texels, at most, that are uploaded together when one of them changes

Rect = tuple[int, int, int, int]  # x, y, width, height


class Texture:
    """A (height, width, channels) array that knows which parts of it have changed.

    Shaders read float32 texel by texel. Any other type is filtered.
    """

    def __init__(self, pixels: NDArray[Any]) -> None:
        self.pixels = pixels
        self.has_unfiltered_level = False
        """Whether a level of detail above 0 gives the nearest texel, which is faster to read."""
        self._changed: list[Rect] = []

    def paste(self, pixels: NDArray[Any], x: int, y: int) -> None:
        """Write these pixels, with the first at (x, y)."""
        height, width = pixels.shape[:2]
        self.pixels[y : y + height, x : x + width] = pixels
        self._changed.append((x, y, width, height))

    def clear(self, width: int, height: int) -> None:
        """Become blank, at this size."""
        self.pixels = np.zeros((height, width, self.pixels.shape[2]), self.pixels.dtype)
        self._changed = [(0, 0, width, height)]

    def changes(self) -> list[Rect]:
        """Return the rectangles that have changed since the last call."""
        changed, self._changed = self._changed, []
        return changed


class RecordTexture(Texture):
    """A table that is kept in a texture. Each record is so many texels, of four floats each."""

    def __init__(self, texels: int) -> None:
        super().__init__(np.zeros((1, WIDTH, 4), np.float32))
        self.texels = texels
        self._is_dirty = np.zeros(WIDTH // texels, bool)  # for each record
        self._dirty_columns = range(0)  # from the first to the last that any write has touched

    @property
    def records(self) -> NDArray[np.float32]:
        """A view of the pixels with one row for each record. Change them only through `write`."""
        return self.pixels.reshape(-1, 4 * self.texels)

    def reserve(self, count: int) -> None:
        """Make room for so many records. It grows by half at least, so that it does so seldom."""
        lacking = count - len(self._is_dirty)
        if lacking > 0:
            lacking_rows = -(-lacking * self.texels // WIDTH)
            rows = max(lacking_rows, len(self.pixels) // 2)
            self.pixels = np.pad(self.pixels, ((0, rows), (0, 0), (0, 0)))
            self._is_dirty = np.pad(self._is_dirty, (0, rows * WIDTH // self.texels))

    def write(self, index: Ints | slice | int, values: Any, columns: Any = slice(None)) -> None:
        """Set these columns of these records, which must have been reserved."""
        self.records[index, columns] = values
        self._is_dirty[index] = True
        written, dirty = span_of(columns, 4 * self.texels), self._dirty_columns
        if dirty:
            written = range(min(written.start, dirty.start), max(written.stop, dirty.stop))
        self._dirty_columns = written

    def changes(self) -> list[Rect]:
        """Return a rectangle for each row that has changed, from its first change to its last."""
        if not self._dirty_columns:
            return []
        is_dirty = self._is_dirty.reshape(len(self.pixels), -1)
        rows = np.flatnonzero(is_dirty.any(1))
        clean_before = self._dirty_columns.start // (4 * _RUN) * _RUN  # texels of a record
        clean_after = (4 * self.texels - self._dirty_columns.stop) // (4 * _RUN) * _RUN
        lefts = is_dirty[rows].argmax(1) * self.texels + clean_before
        rights = WIDTH - is_dirty[rows, ::-1].argmax(1) * self.texels - clean_after
        is_dirty[rows] = False
        self._dirty_columns = range(0)
        return [
            (left, row, right - left, 1)
            for row, left, right in zip(rows.tolist(), lefts.tolist(), rights.tolist())
        ]


def span_of(columns: slice | int, width: int) -> range:
    """Return the columns that an index picks from a record of `width` floats."""
    if isinstance(columns, slice):
        return range(width)[columns]
    return range(columns, columns + 1)
