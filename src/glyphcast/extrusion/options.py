"""The options of a solid, and the cross-section that they describe."""

import math
from collections.abc import Sequence
from dataclasses import MISSING, dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

from glyphcast.core.color import Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH, LENGTH_OR_ZERO, Choice, Kind, Number, Point, Switch, Whole
from glyphcast.core.options import COLOR, Options, declared, option, reused
from glyphcast.extrusion.moldings import ProfileKind, ProfilePoints
from glyphcast.extrusion.outline_layers import LayerOptions, OutlineLayersKind
from glyphcast.extrusion.tolerance import Tolerance
from glyphcast.font.glyph import QUALITY
from glyphcast.geometry import curves
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import UNITS, in_millimetres

MAX_DEPTH = 1000  # ems
_THINNEST_TUBE, _THICKEST_TUBE = 0.002, 1.0  # ems
_DEPTH, _DEPTH_ON_LAYERS = 0.25, 0.1  # ems

ProfileName = Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]


@dataclass(frozen=True)
class Bevel(Options):
    """An edge cut inward, front and back. Where a stem is too thin for it, it rises to a ridge.

    >>> mesh = gc.extrude("Hi", size=20, bevel=gc.Bevel(0.5, profile="chamfer"))
    """

    size: float = option(LENGTH_OR_ZERO, "The bevel's width, inward from the outline.", MISSING)
    thickness: float | None = option(
        LENGTH_OR_ZERO, "The bevel's height along Z, at most half the depth.", unset="its width"
    )
    segments: int = option(Whole(1, 64), "Facets to a quarter turn of the bevel, or its steps.", 3)
    profile: ProfileName | Sequence[tuple[float, float]] = option(
        ProfileKind("round", "chamfer", "chisel", "cove", "ogee", "step"),
        "The bevel's section, by name or as points. A chisel rises to the ridge of every stem.",
        "round",
    )


_BEVEL = declared(Bevel)
_NO_BEVEL = Bevel(0)


class BevelKind(Kind):
    expects = f"a Bevel, or {LENGTH_OR_ZERO.expects}"
    metavar = "N"
    annotation = "Bevel | float"
    control = "number"
    is_numeric = True

    def check(self, value: Any) -> Bevel | float:
        return value if isinstance(value, Bevel) else LENGTH_OR_ZERO.check(value)

    def parse(self, typed: str) -> float:
        return float(typed)


class Form(NamedTuple):
    """Everything about a solid but its outline, in ems: the same at any size."""

    half_depth: float
    width: float  # of the bevel; 0 for none
    thickness: float
    segments: int
    profile: str
    quality: int
    flat_walls: bool
    sag: float = (
        0.0  # grid units by which facets lie to either side of curves; 0 if they are chords
    )
    inflate: float = 0.0  # how far a balloon swells; at 1 a stem's section is a circle
    tube: float = 0.0  # the diameter of tubes along the strokes; 0 for none
    points: ProfilePoints = ()  # the user's own profile
    middle: float = 0.0  # the z of its middle, which is off zero only for a span's background

    @property
    def is_swollen(self) -> bool:
        """Whether it is a balloon or tubes, which are solid even with no depth."""
        return bool(self.inflate or self.tube)


