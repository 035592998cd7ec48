"""A text's letters, each as a shape of its own, whether or not it touches its neighbours.

Each distinct letter is set once, in a column with room between them, as on a type specimen. One
pass then outlines them all, and no letters have to be fused.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.options import refuse_unknown
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.shape.area import Area
from glyphcast.shape.painting import Painting, Patch
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

_FACETS = ("quality", "tolerance", "color", "units")


class Occurrence(NamedTuple):
    """One place in the text at which a letter stands."""

    letter: int  # into the specimen's `letters`
    shift: complex  # from its place in the column
    first: int  # its first copy among those that the plan has placed


class Specimen:
    """The letters of a layout. A letter is the ink of one cluster of characters, or a rule."""

    def __init__(self, layout: Layout, solid: SolidOptions) -> None:
        self.plan = Plan(PlacedArtwork.of(layout, solid), solid)
        placed, unit = self.plan.subject.placed, layout.size / GRID
        clusters = placed.clusters.tolist()
        numbers: dict[bytes, int] = {}
        examples: list[slice] = []  # the copies that make up each letter, where it is first seen
        places = []
        for _, members in groupby(range(len(clusters)), clusters.__getitem__):
            copies = list(members)
            own = slice(copies[0], copies[-1] + 1)
            offsets = placed.origins[own] - placed.origins[own.start]
            key = placed.which[own].tobytes() + placed.styles[own].tobytes() + offsets.tobytes()
            if key not in numbers:
                numbers[key] = len(examples)
                examples.append(own)
            places.append((numbers[key], own.start))

        column, origins, floors = _in_a_column(placed, examples)
        self.column = self.plan.shape(column)
        """All the distinct letters, at least an em apart."""
        self.letters = _cut_up(self.column, floors * unit)
        """Each of those alone, where it lies in the column."""
        self.occurrences = [
            Occurrence(letter, complex(placed.origins[first] - origins[letter]) * unit, first)
            for letter, first in places
        ]

    def placed(self, occurrence: Occurrence) -> Shape:
        """Return a letter where it stands in the text."""
        return self.letters[occurrence.letter].moved(occurrence.shift.real, occurrence.shift.imag)

    @property
    def bounds(self) -> Floats | None:
        """The lowest and the highest corner of the text's ink, or None if it has none."""
        corners = [
            self.letters[letter].bounds + (shift.real, shift.imag)
            for letter, shift, _ in self.occurrences
            if self.letters[letter]
        ]
        if not corners:
            return None
        return np.array([np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))])


def outline_options(facets: Mapping[str, Any]) -> SolidOptions:
    """Return the record of any `quality`, `tolerance`, `color` and `units`, and refuse the rest."""
    refuse_unknown(facets, _FACETS)
    return SolidOptions.among({name: it for name, it in facets.items() if it is not None})


def _in_a_column(placed: Placed, letters: list[slice]) -> tuple[Placed, list[complex], Floats]:
    """Return the letters one above another, the new origin of each, and a y under each alone."""
    copies: list[int] = []
    moves: list[complex] = []
    origins, floors = [], []
    floor = 0.0
    for own in letters:
        bottom, top = placed.boxes[1, own].min(), placed.boxes[3, own].max()
        move = complex(-placed.origins[own.start].real, floor + GRID / 2 - bottom)
        copies += range(own.start, own.stop)
        moves += [move] * (own.stop - own.start)
        origins.append(complex(placed.origins[own.start]) + move)
        floors.append(floor)
        floor += top - bottom + GRID
    chosen, by = placed.take(np.array(copies, np.intp)), np.array(moves, complex)
    boxes = chosen.boxes + np.array((by.real, by.imag, by.real, by.imag))
    return chosen._replace(origins=chosen.origins + by, boxes=boxes), origins, np.array(floors)


def _cut_up(column: Shape, floors: Floats) -> list[Shape]:
    """Return what lies above each floor and under the next, in its colours. No ring is cut."""

    def by_floor(area: Area) -> list[Area]:
        rings: list[list[Floats]] = [[] for _ in floors]
        heights = [ring[0, 1] for ring in area.polygons]
        for ring, above in zip(area.polygons, floors.searchsorted(heights).tolist()):
            rings[above - 1].append(ring)
        return list(map(Area, rings))

    painting = column._painting
    coats = [(color, by_floor(area)) for color, area in painting.patches]
    return [
        column._with(painting=Painting(whole, [Patch(color, own[nth]) for color, own in coats]))
        for nth, whole in enumerate(by_floor(painting.whole))
    ]
