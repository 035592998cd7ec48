"""All that a user asks of one rendering, and which options bear on which subject."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any

from glyphcast.core.errors import OptionError
from glyphcast.core.options import Options, all_declared, declared, reused
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.extrusion.moldings import ProfilePoints
from glyphcast.extrusion.options import SolidOptions
from glyphcast.gl.labels.modes import MODES, SOLID_MODE, Mode
from glyphcast.gl.labels.options import EffectOptions
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.rendering.cutout import CutoutOptions
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.options import RenderOptions, SubjectOptions
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Text

_EFFECTS = declared(EffectOptions).keys()
_FOR_FLAT_TEXT = {
    *all_declared((RenderOptions, AnimationOptions, TextOptions)),
    "color",
    "quality",
}
FOR_READY_SOLIDS = {
    *all_declared((RenderOptions, AnimationOptions, MaterialOptions)),
    *("model", "letters", "kit", "color"),
}
"""The options that still do something to a mesh, a scene or a piece."""
_FOR_CUTOUTS = {*FOR_READY_SOLIDS, *declared(CutoutOptions), "size", "key"}


@dataclass(frozen=True, eq=False, repr=False, init=False)
class TitleOptions(TextOptions):
    """The options of a text in a picture, where lines are centred unless they wrap."""

    align: str = reused(
        declared(TextOptions)["align"], default=None, unset="center, or start if the text wraps"
    )


_SOLID = declared(SolidOptions)
_HAS_BEVEL = ("bevel", "look")


@dataclass(frozen=True, eq=False, repr=False)
class FormOptions(SolidOptions):
    """The options of a solid in a picture, where a look may supply the bevel's width."""

    bevel_thickness: float | None = reused(_SOLID["bevel_thickness"], needs=_HAS_BEVEL)
    bevel_segments: int = reused(_SOLID["bevel_segments"], needs=_HAS_BEVEL)
    bevel_profile: str | ProfilePoints = reused(_SOLID["bevel_profile"], needs=_HAS_BEVEL)

    def _check_bevel_parts(self) -> None:
        if self.bevel is not None:
            super()._check_bevel_parts()


@dataclass(frozen=True)
class Request:
    """The options of `gc.render`, as typed records. Those at odds with the mode are refused."""

    picture: RenderOptions
    film: AnimationOptions
    source: SubjectOptions
    lettering: TitleOptions
    solid: FormOptions
    curves: CurveOptions
    finish: MaterialOptions
    effects: EffectOptions
    cutout: CutoutOptions

    def __post_init__(self) -> None:
        animation, mode = self.film.animation, self.picture.drawing_mode
        if self.picture.raytrace and not animation.is_rigid:
            message = f"{animation.name} is a shader, which rays cannot follow. Leave out raytrace."
            raise OptionError(message, option="raytrace")
        is_cutout = self.cutout.cutout is not None
        bearing_names = [name for name in self.given if _bears(name, mode, is_cutout)]
        what = "a cut-out" if is_cutout and mode.is_solid else f"mode {mode.name}"
        self.refuse_all_but(bearing_names, what)

    @property
    def given(self) -> list[str]:
        """The names of the options that the user gave."""
        records: list[Options] = [getattr(self, field.name) for field in fields(self)]
        return [name for record in records for name in record.given]

    def refuse_all_but(self, allowed: Collection[str], what: str) -> None:
        """Raise OptionError for the first given option that does nothing to this subject."""
        for name in sorted(self.given):
            if name not in allowed:
                raise OptionError(f"{name} does nothing to {what}. Leave it out.", option=name)

    def lay_out(self, text: Text | Layout) -> Layout:
        """Return the text's layout, or a ready Layout as it is."""
        defaults = {"align": "center"} if self.lettering.width is None else {}
        lettering = TextOptions.among(self.lettering.keywords, defaults)
        look, bitmaps = self.picture.style, self.picture.drawing_mode.draws_bitmap_fonts
        if isinstance(text, Layout) or "font" in lettering.given:
            return lettering.lay_out(text, bitmaps)
        lettering = lettering.over(look.lettering)
        layout = lettering.lay_out(text, bitmaps)
        if look.plump:
            # The size is known only now, since the text may have been fitted to a box.
            plumped = lettering.over({"outline_offset": look.plump * layout.size})
            layout = plumped.lay_out(text, bitmaps)
        return layout


def bearing(keywords: Mapping[str, Any]) -> list[str]:
    """Return those of the keywords of `gc.render` that do something in the mode that they name."""
    mode = MODES.get(str(keywords.get("mode")).lower(), SOLID_MODE)
    return [name for name in keywords if _bears(name, mode, "cutout" in keywords)]


def _bears(name: str, mode: Mode, is_cutout: bool) -> bool:
    if name in _EFFECTS:
        return mode.takes_effects
    if not mode.is_solid:
        return name in _FOR_FLAT_TEXT
    return name in _FOR_CUTOUTS or not is_cutout
