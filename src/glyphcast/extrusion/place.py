"""Glyphs and rules as flattened polygons, dressed in their style and cached with their font."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    as_pairs,
    as_points,
    distinct,
    rows_as_bytes,
)
from glyphcast.core.color import UNPAINTED, Color
from glyphcast.core.errors import FontError, OptionError
from glyphcast.extrusion.tolerance import Tolerance
from glyphcast.extrusion.weight import most_thinning, stroked
from glyphcast.font.color_glyphs import is_colored, painted
from glyphcast.font.curves import read_curves
from glyphcast.font.font import Font
from glyphcast.font.ink import letter_of
from glyphcast.font.single_line import pen_paths
from glyphcast.geometry.boxes import boxes_of_rows, turned_boxes
from glyphcast.geometry.curves import Curves, flatten, quality_within
from glyphcast.geometry.region import grown, section, union
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.text.layout import Layout
from glyphcast.text.style import Style

MAX_OFFSET = 10  # ems

_CURVE_ROW_BYTES = 64  # a verb, three points and an owner
_CURVE_SOURCE_BYTES = 250


class Offsets(NamedTuple):
    """What is done to an outline after it is fused, in this order. Lengths are grid units."""

    outward: float = 0.0
    stroke: float = 0.0  # the width of a line along it, which is all that is kept
    closing: float = 0.0  # gaps narrower than twice this are filled


_NO_OFFSETS = Offsets()


class Silhouette:
    """Polygons to fill by the non-zero rule, in grid units. As a key, it equals only itself."""

    __slots__ = (
        "core",
        "curve_source",
        "facts",
        "glyph_id",
        "layers",
        "nbytes",
        "offsets",
        "points",
        "sizes",
        "tangents",
    )

    def __init__(self, points: bytes, sizes: bytes, facts: bytes) -> None:
        self.points = points  # complex128
        self.sizes = sizes  # intp, points in each ring
        self.facts = facts  # float64: left, bottom, right, top, and the number of points
        self.nbytes = len(points) + len(sizes)
        # A thinned or hollow letter is its `core` as drawn, which is offset only once it is fused
        # with its neighbours, so that their joins hold. The shape itself then only encloses that.
        self.core: Silhouette | None = None
        self.offsets = _NO_OFFSETS
        self.layers: tuple[tuple[Color, Silhouette], ...] = ()  # a colour glyph's, which make it up
        self.glyph_id: int | None = None  # if it is that glyph as its font draws it, but posed
        self.curve_source: Callable[[], Points] | None = None  # works out `curves` on demand
        # complex128: the true curve's direction at each point, or 0 at a corner. It may be empty.
        self.tangents = b""

    @property
    def curves(self) -> Points | None:
        """The (k, 4) cubic Béziers that the polygons were flattened from, in the same grid units.

        Straight segments are among them, with their controls at their thirds. This is None if
        the outline was offset or bent, or was never made of a font's curves.
        """
        return self.curve_source() if self.curve_source else None

    @classmethod
    def of(cls, area: CrossSection) -> "Silhouette":
        """Return the shape of an area that is in grid units."""
        return split(Rings.of([area.to_polygons()]))[0]

    @property
    def box(self) -> Floats:
        """Left, bottom, right and top."""
        return np.frombuffer(self.facts)[:4]

    def area(self) -> CrossSection:
        """Return what it fills, for booleans and offsets."""
        return section(joined([self]).polygons(0))

    def with_offsets(self, offsets: Offsets) -> "Silhouette":
        """Return a shape with this one as its core, which encloses all that it may become."""
        area = self.area()
        for distance in (offsets.outward, offsets.stroke / 2, offsets.closing):
            if distance > 0:
                area = grown(area, distance)
        outer = Silhouette.of(area)
        outer.core, outer.offsets, outer.layers = self, offsets, self.layers
        outer.nbytes += self.nbytes
        return outer

    def family(self) -> list["Silhouette"]:
        """Return this shape, then its core if it has one, and then its coloured layers."""
        core = [self.core] if self.core else []
        return [self, *core, *(layer for _, layer in self.layers)]

    def remade(self, family: Iterator["Silhouette"]) -> "Silhouette":
        """Put a shape like this one together from changed copies of its `family`, in order."""
        shape = next(family)
        if self.core:  # offsets are true lengths, however the core was changed
            shape = next(family).with_offsets(self.offsets)
        shape.layers = tuple((color, next(family)) for color, _ in self.layers)
        return shape


class Placed(NamedTuple):
    """Copies of shapes that draw something, in grid units. A text's rules follow its glyphs."""

    shapes: list[Silhouette]
    own_boxes: Floats  # (4, shapes)
    weights: Floats  # (shapes,), points in each
    which: Ints  # (n,), into `shapes`
    origins: Points  # (n,)
    boxes: Floats  # (4, n)
    glyphs: Ints  # (n,), into the layout's; for a rule, the first that it runs along
    clusters: Ints  # (n,)
    styles: Ints  # (n,)
    turns: Points | None  # (n,), of unit length, about each origin; None if none is turned

    @classmethod
    def of(
        cls,
        shapes: list[Silhouette],
        which: Ints,
        origins: Points,
        glyphs: Ints,
        clusters: Ints,
        styles: Ints,
        turns: Points | None = None,
    ) -> "Placed":
        """Return the copies with their boxes worked out, leaving out those of empty shapes."""
        facts = np.frombuffer(b"".join([shape.facts for shape in shapes])).reshape(-1, 5).T
        boxes = facts[:4].take(which, 1)
        if turns is None:
            boxes[::2] += origins.real
            boxes[1::2] += origins.imag
        else:
            boxes = turned_boxes(boxes, turns, origins)
        every = cls(
            shapes, facts[:4], facts[4], which, origins, boxes, glyphs, clusters, styles, turns
        )
        return every.take(facts[4][which].nonzero()[0])

    def take(self, index: Ints | Bools | slice) -> "Placed":
        """Return some of the copies. The list of shapes stays whole."""
        return Placed(
            self.shapes,
            self.own_boxes,
            self.weights,
            self.which[index],
            self.origins[index],
            self.boxes[:, index],
            self.glyphs[index],
            self.clusters[index],
            self.styles[index],
            None if self.turns is None else self.turns[index],
        )


