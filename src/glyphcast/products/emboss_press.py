"""Pressing one text onto one model: where the letters go, and how high or deep they may be."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import CurveError, OptionError, TextError, at_most
from glyphcast.core.kinds import LENGTH, Switch, Vector
from glyphcast.core.options import Options, option, reused
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.drape import FOLDS, Drape, Sight, draped
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.plan import Plan
from glyphcast.extrusion.thickness import Room, room_within
from glyphcast.extrusion.warp import warped
from glyphcast.geometry.curves import tolerance
from glyphcast.geometry.rings import GRID
from glyphcast.mesh.booleans import as_manifold, combined
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.report import NOZZLE

_STEP = 1 / 16  # ems between the points at which the surface is felt
_OVERLAP = 0.03  # ems by which letters reach past the surface, to meet it everywhere
_USUAL_HEIGHT = 0.1  # ems
_LEAST_ROOM = 1e-4  # ems of wall, below which there is none
_MOST_OF_ROOM = 0.99  # the share of a wall that letters may take


@dataclass(frozen=True)
class EmbossOptions(Options):
    at: tuple[float, float, float] | None = option(
        Vector(),
        "A point on or near the surface, for the text's middle.",
        unset="the middle of the side that the text is pressed on",
    )
    toward: tuple[float, float, float] = option(
        Vector(), "The direction in which the text is pressed onto the model.", (0.0, 0.0, -1.0)
    )
    up: tuple[float, float, float] | None = option(
        Vector(), "Which way is up in the text.", unset="+Z; or +Y if pressed along Z"
    )
    height: float | None = option(
        LENGTH,
        "How far letters rise, or are cut in.",
        unset="size / 10, but at most half the wall that is cut, or half the gap above",
    )
    engrave: bool = option(Switch(), "Cut the letters in.", False)
    nozzle: float = reused(NOZZLE)


class Pressed(NamedTuple):
    mesh: Mesh
    height: float
    wall: float  # under the letters, before they were cut; infinite if it is ample


class Press:
    """A text that has been fitted to a model's surface, with the room there measured."""

    def __init__(
        self,
        subject: PlacedArtwork,
        model: Mesh,
        how: EmbossOptions,
        solid: SolidOptions,
        spare: float,
    ) -> None:
        """The wall is measured to at least `spare` below an engraving."""
        subject = subject.with_gaps_closed(tolerance(solid.quality))
        self._subject = replace(subject, depths=[None] * len(subject.depths))
        self._model, self._how, self._solid = model, how, solid
        self._size = subject.size
        self._wanted = how.height or _USUAL_HEIGHT * self._size
        self._overlap = min(_OVERLAP * self._size, self._wanted)
        self.sight = _sight(model, how)

        plain = self._letters(SolidOptions(depth=2.0, quality=solid.quality))
        if not len(plain.faces):
            raise TextError("there is nothing to emboss. Give text that is not blank.")
        is_anchored = subject.layout and subject.layout.block.anchor
        self._shift = np.zeros(3) if is_anchored else -plain.bounds.mean(0)
        self._drape = self._fitted((plain.bounds + self._shift)[:, :2])

        # Twice as far as the letters go, since by default they take half of what there is.
        shown, hidden = 2 * self._wanted, 2 * self._overlap
        above, below = (
            (hidden, max(shown, self._wanted + spare)) if how.engrave else (shown, hidden)
        )
        probe = self._on_surface(plain, above, below, self._overlap / 4)
        self._room = self._room_within(probe)

    def pressed(self) -> Pressed:
        """Return the model with its letters, or raise `CurveError` with a height that works."""
        given = self._how.height
        if given is None:
            return self._at_safe_height()
        would_fold = given > self._wanted
        if not would_fold and (result := self._at_height(given)):
            return result
        safe = self._at_safe_height()
        if would_fold and given < self._room_for_letters:
            problem = f"a height of {given:g} is too high or deep for the curves of the model"
        elif not self._how.engrave:
            problem = f"letters {given:g} high would run into another part of the model"
        elif math.isinf(safe.wall):
            problem = f"letters {given:g} deep would cut through the model"
        else:
            problem = (
                f"letters {given:g} deep would cut through the wall, which is {safe.wall:.3g} "
                "thick under the text"
            )
        raise CurveError(f"{problem}. Give a height of {safe.height:g}, or leave it out.")

    def _at_safe_height(self) -> Pressed:
        """Return the model with letters that take at most half of the room."""
        height = min(self._wanted, self._room_for_letters / 2)
        if min(self._room) > _LEAST_ROOM * self._size:
            for _ in range(4):
                if self._how.height:  # This is advice, so it is tried as it will be typed.
                    height = float(at_most(height * 1.001))
                if result := self._at_height(height):
                    return result
                height /= 2
        raise CurveError(
            "the model is too thin or too rough under the text to hold it. Give another place, "
            "or a smaller size."
        )

    @property
    def _room_for_letters(self) -> float:
        return self._room.wall if self._how.engrave else self._room.clearance

    def _at_height(self, height: float) -> Pressed | None:
        """Return the model with letters of this height, or None if they would break through."""
        engrave, room = self._how.engrave, self._room
        if height > _MOST_OF_ROOM * self._room_for_letters:
            return None
        # Only the half on one side of the surface shows. The other is pressed thin.
        overlap = min(self._overlap, (room.clearance if engrave else room.wall) / 2)
        letters = self._letters(replace(self._solid, depth=2 * height))
        above, below = (overlap / height, 1.0) if engrave else (1.0, overlap / height)
        stray = min(overlap, height, self._room_for_letters - height) / 4
        letters = self._on_surface(letters, above, below, stray)
        is_tight = not math.isinf(min(room))
        if is_tight and not math.isinf(min(self._room_within(letters))):
            return None
        mesh = combined([self._model, letters], subtract=engrave, first=self.sight.solid)
        if mesh.bodies > self._model.bodies:
            return None
        return Pressed(mesh, height, room.wall)

    def _letters(self, solid: SolidOptions) -> Mesh:
        letters = Plan(self._subject, solid).mesh()
        return letters.uncolored() if letters.uncolored else letters

    def _on_surface(self, letters: Mesh, above: float, below: float, stray: float) -> Mesh:
        """Return flat letters on the surface, with their halves stretched by these factors.

        No face lies farther than about `stray` from where it should.
        """
        vertices = letters.transformed(self._shift).vertices.copy()
        vertices[:, 2] *= np.where(vertices[:, 2] > 0, above, below)
        finest = min(tolerance(self._solid.quality) * self._size / GRID, stray)
        limit = 8 * finest / (_STEP * self._size) ** 2  # no finer than the surface was felt
        along, across = self._drape.warp.curvature
        warp = self._drape.warp._replace(curvature=(min(along, limit), min(across, limit)))
        return warped(replace(letters, vertices=vertices), warp, finest)

    def _room_within(self, probe: Mesh) -> Room:
        return room_within(probe, self._model, self.sight.solid, self._drape, self._overlap)

    def _fitted(self, box: Floats) -> Drape:
        """Return the text's box laid on the surface, or raise with a size that fits.

        If a given height makes letters fold, the usual one is wanted instead, to be advised.
        """
        side = -1 if self._how.engrave else 1

        def attempt(scale: float) -> Drape | str:
            lift = 1 if self._wanted == self._how.height else scale
            heights = side * self._wanted * lift, -side * self._overlap * lift
            return draped(self.sight, box * scale, _STEP * self._size * scale, heights)

        drape = attempt(1)
        if drape == FOLDS and self._wanted > _USUAL_HEIGHT * self._size:
            self._wanted = _USUAL_HEIGHT * self._size
            drape = attempt(1)
        if isinstance(drape, Drape):
            return drape
        name, value = self._subject.sized_by
        smaller = (float(at_most(value * 0.8**step)) for step in range(1, 60))
        fits = next((less for less in smaller if isinstance(attempt(less / value), Drape)), None)
        remedy = f"a {name} of at most {fits:g}" if fits else "a smaller height"
        raise CurveError(f"the text {drape}. Give {remedy}, or another place.")


