"""The solid of a title: the user's options, over those of its look, at the title's size."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from glyphcast.core.material import Material
from glyphcast.core.options import COLOR
from glyphcast.mesh.materials import PRESETS
from glyphcast.rendering.looks import PLAIN
from glyphcast.rendering.request import Request
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

_NEON_DEPTH = 1 / 14  # ems
_LONG_TEXT = 400  # glyphs. A longer text shares its letters' meshes, and has no bevel.
_BEVEL = ("bevel", "bevel_thickness", "bevel_segments", "bevel_profile")
_SWELLS = ("inflate", "tube")
_LENGTHS = ("depth", "bevel", "bevel_thickness", "tube")


def is_long(artwork: Layout | Shape) -> bool:
    """Return whether a text is so long that fine detail would not show."""
    return isinstance(artwork, Layout) and len(artwork.glyph_ids) > _LONG_TEXT


def solid_keywords(artwork: Layout | Shape, request: Request) -> dict[str, Any]:
    """Return the keywords for `extrude`: the user's, over the defaults that flatter a title."""
    if isinstance(artwork, Layout):
        em = artwork.size
    else:
        em = float(np.ptp(artwork.bounds, axis=0).min()) / 2
    given = request.solid.keywords
    form = dict(request.picture.style.form)
    shapes_bevel = not given.keys().isdisjoint(_BEVEL)
    if shapes_bevel:
        form = dict(PLAIN.form) | form
    material = request.finish.material
    if material and material.name == "neon" and form.keys().isdisjoint(_SWELLS):
        form["depth"] = _NEON_DEPTH

    left_out = _displaced_by(given)
    defaults: dict[str, Any] = {"material": "plastic", "quality": 32}
    if is_long(artwork) and not shapes_bevel:
        left_out |= {*_BEVEL, "quality"}
        defaults["quality"] = 20  # More would not show.
    if "tolerance" in given:
        del defaults["quality"]
        left_out.add("quality")
    if isinstance(artwork, Layout) and _takes_palette(artwork, request):
        defaults["letter_materials"] = _palette_of(request)
    kept = {name: value for name, value in form.items() if name not in left_out}
    return defaults | _at_size(kept, em) | given | request.curves.keywords | request.finish.keywords


def _takes_palette(layout: Layout, request: Request) -> bool:
    """Return whether the look colours each letter. Another font's letters may be joined."""
    look = request.picture.style
    is_in_own_font = all(font.family == look.lettering.get("font") for font in layout.fonts)
    is_colored = any(style.color for style in layout.styles) or "color" in request.solid.given
    return bool(look.palette) and is_in_own_font and not (is_colored or request.finish.given)


def _palette_of(request: Request) -> list[Material]:
    material = request.finish.material or PRESETS["plastic"]
    colors = [COLOR.checked("color", color) for color in request.picture.style.palette]
    return [material._replace(name=color.hex[1:], color=color) for color in colors]


def _displaced_by(given: Mapping[str, Any]) -> set[str]:
    """Return the options of a look's form that are at odds with those that the user gave."""
    if not given.keys().isdisjoint(_SWELLS):
        return {*_BEVEL, *_SWELLS, "depth"}
    if "bevel" in given:
        return {*_BEVEL, *_SWELLS}
    if not given.keys().isdisjoint(_BEVEL):
        return set(_SWELLS)
    return set()


def _at_size(form: Mapping[str, Any], em: float) -> dict[str, Any]:
    """Return a form with its lengths in the user's unit."""
    sized = {name: value * em if name in _LENGTHS else value for name, value in form.items()}
    if "oblique" in form:
        sized["oblique"] = tuple(shift * em for shift in form["oblique"])
    if "layers" in form:
        sized["layers"] = [
            (width * em, color, *(depth * em for depth in depths))
            for width, color, *depths in form["layers"]
        ]
    return sized
