"""The line that says what was made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.font.font import Font
from glyphcast.mesh.mesh import Mesh
from glyphcast.text.layout import Layout
from glyphcast.text.style import absent_features

if TYPE_CHECKING:
    from glyphcast.atlases.charset import Charset


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def summary(bounds: Floats, unit: str, parts: Sequence[str], path: str) -> str:
    """The one line that a command prints."""
    size = " x ".join(
        np.format_float_positional(length, 4, fractional=False, trim="-")
        for length in bounds[1] - bounds[0]
    )
    return f"{', '.join(filter(None, (f'{size} {unit}'.strip(), *parts)))}: {path}"


def solid_summary(bounds: Floats, meshes: Sequence[Mesh], unit: str, note: str, path: str) -> str:
    triangles = counted(sum(len(mesh.faces) for mesh in meshes), "triangle")
    bodies = counted(sum(mesh.bodies for mesh in meshes), "body", "bodies")
    return summary(bounds, unit, [triangles, bodies, note], path)


def fonts_note(sources: Sequence[Any]) -> str:
    """Return words that name the layouts' fonts, or "" if each has just the one asked for.

    They also name any feature that the fonts lack. Sources that are not layouts are passed over.
    """
    layouts = [source for source in sources if isinstance(source, Layout)]
    asked = [layout.font for layout in layouts]
    notes = []
    if not all(set(layout.fonts) <= {layout.font} for layout in layouts):
        notes.append(fonts_used([font for layout in layouts for font in layout.fonts], asked))
    if absent := absent_features([style for layout in layouts for style in layout.styles]):
        notes.append(f"without {' or '.join(absent)}, which the font lacks")
    return ", ".join(notes)


def fonts_used(used: Sequence[Font], asked: Sequence[Font]) -> str:
    """Return words that name the fonts that drew, and any that was asked for and drew nothing."""
    names = dict.fromkeys(font.name for font in used)
    unused = dict.fromkeys(font.name for font in asked if font.name not in names)
    if unused:
        return f"in {' + '.join(names)} instead of {' + '.join(unused)}"
    return f"in {' + '.join(names)}"


def charset_summary(parts: Sequence[str], charset: "Charset", paths: Sequence[str]) -> str:
    """Return the line for an atlas or a kit, with any other font or encoding that was used."""
    used, asked = list(charset.fonts), [charset.layout.font]
    notes = [*parts, fonts_used(used, asked) if used != asked else "", charset.encoding_note]
    return f"{', '.join(filter(None, notes))}: {' '.join(paths)}"
