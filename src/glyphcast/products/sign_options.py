"""The options of a sign. Lengths are millimetres."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import Choice, ColorKind, Extent, Number, Switch, Whole
from glyphcast.core.options import Options, option, reused
from glyphcast.printing.report import NOZZLE

MILLIMETRES = Number(0.1, 10_000)
_OR_NONE = Number(0.2, 10_000, zero=True)
FLOOR = 0.6  # the least that is left under an engraving, or over a magnet


class PlateKind(Choice):
    metavar = "SHAPE"

    def __init__(self) -> None:
        super().__init__("contour", "rectangle", "rounded", "circle", "none")
        self.expects += ", or an SVG file"

    def check(self, value: Any) -> str:
        named = os.fspath(value)
        return str(named) if named.lower().endswith(".svg") else super().check(value)

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        return value if self.check(value) in self.names else move(os.fspath(value))


@dataclass(frozen=True, eq=False, repr=False)
class SignOptions(Options):
    plate: str = option(PlateKind(), "Its shape. With none, the letters are joined.", "contour")
    style: str = option(
        Choice("raised", "engraved", "inlay", "stencil"),
        "How the letters meet the plate.",
        "raised",
    )
    margin: float = option(MILLIMETRES, "From the letters to the plate's edge or rim.", 3.0)
    thickness: float | None = option(MILLIMETRES, "Of the plate.", unset="3, or what magnets need")
    height: float | None = option(
        MILLIMETRES, "How far letters rise, or are sunk.", unset="1.2, or less in a thin plate"
    )
    plate_width: float | None = option(MILLIMETRES, "Fixes it; the text shrinks if it must.")
    plate_height: float | None = option(MILLIMETRES, "Fixes it; the text shrinks if it must.")
    rim: float = option(_OR_NONE, "The width of a border, in the letters' style.", 0.0)
    v_cut: bool = option(Switch(), "Engrave with sloping sides that meet, as a chisel does.", False)
    mirror: bool = option(Switch(), "Mirror it, for a stamp or a mould.", False)
    bridge: float = option(Number(0.2, 1000), "The width of what joins loose pieces.", 1.2)
    hole: float = option(_OR_NONE, "The diameter of a hole for a keyring.", 0.0)
    hole_side: str | None = option(
        Choice("left", "right", "top"), "Where that is.", unset="left; top of a circle or SVG"
    )
    screw_holes: float = option(_OR_NONE, "The diameter of a hole at either end.", 0.0)
    hole_wall: float = option(Number(0.4, 1000), "The least material round any hole.", 2.0)
    magnet: tuple[float, float] | None = option(
        Extent(MILLIMETRES, "a diameter and a thickness, such as 6x2"),
        "Pockets underneath, for these magnets.",
    )
    magnets: int = option(Whole(1, 20), "How many pockets.", 2)
    color: Color = option(ColorKind(), "Of the letters and the rim.", Color(1, 1, 1))
    plate_color: Color = option(ColorKind(), "Of the plate.", Color(0.1, 0.2, 0.36))
    slicer: str = option(Choice("prusa", "bambu"), "Whose 3MF layout sets the filaments.", "prusa")
    parts: bool = option(Switch(), "Write one STL a colour, with the part's name added.", False)
    nozzle: float = reused(NOZZLE)

    def check_together(self) -> None:
        if self.plate == "none" and (self.style != "raised" or self.rim):
            raise OptionError(f"{'a rim' if self.rim else self.style} needs a plate. Give one.")
        if self.v_cut and self.style != "engraved":
            raise OptionError("v_cut is a way to engrave. Give style engraved too.")
        if self.hole and self.screw_holes and self.hole_side in ("left", "right"):
            raise OptionError("the screw holes take both ends. Give hole_side top.")
        if (self.magnet or self.is_sunk) and self.floor < 0.2 - 1e-9:
            least = self.plate_thickness - self.floor + 0.2
            what = "magnets" if self.magnet else "letters"
            raise OptionError(
                f"the {what} would cut through. Give a thickness of at least {least:g}."
            )

    @property
    def is_sunk(self) -> bool:
        return self.style in ("engraved", "inlay")

    @property
    def floor(self) -> float:
        """The least thickness that is left under sunk letters and over magnets."""
        pocket = self.magnet[1] + 0.1 if self.magnet else 0
        return self.plate_thickness - pocket - self.lift * self.is_sunk

    @property
    def lift(self) -> float:
        return self.height or (
            min(1.2, self.thickness / 2) if self.thickness and self.is_sunk else 1.2
        )

    @property
    def plate_thickness(self) -> float:
        pocket = self.magnet[1] + 0.1 if self.magnet else 0
        return self.thickness or max(3.0, pocket + self.lift * self.is_sunk + FLOOR)
