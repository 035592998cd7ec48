"""Rigid bodies, in the OMI extensions, as Godot reads them."""

from itertools import permutations
from typing import Any

import numpy as np

from glyphcast.geometry.turns import quaternions
from glyphcast.io.gltf.buffer import Buffer
from glyphcast.io.records import Collider, Physique

BODY, SHAPE = "OMI_physics_body", "OMI_physics_shape"


class Physics:
    """The bodies and the collision shapes of a document, whose `meshes` it adds to."""

    def __init__(self, buffer: Buffer, meshes: list[Any], scale: float) -> None:
        self.buffer, self.meshes, self.scale = buffer, meshes, scale
        self.shapes: list[dict[str, Any]] = []
        self._shape_numbers: dict[int, int] = {}

    def body(self, physique: Physique) -> dict[str, Any]:
        """Return a body's extensions. It is static if its collider is a mesh, as engines ask."""
        moments, axes = np.linalg.eigh(physique.inertia * self.scale**2)
        # Godot ignores the orientation, so it is kept as near to none as may be.
        order = list(max(permutations(range(3)), key=lambda each: np.abs(axes[:, each]).trace()))
        axes = axes[:, order]
        axes = axes * np.copysign(1, axes.diagonal())
        rotation = axes * np.linalg.det(axes)  # which is never a mirroring
        motion = {
            "type": "static" if physique.colliders[0].kind == "mesh" else "dynamic",
            "mass": physique.mass,
            "centerOfMass": (physique.center * self.scale).tolist(),
            "inertiaDiagonal": moments[order].tolist(),
            "inertiaOrientation": quaternions(rotation[None])[0].tolist(),
        }
        return {BODY: {"motion": motion}}

    def child(self, collider: Collider) -> dict[str, Any]:
        """Return the node of one collider, to be a child of its body."""
        node = {"extensions": {BODY: {"collider": {"shape": self._shape_number(collider)}}}}
        if collider.kind != "box":
            return node
        return node | {"translation": (collider.vertices.mean(0) * self.scale).tolist()}

    def _shape_number(self, collider: Collider) -> int:
        """Return the index of a collider's shape, which is added when it is first asked for."""
        if id(collider) not in self._shape_numbers:
            self._shape_numbers[id(collider)] = len(self.shapes)
            self.shapes.append(self._shape(collider))
        return self._shape_numbers[id(collider)]

    def _shape(self, collider: Collider) -> dict[str, Any]:
        """Return a collider's shape. Any but a box refers to a mesh, which is added for it."""
        vertices = collider.vertices * self.scale
        if collider.kind == "box":
            return {"type": "box", "box": {"size": np.ptp(vertices, axis=0).tolist()}}
        positions = self.buffer.accessor(vertices.astype(np.float32), bounded=True)
        indices = self.buffer.accessor(collider.faces.astype(np.uint32).ravel())
        primitive = {"attributes": {"POSITION": positions}, "indices": indices}
        self.meshes.append({"primitives": [primitive]})
        kind = "trimesh" if collider.kind == "mesh" else collider.kind
        return {"type": kind, kind: {"mesh": len(self.meshes) - 1}}
