"""The commands that make one thing: flags to a design, and the design to a file."""

import argparse
from pathlib import Path

from glyphcast.cli import flags
from glyphcast.designs.build import build
from glyphcast.designs.design import Design
from glyphcast.designs.makers import maker
from glyphcast.designs.spelling import given_options
from glyphcast.errors import OptionError
from glyphcast.files import check_writable
from glyphcast.formats.table import format_of, suffixes


class Make:
    """Stands where a command's module would."""

    def __init__(self, name: str) -> None:
        self.name, self.maker = name, maker(name)
        self.__doc__ = self.maker.__doc__

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        if self.maker.TAKES_TEXT:
            flags.add_text(parser)
        parser.add_argument(
            "-o", "--output", metavar="FILE", help=" ".join(suffixes(self.maker.FORMS))
        )
        parser.add_argument("--save-design", metavar="FILE", help="Write these options as TOML.")
        if hasattr(self.maker, "subject"):
            parser.add_argument("--preview", metavar="FILE", help="Also draw a picture of it.")
        flags.add_options(parser, self.maker.STAGES, self.maker.OPTIONS)

    def run(self, arguments: argparse.Namespace) -> str:
        given = vars(arguments)
        options = given_options(given, self.maker.OPTIONS)
        if not (arguments.output or arguments.save_design or given.get("preview")):
            raise OptionError("there is nowhere to write. Give -o FILE, or --save-design FILE.")
        design = Design(self.name, flags.given_text(given), **options)
        reports = []
        if arguments.save_design:
            check_writable(Path(arguments.save_design).expanduser())
        if preview := given.get("preview"):
            from glyphcast.designs.render import render
            from glyphcast.stage.offscreen import warm_up

            format_of(preview, ("pixels", ".webp"))
            warm_up().result()
        if arguments.output:
            reports.append(build(design, arguments.output))
        if preview:
            reports.append(f"a picture: {render(design).save(preview)[0]}")
        if arguments.save_design:
            design.save(arguments.save_design)
        return "\n".join(reports) or f"the design: {arguments.save_design}"
