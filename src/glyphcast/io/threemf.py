"""3MF, in millimetres: objects made of parts, with colours and, for a slicer, filaments.

PrusaSlicer reads an object's parts as ranges of one mesh's triangles. Bambu Studio and OrcaSlicer
read them as objects of their own under a parent. Each takes the filaments from a file of its own.
Those two also read PrusaSlicer's layout, if the `Application` metadata has that slicer's name in it
and the model has no relationships of its own. So that layout is the default.
"""

import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import BinaryIO

import numpy as np

from glyphcast.core.color import UNPAINTED, Color
from glyphcast.core.material import Material
from glyphcast.io.blocks import Chunk, encoded
from glyphcast.io.filaments import filament_numbers
from glyphcast.io.numbers import corner_cells, digits, lines, rows
from glyphcast.io.surface import Surface
from glyphcast.io.welding import Indices, weld
from glyphcast.io.zipping import write_entry

Objects = Sequence[Sequence[Surface]]

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_MODEL = "3D/3dmodel.model"
_FIXED_FILES = {
    "[Content_Types].xml": (
        f'{_XML}<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="config" ContentType="application/xml"/>'
        '<Default Extension="model" '
        'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
    ),
    "_rels/.rels": (
        f'{_XML}<Relationships xmlns="{_PACKAGE}/relationships">'
        f'<Relationship Id="model" Target="/{_MODEL}" '
        'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
    ),
}
_SETTINGS = {"prusa": "Metadata/Slic3r_PE_model.config", "bambu": "Metadata/model_settings.config"}
_APPLICATION = '<metadata name="Application">glyphcast, in the layout of PrusaSlicer</metadata>'
_BYTES_A_FACE = 120  # at most, with its share of the vertices
_PALETTE = 1  # the id of the colours; objects follow


def write(file: BinaryIO, objects: Objects, slicer: str | None) -> None:
    """Write objects of parts. The colour of a part's first material names its filament."""
    parts = [part for members in objects for part in members]
    materials = list(dict.fromkeys(material for part in parts for material in part.materials))
    filaments = filament_numbers(parts)
    if slicer == "prusa" and list(filaments.values()) == [1]:
        slicer = None  # Every slicer reads the plain form, and there is nothing more to tell it.
    files = dict(_FIXED_FILES)
    if slicer:
        files[_SETTINGS[slicer]] = (
            f"{_XML}<config>{''.join(_settings(objects, slicer, filaments))}</config>"
        )
    # Entries opened by name are dated 1980, so the same mesh gives the same bytes.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for name, text in files.items():
            with package.open(name, "w") as entry:
                entry.write(text.encode())
        large = sum(len(part.faces) for part in parts) * _BYTES_A_FACE > zipfile.ZIP64_LIMIT
        write_entry(package, file, _MODEL, _model(objects, slicer, materials), zip64=large)


def _numbered(objects: Objects, slicer: str | None) -> Iterator[tuple[int, Sequence[Surface]]]:
    """Each object with its id. For Bambu, its parts take the ids just before that."""
    ids = accumulate(len(parts) * (slicer == "bambu") + 1 for parts in objects)
    return zip((_PALETTE + nth for nth in ids), objects)


def _model(objects: Objects, slicer: str | None, materials: list[Material]) -> Iterator[Chunk]:
    painted = len(materials) > 1 or bool(materials[0].color)
    palette = _palette(materials, slicer, spare_id=_PALETTE + len(objects) + 1) if painted else ""
    application = _APPLICATION if slicer == "prusa" else ""
    yield (
        f'{_XML}<model unit="millimeter" xmlns:m="{_MATERIALS}" '
        f'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
        f"{application}<resources>{palette}"
    ).encode()
    numbers = {material: nth for nth, material in enumerate(materials)} if painted else {}
    for number, parts in _numbered(objects, slicer):
        if slicer != "bambu":
            yield from _object(number, parts, numbers)
            continue
        ids = range(number - len(parts), number)
        for child, part in zip(ids, parts):
            yield from _object(child, [part], numbers)
        members = "".join(f'<component objectid="{child}"/>' for child in ids)
        yield f'<object id="{number}" type="model"><components>{members}'.encode()
        yield b"</components></object>"
    items = "".join(f'<item objectid="{number}"/>' for number, _ in _numbered(objects, slicer))
    yield f"</resources><build>{items}</build></model>\n".encode()


def _palette(materials: list[Material], slicer: str | None, spare_id: int) -> str:
    """Return the resources that hold the colours. The faces refer to the one with `_PALETTE`."""
    colors = [(material.color or UNPAINTED).hex for material in materials]
    bases = "".join(
        f'<base name="{_text(material.name)}" displaycolor="{color}"/>'
        for material, color in zip(materials, colors)
    )
    if slicer is None:
        return f'<basematerials id="{_PALETTE}">{bases}</basematerials>'
    # Bambu Studio reads only a colour group, and only under the prefix m.
    entries = "".join(f'<m:color color="{color}"/>' for color in colors)
    group = f'<m:colorgroup id="{_PALETTE}">{entries}</m:colorgroup>'
    if slicer == "bambu":
        return group
    return f'{group}<basematerials id="{spare_id}">{bases}</basematerials>'  # These have the names.


def _object(number: int, parts: Sequence[Surface], numbers: dict[Material, int]) -> Iterator[Chunk]:
    usual = f' pid="{_PALETTE}" pindex="{numbers[parts[0].materials[0]]}"' if numbers else ""
    yield f'<object id="{number}" type="model"{usual}><mesh><vertices>\n'.encode()
    vertex_numbers = []
    written = 0
    for part in parts:
        first, places = weld(part.vertices)
        yield from rows(b'<vertex x="%" y="%" z="%"/>\n', part.vertices, first)
        places += written
        vertex_numbers.append(places)
        written += len(first)
    yield b"</vertices><triangles>\n"
    for part, places in zip(parts, vertex_numbers):
        yield from _triangles(part, places, numbers)
    yield b"</triangles></mesh></object>"


def _triangles(part: Surface, places: Indices, numbers: dict[Material, int]) -> Iterator[Chunk]:
    """Return a part's triangles, given the numbers of its vertices and of any paints."""
    paint = f' pid="{_PALETTE}" p1="%"' if numbers else ""
    template = f'<triangle v1="%" v2="%" v3="%"{paint}/>\n'.encode()
    palette = np.array([numbers[material] for material in part.materials if numbers])
    material_ids = part.material_ids

    def encode(block: slice) -> Chunk:
        columns = corner_cells(places.take(part.faces[block]), digits)
        if numbers:
            columns.append(digits(palette.take(material_ids[block])))
        return lines(template, *columns)

    return encoded(encode, len(part.faces))


def _settings(objects: Objects, slicer: str, filaments: dict[Color | None, int]) -> Iterator[str]:
    for number, parts in _numbered(objects, slicer):
        yield f'<object id="{number}">'
        first = 0
        for nth, part in enumerate(parts):
            name, color, *_ = part.materials[0]
            values = {"name": _text(name), "extruder": filaments[color]}
            if slicer == "prusa":
                tag, typed = "volume", ' type="volume"'
                yield f'<volume firstid="{first}" lastid="{first + len(part.faces) - 1}">'
            else:
                tag, typed = "part", ""
                yield f'<part id="{number - len(parts) + nth}" subtype="normal_part">'
            yield from (f'<metadata{typed} key="{k}" value="{v}"/>' for k, v in values.items())
            yield f"</{tag}>"
            first += len(part.faces)
        yield "</object>"


def _text(name: str) -> str:
    return escape("".join(filter(str.isprintable, name)))
