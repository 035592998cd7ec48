"""Binary STL."""

import struct
from typing import BinaryIO

import numpy as np

from glyphcast.core.authorship import STL_HEADER
from glyphcast.core.threads import reported
from glyphcast.io.surface import Surface

_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_CHUNK = 16_384


def write(file: BinaryIO, surface: Surface) -> None:
    file.write(struct.pack("<80sI", STL_HEADER, len(surface.faces)))
    for start in reported("Writing", range(0, len(surface.faces), _CHUNK)):
        corners = surface.vertices.take(surface.faces[start : start + _CHUNK], 0)
        a, b, c = corners.transpose(1, 2, 0).astype(np.float64, order="C")
        u, v = b - a, c - a
        normals = np.array([u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)])
        normals /= np.sqrt((normals * normals).sum(0) + 1e-300)
        records = np.zeros(len(corners), _RECORD)
        records["normal"], records["corners"] = normals.T, corners
        file.write(records.data)