class _Dress(NamedTuple):
    """All that makes a shape of a glyph. Lengths are in grid units."""

    quality: int
    sag: float | None  # how far any facet may lie from its curve, if `quality` does not decide
    is_sparing: bool  # Are the facets as few as `sag` allows?
    scale: complex  # with a quarter turn, if sideways
    shear: float
    offset: float
    stroke: float
    foreground: Color | None  # only for a colour font
    single_line: bool  # Is the font one of a pen's paths?


def place(
    layout: Layout, quality: int, color: Color | None, tolerance: Tolerance | None = None
) -> Placed:
    """Return the layout's glyphs and rules as copies of shapes.

    `color` is the text's own, which some layers of a colour font take.
    """
    dresses = [_dress(style, layout.size, quality, color, tolerance) for style in layout.styles]
    shapes, which = _glyph_shapes(layout, dresses)
    to_grid = GRID / layout.size
    origins = as_points(layout.positions) * to_grid
    glyphs = np.arange(len(which))
    clusters, styles = layout.clusters, layout.style_ids

    has_rules = any(style.options.underline or style.options.strike for style in layout.styles)
    if has_rules:
        boxes, first_glyphs = layout.rules
        spans = np.round(as_points(boxes[:, 1] - boxes[:, 0]) * to_grid, 3).tolist()
        keys = [(span, dresses[nth]) for span, nth in zip(spans, styles[first_glyphs].tolist())]
        which = np.concatenate((which, len(shapes) + np.arange(len(keys))))
        shapes += layout.font.cache.fetch("rule", keys, lambda new: [_rule(*key) for key in new])
        origins = np.concatenate((origins, as_points(boxes[:, 0]) * to_grid))
        glyphs = np.append(glyphs, first_glyphs)
        clusters, styles = clusters[glyphs], styles[glyphs]

    if has_rules or len(layout.styles) > 1:  # The same shape may then be listed twice.
        numbers: dict[Silhouette, int] = {}
        renumbered = [numbers.setdefault(shape, len(numbers)) for shape in shapes]
        shapes, which = list(numbers), np.array(renumbered, np.intp)[which]
    return Placed.of(shapes, which, origins, glyphs, clusters, styles)


