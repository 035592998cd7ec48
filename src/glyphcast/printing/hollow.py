"""Pieces whose strokes must have room inside them, for an LED strip or for dough."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

import numpy as np
import shapely

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import GlyphcastError, OptionError, ShapeError, TextError
from glyphcast.extrusion.artwork import Artwork
from glyphcast.extrusion.extrude import outline
from glyphcast.extrusion.options import SolidOptions
from glyphcast.printing.advice import resized, rounded_up
from glyphcast.printing.finding import Finding, Fix
from glyphcast.printing.piece import Piece
from glyphcast.shape.shape import Shape
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

_SIZES = ("cap_height", "ink_width", "ink_height", "fit", "size")
_PLACING = ("letter_spacing", "ink_width", "fit", "width", "underline", "strike")
_THICKENINGS = (0.008, 0.016, 0.024, 0.032, 0.042)  # ems on each side. More would blot a letter.
_GROWTHS = (1.15, 1.3, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0)
_MARK_GIRTH = 0.9  # ems. A piece with a shorter outline is a dot or an accent.
_MOST_NAMED = 4  # places in one message
_COARSE = 0.01  # of a width. Narrow places are looked for on an outline that is this exact.


class HollowPiece(Piece):
    """A piece whose strokes are hollow. It thickens a thin font, and reports what stays narrow.

    A subclass calls `set_artwork`, and builds on `ink`.

    >>> box = gc.lightbox("Hi", size=50)
    >>> isinstance(box, gc.HollowPiece), box.narrow.area > 0, box.report()[0].message
    """

    KIND: ClassVar[str] = "room"
    """The kind of the finding about narrow strokes."""
    UNUSED_OPTIONS: ClassVar[tuple[str, ...]] = (
        *("bevel", "bevel_thickness", "bevel_segments", "bevel_profile"),
        *("flat_walls", "materials", "units"),
    )
    """Those of `SolidOptions` that such a product should `omit`."""

    ink: Shape
    """The artwork, as it reads, after any thickening."""
    needed: float
    """The width that a stroke should have, in millimetres."""
    trouble: str = "the strokes are too narrow"
    """What goes wrong in a narrower one. The report adds where."""
    thickened_by: float = 0.0
    """How far the font's outline was moved out, in millimetres."""

    def set_artwork(
        self,
        text: Artwork,
        lettering: TextOptions,
        solid: SolidOptions,
        needed: float,
        least: float,
    ) -> None:
        """Set `ink`, or raise OptionError if most of its strokes are narrower than `least`.

        A font is thickened to the `needed` width if the user left its size open, and otherwise
        only to the `least`. A Shape, and text with an `outline_offset`, stay as they are.
        """
        self.needed, self._facets = needed, solid.facets
        if isinstance(text, Shape):
            for name in lettering.given:
                message = f"{name} is for text, not for a shape. Leave it out."
                raise OptionError(message, option=name)
            if not text:
                raise ShapeError("the shape is empty. Give one that has an area.")
            self.ink = text.painted(None)
        else:
            self.layouts = [lettering.lay_out(text)]
            self.ink = self._ink_of(self.layouts[0], 0)
            if not self.ink:
                raise TextError("the text draws nothing. Give some letters.")
            if not self._given("outline_offset", "stroke"):
                self._thicken(least if self._given(*_SIZES) else needed, least)
        if self.narrow and _is_mostly_narrow(self.ink, least):
            raise self._too_narrow(least)

    def set_apart(self, gap: float) -> None:
        """Put the letters `gap` farther apart, unless they join or the user has placed them."""
        if not self.layouts or self._given(*_PLACING):
            return
        layout = _spread(self.layouts[0], gap)
        ink = self._ink_of(layout, self.thickened_by)
        if ink.bodies == self.ink.bodies:
            self.layouts, self.ink = [layout], ink

    def narrower_than(self, width: float) -> Shape:
        """Return the stretches of stroke that are narrower than this. Corners do not count."""
        return _narrow(self.ink, width)

    @property
    def narrow(self) -> Shape:
        """The places where the strokes are narrower than is `needed`."""
        return self.narrower_than(self.needed)

    def report(self) -> list[Finding]:
        """Return the findings about thin places, and one that says where the strokes lack room."""
        findings = super().report()
        if self.narrow:
            problem = f"{self.trouble} {self._where()}."
            otherwise = "Try a bolder font." if self.layouts else self._advice_for_a_shape()
            fix, places = self._roomy_fix, self._narrow_places
            findings.append(Finding(self.KIND, 0, problem, fix, otherwise, places))
        return findings

    def _narrow_places(self) -> Floats:
        return self.on_solid(self._narrow_points())

    def _narrow_points(self) -> Floats:
        return self.inner_points(self.narrow.offset(self.needed / 2))  # It joins a neck's sides.

    def summary(self, suffix: str) -> str:
        return ", ".join([super().summary(suffix), *self._thickening()])

    def remarks(self) -> list[str]:
        return [*self._thickening(), *super().remarks()]

    def _thickening(self) -> list[str]:
        return [f"strokes thickened by {2 * self.thickened_by:.2g} mm"] if self.thickened_by else []

    def _given(self, *names: str) -> list[str]:
        """Return those of these text options that the user gave, even for a ready Layout."""
        return [name for name in names if self.layouts and name in self.layouts[0].block.given]

    def _ink_of(self, layout: Layout, offset: float) -> Shape:
        """Return the outline moved out by `offset`, still of any size that its ink was given."""
        ink = outline(layout, **self._facets).painted(None).offset(offset)
        block = layout.block
        if offset and block.sized_by_ink:
            return ink.fitted(block.ink_width, block.ink_height)
        return ink

    def _thicken(self, width: float, least: float) -> None:
        """Use the least thickening that gives strokes this width, or else the most that reads."""
        plain, plain_layout = self.ink, self.layouts[0]
        for ems in _THICKENINGS:
            if not _narrow(self.ink, width):
                return
            layout, offset = plain_layout, ems * plain_layout.size
            ink = self._ink_of(layout, offset)
            if ink.bodies < plain.bodies and not self._given(*_PLACING):
                spread = _spread(layout, 2 * offset)
                # Letters that were joined must stay so.
                if self._ink_of(spread, 0).bodies == plain.bodies:
                    layout, ink = spread, self._ink_of(spread, offset)
            if _counters(ink) < _counters(plain):
                return
            swallows_a_mark = ink.bodies < plain.bodies and 2 * offset > _room_round_marks(plain)
            if swallows_a_mark and not _is_mostly_narrow(self.ink, least):
                return
            self.layouts, self.ink, self.thickened_by = [layout], ink, offset

    def _too_narrow(self, least: float) -> OptionError:
        """Return the refusal, with a size at which the strokes are wide enough."""
        growth = 1.25
        while growth < 1e6 and _is_mostly_narrow(self.ink, 1.3 * least / growth):
            growth *= 1.25
        option, *_ = *self._given(*_SIZES), "size"
        if self.layouts:
            layout = self.layouts[0]
            now = layout.size if option == "size" else getattr(layout.block, option)
            sides = np.atleast_1d(now) * growth
            value = "x".join(f"{rounded_up(side):g}" for side in sides)
            remedy = f"Give a {option} of {value}, or a bolder font"
        else:
            remedy = f"Make it {rounded_up(growth * np.ptp(self.ink.bounds[:, 1])):g} mm high"
        message = f"the strokes are too narrow to be hollow: they need {least:.3g} mm. {remedy}."
        return OptionError(message, option=option)

    def _where(self) -> str:
        """Return words for the narrow places: their letters, or in a shape their coordinates."""
        places = self._narrow_points().tolist()
        if self.layouts:
            names = [f'"{_letter_at(self.layouts[0], x, y)}"' for x, y in places]
        else:
            names = [f"({x:.0f}, {y:.0f})" for x, y in places]
        names = list(dict.fromkeys(names))
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        return f"in {listed}" if self.layouts else f"at {listed}"

    def _advice_for_a_shape(self) -> str:
        """Return a height at which the piece, made again, has no narrow place."""
        for growth in _GROWTHS:
            if self.recipe is None or _narrow(self.ink, self.needed / growth):
                continue
            height = rounded_up(growth * np.ptp(self.ink.bounds[:, 1]))
            with suppress(GlyphcastError):
                keywords = {k: v for k, v in self.recipe.keywords.items() if k != "text"}
                if not self.recipe.function(self.ink.fitted(height=height), **keywords).narrow:
                    return f"Make it {height:g} mm high."
        return "Give a shape with wider strokes."

    def _roomy_fix(self) -> Fix | None:
        """Return the first change with which the piece, made again, has no narrow place."""
        if self.recipe is None or not self.layouts:
            return None
        for fix in self._roomier():
            with suppress(GlyphcastError):
                other = self.recipe.made_with(fix)
                keeps_letters = other.ink.bodies >= self.ink.bodies
                keeps_counters = _counters(other.ink) >= _counters(self.ink)
                is_no_thinner = self._is_better(other._thin_places, self.KIND)
                if keeps_letters and keeps_counters and is_no_thinner and not other.narrow:
                    return fix
        return None

    def _roomier(self) -> Iterator[Fix]:
        """Yield ever larger sizes, each plain and then a little bolder."""
        assert self.recipe
        em = self.layouts[0].size
        now = self.thickened_by or self.recipe.value("outline_offset") or 0.0
        for growth in (1.0, *_GROWTHS):
            larger = resized(self.recipe, em, growth) if growth > 1 else {}
            if larger:
                yield larger
            for offset in (now, now + 0.01 * em, now + 0.025 * em):
                if offset > 0:
                    yield larger | {"outline_offset": rounded_up(offset * growth)}


