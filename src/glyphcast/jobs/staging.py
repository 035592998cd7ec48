"""Which file a design with a plan stands for in each format: the same that the studio downloads."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from glyphcast.core.options import declared
from glyphcast.io.formats import Format, suffixes
from glyphcast.jobs.design import Design, inputs_of
from glyphcast.jobs.plan import FLAT_PICTURE


def suffixes_of(design: Design) -> tuple[str, ...]:
    """Return what a design can be built as. A plan lets a solid be drawn, and a title printed."""
    own = design.maker.suffixes
    if not design.plan:
        return own
    if design.maker.can_be_drawn:
        return (*own, *suffixes(("pixels", "film", "page")))
    return (*own, *getattr(design.maker.result_class, "SOLID_SUFFIXES", ()))


def fitted(design: Design, kind: Format) -> Design:
    """Return the design with what this format needs added, and what it cannot hold left out."""
    if not design.plan:
        return design
    if kind.in_metres and "units" in design.declared and "units" not in design.options:
        reads_metres = any(Path(path).suffix.lower() == ".glb" for path in inputs_of(design))
        if not reads_metres:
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
    if not is_drawn:
        return None
    needing_text = {"mode": None, "to_variation": None}
    return Design("render", **plan.picture | needing_text).effective_options()


def _without_motion(design: Design, keywords: dict[str, Any], kind: Format) -> dict[str, Any]:
    """Return the changes that stop a motion, unless the format holds it."""
    if "animate" not in keywords or kind.takes in ("film", "page"):
        return {}
    from glyphcast.rendering.motion.animations import AnimationOptions

    if kind.takes == "pixels":
        return {"still": True}
    # A kit's or a collider's GLB holds more than a rendering knows of.
    is_one_piece = design.maker.uses_opengl or ".stl" in design.maker.suffixes
    fits_keyframes = AnimationOptions.among(keywords).animation.fits_keyframes
    if kind.suffix == ".glb" and is_one_piece and fits_keyframes:
        return {}
    return dict.fromkeys(declared(AnimationOptions))
