"""The options of an atlas."""

from dataclasses import dataclass
from typing import Literal

from glyphcast.core.color import BLACK, Color
from glyphcast.core.kinds import Choice, ColorKind, Number, Whole
from glyphcast.core.options import Options, option

USUAL_EM_PIXELS = 48

CHANNELS: dict[str, int | slice] = {
    "bitmap": slice(4),
    "sdf": 3,
    "msdf": slice(3),
    "mtsdf": slice(4),
}
"""The channels of a sprite that each type of atlas keeps."""


@dataclass(frozen=True, eq=False, repr=False)
class AtlasOptions(Options):
    """What an atlas's pages hold, and how large they are."""

    type: Literal["bitmap", "sdf", "msdf", "mtsdf"] = option(
        Choice(*CHANNELS), "What its pixels hold.", "msdf"
    )
    em_pixels: int | None = option(
        Whole(4, 1024),
        "Pixels to the em: the unit of other lengths.",
        unset=f"{USUAL_EM_PIXELS}, or more for a field whose thin strokes would break",
    )
    distance_range: float = option(
        Number(1, 128),
        "Pixels from the field's darkest value to its lightest.",
        4.0,
        needs=("type=sdf", "type=msdf", "type=mtsdf"),
    )
    outline: float | None = option(
        Number(0, 64), "The width in pixels of a line round each letter.", needs=("type=bitmap",)
    )
    outline_color: Color = option(ColorKind(), "The colour of that line.", BLACK, needs="outline")
    page_pixels: int = option(Whole(16, 16384), "The most on a side of a page.", 4096)

    @property
    def is_bitmap(self) -> bool:
        """Whether the pixels hold coverage, and not distances."""
        return self.type == "bitmap"
