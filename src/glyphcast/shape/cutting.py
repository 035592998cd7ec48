"""The options of SVG and DXF files."""

from dataclasses import dataclass

from glyphcast.core.kinds import LENGTH_OR_ZERO, Switch
from glyphcast.core.options import Options, option


@dataclass(frozen=True, eq=False, repr=False)
class CutOptions(Options):
    """The options that say what an SVG or a DXF file is for. `gc.product` gives them to a piece.

    >>> gc.sign("Ada", kerf=0.15).cutting
    CutOptions(kerf=0.15)
    """

    laser: bool | None = option(
        Switch(),
        "Write an SVG of cut lines and engravings, and not of coloured fills.",
        unset="on for signs and other cut pieces, and with a kerf",
    )
    centerline: bool = option(
        Switch(), "In SVG and DXF, draw single lines along the strokes.", False
    )
    kerf: float = option(
        LENGTH_OR_ZERO, "The width that the beam removes. SVG and DXF cuts allow for it.", 0.0
    )

    def is_for_laser(self, suffix: str, is_cut_piece: bool) -> bool:
        """Return whether a file has a laser's operations. A DXF has no fills, so usually it has."""
        if self.laser is not None:
            return self.laser
        return is_cut_piece or bool(self.kerf) or suffix == ".dxf"
