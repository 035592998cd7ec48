"""The commands that make one thing: flags to a design, and the design to a file."""

import argparse
import os
import sys
from itertools import combinations
from pathlib import Path

from glyphcast.cli import flags
from glyphcast.core.errors import OptionError
from glyphcast.core.files import Destination
from glyphcast.core.manifest import identity
from glyphcast.io.formats import format_of
from glyphcast.jobs.build import build
from glyphcast.jobs.design import Design, inputs_of
from glyphcast.jobs.design_file import check_suffix
from glyphcast.jobs.registry import PluginError, maker
from glyphcast.jobs.report import fonts_note
from glyphcast.jobs.results import layouts_of
from glyphcast.jobs.staging import suffixes_of

_OUTPUT_FLAGS = {"output": "-o", "preview": "--preview", "save_design": "--save-design"}


class Make:
    """The command of one product. It has what the module of any other command has."""

    def __init__(self, name: str) -> None:
        self.name, self.maker = name, maker(name)
        self.__doc__ = f"{self.maker.summary}\n\n{self.maker.examples}"

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        main = parser.add_argument_group("main options")
        files = parser.add_argument_group("file options")
        if self.maker.takes_text:
            flags.add_text(main, files)
        main.add_argument("-o", "--output", metavar="FILE", help=" ".join(self.maker.suffixes))
        flags.add_force(files)
        files.add_argument(
            "--save-design", metavar="FILE", help="Write these options, as .toml or .glyphcast."
        )
        if self.maker.can_be_drawn:
            main.add_argument("--preview", metavar="FILE", help="Also draw a picture of it.")
        try:
            flags.add_options(parser, self.maker.groups, main)
        except argparse.ArgumentError as error:
            raise PluginError(
                f"the product {self.name!r} has an option {error.argument_name}, which is "
                "the command's own. Rename it."
            ) from None

    def run(self, arguments: argparse.Namespace) -> str:
        given = vars(arguments)
        options = flags.given(arguments, self.maker.options)
        self.maker.refuse_unmet(options)
        if not any(given.get(name) for name in _OUTPUT_FLAGS):
            raise OptionError("there is nowhere to write. Give -o FILE, or --save-design FILE.")
        text, encoding_note = flags.given_text(given)
        design = Design(self.name, text, **options)
        outputs = self._checked_outputs(arguments, design)

        reports = []
        if "preview" in outputs:
            from glyphcast.rendering.offscreen import warm_up

            warm_up().result()  # Without OpenGL, fail before anything is written.
        if "output" in outputs:
            reports.append(build(design, outputs["output"]))
        if "preview" in outputs:
            reports.append(_preview(design, outputs["preview"], name_fonts=not reports))
        if "save_design" in outputs:
            design.save(outputs["save_design"])
        reports = reports or [f"the design: {arguments.save_design}"]
        return "\n".join(filter(None, [*reports, encoding_note]))

    def _checked_outputs(
        self, arguments: argparse.Namespace, design: Design
    ) -> dict[str, Destination]:
        """Return each output that was asked for, having refused any that could not be written."""
        given = vars(arguments)
        inputs = inputs_of(design)
        if given.get("text_path") not in (None, "-"):
            inputs.append(arguments.text_path)
        outputs = {
            name: Destination.of(given[name], arguments.force).reading(inputs)
            for name in _OUTPUT_FLAGS
            if given.get(name)
        }
        for first, second in combinations(outputs, 2):
            if _is_one_file(outputs[first].path, outputs[second].path):
                raise OptionError(
                    f"{_OUTPUT_FLAGS[first]} and {_OUTPUT_FLAGS[second]} are the same file, "
                    f"{str(outputs[second])!r}. Give each its own name."
                )
        if "output" in outputs:
            format_of(outputs["output"], suffixes_of(design))
        if "preview" in outputs:
            format_of(outputs["preview"], ("pixels", ".webp"))
        if saved := outputs.get("save_design"):
            check_suffix(saved.path)
            saved.check([saved.path])
        return outputs


def _is_one_file(first: Path, second: Path) -> bool:
    """Say whether two paths lead to one file, which need not exist yet."""
    if identity(first) and identity(first) == identity(second):
        return True
    one, other = os.path.realpath(first), os.path.realpath(second)
    if sys.platform in ("darwin", "win32"):  # Their disks usually ignore case.
        return one.casefold() == other.casefold()
    return one == other


def _preview(design: Design, destination: Destination, name_fonts: bool) -> str:
    """Draw the design, and return the line of the report."""
    from glyphcast.jobs.render import render

    drawn = render(design)
    (path,) = drawn.save(destination)
    note = ""
    if name_fonts:
        note = fonts_note(layouts_of(drawn, design.maker, design.text, design.options))
    return f"a picture, {note}: {path}" if note else f"a picture: {path}"
