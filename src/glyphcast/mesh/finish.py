"""The options that choose materials, and putting those materials on meshes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles, distinct
from glyphcast.core.color import UNPAINTED, WHITE, Color
from glyphcast.core.kinds import ANGLE, SHARE, ColorKind, Listed
from glyphcast.core.material import Material, Role
from glyphcast.core.options import Options, declared, option
from glyphcast.image.option import PictureKind
from glyphcast.io.records import IDENTITY
from glyphcast.mesh.deferred import changed_volumes
from glyphcast.mesh.materials import NUMBERS, PRESETS, STRENGTH, TINTS, MaterialKind
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.mesh.textures import encoded, gradient, through


@dataclass(frozen=True, eq=False, repr=False)
class MaterialOptions(Options):
    """What the letters are made of."""

    material: Material | None = option(
        MaterialKind(),
        f"What the letters are made of: a colour of plastic, or {', '.join(PRESETS)}.",
    )
    cap_material: Material | None = option(MaterialKind(), "For the front and the back.")
    bevel_material: Material | None = option(MaterialKind(), "For the bevel.")
    wall_material: Material | None = option(MaterialKind(), "For the walls.")
    letter_materials: tuple[Material, ...] | None = option(
        Listed(MaterialKind()),
        "For one letter after another, over and over.",
        flag="letter_material",
    )
    metal: float | None = option(SHARE, "1 for a metal.", unset="the material's")
    roughness: float | None = option(SHARE, "0 for a mirror.", unset="the material's")
    opacity: float | None = option(SHARE, "0 for nothing at all.", unset="the colour's")
    emission: float | None = option(STRENGTH, "How brightly it glows.", unset="the material's")
    rim_light: float | None = option(STRENGTH, "Light on faces that are seen edge on.")
    gradient: tuple[Color, ...] | None = option(
        Listed(ColorKind()), "Colours that blend across the text."
    )
    gradient_angle: float = option(
        ANGLE, "Degrees; 0 runs to the right, and 270 down.", 270.0, needs="gradient"
    )
    texture: Any = option(
        PictureKind(), "A picture to stretch across the text.", excludes="gradient"
    )

    @property
    def is_given(self) -> bool:
        """Whether any of these options is set."""
        own = declared(MaterialOptions)
        return any(name in own and value is not None for name, value in vars(self).items())

    def on_mesh(self, mesh: Mesh) -> Mesh:
        """Return the mesh in these materials."""
        if not (self.is_given and len(mesh.faces)):
            return mesh
        if self.letter_materials:
            # Each letter is a body in its own colour, whatever volumes there were.
            letter_numbers = distinct(mesh.clusters)[1]
            return self._applied(replace(mesh, volumes=()), letter_numbers, IDENTITY, mesh.bounds)
        finished = self._applied(mesh, 0, IDENTITY, mesh.bounds)
        return replace(finished, volumes=changed_volumes(mesh.volumes, self.on_mesh))

    def on_scene(self, scene: Scene) -> Scene:
        """Return the scene with its letters in these materials, or everything if it has none."""
        if not self.is_given:
            return scene
        meshes = [scene.meshes[number] for number in scene.mesh_ids]
        chosen = scene.lettered.nonzero()[0]
        turns = distinct(scene.clusters[chosen])[1] % len(self._cycle)
        transforms, bounds = scene.transforms, scene.bounds
        made: dict[tuple[Mesh, int, int | None], Mesh] = {}
        for placement, turn in zip(chosen.tolist(), turns.tolist()):
            mesh = meshes[placement]
            # Placements still share a mesh, unless a picture gives each its own UVs.
            key = (mesh, turn, placement if self._has_picture else None)
            if key not in made:
                letter_numbers = turn if len(chosen) > 1 else distinct(mesh.clusters)[1]
                made[key] = self._applied(mesh, letter_numbers, transforms[placement], bounds)
            meshes[placement] = made[key]
        return scene.remade(meshes, self.on_mesh)

    @property
    def _cycle(self) -> tuple[Material | None, ...]:
        return self.letter_materials or (None,)

    @cached_property
    def _picture(self) -> bytes | None:
        """The gradient or the texture, as a PNG."""
        if self.gradient:
            return encoded(gradient(self.gradient, self.gradient_angle))
        return None if self.texture is None else encoded(self.texture)

    @cached_property
    def _has_picture(self) -> bool:
        by_role = (self.cap_material, self.bevel_material, self.wall_material)
        materials = (self.material, *by_role, *self._cycle)
        return bool(self._picture) or any(material and material.image for material in materials)

    def _applied(
        self, mesh: Mesh, letter_numbers: Ints | int, transform: Floats, bounds: Floats
    ) -> Mesh:
        """Return the mesh in its materials: a role's, else a letter's, else the whole text's.

        A picture is stretched over `bounds`, in which the mesh lies under `transform`.
        """
        has_roles = self.cap_material or self.bevel_material or self.wall_material
        is_uniform = len(mesh.materials) == 1 and isinstance(letter_numbers, int) and not has_roles
        if is_uniform and len(mesh.faces):  # No face need be looked at.
            own = self._cycle[letter_numbers % len(self._cycle)]
            finished = replace(mesh, materials=(self._blended(mesh.materials[0], own),))
        else:
            finished = self._by_face(mesh, letter_numbers)
        if not self._has_picture or all(material.image for material in mesh.materials):
            return finished
        return replace(finished, uvs=_projected_uvs(mesh, transform, bounds))

    def _by_face(self, mesh: Mesh, letter_numbers: Ints | int) -> Mesh:
        """Return the mesh with each face in the material of its role or its letter."""
        old_ids, roles = mesh.material_ids, mesh.roles
        turns = np.broadcast_to(letter_numbers % len(self._cycle), len(old_ids))
        by_role = {Role.BEVEL: self.bevel_material, Role.WALL: self.wall_material}

        def material_for(face: int) -> Material:
            own = by_role.get(Role(roles[face]), self.cap_material) or self._cycle[turns[face]]
            return self._blended(mesh.materials[old_ids[face]], own)

        keys = (old_ids.astype(np.intp) * len(self._cycle) + turns) * len(Role) + roles
        return _without_repeats(mesh.with_materials(keys, material_for))

    def _blended(self, old: Material, own: Material | None) -> Material:
        """Return a face's material, given the one it had and that of its role or letter, if any."""
        new = own or self.material or old
        image = new.image or old.image
        if own is None and self._picture:
            image = self._picture
        if image and old.image and image is not old.image:
            image = through(image, old.image)  # A cut-out keeps its outline.

        # A colour that the letters were given shows through a material of the whole text.
        old_color = None if old.color == UNPAINTED else old.color  # a colour font's plain layers
        if image and not (new.image and new.color):
            color: Color | None = WHITE
        elif own:
            color = new.color or old_color
        else:
            color = old_color or new.color
        color = color or TINTS.get(new.name)
        if self.opacity is not None:
            color = (color or TINTS["plastic"])._replace(alpha=self.opacity)

        new = new._replace(color=color, image=image)
        if own:
            return new
        numbers: dict[str, Any] = {name: getattr(self, name, None) for name in NUMBERS}
        return new._replace(**{name: n for name, n in numbers.items() if n is not None})


def _without_repeats(mesh: Mesh) -> Mesh:
    """Return the mesh with equal materials merged."""
    first_alike = np.array([mesh.materials.index(material) for material in mesh.materials])
    ids = first_alike[mesh.material_ids]
    return mesh.with_materials(ids, lambda face: mesh.materials[ids[face]])


def _projected_uvs(mesh: Mesh, transform: Floats, bounds: Floats) -> Singles:
    """Return UVs that run from 0 to 1 across a box, seen from the front, with v downward."""
    points = mesh.vertices @ transform[:2, :3].T + transform[:2, 3]
    size = np.ptp(bounds, axis=0)[:2].clip(1e-30)
    uvs: Floats = (points - bounds[0, :2]) / size * (1, -1) + (0, 1)
    return uvs.astype(np.float32)
