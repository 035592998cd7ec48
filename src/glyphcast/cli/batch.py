"""Make a piece for each row of a table.

examples:
  glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml
  glyphcast batch tag.toml guests.xlsx --sheet Friday -o tags
  glyphcast batch tag.toml guests.csv --format 3mf --pack 250x210 -o plates
"""

import argparse

from glyphcast.cli import flags
from glyphcast.core.options import declared
from glyphcast.jobs.batch import BatchOptions, batch
from glyphcast.jobs.outcome import report_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("design", metavar="DESIGN", help="A design with {column} in its text.")
    table_help = "CSV, TSV, XLSX, ODS or XLS. It may be left out if the design holds rows."
    # With nargs="?", argparse would not find a table that comes after a flag.
    parser.add_argument("table", metavar="TABLE", help=table_help).required = False
    parser.add_argument("-o", "--output", required=True, metavar="DIR")
    flags.add_options(parser, {"batch": declared(BatchOptions)})


def run(arguments: argparse.Namespace) -> str:
    options = flags.given(arguments, declared(BatchOptions))
    result = batch(arguments.design, arguments.table, arguments.output, **options)
    return report_of(result, arguments.output)
