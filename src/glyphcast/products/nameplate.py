"""Nameplates: letters on a base, for a desk.

From the side, as it stands. It is printed on its back, which is flat.

    |##     a dot, on a strut that is set back
    |####   the letters
    |==##   the rail, up to the baseline. Descenders and further lines stand out from it.
    |=========   the base
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import glyphcast as gc
from glyphcast import kinds
from glyphcast.products.freestanding import OMITTED, Freestanding, centre_of_mass

_MILLIMETRES = kinds.Number(0.4, 1000)
_GRIP = 0.05  # ems by which the rail reaches up behind the letters
_RAIL_DEPTH = 0.7  # of the letters' thickness
_STRUT_DEPTH = 0.45
_LONGEST_PROP = 0.2  # ems
_OVERLAP = 0.05  # of a strut with what it joins
_LEDGE = 0.005  # round the foot of a bevel, so that rounding errors leave no overhang
_STEADY = 22.0  # degrees of tilt that a base of no given depth withstands
_UNSTEADY = 12.0  # Less than this is reported.


@dataclass(frozen=True, eq=False, repr=False)
class NameplateOptions(gc.Options):
    thickness: float | None = gc.option(
        _MILLIMETRES, "Of the letters, from back to front.", unset="0.3 of the size"
    )
    base_height: float = gc.option(_MILLIMETRES, "Of the base, as it stands.", 4.0)
    base_depth: float | None = gc.option(
        _MILLIMETRES, "Of the base, from back to front.", unset="what keeps it from tipping"
    )
    margin: float = gc.option(kinds.Number(0, 1000), "How far the base passes each end.", 4.0)
    bridge: float = gc.option(kinds.Number(0.2, 1000), "The width of what holds dots on.", 1.6)
    base_color: gc.Color = gc.option(kinds.ColorKind(), "Of the base.", gc.Color(0.1, 0.2, 0.36))


class Nameplate(Freestanding):
    """What `nameplate` returns. `tipping_angle` is how many degrees it can tilt and not fall.

    >>> gc.nameplate("Peggy").tipping_angle > 20
    True
    """

    SUFFIXES = gc.Piece.MESH_SUFFIXES
    VIEW = (0, 88)  # From any lower, the base would hide the letters' feet.
    STROKE, ROOM, LEAST_SIZE = 1.2, (190, 90), 12

    def __init__(
        self,
        artwork: gc.Layout | gc.Shape,
        options: NameplateOptions,
        printer: gc.PrintOptions,
        solid: gc.SolidOptions,
    ) -> None:
        super().__init__(artwork, printer, solid)
        self._options = options
        letters = gc.outline(self.artwork, **solid.facets)
        bottom, top = letters.bounds[:, 1]
        baseline = bottom
        if self.layout and not self.layout.vertical:
            baseline = np.clip(self.layout.baselines[0], bottom, (bottom + 3 * top) / 4)
        self.place(letters, baseline)
        self._thickness = options.thickness or max(0.3 * self.ink.em, 3.0)

        (left, bottom), (right, _) = self.ink.bounds
        width = right - left + 2 * options.margin
        base_top, rail_top = bottom - 0.02 * self.ink.em, _GRIP * self.ink.em
        self._floor = base_top - options.base_height
        self._base = _box(width, self._floor, base_top)
        self._rail = _box(width, base_top, rail_top)
        standing = self.ink.painted(None) + self._rail
        propped = _propped(standing, options.bridge)
        self._silhouette = propped.joined(options.bridge, neck=options.bridge / 2)
        self._has_struts = self._silhouette.area > standing.area + 1e-6
        self._base_depth = options.base_depth or self._steady_depth()
        self.tipping_angle = self._tipping_angle(self._base_depth)

    @cached_property
    def _upper_masses(self) -> list[tuple[float, float, float]]:
        """The area, the middle's y and the depth of the letters, and of the rail between them."""
        parts = (self.ink, self._thickness), (self._rail - self.ink, _RAIL_DEPTH * self._thickness)
        return [(part.area, centre_of_mass(part)[1], depth) for part, depth in parts]

    def _tipping_angle(self, base_depth: float) -> float:
        """Return the tilt, back or forward, that brings the centre of mass over the base's edge."""
        base = self._base.area, self._base.bounds[:, 1].mean(), base_depth
        areas, ys, depths = np.array([*self._upper_masses, base]).T
        height = np.average(ys, weights=areas * depths) - self._floor
        from_back = np.average(depths / 2, weights=areas * depths)
        return math.degrees(math.atan2(min(from_back, base_depth - from_back), height))

    def _steady_depth(self) -> float:
        """Return the least depth of base, in whole millimetres, on which it stands firmly."""
        depth = 1.8 * self._thickness
        while self._tipping_angle(math.ceil(depth)) < _STEADY:
            depth *= 1.05
        return math.ceil(depth)

    def build(self) -> gc.Mesh:
        color, thickness = self._options.base_color, self._thickness
        rail_depth = _RAIL_DEPTH * thickness
        supports = [(self._rail, rail_depth), (self._base, self._base_depth)]
        if self._has_struts:
            supports.insert(0, (self._silhouette, _STRUT_DEPTH * thickness))
        layers = [gc.Layer(shape, depth, color, z=0, name="base") for shape, depth in supports]
        if not self.solid_options.bevel:
            return self.stacked(self.ink, thickness, *layers)
        # Only what stands out from the rail is bevelled, so that no 3D boolean is needed.
        layers.append(gc.Layer(self.ink.offset(_LEDGE, join="miter"), rail_depth, z=0))
        return self.stacked(self.ink, thickness - rail_depth, *layers, z=rail_depth)

    def drawing(self) -> gc.Drawing:
        """Return its outline from the front, and the letters on that."""
        return gc.Drawing({"cut": self._silhouette + self._base, "engrave": self.ink})

    def widths(self) -> dict[str, float]:
        return {"bridges": self._options.bridge} if self._has_struts else {}

    def report(self) -> list[gc.Finding]:
        """Return the thin places, and a finding if the base is too shallow."""
        findings = super().report()
        if self.tipping_angle < _UNSTEADY:
            problem = f"it falls over at a tilt of {max(self.tipping_angle, 0):.0f} degrees."
            fix = {"base_depth": self._steady_depth()}
            findings.append(gc.Finding("balance", 0, problem, lambda: fix))
        return findings


