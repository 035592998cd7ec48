"""OpenDocument's ODS workbooks, as LibreOffice saves them.

Each cell holds the text that it shows beside its value, so no format has to be applied.
"""

import math
from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from lxml import etree

from glyphcast.jobs.sheets.sheet import (
    EMPTY,
    UNSAVED,
    Cell,
    Line,
    Merge,
    Sheet,
    check_row_count,
    error_cell,
    require_memory_for_tree,
)

_CONFIG, _NUMBER, _OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("config", "datastyle", "office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ROW = _TABLE + "table-row"
_MOST_COLUMNS = 16_384
_LONGEST_GAP = 1000  # spaces
_PLAINLY: dict[str, Any] = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}


def sheets(archive: ZipFile) -> list[Sheet]:
    """Return the workbook's sheets, in the order of their tabs."""
    content = _content(archive)
    styles = {style.get(_STYLE + "name"): style for style in content.iter(_STYLE + "style")}
    country_dates = _country_date_styles(content)
    active = _active_name(archive)
    found = []
    for table in content.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        name = table.get(_TABLE + "name", "")
        style = styles.get(table.get(_TABLE + "style-name"), ())
        hidden = any(setting.get(_TABLE + "display") == "false" for setting in style)
        found.append(Sheet(name, partial(_lines, table, country_dates), name == active, hidden))
    return found


def _content(archive: ZipFile) -> Any:
    """Return the tree of all sheets. One with too many rows is refused before it is all read."""
    require_memory_for_tree(archive.getinfo("content.xml").file_size)
    filled_rows = 0
    with archive.open("content.xml") as xml:
        parser = etree.iterparse(xml, tag=(_ROW, _TABLE + "table"), **_PLAINLY)
        for _, element in parser:
            if element.tag != _ROW:
                filled_rows = 0
            elif not _is_hidden(element) and next(element.iter(_TEXT + "p"), None) is not None:
                filled_rows += 1
                check_row_count(filled_rows)
    return parser.root


def _active_name(archive: ZipFile) -> str | None:
    if "settings.xml" not in archive.namelist():
        return None
    require_memory_for_tree(archive.getinfo("settings.xml").file_size)
    settings = etree.fromstring(archive.read("settings.xml"), etree.XMLParser(**_PLAINLY))
    name: str | None = settings.findtext(f".//{_CONFIG}config-item[@{_CONFIG}name='ActiveTable']")
    return name


def _country_date_styles(content: Any) -> set[str]:
    """Return the cell styles, by name, that order a date's figures by the reader's country."""
    formats = {
        style.get(_STYLE + "name")
        for style in content.iter(_NUMBER + "date-style")
        if style.get(_NUMBER + "automatic-order") == "true"
        and style.get(_NUMBER + "language") is None
        and style.find(f"{_NUMBER}month[@{_NUMBER}textual='true']") is None
    }
    return {
        style.get(_STYLE + "name")
        for style in content.iter(_STYLE + "style")
        if style.get(_STYLE + "data-style-name") in formats
    }


def _lines(table: Any, country_dates: set[str]) -> Iterator[Line]:
    column_styles: list[str] = []
    for column in table.iter(_TABLE + "table-column"):
        style = column.get(_TABLE + "default-cell-style-name", "")
        column_styles += repeat(style, _columns_of(column, len(column_styles)))
    number = 1
    for row in table.iter(_ROW):
        cells: list[Cell] = []
        merges = []
        column = 0
        for element in row:
            column_style = column_styles[column] if column < len(column_styles) else ""
            style = element.get(_TABLE + "style-name", column_style)
            cell = _cell(element, style in country_dates)
            width = _columns_of(element, column)
            if cell != EMPTY:  # rows end in thousands of empty cells
                cells += [EMPTY] * (column - len(cells)) + [cell] * width
            down = _count(element, "number-rows-spanned")
            across = _count(element, "number-columns-spanned")
            if down > 1 or across > 1:
                merges.append(Merge(range(number, number + down), range(column, column + across)))
            column += width
        count = _count(row, "number-rows-repeated")
        if cells:
            hidden = _is_hidden(row)
            for alike in range(number, number + count):
                yield Line(alike, cells, hidden, merges)
        number += count


def _count(element: Any, attribute: str) -> int:
    """Return how many rows or columns an attribute counts. A damaged one raises ValueError."""
    count = int(element.get(_TABLE + attribute, 1))
    if count < 0:
        raise ValueError(attribute)
    return max(count, 1)


def _columns_of(element: Any, first: int) -> int:
    """Return how many columns, from the `first`, a cell or a column's settings stand for."""
    return min(_count(element, "number-columns-repeated"), _MOST_COLUMNS - first)


def _is_hidden(row: Any) -> bool:
    return row.get(_TABLE + "visibility") in ("collapse", "filter")


def _cell(element: Any, is_country_date: bool) -> Cell:
    paragraphs = element.findall(_TEXT + "p")  # not those of a comment, which lie deeper
    shown = "\n".join(map(_text, paragraphs))
    value, date = element.get(_OFFICE + "value"), element.get(_OFFICE + "date-value")
    if element.get(_CALC_TYPE) == "error":
        return error_cell(shown)
    if date and (is_country_date or not paragraphs):
        return Cell(date.removesuffix("T00:00:00").replace("T", " ")[: len("2027-01-31 14:30")])
    number = None if value is None else float(value)
    if number is not None and not math.isfinite(number):
        return error_cell(shown or "#NUM!")
    if truth := element.get(_OFFICE + "boolean-value"):  # shown in the user's language
        number = float(truth == "true")
    if paragraphs:
        return Cell(shown, number)
    if number is not None:
        return Cell(f"{number:.15g}", number)
    if element.get(_TABLE + "formula") and element.get(_OFFICE + "value-type") is None:
        return Cell("", fault=UNSAVED)
    return Cell(element.get(_OFFICE + "string-value", ""))


def _text(element: Any) -> str:
    pieces = [element.text or ""]
    for child in element:
        if child.tag == _TEXT + "s":
            pieces.append(" " * min(int(child.get(_TEXT + "c", 1)), _LONGEST_GAP))
        elif child.tag == _TEXT + "tab":
            pieces.append("\t")
        elif child.tag == _TEXT + "line-break":
            pieces.append("\n")
        else:
            pieces.append(_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)
