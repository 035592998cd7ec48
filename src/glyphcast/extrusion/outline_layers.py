"""Outlines behind the letters, each in its own colour: the option `layers`."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from glyphcast.core.color import Color
from glyphcast.core.kinds import ColorKind, Kind, Listed, Number
from glyphcast.core.options import Options, option
from glyphcast.shape.shape import Shape

_PRINTABLE = Number(0.1, 1000)  # millimetres
_COLOR = ColorKind()
_MOST_LAYERS = 8
PINHOLE = 0.004  # square ems. A counter that an outline has all but closed would look like a flaw.


class OutlineLayer(NamedTuple):
    """One outline. Its `width` counts from the outline inside it."""

    width: float
    color: Color
    depth: float | None = None


class OutlineLayerKind(Kind):
    """A width, a colour and perhaps a depth, which are typed with colons between."""

    metavar = "WIDTH:COLOR[:DEPTH]"
    annotation = "tuple[float, ColorLike] | tuple[float, ColorLike, float]"

    def __init__(self, length: Number) -> None:
        self.length = length
        self.expects = (
            "a width, a colour and perhaps a depth, such as 1.2:gold or 1.2:gold:0.6, "
            f"with lengths from {length.low:g} to {length.high:g}"
        )

    def check(self, value: Any) -> tuple[Any, ...]:
        width, color, *depth = self.parse(value) if isinstance(value, str) else value
        if len(depth) > 1:
            raise ValueError
        return self.length.check(width), _COLOR.check(color), *map(self.length.check, depth)

    def parse(self, typed: str) -> list[Any]:
        width, color, *depth = typed.split(":")
        return [float(width), color.strip(), *map(float, depth)]

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str):
            return [value]
        width, color, *depth = value
        lengths = [self.length.spelled(length)[0] for length in (width, *depth)]
        return [":".join([lengths[0], *_COLOR.spelled(color), *lengths[1:]])]


class OutlineLayersKind(Listed):
    """A few outlines, or the word none."""

    def __init__(self, length: Number) -> None:
        super().__init__(OutlineLayerKind(length))
        self.expects = f"a list of up to {_MOST_LAYERS}, each {self.each.expects}"

    def check(self, value: Any) -> tuple[Any, ...]:
        layers = super().check(value)
        if len(layers) > _MOST_LAYERS:
            raise ValueError
        return layers

    def parse(self, typed: str) -> list[Any]:
        return [] if typed.strip().lower() == "none" else super().parse(typed)


@dataclass(frozen=True, eq=False, repr=False)
class LayerOptions(Options):
    """The option `layers`, for a product whose letters have outlines behind them.

    >>> options = gc.LayerOptions(layers=[(1.2, "gold"), (1, "navy")])
    >>> gold, navy = options.outlines_of(gc.outline("Ada", size=20))
    """

    layers: tuple[tuple[Any, ...], ...] = option(
        OutlineLayersKind(_PRINTABLE),
        "An outline behind the letters. Give it again for the next one out.",
        (),
        flag="layer",
    )

    @property
    def outline_layers(self) -> list[OutlineLayer]:
        """Each layer's `width`, `color` and `depth`, innermost first. A depth may be None."""
        return [OutlineLayer(*layer) for layer in self.layers]

    @property
    def layers_width(self) -> float:
        """How far the outermost layer reaches past the letters."""
        return sum(layer.width for layer in self.outline_layers)

    def outlines_of(self, letters: Shape) -> list[Shape]:
        """Return each layer's whole area in its colour, innermost first."""
        return outlines_round(letters, self.outline_layers, overlap=0.01)


def outlines_round(letters: Shape, layers: list[OutlineLayer], overlap: float) -> list[Shape]:
    """Return each layer's whole area in its colour. A pinhole's plug is larger by `overlap`."""
    outlines, reach = [], 0.0
    for layer in layers:
        reach += layer.width
        outline = letters.painted(None).offset(reach)
        counters = (outline.filled() - outline).split()
        pinholes = [hole for hole in counters if hole.area < PINHOLE * letters.em**2]
        closed = Shape.union([outline, *(hole.offset(overlap) for hole in pinholes)])
        outlines.append(closed.painted(layer.color))
    return outlines
