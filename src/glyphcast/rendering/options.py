"""The options of a picture."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.errors import LimitError, OptionError
from glyphcast.core.kinds import ANGLE, Choice, ColorKind, File, Listed, Number, Switch, Whole
from glyphcast.core.options import KEY, Options, option, reused
from glyphcast.gl.labels.modes import MODE, MODES, SOLID_MODE, Mode
from glyphcast.image.option import TRACE_COLORS
from glyphcast.io.formats import COMPACT
from glyphcast.rendering import environments
from glyphcast.rendering.camera import Camera, CameraKind
from glyphcast.rendering.lights import MAX_LIGHTS, Light, LightKind
from glyphcast.rendering.looks import LOOKS, PLAIN, Look
from glyphcast.shape.picture import PIXELS

MAX_PIXELS = 36_000_000

_SLATE = Color(38 / 255, 42 / 255, 53 / 255)
_SOLIDS = f"mode={SOLID_MODE.name}"  # Flat text is seen face on, with no camera and no lights.
_BACKGROUNDS = ("background", "background_gradient")
_MOST_STOPS = 32


class EnvironmentKind(File):
    """The name of a built-in environment, or the path of a picture of one."""

    names = environments.NAMES
    expects = f"one of {', '.join(names)}, or an .hdr or .exr file"
    metavar = "NAME|FILE"

    def check(self, value: Any) -> Any:
        text = os.fsdecode(value)
        if text.lower() in self.names:
            return text.lower()
        if not text.lower().endswith((".hdr", ".exr")):
            raise ValueError
        return text

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        return value if str(value).lower() in self.names else super().relocated(value, move)


@dataclass(frozen=True, eq=False, repr=False)
class RenderOptions(Options):
    """The options of the picture, the camera and the lights."""

    look: str | None = option(
        Choice(*LOOKS),
        "A whole style: defaults for the font, form, material, light and floor.",
        needs=_SOLIDS,
    )
    pixels: tuple[int, int] = option(PIXELS.kind, "The picture's size.", (1280, 720))
    mode: str = option(MODE, "Solids, or one of the flat ways to draw, face on.", SOLID_MODE.name)
    background: Color = option(ColorKind(), "A colour, or none.", _SLATE)
    background_gradient: tuple[Color, ...] | None = option(
        Listed(ColorKind()), "Colours behind it, from the top down.", excludes="background"
    )
    background_image: str | None = option(
        File(), "A picture behind it, cropped to fill.", excludes=_BACKGROUNDS
    )
    raytrace: bool = option(
        Switch(), "Trace rays, for true shadows, mirrors and glass.", False, needs=_SOLIDS
    )
    samples: int = option(Whole(1, 4096), "The most rays to a pixel.", 32, needs="raytrace")
    compact: bool = reused(COMPACT)
    camera: str | Camera = option(
        CameraKind(),
        "How it sees the whole subject, or a fixed camera.",
        "perspective",
        needs=_SOLIDS,
    )
    yaw: float | None = option(
        ANGLE, "Degrees by which the camera is to the right.", unset="-10", needs=_SOLIDS
    )
    pitch: float | None = option(
        Number(-90, 90),
        "Degrees by which it is above.",
        unset="12; 40 to drop; 55 for what lies flat",
        needs=_SOLIDS,
    )
    fov: float = option(
        Number(1, 120),
        "Degrees across the picture's longer side.",
        24.0,
        needs="camera=perspective",
    )
    zoom: float = option(Number(0.01, 100), "1 frames the whole subject.", 1.0)
    floor: str | None = option(
        Choice("under", "behind", "wall", "mirror", "none"),
        "Where shadows fall: on a floor that it stands or lies on, a wall, or a glossy floor.",
        unset="under, or behind for a piece such as a sign",
        needs=_SOLIDS,
    )
    environment: str | None = option(
        EnvironmentKind(),
        "What lights it from all round, and shows in its reflections.",
        unset=environments.DEFAULT,
        needs=_SOLIDS,
    )
    ambient: float = option(
        Number(0, 100), "The strength of the light from all round.", 1.0, needs=_SOLIDS
    )
    lights: tuple[Light, ...] | None = option(
        Listed(LightKind(), ";"),
        "Up to three.",
        unset="one, above and to the left",
        flag="light",
        needs=_SOLIDS,
    )

    def check_together(self) -> None:
        width, height = self.pixels
        if width * height > MAX_PIXELS:
            message = f"a rendering has at most {MAX_PIXELS:,} pixels. Give fewer."
            raise LimitError(message, option="pixels")
        if len(self.lights or ()) > MAX_LIGHTS:
            message = f"there can be {MAX_LIGHTS} lights at most. Leave some out."
            raise OptionError(message, option="lights")
        stops = self.background_gradient
        if stops is not None and not 2 <= len(stops) <= _MOST_STOPS:
            message = f"a gradient has 2 to {_MOST_STOPS} colours. Give such as navy,black."
            raise OptionError(message, option="background_gradient")
        if isinstance(self.camera, Camera):
            for name in sorted({"yaw", "pitch", "zoom"}.intersection(self.given)):
                message = f"a fixed camera is used as it is. Leave out {name}."
                raise OptionError(message, option=name)

    @property
    def style(self) -> Look:
        """The entry that `look` stands for."""
        return LOOKS[self.look] if self.look else PLAIN

    @property
    def has_plain_background(self) -> bool:
        """Whether the background is only the colour `background`."""
        return self.background_gradient is None and self.background_image is None

    @property
    def drawing_mode(self) -> Mode:
        """The entry that `mode` stands for."""
        return MODES[self.mode]


@dataclass(frozen=True, eq=False, repr=False)
class SubjectOptions(Options):
    """The options that say what is drawn, besides a text."""

    model: str | None = option(File(), "A model to show beside it, as it is placed, or alone.")
    image: str | None = option(File(), "Trace a picture in place of text, `size` high.")
    key: Color = reused(KEY, needs=("image", "cutout"))
    trace_colors: int | None = reused(TRACE_COLORS, needs=("image",))
    letters: bool = option(Switch(), "Keep letters apart, which is quicker for long text.", False)
    kit: bool | None = option(
        Switch(),
        "Give a page a model a character, and a box to type in.",
        unset="if the text is straight",
    )
