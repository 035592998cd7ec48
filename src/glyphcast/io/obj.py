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
    """The MTL's file name. The OBJ gives it on one line, where `#` would begin a comment."""
    return "".join(c if c.isprintable() and c not in "#\\" else "_" for c in stem).strip() + ".mtl"


def texture_names(stem: str, nodes: Sequence[Node]) -> dict[bytes, str]:
    """Return a file name for each PNG that the materials have. Some readers take no space in it."""
    images = dict.fromkeys(m.image for node in nodes for m in node.surface.materials if m.image)
    return {image: f"{_word(stem)}-texture{nth}.png" for nth, image in enumerate(images, 1)}


def write(file: BinaryIO, nodes: Sequence[Node], library: str) -> None:
    names = _material_names(nodes)
    file.write(f"mtllib {library}\n".encode())
    counted = np.ones(3, np.uint32)
    for node in nodes:
        surface = node.surface.transformed(node.transform)
        file.write(f"o {_word(node.name)}\n".encode())
        upward = (surface.uvs * (1, -1) + (0, 1)).astype(np.float32)  # OBJ's v runs up
        lists = (
            (b"v % % %\n", surface.vertices),
            (b"vt % %\n", upward),
            (b"vn % % %\n", surface.normals),
        )
        references = np.empty((len(surface.vertices), 3), np.uint32)
        for nth, (template, values) in enumerate(lists):
            first, rank = distinct_rows(values)
            file.writelines(rows(template, values[first]))
            references[:, nth] = rank + counted[nth]
            counted[nth] += len(first)
        for material, faces in surface.by_material():
            file.write(f"usemtl {names[material]}\n".encode())
            file.writelines(
                rows(b"f %/%/% %/%/% %/%/%\n", references.take(surface.faces[faces], 0))
            )


def write_library(file: BinaryIO, nodes: Sequence[Node], textures: Mapping[bytes, str]) -> None:
    for material, name in _material_names(nodes).items():
        red, green, blue, alpha = material.color or UNPAINTED
        alpha *= 1 - 0.7 * material.glass
        lines = [f"newmtl {name}", f"Kd {red:.6g} {green:.6g} {blue:.6g}", f"d {alpha:.6g}"]
        if material.image:
            lines.append(f"map_Kd {textures[material.image]}")
        file.write(("\n".join(lines) + "\n\n").encode())


def _material_names(nodes: Sequence[Node]) -> dict[Material, str]:
    names: dict[Material, str] = {}
    taken = set()
    for material in dict.fromkeys(m for node in nodes for m in node.surface.materials):
        name = _word(material.name)
        names[material] = name = f"{name}.{len(names)}" if name in taken else name
        taken.add(name)
    return names


def _word(name: str) -> str:
    """A name that is one word to every reader."""
    return re.sub(r"[^\w-]", lambda found: f"u{ord(found[0]):04X}", name) or "_"
