"""What every reader of a spreadsheet gives."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from glyphcast.core.errors import LimitError
from glyphcast.core.threads import require_memory

MAX_ROWS = 100_000
MAX_CELLS = 20_000_000  # with the empty ones that stand to the left of a filled one
LAST_ROW = 2**20  # of any spreadsheet
TITLE_ROWS = 50  # the headings are among the first so many rows
UNSAVED = (
    "holds a formula with no saved value. Open the file in a spreadsheet, and save it from there."
)


class Cell(NamedTuple):
    shown: str
    number: float | None = None  # as it is stored, before a format rounds it
    fault: str = ""  # why it cannot be trusted; completes "the cell under 'name' ..."


EMPTY = Cell("")


class Merge(NamedTuple):
    """A block of cells that shows the value of its first. Rows count from 1, and columns from 0."""

    rows: range
    columns: range


class Line(NamedTuple):
    """A row of a sheet. Its `number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: Sequence[Cell]
    hidden: bool = False
    merges: Sequence[Merge] = ()  # those that begin in this row


class Sheet(NamedTuple):
    """A sheet whose `lines` are read only as they are asked for. Empty ones may be left out."""

    name: str
    lines: Callable[[], Iterator[Line]]
    active: bool = False  # it is the one in view when the workbook opens
    hidden: bool = False
    separator: str = ""  # between the cells, if it is text with several columns


class TooManyRowsError(LimitError):
    """A sheet with more rows than a batch takes."""


def check_row_count(filled_rows: int) -> None:
    """Raise `TooManyRowsError` once a sheet is too long, even if titles take up its first rows."""
    if filled_rows > MAX_ROWS + TITLE_ROWS:
        raise TooManyRowsError


def require_memory_for_tree(xml_bytes: int) -> None:
    """Raise LimitError if XML of this size would not fit in memory once it is parsed."""
    require_memory(15 * xml_bytes, "Copy the rows that you need to a new workbook.")


def error_cell(shown: str) -> Cell:
    """Return the cell for a formula's error, such as #N/A."""
    return Cell(shown, fault=f"shows the error {shown}. Mend it in the spreadsheet.")


def merges_by_row(merges: Sequence[Merge]) -> dict[int, list[Merge]]:
    """Return the merges by the number of the row in which they begin."""
    by_row: dict[int, list[Merge]] = {}
    for merge in merges:
        by_row.setdefault(merge.rows.start, []).append(merge)
    return by_row
