"""Artwork taken apart for joining: lines of letters, each made of parts that can be moved."""

import unicodedata
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.specimen import Specimen
from glyphcast.font.font import Font
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

# Lengths are in ems.
_LARGEST_MARK = 0.3  # the height of a dot or an accent
_FARTHEST_MARK = 0.25  # from its letter, where there is no text to say whose it is
_WORD_SPACE = 0.22  # likewise, a wider gap is a space
_SMALLEST_PART = 1e-6  # in square ems; anything less is a speck left by rounding


@dataclass(eq=False)
class Part:
    """One connected piece of ink. The polygon is moved often, and the coloured shape only once."""

    shape: Shape
    polygon: BaseGeometry
    shift: complex = 0j  # from the shape to the polygon
    host: "Part | None" = None  # what a dot or an accent sits on

    @classmethod
    def of(cls, piece: Shape) -> "Part":
        polygon = piece._painting.whole.as_shapely()
        return cls(piece, polygon if polygon.is_valid else polygon.buffer(0))

    def move(self, by: complex) -> None:
        if by:
            self.shift += by
            self.polygon = shapely.transform(self.polygon, lambda xy: xy + (by.real, by.imag))

    def enlarge(self, factor: float, about: complex) -> None:
        self.shape = self.shape.scaled(factor)
        self.shift *= factor
        self.polygon = shapely.transform(self.polygon, lambda xy: xy * factor)
        self.move(about * (1 - factor))

    def placed(self) -> Shape:
        return self.shape.moved(self.shift.real, self.shift.imag)


@dataclass(eq=False)
class Letter:
    """The ink of one cluster of characters."""

    bodies: list[Part]
    marks: list[Part] = field(default_factory=list)
    character: str = " "  # its first, or a space if that is unknown
    follows_space: bool = False
    is_script: bool = False  # whether its font joins its own letters

    @property
    def parts(self) -> list[Part]:
        return self.bodies + self.marks

    @property
    def is_square(self) -> bool:
        """Whether it is an ideograph, a kana or Hangul, whose loose strokes are no accents."""
        return unicodedata.east_asian_width(self.character) in "WF"

    @property
    def is_punctuation(self) -> bool:
        return unicodedata.category(self.character).startswith("P")

    @property
    def is_hangul(self) -> bool:
        return unicodedata.name(self.character, "").startswith("HANGUL")

    @property
    def is_alef(self) -> bool:
        """Whether it is the Arabic letter that a join at its foot, on its left, makes a lam."""
        return unicodedata.name(self.character, "").startswith("ARABIC LETTER ALEF")

    @property
    def is_arabic(self) -> bool:
        return unicodedata.bidirectional(self.character) == "AL"

    def height_over(self, baseline: float) -> float:
        """Return how far it floats above a baseline, as a hyphen or an apostrophe does."""
        return float(min(body.polygon.bounds[1] for body in self.bodies)) - baseline

    def move(self, by: complex) -> None:
        for part in self.parts:
            part.move(by)


@dataclass(eq=False)
class Line:
    """Letters from left to right, or down a column, and the underline that may hold them."""

    letters: list[Letter]
    baseline: float
    underline: Part | None = None

    @property
    def bodies(self) -> list[Part]:
        own = [body for letter in self.letters for body in letter.bodies]
        return [*own, self.underline] if self.underline else own

    @property
    def marks(self) -> list[Part]:
        return [mark for letter in self.letters for mark in letter.marks]

    def move(self, by: complex) -> None:
        self.baseline += by.imag
        for part in self.bodies + self.marks:
            part.move(by)


def polygons_of(parts: list[Part]) -> np.typing.NDArray[np.object_]:
    """Return the parts' polygons as an array, for shapely."""
    return np.array([part.polygon for part in parts], object)


def box_of(parts: list[Part]) -> Floats:
    """Return the left, bottom, right and top of some parts together."""
    boxes = shapely.bounds(polygons_of(parts))
    return np.concatenate((boxes[:, :2].min(0), boxes[:, 2:].max(0)))


