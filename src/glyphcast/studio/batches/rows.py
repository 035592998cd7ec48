"""The rows of a work that is a batch, with the user's corrections."""

import copy
import csv
import io
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from glyphcast.core.errors import DesignError, GlyphcastError, LimitError, OptionError
from glyphcast.io.formats import FORMATS
from glyphcast.jobs.batch import BatchOptions, run_batch, suffix_for
from glyphcast.jobs.design import Design
from glyphcast.jobs.outcome import left_out_lines, remark_lines
from glyphcast.jobs.registry import maker
from glyphcast.jobs.rows import Template
from glyphcast.jobs.sheets.sheet import Cell
from glyphcast.jobs.table import Row, Table, fault_of
from glyphcast.studio.batches.source import Source
from glyphcast.studio.files import last_name
from glyphcast.studio.offered import offered
from glyphcast.studio.order import MAX_TEXT, NOT_UNDERSTOOD, Order

MAX_ROWS = 2000
REMOVED = "removed in the studio"
_TRIED_FIRST = 20  # rows, among which a good one is sought for the view


class Rows:
    """The table of an order, read for the fields of its text."""

    def __init__(self, order: Order) -> None:
        if not _is_table(order.table):
            raise OptionError(NOT_UNDERSTOOD)
        assert order.table is not None
        self.order = order
        self._given = order.table
        self.template = Template(order.design(), resolve=order.files.find)

    @cached_property
    def source(self) -> Source:
        """The typed text, or the spreadsheet that takes its place."""
        name, how = self._given["file"], self.order.batch
        if name is None:
            return Source(self._given["typed"], "the list", encoding="utf-8")
        path = Path(self.order.files.find(name))
        return Source(path, repr(last_name(name)), how.get("sheet"), how.get("encoding"))

    @cached_property
    def table(self) -> Table:
        """The corrected rows. Whatever is wrong with the table as a whole is raised here."""
        try:
            return self._corrected(self._read())
        except GlyphcastError as error:
            raise DesignError(str(error), option="table") from None

    def _read(self) -> Table:
        content = self.source.content
        if isinstance(content, str) and not content.strip():
            raise DesignError("there are no rows yet. Type or paste some, one on each line.")
        headings = self.source.outline().headings
        if not self.template.fields and not any(name.startswith("--") for name in headings):
            field = "{" + (self.source.outline().likeliest or "name") + "}"
            raise DesignError(f"every piece would be the same. Put {field} in the text.")
        table = self.source.table(self.template.fields)
        if len(table.rows) > MAX_ROWS:
            raise LimitError(f"the studio takes {MAX_ROWS:,} rows. Use `glyphcast batch` for more.")
        self.template.check(table.rows[0])
        return table

    def _corrected(self, table: Table) -> Table:
        """Return the table with the edits. A row whose cells were all emptied is left out."""
        rows, left_out = [], dict(table.left_out)
        for row in table.rows:
            edits = self._given["edits"].get(str(row.number), {})
            if _is_emptied(row, edits):
                left_out[row.number] = REMOVED
            else:
                rows.append(_within_limit(_edited(row, edits)))
        if not rows:
            raise DesignError("every row has been removed. Undo that, or add some.")
        return replace(table, rows=rows, left_out=dict(sorted(left_out.items())))

    def shown(self) -> Row:
        """Return the row that the user has chosen, or else the first whose text can be set."""
        rows, chosen = self.table.rows, self._given.get("shown")
        for row in rows:
            if row.number == chosen:
                return row
        # A title sets its text only as it builds it, which takes too long. Plain text is set alike.
        setter = maker("mesh") if self.order.make == "render" else self.order.maker
        for row in rows[:_TRIED_FIRST]:
            with suppress(GlyphcastError):
                design = self.template.filled(row)
                setter.laid_out(design.text, design.effective_options())
                if any(text.strip() for text in design.texts().values()):
                    return row
        return rows[0]


def order_for_row(order: Order) -> Order:
    """Return an order for one piece: the row of a batch that the view shows.

    An order that is no batch comes back as it is.
    """
    if order.table is None:
        return order
    rows = Rows(order)
    row = rows.shown()
    try:
        design = rows.template.filled(row)
    except GlyphcastError as error:
        raise DesignError(f"row {row.number}: {error}", option="row") from None
    return _order_of_design(order, design)