@lru_cache(maxsize=4)  # A piece asks the same as it is made, and for its report.
def _narrow(ink: Shape, width: float) -> Shape:
    """Return the ink that a disc of this diameter, rolled about inside it, does not come near.

    The disc leaves out every corner too, so a place counts only if it is a whole width from the
    disc, if the disc has no room at all in that piece, or if the disc cannot pass through it.
    """
    reach = 1.5 * width  # from the disc's centre
    coarse = ink.simplified(_COARSE * width)
    centers = coarse.offset(-width / 2, "bevel")
    if not centers:
        return ink
    missed = coarse - centers.offset(0.52 * width)
    rooms = shapely.get_parts(shapely.geometry.shape(centers))
    tree = shapely.STRtree(rooms)
    places = []
    for ring in missed.polygons:
        place = shapely.Polygon(ring)
        if shapely.area(place) < (0.1 * width) ** 2 or not shapely.LinearRing(ring).is_ccw:
            continue
        neighbors = rooms[tree.query(place, "dwithin", 0.54 * width)]
        if len(neighbors) != 1 or shapely.distance(shapely.points(ring), neighbors).max() > reach:
            places.append(ring)
    return missed & Shape(places) if places else Shape()


def _is_mostly_narrow(ink: Shape, width: float) -> bool:
    return _narrow(ink, width).area > ink.area / 2


