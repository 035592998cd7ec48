"""Excel's XLSX workbooks.

openpyxl streams a sheet's values and formats, so a sheet that is not wanted costs nothing. While
it streams it does not tell of hidden rows, merged cells or formulas: `_survey` looks those up.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any

from lxml import etree
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape

from glyphcast.jobs.sheets.excel import formatted
from glyphcast.jobs.sheets.sheet import (
    EMPTY,
    UNSAVED,
    Cell,
    Line,
    Merge,
    Sheet,
    check_row_count,
    error_cell,
    merges_by_row,
)

_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")  # as the return in a line break from Windows


def sheets(data: bytes) -> list[Sheet]:
    """Return the workbook's sheets, in the order of their tabs."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return [
        Sheet(
            sheet.title,
            partial(_lines, reader, sheet, parts[sheet.title]),
            active=sheet is reader.wb.active,
            hidden=sheet.sheet_state != "visible",
        )
        for sheet in reader.wb.worksheets
    ]


@dataclass
class _Survey:
    hidden: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    unsaved: set[tuple[int, int]] = field(default_factory=set)  # row and column, each from 1


def _lines(reader: Any, sheet: Any, part: str) -> Iterator[Line]:
    # A program that cannot work out formulas saves 0 for each, and asks Excel to do it on opening.
    settings = reader.archive.read(reader.parser.workbook_part_name)
    with reader.archive.open(part) as xml:
        survey = _survey(xml, zero_is_unsaved=b'fullCalcOnLoad="1"' in settings)
    merges = merges_by_row(survey.merges)
    from_1904 = reader.wb.epoch == CALENDAR_MAC_1904
    sheet.reset_dimensions()  # which some programs state wrongly
    for number, stored in enumerate(sheet.iter_rows(), 1):
        cells = [
            Cell("", fault=UNSAVED)
            if (number, column) in survey.unsaved
            else _cell(cell, from_1904)
            for column, cell in enumerate(stored, 1)
        ]
        yield Line(number, cells, number in survey.hidden, merges.get(number, ()))


def _cell(cell: Any, from_1904: bool) -> Cell:
    if cell.value is None:
        return EMPTY
    if cell.data_type == "e":
        return error_cell(cell.value)
    value = cell.value
    if isinstance(value, str):
        value = _ESCAPED_CONTROL.sub(lambda found: unescape(found[0]), value)
    return formatted(value, cell.number_format, cell.style_array.numFmtId, from_1904)


def _survey(xml: IO[bytes], zero_is_unsaved: bool) -> _Survey:
    survey = _Survey()
    number = filled_rows = 0
    wanted = ("{*}row", "{*}mergeCell")
    for _, element in etree.iterparse(xml, tag=wanted, resolve_entities=False):
        if element.tag.endswith("mergeCell"):
            left, top, right, bottom = range_boundaries(element.get("ref"))
            survey.merges.append(Merge(range(top, bottom + 1), range(left - 1, right)))
            continue
        number = int(element.get("r", number + 1))
        if element.get("hidden") in ("1", "true"):
            survey.hidden.add(number)
        elif any(value.text for value in element.iter("{*}v", "{*}t")):
            filled_rows += 1
            check_row_count(filled_rows)
        for formula in element.iter("{*}f"):
            cell = formula.getparent()
            if _is_unsaved(cell, zero_is_unsaved):
                place = cell.get("r")
                column = coordinate_to_tuple(place)[1] if place else element.index(cell) + 1
                survey.unsaved.add((number, column))
        element.clear()
    return survey


def _is_unsaved(cell: Any, zero_is_unsaved: bool) -> bool:
    saved = cell.findtext("{*}v")
    if cell.get("t") == "inlineStr":
        return False
    if cell.get("t") == "str":  # a formula may well give empty text
        return saved is None
    return not saved or (zero_is_unsaved and saved == "0")
