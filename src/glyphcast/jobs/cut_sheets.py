"""Packing flat pieces onto sheets of material, in rows, as they come."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from glyphcast.geometry.packing import Shelves
from glyphcast.io.formats import FORMATS
from glyphcast.io.sheet import Bitmap, Sheet, SheetLayer
from glyphcast.jobs.beds import GAP, must_turn
from glyphcast.shape.saving import named


class CutSheets:
    """A sheet of each material, for a laser's bed. A piece is its drawing on each, by name.

    A piece's parts all go on sheets of the same number, so one set of sheets makes whole pieces.
    """

    def __init__(self, size: tuple[float, float]) -> None:
        self.size = np.array(size)
        self._shelves: dict[str, Shelves[float]] = {}
        self._layers: dict[str, list[SheetLayer]] = {}

    def turned_to_fit(self, parts: Mapping[str, Sheet]) -> dict[str, Sheet]:
        """Return the parts, each turned if only that fits an empty sheet, or raise DesignError."""
        turned = dict(parts)
        for name, part in parts.items():
            can_turn = not any(isinstance(mark, Bitmap) for mark in part.marks)
            if must_turn(np.ptp(part.bounds, axis=0), self.size, can_turn):
                turned[name] = part.transformed(1j)
        return turned

    def add(self, parts: Mapping[str, Sheet]) -> bool:
        """Lay a piece's parts on their sheets, and return whether there was room for them all."""
        placed = {}
        width, height = self.size.tolist()
        for name, part in parts.items():
            shelves = self._shelves.setdefault(name, Shelves(width, height, GAP))
            corner = shelves.add(*np.ptp(part.bounds, axis=0).tolist())
            if corner is None:
                return False
            # Rows run down from the top left corner, where most lasers start.
            x, y = corner
            shift = complex(x - part.bounds[0, 0], height - y - part.bounds[1, 1])
            placed[name] = part.transformed(1, shift)
        for name, part in placed.items():
            self._layers.setdefault(name, []).extend(part.layers)
        return True

    def files(self, name: str) -> dict[str, bytes]:
        """Return the file of each sheet, by its name."""
        files = {}
        for material, layers in self._layers.items():
            file = io.BytesIO()
            FORMATS[Path(name).suffix].write(file, Sheet.of(layers, np.array([(0, 0), self.size])))
            files[named(Path(name), material).name] = file.getvalue()
        return files
