"""Flat artwork laid on the surface of a model: the public `drape`, and what it returns."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np

from glyphcast.core import display
from glyphcast.core.arrays import Floats
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import CurveError, GlyphcastError, OptionError, TextError, at_most
from glyphcast.core.kinds import LENGTH, Choice, Vector
from glyphcast.core.options import Options, declared, option, reused
from glyphcast.extrusion.artwork import Artwork, PlacedArtwork
from glyphcast.extrusion.dots import Cells, Dots
from glyphcast.extrusion.imprint import with_engraved, with_inlay, with_raised
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.patch import Misfit, Patch, Site
from glyphcast.extrusion.plan import Plan
from glyphcast.extrusion.sight import Sight
from glyphcast.extrusion.thickness import Room, room_within
from glyphcast.extrusion.warp import warped
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import in_millimetres
from glyphcast.mesh.booleans import as_manifold
from glyphcast.mesh.deferred import Ready, changed, changed_volumes
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.repair import solid_mesh
from glyphcast.mesh.volumes import united
from glyphcast.shape.shape import Shape
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

_STEP = 1 / 16  # ems between the points at which the surface is felt
_OVERLAP = 0.03  # ems by which letters reach past the surface, to meet it everywhere
_USUAL_HEIGHT = 0.1  # ems
_LEAST_ROOM = 1e-4  # ems of wall or clearance, below which there is none
_MOST_OF_ROOM = 0.99  # the share of a wall or a clearance that letters may take
_PROUD = 0.005  # millimetres by which an inlay stands out, which is less than a printer can show
_LEAST_SCALE = 1.6e-6  # No smaller share of the size is tried as advice.

_SOLID = declared(SolidOptions)
_Style = Literal["raised", "engraved", "inlaid"]


@dataclass(frozen=True)
class DrapeOptions(Options):
    """Where artwork lies on a model. A product that takes this record passes it to `drape`.

    >>> gc.DrapeOptions(at=(0, -30, 10), toward=(0, 1, 0)).keywords
    """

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

    # Letters on a model are placed and measured in their own way, so these have their own help.
    anchor: Any = reused(
        declared(TextOptions)["anchor"],
        help="The point of the block that lies at `at`.",
        unset="the middle of the letters",
    )
    bevel_thickness: float | None = reused(
        _SOLID["bevel_thickness"], help="The bevel's height, at most that of the letters."
    )
    color: Any = reused(_SOLID["color"], help="The letters' colour, kept in every format but STL.")
    units: str | None = reused(
        _SOLID["units"], unset="mm for a 3MF, m for a GLB in metres; else numbers stay as they are"
    )


@dataclass(frozen=True)
class ReachOptions(Options):
    """How far from the surface a drape's solids may go."""

    height: float | None = option(
        LENGTH, "The farthest that its solids will reach from the surface.", unset="size / 10"
    )
    side: str = option(
        Choice("both", "above", "below"), "The side of the surface that they will reach to.", "both"
    )


