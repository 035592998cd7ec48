"""Make a solid, or its outline.

examples:
  glyphcast mesh "Hello" --font "Dancing Script" --size 20 --bevel 0.4 -o hello.stl
  glyphcast mesh "GAME\\nOVER" --align center --anchor center --letters -o title.glb
  glyphcast mesh "WILLIAMS" --size 10 --arc 40 -o arch.stl
  glyphcast mesh --text-file name.txt --cap-height 30 -o name.svg
"""

import os
from dataclasses import dataclass
from typing import Any

from glyphcast.core.kinds import Switch
from glyphcast.core.options import Options, all_declared, option
from glyphcast.extrusion import extrude as solids
from glyphcast.io.formats import Format, format_of, in_millimetres
from glyphcast.io.records import Drawing
from glyphcast.jobs.report import counted, fonts_note, solid_summary, summary
from glyphcast.jobs.source import PictureOptions, source_of
from glyphcast.jobs.source import lay_out as lay_out
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.text.layout import Layout

# Millimetres to the em. At this size a regular font's strokes are about 0.25 mm wide.
_LEAST_SIZE = 3.0


@dataclass(frozen=True, eq=False, repr=False)
class MeshOptions(Options):
    letters: bool = option(Switch(), "Keep letters apart in GLB and OBJ, to animate.", False)


STAGES = (MeshOptions, *solids.STAGES, PictureOptions)
OPTIONS = all_declared(STAGES)
FORMS = ("solid", "nodes", "drawing")
TAKES_TEXT = True


def subject(text: Any, options: dict[str, Any]) -> Mesh | Scene:
    source, rest = source_of(text, {k: v for k, v in options.items() if k != "letters"})
    return (solids.letters if options.get("letters") else solids.extrude)(source, **rest)


def make(text: Any, options: dict[str, Any], path: str | os.PathLike[str]) -> str:
    destination, kind = format_of(path, FORMS)
    apart = options.get("letters")
    source, options = source_of(text, {k: v for k, v in options.items() if k != "letters"})
    unit = options.get("units", "mm" if kind.prints or kind.takes == "drawing" else "")
    note = fonts_note([source])
    if kind.takes == "drawing":
        drawing = solids.outline(source, **options)
        paths = " ".join(drawing.save(destination))
        contours = counted(len(drawing.polygons), "contour")
        line = summary(drawing.bounds, unit, [contours, note], paths)
    elif apart and kind.takes == "nodes":
        scene = solids.letters(source, **options)
        paths = " ".join(scene.save(destination))
        meshes = [scene.meshes[number] for number in scene.mesh_ids]
        line = solid_summary(scene.bounds, meshes, unit, note, paths)
    else:
        mesh = solids.extrude_for(kind, source, options)
        paths = " ".join(mesh.save(destination))
        line = solid_summary(mesh.bounds, [mesh], unit, note, paths)
    return "\n".join([line, *(f"warning: {words}" for words in _warnings(source, options, kind))])


def _warnings(source: Layout | Drawing, options: dict[str, Any], kind: Format) -> list[str]:
    """Return what may make the file useless, though it is what was asked for."""
    warnings = []
    if kind.prints or kind.takes == "drawing":
        size = _size_of(source) * in_millimetres(options.get("units"))
        if size < _LEAST_SIZE:
            work = "print" if kind.prints else "cut"
            warnings.append(
                f"a size of {size:.3g} mm is too small to {work}. {_enlarge(source, options)}"
            )
    if kind.prints and options.get("depth") == 0:
        warnings.append("with --depth 0 the text is a flat sheet, which cannot be printed.")
    if kind.colored and kind.takes != "nodes":
        for name in sorted(options.keys() & {"gradient", "texture"}):
            warnings.append(f"this format cannot hold a {name}. Save it as GLB or OBJ to keep it.")
    return warnings


def _size_of(source: Layout | Drawing) -> float:
    """Return a text's em, or the height of a traced picture."""
    if isinstance(source, Layout):
        return source.size
    return float(source.bounds[1, 1] - source.bounds[0, 1])


def _enlarge(source: Layout | Drawing, options: dict[str, Any]) -> str:
    """Return the advice for a text that is too small, in terms of the option that set its size."""
    example = f"{20 / in_millimetres(options.get('units')):.2g}"
    if isinstance(source, Layout) and source.block.fit:
        return f"Give a larger --size, such as {example}, and a --fit with room for it."
    if isinstance(source, Layout) and source.block.cap_height:
        return f"Give a larger --cap-height, such as {example}."
    return f"Give a larger one, such as --size {example}."
