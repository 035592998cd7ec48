"""What a program holds to change its labels: one, or many as arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints, frozen
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.table import LabelTable
from glyphcast.text.layout import Layout

_REMOVED = "this label was removed. Add a new one."


class _Column:
    """What is read is a copy that cannot be written: assign the whole value to change it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, handle: "_Handle", owner: type) -> Any:
        records = handle.sheet.table.records[handle.numbers()]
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
        handle.sheet.set(handle.numbers(), {self.name: value})


class _Handle:
    __slots__ = ("sheet",)
    sheet: LabelTable
    position, transform, size, color = _Column(), _Column(), _Column(), _Column()
    depth, billboard, screen_size = _Column(), _Column(), _Column()

    def numbers(self) -> Ints:
        raise NotImplementedError

    def shown(self, values: Any) -> Any:
        return values

    def set(self, **options: Any) -> None:
        """Change any options. None puts a layout option back to its default."""
        text = options.pop("text", None)
        self.sheet.set(self.numbers(), options)
        if text is not None:
            self.text = text  # type: ignore[misc]

    def remove(self) -> None:
        self.sheet.remove(self.numbers())


class Label(_Handle):
    __slots__ = ("_number", "_serial")

    def __init__(self, sheet: LabelTable, number: int, serial: int) -> None:
        self.sheet, self._number, self._serial = sheet, number, serial

    def _live(self) -> int:
        if self.sheet.serials.item(self._number) != self._serial:
            raise GlyphcastError(_REMOVED)
        return self._number

    def numbers(self) -> Ints:
        return np.array([self._live()])

    def shown(self, values: Any) -> Any:
        return values[0] if values.ndim > 1 else values.item()

    @property
    def text(self) -> Any:
        return self.sheet.texts[self._live()]

    @text.setter
    def text(self, text: Any) -> None:
        self.sheet.set_text(self._live(), text)

    @property
    def layout(self) -> Layout:
        """To measure it, or find carets; before its transform and position."""
        return self.sheet.layout(self._live())


class Labels(_Handle):
    """Each property is an array with a row a label, and takes one value for all, or one each."""

    __slots__ = ("_numbers", "_serials")

    def __init__(self, sheet: LabelTable, numbers: Ints, serials: Ints) -> None:
        self.sheet, self._numbers, self._serials = sheet, numbers, serials

    def numbers(self) -> Ints:
        if (self.sheet.serials[self._numbers] != self._serials).any():
            raise GlyphcastError("one of these labels was removed. Index the rest, and use those.")
        return self._numbers

    @property
    def text(self) -> list[Any]:
        return [self.sheet.texts[number] for number in self.numbers().tolist()]

    @text.setter
    def text(self, texts: Sequence[Any]) -> None:
        texts = [texts] * len(self) if isinstance(texts, str) else listed(texts)
        if len(texts) != len(self):
            raise OptionError(f"there are {len(self):,} labels, and {len(texts):,} texts.")
        for number, text in zip(self.numbers().tolist(), texts):
            self.sheet.set_text(number, text)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        """A Label; or Labels, for a slice, a mask or an array of indices."""
        numbers, serials = self._numbers[index], self._serials[index]
        if not numbers.ndim:
            return Label(self.sheet, int(numbers), int(serials))
        first = np.sort(np.unique(numbers, return_index=True)[1])
        return Labels(self.sheet, numbers[first], serials[first])

    def __iter__(self) -> Iterator[Label]:
        return (
            Label(self.sheet, *ids) for ids in zip(self._numbers.tolist(), self._serials.tolist())
        )


def listed(texts: Any) -> list[Any]:
    if isinstance(texts, str) or not hasattr(texts, "__iter__"):
        raise OptionError("give a list of texts, one for each label.")
    return list(texts.tolist() if isinstance(texts, np.ndarray) else texts)
