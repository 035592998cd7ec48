"""Open the studio in a browser: type, see it in 3D, and download it.

examples:
  glyphcast studio
  glyphcast studio --port 9000 --no-browser
"""

import argparse

from glyphcast.cli import flags
from glyphcast.core.options import declared
from glyphcast.studio.serve import StudioOptions, studio


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_options(parser, {"studio": declared(StudioOptions)})


def run(arguments: argparse.Namespace) -> str:
    studio(**flags.given(arguments, declared(StudioOptions)))
    return "The studio has stopped."
