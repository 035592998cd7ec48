"""Wavefront OBJ, with its MTL and the pictures of its materials."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import BinaryIO

import numpy as np

from glyphcast.core.color import UNPAINTED
from glyphcast.core.files import Writer
from glyphcast.core.material import Material
from glyphcast.io.numbers import rows
from glyphcast.io.records import Node
from glyphcast.io.surface import distinct_rows


def side_paths(path: Path) -> list[Path]:
    """Return the path of the MTL file that goes with an OBJ file, in a list."""
    return [path.with_name(library_name(path.stem))]


def writers(path: Path, nodes: Sequence[Node], scale: float) -> dict[Path, Writer]:
    """Return the writers of an OBJ file, its MTL file and its textures."""
    resize = np.diag([scale, scale, scale, 1])
    nodes = [node._replace(transform=resize @ node.transform) for node in nodes]
    [library] = side_paths(path)
    textures = texture_names(path.stem, nodes)
    files: dict[Path, Writer] = {
        path: partial(write, nodes=nodes, library=library.name),
        library: partial(write_library, nodes=nodes, textures=textures),
    }
    for image, name in textures.items():
        files[path.with_name(name)] = methodcaller("write", image)
    return files


def library_name(stem: str) -> str:
    """Return the MTL file's name. The OBJ gives it on one line, where `#` would begin a comment."""
    safe = "".join(char if char.isprintable() and char not in "#\\" else "_" for char in stem)
    return f"{safe.strip()}.mtl"


def texture_names(stem: str, nodes: Sequence[Node]) -> dict[bytes, str]:
    """Return a file name for each PNG that the materials have. Some readers take no space in it."""
    images = dict.fromkeys(material.image for material in _materials(nodes) if material.image)
    return {image: f"{_word(stem)}-texture{number}.png" for number, image in enumerate(images, 1)}


def write(file: BinaryIO, nodes: Sequence[Node], library: str) -> None:
    """Write the OBJ file, with an object for each node. `library` is the MTL file's name."""
    names = _material_names(nodes)
    file.write(f"mtllib {library}\n".encode())
    # Positions, UVs and normals are three lists, each numbered from 1 through the whole file.
    next_numbers = np.ones(3, np.uint32)
    for node in nodes:
        surface = node.surface.transformed(node.transform)
        file.write(f"o {_word(node.name)}\n".encode())
        uvs = (surface.uvs * (1, -1) + (0, 1)).astype(np.float32)  # OBJ's v runs up.
        lists = (
            (b"v % % %\n", surface.vertices),
            (b"vt % %\n", uvs),
            (b"vn % % %\n", surface.normals),
        )
        references = np.empty((len(surface.vertices), 3), np.uint32)  # into each of the lists
        for column, (template, values) in enumerate(lists):
            unique, places = distinct_rows(values)
            file.writelines(rows(template, values[unique]))
            references[:, column] = next_numbers[column] + places
            next_numbers[column] += len(unique)
        for material, chosen in surface.by_material():
            file.write(f"usemtl {names[material]}\n".encode())
            corners = references.take(surface.faces[chosen], 0)
            file.writelines(rows(b"f %/%/% %/%/% %/%/%\n", corners))


def write_library(file: BinaryIO, nodes: Sequence[Node], textures: Mapping[bytes, str]) -> None:
    """Write the MTL file. `textures` has the file name of each image."""
    for material, name in _material_names(nodes).items():
        red, green, blue, alpha = material.color or UNPAINTED
        alpha *= 1 - 0.7 * material.glass  # MTL has no glass, so it is made see-through.
        lines = [f"newmtl {name}", f"Kd {red:.6g} {green:.6g} {blue:.6g}", f"d {alpha:.6g}"]
        if material.image:
            lines.append(f"map_Kd {textures[material.image]}")
        file.write(("\n".join(lines) + "\n\n").encode())


def _materials(nodes: Sequence[Node]) -> list[Material]:
    """Return the nodes' materials, each once, in the order of their first use."""
    return list(dict.fromkeys(material for node in nodes for material in node.surface.materials))


def _material_names(nodes: Sequence[Node]) -> dict[Material, str]:
    """Return a name of its own for each material. One whose name is taken gets a number too."""
    names: dict[Material, str] = {}
    taken = set()
    for number, material in enumerate(_materials(nodes)):
        name = _word(material.name)
        if name in taken:
            name = f"{name}.{number}"
        names[material] = name
        taken.add(name)
    return names


def _word(name: str) -> str:
    """Return the name as one word to every reader. A space, for example, becomes u0020."""
    return re.sub(r"[^\w-]", lambda found: f"u{ord(found[0]):04X}", name) or "_"
