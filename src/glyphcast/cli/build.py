"""Make what a design file describes.

examples:
  glyphcast sign "Olivia" --hole 4 --save-design keychain.toml
  glyphcast build keychain.toml -o keychain.3mf
"""

import argparse

from glyphcast.cli import flags
from glyphcast.jobs.build import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("design", metavar="DESIGN", help="A TOML file, as --save-design writes.")
    parser.add_argument("-o", "--output", required=True, metavar="FILE")
    flags.add_force(parser)


def run(arguments: argparse.Namespace) -> str:
    return build(arguments.design, arguments.output, arguments.force)
