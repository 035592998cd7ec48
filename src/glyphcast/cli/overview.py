"""What `glyphcast --help` says: the commands, in groups by what they make."""

import shutil
import textwrap
from collections.abc import Mapping

from glyphcast.jobs import registry
from glyphcast.jobs.maker import Maker
from glyphcast.printing.piece import Piece

_PIECES = "things to print or to cut"
_MODELS = "models, pictures and films"
_ASSETS = "files for engines and other programs"
_TOOLS = "tools"
_UNAVAILABLE = "not available"


def overview(tools: Mapping[str, str]) -> str:
    """Return a line or two on every command. `tools` has the summary of each that is no product."""
    groups: dict[str, dict[str, str]] = {_PIECES: {}, _MODELS: {}, _ASSETS: {}, _TOOLS: {**tools}}
    for name in registry.names():
        if name in tools:
            continue
        try:
            maker = registry.maker(name)
            groups[_group_of(maker)][name] = maker.summary
        except registry.PluginError as error:
            groups.setdefault(_UNAVAILABLE, {})[name] = str(error)

    name_width = max(len(name) for commands in groups.values() for name in commands)
    width = max(shutil.get_terminal_size().columns - 2, name_width + 30)
    lines = []
    for title, commands in groups.items():
        lines.append(f"{title}:")
        for name, summary in commands.items():
            start = f"  {name:{name_width}}  "
            indent = " " * len(start)
            lines += textwrap.wrap(summary, width, initial_indent=start, subsequent_indent=indent)
        lines.append("")
    lines.append("`glyphcast COMMAND --help` shows a command's examples and options.")
    return "\n".join(lines)


def _group_of(maker: Maker) -> str:
    if issubclass(maker.result_class, Piece):
        return _PIECES
    if maker.uses_opengl or ".stl" in maker.suffixes:
        return _MODELS
    return _ASSETS
