"""What a batch did, and its report in words."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from glyphcast.core.errors import DesignError
from glyphcast.core.files import FilePath
from glyphcast.jobs.report import counted

_SHRUNK = re.compile(r"text shrunk to size ([\d.]+)")


@dataclass
class BatchResult:
    """What a batch did. Rows go by the numbers that a spreadsheet shows beside them."""

    files: list[Path] = field(default_factory=list)  # in the table's order
    kept: int = 0  # of them, from an earlier run
    failures: dict[int, str] = field(default_factory=dict)  # why a row could not be made
    remarks: dict[int, list[str]] = field(default_factory=dict)  # on rows that were made
    left_out: dict[int, str] = field(default_factory=dict)  # why a row was passed over
    removed: list[Path] = field(default_factory=list)  # an earlier run's pieces, now superseded
    sheet: str | None = None  # the one that was read, if the table is a workbook
    other_sheets: list[str] = field(default_factory=list)
    encoding: str | None = None  # the table's, if it is text
    notes: list[str] = field(default_factory=list)  # how the files were read, in words


def report_of(result: BatchResult, folder: FilePath) -> str:
    """Return the report that a command prints, or raise it as a DesignError if a row failed."""
    kept = f", {result.kept:,} of them from an earlier run" if result.kept else ""
    summary = f"{counted(len(result.files), 'file')}{kept}: {os.fspath(folder)}"
    if result.failures:
        summary = (
            f"{counted(len(result.failures), 'row')} could not be made. The rest are {summary}"
        )
    lines = [summary]
    lines += (f"row {number}: {cause}" for number, cause in sorted(result.failures.items()))
    lines += result.notes
    if result.removed:
        lines.append(f"{counted(len(result.removed), 'file')} of an earlier run removed")
    lines += left_out_lines(result.left_out)
    lines += (f"warning: {line}" for line in remark_lines(result.remarks))
    if result.failures:
        raise DesignError("\n".join(lines))
    return "\n".join(lines)


def left_out_lines(left_out: Mapping[int, str]) -> list[str]:
    """Return a line for each cause, such as "4 rows left out (hidden in the sheet): 3-5, 9"."""
    by_cause: dict[str, list[int]] = {}
    for number, cause in left_out.items():
        by_cause.setdefault(cause, []).append(number)
    lines = []
    for cause, numbers in by_cause.items():
        count = "1 row" if len(numbers) == 1 else f"{len(numbers):,} rows"
        lines.append(f"{count} left out ({cause}): {_ranges(numbers)}")
    return lines


def remark_lines(remarks: Mapping[int, list[str]]) -> list[str]:
    """Return a line for each row. Rows of which the same is said share one.

    So do all that were only shrunk, which are often most, and would hide those that matter.
    """
    by_words: dict[str, list[int]] = {}
    shrunk: dict[int, float] = {}
    for number, said in sorted(remarks.items()):
        words = "; ".join(remark.removesuffix(".") for remark in said)
        if only_shrunk := _SHRUNK.fullmatch(words):
            shrunk[number] = float(only_shrunk[1])
        else:
            by_words.setdefault(words, []).append(number)
    if shrunk:
        least, most = min(shrunk.values()), max(shrunk.values())
        sizes = f"size {least:g}" if least == most else f"sizes from {least:g} to {most:g}"
        by_words = {f"text shrunk to {sizes}": list(shrunk)} | by_words
    return [
        f"{'row' if len(numbers) == 1 else 'rows'} {_ranges(numbers)}: {words}"
        for words, numbers in by_words.items()
    ]


def _ranges(numbers: list[int]) -> str:
    """Return rising numbers with each run shortened, as in "3-5, 9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
