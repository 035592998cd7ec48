"""Where a batch's rows come from: text that was typed, or a spreadsheet that was dropped."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glyphcast.core.errors import DesignError
from glyphcast.jobs.sheets import delimited, workbook
from glyphcast.jobs.sheets.sheet import TITLE_ROWS, Sheet
from glyphcast.jobs.table import Table, key, list_table, parse_table, sheet_called
from glyphcast.text.decode import decoded

_NAME_HEADING = re.compile(r"\b(\w*names?|guests?|noms?|prénoms?|nombres?|text|labels?)\b", re.I)


class Outline(NamedTuple):
    """What a table seems to hold, as far as can be told without knowing which fields are wanted."""

    sheets: list[str]
    sheet: str | None  # the one that is described
    headings: list[str]  # as they are written; none if it is a plain list
    likeliest: str | None  # the heading of the column that is most likely to be lettered


@dataclass(frozen=True)
class Source:
    """A table's content, and how to read it. A stored file never changes, so readings are kept."""

    content: str | Path
    label: str
    sheet: str | None = None
    encoding: str | None = None

    def outline(self) -> Outline:
        """Return its sheets and its headings."""
        return _outline(self)

    def table(self, fields: list[str]) -> Table:
        """Return its rows, which nothing may write to. A plain list serves a text of one field."""
        return _table(self, tuple(fields))

    @property
    def data(self) -> bytes:
        if isinstance(self.content, Path):
            return self.content.read_bytes()
        return self.content.encode()

    @contextmanager
    def opened(self) -> Iterator[tuple[list[str], Sheet]]:
        """Give the names of its sheets, and the sheet that is chosen or most likely meant."""
        data = self.data
        if not workbook.is_workbook(data):
            text = decoded(data, self.label, self.encoding, DesignError).text
            yield [], _likeliest_reading(text)
            return
        with workbook.opened(data, self.label, self.encoding) as sheets:
            in_view = [sheet for sheet in sheets if not sheet.hidden] or sheets
            if not in_view:
                raise DesignError(f"{self.label} has no sheets. Choose another spreadsheet.")
            if self.sheet is None:
                chosen = max(in_view, key=lambda sheet: (bool(_top_rows(sheet)), sheet.active))
            else:
                chosen = sheet_called(self.sheet, sheets, self.label)
            yield [sheet.name for sheet in in_view], chosen


@lru_cache(4)
def _outline(source: Source) -> Outline:
    with source.opened() as (names, sheet):
        rows = _top_rows(sheet)
    chosen = sheet.name if names else None
    # A title above the headings has fewer cells than they have.
    widest = max(rows, key=len, default=[])
    headings = next((row for row in rows if 2 * len(row) > len(widest)), [])
    named = next(filter(_NAME_HEADING.search, headings), None)
    is_lone_heading = named is not None and len(named.split()) <= 2  # not "Guest of honour"
    if len(headings) < 2 and not is_lone_heading:
        return Outline(names, chosen, [], None)
    lettered = (heading for heading in headings if not key(heading).startswith("--"))
    return Outline(names, chosen, headings, named or next(lettered, None))


@lru_cache(4)
def _table(source: Source, fields: tuple[str, ...]) -> Table:
    try:
        return parse_table(source.data, source.label, fields, source.sheet, source.encoding)
    except DesignError:
        if len(fields) != 1 or source.outline().headings:
            raise
        with source.opened() as (names, sheet):
            if fields[0] in (key(row[0]) for row in _top_rows(sheet)):
                raise  # It has its heading, so something else is wrong.
            table = list_table(sheet, fields[0], source.label)
    table.sheet = sheet.name if names else None
    return table


def _top_rows(sheet: Sheet) -> list[list[str]]:
    """Return the cells that hold something, for each of the first rows that has any."""
    lines = islice(sheet.lines(), TITLE_ROWS)
    rows = ([cell.shown.strip() for cell in line.cells if cell.shown.strip()] for line in lines)
    return list(filter(None, rows))


def _likeliest_reading(text: str) -> Sheet:
    """Return the text as the separator in most of its lines divides it, or else as one column.

    A list in which a few names have commas is one column.
    """
    whole, *divided = delimited.readings(text)

    def divided_rows(sheet: Sheet) -> int:
        return sum(len(line.cells) > 1 for line in islice(sheet.lines(), TITLE_ROWS))

    best = max(divided, key=divided_rows, default=whole)
    return best if 2 * divided_rows(best) > len(_top_rows(whole)) else whole
