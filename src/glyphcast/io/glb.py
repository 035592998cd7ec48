"""Binary glTF 2.0: a header, a chunk of JSON, and a chunk with one binary buffer."""

import math
import struct
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import orjson

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, distinct
from glyphcast.core.errors import LimitError
from glyphcast.core.grains import grain, grain_tangents, grain_uvs
from glyphcast.core.material import Material
from glyphcast.geometry.turns import decomposed, is_sheared
from glyphcast.io.gltf.buffer import NOT_DRAWN, Buffer, narrowed
from glyphcast.io.gltf.materials import Materials
from glyphcast.io.gltf.physics import BODY, SHAPE, Physics
from glyphcast.io.records import IDENTITY, Keyframes, Node, Physique
from glyphcast.io.surface import Surface

_HEADER_BYTES = 12 + 8 + 8  # the file's header, and those of its two chunks
_UNTURNED = IDENTITY[:3].tolist()

_Json = dict[str, Any]


def write(file: BinaryIO, nodes: Sequence[Node], scale: float, compact: bool = False) -> None:
    """Write the nodes as one scene. `scale` takes their unit to metres.

    A `compact` file has its triangles in Draco and its images in WebP, and nothing that is unused.
    """
    document = _Document(scale, compact)
    roots = [document.add(node) for node in nodes]
    write_chunks(file, document.json(roots), document.buffer)


def write_chunks(file: BinaryIO, tree: _Json, buffer: Buffer) -> None:
    """Write a finished document and its buffer."""
    text = orjson.dumps(tree)
    text += b" " * (-len(text) % 4)
    total = _HEADER_BYTES + len(text) + buffer.length
    if total >= 2**32:
        raise LimitError("a GLB holds at most 4 GiB. Save the text as letters, which share meshes.")
    file.write(struct.pack("<4sII", b"glTF", 2, total))
    file.write(struct.pack("<I4s", len(text), b"JSON"))
    file.write(text)
    file.write(struct.pack("<I4s", buffer.length, b"BIN\0"))
    file.writelines(buffer.chunks)


