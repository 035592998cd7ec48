"""What the writers of flat files take: named layers of fills, lines and pictures."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, as_pairs, as_points
from glyphcast.core.color import Color


class Operation(Enum):
    """What a laser does with a layer, in the order that it must: a part that is cut free may shift.

    Each value is the colour that stands for it: in SVG, and by its number in DXF.
    """

    ENGRAVE = ("#000000", 7)
    SCORE = ("#00FF00", 3)
    CUT_INNER = ("#0000FF", 5)
    CUT = ("#FF0000", 1)


class Paths(NamedTuple):
    """Copies of some distinct paths, so that a letter is worked out once however often it comes."""

    distinct: list[Points]  # (k, 4) cubic Béziers each, end to end
    which: Ints  # (copies,), into `distinct`
    shifts: Points  # (copies,)
    closed: bool
    tolerance: float  # how far a format that has no Béziers may stray from them

    @classmethod
    def of(cls, paths: list[Points], closed: bool, tolerance: float) -> "Paths":
        """Return one copy of each path, where it lies."""
        return cls(paths, np.arange(len(paths)), np.zeros(len(paths), complex), closed, tolerance)

    def only(self, copies: Ints) -> "Paths":
        """Return these copies, in this order."""
        used, which = np.unique(self.which[copies], return_inverse=True)
        distinct = [self.distinct[nth] for nth in used.tolist()]
        return self._replace(distinct=distinct, which=which, shifts=self.shifts[copies])

    def transformed(self, factor: complex, shift: complex) -> "Paths":
        return self._replace(
            distinct=[path * factor for path in self.distinct],
            shifts=self.shifts * factor + shift,
            tolerance=self.tolerance * abs(factor),
        )


class Fill(NamedTuple):
    """An area in one colour. Its paths run anticlockwise, and clockwise round a hole."""

    paths: Paths
    color: Color | None = None


class Lines(NamedTuple):
    """Paths with no width, for a pen or a beam to follow."""

    paths: Paths
    color: Color | None = None


class Bitmap(NamedTuple):
    """A picture that fills a box."""

    png: bytes
    box: Floats  # (2, 2): the lowest and the highest corner


Mark = Fill | Lines | Bitmap


class SheetLayer(NamedTuple):
    """Marks under one name, which may be "". An operation's colour takes the place of theirs."""

    name: str
    marks: list[Mark]
    operation: Operation | None = None


class Sheet(NamedTuple):
    """A whole file. Later layers lie over earlier ones."""

    layers: list[SheetLayer]
    bounds: Floats  # (2, 2)

    @classmethod
    def of(cls, layers: list[SheetLayer], bounds: Floats) -> "Sheet":
        """Return the sheet with its layers in a laser's order, and namesakes merged."""
        marks: dict[tuple[str, Operation | None], list[Mark]] = {}
        order = [None, *Operation]
        for layer in sorted(layers, key=lambda layer: order.index(layer.operation)):
            marks.setdefault((layer.name, layer.operation), []).extend(layer.marks)
        merged = [SheetLayer(name, own, how) for (name, how), own in marks.items() if own]
        return cls(merged, bounds)

    @property
    def marks(self) -> list[Mark]:
        return [mark for layer in self.layers for mark in layer.marks]

    def transformed(self, factor: complex, shift: complex = 0) -> "Sheet":
        """Return it scaled, perhaps turned by right angles, and then moved. No bitmap is turned."""

        def box(corners: Floats) -> Floats:
            return np.sort(as_pairs(as_points(np.array(corners)) * factor + shift), axis=0)

        def moved(mark: Mark) -> Mark:
            if isinstance(mark, Bitmap):
                return mark._replace(box=box(mark.box))
            return mark._replace(paths=mark.paths.transformed(factor, shift))

        layers = [layer._replace(marks=list(map(moved, layer.marks))) for layer in self.layers]
        return Sheet(layers, box(self.bounds))