def _sight(model: Mesh, how: EmbossOptions) -> Sight:
    """Return rays along `toward`, with their origin where the one through `at` meets the model."""
    facing = _unit(-np.array(how.toward), "toward must not be 0,0,0.")
    up = how.up or ((0, 1, 0) if abs(facing[2]) > 0.99 else (0, 0, 1))
    along = _unit(np.cross(up, facing), "up must not be 0,0,0, or lie along toward.")
    low, high = model.bounds
    at = (low + high) / 2 if how.at is None else np.array(how.at)
    reach = float(np.linalg.norm(high - low) + np.linalg.norm(at - (low + high) / 2))
    axes = np.array([along, np.cross(facing, along), facing])
    sight = Sight(as_manifold(model), at, axes, 2 * reach)
    depth = sight.depth(0, 0, 0 if how.at else reach)
    if np.isnan(depth):
        corners = model.vertices[model.faces]
        ahead = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) @ facing
        example = corners[ahead.argmax()].mean(0)
        raise CurveError(
            f"the text misses the model, which lies from {_typed(low)} to {_typed(high)}. "
            f"Give a point on it, such as at={_typed(example)}."
        )
    sight.origin = at + depth * facing
    return sight


def _unit(vector: Floats, complaint: str) -> Floats:
    if (length := np.linalg.norm(vector)) < 1e-9:
        raise OptionError(complaint)
    return vector / length


def _typed(point: Floats) -> str:
    return ",".join(f"{value:.5g}" for value in point)
