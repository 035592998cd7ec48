"""Which writer a suffix picks, and what each needs of its subject."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from importlib import import_module
from operator import methodcaller
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import OptionError, OutputError
from glyphcast.core.files import Destination, Writer
from glyphcast.core.kinds import Choice
from glyphcast.core.options import Option
from glyphcast.core.threads import require_memory
from glyphcast.io.records import Drawing, Node
from glyphcast.io.surface import Surface

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4}
UNITS = Option(
    Choice(*_MILLIMETRES),
    "The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.",
    None,
    "numbers are written as they are",
)


class Format(NamedTuple):
    module: str
    takes: Literal["solid", "nodes", "drawing", "pixels", "bodies", "film", "page"]
    prints: bool = False  # read by slicers, which weld by position
    colored: bool = True
    scratch: int = 0  # bytes of memory a face, while writing


FORMATS = {
    ".stl": Format("stl", "solid", prints=True, colored=False),
    ".3mf": Format("threemf", "solid", prints=True, scratch=80),
    ".ply": Format("ply", "solid", scratch=80),
    ".obj": Format("obj", "nodes", scratch=130),
    ".glb": Format("glb", "nodes", scratch=16),
    ".svg": Format("svg", "drawing"),
    ".dxf": Format("dxf", "drawing", colored=False),
    ".png": Format("png", "pixels"),
    ".xml": Format("mjcf", "bodies"),
    ".gif": Format("gif", "film"),
    ".webp": Format("webp", "film"),
    ".mp4": Format("mp4", "film"),
    ".html": Format("html", "page"),
}


def suffixes(forms: Collection[str]) -> list[str]:
    """A form is what a format takes, or else one format's suffix."""
    return [suffix for suffix, kind in FORMATS.items() if kind.takes in forms or suffix in forms]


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
    side = [_material_library(path)] if kind.module == "obj" else []
    destination.check([path, *side], side)
    return destination, kind


def _obj_writers(path: Path, nodes: Sequence[Node]) -> dict[Path, Writer]:
    """Return the writers of an OBJ file, its MTL file and its textures."""
    from glyphcast.io import obj

    library = _material_library(path)
    textures = obj.texture_names(path.stem, nodes)
    writers: dict[Path, Writer] = {
        path: partial(obj.write, nodes=nodes, library=library.name),
        library: partial(obj.write_library, nodes=nodes, textures=textures),
    }
    for image, name in textures.items():
        writers[path.with_name(name)] = methodcaller("write", image)
    return writers


def _material_library(path: Path) -> Path:
    """Return the path of the MTL file that goes with an OBJ file."""
    from glyphcast.io.obj import library_name

    return path.with_name(library_name(path.stem))


def in_file(units: str | None, kind: Format) -> float:
    """What the user's unit comes to in the file's."""
    return in_millimetres(units) / (1000 if units and kind.module in ("glb", "mjcf") else 1)


def in_millimetres(units: str | None) -> float:
    return _MILLIMETRES[UNITS.checked("units", units or "mm")]


def save(
    path: str | os.PathLike[str],
    units: str | None,
    *,
    solid: Callable[[Format], Surface] | None = None,
    nodes: Callable[[], Sequence[Node]] | None = None,
    drawing: Callable[[bool], Drawing] | None = None,
    pixels: Callable[[], Pixels] | None = None,
    objects: tuple[Callable[[], Sequence[Sequence[Surface]]], str] | None = None,
    bodies: Callable[[], Sequence[Node]] | None = None,
    beside: Mapping[Path, Writer] | None = None,
    force: bool = False,
    series: bool = False,
) -> list[Path]:
    """Write whichever form of the subject the file's format takes. Only that one is built.

    `drawing` is told whether the format keeps colours. `objects` gives a 3MF the parts of each
    object, in millimetres, and names the slicer whose layout they take. The files `beside` it are
    written with it, or not at all. `force` and `series` are as `Destination` has them. The paths
    that were written come back, the main one first.
    """
    given = {"solid": solid, "nodes": nodes, "drawing": drawing, "pixels": pixels, "bodies": bodies}
    forms = [form for form, make in given.items() if make]
    destination, kind = format_of(Destination.of(path, force), forms)
    path = destination.path
    destination.check(beside or {}, side=beside or {})
    scale = in_file(units, kind)
    module = import_module(f"glyphcast.io.{kind.module}")
    resize = np.diag([scale, scale, scale, 1])
    writers: dict[Path, Writer] = {}
    faces = 0
    if kind.takes == "drawing" and drawing:
        flat = drawing(kind.colored)
        faces = len(flat.polygons) + len(flat.insets)
        writers[path] = lambda file: module.write(file, flat, scale)
    elif kind.takes == "pixels" and pixels:
        image, faces = pixels(), 1
        writers[path] = lambda file: module.write(file, image)
    elif kind.module == "threemf" and objects:
        parts = objects[0]()
        faces = sum(len(part.faces) for members in parts for part in members)
        writers[path] = lambda file: module.write(file, parts, objects[1])
    elif kind.takes == "solid" and solid:
        surface = solid(kind).transformed(resize)
        faces, subject = len(surface.faces), [[surface]] if kind.module == "threemf" else surface
        writers[path] = lambda file: module.write(file, subject)
    elif nodes := nodes if kind.takes == "nodes" else bodies:
        placed = [node for node in nodes() if len(node.surface.faces)]
        faces = max((len(node.surface.faces) for node in placed), default=0)
        if kind.module != "obj":
            writers[path] = lambda file: module.write(file, placed, scale)
        else:
            placed = [node._replace(transform=resize @ node.transform) for node in placed]
            writers = _obj_writers(path, placed)
            series = series or len(writers) > 2  # The number of textures may change.
    if not faces:
        raise OutputError(f"nothing to write to {str(path)!r}. Give text that draws something.")
    require_memory(faces * kind.scratch, "Split the text, or save it as STL.")
    writers.update(beside or {})
    return destination.write(writers, side=writers.keys() - {path}, series=series)
