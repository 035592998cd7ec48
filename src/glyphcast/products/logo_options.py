"""The options of a ring logo. Lengths are millimetres."""

from dataclasses import dataclass
from typing import Any

import glyphcast as gc
from glyphcast import kinds

_COLOR = kinds.ColorKind()


@dataclass(frozen=True, eq=False, repr=False)
class LogoOptions(gc.Options):
    top: gc.Artwork = gc.option(kinds.ArtworkKind(), "Text round the top of the ring.", "")
    bottom: gc.Artwork = gc.option(kinds.ArtworkKind(), "Text round the bottom, upright.", "")
    center: Any = gc.option(kinds.PictureKind(), "A picture or an SVG for the centre disc.")
    center_style: str = gc.option(
        kinds.Choice("auto", "trace", "relief"),
        "How a solid shows that picture; auto traces it if it has a background to leave out.",
        "auto",
        needs="center",
    )
    ring_image: Any = gc.option(
        kinds.PictureKind(), "A picture of text to wrap round the ring instead."
    )
    key: gc.Color = gc.option(
        _COLOR,
        "The background to leave out of a picture with no alpha, or none.",
        gc.Color(1, 1, 1),
        needs=("center", "ring_image"),
    )
    diameter: float = gc.option(kinds.LENGTH, "In millimetres.", 60.0)
    ring_width: float | None = gc.option(
        kinds.LENGTH, "With its rims.", unset="a fifth of the diameter"
    )
    rim: float | None = gc.option(
        kinds.LENGTH_OR_ZERO,
        "The width of the lines that edge the ring.",
        unset="1/75 of the diameter",
    )
    separator: str = gc.option(
        kinds.Choice("dot", "star", "diamond", "none"),
        "The mark between the top and bottom texts.",
        "dot",
    )
    manner: str = gc.option(
        kinds.Choice("bent", "rigid"),
        "Outlines follow the ring, or letters keep their shape.",
        "bent",
    )
    color: gc.Color = gc.option(
        _COLOR, "Of the text, rims and separators.", gc.Color(0.1, 0.2, 0.36)
    )
    ring_color: gc.Color | None = gc.option(
        _COLOR, "Of the ring.", unset="ivory; none under a picture"
    )
    center_color: gc.Color | None = gc.option(_COLOR, "Of the centre disc.", unset="the ring's")
    background: gc.Color = gc.option(
        _COLOR, "Round the logo, in a PNG or an SVG.", gc.Color(0, 0, 0, 0)
    )
    pixels: tuple[int, int] = gc.reused(gc.Picture.PIXELS)
    thickness: float = gc.option(kinds.LENGTH, "Of a solid badge's plate.", 2.0)
    height: float = gc.option(kinds.LENGTH, "Of what stands on the plate.", 0.8)

    def check_together(self) -> None:
        has_text = any(getattr(text, "text", text) for text in (self.top, self.bottom))
        if self.ring_image is not None and has_text:
            message = "ring_image takes the place of top and bottom. Give it, or them."
            raise gc.OptionError(message, option="ring_image")
        radius, width = self.diameter / 2, self.band_with_rims
        if not 0.04 * radius <= width <= 0.9 * radius:
            message = f"ring_width must be {0.04 * radius:g} to {0.9 * radius:g} on this diameter."
            raise gc.OptionError(message, option="ring_width")
        if self.rim and not radius / 1000 <= self.rim <= width / 4:
            message = f"rim must be 0, or {radius / 1000:g} to {width / 4:g} on this ring."
            raise gc.OptionError(message, option="rim")
        for name in ("thickness", "height"):
            if name in self.given and not radius / 1000 <= getattr(self, name) <= radius * 100:
                message = f"{name} must be {radius / 1000:g} to {radius * 100:g} on this diameter."
                raise gc.OptionError(message, option=name)

    @property
    def band_with_rims(self) -> float:
        """The width of the ring."""
        return self.ring_width or self.diameter / 5

    @property
    def rim_width(self) -> float:
        """The width of each rim."""
        usual = min(self.diameter / 75, self.band_with_rims / 10)
        return usual if self.rim is None else self.rim
