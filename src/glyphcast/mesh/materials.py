"""The named materials, and the kind of option that takes one."""

from typing import Any

from glyphcast.core import grains
from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError, near_names
from glyphcast.core.kinds import SHARE, Choice, Kind, Number
from glyphcast.core.material import Material
from glyphcast.core.options import COLOR
from glyphcast.mesh.textures import encoded

# The sRGB colour that each metal reflects face on, and the roughness of its usual finish.
_METALS = {
    "gold": (Color(1.0, 0.81, 0.47), 0.15),
    "chrome": (Color(0.9, 0.92, 0.96), 0.08),
    "silver": (Color(0.97, 0.96, 0.94), 0.17),
    "copper": (Color(0.96, 0.62, 0.46), 0.18),
    "brass": (Color(0.9, 0.78, 0.45), 0.15),
    "bronze": (Color(0.72, 0.5, 0.28), 0.16),
    "rose-gold": (Color(0.98, 0.76, 0.69), 0.16),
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
    "brushed-steel": Material(
        "brushed-steel", Color(0.87, 0.88, 0.9), metal=1.0, roughness=0.3, grain="brushed"
    ),
    "foil": Material("foil", metal=1.0, roughness=0.17, grain="crinkled"),
    "plastic": Material("plastic", roughness=0.35),
    "gloss": Material("gloss", roughness=0.45, coat=1.0),
    "stone": Material("stone", roughness=0.8, grain="stone"),
    "glass": Material("glass", roughness=0.04, glass=1.0),
    "neon": Material("neon", roughness=0.4, emission=2.0),
}
_OTHER_NAMES = {
    "aluminum": "aluminium",
    "brushed": "brushed-steel",
    "brushed-metal": "brushed-steel",
    "candy": "gloss",
    "chromium": "chrome",
    "glossy": "gloss",
    "golden": "gold",
    "latex": "gloss",
    "lead": "pewter",
    "metal": "steel",
    "metallic": "steel",
    "mirror": "chrome",
    "mylar": "foil",
    "rock": "stone",
    "rosegold": "rose-gold",
    "stainless": "steel",
    "stainless-steel": "steel",
    "tin": "pewter",
    "white-gold": "platinum",
    "zinc": "pewter",
}
# For letters with no colour of their own.
TINTS = {
    "plastic": Color(0.9, 0.3, 0.16),
    "gloss": Color(0.93, 0.1, 0.25),
    "foil": Color(1.0, 0.82, 0.5),
    "stone": Color(0.8, 0.76, 0.69),
    "glass": Color(0.9, 0.97, 1),
    "neon": Color(1, 0.16, 0.5),
}
STRENGTH = Number(0, 100)
NUMBERS = dict.fromkeys(("metal", "roughness", "glass", "coat"), SHARE)
NUMBERS |= dict.fromkeys(("emission", "rim_light"), STRENGTH)


class MaterialKind(Kind):
    """A Material, the name of one, or a colour, which stands for plastic."""

    expects = f"a Material, a colour, or one of {', '.join(PRESETS)}"
    metavar = "NAME"
    annotation = "Material | ColorLike"

    def check(self, value: Any) -> Material:
        if isinstance(value, Material):
            return _checked(value)
        if isinstance(value, str):
            # A metal comes before the CSS colour of the same name.
            name = "-".join(value.lower().replace("_", " ").split())
            name = _OTHER_NAMES.get(name, name)
            if name in PRESETS:
                return PRESETS[name]
            if not COLOR.kind.takes(value):
                choices = f" Give a colour, or one of {', '.join(PRESETS)}."
                hint = near_names(value, PRESETS) or choices
                raise OptionError(f"there is no material called {value!r}.{hint}")
        color = COLOR.kind.check(value)
        return PRESETS["plastic"]._replace(name=color.hex[1:], color=color)

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        material = self.check(value)
        if material.color is None or material.name in PRESETS:
            return [material.name]
        return [material.color.hex]


def _checked(material: Material) -> Material:
    """Return a user's material with its numbers checked, and its colour and image converted."""
    fields = {name: kind.checked(name, getattr(material, name)) for name, kind in NUMBERS.items()}
    if material.color:
        fields["color"] = COLOR.checked("color", material.color)
    if material.grain is not None:
        fields["grain"] = Choice(*grains.NAMES).checked("grain", material.grain)
    if material.image is not None:
        fields["image"] = encoded(material.image)
    return material._replace(**fields)
