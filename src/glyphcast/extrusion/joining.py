"""Letters joined into one piece, as a sign writer would join them.

Things are moved first: marks to their letters (`joining_marks`), and then letters, words and lines
to each other (`joining_gaps`). Only what is still loose gets a bridge (`joining_bridges`).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.errors import ShapeError
from glyphcast.core.kinds import LENGTH
from glyphcast.extrusion.joining_bridges import dabs, tracks
from glyphcast.extrusion.joining_gaps import close_letters, close_lines
from glyphcast.extrusion.joining_marks import gather_syllable, seat_marks
from glyphcast.extrusion.joining_parts import Line, line_of_shape, lines_of_layout, polygons_of
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.specimen import Specimen, outline_options
from glyphcast.geometry.region import section
from glyphcast.shape import lineage
from glyphcast.shape.area import Area
from glyphcast.shape.shape import Content, Shape, deferred
from glyphcast.text.layout import Layout

_LARGEST_PINHOLE = 0.03  # ems across
_ENDS = 1.12  # A stroke's ends add to its perimeter, so it is this much wider than it seems.


@dataclass(frozen=True, eq=False)
class Joined:
    """Lettering in one piece, as `gc.joined` returns it.

    >>> name = gc.joined(gc.layout("Lily", font="Dancing Script Bold", size=40))
    >>> name.shape.bodies
    1
    """

    shape: Shape
    """The one piece: the letters and their bridges, which take the nearest letter's colour."""
    letters: Shape
    """The letters alone, where they were moved to."""
    baselines: Floats
    """The y of each line's baseline, after moving. For columns it is the x of each centre line."""
    stroke: float
    """The usual width of the letters' strokes."""

    @cached_property
    def bridges(self) -> Shape:
        """All that was added to the letters, which may be nothing."""
        added = (self.shape - self.letters).split()
        # The two outlines are rounded apart where a bridge cuts an edge, which leaves slivers.
        return Shape.union([piece for piece in added if stroke_width(piece) > 1e-4 * self.stroke])


def joined(artwork: Layout | Shape, bridge: float = 1.2, **facets: Any) -> Joined:
    """Return a layout or a shape in one piece, in which every joint is at least `bridge` wide.

    Dots, letters, words and lines are moved until they touch, unless that would change a letter.
    What is still loose gets a low bridge or an underline. `facets` are the `quality`, `tolerance`,
    `color` and `units` of `gc.outline`.

    >>> gc.joined(gc.layout("Mia & Tom", font="Pacifico", size=30)).shape.save("name.svg")
    """
    bridge = LENGTH.checked("bridge", bridge)
    solid = outline_options(facets)
    if not isinstance(artwork, Layout | Shape):
        raise ShapeError(
            f"joined takes a Layout or a Shape, not {repr(artwork)[:60]}. "
            "Make one with layout(text)."
        )
    if isinstance(artwork, Layout):
        specimen = Specimen(artwork, solid)
        specimen.plan.subject.refuse_backgrounds("joined to letters")
        every_line, em = lines_of_layout(artwork, specimen), artwork.size
        are_rows = not artwork.vertical
        can_slide = are_rows and not len(artwork.rules[1])  # A rule would no longer fit its words.
    else:
        line, are_rows = line_of_shape(_painted(artwork, solid))
        every_line, em, can_slide = [line], artwork.em, are_rows
    lines = [line for line in every_line if line.letters]
    if not lines:
        return Joined(Shape(), Shape(), _baselines(every_line), 0.0)

    bodies = polygons_of([body for line in lines for body in line.bodies])
    stroke = _stroke(shapely.area(bodies).sum(), shapely.length(bodies).sum())
    for line in lines:
        for letter in line.letters:
            if letter.is_hangul:
                gather_syllable(letter, em)
            seat_marks(letter, em, stroke, bridge)
        if can_slide:
            close_letters(line, em, stroke, bridge)
        elif isinstance(artwork, Layout) and artwork.vertical:
            close_lines([Line([letter], 0) for letter in line.letters], em, stroke)
    if are_rows:
        close_lines(lines, em, stroke)

    parts = [part for line in lines for letter in line.letters for part in letter.parts]
    pieces = tuple(part.placed() for part in parts)
    letters = deferred(_Union(pieces))
    underlines = [line.underline.polygon for line in lines if line.underline]
    added = underlines + tracks(lines, em, bridge, are_rows and can_slide)
    added += [disc for line in lines for disc in dabs(line, stroke, bridge)]
    return Joined(_with(pieces, added, bridge), letters, _baselines(every_line), stroke)


def stroke_width(shape: Shape) -> float:
    """Return the usual width of a shape's strokes, or 0 if it is empty.

    >>> gc.stroke_width(gc.outline("Ada", size=20)) > 1.2
    True
    """
    if not isinstance(shape, Shape):
        raise ShapeError(
            f"stroke_width takes a Shape, not {repr(shape)[:60]}. Make one with outline(text)."
        )
    return usual_stroke([shape])


def usual_stroke(shapes: Iterable[Shape]) -> float:
    """Return the usual width of the strokes of all these shapes, or 0 if they are empty."""
    outlines = [shape._painting.whole.rings for shape in shapes if shape]
    if not outlines:
        return 0.0
    area = sum(rings.areas.sum() for rings in outlines)
    return _stroke(area, sum(np.abs(rings.edges).sum() for rings in outlines))


def _stroke(area: float, perimeter: float) -> float:
    return float(_ENDS * 2 * area / perimeter)


def _painted(shape: Shape, solid: SolidOptions) -> Shape:
    """Return the shape with the colour that was asked for wherever it has none."""
    if not (solid.color and shape):
        return shape
    return Shape.union([part.painted(part.colors[0] or solid.color) for part in shape.by_color()])


def _baselines(lines: list[Line]) -> Floats:
    return frozen(np.array([line.baseline for line in lines]))


@dataclass(frozen=True, eq=False)
class _Union:
    """The recipe for what some shapes cover. Most callers never ask for the letters alone."""

    shapes: tuple[Shape, ...]

    def content(self) -> Content:
        return Shape.union(self.shapes)._content


def _with(pieces: tuple[Shape, ...], added: list[BaseGeometry], bridge: float) -> Shape:
    """Return the pieces with the polygons added, and without the pinholes that joints leave."""
    if not added:
        return Shape.union(pieces)
    rings = [ring for piece in pieces for ring in piece.polygons]
    outlines = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(added)))
    whole = Area(section([*rings, *map(shapely.get_coordinates, outlines)]))
    is_one_color = len({color for piece in pieces for color in piece.colors}) == 1
    painted = pieces[0] if is_one_color else Shape.union(pieces)

    pinhole = min(_LARGEST_PINHOLE * painted.em, bridge / 2) ** 2
    is_kept = np.abs(whole.rings.areas) > pinhole
    if not is_kept.all():
        whole = Area([ring for ring, keep in zip(whole.polygons, is_kept) if keep])
    curves = lineage.merged(*(piece._content.lineage for piece in pieces))
    return painted._reshaped(whole.section, curves + painted._round_ends(bridge / 2))
