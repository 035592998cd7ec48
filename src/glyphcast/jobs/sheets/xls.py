"""Excel's XLS workbooks, the binary format of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd

from glyphcast.jobs.sheets.excel import formatted
from glyphcast.jobs.sheets.sheet import (
    EMPTY,
    Cell,
    Line,
    Merge,
    Sheet,
    error_cell,
    merges_by_row,
)


def sheets(data: bytes, encoding: str | None) -> list[Sheet]:
    """Return the workbook's sheets. Only one from before Excel 97 has an `encoding` to override."""
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        encoding_override=encoding,
        logfile=io.StringIO(),
    )
    return [
        # What xlrd calls visible is the sheet in view.
        Sheet(sheet.name, partial(_lines, sheet), bool(sheet.sheet_visible), sheet.visibility != 0)
        for sheet in book.sheets()
    ]


def _lines(sheet: Any) -> Iterator[Line]:
    blocks = [
        Merge(range(top + 1, bottom + 1), range(left, right))
        for top, bottom, left, right in sheet.merged_cells
    ]
    merges = merges_by_row(blocks)
    for row in range(sheet.nrows):
        cells = [_cell(cell, sheet.book) for cell in sheet.row(row)]
        hidden = row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden)
        yield Line(row + 1, cells, hidden, merges.get(row + 1, ()))


def _cell(cell: Any, book: Any) -> Cell:
    if cell.ctype in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
        return EMPTY
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_cell(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
    format_id = book.xf_list[cell.xf_index].format_key
    known = book.format_map.get(format_id)
    code = known.format_str if known and known.format_str else "General"
    return formatted(value, code, format_id, from_1904=book.datemode == 1)
