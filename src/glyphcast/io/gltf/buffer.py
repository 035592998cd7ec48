"""The one binary buffer, with its views and accessors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_COMPONENTS = {"float32": 5126, "uint32": 5125, "uint16": 5123}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963


class Buffer:
    def __init__(self) -> None:
        self.accessors: list[dict[str, Any]] = []
        self.views: list[dict[str, int]] = []
        self.chunks: list[memoryview | bytes] = []
        self.length = 0

    def accessor(
        self, array: NDArray[Any], bounded: bool = False, target: int | None = None
    ) -> int:
        """A `target` of 0 is for what is not drawn."""
        if target is None:
            target = _INDEX_BUFFER if array.ndim == 1 else _VERTEX_BUFFER
        accessor = {
            "bufferView": self.view(np.ascontiguousarray(array).data, target),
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
        size = memoryview(data).nbytes
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": size}
        self.views.append(view | ({"target": target} if target else {}))
        self.chunks += data, bytes(-size % 4)
        self.length += size + -size % 4
        return len(self.views) - 1
