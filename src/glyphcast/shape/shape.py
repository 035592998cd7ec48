"""Shape: a filled area with its colours, which users compute with."""

import cmath
import math
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, as_pairs
from glyphcast.core.color import Color, ColorLike
from glyphcast.core.errors import OptionError, ShapeError
from glyphcast.core.files import FilePath
from glyphcast.core.kinds import LENGTH, LENGTH_OR_ZERO, SIGNED_LENGTH, Choice, ColorKind
from glyphcast.geometry.region import section
from glyphcast.io.formats import in_millimetres
from glyphcast.shape import lineage, roundness
from glyphcast.shape.area import Area
from glyphcast.shape.lineage import Lineage, Similarity
from glyphcast.shape.painting import Painting, united

if TYPE_CHECKING:
    from glyphcast.shape.contours import Pen
    from glyphcast.shape.drawing import Drawing

_JOIN = Choice(*roundness.JOINS)
_SIDE = Choice("left", "right", "top", "bottom")
_COLOR = ColorKind()
_MOST_STRETCH = 1.5  # A curve that has been scaled up by more than this is flattened again.


class Content(NamedTuple):
    """All that a shape is."""

    painting: Painting
    lineage: Lineage = ()
    em: float = 0.0  # the size of the text that it came from, if any
    units: str | None = None


class Recipe(Protocol):
    """Plain data from which a shape's content is worked out when it is first needed."""

    def content(self) -> Content: ...


