"""The `glyphcast` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import errno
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
from glyphcast.jobs import registry
from glyphcast.version import __version__

_HELP = {"-h", "--help"}
_TOOLS = ("build", "batch", "studio", "view", "fonts")
COMMANDS = (*registry.BUILT_IN, *_TOOLS)
"""The built-in commands. Other packages' products add theirs."""

# Before Python 3.14, argparse takes -1,0,0 and -1e-3 for flags. While it parses, such words are
# hidden behind a character that no command line can hold.
_NEGATIVE, _MASK = re.compile(r"-\.?\d"), "\0"


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        """Return the help, under a usage line that does not list every option."""
        _, _, rest = super().format_help().partition("\n\n")
        usage = re.sub(r"\[-[^]]*\]", "", self.format_usage())
        return f"{' '.join(usage.split())} [options]\n\n{rest}"

    def error(self, message: str) -> NoReturn:
        message = message.replace(_MASK, "").replace("\\x00", "")
        raise OptionError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        with progress_line():
            report = _module(arguments.command).run(arguments)
        _show(report)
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


def _show(report: str) -> None:
    """Print a report. Raises BrokenPipeError if its reader has gone, which Windows calls EINVAL."""
    try:
        print(report, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def run() -> NoReturn:
    """As a process. Its end frees all memory at once, so Python need not collect any first."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are removed
    gc.freeze()
    status = main()
    gc.freeze()
    sys.exit(status)


def _module(command: str) -> Any:
    return import_module(f"glyphcast.cli.{command}") if command in _TOOLS else Make(command)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    if argv and argv[0] in _HELP:
        _show_overview()
    # Finding the terminal's width takes 2 ms, which only help is worth.
    width = None if _HELP & set(argv) else 100
    # Only the command that is run is loaded.
    named = [word for word in argv[:1] if word in _TOOLS or registry.is_registered(word)]
    parser, _ = _parsers(named or _all_commands(), width)
    masked = [_MASK + word if _NEGATIVE.match(word) else word for word in argv]
    arguments, unknown = parser.parse_known_args(masked)
    vars(arguments).update({name: _unmasked(value) for name, value in vars(arguments).items()})
    if unknown:
        from glyphcast.cli.misuse import explained

        _, parsers = _parsers(_all_commands(), width)
        raise OptionError(explained(_unmasked(unknown), argv, arguments, parsers))
    return arguments


def _show_overview() -> NoReturn:
    from glyphcast.cli.overview import overview

    tools = {name: _module(name).__doc__.partition("\n\n")[0] for name in _TOOLS}
    usage = "usage: glyphcast COMMAND [options]\n       glyphcast --version"
    print(f"{usage}\n\nText in 3D.\n\n{overview(tools)}", flush=True)
    sys.exit(0)


def _unmasked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unmasked, value))
    return value.removeprefix(_MASK) if isinstance(value, str) else value


def _all_commands() -> list[str]:
    return list(dict.fromkeys([*registry.names(), *_TOOLS]))


def _parsers(
    names: Sequence[str], width: int | None
) -> tuple[argparse.ArgumentParser, Mapping[str, argparse.ArgumentParser]]:
    """Return the parser of the whole command line, and that of each of the named commands."""
    style = partial(argparse.RawDescriptionHelpFormatter, width=width)
    parser = _Parser("glyphcast", formatter_class=style, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"glyphcast {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in names:
        command = commands.add_parser(
            name, formatter_class=style, allow_abbrev=False, add_help=False
        )
        # Listed, it would come before the main options.
        command.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
        try:
            module = _module(name)
            command.description = module.__doc__  # Its summary, and then its examples.
            module.add_arguments(command)
        except registry.PluginError:
            if len(names) == 1:
                raise
    return parser, commands.choices
