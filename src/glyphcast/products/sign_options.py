"""The options of a sign. Lengths are millimetres."""

from dataclasses import dataclass
from typing import Literal

import glyphcast as gc
from glyphcast import kinds
from glyphcast.products.sign_kinds import BackStyleKind, IconKind, PlateKind

MILLIMETRES = kinds.Number(0.1, 10_000)
MAGNET_PLAY = 0.1
BACK_DEPTH = 0.6

_OR_NONE = kinds.Number(0.2, 10_000, zero=True)
_USUAL_FLOOR = 0.6  # What a plate of no given thickness keeps under an engraving, or over a magnet.
_LEAST_FLOOR = 0.2


@dataclass(frozen=True, eq=False, repr=False)
class SignOptions(gc.LayerOptions):
    plate: str | gc.Shape = gc.option(
        PlateKind(), "Its shape. With none, the letters are joined.", "contour"
    )
    style: str = gc.option(
        kinds.Choice("raised", "engraved", "inlay", "stencil"),
        "How the letters meet the plate.",
        "raised",
    )
    margin: float = gc.option(MILLIMETRES, "From the letters to the plate's edge or rim.", 3.0)
    thickness: float | None = gc.option(
        MILLIMETRES, "Of the plate.", unset="3, or what magnets need"
    )
    height: float | None = gc.option(
        MILLIMETRES, "How far letters rise, or are sunk.", unset="1.2, or less in a thin plate"
    )
    plate_width: float | None = gc.option(MILLIMETRES, "Fixes it; the text shrinks if it must.")
    plate_height: float | None = gc.option(MILLIMETRES, "Fixes it; the text shrinks if it must.")
    rim: float = gc.option(_OR_NONE, "The width of a border, in the letters' style.", 0.0)
    v_cut: bool = gc.option(
        kinds.Switch(),
        "Engrave with sloping sides that meet, as a chisel does.",
        False,
        needs="style=engraved",
    )
    mirror: bool = gc.option(kinds.Switch(), "Mirror it, for a stamp or a mould.", False)
    bridge: float = gc.option(kinds.Number(0.2, 1000), "The width of what joins loose pieces.", 1.2)
    hole: float = gc.option(_OR_NONE, "The diameter of a hole for a keyring.", 0.0)
    hole_side: str | None = gc.option(
        kinds.Choice("left", "right", "top"),
        "Where that is.",
        unset="left; top of a shaped plate",
        needs="hole",
    )
    hole_at: tuple[float, float] | None = gc.option(
        kinds.Point(), "Its centre, from the plate's.", needs="hole", excludes="hole_side"
    )
    screw_holes: float = gc.option(_OR_NONE, "The diameter of a hole at either end.", 0.0)
    hole_wall: float = gc.option(
        kinds.Number(0.4, 1000),
        "The least material round any hole.",
        2.0,
        needs=("hole", "screw_holes"),
    )
    magnet: tuple[float, float] | None = gc.option(
        kinds.Extent(MILLIMETRES, "a diameter and a thickness, such as 6x2"),
        "Pockets underneath, for these magnets.",
    )
    magnets: int = gc.option(kinds.Whole(1, 20), "How many pockets.", 2, needs="magnet")
    text_at: tuple[float, float] | None = gc.option(
        kinds.Point(), "The text's centre, from the plate's.", unset="where it has most room"
    )
    arc: float | None = gc.option(kinds.Number(1, 10_000), "Arch the text, with this radius.")
    arc_side: Literal["top", "bottom"] = gc.option(
        kinds.SIDE, "On top it is an arch; at the bottom, a smile.", "top", needs="arc"
    )
    icon: str | gc.Shape | None = gc.option(IconKind(), "A picture's file or an emoji, to add.")
    icon_size: float | None = gc.option(
        MILLIMETRES, "Its height.", unset="a little more than a capital's", needs="icon"
    )
    icon_side: Literal["left", "right", "top"] = gc.option(
        kinds.Choice("left", "right", "top"), "Its side of the text.", "right", needs="icon"
    )
    icon_at: tuple[float, float] | None = gc.option(
        kinds.Point(), "Its centre, from the plate's.", needs="icon", excludes="icon_side"
    )
    back: gc.Artwork | None = gc.option(kinds.ArtworkKind(), "Text on the underside.")
    back_style: str = gc.option(BackStyleKind(), "How that meets the plate.", "sunk", needs="back")
    braille: bool = gc.option(kinds.Switch(), "Add the text in English Braille, below it.", False)
    color: gc.Color = gc.option(kinds.ColorKind(), "Of the letters and the rim.", gc.Color(1, 1, 1))
    plate_color: gc.Color = gc.option(kinds.ColorKind(), "Of the plate.", gc.Color(0.1, 0.2, 0.36))
    parts: bool = gc.option(
        kinds.Switch(), "As STL, write one file a colour, with the part's name added.", False
    )

    def check_together(self) -> None:
        if self.plate == "none" and (self.style != "raised" or self.rim):
            what = "a rim" if self.rim else self.style
            raise gc.OptionError(f"{what} needs a plate. Give one.", option="plate")
        if self.hole and self.screw_holes and self.hole_side in ("left", "right"):
            message = "the screw holes take both ends. Give hole_side top."
            raise gc.OptionError(message, option="hole_side")
        if self.layers and self.style in ("engraved", "stencil"):
            message = f"the style {self.style} takes no layers. Give style raised or inlay."
            raise gc.OptionError(message, option="layers")
        if self.back and self.style == "stencil":
            message = "a stencil has no room on its back. Leave out back, or give another style."
            raise gc.OptionError(message, option="back")
        if self.hollowed and self.floor < _LEAST_FLOOR - 1e-9:
            least = self.plate_thickness - self.floor + _LEAST_FLOOR
            what = "magnets" if self.magnet else "letters"
            message = f"the {what} would cut through. Give a thickness of at least {least:g}."
            raise gc.OptionError(message, option="thickness")

    def with_a_layer_as_plate(self) -> "SignOptions":
        """Return options in which, if there is no plate, the outermost layer serves as one."""
        if self.plate != "none" or not self.layers:
            return self
        outermost = self.outline_layers[-1]
        return self.replaced(
            plate="contour",
            layers=self.layers[:-1],
            margin=outermost.width,
            plate_color=outermost.color,
            thickness=outermost.depth or self.thickness,
        )

    @property
    def is_placed_by_hand(self) -> bool:
        """Whether the text, the icon or the hole was given its place."""
        return bool(self.text_at or self.icon_at or self.hole_at)

    @property
    def side_of_hole(self) -> str:
        """Where a hole goes that was not placed by hand. Screw holes take both ends."""
        is_long = self.plate in ("rectangle", "rounded", "contour", "none")
        return self.hole_side or ("left" if is_long and not self.screw_holes else "top")

    @property
    def is_sunk(self) -> bool:
        """Whether the letters lie below the plate's face."""
        return self.style in ("engraved", "inlay")

    @property
    def letter_height(self) -> float:
        """How far the letters rise, or are sunk."""
        if self.height:
            return self.height
        return min(1.2, self.thickness / 2) if self.thickness and self.is_sunk else 1.2

    @property
    def pocket_depth(self) -> float:
        """The depth of a magnet's pocket, or 0."""
        return self.magnet[1] + MAGNET_PLAY if self.magnet else 0.0

    @property
    def plate_thickness(self) -> float:
        return self.thickness or max(3.0, self.hollowed + _USUAL_FLOOR)

    @property
    def floor(self) -> float:
        """The least thickness that is left under sunk letters and over magnets."""
        return self.plate_thickness - self.hollowed

    @property
    def hollowed(self) -> float:
        """How much of the plate's thickness is taken from its two faces."""
        from_below = max(self.pocket_depth, BACK_DEPTH if self.back else 0.0)
        return from_below + (self.letter_height if self.is_sunk else 0.0)
