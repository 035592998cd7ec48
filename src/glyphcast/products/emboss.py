"""Text raised on, or cut into, a user's own model. `gc.drape` does the geometry."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import glyphcast as gc

_SHALLOWEST = 0.1  # millimetres. A printer leaves no trace of a shallower engraving.


class ModelKind(gc.kinds.File):
    """A model's file, or a model that is already in memory."""

    expects = "a model's file, a Mesh or a Trimesh"
    annotation = "FilePath | Mesh | Any"

    def check(self, value: Any) -> Any:
        is_in_memory = hasattr(value, "vertices") and hasattr(value, "faces")
        return value if is_in_memory else super().check(value)


@dataclass(frozen=True)
class EmbossOptions(gc.Options):
    height: float | None = gc.option(
        gc.kinds.LENGTH,
        "How far letters rise, or are cut in.",
        unset="size / 10, but at most half the wall that is cut, or half the gap above",
    )
    engrave: bool = gc.option(gc.kinds.Switch(), "Cut the letters in.", False)
    inlay: bool = gc.option(
        gc.kinds.Switch(), "Cut the letters in, and fill them level with their own colour.", False
    )
    nozzle: float = gc.reused(gc.Piece.NOZZLE)

    @property
    def is_cut(self) -> bool:
        return self.engrave or self.inlay


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Embossing(gc.Mesh, gc.Piece):
    """A model with text on it: a `Mesh` that is also a piece, and so can say how it will print.

    >>> for finding in gc.emboss("Al", "lid.stl", size=3).report():
    ...     print(finding.message)
    """

    SUFFIXES = gc.Piece.MESH_SUFFIXES

    text_frame: NDArray[np.float64]
    """The 4x4 matrix from the text's x, y and z, with its middle at 0, to the model's."""
    model: gc.Mesh
    """The model as it was, once mended."""
    artwork: gc.Layout | gc.Shape
    """The letters, flat."""
    engraved_depth: float
    """How deep they are cut in, or 0 if they are raised."""
    wall: float
    """The thickness under an engraving before it was cut. It is infinite if it is ample."""
    thin_places: Mapping[str, NDArray[np.float64]]
    """The (n, 3) places of thin strokes and of thin gaps, in the coordinates of `text_frame`."""
    nozzle: float
    millimetres: float
    layouts: Sequence[gc.Layout]
    recipe: Any = None
    compact: bool = False

    def save(  # type: ignore[override]  # It takes what a Mesh's does.
        self,
        path: Any,
        units: str | None = None,
        force: bool = False,
        slicer: str = "prusa",
        *,
        compact: bool = False,
        **cutting: Any,
    ) -> list[Path]:
        """Write it as `Mesh.save` does. A GLB is compact if that was asked for here or before."""
        compact = compact or self.compact
        return super().save(path, units, force, slicer, compact=compact, **cutting)

    def mesh(self, colored: bool = True) -> gc.Mesh:
        """Return itself. If not `colored`, it is as an STL holds it."""
        return self if colored else self.in_one_piece()

    def transformed(self, matrix: ArrayLike) -> "Embossing":
        """Return it under a 4x4 transform, or moved by (x, y, z), with its `text_frame`."""
        moved = super().transformed(matrix)
        assert isinstance(moved, Embossing)
        transform = np.array(matrix, np.float64)
        if transform.shape == (3,):
            offset, transform = transform, np.eye(4)
            transform[:3, 3] = offset
        return replace(moved, text_frame=transform @ self.text_frame)

    def drawing(self) -> gc.Drawing:
        """Return the letters, flat, as a layer to engrave."""
        return gc.Drawing({"engrave": self.letters()})

    def letters(self) -> gc.Shape:
        """Return the letters, flat."""
        return gc.outline(self.artwork)

    def widths(self) -> Mapping[str, float]:
        return {"walls": self.wall - self.engraved_depth}

    def places_of(self, kind: str) -> NDArray[np.float64]:
        """Return the thin places on the model. A thin wall is marked at the text's middle."""
        places = self.thin_places.get(kind, np.zeros((1, 3)))
        return np.asarray(places @ self.text_frame[:3, :3].T + self.text_frame[:3, 3])

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        """Yield the usual fixes for letters. For a wall: shallower letters, then raised ones."""
        if kind != "walls":
            yield from super().remedies(kind, width)
            return
        deepest = self.wall - self.nozzle / self.millimetres
        for height in (deepest, 0.8 * deepest):
            if height * self.millimetres >= _SHALLOWEST:
                yield {"height": float(gc.at_most(height))}
        given = self.recipe.keywords
        yield {name: False for name in ("engrave", "inlay") if given.get(name)}

    def is_mended_by(self, fix: dict[str, Any], kind: str) -> bool:
        """Return whether a fix works. Embossing is slow, so the flat letters are tried first."""
        if kind != "walls" and kind in self._thin_when_flat(fix):
            return False
        # The model's file may have changed since it was read.
        return super().is_mended_by(fix | {"onto": self.model}, kind)

    def _thin_when_flat(self, fix: dict[str, Any]) -> list[str]:
        """Return the kinds of thin place that the flat letters have with these keywords."""
        assert self.recipe
        lettering = gc.TextOptions.among({**self.recipe.keywords, **fix})
        text, _ = _parted(self.recipe.arguments[0])
        flat = gc.Piece(letters=gc.outline(text, **lettering.keywords))
        flat.nozzle, flat.millimetres = self.nozzle, self.millimetres
        return [finding.kind for finding in flat.thin()]

    def report(self) -> list[gc.Finding]:
        """Return the strokes, gaps and walls that are thinner than the nozzle, as it was made."""
        return [_about_wall(f) if f.kind == "walls" else f for f in super().report()]


