"""Moving a sign's hole, icon or text by hand: the options that put it at, or near, a point.

Points are those of the sign as it is now, before any mirror. The options count from the plate's
centre, which is seldom the origin until something is placed, and which may itself move.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from glyphcast.products.sign_face import Box
from glyphcast.products.sign_free_places import FreePlaces
from glyphcast.products.sign_parts import Parts
from glyphcast.products.sign_plate import circle_of
from glyphcast.products.sign_plate_plain import RingPlate

_Point = NDArray[np.float64]

_ROOMY = 0.1  # A place that keeps this much more room than it needs can be rounded to 0.1 mm.
_TIGHT = -0.015  # What fits exactly, such as a hole between the edge and the text, can still slide.
_STILL = 0.5  # What moves less than this has stayed where it was.
_LEAST_SCALE = 0.98  # Text that shrinks to less has been crowded out.
_SIZES = ("cap_height", "ink_width", "ink_height", "fit")


class Change(NamedTuple):
    keywords: dict[str, Any]
    text_centre: _Point | None
    """Where the text should then lie, or None if anywhere will do."""


class Moves:
    """What can be moved on a sign, and how."""

    def __init__(self, parts: Parts) -> None:
        self._options, self._face = parts.options, parts.face
        self._is_ring = isinstance(parts.plate, RingPlate)
        self._free = FreePlaces(parts)

    def boxes(self) -> dict[str, Box]:
        """Return the box round each thing that can be moved, by the option that places it."""
        free, boxes = self._free, {}
        if self._is_ring or not free.text:  # Text bends along a ring only while nothing is placed.
            return {}
        if not free.follows_letters:
            boxes["text_at"] = free.lettering.bounds
        if free.icon:
            boxes["icon_at"] = free.icon.bounds
        if self._options.hole:
            boxes["hole_at"] = circle_of(free.hole).bounds
        return boxes

    def changes(self, name: str, to: _Point) -> Iterator[Change]:
        """Yield options to try, best first, that centre a thing as near to a point as it fits."""
        found = []
        for spare, digits, handicap in ((_ROOMY, 1, 0.0), (_TIGHT, 2, _STILL)):
            places = self._free.centres_for(name, spare)
            if not places.is_empty:
                way = shapely.shortest_line(places, shapely.Point(to))
                found.append((way.length + handicap, way.coords[0], digits))
        for _, centre, digits in sorted(found):
            yield from self._changes_to(name, np.array(centre), digits)

    def is_done_by(self, other: "Moves", change: Change) -> bool:
        """Return whether, on the sign that a change makes, the text keeps its size and place."""
        before, after = self._free.text.bounds, other._free.text.bounds
        if np.ptp(after, axis=0).max() < _LEAST_SCALE * np.ptp(before, axis=0).max():
            return False
        if change.text_centre is None:
            return True
        return bool(np.abs(after.mean(0) - change.text_centre).max() < _STILL)

    def _changes_to(self, name: str, centre: _Point, digits: int) -> Iterator[Change]:
        """Yield the options with the text left to find its place, and then with that given.

        The first is better if the text stays where it is, since it can make way for another name.
        """
        free = self._free
        text = free.text if name == "icon_at" else free.lettering
        boxes = self.boxes() | {"text_at": text.bounds}
        step = centre - boxes[name].mean(0)
        boxes[name] = boxes[name] + step
        placed = {other: box for other, box in boxes.items() if getattr(self._options, other)}
        placed[name] = boxes[name]
        origin = self._origin(name, boxes["text_at"], placed)

        def keywords(boxes: dict[str, Box]) -> dict[str, Any]:
            places = {key: _rounded(box.mean(0) - origin, digits) for key, box in boxes.items()}
            return places | self._with(name)

        if "text_at" not in placed:
            # On a plate of a fixed size, the text may well take the room that is freed.
            may_move = free.is_fixed.any() and not free.follows_letters
            yield Change(keywords(placed), None if may_move else free.text.bounds.mean(0) - origin)
        yield Change(keywords(placed | {"text_at": boxes["text_at"]}), None)

    def _origin(self, name: str, text: Box, placed: dict[str, Box]) -> _Point:
        """Return the point that will be the origin, once a thing has been moved."""
        options, free = self._options, self._free
        if free.follows_letters:
            return np.zeros(2) if options.text_at else np.asarray(text.mean(0))
        middle: _Point = free.plate.bounds.mean(0)
        if name == "text_at" or not free.is_box:
            return middle

        # A box grows alike on both sides of its centre, so that is put in the middle of all.
        outward = np.array([[-1], [1]])
        inked = [text, placed["icon_at"]] if "icon_at" in placed else [text]
        holes = [circle_of(hole).bounds for hole in free.holes]
        if name == "hole_at":
            holes[free.holes.index(free.hole)] = placed[name]
        corners = np.concatenate(
            [box + outward * (options.margin + self._face.growth) for box in inked]
            + [box + outward * options.hole_wall for box in holes]
        )
        return np.where(free.is_fixed, middle, (corners.min(0) + corners.max(0)) / 2)

    def _with(self, name: str) -> dict[str, Any]:
        """Return the other changes that go with placing this thing by hand."""
        changes: dict[str, Any] = {}
        if name != "text_at":
            changes[name.replace("_at", "_side")] = None
        layout = self._face.layout
        if self._face.shrunk_by == 1:
            return changes
        if name == "icon_at" and not self._options.icon_at:  # Once placed, it would not shrink.
            changes["icon_size"] = _floored(np.ptp(self._free.icon.bounds[:, 1]))
        # A plate that is not fixed all round would be laid out anew, for the size that was asked.
        is_loose = self._free.is_box and not self._free.is_fixed.all()
        if layout and (self._free.follows_letters or is_loose):
            changes |= dict.fromkeys(_SIZES) | {"size": _floored(layout.size)}
            if self._free.icon and self._options.icon_size:
                changes["icon_size"] = _floored(np.ptp(self._free.icon.bounds[:, 1]))
        return changes


def _rounded(point: _Point, digits: int) -> tuple[float, float]:
    x, y = (round(number, digits) + 0.0 for number in point.tolist())
    return x, y


def _floored(length: float) -> float:
    return float(np.floor(length * 100 + 1e-6) / 100)