def _propped(standing: gc.Shape, width: float) -> gc.Shape:
    """Return the shape with an upright strut under each loose piece that has ink close below."""
    reach = _LONGEST_PROP * standing.em
    struts = []
    for piece in standing.split():
        if piece.bounds[0, 1] > 0:  # It does not reach the rail.
            x, y = centre_of_mass(piece)
            lowest = piece.bounds[0, 1] - reach
            gaps = (_box(width, lowest, y).moved(x) - standing).split()
            gap = max(gaps, key=lambda gap: gap.bounds[1, 1], default=None)
            if gap and gap.bounds[0, 1] > lowest + _OVERLAP and gap.bounds[1, 1] < y - _OVERLAP:
                bottom, top = gap.bounds[:, 1]
                struts.append(_box(width, bottom - _OVERLAP, top + _OVERLAP).moved(x))
    return gc.Shape.union([standing, *struts])


def _box(width: float, bottom: float, top: float) -> gc.Shape:
    half = width / 2
    return gc.Shape([(-half, bottom), (half, bottom), (half, top), (-half, top)])


@gc.product(
    omit=OMITTED,
    defaults={"font": "Montserrat Bold", "size": 36, "align": "center", "color": "white"},
)
def nameplate(
    text: gc.Artwork,
    *,
    options: NameplateOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Nameplate:
    """Make a name that stands on a desk.

    It lies on its back on z = 0, with its base toward -Y, and prints with no support.

    >>> gc.nameplate("Peggy", color="gold").save("peggy.3mf")

    examples:
      glyphcast nameplate "Peggy" -o peggy.3mf
      glyphcast nameplate "Dr. Jill Ng" --font Pacifico --color gold --base-color black -o jill.3mf
    """
    artwork = text if isinstance(text, gc.Shape) else lettering.lay_out(text)
    return Nameplate(artwork, options, printer, solid)
