"""What a program holds to change its labels: one, or many as arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints, frozen
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.options import shows_label_keywords
from glyphcast.gl.labels.table import LabelTable
from glyphcast.text.layout import Layout

_REMOVED = "this label was removed. Add a new one."


class _Column:
    """What is read is a copy that cannot be written: assign the whole value to change it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, handle: "_Handle", owner: type) -> Any:
        records = handle.table.texture.records[handle.numbers()]
        values: Any = records[:, rows.COLUMNS[self.name]]
        if self.name == "transform":
            last = np.tile(np.eye(4, dtype=np.float32)[3], (len(values), 1))
            values = np.hstack((values, last)).reshape(-1, 4, 4)
        elif self.name == "depth":
            values = np.where(values < 0, records[:, rows.SIZE] / 4, values)
        elif self.name in ("billboard", "screen_size"):
            values = values > 0
        return handle.shown(frozen(values))

    def __set__(self, handle: "_Handle", value: Any) -> None:
        handle.table.set(handle.numbers(), {self.name: value})


class _Handle:
    __slots__ = ("table",)
    table: LabelTable
    position, transform, size, color = _Column(), _Column(), _Column(), _Column()
    depth, billboard, screen_size = _Column(), _Column(), _Column()

    def numbers(self) -> Ints:
        raise NotImplementedError

    def shown(self, values: Any) -> Any:
        return values

    @shows_label_keywords
    def set(self, *, text: Any = None, **options: Any) -> None:
        """Change any options. None puts a layout option back to its default."""
        self.table.set(self.numbers(), options)
        if text is not None:
            self.text = text  # type: ignore[misc]

    def remove(self) -> None:
        self.table.remove(self.numbers())


class Label(_Handle):
    """One text in a `TextBatch`. Assign to its properties to change it.

    >>> label = batch.add("FPS 60", position=(10, 20))
    >>> label.text = "FPS 59"
    """

    __slots__ = ("_number", "_serial")

    def __init__(self, table: LabelTable, number: int, serial: int) -> None:
        self.table, self._number, self._serial = table, number, serial

    def _live(self) -> int:
        if self.table.serials.item(self._number) != self._serial:
            raise GlyphcastError(_REMOVED)
        return self._number

    def numbers(self) -> Ints:
        return np.array([self._live()])

    def shown(self, values: Any) -> Any:
        return values[0] if values.ndim > 1 else values.item()

    @property
    def text(self) -> Any:
        return self.table.texts[self._live()]

    @text.setter
    def text(self, text: Any) -> None:
        self.table.set_text(self._live(), text)

    @property
    def layout(self) -> Layout:
        """Its layout, before its transform and position, to measure it or to find carets."""
        return self.table.layout(self._live())

    def __repr__(self) -> str:
        if self.table.serials.item(self._number) != self._serial:
            return "<Label, removed>"
        return f"<Label {repr(self.text)[:60]}>"


class Labels(_Handle):
    """Several labels. A property has a row for each, and takes one value for all or one each.

    >>> tags = batch.add_many(["one", "two"], position=[(0, 50), (0, 80)])
    >>> tags.color = ["red", "gold"]
    """

    __slots__ = ("_numbers", "_serials")

    def __init__(self, table: LabelTable, numbers: Ints, serials: Ints) -> None:
        self.table, self._numbers, self._serials = table, numbers, serials

    def numbers(self) -> Ints:
        if (self.table.serials[self._numbers] != self._serials).any():
            raise GlyphcastError("one of these labels was removed. Index the rest, and use those.")
        return self._numbers

    @property
    def text(self) -> list[Any]:
        return [self.table.texts[number] for number in self.numbers().tolist()]

    @text.setter
    def text(self, texts: Sequence[Any]) -> None:
        texts = [texts] * len(self) if isinstance(texts, str) else listed(texts)
        if len(texts) != len(self):
            raise OptionError(f"there are {len(self):,} labels, and {len(texts):,} texts.")
        for number, text in zip(self.numbers().tolist(), texts):
            self.table.set_text(number, text)

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        return f"<{len(self):,} Labels>"

    def __getitem__(self, index: Any) -> Any:
        """Return a Label, or Labels for a slice, a mask or an array of indices."""
        numbers, serials = self._numbers[index], self._serials[index]
        if not numbers.ndim:
            return Label(self.table, int(numbers), int(serials))
        first = np.sort(np.unique(numbers, return_index=True)[1])
        return Labels(self.table, numbers[first], serials[first])

    def __iter__(self) -> Iterator[Label]:
        return (
            Label(self.table, *ids) for ids in zip(self._numbers.tolist(), self._serials.tolist())
        )


def listed(texts: Any) -> list[Any]:
    if isinstance(texts, str) or not hasattr(texts, "__iter__"):
        raise OptionError("give a list of texts, one for each label.")
    return list(texts.tolist() if isinstance(texts, np.ndarray) else texts)