def with_backgrounds(placed: Placed, layout: Layout) -> tuple[Placed, list[Color]]:
    """Return the copies after a rectangle for each span's background, and the colours of those.

    The rectangles come first, so that letters lie over them. Each colour is a style of its own,
    numbered on from the layout's.
    """
    if not any(style.background for style in layout.styles):
        return placed, []
    boxes, glyphs = layout.backgrounds
    to_grid = GRID / layout.size
    spans = np.round(as_points(boxes[:, 1] - boxes[:, 0]) * to_grid, 3)
    examples, which = distinct(spans)
    rectangles = layout.font.cache.fetch(
        "background",
        spans[examples].tolist(),
        lambda new: [Silhouette.of(CrossSection.square((span.real, span.imag))) for span in new],
    )
    own_colors = [Color(*color) for color in layout.highlights[1].tolist()]
    colors = list(dict.fromkeys(own_colors))
    styles = np.array(list(map(colors.index, own_colors)), np.intp) + len(layout.styles)
    both = Placed.of(
        placed.shapes + rectangles,
        np.append(which + len(placed.shapes), placed.which),
        np.append(as_points(boxes[:, 0]) * to_grid, placed.origins),
        np.append(glyphs, placed.glyphs),
        np.append(layout.clusters[glyphs], placed.clusters),
        np.append(styles, placed.styles),
    )
    return both, colors


def _glyph_shapes(layout: Layout, dresses: list[_Dress]) -> tuple[list[Silhouette], Ints]:
    """Return a shape for each distinct glyph of each style, and the number of each glyph's."""
    if len(dresses) == 1:
        examples, which = distinct(layout.glyph_ids)
        cuts = [0, len(examples)]
    else:
        examples, which = distinct(layout.style_ids << 32 | layout.glyph_ids)
        cuts = layout.style_ids[examples].searchsorted(np.arange(len(dresses) + 1)).tolist()
    glyph_ids = layout.glyph_ids[examples].tolist()
    shapes: list[Silhouette] = []
    for style, dress, start, end in zip(layout.styles, dresses, cuts, cuts[1:]):
        make = partial(_glyphs, style, dress, layout.size)
        shapes += style.font.cache.fetch(dress, glyph_ids[start:end], make)
    return shapes, which


