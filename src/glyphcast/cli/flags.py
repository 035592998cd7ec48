"""Flags, made from the declarations of options."""

import argparse
import re
from collections.abc import Iterable, Mapping
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import Choice, Switch
from glyphcast.core.options import NO_FLAG, Option, Options, declared
from glyphcast.jobs.spelling import default_of, flag_of
from glyphcast.text.decode import ENCODING, read_decoded


def add_text(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="TEXT", help=r"As typed; \n breaks the line.")
    parser.add_argument(
        "--text-file", dest="text_path", metavar="PATH", help="Read the text; - is the input."
    )
    parser.add_argument("--encoding", dest="text_encoding", metavar="NAME", help=_help(ENCODING))


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="Replace side files, such as an OBJ's .mtl, even if someone else wrote them.",
    )


def given_text(typed: Mapping[str, Any]) -> tuple[str | None, str]:
    """Return the text, and a line for the report if it came from a file that is not UTF-8."""
    text: str | None = typed.get("text")
    path, encoding = typed.get("text_path"), typed.get("text_encoding")
    if path is None:
        if encoding is not None:
            raise OptionError("--encoding goes with --text-file. Give that too, or leave it out.")
        return text and text.replace("\\n", "\n"), ""
    if text is not None:
        raise OptionError("give TEXT or --text-file PATH, not both.")
    if encoding is not None:
        encoding = ENCODING.parsed("--encoding", encoding)
    file = read_decoded(path, encoding)
    source = "the input" if path == "-" else path
    # An editor shows no blanks at the ends of lines, yet they would move a centred text.
    lines = re.split(r"\r\n?|\n", file.text)
    text = "\n".join(line.rstrip(" \t") for line in lines).rstrip("\n")
    return text, f"{source} was {file.note}" if file.note else ""


def add_options(
    parser: argparse.ArgumentParser, stages: Iterable[type[Options]], taken: Mapping[str, Option]
) -> None:
    """Add a flag for each option that the command takes, in a group for each stage.

    The help is that of the option in `taken`, so a command shows its own defaults.
    """
    stages = list(dict.fromkeys(stages))
    for stage in stages:
        group = parser.add_argument_group(stage.__name__.replace("Options", " options").lower())
        for name in declared(stage):
            option = taken.get(name)
            if not option or option.flag == NO_FLAG or _home(name, option, stages) is not stage:
                continue
            how: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
            if not isinstance(option.kind, Switch):
                how = {"action": "append", "metavar": option.kind.metavar}
            group.add_argument(flag_of(name, option), dest=name, help=_help(option), **how)


def _home(name: str, option: Option, stages: list[type[Options]]) -> type[Options]:
    """Return the stage under which an option is listed. Several may declare its name."""
    declaring = [stage for stage in stages if name in declared(stage)]
    return next((stage for stage in declaring if declared(stage)[name] is option), declaring[0])


def _help(option: Option) -> str:
    notes = [option.help]
    if isinstance(option.kind, Choice):
        notes.append(f"{option.kind.expects.capitalize()}.")
    if default := default_of(option):
        notes.append(f"Default: {default}.")
    return " ".join(notes).replace("%", "%%")
