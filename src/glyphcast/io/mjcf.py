"""MuJoCo's XML: a free body for each node, over a floor. Z is up there."""

import re
from collections.abc import Sequence
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import UNPAINTED
from glyphcast.core.errors import OutputError
from glyphcast.geometry.turns import decomposed
from glyphcast.io.records import Collider, Node, Physique
from glyphcast.io.surface import Surface

Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
"""The matrix that turns a scene with Y up into one with Z up."""


def write(file: BinaryIO, nodes: Sequence[Node], scale: float) -> None:
    """Write the nodes over a floor that the lowest touches. `scale` takes their unit to metres."""
    floor = min(heights(node).min() for node in nodes)
    ElementTree(model(nodes, scale, floor, visible=True)).write(file, "utf-8")


def heights(node: Node) -> Floats:
    """Return the Y of each of a node's vertices, as it is placed."""
    return np.asarray(node.surface.vertices @ node.transform[1, :3] + node.transform[1, 3])


def model(nodes: Sequence[Node], scale: float, floor: float, visible: bool) -> Element:
    """Return the root of the XML. With `visible`, each body also has its mesh, to look at."""
    root = Element("mujoco", model="glyphcast")
    assets = _Assets(SubElement(root, "asset"), scale)
    world = SubElement(root, "worldbody")
    SubElement(world, "light", directional="true", dir="0.3 0.5 -1")
    SubElement(world, "geom", type="plane", size="0 0 1", pos=_numbers([0, 0, floor * scale]))

    offsets, quaternions, _ = decomposed(Z_UP @ np.array([node.transform for node in nodes]))
    quaternions = np.roll(quaternions, 1, 1)  # MuJoCo has w first.
    for number, node in enumerate(nodes):
        assert node.physique
        _, _, characters = node.name.partition("_")
        body = SubElement(world, "body", name=f"{number}_" + re.sub(r"\W", "_", characters))
        body.set("pos", _numbers(offsets[number] * scale))
        body.set("quat", _numbers(quaternions[number]))
        SubElement(body, "freejoint")
        body.append(_inertial(node.physique, scale))
        for collider in node.physique.colliders:
            check_collider(collider.kind)
            # The viewer hides group 3 at first.
            SubElement(body, "geom", type="mesh", mesh=assets.of_collider(collider), group="3")
        if visible:
            # It is one mesh in one colour: MuJoCo takes no flat mesh, as one colour's may be.
            color = node.surface.materials[0].color or UNPAINTED
            geom = SubElement(body, "geom", type="mesh", mesh=assets.of_surface(node.surface))
            geom.attrib |= {"rgba": _numbers(color), "contype": "0", "conaffinity": "0"}
    return root


class _Assets:
    """The file's meshes. Each is written once, however many bodies use it."""

    def __init__(self, element: Element, scale: float) -> None:
        self._element = element
        self._scale = scale
        self._names: dict[int, str] = {}  # by the id of the collider or the surface

    def of_collider(self, collider: Collider) -> str:
        """Return the name of a collider's mesh. It has no faces, since MuJoCo takes its hull."""
        if id(collider) not in self._names:
            self._add(collider, collider.vertices)
        return self._names[id(collider)]

    def of_surface(self, surface: Surface) -> str:
        """Return the name of a surface's mesh."""
        if id(surface) not in self._names:
            vertices, faces = surface.welded()
            self._add(surface, vertices).set("face", " ".join(map(str, faces.ravel().tolist())))
        return self._names[id(surface)]

    def _add(self, owner: Collider | Surface, vertices: Any) -> Element:
        name = f"mesh{len(self._names)}"
        self._names[id(owner)] = name
        return SubElement(self._element, "mesh", name=name, vertex=_numbers(vertices * self._scale))


def _inertial(physique: Physique, scale: float) -> Element:
    """Return the element that gives a body's mass, centre of mass and inertia."""
    (xx, xy, xz), (_, yy, yz), (_, _, zz) = physique.inertia * scale**2
    return Element(
        "inertial",
        pos=_numbers(physique.center * scale),
        mass=repr(physique.mass),
        fullinertia=_numbers([xx, yy, zz, xy, xz, yz]),
    )


def check_collider(kind: str) -> None:
    """Raise OutputError for a kind of collider that MuJoCo cannot take."""
    if kind == "mesh":
        raise OutputError("MuJoCo takes only convex colliders. Set collider to pieces, not mesh.")


def _numbers(values: Any) -> str:
    return " ".join(f"{value:.9g}" for value in np.ravel(values).tolist())