def lines_of_layout(layout: Layout, specimen: Specimen) -> list[Line]:
    """Return each line of a layout, even a blank one. A rule counts as a letter after the rest."""
    placed = specimen.plan.subject.placed
    lines = [Line([], baseline) for baseline in layout.baselines.tolist()]
    glyph_lines = layout.glyph_lines[placed.glyphs].tolist()
    characters = [layout.text[at] for at in layout.clusters.tolist()]
    spaces_before = np.cumsum([character.isspace() for character in characters])
    clusters = placed.clusters.tolist()
    starts = sorted(set(layout.clusters.tolist()))
    cluster_ends = dict(zip(starts, [*starts[1:], len(layout.text)]))
    are_scripts = [_is_script(style.font) for style in layout.styles]

    originals = list(map(_parts_of, specimen.letters))
    spaces_seen = 0
    for number, shift, first in specimen.occurrences:
        parts = [Part(part.shape, part.polygon) for part in originals[number]]
        if not parts:
            continue
        glyph = placed.glyphs[first]
        letter = Letter(parts, [], characters[glyph], spaces_before[glyph] > spaces_seen)
        letter.is_script = are_scripts[placed.styles[first]]
        spaces_seen = spaces_before[glyph]
        letter.move(shift)
        # The dot of a "!" or a "?" stays on the baseline.
        if not (letter.is_square or letter.is_punctuation):
            _find_marks(letter, layout.size)
        start = clusters[first]
        typed = layout.text[start : cluster_ends[start]]
        lines[glyph_lines[first]].letters += _untied(letter, typed)
    return lines


def line_of_shape(shape: Shape) -> tuple[Line, bool]:
    """Return a shape's pieces as letters, and whether they are one straight line of text."""
    parts = _parts_of(shape)
    if not shape._content.em:  # It is a drawing, in which nothing is a dot.
        return Line([Letter([part]) for part in parts], float(shape.bounds[0, 1])), False

    em = shape.em
    polygons = polygons_of(parts)
    boxes = shapely.bounds(polygons)
    is_small = (boxes[:, 2:] - boxes[:, :2] < (1.5 * _LARGEST_MARK * em, _LARGEST_MARK * em)).all(1)
    letters = {nth: Letter([parts[nth]]) for nth in np.flatnonzero(~is_small).tolist()}
    large = np.flatnonzero(~is_small)
    tree = shapely.STRtree(polygons[large])
    for nth in np.flatnonzero(is_small).tolist():
        # A dot may be nearer to a tall neighbour, so its letter is what lies under or over it.
        left, bottom, right, top = boxes[nth]
        reach = _FARTHEST_MARK * em
        column = shapely.box(left - reach / 4, bottom - reach, right, top + reach)
        owners = large[tree.query(column, "intersects")]
        if len(owners):
            shares = shapely.area(shapely.intersection(polygons[owners], column))
            letters[int(owners[shares.argmax()])].marks.append(parts[nth])
        else:
            letters[nth] = Letter([parts[nth]])

    order = sorted(letters)
    for before, after in zip(order, order[1:]):
        gap = polygons[before].distance(polygons[after])
        letters[after].follows_space = gap > _WORD_SPACE * em
    tall = boxes if is_small.all() else boxes[~is_small]
    is_straight = bool(tall[:, 1].max() < tall[:, 3].min() - 0.3 * em)
    baseline = float(np.quantile(tall[:, 1], 0.75))
    return Line([letters[nth] for nth in order], baseline), is_straight


def _untied(letter: Letter, typed: str) -> list[Letter]:
    """Return the letters of a ligature, such as "ll", if it draws them apart, or else itself."""
    characters = typed.rstrip()
    if not (characters.isascii() and len(characters) == len(letter.bodies) > 1):
        return [letter]
    letters = [
        Letter([body], [], character, is_script=letter.is_script)
        for body, character in zip(letter.bodies, characters)
    ]
    letters[0].follows_space = letter.follows_space
    middles = np.array([body.polygon.centroid.x for body in letter.bodies])
    for mark in letter.marks:
        letters[int(np.abs(middles - mark.polygon.centroid.x).argmin())].marks.append(mark)
    return letters


def _is_script(font: Font) -> bool:
    """Return whether a font's small letters end in strokes that reach the next letter."""
    if font.unmapped(set("anu")):
        return False
    return all(glyph.bounds[1, 0] > glyph.advance for glyph in map(font.glyph, "anu"))


def _parts_of(shape: Shape) -> list[Part]:
    pieces = [shape] if shape.bodies == 1 else shape.split()
    parts = [Part.of(piece) for piece in pieces]
    return [part for part in parts if part.polygon.area > _SMALLEST_PART * shape.em**2]


def _find_marks(letter: Letter, em: float) -> None:
    """Make marks of the small parts of a letter, other than its largest."""
    largest = max(letter.bodies, key=lambda part: part.polygon.area)
    for part in list(letter.bodies):
        _, bottom, _, top = part.polygon.bounds
        if part is not largest and top - bottom < _LARGEST_MARK * em:
            letter.bodies.remove(part)
            letter.marks.append(part)
