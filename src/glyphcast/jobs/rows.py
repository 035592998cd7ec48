"""A design and a row of a table, to the design of that row's piece and its file's name."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from glyphcast.core.errors import DesignError, GlyphcastError, near_names
from glyphcast.core.files import FileResolver
from glyphcast.core.options import NO_FLAG, Option
from glyphcast.jobs.design import Design, within
from glyphcast.jobs.sheets.sheet import Cell
from glyphcast.jobs.table import Row, key

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_YES = {"yes": "true", "1": "true", "no": "false", "0": "false"}


class Template:
    """A design whose text has fields, such as {name}.

    The paths in a row count from `folder`. If `resolve` is given, it alone finds the files that
    rows and markup name.
    """

    def __init__(
        self, design: Design, folder: Path = Path(), resolve: FileResolver | None = None
    ) -> None:
        self.design, self._resolve = design, resolve
        self._located = resolve or within(folder)
        fields = (found[1] for text in design.texts().values() for found in _FIELD.finditer(text))
        self.fields = list(dict.fromkeys(key(field) for field in fields if field))
        self.flags = {
            "--" + spelling.replace("_", "-"): name
            for name, option in design.declared.items()
            for spelling in (name, option.flag or name)
            if option.flag != NO_FLAG
        }

    def check(self, row: Row) -> None:
        """Refuse a table with a column that is headed like a flag, but is none."""
        for heading in row.cells:
            if heading.startswith("--") and heading.replace("_", "-") not in self.flags:
                hint = near_names(heading, self.flags) or " Rename it."
                raise DesignError(f"the column {heading} is no option of {self.design.make}.{hint}")

    def hints(self, unused_headings: Iterable[str]) -> list[str]:
        """Return a sentence for each column that is named like an option, but sets none."""
        flags = {name: "--" + re.sub("[ _]", "-", name) for name in unused_headings}
        return [
            f"the column {name!r} has no effect. To set that option, head it {flag}"
            for name, flag in flags.items()
            if flag in self.flags
        ]

    def filled(self, row: Row) -> Design:
        """Return the design of the row's piece, or raise `GlyphcastError` for a bad row."""
        if row.fault:
            raise DesignError(row.fault)
        own = self._own_options(row)
        # What a row sets takes the place of the design's rivals, as `size` does of `cap_height`.
        rivals = {rival: None for name in own for rival in self.design.maker.keywords.rivals(name)}
        marked_up = (self.design.options | own).get("markup")

        def cell(found: re.Match[str]) -> str:
            text = row.cells[key(found[1])].shown if found[1] else found[0][0]
            return escape(text, quote=True) if marked_up else text

        texts = {name: _FIELD.sub(cell, text) for name, text in self.design.texts().items()}
        design = self.design.replaced(**rivals | texts | own)
        return design.with_markup_resolved(self._resolve) if self._resolve else design

    def remarks(self, row: Row) -> list[str]:
        """Return a remark for each field that the row leaves empty."""
        return [f"{{{field}}} is empty" for field in self.fields if not row.cells[field].shown]

    def stored(self, row: Row, heading: str) -> str:
        """Return a cell as text that means the same: for an option, a number as it is stored."""
        name = self.flags.get(heading.replace("_", "-"))
        cell = row.cells[heading]
        return _stored(self.design.declared[name], cell) if name else cell.shown

    def files_named(self, rows: Iterable[Row]) -> list[str]:
        """Return the paths of the files that the rows' own options name."""
        paths: list[str] = []
        for row in rows:
            for heading, name, cell in self._option_cells(row):
                option = self.design.declared[name]
                with suppress(GlyphcastError):  # it is reported when the row is made
                    value = option.kind.relocated(_value(heading, option, cell), self._located)
                    option.kind.relocated(value, paths.append)
        return paths

    def _option_cells(self, row: Row) -> Iterator[tuple[str, str, Cell]]:
        """Return the heading, the option's name and the cell, for each option that the row sets."""
        for heading, cell in row.cells.items():
            name = self.flags.get(heading.replace("_", "-"))
            if name and (cell.shown or cell.number is not None):
                yield heading, name, cell

    def _own_options(self, row: Row) -> dict[str, Any]:
        own = {}
        for heading, name, cell in self._option_cells(row):
            option = self.design.declared[name]
            own[name] = option.kind.relocated(_value(heading, option, cell), self._located)
        return own

    def stem(self, row: Row, nth: int, count: int) -> str:
        """Return a name of letters and digits. Its number makes it unique, and no device's."""
        words = " ".join(row.cells[field].shown for field in self.fields)
        words = unicodedata.normalize("NFC", words)
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in words[:200])
        encoding = sys.getfilesystemencoding()
        kept = kept[:48].encode(encoding, "ignore").decode(encoding)
        return "-".join([f"{nth:0{max(len(str(count)), 3)}}", *kept.split()])


def _stored(option: Option, cell: Cell) -> str:
    """Return the text of an option's cell: a number as it is stored, not as it is shown."""
    if cell.number is not None and option.kind.control in ("switch", "number"):
        return f"{cell.number:.15g}"
    return cell.shown


def _value(heading: str, option: Option, cell: Cell) -> Any:
    """Return what a cell gives its option."""
    typed = _stored(option, cell)
    if option.kind.control == "switch":
        typed = _YES.get(typed.lower(), typed.lower())
    elif option.kind.is_numeric and "," in typed:
        if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", typed):
            raise DesignError(
                f"{heading} {typed} may be thousands or a decimal. Write it without the comma."
            )
        typed = typed.replace(",", ".")
    return option.parsed(heading, typed)
