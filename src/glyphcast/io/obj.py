"""Wavefront OBJ, with its MTL and the pictures of its materials."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import BinaryIO

import numpy as np

from glyphcast.core.arrays import Singles
from glyphcast.core.color import UNPAINTED
from glyphcast.core.files import Writer
from glyphcast.core.material import Material
from glyphcast.io.blocks import Chunk, encoded
from glyphcast.io.numbers import Cells, Wholes, corner_cells, digits, filled, lines, rows
from glyphcast.io.records import Node
from glyphcast.io.surface import Faces
from glyphcast.io.welding import Indices, Weld, weld, weld_nearby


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
    positions = _List(b"v % % %\n", weld)
    uvs = _List(b"vt % %\n", weld_nearby, is_flipped=True)
    normals = _List(b"vn % % %\n", weld_nearby)
    for node in nodes:
        surface = node.surface.transformed(node.transform)
        file.write(f"o {_word(node.name)}\n".encode())
        references = (
            positions.extend(file, surface.vertices),
            uvs.extend(file, surface.uvs),
            normals.extend(file, surface.normals),
        )
        for material, chosen in surface.by_material():
            file.write(f"usemtl {names[material]}\n".encode())
            file.writelines(_face_lines(surface.faces[chosen], references))


@dataclass
class _List:
    """The positions, the UVs or the normals. Each is numbered from 1 through the whole file."""

    template: bytes
    merge: Callable[[Singles], Weld]
    is_flipped: bool = False  # OBJ's v runs up, and ours runs down.
    length: int = 0

    def extend(self, file: BinaryIO, values: Singles) -> Indices:
        """Write the values without their repeats, and return the number of every value."""
        first, numbers = self.merge(values)
        if self.is_flipped:
            flipped = values.take(first, 0)
            flipped[:, 1] = 1 - flipped[:, 1]
            file.writelines(rows(self.template, flipped))
        else:
            file.writelines(rows(self.template, values, first))
        numbers += self.length + 1
        self.length += len(first)
        return numbers


def _face_lines(faces: Faces, references: Sequence[Indices]) -> Iterator[Chunk]:
    def spell(vertices: Wholes) -> Cells:
        return filled(b"%/%/%", *(digits(numbers.take(vertices)) for numbers in references))

    def encode(block: slice) -> Chunk:
        return lines(b"f % % %\n", *corner_cells(faces[block], spell))

    return encoded(encode, len(faces))


def write_library(file: BinaryIO, nodes: Sequence[Node], textures: Mapping[bytes, str]) -> None:
    """Write the MTL file. `textures` has the file name of each image."""
    for material, name in _material_names(nodes).items():
        red, green, blue, alpha = material.color or UNPAINTED
        alpha *= 1 - 0.7 * material.glass  # MTL has no glass, so it is made see-through.
        entry = [f"newmtl {name}", f"Kd {red:.6g} {green:.6g} {blue:.6g}", f"d {alpha:.6g}"]
        if material.image:
            entry.append(f"map_Kd {textures[material.image]}")
        file.write(("\n".join(entry) + "\n\n").encode())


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
