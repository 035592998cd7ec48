"""A drawing as an antialiased picture."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.color import BLACK
from glyphcast.core.errors import ShapeError
from glyphcast.image.fill import layered
from glyphcast.shape.drawing import Drawing, Inset
from glyphcast.shape.picture import PIXELS, Picture
from glyphcast.shape.shape import Shape


def picture_of(drawing: Drawing, pixels: tuple[int, int], bounds: ArrayLike | None) -> Picture:
    """Return the shapes and insets of a drawing, with `bounds` as large as fits on the canvas."""
    from PIL import Image

    size = width, height = PIXELS.checked("pixels", pixels)
    box = drawing.bounds if bounds is None else np.array(bounds, np.float64)
    if box.shape != (2, 2) or not (box[0] < box[1]).all():
        raise ShapeError("there is nothing to draw. Give a shape, or a box's two corners.")
    scale = min(size / (box[1] - box[0])) * np.array([1, -1])
    shift = np.array([width / 2, height / 2]) - box.mean(axis=0) * scale

    layers: list[Any] = []
    for layer in drawing.values():
        if isinstance(layer, Shape):
            for part in layer.by_color():
                rings = [ring * scale + shift for ring in part.polygons]
                layers.append((part.colors[0] or BLACK, rings))
        elif isinstance(layer, Inset):
            (left, bottom), (right, top) = np.round(layer.bounds * scale + shift).astype(int)
            image = Image.fromarray(Picture.load(layer.picture, None).pixels)
            canvas = Image.new("RGBA", size)
            canvas.paste(image.resize((max(right - left, 1), max(bottom - top, 1))), (left, top))
            layers.append(np.asarray(canvas))
    return Picture(layered(size, layers))
