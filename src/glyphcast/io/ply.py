"""Binary PLY: welded vertices, and a colour a face if the mesh has any."""

from typing import BinaryIO

import numpy as np

from glyphcast.core.color import UNPAINTED
from glyphcast.io.blocks import encoded
from glyphcast.io.surface import Surface
from glyphcast.io.welding import weld


def write(file: BinaryIO, surface: Surface) -> None:
    """Write a solid."""
    first, numbers = weld(surface.vertices)
    channels = ("red", "green", "blue", "alpha") if surface.is_painted else ()
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(first)}",
        *(f"property float {axis}" for axis in "xyz"),
        f"element face {len(surface.faces)}",
        "property list uchar int vertex_indices",
        *(f"property uchar {channel}" for channel in channels),
        "end_header\n",
    ]
    # A face's corners are one field, and so is its colour, because numpy copies short rows slowly.
    record = np.dtype([("count", "u1"), ("corners", "V12"), ("color", f"V{len(channels)}")])
    palette = np.array([bytes((m.color or UNPAINTED).octets) for m in surface.materials], "V4")
    material_ids = surface.material_ids if channels else None

    def vertices(block: slice) -> memoryview:
        return surface.vertices.take(first[block], 0).astype("<f4", copy=False).data

    def faces(block: slice) -> memoryview:
        corners = numbers.take(surface.faces[block]).astype("<u4", copy=False)
        records = np.empty(len(corners), record)
        records["count"] = 3
        records["corners"] = corners.view("V12")[:, 0]
        if material_ids is not None:
            records["color"] = palette.take(material_ids[block])
        return records.data

    file.write("\n".join(header).encode())
    file.writelines(encoded(vertices, len(first)))
    file.writelines(encoded(faces, len(surface.faces)))
