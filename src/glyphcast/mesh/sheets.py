"""A stack's layers as flat sheets, one for each colour, to be cut out and glued together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from glyphcast.core.color import Color
from glyphcast.mesh import footprint
from glyphcast.shape.drawing import Drawing
from glyphcast.shape.shape import Shape, deferred

_GAP = 0.05  # of a part's longer side, between two parts on a sheet that would overlap
_LEVEL = 1e-6  # Heights that differ by less are the same.


class _Level(NamedTuple):
    """A layer of a stack, where the mesh now lies."""

    shape: Shape
    low: float
    high: float
    is_void: bool


def layered_drawing(top_view: Shape) -> Drawing | None:
    """Return the sheets of the stack whose `shape` this is, or None if it is no stack's."""
    levels = _levels(top_view)
    if not levels:
        return None
    sheets: dict[Color | None, tuple[Shape, Shape]] = {}
    for cut, engraved in _parts(levels):
        (color,) = cut.colors
        if color in sheets:
            old_cut, old_engraved = sheets[color]
            if (old_cut & cut).area > _LEVEL * cut.area:
                low, high = cut.bounds
                shift = old_cut.bounds[1, 0] - low[0] + _GAP * (high - low).max()
                cut, engraved = cut.moved(shift), engraved.moved(shift)
            cut, engraved = old_cut + cut, old_engraved + engraved
        sheets[color] = cut, engraved
    drawings = {
        _name(color) if len(sheets) > 1 else "": Drawing({"cut": cut, "engrave": engraved})
        for color, (cut, engraved) in sheets.items()
    }
    return Drawing.layered(drawings, view=top_view)


def _levels(top_view: Shape) -> list[_Level]:
    """Return the layers that a stack's shape remembers, moved and painted as its mesh was."""
    placed = footprint._footprint_of(top_view)
    levels = []
    for layer in getattr(placed.shape._source, "layers", ()):
        shape = layer.shape
        if placed.shape is not top_view:
            shape = deferred(replace(placed, shape=shape))
        levels.append(_Level(shape, layer.z, layer.z + layer.thickness, layer.cut))
    return levels


def _parts(levels: Sequence[_Level]) -> Iterator[tuple[Shape, Shape]]:
    """Yield what to cut out of each layer in each colour, and what to engrave on that.

    A later layer, or a void, makes a hole where it goes right through, and an engraving where it
    is only sunk into the top. What is hollowed from below cannot be made from above.
    """
    for nth, level in enumerate(levels):
        if level.is_void:
            continue
        cut, engraved = level.shape, Shape()
        for later in levels[nth + 1 :]:
            if later.low < level.high - _LEVEL < later.high:
                if later.low <= level.low + _LEVEL:
                    cut -= later.shape
                else:
                    engraved += later.shape
        for part in cut.by_color():
            yield part, engraved & part


def _name(color: Color | None) -> str:
    """Return a colour's name in CSS, or else its hexadecimal digits."""
    from PIL import ImageColor

    if color is None:
        return "plain"
    octets = tuple(color.octets)
    names = (name for name in ImageColor.colormap if ImageColor.getcolor(name, "RGBA") == octets)
    return next(names, color.hex[1:].lower())
