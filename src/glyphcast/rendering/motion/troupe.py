"""The units that an effect moves, each as a box in a frame of its own."""

from functools import cached_property

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints
from glyphcast.rendering.motion.cast import Cast, Part
from glyphcast.rendering.motion.timeline import Phase

_CORNER_BITS = (np.arange(8)[:, None] >> np.arange(3)) & 1


def corners_under(matrices: Floats, boxes: Floats) -> Floats:
    """Return the (n, 8, 3) corners of (n, 2, 3) boxes, each under its own (4, 4) matrix."""
    corners = boxes[:, _CORNER_BITS, np.arange(3)]
    return np.asarray(corners @ matrices[:, :3, :3].swapaxes(1, 2) + matrices[:, None, :3, 3])


def boxes_by_group(points: Floats, groups: Ints, count: int) -> Floats:
    """Return the (count, 2, 3) boxes of (n, m, 3) points, whose rows belong to these groups."""
    low, high = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
    np.minimum.at(low, groups, points.min(1))
    np.maximum.at(high, groups, points.max(1))
    return np.stack((low, high), 1)


class Troupe:
    """A cast in units: its letters, its words, its lines, or all of it as one.

    A unit's frame has its origin in the unit's middle, X along the line and Y away from the floor,
    however the subject lies. A letter that is turned, as on an arc, has its frame turned with it.
    """

    def __init__(
        self, cast: Cast, by: str, upright: Floats, em: float, has_floor: bool = True
    ) -> None:
        self.cast, self.by, self.em, self.has_floor = cast, by, em, has_floor
        self.up: Floats = upright[1, :3]
        self.is_lying = bool(self.up[1] < 0.5)
        self.units = cast.reading.units(by)
        """Each placement's unit, or -1."""
        self.count = int(self.units.max()) + 1
        self._members = (cast.is_complete & (self.units >= 0)).nonzero()[0]
        owners = self.units[self._members]
        self.leaders = self._members[np.unique(owners, return_index=True)[1]]
        """Each unit's first placement."""
        self.parts = np.full(self.count, Part.SCENERY)
        np.minimum.at(self.parts, owners, cast.reading.parts[self._members])

        self.frames = np.tile(np.eye(4), (self.count, 1, 1))
        if by == "letter":
            self.frames[:, :3, :3] = _turns_of(cast.rest[self.leaders])
        self.frames = self.frames @ upright.T
        within = self.frames[owners].swapaxes(1, 2) @ cast.rest[self._members]
        corners = corners_under(within, cast.boxes[self._members])
        boxes = boxes_by_group(corners, owners, self.count)
        self.frames[:, :3, 3:] = self.frames[:, :3, :3] @ boxes.mean(1)[:, :, None]
        self.halves: Floats = (boxes[:, 1] - boxes[:, 0]) / 2
        """Half of each unit's width, height and depth."""

        is_askew = (np.abs(_turns_of(within)).max(1) < 1 - 1e-9).any(1)
        self.can_stretch: Bools = np.bincount(owners, is_askew) == 0
        """Which units can be scaled along one axis with no shear, which a GLB could not hold."""
        self._boxes = np.stack((-self.halves, self.halves), 1)
        self._to_frames = np.linalg.inv(self.frames)

    @cached_property
    def clearances(self) -> Floats:
        """How far each unit may go down. What lies flat rests on something already."""
        if not self.has_floor:
            return np.full(self.count, np.inf)
        feet = self._feet(self.frames)
        return np.zeros(self.count) if self.is_lying else feet - feet.min()

    def _feet(self, frames: Floats) -> Floats:
        return np.asarray((corners_under(frames, self._boxes) @ self.up).min(1))

    def carried(self, moves: Floats) -> Floats:
        """Return each placement's move in the scene, given each unit's in its own frame.

        A unit that would go through the floor is lifted, so that it slides or rolls on it.
        """
        moved = self.frames @ moves
        sunk = self._feet(self.frames) - self._feet(moved) - self.clearances
        moved[:, :3, 3] += sunk.clip(0)[:, None] * self.up
        return self.spread(moved @ self._to_frames, np.eye(4))

    def spread(self, values: Floats, for_scenery: Floats | float) -> Floats:
        """Return each placement's value, given each unit's."""
        return np.concatenate((values, np.array([for_scenery])))[self.units]

    def with_rules_along(self, phase: Phase) -> Phase:
        """Return the phase with each rule taking as long as all the letters that it runs along."""
        starts, lengths = phase.starts.copy(), phase.lengths.copy()
        lines, middles = self.cast.reading.lines[self.leaders], self.frames[:, :3, 3]
        for rule in (self.parts == Part.RULE).nonzero()[0].tolist():
            is_near = np.linalg.norm(middles - middles[rule], axis=1) <= (
                self.halves[rule].max() + self.halves.max(1) / 2
            )
            is_on_line = (self.parts == Part.LETTER) & (lines == lines[rule])
            along = is_on_line & is_near if (is_on_line & is_near).any() else is_on_line
            if along.any():
                starts[rule] = phase.starts[along].min()
                lengths[rule] = (phase.starts + phase.lengths)[along].max() - starts[rule]
        return Phase(starts, lengths)

    @cached_property
    def turns_to_write(self) -> tuple[Floats, Floats]:
        """Each placement's letter's number within its unit, and how many letters that unit has."""
        letters = self.cast.reading.units("letter")
        pairs, numbers = np.unique((self.units + 1) << 32 | (letters + 1), return_inverse=True)
        owners = pairs >> 32
        turns = np.arange(len(pairs)) - owners.searchsorted(owners)
        return turns[numbers].astype(float), np.bincount(owners)[owners][numbers].astype(float)


def _turns_of(matrices: Floats) -> Floats:
    """Return the rotation, perhaps with a mirror, that is nearest to each (4, 4) matrix."""
    left, _, right = np.linalg.svd(matrices[:, :3, :3])
    return np.asarray(left @ right)
