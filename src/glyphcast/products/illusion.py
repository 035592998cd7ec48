"""One solid that reads as one word from the left, and as another from the right.

Each letter of one word is extruded through a letter of the other, at a right angle, and what lies
in both is kept. Where one word is shorter, each of its letters serves several of the other's.

    other  O |       [#][#]
           J | [#][#]           seen from above
             +-------------
                A  N  N  A   text
"""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import glyphcast as gc
from glyphcast import kinds

_STROKE = 1.2  # A font with thinner strokes than this is made bolder.
_LEVEL = 0.01  # Letters whose tops differ by less than this are as tall as each other.


@dataclass(frozen=True, eq=False, repr=False)
class IllusionOptions(gc.Options):
    other: gc.Artwork | None = gc.option(kinds.ArtworkKind(), "The word seen from the right.")
    capitals: bool = gc.option(kinds.Switch(), "Turn both words into capitals.", True)
    strut: float | None = gc.option(
        kinds.LENGTH,
        "The width of what holds an accent or a dot.",
        unset="6% of the letters' height, and at least 0.8",
    )
    thickness: float = gc.option(kinds.Number(1, 100), "Of the base.", 3.0)
    margin: float = gc.option(kinds.Number(0.5, 100), "The base's width round the letters.", 2.0)
    color: gc.Color = gc.option(kinds.ColorKind(), "Of the letters.", gc.Color(0.9, 0.55, 0.1))
    base_color: gc.Color = gc.option(kinds.ColorKind(), "Of the base.", gc.Color(0.1, 0.2, 0.36))


class Illusion(gc.Piece):
    """What `illusion` returns. `words` has the outline that is seen from each side.

    >>> from_the_left, from_the_right = gc.illusion("Anna", other="Tom").words
    """

    SUFFIXES = gc.Piece.MESH_SUFFIXES
    VIEW = (-45, 6)

    def __init__(
        self,
        artworks: list[gc.Layout | gc.Shape],
        options: IllusionOptions,
        printer: gc.PrintOptions,
        stroke: float,
        solid: gc.SolidOptions,
    ) -> None:
        self.nozzle, self.slicer, self._options = printer.nozzle, printer.slicer, options
        self.layouts = [artwork for artwork in artworks if isinstance(artwork, gc.Layout)]
        self._height = height = _height_of(artworks[0])
        strut = options.strut or max(0.06 * height, 0.8)
        self._rows = [
            gc.standing_letters(artwork, height, strut, stroke, **solid.facets)
            for artwork in artworks
        ]

    @cached_property
    def words(self) -> list[gc.Shape]:
        """The outline that is seen from the left, and that from the right."""
        return [gc.Shape.union(row) for row in self._rows]

    def build(self) -> gc.Mesh:
        options = self._options
        pairs = _pairs(*self._rows)
        colors = options.color, options.base_color
        return gc.crossed(pairs, options.thickness, options.margin, *colors)

    def letters(self) -> gc.Shape:
        text, other = self.words
        return text + other.beside(text, "bottom", gap=self._height)

    def places_of(self, kind: str) -> np.ndarray:
        """Return no places, since each letter is spread over the solids that it is crossed into."""
        return np.empty((0, 3))

    def enlarged(self, growth: float) -> dict[str, Any]:
        if self.recipe and "size" in self.recipe.keywords:
            return {"size": self.rounded_up(self.layouts[0].size * growth)}
        return {"cap_height": self.rounded_up(self._height * growth)}


def _pairs(row: list[gc.Shape], other_row: list[gc.Shape]) -> list[tuple[gc.Shape, gc.Shape]]:
    """Return the letters to cross, one from each row. Each has a partner at least as tall."""
    if len(row) == len(other_row):
        places = other_places = np.linspace(0, 1, len(row))
    else:
        places, other_places = _places(row), _places(other_row)
    distances = np.abs(places[:, None] - other_places)
    tops, other_tops = ([letter.bounds[1, 1] for letter in each] for each in (row, other_row))
    taller_by = np.subtract.outer(tops, other_tops)
    partners = np.where(taller_by < _LEVEL, distances, np.inf).argmin(1)
    other_partners = np.where(taller_by > -_LEVEL, distances, np.inf).argmin(0)
    chosen = {*enumerate(partners), *((a, b) for b, a in enumerate(other_partners))}
    return [(row[a], other_row[b]) for a, b in sorted(chosen)]


def _places(row: list[gc.Shape]) -> np.ndarray:
    """Return how far along its word the middle of each letter is, from 0 to 1."""
    left, right = row[0].bounds[0, 0], row[-1].bounds[1, 0]
    return np.array([(letter.bounds[:, 0].mean() - left) / (right - left) for letter in row])


def _height_of(artwork: gc.Layout | gc.Shape) -> float:
    if isinstance(artwork, gc.Shape):
        if not artwork:
            raise gc.ShapeError("the shape is empty. Give one that draws something.")
        return float(np.ptp(artwork.bounds[:, 1]))
    return artwork.font.metrics.cap_height * artwork.size


def _in_capitals(word: str, language: str | None) -> str:
    """Return the word in capitals. Turkish keeps the dot of its i, and Greek drops its accents."""
    if (language or "").lower().partition("-")[0] in ("tr", "az") or set(word) & set("İığĞ"):
        word = word.replace("i", "İ")
    return unicodedata.normalize("NFC", word).upper().translate(str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ"))


@gc.product(
    omit=(
        *("anchor", "align", "line_spacing", "tab_size", "direction", "width", "balance"),
        *("hyphenate", "fit", "ink_width", "ink_height", "baseline_shift", "underline", "strike"),
        *("markup", "depth", "bevel", "bevel_thickness", "bevel_segments", "bevel_profile"),
        *("flat_walls", "materials", "units", "max_lines"),
        *gc.SolidOptions.FORMS,
    ),
    defaults={
        "font": "Montserrat Bold",
        "cap_height": 20,
        "letter_spacing": 0.03,
        "tolerance": 0.03,
    },
)
def illusion(
    text: gc.Artwork,
    *,
    options: IllusionOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Illusion:
    """Make one solid that reads as one word from the left and as another from the right.

    It is in millimetres, with its base on z = 0. The text is read looking along (1, 1, 0), and
    `other` along (-1, 1, 0). With no `other`, both sides show the text.

    >>> gc.illusion("Anna", other="Tom").save("couple.3mf")

    examples:
      glyphcast illusion "Anna" --other "Tom" -o couple.3mf
      glyphcast illusion "Yes" --other "No" --font "Bebas Neue" --cap-height 40 -o answer.stl
    """
    words: list[gc.Artwork] = []
    for word in (text, text if options.other is None else options.other):
        if isinstance(word, str):
            word = " ".join(word.split())
            word = _in_capitals(word, lettering.language) if options.capitals else word
        words.append(word)
    artworks = [w if isinstance(w, gc.Shape | gc.Layout) else lettering.lay_out(w) for w in words]
    first, second = words
    if isinstance(first, str) and isinstance(second, str) and first != second:
        # Facets are fitted to both words' letters as quickly as to one's, and the font keeps them.
        gc.outline(lettering.lay_out(first + second), **solid.facets)
    is_weight_set = lettering.outline_offset or lettering.stroke
    return Illusion(artworks, options, printer, 0 if is_weight_set else _STROKE, solid)