@dataclass(frozen=True, eq=False, repr=False)
class SolidOptions(Options):
    """The options that make a solid of an outline: its depth, its bevel and its facets.

    >>> def block(text: str, solid: gc.SolidOptions) -> gc.Mesh:
    ...     return gc.extrude(text, **solid.keywords)
    """

    FORMS: ClassVar[tuple[str, ...]] = ("inflate", "tube", "layers", "oblique", "back_face")
    """The options that a product should `omit`, unless it passes them on to `gc.extrude`."""

    depth: float | None = option(
        LENGTH_OR_ZERO,
        "Along Z, centred on zero. 0 gives the front face alone.",
        unset="size / 4; size / 10 on layers; 0 with inflate or tube",
    )
    bevel: Bevel | float | None = option(BevelKind(), _BEVEL["size"].help)
    bevel_thickness: float | None = reused(_BEVEL["thickness"], needs=("bevel",))
    bevel_segments: int = reused(_BEVEL["segments"], needs=("bevel",))
    bevel_profile: str | ProfilePoints = reused(_BEVEL["profile"], needs=("bevel",))
    inflate: float | None = option(
        Number(0.01, 2, zero=True),
        "Swell the letters like balloons. At 1 a stem's section is a circle.",
    )
    tube: float | None = option(
        LENGTH_OR_ZERO, "Make round tubes of this diameter along the strokes, as for neon."
    )
    layers: tuple[tuple[Any, ...], ...] = reused(
        declared(LayerOptions)["layers"], kind=OutlineLayersKind(LENGTH)
    )
    oblique: tuple[float, float] | None = option(
        Point(), "How far the back is moved from the front, for a long shadow."
    )
    back_face: bool = option(
        Switch(), "Close the back. Without it the mesh is lighter, but only for screens.", True
    )
    quality: int = reused(
        QUALITY, help="Points to a full turn of curve. Left out, large letters get more."
    )
    tolerance: float | None = option(
        LENGTH,
        "The farthest that a facet may lie from the true curve, with as few facets as that allows.",
        unset="0.05 mm, or what a quality of 32 gives if that is finer",
        excludes="quality",
    )
    flat_walls: bool = option(Switch(), "Shade each facet of the walls flat.", False)
    color: Color | None = reused(COLOR)
    materials: str = option(
        Choice("color", "role", "cluster"),
        "What gets a named material of its own, to restyle in another program.",
        "color",
    )
    units: str | None = reused(UNITS)

    def check_together(self) -> None:
        self._check_one_form()
        self._check_bevel_parts()

    def _check_one_form(self) -> None:
        """Refuse two options that each shape the edge. A value of 0 turns any of them off."""
        forms = [name for name in ("inflate", "tube", "bevel") if getattr(self, name)]
        if len(forms) > 1:
            first, second = forms[:2]
            raise OptionError(
                f"{first} and {second} each shape the letters' edge. Give only one of them.",
                option=second,
            )

    def _check_bevel_parts(self) -> None:
        if self.bevel is not None and not isinstance(self.bevel, Bevel):
            return
        for name in ("thickness", "segments", "profile"):
            if getattr(self, f"bevel_{name}") != _BEVEL[name].default:
                remedy = "Give it to Bevel() instead" if self.bevel else "Give bevel too"
                raise OptionError(
                    f"bevel_{name} goes with the bevel's width as a number. {remedy}.",
                    option=f"bevel_{name}",
                )

    @property
    def whole_bevel(self) -> Bevel | None:
        """The bevel, with the options for its parts taken in, or None if there is none."""
        if isinstance(self.bevel, Bevel):
            return self.bevel
        if not self.bevel:
            return None
        parts = {name: getattr(self, f"bevel_{name}") for name in _BEVEL if name != "size"}
        return Bevel.among({"size": self.bevel, **parts})

    @property
    def is_oblique(self) -> bool:
        """Whether the back is moved from the front."""
        return any(self.oblique or ())

    @property
    def _default_depth(self) -> float:
        """The depth in ems if none is given. A long shadow needs a wall, or a layer, to lean."""
        is_swollen = self.inflate or self.tube
        if self.layers:
            return 0.0 if is_swollen else _DEPTH_ON_LAYERS
        return 0.0 if is_swollen and not self.is_oblique else _DEPTH

    @property
    def facets(self) -> dict[str, Any]:
        """The `quality` or the `tolerance`, if either was set, as keywords for `gc.outline`."""
        keywords = self.keywords
        return {name: keywords[name] for name in ("quality", "tolerance") if name in keywords}

    def at_any_size(self) -> Self:
        """Return the options for letters whose true size is not known, such as a kit's.

        The default tolerance is in millimetres, so the default `quality` takes its place.
        """
        return self if self.facets else self.replaced(quality=self.quality)

    def tolerance_at(self, size: float, is_bent: bool = False) -> Tolerance | None:
        """Return the tolerance for text of this size, or None if `quality` was set instead."""
        if self.tolerance:
            tolerance = Tolerance.given(self.tolerance, size)
        elif "quality" in self._set:
            return None
        else:
            tolerance = Tolerance.by_default(size * in_millimetres(self.units))
        return tolerance._replace(is_bent=True) if is_bent else tolerance

    def bending_sag(self, size: float) -> float:
        """Return how far bending may take a facet from where it should be, in grid units."""
        tolerance = self.tolerance_at(size, is_bent=True)
        needed = tolerance and tolerance.needed_at()
        return needed.sag if needed else curves.tolerance(self.quality)

    def form(self, size: float, span_depth: float | None = None) -> Form:
        """Return the cross-section, in ems, for text of this size."""
        bevel = self.whole_bevel or _NO_BEVEL
        width, thickness = bevel.size, bevel.thickness
        segments, profile = bevel.segments, bevel.profile
        given = span_depth or self.depth
        depth = self._default_depth if given is None else given / size
        if depth and not 1 / MAX_DEPTH**2 <= depth <= MAX_DEPTH:
            raise OptionError(
                f"a depth of {given:g} is out of proportion to a size of {size:g}. "
                f"Give {size / MAX_DEPTH**2:g} to {size * MAX_DEPTH:g}, or 0.",
                option="depth",
            )
        width, thickness = width / size, (width if thickness is None else thickness) / size
        sag = round((self.tolerance or 0) / size * GRID, 3)
        shading = self.quality, self.flat_walls, sag
        if not (depth and width and thickness):
            swelling = self.inflate or 0.0, self._tube_at(size)
            return Form(_rounded(depth / 2), 0, 0, 1, "chamfer", *shading, *swelling)
        lengths = _rounded(depth / 2), _rounded(width), _rounded(thickness)
        if not isinstance(profile, str):
            return Form(*lengths, len(profile) - 1, "points", *shading, points=tuple(profile))
        segments = 1 if profile in ("chamfer", "chisel") else segments
        return Form(*lengths, segments, profile, *shading)

    def _tube_at(self, size: float) -> float:
        """Return the tubes' diameter in ems, or 0 if there are none."""
        if not self.tube:
            return 0.0
        if not _THINNEST_TUBE <= self.tube / size <= _THICKEST_TUBE:
            raise OptionError(
                f"a tube of {self.tube:g} is out of proportion to a size of {size:g}. "
                f"Give {size * _THINNEST_TUBE:g} to {size * _THICKEST_TUBE:g}.",
                option="tube",
            )
        return _rounded(self.tube / size)


def _rounded(ems: float) -> float:
    """Without the last bits, in which 0.4 / 20 and 0.02 / 1 may differ."""
    fraction, exponent = math.frexp(ems)
    return math.ldexp(round(fraction * 2**32), exponent - 32)