class Drape(display.Viewable):
    """Artwork that lies on a model's surface, from which solids that follow it are made.

    Lengths are in the unit of `model`, and heights go along the surface's normal.

    >>> name = gc.drape("Anna", "mug.stl", toward=(0, 1, 0), size=20)
    >>> name.engraved(min(1, name.wall() / 2)).save("named.stl")
    """

    model: Mesh
    """The model, mended into a true solid, in the unit of the user's lengths."""
    artwork: Layout | Shape
    """What lies on it, flat."""
    size: float
    """The text's size, or the `em` of a shape."""
    height: float
    """The farthest that its solids may reach from the surface."""
    frame: Floats
    """The 4x4 matrix from the artwork's x, y and z, with its middle at 0, to the model's."""

    def __init__(
        self,
        artwork: Layout | Shape,
        onto: Any,
        place: DrapeOptions,
        reach: ReachOptions,
        solid: SolidOptions,
        braille: Cells | None = None,
        has_letters: bool = True,
    ) -> None:
        """Use `gc.drape`, which takes keywords. With no letters, `artwork` is the dots' outline."""
        placed = PlacedArtwork.of(artwork, solid, is_bent=True)
        placed = placed.with_gaps_closed(solid.bending_sag(placed.size))
        placed.refuse_backgrounds("put on a model")
        self._placed = replace(placed, depths=[None] * len(placed.depths))
        self._solid = solid
        self._side = reach.side
        self._has_letters = has_letters
        self._rooms: dict[tuple[float, float], Room] = {}
        self.artwork = artwork
        self.size = placed.size
        self.height = reach.height or _USUAL_HEIGHT * self.size
        self.model = _in_units(_as_solid(onto), solid.units, self.size)

        self._site = Site(Sight.of(self.model, place.at, place.toward, place.up))

        if not len(self._plain.faces):
            raise TextError("there is nothing to emboss. Give text that is not blank.")
        self._is_anchored = isinstance(artwork, Layout) and bool(artwork.block.anchor)
        self._shift = np.zeros(3) if self._is_anchored else -self._plain.bounds.mean(0)
        self._dots = Dots(braille, 1 / self.millimetres) if braille else None
        if self._dots and has_letters and not self._is_anchored:
            # The letters and the dots are centred as one block.
            self._shift[1] += self._dots.gap / 2 + self._dots.box[1, 1]
        self._patch = self._fitted(is_height_given=reach.height is not None)
        sight = self._patch.sight
        self.frame = np.eye(4)
        self.frame[:3] = np.column_stack((*sight.axes, sight.origin))

    @property
    def millimetres(self) -> float:
        """The length of the model's unit."""
        return in_millimetres(self.model.units)

    def wall(self, within: float = 0) -> float:
        """Return the least thickness of the model under the artwork, to a far side or a cavity.

        It is measured to twice the drape's reach, or to `within` if that is more. A wall that is
        thicker than that is infinite.
        """
        above, below = self._measured
        wall = self._room(above, below).wall
        return self._room(above, within).wall if math.isinf(wall) and within > below else wall

    def clearance(self, within: float = 0) -> float:
        """Return the least gap from the artwork to a part of the model that hangs over it.

        It is measured as far as `wall` is, and is infinite if nothing is that near.
        """
        above, below = self._measured
        gap = self._room(above, below).clearance
        return self._room(within, below).clearance if math.isinf(gap) and within > above else gap

    def points(self, flat: Floats, height: float = 0) -> Floats:
        """Return where (n, 2) points of the artwork lie, as (n, 3), at a height over the model."""
        in_box = (flat + self._shift[:2]).clip(*self._patch.box)
        points = np.column_stack((in_box, np.full(len(flat), height))).T
        carried, _ = self._patch.warp(0).apply(points, np.zeros_like(points))
        return carried.T

    def solid(self, above: float, below: float) -> Mesh:
        """Return the letters alone, from `below` the surface to `above` it.

        Nothing keeps them from going through the model: see `wall` and `clearance`.
        """
        above = self._within_reach("above", above, self._reach(self.height)[0])
        below = self._within_reach("below", below, self._reach(self.height)[1])
        return self._finished(self._letters(above, below, stray=min(above, below) / 4))

    def raised(self, height: float) -> Mesh:
        """Return the model with the letters standing on it, as one solid.

        Raise CurveError if they would run into another part of the model.
        """
        height = self._within_reach("height", height, self._reach(self.height)[0])
        mesh = self._pressed(height, "raised")
        if mesh is None:
            problem = f"letters {height:g} high would run into another part of the model"
            raise CurveError(f"{problem}. Give a smaller height.", option="height")
        return mesh

    def engraved(self, depth: float) -> Mesh:
        """Return the model with the letters cut into it.

        Raise CurveError if they would cut through its wall, or cut a piece of it loose.
        """
        return self._cut(depth, "engraved")

    def inlaid(self, depth: float) -> Mesh:
        """Return the model with the letters cut into it, and filled level in their own colour.

        A format with no colours, such as STL, gets the cut alone. It raises as `engraved` does.
        """
        return self._cut(depth, "inlaid")

    def _cut(self, depth: float, style: _Style) -> Mesh:
        depth = self._within_reach("depth", depth, self._reach(self.height)[1])
        mesh = self._pressed(depth, style)
        if mesh is None:
            problem = f"letters {depth:g} deep would cut through the model"
            raise CurveError(f"{problem}. Give a smaller depth.", option="depth")
        return mesh

    def _viewed(self) -> Mesh:
        above, below = self._reach(self.height)
        return self.model + self.solid(above, min(below, self._overlap))

    def __repr__(self) -> str:
        middle = ", ".join(f"{value:.4g}" for value in self.frame[:3, 3] + 0)
        return f"<Drape of size {self.size:g} at ({middle})>"

    # How far the letters reach, and how much room they have.

    @property
    def _overlap(self) -> float:
        return min(_OVERLAP * self.size, self.height)

    def _reach(self, height: float, overlap: float | None = None) -> tuple[float, float]:
        """Return how far above and below the surface letters of this height may go."""
        hidden = overlap or self._overlap
        above = hidden if self._side == "below" else height
        below = hidden if self._side == "above" else height
        return above, below

    @property
    def _measured(self) -> tuple[float, float]:
        """Twice the reach, so that a caller can tell if letters take over half of the room."""
        above, below = self._reach(self.height)
        return 2 * above, 2 * below

    @staticmethod
    def _within_reach(name: str, value: float, most: float) -> float:
        length: float = LENGTH.checked(name, value)
        if length > most * (1 + 1e-9):
            raise CurveError(
                f"this drape reaches only {most:g} to that side of the surface, not {length:g}. "
                f"Give drape() a height of {length:g}, on that side.",
                option=name,
            )
        return length

    def _room(self, above: float, below: float) -> Room:
        """Return the wall and the clearance that a probe of this reach finds."""
        if (above, below) not in self._rooms:
            probe = self._on_surface(self._plain, above, below, self._overlap / 4)
            self._rooms[above, below] = self._room_within(probe)
        return self._rooms[above, below]

    def _room_within(self, probe: Mesh) -> Room:
        return room_within(probe, self.model, self._patch, self._overlap)

    # The solids.

    def _pressed(self, height: float, style: _Style) -> Mesh | None:
        """Return the model with letters of this height, or None if they would break through."""
        if not self._has_letters:
            return self._finished(self._with_dots(self.model))
        engrave = style != "raised"
        wall, clearance = self.wall(), self.clearance()
        ahead, behind = (wall, clearance) if engrave else (clearance, wall)
        if height > _MOST_OF_ROOM * ahead or min(wall, clearance) <= _LEAST_ROOM * self.size:
            return None
        overlap = min(self._overlap, behind / 2)
        above, below = (overlap, height) if engrave else (height, overlap)
        stray = min(overlap, height, ahead - height) / 4
        letters = self._letters(above, below, stray, shown=height)
        # The probe was coarser than the letters are, so in a tight place they are checked too.
        is_tight = math.isfinite(min(wall, clearance))
        if is_tight and math.isfinite(min(self._room_within(letters.in_one_piece()))):
            return None
        sight = self._patch.sight
        if style == "inlaid":
            advance = sight.advance(min(_PROUD / self.millimetres, overlap / 4))
            mesh = with_inlay(self.model, sight.solid, letters, advance)
        else:
            imprint = with_engraved if engrave else with_raised
            mesh = imprint(self.model, sight.solid, letters)
        if mesh.bodies > self.model.bodies:
            return None
        return self._finished(self._with_dots(mesh))

    def _with_dots(self, mesh: Mesh) -> Mesh:
        """Return the mesh with the Braille raised on it, if there is any."""
        if self._dots is None:
            return mesh
        patch = self._dots_laid(self._dots, self._box(1))
        assert isinstance(patch, Patch)  # It was tried when the artwork was fitted.
        domes = self._dots.solids(patch, self.model, self._solid.color)
        return with_raised(mesh, as_manifold(mesh), _with_units(domes, mesh.units))

    def _finished(self, mesh: Mesh) -> Mesh:
        """Return the mesh in the model's unit, with the named materials that were asked for."""
        mesh = _with_units(mesh, self.model.units)
        by = self._solid.materials
        return mesh if by == "color" else mesh.with_materials_by(by)

    @cached_property
    def _plain(self) -> Mesh:
        """The flat letters with no bevel, from z = -1 to 1."""
        solid = SolidOptions(depth=2.0, quality=self._solid.quality)
        return Plan(self._placed, solid).mesh().in_one_piece()

    def _letters(self, above: float, below: float, stray: float, shown: float = 0) -> Mesh:
        """Return the letters on the surface. Their bevel is true at the distance `shown`."""
        half_depth = shown or max(above, below)
        flat = Plan(self._placed, self._solid.replaced(depth=2 * half_depth)).mesh()
        bent = partial(
            self._on_surface, upper=above / half_depth, lower=below / half_depth, stray=stray
        )
        if not flat.one_piece:
            return bent(flat)
        # Colours that touch stand a hair's breadth apart, and bending may make them overlap.
        colored = united([bent(part) for part in flat.parts()])
        return replace(colored, one_piece=Ready(bent(flat.in_one_piece())))

    def _on_surface(self, flat: Mesh, upper: float, lower: float, stray: float) -> Mesh:
        """Return flat letters on the surface, with their two halves stretched by these factors.

        No face lies farther than about `stray` from where it should.
        """
        vertices = flat.transformed(self._shift).vertices.copy()
        vertices[:, 2] *= np.where(vertices[:, 2] > 0, upper, lower)
        finest = min(self._solid.bending_sag(self.size) * self.size / GRID, stray)
        as_felt = 8 * finest / (_STEP * self.size) ** 2  # No face need be finer than the grid.
        return warped(replace(flat, vertices=vertices), self._patch.warp(as_felt), finest)

    # Laying the artwork's box on the surface.

    def _box(self, scale: float) -> Floats:
        """Return the (2, 2) box that the artwork would have at so many times its size."""
        box = (self._plain.bounds + self._shift)[:, :2]
        if self._dots is None or self._is_anchored:
            return np.asarray(box * scale)
        middle = box.mean(0)  # The room that is left for the dots does not shrink.
        return np.asarray(middle + (box - middle) * scale)

    def _dots_laid(self, dots: Dots, letters: Floats) -> Patch | Misfit:
        """Return the Braille laid under letters that have this box."""
        if not self._has_letters:
            return dots.laid(self._site, 0, 0)
        y = letters[0, 1] - dots.gap - dots.box[1, 1]
        return dots.laid(self._site, letters[:, 0].mean(), y)

    def _fitted(self, is_height_given: bool) -> Patch:
        """Return the artwork's box laid on the surface, or raise CurveError with a remedy."""
        if self._dots and isinstance(misfit := self._dots_laid(self._dots, self._box(0)), Misfit):
            raise CurveError(
                f"the Braille {misfit.value}, and its dots cannot be smaller. Give it fewer cells "
                "to a line, fewer lines, or another place.",
                option="at",
            )

        def attempt(scale: float, height: float) -> Patch | Misfit:
            size = self.size * scale
            above, below = self._reach(height, min(_OVERLAP * size, height))
            box = self._box(scale)
            heights = (-below, above) if self._has_letters else (0.0, 0.0)
            patch = self._site.laid(box, _STEP * size, heights)
            if self._dots is None or isinstance(patch, Misfit):
                return patch
            dots_patch = self._dots_laid(self._dots, box)
            return dots_patch if isinstance(dots_patch, Misfit) else patch

        patch = attempt(1, self.height)
        if isinstance(patch, Patch):
            return patch
        usual = _USUAL_HEIGHT * self.size
        if patch is Misfit.FOLDS and self.height > usual and isinstance(attempt(1, usual), Patch):
            message = f"a height of {self.height:g} {patch.value}. Give a height of {usual:g}."
            raise CurveError(message, option="height")

        def fits(scale: float) -> bool:
            height = self.height if is_height_given else self.height * scale
            return isinstance(attempt(scale, height), Patch)

        raise self._too_large(patch, fits)

    def _too_large(self, misfit: Misfit, fits: Callable[[float], bool]) -> CurveError:
        """Return the refusal, with a size that has been tried as it will be typed."""
        name, value = self._placed.sized_by
        # Text that is meant to go all the way round should still nearly do so.
        ratio = 0.95 if misfit in (Misfit.TOO_LONG, Misfit.BLOCKED) else 0.8
        for step in range(1, math.ceil(math.log(_LEAST_SCALE, ratio))):
            smaller = float(at_most(value * ratio**step))
            if not fits(smaller / value):
                continue
            if isinstance(self.artwork, Shape):
                remedy = f"Scale it by at most {at_most(smaller / value)}, or give another place."
                return CurveError(f"the shape {misfit.value}. {remedy}")
            remedy = f"Give a {name} of at most {smaller:g}, or another place."
            return CurveError(f"the text {misfit.value}. {remedy}", option=name)
        remedy = "Give a smaller height, or another place."
        return CurveError(f"the text {misfit.value}. {remedy}", option="height")


