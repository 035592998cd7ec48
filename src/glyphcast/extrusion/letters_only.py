"""Giving materials to letters that stand on outlines, which keep their own colours."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from glyphcast.extrusion.backing import is_layer
from glyphcast.mesh.booleans import concatenated
from glyphcast.mesh.deferred import Step, changed_volumes
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.parts import faces_of
from glyphcast.mesh.scene import Scene


@dataclass(frozen=True, eq=False)
class OnLetters:
    """A change of materials that is made to the letters alone, so that outlines keep theirs."""

    step: Step

    def __call__(self, mesh: Mesh) -> Mesh:
        letters, outlines = _parted(mesh)
        if outlines is None:
            return self.step(mesh)
        if letters is None:
            return mesh
        return self.rejoined(mesh, self.step(letters), outlines)

    def rejoined(self, mesh: Mesh, letters: Mesh, outlines: Mesh) -> Mesh:
        """Return the mesh with these faces in place of its own."""
        return replace(
            concatenated([letters, outlines]),
            bodies=mesh.bodies,
            shape=mesh.shape,
            volumes=changed_volumes(mesh.volumes, self),
            one_piece=mesh.one_piece,
        )

    def in_scene(self, scene: Scene, scene_step: Callable[[Scene], Scene]) -> Scene:
        """Return a scene of letters with the same change, which `scene_step` makes to a scene."""
        parts = [_parted(mesh) for mesh in scene.meshes]
        numbers = scene.mesh_ids.tolist()
        bare = [parts[number][0] or scene.meshes[number] for number in numbers]
        changed = scene_step(scene.remade(bare, self))
        made: dict[Mesh, Mesh] = {}
        meshes = []
        for number, new_number in zip(numbers, changed.mesh_ids.tolist()):
            letters, outlines = changed.meshes[new_number], parts[number][1]
            if letters not in made and outlines:
                made[letters] = self.rejoined(scene.meshes[number], letters, outlines)
            meshes.append(made.get(letters, letters))
        return scene.remade(meshes, self)


def _parted(mesh: Mesh) -> tuple[Mesh | None, Mesh | None]:
    """Return the faces of the letters and those of the outlines, or None where there are none."""
    of_layer = np.array(list(map(is_layer, mesh.materials)))[mesh.material_ids]
    letters, outlines = (
        faces_of(mesh, np.flatnonzero(chosen), mesh.bodies) if chosen.any() else None
        for chosen in (~of_layer, of_layer)
    )
    return letters, outlines
