"""A table file to its rows: which sheet is meant, where its headings are, and what is left out."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest
from typing import NamedTuple

from glyphcast.core.errors import DesignError, LimitError, OptionError, near_names
from glyphcast.core.files import as_path
from glyphcast.jobs.sheets import delimited, workbook
from glyphcast.jobs.sheets.sheet import (
    EMPTY,
    LAST_ROW,
    MAX_CELLS,
    MAX_ROWS,
    TITLE_ROWS,
    Cell,
    Line,
    Sheet,
    TooManyRowsError,
    error_cell,
)
from glyphcast.text.decode import decoded

MAX_BYTES = 64 * 2**20
_BLANK = re.compile(r"\s*(```\w*\s*)?")  # or the fence of a table that was copied from a chat
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?|summe|gesamt", re.IGNORECASE)
# In a CSV, or pasted as a value, an error is only text. A hashtag such as #LOVE! is not one.
_ERROR = re.compile(
    r"#(N/A|NV|N/[BD]|ERROR!)|Err:\d{3}"
    r"|#¡?(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|BEZUG|WERT|ZAHL|VALEUR|VALOR|VALORE|RIF)!"
    r"|#¿?(NAME|NOM|NOME|NOMBRE)\?"
)
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|table|\?xml)", re.IGNORECASE)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, Cell]  # those of the columns in use, by the `key` of their headings
    fault: str = ""  # why it cannot be trusted, if so


@dataclass
class Table:
    """The rows to make, and what a report should say of how they were read."""

    rows: list[Row] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)  # the cause, by the row's number
    headings: list[str] = field(default_factory=list)  # the `key` of each column
    unused_headings: list[str] = field(default_factory=list)
    sheet: str | None = None
    other_sheets: list[str] = field(default_factory=list)
    encoding: str | None = None  # a workbook has none
    separator: str = ""  # of a text with several columns
    note: str = ""  # names the sheet, or any encoding but UTF-8


class _Headed(NamedTuple):
    """A sheet, and the row that names its columns."""

    sheet: Sheet
    number: int
    headings: list[str]


def key(heading: str) -> str:
    """Without case and spacing. A flag's dashes survive autocorrect, and a spreadsheet's guards."""
    words = " ".join(unicodedata.normalize("NFC", heading).casefold().split())
    return re.sub("^['=]?(--|[–—])", "--", words)


def read_table(
    path: str | os.PathLike[str],
    wanted: Collection[str],
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Return the rows under the first one that has every wanted heading, or if none is, any flag.

    The `sheet` of a workbook and the `encoding` of a text are found unless they are given. Raises
    `DesignError` if there are no such rows, and `LimitError` if there are too many.
    """
    label = repr(os.fspath(path))
    return parse_table(_contents(path, label), label, wanted, sheet, encoding)