@entrance(omit=["depth", *SolidOptions.FORMS])
def drape(
    artwork: Artwork,
    onto: Any,
    braille: Any = None,
    *,
    place: DrapeOptions,
    reach: ReachOptions,
    lettering: TextOptions,
    solid: SolidOptions,
) -> Drape:
    """Lay text, a Layout or a Shape on the surface of a model, keeping its lengths along it.

    `onto` is a Mesh, a Trimesh, or the path of an STL, OBJ, 3MF, GLB or PLY file. It is mended as a
    slicer would mend it, or MeshError says why not. CurveError says why the artwork does not fit,
    and what would. Artwork that is too long to be pressed straight on goes round the model.

    `braille` is a `Braille`, whose dots are raised under the artwork. The text may then be "".

    >>> name = gc.drape("Anna", "mug.stl", toward=(0, 1, 0), size=20, color="gold")
    >>> (name.model + name.solid(above=1, below=0.5)).save("named.3mf")
    """
    if braille is not None and isinstance(artwork, str) and not artwork.strip():
        model = _in_units(_as_solid(onto), solid.units, lettering.size or 1.0)
        outline = braille.shape.scaled(1 / in_millimetres(model.units))
        solid = solid.replaced(units=model.units)
        return Drape(outline, model, place, reach, solid, braille, has_letters=False)
    if not isinstance(artwork, Shape):
        return Drape(lettering.lay_out(artwork), onto, place, reach, solid, braille)
    for name in lettering.given:
        raise OptionError(f"{name} is for text, not for a shape. Leave it out.", option=name)
    return Drape(artwork, onto, place, reach, solid, braille)