def joined(shapes: list[Silhouette]) -> Rings:
    """Return the shapes' polygons as one batch. `split` undoes this."""
    sizes = [shape.sizes for shape in shapes]
    return Rings(
        np.frombuffer(b"".join([shape.points for shape in shapes]), np.complex128),
        np.frombuffer(b"".join(sizes), np.intp),
        np.arange(len(shapes)).repeat([len(raw) // np.intp().itemsize for raw in sizes]),
        len(shapes),
    )


def _dress(
    style: Style, size: float, quality: int, color: Color | None, tolerance: Tolerance | None
) -> _Dress:
    offset, stroke = style.options.outline_offset / size, style.options.stroke / size
    if max(abs(offset), stroke) > MAX_OFFSET:
        name = "stroke" if stroke > abs(offset) else "outline_offset"
        raise OptionError(
            f"{name} is out of proportion to a size of {size:g}. "
            f"Give at most {MAX_OFFSET * size:g}.",
            option=name,
        )
    scale, shear = style.pose
    tolerance = tolerance and tolerance.needed_at(abs(scale))
    dress = _Dress(
        quality,
        None,
        False,
        scale,
        shear,
        round((offset + style.boldness * style.scale) * GRID, 3),
        round(stroke * GRID, 3),
        (style.color or color or UNPAINTED) if style.font.has_color else None,
        style.font.line_form is not None,
    )
    return _held_to(tolerance, dress) if tolerance else dress


def _held_to(tolerance: Tolerance, dress: _Dress) -> _Dress:
    """Return the dress with facets that meet the tolerance."""
    sag = tolerance.sag
    reach = abs(dress.offset) + dress.stroke / 2
    quality = dress.quality
    if reach:  # An offset rounds each bend by the facets' own angles, which takes half of the sag.
        sag /= 2
        quality = max(quality, math.ceil(math.pi * math.sqrt(reach / (2 * sag))))
    if dress.foreground or dress.single_line:  # These are flattened by their quality alone.
        quality = max(quality, quality_within(sag / _magnification(dress)))
    return dress._replace(quality=quality, sag=sag, is_sparing=tolerance.is_given and not reach)


def _magnification(dress: _Dress) -> float:
    """Return the most by which the pose lengthens any distance."""
    return abs(dress.scale) * (1 + abs(dress.shear))


def _glyphs(style: Style, dress: _Dress, size: float, glyph_ids: list[int]) -> list[Silhouette]:
    """Return the shape of each glyph. The layout's `size` is only for the words of a refusal."""
    font = style.font
    if dress.single_line:
        return _penned(font, dress, size, glyph_ids)

    def posed(rings: Rings) -> list[Silhouette]:
        points = _posed(rings.points, dress)
        return [_offset(shape, dress) for shape in split(rings.with_points(points))]

    curves = read_curves(font.shaper, glyph_ids)
    rings = flatten(curves, dress.quality, dress.sag and dress.sag / _magnification(dress))
    _check_areas(rings, font, glyph_ids)
    shapes = _sparing(curves, dress) if dress.is_sparing else posed(rings)
    if not (dress.offset or dress.stroke):
        _attach_curves(shapes, curves, dress)
    if dress.offset < 0:
        _check_thinning([shape.core or shape for shape in shapes], style, dress, size)
    for nth, glyph_id in enumerate(glyph_ids):
        if glyph_id == 0 and not font.has_ink(0):
            shapes[nth] = posed(Rings.of([_missing_box(font)]))[0]
            continue
        if not font.has_outlines:  # its picture's box stands for it
            (left, bottom), (right, top) = font.glyph(glyph_id).bounds * GRID * abs(dress.scale)
            box = CrossSection.square((right - left, top - bottom)).translate((left, bottom))
            shapes[nth] = Silhouette.of(box)
        if not (font.has_outlines and (dress.offset or dress.stroke)):
            shapes[nth].glyph_id = glyph_id
        if dress.foreground and is_colored(font, glyph_id):
            picture = painted(font, glyph_id, dress.quality, dress.foreground)
            areas = [union(list(picture.values())), *picture.values()]
            shapes[nth], *layers = posed(Rings.of([area.to_polygons() for area in areas]))
            shapes[nth].layers = tuple(zip(picture, layers))
            shapes[nth].nbytes += sum(layer.nbytes for layer in layers)
    return shapes


def _sparing(curves: Curves, dress: _Dress) -> list[Silhouette]:
    """Return each glyph, posed, with the fewest facets that its dress allows."""
    from glyphcast.geometry.facets import fewest_facets

    assert dress.sag
    rings, tangents = fewest_facets(replace(curves, points=_posed(curves.points, dress)), dress.sag)
    shapes = split(rings)
    for shape, own in zip(shapes, np.split(tangents, rings.shape_starts[1:-1])):
        shape.tangents = own.tobytes()
        shape.nbytes += own.nbytes
    return shapes


def _attach_curves(shapes: list[Silhouette], curves: Curves, dress: _Dress) -> None:
    """Let each shape find its curves in the batch that they were read in."""
    row_counts = np.bincount(curves.owners, minlength=curves.count).tolist()
    for nth, (shape, rows) in enumerate(zip(shapes, row_counts)):
        shape.curve_source = partial(_posed_cubics, curves, nth, dress)
        shape.nbytes += rows * _CURVE_ROW_BYTES + _CURVE_SOURCE_BYTES


def _posed_cubics(curves: Curves, nth: int, dress: _Dress) -> Points:
    return _posed(curves.cubics(nth) * GRID, dress)


def _posed(points: Points, dress: _Dress) -> Points:
    """Return the points slanted, scaled and turned as the style asks."""
    posed: Points = (points + dress.shear * points.imag) * dress.scale
    return posed


def _penned(font: Font, dress: _Dress, size: float, glyph_ids: list[int]) -> list[Silhouette]:
    """Return the glyphs of a single-line font as lines of the stroke's width."""
    assert font.line_form
    if not dress.stroke:
        raise OptionError(
            f"{font.name} is a single-line font: its letters are lines with no width. "
            f"Give them one with stroke, such as {0.06 * size * abs(dress.scale):.2g}.",
            option="stroke",
        )
    width = dress.stroke + 2 * dress.offset
    if width <= 0:
        message = "outline_offset thins the lines away. Leave it out, and lower stroke."
        raise OptionError(message, option="outline_offset")
    glyphs = pen_paths(
        font.data, font.shaper, font.variations, font.line_form, glyph_ids, dress.quality
    )
    shapes = []
    for glyph_id, paths in zip(glyph_ids, glyphs):
        if glyph_id == 0 and not paths:
            paths = [_missing_box(font)[0][[0, 1, 2, 3, 0]]]
        posed = [as_pairs(_posed(as_points(path), dress)) for path in paths]
        shapes.append(Silhouette.of(stroked(posed, width, dress.quality)))
    return shapes


def _missing_box(font: Font) -> list[Floats]:
    """Return the outer and inner ring of a box, for a font that draws no box of its own."""
    width = font.glyph(0).advance or 0.5
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    half = np.array((0.4 * width, font.metrics.cap_height / 2))
    middle = np.array((width / 2, half[1]))
    wall = half.min() / 4
    return [(middle + corners * half) * GRID, (middle + corners[::-1] * (half - wall)) * GRID]


def _check_areas(rings: Rings, font: Font, glyph_ids: list[int]) -> None:
    """Refuse a letter of nothing but slanting lines, whose box let the layout take it for ink."""
    if not (font.has_outlines and len(rings.sizes)) or np.abs(rings.areas).min() > GRID:
        return
    for nth in np.unique(rings.owners).tolist():
        if section(rings.polygons(nth)).area() > GRID or is_colored(font, glyph_ids[nth]):
            continue
        if letter := letter_of(font.shaper, glyph_ids[nth]):
            raise FontError(
                f"{letter!r} in {font.name} is only lines, which enclose nothing to draw. "
                "Use another font for it.",
                option="font",
            )


def _check_thinning(letters: list[Silhouette], style: Style, dress: _Dress, size: float) -> None:
    """Refuse a negative offset that would take a stroke or a dot from one of the letters."""
    most = most_thinning([letter.area() for letter in letters], -dress.offset)
    if most == -dress.offset:
        return
    length = (0.95 * most / GRID + style.boldness * style.scale) * size
    step = 10 ** (math.floor(math.log10(length)) - 1) if length else 1
    raise OptionError(
        f"an outline_offset of {style.options.outline_offset:g} would erase strokes of "
        f"{style.font.name} at a size of {size:g}. Give {-math.floor(length / step) * step:.2g} "
        "or nearer to 0, or a heavier font.",
        option="outline_offset",
    )


def _rule(span: complex, dress: _Dress) -> Silhouette:
    """Return an underline or a strike-through, from its lowest corner to the one at `span`."""
    thickness = min(span.real, span.imag)
    if dress.single_line:
        middle = np.array([(0, 0), (span.real - thickness, span.imag - thickness)]) + thickness / 2
        return Silhouette.of(stroked([middle], dress.stroke + 2 * dress.offset, dress.quality))
    # A rule is often thinner than the letters, and keeps a quarter of itself however thin they get.
    dress = dress._replace(offset=max(dress.offset, -0.375 * thickness))
    return _offset(Silhouette.of(CrossSection.square((span.real, span.imag))), dress)


def _offset(shape: Silhouette, dress: _Dress) -> Silhouette:
    """Return the shape made bolder now, or marked to be thinned or hollowed once it is fused."""
    if not (dress.offset or dress.stroke):
        return shape
    if dress.stroke or dress.offset < 0:
        return shape.with_offsets(Offsets(dress.offset, dress.stroke))
    return Silhouette.of(grown(shape.area(), dress.offset))


def split(rings: Rings) -> list[Silhouette]:
    """Return each shape of a batch as a Silhouette."""
    starts = rings.shape_starts
    sizes = starts[1:] - starts[:-1]
    facts = np.zeros((rings.count, 5))
    is_drawn = sizes > 0
    facts[is_drawn, :4] = boxes_of_rows(rings.points, starts[:-1][is_drawn]).T
    facts[:, 4] = sizes
    numbers = np.arange(rings.count + 1)
    points = rows_as_bytes(rings.points, starts)
    ring_sizes = rows_as_bytes(rings.sizes, rings.owners.searchsorted(numbers))
    return list(map(Silhouette, points, ring_sizes, rows_as_bytes(facts, numbers)))
