"""What a program holds to change its labels: one, or many as arrays."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, frozen
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.core.kinds import Number
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.options import KEYWORDS, shows_label_keywords
from glyphcast.gl.labels.table import LabelTable
from glyphcast.text.layout import Layout

PIXEL = Number(-1e9, 1e9)
_REMOVED = "this label was removed. Add a new one."


class _Property:
    """One option of a label. What is read is a copy: assign the whole value to change it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.__doc__ = KEYWORDS.options[name].help

    def __get__(self, handle: "_Handle | None", owner: type) -> Any:
        if handle is None:
            return self
        table, numbers = handle.table, handle.numbers()
        if self.name == "priority":
            return handle.shown(frozen(table.priorities[numbers]))
        if self.name in rows.COLUMNS:
            return handle.shown(frozen(rows.shown(self.name, table.texture.records[numbers])))
        return handle.shown([table.styles[label].value_of(self.name) for label in numbers.tolist()])

    def __set__(self, handle: "_Handle", value: Any) -> None:
        handle.table.set(handle.numbers(), {self.name: value})


class _Handle:
    """It has a property for each of `KEYWORDS`, and slots, so that a misspelt one raises."""

    __slots__ = ("table",)
    table: LabelTable

    def numbers(self) -> Ints:
        raise NotImplementedError

    def shown(self, values: Any) -> Any:
        return values

    @shows_label_keywords
    def set(self, *, text: Any = None, **options: Any) -> None:
        """Change any options. None puts most back to their defaults."""
        self.table.set(self.numbers(), options)
        if text is not None:
            self.text = text  # type: ignore[misc]

    def remove(self) -> None:
        """Take it out of its batch, for good."""
        self.table.remove(self.numbers())


for _name in KEYWORDS.options:
    setattr(_Handle, _name, _Property(_name))


class Label(_Handle):
    """One text in a `TextBatch`. Assign to its properties to change it.

    >>> label = batch.add("FPS 60", position=(10, 20))
    >>> label.text = "FPS 59"
    """

    __slots__ = ("__weakref__", "_number", "_serial")

    def __init__(self, table: LabelTable, number: int, serial: int) -> None:
        self.table, self._number, self._serial = table, number, serial

    def _live(self) -> int:
        if self.table.serials.item(self._number) != self._serial:
            raise GlyphcastError(_REMOVED)
        return self._number

    def numbers(self) -> Ints:
        return np.array([self._live()])

    def shown(self, values: Any) -> Any:
        return values[0].item() if isinstance(values[0], np.generic) else values[0]

    @property
    def text(self) -> Any:
        """What it shows: a string, spans or a Layout."""
        return self.table.texts[self._live()]

    @text.setter
    def text(self, text: Any) -> None:
        table, number = self.table, self._number
        if table.serials.item(number) != self._serial:  # `_live`, without the cost of a call
            raise GlyphcastError(_REMOVED)
        table.set_text(number, text)

    @property
    def layout(self) -> Layout:
        """Its layout, before its transform and position, to measure it or to find carets."""
        return self.table.layout(self._live())

    @property
    def box(self) -> tuple[float, float, float, float] | None:
        """Its left, bottom, right and top in pixels, as last drawn, or None if it did not show.

        It holds the text's lines and any panel, and is cut to `clip`.
        """
        (box,) = self.table.last_frame.boxes(self.numbers(), np.array([self._serial]))
        left, bottom, right, top = box.tolist()
        return None if np.isnan(left) else (left, bottom, right, top)

    def caret_at(self, x: float, y: float) -> int | None:
        """Return the index in its text of the caret nearest to a pixel, where it was last drawn.

        The pixel may lie outside it, as in a drag. It is None for a label that has not been drawn,
        or whose plane does not show at that pixel.
        """
        x, y = PIXEL.checked("x", x), PIXEL.checked("y", y)
        point = self.table.last_frame.point_in(self._live(), self._serial, x, y)
        if point is None:
            return None
        layout = self.layout
        return layout.hit(point[0] * layout.size, point[1] * layout.size)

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
        """What each label shows."""
        return [self.table.texts[number] for number in self.numbers().tolist()]

    @text.setter
    def text(self, texts: Sequence[Any]) -> None:
        texts = [texts] * len(self) if isinstance(texts, str) else listed(texts)
        if len(texts) != len(self):
            raise OptionError(f"there are {len(self):,} labels, and {len(texts):,} texts.")
        for number, text in zip(self.numbers().tolist(), texts):
            self.table.set_text(number, text)

    @property
    def box(self) -> Floats:
        """Each label's `box`, as (n, 4). The row of one that did not show is NaN."""
        return frozen(self.table.last_frame.boxes(self.numbers(), self._serials))

    def index(self, label: Label) -> int:
        """Return the place of a label among these, or raise ValueError."""
        if label not in self:
            raise ValueError(f"{label!r} is not one of these labels.")
        return int((self._serials == label._serial).argmax())

    def __contains__(self, label: object) -> bool:
        if not isinstance(label, Label) or label.table is not self.table:
            return False
        return label._serial in self._serials

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        return f"<{len(self):,} Labels>"

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Label: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | Ints | Bools) -> "Labels": ...
    def __getitem__(self, index: Any) -> Any:
        """Return a Label, or Labels for a slice, a mask or an array of indices."""
        numbers, serials = self._numbers[index], self._serials[index]
        if not numbers.ndim:
            return label_for(self.table, int(numbers), int(serials))
        first = np.sort(np.unique(numbers, return_index=True)[1])
        return Labels(self.table, numbers[first], serials[first])

    def __iter__(self) -> Iterator[Label]:
        for number, serial in zip(self._numbers.tolist(), self._serials.tolist()):
            yield label_for(self.table, number, serial)


def label_for(table: LabelTable, number: int, serial: int) -> Label:
    """Return a label's one handle, so that `is`, `==` and dictionaries all know it again."""
    label: Label | None = table.handles.get(serial)
    if label is None:
        label = table.handles[serial] = Label(table, number, serial)
    return label


def listed(texts: Any) -> list[Any]:
    if isinstance(texts, str) or not hasattr(texts, "__iter__"):
        raise OptionError("give a list of texts, one for each label.")
    return list(texts.tolist() if isinstance(texts, np.ndarray) else texts)