def _spread(layout: Layout, gap: float) -> Layout:
    """Return the layout with this much more room between its letters."""
    positions = layout.positions.copy()
    share = {"center": 0.5, "right": 1.0}.get(layout.block.align, 0.0)
    for line in np.unique(layout.glyph_lines):
        glyphs = np.flatnonzero(layout.glyph_lines == line)
        clusters = layout.clusters[glyphs]
        shifts = gap * np.cumsum(np.diff(clusters, prepend=clusters[0]) != 0)
        if layout.vertical:
            positions[glyphs, 1] -= shifts
        else:
            positions[glyphs, 0] += shifts - share * shifts[-1]
    return replace(layout, positions=positions)


def _room_round_marks(ink: Shape) -> float:
    """Return the least gap between a dot or an accent and any other piece."""
    pieces = shapely.get_parts(shapely.geometry.shape(ink))
    marks = pieces[shapely.length(pieces) < _MARK_GIRTH * ink.em]
    _, gaps = shapely.STRtree(pieces).query_nearest(marks, return_distance=True, exclusive=True)
    return float(gaps.min(initial=np.inf))


def _counters(ink: Shape) -> int:
    return len(ink.polygons) - ink.bodies


def _letter_at(layout: Layout, x: float, y: float) -> str:
    """Return the characters of the glyph whose middle is nearest to a point."""
    starts = sorted({*layout.clusters.tolist(), len(layout.text)})
    letters = {start: layout.text[start:end] for start, end in zip(starts, starts[1:])}
    middles = layout.positions[:, :2] + np.outer(layout.advances, (0.5, 0))
    # Lines are told apart by height, but within one the height should hardly count.
    distances = np.hypot(middles[:, 0] - x, (middles[:, 1] + 0.3 * layout.size - y) / 2)
    nearest_first = (letters[int(layout.clusters[glyph])] for glyph in distances.argsort())
    return next((letter.strip() for letter in nearest_first if letter.strip()), "")
