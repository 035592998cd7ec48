"""Which file a design with a plan stands for in each format. The studio keeps to the same rules."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glyphcast.core.options import declared
from glyphcast.io.formats import Format, suffixes
from glyphcast.jobs.design import Design, inputs_of
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.plan import FLAT_PICTURE

if TYPE_CHECKING:
    from glyphcast.rendering.motion.animations import AnimationOptions


def suffixes_of(design: Design) -> tuple[str, ...]:
    """Return what a design can be built as. A title can be printed, and a plan's solid drawn."""
    own = design.maker.suffixes
    if design.plan and design.maker.can_be_drawn:
        return (*own, *suffixes(("pixels", "film", "page")))
    if design.maker.uses_opengl:
        return (*own, *getattr(design.maker.result_class, "SOLID_SUFFIXES", ()))
    return own


def fitted(design: Design, kind: Format) -> Design:
    """Return the design with what this format needs added, and what it cannot hold left out."""
    if not design.plan:
        return design
    if lacks_unit(design, kind):
        design = design.replaced(units="mm")
    if design.make == "render":
        return design.replaced(**_without_motion(design, design.options, kind))
    picture = design.plan.picture | _without_motion(design, design.plan.picture, kind)
    kept = {name: value for name, value in picture.items() if value is not None}
    return design.with_plan(replace(design.plan, picture=kept))


def picture_for(design: Design, kind: Format) -> dict[str, Any] | None:
    """Return the keywords with which `gc.render` makes a `fitted` design's file.

    It is None if the product writes that file itself.
    """
    plan = design.plan
    if not plan or not design.maker.can_be_drawn:
        return None
    if kind.suffix not in design.maker.suffixes:
        is_drawn = True
    elif kind.takes == "pixels":
        is_drawn = plan.format == kind.suffix or (
            bool(plan.picture) and plan.format != FLAT_PICTURE
        )
    else:
        is_drawn = "animate" in plan.picture
    return picture_keywords(plan.picture) if is_drawn else None


def picture_keywords(picture: dict[str, Any]) -> dict[str, Any]:
    """Return those of a plan's picture options that `gc.render` is given with a ready solid."""
    needing_text = {"mode": None, "to_variation": None}
    return Design("render", **picture | needing_text).effective_options()


def lacks_unit(design: Design, kind: Format) -> bool:
    """Return whether a format in metres must be told that the design's lengths are millimetres."""
    if not kind.in_metres or "units" not in design.declared or "units" in design.options:
        return False
    return not any(Path(path).suffix.lower() == ".glb" for path in inputs_of(design))


def holds_motion(product: Maker, film: "AnimationOptions", kind: Format) -> bool:
    """Return whether a product's file in this format can move as the film does."""
    if kind.suffix != ".glb":
        return kind.takes in ("film", "page")
    # A kit's or a collider's GLB holds more than a rendering knows of.
    is_one_piece = product.uses_opengl or ".stl" in product.suffixes
    return is_one_piece and film.animation.fits_keyframes


def _without_motion(design: Design, keywords: dict[str, Any], kind: Format) -> dict[str, Any]:
    """Return the changes that stop a motion, unless the format holds it."""
    if "animate" not in keywords:
        return {}
    from glyphcast.rendering.motion.animations import AnimationOptions

    if kind.takes == "pixels":
        return {"still": True}
    if holds_motion(design.maker, AnimationOptions.among(keywords), kind):
        return {}
    return dict.fromkeys(declared(AnimationOptions))
