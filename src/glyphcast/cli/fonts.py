"""List the installed fonts, or describe one font file.

examples:
  glyphcast fonts
  glyphcast fonts "noto*arabic"
  glyphcast fonts Inter.ttf
"""

import argparse
import textwrap

from glyphcast.cli.terminal import table
from glyphcast.core.errors import FontError
from glyphcast.font import load as container
from glyphcast.font import metadata as describe
from glyphcast.font.match import fonts, near_families
from glyphcast.font.options import names_a_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", nargs="?", default="", metavar="PATTERN", help="Part of a name, or a file."
    )


def run(arguments: argparse.Namespace) -> str:
    pattern = arguments.pattern
    if names_a_file(pattern):
        return _described(pattern)
    rows = [
        (
            face.family,
            face.style + (f" (variable: {' '.join(face.axes)})" if face.axes else ""),
            face.path
            + (f" (face {face.face_index})" if face.face_index else "")
            + ("" if face.outlines else " (bitmaps only)"),
        )
        for face in fonts(pattern)
    ]
    if not rows:
        raise FontError(
            f"no installed font matches {pattern!r}.{near_families(pattern)} "
            "`glyphcast fonts` lists them all."
        )
    return table(rows)


def _described(path: str) -> str:
    data = container.unpacked(container.read_file(path), repr(path))
    lines = []
    for index in range(max(container.face_count(data), 1)):
        face = container.open_face(data, index, repr(path))
        lines.append(
            f"face {index}: {describe.family(face)} {describe.style(face)}, "
            f"{face.glyph_count:,} glyphs{'' if container.has_outlines(face) else ', bitmaps only'}"
        )
        lines += (
            f"  axis {tag} ({name}): {least:g} to {most:g}, default {default:g}"
            for tag, name, least, default, most in describe.axes(face).values()
        )
        lists = {"instances": describe.instances(face), "features": describe.features(face)}
        for title, names in lists.items():
            if names:
                line = f"{title}: {', '.join(names)}"
                lines += textwrap.wrap(line, 100, initial_indent="  ", subsequent_indent="    ")
    return "\n".join(lines)
