"""Flags, made from the declarations of options."""

import argparse
import re
from collections.abc import Mapping
from typing import Any, Protocol

from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import Choice
from glyphcast.core.options import NO_FLAG, Option
from glyphcast.jobs.spelling import default_of, flag_of, given_options
from glyphcast.text.decode import ENCODING, read_decoded

_ALWAYS_MAIN = ("--font", "--size", "--color")


class Section(Protocol):
    """A parser, or a group of arguments in its help."""

    def add_argument(self, *names: str, **how: Any) -> argparse.Action: ...


def add_text(main: Section, parser: Section) -> None:
    """Add TEXT to the main section, and the ways to read it from a file to the other."""
    main.add_argument("text", nargs="?", metavar="TEXT", help=r"As typed; \n breaks the line.")
    parser.add_argument(
        "--text-file", dest="text_path", metavar="PATH", help="Read the text; - is the input."
    )
    parser.add_argument("--encoding", dest="text_encoding", metavar="NAME", help=_help(ENCODING))


def add_force(parser: Section) -> None:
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
    parser: argparse.ArgumentParser,
    groups: Mapping[str, Mapping[str, Option]],
    main: Section | None = None,
) -> None:
    """Add a flag for each option that can be typed, under its group's title.

    The font, the size, the colour and the flags that the command's examples use go in `main`.
    """
    main_flags = {*_ALWAYS_MAIN, *(parser.description or "").split()}
    for title, options in groups.items():
        group = parser.add_argument_group(f"{title.lower()} options")
        for name, option in options.items():
            if option.flag == NO_FLAG:
                continue
            how: dict[str, Any] = {"action": "append", "metavar": option.kind.metavar}
            if option.kind.control == "switch":
                how = {"action": argparse.BooleanOptionalAction}
            flag = flag_of(name, option)
            section = main if main and flag in main_flags else group
            # The prefix keeps an option apart from the command's own arguments.
            section.add_argument(flag, dest=f"--{name}", help=_help(option), **how)


def given(arguments: argparse.Namespace, options: Mapping[str, Option]) -> dict[str, Any]:
    """Return the keywords that the flags of `add_options` were given."""
    return given_options({name: vars(arguments).get(f"--{name}") for name in options}, options)


def _help(option: Option) -> str:
    notes = [option.help]
    if isinstance(option.kind, Choice):
        notes.append(f"{option.kind.expects.capitalize()}.")
    if default := default_of(option):
        notes.append(f"Default: {default}.")
    return " ".join(notes).replace("%", "%%")
