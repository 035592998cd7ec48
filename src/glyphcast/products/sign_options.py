"""The options of a sign. Lengths are millimetres."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import glyphcast as gc
from glyphcast import kinds

MILLIMETRES = kinds.Number(0.1, 10_000)
MAGNET_PLAY = 0.1

_OR_NONE = kinds.Number(0.2, 10_000, zero=True)
_USUAL_FLOOR = 0.6  # What a plate of no given thickness keeps under an engraving, or over a magnet.
_LEAST_FLOOR = 0.2


class PlateKind(kinds.Choice):
    """The name of a plate, a drawing's file, or a Shape."""

    metavar = "SHAPE"
    takes_file = True

    def __init__(self) -> None:
        super().__init__("contour", "rectangle", "rounded", "circle", "none")
        self.expects += ", or an SVG file"
        self.annotation += " | Shape | FilePath"

    def check(self, value: Any) -> str | gc.Shape:
        if isinstance(value, gc.Shape):
            return value
        named = os.fsdecode(value)
        return named if named.lower().endswith(".svg") else str(super().check(value))

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        plate = self.check(value)
        return move(plate) if isinstance(plate, str) and plate not in self.names else value


@dataclass(frozen=True, eq=False, repr=False)
class SignOptions(gc.Options):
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
        unset="left; top of a circle or SVG",
        needs="hole",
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
        if (self.magnet or self.is_sunk) and self.floor < _LEAST_FLOOR - 1e-9:
            least = self.plate_thickness - self.floor + _LEAST_FLOOR
            what = "magnets" if self.magnet else "letters"
            message = f"the {what} would cut through. Give a thickness of at least {least:g}."
            raise gc.OptionError(message, option="thickness")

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
        return self.thickness or max(3.0, self._hollowed + _USUAL_FLOOR)

    @property
    def floor(self) -> float:
        """The least thickness that is left under sunk letters and over magnets."""
        return self.plate_thickness - self._hollowed

    @property
    def _hollowed(self) -> float:
        return self.pocket_depth + (self.letter_height if self.is_sunk else 0.0)
