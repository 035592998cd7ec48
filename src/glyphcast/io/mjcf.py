"""MuJoCo's XML: a free body for each node, over a floor. Z is up there."""

import re
from collections.abc import Sequence
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np

from glyphcast.core.color import UNPAINTED
from glyphcast.core.errors import OutputError
from glyphcast.geometry.turns import decomposed
from glyphcast.io.records import Node

Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def write(file: BinaryIO, nodes: Sequence[Node], scale: float) -> None:
    """`scale` takes the nodes' unit to metres."""
    lows = (node.surface.vertices @ node.transform[1, :3] + node.transform[1, 3] for node in nodes)
    ElementTree(model(nodes, scale, min(map(np.min, lows)), True)).write(file, "utf-8")


def model(nodes: Sequence[Node], scale: float, floor: float, visible: bool) -> Element:
    """With `visible`, each body also has its mesh, to look at."""
    root = Element("mujoco", model="glyphcast")
    assets, world = SubElement(root, "asset"), SubElement(root, "worldbody")
    SubElement(world, "light", directional="true", dir="0.3 0.5 -1")
    SubElement(world, "geom", type="plane", size="0 0 1", pos=_numbers([0, 0, floor * scale]))
    names: dict[int, str] = {}

    def asset(owner: Any, vertices: Any, **more: Any) -> str:
        if id(owner) not in names:
            names[id(owner)] = name = f"mesh{len(names)}"
            SubElement(assets, "mesh", name=name, vertex=_numbers(vertices * scale), **more)
        return names[id(owner)]

    offsets, turns, _ = decomposed(Z_UP @ np.array([node.transform for node in nodes]))
    for nth, (node, offset, turn) in enumerate(zip(nodes, offsets, np.roll(turns, 1, 1))):
        assert node.physique
        mass, center, inertia, colliders = node.physique
        name = f"{nth}_" + re.sub(r"\W", "_", node.name.partition("_")[2])
        body = SubElement(
            world, "body", name=name, pos=_numbers(offset * scale), quat=_numbers(turn)
        )
        SubElement(body, "freejoint")
        moments = _numbers(inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]] * scale**2)
        SubElement(
            body, "inertial", pos=_numbers(center * scale), mass=repr(mass), fullinertia=moments
        )
        for collider in colliders:
            check_collider(collider.kind)
            mesh = asset(collider, collider.vertices)
            SubElement(body, "geom", type="mesh", mesh=mesh, group="3")
        if visible:  # one mesh, since MuJoCo takes none that is flat, as a face's colour may be
            if id(node.surface) not in names:
                vertices, faces = node.surface.welded()
                asset(node.surface, vertices, face=" ".join(map(str, faces.ravel().tolist())))
            mesh = names[id(node.surface)]
            color = _numbers(node.surface.materials[0].color or UNPAINTED)
            SubElement(
                body, "geom", type="mesh", mesh=mesh, rgba=color, contype="0", conaffinity="0"
            )
    return root


def check_collider(kind: str) -> None:
    if kind == "mesh":
        raise OutputError("MuJoCo takes only convex colliders. Set collider to pieces, not mesh.")


def _numbers(values: Any) -> str:
    return " ".join(f"{value:.9g}" for value in np.ravel(values).tolist())