def _as_solid(onto: Any) -> Mesh:
    try:
        return Mesh.load(onto) if isinstance(onto, str | os.PathLike) else solid_mesh(onto)
    except GlyphcastError as error:
        error.option = "onto"
        raise


def _in_units(model: Mesh, units: str | None, size: float) -> Mesh:
    """Return the model in the unit of the user's lengths."""
    if units is None:
        # Text of a metre or more, and larger than the whole model, is meant in millimetres.
        diagonal = float(np.linalg.norm(np.ptp(model.bounds, axis=0)))
        is_dwarfed = model.units == "m" and size >= max(1.0, diagonal)
        units = "mm" if is_dwarfed else model.units
    if model.units in (None, units):
        return _with_units(model, units)
    scale = in_millimetres(model.units) / in_millimetres(units)
    # Rounding the new coordinates may flatten a sliver, so the model is mended again.
    return solid_mesh(_with_units(model.scaled(scale), units))


def _with_units(mesh: Mesh, units: str | None) -> Mesh:
    """Return the same numbers in this unit, with no `em`, since a model may be of any size."""
    step = partial(replace, units=units, em=0)
    volumes, one_piece = changed_volumes(mesh.volumes, step), changed(mesh.one_piece, step)
    return step(mesh, volumes=volumes, one_piece=one_piece)
