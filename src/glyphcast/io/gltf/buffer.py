"""The one binary buffer, with its views and accessors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_COMPONENTS = {"float32": 5126, "uint32": 5125, "uint16": 5123}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
NOT_DRAWN = 0
"""The target of data that are neither vertices nor indices, such as images and keyframes."""
_RESTART_INDEX = 65535  # which a list of 16-bit indices may not hold


def narrowed(indices: NDArray[Any], vertex_count: int) -> NDArray[Any]:
    """Return indices in 16 bits if they fit, or else in 32."""
    return indices.astype(np.uint16 if vertex_count < _RESTART_INDEX else np.uint32, copy=False)


class Buffer:
    """Chunks of bytes. A view says where one lies, and an accessor what numbers it holds."""

    def __init__(self) -> None:
        self.accessors: list[dict[str, Any]] = []
        self.views: list[dict[str, int]] = []
        self.chunks: list[memoryview | bytes] = []
        self.length = 0

    def accessor(
        self, array: NDArray[Any], bounded: bool = False, target: int | None = None
    ) -> int:
        """Add an array, and return its accessor's index. One that is `bounded` states its range.

        With no `target`, a flat array is taken for indices, and any other for vertices.
        """
        if target is None:
            target = _INDEX_BUFFER if array.ndim == 1 else _VERTEX_BUFFER
        number = self.described(array, bounded)
        view = self.view(np.ascontiguousarray(array).data, target)
        self.accessors[number] = {"bufferView": view} | self.accessors[number]
        return number

    def described(self, array: NDArray[Any], bounded: bool = False) -> int:
        """Return the index of a new accessor with no view, for an array that a decoder fills in."""
        accessor = {
            "componentType": _COMPONENTS[array.dtype.name],
            "count": len(array),
            "type": "SCALAR" if array.ndim == 1 else f"VEC{array.shape[1]}",
        }
        if bounded:
            columns = array.reshape(len(array), -1).T
            accessor["min"] = [float(column.min()) for column in columns]
            accessor["max"] = [float(column.max()) for column in columns]
        self.accessors.append(accessor)
        return len(self.accessors) - 1

    def view(self, data: memoryview | bytes, target: int) -> int:
        """Add bytes, padded to a multiple of four, and return the index of their view."""
        size = memoryview(data).nbytes
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": size}
        if target != NOT_DRAWN:
            view["target"] = target
        self.views.append(view)
        padding = bytes(-size % 4)
        self.chunks += [data, padding]
        self.length += size + len(padding)
        return len(self.views) - 1
