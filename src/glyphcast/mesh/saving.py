"""Saving meshes: which form of a mesh each format gets."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glyphcast.core.errors import OutputError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.threads import require_memory
from glyphcast.io.formats import MESH_SUFFIXES, SLICER, format_of, in_file, save_as, save_nodes
from glyphcast.io.records import Node
from glyphcast.mesh.booleans import concatenated
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.cutting import CutOptions

_SORTING_BYTES = 150  # for each face, to find the bodies and copy them into parts


def save_pieces(
    path: FilePath,
    pieces: Sequence[Mesh],
    slicer: str = "prusa",
    units: str | None = "mm",
    force: bool = False,
    compact: bool = False,
) -> list[Path]:
    """Write meshes that do not touch to one file, as separate objects where the format has them.

    The paths that were written come back.
    """
    destination, kind = format_of(Destination.of(path, force), MESH_SUFFIXES)
    slicer = SLICER.checked("slicer", slicer)
    pieces = [piece.for_file(kind.suffix) for piece in pieces if len(piece.faces)]
    if kind.takes == "nodes":
        names = [f"piece_{nth + 1}" for nth in range(len(pieces))] if pieces[1:] else ["text"]
        return save_nodes(destination, list(map(Node, names, pieces)), units, compact=compact)

    scale = in_file(units, kind)
    resize = np.diag([scale, scale, scale, 1])
    face_count = sum(len(piece.faces) for piece in pieces)
    if kind.filaments:
        objects = [[part.transformed(resize) for part in _parts(piece)] for piece in pieces]
        return save_as(destination, face_count, objects, slicer)
    return save_as(destination, face_count, concatenated(pieces).transformed(resize))


def _parts(mesh: Mesh) -> list[Mesh]:
    """Return a mesh's solid for each filament, or refuse if sorting it would not fit in memory."""
    if len({material.color for material in mesh.materials}) > 1:
        require_memory(len(mesh.faces) * _SORTING_BYTES, "Split the text, or give it one colour.")
    return mesh.parts()


def save_mesh(
    mesh: Mesh,
    path: FilePath,
    units: str | None,
    force: bool,
    slicer: str,
    cutting: CutOptions,
    compact: bool,
) -> list[Path]:
    """Write a mesh, or its outline if the format is one for drawings."""
    destination, kind = format_of(Destination.of(path, force), Mesh.SUFFIXES)
    if kind.takes != "drawing":
        return save_pieces(destination, [mesh], slicer, units, compact=compact)
    if mesh.shape is None:
        raise OutputError(
            f"this cannot be saved as {kind.suffix}: a mesh has no flat outline once it is bent, "
            "tilted, combined or painted by cluster. Save it as STL, or give colours as Spans."
        )
    from glyphcast.mesh.sheets import layered_drawing

    layered = layered_drawing(mesh.shape)
    return (layered or mesh.shape).save(destination, units, **cutting.keywords)
