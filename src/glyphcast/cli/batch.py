"""Make a piece for each row of a table.

examples:
  glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml
  glyphcast batch tag.toml guests.xlsx --sheet Friday -o tags
  glyphcast batch tag.toml guests.csv --format 3mf --pack 250x210 -o plates
"""

import argparse

from glyphcast.cli import flags
from glyphcast.core.errors import DesignError
from glyphcast.core.options import declared
from glyphcast.jobs.batch import BatchOptions, batch
from glyphcast.jobs.outcome import left_out_lines, remark_lines
from glyphcast.jobs.report import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("design", metavar="DESIGN", help="A TOML file with {column} in its text.")
    parser.add_argument("table", metavar="TABLE", help="CSV, TSV, XLSX, ODS or XLS.")
    parser.add_argument("-o", "--output", required=True, metavar="DIR")
    flags.add_options(parser, {"batch": declared(BatchOptions)})


def run(arguments: argparse.Namespace) -> str:
    options = flags.given(arguments, declared(BatchOptions))
    result = batch(arguments.design, arguments.table, arguments.output, **options)

    kept = f", {result.kept:,} of them from an earlier run" if result.kept else ""
    summary = f"{counted(len(result.files), 'file')}{kept}: {arguments.output}"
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
