"""Materials as users ask for them, and putting them on meshes."""

import io
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Pixels, distinct
from glyphcast.core.color import UNPAINTED, WHITE, Color
from glyphcast.core.errors import OptionError, near_names
from glyphcast.core.kinds import ANGLE, ColorKind, Kind, Listed, Number
from glyphcast.core.options import COLOR, Options, declared, option
from glyphcast.image.option import PictureKind
from glyphcast.io.records import IDENTITY
from glyphcast.io.surface import Material, Role
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene

MAX_IMAGE_SIDE = 2048

# The sRGB colour that each metal reflects face on, and the roughness of its usual finish.
_METALS = {
    "gold": (Color(1.0, 0.79, 0.36), 0.16),
    "chrome": (Color(0.9, 0.92, 0.96), 0.08),
    "silver": (Color(0.88, 0.88, 0.88), 0.13),
    "copper": (Color(0.88, 0.54, 0.38), 0.14),
    "brass": (Color(0.9, 0.78, 0.45), 0.15),
    "bronze": (Color(0.72, 0.5, 0.28), 0.16),
    "rose-gold": (Color(0.98, 0.72, 0.64), 0.16),
    "platinum": (Color(0.86, 0.84, 0.81), 0.14),
    "steel": (Color(0.74, 0.75, 0.77), 0.15),
    "aluminium": (Color(0.86, 0.87, 0.89), 0.2),
    "titanium": (Color(0.72, 0.69, 0.66), 0.17),
    "nickel": (Color(0.83, 0.8, 0.74), 0.14),
    "pewter": (Color(0.64, 0.65, 0.66), 0.2),
    "iron": (Color(0.52, 0.52, 0.53), 0.2),
    "gunmetal": (Color(0.38, 0.41, 0.45), 0.14),
}
PRESETS = {
    **{
        name: Material(name, color, metal=1.0, roughness=roughness)
        for name, (color, roughness) in _METALS.items()
    },
    "plastic": Material("plastic", roughness=0.35),
    "glass": Material("glass", roughness=0.04, glass=1.0),
    "neon": Material("neon", roughness=0.4, emission=2.0),
}
_OTHER_NAMES = {
    "aluminum": "aluminium",
    "chromium": "chrome",
    "golden": "gold",
    "lead": "pewter",
    "metal": "steel",
    "metallic": "steel",
    "mirror": "chrome",
    "rosegold": "rose-gold",
    "stainless": "steel",
    "stainless-steel": "steel",
    "tin": "pewter",
    "white-gold": "platinum",
    "zinc": "pewter",
}
# For letters with no colour of their own.
_TINTS = {
    "plastic": Color(0.9, 0.3, 0.16),
    "glass": Color(0.8, 0.93, 1),
    "neon": Color(1, 0.16, 0.5),
}
_SHARE, _STRENGTH = Number(0, 1), Number(0, 100)
_NUMBERS = dict.fromkeys(("metal", "roughness", "glass"), _SHARE)
_NUMBERS |= dict.fromkeys(("emission", "rim_light"), _STRENGTH)


class MaterialKind(Kind):
    expects = f"a Material, a colour, or one of {', '.join(PRESETS)}"
    metavar = "NAME"

    def check(self, value: Any) -> Material:
        if isinstance(value, Material):
            checked: dict[str, Any] = {
                k: kind.checked(k, getattr(value, k)) for k, kind in _NUMBERS.items()
            }
            checked["color"] = value.color and COLOR.checked("color", value.color)
            checked["image"] = None if value.image is None else encoded(value.image)
            return value._replace(**checked)
        if isinstance(value, str):
            # A metal comes before the CSS colour of the same name.
            name = "-".join(value.lower().replace("_", " ").split())
            if preset := PRESETS.get(_OTHER_NAMES.get(name, name)):
                return preset
        if isinstance(value, str) and not COLOR.kind.takes(value):
            hint = near_names(value, PRESETS) or f" Give a colour, or one of {', '.join(PRESETS)}."
            raise OptionError(f"there is no material called {value!r}.{hint}")
        color = COLOR.kind.check(value)
        return PRESETS["plastic"]._replace(name=color.hex[1:], color=color)


def encoded(source: Any) -> bytes:
    """Any picture as a PNG of a size that every GPU takes, with alpha only if it needs it."""
    from PIL import Image

    from glyphcast.image.read import read_pixels
    from glyphcast.io import png

    image = Image.fromarray(read_pixels(getattr(source, "pixels", source)))
    image.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    pixels = np.asarray(image)
    png.write(file := io.BytesIO(), pixels[..., : 4 if pixels[..., 3].min() < 255 else 3])
    return file.getvalue()


def through(colors: Any, stencil: bytes) -> bytes:
    """One picture's colours, where another is not clear."""
    from PIL import Image

    alpha = Image.open(io.BytesIO(stencil)).convert("RGBA").getchannel("A")
    image = Image.open(io.BytesIO(encoded(colors))).convert("RGB").resize(alpha.size)
    image.putalpha(alpha)
    return encoded(image)