def _order_of_design(order: Order, design: Design) -> Order:
    """Return a copy of the order that makes this design, which is one of its rows."""
    one = copy.copy(order)
    one.table, one.text, one.options = None, design.text, dict(design.options)
    if order.make == "render":  # A title's design holds its picture, which a row may change too.
        of_picture = offered(order.make, "picture").keys() & one.options
        one.picture = {name: one.options.pop(name) for name in sorted(of_picture)}
    named = design.relocated(order.files.hidden)
    one.named = order.named | {"options": {name: named[name] for name in one.options}}
    return one


def run(order: Order, folder: Path) -> list[str]:
    """Make the files of a batch in this folder, and return what the user should know of them."""
    rows = Rows(order)
    how = BatchOptions.among({"format": order.suffix, "pack": pack_of(order), "jobs": 1})
    design, find = rows.template.design, order.files.find
    result = run_batch(design, "table", folder, how, resolve=find, read=rows.table)
    failures = [f"row {number} was left out: {why}" for number, why in result.failures.items()]
    if not result.files:
        number, why = next(iter(result.failures.items()))
        raise DesignError(f"no row could be made. Row {number}: {why}")
    warnings = [*failures, *left_out_lines(result.left_out), *remark_lines(result.remarks)]
    return list(map(order.files.hidden, warnings))


def is_cut(order: Order) -> bool:
    """Return whether a batch's files are drawings, which are packed on sheets."""
    return FORMATS[order.suffix].takes == "drawing"


def pack_of(order: Order) -> tuple[float, float] | None:
    """Return the size of the bed, if one is set and pieces in this format can be laid on it."""
    if "pack" not in order.batch or not can_pack(order):
        return None
    width, depth = order.batch["pack"]
    return float(width), float(depth)


def can_pack(order: Order) -> bool:
    """Return whether the order's product, in its format, can be packed."""

    try:
        suffix_for(order.design(), BatchOptions.among({"format": order.suffix, "pack": (1, 1)}))
    except OptionError:
        return False
    return True


def table_bytes(order: Order) -> bytes:
    """Return the corrected table as CSV, from which `glyphcast batch` makes the same files.

    It has the columns that are in use, after one with each row's number in the studio.
    """
    rows = Rows(order)
    headings = list(rows.table.rows[0].cells)
    numbers = "row"
    while numbers in headings:
        numbers = f"source {numbers}"
    writer = csv.writer(text := io.StringIO())
    writer.writerow([numbers, *headings])
    for row in rows.table.rows:
        cells = [_as_text(rows.template.stored(row, heading)) for heading in headings]
        if row.fault:
            cells[0] = "#N/A"  # It fails there too, and so the other files keep their numbers.
        writer.writerow([row.number, *cells])
    return text.getvalue().encode()


def _as_text(cell: str) -> str:
    """Return a cell in the form that no spreadsheet takes for a formula."""
    is_like_formula = cell.startswith(("=", "+", "-", "@")) and '"' not in cell
    return f'="{cell}"' if is_like_formula else cell


def _is_emptied(row: Row, edits: dict[str, str]) -> bool:
    """Return whether there are edits, and they leave nothing in the row."""
    if not edits or any(text.strip() for text in edits.values()):
        return False
    return all(heading in edits or not cell.shown for heading, cell in row.cells.items())


def _edited(row: Row, edits: dict[str, str]) -> Row:
    """Return the row with its edits. The user has then seen it, so only a cell's fault remains."""
    own = {heading: Cell(text.strip()) for heading, text in edits.items() if heading in row.cells}
    if not own:
        return row
    cells = row.cells | own
    return Row(row.number, cells, fault_of(cells))


def _within_limit(row: Row) -> Row:
    if sum(len(cell.shown) for cell in row.cells.values()) > MAX_TEXT:
        return row._replace(fault=f"it has over {MAX_TEXT:,} characters. Shorten it.")
    return row


def _is_table(table: Any) -> bool:
    match table:
        case {"typed": str(), "file": str() | None, "edits": dict(edits)}:
            rows = edits.values()
            return isinstance(table.get("shown"), int | None) and all(
                isinstance(row, dict) and all(isinstance(text, str) for text in row.values())
                for row in rows
            )
    return False
