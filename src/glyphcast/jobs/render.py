"""A picture or a film of anything that glyphcast makes."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import CurveError, OptionError
from glyphcast.core.kinds import File, Switch
from glyphcast.core.options import (
    COLOR,
    KEY,
    Options,
    all_declared,
    declared,
    option,
    refuse_unknown,
)
from glyphcast.extrusion import extrude
from glyphcast.gl.labels.options import EffectOptions
from glyphcast.io.formats import in_millimetres
from glyphcast.io.records import Drawing
from glyphcast.io.surface import Material
from glyphcast.jobs.design import Design
from glyphcast.jobs.registry import maker
from glyphcast.jobs.source import PictureOptions, source_of
from glyphcast.mesh.booleans import as_mesh
from glyphcast.mesh.finish import MaterialOptions, through
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.cutout import CutoutOptions, cutout
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.motion.animations import HOOKS, AnimationOptions
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.page_kit import can_set, staged_kit
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.stage import Stage
from glyphcast.text import engine
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

BEVEL = 0.018  # ems, unless another is given
_PRINT_SUFFIXES = (".stl", ".3mf")  # Such models have Z up, and are meant to be solids.
_FUSED = 400  # glyphs; a longer text shares its letters' meshes


@dataclass(frozen=True, eq=False, repr=False)
class SubjectOptions(Options):
    design: str | None = option(File(), "Draw what this design file makes, in place of text.")
    model: str | None = option(File(), "A model to show beside it, as it is placed, or alone.")
    letters: bool = option(Switch(), "Keep letters apart, which is quicker for long text.", False)
    kit: bool | None = option(
        Switch(),
        "Give a page a model a character, and a box to type in.",
        unset="if the text is straight",
    )


_SCENERY = (RenderOptions, MaterialOptions, AnimationOptions, BodyOptions, SubjectOptions)
STAGES = (*_SCENERY, *extrude.STAGES[:-1], EffectOptions, PictureOptions, CutoutOptions)
OPTIONS = {k: v for k, v in all_declared(STAGES).items() if k != "mass"}
_FOR_ANY = all_declared(_SCENERY).keys() | {"color"}
_FLAT = all_declared((RenderOptions, AnimationOptions, EffectOptions, *engine.STAGES)).keys() | {
    "color",
    "quality",
}
_FOR_CUTOUTS = _FOR_ANY | {"size", "key", *declared(CutoutOptions)}


def render(subject: Any = None, **options: Any) -> Rendering:
    """Text, a Layout, an outline, a Mesh, a Scene, a Sign, a Logo or a Design."""
    refuse_unknown(options, OPTIONS)
    options = {name: value for name, value in options.items() if value is not None}
    how, film, *_ = (
        stage.among(options) for stage in (RenderOptions, AnimationOptions, *STAGES[1:])
    )
    assert isinstance(how, RenderOptions) and isinstance(film, AnimationOptions)
    subjects = (subject is not None) + len(options.keys() & {"design", "image", "cutout"})
    is_model_alone = not subjects and "model" in options
    if subjects != 1 and not is_model_alone:
        raise OptionError("give one of TEXT, --text-file, --design, --image, --cutout and --model.")
    if how.raytrace and film.animate in HOOKS:
        raise OptionError(
            f"{film.animate} is a shader, which rays cannot follow. Leave out raytrace."
        )
    _refuse_others(
        options,
        bearing(options | {"mode": how.mode}),
        "a cut-out" if "cutout" in options else f"mode {how.mode}",
    )
    if isinstance(subject, str | Span | list | tuple | Layout):
        subject = laid_out(subject, options)
        options = engine.later_options(options)
    if how.mode != "mesh":
        if not isinstance(subject, Layout):
            raise OptionError(f"mode {how.mode} draws text. Use mode mesh for anything else.")
        return Rendering(Flat(subject, options), options, subject.text)
    if isinstance(subject, Layout | Drawing) or "image" in options:
        subject, options = source_of(subject, options) if subject is None else (subject, options)
        options = _flattering(subject, options) | options
    if is_model_alone:
        subject = _model(options["model"])
    scene, lying, focus = _scene(subject, options, film.by_letter or options.get("letters", False))
    if is_model_alone:
        lying = str(options["model"]).lower().endswith(_PRINT_SUFFIXES)
    elif "model" in options:
        model_units = "m" if str(options["model"]).lower().endswith(".glb") else "mm"
        scale = in_millimetres(model_units) / in_millimetres(scene.units or model_units)
        scene.add(replace(_model(options["model"]), units=None), np.diag([scale, scale, scale, 1]))
    stage = Stage(scene, lying, options, focus=focus)
    if isinstance(subject, Layout) and options.get("kit", can_set(subject, options)):
        return Rendering(stage, options, subject.text, partial(staged_kit, subject, options))
    if options.get("kit"):
        raise OptionError("a kit is made of text. Leave it out.")
    return Rendering(stage, options, subject.text if isinstance(subject, Layout) else "")


def bearing(options: dict[str, Any]) -> list[str]:
    """Those of these options that do something, given the others."""
    allowed = OPTIONS.keys() - declared(EffectOptions).keys()
    if (mode := options.get("mode", "mesh")) != "mesh":
        allowed = _FLAT if mode == "msdf" else _FLAT & allowed
    elif "cutout" in options:
        allowed = _FOR_CUTOUTS
    return [name for name in options if name in allowed]


def _flattering(source: Layout | Drawing, options: dict[str, Any]) -> dict[str, Any]:
    em = source.size if isinstance(source, Layout) else min(source.bounds[1] - source.bounds[0]) / 2
    tube = {"depth": em / 14} if str(options.get("material")).lower() == "neon" else {}
    coarse: dict[str, Any] = {}
    if isinstance(source, Layout) and len(source.glyph_ids) > _FUSED and "bevel" not in options:
        coarse = {"bevel": 0, "quality": 20}  # more would not show
    return {"bevel": BEVEL * em, "material": "plastic"} | tube | coarse


def laid_out(text: Any, options: dict[str, Any]) -> Layout:
    flat = str(options.get("mode")).lower() in ("bitmap", "msdf", "vector", "texture")
    return engine.laid_out(text, options, {} if "width" in options else {"align": "center"}, flat)


def _refuse_others(options: dict[str, Any], allowed: Any, what: str) -> None:
    if unused := options.keys() - set(allowed):
        raise OptionError(f"{min(unused)} does nothing to {what}. Leave it out.")


def _model(path: str) -> Mesh:
    """Return a model to look at: as it would be printed, if it is for that, or else as it is."""
    from glyphcast.mesh.repair import load_mesh, load_surface

    if str(path).lower().endswith(_PRINT_SUFFIXES):
        with suppress(CurveError):
            return load_mesh(path)
    return load_surface(path)


def _scene(
    subject: Any, options: dict[str, Any], by_letter: bool
) -> tuple[Scene, bool, Floats | None]:
    """Return the subject in its materials, whether it lies flat, and any box to look at."""
    finish = {k: v for k, v in options.items() if k in declared(MaterialOptions)}
    if isinstance(subject, Layout | Drawing):
        solid = {k: v for k, v in options.items() if k in extrude.OPTIONS}
        if by_letter or (isinstance(subject, Layout) and len(subject.glyph_ids) > _FUSED):
            return extrude.letters(subject, **solid), False, None
        mesh = extrude.extrude(subject, **solid)
        scene = Scene.of(mesh) if len(mesh.faces) else Scene()
        return scene, False, None

    if "cutout" in options:
        shape = options.get("cutout_shape", "plane")
        subject = cutout(
            options["cutout"], shape, options.get("size", 1), options.get("key", KEY.default)
        )
    else:
        _refuse_others(options, _FOR_ANY, "what is made already")
    focus = None
    if subject is None or isinstance(subject, Design):
        design = subject or Design.load(options["design"])
        if not hasattr(module := maker(design.make), "subject"):
            raise OptionError(
                f"a design of a {design.make} has no solid to draw. Build it instead."
            )
        apart = {"letters": True} if by_letter and design.make == "mesh" else {}
        subject = module.subject(*module.lay_out(design.text, design.options | apart))
        # A camera or another model that the user has placed refers to the model as it stands.
        if design.make == "emboss" and not options.keys() & {"yaw", "pitch", "floor", "model"}:
            from glyphcast.jobs.facing import text_forward

            is_still = "animate" not in options
            subject, surroundings = text_forward(subject, cut_away=is_still)
            focus = surroundings if is_still else None
    lying = callable(getattr(subject, "mesh", None))  # a sign or a logo
    if isinstance(subject, Scene):
        scene = subject.remade([subject.meshes[nth] for nth in subject.mesh_ids], lambda mesh: mesh)
    else:
        scene = Scene.of(as_mesh(subject.mesh() if lying else subject))
    return MaterialOptions.among(finish).on_scene(_recolored(scene, options)), lying, focus


def _recolored(scene: Scene, options: dict[str, Any]) -> Scene:
    """What is made already takes a colour that is given, or a metal's, in place of its own."""
    material = MaterialOptions.among(options).material
    color = (
        COLOR.checked("color", options["color"])
        if "color" in options
        else material and material.color
    )
    if not color:
        return scene

    def recolored(old: Material) -> Material:
        white = np.full((1, 1), 255, np.uint8)
        return old._replace(color=color, image=old.image and through(white, old.image))

    painted: dict[Mesh, Mesh] = {
        mesh: replace(mesh, materials=tuple(map(recolored, mesh.materials)))
        for mesh in scene.meshes
    }
    meshes = [scene.meshes[nth] for nth in scene.mesh_ids]
    return scene.remade(
        [painted[m] if own else m for m, own in zip(meshes, scene.lettered)], lambda m: m
    )
