"""What the page shows of a table before any piece is made: its sheets, columns and cells."""

from typing import Any

from glyphcast.core.errors import GlyphcastError
from glyphcast.jobs.outcome import left_out_lines
from glyphcast.jobs.report import counted
from glyphcast.jobs.sheets import delimited
from glyphcast.jobs.table import Row, key
from glyphcast.studio.batches.rows import REMOVED, Rows, can_pack, is_cut
from glyphcast.studio.order import MAX_TEXT, Order


def listing(order: Order) -> dict[str, Any]:
    """Return the table as `page/batch/state.js` describes it.

    If its rows cannot be read, it has a `problem`, and still what the user needs to mend that.
    """
    rows = Rows(order)
    found: dict[str, Any] = {
        "fields": rows.template.fields,
        "canPack": can_pack(order),
        "isCut": is_cut(order),
        "sheets": [],
        "sheet": None,
        "columns": [],
        "likeliest": None,
        "rows": [],
        "removed": [],
        "notes": [],
        "problem": None,
    }
    try:
        outline = rows.source.outline()
        found |= {"sheets": outline.sheets, "sheet": outline.sheet, "likeliest": outline.likeliest}
        found["columns"] = _columns(outline.headings)
        found |= _read(rows, outline.headings)
    except GlyphcastError as error:
        found["problem"] = order.files.hidden(str(error))
    return found


def _read(rows: Rows, written: list[str]) -> dict[str, Any]:
    table = rows.table
    spellings = {key(heading): heading for heading in written}
    others = {number: why for number, why in table.left_out.items() if why != REMOVED}
    notes = [*rows.template.hints(table.unused_headings), *left_out_lines(others)]
    if table.encoding and table.note and rows.source.encoding is None:
        notes.append(f"the file was {table.note}")
    typed = _typed_lines(rows)
    if above := _above_headings(typed, table.headings):
        notes.append(f"{counted(above, 'line')} above the heading will not be made")
    return {
        "sheet": table.sheet,
        "columns": _columns([spellings.get(heading, heading) for heading in table.headings]),
        "headings": table.headings,
        "separator": table.separator,
        "rows": [_row(rows, row) | {"typed": typed.get(row.number)} for row in table.rows],
        "shown": rows.shown().number,
        "removed": [number for number, why in table.left_out.items() if why == REMOVED],
        "notes": notes,
    }


def _above_headings(typed: dict[int, dict[str, Any]], headings: list[str]) -> int:
    """Return how many typed lines were taken for a title, since they come before the headings."""
    lines = [list(map(key, line["cells"])) for line in typed.values()]
    return sum(map(any, lines[: lines.index(headings)])) if headings in lines else 0


def _columns(headings: list[str]) -> list[dict[str, str]]:
    """Return the columns that a text can name, each with its key and as it is written."""
    keyed = {key(heading): heading for heading in headings}
    return [
        {"key": name, "title": title}
        for name, title in keyed.items()
        if name and not name.startswith("--") and not {"{", "}"} & set(name)
    ]


def _row(rows: Rows, row: Row) -> dict[str, Any]:
    """Return a row's cells, and its texts by keyword or else why it is bad."""
    cells = {heading: cell.shown[:MAX_TEXT] for heading, cell in row.cells.items()}
    listed = {"number": row.number, "cells": cells}
    try:
        return listed | {"texts": rows.template.filled(row).texts(), "error": None}
    except GlyphcastError as error:
        return listed | {"texts": {}, "error": rows.order.files.hidden(str(error))}


def _typed_lines(rows: Rows) -> dict[int, dict[str, Any]]:
    """Return where each row lies in typed text, and all its cells, so that it can be rewritten."""
    text = rows.source.content
    if not isinstance(text, str):
        return {}
    readings = delimited.readings(text)
    reading = next(each for each in readings if each.separator == rows.table.separator)
    places, start = {}, 0
    for line in reading.lines():
        cells = [cell.shown for cell in line.cells]
        count = 1 + sum(cell.count("\n") for cell in cells)
        places[line.number] = {"start": start, "count": count, "cells": cells}
        start += count
    return places