def parse_table(
    data: bytes,
    label: str,
    wanted: Collection[str],
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Do as `read_table` does with a file's bytes. Messages call it `label`."""
    try:
        if workbook.is_workbook(data):
            with workbook.opened(data, label, encoding) as sheets:
                return _from_workbook(sheets, wanted, sheet, label)
        if sheet is not None:
            raise OptionError(f"{label} is text, and has no sheets. Leave out the sheet.")
        return _from_text(data, wanted, encoding, label)
    except TooManyRowsError:
        raise LimitError(f"{label} has over {MAX_ROWS:,} rows. Split it.") from None


def list_table(sheet: Sheet, heading: str, label: str) -> Table:
    """Return the rows of a plain list, which has one column and no row of headings."""
    return _rows(_Headed(sheet, 0, [heading]), [heading], label, is_text=False)


def _contents(path: str | os.PathLike[str], label: str) -> bytes:
    file = as_path(path)
    try:
        if file.stat().st_size > MAX_BYTES:
            raise LimitError(
                f"{label} is over {MAX_BYTES >> 20} MiB, the limit for a table. Split it."
            )
        return file.read_bytes()
    except OSError as error:
        raise DesignError(f"cannot read {label}: {error.strerror}. Check the path.") from None


def _from_text(data: bytes, wanted: Collection[str], encoding: str | None, label: str) -> Table:
    content = decoded(data, label, encoding, DesignError)
    if _WEB_PAGE.match(content.text):
        raise DesignError(
            f"{label} is HTML or XML, whatever its name. "
            "Open it in a spreadsheet, and save it as XLSX or CSV."
        )
    readings = delimited.readings(content.text)
    found = list(_with_headings(readings, wanted))
    if not found:
        raise _lacking(readings, wanted, label)
    # The right way to divide a text gives the most headings.
    headed = max(found, key=lambda reading: len(reading.headings))
    table = _rows(headed, wanted, label, is_text=True)
    table.encoding, table.note = content.encoding, content.note
    return table


def _from_workbook(
    sheets: list[Sheet], wanted: Collection[str], name: str | None, label: str
) -> Table:
    in_view = [sheet for sheet in sheets if not sheet.hidden]
    if name is None:
        candidates = sorted(in_view, key=lambda sheet: not sheet.active)
    else:
        candidates = [sheet_called(name, sheets, label)]
    headed = next(_with_headings(candidates, wanted), None)
    if headed is None:
        where = label if name is None else f"sheet {candidates[0].name!r} of {label}"
        raise _lacking(candidates, wanted, where)
    table = _rows(headed, wanted, f"sheet {headed.sheet.name!r} of {label}", is_text=False)
    table.sheet = headed.sheet.name
    table.other_sheets = [sheet.name for sheet in in_view if sheet is not headed.sheet]
    table.note = f"read from sheet {table.sheet!r}"
    if table.other_sheets:
        table.note += f", not {' or '.join(map(repr, table.other_sheets))}"
    return table


def sheet_called(name: str, sheets: list[Sheet], label: str) -> Sheet:
    """Return the sheet with this name, or raise `OptionError`."""
    for sheet in sheets:
        if key(sheet.name) == key(name):
            return sheet
    names = ", ".join(repr(sheet.name) for sheet in sheets)
    raise OptionError(f"{label} has no sheet {name!r}. Give one of {names}.")


def _top(sheet: Sheet) -> Iterator[Line]:
    """Return the rows in which headings are looked for."""
    return takewhile(lambda line: line.number <= TITLE_ROWS, sheet.lines())


def _with_headings(sheets: list[Sheet], wanted: Collection[str]) -> Iterator[_Headed]:
    for sheet in sheets:
        for line in _top(sheet):
            headings = [key(cell.shown) for cell in line.cells]
            has_flag = any(heading.startswith("--") for heading in headings)
            if set(headings) >= set(wanted) and (wanted or has_flag):
                yield _Headed(sheet, line.number, headings)
                break


def _lacking(sheets: list[Sheet], wanted: Collection[str], label: str) -> DesignError:
    what = "column headed like a flag."
    if wanted:
        lines = (line for sheet in sheets for line in _top(sheet) if line.number <= 5)
        seen = {cell.shown for line in lines for cell in line.cells}
        lacking = next((name for name in wanted if name not in map(key, seen)), ", ".join(wanted))
        what = f"column {lacking!r}.{near_names(lacking, seen)}"
    return DesignError(f"{label} has no {what} Its first row must name the columns.")


def _rows(headed: _Headed, wanted: Collection[str], label: str, is_text: bool) -> Table:
    columns = _columns_in_use(headed.headings, wanted, label)
    table = Table(headings=headed.headings, separator=headed.sheet.separator)
    table.unused_headings = [name for name in headed.headings if name not in columns]
    first_text = ""  # of the last row
    cell_count = 0
    for line in _unmerged(headed, columns.values()):
        cell_count += len(line.cells)
        if cell_count > MAX_CELLS:
            raise LimitError(f"{label} has over {MAX_CELLS:,} cells. Delete the unused columns.")
        texts = [cell.shown for cell in line.cells]
        cells = {heading: _cell_at(line, column) for heading, column in columns.items()}
        if _BLANK.fullmatch("".join(texts)) and not any(cell.fault for cell in cells.values()):
            continue
        if line.hidden:
            table.left_out[line.number] = "hidden in the sheet"
        elif _repeats_headings(texts, headed.headings):
            table.left_out[line.number] = "the headings again"
        else:
            surplus = texts[len(headed.headings) :] if is_text else []
            table.rows.append(Row(line.number, cells, fault_of(cells, surplus)))
            first_text = next(filter(None, map(str.strip, texts)), "")
        if len(table.rows) > MAX_ROWS:
            raise TooManyRowsError
    if not table.rows:
        remedy = "Show the hidden ones" if table.left_out and not is_text else "Add some"
        raise DesignError(f"{label} has no rows under its headings. {remedy}.")
    if len(table.rows) > 1 and _TOTAL.fullmatch(first_text):
        fault = f"{first_text!r} looks like a spreadsheet's total. Delete the row, or move it up."
        table.rows[-1] = table.rows[-1]._replace(fault=fault)
    return table


def _columns_in_use(headings: list[str], wanted: Collection[str], label: str) -> dict[str, int]:
    """Return the place of each column that is wanted, or is headed like a flag."""
    columns: dict[str, int] = {}
    for column, heading in enumerate(headings):
        if heading in columns:
            raise DesignError(f"{label} has two columns {heading!r}. Rename one.")
        if heading in wanted or heading.startswith("--"):
            columns[heading] = column
    return columns


def _unmerged(headed: _Headed, in_use: Collection[int]) -> Iterator[Line]:
    """Return the lines under the headings, with a merged cell's value in each row that it covers.

    Across columns it counts once, in the first that is in use: a name that is merged over the
    columns for first and last names is not lettered twice. Nor is one that is merged down into
    rows with nothing of their own.
    """
    carried: dict[int, tuple[range, Cell]] = {}  # by column: the rows of a merge, and its value
    for line in headed.sheet.lines():
        if line.number > LAST_ROW:
            raise TooManyRowsError
        if line.number <= headed.number:
            continue
        for merge in line.merges:
            value = _cell_at(line, merge.columns.start)
            covered = [column for column in in_use if column in merge.columns]
            for column in covered:
                carried[column] = merge.rows, value if column == covered[0] else EMPTY
        carried = {column: held for column, held in carried.items() if line.number in held[0]}
        if carried and any(cell.shown or cell.fault for cell in line.cells):
            cells = [*line.cells, *[EMPTY] * (max(carried) + 1 - len(line.cells))]
            for column, (_, value) in carried.items():
                cells[column] = value
            line = line._replace(cells=cells)
        yield line


def _cell_at(line: Line, column: int) -> Cell:
    cell = line.cells[column] if column < len(line.cells) else EMPTY
    shown = cell.shown.strip()
    if _ERROR.fullmatch(shown):
        return error_cell(shown)
    return Cell(shown, cell.number, cell.fault)


def _repeats_headings(texts: list[str], headings: list[str]) -> bool:
    pairs = zip_longest(texts, headings, fillvalue="")
    return all(key(text) == heading for text, heading in pairs)


def fault_of(cells: dict[str, Cell], surplus: Collection[str] = ()) -> str:
    """Return why a row cannot be trusted, or "". `surplus` has its cells past the last heading."""
    for heading, cell in cells.items():
        if cell.fault:
            return f"the cell under {heading!r} {cell.fault}"
    if "".join(surplus).strip():
        return "it has more cells than headings. Quote any cell that holds the separator."
    return ""
