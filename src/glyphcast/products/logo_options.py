"""The options of a ring logo."""

from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import CLEAR, Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH, LENGTH_OR_ZERO, Choice, ColorKind, Kind
from glyphcast.core.options import KEY, Options, declared, option, reused
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.image.option import PictureKind
from glyphcast.image.picture import PIXELS
from glyphcast.printing.report import NOZZLE
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span, Text


class TextKind(Kind):
    expects = "text"
    metavar = "TEXT"

    def check(self, value: Any) -> Any:
        if not isinstance(value, str | Span | Layout | list | tuple):
            raise TypeError
        return value

    def parse(self, typed: str) -> str:
        return typed.replace("\\n", "\n")


@dataclass(frozen=True)
class LogoOptions(Options):
    top: Text = option(TextKind(), "Text round the top of the ring.", "")
    bottom: Text = option(TextKind(), "Text round the bottom, upright.", "")
    center: Any = option(PictureKind(), "A picture to fill the centre disc.")
    center_style: str = option(
        Choice("auto", "trace", "relief"),
        "How a solid shows that picture; auto traces it if it has a background to leave out.",
        "auto",
    )
    ring_image: Any = option(PictureKind(), "A picture of text to wrap round the ring instead.")
    key: Color = reused(KEY)
    diameter: float = option(LENGTH, "In millimetres.", 60.0)
    ring_width: float | None = option(LENGTH, "With its rims.", unset="a fifth of the diameter")
    rim: float | None = option(
        LENGTH_OR_ZERO, "The width of the lines that edge the ring.", unset="1/75 of the diameter"
    )
    separator: str = option(
        Choice("dot", "star", "diamond", "none"),
        "The mark between the top and bottom texts.",
        "dot",
    )
    manner: str = reused(declared(CurveOptions)["manner"])
    color: Color = option(ColorKind(), "Of the text, rims and separators.", Color(0.1, 0.2, 0.36))
    ring_color: Color | None = option(
        ColorKind(), "Of the ring.", unset="ivory; none under a picture"
    )
    center_color: Color | None = option(ColorKind(), "Of the centre disc.", unset="the ring's")
    background: Color = option(ColorKind(), "Round the logo, in a PNG or an SVG.", CLEAR)
    pixels: tuple[int, int] = reused(PIXELS)
    thickness: float = option(LENGTH, "Of a solid badge's plate.", 2.0)
    height: float = option(LENGTH, "Of what stands on the plate.", 0.8)
    nozzle: float = reused(NOZZLE)

    def check_together(self) -> None:
        if self.ring_image is not None and any(
            getattr(t, "text", t) for t in (self.top, self.bottom)
        ):
            raise OptionError("ring_image takes the place of top and bottom. Give it, or them.")
        radius, width, rim = self.measures
        if not 0.04 * radius <= width <= 0.9 * radius:
            raise OptionError(
                f"ring_width must be {0.04 * radius:g} to {0.9 * radius:g} on this diameter."
            )
        if rim and not radius / 1000 <= rim <= width / 4:
            raise OptionError(f"rim must be 0, or {radius / 1000:g} to {width / 4:g} on this ring.")
        for name in ("thickness", "height"):
            if not radius / 1000 <= getattr(self, name) <= radius * 100 and name in self.given:
                raise OptionError(
                    f"{name} must be {radius / 1000:g} to {radius * 100:g} on this diameter."
                )

    @property
    def measures(self) -> tuple[float, float, float]:
        """The radius, the ring's width, and a rim's."""
        width = self.ring_width or self.diameter / 5
        rim = min(self.diameter / 75, width / 10) if self.rim is None else self.rim
        return self.diameter / 2, width, rim
