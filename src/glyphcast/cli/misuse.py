"""Why a command did not take some of its words, and what to type instead."""

import argparse
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from glyphcast.core.errors import near_names
from glyphcast.io.formats import FORMATS

_TEXT_FLAGS = ("--chars", "--top")  # How the commands that have no TEXT take their letters.


def explained(
    unknown: Sequence[str],
    argv: Sequence[str],
    arguments: argparse.Namespace,
    parsers: Mapping[str, argparse.ArgumentParser],
) -> str:
    """Return the message for the `unknown` words of `argv`. `parsers` has every command's."""
    flag = next((word.partition("=")[0] for word in unknown if re.match(r"-.", word)), None)
    if flag is None:
        return _stray_word(unknown[0], argv, arguments, _flags_of(parsers[arguments.command]))
    return _unknown_flag(flag, arguments, parsers)


def _unknown_flag(
    flag: str, arguments: argparse.Namespace, parsers: Mapping[str, argparse.ArgumentParser]
) -> str:
    command = arguments.command
    see_help = f"`glyphcast {command} --help` lists its options."
    known = _flags_of(parsers[command])
    lacks_text = "text" in arguments and arguments.text is None and arguments.text_path is None
    if flag in known:  # It came after --, where all is text.
        return f"{flag} comes after --, which ends the options. Put -- and the text last."
    if owners := [name for name, parser in parsers.items() if flag in _flags_of(parser)]:
        return f"{command} has no option {flag}; that is for {', '.join(owners)}. {see_help}"
    if hint := near_names(flag, known):
        return f"there is no option {flag}.{hint}"
    if lacks_text:
        return f"there is no option {flag}. Text that begins with - goes last, after --."
    return f"there is no option {flag}. {see_help}"


def _stray_word(
    word: str, argv: Sequence[str], arguments: argparse.Namespace, known: set[str]
) -> str:
    before = argv[len(argv) - 2 - argv[::-1].index(word)]
    is_switch = f"--no-{before[2:]}" in known or before.startswith("--no-")
    is_file = PurePath(word).suffix.lower() in FORMATS
    text_flag = next((flag for flag in _TEXT_FLAGS if flag in known), None)
    if is_switch and before in known:
        name = before[2:].removeprefix("no-")
        return f"{before} takes no value, so {word!r} is too much. Give --{name} or --no-{name}."
    if is_file and "--output" in known and not arguments.output:
        return f"{word!r} is one word too many. To write that file, put -o before it."
    if text_flag and before == arguments.command:
        return f"{arguments.command} takes no TEXT. Put {text_flag} before {word!r}."
    return f"{word!r} is one word too many. Put a text, a name or a path with spaces in quotes."


def _flags_of(parser: argparse.ArgumentParser) -> set[str]:
    flags = set(re.findall(r"(?<![\w-])--[\w-]+", parser.format_usage()))
    if re.search(r"(?<![\w-])-o ", parser.format_usage()):  # The usage gives only the short form.
        flags.add("--output")
    return flags
