"""Cookie cutters: a thin blade round each letter, on a flange.

A cut through one side of an O, as it is printed:

       |        |          the blade, and the counter's blade
       | cookie |
    ###|========|          the flange, and a bar that holds the counter
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast import kinds

# Lengths are millimetres.
_STURDY_COOKIE = 5.0  # In a narrower stroke the dough sticks, or breaks as it is pushed out.
_LEAST_COOKIE = 2.0
_LEAST_POCKET = 3.0  # Dough would stay in a narrower counter, so that is a solid pin.
_FINGER = 10.0  # A counter has a flange only if that leaves so much to push the dough through.
_BAR = 3.0
_LEAST_BLADE = 2.0  # above the flange


@dataclass(frozen=True, eq=False, repr=False)
class CutterOptions(gc.Options):
    wall: float = gc.option(kinds.Number(0.1, 10), "The thickness of the blade.", 0.8)
    height: float = gc.option(kinds.LENGTH, "Of the blade, with its flange.", 14.0)
    flange: float = gc.option(
        kinds.Number(0.5, 50, zero=True), "How far the flange reaches beyond the blade.", 3.0
    )
    flange_thickness: float = gc.option(
        kinds.Number(0.2, 50), "Of the flange, and of the bars that hold counters.", 2.0
    )
    color: gc.Color = gc.option(kinds.ColorKind(), "Of the cutter.", gc.Color(0.85, 0.3, 0.35))

    def check_together(self) -> None:
        least = self.flange_thickness + _LEAST_BLADE
        if self.height < least:
            message = f"that height leaves no blade above the flange. Give {least:g} or more."
            raise gc.OptionError(message, option="height")


class Cutter(gc.HollowPiece):
    """What `cutter` returns. `ink` is the cookie that it cuts, of which it is the mirror image.

    >>> gc.cutter("B", size=90).ink.bounds
    """

    KIND = "dough"
    trouble = f"dough will stick where the cookie is under {_STURDY_COOKIE:g} mm wide,"

    def __init__(
        self,
        text: gc.Artwork,
        options: CutterOptions,
        printer: gc.PrintOptions,
        lettering: gc.TextOptions,
        solid: gc.SolidOptions,
    ) -> None:
        self.nozzle, self.slicer, self._options = printer.nozzle, printer.slicer, options
        self.set_artwork(text, lettering, solid, _STURDY_COOKIE, _LEAST_COOKIE)
        self.set_apart(gap=2 * (options.wall + options.flange) + 2)

    @cached_property
    def _blade_and_flange(self) -> tuple[gc.Shape, gc.Shape]:
        """Both as they are used, seen from the flange's side."""
        options, cookie = self._options, self.ink
        outer = cookie.offset(options.wall)

        # Dough that the blade closes in, as in a counter, must be pushed out through the flange.
        pins, openings = [], []
        for pocket in (outer.filled() - outer).split():
            if not pocket.offset(-_LEAST_POCKET / 2):
                pins.append(pocket)
            elif not pocket.offset(-options.flange - _FINGER / 2):
                openings.append(pocket)
        outer = gc.Shape.union([outer, *(pin.offset(options.wall / 2) for pin in pins)])

        # Letters whose flanges meet are one cutter, which must not hang together by a thread.
        plates = cookie.offset(options.wall + options.flange) + outer
        if plates.offset(-_BAR / 2, "bevel").bodies > plates.bodies:
            plates = gc.Shape.union(plate.joined(_BAR, neck=_BAR) for plate in plates.split())
        bars = gc.Shape.union(_bars(cookie)) & outer
        flange = plates - gc.Shape.union([cookie, *openings]) + bars
        if flange.bodies > plates.bodies:  # Counters' bars may lead only to one another.
            flange = gc.Shape.union((flange & plate).joined(_BAR) for plate in plates.split())
        return outer - cookie, flange

    def build(self) -> gc.Mesh:
        options = self._options
        blade, flange = self._blade_and_flange
        # It is turned over to be used, so it is printed as a mirror image, in the text's place.
        across = float(self.ink.bounds[:, 0].sum())
        return gc.stack(
            (flange.mirrored().moved(across), options.flange_thickness, options.color),
            gc.Layer(blade.mirrored().moved(across), options.height, options.color, z=0),
        )

    def drawing(self) -> gc.Drawing:
        """Return the outline of the cookie, as it reads."""
        return gc.Drawing({"cut": self.ink})

    def on_solid(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return points of the cookie where they lie on its mirror image."""
        across = self.ink.bounds[:, 0].sum()
        return super().on_solid(points * (-1, 1) + (across, 0))

    def widths(self) -> dict[str, float]:
        return {"walls": self._options.wall}

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        yield {"wall": round(2 * self.nozzle, 3)}


def _bars(cookie: gc.Shape) -> Iterator[gc.Shape]:
    """Yield two bars for each counter: the shortest across a stroke, and one on the far side."""
    for piece in cookie.split():
        rings = shapely.get_rings(shapely.get_parts(shapely.geometry.shape(piece)))
        for nth, counter in enumerate(rings[1:], 1):
            others = shapely.multilinestrings(np.delete(rings, nth))
            starts = shapely.line_interpolate_point(counter, np.arange(48) / 48, normalized=True)
            lines = shapely.shortest_line(starts, others)
            lines = lines[shapely.length(lines).argsort(kind="stable")]
            ends = shapely.get_coordinates(lines)
            directions = (ends[1::2] - ends[::2]) / np.maximum(shapely.length(lines), 1e-9)[:, None]
            turns = directions @ directions[0]
            opposite = int(np.argmax(turns <= max(-0.8, turns.min())))
            for line in lines[[0, opposite]]:
                yield gc.Shape(line.buffer(_BAR / 2, cap_style="square"))


@gc.product(
    omit=(*gc.HollowPiece.UNUSED_OPTIONS, *gc.SolidOptions.FORMS, "depth", "centerline"),
    defaults={"font": "Fredoka SemiBold", "size": 80, "align": "center"},
)
def cutter(
    text: gc.Artwork,
    *,
    options: CutterOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Cutter:
    """Make cookie cutters: a thin blade round each letter, on a flange.

    The flange lies on z = 0, in millimetres. A cutter is turned over to be used, so from above it
    is a mirror image, and the cookie reads the right way.

    >>> gc.cutter("B", size=100).save("b.stl")

    examples:
      glyphcast cutter "Mia" -o mia.stl
      glyphcast cutter "love" --font Pacifico --height 12 -o love.stl
      glyphcast cutter --image star.svg --size 70 -o star.stl
    """
    return Cutter(text, options, printer, lettering, solid)
