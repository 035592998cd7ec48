"""Rigid bodies, in the OMI extensions, as Godot reads them."""

from itertools import permutations
from typing import Any

import numpy as np

from glyphcast.geometry.turns import quaternions
from glyphcast.io.gltf.buffer import Buffer
from glyphcast.io.records import Collider, Physique

BODY, SHAPE = "OMI_physics_body", "OMI_physics_shape"


class Physics:
    def __init__(self, buffer: Buffer, meshes: list[Any], scale: float) -> None:
        self.buffer, self.meshes, self.scale = buffer, meshes, scale
        self.shapes: list[dict[str, Any]] = []
        self._shape_numbers: dict[int, int] = {}

    def body(self, physique: Physique) -> dict[str, Any]:
        """A node's extensions. Engines do not move a body whose collider is a mesh."""
        moments, axes = np.linalg.eigh(physique.inertia * self.scale**2)
        # Godot ignores the orientation, so it is kept as near to none as may be.
        order = list(max(permutations(range(3)), key=lambda p: np.abs(axes[:, p]).trace()))
        axes = axes[:, order] * np.copysign(1, axes[:, order].diagonal())
        motion = {
            "type": "static" if physique.colliders[0].kind == "mesh" else "dynamic",
            "mass": physique.mass,
            "centerOfMass": (physique.center * self.scale).tolist(),
            "inertiaDiagonal": moments[order].tolist(),
            "inertiaOrientation": quaternions(axes[None] * np.linalg.det(axes))[0].tolist(),
        }
        return {BODY: {"motion": motion}}

    def child(self, collider: Collider) -> dict[str, Any]:
        node = {"extensions": {BODY: {"collider": {"shape": self._shape(collider)}}}}
        if collider.kind != "box":
            return node
        return node | {"translation": (collider.vertices.mean(0) * self.scale).tolist()}

    def _shape(self, collider: Collider) -> int:
        if id(collider) not in self._shape_numbers:
            self._shape_numbers[id(collider)] = len(self.shapes)
            vertices, kind = (
                collider.vertices * self.scale,
                collider.kind.replace("mesh", "trimesh"),
            )
            facts: dict[str, Any] = {"size": np.ptp(vertices, axis=0).tolist()}
            if kind != "box":
                facts = {"mesh": len(self.meshes)}
                attributes = {"POSITION": self.buffer.accessor(vertices.astype(np.float32), True)}
                corners = self.buffer.accessor(collider.faces.astype(np.uint32).ravel())
                self.meshes.append({"primitives": [{"attributes": attributes, "indices": corners}]})
            self.shapes.append({"type": kind, kind: facts})
        return self._shape_numbers[id(collider)]
