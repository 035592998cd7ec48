"""What a label has besides its record and its style, and how a keyword is shared among labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.core.errors import OptionError
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.label_texture import LabelTexture
from glyphcast.gl.labels.options import KEYWORDS, PANEL_EMS
from glyphcast.gl.labels.textures import span_of


class WatchedTexture(LabelTexture):
    """Labels' records, and what has changed in them, so that a still frame costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.writes = 0
        self._is_new_column = np.zeros(4 * rows.TEXELS, bool)
        self._is_new_record = np.zeros(len(self.records), bool)

    def reserve(self, count: int) -> None:
        """Make room for so many records."""
        super().reserve(count)
        if growth := len(self.records) - len(self._is_new_record):
            self._is_new_record = np.pad(self._is_new_record, (0, growth))

    def write(self, index: Ints | slice | int, values: Any, columns: Any = slice(None)) -> None:
        """Set these columns of these records. Decluttering's own writes count as no change."""
        super().write(index, values, columns)
        if columns != rows.CROWDED_OUT:
            written = span_of(columns, len(self._is_new_column))
            self._is_new_column[written.start : written.stop] = True
            self._is_new_record[index] = True
            self.writes += 1

    def copy_to(self, columns: Singles) -> Singles:
        """Return the records as columns. It brings its last result up to date, if that fits."""
        if growth := len(self.records) - columns.shape[1]:
            columns = np.pad(columns, ((0, 0), (0, growth)))
        if self._is_new_column.any():
            first = int(self._is_new_record.argmax())
            stop = len(self.records) - int(self._is_new_record[::-1].argmax())
            for column in np.flatnonzero(self._is_new_column).tolist():
                columns[column, first:stop] = self.records[first:stop, column]
            self._is_new_column[:] = self._is_new_record[:] = False
        return columns


def checked_columns(options: Mapping[str, Any], count: int) -> dict[str, Floats]:
    """Return those of the options that a record holds, checked and in the record's form."""
    return {
        name: rows.column(name, value, count)
        for name, value in options.items()
        if name in rows.COLUMNS and not (name in PANEL_EMS and value is None)
    }


def checked_priorities(value: Any, count: int) -> Floats | float:
    """Return one priority, or one for each of `count` labels, or raise OptionError."""
    if value is None:
        return 0.0
    try:
        priorities = np.asarray(value, float)
    except (TypeError, ValueError, OverflowError):
        priorities = np.array(np.nan)
    if np.isnan(priorities).any() or priorities.shape not in ((), (count,)):
        each = "" if count == 1 else f", or one for each of the {count:,} labels"
        message = f"priority must be a number{each}, not {repr(value)[:80]}."
        raise OptionError(message, option="priority")
    return priorities


def style_options(options: Mapping[str, Any], count: int) -> list[tuple[Ints, dict[str, Any]]]:
    """Return the options that need a layout, with the places of the labels that share them.

    A list that an option cannot take as one value has a value for each of the `count` labels.
    """
    shared = {name: value for name, value in options.items() if name not in KEYWORDS.plain}
    varied = {name: each for name in shared if (each := _each(name, shared[name], count))}
    if not varied:
        return [(np.arange(count), shared)]
    places: dict[tuple[Any, ...], list[int]] = {}
    for place, own_values in enumerate(zip(*varied.values())):
        places.setdefault(own_values, []).append(place)
    return [(np.array(own), shared | dict(zip(varied, values))) for values, own in places.items()]


def _each(name: str, value: Any, count: int) -> list[Any]:
    """Return an option's checked value for each label, or nothing if it has one for all."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if not isinstance(value, list | tuple) or len(value) != count or name not in KEYWORDS.options:
        return []
    option = KEYWORDS.options[name]
    if option.kind.takes(value):
        return []
    if count == 1 and isinstance(value, tuple):  # It is one wrong value, and is refused as such.
        return []
    return [None if each is None else option.checked(name, each) for each in value]
