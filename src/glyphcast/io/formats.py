"""The registry of file formats. To add one, write its module beside this, and give it an entry."""

import os
from collections.abc import Collection, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, Literal, NamedTuple

from glyphcast.core.errors import OptionError, OutputError
from glyphcast.core.files import Destination, Writer
from glyphcast.core.kinds import Choice, Switch
from glyphcast.core.options import Option
from glyphcast.core.threads import require_memory
from glyphcast.io.records import Node

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4}
UNITS = Option(
    Choice(*_MILLIMETRES),
    "The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.",
    None,
    "numbers are written as they are",
)


SLICER = Option(
    Choice("prusa", "bambu"),
    "The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.",
    "prusa",
)

COMPACT = Option(Switch(), "Make a GLB as small as three.js and model-viewer can load.", False)


class Format(NamedTuple):
    """What a format holds, and where its writer is."""

    suffix: str
    module: str  # It has a function `write(file, ...)`, and is imported when that is first called.
    takes: Literal["solid", "nodes", "drawing", "pixels", "bodies", "film", "page"]
    prints: bool = False  # Slicers read it, and weld its vertices by position.
    colored: bool = True
    filaments: bool = False  # It holds closed parts, each with a filament.
    in_metres: bool = False  # The others are in millimetres.
    side_files: bool = False  # Its module has `side_paths` and `writers` in place of `write`.
    compacts: bool = False  # Its `write` takes `compact`.
    most_bytes: int | None = None
    scratch: int = 0  # Writing takes so many bytes of memory for each face.

    def load(self) -> ModuleType:
        """Return the module that writes this format."""
        return import_module(f"glyphcast.io.{self.module}")

    def write(self, file: BinaryIO, *content: Any, **details: Any) -> None:
        """Write the content to an open file."""
        self.load().write(file, *content, **details)


FORMATS = {
    entry.suffix: entry
    for entry in (
        Format(".stl", "stl", "solid", prints=True, colored=False),
        Format(".3mf", "threemf", "solid", prints=True, filaments=True, scratch=12),
        Format(".ply", "ply", "solid", scratch=12),
        Format(".obj", "obj", "nodes", side_files=True, scratch=14),
        Format(".glb", "glb", "nodes", in_metres=True, compacts=True, most_bytes=2**32, scratch=16),
        Format(".svg", "svg", "drawing"),
        Format(".dxf", "dxf", "drawing", colored=False),
        Format(".png", "png", "pixels"),
        Format(".xml", "mjcf", "bodies", in_metres=True),
        Format(".gif", "gif", "film"),
        Format(".webp", "webp", "film"),
        Format(".mp4", "mp4", "film"),
        Format(".webm", "webm", "film"),
        Format(".mov", "mov", "film"),
        Format(".html", "html", "page"),
    )
}


def suffixes(forms: Collection[str]) -> list[str]:
    """Return the suffixes for some forms, each of which is a `Format.takes` or a suffix."""
    return [suffix for suffix, kind in FORMATS.items() if kind.takes in forms or suffix in forms]


MESH_SUFFIXES = tuple(suffixes(("solid", "nodes")))
"""The formats in which any solid can be saved. The first is the usual one."""


def format_of(path: str | os.PathLike[str], forms: Collection[str]) -> tuple[Destination, Format]:
    """Return the destination and its format, if both will do for a subject with these forms.

    This is cheap, so call it before the work. A Destination that is given comes back whole.
    """
    destination = Destination.of(path)
    path = destination.path
    if path.suffix.lower() not in (usable := suffixes(forms)):
        cause = f"{path.suffix!r} is not a known suffix" if path.suffix else "it has no suffix"
        if path.suffix.lower() in FORMATS:
            cause = f"this cannot be saved as {path.suffix}"
        raise OptionError(f"cannot write {str(path)!r}: {cause}. Use {', '.join(usable)}.")
    kind = FORMATS[path.suffix.lower()]
    side = kind.load().side_paths(path) if kind.side_files else []
    destination.check([path, *side], side)
    return destination, kind


def in_file(units: str | None, kind: Format) -> float:
    """Return the length of the user's unit in the file's unit."""
    return in_millimetres(units) / (1000 if units and kind.in_metres else 1)


def in_millimetres(units: str | None) -> float:
    return _MILLIMETRES[UNITS.checked("units", units or "mm")]


def save_as(destination: Destination, face_count: int, *content: Any) -> list[Path]:
    """Pass the content to the writer of the destination's format, and return the path in a list."""
    kind = FORMATS[destination.path.suffix.lower()]
    _check_size(destination, kind, face_count)
    return destination.write({destination.path: lambda file: kind.write(file, *content)})


def save_nodes(
    destination: Destination,
    nodes: Sequence[Node],
    units: str | None,
    beside: Mapping[Path, Writer] | None = None,
    series: bool = False,
    compact: bool = False,
) -> list[Path]:
    """Write placed meshes, and return the paths that were written, the main one first.

    The files `beside` it are written with it, or not at all. `series` is as `Destination` has it.
    `compact` is ignored by a format that has no smaller form.
    """
    compact = COMPACT.checked("compact", compact)
    destination, kind = format_of(destination, ("nodes", "bodies"))
    path, scale = destination.path, in_file(units, kind)
    nodes = [node for node in nodes if len(node.surface.faces)]
    _check_size(destination, kind, max((len(node.surface.faces) for node in nodes), default=0))
    details = {"compact": compact} if kind.compacts else {}
    writers: dict[Path, Writer] = {path: lambda file: kind.write(file, nodes, scale, **details)}
    if kind.side_files:
        writers = kind.load().writers(path, nodes, scale)
        series = series or len(writers) > 2  # The number of textures may change.
    writers.update(beside or {})
    return destination.write(writers, side=writers.keys() - {path}, series=series)


def _check_size(destination: Destination, kind: Format, face_count: int) -> None:
    if not face_count:
        raise OutputError(
            f"nothing to write to {str(destination)!r}. Give text that draws something."
        )
    require_memory(face_count * kind.scratch, "Split the text, or save it as STL.")