@dataclass(frozen=True, eq=False, repr=False)
class MaterialOptions(Options):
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
    metal: float | None = option(_SHARE, "1 for a metal.", unset="the material's")
    roughness: float | None = option(_SHARE, "0 for a mirror.", unset="the material's")
    opacity: float | None = option(_SHARE, "0 for nothing at all.", unset="the colour's")
    emission: float | None = option(_STRENGTH, "How brightly it glows.", unset="the material's")
    rim_light: float | None = option(_STRENGTH, "Light on faces that are seen edge on.")
    gradient: tuple[Color, ...] | None = option(
        Listed(ColorKind()), "Colours that blend across the text."
    )
    gradient_angle: float = option(ANGLE, "Degrees; 0 runs to the right, and 270 down.", 270.0)
    texture: Any = option(PictureKind(), "A picture to stretch across the text.")

    def check_together(self) -> None:
        if self.gradient and self.texture is not None:
            raise OptionError("gradient and texture both colour the letters. Give one of them.")

    @property
    def is_given(self) -> bool:
        return any(self.__dict__.get(name) is not None for name in declared(MaterialOptions))

    @cached_property
    def _image(self) -> bytes | None:
        if self.gradient:
            return encoded(_gradient(self.gradient, self.gradient_angle))
        return None if self.texture is None else encoded(self.texture)

    @cached_property
    def _mapped(self) -> bool:
        own = self.material, self.cap_material, self.bevel_material, self.wall_material
        return bool(self._image) or any(
            m and m.image for m in (*own, *(self.letter_materials or ()))
        )

    def on_mesh(self, mesh: Mesh) -> Mesh:
        if not (self.is_given and len(mesh.faces)):
            return mesh
        letters = distinct(mesh.clusters)[1] if self.letter_materials else 0
        return self._dressed(mesh, letters, IDENTITY, mesh.bounds)

    def on_scene(self, scene: Scene) -> Scene:
        """Only its letters, if it has any."""
        if not self.is_given:
            return scene
        meshes, chosen = [scene.meshes[nth] for nth in scene.mesh_ids], scene.lettered.nonzero()[0]
        turns = distinct(scene.clusters[chosen])[1] % len(self.letter_materials or "_")
        made: dict[Any, Mesh] = {}
        transforms, bounds = scene.transforms, scene.bounds
        for nth, turn in zip(chosen.tolist(), turns.tolist()):
            if (key := (meshes[nth], turn, self._mapped and nth)) not in made:
                own = turn if len(chosen) > 1 else distinct(meshes[nth].clusters)[1]
                made[key] = self._dressed(meshes[nth], own, transforms[nth], bounds)
            meshes[nth] = made[key]
        return scene.remade(meshes, self.on_mesh)

    def _dressed(self, mesh: Mesh, letters: Ints | int, transform: Floats, bounds: Floats) -> Mesh:
        """A role's material comes before a letter's, and that before the whole text's."""
        cycle, old = self.letter_materials or (None,), mesh.material_ids
        by_role = {Role.BEVEL: self.bevel_material, Role.WALL: self.wall_material}
        turns = np.broadcast_to(letters % len(cycle), len(old))
        roles = mesh.roles

        def material(face: int) -> Material:
            own = by_role.get(Role(roles[face]), self.cap_material) or cycle[turns[face]]
            return self._finished(mesh.materials[old[face]], own)

        keys = (old.astype(np.intp) * len(cycle) + turns) * len(Role) + roles
        apart = mesh.with_materials(keys, material)
        alike = np.array([apart.materials.index(m) for m in apart.materials])[apart.material_ids]
        dressed = apart.with_materials(alike, lambda face: apart.materials[alike[face]])
        if not self._mapped or all(material.image for material in mesh.materials):
            return dressed
        flat = mesh.vertices @ transform[:2, :3].T + transform[:2, 3]
        uvs = (flat - bounds[0, :2]) / np.ptp(bounds, axis=0)[:2].clip(1e-30) * (1, -1) + (0, 1)
        return replace(dressed, uvs=uvs.astype(np.float32))

    def _finished(self, old: Material, own: Material | None) -> Material:
        """A colour that the letters were given shows through any material of the whole text."""
        new = own or self.material or old
        image = new.image or old.image if own else self._image or new.image or old.image
        if image and old.image and image is not old.image:
            image = through(image, old.image)
        given_color = None if old.color == UNPAINTED else old.color  # a colour font's plain layers
        first, second = (new.color, given_color) if own else (given_color, new.color)
        color = WHITE if image and not (new.image and new.color) else first or second
        color = color or _TINTS.get(new.name)
        if self.opacity is not None:
            color = (color or _TINTS["plastic"])._replace(alpha=self.opacity)
        given = {k: v for k in _NUMBERS if not own and (v := getattr(self, k, None)) is not None}
        return new._replace(color=color, image=image, **given)


def _gradient(colors: tuple[Color, ...], degrees: float) -> Pixels:
    y, x = np.mgrid[1:0:128j, 0:1:128j]
    along = x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))
    stops = np.linspace(along.min(), along.max(), len(colors))
    channels = [np.interp(along, stops, channel) for channel in zip(*colors)]
    return np.asarray(np.round(255 * np.dstack(channels)).astype(np.uint8))
