"""CSV and its kin: text in which a separator divides the cells."""

import csv
import re
from collections.abc import Iterator
from functools import partial

from glyphcast.jobs.sheets.sheet import Cell, Line, Sheet

_ONE_COLUMN = "\x1f"  # a separator that no one types
_SEPARATORS = (",", ";", "\t", "|")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports keep Excel from dropping the zeros of 007
_UNCLOSED = "has a stray quotation mark, which nothing closes. Close it, or remove it."


def readings(text: str) -> list[Sheet]:
    """Return the text as one column, and as each separator that it holds would divide it."""
    divided = [
        Sheet("", partial(_lines, text, separator), separator=separator)
        for separator in _SEPARATORS
        if separator in text
    ]
    return [Sheet("", partial(_lines, text, _ONE_COLUMN)), *divided]


class _Cursor:
    """The lines of a text, from a `position` that can be set back."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def __iter__(self) -> "_Cursor":
        return self

    def __next__(self) -> str:
        line = _LINE.match(self.text, self.position)
        if line is None:
            raise StopIteration
        self.position = line.end()
        return line[0]


def _lines(text: str, separator: str) -> Iterator[Line]:
    cursor = _Cursor(text)
    reader = csv.reader(cursor, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while cursor.position < len(text):
        start = cursor.position
        try:
            cells = [_cell(field) for field in next(reader)]
        except csv.Error:
            cursor.position = start
            cells = _as_typed(next(cursor).rstrip("\r\n"), separator)
        number += 1
        yield Line(number, cells)


def _cell(field: str) -> Cell:
    guarded = _KEPT_AS_TEXT.fullmatch(field)
    return Cell(guarded[1] if guarded else field)


def _as_typed(line: str, separator: str) -> list[Cell]:
    """Return the cells of a line that breaks CSV's rules for quotes, as `"Bobby" Tables` does.

    Quotation marks that enclose a whole cell are CSV's. All others are part of the text.
    """
    end = re.escape(separator)
    cell_pattern = rf'(?: *"((?:[^"]|"")*+)" *|([^{end}]*)){end}'
    cells = []
    for quoted, typed in re.findall(cell_pattern, line + separator):
        if quoted:
            cells.append(Cell(quoted.replace('""', '"')))
        elif typed.lstrip().startswith('"') and typed.count('"') % 2:
            cells.append(Cell(typed, fault=_UNCLOSED))
        else:
            cells.append(_cell(typed))
    return cells
