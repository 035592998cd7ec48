"""Make what a design file describes.

examples:
  glyphcast sign "Olivia" --hole 4 --save-design keychain.toml
  glyphcast build keychain.toml -o keychain.3mf
  glyphcast build Olivia.glyphcast
"""

import argparse

from glyphcast.cli import flags
from glyphcast.jobs.build import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "design",
        metavar="DESIGN",
        help="A .toml or .glyphcast file, from the studio or --save-design.",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="It may be left out if the design has a format. For its rows, a folder.",
    )
    flags.add_force(parser)


def run(arguments: argparse.Namespace) -> str:
    return build(arguments.design, arguments.output, arguments.force)
