"""Letters joined into one piece, as a sign writer would join them."""

from dataclasses import dataclass

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.extrude import outline
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout


@dataclass(frozen=True, eq=False)
class Joined:
    """Lettering in one piece, as `gc.joined` returns it.

    >>> name = gc.joined(gc.layout("Lily", font="Dancing Script", size=40))
    >>> name.shape.bodies
    1
    """

    shape: Shape
    letters: Shape
    bridges: Shape
    baselines: Floats
    stroke: float


def joined(artwork: Layout | Shape, bridge: float = 1.2, **facets: object) -> Joined:
    """Return a layout or a shape in one piece.

    >>> gc.joined(gc.layout("Mia & Tom", font="Pacifico", size=30)).shape.save("name.svg")
    """
    letters = outline(artwork, **facets)
    shape = letters.joined(bridge)
    baselines = (
        artwork.baselines if isinstance(artwork, Layout) else np.array([letters.bounds[0, 1]])
    )
    return Joined(shape, letters, shape - letters, baselines, stroke_width(letters))


def stroke_width(shape: Shape) -> float:
    """Return the usual width of a shape's strokes, or 0 if it is empty.

    >>> gc.stroke_width(gc.outline("Ada", size=20))
    """
    if not shape:
        return 0.0
    perimeter = float(np.abs(shape._painting.whole.rings.edges).sum())
    return 2.3 * shape.area / perimeter