class _Document:
    """The lists of a glTF file, which grow as nodes are added. Entries refer to others by index."""

    def __init__(self, scale: float, compact: bool) -> None:
        self.scale, self.compact = scale, compact
        self.nodes: list[_Json] = []
        self.meshes: list[_Json] = []
        self.channels: list[_Json] = []
        self.samplers: list[_Json] = []
        self.buffer = Buffer()
        self.materials = Materials(self.buffer, compact)
        self.physics = Physics(self.buffer, self.meshes, scale)
        self._mesh_numbers: dict[Surface, int] = {}
        self._time_accessors: dict[bytes, int] = {}  # by the times themselves

    def add(self, node: Node) -> int:
        """Add a node, with its mesh and any motion or physics, and return its index."""
        surface, placement = self._placement(node)
        number = len(self.nodes)
        named = {"name": node.name}
        if node.physique:
            visible = named | {"mesh": self._mesh_number(surface, node.name)}
            self._add_body(node.physique, visible, placement)
        elif self.compact and (copies := self._copies(surface, node.name)):
            children = list(range(number + 1, number + 1 + len(copies)))
            self.nodes += [named | placement | {"children": children}, *copies]
        else:
            self.nodes.append(named | {"mesh": self._mesh_number(surface, node.name)} | placement)
        return number

    def json(self, roots: list[int]) -> _Json:
        """Return the finished document, whose scene has these nodes. It adds images to `buffer`."""
        tree: _Json = {
            "scenes": [{"nodes": roots}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            **self.materials.lists(),
        }
        if self.channels:
            animation = {"name": "text", "channels": self.channels, "samplers": self.samplers}
            tree["animations"] = [animation]
        if self.physics.shapes:
            tree["extensionsUsed"] += [BODY, SHAPE]
            tree["extensions"] = {SHAPE: {"shapes": self.physics.shapes}}
        if self.compact:
            from glyphcast.io.gltf import draco

            tree["extensionsRequired"].append(draco.EXTENSION)
        tree["extensionsUsed"] += tree["extensionsRequired"]
        tree["accessors"] = self.buffer.accessors
        tree["bufferViews"] = self.buffer.views
        tree["buffers"] = [{"byteLength": self.buffer.length}]

        head = {"asset": {"version": "2.0", "generator": "glyphcast"}, "scene": 0}
        return head | {name: items for name, items in tree.items() if items}  # None may be empty.

    def _placement(self, node: Node) -> tuple[Surface, _Json]:
        """Return the surface to write for a node, and the properties that put it in its place."""
        if node.track:
            return node.surface, self._animate(node.track, node.transform)
        *axes, offset = node.transform.T.tolist()
        translation = [length * self.scale for length in offset[:3]]
        if axes == _UNTURNED:
            return node.surface, {"translation": translation} if any(translation) else {}
        if is_sheared(node.transform):  # A node's matrix may not be, so the vertices are moved.
            return node.surface.transformed(node.transform), {}
        return node.surface, {"matrix": [*axes[0], *axes[1], *axes[2], *translation, offset[3]]}

    def _copies(self, surface: Surface, name: str) -> list[_Json]:
        """Return nodes that make up a surface from shared meshes, or none if it repeats little."""
        if surface in self._mesh_numbers:
            return []
        from glyphcast.io.gltf.draco import Lattice
        from glyphcast.io.gltf.repeats import repeats_in

        step = Lattice.around(surface, 1).step
        decimals = 1 - math.floor(math.log10(step * self.scale))
        copies = []
        for nth, (part, offsets) in enumerate(repeats_in(surface, step)):
            mesh = self._mesh_number(part, f"{name}_{nth}")
            for offset in np.round(np.array(offsets) * self.scale, decimals).tolist():
                copies.append({"mesh": mesh, "translation": offset})
        return copies

    def _add_body(self, physique: Physique, visible: _Json, placement: _Json) -> None:
        """Add a rigid body. Its mesh is a child, since Godot draws none on the body itself."""
        children = [visible, *map(self.physics.child, physique.colliders)]
        first_child = len(self.nodes) + 1
        body = {
            "name": visible["name"],
            "extensions": self.physics.body(physique),
            **placement,
            "children": list(range(first_child, first_child + len(children))),
        }
        self.nodes += [body, *children]

    def _animate(self, track: Keyframes, rest: Floats) -> _Json:
        """Add channels for the next node, and return the placement that it must have.

        That is `rest`, the letter's place in the finished word, which shows until the file plays.
        """
        offsets, turns, scales = decomposed(np.concatenate((rest[None], track.transforms)))
        paths = {"translation": offsets * self.scale, "rotation": turns, "scale": scales}
        placement = {}
        for path, values in paths.items():
            placement[path] = values[0].tolist()
            changes = np.ptp(values, axis=0).any()
            if changes or not self.channels:  # An animation needs one channel, even if none moves.
                target = {"node": len(self.nodes), "path": path}
                self.channels.append({"sampler": len(self.samplers), "target": target})
                self.samplers.append(self._sampler(track.times, values[1:].astype(np.float32)))
        return placement

    def _sampler(self, times: Floats, values: Singles) -> _Json:
        """Add the keyframes of one channel, and return their sampler."""
        if self.compact:
            is_needed = _needed_keyframes(values)
            times, values = times[is_needed], values[is_needed]
        key = times.tobytes()
        if key not in self._time_accessors:
            seconds = times.astype(np.float32)
            self._time_accessors[key] = self.buffer.accessor(seconds, True, NOT_DRAWN)
        output = self.buffer.accessor(values, target=NOT_DRAWN)
        return {"input": self._time_accessors[key], "output": output}

    def _mesh_number(self, surface: Surface, name: str) -> int:
        """Return the index of a surface's mesh, which is added when it is first asked for."""
        if surface not in self._mesh_numbers:
            self._mesh_numbers[surface] = len(self.meshes)
            primitives = [self._primitive(surface, *part) for part in surface.by_material()]
            self.meshes.append({"name": name, "primitives": primitives})
        return self._mesh_numbers[surface]

    def _primitive(self, surface: Surface, material: Material, chosen: Ints | slice) -> _Json:
        """Return the primitive of the chosen faces, with only the vertices that they use."""
        indices = surface.faces[chosen].ravel()
        attributes = _attributes(surface, material, self.compact)
        if len(indices) < surface.faces.size:
            first_uses, new_indices = distinct(indices)
            used = indices[first_uses]
            attributes = {name: values.take(used, 0) for name, values in attributes.items()}
            indices = new_indices.astype(np.uint32)
        if self.scale != 1:
            attributes["POSITION"] = attributes["POSITION"] * np.float32(self.scale)
        shading = {"material": self.materials.number_of(material)}
        if self.compact:
            from glyphcast.io.gltf import draco

            lattice = draco.Lattice.around(surface, self.scale)
            faces = indices.reshape(-1, 3)
            return draco.primitive(self.buffer, attributes, faces, lattice) | shading
        return {
            "attributes": {
                name: self.buffer.accessor(values, bounded=name == "POSITION")
                for name, values in attributes.items()
            },
            "indices": self.buffer.accessor(narrowed(indices, len(attributes["POSITION"]))),
            **shading,
        }


def _needed_keyframes(values: Singles) -> Bools:
    """Return which keyframes to keep: all but those in the midst of a standstill."""
    moves = (values[1:] != values[:-1]).any(axis=1)
    is_needed = np.ones(len(values), bool)
    is_needed[1:-1] = moves[:-1] | moves[1:]
    return is_needed


def _attributes(surface: Surface, material: Material, compact: bool) -> dict[str, Singles]:
    """Return what this material needs to know of each vertex, by glTF's names."""
    attributes = {"POSITION": surface.vertices, "NORMAL": surface.normals}
    if material.image or not compact:
        attributes["TEXCOORD_0"] = surface.uvs
    if material.grain:
        uv_set = "TEXCOORD_1" if material.image else "TEXCOORD_0"
        attributes[uv_set] = grain_uvs(surface) / np.float32(grain(material.grain).ems)
    if material.grain and not compact:  # Viewers can work these out from the UVs.
        attributes["TANGENT"] = grain_tangents(surface.normals)
    return attributes
