"""What a drawing's layers become in a file: fills and lines, or a laser's operations."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.io.sheet import Bitmap, Operation, Sheet, SheetLayer
from glyphcast.shape import marks
from glyphcast.shape.cutting import CutOptions
from glyphcast.shape.shape import Shape
from glyphcast.shape.steps import grooves

if TYPE_CHECKING:
    from glyphcast.shape.drawing import Layer


def verb_of(name: str) -> str:
    """Return the first word of a layer's name, which says what a laser does with it."""
    return re.split(r"[\W_\d]", name.lower())[0]


def is_cut(name: str, options: CutOptions) -> bool:
    """Return whether a shape is cut out. One with no name is, unless its strokes are drawn."""
    return verb_of(name) == "cut" or not (name or options.centerline)


def sheet_of(
    layers: "Mapping[str, Layer]", options: CutOptions, laser: bool, colored: bool
) -> Sheet:
    """Return the layers as a file holds them. `colored` says whether its fills have colours."""
    written: list[SheetLayer] = []
    extents: list[Floats] = []
    for name, layer in layers.items():
        if not layer:
            continue
        if isinstance(layer, tuple):
            operation = Operation.CUT_INNER if verb_of(name) == "cut" else Operation.SCORE
            written.append(SheetLayer(name, marks.polylines(layer), operation if laser else None))
            extents += layer
        elif isinstance(layer, Shape):
            to_cut = is_cut(name, options)
            shape = marks.compensated(layer, options.kerf) if to_cut else layer
            if laser and to_cut:
                if detail := grooves(layer):
                    written.append(_engraved("engrave detail", detail, options))
                written += marks.cuts(name or "cut", shape)
            elif laser:
                written.append(_engraved(name, shape, options))
            elif options.centerline and not to_cut:
                written.append(SheetLayer(name, marks.centerlines(shape, colored)))
            else:
                written.append(SheetLayer(name, marks.fills(shape, colored)))
            extents.append(shape.bounds)
        else:
            picture = Bitmap(layer.png(), layer.bounds)
            written.append(SheetLayer(name, [picture], Operation.ENGRAVE if laser else None))
            extents.append(layer.bounds)
    points = np.concatenate(extents or [np.zeros((1, 2))])
    return Sheet.of(written, np.array([points.min(axis=0), points.max(axis=0)]))


def _engraved(name: str, shape: Shape, options: CutOptions) -> SheetLayer:
    """Return what a laser marks on the surface: a fill to engrave, or lines to score."""
    if options.centerline:
        name = "score" if name in ("", "engrave") else name
        return SheetLayer(name, marks.centerlines(shape, False), Operation.SCORE)
    if verb_of(name) == "score":
        return SheetLayer(name, marks.edges(shape), Operation.SCORE)
    if detail := grooves(shape):
        shape -= detail
    return SheetLayer(name, marks.fills(shape, False), Operation.ENGRAVE)
