"""The `glyphcast` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from glyphcast.cli.make import Make
from glyphcast.cli.terminal import progress_line
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.jobs.registry import MAKERS
from glyphcast.version import __version__

COMMANDS = (*MAKERS, "build", "batch", "studio", "view", "fonts")


class _Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        # So that -1,0,0 and -1e-3 are values, as they are from Python 3.14 on.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        with progress_line():
            report = _module(arguments.command).run(arguments)
        print(report, flush=True)
    except GlyphcastError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, OptionError) else 1
    except MemoryError:
        print(
            "error: out of memory. Close other programs, or make the job smaller.", file=sys.stderr
        )
        return 1
    except BrokenPipeError:  # as under `| head`; keep Python from flushing into it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def run() -> NoReturn:
    """As a process. Its end frees all memory at once, so Python need not collect any first."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are removed
    gc.freeze()
    status = main()
    gc.freeze()
    sys.exit(status)


def _module(command: str) -> Any:
    return Make(command) if command in MAKERS else import_module(f"glyphcast.cli.{command}")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    # Finding the terminal's width takes 2 ms, which only help is worth.
    width = None if {"-h", "--help"} & set(argv) else 100
    # Only the command that is run is loaded.
    parser, _ = _parsers([word for word in argv[:1] if word in COMMANDS] or COMMANDS, width)
    arguments, unknown = parser.parse_known_args(argv)
    if unknown:
        from glyphcast.cli.misuse import explained

        raise OptionError(explained(unknown, argv, arguments, _parsers(COMMANDS, width)[1]))
    return arguments


def _parsers(
    names: Sequence[str], width: int | None
) -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    """Return the parser of the whole command line, and that of each of the named commands."""
    style = partial(argparse.RawDescriptionHelpFormatter, width=width)
    parser = _Parser(
        "glyphcast", description="Text in 3D.", formatter_class=style, allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"glyphcast {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in names:
        module = _module(name)
        summary, _, examples = (module.__doc__ or "").partition("\n\n")
        module.add_arguments(
            commands.add_parser(
                name,
                help=summary,
                description=summary,
                epilog=examples,
                formatter_class=style,
                allow_abbrev=False,
            )
        )
    return parser, commands.choices
