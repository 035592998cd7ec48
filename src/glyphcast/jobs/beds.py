"""Packing pieces onto build plates, in rows, as they come."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import DesignError
from glyphcast.core.files import Destination
from glyphcast.geometry.packing import Shelves
from glyphcast.io.formats import FORMATS, save_as
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.saving import save_pieces

GAP = 3.0  # millimetres, between pieces and round the edge

_QUARTER_TURN = np.array([[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1.0]])


class Room:
    """The free room on a bed, or on a set of sheets: one for each material, by its name."""

    def __init__(self, size: tuple[float, float]) -> None:
        self._size = float(size[0]), float(size[1])
        self._shelves: dict[str, Shelves[float]] = {}

    def take(self, extents: Mapping[str, Floats]) -> dict[str, tuple[float, float]] | None:
        """Return the least corner of each of a piece's parts, or None unless all have room."""
        corners = {}
        for name, extent in extents.items():
            shelves = self._shelves.setdefault(name, Shelves(*self._size, GAP))
            corner = shelves.add(*extent.tolist())
            if corner is None:
                return None
            corners[name] = corner
        return corners


class Bed:
    """A printer's build plate. Each piece on it is a list of parts, which move together."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.size = np.array(size)
        self.pieces: list[list[Mesh]] = []
        self.slicer, self.compact = "prusa", False
        self._room = Room(size)

    def turned_to_fit(self, parts: Sequence[Mesh]) -> Sequence[Mesh]:
        """Return the parts, turned if only that fits an empty bed, or raise DesignError."""
        if must_turn(np.ptp(box_of(parts), axis=0)[:2], self.size):
            return [part.transformed(_QUARTER_TURN) for part in parts]
        return parts

    def add(self, parts: Sequence[Mesh]) -> bool:
        """Lay a piece on the bed, and return whether there was room for it."""
        low, high = box_of(parts)
        corners = self._room.take({"": (high - low)[:2]})
        if corners is None:
            return False
        shift = np.array([*corners[""], 0]) - low
        self.pieces.append([part.moved(*shift.tolist()) for part in parts])
        return True

    def files(self, name: str) -> dict[str, bytes]:
        """Return the bed's files by name. In STL, inlaid letters have a file of their own."""
        with tempfile.TemporaryDirectory() as folder:
            return {file.name: file.read_bytes() for file in self._save(Path(folder, name))}

    def _save(self, path: Path) -> list[Path]:
        if FORMATS[path.suffix].filaments:
            face_count = sum(len(part.faces) for parts in self.pieces for part in parts)
            return save_as(Destination(path), face_count, self.pieces, self.slicer)
        written = save_pieces(path, [parts[0] for parts in self.pieces], compact=self.compact)
        letters = [part for parts in self.pieces for part in parts[1:]]
        if letters:
            written += save_pieces(
                path.with_stem(f"{path.stem}-text"), letters, compact=self.compact
            )
        return written


def must_turn(extent: Floats, bed: Floats, can_turn: bool = True) -> bool:
    """Return whether a piece fits an empty bed only when it is turned, or raise DesignError."""
    needed = extent + 2 * GAP
    if (needed <= bed).all():
        return False
    if can_turn and (needed[::-1] <= bed).all():
        return True
    width, depth = np.ceil(needed * 10) / 10
    raise DesignError(f"the piece needs a bed of {width:g} x {depth:g}. Make it smaller.")


def box_of(parts: Sequence[Mesh]) -> Floats:
    """Return the (2, 3) least and greatest corners of all the parts."""
    corners = np.concatenate([part.bounds for part in parts])
    return np.array([corners.min(0), corners.max(0)])