def _about_wall(finding: gc.Finding) -> gc.Finding:
    """Return a finding in the words for a wall, which no other font or size would mend."""
    problem = f"the wall left under the letters is only {finding.width:.2g} mm thick."
    otherwise = "Try another place, or a finer nozzle."
    return gc.Finding(
        finding.kind, finding.width, problem, lambda: finding.fix, otherwise, lambda: finding.places
    )


@gc.product(omit=["depth", *gc.SolidOptions.FORMS])
def emboss(
    text: gc.Artwork,
    onto: Annotated[Any, ModelKind(), "The model: an STL, OBJ, 3MF, GLB or PLY file."],
    place: gc.DrapeOptions,
    options: EmbossOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Embossing:
    """Raise text on a model, or cut it in.

    The letters follow the surface at an even height, all the way round it if they need to, and the
    result is one solid. Braille characters become domed dots of the standard's size. The model is
    mended as a slicer would mend it. Text that does not fit is refused, with a size that does.

    examples:
      glyphcast emboss "Anna" --onto mug.stl --toward 0,1,0 --size 20 --height 1 -o named.stl
      glyphcast emboss "v2" --onto lid.3mf --at 10,5,4 --size 6 --engrave -o marked.3mf
      glyphcast emboss "Tea" --onto mug.stl --toward 0,1,0 --size 20 --inlay --color red -o tea.3mf

    >>> gc.emboss("Anna", "mug.stl", toward=(0, 1, 0), size=20, engrave=True).save("named.stl")
    """
    keywords = place.keywords | lettering.keywords | solid.keywords
    keywords["side"] = "below" if options.is_cut else "above"
    text, braille = _parted(text)
    try:
        drape = gc.drape(text, onto, braille, height=options.height, **keywords)
    except gc.CurveError as error:
        if error.option != "height" or options.height is None:
            raise
        # On this one, a height to advise is found.
        drape = gc.drape(text, onto, braille, **keywords)
    mesh, height = _pressed(drape, options)

    nozzle = options.nozzle / drape.millimetres
    is_cut = options.is_cut and text != ""  # Braille is never cut in.
    return Embossing(
        **{field.name: getattr(mesh, field.name) for field in fields(gc.Mesh)},
        text_frame=drape.frame,
        model=drape.model,
        artwork=drape.artwork,
        engraved_depth=height if is_cut else 0.0,
        wall=drape.wall(within=height + nozzle) if is_cut else math.inf,
        thin_places=_thin_places(drape, options.nozzle, 0.0 if is_cut else height),
        nozzle=options.nozzle,
        millimetres=drape.millimetres,
        layouts=[drape.artwork] if isinstance(drape.artwork, gc.Layout) else [],
    )


def _thin_places(drape: gc.Drape, nozzle: float, height: float) -> dict[str, NDArray[np.float64]]:
    """Return the thin places of each kind, at this height over the model, in the text's frame."""
    flat = gc.Piece(letters=gc.outline(drape.artwork), nozzle=nozzle)
    flat.millimetres = drape.millimetres
    axes, origin = drape.frame[:3, :3], drape.frame[:3, 3]
    return {
        finding.kind: (drape.points(finding.places[:, :2], height) - origin) @ axes
        for finding in flat.thin()
    }


def _parted(text: gc.Artwork) -> tuple[gc.Artwork, gc.Braille | None]:
    """Return the print of a text, and its Braille if it has any."""
    if isinstance(text, gc.Layout) and gc.Braille.is_in(text.text):
        raise gc.TextError("a Layout draws Braille at its font's size. Give the text as a string.")
    if not (isinstance(text, str) and gc.Braille.is_in(text)):
        return text, None
    printed, cells = gc.Braille.split(text)
    return printed if printed.strip() else "", gc.Braille(cells)


def _pressed(drape: gc.Drape, options: EmbossOptions) -> tuple[gc.Mesh, float]:
    """Return the model with its letters, and their height; or raise with a height that works."""
    given = options.height
    press: Callable[[float], gc.Mesh] = drape.raised
    if options.is_cut:
        press = drape.inlaid if options.inlay else drape.engraved
    room = drape.wall() if options.is_cut else drape.clearance()
    if given is not None:
        with suppress(gc.CurveError):
            return press(given), given

    # Letters take at most half of the room, and less where the surface is rough.
    height = min(drape.height, room / 2)
    for _ in range(4):
        if not gc.kinds.LENGTH.takes(height):
            break
        if given is not None:  # This will be advice, so it is tried as it will be typed.
            height = float(gc.at_most(height * 1.001))
        try:
            mesh = press(height)
        except gc.CurveError:
            height /= 2
            continue
        if given is None:
            return mesh, height
        problem = _why_not(given, drape, options.is_cut, room)
        message = f"{problem}. Give a height of {height:g}, or leave it out."
        raise gc.CurveError(message, option="height")
    raise gc.CurveError(
        "the model is too thin or too rough under the text to hold it. Give another place, or a "
        "smaller size.",
        option="at",
    )


def _why_not(height: float, drape: gc.Drape, engrave: bool, room: float) -> str:
    """Return why letters cannot have this height."""
    if drape.height < height < room:
        return f"a height of {height:g} is too high or deep for the curves of the model"
    if not engrave:
        return f"letters {height:g} high would run into another part of the model"
    if math.isinf(room):
        return f"letters {height:g} deep would cut through the model"
    return (
        f"letters {height:g} deep would cut through the wall, which is {room:.3g} thick under the "
        "text"
    )
