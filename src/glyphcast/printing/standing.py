"""A word as letters of one height that stand apart on a line, with nothing loose."""

from typing import Any

import numpy as np

from glyphcast.core.errors import LimitError, ShapeError, TextError
from glyphcast.core.kinds import LENGTH, LENGTH_OR_ZERO
from glyphcast.extrusion.specimen import Specimen, outline_options
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

MAX_LETTERS = 60

# These are shares of the letters' height.
_GAP = 0.04  # the least space between two letters that do not touch
_ROOT = 0.015  # how far a letter is sunk, so that a round foot has a flat to stand on
_NEARLY_FULL = 0.85  # A letter that is at least this tall is stretched to the full height.
_MOST_GROWTH = 0.02


def standing_letters(
    artwork: Layout | Shape, height: float, strut: float = 1.2, stroke: float = 0, **facets: Any
) -> list[Shape]:
    """Return a word's letters from left to right, standing on y = 0 and at most `height` tall.

    Each capital, with its accent or its tail, is fitted to that height. Other text is scaled as a
    whole. Feet reach a little below y = 0, to be sunk into a base. A mark hangs on a strut, and
    letters that touch stay one shape. No two shapes overlap along X. A word that has much in it
    thinner than `stroke` is made bolder. `facets` is a `quality` or a `tolerance`.

    >>> [letter.bounds[1, 1] for letter in gc.standing_letters(gc.layout("ZOË"), 20)]
    """
    height, strut = LENGTH.checked("height", height), LENGTH.checked("strut", strut)
    stroke = LENGTH_OR_ZERO.checked("stroke", stroke)
    if isinstance(artwork, Layout):
        artwork = artwork.scaled(height / (artwork.font.metrics.cap_height * artwork.size))
    row = []
    if isinstance(artwork, Layout) and _is_in_capitals(artwork.text):
        row = _capitals(artwork, height, stroke, facets)
    if not any(letter.bounds[1, 1] > 0.999 * height for letter in row):
        row = _as_written(artwork, height, stroke, facets)

    # Struts go to whatever is nearest: the mark's own letter, a neighbour or the ground.
    word = Shape.union(row)
    left, right = word.bounds[:, 0] + (-strut, strut)
    ground = _box(left, right, -height, -0.75 * _ROOT * height)
    above_ground = _box(left, right, -0.5 * _ROOT * height, height)
    standing = (word + ground).joined(strut, neck=min(strut, _GAP * height) / 2) & above_ground
    return _columns(standing.split(), _GAP * height / 4)


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and all(char.isupper() for char in text if char.isalpha())


def _capitals(layout: Layout, height: float, stroke: float, facets: dict[str, Any]) -> list[Shape]:
    """Return each letter fitted to the height, and moved right if it crowds the one before."""
    row: list[Shape] = []
    pushed = 0.0
    for letter in _emboldened(_letters_of(layout, facets), stroke, height):
        letter = _within_height(letter.moved(0, -float(layout.baselines[0])), height)
        if row:
            pushed = max(pushed, row[-1].bounds[1, 0] + _GAP * height - letter.bounds[0, 0])
        row.append(letter.moved(pushed, 0) if pushed else letter)
    return row


def _as_written(
    artwork: Layout | Shape, height: float, stroke: float, facets: dict[str, Any]
) -> list[Shape]:
    """Return the word scaled until its ink has the height, in columns that do not overlap.

    Where a descender lifts the baseline off the ground, the other letters get a pedestal each.
    """
    word = Shape.union(_letters_of(artwork, facets)) if isinstance(artwork, Layout) else artwork
    if not word:
        raise ShapeError("the shape is empty. Give one that draws something.")
    bottom, top = word.bounds[:, 1]
    baseline = artwork.baselines[0] if isinstance(artwork, Layout) else bottom
    lift = (baseline - bottom) / (top - bottom) * height

    (word,) = _emboldened([word.painted(None).fitted(height=height)], stroke, height)
    root = _ROOT * height
    row = []
    for column in _columns(_stretched(word, -root, height).split(), 0):
        column = _within_height(column, height)
        (left, foot), (right, _) = column.bounds
        if foot > 0 and abs(foot - lift) < 1.5 * _GAP * height:
            column += _box(left, right, -root, foot + root / 2)
        row.append(column)
    return row


def _letters_of(layout: Layout, facets: dict[str, Any]) -> list[Shape]:
    """Return the outline of each letter, with its marks, from left to right."""
    if len(layout.baselines) > 1 or layout.vertical:
        raise TextError("letters that stand must be on one level line. Give one line of text.")
    if len(set(layout.clusters.tolist())) > MAX_LETTERS:
        raise LimitError(f"at most {MAX_LETTERS} letters can stand in a row. Give fewer.")
    specimen = Specimen(layout, outline_options(facets))
    clusters = specimen.plan.subject.placed.clusters
    by_cluster: dict[int, list[Shape]] = {}
    for occurrence in specimen.occurrences:
        if letter := specimen.placed(occurrence):
            by_cluster.setdefault(clusters[occurrence.first], []).append(letter)
    if not by_cluster:
        raise TextError(f"{layout.text!r} draws nothing. Give some letters.")
    return [Shape.union(parts).painted(None) for parts in by_cluster.values()]


def _emboldened(row: list[Shape], stroke: float, height: float) -> list[Shape]:
    """Return the letters, all made bolder if more than tips and corners are under `stroke` wide."""
    if not stroke:
        return row
    word = Shape.union(row)
    sturdy = word.offset(-stroke / 2, "miter").offset(stroke / 2, "miter")
    if sturdy.area > 0.98 * word.area:
        return row
    growth = min(stroke / 3, _MOST_GROWTH * height)
    return [letter.offset(growth, "miter") for letter in row]


def _within_height(letter: Shape, height: float) -> Shape:
    """Return a tall letter fitted to the height, or a short one moved to within it."""
    bottom, top = letter.bounds[:, 1]
    lowest = -_ROOT * height
    if top - bottom >= _NEARLY_FULL * height:
        return _stretched(letter, lowest, height)
    if bottom < _GAP * height:
        return letter.moved(0, lowest - bottom)
    return letter.moved(0, min(0, height - top))


def _stretched(shape: Shape, bottom: float, top: float) -> Shape:
    """Return the shape stretched along Y alone, to lie between these heights."""
    rings = [
        np.column_stack([ring[:, 0], np.interp(ring[:, 1], shape.bounds[:, 1], (bottom, top))])
        for ring in shape.polygons
    ]
    return Shape(rings)


def _columns(pieces: list[Shape], gap: float) -> list[Shape]:
    """Return the pieces from left to right, with those that come within `gap` along X as one."""
    columns: list[Shape] = []
    for piece in sorted(pieces, key=lambda piece: piece.bounds[0, 0]):
        if columns and piece.bounds[0, 0] < columns[-1].bounds[1, 0] + gap:
            columns[-1] += piece
        else:
            columns.append(piece)
    return columns


def _box(left: float, right: float, bottom: float, top: float) -> Shape:
    return Shape([[(left, bottom), (right, bottom), (right, top), (left, top)]])
