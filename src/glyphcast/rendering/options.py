"""The options of a picture."""

from dataclasses import dataclass

from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError, OptionError
from glyphcast.core.kinds import ANGLE, Choice, ColorKind, Listed, Number, Switch, Whole
from glyphcast.core.options import Options, option
from glyphcast.gl.labels.modes import MODE
from glyphcast.image.picture import PIXELS
from glyphcast.rendering.lights import MAX_LIGHTS, Light, LightKind

MAX_PIXELS = 36_000_000


@dataclass(frozen=True, eq=False, repr=False)
class RenderOptions(Options):
    pixels: tuple[int, int] = option(PIXELS.kind, "The picture's size.", (1280, 720))
    mode: str = option(MODE, "Solids, or one of the flat ways to draw, face on.", "mesh")
    background: Color = option(
        ColorKind(), "A colour, or none.", Color(38 / 255, 42 / 255, 53 / 255)
    )
    raytrace: bool = option(Switch(), "Trace rays, for true shadows, mirrors and glass.", False)
    samples: int = option(Whole(1, 4096), "Rays to a pixel.", 32)
    camera: str = option(Choice("perspective", "orthographic"), "How it sees.", "perspective")
    yaw: float | None = option(ANGLE, "Degrees by which the camera is to the right.", unset="-10")
    pitch: float | None = option(
        Number(-90, 90),
        "Degrees by which it is above.",
        unset="12; 40 to drop; 55 for what lies flat",
    )
    fov: float = option(Number(1, 120), "Degrees across the picture's longer side.", 24.0)
    zoom: float = option(Number(0.01, 100), "1 frames the whole subject.", 1.0)
    floor: str | None = option(
        Choice("under", "behind", "none"),
        "Where shadows fall: the subject stands on the floor, or lies on it.",
        unset="under, or behind for a sign or a logo",
    )
    ambient: float = option(Number(0, 100), "The strength of the light from all round.", 1.0)
    lights: tuple[Light, ...] | None = option(
        Listed(LightKind(), ";"), "Up to three.", unset="one, above and to the left", flag="light"
    )

    def check_together(self) -> None:
        if self.pixels[0] * self.pixels[1] > MAX_PIXELS:
            raise LimitError(f"a rendering has at most {MAX_PIXELS:,} pixels. Give fewer.")
        if len(self.lights or ()) > MAX_LIGHTS:
            raise OptionError(f"there can be {MAX_LIGHTS} lights at most. Leave some out.")
        if self.raytrace and self.mode != "mesh":
            raise OptionError(f"raytrace draws solids, not mode {self.mode}. Leave one out.")
