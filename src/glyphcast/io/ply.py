"""Binary PLY: welded vertices, and a colour a face if the mesh has any."""

from typing import BinaryIO

import numpy as np

from glyphcast.core.color import UNPAINTED
from glyphcast.io.surface import Surface


def write(file: BinaryIO, surface: Surface) -> None:
    vertices, faces = surface.welded()
    channels = ("red", "green", "blue", "alpha") if surface.is_painted else ()
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property float {axis}" for axis in "xyz"),
        f"element face {len(faces)}",
        "property list uchar int vertex_indices",
        *(f"property uchar {channel}" for channel in channels),
        "end_header\n",
    ]
    records = np.empty(len(faces), [("n", "u1"), ("at", "<i4", 3), ("color", "u1", len(channels))])
    records["n"], records["at"] = 3, faces
    if channels:
        palette = np.array([list((m.color or UNPAINTED).octets) for m in surface.materials])
        records["color"] = palette[surface.material_ids]
    file.writelines(("\n".join(header).encode(), vertices.astype("<f4").data, records.data))
