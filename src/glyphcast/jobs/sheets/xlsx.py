"""Excel's XLSX workbooks.

openpyxl streams a sheet's values and formats, so a sheet that is not wanted costs nothing. While
it streams it does not tell of hidden rows, merged cells, formulas, or where the values end:
`_survey` looks those up.
"""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import IO, Any
from zipfile import ZipInfo

from lxml import etree
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape

from glyphcast.io.unzipping import Archive
from glyphcast.jobs.sheets.excel import formatted
from glyphcast.jobs.sheets.sheet import (
    EMPTY,
    LAST_ROW,
    UNSAVED,
    Cell,
    Line,
    Merge,
    Sheet,
    TooManyRowsError,
    check_row_count,
    error_cell,
    merges_by_row,
    require_memory_for_tree,
)

_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")  # as the return in a line break from Windows
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


class _Package(Archive):
    """A workbook whose parts, where they are read whole, have no comments: openpyxl takes none."""

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        data = super().read(name)
        if not str(name).endswith((".xml", ".rels")) or "theme" in str(name):
            return data
        require_memory_for_tree(len(data))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return bytes(etree.tostring(etree.fromstring(data, parser)))


def sheets(data: bytes) -> list[Sheet]:
    """Return the workbook's sheets, in the order of their tabs."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _Package(io.BytesIO(data))
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return [
        Sheet(
            sheet.title,
            partial(_lines, sheet, cache(partial(_surveyed, reader, parts[sheet.title]))),
            active=sheet is reader.wb.active,
            hidden=sheet.sheet_state != "visible",
        )
        for sheet in reader.wb.worksheets
    ]


@dataclass
class _Survey:
    widths: dict[int, int] = field(default_factory=dict)  # up to the last value, by filled row
    hidden: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    unsaved: dict[int, list[int]] = field(default_factory=dict)  # columns, from 1, by row


def _surveyed(reader: Any, part: str) -> _Survey:
    # A program that cannot work out formulas saves 0 for each, and asks Excel to do it on opening.
    settings = reader.archive.read(reader.parser.workbook_part_name)
    with reader.archive.open(part) as xml:
        return _survey(xml, zero_is_unsaved=bool(_UNCALCULATED.search(settings)))


def _lines(sheet: Any, surveyed: Callable[[], _Survey]) -> Iterator[Line]:
    survey = surveyed()
    merges = merges_by_row(survey.merges)
    from_1904 = sheet.parent.epoch == CALENDAR_MAC_1904
    if not survey.widths:
        return
    # Formats may reach the end of the sheet, and some programs state its size wrongly.
    rows = sheet.iter_rows(1, max(survey.widths), 1, max(survey.widths.values()))
    for number, stored in enumerate(rows, 1):
        if number not in survey.widths:
            continue
        cells = [_cell(cell, from_1904) for cell in stored[: survey.widths[number]]]
        for column in survey.unsaved.get(number, ()):
            cells[column - 1] = Cell("", fault=UNSAVED)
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
        previous, number = number, int(float(element.get("r", number + 1)))
        if number <= previous:
            raise ValueError("rows are out of order, and openpyxl would drop some unseen")
        _survey_cells(survey, element, number, zero_is_unsaved)
        if element.get("hidden") in ("1", "true"):
            survey.hidden.add(number)
        elif number in survey.widths:
            filled_rows += 1
            check_row_count(filled_rows)
        element.clear()
    return survey


def _survey_cells(survey: _Survey, row: Any, number: int, zero_is_unsaved: bool) -> None:
    """Note how far the values of a row reach, and which of its formulas have none."""
    column = 0
    for cell in row.iterchildren("{*}c"):
        place = cell.get("r")
        column = coordinate_to_tuple(place)[1] if place else column + 1
        is_unsaved = cell.find("{*}f") is not None and _is_unsaved(cell, zero_is_unsaved)
        if is_unsaved:
            survey.unsaved.setdefault(number, []).append(column)
        if is_unsaved or any(value.text for value in cell.iter("{*}v", "{*}t")):
            survey.widths[number] = max(survey.widths.get(number, 0), column)
    if number > LAST_ROW and number in survey.widths:
        raise TooManyRowsError


def _is_unsaved(cell: Any, zero_is_unsaved: bool) -> bool:
    saved = cell.findtext("{*}v")
    if cell.get("t") == "inlineStr":
        return False
    if cell.get("t") == "str":  # a formula may well give empty text
        return saved is None
    return not saved or (zero_is_unsaved and saved == "0")
