"""Binary glTF 2.0."""

import struct
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import orjson

from glyphcast.core.arrays import Floats, distinct
from glyphcast.core.errors import LimitError
from glyphcast.core.material import Material
from glyphcast.geometry.turns import decomposed, is_sheared
from glyphcast.io.gltf.buffer import Buffer
from glyphcast.io.gltf.materials import Materials
from glyphcast.io.gltf.physics import BODY, SHAPE, Physics
from glyphcast.io.records import IDENTITY, Keyframes, Node
from glyphcast.io.surface import Surface


def write(file: BinaryIO, nodes: Sequence[Node], scale: float) -> None:
    """`scale` takes the nodes' unit to metres."""
    document = _Document(scale)
    roots = [document.node(node) for node in nodes]
    buffer, shapes, materials = document.buffer, document.physics.shapes, document.materials.lists()
    materials["extensionsUsed"] += [BODY, SHAPE] * bool(shapes)
    lists: dict[str, Any] = {
        "scenes": [{"nodes": roots}],
        "nodes": document.nodes,
        "meshes": document.meshes,
        **materials,
        "animations": [document.animation] * bool(document.animation["channels"]),
        "extensions": shapes and {SHAPE: {"shapes": shapes}},
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.length}],
    }
    tree = {"asset": {"version": "2.0", "generator": "glyphcast"}, "scene": 0}
    tree |= {name: items for name, items in lists.items() if items}
    text = orjson.dumps(tree)
    text += b" " * (-len(text) % 4)
    total = 28 + len(text) + buffer.length
    if total >= 2**32:
        raise LimitError("a GLB holds at most 4 GiB. Save the text as letters, which share meshes.")
    file.write(struct.pack("<4sIII4s", b"glTF", 2, total, len(text), b"JSON") + text)
    file.write(struct.pack("<I4s", buffer.length, b"BIN\0"))
    file.writelines(buffer.chunks)


class _Document:
    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.meshes: list[dict[str, Any]] = []
        self.nodes: list[dict[str, Any]] = []
        self.buffer = Buffer()
        self.materials, self.physics = (
            Materials(self.buffer),
            Physics(self.buffer, self.meshes, scale),
        )
        self.animation: dict[str, Any] = {"name": "text", "channels": [], "samplers": []}
        self._numbers: dict[Surface, int] = {}
        self._times: dict[int, int] = {}

    def node(self, node: Node) -> int:
        surface, columns = node.surface, node.transform.T.tolist()
        columns[3][:3] = (along * self.scale for along in columns[3][:3])
        placement: dict[str, Any]
        if node.track:
            placement = self._animated(node.track, node.transform)
        elif columns[:3] == _UNTURNED:
            placement = {"translation": columns[3][:3]} if any(columns[3][:3]) else {}
        elif is_sheared(node.transform):  # which a node's matrix may not be
            surface, placement = surface.transformed(node.transform), {}
        else:
            placement = {"matrix": [value for column in columns for value in column]}
        if surface not in self._numbers:
            self._numbers[surface] = len(self.meshes)
            parts = [self._primitive(surface, *part) for part in surface.by_material()]
            self.meshes.append({"name": node.name, "primitives": parts})
        number, shown = len(self.nodes), {"name": node.name, "mesh": self._numbers[surface]}
        if not node.physique:
            self.nodes.append(shown | placement)
            return number
        # Godot makes a body of a node that is one, and then draws no mesh of its own.
        children = [shown, *map(self.physics.child, node.physique.colliders)]
        body = {"name": node.name, "extensions": self.physics.body(node.physique), **placement}
        body["children"] = list(range(number + 1, number + 1 + len(children)))
        self.nodes += body, *children
        return number

    def _animated(self, track: Keyframes, rest: Floats) -> dict[str, Any]:
        """Add channels for the next node, and return the placement that it must have.

        That is `rest`, the letter's place in the finished word, which shows until the file plays.
        """
        if id(track.times) not in self._times:
            self._times[id(track.times)] = self.buffer.accessor(
                track.times.astype(np.float32), True, 0
            )
        offsets, turns, scales = decomposed(np.concatenate((rest[None], track.transforms)))
        paths = {"translation": offsets * self.scale, "rotation": turns, "scale": scales}
        for path, values in paths.items():
            if np.ptp(values, axis=0).any() or not self.animation["channels"]:
                target = {"node": len(self.nodes), "path": path}
                channel = {"sampler": len(self.animation["samplers"]), "target": target}
                output = self.buffer.accessor(values[1:].astype(np.float32), False, 0)
                self.animation["channels"].append(channel)
                self.animation["samplers"].append(
                    {"input": self._times[id(track.times)], "output": output}
                )
        return {path: values[0].tolist() for path, values in paths.items()}

    def _primitive(self, surface: Surface, material: Material, chosen: Any) -> dict[str, Any]:
        corners = surface.faces[chosen].ravel()
        vertices, normals, uvs = surface.vertices, surface.normals, surface.uvs
        if len(corners) < surface.faces.size:
            first, rank = distinct(corners)
            vertices, normals, uvs = (x.take(corners[first], 0) for x in (vertices, normals, uvs))
            corners = rank.astype(np.uint32)
        if self.scale != 1:
            vertices = vertices * np.float32(self.scale)
        attributes = {
            "POSITION": self.buffer.accessor(vertices, True),
            "NORMAL": self.buffer.accessor(normals),
            "TEXCOORD_0": self.buffer.accessor(uvs),
        }
        return {
            "attributes": attributes,
            "indices": self.buffer.accessor(
                corners.astype(np.uint16) if len(uvs) < 65535 else corners
            ),
            "material": self.materials.numbers.setdefault(material, len(self.materials.numbers)),
        }


_UNTURNED = IDENTITY[:3].tolist()
