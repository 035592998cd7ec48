"""Packing flat pieces onto sheets of material, in rows, as they come."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from glyphcast.io.formats import FORMATS
from glyphcast.io.sheet import Bitmap, Sheet, SheetLayer
from glyphcast.jobs.beds import Room, must_turn
from glyphcast.shape.saving import named


class CutSheets:
    """A sheet of each material, for a laser's bed. A piece is its drawing on each, by name.

    A piece's parts all go on sheets of the same number, so one set of sheets makes whole pieces.
    """

    def __init__(self, size: tuple[float, float]) -> None:
        self.size = np.array(size)
        self._room = Room(size)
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
        extents = {name: np.ptp(part.bounds, axis=0) for name, part in parts.items()}
        corners = self._room.take(extents)
        if corners is None:
            return False
        for name, part in parts.items():
            # Rows run down from the top left corner, where most lasers start.
            x, y = corners[name]
            shift = complex(x - part.bounds[0, 0], self.size[1] - y - part.bounds[1, 1])
            self._layers.setdefault(name, []).extend(part.transformed(1, shift).layers)
        return True

    def files(self, name: str) -> dict[str, bytes]:
        """Return the file of each sheet, by its name."""
        files = {}
        for material, layers in self._layers.items():
            file = io.BytesIO()
            FORMATS[Path(name).suffix].write(file, Sheet.of(layers, np.array([(0, 0), self.size])))
            files[named(Path(name), material).name] = file.getvalue()
        return files
