"""What the faces of a mesh are made of, and which part of a solid each belongs to."""

from enum import IntEnum
from typing import NamedTuple

from glyphcast.core.color import Color

_PNG_COLOR_TYPE = slice(25, 26)
_PNG_WITH_ALPHA = b"\6"


class Role(IntEnum):
    """The part of a solid that a face belongs to.

    >>> mesh = gc.extrude("Hi", bevel=0.02)
    >>> bevel_faces = mesh.faces[mesh.roles == gc.Role.BEVEL]
    """

    FRONT = 0
    BEVEL = 1
    WALL = 2
    BACK = 3


class Material(NamedTuple):
    """How a surface looks, in the rasteriser, the ray tracer and a GLB alike.

    >>> brushed = gc.Material("brushed", "silver", metal=1, roughness=0.4)
    >>> mesh = gc.extrude("Hi", material=brushed)
    """

    name: str = "text"
    color: Color | None = None  # None: whatever the viewer or the printer has
    metal: float = 0.0
    roughness: float = 0.5
    glass: float = 0.0
    emission: float = 0.0  # the light that it gives off, in multiples of its colour
    rim_light: float = 0.0
    image: bytes | None = None  # a PNG, which multiplies the colour through the UVs
    coat: float = 0.0  # a clear gloss over the colour, as on a balloon or a sweet
    grain: str | None = None  # a fine pattern on the surface: "brushed", "crinkled" or "stone"

    @property
    def see_through(self) -> bool:
        """Whether its colour or its image has an alpha."""
        if self.color and self.color.alpha < 1:
            return True
        return self.image is not None and self.image[_PNG_COLOR_TYPE] == _PNG_WITH_ALPHA


PLAIN = (Material("text"),)


def material_of(color: Color | None) -> Material:
    """Return the plain material of a colour, which is named after it."""
    return Material(color.hex[1:], color) if color else PLAIN[0]