class Shape:
    """A filled area, with its colours. It never changes: each operation returns a new shape.

    `source` is rings of (x, y) points, filled by the non-zero rule; or anything that has
    `__geo_interface__`, such as a shapely polygon; or a matplotlib `Path`.

    >>> name = gc.outline("Ada", size=20)
    >>> ring = gc.Shape.circle(9).beside(name, "left", gap=1)
    >>> tag = (name.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)
    >>> tag.bodies
    1
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".svg", ".dxf")

    def __init__(self, source: Any = ()) -> None:
        self._source: Content | Recipe
        if isinstance(source, Shape):
            self._source = source._source
            return
        from glyphcast.shape.sources import read

        area, curves = read(source)
        self._source = Content(Painting(Area(area)), curves)

    # Making shapes

    @classmethod
    def _of(cls, source: Content | Recipe) -> "Shape":
        shape = object.__new__(cls)
        shape._source = source
        return shape

    @classmethod
    def load(
        cls,
        path: FilePath,
        width: float | None = None,
        height: float | None = None,
        *,
        as_plate: bool = False,
    ) -> "Shape":
        """Return an SVG drawing or a traced picture, centred on the origin.

        It is scaled to fit the `width` and `height` that are given. Without them an SVG keeps
        its size, in millimetres if it has a physical one, and a picture is 1 high.
        `as_plate` reads an SVG as a part to cut out: white is empty, and closed strokes are cuts.
        """
        from glyphcast.shape.loading import loaded

        painting, curves, natural_height = loaded(path, as_plate)
        shape = cls._of(Content(painting, curves))
        if width is None and height is None:
            height = natural_height
        if width is not None or height is not None:
            shape = shape.fitted(width, height)
        return shape.moved(*-shape.bounds.mean(axis=0))

    @classmethod
    def rectangle(cls, width: float, height: float, radius: float = 0) -> "Shape":
        """Return a rectangle centred on the origin, with its corners rounded by `radius`.

        A radius of half the shorter side or more makes the ends semicircles.
        """
        width, height = LENGTH.checked("width", width), LENGTH.checked("height", height)
        radius = min(LENGTH_OR_ZERO.checked("radius", radius), width / 2, height / 2)
        if not radius:
            return cls._of(Content(Painting(Area(CrossSection.square((width, height), True)))))
        points, cubics, sag = roundness.rounded_rectangle(width, height, radius)
        area = Area(CrossSection.hull_points(as_pairs(points)))
        return cls._of(Content(Painting(area), lineage.of_cubics(cubics, sag)))

    @classmethod
    def circle(cls, diameter: float) -> "Shape":
        """Return a disc centred on the origin."""
        radius = LENGTH.checked("diameter", diameter) / 2
        count = roundness.sides(radius, fewest=roundness.FEWEST_CIRCLE_SIDES)
        curves = lineage.of_cubics(roundness.circle_cubics(radius), roundness.sag(radius, count))
        return cls._of(Content(Painting(Area(CrossSection.circle(radius, count))), curves))

    @classmethod
    def union(cls, shapes: Iterable["Shape"]) -> "Shape":
        """Return what any of the shapes covers. This is faster than adding them one by one."""
        if not isinstance(shapes, Iterable):
            raise ShapeError(f"union takes a list of shapes, not {repr(shapes)[:60]}.")
        operands = [_operand(shape, "union") for shape in shapes]
        return _combined(united([shape._painting for shape in operands]), operands)

    # Booleans

    def __add__(self, other: "Shape") -> "Shape":
        """Return the union, in which the other's colours cover this shape's."""
        return Shape.union((self, _operand(other, "+")))

    def __radd__(self, other: Literal[0]) -> "Shape":
        """Return the shape itself for 0, with which `sum` starts."""
        if isinstance(other, int) and other == 0:
            return self
        return _operand(other, "+") + self

    def __sub__(self, other: "Shape") -> "Shape":
        """Return what the other does not cover."""
        cutter = _operand(other, "-")._section
        return _combined(self._painting.changed(lambda area: area - cutter), (self, other))

    def __and__(self, other: "Shape") -> "Shape":
        """Return what both cover, in this shape's colours."""
        window = _operand(other, "&")._section
        return _combined(self._painting.changed(lambda area: area ^ window), (self, other))

    # Changing the outline. Any new area takes the nearest colour.

    def offset(
        self, distance: float, join: Literal["round", "miter", "bevel"] = "round"
    ) -> "Shape":
        """Return the shape grown by a distance, or shrunk by a negative one, perhaps to nothing."""
        distance = SIGNED_LENGTH.checked("distance", distance)
        corners = _JOIN.checked("join", join)
        if not distance or not self:
            return self
        area = roundness.offset(self._section, distance, corners, self._tolerance)
        curves = lineage.after_offset(self._content.lineage)
        if corners == "round":
            curves += self._round_ends(distance)
        return self._reshaped(area, curves)

    def stroke(self, width: float) -> "Shape":
        """Return a line of this width, centred on the shape's edge."""
        half = LENGTH.checked("width", width) / 2
        return self.offset(half) - self.offset(-half)

    def filled(self) -> "Shape":
        """Return the shape without its holes."""
        whole = self._painting.whole
        outer = [ring for ring, area in zip(whole.polygons, whole.rings.areas) if area > 0]
        if len(outer) == len(whole.polygons):
            return self
        return self._reshaped(section(outer), self._content.lineage)

    def hull(self) -> "Shape":
        """Return the convex hull: what a tight band round the shape would enclose."""
        return self._reshaped(self._section.hull(), self._content.lineage)

    def joined(self, width: float, neck: float = 0) -> "Shape":
        """Return the shape in one piece, by the shortest set of bridges of this width.

        A part that hangs by less than `neck` gets a bridge too.
        """
        from glyphcast.shape.bridges import joined

        width = LENGTH.checked("width", width)
        area = joined(self._section, width, LENGTH_OR_ZERO.checked("neck", neck))
        if area is self._section:
            return self
        return self._reshaped(area, self._content.lineage + self._round_ends(width / 2))

    def simplified(self, tolerance: float) -> "Shape":
        """Return the shape without the points that lie within `tolerance` of a straight line."""
        area = self._section.simplify(LENGTH_OR_ZERO.checked("tolerance", tolerance))
        return self._reshaped(area, self._content.lineage)

    def split(self) -> list["Shape"]:
        """Return the separate pieces, from left to right."""
        return [self._with(painting=piece) for piece in self._painting.pieces()]

    def centerlines(self) -> list[Floats]:
        """Return an (n, 2) array of points for each stroke of a pen. A dot is one point."""
        from glyphcast.shape.centerlines import centerlines

        return centerlines(self.polygons, self.em)

    # Placing

    def moved(self, x: float = 0, y: float = 0) -> "Shape":
        """Return the shape moved right by `x` and up by `y`."""
        shift = complex(SIGNED_LENGTH.checked("x", x), SIGNED_LENGTH.checked("y", y))
        return self._transformed(Similarity(shift=shift))

    def rotated(self, degrees: float) -> "Shape":
        """Return the shape turned anticlockwise about the origin."""
        quarters, rest = divmod(SIGNED_LENGTH.checked("degrees", degrees) % 360, 90)
        turn = 1j ** int(quarters) * cmath.rect(1, math.radians(rest))  # Right angles are exact.
        return self._transformed(Similarity(turn))

    def mirrored(self) -> "Shape":
        """Return the shape with left and right swapped, about the origin."""
        return self._transformed(Similarity(mirror=True))

    def scaled(self, factor: float) -> "Shape":
        """Return the shape scaled about the origin. Its curves stay smooth as it grows."""
        return self._enlarged(LENGTH.checked("factor", factor), "factor")

    def fitted(self, width: float | None = None, height: float | None = None) -> "Shape":
        """Return the shape scaled about the origin until it is that wide or high, or fits both."""
        if width is None and height is None:
            raise OptionError("fitted needs a width, a height or both.", option="width")
        box = [
            math.inf if length is None else LENGTH.checked(name, length)
            for name, length in (("width", width), ("height", height))
        ]
        if not self:
            return self
        near = self._enlarged(float(min(box / self._size)), "height" if width is None else "width")
        # Curves that were flattened again may reach a little farther than before.
        return near._transformed(Similarity(float(min(box / near._size))))

    def beside(
        self, other: "Shape", side: Literal["left", "right", "top", "bottom"], gap: float = 0
    ) -> "Shape":
        """Return the shape moved to one side of the other's box, and centred along that side."""
        mine, theirs = self.bounds, _operand(other, "beside").bounds
        where = _SIDE.checked("side", side)
        gap = SIGNED_LENGTH.checked("gap", gap)
        shift = theirs.mean(axis=0) - mine.mean(axis=0)
        axis = 0 if where in ("left", "right") else 1
        if where in ("right", "top"):
            shift[axis] = theirs[1, axis] + gap - mine[0, axis]
        else:
            shift[axis] = theirs[0, axis] - gap - mine[1, axis]
        return self._transformed(Similarity(shift=complex(*shift)))

    # Colours

    def painted(self, color: ColorLike | None) -> "Shape":
        """Return the shape in one colour, or unpainted for None."""
        paint = None if color is None else _COLOR.checked("color", color)
        return self._with(painting=Painting(self._painting.whole, paint))

    @property
    def colors(self) -> tuple[Color | None, ...]:
        """The distinct colours, in the order of painting. None is unpainted."""
        return tuple(patch.color for patch in self._painting.patches)

    def by_color(self) -> list["Shape"]:
        """Return a shape for each of `colors`. They do not overlap, and leave no gaps."""
        return [
            self._with(painting=Painting(area, color)) for color, area in self._painting.patches
        ]

    # Facts

    @property
    def area(self) -> float:
        """How much is filled, in square units."""
        return float(self._section.area())

    @property
    def bounds(self) -> Floats:
        """The lowest and the highest corner of its box, as (2, 2). An empty shape has zeros."""
        return self._painting.whole.bounds

    @property
    def bodies(self) -> int:
        """The number of separate pieces."""
        return int((self._painting.whole.rings.areas > 0).sum())

    @property
    def polygons(self) -> list[Floats]:
        """The rings of the silhouette, each (n, 2). They run anticlockwise, and holes clockwise."""
        return list(self._painting.whole.polygons)

    @property
    def em(self) -> float:
        """The size of the text that the shape came from, or else the shorter side of its box."""
        return self._content.em or float(self._size.min())

    @property
    def units(self) -> str | None:
        """The unit of its lengths, if the text that it came from was given one."""
        return self._content.units

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The silhouette as a GeoJSON MultiPolygon, which `shapely.geometry.shape` takes."""
        coordinates = [
            [[*ring.tolist(), ring[0].tolist()] for ring in piece.outer_first()]
            for piece in self._painting.whole.pieces()
        ]
        return {"type": "MultiPolygon", "coordinates": coordinates}

    def __bool__(self) -> bool:
        return bool(self._painting.whole)

    # Output

    def draw(self, pen: "Pen") -> None:
        """Draw the silhouette with a fontTools pen, as lines and cubic curves."""
        from glyphcast.shape.contours import contours_of, draw

        draw(contours_of(self._painting.whole, self._content.lineage), pen)

    def save(
        self,
        path: FilePath,
        units: str | None = None,
        force: bool = False,
        *,
        laser: bool | None = None,
        centerline: bool = False,
        kerf: float = 0,
    ) -> list[Path]:
        """Write an SVG or a DXF file at true size in millimetres, and return its path in a list.

        An SVG has coloured fills, or with `laser` lines to cut. `centerline` draws single lines
        along the strokes. `kerf` is the width that the beam removes, which the cuts allow for.
        """
        return self._drawing().save(
            path, units, force, laser=laser, centerline=centerline, kerf=kerf
        )

    def summary(self, suffix: str = "") -> str:
        """Return the facts that a command prints, such as "30 x 8 mm, 5 outlines"."""
        width, height = self._size * in_millimetres(self.units)
        count = len(self.polygons)
        return f"{width:.4g} x {height:.4g} mm, {count:,} outline{'' if count == 1 else 's'}"

    def __repr__(self) -> str:
        if not self:
            return "<Shape: empty>"
        width, height = self._size
        facts = [f"{width:.4g} x {height:.4g}"]
        facts.append("1 body" if self.bodies == 1 else f"{self.bodies:,} bodies")
        if any(self.colors):
            names = [color.hex if color else "unpainted" for color in self.colors]
            facts.append(" ".join(names) if len(names) < 5 else f"{len(names)} colours")
        return f"<Shape: {', '.join(facts)}>"

    def _repr_svg_(self) -> str | None:
        return self._drawing()._repr_svg_()

    def _repr_png_(self) -> bytes | None:
        return self._drawing()._repr_png_()

    def __reduce__(self) -> tuple[Any, ...]:
        return Shape._of, (self._source,)

    # The insides

    @cached_property
    def _content(self) -> Content:
        return self._source if isinstance(self._source, Content) else self._source.content()

    @property
    def _painting(self) -> Painting:
        return self._content.painting

    @property
    def _section(self) -> CrossSection:
        return self._content.painting.whole.section

    @property
    def _size(self) -> Floats:
        size: Floats = self.bounds[1] - self.bounds[0]
        return size

    @property
    def _tolerance(self) -> float:
        """How far an edge may lie from its curve, in the shape's unit."""
        return roundness.TOLERANCE / in_millimetres(self.units)

    def _with(self, **changes: Any) -> "Shape":
        return Shape._of(self._content._replace(**changes))

    def _reshaped(self, area: CrossSection, curves: Lineage) -> "Shape":
        return self._with(painting=self._painting.over(area), lineage=curves)

    def _round_ends(self, radius: float) -> Lineage:
        """Return the lineage of arcs of this radius that an operation has added."""
        count = roundness.sides(radius, self._tolerance)
        return lineage.of_unknown_curves(roundness.sag(radius, count))

    def _transformed(self, transform: Similarity) -> "Shape":
        return self._with(
            painting=self._painting.transformed(transform.matrix()),
            lineage=lineage.transformed(self._content.lineage, transform),
            em=self._content.em * abs(transform.factor),
        )

    def _enlarged(self, factor: float, option: str) -> "Shape":
        """Return the shape scaled, with any curves that have become coarse flattened again."""
        reach = float(np.abs(self.bounds).max()) * factor
        if self and not LENGTH.low / 2 <= reach <= LENGTH.high:
            raise OptionError(
                f"that {option} would make the shape reach {reach:.3g} from the origin. "
                f"Keep it from {LENGTH.low:g} to {LENGTH.high:g}.",
                option=option,
            )
        shape = self._transformed(Similarity(factor))
        stretches = (abs(ancestor.transform.factor) for ancestor in shape._content.lineage)
        if not shape or max(stretches, default=1) <= _MOST_STRETCH:
            return shape
        from glyphcast.shape.contours import smoothed

        painting, curves = smoothed(shape._painting, shape._content.lineage, shape._tolerance)
        return shape._with(painting=painting, lineage=curves)

    def _drawing(self) -> "Drawing":
        from glyphcast.shape.drawing import Drawing

        return Drawing({"": self})


def deferred(recipe: Recipe) -> Shape:
    """Return a shape that costs nothing until it is used."""
    return Shape._of(recipe)


def _operand(value: object, operation: str) -> Shape:
    if isinstance(value, Shape):
        return value
    remedy = "outline(text)" if isinstance(value, str) else "Shape(points)"
    raise ShapeError(f"{operation} takes shapes, not {repr(value)[:60]}. Make one with {remedy}.")


def _combined(painting: Painting, operands: Iterable[Shape]) -> Shape:
    """Return the result of a boolean, with the curves, the em and the unit of its operands."""
    contents = [shape._content for shape in operands]
    units = list(dict.fromkeys(content.units for content in contents if content.units))
    if len(units) > 1:
        raise ShapeError(
            f"one shape is in {units[0]} and another in {units[1]}. Give both the same units.",
            option="units",
        )
    curves = lineage.merged(*(content.lineage for content in contents))
    em = next((content.em for content in contents if content.em), 0.0)
    return Shape._of(Content(painting, curves, em, units[0] if units else None))
