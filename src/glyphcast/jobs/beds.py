"""Packing pieces onto build plates, in rows, as they come."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glyphcast.core.errors import DesignError, at_least
from glyphcast.io.formats import save
from glyphcast.io.records import Node
from glyphcast.mesh.booleans import concatenated
from glyphcast.mesh.mesh import Mesh

GAP = 3.0  # millimetres, between pieces and round the edge

_QUARTER = np.array([[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1.0]])


class Bed:
    def __init__(self, size: tuple[float, float]) -> None:
        self.size = np.array(size)
        self.pieces: list[list[Mesh]] = []
        self._shelves: list[list[float]] = []  # the x that is free, y, and height

    def turned_to_fit(self, parts: Sequence[Mesh]) -> Sequence[Mesh]:
        extent = np.ptp(_box(parts), axis=0) + 2 * GAP
        if (extent <= self.size).all():
            return parts
        if (extent[::-1] <= self.size).all():
            return [part.transformed(_QUARTER) for part in parts]
        raise DesignError(
            f"the piece needs a bed of {' x '.join(map(at_least, extent))}. Make it smaller."
        )

    def add(self, parts: Sequence[Mesh]) -> bool:
        """On the first shelf with room; false if the bed is full."""
        low, high = _box(parts)
        wide, tall = high - low
        top = self._shelves[-1][1] + self._shelves[-1][2] + GAP if self._shelves else GAP
        for nth, shelf in enumerate([*self._shelves, [GAP, top, tall]]):
            x, y, height = shelf
            room = (
                self.size[1] - GAP - y if nth >= len(self._shelves) - 1 else height
            )  # the last may grow
            if x + wide + GAP <= self.size[0] and tall <= room:
                self._shelves[nth : nth + 1] = [[x + wide + GAP, y, max(height, tall)]]
                self.pieces.append(
                    [part.transformed((x - low[0], y - low[1], 0)) for part in parts]
                )
                return True
        return False

    def files(self, name: str, slicer: str) -> dict[str, bytes]:
        """Return the bed's files by name. In STL, inlaid letters have a file of their own."""
        plates = [parts[0] for parts in self.pieces]
        letters = [part for parts in self.pieces for part in parts[1:]]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name)
            written = save(
                path,
                "mm",
                solid=lambda _: concatenated(plates),
                nodes=lambda: [Node(f"piece_{nth}", mesh) for nth, mesh in enumerate(plates, 1)],
                objects=(lambda: self.pieces, slicer),
            )
            if letters and path.suffix == ".stl":
                beside = path.with_stem(f"{path.stem}-text")
                written += save(beside, "mm", solid=lambda _: concatenated(letters))
            return {file.name: file.read_bytes() for file in written}


def _box(parts: Sequence[Mesh]) -> np.typing.NDArray[np.float64]:
    corners = np.concatenate([part.bounds[:, :2] for part in parts])
    return np.array([corners.min(0), corners.max(0)])
